//! The rows, and what the model makes of them.

use super::learner::{Learned, Scores};
use super::model::Task;
use super::outcome::Fit;
use super::sidebar::{self, short};
use super::view::{Direction, View};
use crate::figures::parts::groups;
use crate::figures::prelude::*;
use crate::figures::steps::mistakes::INPUT;
use crate::math::argmax;
use crate::scene::geometry::add;
use crate::scene::{Field, Image};

/// The plot's share of the scene, side by side and stacked.
pub const SHARES: [f64; 2] = [0.54, 0.54];

pub fn is_drawn(settings: &Settings) -> bool {
    matches!(settings.text("data"), "points" | "classes")
}

/// A row on show.
pub struct Dot {
    pub at: Point,
    pub is_training: bool,
    pub truth: Option<f64>,
    pub predicted: Option<f64>,
}

fn dot(fit: &Fit, view: &View, row: usize) -> Dot {
    let (study, inputs) = (fit.study, fit.study.inputs_of(row));
    // While a slow model runs, its dots go without answers, unless those are what places them.
    let is_wanted = fit.is_quick_for(view.rows.len()) || view.directions[0] == Direction::Prediction;
    let afresh = || fit.scorer.as_ref().filter(|_| is_wanted).map(|scorer| fit.value_of(&scorer(&inputs)));
    let predicted = fit.already_scored(row).or_else(afresh);
    let at = add(view.place(&study.rows.row(row), &inputs, predicted), view.jitter(row));
    Dot { at, is_training: row < study.inputs.len(), truth: study.rows.target().get(row).copied(), predicted }
}

/// Tints each part of the plot by the class or group that wins there, and draws the borders.
fn regions(fit: &Fit, view: &View, plot: &mut Panel) {
    let Some(scorer) = &fit.scorer else { return };
    let (bounds, side) = (plot.bounds(), (900_000 / fit.cost).isqrt().clamp(20, 64));
    let half = 0.5 / side as f64;
    let middles = Rect::spanning(bounds.at(half, half), bounds.at(1.0 - half, 1.0 - half));
    let grid: Vec<Vec<f64>> =
        Field::grid(side, middles).map(|point| scorer(&view.inputs_at(point))).collect();
    let lead = |scores: &[f64], class: usize| {
        let rival = (0..scores.len())
            .filter(|&other| other != class)
            .map(|other| scores[other])
            .fold(-1e30, f64::max);
        scores[class] - rival
    };
    let tint = |scores: &Vec<f64>| {
        let sureness = match fit.scores {
            Scores::Bare => 0.6,
            Scores::Logits => libm::tanh(lead(scores, argmax(scores)) / 2.0),
            Scores::Chances => lead(scores, argmax(scores)).min(1.0),
        };
        (
            Colour::class(argmax(scores)),
            if lead(scores, argmax(scores)) > 0.0 { 8 + (40.0 * sureness) as u8 } else { 0 },
        )
    };
    plot.add(Mark::image(
        "regions",
        [bounds.low, bounds.high],
        Image::Tint { side, cells: grid.iter().map(tint).collect() },
    ));
    let border = |class: usize| {
        Field { side, values: grid.iter().map(|scores| lead(scores, class) as f32).collect() }
            .zero_line(middles)
    };
    let winners = (1..grid[0].len()).filter(|&class| grid.iter().any(|scores| argmax(scores) == class));
    plot.add(Mark::segments(MODEL.name, winners.flat_map(border).collect(), MODEL.colour, 1.8).cutting());
}

/// The predictions for a quantity: a curve, and each row's own where other features move it off that.
fn curve(fit: &Fit, view: &View, dots: &[Dot], plot: &mut Panel) {
    let Some(scorer) = &fit.scorer else { return };
    let (range, is_projected) = (plot.frame.axes[0].range, view.directions[0] == Direction::Prediction);
    let line = Mark::line(
        MODEL.name,
        trace(range, &|x| if is_projected { x } else { scorer(&view.inputs_at([x, 0.0]))[0] }),
        MODEL.colour,
        2.4,
    );
    if view.hides_features() && !is_projected {
        let own = dots.iter().filter_map(|dot| Some([dot.at[0], dot.predicted?])).collect();
        plot.add(Mark::dots(MODEL.name, own, MODEL.colour, 1.7).faded(0.6));
    }
    plot.add(if view.hides_features() {
        line.dashed().faded(if is_projected { 1.0 } else { 0.45 })
    } else {
        line
    });
}

fn scatter(fit: &Fit, dots: &[Dot], plot: &mut Panel) {
    let radius = scatter::dot_radius(plot, dots.len());
    let class = |dot: &Dot| match fit.study.task {
        Task::Quantity => Some(0),
        Task::Classes => dot.truth.map(|class| class as usize),
        Task::Groups => dot.predicted.map(|group| group as usize),
    };
    let classes = dots.iter().filter_map(class).max().map_or(0, |last| last + 1);
    for (number, own) in [None].into_iter().chain((0..classes).map(Some)).enumerate() {
        for is_training in [false, true] {
            let points: Vec<Point> = dots
                .iter()
                .filter(|dot| class(dot) == own && dot.is_training == is_training)
                .map(|dot| dot.at)
                .collect();
            let mark = match own {
                _ if points.is_empty() => continue,
                Some(class) => Mark::class_dots("points", points, class, radius),
                None => Mark::dots("points", points, Colour::Soft, radius),
            };
            let mark = mark
                .faded(if is_training { 0.8 } else { 0.33 })
                .numbered(2 * number + usize::from(is_training));
            plot.add(if fit.study.task == Task::Groups { mark.cutting() } else { mark });
        }
    }
    let is_wrong = |dot: &&Dot| {
        fit.study.task == Task::Classes && dot.predicted.is_some_and(|class| Some(class) != dot.truth)
    };
    let wrong: Vec<Point> = dots.iter().filter(is_wrong).map(|dot| dot.at).collect();
    // When most are wrong, rings would hide the points.
    if 4 * wrong.len() <= dots.len().max(80) {
        plot.add(
            Mark::rings("wrong", wrong, Colour::Soft, radius + 2.6).outlined(Colour::Soft, 1.0).cutting(),
        );
    }
}

/// The classes by colour and shape, in as many lines as they take. Gives the area that is left.
fn legend(fit: &Fit, area: Rect, scene: &mut Scene) -> Rect {
    let (mut panel, [mut x, mut y]) = (Panel::diagram(area), [area.low[0] + 6.0, area.low[1] + 9.0]);
    for (class, name) in fit.study.classes().iter().enumerate().take(10) {
        let name = short(name, 14);
        let width = crate::scene::text_width(&name, 12.0) + 26.0;
        if x + width - 16.0 > area.high[0] {
            (x, y) = (area.low[0] + 6.0, y + 17.0);
        }
        panel.add(Mark::class_dots("legend", vec![[x, y]], class, 4.0));
        panel.add(
            Mark::label("legend", [x + 8.0, y], name, Colour::class(class)).sized(12.0).aligned(Align::Start),
        );
        x += width;
    }
    scene.panels.push(panel);
    if fit.study.classes().is_empty() { area } else { area.inset(0.0, y + 9.0 - area.low[1], 0.0, 0.0) }
}

pub fn draw(fit: &Fit, table: &Dataset, scene: &mut Scene) {
    let ([left, right], view, study) = (scene.halves(SHARES[0], SHARES[1]), View::new(fit), fit.study);
    let (told, learned) = (fit.told(), fit.learned());
    let dots: Vec<Dot> = view.rows.iter().map(|&row| dot(fit, &view, row)).collect();
    let points: Vec<Point> = dots.iter().map(|dot| dot.at).collect();
    let mut plot =
        Panel::new(legend(fit, left, scene), view.axis(0, &points, table), view.axis(1, &points, table));
    plot.frame.shows_rows = view.shows_table();
    if study.task == Task::Quantity {
        scatter(fit, &dots, &mut plot);
        curve(fit, &view, &dots, &mut plot);
    } else {
        regions(fit, &view, &mut plot);
        scatter(fit, &dots, &mut plot);
    }
    if let Learned::Centres(centres) = &learned {
        for (group, centre) in centres.iter().enumerate() {
            groups::centre(&mut plot, view.place(&study.encoding.features_of(centre), centre, None), group);
        }
    }
    // One ring serves whichever name the sums give to the rows in hand.
    let in_hand: Vec<Point> = told.rows.iter().map(|&row| dot(fit, &view, row).at).collect();
    let topic = [INPUT.name, "errors", "pair", "source", "tree"]
        .into_iter()
        .find(|name| told.explanation.mentions(name));
    plot.add(Mark::rings(topic.unwrap_or(INPUT.name), in_hand, Colour::Ink, 8.0).outlined(Colour::Ink, 2.2));
    if let Some((features, inputs)) = fit.typed_row().map(|row| (row.clone(), study.encoding.row(&row))) {
        let predicted = fit.predict(&inputs).map(|prediction| prediction.value);
        let at = plot.bounds().nearest(view.place(&features, &inputs, predicted));
        plot.add(Mark::dots("typed", vec![at], Colour::Ink, 5.5).outlined(Colour::Card, 1.8));
        plot.add(Mark::label("typed", at, "your row", Colour::Ink).bold().beside(1.0, -1.0));
    }
    scene.panels.push(plot);
    sidebar::draw(fit, learned, &told, &dots, right, scene);
}

pub fn describe(fit: &Fit) -> String {
    let view = View::new(fit);
    let names: Vec<String> = view
        .directions
        .iter()
        .rev()
        .map(|&direction| view.name(direction))
        .filter(|name| !name.is_empty())
        .collect();
    let model = if fit.scorer.is_some() {
        "The results below give its scores and what it has learned."
    } else {
        "It has no answer yet."
    };
    format!(
        "A plot of {} for {}. {}: {model}",
        names.join(" against "),
        counted(fit.study.rows.len(), fit.noun),
        fit.study.model.name()
    )
}

pub fn notes(fit: &Fit) -> Vec<String> {
    let (view, study) = (View::new(fit), fit.study);
    let held = if fit.typed_row().is_some() { "as in your row" } else { "at their typical values" };
    let model = match (view.directions[0], study.task) {
        (Direction::Prediction, _) => "A perfect prediction lies on the dashed line.".into(),
        (Direction::Component(_), _) => {
            "The shading is the model’s answer in the plane of the two components.".into()
        }
        _ if !view.hides_features() => String::new(),
        (_, Task::Quantity) => {
            format!("Small red dots are the predictions. The dashed line holds the other features {held}.")
        }
        _ => format!("The shading holds the other features {held}."),
    };
    let notes = [
        (view.rows.len() < study.rows.len())
            .then(|| format!("The plot shows {MOST} of them.", MOST = view.rows.len())),
        (study.inputs.len() < study.rows.len()).then(|| "Pale points are held back.".into()),
        (study.task == Task::Classes).then(|| "Thin rings mark mistakes.".into()),
        Some(model).filter(|note| !note.is_empty()),
    ];
    notes.into_iter().flatten().collect()
}
