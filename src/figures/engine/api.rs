//! The embed API's calls and answers, apart from how they travel.

use super::link::LAST_STEP;
use super::stage::Context;
use super::{Action, Prediction, Predictions, Refusal, Session, Value};
use crate::data::{Dataset, Role, Variable};
use crate::ml::Stop;
use crate::playback::Goal;

/// A call whose arguments have been checked.
pub enum Call {
    State,
    Link,
    Set(Vec<(String, String)>),
    Step(i64),
    Aim(Goal),
    Finish(Option<u64>),
    Predict(Vec<Vec<f64>>),
}

impl Call {
    pub const MOST_ROWS: usize = 100_000;

    pub fn changes_anything(&self) -> bool {
        !matches!(self, Self::State | Self::Link | Self::Predict(_))
    }

    /// `variables` are the session's.
    pub fn read(name: &str, args: &Value, variables: &[Variable]) -> Result<Self, String> {
        let given = match args {
            Value::Map(entries) => &entries[..],
            Value::Null => &[],
            _ => return Err("“args” must be an object.".into()),
        };
        let last = LAST_STEP as f64;
        let whole = |key: &str, least: f64| match args.get(key) {
            Value::Null if given.iter().all(|(given, _)| given != key) => Ok(None),
            Value::Number(number) if number.fract() == 0.0 && (least..=last).contains(number) => {
                Ok(Some(*number))
            }
            _ => Err(format!("“{key}” must be a whole number from {least} to {last}.")),
        };
        let (call, known) = match name {
            "state" => (Self::State, ""),
            "link" => (Self::Link, ""),
            "play" => (Self::Aim(Goal::Play), ""),
            "pause" => (Self::Aim(Goal::Rest), ""),
            "set" => return given.iter().map(read_setting).collect::<Result<_, _>>().map(Self::Set),
            "step" => (Self::Step(whole("by", -last)?.unwrap_or(1.0) as i64), "by"),
            "seek" => {
                (Self::Aim(Goal::Step(whole("step", 0.0)?.ok_or("“seek” needs a “step”.")? as u64)), "step")
            }
            "finish" => (Self::Finish(whole("max_steps", 0.0)?.map(|steps| steps as u64)), "max_steps"),
            "predict" => (Self::Predict(read_rows(args.get("rows"), variables)?), "rows"),
            _ => {
                return Err(format!(
                    "There is no call “{name}”. The calls are state, set, step, seek, finish, play, pause, link, load and predict."
                ));
            }
        };
        given
            .iter()
            .find(|(key, _)| key != known)
            .map_or(Ok(call), |(key, _)| Err(format!("“{name}” takes no “{key}”.")))
    }
}

fn read_setting((key, value): &(String, Value)) -> Result<(String, String), String> {
    match value {
        Value::Flag(_) | Value::Number(_) | Value::Text(_) => Ok((key.clone(), value.text())),
        _ => Err(format!("“{key}” must be a finite number, text, true or false.")),
    }
}

fn read_rows(rows: &Value, variables: &[Variable]) -> Result<Vec<Vec<f64>>, String> {
    let Value::List(rows) = rows else {
        return Err("“rows” must be an array of arrays of numbers.".into());
    };
    if rows.len() > Call::MOST_ROWS {
        return Err(format!("“rows” can have at most {} rows.", Call::MOST_ROWS));
    }
    let read = |(index, row): (usize, &Value)| {
        let in_range =
            |(column, value): (usize, &Value)| match variables.get(column).map(|own| &own.classes[..]) {
                Some(classes @ [_, ..]) => {
                    let text = value.text();
                    let named = classes
                        .iter()
                        .position(|class| *class == text)
                        .or(classes.iter().position(|class| class.eq_ignore_ascii_case(&text)));
                    named.map(|class| class as f64).or(value
                        .number()
                        .filter(|&place| (0..classes.len()).any(|class| class as f64 == place)))
                }
                _ => value.number().filter(|number| number.abs() <= Dataset::LARGEST_VALUE),
            };
        let numbers = if let Value::List(values) = row {
            values.iter().enumerate().map(in_range).collect()
        } else {
            None
        };
        numbers.ok_or_else(|| {
            format!("Row {} of “rows” must be an array of numbers between -1e12 and 1e12, with a known class for each category.", index + 1)
        })
    };
    rows.iter().enumerate().map(read).collect()
}

impl Session {
    /// Sets a call going. Answer it once the player is no longer hurrying.
    pub fn begin_call(&mut self, call: &Call) -> Result<(), Refusal> {
        match call {
            Call::State | Call::Link | Call::Predict(_) => {}
            Call::Set(values) => self.act(&Action::Configure(values.clone()))?,
            Call::Step(by) => self.step_by(*by),
            Call::Aim(goal) => self.aim(*goal),
            Call::Finish(most) => self.aim(Goal::End { by: most.map(|steps| self.timeline.step() + steps) }),
        }
        Ok(())
    }

    /// `page` is the embed's address without its keys. `computed` is called when any computing is done
    /// and only the packing is left.
    pub fn answer(&self, call: &Call, page: &str, computed: &dyn Fn()) -> Result<Value, String> {
        match call {
            Call::Link => Ok(format!("{page}#{}", self.run().link()).into()),
            Call::Predict(rows) => {
                let predictions = self.predict(rows)?;
                computed();
                Ok(Value::list((0..rows.len()).map(|row| self.name_prediction(predictions.row(row)))))
            }
            _ => Ok(self.state()),
        }
    }

    pub fn state(&self) -> Value {
        let report = self.report();
        let stop = report.stop.map(|stop| match stop {
            Stop::Converged => "converged",
            Stop::Finished => "finished",
            Stop::Diverged | Stop::Overflow => "diverged",
            Stop::Cycling => "cycling",
            Stop::Degenerate(_) => "degenerate",
            Stop::Limit => "limit",
        });
        Value::map([
            ("figure", self.spec.id.into()),
            ("step", (report.step as f64).into()),
            ("phase", report.phase.map_or("Start", |phase| report.phases[phase].name).into()),
            ("stop", stop.into()),
            ("params", Value::map(self.settings().own().map(|(param, value)| (param.key, value.clone())))),
            ("model", self.with_context(|context| self.timeline.now().live.model(context))),
            ("explanation", report.explanation.sentence.into()),
            ("notes", Value::list(report.warnings.into_iter().chain(report.notes))),
        ])
    }

    /// What `predict` takes, and then what it gives.
    pub fn variables(&self) -> &[Variable] {
        self.timeline.now().live.variables().unwrap_or(&self.data().variables)
    }

    fn predict(&self, rows: &[Vec<f64>]) -> Result<Predictions, String> {
        let features = self.variables().iter().filter(|variable| variable.role == Role::Feature);
        let names: Vec<&str> = features.map(|feature| feature.name.as_str()).collect();
        if let Some(index) =
            rows.iter().position(|row| row.len() != names.len()).filter(|_| !names.is_empty())
        {
            return Err(format!(
                "Row {} of “rows” must have {} values: {}.",
                index + 1,
                names.len(),
                names.join(", ")
            ));
        }
        let has_no_answer = matches!(self.stop(), Some(Stop::Degenerate(_))) && !self.timeline.can_advance();
        let predict = |context: &Context| self.timeline.now().live.predict(context, rows);
        let predictions = if has_no_answer { None } else { self.with_context(predict) };
        predictions.ok_or_else(|| {
            format!("There is no model to predict with yet. {}", self.report().explanation.sentence)
        })
    }

    fn name_prediction(&self, Prediction { value, probabilities, score }: Prediction) -> Value {
        let target = self.variables().iter().find(|variable| variable.role == Role::Target);
        let classes = target.map_or(&[][..], |target| &target.classes);
        // Groups have no classes of their own: a trial fails or succeeds.
        let name = |class: usize| match classes.get(class) {
            Some(name) => name.clone(),
            None if self.data().trials().is_some() => ["survived", "killed"][class.min(1)].into(),
            None => class.to_string(),
        };
        let mut entries =
            vec![("value", if classes.is_empty() { value.into() } else { name(value as usize).into() })];
        if !probabilities.is_empty() {
            entries.push((
                "probabilities",
                Value::Map(
                    probabilities.into_iter().enumerate().map(|(class, p)| (name(class), p.into())).collect(),
                ),
            ));
        }
        entries.extend(score.map(|score| ("score", score.into())));
        Value::map(entries)
    }
}
