//! Reads `notas.xlsx` back, however its rows and columns have been moved.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use calamine::{Data, DataRef, ExcelDateTime, Reader, Xlsx};

use crate::project::{COMMENT, OVERRIDE, Typed, weighted_share};
use crate::text::clean;

pub const MARKS_SHEET: &str = "Notas";
pub const CASES_SHEET: &str = "Casos";
pub const NAME: &str = "Estudiante";
pub const MARK: &str = "Nota";
pub const PASSED: &str = "Casos bien";
pub const REASON: &str = "Motivo";
/// These two columns are hidden. The second tells whether somebody has typed over the mark.
pub const KEY: &str = "Clave (no editar)";
pub const WRITTEN: &str = "Nota escrita (no editar)";

pub struct Row {
    pub name: String,
    pub key: Option<String>,
    /// Every cell that is not ours, in the teacher's own columns too.
    pub typed: Typed,
    /// By the name of each case.
    pub passed: HashMap<String, bool>,
    /// How much of the cases' weight that comes to.
    pub share: Option<f64>,
    pub reason: String,
}

/// The cells of each row that has any, by their column.
type Sheet = Vec<Vec<(u32, String)>>;

pub fn rows(path: &Path, bytes: &[u8]) -> Result<Vec<Row>> {
    let read = || -> Result<Vec<Row>> {
        let mut book =
            Xlsx::new(Cursor::new(bytes)).ok().context("está dañado, o no es un .xlsx")?;
        let weights: HashMap<String, f64> =
            (sheet(&mut book, CASES_SHEET).unwrap_or_default().iter())
                .filter_map(|row| Some((row.first()?.1.clone(), row.get(1)?.1.parse().ok()?)))
                .collect();
        let marks = sheet(&mut book, MARKS_SHEET)
            .with_context(|| format!("no tiene la hoja «{MARKS_SHEET}»"))?;
        let header = marks.iter().position(|row| row.iter().any(|(_, text)| text == NAME));
        let header = header.with_context(|| format!("no tiene la columna «{NAME}»"))?;
        let columns = Columns::of(&marks[header], weights);
        Ok(marks[header + 1..].iter().filter_map(|cells| columns.row(cells)).collect())
    };
    read().map_err(|why| {
        anyhow::anyhow!(
            "no se puede leer {}: {why}. No se tocó nada; para empezar otra planilla de notas, hay \
             que cambiarle el nombre",
            path.display()
        )
    })
}

/// Cell by cell, since one stray cell far away would make a whole grid huge.
fn sheet(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Option<Sheet> {
    let (mut cells, mut rows, mut last) =
        (book.worksheet_cells_reader(name).ok()?, Sheet::new(), None);
    while let Some(cell) = cells.next_cell().ok()? {
        let (row, column) = cell.get_position();
        let text = match cell.get_value() {
            // A spreadsheet takes 7/10 for a date, whose number must not pass for a mark.
            DataRef::DateTime(date) => legible(date),
            value => clean(Data::from(value.clone()).to_string().trim()),
        };
        if text.is_empty() {
            continue;
        }
        if last.replace(row) != Some(row) {
            rows.push(Vec::new());
        }
        rows.last_mut()?.push((column, text));
    }
    Some(rows)
}

fn legible(date: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
    match (date.as_f64() >= 1.0, hour > 0 || minute > 0) {
        (true, true) => format!("{day}/{month}/{year} {hour}:{minute:02}"),
        (true, false) => format!("{day}/{month}/{year}"),
        (false, _) => format!("{hour}:{minute:02}"),
    }
}

struct Columns {
    titles: HashMap<u32, String>,
    /// The column of each case, with its name and its weight.
    cases: HashMap<u32, (String, f64)>,
}

impl Columns {
    /// A case may be called as one of our columns is, and then it is the second of the two.
    fn of(header: &[(u32, String)], weights: HashMap<String, f64>) -> Self {
        let mut columns = Self { titles: HashMap::new(), cases: HashMap::new() };
        for (column, title) in header {
            let is_ours = [NAME, MARK, PASSED, REASON, OVERRIDE, COMMENT].contains(&&**title);
            match weights.get(title) {
                Some(&weight) if !is_ours || columns.has(title) => {
                    columns.cases.insert(*column, (title.clone(), weight));
                }
                _ => drop(columns.titles.insert(*column, title.clone())),
            }
        }
        columns
    }

    fn has(&self, title: &str) -> bool {
        self.titles.values().any(|its| its == title)
    }

    /// `None` for a row that is no student's, as one with the class's average.
    fn row(&self, cells: &[(u32, String)]) -> Option<Row> {
        let (mut typed, mut passed) = (Typed::new(), HashMap::new());
        for (column, text) in cells {
            if let Some((case, _)) = self.cases.get(column) {
                passed.insert(case.clone(), text == "1");
            } else if let Some(title) = self.titles.get(column) {
                typed.entry(title.clone()).or_insert_with(|| text.clone());
            }
        }
        let [name, mark, _, reason, key, written] =
            [NAME, MARK, PASSED, REASON, KEY, WRITTEN].map(|title| typed.remove(title));
        let share = self.share(&passed);
        let number = |text: &Option<String>| text.as_ref()?.parse::<f64>().ok();
        let was = match (self.has(WRITTEN), self.has(OVERRIDE)) {
            (true, _) => number(&written),
            (false, true) => number(&mark),
            // The first release's workbook.
            (false, false) => share.map(|share| 10.0 * share),
        };
        let is_as_written =
            |text| was.zip(number(&text)).is_some_and(|(a, b)| (a - b).abs() < 0.0051);
        let has_new_override =
            typed.get(OVERRIDE).is_some_and(|it| !is_as_written(Some(it.clone())));
        // A mark that is typed over ours is the teacher's own.
        if !is_as_written(mark.clone()) && !has_new_override {
            typed.extend(mark.map(|mark| (OVERRIDE.to_owned(), mark)));
        }
        let name = name.or(key.clone())?;
        Some(Row { name, key, typed, passed, share, reason: reason.unwrap_or_default() })
    }

    fn share(&self, passed: &HashMap<String, bool>) -> Option<f64> {
        let result = |(case, weight): &(String, f64)| Some((*weight, *passed.get(case)?));
        let results: Vec<_> = self.cases.values().map(result).collect::<Option<_>>()?;
        (!results.is_empty()).then(|| weighted_share(&results))
    }
}
