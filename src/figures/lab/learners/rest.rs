//! A method for two classes, or for a quantity, on any target.

use crate::figures::lab::Study;
use crate::figures::lab::learner::{Context, Facts, Learned, Learner, Scorer, Scores, Told};
use crate::figures::prelude::*;
use crate::ml::rest::OneAgainstRest;

/// Its scorer gives one number, which is positive for its own class.
pub trait Member: Learner {
    /// `targets` is 1 for its own class and 0 for the rest, or else the quantity.
    fn with_targets(study: &Study, settings: &Settings, targets: Vec<f64>) -> Self;
}

/// The classes that a member parts: the other or the rest, then its own.
pub fn sides<'a>(context: Context<'a>) -> [&'a str; 2] {
    match context.study.classes() {
        [first, second] => [first, second],
        classes => ["one of the rest", classes.get(context.member).map_or("", String::as_str)],
    }
}

impl<M: Member> OneAgainstRest<M> {
    fn members<'a>(
        &'a self,
        context: Context<'a>,
        state: &'a <Self as Algorithm>::State,
    ) -> impl Iterator<Item = (&'a M, Context<'a>, &'a M::State)> {
        self.0
            .iter()
            .zip(&state.each)
            .enumerate()
            .map(move |(member, (own, state))| (own, Context { member, ..context }, state))
    }
}

impl<M: Member> Learner for OneAgainstRest<M> {
    const ITERATION: &'static str = M::ITERATION;
    const SCORES: Scores = M::SCORES;
    const ROOM: usize = M::ROOM;

    fn set_up(study: &Study, settings: &Settings) -> Self {
        let member = |labels: Vec<usize>| {
            M::with_targets(study, settings, labels.iter().map(|&label| label as f64).collect())
        };
        match study.classes().len() {
            0 => Self(vec![M::set_up(study, settings)]),
            classes => Self::new(&study.inputs.labels(), classes, &member),
        }
    }

    fn warm_up(&self, budget: &mut crate::ml::Work) -> bool {
        self.0.iter().all(|member| member.warm_up(budget))
    }

    fn patience(&self, study: &Study, settings: &Settings) -> u64 {
        self.0[0].patience(study, settings)
    }

    fn phases(&self) -> &'static [Phase] {
        self.0[0].phases()
    }

    fn scorer<'a>(&'a self, context: Context<'a>, state: &'a Self::State) -> Option<Scorer<'a>> {
        let scorers: Vec<Scorer> = self
            .members(context, state)
            .map(|(own, context, state)| own.scorer(context, state))
            .collect::<Option<_>>()?;
        Some(Box::new(move |inputs| {
            let scores = scorers.iter().map(|scorer| scorer(inputs)[0]);
            match context.study.classes().len() {
                2 => [0.0].into_iter().chain(scores).collect(),
                // Each class's own chance, which are then made to add up to 1.
                3.. if M::SCORES == Scores::Logits => {
                    scores.map(|score| -crate::math::softplus(-score)).collect()
                }
                _ => scores.collect(),
            }
        }))
    }

    fn cost(&self, state: &Self::State) -> usize {
        self.0.iter().zip(&state.each).map(|(own, state)| own.cost(state) + 50).sum()
    }

    fn tell(&self, context: Context, state: &Self::State, event: Option<&Self::Event>) -> Told {
        let member = event.map_or(0, |(member, _)| *member);
        let mut told = self.0[member].tell(
            Context { member, ..context },
            &state.each[member],
            event.map(|(_, event)| event),
        );
        match event {
            _ if self.0.len() == 1 => {}
            Some(_) => told
                .explanation
                .sentence
                .insert_str(0, &format!("{} against the rest. ", context.study.classes()[member])),
            None => {
                told.explanation.sentence +=
                    " Each class gets its own, against the rest, and the highest score wins."
            }
        }
        told
    }

    fn learned(&self, context: Context, state: &Self::State, _: Option<&Self::Event>) -> Learned {
        let add =
            |sums: Vec<f64>, more: Vec<f64>| sums.iter().zip(more).map(|(sum, more)| sum + more).collect();
        let together = |so_far, next| match (so_far, next) {
            (Learned::Units(units, none), Learned::Units(more, _)) => {
                Learned::Units([units, more].concat(), none)
            }
            (Learned::Sizes(heading, sizes), Learned::Sizes(_, more)) => {
                Learned::Sizes(heading, add(sizes, more))
            }
            (Learned::Counts(heading, counts), Learned::Counts(_, more)) => {
                Learned::Counts(heading, add(counts, more))
            }
            _ => Learned::Nothing,
        };
        self.members(context, state)
            .map(|(own, context, state)| own.learned(context, state, None))
            .reduce(together)
            .unwrap_or(Learned::Nothing)
    }

    fn facts(&self, context: Context, state: &Self::State, in_full: bool) -> Facts {
        let mut each: Vec<Facts> = self
            .members(context, state)
            .map(|(own, context, state)| own.facts(context, state, in_full))
            .collect();
        if each.len() == 1 {
            each.remove(0)
        } else {
            vec![("each_class", Value::list(each.into_iter().map(Value::map)))]
        }
    }

    fn remark(&self, context: Context, state: &Self::State, stop: Stop) -> Option<Verdict> {
        self.members(context, state).find_map(|(own, context, state)| own.remark(context, state, stop))
    }
}
