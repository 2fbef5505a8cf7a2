//! Galton's heights, a band of parents at a time.

mod scene;

use super::parts::line;
use super::prelude::*;
use crate::math::random::Stream;
use crate::ml::bands::{Band, Banding, Phase as Stage, State};

const BAND: Topic = Topic::new("band", Colour::Gradient);
/// A band of fewer than this many has a mean that is mostly luck.
const FEW: usize = 5;

fn is_invented(settings: &Settings) -> bool {
    settings.text("data") == "tests"
}

pub static SPEC: Spec = Spec {
    id: "regression-to-mean",
    title: "Back towards the average",
    topic: "Regression to the mean",
    summary: "Slide a band of parents over Galton’s heights and see where their children average. Then swap \
        the axes: it happens both ways.",
    params: &[
        Param::flag("swap", "Swap the axes", false).replay().main(),
        Param::number("r", "Correlation wanted", 0.6, -1.0, 1.0).replay().main().when(is_invented),
        Param::choice("data", "Data", &[("heights", "Galton’s heights"), ("tests", "two invented tests")]),
        Param::integer("pupils", "Pupils", 600, 10, 2000).by_ratios(10.0).replay().when(is_invented),
        Param::seed(1).when(is_invented),
    ],
    presets: &[
        Preset { name: "Heights", link: "" },
        Preset { name: "Axes swapped", link: "swap=true" },
        Preset { name: "Two tests", link: "data=tests" },
        Preset { name: "Pure luck", link: "data=tests&r=0" },
        Preset { name: "Too few pupils", link: "data=tests&pupils=20" },
    ],
    heights: [370.0, 520.0],
    pace: Pace { first: 1.1, gain: 0.05, top: 3.0 },
    source,
    open: live::<Reversion>,
};

/// What x and y are of, in the plural.
fn groups(settings: &Settings) -> [&'static str; 2] {
    let [x, y] = settings.pick("data", &[["parents", "children"], ["first marks", "second marks"]]);
    if settings.flag("swap") { [y, x] } else { [x, y] }
}

fn source(settings: &Settings) -> Source {
    let swap = settings.flag("swap");
    let ordered = |x: Column, y: Column| if swap { [y, x.target()] } else { [x, y.target()] };
    if !is_invented(settings) {
        return Source { columns: ordered(sources::PARENTS, sources::CHILD).to_vec(), ..sources::heights() };
    }
    let (r, mut random) = (settings.number("r"), settings.seed().stream(Stream::Data));
    let pupil = |_| {
        let first = random.normal();
        let second = r * first + (1.0 - r * r).sqrt() * random.normal();
        if swap { [second, first] } else { [first, second] }.map(|mark| (500.0 + 120.0 * mark).round() / 10.0)
    };
    let columns = ordered(
        Column::feature("", "mark in the first test", ""),
        Column::feature("", "mark in the second test", ""),
    );
    Source {
        noun: "pupils",
        ..Source::rows(&columns, (0..settings.count("pupils")).flat_map(pupil).collect())
    }
}

struct Reversion {
    banding: Banding,
    dots: Vec<Point>,
}

impl Reversion {
    /// How far a band's two means are from the means of everyone.
    fn leads(&self, band: &Band) -> Point {
        [0, 1].map(|axis| band.means[axis] - self.banding.means[axis])
    }

    fn band(at: &At<Self>) -> Option<Band> {
        at.state.band.filter(|band| band.count > 0)
    }

    fn averaged(&self, at: &At<Self>, band: Band) -> Explanation {
        let ([from, to], [x_lead, y_lead], [_, y_mean]) =
            (groups(at.settings), self.leads(&band), self.banding.means);
        let out = |lead: f64| {
            format!("{} {}", digits::show(lead.abs(), 2), if lead < 0.0 { "below" } else { "above" })
        };
        let luck = if band.count < FEW { " With so few, that is mostly luck." } else { "" };
        let mean = MODEL.num(band.means[1]);
        Explanation::new(
            format!(
                "The {from} in this band are {} their average. Their {to} come out {} theirs.{luck}",
                out(x_lead),
                out(y_lead)
            ),
            vec![
                Line::new(
                    format!("{} = Σ y ∕ n", MODEL.of("'band’s·mean")),
                    format!("{} ∕ {}", num(band.means[1] * band.count as f64), BAND.num(band.count as f64)),
                    mean.clone(),
                ),
                Line::new(
                    format!("{} − y¯", MODEL.of("'band’s·mean")),
                    format!("{mean} − {}", num(y_mean)),
                    num(y_lead),
                ),
            ],
        )
    }
}

impl Figure for Reversion {
    type Algorithm = Banding;
    const CONTINUES: bool = false;
    const ITERATION: &'static str = "Step";

    fn build(settings: &Settings, data: &Dataset) -> Self {
        let dots =
            if is_invented(settings) { rows::points(data) } else { scatter::jittered(data, 0.4, &|_| true) };
        Self {
            banding: Banding::new(data.column(0), data.target(), settings.pick("data", &[1.0, 8.0])),
            dots,
        }
    }

    fn algorithm(&self) -> &Banding {
        &self.banding
    }

    fn phases(&self) -> &'static [Phase] {
        &[
            Phase { name: "Average a band", short: "Band" },
            Phase { name: "Find the correlation", short: "Correlate" },
            Phase { name: "Draw the line", short: "Line" },
        ]
    }

    fn place(&self, state: &mut State, _: usize, [x, _]: Point) {
        state.band = Some(self.banding.band(x));
    }

    fn scene(&self, at: &At<Self>, scene: &mut Scene) {
        self.draw(at, scene);
    }

    fn explain(&self, at: &At<Self>) -> Explanation {
        let (banding, [from, to], count) = (&self.banding, groups(at.settings), at.data.len());
        let [sx, sy] = banding.deviations.map(num);
        match (at.state.band, at.event, banding.correlation) {
            (Some(band), ..) if band.count > 0 => self.averaged(at, band),
            (Some(_), ..) => Explanation::new("Nobody falls in this band. Slide it further.", vec![]),
            (_, Some(Stage::Correlate), Some(r)) => Explanation::new(
                "Points in the shaded quarters agree: high with high, or low with low. The correlation r scores that agreement from −1 to 1; s is the spread.",
                vec![Line::new(
                    "r = [ 'mean·of· ( x − x¯ ) ( y − y¯ ) / s_x s_y ]",
                    format!("[ {} / {sx} × {sy} ]", num(r * banding.deviations[0] * banding.deviations[1])),
                    num(r),
                )],
            ),
            (_, Some(Stage::Draw), Some(r)) => {
                let slope = at.state.line.as_ref().map_or(0.0, |line| line.weights[0]);
                Explanation::new(
                    format!(
                        "One line sums up the bands: for each 1 that the {from} are from their average, the {to} are {} from theirs.",
                        digits::show(slope, 2)
                    ),
                    vec![Line::new(
                        format!("{} = r s_y ∕ s_x", MODEL.of("'slope")),
                        format!("{} × {sy} ∕ {sx}", num(r)),
                        MODEL.num(slope),
                    )],
                )
            }
            (_, Some(_), _) => Explanation::new(
                "The correlation is undefined, since y never varies. The best line is flat.",
                vec![],
            ),
            (_, None, _) => Explanation::new(
                format!(
                    "If the {to} were just as far from average as their {from}, each band’s mean would lie on the dashed line. Slide the band, or step."
                ),
                vec![Line::new(
                    "y¯ = Σ y ∕ n",
                    format!("{} ∕ {count}", num(banding.means[1] * count as f64)),
                    num(banding.means[1]),
                )],
            ),
        }
    }

    fn describe(&self, at: &At<Self>) -> String {
        let band = Self::band(at).map(|band| {
            format!(
                " The band at {} holds {}, with mean {}.",
                say(band.middle),
                band.count,
                say(band.means[1])
            )
        });
        let line = at.state.line.as_ref().map(|fitted| format!(" The line is {}.", line::equation(fitted)));
        scatter::describe(at.data, at.noun) + &band.or(line).unwrap_or_default()
    }

    fn verdict(&self, at: &At<Self>, stop: Stop) -> Option<Verdict> {
        if stop == Stop::Finished
            && !at.placed
            && is_invented(at.settings)
            && at.data.len() < FEW * at.state.averaged.len()
        {
            let text = format!(
                "A typical band holds fewer than {FEW} pupils, so its mean is mostly luck, and the slope is unsure. Another seed gives another answer."
            );
            return Some(Verdict::new(text).fix("Test 600 pupils", "pupils=600"));
        }
        line::no_unique_line(stop)
    }

    fn notes(&self, at: &At<Self>) -> Vec<String> {
        let galton = "Points are nudged apart, since many coincide. Heights are in inches; Galton multiplied women’s by 1.08.";
        (!is_invented(at.settings)).then(|| galton.into()).into_iter().collect()
    }

    fn model(&self, at: &At<Self>) -> Value {
        let (line, band) = (at.state.line.as_ref(), Self::band(at));
        Value::map([
            ("slope", line.map(|line| line.weights[0]).into()),
            ("intercept", line.map(|line| line.bias).into()),
            ("correlation", self.banding.correlation.filter(|_| at.state.correlated).into()),
            ("means", self.banding.means[..].into()),
            ("deviations", self.banding.deviations[..].into()),
            ("band_count", band.map(|band| band.count).into()),
            ("band_x", band.map(|band| band.means[0]).into()),
            ("band_y", band.map(|band| band.means[1]).into()),
        ])
    }

    fn predict(&self, at: &At<Self>, features: &[f64]) -> Option<Prediction> {
        at.state.line.as_ref().map(|line| Prediction::of(line.score(features)))
    }
}
