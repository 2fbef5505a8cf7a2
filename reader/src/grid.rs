//! A file's cells as text, trimmed, without its empty rows.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::number::{Cell, read, trim};
use crate::{Progress, limits, separator};

pub struct Row {
    /// Counted from 1, as an editor or a spreadsheet does.
    pub line: usize,
    pub follows_a_gap: bool,
    /// How many cells were written, empty ones included.
    pub written: usize,
    cells: std::ops::Range<usize>,
}

pub struct Grid {
    pub rows: Vec<Row>,
    pub separator: u8,
    text: String,
    /// Where each cell begins in `text`, and then where the last ends.
    starts: Vec<u32>,
}

/// The text, and the name of its encoding.
pub fn decode(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, &'static str) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It is slow, and learns nothing from ASCII.
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    detector.feed(&telling[..telling.len().min(1 << 16)], telling.len() <= 1 << 16);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding.name())
}

#[inline(never)]
fn line_breaks(text: &[u8], within: std::ops::Range<usize>) -> usize {
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text[within.clone()]).map(|at| within.start + at);
    ends.filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n')).count()
}

impl Grid {
    pub fn read(text: &str, separator: Option<u8>, progress: Progress) -> Result<Self, String> {
        // Excel's own way to name the separator.
        let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let separator = separator.or(declared).unwrap_or_else(|| separator::guess(text));
        let mut grid =
            Self { rows: Vec::new(), separator, text: String::with_capacity(text.len()), starts: vec![0] };
        let (mut reader, mut record, bytes) =
            (separator::records(text, separator), csv::StringRecord::new(), text.as_bytes());
        let (mut line, mut counted, mut widest) = (1, 0, 0);
        while reader.read_record(&mut record).map_err(|why| format!("The text cannot be read: {why}."))? {
            let mut start = record.position().map_or(0, |position| position.byte() as usize);
            start += bytes[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            (line, counted) = (line + line_breaks(bytes, counted..start), start);
            let end = reader.position().byte() as usize;
            if end == bytes.len() || end - start > 300 {
                check_quotes(&text[start..end], &record, separator, line)?;
            }
            if declared.is_none() || line > 1 {
                widest = widest.max(grid.add(&record, line));
            }
            limits::check_shape(grid.rows.len(), widest, limits::SLACK)?;
            if grid.rows.len() % 4096 == 1 {
                progress(start as f64 / bytes.len() as f64);
            }
        }
        Ok(grid)
    }

    /// Turned on its side, if it is a few long rows that are each a name and then numbers.
    pub fn turned(&self) -> Option<Self> {
        let (rows, width) = (0..self.rows.len(), self.rows.first()?.cells.len());
        let is_series = |row: usize| {
            self.width(row) == width
                && self.cells(row).enumerate().all(|(column, cell)| match read(cell) {
                    Cell::Word => column == 0,
                    _ => column > 0,
                })
        };
        ((2..=4).contains(&rows.len()) && width > 2 * rows.len() && rows.clone().all(is_series)).then(|| {
            let mut turned =
                Self { rows: Vec::new(), separator: self.separator, text: String::new(), starts: vec![0] };
            for column in 0..width {
                turned.add(&rows.clone().map(|row| self.cell(row, column)).collect(), column + 1);
            }
            turned
        })
    }

    /// Gives its width, up to the last cell that holds anything.
    #[inline(never)]
    fn add(&mut self, record: &csv::StringRecord, line: usize) -> usize {
        let (first, mut end, is_spaced) =
            (self.starts.len() - 1, self.starts.len() - 1, self.separator == b' ');
        // Cells that lose nothing lie end to end in the record, and are copied together.
        let (all, mut run) = (record.as_slice(), 0..0);
        for cell in record.iter().map(trim).filter(|cell| !is_spaced || !cell.is_empty()) {
            // A quote after a space is not taken for one by the CSV reader.
            let unquoted = || cell[1..].strip_suffix('"').filter(|inside| !inside.contains('"'));
            let kept = if cell.as_bytes().first() == Some(&b'"') { unquoted().unwrap_or(cell) } else { cell };
            let place = all.substr_range(kept).expect("a part of the record");
            if place.start != run.end {
                self.text += &all[std::mem::replace(&mut run, place.start..place.start)];
            }
            run.end = place.end;
            self.starts.push((self.text.len() + run.len()) as u32);
            end = if cell.is_empty() { end } else { self.starts.len() - 1 };
        }
        self.text += &all[run];
        let written = self.starts.len() - 1 - first;
        self.starts.truncate(end + 1);
        if end > first {
            let follows_a_gap = self.rows.last().is_some_and(|last| line > last.line + 1);
            self.rows.push(Row { line, follows_a_gap, written, cells: first..end });
        }
        end - first
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        let cells = &self.rows[row].cells;
        if column < cells.len() {
            &self.text
                [self.starts[cells.start + column] as usize..self.starts[cells.start + column + 1] as usize]
        } else {
            ""
        }
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].cells.len()
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.width(row)).map(move |column| self.cell(row, column))
    }

    pub fn filled(&self, row: usize) -> usize {
        self.cells(row).filter(|cell| !cell.is_empty()).count()
    }
}

/// A quote that is never closed swallows the rows after it.
fn check_quotes(source: &str, record: &csv::StringRecord, separator: u8, line: usize) -> Result<(), String> {
    let has_rows = |cell: &str| cell.lines().skip(1).any(|line| line.as_bytes().contains(&separator));
    if source.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 && record.iter().any(has_rows) {
        return Err(format!(
            "Line {line} opens a quote (\") that is never closed, so the rows after it cannot be told apart. Close or remove it."
        ));
    }
    Ok(())
}
