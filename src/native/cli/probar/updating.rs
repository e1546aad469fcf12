//! `pepita probar --actualizar`. It shows what each answer used to be, so nothing goes unseen.

use anyhow::{Result, anyhow};

use crate::native::console;
use crate::native::statements::StatementFile;
use crate::project::feedback::explain;
use crate::project::report::Results;
use crate::text::{Problem, Text, counted};
use crate::transcript::{self, Case, Failure};

const MAX_REFUSALS_SHOWN: usize = 10;

/// Answers whether every answer could be rewritten.
pub fn update(files: &[StatementFile], Results { assignment, class }: &Results) -> Result<bool> {
    let (mut rewritten, mut refused) = (0, Vec::new());
    for file in files {
        let results =
            assignment.cases.iter().zip(&class[0].cases).filter(|(case, _)| case.file == file.path);
        let failures = results.flat_map(|(case, all)| all.iter().map(move |one| (case, one)));
        let update = transcript::update(&file.text, failures)
            .map_err(|why| anyhow!("no se tocó {}: {why}", file.path.display()))?;
        if !update.rewritten.is_empty() {
            file.rewrite(&update.text)?;
        }
        for (case, failure) in &update.rewritten {
            console::say(&Text::plain(explain(case, failure)));
        }
        rewritten += update.rewritten.len();
        refused.extend(update.refused);
    }
    console::say(&Text::plain(format!("actualizado: {}", counted(rewritten, "respuesta"))));
    for &(case, failure, line) in refused.iter().take(MAX_REFUSALS_SHOWN) {
        console::report(&refusal(case, failure, line));
    }
    if !refused.is_empty() {
        let count = counted(refused.len(), "respuesta");
        console::complain(&Text::plain(format!("sin actualizar: {count}")));
    }
    Ok(refused.is_empty())
}

fn refusal(case: &Case, failure: &Failure, prose_line: Option<usize>) -> Problem {
    let (file, failure) = (case.file.display(), explain(case, failure));
    match prose_line {
        Some(line) => Problem::new(format!(
            "la línea {file}:{line} puede ser texto del enunciado, y no se tocó\n{failure}"
        ))
        .hint("si es texto, sepáralo con una línea en blanco; si es una respuesta vieja, bórrala"),
        None => Problem::new(format!("este error no sirve como respuesta\n{failure}"))
            .hint("¿falta --solucion, o algún objeto?"),
    }
}
