//! `--informe`: a workbook of marks, and a page of feedback for each student.
//!
//! A hidden file in the folder keeps the checksum of everything that was written. A file that no
//! longer has its checksum has been edited, and is never replaced.

mod workbook;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{files, parallel, signals};
use crate::text::{UniqueNames, listed, shorten};
use crate::transcript::feedback;
use crate::transcript::report::Results;

const LEDGER: &str = ".pepita-informe";
/// Each write waits for the disk, so several go at once.
const WRITERS: usize = 8;

/// Each file's name and checksum.
type Ledger = BTreeMap<String, u32>;

pub fn holds_reports(folder: &Path) -> bool {
    folder.join(LEDGER).exists()
}

pub fn is_report(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    read_ledger(files::folder_of(file)).contains_key(&*name)
}

/// Writes all that it can, and then fails if it had to leave an edited file as it was.
pub fn write(folder: &Path, results: &Results) -> Result<()> {
    let mut names = UniqueNames::default();
    let mut reports = vec![("notas.xlsx".to_owned(), workbook::of(results)?)];
    reports.extend(results.class.iter().map(|graded| {
        let name = names.claim(&file_stem(&graded.name)) + ".md";
        (name, feedback::page(&results.cases, graded).into_bytes())
    }));
    fs::create_dir_all(folder).map_err(|error| files::failure("crear", folder, &error))?;
    let _whole = signals::postpone_end();
    let mut ledger = read_ledger(folder);
    let save = |(name, bytes): &(String, Vec<u8>)| {
        (name.clone(), crc32fast::hash(bytes), save(folder.join(name), bytes, ledger.get(name)))
    };
    let mut outcomes = Vec::new();
    parallel::in_order(reports.iter(), WRITERS, save, |outcome| outcomes.push(outcome))?;
    let (mut edited, mut failure) = (Vec::new(), Ok(()));
    for (name, sum, outcome) in outcomes {
        match outcome {
            Ok(true) => drop(ledger.insert(name, sum)),
            Ok(false) => edited.push(name),
            Err(error) => failure = Err(error),
        }
    }
    failure.and(files::write_atomically(&folder.join(LEDGER), &serde_json::to_vec(&ledger)?))?;
    ensure!(
        edited.is_empty(),
        "en {} no se reemplazó lo que alguien editó: {}. Para rehacerlo, hay que borrarlo o \
         elegir otra carpeta",
        folder.display(),
        shorten(&listed(&edited), 500)
    );
    Ok(())
}

/// Answers false if the file is there and is not as it was last written.
fn save(path: PathBuf, bytes: &[u8], last_sum: Option<&u32>) -> Result<bool> {
    if path.symlink_metadata().is_err() {
        return files::create(&path, bytes);
    }
    let old = files::read_bytes(&path)?;
    if old != bytes && last_sum == Some(&crc32fast::hash(&old)) {
        return files::write_atomically(&path, bytes).map(|()| true);
    }
    Ok(old == bytes)
}

/// Without one, every file that is there counts as edited.
fn read_ledger(folder: &Path) -> Ledger {
    let bytes = files::read_bytes(&folder.join(LEDGER)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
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
