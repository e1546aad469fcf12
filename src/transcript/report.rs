//! A class's results, for a teacher or for another program.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::checking::Failure;
use super::feedback::{explain, tick};
use super::graded::{Graded, Note};
use super::statement::Case;
use crate::text::table::{aligned, csv_header, csv_row};
use crate::text::{Style, Text, counted, printable, shorten};

pub struct Results {
    pub cases: Vec<Case>,
    pub class: Vec<Graded>,
}

impl Results {
    pub fn all_pass(&self) -> bool {
        self.class.iter().all(|graded| graded.passed() == self.cases.len())
    }

    /// How many students pass the case at this place.
    pub fn passing(&self, case: usize) -> usize {
        self.class.iter().filter(|graded| graded.cases[case].is_empty()).count()
    }

    /// Students against cases. `subject` is what was checked.
    pub fn table(&self, subject: &str) -> Text {
        let Self { cases, class } = self;
        let numbers = (1..=cases.len()).map(|number| number.to_string());
        let titles =
            ["solución", "nota", "aprobados"].map(str::to_owned).into_iter().chain(numbers);
        let mut rows =
            vec![titles.chain([String::new()]).map(|title| (Style::Bold, title)).collect()];
        for graded in class {
            let mark = graded.mark(cases);
            let marked = |text: String| if mark.is_some() { text } else { "-".to_owned() };
            let mut row = vec![
                (Style::Plain, graded.name.clone()),
                (Style::Bold, marked(mark.unwrap_or_default().to_string())),
                (Style::Plain, marked(format!("{}/{}", graded.passed(), cases.len()))),
            ];
            let ticks = graded.cases.iter().map(|failures| tick(failures));
            row.extend(ticks.map(|(style, tick)| (style, marked(tick.to_owned()))));
            let remark = match graded.note {
                Some(_) => graded.reason(cases),
                None => graded.first_failure(cases).unwrap_or_default(),
            };
            row.push((Style::Dim, shorten(&remark, 180).into_owned()));
            rows.push(row);
        }
        let mut text = aligned(&rows);
        text.add("\n");
        for (index, Case { name, .. }) in cases.iter().enumerate() {
            let (number, passing) = (index + 1, self.passing(index));
            text.push(Style::Dim, format!("\n{number:>3}  {name} ({passing} de {})", class.len()));
        }
        text.add(format!("\n\n{} de {subject}", counted(class.len(), "entrega")));
        let unmarked = class.iter().filter(|graded| graded.note == Some(Note::NoMark)).count();
        if unmarked > 0 {
            text.push(Style::Bad, format!(", {unmarked} sin nota"));
        }
        text
    }

    pub fn csv(&self) -> Vec<u8> {
        let Self { cases, class } = self;
        let names = cases.iter().map(|case| &*case.name);
        let mut csv = csv_header(
            ["solucion", "aprobados", "total"].into_iter().chain(names).chain(["nota", "motivo"]),
        );
        for graded in class {
            let start = [graded.name.clone(), graded.passed().to_string(), cases.len().to_string()];
            let bits =
                graded.cases.iter().map(|failures| u8::from(failures.is_empty()).to_string());
            let mark = graded.mark(cases).map(|mark| mark.to_string()).unwrap_or_default();
            csv.extend(csv_row(start.into_iter().chain(bits).chain([mark, graded.reason(cases)])));
        }
        csv
    }

    /// One object a line, for each submission.
    pub fn json(&self) -> Vec<u8> {
        let result = |(case, failures): (&Case, &Vec<Failure>)| {
            let failure = failures.first().map(|failure| {
                let entry = failure.entry_in(case);
                json!({
                    "linea": entry.map(|entry| entry.line),
                    "entrada": entry.map(|entry| &entry.code),
                    "esperado": entry.map(|entry| entry.expected.join("\n")),
                    "obtenido": failure.actual.join("\n"),
                })
            });
            json!({
                "archivo": case.file.to_string_lossy(),
                "caso": case.name,
                "aprobado": failures.is_empty(),
                "falla": failure,
            })
        };
        let line = |graded: &Graded| {
            let object = json!({
                "solucion": graded.name,
                "aprobados": graded.passed(),
                "total": self.cases.len(),
                "casos": self.cases.iter().zip(&graded.cases).map(result).collect::<Vec<_>>(),
                "nota": graded.mark(&self.cases),
                "motivo": graded.reason(&self.cases),
            });
            format!("{object}\n")
        };
        self.class.iter().map(line).collect::<String>().into_bytes()
    }
}

/// A suite for each submission. Viewers group tests by `classname`, so it names the student.
pub fn junit(all: &[Results]) -> Result<Vec<u8>> {
    let safe = |text: &str| printable(text).into_owned();
    let mut report = Report::new("pepita");
    for Results { cases, class } in all {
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
                test.set_classname(safe(&format!("{}: {}", graded.name, case.file.display())));
                suite.add_test_case(test);
            }
            report.add_test_suite(suite);
        }
    }
    Ok(report.to_string()?.into_bytes())
}
