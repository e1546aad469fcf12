//! `:recargar` and `:guardar`, which both play the log again in a world of their own.

use std::path::Path;

use super::{Reply, Session, Setup};
use crate::domain::pepita::Etapa;
use crate::language::{Budget, Cause, Problem, Writing};
use crate::support::files;
use crate::support::text::{Style, Text, counted, shorten};

const LOAD: &str = ":cargar ";
/// How a saved session begins, which is how `:guardar` knows its own files.
const SIGNATURE: &str = "<!-- Sesión guardada con :guardar. Se comprueba con pepita probar. -->";

impl Session {
    /// The present world is replaced only once the new one is whole.
    pub(super) fn reload(&mut self) -> Result<Reply, Problem> {
        let entries = &self.log[self.world_start..];
        if !entries.iter().any(|entry| entry.starts_with(LOAD)) {
            return Err(Problem::new("no hay archivos para recargar")
                .hint("primero hay que cargar uno: :cargar ARCHIVO"));
        }
        let mut fresh = Self::new(Setup { writing: Writing::Skipped, ..self.setup.clone() })?;
        let mut failures = Vec::new();
        for entry in entries {
            match fresh.enter(entry).reply {
                Err(problem)
                    if entry.starts_with(LOAD) || problem.cause() == Cause::Interrupted =>
                {
                    return Err(problem);
                }
                Err(problem) => failures.push(format!(
                    "{}: {}",
                    shorten(&entry.replace('\n', " "), 40),
                    shorten(problem.message(), 200)
                )),
                Ok(_) => {}
            }
        }
        let repeated =
            counted(entries.iter().filter(|entry| !entry.starts_with(':')).count(), "entrada");
        self.adopt(fresh.interpreter);
        Ok(match failures.last() {
            None => {
                Reply::Note(format!("se recargó; se volvió a ejecutar lo escrito ({repeated})"))
            }
            Some(last) => Reply::Answer(Text::styled(
                Style::Dim,
                format!(
                    "se recargó; de {repeated}, con error: {}. La última fue {last}",
                    failures.len()
                ),
            )),
        })
    }

    /// Saves what the entries answer when they are played again, so the file always passes.
    pub(super) fn save(&self, path: &Path) -> Result<Reply, Problem> {
        if self.log.is_empty() {
            return Err(Problem::new("todavía no hay entradas para guardar"));
        }
        let folder = files::folder_of(path);
        let setup = Setup {
            folder: folder.to_owned(),
            budget: Budget::TRANSCRIPT,
            writing: Writing::Skipped,
            ..Setup::default()
        };
        let mut fresh = Self::new(setup)?;
        let mut text = format!("{SIGNATURE}\n\n```\n");
        let etapa = (self.first_etapa != Etapa::default())
            .then(|| format!(":etapa {}", self.first_etapa as u8));
        for entry in etapa.iter().chain(&self.log) {
            let entry = relative_to(entry, folder);
            let written = fresh.transcribe(&entry);
            if let Some(problem) =
                written.problem.as_ref().filter(|problem| problem.cause() == Cause::Interrupted)
            {
                return Err(problem.clone());
            }
            text += &format!(">>> {}\n", entry.replace('\n', "\n... "));
            written.all_lines().iter().for_each(|line| text.extend([line, "\n"]));
        }
        text += "```\n";
        self.setup
            .writing
            .run(|| files::write_generated(path, SIGNATURE.as_bytes(), text.as_bytes()))?;
        Ok(Reply::Note(format!("la sesión está en {}", path.display())))
    }
}

/// A transcript finds its files from its own folder, so the two can be moved together.
fn relative_to(entry: &str, folder: &Path) -> String {
    let relative = || {
        Some(
            Path::new(entry.strip_prefix(LOAD)?)
                .strip_prefix(folder.canonicalize().ok()?)
                .ok()?
                .to_owned(),
        )
    };
    relative().map_or(entry.to_owned(), |path| format!("{LOAD}{}", path.display()))
}
