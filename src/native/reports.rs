//! `--informe`: a workbook of marks, a page of feedback for each student, and what goes back to
//! Moodle.
//!
//! The folder grows from run to run. What the teacher types lives in the workbook, and is read back
//! each time. The rest is in a hidden ledger: each student's results, and the checksums of what was
//! written. A file with another checksum has been edited, and is never lost.

mod reading;
mod subject;
mod workbook;
mod worksheet;

mod ledger;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ledger::{LEDGER, Ledger, Record};
use reading::Row;
use worksheet::Worksheet;

use super::{files, parallel, signals};
use crate::project::class::Student;
use crate::project::feedback::markdown;
use crate::project::report::Results;
use crate::project::{Assignment, Verdict, download};
use crate::text::{UniqueNames, listed_within};

const WORKBOOK: &str = "notas.xlsx";
/// What LibreOffice offers to save it as.
const OTHER_FORMAT: &str = "notas.ods";
const WORKSHEET: &str = "planilla.csv";
const FEEDBACK: &str = "devoluciones.zip";
/// Each write waits for the disk, so several go at once.
const WRITERS: usize = 8;
/// In characters.
const MAX_LISTED: usize = 500;

pub fn holds_reports(folder: &Path) -> bool {
    folder.join(LEDGER).exists()
}

/// Those that a report put there.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    Ledger::read(folder).unwrap_or_default().files.keys().map(|name| folder.join(name)).collect()
}

pub struct Report {
    folder: PathBuf,
    ledger: Ledger,
    /// The workbook as it was found, and its rows.
    workbook: Option<Vec<u8>>,
    rows: Vec<Row>,
    worksheet: Option<Worksheet>,
}

#[derive(Default)]
struct Plan {
    writes: Vec<(String, Vec<u8>)>,
    /// The files that are out of date, and stay as they are because somebody has edited them.
    edited: Vec<String>,
}

impl Report {
    pub fn open(folder: &Path, worksheet: Option<&Path>) -> Result<Self> {
        let ledger = Ledger::read(folder)?;
        let (path, earlier) = (folder.join(WORKBOOK), folder.join(WORKSHEET));
        let workbook = contents(&path)?;
        let rows = workbook.as_ref().map(|bytes| reading::rows(&path, bytes)).transpose()?;
        let rows = rows.unwrap_or_default();
        // One that was filled in before would otherwise keep its old marks.
        let is_ours = ledger.files.contains_key(WORKSHEET) && earlier.exists();
        let worksheet = worksheet.or(if is_ours { Some(&earlier) } else { None });
        let worksheet = worksheet.map(Worksheet::read).transpose()?;
        Ok(Self { folder: folder.into(), ledger, workbook, rows, worksheet })
    }

    /// Gives each verdict what the teacher has typed, and answers the lines to tell them. It writes
    /// all that it can, and then fails if it had to leave an edited file as it was.
    pub fn write(mut self, results: &mut Results, students: &[Student]) -> Result<Vec<String>> {
        let Results { assignment, class } = results;
        ensure!(
            self.ledger.is_of(assignment, &self.rows),
            "{} tiene las notas de un enunciado distinto, y no se sabe si es el mismo trabajo: no \
             se tocó nada. Hay que elegir otra carpeta con --informe. Si es el mismo trabajo, \
             copiar ahí {WORKBOOK} conserva lo escrito a mano",
            self.folder.display()
        );
        let mut remarks = self.take_in(assignment, class, students)?;
        let (records, mut plan, mut pages) =
            (self.ledger.students.clone(), Plan::default(), Vec::new());
        for record in &records {
            let path = self.folder.join(&record.page);
            let page = match page(assignment, record) {
                Some(page) => self.plan(&record.page, page.into_bytes(), &mut plan)?,
                None => contents(&path)?.unwrap_or_default(),
            };
            pages.push((record, page));
        }
        self.plan(FEEDBACK, feedback_zip(&pages)?, &mut plan)?;
        if let Some(worksheet) = self.worksheet.take() {
            let (filled, missing) = worksheet.filled(assignment, &records)?;
            self.plan(WORKSHEET, filled, &mut plan)?;
            let why = "No se pasaron a la planilla, porque ninguna fila tiene su número de Moodle \
                       o porque falta corregir su entrega en esta carpeta";
            remarks.extend(named(&missing).map(|who| format!("{why}: {who}")));
        }
        let workbook = workbook::of(assignment, &records)?;

        let folder = &self.folder;
        fs::create_dir_all(folder).map_err(|error| files::failure("crear", folder, &error))?;
        let _whole = signals::postpone_end();
        remarks.extend(self.keep_edited_workbook()?);
        self.ledger.note(WORKBOOK, &workbook);
        // It goes first, so that whatever a full disk lets through is known to be ours.
        self.ledger.write(&self.folder)?;
        files::write_atomically(&self.folder.join(WORKBOOK), &workbook)?;
        self.carry_out(&plan).map(|()| remarks)
    }

    fn take_in(
        &mut self,
        assignment: &Assignment,
        class: &mut [Verdict],
        students: &[Student],
    ) -> Result<Vec<String>> {
        let is_edited = self.workbook.as_ref().is_some_and(|it| !self.ledger.wrote(WORKBOOK, it));
        let mut deleted = if is_edited { self.ledger.keep_only(&self.rows) } else { Vec::new() };
        deleted.retain(|name| students.iter().all(|student| student.name != *name));
        self.check_that_it_has_an_owner(assignment, students)?;
        let rows = std::mem::take(&mut self.rows);
        let worse = self.ledger.update(assignment, class, students, rows)?;
        self.adopt_old_pages()?;
        let other_format = self.folder.join(OTHER_FORMAT).exists().then(|| {
            format!(
                "No se lee {OTHER_FORMAT}: lo que se escriba ahí hay que guardarlo como {WORKBOOK}"
            )
        });
        let to_review = self.ledger.students.iter().filter(|record| record.needs_review());
        let remarks = [
            named(&deleted)
                .map(|who| format!("Salen del informe, porque ya no están en {WORKBOOK}: {who}")),
            named(&worse).map(|who| {
                format!(
                    "Esta entrega da menos que la que había en el informe, y la reemplaza: {who}. \
                     Si vale la otra, hay que volver a corregirla"
                )
            }),
            named(&Vec::from_iter(to_review.map(|record| &record.name))).map(|who| {
                format!(
                    "Cambió la entrega de {who}, y sigue valiendo lo escrito a mano para la \
                     anterior. Hay que revisarlo en {WORKBOOK}: este aviso se va al cambiar sus \
                     puntos, su nota a mano o su comentario"
                )
            }),
            other_format,
            named(&self.ledger.outdated(assignment))
                .map(|who| format!("Falta volver a corregir, con este enunciado, a {who}")),
        ];
        Ok(remarks.into_iter().flatten().collect())
    }

    /// Everybody's file has the name that the statement gives, so the next late student's would take
    /// this one's row.
    fn check_that_it_has_an_owner(&self, assignment: &Assignment, new: &[Student]) -> Result<()> {
        let [Student { name, .. }] = new else { return Ok(()) };
        let mut named = assignment.statements.iter().flat_map(|it| &it.options.solucion);
        ensure!(
            !named.any(|file| file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name)))
                || self.ledger.students.iter().all(|record| record.name == *name),
            "no se agregó {name} al informe, porque ese nombre no dice de quién es: hay que \
             ponerle el de quien lo entregó, o usar su zip de Moodle"
        );
        Ok(())
    }

    /// A ledger of format 1 has no feedback. To show what the teacher has typed, a page of that
    /// time is written again, with all that follows its name and its mark.
    fn adopt_old_pages(&mut self) -> Result<()> {
        for at in 0..self.ledger.students.len() {
            let Record { page, feedback, typed, .. } = &self.ledger.students[at];
            if feedback.is_none()
                && !typed.is_empty()
                && let Some(old) = contents(&self.folder.join(page))?
                && self.ledger.wrote(page, &old)
            {
                let rest = String::from_utf8_lossy(&old).splitn(4, '\n').nth(3).map(str::to_owned);
                self.ledger.students[at].feedback = rest;
            }
        }
        Ok(())
    }

    /// Answers what the file will hold.
    fn plan(&mut self, name: &str, new: Vec<u8>, plan: &mut Plan) -> Result<Vec<u8>> {
        match contents(&self.folder.join(name))? {
            Some(old) if old == new => {}
            Some(old) if !self.ledger.wrote(name, &old) => {
                // An edit that was made on what would be written now is up to date.
                if !self.ledger.wrote_last(name, &new) {
                    plan.edited.push(name.to_owned());
                }
                return Ok(old);
            }
            _ => plan.writes.push((name.to_owned(), new.clone())),
        }
        self.ledger.note(name, &new);
        Ok(new)
    }

    fn carry_out(&self, Plan { writes, edited }: &Plan) -> Result<()> {
        let save = |(name, bytes): &(String, Vec<u8>)| {
            files::write_atomically(&self.folder.join(name), bytes)
        };
        let mut outcomes = Vec::new();
        parallel::in_order(writes.iter(), WRITERS, save, |outcome| outcomes.push(outcome))?;
        outcomes.into_iter().collect::<Result<()>>()?;
        ensure!(
            edited.is_empty(),
            "en {} no se puso al día lo que alguien editó: {}. Para rehacerlo, hay que borrarlo o \
             cambiarle el nombre",
            self.folder.display(),
            listed_within(edited, MAX_LISTED)
        );
        Ok(())
    }

    /// Only its cells are read back, and it may have notes, colours or other sheets.
    fn keep_edited_workbook(&self) -> Result<Option<String>> {
        let found = contents(&self.folder.join(WORKBOOK))?;
        ensure!(
            found == self.workbook,
            "{WORKBOOK} cambió mientras se corregía, y no se tocó: hay que repetir el comando"
        );
        let Some(edited) = found.filter(|bytes| !self.ledger.wrote(WORKBOOK, bytes)) else {
            return Ok(None);
        };
        for number in 1.. {
            let name = format!("notas-anterior-{number}.xlsx");
            let copy = self.folder.join(&name);
            if files::create(&copy, &edited)?
                || files::read_bytes(&copy).is_ok_and(|it| it == edited)
            {
                return Ok(Some(format!(
                    "Se leyó lo escrito en {WORKBOOK}, y quedó una copia en {name}"
                )));
            }
        }
        Ok(None)
    }
}

/// `None` if there is nobody to name.
fn named(students: &[impl AsRef<str>]) -> Option<String> {
    (!students.is_empty()).then(|| listed_within(students, MAX_LISTED))
}

/// `None` for a student of whom only the workbook tells.
fn page(assignment: &Assignment, record: &Record) -> Option<String> {
    let heading =
        markdown::heading(&record.name, assignment, &record.mark(assignment), &record.typed);
    Some(heading + record.feedback.as_deref()?)
}

/// Moodle's importer finds each student by the name of the folder, as it came in the download.
fn feedback_zip(pages: &[(&Record, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut folders = UniqueNames::default();
    download::zipped(pages.iter().filter(|(_, page)| !page.is_empty()).map(|(record, page)| {
        let own = record.page.trim_end_matches(".md");
        let folder = folders.claim(record.moodle.as_ref().map_or(own, |moodle| &moodle.folder));
        (format!("{folder}/devolucion.md"), &page[..])
    }))
}

/// `None` if there is no such file.
fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.symlink_metadata().is_ok() { files::read_bytes(path).map(Some) } else { Ok(None) }
}
