//! Quinlan's trees on categories: ask one question of a group, with a branch for each answer.

use std::ops::Range;

use super::{Criterion, Tally};
use crate::math::argmax;
use crate::math::random::Seed;
use crate::ml::{Algorithm, Flaw, Position, Stop, Work};

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// ID3's.
    Gain,
    /// C4.5's, which divides the gain by the information in the answer itself.
    Ratio,
    /// The first question that helps, as in a key written by hand.
    Listed,
}

pub struct Id3 {
    /// For each question, each row's answer, counted from 0.
    pub answers: Vec<Vec<usize>>,
    pub labels: Vec<usize>,
    pub classes: usize,
    pub rule: Rule,
    pub max_depth: usize,
}

#[derive(Clone)]
pub struct Node {
    pub rows: Vec<usize>,
    pub tally: Tally,
    pub depth: usize,
    /// The answer that leads here.
    pub answer: usize,
    pub question: Option<usize>,
    pub children: Range<usize>,
}

/// What a question would do to a group. The measures are in bits.
pub struct Trial {
    pub branches: Vec<Node>,
    pub gain: f64,
    pub split_information: f64,
}

impl Trial {
    pub fn ratio(&self) -> f64 {
        if self.split_information > 0.0 { self.gain / self.split_information } else { 0.0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Pick,
    Compare,
    Ask,
}

#[derive(Clone)]
pub struct State {
    pub nodes: Vec<Node>,
    /// The group being worked on, or about to be. `None` once the tree is grown.
    pub current: Option<usize>,
    pub chosen: Option<usize>,
    pub next: Phase,
}

impl Id3 {
    fn node(&self, rows: Vec<usize>, depth: usize, answer: usize) -> Node {
        let tally = Tally::of(rows.iter().map(|&row| self.labels[row] as f64), self.classes);
        Node { rows, tally, depth, answer, question: None, children: 0..0 }
    }

    pub fn trial(&self, node: &Node, question: usize) -> Trial {
        let answers = &self.answers[question];
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for &row in &node.rows {
            if answers[row] >= groups.len() {
                groups.resize(answers[row] + 1, Vec::new());
            }
            groups[answers[row]].push(row);
        }
        let (kinds, taken) =
            (groups.len(), groups.into_iter().enumerate().filter(|(_, rows)| !rows.is_empty()));
        let branches: Vec<Node> =
            taken.map(|(answer, rows)| self.node(rows, node.depth + 1, answer)).collect();
        let weighted = |branch: &Node| {
            branch.tally.impurity(Criterion::Entropy) * branch.rows.len() as f64 / node.rows.len() as f64
        };
        let gain = node.tally.impurity(Criterion::Entropy) - branches.iter().map(weighted).sum::<f64>();
        let split_information = Tally::of(node.rows.iter().map(|&row| answers[row] as f64), kinds.max(1))
            .impurity(Criterion::Entropy);
        Trial { branches, gain: if gain > 1e-12 { gain } else { 0.0 }, split_information }
    }

    pub fn merit(&self, trial: &Trial) -> f64 {
        if self.rule == Rule::Ratio { trial.ratio() } else { trial.gain }
    }

    /// Rounded, so that a tie is exact.
    fn rank(&self, node: &Node, question: usize) -> f64 {
        match (self.merit(&self.trial(node, question)), self.rule) {
            (merit, Rule::Listed) => f64::from(merit > 0.0),
            (merit, _) => (1e12 * merit).round(),
        }
    }

    /// A tie goes to the question listed first. `None` if no question gains anything.
    pub fn best(&self, node: &Node) -> Option<usize> {
        let merits: Vec<f64> = (0..self.answers.len()).map(|question| self.rank(node, question)).collect();
        Some(argmax(&merits)).filter(|&best| merits[best] > 0.0)
    }

    /// Makes this the next question, if it parts the group at all.
    pub fn choose_by_hand(&self, state: &mut State, question: usize) {
        let parts = |node: usize| {
            question < self.answers.len() && self.trial(&state.nodes[node], question).branches.len() > 1
        };
        if state.current.is_some_and(parts) {
            (state.chosen, state.next) = (Some(question), Phase::Ask);
        }
    }

    /// The nodes that these answers lead through. It ends early at an answer that no row gave.
    pub fn path(state: &State, answer_to: &dyn Fn(usize) -> usize) -> Vec<usize> {
        let child = |&node: &usize| {
            let answer = answer_to(state.nodes[node].question?);
            state.nodes[node].children.clone().find(|&child| state.nodes[child].answer == answer)
        };
        std::iter::successors(Some(0), child).collect()
    }

    fn first_open(&self, nodes: &[Node], from: usize) -> Option<usize> {
        let can_gain = |node: &Node| (0..self.answers.len()).any(|question| self.rank(node, question) > 0.0);
        (from..nodes.len()).find(|&index| nodes[index].depth < self.max_depth && can_gain(&nodes[index]))
    }
}

impl Algorithm for Id3 {
    type State = State;
    /// The phase, and the node that it worked on.
    type Event = (Phase, usize);

    fn start(&self, _: Seed) -> State {
        let nodes = vec![self.node((0..self.labels.len()).collect(), 0, 0)];
        State { current: self.first_open(&nodes, 0), nodes, chosen: None, next: Phase::Pick }
    }

    fn step(&self, state: &mut State, budget: &mut Work) -> Option<(Phase, usize)> {
        let (phase, node) = (state.next, state.current.expect("a finished tree takes no more steps"));
        budget.spend(20 * self.answers.len() * state.nodes[node].rows.len());
        state.next = match (phase, state.chosen.take()) {
            (Phase::Pick, _) => Phase::Compare,
            (Phase::Ask, Some(question)) => {
                let (first, branches) =
                    (state.nodes.len(), self.trial(&state.nodes[node], question).branches);
                state.nodes.extend(branches);
                (state.nodes[node].question, state.nodes[node].children) =
                    (Some(question), first..state.nodes.len());
                state.current = self.first_open(&state.nodes, node + 1);
                Phase::Pick
            }
            _ => {
                state.chosen = self.best(&state.nodes[node]);
                Phase::Ask
            }
        };
        Some((phase, node))
    }

    fn stop(&self, state: &State) -> Option<Stop> {
        self.labels
            .is_empty()
            .then_some(Stop::Degenerate(Flaw::NoPoints))
            .or(state.current.is_none().then_some(Stop::Finished))
    }

    fn position(&self, state: &State) -> Position {
        let iteration = state.nodes.iter().filter(|node| node.question.is_some()).count() as u64;
        Position {
            next: state.next as usize,
            between_rounds: state.next == Phase::Pick,
            iteration,
            loss: None,
        }
    }

    fn bytes(&self, state: &State) -> usize {
        state.nodes.iter().map(|node| size_of::<Node>() + 8 * node.rows.len()).sum()
    }
}
