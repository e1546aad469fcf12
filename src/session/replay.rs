//! `:recargar` and `:guardar`, which both play the log again in a world of their own.

use std::path::{Path, PathBuf};

use rhai::Token;

use super::{Reply, Session, Setup};
use crate::domain::pepita::Etapa;
use crate::host::{Host, Seal};
use crate::language::{Budget, Cause, Problem, Writing, scan};
use crate::native::files;
use crate::native::system::System;
use crate::text::{Style, Text, counted, prompted, shorten, title};

pub enum Logged {
    Load(PathBuf),
    Entry(String),
}

impl Logged {
    pub fn entry(&self) -> String {
        match self {
            Self::Load(path) => format!(":cargar {}", path.display()),
            Self::Entry(entry) => entry.clone(),
        }
    }

    fn is_load(&self) -> bool {
        matches!(self, Self::Load(_))
    }

    /// For a transcript in another folder, which is where it will look for its files.
    fn seen_from(&self, folder: &Path, own_folder: &Path) -> String {
        let moved = |path: &Path| {
            let path = std::path::absolute(own_folder.join(path)).unwrap_or_default();
            folder
                .canonicalize()
                .ok()
                .and_then(|folder| Some(path.strip_prefix(folder).ok()?.to_owned()))
                .unwrap_or(path)
        };
        let mut entry = match self {
            Self::Load(path) => return Self::Load(moved(path)).entry(),
            Self::Entry(entry) => entry.clone(),
        };
        for pair in scan(&entry).lexemes.windows(2).rev() {
            if let (Token::Import, Token::StringConstant(path)) = (&pair[0].token, &pair[1].token) {
                let path = moved(Path::new(path.as_str()))
                    .display()
                    .to_string()
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"");
                entry.replace_range(pair[1].span.clone(), &format!("\"{path}\""));
            }
        }
        entry
    }
}

impl Session {
    /// The present world is replaced only once the new one is whole.
    pub(super) fn reload(&mut self) -> Result<Reply, Problem> {
        let entries = &self.log[self.world_start..];
        if !entries.iter().any(Logged::is_load) {
            return Err(Problem::new("no hay archivos para recargar")
                .hint("primero hay que cargar uno: :cargar ARCHIVO"));
        }
        let mut fresh = Self::new(Setup { writing: Writing::Skipped, ..self.setup.clone() })?;
        let mut failures = Vec::new();
        for logged in entries {
            let entry = logged.entry();
            match fresh.enter(&entry).reply {
                Err(problem) if logged.is_load() || problem.cause() == Cause::Interrupted => {
                    return Err(problem);
                }
                Err(problem) => {
                    failures.push(format!("{}: {}", title(&entry), shorten(problem.message(), 200)))
                }
                Ok(_) => {}
            }
        }
        let repeated = counted(
            entries.iter().filter(|logged| !logged.entry().starts_with(':')).count(),
            "entrada",
        );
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
        let mut text = "\n```\n".to_owned();
        let etapa = (self.first_etapa != Etapa::default())
            .then(|| format!(":etapa {}", self.first_etapa as u8));
        for entry in etapa
            .into_iter()
            .chain(self.log.iter().map(|logged| logged.seen_from(folder, &self.setup.folder)))
        {
            let written = fresh.transcribe(&entry);
            if let Some(problem) =
                written.problem.as_ref().filter(|problem| problem.cause() == Cause::Interrupted)
            {
                return Err(problem.clone());
            }
            text.extend([&prompted(&entry), "\n"]);
            written.all_lines().iter().for_each(|line| text.extend([line, "\n"]));
        }
        text += "```\n";
        self.setup.writing.run(|| System.write_sealed(path, &SEAL, &text))?;
        Ok(Reply::Note(format!("la sesión está en {}", path.display())))
    }
}

const SEAL: Seal =
    Seal { before: "Sesión guardada con :guardar", after: "Se comprueba con pepita probar." };
