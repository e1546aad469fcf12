//! The student's text, and the way back to it from a position in the rewritten one.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::Position;

use crate::native::files;
use crate::text::clean;

/// In bytes.
pub type Span = Range<usize>;

#[derive(Debug, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// What its imports are relative to.
    pub folder: PathBuf,
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str, folder: &Path) -> Rc<Self> {
        let (name, text, folder) = (name.to_owned(), clean(text), folder.to_owned());
        Rc::new(Self { name, text, folder, path: None })
    }

    pub fn read(path: &Path) -> anyhow::Result<Rc<Self>> {
        Ok(Rc::new(Self {
            name: path.display().to_string(),
            text: files::read_text(path)?,
            folder: path.parent().unwrap_or(path).to_owned(),
            path: path.canonicalize().ok(),
        }))
    }

    /// The line that holds this offset.
    pub fn line_at(&self, offset: usize) -> Span {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub source: Rc<Source>,
    pub span: Span,
}

impl Place {
    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    pub fn line(&self) -> &str {
        &self.source.text[self.source.line_at(self.span.start)]
    }

    /// What comes before it on its line.
    pub fn before(&self) -> &str {
        &self.source.text[self.source.line_at(self.span.start).start..self.span.start]
    }

    /// What comes after it, to the end of the source.
    pub fn after(&self) -> &str {
        &self.source.text[self.span.end..]
    }

    pub fn line_number(&self) -> usize {
        self.source.text[..self.span.start].matches('\n').count() + 1
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let column = self.before().chars().count() + 1;
        write!(formatter, "{}:{}:{column}", self.source.name, self.line_number())
    }
}

/// Rewritten text has one token a line, so a line number names what the student wrote.
#[derive(Debug)]
pub struct SourceMap {
    pub source: Rc<Source>,
    pub lines: Vec<Span>,
}

impl SourceMap {
    /// The first token, when Rhai has no position or its 16-bit line count has run out.
    pub fn place(&self, position: Position) -> Place {
        let line = position.line().filter(|&line| line < u16::MAX.into()).unwrap_or(1);
        let span = self.lines.get(line - 1).or(self.lines.last());
        Place { source: self.source.clone(), span: span.cloned().unwrap_or_default() }
    }
}
