//! Grading a class. Submissions run in other processes, which contain even a crash. Each has a new
//! thread there, and so a heap and a meter that no other student has touched.
//!
//! Nothing here looks at a clock: a program is stopped by its budget alone, so a slow or a paused
//! machine gives the same marks.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::system::System;
use super::{console, parallel};
use crate::host::limits;
use crate::project::class::Student;
use crate::project::{Assignment, Doubt, Project, Verdict};
use crate::transcript::{Options, Rigour, Statement};

/// The hidden subcommand that [`work`] answers to.
pub const WORKER_COMMAND: &str = "--corregir-una-entrega";
/// Starting a process costs as much as grading most students, so a worker takes several. Not all of
/// them, since each thread leaves a little memory behind.
const STUDENTS_PER_WORKER: usize = 32;

/// What every submission is checked against. A worker reads it, and then each student's work.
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
    let (assignment, task) = (task.assignment()?, json_line(task)?);
    let idle: Mutex<Vec<Worker>> = Mutex::default();
    let run = |student: &Student| -> Result<Verdict> {
        let waiting = idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut worker = waiting.map_or_else(|| Worker::start(&task), Ok)?;
        let Some(reply) = worker.ask(&json_line(&student.read(""))?) else {
            // The system may have killed it for want of memory, and that must not decide a mark.
            let why = "el proceso que la corregía se cortó; hay que volver a corregirla";
            return Ok(Verdict::unmarked(
                &student.name,
                &assignment,
                Doubt::Unreadable(why.into()),
                &[],
            ));
        };
        if worker.graded < STUDENTS_PER_WORKER
            && reply.was_light
            && let Ok(mut idle) = idle.lock()
        {
            idle.push(worker);
        }
        Ok(reply.verdict)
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

#[derive(Serialize, Deserialize)]
struct Reply {
    verdict: Verdict,
    /// Otherwise the worker may still hold much memory, which the next student could lack.
    was_light: bool,
}

/// A process that runs [`work`].
struct Worker {
    process: Child,
    graded: usize,
}

impl Worker {
    fn start(task: &[u8]) -> Result<Self> {
        let spawn = |program| {
            let mut command = Command::new(program);
            command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped());
            command.stderr(Stdio::null()).spawn()
        };
        let process = std::env::current_exe().and_then(spawn);
        let process = process.context("no se pudo iniciar el proceso que corrige una entrega")?;
        let mut worker = Self { process, graded: 0 };
        // If it died already, its missing reply says so.
        worker.send(task);
        Ok(worker)
    }

    fn send(&mut self, line: &[u8]) -> Option<()> {
        self.process.stdin.as_mut()?.write_all(line).ok()
    }

    /// `None` if it died.
    fn ask(&mut self, work: &[u8]) -> Option<Reply> {
        self.graded += 1;
        self.send(work)?;
        // It says nothing after that line, so the buffer takes no part of another.
        let line = BufReader::new(self.process.stdout.as_mut()?).lines().next()?;
        serde_json::from_str(&line.ok()?).ok()
    }
}

impl Drop for Worker {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

/// The worker: reads the task, and then replies to each student's work, a line for a line.
pub fn work() -> Result<()> {
    const STACK: usize = 8 << 20;
    let (sender, lines) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let _ = io::stdin().lines().map_while(io::Result::ok).try_for_each(|it| sender.send(it));
        // The grader is done or gone, even if this is in the middle of a student.
        std::process::exit(0);
    })?;
    let task: Task = serde_json::from_str(&lines.recv()?)?;
    for line in lines {
        let reply = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK);
            let grading = thread.spawn_scoped(scope, || reply_to(&task, &line))?;
            grading.join().ok().context("falla interna de pepita")?
        })?;
        console::write(&json_line(&reply)?);
        console::flush();
    }
    Ok(())
}

fn reply_to(task: &Task, line: &str) -> Result<Reply> {
    const LIGHT_BYTES: usize = 256 << 10;
    // Taking memory costs operations, so this bounds it too.
    const LIGHT_OPERATIONS: u64 = 100_000;
    let (work, setup) = (serde_json::from_str(line)?, System::setup());
    let project = Project { assignment: &task.assignment()?, work };
    let mut verdict = project.verdict(&setup, task.rigour);
    if task.wants_advice {
        verdict.advice = project.advice(&verdict, &setup);
    }
    let was_light = line.len() < LIGHT_BYTES && limits::operations_spent() < LIGHT_OPERATIONS;
    Ok(Reply { verdict, was_light })
}

fn json_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
