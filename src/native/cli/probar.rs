//! `pepita probar`.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};

use super::Threads;
use crate::catalog;
use crate::domain::pepita::Etapa;
use crate::host::interrupt;
use crate::language::{Budget, Problem, World, Writing, loosely};
use crate::native::console;
use crate::native::files;
use crate::native::signals;
use crate::session::{Setup, Submission};
use crate::text::{Style, Text, counted, listed};
use crate::transcript::{self, Case, Graded, Task, report};

#[derive(clap::Args)]
#[command(override_usage = "pepita probar RUTA... [OPCIONES]")]
pub struct Arguments {
    /// Archivos de texto o Markdown con sesiones, o carpetas que los tengan
    #[arg(value_name = "RUTA", required = true)]
    paths: Vec<PathBuf>,
    /// Corrige este archivo, o cada entrega de esta carpeta, sin los objetos de los enunciados
    #[arg(long, value_name = "RUTA")]
    solucion: Vec<PathBuf>,
    /// Los objetos de los enunciados que sí quedan, como pepita,mijo
    #[arg(long, value_name = "OBJETOS", value_delimiter = ',', requires = "solucion")]
    con: Vec<String>,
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
    #[arg(long, conflicts_with_all = ["vigilar", "formato"])]
    actualizar: bool,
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

pub fn run(arguments: &Arguments, etapa: Etapa) -> Result<bool> {
    signals::listen_or_exit();
    let characters: Vec<String> =
        catalog::characters(&World::default(), etapa).iter().map(ToString::to_string).collect();
    if let Some(unknown) = arguments.con.iter().find(|name| !characters.contains(name)) {
        bail!("--con no conoce el objeto {unknown}; los objetos son {}", listed(&characters));
    }
    if arguments.vigilar { watch(arguments, etapa) } else { check_once(arguments, etapa) }
}

fn check_once(arguments: &Arguments, etapa: Etapa) -> Result<bool> {
    let mut cases = transcript::find_cases(&arguments.paths)?;
    let submissions = Submission::find(&arguments.solucion)?;
    ensure!(
        !arguments.actualizar || submissions.len() <= 1,
        "--actualizar toma las respuestas de una sola solución"
    );

    cases.retain(|case| {
        arguments
            .filtro
            .as_ref()
            .is_none_or(|wanted| loosely(&case.name).contains(&loosely(wanted)))
    });
    if cases.is_empty() {
        let hint = if arguments.filtro.is_some() {
            "--filtro busca en los títulos"
        } else {
            "cada entrada empieza con >>> y debajo lleva su respuesta"
        };
        console::complain(&Problem::new("no se encontró ningún caso").hint(hint).report());
        return Ok(false);
    }
    let task = Task { cases, etapa, kept: arguments.con.clone(), lenient: !arguments.actualizar };
    let cases = &task.cases;
    let class = if submissions.is_empty() {
        let setup = Setup {
            etapa,
            budget: Budget::TRANSCRIPT,
            writing: Writing::Skipped,
            ..Setup::default()
        };
        vec![Graded {
            name: "pepita".to_owned(),
            cases: cases.iter().map(|case| transcript::check(case, &setup, false)).collect(),
        }]
    } else {
        transcript::grade(&task, &submissions, arguments.threads.count())?
    };
    if interrupt::requested() {
        return Ok(false);
    }
    if let ([graded], true) = (&class[..], arguments.actualizar) {
        return update(cases, graded);
    }
    let all_pass = class.iter().all(|graded| graded.passed() == cases.len());
    if !all_pass && !arguments.vigilar {
        console::note_failure();
    }
    show(arguments, cases, &class)?;
    Ok(all_pass)
}

/// It shows what each answer used to be, so nothing goes unseen.
fn update(cases: &[Case], graded: &Graded) -> Result<bool> {
    let [rewritten, left] = transcript::update(cases, graded)?;
    rewritten
        .iter()
        .for_each(|(case, failure)| console::say(&Text::plain(report::explain(case, failure))));
    console::say(&Text::plain(format!("actualizado: {}", counted(rewritten.len(), "respuesta"))));
    if let Some((case, failure)) = left.first() {
        let problem = Problem::new(format!(
            "sin actualizar: {}. La primera:\n{}",
            counted(left.len(), "respuesta"),
            report::explain(case, failure)
        ));
        console::complain(&problem.hint("¿falta --solucion, algún objeto, o una línea en blanco después de la respuesta?").report());
    }
    Ok(left.is_empty())
}

fn show(arguments: &Arguments, cases: &[Case], class: &[Graded]) -> Result<()> {
    match (arguments.formato, class) {
        // While watching, one failure at a time keeps the next thing to fix on the screen.
        (Format::Texto, [graded]) => console::say(&report::detail(
            cases,
            graded,
            if arguments.vigilar { 1 } else { usize::MAX },
        )),
        (Format::Texto, _) => console::say(&report::table(cases, class)),
        (Format::Json, _) => console::write(&report::json(cases, class)),
        (Format::Csv, _) => console::write(&report::csv(cases, class)),
        (Format::Junit, _) => console::write(&report::junit(cases, class)?),
    }
    Ok(())
}

/// It polls, which also works with editors that replace a file and on shared folders.
fn watch(arguments: &Arguments, etapa: Etapa) -> Result<bool> {
    let mut checked = None;
    while !interrupt::requested() {
        let now = Some(stamps(arguments));
        if now != checked {
            if *console::STDOUT_IS_TERMINAL && !console::is_dumb() {
                console::write(b"\x1b[H\x1b[2J");
            }
            match check_once(arguments, etapa) {
                Err(error) if checked.is_none() => return Err(error),
                // A file may be missing for a moment while it is being saved.
                Err(error) => console::complain(&Problem::from(error).report()),
                Ok(_) => {}
            }
            console::complain(&Text::styled(
                Style::Dim,
                "Esperando a que se guarde un archivo… Ctrl-C termina.",
            ));
            checked = now;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(true)
}

/// The transcripts, the solutions, and the scripts near them, which they may load.
fn stamps(arguments: &Arguments) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let near = |path: &PathBuf| match path.is_dir() {
        true => files::descendants(path, &["rhai"], 3),
        false => files::descendants(files::folder_of(path), &["rhai"], 1),
    };
    let scripts = arguments.paths.iter().chain(&arguments.solucion).flat_map(near);
    let stamp = |path: &Path| {
        path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
    };
    let solutions = arguments.solucion.iter().filter(|path| !path.is_dir()).cloned();
    let watched =
        transcript::transcripts_in(&arguments.paths).into_iter().chain(solutions).chain(scripts);
    watched.map(|path| (path.clone(), stamp(&path))).collect()
}
