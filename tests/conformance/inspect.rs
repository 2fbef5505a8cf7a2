//! What must hold of any figure at any step.

use descent::figures::{Call, Line, Session};
use descent::math::formula::Formula;
use descent::render::svg::svg;
use descent::scene::geometry::distance;
use descent::scene::{Kind, Picture, Placement, Rect};

/// As on the home page, in the smallest side-by-side embed, and on the narrowest phone.
pub fn pictures(session: &Session) -> [Picture; 3] {
    let [wide, narrow] = session.spec.heights;
    [[1026.0, wide], [610.0, 0.66 * wide], [288.0, narrow]].map(|size| session.picture(size, None))
}

/// Everything that the step shows and says, for comparing two ways of getting there.
pub fn fingerprint(session: &Session) -> String {
    let picture = session.picture([800.0, 400.0], None);
    let marks: Vec<_> = picture.marks.iter().map(|placed| (placed.mark.name, &placed.mark.points)).collect();
    format!("{} {} {marks:?}", session.state(), session.report().explanation.arithmetic_html())
}

pub fn assert_sound(session: &Session) {
    let (report, place) = (session.report(), format!("{} {}", session.spec.id, session.run().link()));
    let mut texts = vec![
        report.explanation.sentence.clone(),
        report.description.clone(),
        report.explanation.arithmetic_html(),
    ];
    assert!(texts[0].len() > 10 && texts[1].len() > 10, "{place} has nothing to say");
    texts.extend(report.notes);
    for picture in pictures(session) {
        for placed in &picture.marks {
            assert!(
                placed.mark.points.as_flattened().iter().all(|value| value.is_finite()),
                "{place}: {} is not finite",
                placed.mark.name
            );
            assert!(
                placed.mark.size.is_finite() && (0.0..=1.0).contains(&placed.mark.alpha),
                "{place}: {}",
                placed.mark.name
            );
            if let Kind::Label(label) = &placed.mark.kind {
                texts.push(label.text.clone());
            }
        }
        assert!(
            picture.handles.iter().all(|placed| placed.handle.at.iter().all(|value| value.is_finite())),
            "{place}: a handle"
        );
    }
    for text in texts {
        let text =
            text.replace("infix", "").replace("undefined, since", "").replace("the loss is undefined", "");
        assert!(!["NaN", "inf", "undefined"].iter().any(|word| text.contains(word)), "{place} says “{text}”");
    }
    let features =
        session.variables().iter().filter(|variable| variable.role == descent::data::Role::Feature).count();
    if let Ok(answer) = session.answer(&Call::Predict(vec![vec![0.5; features]]), "", &|| ()) {
        assert!(answer.to_string().contains("value"), "{place} predicts {answer}");
    }
}

fn assert_classes_are_named_near_their_points(picture: &Picture, place: &str) {
    let is_free = |kind: &Kind| matches!(kind, Kind::Label(label) if label.placement == Placement::Clear);
    for name in
        picture.marks.iter().filter(|placed| placed.mark.name == "class" && is_free(&placed.mark.kind))
    {
        let (Some(extent), panel) = (name.text_extent(), name.panel) else { continue };
        let marks = picture.marks.iter().filter(|placed| placed.panel == panel).map(|placed| &placed.mark);
        let dots = marks.filter(|mark| matches!(mark.kind, Kind::Dots(_)) && !mark.glides);
        let nearest = dots
            .flat_map(|mark| mark.points.iter().map(|&dot| (distance(dot, extent.centre()), mark.colour)))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let is_right = nearest.is_none_or(|(_, colour)| colour.as_text() == name.mark.colour);
        assert!(is_right, "{place}: class {:?} is named beside another at {:?}", name.mark.id, picture.size);
    }
}

/// What a finished figure needs beyond soundness: tidy labels, linked terms and sums that add up.
/// Gives the number of sums that it could check.
pub fn assert_polished(session: &Session) -> usize {
    let (explanation, place) =
        (session.report().explanation, format!("{} {}", session.spec.id, session.run().link()));
    for picture in pictures(session) {
        let canvas = Rect::new(0.0, 0.0, picture.size[0], picture.size[1]).grown(1.0);
        let text_of =
            |kind: &Kind| if let Kind::Label(label) = kind { label.text.clone() } else { String::new() };
        let labels: Vec<(Rect, String)> = picture
            .marks
            .iter()
            .filter_map(|placed| Some((placed.text_extent()?, text_of(&placed.mark.kind))))
            .collect();
        for (index, (extent, text)) in labels.iter().enumerate() {
            assert!(
                canvas.contains(extent.low) && canvas.contains(extent.high),
                "{place}: “{text}” is cut off at {:?}",
                picture.size
            );
            let other = labels[..index].iter().find(|(other, _)| other.grown(-1.0).overlaps(extent));
            assert!(other.is_none(), "{place}: “{text}” overlaps {other:?} at {:?}", picture.size);
        }
        assert_classes_are_named_near_their_points(&picture, &place);
        let is_linked = picture.marks.iter().any(|placed| explanation.mentions(placed.mark.name));
        assert!(
            is_linked || !explanation.arithmetic_html().contains("data-topic"),
            "{place}: no term has a mark"
        );
    }
    let poster = svg(&pictures(session)[0]);
    assert!(!poster.split('"').any(|value| value.contains("NaN") && !value.starts_with("data:")), "{place}");
    count_sums(session)
}

/// Checks each line of arithmetic that a calculator can take.
pub fn count_sums(session: &Session) -> usize {
    let place = format!("{} {}", session.spec.id, session.run().link());
    session.report().explanation.lines.iter().filter(|line| adds_up(line, &place)).count()
}

/// The notation as a formula. `None` for what a calculator does not take, such as a matrix.
fn calculator(notation: &str, wobble: impl Fn(usize) -> f64) -> Option<f64> {
    let word = |(index, token): (usize, &str)| match token {
        "[" => "((".into(),
        "/" => ")/(".into(),
        "]" => "))".into(),
        "{" => "(".into(),
        "}" => ")".into(),
        "∕" => "/".into(),
        "√" => "sqrt".into(),
        "log_2" => "/ln(2)*ln".into(),
        "⟩" => String::new(),
        _ if token.starts_with('⟨') => String::new(),
        _ => match token.trim_start_matches('~').parse::<f64>() {
            Ok(number) => {
                format!("({:e})", number * if token.starts_with('~') { wobble(index) } else { 1.0 })
            }
            Err(_) => token.into(),
        },
    };
    let text: String = notation.split_whitespace().enumerate().map(word).collect();
    Some(Formula::parse(&text).ok()?.at([0.0; 2]).value)
}

/// Redoes a line as a student would. Only the rounding of the numbers shown may separate the results.
fn adds_up(line: &Line, place: &str) -> bool {
    let (Some(got), Some(shown)) = (calculator(&line.numbers, |_| 1.0), calculator(&line.result, |_| 1.0))
    else {
        return false;
    };
    let rounding = |at: usize| {
        (calculator(&line.numbers, |index| if index == at { 1.00006 } else { 1.0 }).unwrap() - got).abs()
    };
    let allowed =
        (0..line.numbers.split_whitespace().count()).map(rounding).sum::<f64>() + 6e-5 * shown.abs() + 1e-6;
    assert!((got - shown).abs() <= allowed, "{place}: {} comes to {got}, not {shown}", line.numbers);
    true
}
