//! A line dragged through a few points, against the best that any line can do.

mod scene;

use super::parts::line::{self, ERRORS, Grips};
use super::prelude::*;
use crate::math::random::Seed;
use crate::math::{argmax, square};
use crate::ml::linear::Unit;
use crate::ml::linear::swing::{Errors, Event, Move, State, Swinging};

const DATA: &[(&str, &str)] =
    &[("cars", "eighteen cars"), ("five", "five points"), ("stars", "stars"), ("drawn", "your own points")];
const WORST: Topic = Topic::new("worst", Colour::Gradient);

pub static SPEC: Spec = Spec {
    id: "fit-by-hand",
    title: "Fit a line by hand",
    topic: "Models and losses",
    summary: "Drag a line through eighteen cars and try to beat the loss. Then see why one wrong point \
        matters far more when errors are squared.",
    params: &[
        Param::choice("errors", "Errors", &[("absolute", "as bars"), ("squared", "as squares")])
            .replay()
            .main(),
        Param::flag("both", "Show the other loss’s line", false).view(),
        Param::choice("data", "Data", DATA),
    ],
    presets: &[
        Preset { name: "Bars", link: "" },
        Preset { name: "Squares", link: "errors=squared" },
        Preset { name: "One wrong point", link: "errors=squared&both=true&e=0m14,0.89,26.2" },
        Preset { name: "Five points", link: "data=five&errors=squared&both=true" },
        Preset { name: "Giant stars", link: "data=stars&both=true" },
        Preset { name: "Draw your own", link: "data=drawn" },
    ],
    heights: [350.0, 480.0],
    pace: Pace { first: 0.8, gain: 0.05, top: 3.0 },
    source,
    open: live::<ByHand>,
};

fn source(settings: &Settings) -> Source {
    let plain = [Column::X, Column::Y.target()];
    match settings.text("data") {
        "cars" => sources::eighteen_cars(),
        "five" => Source::rows(&plain, vec![0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 14.0]),
        "stars" => {
            let heat = Column::feature("log10_temperature_k", "log₁₀ temperature", "K");
            let light = Column::feature("log10_luminosity", "log₁₀ brightness", "").target();
            Source::file("stars_cyg_ob1.csv", &[heat, light], "stars", "Data: Rousseeuw and Leroy, 1987.")
        }
        _ => Source::blank(&plain),
    }
}

struct ByHand {
    fit: Swinging,
    grips: Grips,
    /// The best line under absolute errors, and under squared, if there is one.
    best: Option<[Unit; 2]>,
    /// The standard deviation of y, against which an error is large or small.
    spread: f64,
}

impl ByHand {
    fn line(&self, state: &State) -> Unit {
        self.fit.design.unit(&state.point)
    }

    fn is_squared(&self) -> bool {
        self.fit.kind == Errors::Squared
    }

    fn errors_of(&self, line: &Unit) -> Vec<f64> {
        self.fit.errors(&line.scaled(&self.fit.design.scaler).to_point())
    }

    fn costs_of(&self, line: &Unit) -> Vec<f64> {
        self.errors_of(line).into_iter().map(|error| self.fit.kind.cost(error)).collect()
    }

    fn best(&self) -> Option<&Unit> {
        self.best.as_ref().map(|best| &best[usize::from(self.is_squared())])
    }

    /// Rounding can leave a perfect fit with a trace of loss.
    fn least_loss(&self) -> Option<f64> {
        self.best()
            .map(|best| crate::math::stats::mean(&self.costs_of(best)))
            .map(|loss| if loss < self.fit.kind.cost(1e-9 * self.spread) { 0.0 } else { loss })
    }

    fn measured(&self, at: &At<Self>) -> Vec<Line> {
        let (line, count, e) = (self.line(at.state), at.data.len(), ERRORS.of("e"));
        let worst = argmax(&self.costs_of(&line));
        let [x, y] = rows::point(at.data, worst);
        let numbers =
            format!("{} × {} + {} − {}", MODEL.num(line.weights[0]), num(x), MODEL.num(line.bias), num(y));
        let cost = if self.is_squared() { format!("{e} ^2") } else { format!("| {e} |") };
        vec![
            Line::new(
                format!("{} = {} − y", WORST.of("e"), MODEL.of("y^")),
                numbers,
                WORST.num(line.score(&[x]) - y),
            ),
            Line::new(
                format!("'loss = 'total·of {cost} ∕ 'count"),
                format!("{} ∕ {count}", ERRORS.num(at.state.loss * count as f64)),
                num(at.state.loss),
            ),
        ]
    }

    fn moved(&self, at: &At<Self>, made: &Move) -> Explanation {
        let (before, after) = (self.fit.design.unit(&at.state.previous), self.line(at.state));
        let (loss, [a, b]) = (
            change(at.state.previous_loss, at.state.loss),
            ["'slope", "'intercept"].map(|name| MODEL.of(name)),
        );
        let slides = made.direction[0] == 0.0;
        // A swing is shown per unit of slope, whatever length its direction has come to have.
        let stiffness = match (slides, self.is_squared()) {
            (true, _) => made.stiffness / made.direction[1],
            (false, _) => made.stiffness / made.direction[0],
        };
        let (name, old, new) =
            if slides { (b, before.bias, after.bias) } else { (a, before.weights[0], after.weights[0]) };
        let (how, formula) = match (slides, self.is_squared()) {
            (true, true) => ("The line slides until its errors add up to zero", "Σ e ∕ n"),
            (true, false) => {
                ("The line slides until it has as many points above it as below", "'middle·error")
            }
            (false, true) => {
                ("The line swings about the mean point, to where the squares are smallest", "Σ e d ∕ Σ d ^2")
            }
            (false, false) => (
                "The line swings about one ringed point, and stops on another when the bars are shortest",
                "e ∕ d",
            ),
        };
        let distance = match (slides, self.is_squared()) {
            (true, _) => "",
            (false, true) => " d is x less its mean.",
            (false, false) => " d is their gap in x.",
        };
        let divisor = if stiffness == 1.0 { String::new() } else { format!("∕ {}", num(stiffness)) };
        let numbers = format!("{} − {} {divisor}", MODEL.num(old), ERRORS.num(made.pull));
        Explanation::new(
            format!("{how}.{distance} The loss {loss}."),
            vec![Line::new(format!("{name} ← {name} − {formula}"), numbers, MODEL.num(new))],
        )
    }

    /// Whether one point lies far from a line that suits all the rest.
    fn has_outlier(&self) -> bool {
        let squares: Vec<f64> =
            self.best.iter().flat_map(|[robust, _]| self.errors_of(robust)).map(square).collect();
        squares.len() >= 5
            && squares[argmax(&squares)] > square(self.spread)
            && squares[argmax(&squares)] > 0.7 * squares.iter().sum::<f64>()
    }
}

impl Figure for ByHand {
    type Algorithm = Swinging;
    const CONTINUES: bool = true;
    const ITERATION: &'static str = "Move";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let [low, high] = data.variables[1].range;
        let level =
            Unit { weights: vec![0.0], bias: digits::snap(lerp(low, high, 0.62), 100.0 * (high - low)) };
        let fit = |kind| Swinging::new(&data.features(), data.target(), kind, &level);
        let best = [Errors::Absolute, Errors::Squared].map(|kind| {
            let (fit, mut state) = (fit(kind), fit(kind).start(Seed(0)));
            (fit.run(&mut state, 10_000) == Some(Stop::Finished)).then(|| fit.design.unit(&state.point))
        });
        Self {
            fit: fit(settings.pick("errors", &[Errors::Absolute, Errors::Squared])),
            grips: Grips::within(data.variables[0].range),
            spread: crate::math::stats::deviation(data.target()),
            best: if let [Some(absolute), Some(squared)] = best { Some([absolute, squared]) } else { None },
        }
    }

    fn algorithm(&self) -> &Swinging {
        &self.fit
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Measure the errors", short: "Errors" },
            Phase { name: "Move the line", short: "Move" },
        ]
    }

    fn resume(&self, old: &Self, state: &State) -> Option<State> {
        Some(self.fit.restart_at(old.line(state).scaled(&self.fit.design.scaler).to_point(), state.moves))
    }

    fn place(&self, state: &mut State, part: usize, [_, y]: Point) {
        let line = self.grips.swing(&self.line(state), part.min(1), y);
        *state = self.fit.restart_at(line.scaled(&self.fit.design.scaler).to_point(), state.moves);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (Some(least), loss) = (self.least_loss(), say(at.state.loss)) else {
            return Explanation::default();
        };
        let measure = if self.is_squared() { "area of the squares" } else { "length of the bars" };
        match at.event {
            None if at.placed => Explanation::new(
                format!(
                    "Your line has loss {loss}, and the best possible is {}. Drag on, or step and let the search finish the job.",
                    say(least)
                ),
                self.measured(at).split_off(1),
            ),
            None => Explanation::new(
                format!(
                    "The loss is the mean {measure}: now {loss}. Drag the line’s two handles to make it as small as you can."
                ),
                self.measured(at).split_off(1),
            ),
            Some(Event::Measured) => Explanation::new(
                format!(
                    "An error e is the line’s prediction ŷ less the true y; the largest is violet. The mean {measure} is {loss}."
                ),
                self.measured(at),
            ),
            Some(Event::Moved(made)) => self.moved(at, made),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let line = self.least_loss().map(|least| {
            format!(
                " The line is {}, with loss {}; the best possible is {}.",
                line::equation(&self.line(at.state)),
                say(at.state.loss),
                say(least)
            )
        });
        scatter::describe(at.data, at.noun) + &line.unwrap_or_default()
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let best = format!(
            "No move can lower the loss, so this is the best line: {}.",
            line::equation(&self.line(at.state))
        );
        match stop {
            Stop::Finished if self.is_squared() && self.has_outlier() => Some(
                Verdict::new("These are the least squares, but one stray point has dragged the line from the rest: its square is so large that shrinking it is worth making the others bigger.")
                    .fix("Use bars", "errors=absolute"),
            ),
            Stop::Finished if self.is_squared() => Some(Verdict::new(format!("{best} It is called the least-squares line."))),
            Stop::Finished => Some(Verdict::new(format!("{best} With bars, a best line can always be found through two of the points."))),
            _ => line::no_unique_line(stop),
        }
    }

    fn model(&self, at: &At<Self>) -> Value {
        let line = self.best().map(|_| self.line(at.state));
        Value::map([
            ("slope", line.as_ref().map(|line| line.weights[0]).into()),
            ("intercept", line.as_ref().map(|line| line.bias).into()),
            ("loss", line.map(|_| at.state.loss).into()),
            ("least_loss", self.least_loss().into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::of(self.line(at.state).score(features)))
    }
}
