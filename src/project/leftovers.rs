//! Runs one program against the cases, so that the trials left in it cost nothing and earn nothing.
//!
//! Nothing in the code tells a trial, such as `pepita.volar(10)`, from set-up, such as
//! `juego.empezar()`. So the program runs as it was handed in, and then with only its definitions.
//! The work is bounded by operations and not by time, so it always ends alike.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::assignment::share;
use super::loose::{LeftOut, Loose};
use super::needs::Needs;
use super::scripts::{Program, Scripts};
use super::verdict::Skipped;
use crate::host::limits::{self, Budget};
use crate::session::{Session, Setup, Submission};
use crate::text::title;
use crate::transcript::{Case, Failure, Reported, Rigour, check};

/// For skipping the lines that fail in each of the two runs, and again for trying cuts.
const MAX_OPERATIONS: u64 = 5 * Budget::SUBMISSION.operations;
/// What making a world counts as, beside the code that runs in it.
const OPERATIONS_A_WORLD: u64 = 50_000;
/// And what reading each byte of the program counts as, every time that it is loaded.
const OPERATIONS_A_BYTE: u64 = 10;
const MAX_NAMED: usize = 100;

/// One statement's cases, and one student's scripts.
pub struct Trial<'a> {
    pub cases: &'a [Case],
    pub base: &'a Setup,
    pub rigour: Rigour,
    pub scripts: &'a Scripts,
    pub needs: &'a Needs,
    /// Why some file that may hold graded tests cannot be read.
    pub unread_tests: Option<String>,
}

pub struct Run {
    pub program: Program,
    /// That program as it ran, without the lines that were skipped.
    pub submission: Submission,
    /// Those of each case.
    pub failures: Vec<Vec<Failure>>,
    /// How much of the cases' weight it earns, from 0 to 1.
    pub share: f64,
    pub skipped: Vec<Skipped>,
    /// The line from which cutting the program would earn more, and how much.
    pub better_cut: Option<(String, f64)>,
}

impl Run {
    pub fn is_perfect(&self) -> bool {
        self.failures.iter().all(Vec::is_empty)
    }

    pub fn beats(&self, other: &Self) -> bool {
        let merit = |run: &Self| {
            let passed = run.failures.iter().filter(|it| it.is_empty()).count();
            (run.share, passed, !run.failures.iter().any(|it| does_not_load(it)))
        };
        merit(self) > merit(other)
    }
}

impl Trial<'_> {
    pub fn run(&self, program: &Program) -> Run {
        let submission = self.scripts.submission(program, self.needs);
        let whole = self.scored(program, &submission, self.check_all(&submission));
        if whole.is_perfect() || self.rigour == Rigour::Updating {
            return whole;
        }
        let loose = Loose::all_in(self.scripts, program, self.needs, &submission.files);
        let sources =
            self.scripts.reached(program).into_iter().flat_map(|at| &self.scripts.all[at].source);
        let bytes: usize = sources.map(|source| source.text.len()).sum();
        let cost_of_loading = OPERATIONS_A_WORLD + OPERATIONS_A_BYTE * bytes as u64;
        let mut tidying =
            Tidying { trial: self, submission, loose, cost_of_loading, operations_left: 0 };
        tidying.best(whole)
    }

    pub fn scored(
        &self,
        program: &Program,
        submission: &Submission,
        failures: Vec<Vec<Failure>>,
    ) -> Run {
        let share = share(self.cases, &failures);
        let (program, submission) = (program.clone(), submission.clone());
        Run { program, submission, failures, share, skipped: Vec::new(), better_cut: None }
    }

    fn check_all(&self, submission: &Submission) -> Vec<Vec<Failure>> {
        submission.parse_ahead();
        let mut results: Vec<Vec<Failure>> = Vec::new();
        for case in self.cases {
            // What does not load for one case loads for none, so an endless loop costs one budget.
            results.push(match results.last() {
                Some(last) if does_not_load(last) => last.clone(),
                _ => self.check(case, submission),
            });
        }
        results
    }

    fn check(&self, case: &Case, submission: &Submission) -> Vec<Failure> {
        check(case, case.setup(self.base, Some(submission)), self.rigour)
    }
}

fn does_not_load(failures: &[Failure]) -> bool {
    failures.iter().any(|failure| failure.entry.is_none())
}

/// The lines that fail, each with its error.
type Failing = BTreeMap<usize, Reported>;

struct Tidying<'a> {
    trial: &'a Trial<'a>,
    submission: Submission,
    loose: Vec<Loose>,
    cost_of_loading: u64,
    operations_left: u64,
}

impl Tidying<'_> {
    fn best(&mut self, mut best: Run) -> Run {
        let (program, mut failing) = (best.program.clone(), Failing::new());
        if does_not_load(&best.failures[0]) && !self.loose.is_empty() {
            best = self.run_without(&program, LeftOut::new(), &mut failing).unwrap_or(best);
        }
        let is_spare = |at: &usize| !self.loose[*at].is_needed && !failing.contains_key(at);
        let spare: Vec<usize> = (0..self.loose.len()).filter(is_spare).collect();
        if best.is_perfect() || spare.is_empty() {
            return best;
        }
        // A line that is needed may have failed only because of a trial above it.
        let unneeded: LeftOut =
            (0..self.loose.len()).filter(|&it| !self.loose[it].is_needed).collect();
        let mut still_failing = failing.clone();
        still_failing.retain(|at, _| unneeded.contains(at));
        match self.run_without(&program, unneeded, &mut still_failing) {
            Some(definitions) if definitions.beats(&best) => best = definitions,
            _ => {}
        }
        best.better_cut = self.better_cut(&best, &spare, &still_failing);
        best
    }

    fn run_without(
        &mut self,
        program: &Program,
        left_out: LeftOut,
        failing: &mut Failing,
    ) -> Option<Run> {
        self.operations_left = MAX_OPERATIONS;
        let (submission, left_out) = self.loadable(left_out, failing)?;
        let skipped = left_out.iter().take(MAX_NAMED).map(|at| Skipped {
            place: self.loose[*at].place.file_and_line(),
            code: title(self.loose[*at].place.text()).into_owned(),
            error: failing.get(at).cloned(),
        });
        let run = self.trial.scored(program, &submission, self.trial.check_all(&submission));
        Some(Run { skipped: skipped.collect(), ..run })
    }

    /// The program without those lines, and without any other that then fails.
    fn loadable(
        &mut self,
        mut left_out: LeftOut,
        failing: &mut Failing,
    ) -> Option<(Submission, LeftOut)> {
        while self.operations_left > 0 {
            let submission = Loose::without(&self.loose, &left_out, self.submission.clone());
            let setup = self.trial.cases[0].setup(self.trial.base, Some(&submission));
            let Err(problem) = self.charged(|| Session::new(setup)) else {
                return Some((submission, left_out));
            };
            let line = Loose::to_blame(&self.loose, &left_out, &problem)?;
            failing.insert(line, Reported::from(&problem));
            left_out.insert(line);
        }
        None
    }

    /// Tries cutting off the last lines of the whole program, and those of each file.
    fn better_cut(
        &mut self,
        best: &Run,
        spare: &[usize],
        failing: &Failing,
    ) -> Option<(String, f64)> {
        self.operations_left = MAX_OPERATIONS;
        for (position, &first) in spare.iter().enumerate().rev() {
            if self.operations_left == 0 || best.is_perfect() {
                break;
            }
            let source = |at: usize| &self.loose[at].place.source;
            let is_here = |at: &usize| Rc::ptr_eq(source(*at), source(first));
            let rest = spare[position..].iter().copied();
            let mut cuts: Vec<LeftOut> =
                vec![rest.clone().filter(is_here).collect(), rest.collect()];
            cuts.dedup();
            for mut cut in cuts.into_iter().filter(|cut| cut.len() < spare.len()) {
                cut.extend(failing.keys());
                if let Some(share) = self.share_without(cut, best)
                    && share > best.share
                {
                    return Some((self.loose[first].place.file_and_line(), share));
                }
            }
        }
        None
    }

    /// `None` if it mends no case. One that ran away is too slow to run again for every cut.
    fn share_without(&mut self, cut: LeftOut, best: &Run) -> Option<f64> {
        let (trial, (submission, _)) = (self.trial, self.loadable(cut, &mut Failing::new())?);
        let mut results = trial.cases.iter().zip(&best.failures);
        let mends_one = results.any(|(case, failures)| {
            failures.first().is_some_and(|failure| !failure.ran_away)
                && self.operations_left > 0
                && self.charged(|| trial.check(case, &submission)).is_empty()
        });
        if !mends_one {
            return None;
        }
        Some(share(trial.cases, &self.charged(|| trial.check_all(&submission))))
    }

    fn charged<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let before = limits::operations_spent();
        let outcome = work();
        let cost = limits::operations_spent() - before + self.cost_of_loading;
        self.operations_left = self.operations_left.saturating_sub(cost);
        outcome
    }
}
