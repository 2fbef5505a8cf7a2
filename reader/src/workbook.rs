//! One sheet of an .xlsx workbook, as the CSV text that the rest of the reader takes.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::ops::{Range, RangeInclusive};

use calamine::{DataRef, Dimensions, Reader, SheetVisible, Xlsx};

use crate::Progress;
use crate::limits::{self, MOST_UNPACKED_MEGABYTES};

pub struct Unpacked {
    pub sheets: Vec<String>,
    pub sheet: String,
    pub text: Vec<u8>,
}

fn unreadable(why: impl std::fmt::Display) -> String {
    format!("This is not an .xlsx workbook, or it is damaged ({why}). Save it again as .xlsx or CSV.")
}

fn too_large() -> String {
    format!("This workbook unpacks to more than {MOST_UNPACKED_MEGABYTES} MB, which is the limit.")
}

/// Notes whether any merged cell goes by. One names itself three times, so no break between writes hides it.
struct MergeWatch(bool);

impl Write for MergeWatch {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 |= memchr::memmem::find(bytes, b"mergeCell").is_some();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A zip states its sizes, but may lie, so each part is unpacked just far enough to tell.
/// Says whether there may be merged cells, since listing those takes another pass.
fn check_size(bytes: &[u8]) -> Result<bool, String> {
    let mut watch = MergeWatch(false);
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sizes: Vec<u64> = (0..zip.len())
        .map(|part| zip.by_index_raw(part).map(|part| part.size()))
        .collect::<Result<_, _>>()
        .map_err(unreadable)?;
    if sizes.iter().fold(0, |sum, size| size.saturating_add(sum)) > MOST_UNPACKED_MEGABYTES << 20 {
        return Err(too_large());
    }
    for (part, size) in sizes.into_iter().enumerate() {
        if std::io::copy(&mut zip.by_index(part).map_err(unreadable)?.take(size + 1), &mut watch)
            .map_err(unreadable)?
            > size
        {
            return Err(unreadable("it is larger than it says"));
        }
    }
    Ok(watch.0)
}

fn text(cell: &DataRef) -> String {
    match cell {
        DataRef::Int(whole) => whole.to_string(),
        // A last zero keeps 1.234 from ever being taken for thousands.
        DataRef::Float(number) => match descent::math::digits::exact(*number) {
            text if text.len() > 4 && text.as_bytes()[text.len() - 4] == b'.' && !text.contains('e') => {
                text + "0"
            }
            text => text,
        },
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, second, _) if moment.is_duration() || moment.as_f64() < 1.0 => {
                format!("{}:{minute:02}:{second:02}", 24 * moment.as_f64() as u64 + u64::from(hour))
            }
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        DataRef::Error(_) => "#N/A".into(),
        DataRef::Empty => String::new(),
    }
}

/// For each column, the text of a cell that is merged downwards, and the further rows that it stands for.
#[derive(Default)]
struct Carried(Vec<Option<(RangeInclusive<u32>, String)>>);

impl Carried {
    fn note(&mut self, column: u32, merged: Option<(RangeInclusive<u32>, String)>) {
        self.0.resize(self.0.len().max(column as usize + 1), None);
        self.0[column as usize] = merged;
    }

    fn text(&self, row: u32, column: u32) -> &str {
        let merged = self.0.get(column as usize).and_then(Option::as_ref);
        merged.filter(|(rows, _)| rows.contains(&row)).map_or("", |(_, text)| text)
    }

    /// Ends each of these cells. One that has been written carries nothing on its own row.
    fn skip(&self, row: u32, columns: Range<u32>, out: &mut Vec<u8>) {
        columns.for_each(|column| out.extend(self.text(row, column).bytes().chain(*b",")));
    }

    fn finish(&self, row: u32, column: u32, out: &mut Vec<u8>) {
        if let Some(last) = (column..self.0.len() as u32).rfind(|&own| !self.text(row, own).is_empty()) {
            self.skip(row, column..last + 1, out);
            out.pop();
        }
    }
}

/// With how many cells it has. Each row stays on its own line, so that messages give the sheet's row numbers.
fn sheet_text(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    merges: &[Dimensions],
    progress: Progress,
) -> Result<(Vec<u8>, usize), String> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let (last_row, mut out, mut count) = (cells.dimensions().end.0.max(1), Vec::new(), 0_usize);
    let (mut row, mut column, mut rows, mut widest) = (0, 0, 0, 0);
    let is_tall = |merge: &&Dimensions| merge.start.1 == merge.end.1;
    let ends: BTreeMap<_, _> =
        merges.iter().filter(is_tall).map(|merge| (merge.start, merge.end.0)).collect();
    let mut carried = Carried::default();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (text, (own_row, own_column)) = (text(cell.get_value()), cell.get_position());
        if text.trim().is_empty() || (own_row, own_column) <= (row, column) && count > 0 {
            continue;
        }
        if own_row > row {
            carried.finish(row, column, &mut out);
            out.resize(out.len() + (own_row - row).min(1 << 20) as usize, b'\n');
            (row, column, rows) = (own_row, 0, rows + 1);
        }
        widest = widest.max(own_column as usize + 1);
        limits::check_shape(rows, widest, limits::SLACK)?;
        carried.skip(row, column..own_column, &mut out);
        let quoted = if text.contains([',', '"', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\"").replace(['\n', '\r'], " "))
        } else {
            text
        };
        out.extend(quoted.as_bytes());
        carried.note(own_column, ends.get(&(row, own_column)).map(|&end| (row + 1..=end, quoted)));
        (column, count) = (own_column, count + 1);
        // One long string can be shared by any number of cells.
        if out.len() as u64 > (MOST_UNPACKED_MEGABYTES << 20) / 2 {
            return Err(too_large());
        } else if count.is_multiple_of(50_000) {
            progress((f64::from(row) / f64::from(last_row)).min(1.0));
        }
    }
    carried.finish(row, column, &mut out);
    Ok((out, count))
}

/// Unless one is `wanted`, the first visible sheet with more on it than a cover. The error is a sentence.
pub fn unpack(bytes: &[u8], wanted: Option<&str>, progress: Progress) -> Result<Unpacked, String> {
    let has_merges = check_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    let sheets: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut first = None;
    for sheet in sheets.iter().filter(|sheet| wanted.is_none_or(|wanted| wanted == *sheet)) {
        let merges = if has_merges {
            workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)?
        } else {
            Vec::new()
        };
        let (text, count) = sheet_text(&mut workbook, sheet, &merges, progress)?;
        let is_a_table =
            count >= 6 && count > text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).count();
        let own = Unpacked { sheets: sheets.clone(), sheet: sheet.clone(), text };
        if is_a_table {
            return Ok(own);
        }
        first = first.filter(|first: &Unpacked| !first.text.is_empty()).or(Some(own));
    }
    first.ok_or_else(|| {
        format!(
            "There is no sheet “{}”. The sheets are {}.",
            wanted.unwrap_or_default(),
            descent::data::choice::listed(&sheets)
        )
    })
}
