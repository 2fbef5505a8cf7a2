//! Workbooks, from tidy to hostile.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use std::io::{Cursor, Write};

use descent_reader::workbook::unpack;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::json;

fn read(bytes: &[u8], sheet: Option<&str>) -> Result<String, String> {
    let unpacked = unpack(bytes, sheet, &|_| ())?;
    common::listing(descent_reader::answer(
        &unpacked.text,
        &json!({ "takes": [], "sheets": unpacked.sheets }),
        &json!({}),
        &|_| (),
    ))
}

#[test]
fn a_class_workbook_gives_its_table() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("About").unwrap().write(0, 0, "Measured in spring").unwrap();
    let sheet = workbook.add_worksheet().set_name("7b").unwrap();
    sheet.merge_range(0, 1, 0, 4, "Class 7b", &Format::new()).unwrap();
    sheet.write_row(2, 1, ["when", "height", "shoe", "club,\nteam"]).unwrap();
    for (row, (height, shoe)) in [(1.585, "36,5"), (1.63, "38"), (1.725, "41")].into_iter().enumerate() {
        let (day, row) = (ExcelDateTime::from_ymd(2024, 5, 3 + row as u8).unwrap(), row as u32 + 3);
        sheet.write_with_format(row, 1, &day, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
        sheet.write(row, 2, height).unwrap().write(row, 3, shoe).unwrap().write(row, 4, row == 4).unwrap();
    }
    sheet.write(5, 2, Formula::new("=1+0.725").set_result("1.725")).unwrap();
    sheet.write(4, 7, "check this").unwrap().write(7, 1, "Mean").unwrap().write(7, 2, 1.65).unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let table = "when:2024-05-03:2024-05-04:2024-05-05,height,shoe,club%2C team:false:true;2024-05-03,1.585,36.5,false;2024-05-04,1.63,38,true;2024-05-05,1.725,41,false";
    assert_eq!(read(&bytes, None).as_deref(), Ok(table));
    assert!(read(&bytes, Some("7c")).unwrap_err().contains("“About”, “7b”"));
    assert!(read(&bytes[..bytes.len() / 2], None).unwrap_err().contains("damaged"));
}

#[test]
fn cells_merged_downwards_read_as_if_each_were_filled() {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 1, 3, "Beans", &plain).unwrap();
    sheet.write_row(2, 0, ["soil", "height", "shelf", "light"]).unwrap();
    let merges = [
        (3, 4, 0, "clay"),
        (5, 6, 0, "sand"),
        (3, 5, 2, "top, left"),
        (3, 4, 3, "sun"),
        (5, 9_000, 3, "shade"),
    ];
    for (first, last, column, text) in merges {
        sheet.merge_range(first, column, last, column, text, &plain).unwrap();
    }
    sheet.write_column(3, 1, [4, 5, 7, 9]).unwrap();
    let text = unpack(&workbook.save_to_buffer().unwrap(), None, &|_| ()).unwrap().text;
    let rows =
        "clay,4,\"top, left\",sun\nclay,5,\"top, left\",sun\nsand,7,\"top, left\",shade\nsand,9,,shade";
    assert_eq!(String::from_utf8(text).unwrap(), format!("Beans\n\nsoil,height,shelf,light\n{rows}"));
}

#[test]
fn a_header_of_two_rows_with_merged_cells_names_every_column() {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 1, 0, "age", &plain).unwrap().merge_range(0, 1, 0, 2, "Marks", &plain).unwrap();
    sheet.write_row(1, 1, ["first", "second"]).unwrap();
    sheet.write_row_matrix(2, 0, [[11, 4, 6], [12, 8, 3], [14, 5, 9]]).unwrap();
    let table = read(&workbook.save_to_buffer().unwrap(), None);
    assert_eq!(table.as_deref(), Ok("age,first,second;11,4,6;12,8,3;14,5,9"));
}

#[test]
fn a_cell_in_the_far_corner_is_refused() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, 1).unwrap().write(1_048_575, 16_383, 1).unwrap();
    assert!(read(&workbook.save_to_buffer().unwrap(), None).unwrap_err().contains("250 columns"));
}

#[test]
fn a_zip_that_says_it_is_huge_or_lies_that_it_is_small_is_refused() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&[b' '; 1 << 20]).unwrap();
    let honest = zip.finish().unwrap().into_inner();
    for (claimed, cause) in [(4_000_000_000_u32, "more than 500 MB"), (100, "damaged")] {
        let mut bytes = honest.clone();
        for at in (0..honest.len() - 4).filter(|&at| honest[at..at + 4] == (1_u32 << 20).to_le_bytes()) {
            bytes[at..at + 4].copy_from_slice(&claimed.to_le_bytes());
        }
        assert!(read(&bytes, None).unwrap_err().contains(cause));
    }
}
