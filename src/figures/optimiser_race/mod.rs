//! Six optimisers from one start.

mod scene;

use std::cell::OnceCell;
use std::rc::Rc;

use super::parts::terrain::Terrain;
use super::parts::updates::{self, RULE_NAMES, RULES, Update, derivative};
use super::prelude::*;
use crate::ml::descent::{Descent, Method};
use crate::ml::optimiser::{Optimiser, Rule};
use crate::ml::race::{Race, Standing, State};
use crate::scene::Image;

const COURSES: &[(&str, &str)] = &[
    ("ravine", "ravine"),
    ("slanted", "slanted ravine"),
    ("saddle", "saddle"),
    ("plateau", "plateau"),
    ("rosenbrock", "Rosenbrock’s valley"),
];
/// Each course's start, and its lowest points.
const ROUTES: [(Point, &[Point]); 5] = [
    ([-2.7, 1.6], &[[0.0, 0.0]]),
    ([-2.8, -0.8], &[[0.0, 0.0]]),
    ([-2.6, 0.001], &[[0.0, 2.0], [0.0, -2.0]]),
    ([-1.9, 1.5], &[[0.0, 0.0]]),
    ([-1.2, 1.0], &[[1.0, 1.0]]),
];
const RADIUS: f64 = 0.15;

pub static SPEC: Spec = Spec {
    id: "optimiser-race",
    title: "Six ways down",
    topic: "Optimisers",
    summary: "Plain descent, momentum, Nesterov, AdaGrad, RMSProp and Adam set off from one place. Each step is \
        taken apart into the pieces that made it.",
    params: &[
        Param::choice("watch", "Show the sums of", RULE_NAMES).view().main(),
        Param::number("rate", "Rate η, undivided", 0.04, 1e-9, 1.0).by_ratios(0.0005).replay().main(),
        Param::number("stride", "Rate η, last three", 0.2, 0.001, 3.0).by_ratios(0.01).replay(),
        Param::number("momentum", "Momentum β", 0.8, 0.0, 0.99).replay(),
        Param::choice("surface", "Course", COURSES),
        Param::integer("limit", "Iterations allowed", 100, 10, 5000).by_ratios(10.0).replay(),
    ],
    presets: &[
        Preset { name: "Ravine", link: "" },
        Preset { name: "Saddle", link: "surface=saddle&limit=150" },
        Preset { name: "Plateau", link: "surface=plateau&limit=150" },
        Preset { name: "Slanted ravine", link: "surface=slanted" },
        Preset {
            name: "Rosenbrock",
            link: "surface=rosenbrock&rate=0.0008&stride=0.05&momentum=0.9&limit=1000",
        },
        Preset { name: "Rate too large", link: "rate=0.18" },
    ],
    heights: [410.0, 600.0],
    pace: Pace { first: 1.6, gain: 0.14, top: 200.0 },
    source: |_| Source::blank(&[Column::X, Column::Y]),
    open: live::<Racing>,
};

struct Racing {
    race: Race,
    terrain: Terrain,
    contours: OnceCell<Rc<Image>>,
}

impl Racing {
    fn optimiser(&self, lane: usize) -> Optimiser {
        let Method::Gradient(optimiser) = self.race.runners[lane].method else { unreachable!() };
        optimiser
    }

    fn watched(at: &At<Self>) -> usize {
        at.settings.pick("watch", &[0, 1, 2, 3, 4, 5])
    }

    fn standing(state: &State, lane: usize) -> String {
        match state.lanes[lane].standing {
            Standing::Running => format!("loss {}", digits::show(state.lanes[lane].now.loss, 2)),
            Standing::Home(iterations) => format!("home in {iterations}"),
            Standing::Out(_) => "flew off".into(),
        }
    }

    /// The first lane home, with its iterations.
    fn winner(state: &State) -> Option<(u64, usize)> {
        state
            .lanes
            .iter()
            .zip(0..)
            .filter_map(
                |(lane, index)| {
                    if let Standing::Home(took) = lane.standing { Some((took, index)) } else { None }
                },
            )
            .min()
    }
}

impl Figure for Racing {
    type Algorithm = Race;
    const CONTINUES: bool = true;

    fn build(settings: &Settings, _: &Dataset) -> Self {
        let (terrain, (start, homes)) =
            (Terrain::named(settings.text("surface")), settings.pick("surface", &ROUTES));
        let runner = |rule: Rule| {
            let rate = settings.number(if matches!(rule, Rule::Plain | Rule::Momentum | Rule::Nesterov) {
                "rate"
            } else {
                "stride"
            });
            let method = Method::Gradient(Optimiser { rule, rate, momentum: settings.number("momentum") });
            Descent::new(terrain.landscape(), method, start.to_vec()).without_measuring()
        };
        let race = Race {
            runners: RULES.map(runner).into(),
            homes: homes.to_vec(),
            radius: RADIUS,
            most_iterations: settings.count("limit") as u64,
        };
        Self { race, terrain, contours: OnceCell::new() }
    }

    fn algorithm(&self) -> &Race {
        &self.race
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Feel the slopes", short: "Slopes" },
            Phase { name: "All take a step", short: "Step" },
        ]
    }

    fn patience(&self) -> u64 {
        u64::MAX
    }

    fn place(&self, state: &mut State, _: usize, to: Point) {
        *state = self.race.line_up(self.terrain.bounds().nearest(to));
    }

    fn track(&self, state: &State) -> Vec<Point> {
        state.lanes.iter().map(|lane| point_of(&lane.now.point)).collect()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let watched = Self::watched(at);
        let (lane, name, optimiser) =
            (&at.state.lanes[watched], RULE_NAMES[watched].1, self.optimiser(watched));
        let here = MODEL.tuple(&lane.now.point);
        let explanation = match at.event {
            None => Explanation::new(
                format!(
                    "All six start here; drag the start anywhere. To get home, a runner must end {} steps in a row inside the ring.",
                    Race::STAY
                ),
                vec![Line::new(format!("L {here}"), "", num(lane.now.loss))],
            ),
            Some(())
                if lane.now.iteration < at.state.iteration
                    || at.state.sloped && lane.standing != Standing::Running =>
            {
                Explanation::new(
                    format!(
                        "For {name} the race is over: {}. Choose another to see its sums.",
                        Self::standing(at.state, watched)
                    ),
                    vec![],
                )
            }
            Some(()) if at.state.sloped => Explanation::new(
                format!(
                    "Each feels the slope where it stands; the violet arrows are the gradients turned round, to point downhill. Here is the slope g for {name}."
                ),
                [("x", 0), ("y", 1)]
                    .map(|(axis, index)| {
                        Line::new(
                            format!("{} '·at· {here}", derivative(axis)),
                            "",
                            GRADIENT.num(lane.now.gradient[index]),
                        )
                    })
                    .into(),
            ),
            Some(()) => Explanation::new(
                format!(
                    "{}. The sums are for x; y does likewise. Its loss {}.",
                    updates::in_words(optimiser.rule),
                    change(lane.now.previous_loss, lane.now.loss)
                ),
                Update::of_descent("x", &lane.now, 0).lines(optimiser),
            ),
        };
        explanation.with_room(updates::line_count(optimiser.rule))
    }

    fn describe(&self, at: &At<Self>) -> String {
        let standings: Vec<String> = (0..RULES.len())
            .map(|lane| format!("{}, {}", RULE_NAMES[lane].1, Self::standing(at.state, lane)))
            .collect();
        format!(
            "Six paths on a contour map, beside the pieces of each one’s last step: {}.",
            standings.join("; ")
        )
    }

    fn verdict(&self, at: &At<Self>, _: Stop) -> Option<Verdict> {
        let count = |wanted: fn(&Standing) -> bool| {
            at.state.lanes.iter().filter(|lane| wanted(&lane.standing)).count()
        };
        let first = Self::winner(at.state).map_or("Nobody got home".into(), |(took, lane)| {
            format!("First home is {}, in {took} iterations", RULE_NAMES[lane].1)
        });
        if let Some(lane) = at.state.lanes.iter().position(|lane| matches!(lane.standing, Standing::Out(_))) {
            let (key, rate) = (if lane < 3 { "rate" } else { "stride" }, self.optimiser(lane).rate);
            let smaller = digits::round(rate / 4.0, 1).max(if lane < 3 { 1e-9 } else { 0.001 });
            let text = format!(
                "{first}. But {} flew off the map: a rate of {} is too large for these steep walls.",
                RULE_NAMES[lane].1,
                say(rate)
            );
            return Some(
                Verdict::new(text)
                    .fix(format!("Try rate {}", say(smaller)), format!("{key}={}", digits::exact(smaller))),
            );
        }
        let late = match (
            count(|standing| *standing == Standing::Running),
            at.state.lanes.iter().position(|lane| lane.standing == Standing::Running),
        ) {
            (1, Some(lane)) => format!(", and {} did not finish", RULE_NAMES[lane].1),
            (0 | 6, _) => String::new(),
            (late, _) => format!(", and {late} of the six did not finish"),
        };
        Some(Verdict::new(format!(
            "{first}{late}. That settles little: another course, start or rate would give another order."
        )))
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["Each small diagram is one runner’s last step, magnified to fill its box: grey is carried over from earlier steps, and violet is new. Once it stops, the box shows its route.".into(), self.terrain.note()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let lane = |((key, _), lane): (&(&'static str, &str), &crate::ml::race::Lane)| {
            let home = if let Standing::Home(took) = lane.standing { Some(took as f64) } else { None };
            (
                *key,
                Value::map([
                    ("point", lane.now.point[..].into()),
                    ("loss", lane.now.loss.into()),
                    ("home", home.into()),
                ]),
            )
        };
        let winner = ("winner", Self::winner(at.state).map(|(_, lane)| RULE_NAMES[lane].0).into());
        Value::map(RULE_NAMES.iter().zip(&at.state.lanes).map(lane).chain([winner]))
    }

    fn predict(&self, _: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::of(crate::ml::descent::Objective::loss(&self.race.runners[0].objective, features)))
    }
}
