//! The advice on a student's code, for their feedback. It never changes a mark.

use std::collections::BTreeSet;

use super::assignment::Assignment;
use super::outline::Outline;
use super::scripts::ARCHIVES;
use super::verdict::Verdict;
use super::work::Work;
use crate::advice::Advice;
use crate::host::Files;
use crate::host::delivery::{has_ending, is_script};
use crate::session::{Session, Setup};
use crate::text::{Problem, Source};

const MAX_ADVICE: usize = 30;
/// These rules have to see every use of a name.
const WHOLE_PROGRAM_RULES: [&str; 2] = ["nombre-desconocido", "sin-usar"];

impl Work {
    /// The advice on every script, and the errors that left some unread.
    pub fn review(&self, session: &Session) -> (Vec<Advice>, Vec<Problem>) {
        let (mut sources, mut problems) = (Vec::new(), Vec::new());
        problems.extend(
            self.obstacle.iter().map(|why| Problem::new(format!("{}: {why}", self.name()))),
        );
        for path in self.files.paths() {
            let name = path.to_string_lossy();
            if is_script(&name) || has_ending(&name, &ARCHIVES) {
                match self.files.read_source(&path) {
                    Ok(source) => sources.push(source),
                    Err(error) => problems.push(error.into()),
                }
            }
        }
        let (advice, syntax_errors) = session.review(&sources, &self.files);
        problems.extend(syntax_errors);
        (advice, problems)
    }
}

/// Nothing is run.
pub fn advise(
    assignment: &Assignment,
    work: &Work,
    verdict: &Verdict,
    base: &Setup,
) -> Vec<String> {
    let cases = &assignment.cases;
    let characters = Some(cases.iter().flat_map(|case| case.kept.clone()).collect());
    let Ok(session) = Session::new(Setup { characters, ..base.clone() }) else { return Vec::new() };
    let scripts: BTreeSet<&String> = verdict.programs.iter().flatten().collect();
    let sources: Vec<_> =
        scripts.iter().filter_map(|path| work.files.read_source(path.as_ref()).ok()).collect();
    let (mut advice, _) = session.review(&sources, &work.files);
    let needs_the_whole = |advice: &Advice| WHOLE_PROGRAM_RULES.contains(&advice.rule);
    if advice.iter().any(needs_the_whole) {
        // The statement may supply what the student's code names, and so may a script that it does
        // not import.
        let entries = cases.iter().flat_map(|case| &case.entries);
        let outlines: Vec<Outline> =
            entries.map(|entry| Outline::of(&Source::new("", &entry.code, "".as_ref()))).collect();
        let is_whole = scripts.len() == 1 && outlines.iter().all(|it| it.imports.is_empty());
        let is_supplied = |name: &str| outlines.iter().any(|outline| outline.defines(name));
        advice.retain(|it| !needs_the_whole(it) || is_whole && !is_supplied(it.place.text()));
    }
    advice.iter().take(MAX_ADVICE).map(|advice| advice.report().to_string()).collect()
}
