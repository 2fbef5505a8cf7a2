//! One column of text becomes numbers or a category.

use std::collections::{BTreeMap, BTreeSet};

use descent::data::Dataset;
use descent::data::choice::listed;
use descent::math::digits::{count, exact};

use crate::classes::{grade, keys, natural, tidy};
use crate::grid::Grid;
use crate::number::{Cell, Mark, is_missing, read, time};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Category,
    /// A category in which capitals matter, as in the genotypes AA, Aa and aa.
    Exact,
    /// Shown in the preview, but then dropped, so that it is in no link or file.
    Omitted,
}

pub const KINDS: [(&str, &str, Kind); 4] = [
    ("number", "number", Kind::Number),
    ("category", "category", Kind::Category),
    ("exact", "category, exactly as written", Kind::Exact),
    ("omit", "leave out", Kind::Omitted),
];

pub struct Column<'a> {
    grid: &'a Grid,
    rows: &'a [usize],
    at: usize,
    pub name: &'a str,
    /// Each cell as if the decimal mark were a point.
    values: Vec<f64>,
    numbers: usize,
    words: usize,
    /// How many cells make sense only with a decimal point, and only with a decimal comma.
    pub evidence: [usize; 2],
    /// The first cell that makes sense with both, but means different things.
    pub doubtful: Option<usize>,
    affixes: BTreeMap<&'a str, usize>,
}

impl<'a> Column<'a> {
    #[inline(never)]
    pub fn scan(grid: &'a Grid, rows: &'a [usize], at: usize, name: &'a str) -> Self {
        let mut column = Self {
            grid,
            rows,
            at,
            name,
            values: Vec::with_capacity(rows.len()),
            numbers: 0,
            words: 0,
            evidence: [0; 2],
            doubtful: None,
            affixes: BTreeMap::new(),
        };
        for (index, &row) in rows.iter().enumerate() {
            let cell = read(grid.cell(row, at));
            column.words += usize::from(matches!(cell, Cell::Word));
            let Cell::Number([by_point, by_comma], affix) = cell else {
                column.values.push(f64::NAN);
                continue;
            };
            column.values.push(by_point);
            column.numbers += 1;
            column.evidence[0] += usize::from(by_comma.is_nan());
            column.evidence[1] += usize::from(by_point.is_nan());
            column.doubtful = column.doubtful.or(((by_point - by_comma).abs() > 0.0).then_some(index));
            if !affix.is_empty() {
                *column.affixes.entry(affix).or_default() += 1;
            }
        }
        column
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.grid.cell(self.rows[index], self.at)
    }

    /// “36,5” on line 4 of “size”
    pub fn cite(&self, index: usize) -> String {
        format!(
            "“{}” on line {} of “{}”",
            self.text(index).chars().take(40).collect::<String>(),
            self.grid.rows[self.rows[index]].line,
            self.name
        )
    }

    /// A few words among numbers are slips or gaps. A word that recurs among a few numbers, as in 1, 2, 3+, is one of a category.
    pub fn guess_kind(&self) -> Kind {
        let cells = || (0..self.rows.len()).map(|index| self.text(index));
        let is_varied = || {
            cells()
                .filter(|cell| matches!(read(cell), Cell::Number(..)))
                .take(2000)
                .collect::<BTreeSet<_>>()
                .len()
                > 6
        };
        let words = || cells().filter(|cell| matches!(read(cell), Cell::Word)).collect::<BTreeSet<_>>();
        let is_rare =
            || words().len() == self.words && words().iter().all(|word| !word.ends_with(['+', '-']));
        let is_huge = self.values.iter().filter(|value| value.abs() > Dataset::LARGEST_VALUE).count()
            == self.rows.len()
            && cells().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()));
        if !is_huge && (self.words == 0 || self.numbers > self.words && (is_varied() || is_rare())) {
            Kind::Number
        } else {
            Kind::Category
        }
    }

    /// Its first time, if it begins with one. Among plain numbers a time's unit is unknown: 7:30 beside 8 is not 450.
    fn first_time(&self) -> Option<(usize, f64)> {
        let first = (0..self.rows.len()).find(|&index| !is_missing(self.text(index)))?;
        Some((first, time(self.text(first)).filter(|_| self.numbers == 0)?))
    }

    /// A cell that makes sense with one mark only is read so, unless the mark `is_given`. The error is a sentence.
    #[inline(never)]
    pub fn into_numbers(
        mut self,
        mark: Mark,
        is_given: bool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<f64>, String> {
        let affixes: Vec<&str> = self.affixes.keys().copied().collect();
        if affixes.len() > 1 || self.affixes.get("%").is_some_and(|&percents| percents < self.numbers) {
            let first_with = |wanted: &str| {
                (0..self.rows.len())
                    .find(
                        |&index| matches!(read(self.text(index)), Cell::Number(_, affix) if affix == wanted),
                    )
                    .unwrap_or_default()
            };
            let [one, other] = [affixes[0], affixes.get(1).unwrap_or(&"")].map(first_with);
            return Err(format!(
                "{} is not in the same unit as {}. Write them all in one, or read the column as a category.",
                self.cite(one.max(other)),
                listed([self.text(one.min(other))])
            ));
        }
        notes.extend(affixes.first().map(|affix| match affix.strip_prefix('/') {
            Some(most) => format!("“{}” is a mark out of{most}.", self.name),
            None => format!("“{}” is in {affix}.", self.name),
        }));
        let first_time = self.first_time();
        notes.extend(first_time.map(|(index, value)| {
            format!("Times are counted in their last unit, so {} is {}.", self.cite(index), exact(value))
        }));
        let (mut strays, is_plain) =
            (Vec::new(), mark == Mark::Point && self.evidence[1] == 0 && self.words == 0);
        for index in (0..self.rows.len()).filter(|_| !is_plain) {
            self.values[index] = match read(self.text(index)) {
                Cell::Number(values, _) if values[mark as usize].is_nan() && !is_given => {
                    values[1 - mark as usize]
                }
                Cell::Number(values, _) => values[mark as usize],
                _ => first_time.and_then(|_| time(self.text(index))).unwrap_or(f64::NAN),
            };
            strays.extend((self.values[index].is_nan() && !is_missing(self.text(index))).then_some(index));
        }
        if let Some(index) = self.values.iter().position(|value| value.abs() > Dataset::LARGEST_VALUE) {
            return Err(format!(
                "{} is beyond ±10¹², which is the limit for a number. Use a larger unit, or read the column as a category.",
                self.cite(index)
            ));
        }
        notes.extend(strays.first().map(|&first| match strays.len() {
            1 => format!("{} is not a number, so it counts as missing.", self.cite(first)),
            all => format!(
                "{} and {} more are not numbers, so they count as missing.",
                self.cite(first),
                count(all as u64 - 1)
            ),
        }));
        notes.extend(
            self.outlier()
                .map(|index| format!("{} is far from all the rest. Is it a slip?", self.cite(index))),
        );
        Ok(self.values)
    }

    /// In a table small enough to have been typed, a value that lies further from the others than they spread, three times over.
    fn outlier(&self) -> Option<usize> {
        let mut order: Vec<usize> =
            (0..self.values.len()).filter(|&index| !self.values[index].is_nan()).take(2001).collect();
        order.sort_by(|&a, &b| self.values[a].total_cmp(&self.values[b]));
        let [lowest, low, _, _, _, .., high, highest] = order[..] else { return None };
        let apart = |a: usize, b: usize| (self.values[a] - self.values[b]).abs();
        let is_far = |&(end, next): &(usize, usize)| {
            apart(low, high) > 0.0 && apart(end, next) > 3.0 * apart(low, high)
        };
        [(lowest, low), (highest, high)]
            .into_iter()
            .find(is_far)
            .filter(|_| order.len() <= 2000)
            .map(|(end, _)| end)
    }

    /// People's names or addresses, which are different in most rows.
    pub fn is_personal(&self) -> bool {
        const HEADINGS: &str = "name names surname forename firstname lastname username student pupil email mail vorname nachname nom prénom nombre apellido nome naam";
        let cells: Vec<&str> = (0..self.rows.len().min(200))
            .map(|index| self.text(index))
            .filter(|cell| !cell.is_empty())
            .collect();
        let is_headed_so = self
            .name
            .to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| HEADINGS.split(' ').any(|known| known == word));
        let are_addresses =
            cells.iter().all(|cell| cell.split_once('@').is_some_and(|(_, host)| host.contains('.')));
        !cells.is_empty()
            && (are_addresses
                || is_headed_so && 2 * cells.iter().collect::<BTreeSet<_>>().len() > cells.len())
    }

    /// Its classes in order, and each cell's place among them. Of spellings that differ only in case or look the same, the commonest names them all.
    pub fn into_category(mut self, is_exact: bool, notes: &mut Vec<String>) -> (Vec<String>, Vec<f64>) {
        notes.extend(self.first_time().map(|_| {
            format!("“{}” holds times. To use them as amounts, read the column as a number.", self.name)
        }));
        let mut spellings: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for index in (0..self.rows.len()).filter(|&index| !self.text(index).is_empty()) {
            spellings.entry(self.text(index)).or_default().push(index);
        }
        let has_signs = spellings.contains_key("+");
        let is_gap = |spelling: &str| !is_exact && is_missing(spelling) && !(has_signs && spelling == "-");
        notes.extend(spellings.iter().find(|(spelling, _)| is_gap(spelling)).map(|(_, cells)| {
            format!(
                "{} counts as missing. If it is a class, read the column exactly as written.",
                self.cite(cells[0])
            )
        }));
        let is_total =
            |spelling: &str| ["total", "subtotal"].iter().any(|word| spelling.eq_ignore_ascii_case(word));
        notes.extend(spellings.iter().find(|(spelling, _)| is_total(spelling)).map(|(_, cells)| {
            format!("{} is among the data. If its row sums up others, remove it.", self.cite(cells[0]))
        }));
        spellings.retain(|spelling, _| !is_gap(spelling));
        let mut classes: BTreeMap<String, Vec<(&str, Vec<usize>)>> = BTreeMap::new();
        for (key, spelling) in
            keys(&spellings.keys().copied().collect::<Vec<_>>(), is_exact).into_iter().zip(spellings)
        {
            classes.entry(key).or_default().push(spelling);
        }
        let mut classes: Vec<_> = classes.into_values().collect();
        classes
            .iter_mut()
            .for_each(|alike| alike.sort_by_key(|(_, cells)| (std::cmp::Reverse(cells.len()), cells[0])));
        if classes.len() <= 1000 {
            let is_a_scale = classes.iter().all(|alike| grade(alike[0].0).is_some());
            classes
                .sort_by_cached_key(|alike| (grade(alike[0].0).filter(|_| is_a_scale), natural(alike[0].0)));
        }
        self.values.fill(f64::NAN);
        for (class, alike) in classes.iter().enumerate() {
            alike.iter().flat_map(|(_, cells)| cells).for_each(|&index| self.values[index] = class as f64);
        }
        let merged = classes.iter().find(|alike| alike.len() > 1);
        notes.extend(merged.map(|alike| {
            format!(
                "In “{}”, spellings such as {} are taken as the same.",
                self.name,
                listed(alike.iter().map(|(spelling, _)| spelling))
            )
        }));
        (classes.iter().map(|alike| tidy(alike[0].0)).collect(), self.values)
    }
}
