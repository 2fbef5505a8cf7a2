//! The same line, reached without guessing.

use crate::data::Dataset;
use crate::figures::parts::line::{self, ERRORS};
use crate::figures::parts::line_plots::Plots;
use crate::figures::parts::{MODEL, say};
use crate::figures::{
    At, Explanation, Figure, Line, Phase, Prediction, Settings, Topic, Value, Verdict, num, rows,
};
use crate::math::stats::Scaling;
use crate::ml::Stop;
use crate::ml::linear::Unit;
use crate::ml::linear::least_squares::{LeastSquares, Phase as Stage, State};
use crate::scene::{Colour, Mark, Scene};

const MEANS: Topic = Topic::new("means", Colour::Ink);

pub struct Solving {
    solver: LeastSquares,
    plots: Plots,
}

/// As far as it is known: through the mean point, and flat until there is a slope.
fn line(state: &State) -> Option<Unit> {
    let slope = state.unit.weights[0];
    let bias = if state.next == Stage::Done {
        state.unit.bias
    } else {
        state.target_mean - slope * state.feature_means.first()?
    };
    Some(Unit { weights: vec![slope], bias })
}

fn solved(state: &State) -> Option<&Unit> {
    (state.next == Stage::Done).then_some(&state.unit)
}

impl Figure for Solving {
    type Algorithm = LeastSquares;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Step";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        Self {
            solver: LeastSquares::new(data.features(), data.target().to_vec()),
            plots: Plots::new(settings, data, Scaling::Standard),
        }
    }

    fn algorithm(&self) -> &LeastSquares {
        &self.solver
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Find the means", short: "Means" },
            Phase { name: "Sum the products", short: "Sums" },
            Phase { name: "Divide for the slope", short: "Slope" },
            Phase { name: "Find the intercept", short: "Intercept" },
        ]
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        let [left, right] = scene.halves(0.6, 0.56);
        let mut plot = self.plots.scatter(left, at.data);
        let mut map = self.plots.map(right, ["tilt", "height"], true);
        if let Some(line) = line(at.state) {
            let (bounds, centre) = (plot.bounds(), [at.state.feature_means[0], at.state.target_mean]);
            let cross = vec![
                [centre[0], bounds.low[1]],
                [centre[0], bounds.high[1]],
                [bounds.low[0], centre[1]],
                [bounds.high[0], centre[1]],
            ];
            plot.add(
                Mark::segments(MEANS.name, cross, MEANS.colour, 1.0).faded(0.6).entering(vec![centre; 4]),
            );
            if at.state.next == Stage::Slopes {
                for (side, colour) in [(1.0, MODEL.colour), (-1.0, Colour::Negative)] {
                    let points = self.plots.sample.iter().map(|&row| rows::point(at.data, row));
                    let on_side = points.filter(|[x, y]| side * (x - centre[0]) * (y - centre[1]) > 0.0);
                    let corners: Vec<_> = on_side.flat_map(|point| [centre, point]).collect();
                    let from = vec![centre; corners.len()];
                    plot.add(
                        Mark::boxes(ERRORS.name, corners.clone(), colour)
                            .faded(0.1)
                            .outlined(colour, 1.0)
                            .entering(from),
                    );
                    plot.add(Mark::dots("sample", corners, colour, 2.8));
                }
            }
            plot.add(line::mark(MODEL.name, &plot, &line).faded(if at.state.next > Stage::Slopes {
                1.0
            } else {
                0.3
            }));
            plot.add(Mark::dots(MEANS.name, vec![centre], MEANS.colour, 5.0).outlined(Colour::Card, 1.5));
            plot.add(Mark::label(MEANS.name, centre, "mean", MEANS.colour).beside(-0.8, 0.8));
            plot.marks.extend(solved(at.state).map(|line| line::label(&plot, line)));

            let scaled = line.scaled(&self.plots.scaler);
            let here = [scaled.weights[0], scaled.bias];
            map.add(Mark::line("trail", vec![[0.0, here[1]], here], MODEL.colour, 1.7));
            map.add(Mark::dots(MODEL.name, vec![here], MODEL.colour, 5.5).outlined(Colour::Card, 1.8));
        }
        scene.panels.extend([plot, map]);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, count) = (at.state, at.data.len());
        let ([x_bar, y_bar], slope) =
            (["x¯", "y¯"].map(|name| MEANS.of(name)), MODEL.num(state.unit.weights[0]));
        let ([xx, xy], x_mean) = (
            state.spreads.first().copied().unwrap_or_default(),
            state.feature_means.first().copied().unwrap_or_default(),
        );
        match at.event {
            None => Explanation::new(
                "A squared loss is a perfect bowl, so its lowest point can be worked out directly, with no guessing.",
                vec![],
            ),
            Some(Stage::Means) => {
                let line = |name: &str, letter, mean: f64| {
                    Line::new(
                        format!("{name} = Σ {letter} ∕ n"),
                        format!("{} ∕ {count}", num(mean * count as f64)),
                        MEANS.num(mean),
                    )
                };
                let sentence = "The best line always passes through the mean point. That fixes its height, and leaves only its slope.";
                Explanation::new(
                    sentence,
                    vec![line(&x_bar, "x", x_mean), line(&y_bar, "y", state.target_mean)],
                )
            }
            Some(Stage::Spreads) => Explanation::new(
                "Each point makes a rectangle with the mean. Those that rise to the right count for the slope; the others count against.",
                vec![
                    Line::new(
                        format!("{} = Σ ( x − {x_bar} ) ( y − {y_bar} )", ERRORS.of("S_xy")),
                        "",
                        ERRORS.num(xy),
                    ),
                    Line::new(format!("S_xx = Σ ( x − {x_bar} ) ^2"), "", num(xx)),
                ],
            ),
            Some(Stage::Slopes) => Explanation::new(
                format!(
                    "One division gives the slope, {}, and the line swings straight to the bottom of the bowl.",
                    say(state.unit.weights[0])
                ),
                vec![Line::new("'slope = S_xy ∕ S_xx", format!("{} ∕ {}", num(xy), num(xx)), slope)],
            ),
            Some(_) => Explanation::new(
                super::conclusion(&state.unit, at.data, at.settings),
                vec![Line::new(
                    format!("'intercept = {y_bar} − 'slope × {x_bar}"),
                    format!("{} − {slope} × {}", MEANS.num(state.target_mean), MEANS.num(x_mean)),
                    MODEL.num(state.unit.bias),
                )],
            ),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        super::describe(line(at.state).as_ref(), at.data, at.noun)
    }

    fn verdict(&self, _: &At<Self>, stop: Stop) -> Option<Verdict> {
        line::no_unique_line(stop)
    }

    fn notes(&self, at: &At<Self>) -> Vec<String> {
        self.plots.notes(at.data, "Rectangles")
    }

    fn model(&self, at: &At<Self>) -> Value {
        super::model(solved(at.state), at.data)
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        solved(at.state).map(|line| Prediction::of(line.score(features)))
    }
}
