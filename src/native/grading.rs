//! Grading a class. Each submission runs in a process of its own, which contains even a crash.
//!
//! Nothing here looks at a clock: a program is stopped by its budget alone, so a slow or a paused
//! machine gives the same marks.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::system::System;
use super::{console, parallel};
use crate::project::class::Student;
use crate::project::{Assignment, Doubt, Project, Verdict};
use crate::transcript::{Options, Rigour, Statement};

/// The hidden subcommand that [`work`] answers to.
pub const WORKER_COMMAND: &str = "--corregir-una-entrega";

/// What every submission is checked against. A worker reads it, and then a student's work.
#[derive(Serialize, Deserialize)]
pub struct Task {
    /// Each one's file, and its text as it was when the grading began.
    pub statements: Vec<(OsString, String)>,
    pub options: Options,
    pub filter: Option<String>,
    pub rigour: Rigour,
    pub wants_advice: bool,
}

impl Task {
    pub fn assignment(&self) -> Result<Assignment> {
        let read = |(file, text): &(OsString, String)| {
            Statement::read(file.as_ref(), text, self.options.clone())
        };
        let statements = self.statements.iter().map(read).collect::<Result<_>>()?;
        Ok(Assignment::new(statements, self.filter.as_deref()))
    }
}

pub fn grade_class(task: &Task, students: &[Student], threads: usize) -> Result<Vec<Verdict>> {
    let (cases, task) = (task.assignment()?.cases, json_line(task)?);
    let run = |student: &Student| -> Result<Verdict> {
        let said = run_worker(&task, &json_line(&student.read(""))?)
            .context("no se pudo iniciar el proceso que corrige una entrega")?;
        // The system may have killed it for want of memory, and that must not decide a mark.
        let why = "el proceso que la corregía se cortó; hay que volver a corregirla";
        Ok(serde_json::from_slice(&said).unwrap_or_else(|_| {
            Verdict::unmarked(&student.name, &cases, Doubt::Unreadable(why.to_owned()))
        }))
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
    let (task, work): (Task, _) = (read_line()?, read_line()?);
    std::thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1);
    })?;
    let (project, setup) = (Project { assignment: &task.assignment()?, work }, System::setup());
    let mut verdict = project.verdict(&setup, task.rigour);
    if task.wants_advice {
        verdict.advice = project.advice(&verdict, &setup);
    }
    console::write(&json_line(&verdict)?);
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
