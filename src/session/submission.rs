//! A student's program that is run for marks: a solution or a bot.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::language::{Imports, Interpreter, Problem, Source};
use crate::native::files;
use crate::text::clean;

#[derive(Clone, Serialize, Deserialize)]
pub struct Submission {
    pub name: String,
    /// The file's name in errors.
    file: String,
    /// Or why it cannot be read.
    text: Result<String, String>,
    /// The folder that it may import from.
    folder: Option<PathBuf>,
}

impl Submission {
    pub fn bundled(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            file: format!("{name}.rhai"),
            text: Ok(text.to_owned()),
            folder: None,
        }
    }

    /// A file is one submission. A folder holds one for each script and one for each subfolder.
    pub fn find(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let (mut found, given_under) = (Vec::new(), given_under(paths));
        for path in paths {
            if path.is_dir() {
                let before = found.len();
                found.extend(
                    files::children(path)?.iter().filter_map(|child| Self::in_class(child)),
                );
                ensure!(found.len() > before, "en {} no hay archivos .rhai", path.display());
                continue;
            }
            // A folder that holds other submissions too is the class's, not this student's.
            let own_folder =
                (given_under.get(&real_folder(path)) == Some(&1)).then(|| files::folder_of(path));
            let submission = Self::read(path, path, own_folder);
            match &submission.text {
                Err(reason) if paths.len() == 1 || !path.exists() => anyhow::bail!("{reason}"),
                _ => found.push(submission),
            }
        }
        Self::tell_apart(&mut found);
        Ok(found)
    }

    /// Those that share a name go by their file's.
    pub fn tell_apart(submissions: &mut [Self]) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        submissions
            .iter()
            .for_each(|submission| *uses.entry(submission.name.clone()).or_default() += 1);
        for submission in submissions.iter_mut().filter(|submission| uses[&submission.name] > 1) {
            submission.name = submission.file.clone();
        }
    }

    fn in_class(path: &Path) -> Option<Self> {
        if path.is_file() && is_misnamed(path) {
            return Some(Self::unreadable(path, "tiene que terminar en .rhai"));
        }
        if !path.is_dir() {
            return is_script(path).then(|| Self::read(path, path, None));
        }
        let scripts: Vec<PathBuf> = files::children(path)
            .unwrap_or_default()
            .into_iter()
            .filter(|file| is_script(file))
            .collect();
        let main = scripts.iter().find(|script| {
            script.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
        });
        Some(match main.or(scripts.first().filter(|_| scripts.len() == 1)) {
            Some(script) => Self::read(path, script, Some(path)),
            None => Self::unreadable(path, "no tiene un main.rhai ni un único archivo .rhai"),
        })
    }

    fn unreadable(path: &Path, reason: &str) -> Self {
        Self { text: Err(format!("{} {reason}", path.display())), ..Self::read(path, path, None) }
    }

    fn read(named_after: &Path, file: &Path, folder: Option<&Path>) -> Self {
        let name =
            if named_after.is_dir() { named_after.file_name() } else { named_after.file_stem() };
        Self {
            name: clean(&name.unwrap_or_default().to_string_lossy()),
            file: file.display().to_string(),
            text: files::read_text(file).map_err(|error| error.to_string()),
            folder: folder.map(Path::to_owned),
        }
    }

    pub fn imports(&self) -> Imports {
        self.folder.clone().map_or(Imports::None, Imports::Within)
    }

    pub fn load_into(&self, interpreter: &Interpreter) -> Result<(), Problem> {
        let text = self.text.clone().map_err(Problem::new)?;
        let folder = self.folder.clone().unwrap_or_default();
        let path = self.folder.as_ref().and_then(|_| Path::new(&self.file).canonicalize().ok());
        let source = Source { name: self.file.clone(), text, folder, path };
        interpreter
            .run(&source.into())?
            .map(drop)
            .ok_or_else(|| Problem::new(format!("{} todavía no tiene código", self.file)))
    }
}

fn is_script(path: &Path) -> bool {
    files::has_extension(path, &["rhai"]) && path.is_file()
}

/// Notepad saves `ana.rhai` as `ana.rhai.txt`, and Ana should still get a row.
fn is_misnamed(path: &Path) -> bool {
    files::has_extension(path, &["wlk"])
        || files::has_extension(path, &["txt"])
            && files::has_extension(&path.with_extension(""), &["rhai"])
}

/// For each folder, how many of the paths are somewhere inside it.
fn given_under(paths: &[PathBuf]) -> HashMap<PathBuf, usize> {
    let mut counts = HashMap::new();
    for folder in paths.iter().map(|path| real_folder(path)) {
        folder.ancestors().for_each(|folder| *counts.entry(folder.to_owned()).or_default() += 1);
    }
    counts
}

fn real_folder(path: &Path) -> PathBuf {
    if path.is_dir() { path } else { files::folder_of(path) }.canonicalize().unwrap_or_default()
}
