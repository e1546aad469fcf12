//! A small world to review code in.

use std::path::Path;
use std::rc::Rc;

use crate::advice::{Advice, Statement, Surroundings, review};
use crate::syntax::parse;
use crate::text::Source;

pub fn statements(code: &str) -> Vec<Statement> {
    let program = parse(&Source::new("entrada", code, Path::new("")));
    let program = Rc::new(program.map_err(|problem| problem.report().to_string()).unwrap());
    (0..program.statements.len()).map(|position| (program.clone(), position)).collect()
}

/// With `earlier` already defined.
pub fn surroundings(earlier: &str) -> Surroundings {
    let words = |text: &str| text.split(' ').map(str::to_owned).collect();
    let error = statements("clase Error { const propiedad message = \"\" }");
    Surroundings {
        definitions: [error, statements(earlier)].concat(),
        objects: words("pepita mijo manzana"),
        functions: words("print afirmar"),
        is_in_library: |name| ["type_of", "max"].contains(&name),
        is_for_every_value: |name| name == "to_string",
        queries: [("sorted".to_owned(), 0), ("filter".to_owned(), 1)].into_iter().collect(),
        constants: words("IVA"),
        variables: words("total"),
        is_incomplete: false,
    }
}

pub fn advice(code: &str) -> Vec<Advice> {
    review(&statements(code), &surroundings(""))
}

/// Each code gets this rule once and no other, with these words somewhere in the report.
#[track_caller]
pub fn fires(rule: &str, cases: &[(&str, &str)]) {
    for (code, words) in cases {
        let all = advice(code);
        let report = Advice::report_all(&all, 200).to_string();
        let [only] = &all[..] else { panic!("{code}\n{report}") };
        let said = format!("{} [{}] {}", only.message, only.place.text(), only.fix);
        assert!(only.rule == rule && said.contains(words), "{code}\n{report}");
    }
}

#[track_caller]
pub fn is_quiet(cases: &[&str]) {
    for code in cases {
        assert_eq!(Advice::report_all(&advice(code), 200).to_string(), "sin consejos", "{code}");
    }
}
