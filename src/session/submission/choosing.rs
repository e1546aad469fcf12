//! Which of a delivery's scripts are the student's program: those that no other one imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::outline::Outline;
use crate::host::Files;
use crate::host::delivery::{Delivery, is_script};
use crate::syntax::{parse, scan};
use crate::text::{listed, shorten};

const MAX_SCRIPTS: usize = 200;

struct Script {
    /// Or why it cannot be read.
    text: Result<String, String>,
    outline: Outline,
}

pub struct Scripts<'a> {
    delivery: &'a Delivery,
    all: BTreeMap<PathBuf, Script>,
}

impl<'a> Scripts<'a> {
    /// Those that `starts` names, and whatever they import.
    pub fn read(delivery: &'a Delivery, mut starts: Vec<PathBuf>) -> Self {
        let mut all = BTreeMap::new();
        while let Some(path) = starts.pop() {
            if all.contains_key(&path) {
                continue;
            }
            let source = delivery.read_source(&path);
            let mut outline = source.as_deref().map(Outline::of).unwrap_or_default();
            let text = source.map(|source| source.text.clone()).map_err(|error| error.to_string());
            let imports: BTreeSet<_> = outline.imports.drain(..).collect();
            outline.imports.extend(imports.iter().filter_map(|path| delivery.locate(path)));
            starts.extend(outline.imports.clone());
            all.insert(path, Script { text, outline });
        }
        Self { delivery, all }
    }

    pub fn all(delivery: &'a Delivery) -> Result<Self> {
        let paths: Vec<_> =
            delivery.paths().filter(|path| is_script(&path.to_string_lossy())).collect();
        ensure!(paths.len() <= MAX_SCRIPTS, "tiene más de {MAX_SCRIPTS} archivos .rhai");
        Ok(Self::read(delivery, paths))
    }

    /// The scripts to load, in order. The error says why there is no telling.
    pub fn choose(delivery: &'a Delivery) -> Result<Vec<PathBuf>> {
        let mut scripts = Self::all(delivery)?;
        if scripts.paths().any(|path| scripts.is_broken_trial(path)) {
            let others = scripts.paths().filter(|path| !scripts.is_broken_trial(path));
            scripts = Self::read(delivery, others.cloned().collect());
        }
        let mut chosen = scripts.not_imported();
        if let Some(main) = scripts.main().filter(|_| chosen.len() > 1) {
            chosen = vec![main];
        }
        scripts.check(&chosen)?;
        Ok(scripts.in_loading_order(chosen))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.all.keys()
    }

    /// Fails unless these scripts have code, can be read whole, and define different names.
    pub fn check(&self, chosen: &[&Path]) -> Result<()> {
        if !chosen.iter().any(|path| self.has_code(path)) {
            return Err(self.nothing_to_load());
        }
        let mut owners: BTreeMap<&str, (&Path, &Path)> = BTreeMap::new();
        for &start in chosen {
            for path in self.reached_from(start) {
                let script = &self.all[path];
                script.text.as_ref().map_err(|why| anyhow!("{why}"))?;
                for name in self.own_names(path) {
                    let (first_start, first) = *owners.entry(name).or_insert((start, path));
                    ensure!(
                        first_start == start || self.all[first].text == script.text,
                        "no se sabe cuál vale: {} y {} definen {name}",
                        first.display(),
                        path.display()
                    );
                }
            }
        }
        Ok(())
    }

    /// Students who solve one statement define the same names. The parts of one program define
    /// different ones, and either use each other or have a `main.rhai` at the top.
    pub fn are_one_program(&self) -> bool {
        let main = self.main().filter(|main| main.components().count() == 1);
        if main.is_some_and(|main| self.reached_from(main).len() > 1) {
            return true;
        }
        let outline = |path: &Path| &self.all[path].outline;
        let mut names = BTreeSet::new();
        let are_parts = self.paths().all(|path| {
            let Outline { defines, mentions, .. } = outline(path);
            // One that is empty, or that only imports a neighbour, may well be a student.
            !(defines.is_empty() && mentions.is_empty())
                && self.own_names(path).all(|name| names.insert(name))
        });
        let uses = |user: &Path, other: &Path| {
            outline(user).imports.iter().any(|import| import == other)
                || user.parent() == other.parent() && self.needs(user, other)
        };
        let mut apart: Vec<&PathBuf> = self.paths().collect();
        let mut joined: Vec<&PathBuf> = apart.pop().into_iter().collect();
        while let Some(one) = joined.pop().filter(|_| are_parts) {
            joined.extend(apart.extract_if(.., |other| uses(one, other) || uses(other, one)));
        }
        are_parts && (main.is_some() || apart.is_empty())
    }

    /// A file that only imports the program to try it out, and has a syntax error.
    fn is_broken_trial(&self, path: &Path) -> bool {
        let is_broken = || self.delivery.read_source(path).is_ok_and(|it| parse(&it).is_err());
        !self.all[path].outline.imports.is_empty()
            && self.own_names(path).next().is_none()
            && self.main() != Some(path)
            && is_broken()
    }

    /// The names that no other part of its program would define. Trials repeat a `let p` in many
    /// files, so variables count only where there is nothing else to go by.
    fn own_names(&self, path: &Path) -> impl Iterator<Item = &String> {
        let Outline { defines, variables, imports, .. } = &self.all[path].outline;
        let has_more = defines.len() > variables.len() || !imports.is_empty();
        defines.iter().filter(move |name| !(has_more && variables.contains(*name)))
    }

    /// Whether one script mentions what another defines.
    fn needs(&self, user: &Path, other: &Path) -> bool {
        let (mentions, defines) =
            (&self.all[user].outline.mentions, &self.all[other].outline.defines);
        user != other && !mentions.is_disjoint(defines)
    }

    /// Of scripts that import each other, or that are copies of each other, only the first.
    fn not_imported(&self) -> Vec<&Path> {
        let with_code = self.all.keys().filter(|path| self.has_code(path));
        let reach: BTreeMap<&Path, BTreeSet<&Path>> =
            with_code.map(|path| (&**path, self.reached_from(path))).collect();
        let mut programs = BTreeSet::new();
        let on_top = reach.iter().filter(|&(path, reached)| {
            let mut importers = reach.iter().filter(|(_, theirs)| theirs.contains(path));
            let texts: BTreeSet<_> = reached.iter().map(|&path| &self.all[path].text).collect();
            importers.all(|(importer, _)| reached.contains(importer)) && programs.insert(texts)
        });
        on_top.map(|(&path, _)| path).collect()
    }

    /// The `main.rhai` nearest the top, unless two are as near.
    fn main(&self) -> Option<&Path> {
        let is_main = |path: &&PathBuf| {
            let name = path.file_name().unwrap_or_default().to_ascii_lowercase();
            (name == "main.rhai" || name == "main.rhai.txt") && self.has_code(path)
        };
        let depth = |path: &Path| path.components().count();
        let mut mains: Vec<&Path> = self.all.keys().filter(is_main).map(|path| &**path).collect();
        mains.sort_by_key(|path| depth(path));
        let (&first, others) = mains.split_first()?;
        others.iter().all(|other| depth(other) > depth(first)).then_some(first)
    }

    /// A script comes after those that define what it mentions or, failing that, its parents.
    fn in_loading_order(&self, mut waiting: Vec<&Path>) -> Vec<PathBuf> {
        let inherits = |child: &Path, other: &Path| {
            let parents = &self.all[child].outline.parents;
            child != other && !parents.is_disjoint(&self.all[other].outline.defines)
        };
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let is_ready = |path: &&Path| !waiting.iter().any(|other| self.needs(path, other));
            let has_parents = |path: &&Path| !waiting.iter().any(|other| inherits(path, other));
            let next = waiting.iter().position(is_ready);
            let next = next.or_else(|| waiting.iter().position(has_parents)).unwrap_or(0);
            ordered.push(waiting.remove(next).to_owned());
        }
        ordered
    }

    /// The script itself, what it imports, what those import, and so on.
    fn reached_from<'s>(&'s self, start: &'s Path) -> BTreeSet<&'s Path> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(path) = waiting.pop() {
            if reached.insert(path) {
                waiting.extend(self.all[path].outline.imports.iter().map(PathBuf::as_path));
            }
        }
        reached
    }

    /// One that cannot be read may have some.
    fn has_code(&self, path: &Path) -> bool {
        let text = self.all[path].text.as_ref().ok();
        text.is_none_or(|text| scan(text).any(|lexeme| !lexeme.is_comment()))
    }

    fn nothing_to_load(&self) -> anyhow::Error {
        if let Some(empty) = self.all.keys().next() {
            return anyhow!("{} todavía no tiene código", empty.display());
        }
        let others: Vec<String> =
            self.delivery.paths().map(|path| path.display().to_string()).collect();
        match others.is_empty() {
            true => anyhow!("no entregó ningún archivo"),
            false => anyhow!("no hay un archivo .rhai, solo {}", shorten(&listed(&others), 150)),
        }
    }
}
