//! The results, for a person or for another program.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::{Case, Failure, Graded};
use crate::text::table::{aligned, csv_row};
use crate::text::{Style, Text, counted, prompted, shorten};

const MAX_LINES_SHOWN: usize = 25;

/// Every case, and the first failure of up to `explained` of them: later ones usually follow from it.
pub fn detail(cases: &[Case], graded: &Graded, mut explained: usize) -> Text {
    let mut text = Text::default();
    if let Some(failure) = graded
        .cases
        .first()
        .and_then(|failures| failures.first())
        .filter(|failure| failure.entry.is_none())
    {
        text.add(failure.report.as_deref().unwrap_or_default()).add("\n");
    } else {
        for (case, failures) in cases.iter().zip(&graded.cases) {
            let (style, mark) = mark(failures);
            text.push(style, mark).add(format!(" {}\n", case.name));
            if let Some(failure) = failures.first().filter(|_| explained > 0) {
                explained -= 1;
                text.add(format!("    {}\n", explain(case, failure).replace('\n', "\n    ")));
            }
        }
    }
    let style = if graded.passed() == cases.len() { Style::Good } else { Style::Bad };
    text.push(style, format!("{} de {} bien", graded.passed(), counted(cases.len(), "caso")));
    text
}

/// Students against cases.
pub fn table(cases: &[Case], class: &[Graded]) -> Text {
    let titles = ["solución", "aprobados"]
        .map(str::to_owned)
        .into_iter()
        .chain((1..=cases.len()).map(|number| number.to_string()));
    let mut rows =
        vec![titles.chain([String::new()]).map(|title| (Style::Bold, title)).collect::<Vec<_>>()];
    for graded in class {
        let mut row = vec![
            (Style::Plain, graded.name.clone()),
            (Style::Plain, format!("{}/{}", graded.passed(), cases.len())),
        ];
        row.extend(
            graded
                .cases
                .iter()
                .map(|failures| mark(failures))
                .map(|(style, mark)| (style, mark.to_owned())),
        );
        let first_error = graded
            .cases
            .iter()
            .flatten()
            .next()
            .and_then(|failure| failure.report.as_ref()?.lines().next());
        row.push((Style::Dim, shorten(first_error.unwrap_or_default(), 70).into_owned()));
        rows.push(row);
    }
    let mut text = aligned(&rows);
    text.add("\n");
    for (index, case) in cases.iter().enumerate() {
        let passed = class.iter().filter(|graded| graded.cases[index].is_empty()).count();
        text.push(
            Style::Dim,
            format!("\n{:>3}  {} ({passed} de {})", index + 1, case.name, class.len()),
        );
    }
    text
}

/// With a byte order mark, without which Excel misreads the accents.
pub fn csv(cases: &[Case], class: &[Graded]) -> Vec<u8> {
    let mut csv = "\u{feff}".as_bytes().to_vec();
    csv.extend(csv_row(
        ["solucion", "aprobados", "total"].into_iter().chain(cases.iter().map(|case| &*case.name)),
    ));
    for graded in class {
        let marks = graded.cases.iter().map(|failures| u8::from(failures.is_empty()).to_string());
        csv.extend(csv_row(
            [graded.name.clone(), graded.passed().to_string(), cases.len().to_string()]
                .into_iter()
                .chain(marks),
        ));
    }
    csv
}

/// One object a line, for each submission.
pub fn json(cases: &[Case], class: &[Graded]) -> Vec<u8> {
    let result = |(case, failures): (&Case, &Vec<Failure>)| {
        let failure = failures.first().map(|failure| {
            let entry = failure.entry_in(case);
            let (line, code) = (entry.map(|entry| entry.line), entry.map(|entry| &entry.code));
            json!({"linea": line, "entrada": code, "esperado": entry.map(|entry| entry.expected.join("\n")), "obtenido": failure.actual.join("\n")})
        });
        json!({"archivo": case.file.to_string_lossy(), "caso": case.name, "aprobado": failures.is_empty(), "falla": failure})
    };
    let line = |graded: &Graded| {
        let results: Vec<_> = cases.iter().zip(&graded.cases).map(result).collect();
        format!(
            "{}\n",
            json!({"solucion": graded.name, "aprobados": graded.passed(), "total": cases.len(), "casos": results})
        )
    };
    class.iter().map(line).collect::<String>().into_bytes()
}

pub fn junit(cases: &[Case], class: &[Graded]) -> Result<Vec<u8>> {
    let safe = |text: &str| Text::plain(text).to_string();
    let mut report = Report::new("pepita");
    for graded in class {
        let mut suite = TestSuite::new(safe(&graded.name));
        for (case, failures) in cases.iter().zip(&graded.cases) {
            let mut status = TestCaseStatus::success();
            if let Some(failure) = failures.first() {
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status
                    .set_message("la respuesta no es la esperada")
                    .set_description(safe(&explain(case, failure)));
            }
            let mut test = TestCase::new(safe(&case.name), status);
            test.set_classname(safe(&case.file.to_string_lossy()));
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?.into_bytes())
}

fn mark(failures: &[Failure]) -> (Style, &'static str) {
    if failures.is_empty() { (Style::Good, "✓") } else { (Style::Bad, "✗") }
}

pub fn explain(case: &Case, failure: &Failure) -> String {
    let Some(entry) = failure.entry_in(case) else {
        return failure.report.clone().unwrap_or_default();
    };
    let rest_of_error =
        failure.report.iter().flat_map(|report| report.lines().skip(1)).map(str::to_owned);
    let block = |lines: Vec<String>| {
        let shown: Vec<_> =
            lines.iter().take(MAX_LINES_SHOWN).map(|line| shorten(line, 300)).collect();
        let more = if lines.len() > MAX_LINES_SHOWN { " …" } else { "" };
        if shown.is_empty() { "(nada)".to_owned() } else { shown.join("\n          ") + more }
    };

    let note = if failure.accidental && entry.expects_error() {
        "\n(algo que falta o que no termina no cuenta como el error esperado)"
    } else {
        ""
    };
    format!(
        "{}:{}\n{}\nesperado: {}\nobtenido: {}{note}",
        case.file.display(),
        entry.line,
        prompted(&entry.code),
        block(entry.expected.clone()),
        block(failure.actual.iter().cloned().chain(rest_of_error).collect())
    )
}
