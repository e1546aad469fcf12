//! The files of one Wollok project: which imports which, and what each name refers to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::code;
use super::tree::{File, Form, Id, Keyword, Node};
use crate::graph::reachable;

/// Past this many ancestors, a class is taken to inherit from itself.
pub const MAX_ANCESTORS: usize = 100;

pub struct Unit<'a> {
    /// From the course's folder.
    pub path: PathBuf,
    pub text: &'a str,
    pub file: File<'a>,
}

impl<'a> Unit<'a> {
    pub fn is(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension))
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node<'a>> {
        self.file.items.iter().flat_map(Node::all)
    }
}

/// A top-level definition, and the position of its file.
#[derive(Clone, Copy)]
pub struct Global<'a> {
    pub unit: usize,
    pub node: &'a Node<'a>,
}

#[derive(Default)]
pub struct Project<'a> {
    pub units: Vec<&'a Unit<'a>>,
    /// For each file, those that it imports or names.
    pub needs: Vec<Vec<usize>>,
    /// The new names of the definitions that would replace another here.
    pub renamed: HashMap<Id, String>,
    /// What a file needs in order to load from another that imports it.
    too_soon: HashSet<Id>,
    by_path: HashMap<PathBuf, usize>,
    definitions: Vec<HashMap<&'a str, &'a Node<'a>>>,
    /// For each file, those that it imports, and the name that it takes: `*` for all.
    imports: Vec<Vec<(usize, &'a str)>>,
}

impl<'a> Project<'a> {
    pub fn new(units: Vec<&'a Unit<'a>>) -> Self {
        let importable = units.iter().enumerate().filter(|(_, unit)| unit.is("wlk"));
        let by_path = importable.map(|(at, unit)| (unit.path.with_extension(""), at)).collect();
        let named = |it: &'a Node<'a>| Some((it.declared()?, it));
        let definitions = units.iter().map(|it| it.file.items.iter().filter_map(named).collect());
        let mut project = Self { definitions: definitions.collect(), by_path, ..Self::default() };
        project.units = units;
        for (at, unit) in project.units.iter().enumerate() {
            let located = |node: &Node<'a>| match node.form {
                Form::Import(path) | Form::Name(path) => project.locate(at, path),
                _ => None,
            };
            let imports = unit.file.items.iter().filter_map(located).collect();
            let (named, mut seen) = (unit.nodes().filter_map(located), HashSet::from([at]));
            let needs = named.map(|(file, _)| file).filter(|file| seen.insert(*file)).collect();
            project.needs.push(needs);
            project.imports.push(imports);
        }
        project
    }

    /// The file of `aves.Ave` or `aves.*`, which may be in the folder of `from` or in any above it.
    fn locate(&self, from: usize, path: &'a str) -> Option<(usize, &'a str)> {
        let (file, name) = path.rsplit_once('.')?;
        let file: PathBuf = file.split('.').map(str::trim).collect();
        let mut folders = self.units[from].folder().ancestors();
        Some((*folders.find_map(|folder| self.by_path.get(&folder.join(&file)))?, name.trim()))
    }

    pub fn imported(&self, from: usize, item: &Node<'a>) -> Option<usize> {
        let Form::Import(path) = item.form else { return None };
        Some(self.locate(from, path)?.0)
    }

    /// The line that loads that file from a script in `folder`.
    pub fn import(&self, folder: &Path, file: usize) -> String {
        let file = relative(folder, &self.units[file].path.with_extension(""));
        format!("import {}", code::quoted(&file))
    }

    pub fn imports(&self, folder: &Path, files: &[usize]) -> String {
        files.iter().map(|file| self.import(folder, *file) + "\n").collect()
    }

    pub fn look_up(&self, from: usize, name: &'a str) -> Option<Global<'a>> {
        let within =
            |unit: usize, name| Some(Global { unit, node: self.definitions[unit].get(name)? });
        if let Some((unit, name)) = self.locate(from, name) {
            return within(unit, name);
        }
        let mut imports = self.imports[from].iter().filter(|it| it.1 == "*" || it.1 == name);
        within(from, name).or_else(|| imports.find_map(|&(unit, _)| within(unit, name)))
    }

    /// The class that a `new`, an `inherits` or a `catch` names, if it is the project's.
    pub fn class(&self, from: usize, node: &Node<'a>) -> Option<Global<'a>> {
        self.look_up(from, node.name()?)
    }

    /// A definition, and then the classes and mixins that it inherits from.
    pub fn lineage(&self, first: Global<'a>) -> Vec<Global<'a>> {
        let (mut lineage, mut next) = (vec![first], 0);
        while next < MAX_ANCESTORS
            && let Some(&Global { unit, node }) = lineage.get(next)
        {
            if let Form::Definition(definition) = &node.form {
                lineage.extend(definition.parents.iter().filter_map(|it| self.class(unit, it)));
            }
            next += 1;
        }
        lineage
    }

    /// A file and all that loading it loads, the nearest first.
    pub fn loaded_by(&self, first: usize) -> Vec<usize> {
        reachable(first, |unit| &self.needs[unit])
    }

    /// In a circle of imports, a file runs while another is still waiting at its `import`.
    pub fn find_what_is_needed_too_soon(&mut self) {
        let loaded: Vec<HashSet<usize>> =
            (0..self.units.len()).map(|at| self.loaded_by(at).into_iter().collect()).collect();
        for (start, unit) in self.units.iter().enumerate() {
            // Defining a class needs only its parent.
            let items = unit.file.items.iter().flat_map(|item| match &item.form {
                Form::Definition(it) if it.keyword == Keyword::Class => &it.parents[..],
                _ => std::slice::from_ref(item),
            });
            let mut pending = Vec::from_iter(items.map(|node| (start, node, false)));
            let mut seen = HashSet::new();
            while let Some((unit, node, has_left)) = pending.pop() {
                if loaded[unit].contains(&start) && seen.insert((node.id, has_left)) {
                    if has_left {
                        self.too_soon.insert(node.id);
                    }
                    let used = node.early_names().filter_map(|name| self.look_up(unit, name));
                    pending.extend(used.map(|it| (it.unit, it.node, has_left || it.unit != start)));
                }
            }
        }
    }

    pub fn is_too_soon(&self, item: &Node) -> bool {
        self.too_soon.contains(&item.id)
    }

    /// Only an object that inherits from its own file's classes is there before the imports run.
    pub fn may_come_late(&self, item: Global<'a>) -> bool {
        let value = item.node.variable().and_then(|it| it.value.as_deref());
        let class = || value.map_or(Some(item), |value| self.class(item.unit, value));
        let is_at_hand = |class| self.lineage(class).iter().all(|it| it.unit == item.unit);
        self.is_too_soon(item.node) && !class().is_some_and(is_at_hand)
    }

    /// The innermost folder that holds all these files.
    pub fn folder_of(&self, units: &[usize]) -> &'a Path {
        let mut folders = units.iter().take(1).flat_map(|at| self.units[*at].folder().ancestors());
        let holds_all = |it: &&Path| units.iter().all(|at| self.units[*at].path.starts_with(it));
        folders.find(holds_all).unwrap_or(Path::new(""))
    }

    /// In Wollok each file has its own names. Here, files that are loaded together share them.
    pub fn rename_clashes(&mut self) {
        // What a test imports keeps its names, since students have to define them.
        let tests = self.units.iter().zip(&self.needs).filter(|(unit, _)| unit.is("wtest"));
        let tested: HashSet<usize> = tests.flat_map(|(_, needs)| needs).copied().collect();
        let (mut checked, mut given) = (HashSet::new(), HashSet::new());
        for start in 0..self.units.len() {
            if checked.contains(&start) {
                continue;
            }
            let (mut loaded, mut taken) = (self.loaded_by(start), HashSet::new());
            loaded.sort_by_key(|at| (!self.units[*at].is("wlk"), !tested.contains(at)));
            for &at in &loaded {
                for (name, node) in &self.definitions[at] {
                    if !self.renamed.contains_key(&node.id) && !taken.insert(*name) {
                        let new = format!("{name}_{}", code::word(&self.units[at].stem()));
                        let new =
                            if given.insert(new.clone()) { new } else { format!("{new}{at}") };
                        self.renamed.insert(node.id, new);
                    }
                }
            }
            checked.extend(loaded);
        }
    }
}

/// How a file in `folder` names `file`, as in `../modelo/aves.rhai`.
pub fn relative(folder: &Path, file: &Path) -> String {
    let shared = folder.iter().zip(file).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
