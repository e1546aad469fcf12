//! The student's own tests: writing them, and finding what they miss.

use anyhow::{Result, ensure};

use super::browser::{self, runs};
use super::host;
use super::project::Open;
use super::protocol::{Gap, Gaps, Runs};
use crate::project::GapSearch;
use crate::session::Session;
use crate::session::highlight::highlight;
use crate::text::{Style, prompted};
use crate::transcript::{Line, Reader};

/// How long the search for gaps goes on before it tells how far it is.
const STRETCH_SECONDS: f64 = 0.1;

pub fn new_test(name: &str, entries: &[String]) -> Result<String> {
    ensure!(!entries.is_empty(), "elige al menos una entrada");
    // With no statement, it takes these entries to find the program that they are about.
    let prompts: String = entries.iter().map(|code| prompted(code) + "\n").collect();
    let draft = format!("\n\n## Nueva\n\n```\n{prompts}```\n");
    Open::with_draft(&draft)?.project().new_test(&host::setup(), name, entries)
}

/// Starts the search, or goes on with it.
pub fn look_for_gaps(search: &mut Option<GapSearch>) -> Result<Gaps> {
    let search = match search {
        Some(search) => search,
        none => none.insert(Open::for_tests()?.project().gaps(&host::setup())?),
    };
    let end = browser::seconds() + STRETCH_SECONDS;
    while search.advance() && browser::seconds() < end {}
    let found = search.found.iter().map(|gap| Gap {
        file: gap.place.source.name.clone(),
        line: gap.place.line_number(),
        finding: gap.finding.clone(),
    });
    Ok(Gaps { tried: search.tried(), total: search.total, found: found.collect() })
}

/// The colours of `text`, which starts a line of a transcript.
pub fn colours(session: &Session, before: &str, text: &str) -> Runs {
    let (mut reader, mut shown) = (Reader::default(), Vec::new());
    before.lines().for_each(|line| _ = reader.read(line));
    for line in text.split('\n') {
        match reader.read(line) {
            Line::Entry(code) | Line::Continuation(code) => {
                shown.push((Style::Dim, &line[..line.len() - code.len()]));
                shown.extend(highlight(session.world(), code));
            }
            Line::Answer(answer) if answer.starts_with("error") => shown.push((Style::Bad, line)),
            Line::Answer(_) => shown.push((Style::Good, line)),
            Line::Markup => shown.push((Style::Bold, line)),
            Line::Prose => shown.push((Style::Plain, line)),
        }
        shown.push((Style::Plain, "\n"));
    }
    runs(shown)
}

/// If this start of a transcript ends inside an entry: that entry so far, after the `let`s of its
/// case.
pub fn code_at_end(transcript: &str) -> Option<String> {
    let (mut reader, mut entries, mut is_in_code) = (Reader::default(), Vec::new(), false);
    for line in transcript.split('\n') {
        let read = reader.read(line);
        is_in_code = matches!(read, Line::Entry(_) | Line::Continuation(_));
        match (read, entries.last_mut()) {
            (Line::Entry(code), _) => entries.push(code.to_owned()),
            (Line::Continuation(code), Some(entry)) => entry.extend(["\n", code]),
            (Line::Markup, _) if line.starts_with('#') => entries.clear(),
            _ => {}
        }
    }
    if !is_in_code {
        return None;
    }
    let last = entries.pop()?;
    entries.retain(|entry| entry.starts_with("let ") && !last.starts_with(':'));
    entries.push(last);
    Some(entries.join("\n"))
}
