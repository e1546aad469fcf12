//! The files of one Wollok project: which imports which, and what each name refers to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::tree::{File, Form, Id, Keyword, Node};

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
        self.file.items.iter().flat_map(|item| item.descendants(|_| true))
    }
}

/// A top-level definition, and the position of its file.
#[derive(Clone, Copy)]
pub struct Global<'a> {
    pub unit: usize,
    pub node: &'a Node<'a>,
}

pub struct Project<'a> {
    pub units: Vec<&'a Unit<'a>>,
    /// For each file, those that it imports or names.
    pub needs: Vec<Vec<usize>>,
    /// The new names of the definitions that would replace another here.
    pub renamed: HashMap<Id, String>,
    /// What a file needs in order to load from another that imports it, and which file that is.
    pub too_soon: HashMap<Id, usize>,
    by_path: HashMap<PathBuf, usize>,
    definitions: Vec<HashMap<&'a str, &'a Node<'a>>>,
    /// For each file, those that it imports, and the name that it takes: `*` for all.
    imports: Vec<Vec<(usize, &'a str)>>,
}

impl<'a> Project<'a> {
    pub fn new(units: Vec<&'a Unit<'a>>) -> Self {
        let importable = units.iter().enumerate().filter(|(_, unit)| unit.is("wlk"));
        let by_path = importable.map(|(at, unit)| (unit.path.with_extension(""), at)).collect();
        let definitions = units.iter().map(|unit| {
            unit.file.items.iter().filter_map(|it| Some((it.declared()?, it))).collect()
        });
        let (definitions, needs, imports) = (definitions.collect(), Vec::new(), Vec::new());
        let (renamed, too_soon) = (HashMap::new(), HashMap::new());
        let mut project = Self { units, needs, renamed, too_soon, by_path, definitions, imports };
        for at in 0..project.units.len() {
            let (mut needs, mut imports) = (Vec::new(), Vec::new());
            for node in project.units[at].nodes() {
                if let Form::Import(path) | Form::Name(path) = node.form
                    && let Some((unit, name)) = project.locate(at, path)
                {
                    if matches!(node.form, Form::Import(_)) {
                        imports.push((unit, name));
                    }
                    if unit != at && !needs.contains(&unit) {
                        needs.push(unit);
                    }
                }
            }
            project.needs.push(needs);
            project.imports.push(imports);
        }
        project
    }

    /// The file of `aves.Ave` or `aves.*`, which may be in the folder of `from` or in any above it.
    pub fn locate(&self, from: usize, path: &'a str) -> Option<(usize, &'a str)> {
        let (file, name) = path.rsplit_once('.')?;
        let file: PathBuf = file.split('.').map(str::trim).collect();
        let mut folders = self.units[from].folder().ancestors();
        Some((*folders.find_map(|folder| self.by_path.get(&folder.join(&file)))?, name.trim()))
    }

    /// Makes a file see another's definitions, as if it imported them.
    pub fn lend(&mut self, lender: usize, to: usize) {
        self.imports[to].push((lender, "*"));
        self.needs[to].push(lender);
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
        match &node.form {
            Form::New(class, _) => self.class(from, class),
            Form::Name(name) => self.look_up(from, name).or(self.look_up(from, node.name()?)),
            _ => None,
        }
    }

    /// A definition, and then the classes and mixins that it inherits from.
    pub fn lineage(&self, first: Global<'a>) -> Vec<Global<'a>> {
        let (mut lineage, mut next) = (vec![first], 0);
        while let Some(&Global { unit, node }) = lineage.get(next).filter(|_| next < MAX_ANCESTORS)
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
        let (mut loaded, mut seen, mut next) = (vec![first], HashSet::from([first]), 0);
        while let Some(&unit) = loaded.get(next) {
            loaded.extend(self.needs[unit].iter().filter(|needed| seen.insert(**needed)));
            next += 1;
        }
        loaded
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
            let mut pending: Vec<_> =
                items.map(|node| (Global { unit: start, node }, false)).collect();
            let mut seen = HashSet::new();
            while let Some((Global { unit, node }, has_left)) = pending.pop() {
                if loaded[unit].contains(&start) && seen.insert((node.id, has_left)) {
                    self.too_soon.extend(has_left.then_some((node.id, start)));
                    let names =
                        node.descendants(Node::runs_early).into_iter().filter_map(Node::name);
                    let used = names.filter_map(|name| self.look_up(unit, name));
                    pending.extend(used.map(|it| (it, has_left || it.unit != start)));
                }
            }
        }
    }

    /// An heir of another file's class does not exist until the imports above it have run. If a
    /// file needs it sooner, that is the one to load first.
    pub fn must_load_first(&self, Global { unit, node }: Global<'a>) -> Option<usize> {
        let needer = *self.too_soon.get(&node.id).filter(|needer| **needer != unit)?;
        let class = match node.variable().and_then(|it| it.value.as_deref()) {
            Some(value) => self.class(unit, value)?,
            None => Global { unit, node },
        };
        self.lineage(class).iter().any(|it| it.unit != unit).then_some(needer)
    }

    /// The innermost folder that holds all these files.
    pub fn folder_of(&self, units: &[usize]) -> &'a Path {
        let mut folders = units.iter().take(1).flat_map(|at| self.units[*at].folder().ancestors());
        let holds_all = |it: &&Path| units.iter().all(|at| self.units[*at].path.starts_with(it));
        folders.find(holds_all).unwrap_or(Path::new(""))
    }

    /// In Wollok each file has its own names. Here, files that are loaded together share them.
    pub fn rename_clashes(&mut self) {
        let mut owners = HashMap::<&str, usize>::new();
        for name in self.definitions.iter().flat_map(HashMap::keys) {
            *owners.entry(name).or_default() += 1;
        }
        owners.retain(|_, count| *count > 1);
        // What a test imports keeps its names, since students have to define them.
        let tests = self.units.iter().zip(&self.needs).filter(|(unit, _)| unit.is("wtest"));
        let tested: HashSet<usize> = tests.flat_map(|(_, needs)| needs).copied().collect();
        let mut checked = HashSet::new();
        for start in 0..self.units.len() {
            if checked.contains(&start) {
                continue;
            }
            let (mut loaded, mut taken) = (self.loaded_by(start), HashSet::new());
            loaded.sort_by_key(|at| (!self.units[*at].is("wlk"), !tested.contains(at)));
            for &at in &loaded {
                for (name, node) in &self.definitions[at] {
                    let is_kept = owners.contains_key(name) && !self.renamed.contains_key(&node.id);
                    if is_kept && !taken.insert(*name) {
                        let file =
                            self.units[at].stem().replace(|c: char| !c.is_alphanumeric(), "_");
                        let is_used = |new: &String| self.renamed.values().any(|it| it == new);
                        let new = Some(format!("{name}_{file}")).filter(|new| !is_used(new));
                        self.renamed.insert(node.id, new.unwrap_or(format!("{name}_{file}{at}")));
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
    up.chain(file.iter().skip(shared).map(|part| part.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
