//! A small world to review code in.

use std::path::Path;
use std::rc::Rc;

use pepita::advice::{Advice, Statement, Surroundings, review};
use pepita::syntax::{ERROR_CLASS, Effect, Signature, parse};
use pepita::text::Source;

pub fn statements(code: &str) -> Vec<Statement> {
    let program = parse(&Source::new("entrada", code, Path::new("")));
    let program = Rc::new(program.map_err(|problem| problem.report().to_string()).unwrap());
    (0..program.statements.len()).map(|position| (program.clone(), position)).collect()
}

/// With `earlier` already defined.
pub fn surroundings(earlier: &str) -> Surroundings {
    let words = |text: &str| text.split(' ').map(str::to_owned).collect();
    let message = |written, effect| Signature { effect, ..Signature::parse(written, "") };
    Surroundings {
        definitions: [statements(ERROR_CLASS), statements(earlier)].concat(),
        objects: ["pepita", "mijo", "manzana"].map(|name| (name.to_owned(), Vec::new())).into(),
        list_messages: vec![message("push(x)", Effect::Order), message("filter(f)", Effect::Query)],
        functions: ["print(valor)", "afirmar(condicion)"]
            .map(|it| message(it, Effect::Unknown))
            .into(),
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
