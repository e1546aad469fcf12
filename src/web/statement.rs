//! A statement as the page shows it: sections of prose and sessions, and the cases in each.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, Options as Extensions, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::browser::{runs, styled};
use super::prose::Prose;
use super::protocol::{Document, Piece};
use crate::session::Session;
use crate::session::highlight::highlight;
use crate::text::{Problem, Style};
use crate::transcript::{Entry, Options, Statement, parser};

struct Reading<'a> {
    session: &'a Session,
    /// The entry that each line belongs to. Lines count from 0.
    entries: BTreeMap<usize, &'a Entry>,
    /// Unless its examples are only there to be tried.
    checked: Option<&'a Statement>,
}

pub fn show(session: &Session, file: &Path, text: &str, is_checked: bool) -> Document {
    let statement = Statement::read(file, text, Options::default());
    let cases = statement.as_ref().map_or(&[][..], |statement| &statement.cases);
    let entries = cases.iter().flat_map(|case| &case.entries);
    let lines = entries.flat_map(|it| (it.line - 1..it.expected_at.end).map(move |at| (at, it)));
    let checked = if is_checked { statement.as_ref().ok() } else { None };
    let sections = Reading { session, entries: lines.collect(), checked }.sections(text);
    let section_of = |line: usize| sections.partition_point(|(first, _)| *first < line) - 1;
    Document {
        cases: checked.iter().flat_map(|it| &it.cases).map(|case| section_of(case.line)).collect(),
        sections: sections.into_iter().map(|(_, pieces)| pieces).collect(),
        problem: statement.err().map(|why| styled(&Problem::from(why).report())),
    }
}

impl Reading<'_> {
    /// Each with its first line. One starts at every heading.
    fn sections(&self, text: &str) -> Vec<(usize, Vec<Piece>)> {
        let (fenced, starts) = self.with_sessions_fenced(text);
        let line_at = |offset: usize| starts.partition_point(|&start| start <= offset).max(1) - 1;
        let (mut sections, mut first_line, mut prose) = (Vec::new(), 0, Prose::default());
        let extensions = Extensions::ENABLE_TABLES | Extensions::ENABLE_STRIKETHROUGH;
        let mut events =
            TextMergeWithOffset::new(Parser::new_ext(&fenced, extensions).into_offset_iter());
        while let Some((event, range)) = events.next() {
            match event {
                Event::Start(Tag::Heading { .. }) if prose.is_at_top() => {
                    sections.push((first_line, prose.take()));
                    first_line = line_at(range.start);
                    prose.read(event);
                }
                Event::Start(Tag::CodeBlock(_)) => {
                    let end = Event::End(TagEnd::CodeBlock);
                    for (event, range) in events.by_ref().take_while(|(event, _)| *event != end) {
                        if let Event::Text(code) = event {
                            prose.push(self.code_block(code.trim_end(), line_at(range.start)));
                        }
                    }
                }
                _ => prose.read(event),
            }
        }
        sections.push((first_line, prose.take()));
        sections
    }

    /// To Markdown, a bare `>>>` opens three quotes. This answers the text with a fence around each
    /// such session, inside its list or quote, and where each of the original lines starts in it.
    fn with_sessions_fenced(&self, text: &str) -> (String, Vec<usize>) {
        let longest = text.split(|c| c != '~').map(str::len).max().unwrap_or(0);
        let fence = "~".repeat(longest.min(100) + 3) + "\n";
        let (items, blocks) = (ranges(text, TagEnd::Item), ranges(text, TagEnd::CodeBlock));
        let (mut fenced, mut starts, mut end) = (String::new(), Vec::new(), 0);
        let mut open_margin: Option<String> = None;
        for (number, mut line) in text.lines().enumerate() {
            end += line.len() + 1;
            let is_in = |all: &[Range<usize>]| all.iter().any(|it| it.contains(&(end.max(2) - 2)));
            let bare = self.entries.get(&number).filter(|it| !it.is_fenced && !is_in(&blocks));
            if let Some(entry) = bare {
                let prompt = entry.code.lines().next().and_then(|code| line.strip_suffix(code));
                let unmargined = line.len() - line.trim_start_matches([' ', '\t', '>']).len();
                let margin_end = match prompt {
                    Some(prompt) if entry.line - 1 == number => prompt.rfind(">>>").unwrap_or(0),
                    _ => unmargined.min(open_margin.as_ref().map_or(0, String::len)),
                };
                let margin;
                (margin, line) = line.split_at(margin_end);
                let margin = if margin.trim().is_empty() && !is_in(&items) { "" } else { margin };
                if open_margin.is_none() {
                    fenced.extend([margin, &fence]);
                    open_margin = Some(margin.replace(|c| !matches!(c, '>' | '\t'), " "));
                }
            } else if let Some(margin) = open_margin.take() {
                fenced.extend([&*margin, &fence]);
            }
            starts.push(fenced.len());
            fenced.extend([open_margin.as_deref().unwrap_or_default(), line, "\n"]);
        }
        (fenced, starts)
    }

    fn code_block(&self, code: &str, first: usize) -> Piece {
        let (lines, world) = (first..first + code.lines().count(), self.session.world());
        if self.entries.range(lines.clone()).next().is_none() {
            return Piece::Code { code: runs(highlight(world, code)), entries: Vec::new() };
        }
        let (mut shown, mut typed) = (Vec::new(), "".lines());
        for (number, line) in lines.clone().zip(code.lines()) {
            let entry = self.entries.get(&number);
            if let Some(entry) = entry.filter(|entry| entry.line - 1 == number) {
                typed = entry.code.lines();
            }
            match (typed.next().and_then(|code| Some((line.strip_suffix(code)?, code))), entry) {
                (Some((prompt, code)), _) => {
                    shown.push((Style::Dim, prompt));
                    shown.extend(highlight(world, code));
                }
                (None, Some(entry)) if entry.expects_error() => shown.push((Style::Bad, line)),
                (None, Some(_)) => shown.push((Style::Good, line)),
                (None, None) => shown.push((Style::Plain, line)),
            }
            shown.push((Style::Plain, "\n"));
        }
        Piece::Code { code: runs(shown), entries: self.to_try(lines) }
    }

    /// A case is tried in a new world, from its start. That world has had the preparation.
    fn to_try(&self, mut lines: Range<usize>) -> Vec<String> {
        if let Some(statement) = self.checked {
            let prepared = &statement.preparation.entries;
            if prepared.iter().any(|entry| lines.contains(&(entry.line - 1))) {
                return Vec::new();
            }
            let case = statement.cases.iter().rfind(|case| case.line <= lines.start + 1);
            lines.start = case.map_or(lines.start, |case| case.line - 1);
        }
        let entries = self.entries.range(lines).filter(|(line, entry)| entry.line - 1 == **line);
        entries.map(|(_, entry)| entry.code.clone()).collect()
    }
}

fn ranges(text: &str, kind: TagEnd) -> Vec<Range<usize>> {
    let ends = parser(text).into_offset_iter().filter(|(event, _)| *event == Event::End(kind));
    ends.map(|(_, range)| range).collect()
}
