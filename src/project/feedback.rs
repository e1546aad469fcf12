//! One student's results, told to them: at a terminal, or as a Markdown page.

use std::collections::HashMap;

use super::assignment::Assignment;
use super::marks::{COMMENT, Mark, Typed};
use super::own_tests::WHERE_TESTS_GO;
use super::verdict::{Tested, Verdict, both};
use crate::text::{Style, Text, counted, one_line, printable, prompted, shorten};
use crate::transcript::{Case, Entry, Failure, Slip};

const MAX_LINES_SHOWN: usize = 25;
const STEPS_ON_SCREEN: usize = 6;
const STEPS_ON_PAGE: usize = 100;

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
        let given = typed.get(&part.name).map_or("sin corregir", String::as_str);
        page += &format!("\n{}: {}\n", as_prose(&part.name), as_prose(given));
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
        let lines = [steps(case, failure, STEPS_ON_PAGE), mismatch(case, failure)];
        let session = as_code(lines.join("\n").trim_start());
        page += &format!("\n## ✗ {}\n\n", as_prose(&case.name));
        match explained.get(&session) {
            Some(first) => page += &format!("Falla igual que «{}».\n", as_prose(&first.name)),
            None => page += &session,
        }
        explained.entry(session).or_insert(case);
    }
    page
}

impl Tested {
    pub fn of(case: &Case, failures: &[Failure]) -> Self {
        let failure = failures.first().map(|failure| explain(case, failure));
        let file = case.file.display().to_string();
        Self { file, line: case.line, name: case.name.clone(), failure }
    }
}

/// Where the failing entry is, and what went wrong with it.
pub fn explain(case: &Case, failure: &Failure) -> String {
    let place = |entry: &Entry| format!("{}:{}\n", case.file.display(), entry.line);
    failure.entry_in(case).map(place).unwrap_or_default() + mismatch(case, failure).as_str()
}

pub(super) fn tick<T>(failures: &[T]) -> (Style, &'static str) {
    if failures.is_empty() { (Style::Good, "✓") } else { (Style::Bad, "✗") }
}

fn score(cases: &[Case], verdict: &Verdict) -> String {
    format!("{} de {} bien", verdict.passed(), counted(cases.len(), "caso"))
}

fn tests_score(verdict: &Verdict) -> String {
    format!("Tus pruebas: {} de {} bien", verdict.tests_passed(), verdict.tests.len())
}

fn why_nothing_ran(verdict: &Verdict) -> Option<&str> {
    let error = verdict.cases.first()?.first()?.error.as_ref()?;
    (!verdict.loads()).then_some(&error.report)
}

/// The last entries before the one that failed.
pub fn steps(case: &Case, failure: &Failure, most: usize) -> String {
    let before = &case.entries[..failure.entry.unwrap_or(0)];
    let (left_out, shown) = before.split_at(before.len().saturating_sub(most));
    let gap = (!left_out.is_empty()).then(|| format!("({} más)", counted(left_out.len(), "paso")));
    let shown = shown.iter().map(|entry| prompted(entry.code.trim_end()));
    gap.into_iter().chain(shown).collect::<Vec<_>>().join("\n")
}

/// The failing entry, with what it should have answered and what it did.
pub fn mismatch(case: &Case, failure: &Failure) -> String {
    let report = failure.error.as_ref().map_or("", |error| &error.report);
    let Some(entry) = failure.entry_in(case) else { return report.to_owned() };
    let note = match failure.slip {
        None => String::new(),
        Some(slip) => format!("\n({})", lesson(slip, entry, failure)),
    };
    let expected = match failure.error {
        Some(_) if entry.expected.is_empty() => "(ningún error)".to_owned(),
        _ => column(entry.expected.iter().map(String::as_str)),
    };
    format!(
        "{}\nesperado: {expected}\nobtenido: {}{note}",
        prompted(&entry.code),
        column(failure.actual.iter().map(String::as_str).chain(report.lines().skip(1)))
    )
}

fn lesson(slip: Slip, entry: &Entry, failure: &Failure) -> String {
    let lesson = match slip {
        Slip::OnlyPrinted => {
            "imprimir no es responder: el valor va sin print, como lo último del método"
        }
        Slip::Stumbled => {
            "fallar por accidente no es negarse: el método tiene que comprobarlo y usar throw"
        }
        Slip::Absent => "algo que falta o que no termina no cuenta como el error esperado",
        Slip::OtherObject => &both(entry, failure),
    };
    lesson.to_owned()
}

/// Lines that go after `esperado: `. Of too many, the last is shown too, as it holds the answer.
fn column<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<_> = lines.map(|line| shorten(line, 300)).collect();
    if shown.len() > MAX_LINES_SHOWN {
        shown.splice(MAX_LINES_SHOWN - 2..shown.len() - 1, ["…".into()]);
    }
    if shown.is_empty() { "(nada)".to_owned() } else { shown.join("\n          ") }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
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
