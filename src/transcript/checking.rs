//! Runs a case in a fresh world and compares each answer with the one written down.

use serde::{Deserialize, Serialize};

use super::answers::{is_comment, unticked};
use super::objects;
use super::policy::{Fault, Judge, Policy};
use super::statement::{Case, Entry};
use crate::session::{Session, Setup, Transcription};
use crate::syntax::scan;
use crate::text::values::split_comment;
use crate::text::{Cause, Problem, shorten};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Rigour {
    /// Stops at the first failure. An entry that answers the right value may also print.
    Checking,
    /// Finds every entry whose output is not just what is written, to rewrite it.
    Updating,
}

#[derive(Clone, Default, Serialize, Deserialize)]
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
    pub slip: Option<Slip>,
}

/// A way of failing that the two answers alone would not make clear.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Slip {
    /// The value that it had to answer was printed instead.
    OnlyPrinted,
    /// A refusal was expected, and the student's code stumbled, as by dividing by zero.
    Stumbled,
    /// An error was expected, and this one came from absent or runaway code.
    Absent,
    /// It answered an object that another variable holds, or that only prints as the expected one.
    OtherObject,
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
            actual: error.report.lines().take(1).map(str::to_owned).collect(),

            error: Some(error),
            is_accidental: true,
            ran_away: problem.is_fatal(),
            ..Self::default()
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
    let policy = match (rigour, setup.submission.is_some()) {
        (Rigour::Checking, false) => Policy::Replaying,
        (Rigour::Checking, true) => Policy::Marking,
        (Rigour::Updating, has_solution) => Policy::Rewriting { has_solution },
    };
    let judge = Judge { policy, case };
    let mut session = match Session::new(setup) {
        Ok(session) => session,
        Err(problem) => return vec![Failure::of_whole_case(&problem)],
    };
    let mut failures = Vec::new();
    for (index, entry) in case.entries.iter().enumerate() {
        let mut did = session.transcribe(&entry.code);
        // Which test fails is different for each student, so it is nothing to write down.
        if rigour == Rigour::Updating && entry.asks_for_tests().is_some() {
            did.printed.clear();
        }
        let lines = entry.expected.iter().map(|line| unticked(line));
        let with_comments: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
        let expected: Vec<&str> =
            with_comments.iter().copied().filter(|line| !is_comment(line)).collect();
        // A line that starts with `//` is output after all when the entry does print it.
        if judge.holds(&expected, &did, &session)
            || expected.len() < with_comments.len() && judge.holds(&with_comments, &did, &session)
        {
            continue;
        }
        let failure = failure(&judge, index, &expected, &did, &session);
        match rigour {
            Rigour::Checking => return vec![failure.abridged()],
            Rigour::Updating => failures.push(failure),
        }
    }
    failures
}

fn failure(
    judge: &Judge,
    index: usize,
    expected: &[&str],
    did: &Transcription,
    session: &Session,
) -> Failure {
    let Judge { policy, case } = *judge;
    let fault = did.problem.as_ref().map(|problem| policy.fault(problem));
    let is_accidental = fault == Some(Fault::Absence)
        || did.problem.as_ref().is_some_and(|problem| problem.cause() == Cause::Unknown);
    let mut actual = did.all_lines();
    let renamed = match (by_variables(case, index, did), &did.objects) {
        (None, Some(answer)) if judge.is_posing(did, session) => {
            Some(objects::spelled(answer, &[]))
        }
        (by_variables, _) => by_variables,
    };
    let slip = match fault {
        Some(Fault::Stumble) if case.entries[index].expects_error() => Some(Slip::Stumbled),
        Some(_) if is_accidental && case.entries[index].expects_error() => Some(Slip::Absent),
        _ if only_printed(expected, did) => Some(Slip::OnlyPrinted),
        None if renamed.is_some() && expected.len() == 1 => Some(Slip::OtherObject),
        _ => None,
    };
    if let Some(answer) = renamed {
        actual.splice(did.printed.len()..did.printed.len() + did.answered.len(), [answer]);
    }
    Failure {
        entry: Some(index),
        actual,
        has_answer: did.has_value,
        error: did.problem.as_ref().map(Reported::from),
        is_accidental,
        ran_away: did.problem.as_ref().is_some_and(Problem::is_fatal),
        slip,
    }
}

/// The entry's answer, with its objects called by the variables that the case has named so far.
fn by_variables(case: &Case, index: usize, did: &Transcription) -> Option<String> {
    let answer = did.objects.as_ref()?;
    let words = case.entries[..=index].iter().flat_map(|Entry { code, .. }| {
        scan(code).filter(|lexeme| lexeme.is_name()).map(|lexeme| &code[lexeme.span.range()])
    });
    // That `lola` answers `lola` would check nothing.
    let itself = split_comment(&case.entries[index].code).0.trim();
    objects::by_variables(answer, &words.filter(|word| *word != itself).collect::<Vec<_>>())
}

fn only_printed(expected: &[&str], written: &Transcription) -> bool {
    let Some((value, _)) = expected.last().map(|line| split_comment(line)) else { return false };
    let unquoted = value.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    written.printed.iter().any(|line| {
        let text = line.text.trim_start();
        line.poses_as_value && text == value || Some(text) == unquoted
    })
}
