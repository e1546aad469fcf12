//! One student's scripts, each read once, and which of them import which.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};

use super::needs::Needs;
use super::outline::Outline;
use super::work::Work;
use crate::host::Files;
use crate::host::delivery::{Delivery, Lent, has_ending, is_script, media, plain_name};
use crate::session::Submission;
use crate::syntax::parse;
use crate::text::{Problem, Source, listed_within};

const MAX_SCRIPTS: usize = 200;
/// A zip that can be opened has been, so one that is still there cannot.
pub const ARCHIVES: [&str; 8] = [".zip", ".rar", ".7z", ".gz", ".tgz", ".tar", ".xz", ".bz2"];

/// The scripts to load, in order, as places in [`Scripts::all`]. What they import comes with them.
pub type Program = Vec<usize>;

pub struct Script {
    pub path: PathBuf,
    /// Or why it cannot be read.
    pub source: Result<Rc<Source>, String>,
    pub outline: Outline,
    pub imports: Vec<usize>,
    /// The first script that has the same text.
    pub original: usize,
}

pub struct Scripts {
    /// Without the teacher's library, or any copy of it.
    pub all: Vec<Script>,
    /// The first script is the program, because somebody has said so.
    pub is_given: bool,
    files: Delivery,
}

impl Scripts {
    /// Fails when there is nothing to grade.
    pub fn read(work: &Work, needs: &Needs) -> Result<Self> {
        if let Some(why) = &work.obstacle {
            bail!(why.clone());
        }
        let mut files = work.files.clone();
        needs.library.iter().for_each(|(name, file)| files.lend(name, file.clone()));
        let mut paths: Vec<PathBuf> = match &work.script {
            Some(script) => vec![work.files.locate(script).unwrap_or_else(|| script.clone())],
            None => {
                let is_own = |it: &PathBuf| is_own_script(it, &files) && !needs.copies.contains(it);
                files.paths().filter(is_own).collect()
            }
        };
        let (mut all, mut originals) = (Vec::new(), HashMap::new());
        while let Some(path) = paths.get(all.len()).cloned() {
            ensure!(paths.len() <= MAX_SCRIPTS, "tiene más de {MAX_SCRIPTS} archivos .rhai");
            let source = files.read_source(&path).map_err(|why| why.to_string());
            let outline = source.as_ref().map(Outline::of).unwrap_or_default();
            let own_imports = outline.imports.iter().filter(|path| !files.is_lent(path));
            let imports = own_imports.filter_map(|path| files.locate(path));
            let imports = imports.map(|path| place_in(&mut paths, path)).collect();
            let text = source.clone().map(|source| source.text.clone());
            let original = *originals.entry(text).or_insert(all.len());
            all.push(Script { path, source, outline, imports, original });
        }
        let scripts = Self { all, is_given: work.script.is_some(), files };
        if needs.has_graded_tests || scripts.all.iter().any(|script| script.outline.has_code) {
            return Ok(scripts);
        }
        bail!(scripts.unreadable().unwrap_or_else(|| scripts.why_no_code()))
    }

    /// The one that the statement names: the nearest to the top, unless two are as near.
    pub fn named(&self, needs: &Needs) -> Option<usize> {
        let depth = |at: usize| self.all[at].path.components().count();
        let has_the_name = |at: &usize| Some(plain_name(&self.all[*at].path)) == needs.file;
        let mut namesakes: Vec<usize> = (0..self.all.len()).filter(has_the_name).collect();
        namesakes.sort_by_key(|&at| depth(at));
        match namesakes[..] {
            [first, second, ..] if depth(first) == depth(second) => None,
            _ => namesakes.first().copied(),
        }
    }

    /// These scripts and all that they import, each after its imports.
    pub fn reached(&self, starts: &[usize]) -> Vec<usize> {
        let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
        starts.iter().for_each(|&start| self.visit(start, &mut seen, &mut order));
        order
    }

    fn visit(&self, script: usize, seen: &mut BTreeSet<usize>, order: &mut Vec<usize>) {
        if seen.insert(script) {
            self.all[script].imports.iter().for_each(|&import| self.visit(import, seen, order));
            order.push(script);
        }
    }

    pub fn submission(&self, program: &Program, needs: &Needs) -> Submission {
        let mut files = self.files.clone();
        // The library is loaded once, so that the program and the cases share its objects. But if
        // the program replaces one of them, the statement has to load its own again.
        let replaces = |&at: &usize| !self.all[at].outline.shared.is_disjoint(&needs.in_library);
        if self.reached(program).iter().any(replaces) {
            for (name, file) in &needs.library {
                files.lend(name, Lent { path: file.path.join("copia"), ..file.clone() });
            }
        }
        Submission::new("", files, self.paths(program))
    }

    pub fn paths(&self, program: &Program) -> Vec<PathBuf> {
        program.iter().map(|&at| self.all[at].path.clone()).collect()
    }

    pub fn names(&self, scripts: &[usize]) -> Vec<String> {
        scripts.iter().map(|&at| self.all[at].path.display().to_string()).collect()
    }

    pub fn label(&self, program: &Program) -> String {
        self.names(program).join(" + ")
    }

    /// The scripts that are no part of this program, nor copies of a part.
    pub fn outside(&self, program: &Program) -> Vec<String> {
        let used: BTreeSet<usize> =
            self.reached(program).iter().map(|&at| self.all[at].original).collect();
        let is_outside = |at: &usize| !used.contains(&self.all[*at].original);
        self.names(&(0..self.all.len()).filter(is_outside).collect::<Vec<_>>())
    }

    /// Why some file that may hold the work, or that a script shows or plays, cannot be read.
    pub fn unreadable(&self) -> Option<String> {
        let script = self.all.iter().find_map(|script| script.source.clone().err());
        let texts = self.all.iter().flat_map(|script| &script.outline.texts);
        let named: BTreeSet<String> =
            texts.filter(|it| has_ending(it, &media())).map(|it| plain_name(it.as_ref())).collect();
        let matters = |path: &PathBuf| {
            has_ending(path, &ARCHIVES) && !self.is_given || named.contains(&plain_name(path))
        };
        let why = |path: PathBuf| Some(self.files.read(&path).err()?.to_string());
        script.or_else(|| self.files.paths().filter(matters).find_map(why))
    }

    /// For work that defines nothing that the cases use. A syntax error may be the cause.
    pub fn why_none_is_needed(&self, needs: &Needs) -> Problem {
        let mut sources = self.all.iter().filter_map(|script| script.source.as_ref().ok());
        let names: Vec<&String> = needs.names.iter().collect();
        match sources.find_map(|source| parse(source).err()) {
            Some(syntax_error) => syntax_error,
            None if needs.is_hidden => Problem::new("no define nada de lo que se pide"),
            None => Problem::new(format!(
                "no define nada de lo que se pide: {}",
                listed_within(&names, 150)
            )),
        }
    }

    fn why_no_code(&self) -> String {
        let others: Vec<String> = self.files.paths().map(|it| it.display().to_string()).collect();
        match (self.all.first(), &others[..]) {
            (Some(empty), _) => format!("{} todavía no tiene código", empty.path.display()),
            (None, []) => "no entregó ningún archivo".to_owned(),
            (None, _) => {
                format!("no hay un archivo .rhai suyo, solo {}", listed_within(&others, 150))
            }
        }
    }
}

pub fn is_own_script(path: &Path, files: &Delivery) -> bool {
    is_script(&path.to_string_lossy()) && !files.is_lent(path)
}

/// It is added if it is not there.
fn place_in(paths: &mut Vec<PathBuf>, path: PathBuf) -> usize {
    paths.iter().position(|known| *known == path).unwrap_or_else(|| {
        paths.push(path);
        paths.len() - 1
    })
}
