//! What edits, restarts and undo do to a run.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::*;
use descent::data::RowEdit;
use descent::figures::{self, Action, Refusal, Session};
use descent::playback::Goal;
use descent::scene::Target;

#[test]
fn a_restart_keeps_the_settings_and_points_of_mid_run() {
    let mut session = open("peas", "step=7");
    act(&mut session, Action::Set("rate", "0.5".into()));
    act(&mut session, Action::Row(RowEdit::Add(vec![16.0, 21.0])));
    act(&mut session, Action::Move(Target::Model(2), [1.0, 15.0]));
    act(&mut session, Action::Restart(String::new()));
    assert_eq!(session.run().link(), "v=1&rate=0.5&e=0a16,21");
    act(&mut session, Action::Undo);
    assert_eq!(session.run().link(), "v=1&step=7&e=7srate,0.5;7a16,21;7h2,1,15");
}

#[test]
fn editing_in_the_past_drops_the_future() {
    let mut session = open("peas", "step=30&e=20srate,0.5");
    go(&mut session, Goal::Step(10));
    act(&mut session, Action::Set("rate", "0.1".into()));
    assert_eq!(
        (session.run().link().as_str(), session.timeline.furthest()),
        ("v=1&step=10&e=10srate,0.1", 10)
    );
}

#[test]
fn a_restart_takes_the_points_on_screen_not_those_of_the_future() {
    let mut session = open("peas", "e=6c&step=3");
    act(&mut session, Action::Restart(String::new()));
    assert_eq!(session.data().len(), 700);
}

#[test]
fn drawn_points_outlive_a_change_in_the_number_of_classes() {
    let mut session = open("network", &drawn(&[&[1.0, 1.0, 0.0], &[5.0, 5.0, 1.0]]));
    act(&mut session, Action::Set("classes", "3".into()));
    assert_eq!((session.data().len(), session.data().classes().len()), (2, 3));
}

#[test]
fn an_edit_during_a_replay_is_refused_and_loses_nothing() {
    let link = "v=1&step=150000&e=140000a0.5,0.5,1";
    let mut session = Session::open(figures::find("network").unwrap(), link, &shelf()).unwrap();
    for _ in 0..2 {
        assert!(
            matches!(session.act(&Action::Set("rate", "0.05".into())), Err(Refusal::Because(why)) if why.contains("replaying"))
        );
        session.tick(0.0, &mut || false);
    }
    assert_eq!(session.run().link(), link);
}

#[test]
fn many_edits_at_one_step_are_made_in_slices() {
    let link = format!("step=2&e={}", "1sk,3;1sk,4;".repeat(50));
    let (mut session, mut ticks) =
        (Session::open(figures::find("k-means").unwrap(), &link, &shelf()).unwrap(), 0);
    while session.player.is_hurrying() {
        session.tick(0.0, &mut || false);
        ticks += 1;
    }
    assert!(ticks >= 15);
    assert_eq!(session.state(), open("k-means", &link).state());
}

#[test]
fn drawing_anywhere_on_a_plot_never_zooms_in() {
    for id in ["peas", "perceptron", "lda", "network", "tree", "k-means"] {
        let mut session = open(id, "data=drawn");
        let frame = |session: &Session| {
            session.picture([1000.0, 380.0], None).frames.into_iter().find(|frame| frame.shows_rows).unwrap()
        };
        for (x, y) in [(0.97, 0.5), (0.5, 0.5), (0.03, 0.1)] {
            let before = frame(&session);
            let row = figures::rows::new(session.data(), before.to_data(before.plot.at(x, y)), 0);
            act(&mut session, Action::Row(RowEdit::Add(row)));
            let growth = frame(&session).bounds().width() / before.bounds().width();
            assert!((0.95..1.15).contains(&growth), "{id} changed its scale by {growth}");
        }
    }
}
