//! A statement as the page shows it: sections of prose and sessions, and the cases in each.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Tag, TagEnd};
use serde_json::{Value, json};

use super::browser::{runs, styled};
use super::host::Page;
use super::prose::Prose;
use crate::host::Files;
use crate::session::Session;
use crate::session::highlight::highlight;
use crate::text::{Problem, Style};
use crate::transcript::{Entry, Options, Statement, parser};

/// The entry that each line belongs to. Lines count from 0.
type Sessions<'a> = BTreeMap<usize, &'a Entry>;

pub fn read(file: &Path) -> Result<Statement> {
    Statement::read(file, &Page.read_text(file)?, Options::default())
}

pub fn show(session: &Session, file: &Path) -> Result<Value> {
    let text = Page.read_text(file)?;
    let statement = read(file);
    let cases = statement.as_ref().map_or(&[][..], |statement| &statement.cases);
    let sessions: Sessions = cases
        .iter()
        .flat_map(|case| &case.entries)
        .flat_map(|entry| (entry.line - 1..entry.expected_at.end).map(move |line| (line, entry)))
        .collect();

    let sections = sections(session, &text, &sessions);
    let section_of = |line: usize| sections.partition_point(|(first, _)| *first < line) - 1;
    Ok(json!({
        "cases": cases.iter().map(|case| section_of(case.line)).collect::<Vec<_>>(),
        "sections": sections.iter().map(|(_, pieces)| pieces).collect::<Vec<_>>(),
        "solution": statement.as_ref().ok().and_then(|it| it.options.solucion.as_ref()),
        "problem": statement.as_ref().err().map(|why| styled(&Problem::new(why.to_string()).report())),
    }))
}

/// Each with its first line. One starts at every heading.
fn sections(session: &Session, text: &str, sessions: &Sessions) -> Vec<(usize, Vec<Value>)> {
    let (fenced, starts) = with_sessions_fenced(text, sessions);
    let line_at = |offset: usize| starts.partition_point(|&start| start <= offset).max(1) - 1;
    let (mut sections, mut first_line, mut prose) = (Vec::new(), 0, Prose::default());
    let mut events = parser(&fenced).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::Heading { .. }) if prose.is_at_top() => {
                sections.push((first_line, prose.take()));
                first_line = line_at(range.start);
                prose.read(event);
            }
            Event::Start(Tag::CodeBlock(_)) => {
                let (mut code, mut first) = (String::new(), None);
                let end = Event::End(TagEnd::CodeBlock);
                for (event, range) in events.by_ref().take_while(|(event, _)| *event != end) {
                    if let Event::Text(text) = event {
                        first.get_or_insert(line_at(range.start));
                        code += &text;
                    }
                }
                prose.push(code_block(session, code.trim_end(), first.unwrap_or(0), sessions));
            }
            _ => prose.read(event),
        }
    }
    sections.push((first_line, prose.take()));
    sections
}

/// To Markdown, a bare `>>>` opens three quotes. This answers the text with a fence around each
/// such session, and where each of the original lines starts in it.
fn with_sessions_fenced(text: &str, sessions: &Sessions) -> (String, Vec<usize>) {
    let longest = text.split(|c| c != '~').map(str::len).max().unwrap_or(0);
    let fence = "~".repeat(longest.min(100) + 3) + "\n";
    let (mut fenced, mut starts, mut is_open) = (String::new(), Vec::new(), false);
    for (number, line) in text.lines().enumerate() {
        let is_bare = sessions.get(&number).is_some_and(|entry| !entry.is_fenced);
        if std::mem::replace(&mut is_open, is_bare) != is_bare {
            fenced += &fence;
        }
        starts.push(fenced.len());
        fenced.extend([line, "\n"]);
    }
    (fenced, starts)
}

fn code_block(session: &Session, code: &str, first: usize, sessions: &Sessions) -> Value {
    let lines = first..first + code.lines().count();
    if sessions.range(lines.clone()).next().is_none() {
        return json!({ "code": runs(highlight(session.world(), code)), "entries": [] });
    }
    let (mut shown, mut entries, mut typed) = (Vec::new(), Vec::new(), "".lines());
    for (number, line) in lines.zip(code.lines()) {
        let entry = sessions.get(&number);
        if let Some(entry) = entry.filter(|entry| entry.line - 1 == number) {
            entries.push(&entry.code);
            typed = entry.code.lines();
        }
        match typed.next().and_then(|code| Some((line.strip_suffix(code)?, code))) {
            Some((prompt, code)) => {
                shown.push((Style::Dim, prompt));
                shown.extend(highlight(session.world(), code));
            }
            None if entry.is_some_and(|entry| entry.expects_error()) => {
                shown.push((Style::Bad, line))
            }
            None => shown.push((if entry.is_some() { Style::Good } else { Style::Plain }, line)),
        }
        shown.push((Style::Plain, "\n"));
    }
    json!({ "code": runs(shown), "entries": entries })
}
