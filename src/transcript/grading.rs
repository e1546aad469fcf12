//! Grading a class. Each submission runs in a process of its own, which contains even a crash.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Case, Failure, check};
use crate::domain::pepita::Etapa;
use crate::language::{Budget, Writing};
use crate::native::console;
use crate::native::parallel;
use crate::session::{Setup, Submission};

/// The hidden subcommand that [`work`] answers to.
pub const WORKER_COMMAND: &str = "--corregir-una-entrega";
/// Far beyond what the budget of operations allows. It only stops what that cannot count.
const PATIENCE: Duration = Duration::from_secs(60);

/// For a thread that only waits for a worker.
const WAITING_STACK: usize = 1 << 20;

pub struct Graded {
    pub name: String,
    /// The failures of each case.
    pub cases: Vec<Vec<Failure>>,
}

impl Graded {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|failures| failures.is_empty()).count()
    }
}

/// What every submission is checked against.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub cases: Vec<Case>,
    pub etapa: Etapa,
    /// The built-in characters that the exercise builds on.
    pub kept: Vec<String>,
    /// See [`check`].
    pub lenient: bool,
}

pub fn grade(task: &Task, submissions: &[Submission], threads: usize) -> Result<Vec<Graded>> {
    let bar = console::progress(submissions.len() as u64, "entregas");
    let mut graded = Vec::new();
    let run = |submission: &Submission| -> Result<Graded> {
        let mut results = run_worker(task, submission)?;
        let crash = Failure::of_whole_case(
            "error: la entrega hizo caer al programa, o no terminó".to_owned(),
        );
        results.resize(task.cases.len(), vec![crash]);
        Ok(Graded { name: submission.name.clone(), cases: results })
    };
    parallel::in_order(
        submissions.iter(),
        threads.min(submissions.len()),
        WAITING_STACK,
        run,
        |result| {
            bar.inc(1);
            graded.push(result);
        },
    )?;
    bar.finish_and_clear();
    graded
        .into_iter()
        .collect::<Result<_>>()
        .map_err(|_| anyhow::anyhow!("no se pudo iniciar el proceso que corrige una entrega"))
}

/// The results of the cases that the worker got through.
fn run_worker(task: &Task, submission: &Submission) -> Result<Vec<Vec<Failure>>> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut worker = command
        .arg(WORKER_COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let job = serde_json::to_vec(&(task, submission))?;
    // If it died already, its missing results say so.
    let _ = worker.stdin.take().map(|mut input| input.write_all(&job));
    let output = worker.wait_with_output()?.stdout;
    Ok(serde_json::Deserializer::from_slice(&output).into_iter().map_while(Result::ok).collect())
}

/// The worker: reads one job from standard input, and writes each case's failures as it goes.
pub fn work() -> Result<()> {
    let job = io::read_to_string(io::stdin())?;
    let (Task { cases, etapa, kept, lenient }, submission) = serde_json::from_str(&job)?;
    let setup = Setup {
        etapa,
        budget: Budget::SUBMISSION,
        writing: Writing::Forbidden,
        submission: Some((submission, kept)),
        ..Setup::default()
    };
    let (alive, watchdog) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            match watchdog.recv_timeout(PATIENCE) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => std::process::exit(1),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    let mut unloadable = None;
    for case in &cases {
        // A file that does not load for one case loads for none, so it gets only one budget.
        let failures = unloadable.clone().unwrap_or_else(|| check(case, &setup, lenient));
        if failures.first().is_some_and(|failure| failure.entry.is_none()) {
            unloadable = Some(failures.clone());
        }
        console::write(&serde_json::to_vec(&failures)?);
        console::flush();
        alive.send(())?;
    }
    Ok(())
}
