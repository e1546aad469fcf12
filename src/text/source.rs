//! The student's text, and places in it.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::decoding::clean;

/// A stretch of a source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this one to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.end) }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Debug, PartialEq)]
pub struct Source {
    /// What errors call it.
    pub name: String,
    pub text: String,
    /// What its imports are relative to.
    pub folder: PathBuf,
    /// The file that it came from, as `Files::locate` spells it.
    pub path: Option<PathBuf>,
}

impl Source {
    /// Code that came from no file.
    pub fn new(name: &str, text: &str, folder: &Path) -> Rc<Self> {
        let (name, text, folder) = (name.to_owned(), clean(text), folder.to_owned());
        Rc::new(Self { name, text, folder, path: None })
    }

    /// The file that an `import` in this source names. Its ending may be left out.
    pub fn imported(&self, name: &str) -> PathBuf {
        self.folder.join(if name.ends_with(".rhai") {
            name.to_owned()
        } else {
            format!("{name}.rhai")
        })
    }

    pub fn at(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn place(self: &Rc<Self>, span: Span) -> Place {
        Place { source: self.clone(), span }
    }

    /// The line that holds this offset.
    pub fn line_at(&self, offset: usize) -> Span {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let end = self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length);
        Span { start, end }
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub source: Rc<Source>,
    pub span: Span,
}

impl Place {
    pub fn text(&self) -> &str {
        self.source.at(self.span)
    }

    /// The line on which it starts.
    pub fn line(&self) -> &str {
        self.source.at(self.source.line_at(self.span.start))
    }

    /// What comes before it on its line.
    pub fn before(&self) -> &str {
        &self.source.text[self.source.line_at(self.span.start).start..self.span.start]
    }

    pub fn line_number(&self) -> usize {
        self.source.text[..self.span.start].matches('\n').count() + 1
    }

    /// `ave.rhai:12`
    pub fn file_and_line(&self) -> String {
        format!("{}:{}", self.source.name, self.line_number())
    }

    pub fn column(&self) -> usize {
        self.before().chars().count() + 1
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file_and_line(), self.column())
    }
}
