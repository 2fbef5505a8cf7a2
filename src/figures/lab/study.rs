//! A table made ready for one model: its rows chosen and split, and its features encoded.

use std::cell::OnceCell;

use super::encoding::Encoding;
use super::individuals::{individuals, number_classes, split};
use super::model::{MOST_CELLS, Task};
use super::settings::AFRESH;
use super::{Columns, Model};
use crate::data::choice::{MOST_CATEGORIES, is_no_measurement};
use crate::data::{Dataset, Role, Variable};
use crate::figures::{Settings, Verdict};
use crate::math::linalg::Eigenpair;
use crate::math::stats::{Scaler, Scaling, deviation, mean};
use crate::math::{Matrix, digits, square};
use crate::ml::pca;

const MOST_INPUTS: usize = 300;
/// With fewer rows than this, a test would say nothing, and the model needs them all.
pub const FEWEST_TO_SPLIT: usize = 20;

pub struct Study {
    pub model: Model,
    pub task: Task,
    pub columns: Columns,
    /// The features, gaps and all, and then any target. The training rows come first.
    pub rows: Dataset,
    /// Each one's row in the table. A row that stands for several individuals is repeated.
    pub origins: Vec<usize>,
    /// How many there were before any sample was taken.
    pub available: usize,
    pub encoding: Encoding,
    /// The training rows as the model takes them, before scaling, and then any target.
    pub inputs: Dataset,
    pub scaling: Scaling,
    pub typical_target: f64,
    /// One for each kind of scaling. Many models need none.
    scalers: OnceCell<[Scaler; 3]>,
    /// Columns that were passed over, each with why.
    pub passed_over: Vec<(String, &'static str)>,
    /// The two features that make the best picture.
    pub telling: OnceCell<[usize; 2]>,
    components: OnceCell<(Scaler, Vec<Eigenpair>)>,
}

/// Why nothing can be learned from these columns, whatever the model.
fn check(columns: &Columns, table: &Dataset) -> Result<(), Verdict> {
    let (choice, rows) = (&columns.choice, &columns.rows);
    let crowded = choice
        .features
        .iter()
        .map(|&at| &table.variables[at])
        .find(|feature| feature.classes.len() > MOST_CATEGORIES);
    Err(match crowded {
        _ if choice.features.is_empty() => Verdict::new("There is no feature to learn from. Tick at least one."),
        Some(feature) => Verdict::new(format!("“{}” has {} different values, and a category can have at most {MOST_CATEGORIES}. Untick it.", feature.name, digits::count(feature.classes.len() as u64))),
        None if rows.kept.len() < 2 && rows.incomplete > 0 && !choice.rows(table, true).kept.is_empty() => {
            Verdict::new("Too few rows have a value in every chosen column. Untick the columns with gaps, or fill them in.").fix("Fill them in", "missing=fill")
        }
        None => return Ok(()),
    })
}

#[inline(never)]
fn gather(column: &[f64], rows: &[usize], into: &mut Vec<f64>) {
    into.extend(rows.iter().map(|&row| column[row]));
}

impl Study {
    /// The error says why this model cannot run on this table.
    pub fn new(settings: &Settings, table: &Dataset) -> Result<Self, Verdict> {
        let model = Model::of(settings);
        if table.is_empty() {
            let how = if table.variables.is_empty() {
                "Bring a table with “Your data”."
            } else {
                "With “Edit points” on, tap the plot to add some."
            };
            return Err(Verdict::new(format!("There are no rows yet. {how}")));
        }
        let columns = Columns::new(settings, table, model.clusters())
            .map_err(|why| Verdict::new(why).fix("Choose the columns afresh", AFRESH))?;
        let task = model.task(&columns, table, settings).map_err(|why| {
            match Model::Tree.task(&columns, table, settings) {
                Ok(Task::Quantity) => Verdict::new(why).fix("Use linear regression", "model=linear"),
                Ok(_) => Verdict::new(why).fix("Use a decision tree", "model=tree"),
                Err(_) => Verdict::new(why),
            }
        })?;
        check(&columns, table)?;

        let (choice, mut all) = (&columns.choice, individuals(&columns, table).map_err(Verdict::new)?);
        let mut variables: Vec<Variable> = choice
            .features
            .iter()
            .map(|&at| Variable { role: Role::Feature, ..table.variables[at].clone() })
            .collect();
        let target = choice.target.filter(|_| task != Task::Groups).map(|at| {
            let classes = if task == Task::Classes {
                number_classes(&columns, &table.variables[at], &mut all)
            } else {
                Vec::new()
            };
            Variable { classes, ..Variable::new(Role::Target, &table.variables[at].name, "", &[]) }
        });
        let (available, classes) = (all.len(), target.as_ref().map_or(0, |target| target.classes.len()));
        if available < 2 {
            return Err(Verdict::new(format!(
                "There {} to learn from. At least two are needed.",
                if available == 0 { "is no row" } else { "is only one row" }
            )));
        } else if let Some(Variable { name, classes: only, .. }) = target.as_ref().filter(|_| classes == 1) {
            return Err(Verdict::new(format!(
                "Only one class is present: every “{name}” is “{}”. There must be two or more to tell apart.",
                only[0]
            )));
        }

        let used = Some(settings.count("sample"))
            .filter(|&sample| sample > 0)
            .map_or(available, |sample| sample.max(2).min(available));
        let test_share =
            if task == Task::Groups || used < FEWEST_TO_SPLIT { 0.0 } else { settings.number("test_share") };
        // Before the rows are copied. Encoding can only add to the width.
        if used * choice.features.len() > MOST_CELLS {
            check_size(model, used, choice.features.len(), classes, settings)?;
        }
        let [mut all, test] =
            split(all, classes, used as f64 / available as f64, test_share, settings.seed());
        let training = all.len();
        all.extend(test);
        let origins: Vec<usize> = all.iter().map(|(row, _)| *row).collect();
        let (mut values, is_whole) = (
            Vec::with_capacity(all.len() * (variables.len() + 1)),
            origins.iter().copied().eq(0..table.len()),
        );
        for column in choice.features.iter().map(|&at| table.column(at)) {
            if is_whole { values.extend_from_slice(column) } else { gather(column, &origins, &mut values) }
        }
        values.extend(all[..if target.is_some() { all.len() } else { 0 }].iter().map(|(_, target)| *target));
        variables.extend(target.clone());
        let rows = Dataset::of_columns(variables, values).with_gaps();

        let known: Vec<&[f64]> =
            (0..rows.feature_count()).map(|feature| &rows.column(feature)[..training]).collect();
        let degree = if matches!(model, Model::Linear | Model::Lad | Model::Logistic) {
            settings.count("degree")
        } else {
            1
        };
        let (encoding, mut variables) = Encoding::new(&rows.variables, &known, model, degree);
        check_size(model, used, variables.len(), classes, settings)?;
        variables.extend(target);
        let inputs = if training == rows.len() && encoding.changes_nothing() {
            rows.renamed(variables)
        } else {
            let mut values = Vec::with_capacity(training * variables.len());
            for input in &encoding.inputs {
                encoding.extend(input, known[input.feature], &mut values);
            }
            values.extend_from_slice(&rows.target()[..training.min(rows.target().len())]);
            Dataset::of_columns(variables, values)
        };

        let scaling = if settings.flag("standardize") && model.heeds_scale() {
            Scaling::Standard
        } else {
            Scaling::Raw
        };
        let typical_target = mean(inputs.target());
        let is_passed_over = |&at: &usize| !choice.features.contains(&at) && choice.target != Some(at);
        let passed_over = (0..table.variables.len())
            .filter(is_passed_over)
            .filter_map(|at| Some((table.variables[at].name.clone(), is_no_measurement(table, at)?)))
            .collect();

        Ok(Self {
            model,
            task,
            columns,
            rows,
            origins,
            available,
            encoding,
            inputs,
            scaling,
            typical_target,
            scalers: OnceCell::new(),
            passed_over,
            telling: OnceCell::new(),
            components: OnceCell::new(),
        })
    }

    pub fn width(&self) -> usize {
        self.encoding.inputs.len()
    }

    pub fn classes(&self) -> &[String] {
        self.rows.classes()
    }

    pub fn features(&self) -> &[Variable] {
        &self.rows.variables[..self.encoding.typical.len()]
    }

    pub fn target_name(&self) -> &str {
        self.rows.variables.get(self.features().len()).map_or("group", |target| &target.name)
    }

    pub fn label(&self, input: usize) -> String {
        self.inputs.variables[input].label()
    }

    /// For a sentence, in which "sex is female" would otherwise be a muddle.
    pub fn quoted(&self, input: usize) -> String {
        format!("“{}”", self.label(input))
    }

    /// Of any row, training or test.
    pub fn inputs_of(&self, row: usize) -> Vec<f64> {
        let (cells, rows) = (self.rows.columns(), self.rows.len());
        self.encoding
            .inputs
            .iter()
            .map(|input| self.encoding.value(input, cells[input.feature * rows + row]))
            .collect()
    }

    /// Made from one pass, however many kinds are wanted.
    fn scaler_for(&self, scaling: Scaling) -> &Scaler {
        let all = self.scalers.get_or_init(|| {
            let columns: Vec<&[f64]> = (0..self.width()).map(|input| self.inputs.column(input)).collect();
            let standard = Scaler::of_columns(&columns, Scaling::Standard);
            let raw = Scaler::of_columns(&columns, Scaling::Raw);
            let centre = Scaler { shift: standard.shift.clone(), ..raw.clone() };
            [standard, centre, raw]
        });
        &all[scaling as usize]
    }

    pub fn scaler(&self) -> &Scaler {
        self.scaler_for(self.scaling)
    }

    pub fn centre(&self) -> &Scaler {
        self.scaler_for(Scaling::Centre)
    }

    pub fn scaled(&self) -> Matrix {
        self.scaler().apply_in_place(self.inputs.features())
    }

    pub fn centred(&self) -> Matrix {
        self.centre().apply_in_place(self.inputs.features())
    }

    /// For a model with an intercept, to which centring makes no difference but in rounding.
    pub fn centred_scaling(&self) -> Scaling {
        if self.scaling == Scaling::Raw { Scaling::Centre } else { self.scaling }
    }

    pub fn scaled_variance(&self) -> f64 {
        (0..self.width())
            .map(|input| square(deviation(self.inputs.column(input)) / self.scaler().scale[input]))
            .sum()
    }

    /// The principal components of the inputs as the model sees them, from up to 2,000 rows, and their centring.
    pub fn components(&self) -> &(Scaler, Vec<Eigenpair>) {
        self.components.get_or_init(|| {
            let stride = self.inputs.len().div_ceil(2000);
            let scaler = self.scaler_for(if self.model.heeds_scale() {
                self.centred_scaling()
            } else {
                Scaling::Standard
            });
            let some = Matrix::from_fn(self.inputs.len() / stride, self.width(), |row, input| {
                scaler.forward(input, self.inputs.column(input)[row * stride])
            });
            (scaler.clone(), pca::components(&some))
        })
    }

    /// How steeply half the mean squared error bends at most, on centred inputs and an intercept.
    pub fn steepest_bend(&self) -> f64 {
        self.components().1.first().map_or(1.0, |first| first.value.max(1.0))
    }
}

fn check_size(
    model: Model,
    rows: usize,
    width: usize,
    classes: usize,
    settings: &Settings,
) -> Result<(), Verdict> {
    if width == 0 {
        return Err(Verdict::new(
            "Every row has the same features, so there is nothing to tell them apart by.",
        ));
    } else if width > MOST_INPUTS {
        return Err(Verdict::new(format!(
            "These features make {width} inputs, and the limit is {MOST_INPUTS}. Untick some."
        )));
    }
    let (most, why) = model.most_rows(width, classes, settings);
    if rows <= most {
        return Ok(());
    }
    let unit = crate::math::ten_to(digits::magnitude(most as f64).into()).round() as usize;
    let [sample, rows, shown] = [most / unit * unit, rows, most].map(|count| count as u64);
    let text = format!(
        "{} {why}. It takes at most {} rows here, and there are {}.",
        model.name(),
        digits::count(shown),
        digits::count(rows)
    );
    Err(Verdict::new(text)
        .fix(format!("Use a sample of {}", digits::count(sample)), format!("sample={sample}")))
}
