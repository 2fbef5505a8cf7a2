//! k-means that assigns whole boxes of points at once.

use super::parts::groups;
use super::prelude::*;
use crate::data::generate::{Shape, points};
use crate::math::random::{Seed, Stream};
use crate::ml::clusters::Metric;
use crate::ml::clusters::kd_tree::{Event, Filtering, State};

const WORK: Topic = Topic::new("work", Colour::Gradient);
const NAMES: [&str; 12] = ["x", "y", "x₃", "x₄", "x₅", "x₆", "x₇", "x₈", "x₉", "x₁₀", "x₁₁", "x₁₂"];

pub static SPEC: Spec = Spec {
    id: "kd-tree",
    title: "Whole boxes at a time",
    topic: "k-d trees",
    summary: "Put the points in boxes within boxes, and most can be assigned without being looked at. The answer is the same, and so much quicker, until the dimension rises.",
    params: &[
        Param::integer("dimensions", "Dimensions", 2, 2, NAMES.len() as u32).main(),
        Param::integer("k", "Groups k", 5, 2, 10).main(),
        Param::integer("points", "Points", 1500, 50, 3000).by_ratios(50.0),
        Param::seed(1),
    ],
    presets: &[
        Preset { name: "Two dimensions", link: "" },
        Preset { name: "Four", link: "dimensions=4" },
        Preset { name: "Twelve", link: "dimensions=12" },
    ],
    heights: [380.0, 520.0],
    pace: Pace { first: 1.1, gain: 0.12, top: 30.0 },
    source: |settings| {
        let (dimensions, mut random) = (settings.count("dimensions"), Seed(1).stream(Stream::Jitter));
        let row = |[x, y, _]: [f64; 3]| {
            [x, y]
                .into_iter()
                .chain((2..dimensions).map(|_| (1500.0 * random.normal()).round() / 1000.0))
                .collect::<Vec<_>>()
        };
        let values = points(Shape::Blobs { count: 5 }, settings.count("points"), 0.8, Seed(1))
            .into_iter()
            .flat_map(row)
            .collect();
        Source::rows(&NAMES.map(|name| Column::feature("", name, ""))[..dimensions], values)
    },
    open: live::<Boxes>,
};

struct Boxes(Filtering);

impl Boxes {
    /// What a pass costs without the tree.
    fn plain(&self) -> usize {
        self.0.points.nrows() * self.0.k
    }

    /// The passes that have ended, as a share of what they would have cost.
    fn cost(&self, state: &State) -> Option<f64> {
        let ended = &state.distances[..state.iteration as usize];
        (!ended.is_empty()).then(|| ended.iter().sum::<usize>() as f64 / (ended.len() * self.plain()) as f64)
    }

    fn corners(&self, cell: usize) -> [Point; 2] {
        [0, 1].map(|end| [0, 1].map(|axis| self.0.cells[cell].bounds[axis][end]))
    }

    fn costs(&self, state: &State, area: Rect) -> Panel {
        let (passes, plain) = (state.distances.len().max(8).next_power_of_two() as f64, self.plain() as f64);
        let ticks = [0.25, 0.5, 0.75, 1.0].map(|share| (share * passes, say(share * passes))).into();
        let mut panel = Panel::new(
            area,
            Axis::new("pass", [0.4, passes + 0.6]).named(ticks),
            Axis::new("distances worked out", [0.0, 2.0 * plain]).with_grid(),
        );
        let bars = (1..).zip(&state.distances).flat_map(|(pass, &count)| {
            [[f64::from(pass) - 0.38, 0.0], [f64::from(pass) + 0.38, count as f64]]
        });
        panel.add(Mark::boxes(WORK.name, bars.collect(), WORK.colour).faded(0.7).cutting());
        panel.add(Mark::line("plain", vec![[0.4, plain], [passes + 0.6, plain]], Colour::Ink, 1.4).dashed());
        panel.add(
            Mark::label("plain", [passes + 0.5, plain], "without the tree", Colour::Ink)
                .sized(12.0)
                .beside(-0.4, -0.6),
        );
        panel
    }
}

impl Figure for Boxes {
    type Algorithm = Filtering;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Pass";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        Self(Filtering::new(data.features(), settings.count("k")))
    }

    fn algorithm(&self) -> &Filtering {
        &self.0
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Rule out centres", short: "Filter" },
            Phase { name: "Move the centres", short: "Move" },
        ]
    }

    fn place(&self, state: &mut State, group: usize, to: Point) {
        let mut centres = state.centres.clone();
        centres
            .chunks_mut(self.0.points.ncols())
            .nth(group)
            .into_iter()
            .for_each(|centre| centre[..2].copy_from_slice(&to));
        *state = self.0.begin(centres, state.distances[..state.iteration as usize].to_vec());
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let ([left, right], state) = (scene.halves(0.64, 0.66), at.state);
        let mut plot =
            Panel::new(left, scatter::axis(at.data, 0), scatter::axis(at.data, 1)).with_true_angles();
        for group in 0..self.0.k {
            let own = state
                .whole
                .iter()
                .filter(|(_, owner)| *owner == group)
                .flat_map(|(cell, _)| self.corners(*cell));
            plot.add(
                Mark::boxes("whole", own.collect(), Colour::class(group))
                    .faded(0.14)
                    .outlined(Colour::class(group), 0.9)
                    .cutting(),
            );
        }
        scatter::dots(&mut plot, at.data, &|row| (state.labels[row].map(usize::from), true));
        plot.add(
            Mark::boxes(
                "open",
                state.open.iter().flat_map(|(cell, _)| self.corners(*cell)).collect(),
                Colour::Card,
            )
            .faded(0.0)
            .outlined(Colour::Ink, 0.9)
            .cutting(),
        );
        for (group, centre) in state.centres.chunks(self.0.points.ncols()).map(point_of).enumerate() {
            groups::centre(&mut plot, centre, group);
            plot.handles.push(
                Handle::new(format!("Centre {}", group + 1), centre, Target::Model(group))
                    .coloured(MODEL.colour, 0.0),
            );
        }
        scene.panels.extend([plot, self.costs(state, right)]);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, plain) = (at.state, self.plain());
        match at.event.filter(|_| !at.placed) {
            None => Explanation::new(
                "Plain k-means measures from every point to every centre. Here the points are in one box, which is halved again and again along its longest side.",
                vec![Line::new(
                    "'distances = n k",
                    format!("{} × {}", at.data.len(), self.0.k),
                    num(plain as f64),
                )],
            ),
            Some(&Event::Filtered { boxes, given, distances }) => {
                let total = state.distances[state.iteration as usize];
                let rest = if state.open.is_empty() {
                    "Any others are so small that their points are measured one by one"
                } else {
                    "The others are halved"
                };
                let boxes =
                    if boxes == 1 { "The box drops".into() } else { format!("Each of {boxes} boxes drops") };
                Explanation::new(
                    format!(
                        "{boxes} every centre that loses even at the corner that suits it best. With one centre left, {given} go to it whole. {rest}."
                    ),
                    vec![Line::new(
                        WORK.of("'distances·so·far"),
                        format!("{} + {distances}", total - distances),
                        WORK.num(total as f64),
                    )],
                )
            }
            Some(Event::Moved) => {
                let spent = state.distances[state.iteration as usize - 1];
                Explanation::new(
                    format!(
                        "Pass {} ends as usual: each centre moves to its points’ mean. A box keeps its points’ sum, so even that needs no look inside.",
                        state.iteration
                    ),
                    vec![Line::new(
                        "'share·in·this·pass",
                        format!("{} ∕ {plain}", WORK.num(spent as f64)),
                        num(spent as f64 / plain as f64),
                    )],
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        format!(
            "{} In this pass, {} boxes have gone whole to a centre, and {} are still open.",
            scatter::describe(at.data, at.noun),
            at.state.whole.len(),
            at.state.open.len()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let cost = self.cost(at.state).filter(|_| stop == Stop::Finished)?;
        let outcome = format!(
            "It has settled where plain k-means would, with {} of the distances over all its passes.",
            percent(cost)
        );
        Some(match self.0.points.ncols() {
            _ if cost > 0.7 && at.data.len() < 40 * self.0.k => Verdict::new(format!("{outcome} With so few points to each centre, nearly every box lies across a border.")).fix("Use 1,500 points", "points=1500"),
            3.. if cost > 0.7 => Verdict::new(format!("{outcome} With so many dimensions a small box is still long in most of them, so it rules little out.")).fix("Use two dimensions", "dimensions=2"),
            _ if cost > 0.4 => Verdict::new(format!("{outcome} Many of the boxes lay across a border, and had to be opened.")),
            _ => Verdict::new(format!("{outcome} Only the points near a border had to be looked at.")),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["The plot shows the first two dimensions; any others hold noise. The tree is built once, and that work is not counted.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        Value::map([
            ("centroids", Value::list(at.state.centres.chunks(self.0.points.ncols()))),
            ("share_of_distances", self.cost(at.state).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::of(Metric::Euclidean.nearest(&at.state.centres, features) as f64))
    }
}
