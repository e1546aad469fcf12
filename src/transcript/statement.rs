//! The cases in a text: one for each heading that has entries under it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::answers::{closes_html, error_start, is_comment, is_conclusion, is_markup};
use super::markdown::{Document, Row, RowKind};
use super::options::Options;
use super::points::points_in;
use super::reader::{Line, UnderPrompt, is_fence};
use crate::domain::pepita::Etapa;
use crate::session::{Outcome, Session, Setup, Submission};
use crate::text::values::split_comment;
use crate::text::{clean, loosely};

pub struct Statement {
    /// Those given to [`Statement::read`], and its own where they say nothing.
    pub options: Options,
    /// The entries under `Preparación`. Each later case starts with them.
    pub preparation: Case,
    pub cases: Vec<Case>,
    pub by_hand: Vec<HandPart>,
}

/// A heading with points and no entries in or under it. The teacher gives those points.
#[derive(Clone)]
pub struct HandPart {
    pub name: String,
    pub points: f64,
}

#[derive(Clone, Default)]
pub struct Case {
    pub file: PathBuf,
    /// The lines of text that its statement expects anywhere.
    pub texts: Arc<BTreeSet<String>>,
    pub name: String,
    /// Its heading's, counted from 1.
    pub line: usize,
    /// What it counts for in the mark.
    pub weight: f64,
    /// Its statement says `--oculto`.
    pub is_hidden: bool,
    pub etapa: Etapa,
    /// The built-in characters that stay beside a solution.
    pub kept: Vec<String>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    /// Counted from 1.
    pub line: usize,
    pub code: String,
    /// The lines under it, `// comments` included.
    pub expected: Vec<String>,
    /// Where those lines are, counted from 0, and what goes in front of each.
    pub expected_at: Range<usize>,
    pub(super) margin: String,
    pub is_fenced: bool,
}

/// A heading, and the entries up to the next one.
struct Section {
    line: usize,
    level: u8,
    title: String,
    entries: Vec<Entry>,
}

impl Statement {
    /// Fails only if the comment that names its set-up is wrong, or the points in a heading are.
    pub fn read(file: &Path, text: &str, mut options: Options) -> Result<Self> {
        let text = clean(text);
        let document = Document::read(&text);
        for (index, comment) in &document.comments {
            if let Some(own) = Options::in_comment(comment, file.parent().unwrap_or(file)) {
                let place = format!("{}:{}", file.display(), index + 1);
                options = options.or(own.map_err(|why| anyhow!("{place}: {why}"))?);
            }
        }
        options.check_characters()?;
        let mut preparation = Case {
            file: file.to_owned(),
            is_hidden: options.oculto,
            etapa: options.etapa.unwrap_or_default(),
            kept: options.con.clone().unwrap_or_default(),
            ..Case::default()
        };
        let sections = sections(&document, &file.file_name().unwrap_or_default().to_string_lossy());
        let entries = sections.iter().flat_map(|section| &section.entries);
        preparation.texts = Arc::new(entries.flat_map(Entry::expected_texts).collect());
        let points = |section: &Section| {
            let place = |why| anyhow!("{}:{}: {why}", file.display(), section.line);
            if section.level == 0 { Ok(None) } else { points_in(&section.title).map_err(place) }
        };
        let points = sections.iter().map(points).collect::<Result<Vec<_>>>()?;
        let hand_part = |at: usize| {
            let points = points_by_hand(&sections, &points, at)?;
            Some(HandPart { name: sections[at].title.clone(), points })
        };
        let (by_hand, mut cases) =
            ((0..sections.len()).filter_map(hand_part).collect(), Vec::new());
        for (weight, section) in weights(&sections, points).into_iter().zip(sections) {
            if section.is_case() {
                let Section { title: name, line, entries, .. } = section;
                let mut case = Case { name, line, weight, ..preparation.clone() };
                case.entries.extend(entries);
                cases.push(case);
            } else {
                preparation.entries.extend(section.entries);
            }
        }
        Ok(Self { options, preparation, cases, by_hand })
    }

    pub fn file(&self) -> &Path {
        &self.preparation.file
    }

    pub fn grades_tests(&self) -> bool {
        self.cases.iter().any(Case::grades_tests)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.cases.iter().flat_map(|case| &case.entries)
    }

    /// The world that its cases start in, before the student's file is loaded.
    pub fn setup(&self, base: &Setup) -> Setup {
        let characters = self.options.solucion.as_ref().map(|_| self.preparation.kept.clone());
        Setup { characters, ..self.preparation.setup(base, None) }
    }

    /// Runs the entries under `Preparación`, and answers those that failed unexpectedly.
    pub fn prepare(&self, session: &mut Session) -> Vec<Outcome> {
        let failure = |entry: &Entry| {
            Some(session.enter(&entry.code))
                .filter(|it| it.reply.is_err() && !entry.expects_error())
        };
        self.preparation.entries.iter().filter_map(failure).collect()
    }
}

impl Case {
    /// The world that it starts in: `base`, with the statement's folder and set-up.
    pub fn setup(&self, base: &Setup, submission: Option<&Submission>) -> Setup {
        Setup {
            folder: self.folder().to_owned(),
            etapa: self.etapa,
            characters: submission.map(|_| self.kept.clone()),
            submission: submission.cloned(),
            ..base.clone()
        }
    }

    /// Whether it asks `:pruebas`.
    pub fn grades_tests(&self) -> bool {
        self.entries.iter().any(|entry| entry.asks_for_tests().is_some())
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }
}

impl Entry {
    fn expected_texts(&self) -> impl Iterator<Item = String> {
        let texts = self.expected.iter().filter(|line| !is_conclusion(line));
        let texts = texts.map(|line| line.strip_prefix('\\').unwrap_or(line));
        texts.flat_map(|line| [line, split_comment(line).0]).map(str::to_owned)
    }

    /// If it is `:pruebas`, the script that it names, which may be empty.
    pub fn asks_for_tests(&self) -> Option<&str> {
        self.argument_of(":pruebas")
    }

    /// `None` unless it is that command.
    pub fn argument_of(&self, command: &str) -> Option<&str> {
        let rest = split_comment(self.code.trim()).0.strip_prefix(command)?;
        Some(rest.trim().trim_matches(['"', '\'']))
    }

    pub fn expects_error(&self) -> bool {
        self.expected.iter().any(|line| error_start(line).is_some())
    }

    /// Whether a line that follows its answer with no gap is something else, outside a fence.
    fn is_ended_by(&self, row: &Row, text: &str) -> bool {
        let is_outdented = row.text.trim_end().len() - text.len() < self.margin.len();
        let mut answers = self.expected.iter().filter(|line| !is_comment(line));
        closes_html(text)
            || is_markup(text)
                && (is_outdented || answers.next_back().is_some_and(|last| is_conclusion(last)))
    }
}

impl Section {
    fn is_case(&self) -> bool {
        !self.entries.is_empty()
            && loosely(self.title.trim_end_matches([':', '.'])) != "preparacion"
    }
}

/// The entries before the first heading go under `untitled`.
fn sections(document: &Document, untitled: &str) -> Vec<Section> {
    let mut done = Vec::new();
    let mut section =
        Section { line: 1, level: 0, title: untitled.to_owned(), entries: Vec::new() };
    for (index, row) in document.lines.iter().enumerate() {
        if let RowKind::Heading { level, title } = &row.kind {
            let (line, level, title) = (index + 1, *level, title.clone());
            let next = Section { line, level, title, entries: Vec::new() };
            done.push(std::mem::replace(&mut section, next));
        }
        section.entries.extend(entry_at(&document.lines, index));
    }
    done.push(section);
    done
}

fn entry_at(lines: &[Row], index: usize) -> Option<Entry> {
    let first = &lines[index];
    let (margin, code) = first.prompt()?;
    let mut entry = Entry {
        line: index + 1,
        code: code.to_owned(),
        expected: Vec::new(),
        expected_at: index + 1..index + 1,
        margin: margin.replace(|c| !matches!(c, '>' | '\t'), " "),
        is_fenced: first.is_fenced(),
    };
    let mut under = UnderPrompt::with_margin(margin);
    for row in lines[index + 1..].iter().take_while(|row| row.prompt().is_none()) {
        let goes_on = match (&first.kind, &row.kind) {
            (_, RowKind::Heading { .. } | RowKind::Markup) => false,
            (RowKind::Code { .. }, RowKind::Prose) => {
                !entry.is_fenced && is_conclusion(row.text.trim())
            }
            _ => !is_fence(row.text),
        };
        match under.read(row.text) {
            Line::Continuation(code) if goes_on => {
                entry.code.extend(["\n", code]);
                entry.expected_at.start += 1;
            }
            Line::Answer(text) if goes_on && (entry.is_fenced || !entry.is_ended_by(row, text)) => {
                entry.expected.push(text.to_owned())
            }
            _ => break,
        }
        entry.expected_at.end += 1;
    }
    Some(entry).filter(|entry| !entry.code.trim().is_empty())
}

/// The places of the sections under the one at `index`.
fn below(sections: &[Section], index: usize) -> impl Iterator<Item = usize> {
    (index + 1..sections.len()).take_while(move |&at| sections[at].level > sections[index].level)
}

/// A heading with points but no entries shares them out among the cases below it, unless one of
/// those has points already. The parts below it that are marked by hand take theirs first.
fn weights(sections: &[Section], mut points: Vec<Option<f64>>) -> Vec<f64> {
    let by_hand: Vec<f64> = (0..sections.len())
        .map(|at| points_by_hand(sections, &points, at).unwrap_or_default())
        .collect();
    for index in (0..sections.len()).rev().filter(|&at| !sections[at].is_case()) {
        let Some(all) = points[index] else { continue };
        let shared = all - below(sections, index).map(|at| by_hand[at]).sum::<f64>();
        let cases: Vec<usize> =
            below(sections, index).filter(|&at| sections[at].is_case()).collect();
        if (shared > 0.0 || shared == all) && cases.iter().all(|&at| points[at].is_none()) {
            cases.iter().for_each(|&at| points[at] = Some(shared / cases.len() as f64));
        }
    }
    points.into_iter().map(|weight| weight.unwrap_or(1.0)).collect()
}

/// Where such headings are nested, the innermost ones count.
fn points_by_hand(sections: &[Section], points: &[Option<f64>], index: usize) -> Option<f64> {
    let is_plain_prose = |at: usize| sections[at].entries.is_empty() && points[at].is_none();
    let own = points[index].filter(|points| *points > 0.0)?;
    (sections[index].entries.is_empty() && below(sections, index).all(is_plain_prose))
        .then_some(own)
}
