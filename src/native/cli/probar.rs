//! `pepita probar`.

mod gaps;
mod groups;
mod own_tests;
mod updating;
mod watching;

mod arguments;

use std::path::PathBuf;

use anyhow::{Result, ensure};
pub use arguments::Arguments;
use arguments::Format;
use groups::{Group, check, groups};

use crate::domain::pepita::Etapa;
use crate::host::delivery::is_script;
use crate::host::interrupt;
use crate::native::reports::Report;
use crate::native::statements::{self, StatementFile};
use crate::native::{console, signals};
use crate::project::Verdict;
use crate::project::feedback::terminal;
use crate::project::report::{self, Results};
use crate::text::{Problem, Style, Text, listed_within};
use crate::transcript::{Failure, Options};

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
    } else if arguments.huecos {
        // A saved session has no say in it.
        groups.retain(|group| !group.solutions.is_empty());
        ensure!(!groups.is_empty(), "falta --solucion: --huecos prueba cambios en un programa");
    }
    ensure!(
        groups.len() == 1 || arguments.formato != Format::Csv && arguments.informe.is_none(),
        "estos enunciados nombran soluciones distintas, y no caben en una planilla: \
         hay que probar uno por vez, o indicar --solucion"
    );
    // A workbook or a worksheet that cannot be read is found out before the wait.
    let open = |folder: &PathBuf| Report::open(folder, arguments.planilla.as_deref());
    let report = arguments.informe.as_ref().map(open).transpose()?;
    let (mut results, mut classes) = (Vec::new(), Vec::new());
    // The built-in objects go last, and get only what no program has taken as its tests.
    groups.sort_by_key(|group| group.solutions.is_empty());
    for mut group in std::mem::take(&mut groups) {
        if group.solutions.is_empty() {
            group.leave_out_tests(&results);
        }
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
    let tests_pass = |it: &Verdict| it.tests_passed() == it.tests.len();
    let mut neighbours = Vec::new();
    if arguments.solucion.is_empty() && !results.iter().flat_map(|it| &it.class).all(tests_pass) {
        neighbours = own_tests::neighbours(arguments, given, &files);
    }
    own_tests::show_once(&mut results, &neighbours);
    // In a class, a student's failing test is no concern of the teacher's exit code.
    let passes = |(group, results): (&Group, &Results)| {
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

fn show(arguments: &Arguments, groups: &[Group], all: &[Results]) -> Result<()> {
    match arguments.formato {
        Format::Json => all.iter().for_each(|results| console::write(&results.json())),
        Format::Csv => console::write(&all[0].csv()),
        Format::Junit => console::write(&report::junit(all)?),
        Format::Texto => {
            let texts =
                groups.iter().zip(all).flat_map(|(group, of)| as_texts(arguments, group, of));
            console::explain(&Text::joined(texts, "\n\n"));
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
        return vec![terminal::tests_in_detail(&class[0], explained)];
    }
    let detail = |verdict: &Verdict| {
        let (mut text, subject) = match &paths[..] {
            [] => return terminal::detail(assignment, verdict, "los objetos incluidos", explained),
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
        text.append(terminal::detail(
            assignment,
            verdict,
            &format!("{subject}: {mark}"),
            explained,
        ));
        text
    };
    class.iter().map(detail).collect()
}
