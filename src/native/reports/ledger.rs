//! The hidden file in which a report remembers its students, and what it wrote.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::reading::Row;
use super::subject::{Subject, has_the_titles};
use crate::native::files;
use crate::project::class::{Moodle, Student};
use crate::project::feedback::markdown;
use crate::project::{Assignment, COMMENT, Mark, OVERRIDE, Typed, Verdict, weighted_share};
use crate::text::{UniqueNames, alphabetical};

pub const LEDGER: &str = ".pepita-informe";
const FORMAT: u32 = 2;
const NOTICE: &str = "la entrega cambió: revisa lo escrito a mano, que era para la anterior";

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    format: u32,
    /// For each file, the checksums that it has been given. The latest is last.
    pub files: BTreeMap<String, Vec<u32>>,
    pub students: Vec<Record>,
    subject: Option<Subject>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// What finds them again in a later run, and in the workbook.
    pub key: String,
    pub name: String,
    pub moodle: Option<Moodle>,
    /// The name of their page of feedback, and its text after the mark.
    pub page: String,
    pub feedback: Option<String>,
    /// The checksum of the cases that they were graded with, and which of those passed.
    cases: u32,
    pub passed: Vec<bool>,
    share: Option<f64>,
    reason: String,
    /// The checksums of their delivery, and of the one that they had when `by_hand` last changed.
    delivery: Option<u32>,
    reviewed: Option<u32>,
    /// Their row came from another report with the notice, and `by_hand` has not changed since.
    #[serde(default)]
    has_copied_notice: bool,
    /// The marks and the comment in `typed`, as they were last read.
    #[serde(default)]
    by_hand: Typed,
    /// It lives in the workbook.
    #[serde(skip)]
    pub typed: Typed,
}

impl Record {
    pub fn mark(&self, assignment: &Assignment) -> Mark {
        Mark::of(assignment, self.share, &self.typed)
    }

    pub fn reason(&self, assignment: &Assignment) -> String {
        let reason = self.mark(assignment).reason(&self.reason);
        if !self.needs_review() {
            return reason;
        }
        if reason.is_empty() { NOTICE.to_owned() } else { format!("{NOTICE}; {reason}") }
    }

    /// What the teacher has typed was meant for another delivery.
    pub fn needs_review(&self) -> bool {
        !self.typed.is_empty() && self.has_notice()
    }

    fn has_notice(&self) -> bool {
        !self.by_hand.is_empty() && (self.has_copied_notice || self.reviewed != self.delivery)
    }

    fn take_typed(&mut self, row: Row, assignment: &Assignment) {
        let is_copied = row.reason.contains(NOTICE) && !self.has_notice();
        let mut by_hand = row.typed.clone();
        by_hand.retain(|title, _| {
            [OVERRIDE, COMMENT].contains(&&**title)
                || assignment.by_hand.iter().any(|part| part.name == *title)
        });
        if by_hand != self.by_hand {
            (self.reviewed, self.has_copied_notice) = (self.delivery, false);
        }
        self.has_copied_notice |= is_copied;
        (self.typed, self.by_hand) = (row.typed, by_hand);
    }
}

impl Ledger {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(LEDGER);
        if !path.exists() {
            return Ok(Self::default());
        }
        let bytes = std::fs::read(&path).map_err(|error| files::failure("leer", &path, &error))?;
        // Format 1 has nothing but one checksum for each file.
        if let Ok(sums) = serde_json::from_slice::<BTreeMap<String, u32>>(&bytes) {
            let files = sums.into_iter().map(|(name, sum)| (name, vec![sum])).collect();
            return Ok(Self { files, ..Self::default() });
        }
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(ledger)
                if ledger.format == FORMAT && ledger.students.iter().all(has_a_plain_page) =>
            {
                Ok(ledger)
            }
            _ => bail!(
                "{} está dañado, o es de una versión más nueva de pepita: hay que elegir otra \
                 carpeta, y copiar ahí notas.xlsx",
                path.display()
            ),
        }
    }

    pub fn write(&mut self, folder: &Path) -> Result<()> {
        self.format = FORMAT;
        files::write_atomically(&folder.join(LEDGER), &serde_json::to_vec(self)?)
    }

    pub fn wrote(&self, name: &str, bytes: &[u8]) -> bool {
        self.files.get(name).is_some_and(|sums| sums.contains(&crc32fast::hash(bytes)))
    }

    pub fn wrote_last(&self, name: &str, bytes: &[u8]) -> bool {
        self.files.get(name).and_then(|sums| sums.last()) == Some(&crc32fast::hash(bytes))
    }

    pub fn note(&mut self, name: &str, bytes: &[u8]) {
        let (sums, sum) = (self.files.entry(name.to_owned()).or_default(), crc32fast::hash(bytes));
        sums.retain(|old| *old != sum);
        sums.push(sum);
    }

    /// Whether these are the cases that it was graded with, or a correction of them.
    pub fn is_of(&self, assignment: &Assignment, rows: &[Row]) -> bool {
        let cases = checksum(assignment);
        match &self.subject {
            _ if self.students.iter().any(|it| it.cases == cases) => true,
            Some(subject) => subject.is_corrected_by(assignment),
            // A workbook with no ledger is there because the teacher has copied it.
            None => self.files.is_empty() || has_the_titles(rows, assignment),
        }
    }

    /// Forgets the students whose row the teacher has deleted, and answers their names.
    pub fn keep_only(&mut self, rows: &[Row]) -> Vec<String> {
        let shown: BTreeSet<&String> =
            rows.iter().map(|it| it.key.as_ref().unwrap_or(&it.name)).collect();
        let is_gone = |it: &mut Record| !shown.contains(&it.key) && !shown.contains(&it.name);
        self.students.extract_if(.., is_gone).map(|record| record.name).collect()
    }

    /// The names of those who were graded with other cases.
    pub fn outdated(&self, assignment: &Assignment) -> Vec<&String> {
        let cases = checksum(assignment);
        self.students.iter().filter(|it| it.cases != cases).map(|it| &it.name).collect()
    }

    /// Takes in the workbook's rows, and then this run's students. Answers those who now do worse
    /// on the same cases, as happens when an old download is graded after a newer one.
    pub fn update(
        &mut self,
        assignment: &Assignment,
        verdicts: &mut [Verdict],
        students: &[Student],
        rows: Vec<Row>,
    ) -> Result<Vec<String>> {
        let cases = checksum(assignment);
        let mut places: HashMap<String, usize> =
            self.students.iter().map(|it| it.key.clone()).zip(0..).collect();
        let keys: HashMap<String, String> =
            self.students.iter().map(|it| (it.name.clone(), it.key.clone())).collect();
        let (mut seen, mut worse) = (BTreeSet::new(), Vec::new());
        for row in rows {
            let key = row.key.as_ref().or(keys.get(&row.name)).unwrap_or(&row.name).clone();
            ensure!(
                seen.insert(key.clone()),
                "en notas.xlsx hay dos filas de {}: hay que dejar una",
                row.name
            );
            let place = *places.entry(key.clone()).or_insert(self.students.len());
            if place == self.students.len() {
                self.students.push(from_the_workbook(&row, key, assignment, cases));
            }
            self.students[place].take_typed(row, assignment);
        }
        for (verdict, student) in verdicts.iter_mut().zip(students) {
            let key = student.moodle.as_ref().map_or(&student.name, |_| &student.full_name);
            // A row that came with no number of Moodle's goes by its name.
            let place = places.remove(key).or_else(|| places.remove(&student.name));
            let place = place.unwrap_or(self.students.len());
            self.students.resize_with(self.students.len().max(place + 1), Record::default);
            let record = &mut self.students[place];
            let share = verdict.share(&assignment.cases);
            let had_other_cases = record.cases != cases;
            if let Some(old) = record.share
                && !had_other_cases
                && share.is_none_or(|share| share < old - 1e-6)
            {
                worse.push(format!("{} ({})", student.name, had(old)));
            }
            verdict.typed = record.typed.clone();
            (record.key, record.name) = (key.clone(), student.name.clone());
            record.moodle = student.moodle.clone();
            record.feedback = Some(markdown::body(&assignment.cases, verdict));
            let passed = match share {
                Some(_) => verdict.cases.iter().map(Vec::is_empty).collect(),
                None => Vec::new(),
            };
            let delivery = Some(student.checksum());
            // A new student, a copied row or an older ledger has no checksum to compare with, so
            // the delivery counts as changed only if the same cases now give other results.
            if record.delivery.is_none() && (had_other_cases || record.passed == passed) {
                record.reviewed = delivery;
            }
            (record.cases, record.share) = (cases, share);
            (record.passed, record.delivery) = (passed, delivery);
            record.reason = verdict.on_the_work(&assignment.cases);
        }
        self.students.iter_mut().filter(|record| record.cases != cases).for_each(outdate);
        self.name_everybody();
        self.subject = Some(Subject::of(assignment));
        Ok(worse)
    }

    /// A late student may share the name of an earlier one. A page keeps the name that it has.
    fn name_everybody(&mut self) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        self.students.iter().for_each(|it| *uses.entry(it.name.clone()).or_default() += 1);
        self.students
            .iter_mut()
            .filter(|it| uses[&it.name] > 1)
            .for_each(|it| it.name = it.key.clone());
        self.students.sort_by(|a, b| alphabetical(&a.name, &b.name));
        let mut pages = UniqueNames::default();
        let (paged, unpaged): (Vec<_>, Vec<_>) =
            self.students.iter_mut().partition(|it| !it.page.is_empty());
        paged.iter().for_each(|record| drop(pages.claim(record.page.trim_end_matches(".md"))));
        unpaged.into_iter().for_each(|it| it.page = pages.claim(&file_stem(&it.name)) + ".md");
    }
}

fn has_a_plain_page(record: &Record) -> bool {
    record.page.ends_with(".md") && !record.page.contains(['/', '\\', ':'])
}

/// A row that an earlier release wrote, or that the teacher added or copied from another report.
fn from_the_workbook(row: &Row, key: String, assignment: &Assignment, cases: u32) -> Record {
    let passed = assignment.cases.iter().map(|case| row.passed.get(&case.name).copied());
    let passed: Vec<bool> = passed.collect::<Option<_>>().unwrap_or_default();
    // Its results are of these cases only if it has them all, and they come to the same share.
    let weighted = Vec::from_iter(assignment.cases.iter().map(|it| it.weight).zip(passed.clone()));
    let is_current =
        |share: f64| !passed.is_empty() && (share - weighted_share(&weighted)).abs() < 1e-6;
    let on_the_work = row.reason.split("; ").filter(|it| *it != NOTICE && !Mark::is_remark(it));
    Record {
        key,
        name: row.name.clone(),
        // Any other checksum makes it outdated.
        cases: if row.share.is_none_or(is_current) { cases } else { !cases },
        passed,
        share: row.share,
        reason: Vec::from_iter(on_the_work).join("; "),
        ..Record::default()
    }
}

/// The statement has changed since they were graded, so their mark may no longer be right.
fn outdate(record: &mut Record) {
    if let Some(share) = record.share.take() {
        record.reason = had(share) + " de un enunciado distinto; hay que volver a corregirla";
        record.feedback = Some("\nEl enunciado cambió, y falta volver a corregir.\n".to_owned());
    }
    record.passed.clear();
}

/// A percentage, since a figure out of 10 would be mistaken for the whole mark.
fn had(share: f64) -> String {
    format!("tenía el {:.0} % en los casos", 100.0 * share)
}

/// Of all that decides a verdict on the cases. The statement's prose does not count.
fn checksum(assignment: &Assignment) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    for case in &assignment.cases {
        let set_up = format!(
            "{} {} {} {}",
            case.weight,
            case.is_hidden,
            case.etapa as u8,
            case.kept.join(",")
        );
        let entries = case.entries.iter().flat_map(|it| [&it.code].into_iter().chain(&it.expected));
        for text in [&set_up].into_iter().chain(entries) {
            sum.update(text.as_bytes());
            sum.update(b"\n");
        }
    }
    sum.finalize()
}

/// A student's name as any system takes it for a file.
fn file_stem(name: &str) -> String {
    let allowed = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    let stem: String = name.chars().map(allowed).collect();
    let stem = stem[..stem.floor_char_boundary(150)].trim_matches([' ', '.']);
    // Windows keeps these names for devices.
    let device = stem.split('.').next().unwrap_or_default().trim_end_matches(char::is_numeric);
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*device.to_lowercase());
    format!("{}{stem}", if is_device || stem.is_empty() { "_" } else { "" })
}
