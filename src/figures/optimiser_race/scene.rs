//! Six trails on one map, and each runner's last step taken apart, or its whole route once it has stopped.

use std::rc::Rc;

use super::{RULE_NAMES, Racing};
use crate::figures::parts::terrain::SIDE;
use crate::figures::prelude::*;
use crate::math::stats::extent;
use crate::ml::descent::State;
use crate::ml::optimiser::{Optimiser, Rule};
use crate::ml::race::{Lane, Standing};
use crate::scene::geometry::{add, distance, heading, minus, times, unit};

/// Of the class colours, six that are far apart.
const CLASSES: [usize; 6] = [4, 0, 5, 6, 1, 3];

/// The part of a step that this step's slope made. The rest was carried over from earlier steps.
fn fresh_part(optimiser: Optimiser, state: &State, step: Point) -> Point {
    let beta = optimiser.momentum;
    [0, 1].map(|axis| {
        let (slope, velocity) = (state.gradient[axis], state.memory.velocity[axis]);
        match optimiser.rule {
            Rule::Momentum => -optimiser.rate * slope,
            Rule::Nesterov => -optimiser.rate * (1.0 + beta) * slope,
            Rule::Adam if velocity != 0.0 => step[axis] * (1.0 - beta) * slope / velocity,
            _ => step[axis],
        }
    })
}

impl Racing {
    pub(super) fn draw(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.5, 0.54);
        let contours = self.contours.get_or_init(|| {
            Rc::new(
                self.terrain.contours(&self.terrain.relief(&self.race.runners[0].objective.heights(SIDE))),
            )
        });
        let mut map = self.terrain.map(left, "", contours.clone());
        // Pale, so that the blue trails stand out.
        map.marks.iter_mut().for_each(|surface| surface.alpha = 0.5);
        // The watched runner is drawn last, on top.
        let watched = Self::watched(at);
        for lane in (0..CLASSES.len()).filter(|&lane| lane != watched).chain([watched]) {
            let (class, now) = (CLASSES[lane], &at.state.lanes[lane].now);
            map.add(Mark::line("rim", at.trail.path(lane), Colour::Card, 4.0).faded(0.5).numbered(lane));
            map.add(
                Mark::line(
                    "trail",
                    at.trail.path(lane),
                    Colour::class(class),
                    if lane == watched { 2.4 } else { 1.5 },
                )
                .faded(0.9)
                .numbered(lane),
            );
            let dot = Mark::class_dots(
                if lane == watched { MODEL.name } else { "runner" },
                vec![point_of(&now.point)],
                class,
                if at.state.lanes[lane].standing == Standing::Running { 5.5 } else { 3.0 },
            );
            map.add(dot.outlined(Colour::Card, 1.2).numbered(lane));
        }
        for &home in &self.race.homes {
            map.add(self.ring(home));
            map.add(Mark::label("home", home, "home", Colour::Ink).beside(1.2, 1.0));
        }
        let start = at.trail.path(0).first().copied().unwrap_or_default();
        map.add(Mark::label("start", start, "start", Colour::Ink).beside(0.9, -1.0));
        map.handles.push(Handle::new("The start", start, Target::Model(0)).coloured(Colour::Ink, 3.5));
        map.frame.on_tap = Some(Target::Model(0));

        let (mut boxes, mut routes) = (Panel::diagram(right), Vec::new());
        for lane in 0..CLASSES.len() {
            let corner = |across: usize, down: usize| {
                right.at((lane / 3 + across) as f64 / 2.0, (lane % 3 + down) as f64 / 3.0)
            };
            let (area, runner) =
                (Rect::spanning(corner(0, 0), corner(1, 1)).grown(-3.0), &at.state.lanes[lane]);
            let is_moving = at.event.is_some()
                && at.stop.is_none()
                && runner.now.iteration == at.state.iteration
                && (!at.state.sloped || runner.standing == Standing::Running);
            Self::caption(at, lane, area, is_moving, &mut boxes);
            if is_moving {
                self.take_apart(at, lane, area.inset(14.0, 41.0, 14.0, 9.0), &mut boxes);
            } else {
                routes.push(self.route(at, lane, area.inset(6.0, 37.0, 6.0, 4.0)));
            }
        }
        scene.panels.extend([map, boxes].into_iter().chain(routes));
    }

    fn ring(&self, home: Point) -> Mark {
        let corner = |corner| {
            add(home, times(heading(f64::from(corner) * std::f64::consts::TAU / 24.0), self.race.radius))
        };
        Mark::line("home", (0..=24).map(corner).collect(), Colour::Ink, 1.3)
    }

    /// One runner's whole path. All six are drawn to the same scale, so that their shapes can be compared.
    fn route(&self, at: &At<Self>, lane: usize, area: Rect) -> Panel {
        let (map, paths) = (self.terrain.bounds(), (0..CLASSES.len()).flat_map(|lane| at.trail.path(lane)));
        let places: Vec<Point> =
            paths.chain(self.race.homes.iter().copied()).map(|place| map.nearest(place)).collect();
        let [x, y] = [0, 1].map(|axis| {
            let [low, high] = extent(places.iter().map(|place| place[axis])).unwrap_or_default();
            Axis::unmarked([low - 2.0 * self.race.radius, high + 2.0 * self.race.radius])
        });
        let (mut panel, path, colour) =
            (Panel::within(area, area, x, y), at.trail.path(lane), Colour::class(CLASSES[lane]));
        panel.marks.extend(self.race.homes.iter().map(|&home| self.ring(home).sized(1.0)));
        panel
            .add(Mark::dots("route", path.clone(), colour, if path.len() > 1 { 1.5 } else { 3.0 }).cutting());
        panel.add(Mark::line("route", path, colour, 1.3).cutting());
        panel
    }

    fn caption(at: &At<Self>, lane: usize, area: Rect, is_moving: bool, panel: &mut Panel) {
        let (runner, class, is_watched) = (&at.state.lanes[lane], CLASSES[lane], lane == Self::watched(at));
        let card = Mark::card("card", area, Colour::Wash, 8.0);
        panel.add(if is_watched { card.outlined(Colour::Soft, 1.0) } else { card });
        let text = |down: f64, words: String, colour: Colour| {
            Mark::label("axis", add(area.low, [22.0, down]), words, colour).sized(12.0).aligned(Align::Start)
        };
        panel.add(Mark::class_dots("key", vec![add(area.low, [12.0, 13.0])], class, 4.5));
        panel.add(text(13.0, RULE_NAMES[lane].1.into(), Colour::class(class)).bold());
        let is_running = runner.standing == Standing::Running;
        let standing = Self::standing(at.state, lane);
        let words = match runner.standing {
            Standing::Home(took) => {
                let is_sooner = |other: &&Lane| matches!(other.standing, Standing::Home(own) if own < took);
                let place = ["1st", "2nd", "3rd", "4th", "5th", "6th"]
                    [at.state.lanes.iter().filter(is_sooner).count()];
                format!("{place}: {standing}")
            }
            // The arrows are magnified, so their true length is given.
            Standing::Running if is_moving && !at.state.sloped => {
                format!(
                    "step {}",
                    digits::show(distance(point_of(&runner.now.point), point_of(&runner.now.previous)), 2)
                )
            }
            _ => standing,
        };
        panel.add(text(28.0, words, if is_running { Colour::Soft } else { Colour::Ink }));
    }

    fn take_apart(&self, at: &At<Self>, lane: usize, room: Rect, panel: &mut Panel) {
        let (runner, class) = (&at.state.lanes[lane], CLASSES[lane]);
        let step = minus(point_of(&runner.now.point), point_of(&runner.now.previous));
        let downhill = unit(times(point_of(&runner.now.gradient), -1.0));
        let carried = minus(step, fresh_part(self.optimiser(lane), &runner.now, step));
        let corners = if at.state.sloped { [downhill; 2] } else { [carried, step] };
        let span = Rect::spanning(
            Rect::spanning(corners[0], corners[1]).low.map(|low| low.min(0.0)),
            Rect::spanning(corners[0], corners[1]).high.map(|high| high.max(0.0)),
        );
        let scale = (room.width() / span.width()).min(room.height() / span.height()).min(1e12);
        let pixel = |point: Point| {
            add(
                room.centre(),
                [scale * (point[0] - span.centre()[0]), -scale * (point[1] - span.centre()[1])],
            )
        };
        let arrow = |name: &'static str, from: Point, to: Point, colour: Colour| {
            (distance(pixel(from), pixel(to)) > 1.0)
                .then(|| Mark::arrow(name, pixel(from), pixel(to), colour).sized(2.0).numbered(lane))
        };
        if at.state.sloped {
            panel.marks.extend(arrow(GRADIENT.name, [0.0; 2], downhill, GRADIENT.colour));
        } else {
            panel.add(
                Mark::line("whole", vec![pixel([0.0; 2]), pixel(step)], Colour::class(class), 7.0)
                    .faded(0.3)
                    .numbered(lane),
            );
            panel.marks.extend(
                [
                    arrow("carried", [0.0; 2], carried, Colour::Soft),
                    arrow(GRADIENT.name, carried, step, GRADIENT.colour),
                ]
                .into_iter()
                .flatten(),
            );
        }
        panel.add(Mark::dots("from", vec![pixel([0.0; 2])], Colour::Ink, 2.5).numbered(lane));
    }
}
