//! Moodle's offline grading worksheet, filled in.
//!
//! Its titles are in the site's language, so the columns are found by what they hold. The first
//! ends in the participant's number, and the one for the mark comes right before the maximum.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::ledger::Record;
use crate::host::delivery::has_ending;
use crate::native::files;
use crate::project::Assignment;
use crate::text::{clean, decode};

/// Before it come the participant, and their name or their status.
const FIRST_GROUP_COLUMN: usize = 2;

pub struct Worksheet {
    name: String,
    /// The first has the titles.
    rows: Vec<Vec<String>>,
    maximum: usize,
}

impl Worksheet {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(
            !has_ending(path, &[".xlsx", ".xls", ".ods"]),
            "{name} no es un .csv: sirve la hoja tal como la da Moodle, o guardada como CSV UTF-8"
        );
        let (text, _) = decode(path, &files::read_bytes(path)?)?;
        let found = [b',', b';', b'\t'].into_iter().find_map(|separator| {
            let rows = table(&text, separator)?;
            let maximum = column_of_the_maximum(&rows[1..])?;
            Some(Self { name: name.clone(), rows, maximum })
        });
        found.with_context(|| {
            format!(
                "{name} no parece una hoja de calificaciones de Moodle: tiene que conservar \
                 sus columnas, con el participante en la primera y la calificación junto a la máxima. \
                 No sirve la de una tarea que se califica con una escala"
            )
        })
    }

    /// As Moodle reads it, and the students who have no row in it.
    pub fn filled(
        mut self,
        assignment: &Assignment,
        records: &[Record],
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let (owners, mut placed) = (self.owners(records), HashSet::new());
        for (row, record) in self.rows[1..].iter_mut().zip(owners) {
            let Some(record) = record else { continue };
            let mark = record.mark(assignment).value().zip(number(&row[self.maximum]));
            // Moodle reads a point in any language, and a comma only where that is the custom.
            row[self.maximum - 1] =
                mark.map_or(String::new(), |(mark, most)| format!("{:.2}", mark * most / 10.0));
            placed.insert(&record.key);
        }
        ensure!(
            !placed.is_empty(),
            "nadie del informe está en {}: tiene que ser de la misma tarea de Moodle que las \
             entregas, y estas tienen que conservar el nombre de sus carpetas",
            self.name
        );
        let missing = records.iter().filter(|it| !placed.contains(&it.key));
        let missing = missing.map(|it| it.name.clone()).collect();
        let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
        self.rows.iter().try_for_each(|row| csv.write_record(row))?;
        Ok((csv.into_inner()?, missing))
    }

    /// Whose mark goes in each row. A group's folder has the group's number, which may also be some
    /// participant's. So a group goes by its name, which is in each of its members' rows.
    fn owners<'a>(&self, records: &'a [Record]) -> Vec<Option<&'a Record>> {
        let from_moodle = || records.iter().filter_map(|it| Some((it.moodle.as_ref()?, it)));
        let by_number: HashMap<&str, &Record> =
            from_moodle().map(|(moodle, record)| (&*moodle.number, record)).collect();
        let by_name: HashMap<String, &Record> =
            from_moodle().map(|(_, record)| (letters(&record.name), record)).collect();
        let student = |row: &Vec<String>| by_number.get(participant(row)?).copied();
        let group = |row: &Vec<String>| {
            let cells = row[..self.maximum - 1].iter().skip(FIRST_GROUP_COLUMN);
            cells
                .map(|it| letters(it))
                .filter(|it| !it.is_empty())
                .find_map(|it| by_name.get(&it).copied())
        };
        let is_named = |row| student(row).is_some_and(|it| letters(&it.name) == letters(&row[1]));
        let rows = &self.rows[1..];
        if !rows.iter().any(is_named) && rows.iter().any(|row| group(row).is_some()) {
            rows.iter().map(group).collect()
        } else {
            rows.iter().map(student).collect()
        }
    }
}

/// Moodle leaves some signs out of a folder's name.
fn letters(name: &str) -> String {
    clean(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// From the titles on, with no empty row. Moodle refuses rows of different lengths.
fn table(text: &str, separator: u8) -> Option<Vec<Vec<String>>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let mut rows: Vec<Vec<String>> =
        reader.from_reader(text.as_bytes()).deserialize().collect::<Result<_, _>>().ok()?;
    rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    let titles = rows.iter().position(|row| participant(row).is_some())?.checked_sub(1)?;
    let mut rows = rows.split_off(titles);
    let width = rows.iter().map(Vec::len).max()?;
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    Some(rows)
}

fn participant(row: &[String]) -> Option<&str> {
    // A title such as `TP 1` has its row to itself.
    row.iter().filter(|cell| !cell.trim().is_empty()).nth(1)?;
    let first = row[0].trim_end();
    let digits = &first[first.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    if digits.is_empty() { None } else { Some(digits) }
}

/// The last that has a positive number in every row, after one that has numbers or nothing. Those
/// further on hold dates and texts.
fn column_of_the_maximum(rows: &[Vec<String>]) -> Option<usize> {
    let rows: Vec<&Vec<String>> = rows.iter().filter(|row| participant(row).is_some()).collect();
    (2..rows.iter().map(|row| row.len()).min()?).rev().find(|&column| {
        rows.iter().all(|row| {
            let mark = row[column - 1].trim();
            number(&row[column]).is_some_and(|most| most > 0.0)
                && (mark.is_empty() || number(mark).is_some())
        })
    })
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
