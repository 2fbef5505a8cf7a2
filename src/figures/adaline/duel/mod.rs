//! One unit trained on the same points in the same order, by two losses.

mod scene;

use super::{INPUT, score_line, slid};
use crate::figures::parts::line::ERRORS;
use crate::figures::parts::updates;
use crate::figures::prelude::*;
use crate::math::dot;
use crate::math::random::Seed;
use crate::math::stats::Scaling;
use crate::ml::descent::Objective;
use crate::ml::linear::least_squares::LeastSquares;
use crate::ml::linear::minibatch::{Contest, Entry, Minibatch, Phase as Stage};
use crate::ml::linear::{Loss, Regression};

const ADALINE: usize = 0;
const PERCEPTRON: usize = 1;

pub struct Duel {
    contest: Contest,
    seed: Seed,
}

impl Duel {
    fn rows(&self) -> &Regression {
        &self.contest.0[ADALINE].objective
    }

    fn wrong(&self, entry: &Entry) -> usize {
        self.rows().groups().filter(|row| row.target * dot(&entry.now.point, row.inputs) <= 0.0).count()
    }

    fn in_hand(at: &At<Self>) -> Option<usize> {
        at.state[ADALINE]
            .now
            .batch()
            .first()
            .map(|&row| row as usize)
            .filter(|_| at.event.is_some() && at.stop.is_none())
    }
}

impl Figure for Duel {
    type Algorithm = Contest;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Point";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let runner = |(kind, rate)| Minibatch {
            objective: Regression::signed(data, kind, Scaling::Standard),
            batch: 1,
            rate,
            fading: false,
            epochs: settings.count("passes") as u64,
            start: vec![0.0; 3],
        };
        // From zero, the perceptron's rate only scales its weights, and never moves its line.
        Self {
            contest: Contest(
                [(Loss::Squared, settings.number("rate")), (Loss::Perceptron, 0.0625)].map(runner).into(),
            ),
            seed: settings.seed(),
        }
    }

    fn algorithm(&self) -> &Contest {
        &self.contest
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Score a point", short: "Score" },
            Phase { name: "Measure the error", short: "Error" },
            Phase { name: "Correct the weights", short: "Correct" },
        ]
    }

    fn patience(&self) -> u64 {
        u64::MAX
    }

    fn resume(&self, old: &Self, state: &Vec<Entry>) -> Option<Vec<Entry>> {
        Some(
            self.contest.line_up(
                self.seed,
                &self.rows().design.translate(&old.rows().design, &state[ADALINE].now.point),
            ),
        )
    }

    fn place(&self, state: &mut Vec<Entry>, _: usize, to: Point) {
        *state = self.contest.line_up(self.seed, &slid(&self.rows().design, &state[ADALINE].now.point, to));
    }

    fn track(&self, state: &Vec<Entry>) -> Vec<Point> {
        let has_moved = state[ADALINE].now.next == Stage::Pick;
        state
            .iter()
            .filter(|_| has_moved)
            .map(|entry| [entry.now.seen as f64, self.wrong(entry) as f64])
            .collect()
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let Some(row) = Self::in_hand(at) else {
            return Explanation::new(
                "Both start alike, and see the same points in the same order. Adaline, in red, wants each score to be exactly −1 or +1: the dashed lines.",
                vec![],
            );
        };
        let ([own, rival], inputs, target) = (
            [ADALINE, PERCEPTRON].map(|which| &at.state[which].now),
            self.rows().design.row(row),
            self.rows().target(row),
        );
        let (class, e) = (&at.data.classes()[usize::from(target > 0.0)], ERRORS.of("e"));
        match own.next {
            Stage::Slope => Explanation::new(
                format!(
                    "Point {} is {class}, so its target y is {}. Adaline works out its score.",
                    own.seen + 1,
                    say(target)
                ),
                vec![score_line("s", &own.point, inputs)],
            ),
            Stage::Step => {
                let score = dot(&own.point, inputs);
                let lead = if score * target > 0.0 {
                    "The score has the right sign, but is not on target, so Adaline has something to learn"
                } else if score == 0.0 {
                    "A score of zero is no guess at all, and Adaline knows by how much it missed"
                } else {
                    "The score has the wrong sign, and Adaline also knows by how much it missed"
                };
                Explanation::new(
                    format!("{lead}."),
                    vec![
                        score_line("s", &own.point, inputs),
                        Line::new(
                            format!("{e} = s − y"),
                            format!("{} − {}", num(score), num(target)),
                            ERRORS.num(score - target),
                        ),
                    ],
                )
            }
            Stage::Pick => {
                let (error, rate) = (own.gradient[2], num(self.contest.0[ADALINE].rate));
                let line = |axis: usize| {
                    let (w, z) = (MODEL.of(["w_1", "w_2"][axis]), INPUT.of(["z_1", "z_2"][axis]));
                    Line::new(
                        format!("{w} ← {w} − η {e} {z}"),
                        format!(
                            "{} − {rate} × {} × {}",
                            MODEL.num(own.previous[axis]),
                            ERRORS.num(error),
                            INPUT.num(inputs[axis])
                        ),
                        MODEL.num(own.point[axis]),
                    )
                };
                let other = if rival.point == rival.previous {
                    "had this point right, so it does not move"
                } else {
                    "had this point wrong, so it takes a whole step"
                };
                Explanation::new(
                    format!(
                        "Adaline moves in proportion to its error, and its bias does likewise. The perceptron {other}."
                    ),
                    vec![line(0), line(1)],
                )
            }
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let [own, rival] = [ADALINE, PERCEPTRON].map(|which| self.wrong(&at.state[which]));
        format!(
            "{} Adaline’s line has {own} on the wrong side, and the perceptron’s has {rival}.",
            scatter::describe(at.data, at.noun)
        )
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let [own, rival] = [ADALINE, PERCEPTRON].map(|which| self.wrong(&at.state[which]));
        let (outcome, rate) = (
            format!("Adaline ends with {own} wrong, and the perceptron with {rival}."),
            at.settings.number("rate"),
        );
        let is_far = stop == Stop::Finished && {
            let best =
                LeastSquares::new(at.data.features(), crate::ml::linear::signs(&at.data.labels())).solve();
            let least = self.rows().loss(&best.scaled(&self.rows().design.scaler).to_point());
            self.rows().loss(&at.state[ADALINE].now.point) > 1.5 * least + 0.02
        };
        Some(match stop {
            Stop::Diverged => updates::rate_too_large(rate, 0.05),
            Stop::Finished if is_far && rate < 0.02 => Verdict::new(format!("{outcome} Adaline’s steps have been too short to reach the least squared error.")).fix("Try rate 0.05", "rate=0.05&passes=3"),
            Stop::Finished if is_far && rate > 0.05 => Verdict::new(format!("{outcome} At this rate Adaline over-corrects for every point, and its line never settles.")).fix("Try rate 0.05", "rate=0.05"),
            Stop::Finished if 4 * own.min(rival) > at.data.len() => Verdict::new(format!("{outcome} Each has only one straight line, and these classes need more.")).fix("Use a Madaline", "model=madaline"),
            Stop::Finished if rival == 0 && own > 0 && at.settings.text("data") == "far" => {
                Verdict::new(format!("{outcome} A score far beyond +1 counts as an error too, so the far points drag Adaline’s line, though they are on the right side.")).fix("Try without them", "data=gap")
            }
            Stop::Finished if rival == 0 => Verdict::new(format!("{outcome} The perceptron stopped at the first line that worked. Adaline goes on seeking the least squared error.")),
            Stop::Finished if is_far => Verdict::new(format!("{outcome} Adaline is still on its way to the least squared error. Give it more passes.")),
            Stop::Finished => Verdict::new(format!("{outcome} Adaline has settled near the least squared error. The perceptron jumps again at every mistake.")),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        super::notes()
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (unit, tallies) =
            (self.rows().design.unit(&at.state[ADALINE].now.point), at.trail.path(PERCEPTRON));
        let worst = tallies
            .iter()
            .filter(|[seen, _]| 2.0 * seen >= at.state[ADALINE].now.seen as f64)
            .fold(0.0, |most, [_, wrong]| wrong.max(most));
        Value::map([
            ("weights", unit.weights[..].into()),
            ("bias", unit.bias.into()),
            ("wrong", self.wrong(&at.state[ADALINE]).into()),
            ("perceptron_wrong", self.wrong(&at.state[PERCEPTRON]).into()),
            ("perceptron_worst_lately", worst.into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::by_sign(self.rows().design.unit(&at.state[ADALINE].now.point).score(features)))
    }
}
