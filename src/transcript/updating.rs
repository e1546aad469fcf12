//! `--actualizar`: rewrites the answers that differ, and leaves every other byte alone.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::cases::Entry;
use super::{Case, Failure, Graded};
use crate::language::scan;
use crate::native::files;
use crate::text::decode;

/// Answers the failures that were rewritten, and those that were left as they were.
pub fn update<'a>(
    cases: &'a [Case],
    graded: &'a Graded,
) -> Result<[Vec<(&'a Case, &'a Failure)>; 2]> {
    let mut edits: BTreeMap<&Path, Vec<(&Entry, &[String])>> = BTreeMap::new();
    let [mut rewritten, mut left] = [Vec::new(), Vec::new()];
    for (case, failures) in cases.iter().zip(&graded.cases) {
        for failure in failures {
            match failure.entry_in(case) {
                Some(entry) if !failure.accidental && !swallows_prose(entry, failure) => {
                    edits.entry(&case.file).or_default().push((entry, &failure.actual));
                    rewritten.push((case, failure));
                }
                _ => left.push((case, failure)),
            }
        }
    }
    for (file, edits) in &edits {
        let bytes = files::read_bytes(file)?;
        let (text, encoding) = decode(file, &bytes)?;
        let mark = Encoding::for_bom(&bytes).map_or(0, |(_, length)| length);
        files::write_atomically(
            file,
            &[&bytes[..mark], &encode(&edited(&text, edits), encoding)].concat(),
        )?;
    }
    Ok([rewritten, left])
}

/// With no blank line after an answer, the sentence under it counts as expected output.
fn swallows_prose(entry: &Entry, failure: &Failure) -> bool {
    let is_sentence = |line: &String| line.contains(' ') && line.ends_with(['.', ':', '?']);

    !entry.fenced
        && !entry.expects_error()
        && entry.expected.iter().skip(failure.actual.len()).any(is_sentence)
}

/// The `// comment` after an answer, with the spaces before it.
fn comment(expected: &str) -> &str {
    let start = scan(expected)
        .lexemes
        .last()
        .filter(|last| last.is_comment())
        .map(|last| expected[..last.span.start].trim_end().len());
    start
        .map(|start| &expected[start..])
        .filter(|comment| comment.starts_with([' ', '\t']))
        .unwrap_or_default()
}

fn edited(text: &str, edits: &[(&Entry, &[String])]) -> String {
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
        for (index, line) in actual.iter().enumerate() {
            let kept = entry
                .expected
                .get(index)
                .filter(|_| comment(line).is_empty())
                .map_or("", |old| comment(old));
            result.extend([&entry.margin, line.as_str(), kept, newline]);
        }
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
