//! The programs that a student's scripts may make up, found from the names that the cases need.
//!
//! A program starts from one script, and grows by a script for each name that nothing in it
//! supplies yet. Where two scripts would do, there are two programs.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::needs::Needs;
use super::scripts::{Program, Scripts};

const MAX_PROGRAMS: usize = 16;
const MAX_STEPS: usize = 5000;

pub struct Candidate {
    pub program: Program,
    /// It starts from the file that the statement names.
    pub is_named: bool,
}

/// There is none if the work defines nothing that the cases need.
pub fn candidates(scripts: &Scripts, needs: &Needs) -> Result<Vec<Candidate>> {
    if scripts.is_given {
        return Ok(vec![Candidate { program: vec![0], is_named: true }]);
    }
    let mut search = Search { scripts, needs, steps: 0 };
    let mut starts: Vec<usize> = needs.names.iter().flat_map(|it| search.definers(it)).collect();
    if needs.names.is_empty() {
        let imported: BTreeSet<_> = scripts.all.iter().flat_map(|it| &it.imports).collect();
        starts.extend((0..scripts.all.len()).filter(|&at| scripts.all[at].outline.has_code));
        if starts.iter().any(|at| !imported.contains(at)) {
            starts.retain(|at| !imported.contains(at));
        }
    }
    starts.sort_unstable();
    starts.dedup();
    if starts.is_empty() {
        return Ok(Vec::new());
    }
    let named = scripts.named(needs);
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for start in named.into_iter().chain(starts) {
        for program in search.completed(vec![start]) {
            if seen.insert(search.essence(&program)) {
                found.push(Candidate { program, is_named: Some(start) == named });
            }
        }
        if found.len() > MAX_PROGRAMS || search.steps > MAX_STEPS {
            bail!("sus archivos forman más de {MAX_PROGRAMS} programas distintos");
        }
    }
    if needs.names.is_empty() {
        // A helper that another candidate uses is no version of it.
        let whole: Vec<Program> = found.iter().map(|it| it.program.clone()).collect();
        let is_part_of = |part: &Program, other: &Program| {
            part.len() < other.len() && part.iter().all(|script| other.contains(script))
        };
        found.retain(|it| it.is_named || !whole.iter().any(|other| is_part_of(&it.program, other)));
    }
    Ok(found)
}

/// The same program with each script that imports it and replaces nothing in it. Such a script may
/// hold a game's set-up, or only trials.
pub fn with_set_up(scripts: &Scripts, needs: &Needs, program: &Program) -> Vec<Program> {
    let (inside, mut search) = (scripts.reached(program), Search { scripts, needs, steps: 0 });
    let mut variants = Vec::new();
    for outer in (0..scripts.all.len()).filter(|at| !inside.contains(at)) {
        let (own, more): (Vec<usize>, Vec<usize>) =
            scripts.reached(&[outer]).into_iter().partition(|at| inside.contains(at));
        let replaces = more.iter().any(|&new| inside.iter().any(|&old| search.overlap(new, old)));
        if !own.is_empty() && !replaces && variants.len() < MAX_PROGRAMS {
            let rest = program.iter().copied().filter(|at| !own.contains(at));
            variants.extend(search.completed([outer].into_iter().chain(rest).collect()).pop());
        }
    }
    variants
}

/// The same program, with a script for each name that it still lacks.
pub fn completed(scripts: &Scripts, needs: &Needs, program: &Program) -> Program {
    let mut search = Search { scripts, needs, steps: 0 };
    let mut found = search.completed(program.clone());
    found.retain(|more| more.len() > program.len());
    found.into_iter().next().unwrap_or_else(|| program.clone())
}

struct Search<'a> {
    scripts: &'a Scripts,
    needs: &'a Needs,
    steps: usize,
}

impl Search<'_> {
    /// Every way of supplying what these scripts lack. The first one has the last word.
    fn completed(&mut self, chosen: Vec<usize>) -> Vec<Program> {
        self.steps += 1;
        let reached = self.scripts.reached(&chosen);
        let Some(definers) = self.for_a_missing_name(&chosen, &reached) else {
            return vec![self.in_loading_order(chosen)];
        };
        let mut programs = Vec::new();
        for definer in definers {
            if self.steps > MAX_STEPS {
                break;
            }
            let mut more = chosen.clone();
            if !reached.contains(&definer) {
                // What it imports no longer has to be loaded apart.
                let imported = self.scripts.reached(&[definer]);
                more.retain(|script| !imported.contains(script));
            }
            more.push(definer);
            programs.extend(self.completed(more));
        }
        programs
    }

    /// The scripts that could supply the first name that is missing.
    fn for_a_missing_name(&self, chosen: &[usize], reached: &[usize]) -> Option<Vec<usize>> {
        let outline = |at: &usize| &self.scripts.all[*at].outline;
        let is_missing = |name: &str| {
            !chosen.iter().any(|at| outline(at).defines_firmly(name))
                && !reached.iter().any(|at| outline(at).shared.contains(name))
        };
        let for_cases = self.needs.names.iter().map(|name| (name, None));
        let for_program = reached
            .iter()
            .map(outline)
            .flat_map(|it| it.uses.iter().map(move |name| (name, Some(it))));
        for (name, user) in for_cases.chain(for_program).filter(|(name, _)| is_missing(name)) {
            let mut definers = self.definers(name);
            if user.is_some_and(|user| !user.uses_at_once.contains(name)) {
                definers.retain(|at| {
                    outline(at).defines_firmly(name) || outline(at).constants.contains(name)
                });
            }
            if definers.is_empty()
                || definers.iter().any(|at| chosen.contains(at))
                || user.is_some_and(|user| self.needs.supplies(name, user))
            {
                continue;
            }
            // The parts of one version are in one folder, or import each other.
            let folder = |at: usize| self.scripts.all[at].path.parent();
            let home = chosen.first().map(|&first| folder(first));
            let is_near = |at: &usize| reached.contains(at) || Some(folder(*at)) == home;
            if definers.iter().any(is_near) {
                definers.retain(is_near);
            }
            return Some(definers);
        }
        None
    }

    /// A variable counts only if no script has an object, a class or a function of that name.
    fn definers(&self, name: &str) -> Vec<usize> {
        let outline = |at: &usize| &self.scripts.all[*at].outline;
        let mut all: Vec<usize> =
            (0..self.scripts.all.len()).filter(|at| outline(at).defines(name)).collect();
        if all.iter().any(|at| outline(at).defines_firmly(name)) {
            all.retain(|at| outline(at).defines_firmly(name));
        }
        all
    }

    fn overlap(&self, one: usize, other: usize) -> bool {
        let (one, other) = (&self.scripts.all[one].outline, &self.scripts.all[other].outline);
        let counts =
            |name: &&String| one.shared.contains(*name) || self.needs.names.contains(*name);
        let is_rival = |name: &String| one.defines_firmly(name) == other.defines_firmly(name);
        one.defined().filter(counts).any(|name| other.defines(name) && is_rival(name))
    }

    /// What two programs that cannot behave differently have in common: their texts and, of those
    /// that define one name, the order.
    fn essence(&self, program: &Program) -> (BTreeSet<usize>, Vec<usize>) {
        let reached = self.scripts.reached(program);
        let text = |at: &usize| self.scripts.all[*at].original;
        let has_rival = |at: &&usize| reached.iter().any(|it| it != *at && self.overlap(**at, *it));
        (reached.iter().map(text).collect(), reached.iter().filter(has_rival).map(text).collect())
    }

    /// A script comes after those that it uses or, failing that, those that it uses while it loads.
    fn in_loading_order(&self, mut waiting: Vec<usize>) -> Program {
        let outline = |at: usize| &self.scripts.all[at].outline;
        let needs = |user: usize, other: usize, at_once: bool| {
            let (users, others) = (self.scripts.reached(&[user]), self.scripts.reached(&[other]));
            let uses =
                |&at: &usize| if at_once { &outline(at).uses_at_once } else { &outline(at).uses };
            let is_elsewhere = |name: &&String| !users.iter().any(|&at| outline(at).defines(name));
            let mut lacked = users.iter().flat_map(uses).filter(is_elsewhere);
            users.contains(&other)
                || lacked.any(|it| others.iter().any(|&at| outline(at).defines(it)))
        };
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let ready = |at_once: bool| {
                let is_ready = |&it: &usize| {
                    !waiting.iter().any(|&other| other != it && needs(it, other, at_once))
                };
                waiting.iter().rposition(is_ready)
            };
            let next = ready(false).or_else(|| ready(true)).unwrap_or(waiting.len() - 1);
            ordered.push(waiting.remove(next));
        }
        ordered
    }
}
