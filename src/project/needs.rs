//! What a statement needs from a student, and what it supplies itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::assignment::Assignment;
use super::outline::{Names, Outline};
use crate::host::Files;
use crate::host::delivery::{Delivery, Lent, plain_name};
use crate::session::{Session, Setup};
use crate::text::Source;
use crate::transcript::{Case, Entry, Statement};

#[derive(Default)]
pub struct Needs {
    /// What the cases use, and neither they nor the built-in objects supply.
    pub names: Names,
    /// The name of the file that the statement says to check.
    pub file: Option<String>,
    /// The files that the statement imports, which are the teacher's, by the path that it uses.
    pub library: BTreeMap<PathBuf, Lent>,
    /// Those that it imports and are not there.
    pub absent: BTreeSet<PathBuf>,
    /// The objects and classes in those files.
    pub in_library: Names,
    pub is_hidden: bool,
    /// The student has tests, and the statement grades them. That is work even with no script.
    pub has_graded_tests: bool,
    /// The student's copies of the scripts that `:pruebas` names, which are no work of theirs.
    pub copies: Vec<PathBuf>,
    /// Those that its entries define.
    in_entries: Names,
    /// The world before any program is loaded.
    world: Option<Session>,
}

impl Needs {
    pub fn of(statement: &Statement, base: &Setup) -> Self {
        let characters = Some(statement.preparation.kept.clone());
        let mut needs = Self {
            file: statement.options.solucion.as_deref().map(plain_name),
            is_hidden: statement.options.oculto,
            world: Session::new(Setup { characters, ..statement.setup(base) }).ok(),
            ..Self::default()
        };
        let (mut calls, mut imports) = (Names::new(), Vec::new());
        for case in &statement.cases {
            let outlines = outlines(case);
            needs.names.extend(lacking(&outlines));
            for (outline, entry) in outlines.into_iter().zip(&case.entries) {
                if !entry.expects_error() {
                    needs.note_absent(&outline.imports, &*base.host);
                }
                needs.in_entries.extend(outline.shared);
                calls.extend(outline.calls);
                imports.extend(outline.imports);
            }
        }
        while let Some(path) = imports.pop() {
            if let Some(outline) = needs.add_to_library(&path, &*base.host) {
                needs.note_absent(&outline.imports, &*base.host);
                needs.names.extend(outline.uses);
                needs.in_library.extend(outline.shared);
                calls.extend(outline.calls);
                imports.extend(outline.imports);
            }
        }
        let mut names = std::mem::take(&mut needs.names);
        names.retain(|name| {
            !needs.in_library.contains(name) && !needs.is_builtin(name, calls.contains(name))
        });
        Self { names, ..needs }
    }

    /// Adds the names that a student's tests use.
    pub fn add_those_of(&mut self, tests: &[Case]) {
        for outlines in tests.iter().map(outlines) {
            for name in lacking(&outlines) {
                let is_called = outlines.iter().any(|outline| outline.calls.contains(&name));
                if !self.in_library.contains(&name) && !self.is_builtin(&name, is_called) {
                    self.names.insert(name);
                }
            }
        }
    }

    /// Finds the student's files that have the name and the text of a script that `:pruebas` names.
    pub fn note_copies(&mut self, assignment: &Assignment, own: &Delivery, teachers: &dyn Files) {
        for statement in &assignment.statements {
            for name in statement.entries().filter_map(Entry::asks_for_tests) {
                let original = statement.preparation.folder().join(name);
                let Ok(text) = teachers.read_text(&original) else { continue };
                self.copies.extend(own.paths().filter(|path| {
                    plain_name(path) == plain_name(&original)
                        && own.read_text(path).is_ok_and(|it| it == text)
                }));
            }
        }
        self.copies.retain(|path| Some(plain_name(path)) != self.file);
    }

    /// What the arena asks of a bot.
    pub fn of_a_bot() -> Self {
        Self { names: Names::from(["decidir".to_owned()]), ..Self::default() }
    }

    /// Whether a script that uses this name gets it without help from another of the student's.
    pub fn supplies(&self, name: &str, user: &Outline) -> bool {
        // The statement's entries run after the program has loaded.
        let is_teachers = self.in_library.contains(name) || self.in_entries.contains(name);
        is_teachers && !user.uses_at_once.contains(name)
            || self.is_builtin(name, user.calls.contains(name))
    }

    pub fn is_in_library(&self, file: &Path) -> bool {
        self.library.keys().any(|path| plain_name(path) == plain_name(file))
    }

    fn is_builtin(&self, name: &str, is_called: bool) -> bool {
        let Some(world) = &self.world else { return false };
        world.has_name(name) || is_called && world.has_builtin_function(name)
    }

    fn note_absent(&mut self, imports: &[PathBuf], files: &dyn Files) {
        let is_absent =
            |path: &&PathBuf| files.locate(path).is_none() && self.file != Some(plain_name(path));
        self.absent.extend(imports.iter().filter(is_absent).cloned());
    }

    /// `None` if it is there already, cannot be read, or is the student's own file.
    fn add_to_library(&mut self, path: &Path, files: &dyn Files) -> Option<Outline> {
        let located = files.locate(path)?;
        if self.file == Some(plain_name(path)) || self.library.values().any(|it| it.path == located)
        {
            return None;
        }
        let (source, bytes) = (files.read_source(path).ok()?, files.read(path).ok()?);
        self.library.insert(path.to_owned(), Lent { path: located, bytes });
        Some(Outline::of(&source))
    }
}

/// The names that these cases use and do not define.
pub fn used_by(cases: &[Case]) -> Names {
    cases.iter().flat_map(|case| lacking(&outlines(case))).collect()
}

fn lacking(entries: &[Outline]) -> Names {
    let uses = entries.iter().flat_map(|outline| &outline.uses);
    let defined: Names = entries.iter().flat_map(Outline::defined).cloned().collect();
    uses.filter(|name| !defined.contains(*name)).cloned().collect()
}

/// One for each entry.
pub fn outlines(case: &Case) -> Vec<Outline> {
    let outline = |code: &str| {
        let words: Vec<&str> = code.split_whitespace().collect();
        let asked_about = match words[..] {
            [":hereda", heir, ancestor, ..] => vec![heir, ancestor],
            [":usa", place, ..] => place.split('.').take(1).collect(),
            _ => return Outline::of(&Source::new("", code, case.folder())),
        };
        Outline { uses: asked_about.into_iter().map(str::to_owned).collect(), ..Outline::default() }
    };
    case.entries.iter().map(|entry| outline(&entry.code)).collect()
}
