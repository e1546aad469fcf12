//! Which of the scripts that lie loose in a class are the parts of one student's work.
//!
//! Students who solve one statement define the same names. The parts of one program define
//! different ones, and one imports or needs the other.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::names::without_extension;
use super::student::{Student, in_memory, unpacked};
use crate::graph::reachable;
use crate::host::Files;
use crate::host::delivery::media;
use crate::host::delivery::{Delivery, has_ending, is_script, plain_name};
use crate::project::needs::Needs;
use crate::project::outline::{Names, Outline};
use crate::project::stored::Stored;

/// A loose script, or a folder or a picture that one of them names.
#[derive(Default)]
struct Part {
    /// What no other part of its program would define: objects, classes and what the cases need.
    owns: Names,
    defines: Names,
    lacks: Names,
    /// The things beside it that it imports or names.
    names: BTreeSet<usize>,
    /// How many of the names that the cases need it defines.
    answers: usize,
    /// It defines all that a statement needs.
    is_whole: bool,
}

pub struct Joined {
    /// One for each program, and the places among the things of those that they take up. The first
    /// of those gives the student their name.
    pub students: Vec<(Student, Vec<usize>)>,
    /// Several scripts solve the statement, as in a class and not in one student's folder.
    pub has_rivals: bool,
}

pub fn join(things: &[Stored], needs: &[Needs]) -> Joined {
    let scripts: Vec<usize> =
        (0..things.len()).filter(|&at| is_loose_script(&things[at])).collect();
    let class = Class::read(things, &scripts, needs);
    let links: Vec<Vec<usize>> = (0..things.len()).map(|at| class.links(at)).collect();
    let linked: BTreeSet<usize> = links.iter().flatten().copied().collect();
    let (tops, others): (Vec<usize>, Vec<usize>) =
        scripts.iter().partition(|at| !linked.contains(at));
    let (mut groups, mut group_of): (Vec<Vec<usize>>, HashMap<usize, usize>) = Default::default();
    // Scripts that import each other have no top.
    for top in tops.into_iter().chain(others) {
        if group_of.contains_key(&top) {
            continue;
        }
        let members = class.reached(top, &links);
        let code = members.iter().filter(|&&at| !class.parts[at].defines.is_empty());
        let shared = code.filter_map(|at| group_of.get(at).copied()).next();
        let group =
            shared.filter(|&it| !class.any_clash(&groups[it], &members)).unwrap_or(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        for member in members {
            group_of.entry(member).or_insert(group);
            if !groups[group].contains(&member) {
                groups[group].push(member);
            }
        }
    }
    let mut owned = BTreeSet::new();
    Joined {
        has_rivals: class.parts.iter().flat_map(|part| &part.owns).any(|name| !owned.insert(name)),
        students: groups.into_iter().map(|members| (class.student(&members), members)).collect(),
    }
}

fn is_loose_script(thing: &Stored) -> bool {
    is_script(&thing.name) && !thing.is_folder()
}

struct Class<'a> {
    things: &'a [Stored],
    parts: Vec<Part>,
    /// For each name, the loose scripts that define it and are no whole solution.
    suppliers: HashMap<String, Vec<usize>>,
    importers: HashMap<usize, Vec<usize>>,
}

impl<'a> Class<'a> {
    fn read(things: &'a [Stored], scripts: &[usize], needs: &[Needs]) -> Self {
        let places = things.iter().zip(0..).map(|(it, at)| (plain_name(it.name.as_ref()), at));
        let places: HashMap<String, usize> = places.collect();
        let parts = things.iter().map(|_| Part::default()).collect();
        let mut class =
            Self { things, parts, suppliers: HashMap::new(), importers: HashMap::new() };
        for &script in scripts {
            let part = Part::of(&things[script], &places, needs);
            part.names.iter().for_each(|&it| class.importers.entry(it).or_default().push(script));
            if !part.is_whole {
                for name in &part.defines {
                    class.suppliers.entry(name.clone()).or_default().push(script);
                }
            }
            class.parts[script] = part;
        }
        for &named in class.importers.keys().filter(|&&at| things[at].is_folder()) {
            class.parts[named] = Part::of(&things[named], &HashMap::new(), needs);
        }
        class
    }

    /// The parts that go with this one.
    fn links(&self, at: usize) -> Vec<usize> {
        let part = &self.parts[at];
        let mut links: Vec<usize> =
            part.names.iter().copied().filter(|&it| self.fits(at, it)).collect();
        for name in &part.lacks {
            if links.iter().any(|&linked| self.parts[linked].defines.contains(name)) {
                continue;
            }
            let is_free = |&other: &usize| {
                let mut importers = self.importers.get(&other).into_iter().flatten();
                // A script of trials does not take over the work that it tries.
                (part.answers > 0 || self.parts[other].answers == 0)
                    && self.fits(at, other)
                    && importers.all(|&importer| !self.clash(at, importer))
            };
            links.extend(self.suppliers.get(name).into_iter().flatten().copied().filter(is_free));
        }
        links
    }

    fn fits(&self, user: usize, other: usize) -> bool {
        user != other && !self.parts[other].is_whole && !self.clash(user, other)
    }

    fn clash(&self, one: usize, other: usize) -> bool {
        one != other && !self.parts[one].owns.is_disjoint(&self.parts[other].owns)
    }

    fn any_clash(&self, some: &[usize], others: &[usize]) -> bool {
        some.iter().any(|&one| others.iter().any(|&other| self.clash(one, other)))
    }

    /// It starts with `top`, unless that does nothing but import one other script.
    fn reached(&self, top: usize, links: &[Vec<usize>]) -> Vec<usize> {
        let mut members = reachable(top, |member| &links[member]);
        if let [only] = links[top][..]
            && self.parts[top].owns.is_empty()
            && is_loose_script(&self.things[only])
        {
            members.swap(0, 1);
        }
        members
    }

    fn student(&self, members: &[usize]) -> Student {
        let head = &self.things[members[0]];
        let named = members.iter().flat_map(|&member| &self.parts[member].names);
        let mut foreign = named.filter(|it| !members.contains(it)).map(|&it| &self.things[it].name);
        let mut student = Student {
            name: without_extension(&head.name).to_owned(),
            full_name: head.name.clone(),
            things: members.iter().map(|&at| self.things[at].clone()).collect(),
            ..Student::default()
        };
        if let Some(other) = foreign.next()
            && !members.iter().any(|&member| self.parts[member].is_whole)
        {
            student.obstacle =
                Some(format!("importa {other}, que parece la entrega de otra persona"));
        }
        student
    }
}

impl Part {
    /// `places` has the things beside it, by their plain name.
    fn of(thing: &Stored, places: &HashMap<String, usize>, needs: &[Needs]) -> Self {
        let found = unpacked(std::slice::from_ref(thing)).unwrap_or_default();
        let (files, mut part) = (in_memory(&found, Delivery::default()), Self::default());
        let is_needed = |name: &&String| needs.iter().any(|it| it.names.contains(*name));
        for source in files.paths().filter_map(|path| files.read_source(&path).ok()) {
            let outline = Outline::of(&source);
            part.owns
                .extend(outline.shared.iter().chain(outline.defined().filter(is_needed)).cloned());
            part.defines.extend(outline.defined().cloned());
            let is_lacking = |name: &&String| !needs.iter().any(|it| it.supplies(name, &outline));
            part.lacks.extend(outline.uses.iter().filter(is_lacking).cloned());
            let imports = outline.imports.iter().map(|path| path.to_string_lossy().into_owned());
            let paths = outline.texts.iter().filter(|text| has_ending(text, &media())).cloned();
            part.names.extend(imports.chain(paths).filter_map(|path| {
                let first = path.split(['/', '\\']).find(|part| *part != ".")?;
                places.get(&plain_name(Path::new(first)))
            }));
        }
        part.answers = part.owns.iter().filter(is_needed).count();
        part.is_whole =
            needs.iter().any(|it| !it.names.is_empty() && it.names.is_subset(&part.owns));
        part
    }
}
