//! `:recargar`: the log played again, with the files as they are now.

use std::collections::{BTreeSet, HashSet};

use super::log::{Logged, rewritten};
use super::{Reply, Session, Setup, Start};
use crate::host::saving::Writing;
use crate::syntax::{Expr, Kind};
use crate::text::{Cause, Problem, Style, Text, counted, listed, shorten, title};

/// What tells one definition from another: its name and, for a function, its number of parameters.
fn identity(definition: &Expr) -> Option<(String, Option<usize>)> {
    let arity = match &definition.kind {
        Kind::Function(function) => Some(function.parameters.len()),
        _ => None,
    };
    Some((definition.defined_name()?.text.clone(), arity))
}

impl Session {
    pub(super) fn reload(&mut self) -> Result<Reply, Problem> {
        if !self.log[self.world_start.position..].iter().any(Logged::is_load) {
            return Err(Problem::new("no hay archivos para recargar")
                .hint("primero hay que cargar uno: :cargar ARCHIVO"));
        }
        self.replay(true)
    }

    /// The present world is replaced only once the new one is whole and, for a new game, playable.
    pub(super) fn replay(&mut self, with_live_acts: bool) -> Result<Reply, Problem> {
        let Start { position, seed, today } = self.world_start;
        let mut fresh =
            Self::new(Setup { writing: Writing::Skipped, seed, today, ..self.setup.clone() })?;
        fresh.world().calendar.set(self.world().calendar.get());
        let (mut failures, mut typed) = (Vec::new(), 0);
        let (mut superseded, mut in_files) = (BTreeSet::new(), HashSet::new());
        for logged in &self.log[position..] {
            if logged.is_live() && !with_live_acts {
                // A `:deshacer` of those acts must not undo something else.
                fresh.journal.clear();
                continue;
            }
            // A definition that was typed, and is now in a file too, is left to the file.
            let entry = rewritten(&logged.entry(), |program| {
                let is_in_a_file =
                    |code: &&Expr| identity(code).is_some_and(|it| in_files.contains(&it));
                let again = program.statements.iter().filter(is_in_a_file);
                superseded.extend(again.clone().filter_map(identity).map(|(name, _)| name));
                again.map(|code| (code.span, String::new())).collect()
            });
            typed += usize::from(!entry.is_empty() && !entry.starts_with(':'));
            match fresh.enter(&entry).reply {
                Err(problem) if logged.is_load() || problem.cause() == Cause::Interrupted => {
                    return Err(problem);
                }
                Err(problem) => {
                    failures.push(format!("{}: {}", title(&entry), shorten(problem.message(), 200)))
                }
                Ok(_) if logged.is_load() => {
                    for (program, position) in fresh.world().definitions() {
                        if program.source.path.is_some() {
                            in_files.extend(identity(&program.statements[position]));
                        }
                    }
                }
                Ok(_) => {}
            }
            // It went in as a typed entry, and has to stay one that `:jugar de nuevo` leaves out.
            if let (true, Some(last)) = (logged.is_live(), fresh.log.last_mut()) {
                *last = Logged::Closed(entry);
            }
        }
        if !with_live_acts && fresh.check_playable().is_err() {
            let why = "no se puede empezar otra partida: al repetir lo escrito, el escenario \
                       queda detenido o vacío";
            let hint = "no cambió nada; si fue por tu última entrada, sirve :deshacer, y \
                        :reiniciar empieza de cero";
            return Err(Problem::new(why).hint(hint));
        }
        self.log.splice(position.., std::mem::take(&mut fresh.log));
        self.adopt((fresh.escenario, fresh.interpreter));
        self.journal = fresh.journal;
        let mut news: Vec<String> = Vec::new();

        if !superseded.is_empty() {
            let names = listed(&Vec::from_iter(superseded));
            news.push(format!(
                "para {names} vale lo que dice el archivo, y no lo escrito en la consola"
            ));
        }
        let repeated = counted(typed, "entrada");
        if let Some(last) = failures.last() {
            news.push(format!(
                "de {repeated}, con error: {}. La última fue {last}",
                failures.len()
            ));
        }
        if news.is_empty() {
            let note = format!("se recargó; se volvió a ejecutar lo escrito ({repeated})");
            return Ok(Reply::Note(note));
        }
        Ok(Reply::Answer(Text::styled(Style::Dim, format!("se recargó; {}", news.join("; ")))))
    }
}
