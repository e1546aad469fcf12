//! A class's results, for a teacher or for another program.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::assignment::Assignment;
use super::feedback::tick;
use super::verdict::{Tested, Verdict};
use crate::text::table::{aligned, csv_header, csv_row};
use crate::text::{Style, Text, counted, printable, shorten};
use crate::transcript::{Case, Failure};

pub struct Results {
    pub assignment: Assignment,
    pub class: Vec<Verdict>,
}

impl Results {
    pub fn all_pass(&self) -> bool {
        self.class.iter().all(|verdict| verdict.passed() == verdict.cases.len())
    }

    /// Students against cases. `subject` is what was checked.
    pub fn table(&self, subject: &str) -> Text {
        let Self { assignment: assignment @ Assignment { cases, .. }, class } = self;
        let numbers = (1..=cases.len()).map(|number| number.to_string());
        let titles =
            ["solución", "nota", "aprobados"].map(str::to_owned).into_iter().chain(numbers);
        let mut rows =
            vec![titles.chain([String::new()]).map(|title| (Style::Bold, title)).collect()];
        for verdict in class {
            let mark = verdict.mark(assignment).value();
            let marked = |text: String| if verdict.doubt.is_none() { text } else { "-".to_owned() };
            let mut row = vec![
                (Style::Plain, verdict.name.clone()),
                (Style::Bold, mark.map_or("-".to_owned(), |mark| mark.to_string())),
                (Style::Plain, marked(format!("{}/{}", verdict.passed(), cases.len()))),
            ];
            let ticks = verdict.cases.iter().map(|failures| tick(failures));
            row.extend(ticks.map(|(style, tick)| (style, marked(tick.to_owned()))));
            let mut remark = verdict.reason(assignment);
            if remark.is_empty() {
                remark = verdict.first_failure(cases).unwrap_or_default();
            }
            row.push((Style::Dim, shorten(&remark, 180).into_owned()));
            rows.push(row);
        }
        let mut text = aligned(&rows);
        text.add("\n");
        for (index, Case { name, .. }) in cases.iter().enumerate() {
            let passing = class.iter().filter(|verdict| verdict.cases[index].is_empty()).count();
            let number = index + 1;
            text.push(Style::Dim, format!("\n{number:>3}  {name} ({passing} de {})", class.len()));
        }
        text.add(format!("\n\n{} de {subject}", counted(class.len(), "entrega")));
        let unmarked =
            class.iter().filter(|verdict| verdict.mark(assignment).value().is_none()).count();
        if unmarked > 0 {
            text.push(Style::Bad, format!(", {unmarked} sin nota"));
        }
        text
    }

    pub fn csv(&self) -> Vec<u8> {
        let Self { assignment: assignment @ Assignment { cases, .. }, class } = self;
        let names = cases.iter().map(|case| &*case.name);
        let mut csv = csv_header(
            ["solucion", "aprobados", "total"].into_iter().chain(names).chain(["nota", "motivo"]),
        );
        for verdict in class {
            let start =
                [verdict.name.clone(), verdict.passed().to_string(), cases.len().to_string()];
            let bits =
                verdict.cases.iter().map(|failures| u8::from(failures.is_empty()).to_string());
            let mark =
                verdict.mark(assignment).value().map(|it| it.to_string()).unwrap_or_default();
            csv.extend(csv_row(
                start.into_iter().chain(bits).chain([mark, verdict.reason(assignment)]),
            ));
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
        let test = |Tested { file, name, failure, .. }: &Tested| {
            let passes = failure.is_none();
            json!({ "archivo": file, "caso": name, "aprobado": passes, "falla": failure })
        };
        let line = |verdict: &Verdict| {
            let mut object = json!({
                "solucion": verdict.name,
                "aprobados": verdict.passed(),
                "total": verdict.cases.len(),
                "casos": self.assignment.cases.iter().zip(&verdict.cases).map(result).collect::<Vec<_>>(),
                "nota": verdict.mark(&self.assignment).value(),
                "motivo": verdict.reason(&self.assignment),
            });
            if !verdict.tests.is_empty() {
                object["pruebas"] = verdict.tests.iter().map(test).collect();
            }
            format!("{object}\n")
        };
        self.class.iter().map(line).collect::<String>().into_bytes()
    }
}

/// A suite for each submission. Viewers group tests by `classname`, so it names the student.
pub fn junit(all: &[Results]) -> Result<Vec<u8>> {
    let safe = |text: &str| printable(text).into_owned();
    let mut report = Report::new("pepita");
    for Results { assignment, class } in all {
        for verdict in class {
            let mut suite = TestSuite::new(safe(&verdict.name));
            let cases = assignment.cases.iter().zip(&verdict.cases);
            let cases = cases.map(|(case, failures)| Tested::of(case, failures));
            for Tested { file, name, failure, .. } in cases.chain(verdict.tests.clone()) {
                let mut status = TestCaseStatus::success();
                if let Some(failure) = failure {
                    status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                    status
                        .set_message("la respuesta no es la esperada")
                        .set_description(safe(&failure));
                }
                let mut test = TestCase::new(safe(&name), status);
                test.set_classname(safe(&format!("{}: {file}", verdict.name)));
                suite.add_test_case(test);
            }
            report.add_test_suite(suite);
        }
    }
    Ok(report.to_string()?.into_bytes())
}
