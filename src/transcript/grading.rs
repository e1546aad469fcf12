//! Grading a class. Each submission runs in a process of its own, which contains even a crash.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;

use super::{Case, Failure, check};
use crate::domain::pepita::Etapa;
use crate::language::{Budget, Writing};
use crate::session::{Setup, Submission};
use crate::support::{console, parallel};

/// The hidden subcommand that [`work`] answers to.
pub const WORKER_COMMAND: &str = "--corregir-una-entrega";
/// Far beyond what the budget of operations allows. It only stops what that cannot count.
const PATIENCE: Duration = Duration::from_secs(60);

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

/// `kept` names the built-in characters that the exercise builds on.
pub fn grade(
    cases: &[Case],
    submissions: &[Submission],
    kept: &[String],
    etapa: Etapa,
    threads: usize,
) -> Result<Vec<Graded>> {
    let task = serde_json::to_string(&(cases, kept, etapa as u8))?;
    let bar = console::progress(submissions.len() as u64, "entregas");
    let mut graded = Vec::new();
    let run = |submission: &Submission| -> Result<Graded> {
        let mut results = run_worker(&task, submission)?;
        let crash = Failure::of_whole_case(
            "error: la entrega hizo caer al programa, o no terminó".to_owned(),
        );
        results.resize(cases.len(), vec![crash]);
        Ok(Graded { name: submission.name.clone(), cases: results })
    };
    parallel::in_order(
        submissions.iter(),
        threads.min(submissions.len()),
        1 << 20,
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
fn run_worker(task: &str, submission: &Submission) -> Result<Vec<Vec<Failure>>> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut worker = command
        .arg(WORKER_COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let job = format!("[{task},{}]", serde_json::to_string(submission)?);
    // If it died already, its missing results say so.
    let _ = worker.stdin.take().map(|mut input| input.write_all(job.as_bytes()));
    let output = worker.wait_with_output()?.stdout;
    Ok(serde_json::Deserializer::from_slice(&output).into_iter().map_while(Result::ok).collect())
}

/// The worker: reads one job from standard input, and writes each case's failures as it goes.
pub fn work() -> Result<()> {
    let job = io::read_to_string(io::stdin())?;
    let ((cases, kept, etapa), submission): ((Vec<Case>, Vec<String>, u8), Submission) =
        serde_json::from_str(&job)?;
    let etapa = etapa.to_string().parse().unwrap_or_default();
    let setup = Setup {
        etapa,
        budget: Budget::SUBMISSION,
        writing: Writing::Forbidden,
        submission: Some((submission, kept)),
        ..Setup::default()
    };
    let (alive, watchdog) = mpsc::channel();
    std::thread::spawn(move || {
        if std::iter::repeat_with(|| watchdog.recv_timeout(PATIENCE)).find_map(Result::err)
            == Some(RecvTimeoutError::Timeout)
        {
            std::process::exit(1);
        }
    });
    let mut unloadable = None;
    for case in &cases {
        // A file that does not load for one case loads for none, so it gets only one budget.
        let failures = unloadable.clone().unwrap_or_else(|| check(case, &setup));
        if failures.first().is_some_and(|failure| failure.entry.is_none()) {
            unloadable = Some(failures.clone());
        }
        console::write(&serde_json::to_vec(&failures)?);
        console::flush();
        alive.send(())?;
    }
    Ok(())
}
