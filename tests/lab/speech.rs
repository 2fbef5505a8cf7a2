//! What a screen reader is told.

use descent::figures::Action;
use descent::scene::Target;

use super::common::{act, open};

#[test]
fn a_step_is_announced_with_its_results_and_a_change_with_only_what_is_new() {
    let mut session = open("descent-1d", "step=1");
    let before = session.report();
    assert!(before.announcement(&open("descent-1d", "").report()).ends_with(" is 8."));
    assert_eq!(before.announcement(&before), "");

    session = open("lda-multiclass", "step=5");
    let before = session.report();
    act(&mut session, Action::Move(Target::Model(2), [0.83, 0.0]));
    let said = session.report().announcement(&before);
    assert!(said.contains("The black point is") && !said.contains("three species"), "{said}");
}

#[test]
fn a_power_belongs_to_its_whole_bracket() {
    let markup = open("k-means", "step=1").report().explanation.arithmetic_html();
    assert!(markup.contains("<msup><mrow><mo stretchy=\"false\" lspace=\"0\" rspace=\"0\">("), "{markup}");
}

#[test]
fn descriptions_hold_what_only_the_picture_showed() {
    for (figure, link, words) in [
        ("tree", "step=4", "The node where flipper ≤ 206.5 has 149 Adelie and 63 Chinstrap and 1 Gentoo"),
        ("questions", "", "outlook, would make these groups: "),
    ] {
        let description = open(figure, link).report().description;
        assert!(description.replace(", the node in hand,", "").contains(words), "{description}");
    }
    assert!(!open("svm", "").report().description.contains("street"));
}
