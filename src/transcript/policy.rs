//! When what an entry did counts as what is written under it.

use std::collections::BTreeSet;

use super::answers::{error_start, is_comment};
use super::objects;
use super::statement::Case;
use crate::runtime::Value;
use crate::session::{Line, Session, Transcription};
use crate::text::values::{is_literal, same_in_any_order, split_comment};
use crate::text::{Cause, Problem};

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// A transcript of the built-in objects. An entry that answers rightly may also print.
    Replaying,
    /// A student's program. What is left from debugging costs nothing, and luck earns nothing.
    Marking,
    /// Finding the entries whose output is not just what is written, to rewrite it.
    Rewriting { has_solution: bool },
}

/// What kind of error ended an entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// Somebody meant it: a `throw`, or an operation that the entry itself asks for.
    Refusal,
    /// An accident in the student's code, such as dividing by zero.
    Stumble,
    /// The code is missing or never ends, so this is no answer to expect or to give marks for.
    Absence,
}

pub struct Judge<'a> {
    pub policy: Policy,
    pub case: &'a Case,
}

impl Policy {
    fn has_solution(self) -> bool {
        matches!(self, Self::Marking | Self::Rewriting { has_solution: true })
    }

    pub fn fault(self, problem: &Problem) -> Fault {
        let is_in_a_file = problem.place().is_some_and(|place| place.source.path.is_some());
        match problem.cause() {
            _ if !self.has_solution() => Fault::Refusal,
            Cause::Mistake if is_in_a_file => Fault::Stumble,
            Cause::Mistake | Cause::Refusal => Fault::Refusal,
            _ => Fault::Absence,
        }
    }
}

impl Judge<'_> {
    pub fn holds(&self, expected: &[&str], did: &Transcription, session: &Session) -> bool {
        let mut errors =
            expected.iter().enumerate().filter_map(|(at, line)| Some((at, error_start(line)?)));
        match (&did.problem, self.policy) {
            // The lines after the error's are its place and its hint.
            (Some(_), _) => errors.any(|(at, asked)| {
                self.is_the_error(asked, did, session)
                    && self.prints(&expected[..at], did.printed.iter())
            }),
            // Printing the word "error" is not refusing.
            (None, policy) if policy.has_solution() && errors.next().is_some() => false,
            // A student's order may answer a value by accident.
            (None, Policy::Marking) if expected.is_empty() => true,
            (None, _) => self.says(expected, did, session),
        }
    }

    /// `asked` is what follows `error:`.
    fn is_the_error(&self, asked: &str, did: &Transcription, session: &Session) -> bool {
        let (Some(problem), Some(shown)) = (&did.problem, did.error()) else { return false };
        let starts = |asked: &str, text: &str| text.starts_with(asked) || same_line(asked, text);
        let asked_alone = split_comment(asked).0;
        let (class, message) = asked_alone.split_once(':').unwrap_or((asked_alone, ""));
        let has_class = problem.thrown().is_some_and(|it| it.classes.iter().any(|it| it == class));
        match (self.policy.fault(problem), asked, problem.thrown()) {
            (Fault::Absence, ..) | (Fault::Stumble, "", _) => false,
            (Fault::Refusal, "", _) => true,
            // A text does not become a `SinSaldo` by starting with that word.
            _ if self.policy == Policy::Marking && !has_class && is_error_class(class, session) => {
                false
            }
            (_, _, None) => starts(asked, &shown),
            (_, _, Some(thrown)) => {
                same_line(asked, &shown)
                    || starts(asked, &thrown.message)
                    || has_class && starts(message.trim(), &thrown.message)
            }
        }
    }

    /// The last lines are what it answers, and those before them are what it prints.
    fn says(&self, expected: &[&str], did: &Transcription, session: &Session) -> bool {
        let Some(split) = expected.len().checked_sub(did.answered.len() + did.changes.len()) else {
            return false;
        };
        let (prints, rest) = expected.split_at(split);
        let (answer, changes) = rest.split_at(did.answered.len());
        let prints_just = |lines: Vec<&Line>| {
            let may_print_more = match self.policy {
                Policy::Replaying | Policy::Marking => !did.answered.is_empty(),
                Policy::Rewriting { .. } => false,
            };
            (may_print_more || lines.len() == prints.len())
                && self.prints(prints, lines.into_iter())
        };
        self.answers(answer, did, session)
            && same_lines(changes, &did.changes, did.has_value)
            && (prints_just(did.printed.iter().collect())
                || self.policy == Policy::Marking && prints_just(self.without_debugging(did)))
    }

    fn answers(&self, expected: &[&str], did: &Transcription, session: &Session) -> bool {
        let reads_the_same = same_lines(expected, &did.answered, did.has_value);
        let ([line], Some(answer)) = (expected, &did.objects) else { return reads_the_same };
        objects::describes(split_comment(line).0, answer)
            || reads_the_same && !self.is_posing(did, session)
    }

    /// Another object does not become `lola` because its `to_string()` says so.
    pub fn is_posing(&self, did: &Transcription, session: &Session) -> bool {
        let ([shown], Some(answer)) = (&did.answered[..], &did.objects) else { return false };
        let is_object = |name: &&str| session.names_an_object(name);
        let parts = objects::parts_of(&shown.text);
        self.policy.has_solution()
            && parts.iter().any(is_object)
            && parts.iter().all(|part| is_object(part) || is_literal(part) || *part == "()")
            && !objects::describes(&shown.text, answer)
    }

    /// A student's `print` is for debugging if it shows nothing that the statement ever expects.
    /// So one that prints every possible answer, or a wrong line among right ones, still counts.
    fn without_debugging<'a>(&self, did: &'a Transcription) -> Vec<&'a Line> {
        let lines = did.printed.iter();
        let answers = lines.clone().filter(|line| self.case.texts.contains(line.text.trim_start()));
        let answering: BTreeSet<Option<usize>> = answers.map(|line| line.printer).collect();
        lines.filter(|line| line.printer.is_none() || answering.contains(&line.printer)).collect()
    }

    /// Whether these lines are among the printed ones, in order.
    fn prints<'a>(&self, expected: &[&str], mut printed: impl Iterator<Item = &'a Line>) -> bool {
        expected.iter().all(|expected| {
            printed.any(|line| {
                let text = line.text.trim_start();
                let passes_for_an_answer = self.policy.has_solution() && line.poses_as_value;
                same_escaped(expected, text) || same_line(expected, text) && !passes_for_an_answer
            })
        })
    }
}

/// Whether the program has an heir of `Error` with this name.
fn is_error_class(name: &str, session: &Session) -> bool {
    let Some(Value::Class(class)) = session.world().value_of(name) else { return false };
    class.family.lineage().skip(1).any(|it| it.own.name.as_deref() == Some("Error"))
}

fn same_lines(expected: &[&str], lines: &[Line], are_a_value: bool) -> bool {
    expected.iter().zip(lines).all(|(expected, line)| {
        let text = line.text.trim_start();
        // `\5` asks for it to be printed.
        same_line(expected, text)
            || same_escaped(expected, text) && !(are_a_value && is_literal(text))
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
