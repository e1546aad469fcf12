//! Looks for the trials that a student left in their program, so that they cost no marks.
//!
//! Nothing in the code tells a trial, such as `pepita.volar(10)`, from set-up, such as
//! `juego.empezar()`. So it leaves out some loose statements, sees whether more cases pass, and
//! tries again with others. The search is bounded by work and not by time, so it always ends alike.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::checking::{Failure, Reported, Rigour, check};
use super::graded::{Graded, Note};
use super::statement::Case;
use crate::host::limits::{self, Budget};
use crate::session::{Loose, Session, Setup, Submission};
use crate::text::title;

const MAX_OPERATIONS: u64 = 5 * Budget::SUBMISSION.operations;
/// What making a world counts as, beside the code that runs in it.
const OPERATIONS_A_WORLD: u64 = 50_000;
const MAX_NAMED: usize = 100;

/// Positions among the loose statements.
type LeftOut = BTreeSet<usize>;

struct Search<'a> {
    cases: &'a [Case],
    submission: &'a Submission,
    base: &'a Setup,
    loose: Vec<Loose>,
    best: Graded,
    left_out: LeftOut,
    tried: BTreeSet<LeftOut>,
    operations_left: u64,
}

/// The best result that it finds. `whole` is that of the program as it was handed in.
pub fn without_trials(
    cases: &[Case],
    submission: &Submission,
    base: &Setup,
    whole: Graded,
) -> Graded {
    let Some(loose) = Loose::all_in(&submission.sources()) else { return whole };
    let error_with_trials = whole.cases.iter().flatten().find_map(|failure| failure.error.clone());
    let (left_out, tried) = (LeftOut::new(), BTreeSet::new());
    let mut search =
        Search { cases, submission, base, loose, best: whole, left_out, tried, operations_left: 0 };
    search.run();
    let Search { loose, best, left_out, .. } = search;
    if left_out.is_empty() {
        return best;
    }
    // It may come from set-up that is broken, and then it is what the student has to fix.
    let is_new = |error: &Reported| {
        let mut errors = best.cases.iter().flatten().filter_map(|failure| failure.error.as_ref());
        errors.all(|other| other.summary != error.summary)
    };
    let error_with_trials = error_with_trials.filter(is_new);
    let trials = left_out.iter().take(MAX_NAMED).map(|&index| {
        let place = &loose[index].place;
        (format!("{}:{}", place.source.name, place.line_number()), title(place.text()).into_owned())
    });
    Graded { note: Some(Note::WithoutTrials), trials: trials.collect(), error_with_trials, ..best }
}

impl Search<'_> {
    fn run(&mut self) {
        let acting: Vec<usize> = (0..self.loose.len()).filter(|&at| self.loose[at].acts).collect();
        let orders: LeftOut =
            acting.iter().copied().filter(|&at| !self.loose[at].is_declaration).collect();
        // The two likeliest guesses get their own allowance: only what fails, and every order.
        for guess in [LeftOut::new(), orders] {
            self.operations_left = MAX_OPERATIONS;
            self.attempt(guess, true);
        }
        self.operations_left = MAX_OPERATIONS;
        // Set-up that is followed by trials, with and without what the other files do.
        for (position, &first) in acting.iter().enumerate().rev() {
            if self.is_over() {
                return;
            }
            let source = self.loose[first].place.source.clone();
            let is_here = |at: usize| Rc::ptr_eq(&self.loose[at].place.source, &source);
            let foot: LeftOut =
                acting[position..].iter().copied().filter(|&at| is_here(at)).collect();
            let elsewhere = acting.iter().copied().filter(|&at| !is_here(at));
            let with_other_files = foot.iter().copied().chain(elsewhere).collect();
            self.attempt(foot, false);
            self.attempt(with_other_files, false);
        }
        // Trials that are followed by set-up.
        for position in 1..acting.len() {
            if self.is_over() {
                return;
            }
            self.attempt(acting[..position].iter().copied().collect(), false);
        }
        // One statement more or less than in the best so far.
        for &statement in acting.iter().rev() {
            if self.is_over() {
                return;
            }
            self.attempt(&self.left_out ^ &LeftOut::from([statement]), false);
        }
    }

    fn is_over(&self) -> bool {
        self.operations_left == 0 || self.best.passed() == self.cases.len()
    }

    /// A case that ran away is slow to run again, so only the likeliest guesses do it.
    fn attempt(&mut self, mut left_out: LeftOut, retries_runaways: bool) {
        if self.is_over() || left_out.is_empty() && self.best.loads() {
            return;
        }
        let Some(program) = self.loadable(&mut left_out) else { return };
        if !self.tried.insert(left_out.clone()) {
            return;
        }
        let mut results: Vec<Vec<Failure>> = self.best.cases.clone();
        let (passing, failing): (Vec<usize>, Vec<usize>) =
            (0..results.len()).partition(|&at| results[at].is_empty());
        for &at in &failing {
            if retries_runaways || !results[at][0].ran_away {
                results[at] = self.check(at, &program);
            }
        }
        if self.best.loads() && failing.iter().all(|&at| !results[at].is_empty()) {
            return;
        }
        passing.into_iter().for_each(|at| results[at] = self.check(at, &program));
        let graded = Graded::new(&program.name, results);
        let merit = |graded: &Graded| (graded.mark(self.cases), graded.passed(), graded.loads());
        if merit(&graded) > merit(&self.best) {
            (self.best, self.left_out) = (graded, left_out);
        }
    }

    /// The program without those statements, and without any other that then fails.
    fn loadable(&mut self, left_out: &mut LeftOut) -> Option<Submission> {
        while self.operations_left > 0 && !self.tried.contains(left_out) {
            let program = self.submission.without(&self.loose, left_out);
            let setup = self.cases[0].setup(self.base, Some(&program));
            let Err(problem) = self.charged(|| Session::new(setup)) else { return Some(program) };
            self.tried.insert(left_out.clone());
            left_out.insert(Loose::to_blame(&self.loose, left_out, &problem)?);
        }
        None
    }

    fn check(&mut self, case: usize, program: &Submission) -> Vec<Failure> {
        let case = &self.cases[case];
        let setup = case.setup(self.base, Some(program));
        self.charged(|| check(case, setup, Rigour::Checking))
    }

    fn charged<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let before = limits::operations_spent();
        let outcome = work();
        let cost = limits::operations_spent() - before + OPERATIONS_A_WORLD;
        self.operations_left = self.operations_left.saturating_sub(cost);
        outcome
    }
}
