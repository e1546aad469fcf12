//! `pepita probar`.

mod updating;
mod watching;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::Threads;
use crate::domain::pepita::Etapa;
use crate::host::delivery::is_script;
use crate::host::interrupt;
use crate::native::statements::{self, StatementFile};
use crate::native::system::System;
use crate::native::{console, deliveries, grading, reports, signals};
use crate::text::Problem;
use crate::text::{Style, Text, UniqueNames, alphabetical, listed, loosely, shorten};
use crate::transcript::report::{self, Results};
use crate::transcript::{self, Case, Options, Rigour, feedback};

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
    #[arg(long, value_name = "CARPETA", conflicts_with_all = ["entrega", "vigilar"])]
    informe: Option<PathBuf>,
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

/// Cases that are checked against the same solutions. With none, they check the built-in objects.
struct Group {
    solutions: Vec<PathBuf>,
    cases: Vec<Case>,
}

pub fn run(arguments: &Arguments, etapa: Option<Etapa>) -> Result<bool> {
    signals::listen_or_exit();
    let mut con = arguments.con.clone();
    con.iter_mut().for_each(|names| names.retain(|name| !name.is_empty()));
    let given = Options { solucion: None, con, etapa };
    if arguments.vigilar {
        let (paths, solutions) = (&arguments.paths, &arguments.solucion);
        return watching::watch(paths, solutions, || check_once(arguments, &given));
    }
    check_once(arguments, &given)
}

fn check_once(arguments: &Arguments, given: &Options) -> Result<bool> {
    let read = |path: &PathBuf| StatementFile::read(path, given.clone());
    let files = statements::find(&arguments.paths).iter().map(read).collect::<Result<Vec<_>>>()?;
    let groups = groups(arguments, &files)?;
    if groups.is_empty() {
        let hint = match arguments.filtro {
            Some(_) => "--filtro busca en los títulos",
            None => "cada entrada empieza con >>> y debajo lleva su respuesta",
        };
        console::report(&Problem::new("no se encontró ningún caso").hint(hint));
        return Ok(false);
    }
    ensure!(
        groups.len() == 1 || arguments.formato != Format::Csv && arguments.informe.is_none(),
        "estos enunciados nombran soluciones distintas, y no caben en una planilla: \
         hay que probar uno por vez, o indicar --solucion"
    );
    let results = groups.iter().map(|group| check(arguments, group)).collect::<Result<Vec<_>>>()?;
    if interrupt::requested() {
        return Ok(false);
    }
    if arguments.actualizar {
        return updating::update(&files, &results[0]);
    }
    let all_pass = results.iter().all(Results::all_pass);
    if !all_pass && !arguments.vigilar {
        console::note_failure();
    }
    // Before the table, whose reader may close the pipe.
    let written = arguments.informe.as_ref().map(|to| reports::write(to, &results[0]).map(|()| to));
    show(arguments, &groups, &results)?;
    if let (Some(folder), Format::Texto) = (written.transpose()?, arguments.formato) {
        let folder = folder.display();
        console::explain(&Text::plain(format!("Las notas y las devoluciones están en {folder}")));
    }
    Ok(all_pass)
}

fn groups(arguments: &Arguments, files: &[StatementFile]) -> Result<Vec<Group>> {
    let (mut groups, mut names): (Vec<Group>, _) = (Vec::new(), UniqueNames::default());
    for StatementFile { path, statement, .. } in files {
        // A name heads a column of marks.
        let named = |case: &Case| Case { name: names.claim(&case.name), ..case.clone() };
        let mut cases: Vec<Case> = statement.cases.iter().map(named).collect();
        cases.retain(|case| has_text(&case.name, &arguments.filtro));
        if cases.is_empty() {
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
        match groups.iter_mut().find(|group| group.solutions == solutions) {
            Some(group) => group.cases.extend(cases),
            None => groups.push(Group { solutions, cases }),
        }
    }
    Ok(groups)
}

fn check(arguments: &Arguments, Group { solutions, cases }: &Group) -> Result<Results> {
    let rigour = if arguments.actualizar { Rigour::Updating } else { Rigour::Checking };
    if solutions.is_empty() {
        ensure!(
            arguments.con.is_none() && arguments.entrega.is_none() && arguments.informe.is_none(),
            "falta --solucion: --con, --entrega e --informe son para corregir"
        );
        let class = vec![transcript::grade(cases, None, &System::setup(), rigour)];
        return Ok(Results { cases: cases.clone(), class });
    }
    let mut students = deliveries::find(solutions)?;
    students.retain(|student| has_text(&student.name, &arguments.entrega));
    students.sort_by(|a, b| alphabetical(&a.name, &b.name));
    let wanted = arguments.entrega.as_deref().unwrap_or_default();
    ensure!(!students.is_empty(), "ninguna entrega tiene «{wanted}» en su nombre");
    ensure!(
        !arguments.actualizar || students.len() == 1,
        "--actualizar toma las respuestas de una sola solución"
    );
    let (wants_advice, threads) = (arguments.informe.is_some(), arguments.threads.count());
    let class = grading::grade_class(cases, &students, rigour, wants_advice, threads)?;
    Ok(Results { cases: cases.clone(), class })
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
    let Results { cases, class } = results;
    if class.len() > 1 && arguments.entrega.is_none() {
        return vec![results.table(&shorten(&listed(&paths), 70))];
    }
    // While watching, one failure at a time keeps the next thing to fix on the screen.
    let explained = if arguments.vigilar { 1 } else { usize::MAX };
    let detail = |graded: &transcript::Graded| {
        let (mut text, subject) = match &paths[..] {
            [] => return feedback::detail(cases, graded, "los objetos incluidos", explained),
            [file] if is_script(file) => (Text::default(), format!("la solución {file}")),
            _ => {
                let title = Text::styled(Style::Bold, format!("{}\n", graded.name));
                (title, format!("la solución de {}", graded.name))
            }
        };
        let mark = graded.mark(cases).map_or("sin nota".to_owned(), |mark| format!("nota {mark}"));
        text.append(feedback::detail(cases, graded, &format!("{subject}: {mark}"), explained));
        text
    };
    class.iter().map(detail).collect()
}
