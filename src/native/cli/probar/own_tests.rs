//! `pepita probar` on a project, where the transcripts beside a statement are tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::arguments::Arguments;
use super::groups::{check, groups};
use crate::host::delivery::TRANSCRIPTS;
use crate::native::files::{descendants, folder_of};
use crate::native::statements::StatementFile;
use crate::project::report::Results;
use crate::project::{Tested, may_be_tests};
use crate::transcript::Options;

/// Takes the tests out of the `files` that were found in the `given` folders, and answers the
/// scripts that they are for. All stay if the `solutions` are other than the script that a
/// statement names.
pub fn set_apart(
    files: &mut Vec<StatementFile>,
    given: &[PathBuf],
    solutions: &[PathBuf],
) -> Vec<PathBuf> {
    let scripts: Vec<PathBuf> = files.iter().filter_map(|it| it.own_script(solutions)).collect();
    let is_in = |file: &Path, folder: &Path| match (file.canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) => folder.is_dir() && file.starts_with(folder),
        _ => false,
    };
    let mut tested = Vec::new();
    files.retain(|StatementFile { path, text, .. }| {
        let its_own: Vec<_> = scripts.iter().filter(|it| is_in(path, folder_of(it))).collect();
        let was_found = given.iter().any(|folder| is_in(path, folder));
        let is_tests = was_found && !its_own.is_empty() && may_be_tests(path, text);
        if is_tests {
            tested.extend(its_own.into_iter().cloned());
        }
        !is_tests
    });
    tested
}

/// The results of the other programs beside these statements, which may own a test that fails here.
pub fn neighbours(arguments: &Arguments, given: &Options, files: &[StatementFile]) -> Vec<Results> {
    let script = |file: &StatementFile| file.own_script(&[])?.canonicalize().ok();
    let mut folders: Vec<&Path> = files.iter().map(|file| folder_of(&file.path)).collect();
    folders.dedup();
    let others: Vec<StatementFile> = (folders.iter())
        .flat_map(|folder| descendants(folder, TRANSCRIPTS, 0))
        .filter_map(|path| StatementFile::read(&path, given.clone()).ok())
        .filter(|other| script(other).is_some())
        .filter(|other| files.iter().all(|file| script(file) != script(other)))
        .collect();
    let groups = groups(arguments, given, &others, &[]).unwrap_or_default();
    groups.iter().filter_map(|group| Some(check(arguments, group).ok()?.0)).collect()
}

/// A test that several programs of a folder share is shown with the first that passes it, or else
/// with the first.
pub fn show_once(all: &mut [Results], neighbours: &[Results]) {
    let mut owners = HashMap::new();
    let key = |test: &Tested| (Path::new(&test.file).canonicalize().ok(), test.line);
    for (at, results) in all.iter().chain(neighbours).enumerate() {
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
