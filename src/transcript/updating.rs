//! `--actualizar`: rewrites the answers that differ, and leaves every other byte alone.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::cases::Entry;
use super::{Case, Graded};
use crate::support::files;

/// Answers how many entries were rewritten.
pub fn update(cases: &[Case], graded: &Graded) -> Result<usize> {
    let mut edits: BTreeMap<&Path, BTreeMap<usize, (&Entry, &[String])>> = BTreeMap::new();
    for (case, failures) in cases.iter().zip(&graded.cases) {
        for failure in failures {
            if let Some(entry) = failure.entry.and_then(|index| case.entries.get(index)) {
                edits.entry(&case.file).or_default().insert(entry.line, (entry, &failure.actual));
            }
        }
    }
    for (file, edits) in &edits {
        let bytes = files::read_bytes(file)?;
        let (text, encoding) = files::decode(file, &bytes)?;
        let mark = Encoding::for_bom(&bytes).map_or(0, |(_, length)| length);
        files::write_atomically(
            file,
            &[&bytes[..mark], &encode(&edited(&text, edits.values()), encoding)].concat(),
        )?;
    }
    Ok(edits.values().map(BTreeMap::len).sum())
}

fn edited<'a>(text: &str, edits: impl Iterator<Item = &'a (&'a Entry, &'a [String])>) -> String {
    let newline = ["\r\n", "\r"].into_iter().find(|newline| text.contains(newline)).unwrap_or("\n");
    // With every line ended, an edit at the very end needs no special case.
    let unended = !text.ends_with(['\n', '\r']);
    let text = format!("{text}{}", if unended { newline } else { "" });
    let breaks = text
        .match_indices(['\n', '\r'])
        .map(|(at, _)| at)
        .filter(|&at| !text[at..].starts_with("\r\n"));
    let starts: Vec<usize> = [0].into_iter().chain(breaks.map(|at| at + 1)).collect();
    let start_of = |line: usize| starts.get(line).copied().unwrap_or(text.len());
    let (mut result, mut copied) = (String::new(), 0);
    for (entry, actual) in edits {
        result += &text[copied..start_of(entry.expected_at.start)];
        actual.iter().for_each(|line| result.extend([&entry.margin, line.as_str(), newline]));
        copied = start_of(entry.expected_at.end);
    }
    result += &text[copied..];
    if unended {
        result.truncate(result.trim_end_matches(['\n', '\r']).len());
    }
    result
}

/// `encoding_rs` reads UTF-16 but does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_8 {
        return text.as_bytes().to_vec();
    }
    text.encode_utf16()
        .flat_map(if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes })
        .collect()
}
