//! `pepita revisar`.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::advice::Advice;
use crate::host::Files;
use crate::native::system::System;
use crate::native::{console, deliveries, files, signals};
use crate::session::Session;
use crate::text::{Place, Problem, Source, Style, Text, counted};

const MAX_FOLDER_DEPTH: usize = 20;

#[derive(clap::Args)]
#[command(override_usage = "pepita revisar RUTA... [OPCIONES]")]
pub struct Arguments {
    /// Archivos .rhai, o carpetas o zips que los tengan
    #[arg(value_name = "RUTA", required = true)]
    paths: Vec<PathBuf>,
    /// texto o json
    #[arg(long, default_value = "texto")]
    formato: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Texto,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    signals::listen_or_exit();
    let is_zip = |path: &&PathBuf| deliveries::is_class(path) && !path.is_dir();
    let (zips, paths): (Vec<&PathBuf>, Vec<&PathBuf>) = arguments.paths.iter().partition(is_zip);
    let (sources, mut problems) = read(&paths)?;
    let session = Session::new(System::setup()).map_err(super::bad_usage)?;
    let (mut advice, syntax_errors) = session.review(&sources, &System);
    problems.extend(syntax_errors);
    for zip in zips {
        for student in deliveries::find(std::slice::from_ref(zip), &[])?.students {
            let work = student.read(&format!("{}/{}", zip.display(), student.name));
            let (more_advice, more_problems) = work.review(&session);
            advice.extend(more_advice);
            problems.extend(more_problems);
        }
    }
    let is_fine = advice.is_empty() && problems.is_empty();
    if !is_fine {
        console::note_failure();
    }
    match arguments.formato {
        Format::Texto => show(&advice, &problems),
        Format::Json => {
            let errors = problems
                .iter()
                .map(|it| Row::new("error", it.message(), it.likely_fix(), it.place()));
            let rows = advice
                .iter()
                .map(|it| Row::new(it.rule, &it.message, Some(&it.fix), Some(&it.place)));
            for row in errors.chain(rows) {
                console::write((serde_json::to_string(&row)? + "\n").as_bytes());
            }
        }
    }
    Ok(is_fine)
}

/// In a folder, a file that cannot be read does not keep the others from being reviewed.
fn read(paths: &[&PathBuf]) -> Result<(Vec<Rc<Source>>, Vec<Problem>)> {
    let (mut sources, mut problems) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            sources.push(System.read_source(path)?);
            continue;
        }
        let scripts = files::descendants(path, &[".rhai"], MAX_FOLDER_DEPTH);
        ensure!(!scripts.is_empty(), "en {} no hay archivos .rhai", path.display());
        for script in scripts {
            match System.read_source(&script) {
                Ok(source) => sources.push(source),
                Err(error) => problems.push(error.into()),
            }
        }
    }
    Ok((sources, problems))
}

fn show(advice: &[Advice], problems: &[Problem]) {
    problems.iter().for_each(console::report);
    if problems.is_empty() || !advice.is_empty() {
        console::explain(&Advice::report_all(advice, console::columns()));
    }
    if advice.len() > 1 {
        console::say(&Text::styled(Style::Dim, format!("\n{}", counted(advice.len(), "consejo"))));
    }
}

/// A line of JSON.
#[derive(Serialize)]
struct Row<'a> {
    archivo: Option<&'a str>,
    linea: Option<usize>,
    columna: Option<usize>,
    regla: &'a str,
    mensaje: &'a str,
    ayuda: Option<&'a str>,
}

impl<'a> Row<'a> {
    fn new(
        regla: &'a str,
        mensaje: &'a str,
        ayuda: Option<&'a str>,
        at: Option<&'a Place>,
    ) -> Self {
        let archivo = at.map(|place| &*place.source.name);
        let (linea, columna) = (at.map(Place::line_number), at.map(Place::column));
        Self { archivo, linea, columna, regla, mensaje, ayuda }
    }
}
