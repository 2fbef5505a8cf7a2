//! A tree of questions about categories: chosen by hand, in a fixed order, or as ID3 and C4.5 would.

mod scene;
mod tables;

use super::parts::branches;
use super::prelude::*;
use super::steps::entropy::{self, GROUP, entropy_line, gain_lines};
use crate::ml::tree::Criterion;
use crate::ml::tree::id3::{Id3, Node, Rule, State};

pub static SPEC: Spec = Spec {
    id: "questions",
    title: "Which question first?",
    topic: "ID3 and C4.5",
    summary: "Sort a table by asking one question at a time. Choose the questions yourself, or let information gain choose them.",
    params: &[
        Param::choice("data", "Table", tables::DATA).main(),
        Param::choice(
            "rule",
            "Choose by",
            &[("gain", "gain (ID3)"), ("ratio", "gain ratio (C4.5)"), ("listed", "the order listed")],
        )
        .main(),
        Param::flag("numbers", "Allow “row number”", false)
            .when(|settings| settings.text("data") == "weather"),
        Param::integer("row", "Row to follow", 1, 1, 9)
            .view()
            .when(|settings| !tables::named_rows(settings).is_empty()),
        branches::TOP,
    ],
    presets: &[
        Preset { name: "Weather", link: "" },
        Preset { name: "Porphyry", link: "data=porphyry&rule=listed" },
        Preset { name: "Primates", link: "data=primates" },
        Preset { name: "Zoo", link: "data=zoo" },
        Preset { name: "Zoo, by ratio", link: "data=zoo&rule=ratio" },
        Preset { name: "Titanic", link: "data=titanic" },
        Preset { name: "A cheating question", link: "numbers=true" },
    ],
    heights: [360.0, 560.0],
    pace: Pace { first: 0.8, gain: 0.05, top: 4.0 },
    source: tables::source,
    open: live::<Questions>,
};

struct Questions {
    id3: Id3,
    names: Vec<String>,
}

impl Questions {
    fn in_hand(at: &At<Self>) -> usize {
        at.event
            .filter(|_| !at.placed && at.stop.is_none())
            .map(|(_, node)| *node)
            .or(at.state.current)
            .unwrap_or_default()
    }

    fn just_asked(at: &At<Self>) -> Option<usize> {
        at.state.nodes[Self::in_hand(at)].question
    }

    fn answer(&self, at: &At<Self>, question: usize, answer: usize) -> String {
        tables::spoken(
            if question < at.data.feature_count() { &at.data.variables[question].classes } else { &[] },
            answer,
        )
    }

    fn followed(&self, at: &At<Self>) -> Option<usize> {
        Some(at.settings.count("row") - 1)
            .filter(|&row| row < tables::named_rows(at.settings).len() && !at.data.edited)
    }

    fn leaves(state: &State) -> impl Iterator<Item = &Node> {
        state.nodes.iter().filter(|node| node.question.is_none())
    }

    fn wrong(state: &State) -> usize {
        Self::leaves(state)
            .map(|leaf| leaf.rows.len() - leaf.tally.counts[leaf.tally.prediction() as usize] as usize)
            .sum()
    }
}

impl Figure for Questions {
    type Algorithm = Id3;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Question";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let column = |feature: usize| {
            (
                data.variables[feature].name.clone(),
                data.column(feature).iter().map(|&answer| answer as usize).collect(),
            )
        };
        let numbers = (settings.flag("numbers") && settings.text("data") == "weather")
            .then(|| ("row number".into(), (0..data.len()).collect()));
        let (names, answers) = (0..data.feature_count()).map(column).chain(numbers).unzip();
        let rule = settings.pick("rule", &[Rule::Gain, Rule::Ratio, Rule::Listed]);
        Self {
            id3: Id3 {
                answers,
                labels: data.labels(),
                classes: data.classes().len(),
                rule,
                max_depth: usize::MAX,
            },
            names,
        }
    }

    fn algorithm(&self) -> &Id3 {
        &self.id3
    }

    fn phases(&self) -> &'static [Phase] {
        entropy::PHASES
    }

    fn place(&self, state: &mut State, _: usize, [_, place]: Point) {
        self.id3.choose_by_hand(state, (place - 0.5) as usize);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.42, 0.45);
        scene.panels.extend(self.offers(at, left));
        scene.panels.push(self.tree(at, right));
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let node = &at.state.nodes[Self::in_hand(at)];
        match (at.state.chosen, Self::just_asked(at)) {
            _ if at.stop.is_some() => Explanation::default(),
            (Some(question), _) => {
                let why = match self.id3.rule {
                    _ if at.placed => "You have chosen",
                    Rule::Gain => "A question’s gain is the entropy that it removes. The most is removed by",
                    Rule::Ratio => {
                        "A question with many answers gains cheaply, so each gain is divided by the entropy of the answers. The best is"
                    }
                    Rule::Listed => "The first question on the list that sorts them at all is",
                };
                Explanation::new(
                    format!("{why} “{}”. Step to ask it, or tap another.", self.names[question]),
                    gain_lines(&self.id3, node, question),
                )
            }
            (_, Some(question)) => Explanation::new(
                format!(
                    "Asking “{}” parts the {} into {} groups. A group of one colour needs no more questions.",
                    self.names[question],
                    counted(node.rows.len(), at.noun),
                    node.children.len()
                ),
                gain_lines(&self.id3, node, question),
            ),
            _ if at.event.is_none() => Explanation::new(
                format!(
                    "Colour shows the answer to “{}”. Each bar shows the groups that a question would make. Tap one to choose it, or step.",
                    at.data.variables[at.data.feature_count()].name
                ),
                vec![],
            ),
            _ => Explanation::new(
                format!(
                    "These {} are mixed. Their entropy H says how mixed, in bits: 0 for one colour, 1 for two in equal shares p, and more for more.",
                    counted(node.rows.len(), at.noun)
                ),
                vec![entropy_line(node)],
            ),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let asked: Vec<&str> =
            at.state.nodes.iter().filter_map(|node| Some(self.names[node.question?].as_str())).collect();
        let offer = |question: usize| {
            let group = |branch: &Node| {
                format!(
                    "{}, {}",
                    self.answer(at, question, branch.answer),
                    branches::contents(at.data, &branch.tally)
                )
            };
            let groups: Vec<String> = self
                .id3
                .trial(&at.state.nodes[Self::in_hand(at)], question)
                .branches
                .iter()
                .map(group)
                .collect();
            format!(
                " Question {}, {}, would make these groups: {}.",
                question + 1,
                self.names[question],
                groups.join("; ")
            )
        };
        let offers: String =
            (0..self.names.len()).filter(|_| at.state.current.is_some()).map(offer).collect();
        format!(
            "The tree has asked {}, and has {} of {} wrong.{offers}",
            if asked.is_empty() { "none".into() } else { asked.join(", ") },
            Self::wrong(at.state),
            counted(at.data.len(), at.noun)
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let (state, wrong) = (at.state, Self::wrong(at.state));
        let grown = format!(
            "The longest path has {}",
            counted(Self::leaves(state).map(|leaf| leaf.depth).max().unwrap_or_default(), "questions")
        );
        Some(match (stop, self.followed(at)) {
            (Stop::Degenerate(_), _) => Verdict::new("The table is empty. Choose an example to begin again."),
            _ if state.nodes.iter().any(|node| node.question == Some(at.data.feature_count())) => {
                Verdict::new("Asking for the row number sorts these days perfectly, one to a branch, so it has the most gain. It says nothing at all about tomorrow.").fix("Leave it out", "numbers=false")
            }
            (_, Some(row)) => {
                let path = Id3::path(state, &|question| self.id3.answers[question][row]);
                let reply = |question: usize| format!(" {}, {};", self.names[question], self.answer(at, question, self.id3.answers[question][row]));
                let replies: String = path.iter().filter_map(|&node| state.nodes[node].question).map(reply).collect();
                let class = &at.data.classes()[state.nodes[path[path.len() - 1]].tally.prediction() as usize];
                Verdict::new(format!("{grown}. For {}:{replies} so {class}.", tables::named_rows(at.settings)[row].0))
            }
            _ if wrong == 0 => Verdict::new(format!("{grown}, and the tree gets every one of the {} right.", counted(at.data.len(), at.noun))),
            _ => Verdict::new(format!("{grown}, and {wrong} of the {} are still wrong. No single question would sort them any further.", counted(at.data.len(), at.noun))),
        })
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (state, root) = (at.state, &at.state.nodes[0]);
        let each = |measure: fn(&crate::ml::tree::id3::Trial) -> f64| {
            Value::map(
                self.names
                    .iter()
                    .enumerate()
                    .map(|(question, name)| (name.as_str(), measure(&self.id3.trial(root, question)).into())),
            )
        };
        Value::map([
            ("first_question", root.question.map(|question| self.names[question].as_str()).into()),
            ("questions", (state.nodes.len() - Self::leaves(state).count()).into()),
            ("depth", Self::leaves(state).map(|leaf| leaf.depth).max().into()),
            ("wrong", Self::wrong(state).into()),
            ("entropy", root.tally.impurity(Criterion::Entropy).into()),
            ("gains", each(|trial| trial.gain)),
            ("ratios", each(|trial| trial.ratio())),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        let path = Id3::path(at.state, &|question| {
            features.get(question).map_or(usize::MAX, |&answer| answer as usize)
        });
        Some(Prediction::among(branches::Card::of(at.data, &at.state.nodes[*path.last()?].tally).shares))
    }
}
