//! `:recargar` and `:guardar`, which both play the log again in a world of their own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::stretch::Stretch;
use super::{Reply, Session, Setup, Start};
use crate::domain::pepita::Etapa;
use crate::host::Seal;
use crate::host::limits::Budget;
use crate::host::saving::Writing;
use crate::host::saving::{self, Earlier};
use crate::syntax::{Expr, Kind, Literal, Program, parse};
use crate::text::{Cause, Problem, Source, Span, listed};
use crate::text::{Style, Text, counted, prompted, shorten, title};

pub enum Logged {
    Load(PathBuf),
    Entry(String),
    Played(Stretch),
}

impl Logged {
    pub fn entry(&self) -> String {
        match self {
            Self::Load(path) => format!(":cargar {}", path.display()),
            Self::Entry(entry) => entry.clone(),
            Self::Played(stretch) => stretch.to_string(),
        }
    }

    fn is_load(&self) -> bool {
        matches!(self, Self::Load(_))
    }

    /// For a transcript in another folder, which is where it will look for its files.
    fn seen_from(&self, folder: &Path, setup: &Setup) -> String {
        let whole =
            |folder: &Path| setup.host.locate(&Path::new(".").join(folder)).unwrap_or_default();
        let moved = |path: &Path| {
            let path = whole(&setup.folder).join(path);
            // With `/`, which every system reads.
            let relative = |path: &Path| {
                path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
            };
            path.strip_prefix(whole(folder)).map_or_else(|_| path.display().to_string(), relative)
        };
        match self {
            Self::Load(path) => Self::Load(moved(path).into()).entry(),
            Self::Played(_) => self.entry(),
            Self::Entry(entry) if !entry.contains("import") => entry.clone(),
            Self::Entry(entry) => rewritten(entry, |program| {
                let imports = program.statements.iter().flat_map(Expr::descendants);
                let moved_import = |code: &Expr| match &code.kind {
                    Kind::Import { path, .. }
                        if let Kind::Literal(Literal::Text(text)) = &path.kind =>
                    {
                        Some((
                            path.span,
                            format!(
                                "\"{}\"",
                                moved(Path::new(text)).replace('\\', "\\\\").replace('"', "\\\"")
                            ),
                        ))
                    }
                    _ => None,
                };
                imports.filter_map(moved_import).collect()
            }),
        }
    }
}

/// An entry with some of its parts replaced. `edits` come in the order of the text.
fn rewritten(entry: &str, edits: impl FnOnce(&Program) -> Vec<(Span, String)>) -> String {
    let Ok(program) = parse(&Source::new("", entry, Path::new(""))) else {
        return entry.to_owned();
    };
    let mut text = program.source.text.clone();
    edits(&program).iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
    text.trim().to_owned()
}

/// What tells one definition from another: its name and, for a function, its number of parameters.
fn identity(definition: &Expr) -> Option<(String, Option<usize>)> {
    let arity = if let Kind::Function(function) = &definition.kind {
        Some(function.parameters.len())
    } else {
        None
    };
    Some((definition.defined_name()?.text.clone(), arity))
}

impl Session {
    /// The present world is replaced only once the new one is whole.
    pub(super) fn reload(&mut self) -> Result<Reply, Problem> {
        let Start { position, seed, today } = self.world_start;
        if !self.log[position..].iter().any(Logged::is_load) {
            return Err(Problem::new("no hay archivos para recargar")
                .hint("primero hay que cargar uno: :cargar ARCHIVO"));
        }
        let mut fresh =
            Self::new(Setup { writing: Writing::Skipped, seed, today, ..self.setup.clone() })?;
        fresh.world().calendar.set(self.world().calendar.get());
        let (mut failures, mut typed, mut superseded, mut in_files) =
            (Vec::new(), 0, Vec::new(), HashSet::new());
        for logged in &self.log[position..] {
            // A definition that was typed, and is now in a file too, is left to the file.
            let entry = rewritten(&logged.entry(), |program| {
                let is_in_a_file =
                    |code: &&Expr| identity(code).is_some_and(|it| in_files.contains(&it));
                let again = program.statements.iter().filter(is_in_a_file);
                again
                    .inspect(|code| superseded.extend(identity(code).map(|(name, _)| name)))
                    .map(|code| (code.span, String::new()))
                    .collect()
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
                    let from_files = fresh
                        .world()
                        .definitions()
                        .into_iter()
                        .filter(|(program, _)| program.source.path.is_some());
                    in_files.extend(
                        from_files.filter_map(|(program, position)| {
                            identity(&program.statements[position])
                        }),
                    );
                }
                Ok(_) => {}
            }
        }
        self.log.splice(position.., std::mem::take(&mut fresh.log));
        self.adopt((fresh.escenario, fresh.interpreter));
        self.journal = fresh.journal;
        let mut news: Vec<String> = Vec::new();
        superseded.sort();
        superseded.dedup();
        if !superseded.is_empty() {
            news.push(format!(
                "para {} vale lo que dice el archivo, y no lo escrito en la consola",
                listed(&superseded)
            ));
        }
        let repeated = counted(typed, "entrada");
        news.extend(failures.last().map(|last| {
            format!("de {repeated}, con error: {}. La última fue {last}", failures.len())
        }));
        Ok(match news.is_empty() {
            true => {
                Reply::Note(format!("se recargó; se volvió a ejecutar lo escrito ({repeated})"))
            }
            false => {
                Reply::Answer(Text::styled(Style::Dim, format!("se recargó; {}", news.join("; "))))
            }
        })
    }

    /// Saves what the entries answer when they are played again, so the file always passes.
    pub(super) fn save(&mut self, path: &Path) -> Result<Reply, Problem> {
        if self.log.is_empty() {
            return Err(Problem::new("todavía no hay entradas para guardar"));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai")) {
            let instead = path.with_extension("md");
            return Err(Problem::new(
                "una sesión lleva también las respuestas, y no es un programa",
            )
            .hint(format!(
                "se guarda con :guardar {}",
                instead.file_name().unwrap_or_default().display()
            )));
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
        for entry in seed
            .into_iter()
            .chain(today)
            .chain(etapa)
            .chain(self.log.iter().map(|logged| logged.seen_from(folder, &self.setup)))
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
