//! The words for one student's results, which a terminal and a page of feedback share.

pub mod markdown;
pub mod terminal;

use super::verdict::{Tested, Verdict, both};
use crate::text::{Style, counted, prompted, shorten};
use crate::transcript::{Case, Entry, Failure, Slip};

const MAX_LINES_SHOWN: usize = 25;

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

/// The failing entry and its answers, after up to `most` of those that led to it.
pub fn replay(case: &Case, failure: &Failure, most: usize) -> String {
    format!("{}\n{}", steps(case, failure, most), mismatch(case, failure)).trim_start().to_owned()
}

/// The last entries before the one that failed.
fn steps(case: &Case, failure: &Failure, most: usize) -> String {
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
