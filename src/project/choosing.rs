//! Tries each program that the scripts may make up, and says which one counts, if any does.

use super::leftovers::{Run, Trial};
use super::programs::{candidates, with_set_up};
use super::scripts::Program;
use super::verdict::Doubt;
use crate::transcript::Failure;

pub fn choose(trial: &Trial) -> Result<Run, Doubt> {
    let candidates = candidates(trial.scripts, trial.needs)?;
    let mut runs: Vec<Run> = candidates.iter().map(|it| best_of(trial, &it.program)).collect();
    if runs.is_empty() && trial.needs.has_graded_tests {
        runs.push(trial.run(&trial.scripts.named(trial.needs).into_iter().collect()));
    }
    // The named file counts if nothing else does better. Without one, they all have to agree.
    let named = candidates.iter().filter(|candidate| candidate.is_named).count();
    let must_agree = if named > 0 { &runs[..named] } else { &runs[..] };
    let best = runs.iter().map(|run| run.share).fold(0.0, f64::max);
    if must_agree.iter().any(|run| run.share < best) {
        let version = |run: &Run| (trial.scripts.label(&run.program), run.share);
        return Err(Doubt::Versions(runs.iter().map(version).collect()));
    }
    let mut cuts = runs.iter().filter_map(|run| run.better_cut.clone());
    if let Some((line, share)) = cuts.find(|(_, share)| *share > best) {
        return Err(Doubt::Patch { line, whole: best, cut: share });
    }
    if let Some(why) = trial.scripts.unreadable().or(trial.unread_tests.clone())
        && best < 1.0
    {
        return Err(Doubt::Partly { why, rest: best });
    }
    if runs.is_empty() {
        let failure = Failure::of_whole_case(&trial.scripts.why_none_is_needed(trial.needs));
        let nothing = trial.scripts.submission(&Program::new(), trial.needs);
        return Ok(trial.scored(&Program::new(), &nothing, vec![vec![failure]; trial.cases.len()]));
    }
    Ok(runs.swap_remove(0))
}

/// With and without each script that may hold its set-up.
fn best_of(trial: &Trial, program: &Program) -> Run {
    let mut best = trial.run(program);
    if best.is_perfect() {
        return best;
    }
    let mut cuts = Vec::from_iter(best.better_cut.take());
    for variant in with_set_up(trial.scripts, trial.needs, program) {
        let mut run = trial.run(&variant);
        cuts.extend(run.better_cut.take());
        if run.beats(&best) {
            best = run;
        }
    }
    best.better_cut = cuts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    best
}
