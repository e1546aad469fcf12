//! The advice on a student's code, for their feedback. It never changes a mark.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::assignment::Assignment;
use super::outline::{Outline, tree};
use super::scripts::ARCHIVES;
use super::verdict::Verdict;
use super::work::Work;
use crate::advice::Advice;
use crate::host::Files;
use crate::host::delivery::{has_ending, is_script};
use crate::session::{Session, Setup};
use crate::syntax::{Expr, Kind};
use crate::text::{Problem, Source};
use crate::transcript::Case;

const MAX_ADVICE: usize = 30;
/// These rules have to see every use of a name.
const WHOLE_PROGRAM_RULES: [&str; 2] = ["nombre-desconocido", "sin-usar"];
/// And these, every message that is sent.
const UNSENT_METHOD_RULES: [&str; 2] = ["casi-redefine", "no-se-ejecuta-solo"];

impl Work {
    /// The advice on every script, and the errors that left some unread.
    pub fn review(&self, session: &Session) -> (Vec<Advice>, Vec<Problem>) {
        let (mut sources, mut problems) = (Vec::new(), Vec::new());
        problems.extend(
            self.obstacle.iter().map(|why| Problem::new(format!("{}: {why}", self.name()))),
        );
        for path in self.files.paths() {
            let name = path.to_string_lossy();
            if is_script(&name) || has_ending(&path, &ARCHIVES) {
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
    drop_doubtful_advice(&mut advice, cases, sources);
    advice.iter().take(MAX_ADVICE).map(|advice| advice.report().to_string()).collect()
}

/// Takes out the advice that the cases, or another of these scripts, may prove wrong.
pub fn drop_doubtful_advice(advice: &mut Vec<Advice>, cases: &[Case], sources: Vec<Rc<Source>>) {
    // The path of an import is no name, and nothing else can supply it.
    let needs_the_whole =
        |it: &Advice| WHOLE_PROGRAM_RULES.contains(&it.rule) && !it.place.text().starts_with('"');
    if advice.iter().any(needs_the_whole) {
        // The statement may supply what the student's code names, and so may a script that it does
        // not import.
        let outlines: Vec<Outline> =
            cases.iter().flat_map(entries_of).map(|entry| Outline::of(&entry)).collect();
        let is_whole = sources.len() == 1 && outlines.iter().all(|it| it.imports.is_empty());
        let is_supplied = |name: &str| outlines.iter().any(|outline| outline.defines(name));
        advice.retain(|it| !needs_the_whole(it) || is_whole && !is_supplied(it.place.text()));
    }
    if advice.iter().any(|it| UNSENT_METHOD_RULES.contains(&it.rule)) {
        // Each script was reviewed without the statement, and without those that it does not import.
        let sent = messages_sent(cases.iter().flat_map(entries_of).chain(sources));
        let is_sent_elsewhere = |it: &Advice| {
            let is_elsewhere = |sender: &Rc<Source>| sender.path != it.place.source.path;
            sent.iter().any(|(name, sender)| name == it.place.text() && is_elsewhere(sender))
        };
        advice.retain(|it| !UNSENT_METHOD_RULES.contains(&it.rule) || !is_sent_elsewhere(it));
    }
}

fn entries_of(case: &Case) -> impl Iterator<Item = Rc<Source>> {
    case.entries.iter().map(|entry| Source::new("", &entry.code, "".as_ref()))
}

/// Each message's name, and the code that sends it.
fn messages_sent(sources: impl Iterator<Item = Rc<Source>>) -> Vec<(String, Rc<Source>)> {
    let mut sent = Vec::new();
    for program in sources.filter_map(|source| tree(&source)) {
        for code in program.statements.iter().flat_map(Expr::descendants) {
            if let Kind::Send { name, .. } = &code.kind {
                sent.push((name.text.clone(), program.source.clone()));
            }
        }
    }
    sent
}
