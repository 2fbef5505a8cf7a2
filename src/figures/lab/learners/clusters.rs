//! The three clusterings. Each works on the scaled inputs.

use crate::figures::lab::Study;
use crate::figures::lab::learner::{Context, Facts, Learned, Learner, Scorer, Scores, Told};
use crate::figures::prelude::*;
use crate::figures::steps::lots;
use crate::figures::steps::mistakes::{INPUT, SHOWN};
use crate::math::squared_distance;
use crate::ml::clusters::Metric;
use crate::ml::clusters::fuzzy::{self, FuzzyMeans};
use crate::ml::clusters::medoids::{self, Pam};
use crate::ml::kmeans::restarts::{self, Event, Restarts};
use crate::ml::kmeans::{self, KMeans, Start};

fn by_nearness<'a>(study: &'a Study, centres: Vec<f64>, metric: Metric) -> Option<Scorer<'a>> {
    (!centres.is_empty()).then(|| {
        Box::new(move |inputs: &[f64]| {
            let point = study.scaler().forward_row(inputs);
            centres.chunks(point.len()).map(|centre| -metric.between(centre, &point)).collect()
        }) as Scorer
    })
}

fn unscaled(study: &Study, centres: &[f64]) -> Learned {
    Learned::Centres(centres.chunks(study.width()).map(|centre| study.scaler().back_row(centre)).collect())
}

/// The first row, and its squared distance to the nearest centre.
fn example(study: &Study, centres: &[f64]) -> (Vec<f64>, usize, Line) {
    let point = study.scaler().forward_row(&study.inputs_of(0));
    let group = Metric::Euclidean.nearest(centres, &point);
    let centre = &centres[group * point.len()..][..point.len()];
    let gaps = point
        .iter()
        .zip(centre)
        .take(SHOWN)
        .map(|(&own, &centre)| format!("( {} − {} ) ^2", INPUT.num(own), MODEL.num(centre)));
    let others = (point.len() > SHOWN).then(|| num(squared_distance(&point[SHOWN..], &centre[SHOWN..])));
    let line = Line::new(
        INPUT.of("d ^2"),
        gaps.chain(others).collect::<Vec<_>>().join(" + "),
        num(squared_distance(&point, centre)),
    );
    (point, group, line)
}

impl Learner for Restarts {
    fn set_up(study: &Study, settings: &Settings) -> Self {
        Self {
            kmeans: KMeans::new(study.scaled(), settings.count("k"), Start::PlusPlus),
            starts: settings.count("restarts") as u32,
        }
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Choose a centre", short: "Choose" },
            Phase { name: "Assign the points", short: "Assign" },
            Phase { name: "Move the centres", short: "Move" },
            Phase { name: "Compare the starts", short: "Compare" },
        ]
    }

    fn scorer<'a>(&'a self, context: Context<'a>, state: &'a restarts::State) -> Option<Scorer<'a>> {
        by_nearness(context.study, state.now.centres.clone(), Metric::Euclidean)
    }

    fn cost(&self, state: &restarts::State) -> usize {
        4 * state.now.sums.len()
    }

    fn tell(
        &self,
        Context { study, noun, .. }: Context,
        state: &restarts::State,
        event: Option<&Event>,
    ) -> Told {
        let (now, width) = (&state.now, study.width());
        let inertia =
            |inertia: Option<f64>| inertia.map(|inertia| Line::new("'inertia = Σ d ^2", "", num(inertia)));
        match event {
            None => Told::new(
                format!(
                    "k-means++ picks the centres one at a time, from among the {noun}. It will make {}, and keep the best.",
                    counted(self.starts as usize, "starts")
                ),
                vec![],
            ),
            Some(&Event::Stepped(kmeans::Event::Chose { row, weight, total })) => {
                Told::from(lots::drawn(now.centres.len() / width, weight, total)).of_rows(&[row])
            }
            Some(&Event::Stepped(kmeans::Event::Assigned { changed })) => {
                let news = if changed < study.inputs.len() {
                    format!(", and {} changed group", digits::count(changed as u64))
                } else {
                    String::new()
                };
                Told::new(format!("Each row joins its nearest centre{news}. Here is the squared distance for the ringed one. The inertia adds them all up."), [example(study, &now.centres).2].into_iter().chain(inertia(now.inertia)).collect()).of_rows(&[0])
            }
            Some(Event::Stepped(kmeans::Event::Moved { inertia_before, refilled, .. })) => {
                let group = now.sizes.iter().position(|&size| size > 0).unwrap_or_default();
                let (size, mean) = (now.sizes[group], study.scaler().back(0, now.centres[group * width]));
                let line = Line::new(
                    format!("{} ← Σ x ∕ n", MODEL.of("c")),
                    format!("{} ∕ {size}", num(mean * size as f64)),
                    MODEL.num(mean),
                );
                let empty = if refilled.is_empty() {
                    ""
                } else {
                    " An empty group is refilled with the farthest row."
                };
                let sentence = format!(
                    "Each centre moves to the mean of its {noun}; here is group {}’s {}. The inertia {}.{empty}",
                    group + 1,
                    study.quoted(0),
                    change(*inertia_before, now.inertia.unwrap_or_default())
                );
                Told::new(sentence, vec![line]).of_input(0)
            }
            Some(&Event::Compared(own, least)) => {
                let judged = match least {
                    None => String::new(),
                    Some(least) if own < least * (1.0 - 1e-12) => {
                        format!(" That beats the best so far, {}.", say(least))
                    }
                    Some(least) => format!(" The best so far, {}, stands.", say(least)),
                };
                Told::new(
                    format!(
                        "Start {} of {} has settled, with inertia {}.{judged} Another may find a lower minimum.",
                        state.finished,
                        self.starts,
                        say(own)
                    ),
                    inertia(state.best.as_ref().and_then(|best| best.inertia)).into_iter().collect(),
                )
            }
        }
    }

    fn learned(&self, context: Context, state: &restarts::State, _: Option<&Event>) -> Learned {
        unscaled(context.study, &state.now.centres)
    }

    fn facts(&self, _: Context, state: &restarts::State, _: bool) -> Facts {
        vec![("inertia", state.now.inertia.into())]
    }
}

impl Learner for Pam {
    const ITERATION: &'static str = "Move";

    fn set_up(study: &Study, settings: &Settings) -> Self {
        Self::new(&study.scaled(), settings.count("k"), metric(settings))
    }

    fn warm_up(&self, budget: &mut crate::ml::Work) -> bool {
        self.medoids.measure_ahead(budget)
    }

    fn phases(&self) -> &'static [Phase] {
        &[Phase { name: "Add a medoid", short: "Add" }, Phase { name: "Try every swap", short: "Swap" }]
    }

    fn scorer<'a>(
        &'a self,
        Context { study, settings, .. }: Context<'a>,
        state: &'a medoids::State,
    ) -> Option<Scorer<'a>> {
        by_nearness(
            study,
            state.medoids.iter().flat_map(|&row| study.scaler().forward_row(&study.inputs_of(row))).collect(),
            metric(settings),
        )
    }

    fn tell(
        &self,
        Context { study, .. }: Context,
        state: &medoids::State,
        event: Option<&Option<usize>>,
    ) -> Told {
        let loss = state.loss.map(|loss| match state.previous_loss {
            Some(before) => Line::new(
                "'loss = Σ d = 'before − 'saved",
                format!("{} − {}", num(before), num(before - loss)),
                num(loss),
            ),
            None => Line::new("'loss = Σ d", "", num(loss)),
        });
        let sentence = match event {
            None => "Every centre will be one of the rows, a medoid. The loss adds up plain distances, not squares, so a stray row pulls less.".into(),
            Some(None) => "No swap of a medoid for another row would shorten the total distance.".into(),
            Some(Some(medoid)) if self.position(state).iteration <= self.k as u64 => format!("Row {} becomes medoid {}, since it shortens the total distance most.", study.origins[state.medoids[*medoid]] + 1, medoid + 1),
            Some(Some(medoid)) => format!("Medoid {} swaps places with row {}: of all swaps, that shortens the total distance most.", medoid + 1, study.origins[state.medoids[*medoid]] + 1),
        };
        Told::new(sentence, loss.into_iter().collect())
    }

    fn learned(
        &self,
        Context { study, .. }: Context,
        state: &medoids::State,
        _: Option<&Option<usize>>,
    ) -> Learned {
        Learned::Centres(state.medoids.iter().map(|&row| study.inputs_of(row)).collect())
    }

    fn facts(&self, Context { study, .. }: Context, state: &medoids::State, _: bool) -> Facts {
        vec![
            ("medoids", Value::list(state.medoids.iter().map(|&row| Value::list(study.inputs_of(row))))),
            ("loss", state.loss.into()),
        ]
    }
}

fn metric(settings: &Settings) -> Metric {
    settings.pick("metric", &[Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev])
}

impl Learner for FuzzyMeans {
    const SCORES: Scores = Scores::Chances;

    fn set_up(study: &Study, settings: &Settings) -> Self {
        Self::new(study.scaled(), settings.count("k"), settings.number("m"))
    }

    fn patience(&self, study: &Study, _: &Settings) -> u64 {
        (10_000_000 / study.inputs.len()).min(1000) as u64
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Share out the points", short: "Shares" },
            Phase { name: "Move the centres", short: "Move" },
        ]
    }

    fn scorer<'a>(
        &'a self,
        Context { study, .. }: Context<'a>,
        state: &'a fuzzy::State,
    ) -> Option<Scorer<'a>> {
        Some(Box::new(|inputs| self.fuzzy.memberships(&state.centres, &study.scaler().forward_row(inputs))))
    }

    fn cost(&self, state: &fuzzy::State) -> usize {
        4 * state.centres.len() + 150
    }

    fn tell(&self, Context { study, .. }: Context, state: &fuzzy::State, event: Option<&bool>) -> Told {
        let round = self.position(state).iteration;
        match event {
            None => Told::new(
                "The centres start on rows that lie far apart. Every row will belong partly to every group.",
                vec![],
            ),
            Some(false) => {
                let (point, group, distance) = example(study, &state.centres);
                let share = self.fuzzy.memberships(&state.centres, &point)[group];
                let line = Line::new(
                    "u = 1 ∕ Σ ( d ∕ d_k ) ^ { 2 ∕ ( m − 1 ) }",
                    format!("1 ∕ {}", num(1.0 / share)),
                    num(share),
                );
                Told::new(format!("Round {}: each row is shared among all the centres. Here is the ringed one’s distance to the nearest, and its share u there.", round + 1), vec![distance, line]).of_rows(&[0])
            }
            Some(true) => {
                let [from, to] =
                    [&state.previous, &state.centres].map(|centres| study.scaler().back(0, centres[0]));
                let line = Line::new(
                    format!("{} ← Σ u ^m x ∕ Σ u ^m", MODEL.of("c")),
                    format!("{} + {}", MODEL.num(from), num(to - from)),
                    MODEL.num(to),
                );
                Told::new(format!("Round {round}: each centre moves to a mean of all the rows, weighted by their shares. Here is group 1’s {}.", study.quoted(0)), vec![line]).of_input(0)
            }
        }
    }

    fn learned(&self, context: Context, state: &fuzzy::State, _: Option<&bool>) -> Learned {
        unscaled(context.study, &state.centres)
    }

    fn facts(&self, _: Context, state: &fuzzy::State, _: bool) -> Facts {
        vec![("objective", state.objective.into())]
    }
}
