//! The advice on a student's code, for their feedback. It never changes a mark.

use std::collections::BTreeSet;

use super::statement::Case;
use crate::advice::Advice;
use crate::session::{Outline, Session, Setup, Submission};
use crate::text::Source;

const MAX_ADVICE: usize = 30;
/// These rules have to see every use of a name.
const WHOLE_PROGRAM_RULES: [&str; 2] = ["nombre-desconocido", "sin-usar"];

/// Each as it is shown. Nothing is run.
pub fn advise(cases: &[Case], submission: &Submission, base: &Setup) -> Vec<String> {
    let characters = Some(cases.iter().flat_map(|case| case.kept.clone()).collect());
    let Ok(session) = Session::new(Setup { characters, ..base.clone() }) else { return Vec::new() };
    let (advice, _) = session.review(&submission.sources(), &submission.files);
    // The statement may supply what the student's code names, and so may a script that it does
    // not import.
    let entries = cases.iter().flat_map(|case| &case.entries);
    let outlines: Vec<Outline> =
        entries.map(|entry| Outline::of(&Source::new("", &entry.code, "".as_ref()))).collect();
    let supplied: BTreeSet<&str> =
        outlines.iter().flat_map(|it| &it.defines).map(|it| &**it).collect();
    let is_whole = submission.is_one_piece() && outlines.iter().all(|it| it.imports.is_empty());
    let is_sure = |advice: &&Advice| {
        !WHOLE_PROGRAM_RULES.contains(&advice.rule)
            || is_whole && !supplied.contains(advice.place.text())
    };
    let shown = advice.iter().filter(is_sure).take(MAX_ADVICE);
    shown.map(|advice| advice.report().to_string()).collect()
}
