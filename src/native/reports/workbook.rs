//! `notas.xlsx`. Each cell says whether it is a number or a text, so no locale misreads a mark and
//! no name is taken for a formula.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::ledger::Record;
use super::reading::{CASES_SHEET, KEY, MARK, MARKS_SHEET, NAME, PASSED, REASON, WRITTEN};
use crate::project::{Assignment, COMMENT, OVERRIDE};
use crate::text::{one_line, shorten};

const TITLES: [&str; 4] = [NAME, MARK, PASSED, REASON];
const CASE_WIDTH: usize = 16;
const HEADER: Color = Color::RGB(0xDD_E6F0);
const FAILED: Color = Color::RGB(0xF8_D7DA);
const UNMARKED: Color = Color::RGB(0xFF_F3CD);
const TO_FILL: Color = Color::RGB(0xE6_F4EA);

pub fn of(assignment: &Assignment, records: &[Record]) -> Result<Vec<u8>> {
    let build = || {
        let mut workbook = Workbook::new();
        marks(workbook.add_worksheet().set_name(MARKS_SHEET)?, assignment, records)?;
        cases(workbook.add_worksheet().set_name(CASES_SHEET)?, assignment, records)?;
        workbook.save_to_buffer()
    };
    build().map_err(|_| anyhow!("son demasiados casos para una planilla"))
}

/// The titles of the cells that the teacher fills in, with any column that they have added.
fn to_fill<'a>(assignment: &'a Assignment, records: &'a [Record]) -> Vec<&'a str> {
    let parts = assignment.by_hand.iter().map(|part| &*part.name);
    let mut titles: Vec<&str> = parts.chain([OVERRIDE, COMMENT]).collect();
    let mut added: BTreeSet<&str> =
        records.iter().flat_map(|it| it.typed.keys()).map(|it| &**it).collect();
    added.retain(|title| !titles.contains(title));
    titles.extend(added);
    titles
}

/// A row for each student. A case's column holds 1 or 0, and nothing if it was not checked.
fn marks(
    sheet: &mut Worksheet,
    assignment: &Assignment,
    records: &[Record],
) -> Result<(), XlsxError> {
    let (to_fill, cases) =
        (to_fill(assignment, records), assignment.cases.iter().map(|it| &*it.name));
    let titles: Vec<&str> =
        TITLES.into_iter().chain(to_fill.clone()).chain(cases).chain([KEY, WRITTEN]).collect();
    header(sheet, titles.iter().copied())?;
    let (first_case, key_column) =
        ((TITLES.len() + to_fill.len()) as u16, (titles.len() - 2) as u16);
    let plain = Format::new().set_align(FormatAlign::VerticalCenter);
    let centred = plain.clone().set_align(FormatAlign::Center);
    let failed = centred.clone().set_background_color(FAILED);
    let decimal = centred.clone().set_num_format("0.00").set_bold();
    let unmarked = plain.clone().set_background_color(UNMARKED);
    let open = plain.clone().set_background_color(TO_FILL).set_border(FormatBorder::Hair);
    let reasons: Vec<String> = records.iter().map(|record| record.reason(assignment)).collect();
    for ((record, reason), row) in records.iter().zip(&reasons).zip(1..) {
        let mark = record.mark(assignment).value();
        let words = if mark.is_some() && !record.needs_review() { &plain } else { &unmarked };
        sheet.write_string_with_format(row, 0, cell(&record.name), words)?;
        sheet.write_blank(row, 1, words)?.write_blank(row, 2, words)?;
        sheet.write_string_with_format(row, 3, cell(reason), words)?;
        sheet.write_string(row, key_column, &record.key)?;
        if let Some(mark) = mark {
            sheet.write_number_with_format(row, 1, mark, &decimal)?;
            sheet.write_number(row, key_column + 1, mark)?;
        }
        for (&title, column) in to_fill.iter().zip(TITLES.len() as u16..) {
            let typed = record.typed.get(title).map_or("", String::as_str);
            match typed.parse::<f64>() {
                // So `007` stays as it was typed.
                Ok(number) if number.is_finite() && number.to_string() == typed => {
                    sheet.write_number_with_format(row, column, number, &open)?
                }
                _ => sheet.write_string_with_format(row, column, typed, &open)?,
            };
        }
        if !record.passed.is_empty() {
            let count = record.passed.iter().filter(|passed| **passed).count();
            sheet.write_number_with_format(row, 2, count as f64, &centred)?;
        }
        for (&passed, column) in record.passed.iter().zip(first_case..) {
            let (points, format) = if passed { (1, &centred) } else { (0, &failed) };
            sheet.write_number_with_format(row, column, points, format)?;
        }
    }
    sheet.set_column_range_width(1, key_column - 1, CASE_WIDTH as f64)?;
    sheet.set_column_width(0, width(records.iter().map(|record| &*record.name)))?;
    sheet.set_column_width(3, width(reasons.iter().map(String::as_str)).min(70.0))?;
    sheet.set_column_width((TITLES.len() + assignment.by_hand.len() + 1) as u16, 40)?;
    sheet.set_column_range_hidden(key_column, key_column + 1)?;
    // LibreOffice does not make a row taller to fit the text that wraps in it.
    let lines = titles.iter().map(|title| textwrap::wrap(title, CASE_WIDTH - 3).len()).max();
    sheet.set_row_height(0, 15.0 * lines.unwrap_or(1).min(10) as f64)?;
    // The hidden columns have to move with their rows when these are sorted.
    sheet.autofilter(0, 0, records.len() as u32, key_column + 1)?.set_freeze_panes(1, 2)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

/// A row for each case, to see which ones the class found hard.
fn cases(
    sheet: &mut Worksheet,
    assignment: &Assignment,
    records: &[Record],
) -> Result<(), XlsxError> {
    header(sheet, ["Caso", "Peso", "Lo pasan"].into_iter())?;
    for (index, (case, row)) in assignment.cases.iter().zip(1..).enumerate() {
        let passing = records.iter().filter(|it| it.passed.get(index) == Some(&true)).count();
        sheet.write_string(row, 0, cell(&case.name))?;
        sheet.write_number(row, 1, case.weight)?;
        sheet.write_number(row, 2, passing as f64)?;
    }
    sheet.set_column_width(0, width(assignment.cases.iter().map(|case| &*case.name)))?;
    sheet.set_column_range_width(1, 2, 12)?;
    Ok(())
}

fn header<'a>(
    sheet: &mut Worksheet,
    titles: impl Iterator<Item = &'a str>,
) -> Result<(), XlsxError> {
    let format = Format::new().set_bold().set_text_wrap().set_background_color(HEADER);
    let format = format.set_align(FormatAlign::Top).set_align(FormatAlign::Center);
    for (title, column) in titles.zip(0..) {
        sheet.write_string_with_format(0, column, cell(title), &format)?;
    }
    Ok(())
}

fn cell(text: &str) -> String {
    shorten(&one_line(text), 1000).into_owned()
}

/// In characters.
fn width<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    texts.map(|text| text.width() + 3).max().unwrap_or(0).clamp(14, 120) as f64
}
