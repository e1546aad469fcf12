//! Which solutions each statement is checked against, and checking them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::arguments::Arguments;
use crate::native::deliveries;
use crate::native::grading::{self, Task};
use crate::native::statements::StatementFile;
use crate::native::system::System;
use crate::project::Needs;
use crate::project::class::{Class, Tests};
use crate::project::report::Results;
use crate::text::{alphabetical, loosely};
use crate::transcript::{Options, Rigour, Statement};

/// Statements that are checked against the same solutions, or else against the built-in objects.
pub struct Group {
    pub solutions: Vec<PathBuf>,
    task: Task,
    /// The solution is the one that the statement names, so its tests count too.
    pub with_tests: bool,
    /// Its whole folder is the project's. Otherwise, as in Downloads, no subfolder has its tests.
    is_project: bool,
    /// `--filtro` leaves none of its cases. They still run, as they say which is the program.
    only_tests: bool,
}

impl Group {
    /// Drops the transcripts that have already run as the tests of a program.
    pub fn leave_out_tests(&mut self, done: &[Results]) {
        let tests = done.iter().flat_map(|it| &it.class).flat_map(|it| &it.tests);
        let files: Vec<_> = tests.flat_map(|it| Path::new(&it.file).canonicalize()).collect();
        let has_run = |path: &Path| path.canonicalize().is_ok_and(|it| files.contains(&it));
        self.task.statements.retain(|(path, _)| !has_run(path.as_ref()));
    }
}

pub fn groups(
    arguments: &Arguments,
    given: &Options,
    files: &[StatementFile],
    tested: &[PathBuf],
) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for file @ StatementFile { path, statement, text, .. } in files {
        if statement.cases.is_empty() && statement.by_hand.is_empty() {
            continue;
        }
        let solutions = match (&arguments.solucion[..], &statement.options.solucion) {
            // The file that a statement names is the student's, whose answers are no model.
            ([], Some(own)) if arguments.actualizar => bail!(
                "--actualizar no toma las respuestas de {}, la solución que nombra {}: \
                 hay que indicar una con --solucion",
                own.display(),
                path.display()
            ),
            ([], own) => own.iter().cloned().collect(),
            (given, _) => given.to_vec(),
        };
        let is_own = file.own_script(&arguments.solucion).is_some() && !arguments.actualizar;
        let was_named = !arguments.paths.iter().any(|it| it.is_dir() && path.starts_with(it));
        let is_project = solutions.iter().any(|script| tested.contains(script))
            || is_own && was_named && file.has_its_own_folder();
        let with_tests = is_project || is_own && (was_named || statement.grades_tests());
        let statement = (path.clone().into(), text.clone());
        match groups.iter_mut().find(|group| group.solutions == solutions) {
            Some(group) => {
                group.task.statements.push(statement);
                group.with_tests |= with_tests;
                group.is_project |= is_project;
            }
            None => groups.push(Group {
                with_tests,
                is_project,
                only_tests: false,
                solutions,
                task: Task {
                    statements: vec![statement],
                    options: given.clone(),
                    filter: arguments.filtro.clone(),
                    rigour: if arguments.actualizar { Rigour::Updating } else { Rigour::Checking },
                    wants_advice: arguments.informe.is_some(),
                },
            }),
        }
    }
    let has_cases = |task: &Task| task.assignment().is_ok_and(|it| !it.cases.is_empty());
    for group in &mut groups {
        if group.with_tests && !group.solutions.is_empty() && !has_cases(&group.task) {
            (group.only_tests, group.task.filter) = (!arguments.huecos, None);
        }
    }
    groups.retain(|group| has_cases(&group.task));
    Ok(groups)
}

pub fn check(arguments: &Arguments, group: &Group) -> Result<(Results, Class)> {
    let Group { solutions, task, with_tests, is_project, only_tests } = group;
    let (mut assignment, setup) = (task.assignment()?, System::setup());
    if solutions.is_empty() {
        ensure!(
            arguments.con.is_none() && arguments.entrega.is_none() && arguments.informe.is_none(),
            "falta --solucion: --con, --entrega e --informe son para corregir"
        );
        let class = vec![assignment.on_builtin_objects(&setup, task.rigour)];
        return Ok((Results { assignment, class }, Class::default()));
    }
    let mut needs = Vec::new();
    if solutions.iter().any(|path| deliveries::is_class(path)) && !arguments.actualizar {
        assignment.check_that_it_asks_for_work(&setup)?;
        needs.extend(assignment.parts().map(|(statement, _)| Needs::of(statement, &setup)));
    }
    let mut class = deliveries::find(solutions, &needs)?;
    let students = &mut class.students;
    students.retain(|student| has_text(&student.name, &arguments.entrega));
    students.sort_by(|a, b| alphabetical(&a.name, &b.name));
    let wanted = arguments.entrega.as_deref().unwrap_or_default();
    ensure!(!students.is_empty(), "ninguna entrega tiene «{wanted}» en su nombre");
    ensure!(
        !arguments.actualizar || students.len() == 1,
        "--actualizar toma las respuestas de una sola solución"
    );
    ensure!(
        !arguments.huecos || students.len() == 1,
        "--huecos prueba cambios en una sola solución"
    );
    let tests = match assignment.statements.iter().any(Statement::grades_tests) {
        _ if *is_project => Tests::InItsFolder,
        true => Tests::Beside,
        false if *with_tests => Tests::AboutIt,
        false => Tests::None,
    };
    students.iter_mut().for_each(|student| student.tests = tests);
    let mut verdicts = grading::grade_class(task, students, arguments.threads.count())?;
    for verdict in &mut verdicts {
        verdict.tests.retain(|test| has_text(&test.name, &arguments.filtro));
    }
    // If the program does not load no test has run, and the cases say why.
    if let ([verdict], true) = (&mut verdicts[..], only_tests)
        && verdict.loads()
    {
        assignment.cases.clear();
        verdict.cases.clear();
    }
    Ok((Results { assignment, class: verdicts }, class))
}

fn has_text(name: &str, wanted: &Option<String>) -> bool {
    wanted.as_ref().is_none_or(|wanted| loosely(name).contains(&loosely(wanted)))
}
