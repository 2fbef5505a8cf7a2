//! A whole table, with all that was assumed in reading it.

use descent::data::{Dataset, Role, Variable};

use crate::Progress;
use crate::columns::{Column, Kind};
use crate::grid::Grid;
use crate::layout::{Header, Layout};
use crate::number::{Cell, Mark, read};

/// A learner's corrections to what would be guessed.
#[derive(Default)]
pub struct Corrections {
    pub separator: Option<u8>,
    pub decimal: Option<Mark>,
    pub header: Option<Header>,
    /// By column.
    pub kinds: Vec<Kind>,
    /// Columns that were asked for by name.
    pub wanted: Vec<String>,
}

/// What has been made of the file so far, which a preview shows even if reading then fails.
#[derive(Default)]
pub struct Understood {
    pub separator: Option<u8>,
    pub decimal: Option<Mark>,
    pub header: Option<Header>,
    /// The first rows as they were written, each with its line.
    pub opening: Vec<(usize, String)>,
    pub kinds: Vec<(String, Kind)>,
    pub notes: Vec<String>,
}

/// The mark for a column with a cell such as 1,234, which could be either.
fn settle(column: &Column, doubtful: usize, evidence: [usize; 2], separator: u8) -> Result<Mark, String> {
    let has_comma = column.text(doubtful).contains(',');
    match (column.evidence, evidence, separator) {
        ([(1..), 0], ..) | ([0, 0], [(1..), 0], _) => return Ok(Mark::Point),
        ([0, (1..)], ..) | ([0, 0], [0, (1..)], _) => return Ok(Mark::Comma),
        // Spreadsheets use semicolons only where the comma is taken.
        ([0, 0], _, b';') if has_comma => return Ok(Mark::Comma),
        ([0, 0], _, b',') => return Ok(Mark::Point),
        ([0, 0], [0, 0], _) if !has_comma && separator != b';' => return Ok(Mark::Point),
        _ => {}
    }
    let Cell::Number(values, _) = read(column.text(doubtful)) else { return Ok(Mark::Point) };
    let [by_point, by_comma] = values.map(descent::math::digits::exact);
    Err(format!(
        "Does {} mean {by_point} or {by_comma}? Say whether the decimal mark is a point or a comma.",
        column.cite(doubtful)
    ))
}

/// `is_ragged` is true of a workbook's cells. The error is a sentence.
pub fn read_table(
    text: &str,
    is_ragged: bool,
    given: &Corrections,
    seen: &mut Understood,
    progress: Progress,
) -> Result<Dataset, String> {
    let grid =
        Grid::read(text, given.separator.or(is_ragged.then_some(b',')), &|share| progress(0.4 * share))?;
    let turned = grid.turned();
    seen.notes.extend(
        turned
            .is_some()
            .then(|| "Each row holds one measurement, so the table is turned on its side.".into()),
    );
    let grid = turned.unwrap_or(grid);
    let opening = |row: usize| {
        (
            grid.rows[row].line,
            grid.cells(row).take(12).collect::<Vec<_>>().join(" · ").chars().take(48).collect(),
        )
    };
    (seen.separator, seen.opening) = (
        (!is_ragged).then_some(grid.separator),
        (0..grid.rows.len().min(crate::layout::SEARCHED)).map(opening).collect(),
    );
    let has_chosen_commas = given.separator == Some(b',');
    let layout = Layout::of(&grid, given.header.unwrap_or(Header::Guess), is_ragged, has_chosen_commas)?;
    seen.header = Some(layout.header.map_or(Header::None, |row| Header::Line(grid.rows[row].line)));
    seen.notes.extend(layout.notes);

    let width = layout.columns.len() as f64;
    let mut columns = Vec::new();
    for (index, (at, name)) in layout.columns.iter().enumerate() {
        let column = Column::scan(&grid, &layout.body, *at, name);
        let kind = given.kinds.get(index).copied().unwrap_or_else(|| match column.guess_kind() {
            Kind::Category
                if layout.columns.len() > 1
                    && column.is_personal()
                    && !given.wanted.iter().any(|wanted| wanted.trim().eq_ignore_ascii_case(name)) =>
            {
                Kind::Omitted
            }
            kind => kind,
        });
        seen.notes.extend(
            (kind == Kind::Omitted)
                .then(|| format!("“{name}” is left out, so it will be in no link or file.")),
        );
        seen.kinds.push((name.clone(), kind));
        columns.push((column, kind));
        progress(0.4 + 0.45 * (index + 1) as f64 / width);
    }
    let numeric = || columns.iter().filter(|(_, kind)| *kind == Kind::Number).map(|(column, _)| column);
    let evidence = [0, 1].map(|mark| numeric().map(|column| column.evidence[mark]).sum::<usize>());

    let (mut variables, mut values, mut has_commas) =
        (Vec::new(), Vec::with_capacity(layout.body.len() * columns.len()), false);
    for (column, kind) in columns {
        let mut variable = Variable::new(Role::Feature, column.name, "", &[]);
        if kind == Kind::Number {
            let mark = match (given.decimal, column.doubtful) {
                (Some(mark), _) => mark,
                (None, Some(doubtful)) => settle(&column, doubtful, evidence, grid.separator)?,
                _ if column.evidence[1] > column.evidence[0] => Mark::Comma,
                _ => Mark::Point,
            };
            let is_thousands =
                |&at: &usize| column.text(at).contains(if mark == Mark::Point { ',' } else { '.' });
            seen.notes.extend(
                column
                    .doubtful
                    .filter(is_thousands)
                    .map(|at| format!("{} is read as having a thousands separator.", column.cite(at))),
            );
            has_commas |= mark == Mark::Comma;
            values.extend(column.into_numbers(mark, given.decimal.is_some(), &mut seen.notes)?);
        } else {
            let (classes, own) = column.into_category(kind != Kind::Category, &mut seen.notes);
            variable.classes = classes;
            values.extend(own);
        }
        variables.push(variable);
        progress(0.85 + 0.15 * variables.len() as f64 / width);
    }
    seen.decimal = Some(if has_commas { Mark::Comma } else { Mark::Point });
    Ok(Dataset::of_columns(variables, values).with_gaps())
}
