//! A decision tree grown cut by cut.

mod plane;

use super::parts::branches::{self, question};
use super::parts::{counted, probe, say, scatter, sources};
use super::steps::cuts::{self, Cuts};
use super::{
    At, Column, Explanation, Figure, Param, Phase, Prediction, Preset, Settings, Source, Spec, Value,
    Verdict, live,
};
use crate::data::Dataset;
use crate::data::generate::Shape;
use crate::figures::own::{self, Outcome};
use crate::math::digits;
use crate::ml::Stop;
use crate::ml::tree::{self, Cart, Criterion, Cut, Limits, State, Tally};
use crate::playback::Pace;
use crate::scene::{Colour, Point, Scene};

const DATA: &[(&str, &str)] = &[
    ("penguins", "penguins"),
    ("irises", "irises"),
    ("cars", "cars (regression)"),
    ("xor", "XOR"),
    ("noisy", "noisy clouds"),
    ("drawn", "your own points"),
];

pub static SPEC: Spec = Spec {
    id: "tree",
    title: "Grow a decision tree",
    topic: "Decision trees",
    summary: "A tree asks one yes-or-no question at a time. CART, from 1984, tries every question and keeps the one \
              that sorts the penguins best. Choose a cut yourself, or tap the plot to drop in a new bird.",
    params: &[
        Param::integer("max_depth", "Depth", 3, 1, 8).replay().main(),
        Param::choice("criterion", "Impurity", &[("gini", "Gini"), ("entropy", "entropy")])
            .replay()
            .main()
            .when(|settings| settings.text("data") != "cars"),
        Param::integer("min_samples_leaf", "Smallest leaf", 1, 1, 50).replay(),
        Param::choice("data", "Data", DATA),
        probe::SHOWN,
        probe::X,
        probe::Y,
        Param::seed(1),
        branches::TOP,
        Param::table(&[own::Shape::of(2, Outcome::Classes(10)), own::Shape::of(1, Outcome::Quantity)]),
    ],
    presets: &[
        Preset { name: "Penguins", link: "" },
        Preset { name: "Irises", link: "data=irises&criterion=entropy" },
        Preset { name: "Cars", link: "data=cars" },
        Preset { name: "XOR", link: "data=xor&max_depth=1" },
        Preset { name: "Memorising noise", link: "data=noisy&max_depth=8" },
        Preset { name: "Draw your own", link: "data=drawn" },
    ],
    heights: [380.0, 540.0],
    pace: Pace { first: 1.0, gain: 0.04, top: 8.0 },
    source,
    open: live::<Tree>,
};

fn source(settings: &Settings) -> Source {
    let columns = |classes| [Column::X, Column::Y, Column::letters(classes)];
    match settings.text("data") {
        "penguins" => sources::all_penguins(),
        "irises" => sources::irises(
            sources::PETAL_LENGTH,
            sources::PETAL_WIDTH,
            &["setosa", "versicolor", "virginica"],
        ),
        "cars" => sources::cars(&[sources::WEIGHT, sources::ECONOMY]),
        "xor" => Source::invented(Shape::XorTable, 4, 0.0, settings.seed(), &columns(2)),
        "noisy" => Source::invented(Shape::Gauss, 120, 2.4, settings.seed(), &columns(2)),
        _ => Source::blank(&columns(3)),
    }
}

pub struct Tree {
    cart: Cart,
}

/// What a leaf with these rows predicts, in words and in colour.
fn answer(data: &Dataset, tally: &Tally) -> (String, Colour) {
    match data.classes().get(tally.prediction() as usize) {
        Some(class) => (class.clone(), Colour::class(tally.prediction() as usize)),
        None => {
            (format!("{} {}", digits::show(tally.prediction(), 3), data.variables[1].unit), Colour::Model)
        }
    }
}

fn leaves(state: &State) -> usize {
    state.nodes.len().div_ceil(2)
}

impl Tree {
    fn cuts<'a>(&'a self, at: &At<'a, Self>) -> Cuts<'a> {
        Cuts { cart: &self.cart, state: at.state, data: at.data, noun: at.noun }
    }

    /// A sentence for each leaf under a node, as deep as can be listened to.
    fn rules(at: &At<Self>, node: usize, way: &str) -> String {
        const LONGEST_WAY: usize = 110;
        let own = &at.state.nodes[node];
        match own.split.filter(|_| way.len() < LONGEST_WAY) {
            Some((cut, left)) => {
                let (lead, name) = (
                    if node == 0 { " The node where" } else { " and" },
                    &at.data.variables[cut.feature].name,
                );
                let side = |child: usize, sign: &str| {
                    Self::rules(
                        at,
                        child,
                        &format!("{way}{lead} {name} {sign} {}", digits::show(cut.threshold, 6)),
                    )
                };
                side(left, "≤") + &side(left + 1, ">")
            }
            None => {
                let next = if at.state.current == Some(node) { ", the node in hand," } else { "" };
                let answer = if own.split.is_some() {
                    "asks on".into()
                } else {
                    format!("says {}", answer(at.data, &own.tally).0)
                };
                format!(
                    "{}{next} has {}, and {answer}.",
                    if node == 0 { " The root" } else { way },
                    branches::contents(at.data, &own.tally)
                )
            }
        }
    }

    fn score(&self, at: &At<Self>) -> String {
        let (error, count) = (self.cart.error(at.state), at.data.len());
        match at.data.classes() {
            [] => format!("a mean squared error of {}", say(error)),
            _ => format!("{} of the {count} {} right", ((1.0 - error) * count as f64).round(), at.noun),
        }
    }

    /// The questions that the new point is asked, and its answers.
    fn route(&self, at: &At<Self>) -> Option<String> {
        let point = probe::position(at.settings, at.data)?;
        let path = tree::path(&at.state.nodes, &point);
        let ask = |cut: Cut| {
            format!(
                " Is {}? {}.",
                question(at.data, &cut),
                if point[cut.feature] <= cut.threshold { "Yes" } else { "No" }
            )
        };
        let replies: String =
            path.iter().filter_map(|&node| at.state.nodes[node].split).map(|(cut, _)| ask(cut)).collect();
        let values: Vec<String> = (0..at.data.feature_count())
            .map(|axis| format!("{} {}", at.data.variables[axis].name, say(point[axis])))
            .collect();
        let (name, _) = answer(at.data, &at.state.nodes[*path.last()?].tally);
        Some(format!("The new point has {}.{replies} So: {name}.", values.join(" and ")))
    }
}

impl Figure for Tree {
    type Algorithm = Cart;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Split";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let classes = data.classes().len();
        let criterion = if classes == 0 {
            Criterion::SquaredError
        } else {
            settings.pick("criterion", &[Criterion::Gini, Criterion::Entropy])
        };
        let limits = Limits {
            criterion,
            max_depth: settings.count("max_depth"),
            smallest_leaf: settings.count("min_samples_leaf"),
        };
        Self { cart: Cart::new(data.features(), data.target().to_vec(), classes, limits) }
    }

    fn algorithm(&self) -> &Cart {
        &self.cart
    }

    fn phases(&self) -> &'static [Phase] {
        cuts::PHASES
    }

    fn place(&self, state: &mut State, feature: usize, to: Point) {
        self.cart.cut_by_hand(state, feature, to[feature.min(1)]);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.55, 0.6);
        let route =
            probe::position(at.settings, at.data).map(|point| (point, tree::path(&at.state.nodes, &point)));
        scene.panels.extend(self.plane(at, left, route.as_ref()));
        let cards = self.cuts(at).cards(at.event, &route.map_or_else(Vec::new, |(_, path)| path));
        scene.panels.push(branches::draw(right, &cards, self.cart.limits.max_depth.min(3) + 1, at.settings));
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        self.cuts(at).explanation(at.event, " Drag a cut in, or step.")
    }

    fn describe(&self, at: &At<Self>) -> String {
        let route = self.route(at).map(|route| format!(" {route}"));
        let tree = format!(
            "The tree asks {} and gets {}.",
            counted(leaves(at.state) - 1, "questions"),
            self.score(at)
        );
        format!(
            "{} {tree}{}{}",
            scatter::describe(at.data, at.noun),
            Self::rules(at, 0, ""),
            route.unwrap_or_default()
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (nodes, limits) = (&at.state.nodes, self.cart.limits);
        let grown = format!("The tree is grown, and gets {}.", self.score(at));
        let tiny = nodes.iter().filter(|node| node.split.is_none() && node.tally.size <= 2).count();
        let useless =
            nodes.len() > 1 && nodes.iter().filter_map(|node| node.split).all(|(cut, _)| cut.gain == 0.0);
        (stop == Stop::Finished).then(|| {
            if let Some(route) = self.route(at) {
                Verdict::new(route)
            } else if useless && limits.max_depth < 8 {
                let deeper = limits.max_depth + 1;
                Verdict::new(format!("{grown} No single cut helps, yet a useless cut can open the way to a perfect one."))
                    .fix(format!("Allow depth {deeper}"), format!("max_depth={deeper}"))
            } else if tiny >= 4 && at.data.len() > 20 {
                Verdict::new(format!("{grown} But {tiny} of its leaves hold only one or two: it is memorising noise, which will not help with new points."))
                    .fix("Ask for larger leaves", "min_samples_leaf=10&max_depth=2")
            } else {
                Verdict::new(format!("{grown} Tap the plot, or tick “A new point” under More, and follow it from root to leaf."))
            }
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec![
            "“Yes” goes left. Tap a shaded card to open it. A tie between cuts goes to the first feature, then to the lower threshold."
                .into(),
        ]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let error = if at.data.classes().is_empty() { "mse" } else { "error_rate" };
        Value::map([
            ("tree", branches::to_value(at.data, &at.state.nodes, 0, &|_| None)),
            ("leaves", leaves(at.state).into()),
            (error, self.cart.error(at.state).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        let tally = &at.state.nodes[*tree::path(&at.state.nodes, features).last()?].tally;
        let shares: Vec<f64> = tally.counts.iter().map(|count| count / tally.size as f64).collect();
        Some(if shares.is_empty() { Prediction::of(tally.prediction()) } else { Prediction::among(shares) })
    }
}
