//! What a session has done, kept so that it can be played again in a world of its own.

use std::path::{Path, PathBuf};

use super::Setup;
use super::stretch::Stretch;
use crate::syntax::{Expr, Kind, Literal, Program, parse};
use crate::text::{Source, Span};

pub enum Logged {
    Load(PathBuf),
    Entry(String),
    Played(Stretch),
    /// Live acts that no later one can join, as they failed or have been played again.
    Closed(String),
}

impl Logged {
    pub fn entry(&self) -> String {
        match self {
            Self::Load(path) => format!(":cargar {}", path.display()),
            Self::Entry(entry) | Self::Closed(entry) => entry.clone(),
            Self::Played(stretch) => stretch.to_string(),
        }
    }

    pub fn is_load(&self) -> bool {
        matches!(self, Self::Load(_))
    }

    pub fn is_live(&self) -> bool {
        matches!(self, Self::Played(_) | Self::Closed(_))
    }

    /// For a transcript in another folder, which is where it will look for its files.
    pub fn seen_from(&self, folder: &Path, setup: &Setup) -> String {
        let whole =
            |folder: &Path| setup.host.locate(&Path::new(".").join(folder)).unwrap_or_default();
        let moved = |path: &Path| {
            let path = whole(&setup.folder).join(path);
            // With `/`, which every system reads.
            let relative = |path: &Path| {
                path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
            };
            path.strip_prefix(whole(folder)).map_or_else(|_| path.display().to_string(), relative)
        };
        match self {
            Self::Load(path) => Self::Load(moved(path).into()).entry(),
            Self::Played(_) | Self::Closed(_) => self.entry(),
            Self::Entry(entry) if !entry.contains("import") => entry.clone(),
            Self::Entry(entry) => rewritten(entry, |program| {
                let imports = program.statements.iter().flat_map(Expr::descendants);
                let moved_import = |code: &Expr| match &code.kind {
                    Kind::Import { path, .. }
                        if let Kind::Literal(Literal::Text(text)) = &path.kind =>
                    {
                        let moved =
                            moved(Path::new(text)).replace('\\', r"\\").replace('"', r#"\""#);
                        Some((path.span, format!("\"{moved}\"")))
                    }
                    _ => None,
                };
                imports.filter_map(moved_import).collect()
            }),
        }
    }
}

/// An entry with some of its parts replaced. `edits` come in the order of the text.
pub fn rewritten(entry: &str, edits: impl FnOnce(&Program) -> Vec<(Span, String)>) -> String {
    let Ok(program) = parse(&Source::new("", entry, Path::new(""))) else {
        return entry.to_owned();
    };
    let mut text = program.source.text.clone();
    edits(&program).iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
    text.trim().to_owned()
}
