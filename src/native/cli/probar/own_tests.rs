//! `pepita probar` on a project's folder, where the transcripts beside a statement are tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::native::files::folder_of;
use crate::native::statements::StatementFile;
use crate::project::report::Results;
use crate::project::{Tested, may_be_tests};

/// Takes the tests out of the `files` that were found in the `given` paths, and answers the scripts
/// that they are for. A file that was asked for by name stays. So do all, if the `solutions` are
/// other than the script that a statement names.
pub fn set_apart(
    files: &mut Vec<StatementFile>,
    given: &[PathBuf],
    solutions: &[PathBuf],
) -> Vec<PathBuf> {
    let named = files.iter().filter_map(|file| file.statement.options.solucion.as_ref());
    let scripts: Vec<PathBuf> = match solutions {
        [] => named.cloned().collect(),
        [only] if named.clone().any(|it| it.canonicalize().ok() == only.canonicalize().ok()) => {
            vec![only.clone()]
        }
        _ => Vec::new(),
    };
    let is_in = |file: &Path, folder: &Path| match (file.canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) => folder.is_dir() && file.starts_with(folder),
        _ => false,
    };
    let mut tested = Vec::new();
    files.retain(|StatementFile { path, text, .. }| {
        let its_own: Vec<_> = scripts.iter().filter(|it| is_in(path, folder_of(it))).collect();
        let was_found = given.iter().any(|folder| is_in(path, folder)) && !given.contains(path);
        let is_tests = was_found && !its_own.is_empty() && may_be_tests(path, text);
        if is_tests {
            tested.extend(its_own.into_iter().cloned());
        }
        !is_tests
    });
    tested
}

/// A test that several programs of a folder share is shown with the first that passes it, or else
/// with the first.
pub fn show_once(all: &mut [Results]) {
    let mut owners = HashMap::new();
    let key = |test: &Tested| (Path::new(&test.file).canonicalize().ok(), test.line);
    for (at, results) in all.iter().enumerate() {
        for test in results.class.iter().flat_map(|verdict| &verdict.tests) {
            let rank = (test.failure.is_some(), at);
            let best = owners.entry(key(test)).or_insert(rank);
            *best = rank.min(*best);
        }
    }
    for (at, results) in all.iter_mut().enumerate() {
        for verdict in &mut results.class {
            verdict.tests.retain(|test| owners[&key(test)].1 == at);
        }
    }
}
