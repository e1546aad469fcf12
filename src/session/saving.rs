//! `:guardar`: the log as a transcript.

use std::path::Path;

use super::{Reply, Session, Setup};
use crate::domain::pepita::Etapa;
use crate::host::Seal;
use crate::host::delivery::has_ending;
use crate::host::limits::Budget;
use crate::host::saving::{self, Earlier, Writing};
use crate::text::{Cause, Problem, prompted};

impl Session {
    /// Saves what the entries answer when they are played again, so the file always passes.
    pub(super) fn save(&mut self, path: &Path) -> Result<Reply, Problem> {
        if self.log.is_empty() {
            return Err(Problem::new("todavía no hay entradas para guardar"));
        }
        if has_ending(path, &[".rhai"]) {
            let instead = path.with_extension("md");
            let instead = instead.file_name().unwrap_or_default().display();
            let message = "una sesión lleva también las respuestas, y no es un programa";
            return Err(Problem::new(message).hint(format!("se guarda con :guardar {instead}")));
        }
        let folder = path.parent().unwrap_or(path);
        let setup = Setup {
            folder: folder.to_owned(),
            budget: Budget::TRANSCRIPT,
            writing: Writing::Skipped,
            ..Setup::new(self.setup.host.clone())
        };
        let mut fresh = Self::new(setup)?;
        let mut text = "\n```\n".to_owned();
        let etapa = (self.first_etapa != Etapa::default())
            .then(|| format!(":etapa {}", self.first_etapa as u8));
        let uses_chance = self.used_chance || self.world().has_drawn.get();
        let seed = (uses_chance && self.first_seed != fresh.setup.seed)
            .then(|| format!(":semilla {}", self.first_seed));
        let today = self.world().calendar.get().map(|day| format!(":hoy {day}"));
        let entries = self.log.iter().map(|logged| logged.seen_from(folder, &self.setup));
        for entry in [seed, today, etapa].into_iter().flatten().chain(entries) {
            let written = fresh.transcribe(&entry);
            if let Some(problem) = &written.problem
                && problem.cause() == Cause::Interrupted
            {
                return Err(problem.clone());
            }
            text.extend([&prompted(&entry), "\n"]);
            written.all_lines().iter().for_each(|line| text.extend([line, "\n"]));
        }
        text += "```\n";
        let text = SEAL.apply(&text);
        self.saved.insert(text.lines().take(1).collect());
        let (host, judge) = (&*self.setup.host, |earlier: &[u8]| self.judge_saved(earlier));
        self.setup.writing.run(|| saving::save(host, path, text.as_bytes(), judge))?;
        Ok(Reply::Note(format!("la sesión está en {}", path.display())))
    }

    /// A session replaces only what it has saved itself, and only if nobody has edited that.
    pub fn judge_saved(&self, file: &[u8]) -> Earlier {
        let text = String::from_utf8_lossy(file);
        match SEAL.judge(file) {
            Earlier::Replaceable if !self.saved.iter().any(|seal| text.contains(seal)) => {
                Earlier::OtherSession
            }
            earlier => earlier,
        }
    }
}

pub const SEAL: Seal =
    Seal { before: "Sesión guardada con :guardar", after: "Se comprueba con pepita probar." };
