//! Help with text that is being typed. None of it runs the student's code.

use super::browser::{length, runs};
use super::host::Page;
use super::project::Open;
use super::protocol::{Completions, Finding, NewLine, Runs};
use crate::host::Files;
use crate::project::drop_doubtful_advice;
use crate::session::{Session, completion, highlight};
use crate::text::{Place, Problem, clean};
use crate::transcript::Entries;

pub fn highlight(session: &Session, before: &str, text: &str) -> Runs {
    let (whole, mut skipped) = (format!("{before}{text}"), before.len());
    runs(highlight::highlight(session.world(), &whole).into_iter().filter_map(|(style, run)| {
        let start = skipped.min(run.len());
        skipped -= start;
        (start < run.len()).then(|| (style, &run[start..]))
    }))
}

pub fn new_line(before: &str, after: &str) -> NewLine {
    let runs = Entries::is_ready(&format!("{before}{after}"));
    NewLine { runs, indent: Entries::indent_after(before).unwrap_or(0) }
}

pub fn entries(text: &str) -> Vec<String> {
    let mut entries = Entries::of(&clean(text));
    entries.finish();
    entries.join_definitions();
    entries.collect()
}

pub fn complete(session: &Session, before: &str) -> Completions {
    let (start, choices) = completion::complete(session.world(), before);
    let choice = |it: completion::Choice| {
        // The one without arguments is whole, even if its namesake takes some.
        let is_whole = it.replacement.ends_with('(') && it.display.ends_with("()");
        (it.display, it.replacement + if is_whole { ")" } else { "" })
    };
    Completions {
        from: length(&before[..start]),
        choices: choices.into_iter().map(choice).collect(),
    }
}

/// The errors and the advice in all the student's scripts.
pub fn review() -> Result<Vec<Finding>, Problem> {
    let open = Open::read_anyway();
    let sources: Vec<_> = open.scripts.iter().map(|script| script.source.clone()).collect();
    let (mut advice, errors) = Session::new(open.setup())?.review(&sources, &Page);
    drop_doubtful_advice(&mut advice, &open.assignment.cases, sources);
    let errors = errors.iter().filter_map(|it| finding(it.place()?, it.message(), it.likely_fix()));
    let advice = advice.iter().filter_map(|it| finding(&it.place, &it.message, Some(&it.fix)));
    Ok(errors.chain(advice.map(|it| Finding { is_error: false, ..it })).collect())
}

fn finding(place: &Place, message: &str, fix: Option<&str>) -> Option<Finding> {
    let (file, cleaned) = (place.source.path.as_ref()?, &place.source.text);
    // The editor's text may spell with two characters an accent that here has one.
    let typed = String::from_utf8(Page.read(file).ok()?).ok()?;
    let position = |offset: usize| {
        if typed == *cleaned {
            return length(&typed[..offset]);
        }
        let letters = cleaned[..offset].chars().count();
        let ends: Vec<usize> = typed.char_indices().map(|(at, c)| at + c.len_utf8()).collect();
        let before = ends.partition_point(|&end| clean(&typed[..end]).chars().count() <= letters);
        typed.chars().take(before).map(char::len_utf16).sum()
    };
    Some(Finding {
        file: file.display().to_string(),
        from: position(place.span.start),
        to: position(place.span.end),
        is_error: true,
        message: fix.map_or(message.to_owned(), |fix| format!("{message}\nayuda: {fix}")),
    })
}
