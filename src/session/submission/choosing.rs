//! Which of a delivery's scripts are the student's program: those that no other one imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::outline::Outline;
use crate::host::Files;
use crate::host::delivery::{Delivery, is_script};
use crate::syntax::scan;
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

    /// The scripts to load, in order. The error says why there is no telling.
    pub fn choose(delivery: &'a Delivery) -> Result<Vec<PathBuf>> {
        let paths: Vec<_> =
            delivery.paths().filter(|path| is_script(&path.to_string_lossy())).collect();
        ensure!(paths.len() <= MAX_SCRIPTS, "tiene más de {MAX_SCRIPTS} archivos .rhai");
        let scripts = Self::read(delivery, paths);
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
                for name in &script.outline.defines {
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

    /// A script comes after those that define what it mentions, where that is possible.
    fn in_loading_order(&self, mut waiting: Vec<&Path>) -> Vec<PathBuf> {
        let needs = |user: &Path, other: &Path| {
            let (mentions, defines) =
                (&self.all[user].outline.mentions, &self.all[other].outline.defines);
            user != other && !mentions.is_disjoint(defines)
        };
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let is_ready = |path: &&Path| !waiting.iter().any(|other| needs(path, other));
            let next = waiting.iter().position(is_ready).unwrap_or(0);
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
