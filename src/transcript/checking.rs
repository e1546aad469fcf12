//! Runs a case in a fresh world and compares each answer with the one written down.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::answers::{error_start, is_comment, unticked};
use super::statement::{Case, Entry};
use crate::session::{Line, Session, Setup, Transcription};
use crate::text::shorten;
use crate::text::values::{is_literal, same_in_any_order, split_comment};
use crate::text::{Cause, Problem};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Rigour {
    /// Stops at the first failure. An entry that answers the right value may also print.
    Checking,
    /// Finds every entry whose output is not just what is written, to rewrite it.
    Updating,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// Its place in the case. `None` when the case could not run at all.
    pub entry: Option<usize>,
    /// As a transcript would hold it.
    pub actual: Vec<String>,
    /// The last of those lines is the entry's answer.
    pub has_answer: bool,
    pub error: Option<Reported>,
    /// It came from absent or runaway code, so it is no answer to expect or to give marks for.
    pub is_accidental: bool,
    /// It hit a limit.
    pub ran_away: bool,
    /// A refusal was expected, and the student's code stumbled instead, as by dividing by zero.
    pub stumbled: bool,
    /// The value that it had to answer was printed instead.
    pub only_printed: bool,
}

/// An error, in full and on one line.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reported {
    pub report: String,
    pub summary: String,
}

impl Failure {
    pub fn entry_in<'a>(&self, case: &'a Case) -> Option<&'a Entry> {
        case.entries.get(self.entry?)
    }

    pub fn of_whole_case(problem: &Problem) -> Self {
        let error = Reported::from(problem);
        Self {
            entry: None,
            actual: error.report.lines().take(1).map(str::to_owned).collect(),
            has_answer: false,
            error: Some(error),
            is_accidental: true,
            ran_away: problem.is_fatal(),
            stumbled: false,
            only_printed: false,
        }
    }

    /// A class's failures are all held at once, so each keeps only what a report can show.
    fn abridged(mut self) -> Self {
        const MAX_LINES: usize = 50;
        if self.actual.len() > MAX_LINES {
            self.actual.drain(MAX_LINES - 1..self.actual.len() - 1);
        }
        self.actual.iter_mut().for_each(|line| *line = shorten(line, 2100).into_owned());
        self
    }
}

impl From<&Problem> for Reported {
    fn from(problem: &Problem) -> Self {
        // A column in one of the statement's entries means nothing on its own.
        let is_in_entry = problem.place().is_some_and(|place| place.source.path.is_none());
        let summary =
            if is_in_entry { Problem::new(problem.message()).summary() } else { problem.summary() };
        Self { report: problem.report().to_string(), summary }
    }
}

/// The case passes when there is no failure. `setup` comes from [`Case::setup`].
pub fn check(case: &Case, setup: Setup, rigour: Rigour) -> Vec<Failure> {
    let judge = Judge { is_grading: setup.submission.is_some(), rigour, texts: &case.texts };
    let mut session = match Session::new(setup) {
        Ok(session) => session,
        Err(problem) => return vec![Failure::of_whole_case(&problem)],
    };
    let mut failures = case.entries.iter().enumerate().filter_map(|(index, entry)| {
        let written = session.transcribe(&entry.code);
        let lines = entry.expected.iter().map(|line| unticked(line));
        let with_comments: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
        let expected: Vec<&str> =
            with_comments.iter().copied().filter(|line| !is_comment(line)).collect();
        // A line that starts with `//` is output after all when the entry does print it.
        let holds = judge.holds(&expected, &written)
            || expected.len() < with_comments.len() && judge.holds(&with_comments, &written);
        (!holds).then(|| Failure {
            entry: Some(index),
            actual: written.all_lines(),
            has_answer: written.has_value,
            error: written.problem.as_ref().map(Reported::from),
            is_accidental: judge.is_accidental(&written),
            ran_away: written.problem.as_ref().is_some_and(Problem::is_fatal),
            stumbled: entry.expects_error() && judge.stumbled(&written),
            only_printed: only_printed(&expected, &written),
        })
    });
    match rigour {
        Rigour::Checking => failures.next().map(Failure::abridged).into_iter().collect(),
        Rigour::Updating => failures.collect(),
    }
}

struct Judge<'a> {
    is_grading: bool,
    rigour: Rigour,
    /// Those that the statement expects anywhere.
    texts: &'a BTreeSet<String>,
}

impl Judge<'_> {
    fn holds(&self, expected: &[&str], written: &Transcription) -> bool {
        let mut errors =
            expected.iter().enumerate().filter_map(|(at, line)| Some((at, error_start(line)?)));
        let Some(message) = written.error() else {
            // Printing the word "error" is not refusing.
            return !(self.is_grading && errors.next().is_some())
                && self.succeeds(expected, written);
        };
        // The lines after the error's are its place and its hint.
        let asked =
            errors.find(|(_, start)| message.starts_with(start) || same_line(start, &message));
        asked.is_some_and(|(at, start)| {
            self.prints(&expected[..at], &mut written.printed.iter())
                && !(start.is_empty() && self.stumbled(written))
        }) && !(self.is_grading && self.is_accidental(written))
    }

    fn succeeds(&self, expected: &[&str], written: &Transcription) -> bool {
        let is_checking = self.rigour == Rigour::Checking;
        // A student's order may answer a value by accident.
        if expected.is_empty() && self.is_grading && is_checking {
            return true;
        }
        let last = written.answered.iter().chain(&written.changes);
        let Some(split) = expected.len().checked_sub(last.clone().count()) else { return false };
        let answers = expected[split..].iter().zip(last).all(|(expected, line)| {
            let text = line.text.trim_start();
            // `\5` asks for it to be printed.
            let is_value = written.has_value && is_literal(text);
            same_line(expected, text) || !is_value && same_escaped(expected, text)
        });
        let (expected, all) = (&expected[..split], written.printed.iter());
        let may_print_more = is_checking && !written.answered.is_empty();
        let prints_just = |lines: Vec<&Line>| {
            (may_print_more || lines.len() == expected.len())
                && self.prints(expected, &mut lines.into_iter())
        };
        answers
            && (prints_just(all.collect())
                || self.is_grading && is_checking && prints_just(self.without_debugging(written)))
    }

    /// A student's `print` is for debugging if it shows nothing that the statement ever expects.
    /// So one that prints every possible answer, or a wrong line among right ones, still counts.
    fn without_debugging<'a>(&self, written: &'a Transcription) -> Vec<&'a Line> {
        let lines = written.printed.iter();
        let answers = lines.clone().filter(|line| self.texts.contains(line.text.trim_start()));
        let answering: BTreeSet<Option<usize>> = answers.map(|line| line.printer).collect();
        lines.filter(|line| line.printer.is_none() || answering.contains(&line.printer)).collect()
    }

    /// Whether these lines are among the printed ones, in order.
    fn prints<'a>(&self, expected: &[&str], printed: &mut impl Iterator<Item = &'a Line>) -> bool {
        expected.iter().all(|expected| {
            printed.any(|line| {
                let text = line.text.trim_start();
                same_escaped(expected, text)
                    || same_line(expected, text) && !(self.is_grading && line.poses_as_value)
            })
        })
    }

    /// Whether an operation failed inside the student's code. One in the entry itself is the
    /// teacher's own doing.
    fn stumbled(&self, written: &Transcription) -> bool {
        let is_in_a_file =
            |problem: &Problem| problem.place().is_some_and(|it| it.source.path.is_some());
        let mistake = written.problem.as_ref().filter(|problem| problem.cause() == Cause::Mistake);
        self.is_grading && mistake.is_some_and(is_in_a_file)
    }

    fn is_accidental(&self, written: &Transcription) -> bool {
        let cause = written.problem.as_ref().map(Problem::cause);
        cause.is_some_and(|cause| {
            cause == Cause::Unknown
                || self.is_grading && !matches!(cause, Cause::Mistake | Cause::Refusal)
        })
    }
}

fn only_printed(expected: &[&str], written: &Transcription) -> bool {
    let Some((value, _)) = expected.last().map(|line| split_comment(line)) else { return false };
    let unquoted = value.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    written.printed.iter().any(|line| {
        let text = line.text.trim_start();
        line.poses_as_value && text == value || Some(text) == unquoted
    })
}

fn same_escaped(expected: &str, actual: &str) -> bool {
    expected.strip_prefix('\\').is_some_and(|expected| same_line(expected, actual))
}

/// The expected line may end in a comment.
fn same_line(expected: &str, actual: &str) -> bool {
    let is_ending = |rest: &str| {
        rest.is_empty() || rest.starts_with([' ', '\t']) && is_comment(rest.trim_start())
    };
    expected.strip_prefix(actual).is_some_and(is_ending)
        || same_in_any_order(split_comment(expected).0, actual)
}
