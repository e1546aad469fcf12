//! Help with text that is being typed. None of it runs the student's code.

use std::path::Path;

use serde_json::{Value, json};

use super::browser::{length, runs};
use super::host::Page;
use super::{console, statement};
use crate::host::Files;
use crate::session::{Session, completion, highlight};
use crate::text::{Place, Problem, clean};
use crate::transcript::Entries;

/// A longer text is left plain: each key would colour it all again.
const MAX_COLOURED_BYTES: usize = 64 << 10;

pub fn highlight(session: &Session, text: &str) -> Value {
    if text.len() > MAX_COLOURED_BYTES {
        return json!([["plain", text]]);
    }
    runs(highlight::highlight(session.world(), text))
}

pub fn new_line(before: &str, after: &str) -> Value {
    let runs = Entries::is_ready(&format!("{before}{after}"));
    json!({ "runs": runs, "indent": Entries::indent_after(before).unwrap_or(0) })
}

pub fn entries(text: &str) -> Value {
    let mut entries = Entries::of(&clean(text));
    entries.finish();
    entries.join_definitions();
    entries.collect()
}

pub fn complete(session: &Session, before: &str) -> Value {
    let (start, choices) = completion::complete(session.world(), before);
    let choices = choices.iter().map(|it| json!({ "label": it.display, "text": it.replacement }));
    json!({ "from": length(&before[..start]), "choices": choices.collect::<Vec<_>>() })
}

pub fn parameters(session: &Session, before: &str) -> Value {
    completion::parameters(session.world(), before).into()
}

/// The errors and the advice in one file.
pub fn review(file: &Path, statement: &Path) -> Result<Value, Problem> {
    let source = Page.read_source(file)?;
    let session = console::open(statement::read(statement).ok().as_ref())?;
    let (advice, errors) = session.review(std::slice::from_ref(&source), &Page);
    let finding = |severity: &str, place: &Place, message: &str, fix: Option<&str>| {
        (place.source.path == source.path).then(|| {
            let from = length(&place.source.text[..place.span.start]);
            let message = fix.map_or(message.to_owned(), |fix| format!("{message}\nayuda: {fix}"));
            let to = from + length(place.text());
            json!({ "from": from, "to": to, "severity": severity, "message": message })
        })
    };
    let errors =
        errors.iter().filter_map(|it| finding("error", it.place()?, it.message(), it.likely_fix()));
    let advice =
        advice.iter().filter_map(|it| finding("warning", &it.place, &it.message, Some(&it.fix)));
    Ok(errors.chain(advice).collect())
}
