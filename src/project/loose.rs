//! The lines that lie loose at the top level of a program, outside any definition. Some set it up,
//! as `juego.empezar()` does, and others are trials that the student left behind.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use super::needs::Needs;
use super::outline::{Names, Outline, tree};
use super::scripts::{Program, Scripts};
use crate::host::Files;
use crate::session::Submission;
use crate::syntax::{Kind, Literal};
use crate::text::{Place, Problem};

/// Places among the loose lines.
pub type LeftOut = BTreeSet<usize>;

pub struct Loose {
    pub place: Place,
    /// It stays with the definitions: an import, or a `let` that they or the cases use.
    pub is_needed: bool,
    /// The name of its `let`, and the names that it uses.
    declares: Option<String>,
    uses: Names,
    makes_objects: bool,
}

impl Loose {
    /// In the order in which they run. There are none in a program with a syntax error.
    pub fn all_in(
        scripts: &Scripts,
        program: &Program,
        needs: &Needs,
        files: &dyn Files,
    ) -> Vec<Self> {
        let (mut all, mut wanted, mut defined) = (Vec::new(), needs.names.clone(), Names::new());
        for script in scripts.reached(program).into_iter().map(|at| &scripts.all[at]) {
            let Some(tree) = script.source.as_ref().ok().and_then(tree) else { return Vec::new() };
            defined.extend(script.outline.shared.iter().cloned());
            for statement in &tree.statements {
                let uses = Outline::uses_of(statement, &tree);
                let (declares, is_needed) = match &statement.kind {
                    _ if statement.defined_name().is_some() => {
                        wanted.extend(uses);
                        continue;
                    }
                    Kind::Export { .. } => {
                        wanted.extend(uses);
                        continue;
                    }
                    // What goes wrong inside an imported file is that file's to answer for.
                    Kind::Import { path, .. } => match &path.kind {
                        Kind::Literal(Literal::Text(name))
                            if files.locate(&tree.source.imported(name)).is_none() =>
                        {
                            (None, true)
                        }
                        _ => continue,
                    },
                    Kind::Let { variable, exported, .. } => {
                        (Some(tree.variables[*variable].name.text.clone()), *exported)
                    }
                    _ => (None, false),
                };
                let makes_objects =
                    statement.descendants().any(|it| matches!(it.kind, Kind::New(_)));
                let place = tree.source.place(statement.span);
                all.push(Self { place, is_needed, declares, uses, makes_objects });
            }
        }
        // A `let` uses only those above it, so one pass from the bottom finds them all.
        for line in all.iter_mut().rev() {
            let is_wanted = |name: &String| wanted.contains(name) && !defined.contains(name);
            line.is_needed |= line.declares.as_ref().is_some_and(is_wanted);
            if line.is_needed {
                wanted.append(&mut line.uses);
            }
        }
        all
    }

    /// Which one was running when the program failed to load.
    pub fn to_blame(all: &[Self], left_out: &LeftOut, problem: &Problem) -> Option<usize> {
        let running = problem.places().rev().find_map(|place| {
            let in_file = |loose: &Self| loose.place.source.path == place.source.path;
            // Blanking keeps the count of characters, but not of bytes.
            let original = &all.iter().find(|loose| in_file(loose))?.place.source.text;
            let characters = place.source.text[..place.span.start].chars().count();
            let (offset, _) = original.char_indices().nth(characters)?;
            all.iter()
                .position(|loose| in_file(loose) && loose.place.span.range().contains(&offset))
        });
        // An error in an attribute's first value does not say which `nuevo` led to it.
        running
            .or_else(|| (0..all.len()).rfind(|at| all[*at].makes_objects && !left_out.contains(at)))
    }

    /// The program with blanks in their place, so that the rest keeps its line and column.
    pub fn without(all: &[Self], left_out: &LeftOut, mut program: Submission) -> Submission {
        let places: Vec<&Place> = left_out.iter().map(|&index| &all[index].place).collect();
        for places in places.chunk_by(|a, b| Rc::ptr_eq(&a.source, &b.source)) {
            let (source, mut text, mut copied) = (&places[0].source, String::new(), 0);
            for place in places {
                text += &source.text[copied..place.span.start];
                text.extend(place.text().chars().map(|c| if c == '\n' { c } else { ' ' }));
                copied = place.span.end;
            }
            program.files.rewrite(Path::new(&source.name), text + &source.text[copied..]);
        }
        program
    }
}
