//! `pepita probar`.

mod gaps;
mod own_tests;
mod updating;
mod watching;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::Threads;
use crate::domain::pepita::Etapa;
use crate::host::delivery::is_script;
use crate::host::interrupt;
use crate::native::grading::{self, Task};
use crate::native::reports::Report;
use crate::native::statements::{self, StatementFile};
use crate::native::system::System;
use crate::native::{console, deliveries, signals};
use crate::project::class::Class;
use crate::project::report::{self, Results};
use crate::project::{Needs, Verdict, feedback};
use crate::text::{Problem, Style, Text, alphabetical, listed_within, loosely};
use crate::transcript::{Failure, Options, Rigour, Statement};

#[derive(clap::Args)]
#[command(override_usage = "pepita probar RUTA... [OPCIONES]")]
pub struct Arguments {
    /// Archivos de texto o Markdown con sesiones, o carpetas que los tengan
    #[arg(value_name = "RUTA", required = true)]
    paths: Vec<PathBuf>,
    /// Corrige este archivo, o cada entrega de esta carpeta o de este zip
    #[arg(long, value_name = "RUTA")]
    solucion: Vec<PathBuf>,
    /// Los objetos incluidos que quedan al corregir, como pepita,mijo
    #[arg(long, value_name = "OBJETOS", value_delimiter = ',')]
    con: Option<Vec<String>>,
    /// Escribe en esta carpeta notas.xlsx y una devolución para cada estudiante
    #[arg(long, value_name = "CARPETA", conflicts_with_all = ["entrega", "filtro", "vigilar"])]
    informe: Option<PathBuf>,
    /// Completa esta hoja de calificaciones de Moodle, y la deja en el informe
    #[arg(long, value_name = "ARCHIVO.csv")]
    planilla: Option<PathBuf>,
    /// El detalle de las entregas cuyo nombre tiene este texto
    #[arg(long, value_name = "TEXTO")]
    entrega: Option<String>,
    /// texto, json, csv o junit
    #[arg(long, default_value = "texto")]
    formato: Format,
    /// Solo los casos cuyo nombre tiene este texto
    #[arg(long, value_name = "TEXTO")]
    filtro: Option<String>,
    /// Vuelve a probar cada vez que se guarda un archivo
    #[arg(long)]
    vigilar: bool,
    /// Escribe en los archivos las respuestas obtenidas, en lugar de las esperadas
    #[arg(long, conflicts_with_all = ["vigilar", "formato", "informe"])]
    actualizar: bool,
    /// Muestra los cambios pequeños en la solución que ningún caso nota
    #[arg(long, conflicts_with_all = ["actualizar", "formato", "informe"])]
    huecos: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Texto,
    Json,
    Csv,
    Junit,
}

/// Statements that are checked against the same solutions, or else against the built-in objects.
struct Group {
    solutions: Vec<PathBuf>,
    task: Task,
    /// The solution is in a project's folder, whose tests were asked for too.
    with_tests: bool,
    /// `--filtro` leaves none of its cases. They still run, as they say which is the program.
    only_tests: bool,
}

pub fn run(arguments: &Arguments, etapa: Option<Etapa>) -> Result<bool> {
    signals::listen_or_exit();
    let mut con = arguments.con.clone();
    con.iter_mut().for_each(|names| names.retain(|name| !name.is_empty()));
    let given = Options { con, etapa, ..Options::default() };
    ensure!(
        arguments.planilla.is_none() || arguments.informe.is_some(),
        "falta --informe: la planilla completa se escribe en esa carpeta"
    );
    if arguments.vigilar {
        let (paths, solutions) = (&arguments.paths, &arguments.solucion);
        return watching::watch(paths, solutions, || check_once(arguments, &given));
    }
    check_once(arguments, &given)
}

fn check_once(arguments: &Arguments, given: &Options) -> Result<bool> {
    let read = |path: &PathBuf| StatementFile::read(path, given.clone());
    let mut files =
        statements::find(&arguments.paths).iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut tested = Vec::new();
    if !arguments.actualizar {
        tested = own_tests::set_apart(&mut files, &arguments.paths, &arguments.solucion);
    }
    let mut groups = groups(arguments, given, &files, &tested)?;
    if groups.is_empty() {
        return no_cases(arguments);
    }
    ensure!(
        groups.len() == 1 || arguments.formato != Format::Csv && arguments.informe.is_none(),
        "estos enunciados nombran soluciones distintas, y no caben en una planilla: \
         hay que probar uno por vez, o indicar --solucion"
    );
    ensure!(
        !arguments.huecos || groups.iter().any(|group| !group.solutions.is_empty()),
        "falta --solucion: --huecos prueba cambios en un programa"
    );
    // A workbook or a worksheet that cannot be read is found out before the wait.
    let open = |folder: &PathBuf| Report::open(folder, arguments.planilla.as_deref());
    let report = arguments.informe.as_ref().map(open).transpose()?;
    let (mut results, mut classes) = (Vec::new(), Vec::new());
    for group in std::mem::take(&mut groups) {
        let (its, class) = check(arguments, &group)?;
        if !its.assignment.cases.is_empty() || !its.class[0].tests.is_empty() {
            groups.push(group);
            results.push(its);
            classes.push(class);
        }
    }
    if interrupt::requested() {
        return Ok(false);
    } else if groups.is_empty() {
        return no_cases(arguments);
    }
    if arguments.actualizar {
        return updating::update(&files, &results[0]);
    }
    own_tests::show_once(&mut results);
    // In a class, a student's failing test is no concern of the teacher's exit code.
    let passes = |(group, results): (&Group, &Results)| {
        let tests_pass = |it: &Verdict| it.tests_passed() == it.tests.len();
        results.all_pass() && (!group.with_tests || results.class.iter().all(tests_pass))
    };
    let all_pass = groups.iter().zip(&results).all(passes);
    if arguments.huecos && all_pass {
        let mut is_tight = true;
        for (results, class) in results.iter().zip(&classes) {
            for student in &class.students {
                is_tight &= gaps::search(&results.assignment, student)?;
            }
        }
        return Ok(is_tight);
    }
    if !all_pass && !arguments.vigilar {
        console::note_failure();
    }
    // Before the table, whose reader may close the pipe.
    let written = report.map(|report| report.write(&mut results[0], &classes[0].students));
    show(arguments, &groups, &results)?;
    classes.iter().flat_map(|class| &class.remarks).for_each(|line| remark(arguments, line));
    written.transpose()?.iter().flatten().for_each(|line| remark(arguments, line));
    if groups.iter().zip(&results).any(lacks_a_solution) {
        remark(arguments, "Para probar tu programa, agrega --solucion ARCHIVO.rhai");
    }
    if arguments.huecos {
        remark(arguments, "Para buscar huecos, primero tienen que pasar todos los casos.");
    }
    if let (Some(folder), Format::Texto) = (&arguments.informe, arguments.formato) {
        remark(arguments, &format!("Las notas y las devoluciones están en {}", folder.display()));
    }
    Ok(all_pass)
}

fn no_cases(arguments: &Arguments) -> Result<bool> {
    let hint = match arguments.filtro {
        Some(_) => "--filtro busca en los títulos",
        None => "cada entrada empieza con >>> y debajo lleva su respuesta",
    };
    console::report(&Problem::new("no se encontró ningún caso").hint(hint));
    Ok(false)
}

/// It ran on the built-in objects, and every case asked for something that they lack.
fn lacks_a_solution((group, results): (&Group, &Results)) -> bool {
    let is_lacking = |failures: &Vec<Failure>| failures.iter().any(|it| it.is_accidental);
    group.solutions.is_empty() && results.class[0].cases.iter().all(is_lacking)
}

/// It stays out of what another program will read.
fn remark(arguments: &Arguments, line: &str) {
    match arguments.formato {
        Format::Texto => console::explain(&Text::plain(line)),
        _ => console::complain(&Text::plain(line)),
    }
}

fn groups(
    arguments: &Arguments,
    given: &Options,
    files: &[StatementFile],
    tested: &[PathBuf],
) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for StatementFile { path, statement, text, .. } in files {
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
        let with_tests = solutions.iter().any(|script| tested.contains(script))
            || statement.grades_tests() && arguments.solucion.is_empty();
        let statement = (path.clone().into(), text.clone());
        match groups.iter_mut().find(|group| group.solutions == solutions) {
            Some(group) => {
                group.task.statements.push(statement);
                group.with_tests |= with_tests;
            }
            None => groups.push(Group {
                with_tests,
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

fn check(arguments: &Arguments, group: &Group) -> Result<(Results, Class)> {
    let Group { solutions, task, with_tests, only_tests } = group;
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
    let reads_tests = *with_tests || assignment.statements.iter().any(Statement::grades_tests);
    students.iter_mut().for_each(|student| student.has_tests_beside = reads_tests);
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

fn show(arguments: &Arguments, groups: &[Group], all: &[Results]) -> Result<()> {
    match arguments.formato {
        Format::Json => all.iter().for_each(|results| console::write(&results.json())),
        Format::Csv => console::write(&all[0].csv()),
        Format::Junit => console::write(&report::junit(all)?),
        Format::Texto => {
            let texts =
                groups.iter().zip(all).flat_map(|(group, of)| as_texts(arguments, group, of));
            for (index, text) in texts.enumerate() {
                console::explain(Text::plain(if index == 0 { "" } else { "\n" }).append(text));
            }
        }
    }
    Ok(())
}

/// A table for a class, or else each one's detail.
fn as_texts(arguments: &Arguments, group: &Group, results: &Results) -> Vec<Text> {
    let paths: Vec<String> = group.solutions.iter().map(|it| it.display().to_string()).collect();
    let Results { assignment, class } = results;
    if class.len() > 1 && arguments.entrega.is_none() {
        return vec![results.table(&listed_within(&paths, 70))];
    }
    // While watching, one failure at a time keeps the next thing to fix on the screen.
    let explained = if arguments.vigilar { 1 } else { usize::MAX };
    if assignment.cases.is_empty() {
        return vec![feedback::tests_in_detail(&class[0], explained)];
    }
    let detail = |verdict: &Verdict| {
        let (mut text, subject) = match &paths[..] {
            [] => return feedback::detail(assignment, verdict, "los objetos incluidos", explained),
            [file] if is_script(file) => (Text::default(), format!("la solución {file}")),
            _ => {
                let title = Text::styled(Style::Bold, format!("{}\n", verdict.name));
                (title, format!("la solución de {}", verdict.name))
            }
        };
        let mark = verdict
            .mark(assignment)
            .value()
            .map_or("sin nota".to_owned(), |mark| format!("nota {mark}"));
        text.append(feedback::detail(
            assignment,
            verdict,
            &format!("{subject}: {mark}"),
            explained,
        ));
        text
    };
    class.iter().map(detail).collect()
}
