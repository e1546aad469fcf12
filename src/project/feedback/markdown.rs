//! One student's results, as the page of feedback that they get back.

use std::collections::HashMap;

use super::{replay, score, tests_score, tick, why_nothing_ran};
use crate::project::assignment::Assignment;
use crate::project::marks::{COMMENT, Mark, Typed, points_in};
use crate::project::own_tests::WHERE_TESTS_GO;
use crate::project::verdict::{Tested, Verdict};
use crate::text::{one_line, printable};
use crate::transcript::Case;

const STEPS_ON_PAGE: usize = 100;

/// How a page starts: the mark, and what the teacher has typed.
pub fn heading(name: &str, assignment: &Assignment, mark: &Mark, typed: &Typed) -> String {
    let mut page = format!("# {}\n\n", as_prose(name));
    page += &match mark {
        Mark::Earned(mark) => format!("**Nota: {mark}** de 10.\n"),
        Mark::Overridden(mark) => format!("**Nota: {mark}** de 10, puesta por tu docente.\n"),
        Mark::Pending { points, out_of, .. } => {
            format!("**Sin nota todavía.** Llevas {points} de {out_of} puntos.\n")
        }
        Mark::Mistyped(_) | Mark::Missing => "**Sin nota.**\n".to_owned(),
    };
    for part in &assignment.by_hand {
        let given = match points_in(typed, &part.name, part.points) {
            Ok(Some(points)) => points.to_string(),
            _ if matches!(mark, Mark::Overridden(_)) => continue,
            _ => "sin corregir".to_owned(),
        };
        page += &format!("\n{}: {}\n", as_prose(&part.name), given);
    }
    if let Some(comment) = typed.get(COMMENT) {
        page += "\nComentario de tu docente:\n\n";
        page.extend(comment.lines().map(|line| format!("> {}  \n", as_prose(line.trim()))));
    }
    page
}

/// The rest of the page: each failing case with the steps that led to it, and the advice.
pub fn body(cases: &[Case], verdict: &Verdict) -> String {
    let mut page = String::new();
    if verdict.doubt.is_none() {
        page += &format!("\n{}.\n", score(cases, verdict));
    }
    if verdict.loads() && !verdict.unused.is_empty() {
        page += "\nEstos archivos no se usaron para corregir:\n\n";
        page += &as_code(&verdict.unused.join("\n"));
    }
    if !verdict.skipped.is_empty() {
        let lines: Vec<_> =
            verdict.skipped.iter().map(|line| format!("{}  {}", line.place, line.code)).collect();
        page += "\nEstas líneas sueltas parecen pruebas tuyas. Se corrigió sin ellas, porque así \
                 el resultado es mejor:\n\n";
        page += &as_code(&lines.join("\n"));
        if let Some(error) = verdict.skipped.iter().find_map(|line| line.error.as_ref()) {
            page += &format!("\nCon ellas aparece este error:\n\n{}", as_code(&error.report));
        }
    }
    page += &match why_nothing_ran(verdict) {
        Some(report) => format!("\nNo se pudo corregir:\n\n{}", as_code(report)),
        None => verdicts(cases, verdict),
    };
    if !verdict.tests.is_empty() {
        page += &format!("\n## {}\n\n", tests_score(verdict));
        for Tested { name, failure, .. } in &verdict.tests {
            page += &format!("- {} {}\n", tick(failure.as_slice()).1, as_prose(name));
        }
        let failures = verdict.tests.iter().flat_map(|test| &test.failure);
        page.extend(failures.map(|failure| format!("\n{}", as_code(failure))));
    } else if verdict.loads() && cases.iter().any(|it| it.is_hidden && it.grades_tests()) {
        page += "\n## Tus pruebas\n\n";
        page += &as_prose(&format!("No se encontró ninguna: {WHERE_TESTS_GO}."));
        page += "\n";
    }
    if !verdict.advice.is_empty() {
        page += "\n## Consejos\n\nNo cambian la nota.\n";
        page.extend(verdict.advice.iter().map(|advice| format!("\n{}", as_code(advice))));
    }
    page
}

fn verdicts(cases: &[Case], verdict: &Verdict) -> String {
    let mut page = "\n".to_owned();
    for (case, failures) in cases.iter().zip(&verdict.cases) {
        let hidden = if case.is_hidden { " (caso oculto)" } else { "" };
        page += &format!("- {} {}{hidden}\n", tick(failures).1, as_prose(&case.name));
    }
    // A step of the preparation fails alike in every case.
    let mut explained: HashMap<String, &Case> = HashMap::new();
    for (case, failures) in cases.iter().zip(&verdict.cases).filter(|(case, _)| !case.is_hidden) {
        let Some(failure) = failures.first() else { continue };
        let session = as_code(&replay(case, failure, STEPS_ON_PAGE));
        page += &format!("\n## ✗ {}\n\n", as_prose(&case.name));
        match explained.get(&session) {
            Some(first) => page += &format!("Falla igual que «{}».\n", as_prose(&first.name)),
            None => page += &session,
        }
        explained.entry(session).or_insert(case);
    }
    page
}

/// Markdown shows it as it is, with no link, picture or HTML.
fn as_prose(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>&#|~$@:".contains(c).then_some('\\').into_iter().chain([c]);
    // Many read the page as plain text, and a colon before a space starts no link.
    one_line(text).chars().flat_map(escaped).collect::<String>().replace("\\: ", ": ")
}

/// In a fence that nothing in the text can close.
fn as_code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}\n", printable(text))
}
