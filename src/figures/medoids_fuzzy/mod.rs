//! Three kinds of centre on the same points: means, medoids and fuzzy means.

mod scene;

use super::prelude::*;
use crate::data::generate::{Shape, points};
use crate::math::random::Seed;
use crate::math::squared_distance;
use crate::ml::clusters::Metric;
use crate::ml::clusters::trio::{State, Trio};

const METHODS: &[(&str, &str)] =
    &[("means", "k-means"), ("medoids", "k-medoids"), ("fuzzy", "fuzzy c-means")];
const STAR: Topic = Topic::new("star", Colour::Ink);
/// Where the first row, which is the one to drag, begins.
const HOME: Point = [3.4, 1.6];

pub static SPEC: Spec = Spec {
    id: "medoids-fuzzy",
    title: "Three kinds of centre",
    topic: "k-medoids and fuzzy c-means",
    summary: "A centre can be a mean, one of the points themselves, or a mean of shares. Drag one point far away, and see which of them follow it.",
    params: &[
        Param::choice("watch", "Show the sums of", METHODS).view().main(),
        Param::choice(
            "metric",
            "Medoids’ distance",
            &[("euclidean", "straight"), ("manhattan", "along a grid"), ("chebyshev", "largest gap")],
        )
        .replay()
        .main(),
        Param::number("m", "Fuzziness m", 2.0, 1.05, 6.0).replay(),
        Param::integer("k", "Groups k", 2, 1, 5).replay(),
        Param::choice("start", "Start", &[("random", "at random"), ("greedy", "greedily")]).replay(),
        Param::seed(1).replay(),
    ],
    presets: &[
        Preset { name: "Two groups", link: "" },
        Preset { name: "An outlier", link: "e=0m0,15,16" },
        Preset { name: "Along a grid", link: "watch=medoids&metric=manhattan" },
        Preset { name: "Very fuzzy", link: "watch=fuzzy&m=5" },
    ],
    heights: [330.0, 630.0],
    pace: Pace { first: 0.9, gain: 0.08, top: 8.0 },
    source: |_| {
        let clouds = points(Shape::Clouds(&[[1.5, 4.4, 0.6, 0.6], [5.0, 1.5, 0.6, 0.6]]), 24, 0.0, Seed(1));
        Source::rows(
            &[Column::X, Column::Y],
            HOME.into_iter().chain(clouds.into_iter().flat_map(|[x, y, _]| [x, y])).collect(),
        )
    },
    open: live::<Three>,
};

struct Three(Trio);

impl Three {
    fn watched(at: &At<Self>) -> usize {
        at.settings.pick("watch", &[0, 1, 2])
    }

    fn group(&self, method: usize, centres: &[f64], point: &[f64]) -> usize {
        if method == 1 { self.0.metric } else { Metric::Euclidean }.nearest(centres, point)
    }

    /// How far the most wayward of each method's centres lies from any point but the ringed one.
    fn strayed(&self, at: &At<Self>) -> [f64; 3] {
        let gap = |centre: &[f64]| {
            self.0
                .fuzzy
                .points
                .iter()
                .skip(1)
                .map(|point| Metric::Euclidean.between(centre, point))
                .fold(1e13, f64::min)
        };
        self.0.centres(at.state).map(|centres| centres.chunks(2).map(gap).fold(0.0, f64::max))
    }

    fn sharing(&self, at: &At<Self>) -> Explanation {
        let (method, star) = (Self::watched(at), rows::point(at.data, 0));
        let centres = &at.state.previous[method];
        let (group, d) = (self.group(method, centres, &star), STAR.of("d"));
        let [across, up] = [0, 1].map(|axis| (star[axis] - centres[2 * group + axis]).abs());
        let (formula, numbers, metric) = match (method, self.0.metric) {
            (1, Metric::Manhattan) => {
                ("'across + 'up", format!("{} + {}", num(across), num(up)), Metric::Manhattan)
            }
            (1, Metric::Chebyshev) => {
                ("max ( 'across , 'up )", format!("max ( {} , {} )", num(across), num(up)), Metric::Chebyshev)
            }
            _ => (
                "√ { 'across ^2 + 'up ^2 }",
                format!("√ {{ {} ^2 + {} ^2 }}", num(across), num(up)),
                Metric::Euclidean,
            ),
        };
        let mut lines = vec![Line::new(
            format!("{d} = {formula}"),
            numbers,
            STAR.num(metric.between(&star, &centres[2 * group..][..2])),
        )];
        if method == 2 {
            let squares: Vec<f64> = centres.chunks(2).map(|centre| squared_distance(centre, &star)).collect();
            let claims: Vec<String> = squares
                .iter()
                .map(|&own| {
                    num(if own > squares[group] {
                        libm::pow(squares[group] / own, 1.0 / (self.0.fuzzy.m - 1.0))
                    } else {
                        1.0
                    })
                })
                .collect();
            let share = self.0.fuzzy.memberships(centres, &star)[group];
            lines.push(Line::new(
                format!("'share = 1 ∕ Σ ( {d} ∕ d_k ) ^ {{ 2 ∕ ( m − 1 ) }}"),
                format!("1 ∕ ( {} )", claims.join(" + ")),
                num(share),
            ));
        }
        let how = [
            "goes wholly to its nearest centre",
            "goes wholly to its nearest medoid, by the distance chosen",
            "is shared among all the centres, with most going to the nearest",
        ][method];
        Explanation::new(
            format!(
                "Round {}: in {} each point {how}. Here is the ringed one.",
                at.state.means.iteration + 1,
                METHODS[method].1
            ),
            lines,
        )
    }

    fn moving(&self, at: &At<Self>, state: &State) -> Explanation {
        let (method, points) = (Self::watched(at), &self.0.fuzzy.points);
        let (old, group) = (&state.previous[method], self.group(method, &state.previous[method], &points[0]));
        let weight = |point: &Vec<f64>| {
            if method == 2 {
                self.0.fuzzy.weights(old, point)[group]
            } else {
                f64::from(self.group(method, old, point) == group)
            }
        };
        let (total, moment) = (
            points.iter().map(weight).sum::<f64>().max(1e-300),
            points.iter().map(|point| weight(point) * point[0]).sum::<f64>(),
        );
        let mean = |formula: &str| {
            Line::new(
                format!("{} = {formula}", MODEL.of("x")),
                format!("{} ∕ {}", num(moment), num(total)),
                MODEL.num(moment / total),
            )
        };
        let (how, line) = match method {
            0 => ("each centre moves to the mean of its points, so a far point pulls hard", mean("Σ x ∕ n")),
            1 if *old == self.0.centres(state)[1] => (
                "no swap of a medoid for another point would shorten the total distance",
                Line::new(
                    format!("{} = Σ d", MODEL.of("'loss")),
                    "",
                    MODEL.num(self.0.medoids.loss(&state.medoids)),
                ),
            ),
            1 => (
                "one medoid swaps places with whichever point shortens the total distance most",
                Line::new(
                    format!("{} = Σ d", MODEL.of("'loss")),
                    "",
                    MODEL.num(self.0.medoids.loss(&state.medoids)),
                ),
            ),
            _ => (
                "each centre moves to a mean of all the points, weighted by their shares u to the power m",
                mean("Σ u ^m x ∕ Σ u ^m"),
            ),
        };
        Explanation::new(
            format!("Round {}: in {} {how}.", state.means.iteration, METHODS[method].1),
            vec![line],
        )
    }
}

impl Figure for Three {
    type Algorithm = Trio;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Round";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let metric = settings.pick("metric", &[Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev]);
        Self(Trio::new(
            data.features(),
            settings.count("k"),
            metric,
            settings.number("m"),
            settings.pick("start", &[Some(settings.seed()), None]),
        ))
    }

    fn algorithm(&self) -> &Trio {
        &self.0
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Share out the points", short: "Share out" },
            Phase { name: "Move the centres", short: "Move" },
        ]
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        match at.event {
            None => Explanation::new(
                "All three methods begin with their centres on the same points. Step to follow them, and drag the ringed point.",
                vec![],
            ),
            Some(false) => self.sharing(at),
            Some(true) => self.moving(at, at.state),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let told = |(centres, (_, name)): (Vec<f64>, &(&str, &str))| {
            let places: Vec<String> = centres
                .chunks(2)
                .map(|centre| format!("{}, {}", digits::show(centre[0], 3), digits::show(centre[1], 3)))
                .collect();
            format!(" In {name} the centres are at {}.", places.join(" and "))
        };
        scatter::describe(at.data, at.noun)
            + &self.0.centres(at.state).into_iter().zip(METHODS).map(told).collect::<String>()
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let points = &self.0.fuzzy.points;
        let is_far = points.len() > 10
            && points[1..].iter().all(|other| Metric::Euclidean.between(&points[0], other) > 5.0);
        let home = format!("e=0m0,{}", HOME.map(digits::exact).join(","));
        (stop == Stop::Converged).then(|| match self.strayed(at) {
            [_, 1e-9..=f64::MAX, _] if is_far => Verdict::new("That point is so far away that even the medoids spend a whole centre on it, and have one fewer for the real groups.").fix("Bring it back", home),
            [means, ..] if is_far && means > 0.4 && self.0.means.k > 1 => Verdict::new("One far point has dragged a k-means centre off its group, because its distance is squared. The medoids add plain distances, and stay on real points.").fix("Bring it back", home),
            _ if is_far => Verdict::new("All three have settled. The far point has pulled on the means, but each medoid is still one of the crowd."),
            _ => Verdict::new("All three have settled. A mean can be anywhere, but a medoid is always one of the points. Drag the ringed point far away, and compare."),
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["In the fuzzy plot, a point’s marks show by their size how it is shared. Each bar shows that for the ringed point.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (centres, strayed) = (self.0.centres(at.state), self.strayed(at));
        let own = |method: usize| {
            (
                METHODS[method].0,
                Value::map([
                    ("centres", Value::list(centres[method].chunks(2))),
                    ("strayed", strayed[method].into()),
                ]),
            )
        };
        let shares = self
            .0
            .fuzzy
            .points
            .first()
            .map(|point| self.0.fuzzy.memberships(&centres[2], point).into_iter().fold(0.0, f64::max));
        Value::map((0..3).map(own).chain([("largest_share", shares.into())]))
    }

    /// By the method whose sums are shown.
    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        let (method, centres) = (Self::watched(at), self.0.centres(at.state));
        Some(if method == 2 {
            Prediction::among(self.0.fuzzy.memberships(&centres[2], features))
        } else {
            Prediction::of(self.group(method, &centres[method], features) as f64)
        })
    }
}
