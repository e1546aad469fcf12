//! `notas.xlsx`. Each cell says whether it is a number or a text, so no locale misreads a mark and
//! no name is taken for a formula.

use anyhow::{Result, anyhow};
use rust_xlsxwriter::{Color, Format, FormatAlign, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use crate::text::{one_line, shorten};
use crate::transcript::report::Results;

const TITLES: [&str; 4] = ["Estudiante", "Nota", "Casos bien", "Motivo"];
const CASE_WIDTH: usize = 16;
const HEADER: Color = Color::RGB(0xDD_E6F0);
const FAILED: Color = Color::RGB(0xF8_D7DA);
const UNMARKED: Color = Color::RGB(0xFF_F3CD);

pub fn of(results: &Results) -> Result<Vec<u8>> {
    let build = || {
        let mut workbook = Workbook::new();
        marks(workbook.add_worksheet().set_name("Notas")?, results)?;
        cases(workbook.add_worksheet().set_name("Casos")?, results)?;
        workbook.save_to_buffer()
    };
    build().map_err(|_| anyhow!("son demasiados casos para una planilla"))
}

/// A row for each student. A case's column holds 1 or 0, and nothing for a student with no mark.
fn marks(sheet: &mut Worksheet, Results { cases, class }: &Results) -> Result<(), XlsxError> {
    header(sheet, TITLES.into_iter().chain(cases.iter().map(|case| &*case.name)))?;
    let plain = Format::new().set_align(FormatAlign::VerticalCenter);
    let centred = plain.clone().set_align(FormatAlign::Center);
    let (failed, decimal) =
        (centred.clone().set_background_color(FAILED), centred.clone().set_num_format("0.00"));
    for (graded, row) in class.iter().zip(1..) {
        let mark = graded.mark(cases);
        let words = match mark {
            Some(_) => plain.clone(),
            None => plain.clone().set_background_color(UNMARKED),
        };
        sheet.write_string_with_format(row, 0, cell(&graded.name), &words)?;
        sheet.write_string_with_format(row, 3, cell(&graded.reason(cases)), &words)?;
        let Some(mark) = mark else {
            sheet.write_blank(row, 1, &words)?.write_blank(row, 2, &words)?;
            continue;
        };
        sheet.write_number_with_format(row, 1, mark, &decimal.clone().set_bold())?;
        sheet.write_number_with_format(row, 2, graded.passed() as f64, &centred)?;
        for (failures, column) in graded.cases.iter().zip(TITLES.len() as u16..) {
            let (points, format) = if failures.is_empty() { (1, &centred) } else { (0, &failed) };
            sheet.write_number_with_format(row, column, points, format)?;
        }
    }
    let last_column = (TITLES.len() + cases.len() - 1) as u16;
    let reasons: Vec<String> = class.iter().map(|graded| graded.reason(cases)).collect();
    sheet.set_column_range_width(1, last_column, CASE_WIDTH as f64)?;
    sheet.set_column_width(3, width(reasons.iter().map(String::as_str)))?;
    // LibreOffice does not make a row taller to fit the text that wraps in it.
    let lines = cases.iter().map(|case| textwrap::wrap(&case.name, CASE_WIDTH - 3).len()).max();
    sheet.set_row_height(0, 15.0 * lines.unwrap_or(1).min(10) as f64)?;
    sheet.set_column_width(0, width(class.iter().map(|graded| &*graded.name)))?;
    sheet.autofilter(0, 0, class.len() as u32, last_column)?.set_freeze_panes(1, 2)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

/// A row for each case, to see which ones the class found hard.
fn cases(sheet: &mut Worksheet, results: &Results) -> Result<(), XlsxError> {
    header(sheet, ["Caso", "Peso", "Lo pasan"].into_iter())?;
    for (index, (case, row)) in results.cases.iter().zip(1..).enumerate() {
        sheet.write_string(row, 0, cell(&case.name))?;
        sheet.write_number(row, 1, case.weight)?;
        sheet.write_number(row, 2, results.passing(index) as f64)?;
    }
    sheet.set_column_width(0, width(results.cases.iter().map(|case| &*case.name)))?;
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
