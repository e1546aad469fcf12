//! The cases in a file: one for each heading that has entries under it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::reader::{Line, Reader};
use crate::native::files;

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub file: PathBuf,
    pub name: String,
    pub entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// Counted from 1.
    pub line: usize,
    pub code: String,
    pub expected: Vec<String>,
    /// Where the expected lines are, counted from 0, and what goes in front of each.
    pub expected_at: Range<usize>,
    pub margin: String,
    pub fenced: bool,
}

impl Entry {
    pub fn expects_error(&self) -> bool {
        self.expected.iter().any(|line| line.starts_with("error"))
    }
}

/// A file stands for itself, and a folder for the text and Markdown files under it.
pub fn transcripts_in(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files_of = |path: &PathBuf| {
        if path.is_dir() {
            files::descendants(path, &["md", "markdown", "txt"], 16)
        } else {
            vec![path.clone()]
        }
    };
    let mut seen = HashSet::new();
    paths
        .iter()
        .flat_map(files_of)
        .filter(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())))
        .collect()
}

/// No two cases get the same name, since a name heads a column of marks.
pub fn find_cases(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in transcripts_in(paths) {
        cases.extend(cases_in(&file, &files::read_text(&file)?));
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for case in &mut cases {
        let written = case.name.clone();
        while uses.contains_key(&case.name) {
            let count = uses.entry(written.clone()).and_modify(|count| *count += 1).or_default();
            case.name = format!("{written} ({count})");
        }
        uses.insert(case.name.clone(), 1);
    }
    Ok(cases)
}

fn cases_in(file: &Path, text: &str) -> Vec<Case> {
    let new_case =
        |name: &str| Case { file: file.to_owned(), name: name.to_owned(), entries: Vec::new() };
    let mut cases = Vec::new();
    let mut case = new_case(&file.file_name().unwrap_or_default().to_string_lossy());
    let (mut reader, mut prose_above) = (Reader::default(), "");
    for (index, text) in text.lines().enumerate() {
        let title = std::mem::take(&mut prose_above);
        match (reader.read(text), case.entries.last_mut()) {
            (Line::Heading(title), _) => cases.push(std::mem::replace(&mut case, new_case(title))),
            (Line::Prose, _) if is_underline(text) && !title.is_empty() => {
                cases.push(std::mem::replace(&mut case, new_case(title)))
            }
            (Line::Prose, _) if !reader.is_fenced() => prose_above = text.trim(),
            (Line::Entry { margin, code }, _) => case.entries.push(Entry {
                line: index + 1,
                code: code.to_owned(),
                expected: Vec::new(),
                expected_at: index + 1..index + 1,
                margin: margin.replace(|c| !matches!(c, '>' | '\t'), " "),
                fenced: reader.is_fenced(),
            }),
            (Line::Continuation(code), Some(entry)) => {
                entry.code.extend(["\n", code]);
                entry.expected_at = index + 1..index + 1;
            }
            (Line::Answer(answer), Some(entry)) => {
                entry.expected.push(answer.to_owned());
                entry.expected_at.end = index + 1;
            }
            _ => {}
        }
    }
    cases.push(case);
    cases.iter_mut().for_each(|case| case.entries.retain(|entry| !entry.code.trim().is_empty()));
    cases.retain(|case| !case.entries.is_empty());
    cases
}

/// Markdown's other way to write a heading.
fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && ['=', '-'].into_iter().any(|mark| line.chars().all(|c| c == mark))
}
