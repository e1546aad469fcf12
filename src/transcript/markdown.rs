//! Where each line of a text stands: in a heading, a code block, a comment or prose. The CommonMark
//! library decides.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::reader::prompt;

/// Markdown as GitHub reads it, for finding cases and for showing them.
pub fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

pub struct Document<'a> {
    pub lines: Vec<Row<'a>>,
    /// What each HTML comment says, and the index of its first line.
    pub comments: Vec<(usize, &'a str)>,
    text: &'a str,
}

pub struct Row<'a> {
    pub text: &'a str,
    pub kind: RowKind,
    start: usize,
}

#[derive(Clone, PartialEq)]
pub enum RowKind {
    Prose,
    /// The first line of a heading.
    Heading {
        level: u8,
        title: String,
    },
    /// `from` is where the code starts, after the margin of the list or quote that holds it.
    Code {
        from: usize,
        is_fenced: bool,
        /// A line that starts with `> ` is an entry, as in Wollok's console.
        has_short_prompt: bool,
    },
    /// A comment, a fence, or the rest of a heading.
    Markup,
}

impl<'a> Document<'a> {
    /// Its lines must end in `\n` alone.
    pub fn read(text: &'a str) -> Self {
        let mut start = 0;
        let row = |line: &'a str| {
            start += line.len() + 1;
            Row { text: line, kind: RowKind::Prose, start: start - line.len() - 1 }
        };
        let lines = text.split('\n').map(row).collect();
        let mut document = Self { lines, comments: Vec::new(), text };
        let masked = document.with_entries_masked();
        let mut events = parser(&masked).into_offset_iter();
        let mut quotes = 0;
        while let Some((event, range)) = events.next() {
            let mut until = |end: TagEnd| -> Vec<_> {
                events.by_ref().take_while(|(event, _)| *event != Event::End(end)).collect()
            };
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    document.heading(range, level as u8, until(TagEnd::Heading(level)))
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    document.code(range, &kind, until(TagEnd::CodeBlock))
                }
                Event::Start(Tag::BlockQuote(_)) => quotes += 1,
                Event::End(TagEnd::BlockQuote(_)) => quotes -= 1,
                Event::Start(Tag::HtmlBlock) => document.html(range),
                // Three quotes deep is a session, and HTML there is part of its code or output.
                Event::InlineHtml(_) if quotes < 3 => document.html(range),
                _ => {}
            }
        }
        document
    }

    /// To CommonMark `>>>` opens three quotes, and the code after it could open a list or a
    /// heading. A letter in place of the space makes it a plain paragraph, of the same length.
    fn with_entries_masked(&self) -> String {
        let masked = |row: &Row| match prompt(row.text) {
            Some(_) => row.text.replacen(">>> ", ">>>x", 1),
            None => row.text.to_owned(),
        };
        self.lines.iter().map(masked).collect::<Vec<_>>().join("\n")
    }

    fn heading(&mut self, range: Range<usize>, level: u8, inside: Vec<(Event, Range<usize>)>) {
        let lines = self.lines_of(&range);
        // A session with a rule under it is not a title.
        if self.lines[lines.clone()].iter().any(|row| prompt(row.text).is_some()) {
            return;
        }
        let mut title = String::new();
        for (event, range) in inside {
            match event {
                Event::InlineHtml(html) if html.starts_with("<!--") => self.html(range),
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => title += &text,
                Event::SoftBreak | Event::HardBreak => title += " ",
                _ => {}
            }
        }
        self.mark_up(lines.clone());
        self.lines[lines.start].kind = RowKind::Heading { level, title: title.trim().to_owned() };
    }

    fn code(
        &mut self,
        range: Range<usize>,
        kind: &CodeBlockKind,
        inside: Vec<(Event, Range<usize>)>,
    ) {
        let starts: Vec<(usize, usize)> = inside
            .iter()
            .flat_map(|(_, piece)| self.lines_of(piece).map(|line| (line, piece.start)))
            .map(|(line, start)| (line, start.saturating_sub(self.lines[line].start)))
            .collect();
        let has_wollok_answer = starts.iter().any(|&(line, from)| {
            self.lines[line].text[from..].trim_start().starts_with(['✓', '✗'])
        });
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split([' ', ',']).next().unwrap_or_default(),
            CodeBlockKind::Indented => "",
        };
        let is_ours = ["wollok", "rhai"].iter().any(|ours| language.eq_ignore_ascii_case(ours));
        let (is_fenced, has_short_prompt) = (kind.is_fenced(), is_ours || has_wollok_answer);
        self.mark_up(self.lines_of(&range));
        for (line, from) in starts {
            self.lines[line].kind = RowKind::Code { from, is_fenced, has_short_prompt };
        }
    }

    /// Finds the comments in some HTML. One that is never closed runs to its end.
    fn html(&mut self, mut range: Range<usize>) {
        while let Some(found) = self.text[range.clone()].find("<!--") {
            let start = range.start + found;
            let length = self.text[start + 2..range.end].find("-->");
            let end = length.map_or(range.end, |length| start + 2 + length);
            let lines = self.lines_of(&(start..end + usize::from(length.is_some())));
            let said = self.text.get(start + 4..end).unwrap_or_default();
            self.comments.push((lines.start, said));
            // A comment that follows something else leaves its first line as it was.
            let before = &self.text[self.lines[lines.start].start..start];
            let is_after_text = !before.trim_matches([' ', '\t', '>']).is_empty();
            self.mark_up(lines.start + usize::from(is_after_text)..lines.end);
            range.start = end;
        }
    }

    fn mark_up(&mut self, lines: Range<usize>) {
        self.lines[lines].iter_mut().for_each(|row| row.kind = RowKind::Markup);
    }

    /// The lines that a stretch of the text touches.
    fn lines_of(&self, range: &Range<usize>) -> Range<usize> {
        let first = self.lines.partition_point(|row| row.start <= range.start) - 1;
        first..self.lines.partition_point(|row| row.start < range.end).max(first)
    }
}

impl Row<'_> {
    /// Its margin and its code, if it starts an entry.
    pub fn prompt(&self) -> Option<(&str, &str)> {
        match self.kind {
            RowKind::Heading { .. } | RowKind::Markup => None,
            RowKind::Code { has_short_prompt: true, from, .. } => {
                let (margin, code) = self.text.split_at(from);
                prompt(self.text).or(code.strip_prefix("> ").map(|code| (margin, code)))
            }
            _ => prompt(self.text),
        }
    }

    pub fn is_fenced(&self) -> bool {
        matches!(self.kind, RowKind::Code { is_fenced: true, .. })
    }
}
