//! `--actualizar`: rewrites the answers that differ, and leaves every other byte alone.
//!
//! Inside a fence, whatever follows an entry is its answer. Outside one it may be the author's
//! prose, so a line with words in it is never replaced.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, ensure};

use super::answers::{cannot_be_prose, error_start, is_comment, is_markup};
use super::checking::Failure;
use super::options::Options;
use super::statement::{Case, Entry, Statement};
use crate::text::values::split_comment;

pub struct Update<'a> {
    pub text: String,
    pub rewritten: Vec<(&'a Case, &'a Failure)>,
    /// Each with the line that may be prose, counted from 1. Without one, the entry's new answer
    /// is an accident.
    pub refused: Vec<(&'a Case, &'a Failure, Option<usize>)>,
}

/// `failures` are those of the cases of `text`, which keeps the line ends that its file has.
pub fn update<'a>(
    text: &str,
    failures: impl IntoIterator<Item = (&'a Case, &'a Failure)>,
) -> Result<Update<'a>> {
    let (mut rewritten, mut refused) = (Vec::new(), Vec::new());
    let (mut seen, mut edits) = (HashSet::new(), BTreeMap::new());
    for (case, failure) in failures {
        let entry = failure.entry_in(case);
        // An entry of the preparation fails in every case.
        if !seen.insert(entry.map(|entry| entry.line)) {
            continue;
        }
        match entry {
            Some(entry) if !failure.is_accidental => match possible_prose(entry, failure) {
                None => {
                    edits.insert(entry.line, (entry, new_lines(entry, failure)));
                    rewritten.push((case, failure));
                }
                line => refused.push((case, failure, line)),
            },
            _ => refused.push((case, failure, None)),
        }
    }
    let updated = edited(text, &edits);
    check_reading(text, &updated, &edits)?;
    Ok(Update { text: updated, rewritten, refused })
}

/// The new lines under each entry, by the entry's line.
type Edits<'a> = BTreeMap<usize, (&'a Entry, Vec<String>)>;

/// The number of the first line under the entry that would be lost and may not be an answer.
fn possible_prose(entry: &Entry, failure: &Failure) -> Option<usize> {
    if entry.is_fenced {
        return None;
    }
    let still_said: HashSet<&str> = failure.actual.iter().map(|line| line.trim_start()).collect();
    let doubtful = entry.expected.iter().position(|line| {
        !(is_comment(line) || still_said.contains(split_comment(line).0) || cannot_be_prose(line))
    });
    Some(entry.expected_at.start + doubtful? + 1)
}

/// The new output, in the place of the old and with its comments.
fn new_lines(entry: &Entry, failure: &Failure) -> Vec<String> {
    let mut output: Vec<String> = failure.actual.clone();
    if !entry.is_fenced {
        let markup = output.iter_mut().filter(|line| is_markup(line.trim_start()));
        markup.for_each(|line| *line = format!("\\{}", line.trim_start()));
    }
    // Wollok's marks may be all that makes `> ` a prompt in their block.
    if entry.expected.iter().any(|line| line.starts_with(['✓', '✗'])) {
        let last = output.pop().unwrap_or_default();
        let mark = if error_start(&last).is_some() { '✗' } else { '✓' };
        output.push(format!("{mark} {last}").trim_end().to_owned());
    }
    let mut output = output.into_iter();
    let replace = |old: &String| match split_comment(old) {
        _ if is_comment(old) => Some(old.clone()),
        (_, "") => output.next(),
        (_, comment) => Some(match output.next() {
            Some(new) if new == *old => new,
            Some(new) => new + comment,
            None => comment.trim_start().to_owned(),
        }),
    };
    let replaced: Vec<String> = entry.expected.iter().filter_map(replace).collect();
    replaced.into_iter().chain(output).collect()
}

fn edited(text: &str, edits: &Edits) -> String {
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
    for (entry, lines) in edits.values() {
        result += &text[copied..start_of(entry.expected_at.start)];
        // Backwards, so that of two equal lines the first is taken first.
        let mut old: HashMap<&String, Vec<usize>> = HashMap::new();
        for (line, at) in entry.expected.iter().zip(entry.expected_at.clone()).rev() {
            old.entry(line).or_default().push(at);
        }
        for line in lines {
            // A line that stays keeps its own indentation and spelling.
            match old.get_mut(line).and_then(Vec::pop) {
                Some(at) => result += &text[start_of(at)..start_of(at + 1)],
                None => result.extend([&entry.margin, line.as_str(), newline]),
            }
        }
        copied = start_of(entry.expected_at.end);
    }
    result += &text[copied..];
    if unended {
        result.truncate(result.trim_end_matches(['\n', '\r']).len());
    }
    result
}

/// A new answer could change how the lines after it are read, and turn one into an answer.
fn check_reading(before: &str, after: &str, edits: &Edits) -> Result<()> {
    let Some(&first) = edits.keys().next() else { return Ok(()) };
    let entries = |text| -> Result<BTreeMap<usize, Entry>> {
        let cases = Statement::read("".as_ref(), text, Options::default())?.cases;
        Ok(cases.into_iter().flat_map(|case| case.entries).map(|it| (it.line, it)).collect())
    };
    let (before, after) = (entries(before)?, entries(after)?);
    let mut suspect = first;
    let reads_as_meant = before.values().zip(after.values()).all(|(old, new)| {
        let edit = edits.get(&old.line);
        suspect = edit.map_or(suspect, |_| old.expected_at.end + 1);
        let meant = edit.map_or(&old.expected, |(_, lines)| lines);
        old.code == new.code && meant.iter().map(|line| line.trim()).eq(&new.expected)
    });
    ensure!(
        reads_as_meant && before.len() == after.len(),
        "tras la nueva respuesta, la línea {suspect} se leería de otro modo; \
         falta una línea en blanco antes de ella"
    );
    Ok(())
}
