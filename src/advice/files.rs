//! Advice on files. A file is reviewed together with all that it imports, as it would run.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::report::Advice;
use super::rules::{MAX_PER_RULE, review};
use super::surroundings::{Statement, Surroundings};
use crate::graph::reachable;
use crate::host::Files;
use crate::syntax::{Expr, Kind, Literal, Program, parse};
use crate::text::{Problem, Source};

/// The advice on these files and on what they import, and the syntax errors that left some unread.
///
/// Files that do not import one another are separate programs, as two students' are. A file that
/// several of them import gets only the advice that holds in all. Those that import it from its own
/// folder count even if they are not among the sources.
pub fn review_files(
    sources: &[Rc<Source>],
    files: &dyn Files,
    around: &Surroundings,
) -> (Vec<Advice>, Vec<Problem>) {
    let mut parsed = ParsedFiles::default();
    for source in sources {
        parsed.add(source);
    }
    parsed.follow_imports(0, files);
    let (wanted, problems) = (parsed.files.len(), std::mem::take(&mut parsed.problems));
    parsed.add_possible_importers(sources, files);
    parsed.follow_imports(wanted, files);
    // If the session has already loaded one of these files, its old definitions are left out.
    let mut around = around.clone();
    around.definitions.retain(|(program, _)| {
        program.source.path.as_ref().is_none_or(|path| !parsed.by_path.contains_key(path))
    });

    let imported: HashSet<usize> = parsed.files.iter().flat_map(|it| it.imports.clone()).collect();
    let (roots, rest): (Vec<usize>, _) =
        (0..parsed.files.len()).partition(|it| !imported.contains(it));
    let mut advice: Vec<Option<Vec<Advice>>> = vec![None; parsed.files.len()];
    // Files that import each other may have no root.
    for root in roots.into_iter().chain(rest) {
        if advice[root].is_some() {
            continue;
        }
        let group = reachable(root, |file| &parsed.files[file].imports);
        if group.iter().all(|&file| file >= wanted) {
            continue;
        }
        for (file, new) in parsed.review(group, &around) {
            advice[file].get_or_insert_with(|| new.clone()).retain(|old| new.contains(old));
        }
    }
    (advice.into_iter().take(wanted).flatten().flatten().collect(), problems)
}

/// Every file, read once.
#[derive(Default)]
struct ParsedFiles {
    files: Vec<File>,
    by_path: HashMap<PathBuf, usize>,
    problems: Vec<Problem>,
}

struct File {
    /// `None` if it has a syntax error.
    program: Option<Rc<Program>>,
    imports: Vec<usize>,
    /// It imports something that could not be found.
    is_incomplete: bool,
    /// The advice on those imports.
    unread: Vec<Advice>,
}

impl ParsedFiles {
    fn add(&mut self, source: &Rc<Source>) -> usize {
        let next = self.files.len();
        let position =
            source.path.clone().map_or(next, |it| *self.by_path.entry(it).or_insert(next));
        if position == next {
            let program = parse(source).map_err(|problem| self.problems.push(problem)).ok();
            let is_incomplete = program.is_none();
            self.files.push(File {
                program: program.map(Rc::new),
                imports: Vec::new(),
                is_incomplete,
                unread: Vec::new(),
            });
        }
        position
    }

    fn add_possible_importers(&mut self, sources: &[Rc<Source>], files: &dyn Files) {
        let folders: BTreeSet<&Path> =
            sources.iter().filter_map(|it| it.path.as_ref()?.parent()).collect();
        for path in folders.into_iter().flat_map(|folder| files.scripts_in(folder)) {
            if !self.by_path.contains_key(&path)
                && let Ok(source) = files.read_source(&path)
                && source.text.contains("import")
            {
                self.add(&source);
            }
        }
    }

    /// Those of the file at `next`, and of all that come after it.
    fn follow_imports(&mut self, mut next: usize, files: &dyn Files) {
        while let Some(file) = self.files.get(next) {
            if let Some(program) = file.program.clone() {
                self.follow_imports_of(next, &program, files);
            }
            next += 1;
        }
    }

    fn follow_imports_of(&mut self, file: usize, program: &Program, files: &dyn Files) {
        // Inside a `try`, the program is ready for the file to be missing.
        let mut tried_until = 0;
        for code in program.statements.iter().flat_map(Expr::descendants) {
            if let Kind::Try { body, .. } = &code.kind {
                tried_until = body.span.end.max(tried_until);
            }
            let Kind::Import { path, .. } = &code.kind else { continue };
            let Kind::Literal(Literal::Text(name)) = &path.kind else {
                self.files[file].is_incomplete = true;
                continue;
            };
            let imported = self.import(&program.source.imported(name), files);
            let file = &mut self.files[file];
            file.is_incomplete |= imported.is_err();
            match imported {
                Ok(imported) => file.imports.push(imported),
                Err(_) if code.span.start < tried_until || file.unread.len() == MAX_PER_RULE => {}
                Err(error) => file.unread.push(Advice {
                    rule: "nombre-desconocido",
                    message: format!("este import va a fallar: {error}"),
                    fix: "el archivo se busca desde la carpeta del que lo importa; sin él, no se revisan los nombres".to_owned(),
                    place: program.source.place(path.span),
                }),
            }
        }
    }

    fn import(&mut self, path: &Path, files: &dyn Files) -> Result<usize> {
        match files.locate(path).and_then(|located| self.by_path.get(&located)) {
            Some(&known) => Ok(known),
            None => Ok(self.add(&files.read_source(path)?)),
        }
    }

    /// The advice on each file of one program.
    fn review(&self, group: Vec<usize>, around: &Surroundings) -> Vec<(usize, Vec<Advice>)> {
        // A file's definitions replace those of what it imports, so it goes after them.
        let programs = group.iter().rev().filter_map(|&file| self.files[file].program.as_ref());
        let statements: Vec<Statement> =
            programs.flat_map(|it| (0..it.statements.len()).map(|at| (it.clone(), at))).collect();
        let mut around = Cow::Borrowed(around);
        if group.iter().any(|&file| self.files[file].is_incomplete) {
            around.to_mut().is_incomplete = true;
        }
        let all = review(&statements, &around);
        let of_file = |file: usize| {
            let source = self.files[file].program.as_ref().map(|it| Rc::as_ptr(&it.source));
            let own = all.iter().filter(|it| Some(Rc::as_ptr(&it.place.source)) == source);
            (file, self.files[file].unread.iter().chain(own).cloned().collect())
        };
        group.into_iter().map(of_file).collect()
    }
}
