//! `pepita probar` on a project's folder, where the transcripts beside a statement are tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::native::files::folder_of;
use crate::native::statements::StatementFile;
use crate::project::report::Results;
use crate::project::{Tested, may_be_tests};

/// Takes the tests out of the `files` that were found in the `given` paths, and answers the scripts
/// that they are for. A file that was asked for by name stays.
pub fn set_apart(files: &mut Vec<StatementFile>, given: &[PathBuf]) -> Vec<PathBuf> {
    let scripts: Vec<PathBuf> =
        files.iter().filter_map(|file| file.statement.options.solucion.clone()).collect();
    let is_in = |file: &Path, folder: &Path| match (file.canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) => folder.is_dir() && file.starts_with(folder),
        _ => false,
    };
    let mut tested = Vec::new();
    files.retain(|StatementFile { path, text, .. }| {
        let before = tested.len();
        if given.iter().any(|folder| is_in(path, folder)) && !given.contains(path) {
            let its_own = scripts.iter().filter(|script| is_in(path, folder_of(script)));
            tested.extend(its_own.filter(|_| may_be_tests(path, text)).cloned());
        }
        tested.len() == before
    });
    tested
}

/// Keeps the tests whose name is `wanted`. One that several programs of a folder share is shown
/// with the first that passes it, or else with the first.
pub fn show_once(all: &mut [Results], wanted: impl Fn(&str) -> bool) {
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
            verdict.tests.retain(|test| wanted(&test.name) && owners[&key(test)].1 == at);
        }
    }
}
