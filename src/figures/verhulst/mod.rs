//! Verhulst's curve fitted to the early US censuses, and what it then forecasts.

mod scene;

use super::parts::line::ERRORS;
use super::parts::updates::derivative;
use super::parts::{newton, regression};
use super::prelude::*;
use crate::ml::descent::{Descent, Event, Method, State};
use crate::ml::growth::{Growth, size_at};

/// The ceiling, the rate and the midpoint.
const NAMES: [(&str, usize); 3] = [("K", 0), ("r", 1), ("m", 2)];
const CEILING: usize = 0;
const MIDPOINT: usize = 1;
/// A forecast out by more than this share has missed.
const MISS: f64 = 0.1;

pub static SPEC: Spec = Spec {
    id: "verhulst",
    title: "Growth meets a ceiling",
    topic: "The logistic curve",
    summary: "Verhulst’s S-shaped curve follows the US census closely. Fit it to the early years alone, and see \
        how far its forecast misses.",
    params: &[
        Param::integer("until", "Fit the years up to", 1970, 1810, 2050).replay().main(),
        Param::flag("unchecked", "Growth with no ceiling", false).view().main(),
    ],
    presets: &[
        Preset { name: "Every census", link: "" },
        Preset { name: "Up to 1910", link: "until=1910" },
        Preset { name: "Up to 1860", link: "until=1860" },
    ],
    heights: [350.0, 500.0],
    pace: Pace { first: 1.4, gain: 0.2, top: 200.0 },
    source: |_| {
        let columns = [
            Column::feature("year", "year", ""),
            Column::feature("population_millions", "population", "millions").target(),
        ];
        Source::file(
            "us_population.csv",
            &columns,
            "censuses",
            "Data: US censuses of 1790 to 1970, from McNeil, 1977.",
        )
    },
    open: live::<Verhulst>,
};

struct Verhulst {
    fit: Descent<Growth>,
    /// The censuses that the fit does not see.
    later: Vec<Point>,
}

impl Verhulst {
    fn has_curve(at: &At<Self>) -> bool {
        !matches!(at.stop, Some(Stop::Degenerate(flaw)) if flaw != Flaw::OffTheMap)
    }

    fn last(points: &[Point]) -> Option<Point> {
        points.iter().copied().max_by(|a, b| a[0].total_cmp(&b[0]))
    }

    /// The last census that the fit did not see, with the forecast for it.
    fn forecast(&self, state: &State) -> Option<(Point, f64)> {
        Self::last(&self.later).map(|census| (census, size_at(&state.point, census[0])))
    }

    fn size_line(state: &State, year: f64) -> Line {
        let [k, r, m] = [0, 1, 2].map(|index| MODEL.num(state.point[index]));
        let [ceiling, rate, midpoint] = NAMES.map(|(name, _)| MODEL.of(name));
        Line::new(
            format!("P = [ {ceiling} / 1 + exp ( {rate} ( {midpoint} − t ) ) ]"),
            format!("[ {k} / 1 + exp ( {r} × ( {m} − {} ) ) ]", num(year)),
            num(size_at(&state.point, year)),
        )
    }
}

impl Figure for Verhulst {
    type Algorithm = Descent<Growth>;
    const CONTINUES: bool = true;

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let (seen, later) =
            rows::points(data).into_iter().partition(|census| census[0] <= settings.number("until"));
        let growth = Growth::new(seen);
        let guess = growth
            .guess()
            .into_iter()
            .zip([3, 2, 17])
            .map(|(value, count)| digits::round(value, count))
            .collect();
        Self { fit: Descent::new(growth, Method::Newton, guess), later }
    }

    fn algorithm(&self) -> &Descent<Growth> {
        &self.fit
    }

    fn phases(&self) -> &'static [Phase] {
        regression::phases(Method::Newton)
    }

    fn patience(&self) -> u64 {
        300
    }

    fn resume(&self, old: &Self, state: &State) -> Option<State> {
        (old.fit.objective.counts.len() > 3)
            .then(|| self.fit.restart_at(state.point.clone(), state.iteration))
    }

    fn place(&self, state: &mut State, part: usize, [year, size]: Point) {
        let mut point = state.point.clone();
        if part == CEILING {
            point[0] = size.max(1e-6)
        } else {
            point[2] = year
        }
        *state = self.fit.restart_at(point, state.iteration);
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (state, count) = (at.state, self.fit.objective.counts.len());
        let year = Self::last(&self.fit.objective.counts).unwrap_or_default()[0];
        let explanation = match at.event {
            _ if at.stop.is_some() => Explanation::new(
                "",
                vec![Self::size_line(state, self.forecast(state).map_or(year, |(census, _)| census[0]))],
            ),
            None => Explanation::new(
                format!(
                    "The curve has three numbers: its ceiling K, its early growth rate r, and the year m when it is half-way up. Here it is for t = {}.",
                    say(year)
                ),
                vec![Self::size_line(state, year)],
            ),
            Some(Event::Measured) => Explanation::new(
                "Each census has an error e, its gap from the curve. As with a line, the loss is half the mean square.",
                vec![Line::new(
                    format!("L = Σ {} ^2 ∕ ( 2 n )", ERRORS.of("e")),
                    format!("{} ∕ ( 2 × {count} )", ERRORS.num(2.0 * count as f64 * state.loss)),
                    num(state.loss),
                )],
            ),
            Some(Event::Curved) => Explanation::new(
                "The thin curves show a nudge to each of the three numbers. From these the figure works out H, the shape of a bowl that fits the loss here.",
                vec![],
            ),
            Some(Event::Jumped { full, share }) => newton::jumped(&NAMES, state, full, *share),
            Some(_) => Explanation::new(
                "Every error pulls on all three numbers. Each slope says how fast the loss rises as that number grows.",
                NAMES
                    .map(|(name, index)| Line::new(derivative(name), "", GRADIENT.num(state.gradient[index])))
                    .into(),
            ),
        };
        explanation.with_room(4)
    }

    fn describe(&self, at: &At<Self>) -> String {
        let [ceiling, midpoint] = [0, 2].map(|index| digits::show(at.state.point[index], 3));
        let curve = Self::has_curve(at).then(|| {
            format!(
                " The S-shaped curve has its ceiling at {ceiling} million, and is half-way up in {midpoint}."
            )
        });
        scatter::describe(at.data, at.noun) + &curve.unwrap_or_default()
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        let ceiling =
            format!("The best curve has a ceiling of {} million", digits::show(at.state.point[0], 3));
        let latest = Self::last(&self.later)
            .map(|[year, _]| year.ceil())
            .filter(|year| (1810.0..=2050.0).contains(year));
        let with_all = |verdict: Verdict| match latest {
            Some(year) => verdict.fix("Use every census", format!("until={}", digits::exact(year))),
            None => verdict,
        };
        Some(match (stop, self.forecast(at.state)) {
            (Stop::Converged, Some(([year, size], forecast))) => {
                let text = format!(
                    "{ceiling}. For {} it forecasts {}, and the census found {}.",
                    say(year),
                    digits::show(forecast, 3),
                    digits::show(size, 3)
                );
                if (forecast - size).abs() > MISS * size.abs() {
                    with_all(Verdict::new(format!("{text} A close fit is no promise about the future.")))
                } else {
                    Verdict::new(text)
                }
            }
            (Stop::Converged, None) => Verdict::new(format!(
                "{ceiling}. That ceiling is a forecast too: drag the last year back, and see how it wanders."
            )),
            (Stop::Degenerate(Flaw::OffTheMap) | Stop::Limit, _)
                if self.fit.run(&mut self.fit.start(crate::math::random::Seed(0)), 1200)
                    == Some(Stop::Converged) =>
            {
                let [ceiling, _, midpoint] =
                    [0, 1, 2].map(|index| digits::exact(self.fit.objective.guess()[index]));
                Verdict::new("The fit has lost its way. This method trusts the curve to be roughly right already, and it began too far from the censuses.")
                    .fix("Start nearer", format!("e=0h{CEILING},0,{ceiling};0h{MIDPOINT},{midpoint},0"))
            }
            (Stop::Degenerate(Flaw::OffTheMap) | Stop::Limit, _) => with_all(Verdict::new(
                "These censuses do not pin a ceiling down. They show no steady slowing, so ever different curves fit about as well.",
            )),
            (Stop::Degenerate(Flaw::FewDistinct(_)), _) => Verdict::new(
                "The curve has three numbers, so it needs censuses from three different years. Add some, or fit up to a later year.",
            ),
            _ => return None,
        })
    }

    fn notes(&self, _: &At<Self>) -> Vec<String> {
        vec!["Fitted by least squares, with Gauss’s form of Newton’s method.".into()]
    }

    fn model(&self, at: &At<Self>) -> Value {
        let part = |index: usize| Self::has_curve(at).then(|| at.state.point[index]).into();
        let forecast = self.forecast(at.state).filter(|_| Self::has_curve(at));
        Value::map([
            ("ceiling", part(0)),
            ("rate", part(1)),
            ("midpoint", part(2)),
            ("forecast", forecast.map(|(_, forecast)| forecast).into()),
            ("actual", forecast.map(|([_, size], _)| size).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        Some(Prediction::of(size_at(&at.state.point, features[0])))
    }
}
