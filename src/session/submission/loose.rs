//! The statements that lie loose at the top level of a program, outside any definition. Some set
//! it up, as `juego.empezar()` does, and others are trials that the student left behind.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::syntax::{Expr, Kind, parse};
use crate::text::{Place, Problem, Source};

pub struct Loose {
    pub place: Place,
    /// It is a `let` or a `const`, which the rest of the program may need.
    pub is_declaration: bool,
    /// Running it may change an object.
    pub acts: bool,
    makes_objects: bool,
}

impl Loose {
    /// In the order written. `None` if there is a syntax error, or nothing but trials.
    pub fn all_in(sources: &[Rc<Source>]) -> Option<Vec<Self>> {
        let (mut all, mut defines) = (Vec::new(), false);
        for source in sources {
            for statement in &parse(source).ok()?.statements {
                let is_declaration = matches!(statement.kind, Kind::Let { .. });
                let is_definition = statement.defined_name().is_some();
                defines |= is_declaration || is_definition;
                let links = matches!(statement.kind, Kind::Import { .. } | Kind::Export { .. });
                if !is_definition && !links {
                    let acts = acts(statement, is_declaration);
                    let makes_objects =
                        statement.descendants().any(|it| matches!(it.kind, Kind::New(_)));
                    let place = source.place(statement.span);
                    all.push(Self { place, is_declaration, acts, makes_objects });
                }
            }
        }
        defines.then_some(all)
    }

    /// Which one was running when the program failed to load.
    pub fn to_blame(all: &[Self], left_out: &BTreeSet<usize>, problem: &Problem) -> Option<usize> {
        let running = problem.places().rev().find_map(|place| {
            let in_file = |loose: &Self| loose.place.source.name == place.source.name;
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

    /// The text of each file that has any of these, with blanks in their place, so that everything
    /// else keeps its line and column.
    pub fn blanked<'a>(all: &'a [Self], chosen: &BTreeSet<usize>) -> Vec<(&'a Source, String)> {
        let places: Vec<&Place> = chosen.iter().map(|&index| &all[index].place).collect();
        let blank = |places: &[&'a Place]| {
            let (source, mut text, mut copied) = (&*places[0].source, String::new(), 0);
            for place in places {
                text += &source.text[copied..place.span.start];
                text.extend(place.text().chars().map(|c| if c == '\n' { c } else { ' ' }));
                copied = place.span.end;
            }
            (source, text + &source.text[copied..])
        };
        places.chunk_by(|a, b| Rc::ptr_eq(&a.source, &b.source)).map(blank).collect()
    }
}

/// Printing changes nothing, and `let pepita = nueva Ave()` is as good as a definition.
fn acts(statement: &Expr, is_declaration: bool) -> bool {
    let is_only_made = |value: &&Expr| matches!(value.kind, Kind::Object(_) | Kind::Closure(_));
    if is_declaration && statement.children().iter().all(is_only_made) {
        return false;
    }
    statement.descendants().any(|code| match &code.kind {
        Kind::Send { .. } | Kind::Assign { .. } => true,
        Kind::Call(call) => !matches!(&*call.name.text, "print" | "debug"),
        Kind::New(_) => !is_declaration,
        _ => false,
    })
}
