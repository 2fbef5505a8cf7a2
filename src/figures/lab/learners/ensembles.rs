//! Many trees: a forest that votes, and boosting.

use super::rest::Member;
use super::trees::cart;
use crate::figures::lab::Study;
use crate::figures::lab::learner::{Context, Facts, Learned, Learner, Scorer, Scores, Told};
use crate::figures::lab::settings::{forest_features, forest_leaf};
use crate::figures::parts::branches::to_value;
use crate::figures::prelude::*;
use crate::figures::steps::leaves;
use crate::ml::linear::Loss;
use crate::ml::tree::boost::{self, Boosting, Recipe};
use crate::ml::tree::forest::{self, Forest, Phase as Stage};
use crate::ml::tree::{Node, reachable};

impl Learner for Forest {
    const ITERATION: &'static str = "Tree";
    const SCORES: Scores = Scores::Chances;

    fn set_up(study: &Study, settings: &Settings) -> Self {
        Self::new(
            cart(study, settings, forest_leaf(settings, study)),
            settings.count("n_trees"),
            forest_features(settings, study),
            true,
        )
    }

    fn warm_up(&self, budget: &mut crate::ml::Work) -> bool {
        self.cart.sort_ahead(budget)
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Draw a sample", short: "Sample" },
            Phase { name: "Grow a tree", short: "Grow" },
            Phase { name: "Add its vote", short: "Vote" },
        ]
    }

    fn scorer<'a>(
        &'a self,
        Context { study, .. }: Context<'a>,
        state: &'a forest::State,
    ) -> Option<Scorer<'a>> {
        let shares = |inputs: &[f64]| {
            self.votes(state, inputs)
                .iter()
                .take(study.classes().len().max(1))
                .map(|votes| votes / state.voters as f64)
                .collect()
        };
        (state.voters > 0).then(|| Box::new(shares) as Scorer)
    }

    fn cost(&self, state: &forest::State) -> usize {
        25 * state.voters
    }

    fn tell(
        &self,
        Context { study, noun, .. }: Context,
        state: &forest::State,
        event: Option<&Stage>,
    ) -> Told {
        let (count, number) = (state.bag.len(), state.voters + 1);
        match event {
            None => Told::new(
                "Every tree will be grown deep, but each from a different sample. Then they vote, and outvote each other’s mistakes.",
                vec![],
            ),
            Some(Stage::Resample) => {
                let unseen = state.bag.iter().filter(|&&times| times == 0).count();
                let line = Line::new(
                    "'share·left·out",
                    format!("{unseen} ∕ {count}"),
                    num(unseen as f64 / count as f64),
                );
                Told::new(
                    format!(
                        "Tree {number} draws {} from as many, putting each back. Those that never come up are out of its bag.",
                        counted(count, noun)
                    ),
                    vec![line],
                )
            }
            Some(Stage::Grow) => {
                let cuts = counted(state.trees[state.voters].len() / 2, "cuts");
                Told::new(
                    format!(
                        "Tree {number} makes {cuts}. Each could choose among {} of the {}, drawn at random.",
                        self.features,
                        counted(study.width(), "inputs")
                    ),
                    vec![],
                )
            }
            Some(Stage::Vote) => {
                let ((errors, judged), name) = (
                    self.out_of_bag(state),
                    if study.classes().is_empty() {
                        "'out-of-bag·squared·error"
                    } else {
                        "'out-of-bag·error"
                    },
                );
                let line = (judged > 0).then(|| {
                    Line::new(name, format!("{} ∕ {judged}", num(errors)), num(errors / judged as f64))
                });
                Told::new(
                    format!(
                        "The answer now comes from {}. To judge them fairly, each row is put only to those that never saw it.",
                        counted(state.voters, "trees")
                    ),
                    line.into_iter().collect(),
                )
            }
        }
    }

    fn learned(&self, _: Context, state: &forest::State, _: Option<&Stage>) -> Learned {
        Learned::Sizes("impurity removed", state.gains.clone())
    }

    fn facts(&self, Context { study, .. }: Context, state: &forest::State, in_full: bool) -> Facts {
        let error = self.out_of_bag_error(state);
        let judged = if study.classes().is_empty() {
            ("oob_mse", error.into())
        } else {
            ("oob_accuracy", error.map(|error| 1.0 - error).into())
        };
        let trees = in_full.then(|| {
            (
                "trees",
                Value::list(
                    state.trees[..state.voters]
                        .iter()
                        .map(|tree| to_value(&study.inputs, tree, 0, &|_| None)),
                ),
            )
        });
        [("n_trees", state.voters.into()), judged].into_iter().chain(trees).collect()
    }
}

impl Member for Boosting {
    fn with_targets(study: &Study, settings: &Settings, targets: Vec<f64>) -> Self {
        let recipe = Recipe {
            loss: if study.classes().is_empty() { Loss::Squared } else { Loss::Logistic },
            rounds: settings.count("rounds"),
            max_depth: settings.count("max_depth"),
            rate: settings.number("learning_rate"),
            lambda: settings.number("lambda"),
            gamma: settings.number("gamma"),
            least_weight: settings.number("min_child_weight"),
        };
        Self::new(study.inputs.features(), targets, recipe)
    }
}

impl Learner for Boosting {
    const ITERATION: &'static str = "Tree";
    const SCORES: Scores = Scores::Logits;

    fn set_up(study: &Study, settings: &Settings) -> Self {
        Self::with_targets(study, settings, study.inputs.target().to_vec())
    }

    fn warm_up(&self, budget: &mut crate::ml::Work) -> bool {
        self.cart.sort_ahead(budget)
    }

    fn phases(&self) -> &'static [Phase] {
        leaves::PHASES
    }

    fn scorer<'a>(&'a self, _: Context<'a>, state: &'a boost::State) -> Option<Scorer<'a>> {
        Some(Box::new(|inputs| vec![self.score(&state.trees[..state.added], inputs)]))
    }

    fn cost(&self, state: &boost::State) -> usize {
        (5 + 3 * self.recipe.max_depth.min(10)) * state.added
    }

    fn tell(
        &self,
        Context { study, .. }: Context,
        state: &boost::State,
        event: Option<&boost::Phase>,
    ) -> Told {
        let Some(&phase) = event else {
            let start = if self.recipe.loss == Loss::Logistic {
                "Every score begins at 0, which is even odds".into()
            } else {
                format!("Every prediction begins at the mean, {}", say(self.base))
            };
            return Told::new(
                format!("{start}. Each small tree will be fitted to what is left over."),
                vec![],
            );
        };
        Told::from(leaves::explain(
            self,
            state,
            phase,
            (0, self.targets()[0]),
            &study.inputs_of(0),
            "with the ringed row",
        ))
        .of_rows(&[0])
    }

    fn learned(
        &self,
        Context { study, .. }: Context,
        state: &boost::State,
        _: Option<&boost::Phase>,
    ) -> Learned {
        let mut gains = vec![0.0; study.width()];
        for node in state.trees.iter().flat_map(|tree| reachable(tree).into_iter().map(|index| &tree[index]))
        {
            node.split
                .into_iter()
                .for_each(|(cut, _)| gains[cut.feature] += cut.gain * node.tally.size as f64);
        }
        Learned::Sizes("loss removed", gains)
    }

    fn facts(&self, Context { study, .. }: Context, state: &boost::State, in_full: bool) -> Facts {
        let tree =
            |tree: &std::rc::Rc<[Node]>| to_value(&study.inputs, tree, 0, &|leaf| Some(self.value(leaf)));
        let trees = in_full.then(|| ("trees", Value::list(state.trees[..state.added].iter().map(tree))));
        [
            ("rounds", state.added.into()),
            ("base_score", self.base.into()),
            ("loss", self.position(state).loss.into()),
        ]
        .into_iter()
        .chain(trees)
        .collect()
    }

    fn remark(&self, _: Context, state: &boost::State, stop: Stop) -> Option<Verdict> {
        let is_stunted = stop == Stop::Finished && state.trees[0][0].split.is_none();
        is_stunted.then(|| {
            Verdict::new("No cut meets the least gain and the least curvature, so the trees have none.")
                .fix("Allow any cut", "gamma=0&min_child_weight=0")
        })
    }
}
