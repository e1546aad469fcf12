//! Grading a class. Each submission runs in a process of its own, which contains even a crash.
//!
//! Nothing here looks at a clock: a program is stopped by its budget alone, so a slow or a paused
//! machine gives the same marks.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::deliveries::{Handover, Student};
use super::system::System;
use super::{console, parallel};
use crate::transcript::{Case, Graded, Rigour, advise, grade};

/// The hidden subcommand that [`work`] answers to.
pub const WORKER_COMMAND: &str = "--corregir-una-entrega";

/// What every submission is checked against. A worker reads it, and then a [`Handover`].
#[derive(Serialize, Deserialize)]
struct Task<'a> {
    cases: Cow<'a, [Case]>,
    /// For each statement, how many of the cases are its own, its file and its texts.
    statements: Vec<(usize, OsString, Arc<BTreeSet<String>>)>,
    rigour: Rigour,
    wants_advice: bool,
}

pub fn grade_class(
    cases: &[Case],
    students: &[Student],
    rigour: Rigour,
    wants_advice: bool,
    threads: usize,
) -> Result<Vec<Graded>> {
    let shared = |own: &[Case]| (own.len(), own[0].file.clone().into(), own[0].texts.clone());
    let statements = cases.chunk_by(|a, b| a.file == b.file).map(shared).collect();
    let task = json_line(&Task { cases: cases.into(), statements, rigour, wants_advice })?;
    let run = |student: &Student| -> Result<Graded> {
        let said = run_worker(&task, &json_line(&student.read())?)
            .context("no se pudo iniciar el proceso que corrige una entrega")?;
        // The system may have killed it for want of memory, and that must not decide a mark.
        let why = "el proceso que la corregía se cortó; hay que volver a corregirla";
        Ok(serde_json::from_slice(&said)
            .unwrap_or_else(|_| Graded::unmarked(&student.name, cases, why)))
    };
    let bar = console::progress(students.len() as u64, "entregas");
    let mut class = Vec::new();
    parallel::in_order(students.iter(), threads.min(students.len()), run, |one| {
        bar.inc(1);
        class.push(one);
    })?;
    bar.finish_and_clear();
    class.into_iter().collect()
}

fn run_worker(task: &[u8], handed: &[u8]) -> io::Result<Vec<u8>> {
    let mut worker = Command::new(std::env::current_exe()?)
        .arg(WORKER_COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    // It stays open to the end: the worker takes its closing to mean that the grader is gone.
    let mut input = worker.stdin.take();
    // If it died already, its missing result says so.
    let _ =
        input.as_mut().map(|input| input.write_all(task).and_then(|()| input.write_all(handed)));
    Ok(worker.wait_with_output()?.stdout)
}

/// The worker: reads one job from standard input, and writes its result.
pub fn work() -> Result<()> {
    let Task { cases, statements, rigour, wants_advice } = read_line()?;
    let handed: Handover = read_line()?;
    std::thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1);
    })?;
    let mut cases = cases.into_owned();
    let mut waiting = cases.iter_mut();
    for (count, file, texts) in statements {
        for case in waiting.by_ref().take(count) {
            (case.file, case.texts) = (file.clone().into(), texts.clone());
        }
    }
    let (submission, setup) = (handed.submission(), System::setup());
    let mut graded = grade(&cases, Some(&submission), &setup, rigour);
    if wants_advice {
        graded.advice = advise(&cases, &submission, &setup);
    }
    console::write(&json_line(&graded)?);
    Ok(())
}

fn json_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

fn read_line<T: serde::de::DeserializeOwned>() -> Result<T> {
    Ok(serde_json::from_str(&io::stdin().lines().next().context("falta el trabajo")??)?)
}
