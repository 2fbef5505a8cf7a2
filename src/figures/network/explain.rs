//! The sentence of each step, and its arithmetic for the one weight being followed.

use super::Playground;
use crate::figures::parts::MODEL;
use crate::figures::steps::blame;
use crate::figures::{At, Explanation, Line};
use crate::ml::network::{Event, Link};

impl Playground {
    pub(super) fn name_weight(&self, weight: &Link) -> String {
        let unit = |level: usize, unit: usize| match level {
            0 => self.features[unit].name.to_owned(),
            _ if level == self.layers().len() && weight.layer.units == 1 => "the output".into(),
            _ if level == self.layers().len() => format!("output {}", unit + 1),
            _ => format!("unit {level}.{}", unit + 1),
        };
        let to = unit(weight.level + 1, weight.unit);
        if weight.is_bias() {
            format!("bias of {to}")
        } else {
            format!("weight from {} to {to}", unit(weight.level, weight.input))
        }
    }

    pub(super) fn explanation(&self, at: &At<Self>) -> Explanation {
        let (state, (_, weight)) = (at.state, self.followed(at.settings));
        let (name, symbol, index) =
            (self.name_weight(&weight), if weight.is_bias() { "b" } else { "w" }, weight.index());
        match at.event {
            None => {
                let sentence = format!(
                    "Each picture shows what one unit makes of the plane. The sums follow the {name}; tap another line to follow that, or a picture to enlarge it."
                );
                Explanation::new(
                    sentence,
                    vec![Line::new(MODEL.of(symbol), "", MODEL.num(state.parameter(index)))],
                )
            }
            Some(event) => {
                let words = [&name, "the bold line’s", at.noun];
                let mut told = blame::explain(&self.network.layers, state, event, &weight, words);
                if matches!(event, Event::Forward) && self.network.training.dropout > 0.0 {
                    told.sentence += " Crossed units have dropped out.";
                }
                told
            }
        }
    }
}
