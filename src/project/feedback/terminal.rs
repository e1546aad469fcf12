//! One student's results, for a terminal.

use super::{explain, score, steps, tests_score, tick, why_nothing_ran};
use crate::project::assignment::Assignment;
use crate::project::verdict::Verdict;
use crate::text::{Style, Text, one_line};

const STEPS_ON_SCREEN: usize = 6;

/// Every case, and the failure of up to `explained` of them. Then the same for the student's
/// tests. `subject` is what was checked.
pub fn detail(
    assignment: &Assignment,
    verdict: &Verdict,
    subject: &str,
    mut explained: usize,
) -> Text {
    let (cases, mut text) = (&assignment.cases, Text::default());
    let tests = (!verdict.tests.is_empty()).then(|| tests_in_detail(verdict, explained));
    if let Some(report) = why_nothing_ran(verdict) {
        text.add(report).add("\n");
    } else {
        for (case, failures) in cases.iter().zip(&verdict.cases) {
            let (style, tick) = tick(failures);
            text.push(style, tick).add(format!(" {}\n", case.name));
            if let Some(failure) = failures.first()
                && explained > 0
            {
                explained -= 1;
                let steps = steps(case, failure, STEPS_ON_SCREEN);
                if !steps.is_empty() {
                    text.push(Style::Dim, indented(&format!("después de:\n{}", indented(&steps))));
                }
                text.add(indented(&explain(case, failure)));
            }
        }
    }
    if let Some(tests) = tests {
        text.add("\n").append(tests).add("\n");
    }
    for remark in verdict.left_out().into_iter().chain(verdict.mark(assignment).remark()) {
        text.push(Style::Dim, remark + "\n");
    }
    if let Some(error) = verdict.skipped.iter().find_map(|line| line.error.as_ref()) {
        text.add(indented(&error.report));
    }
    let style = if verdict.passed() == cases.len() { Style::Good } else { Style::Bad };
    text.push(style, score(cases, verdict)).add(format!(", con {subject}"));
    // The last line must not say that all is well.
    match verdict.tests.len() - verdict.tests_passed() {
        0 => &mut text,
        1 => text.push(Style::Bad, "; falla 1 de tus pruebas"),
        failed => text.push(Style::Bad, format!("; fallan {failed} de tus pruebas")),
    };
    text
}

pub fn tests_in_detail(verdict: &Verdict, mut explained: usize) -> Text {
    let mut text = Text::styled(Style::Bold, tests_score(verdict) + "\n");
    for test in &verdict.tests {
        let (style, tick) = tick(test.failure.as_slice());
        text.push(style, tick).add(format!(" {}\n", one_line(&test.name)));
        if let Some(failure) = &test.failure
            && explained > 0
        {
            explained -= 1;
            text.add(indented(failure));
        }
    }
    text
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
