//! The sentence and arithmetic of each step.

use super::Fisher;
use crate::figures::parts::{MODEL, counted};
use crate::figures::{At, Explanation, Line, Topic, num};
use crate::math::dot;
use crate::ml::discriminant::{Choice, Phase, Projection, State};
use crate::scene::Colour;

pub const MEANS: [Topic; 2] =
    [Topic::new("first-mean", Colour::Class(0)), Topic::new("second-mean", Colour::Class(1))];
pub const SCATTER: Topic = Topic::new("scatter", Colour::Ink);
pub const THRESHOLD: Topic = Topic::new("threshold", Colour::Model);

fn ratio(projection: &Projection) -> Line {
    let ([first, second], [one, other]) =
        ([0, 1].map(|class| num(projection.means[class])), projection.scatters.map(num));
    let numbers = format!("[ ( {second} − {first} ) ^2 / {one} + {other} ]");
    let has_scatter = projection.scatters[0] + projection.scatters[1] > 0.0;
    Line::new(
        "J = [ 'gap·between·means ^2 / 'scatter·within ]",
        if has_scatter { numbers } else { String::new() },
        MODEL.num(projection.ratio()),
    )
}

impl Fisher {
    pub(super) fn explanation(&self, at: &At<Self>) -> Explanation {
        let (state, classes, w) = (at.state, at.data.classes(), MODEL.of("w"));
        let projection = self.projection(&state.axis);
        let mut scored: Vec<Line> = projection.iter().map(ratio).collect();
        match state.next {
            Phase::Done => {
                projection.map_or_else(Explanation::default, |projection| self.threshold(at, &projection))
            }
            _ if at.placed => Explanation::new(
                "Along your axis, the ratio J compares the gap between the classes with the scatter inside them. Larger is better.",
                scored,
            ),
            Phase::Means => Explanation::new(
                "Seen along this axis, the classes overlap. Turn it to pull the histograms apart and raise the ratio J, or step.",
                scored,
            ),
            Phase::Scatter => {
                let line = |class: usize| {
                    let (count, mean) = (self.lda.counts[class], &state.means[class]);
                    let sums = format!("( {} , {} ) ∕ {count}", num(mean[0] * count), num(mean[1] * count));
                    Line::new(
                        format!("{} = Σ x ∕ n", MEANS[class].of(["m_1", "m_2"][class])),
                        sums,
                        MEANS[class].tuple(mean),
                    )
                };
                Explanation::new(
                    format!(
                        "First, the mean of {} and the mean of {}. A good axis keeps them far apart.",
                        classes[0], classes[1]
                    ),
                    vec![line(0), line(1)],
                )
            }
            Phase::Direction => {
                let [first, second] = [0, 1].map(|class| SCATTER.matrix(state.scatters[class].as_slice(), 2));
                Explanation::new(
                    "Each ellipse shows how a class scatters about its mean: its summed squares and products. A good axis crosses them the narrow way.",
                    vec![Line::new(
                        format!("{} = S_1 + S_2", SCATTER.of("S")),
                        format!("{first} + {second}"),
                        SCATTER.matrix(state.within.as_slice(), 2),
                    )],
                )
            }
            Phase::Project => self.direction(state),
            Phase::Threshold => {
                let x = crate::math::row(&self.lda.features, 0);
                let products = format!(
                    "{} × {} + {} × {}",
                    MODEL.num(state.axis[0]),
                    num(x[0]),
                    MODEL.num(state.axis[1]),
                    num(x[1])
                );
                scored.insert(0, Line::new(format!("{w} · x"), products, num(dot(&state.axis, &x))));
                Explanation::new(
                    "Every point drops onto the axis, so its two measurements become one number. Here is the first point’s.",
                    scored,
                )
            }
        }
    }

    fn direction(&self, state: &State) -> Explanation {
        let (w, gap) = (MODEL.of("w"), format!("( {} − {} )", MEANS[1].of("m_2"), MEANS[0].of("m_1")));
        let apart = format!(
            "⟦ {} ; {} ⟧",
            num(state.means[1][0] - state.means[0][0]),
            num(state.means[1][1] - state.means[0][1])
        );
        let (sentence, formula, numbers) = match self.lda.choice {
            Choice::Fisher => (
                "Fisher’s axis is the line through the means, corrected for the scatter and scaled to length 1. No axis has a higher ratio.",
                format!("{w} ∝ {} ^-1 {gap}", SCATTER.of("S")),
                if state.redundant {
                    String::new()
                } else {
                    format!("'unit {{ {} }} ^-1 {apart}", SCATTER.matrix(state.within.as_slice(), 2))
                },
            ),
            Choice::Means => (
                "This axis simply joins the means, and takes no notice of the scatter.",
                format!("{w} ∝ {gap}"),
                format!("'unit {apart}"),
            ),
            Choice::Principal => (
                "PCA’s axis is where all the points together spread most. It never looks at the classes.",
                w,
                String::new(),
            ),
            Choice::Feature(_) => {
                ("This axis uses one measurement, and throws the other away.", w, String::new())
            }
        };
        Explanation::new(sentence, vec![Line::new(formula, numbers, MODEL.matrix(&state.axis, 2))])
    }

    fn threshold(&self, at: &At<Self>, projection: &Projection) -> Explanation {
        let ([first, second], counts) =
            ([0, 1].map(|class| MEANS[class].num(projection.means[class])), &self.lda.counts);
        let (mut formula, mut numbers) =
            (format!("{} = 'midpoint", THRESHOLD.of("t")), format!("( {first} + {second} ) ∕ 2"));
        let leans = counts[0] != counts[1] && projection.means[0] != projection.means[1];
        if leans {
            formula += " + [ 'variance / 'gap ] ln [ n_1 / n_2 ]";
            numbers += &format!(
                " + [ {} / {} ] × ln ( [ {} / {} ] )",
                num(projection.variance),
                num(projection.means[1] - projection.means[0]),
                counts[0],
                counts[1]
            );
        }
        let place = if leans {
            "between the projected means, nearer the rarer class"
        } else {
            "midway between the projected means"
        };
        let wrong = counted(self.misplaced(&at.state.axis).len(), at.noun);
        Explanation::new(
            format!("The threshold goes {place}. It leaves {wrong} of {} on the wrong side.", at.data.len()),
            vec![Line::new(formula, numbers, THRESHOLD.num(projection.threshold)), ratio(projection)],
        )
    }
}
