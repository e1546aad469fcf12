//! The diagram beside the prompt, in which only what changes moves.

use std::collections::HashSet;

use super::protocol::Drawn;
use crate::render::diagram::{self, Diagram, Field, Lookup, Shape};
use crate::session::Session;

pub struct LiveDiagram {
    /// The world before any of the student's code ran in it.
    untouched: Diagram,
    /// All those in the code that has run.
    words: HashSet<String>,
    /// The diagram as it is, and as it was before its last change.
    drawn: [Diagram; 2],
}

impl LiveDiagram {
    pub fn new(session: &Session) -> Self {
        let (untouched, _) = session.diagram();
        Self { drawn: [untouched.clone(), untouched.clone()], untouched, words: HashSet::new() }
    }

    pub fn note(&mut self, code: &str) {
        let builtin = |word: &&str| self.untouched.objects.iter().any(|it| it.title == *word);
        let words = code.split(|c: char| !c.is_alphanumeric()).filter(builtin);
        self.words.extend(words.map(str::to_owned));
    }

    /// With a mark on what changed last.
    pub fn draw(&mut self, session: &Session, width: usize) -> Drawn {
        let (mut now, note) = session.diagram();
        name_the_targets(&mut now);
        let [last, earlier] = &mut self.drawn;
        // The objects keep their order, whichever of them a variable now leads to first.
        let mut order: Vec<usize> = (0..now.objects.len()).collect();
        let place =
            |at: &usize| last.objects.iter().position(|it| it.title == now.objects[*at].title);
        order.sort_by_cached_key(|at| place(at).unwrap_or(usize::MAX));
        let now = selection(&now, &order);
        if now != *last {
            *earlier = std::mem::replace(last, now);
        }
        let [now, earlier] = &self.drawn;
        Drawn {
            svg: diagram::live_svg(&selection(now, &self.used(now)), earlier, None, width),
            note,
        }
    }

    /// For Paso a paso, where a step looks the same whichever came before it.
    pub fn draw_step(
        &self,
        mut now: Diagram,
        earlier: Option<Diagram>,
        sent: Option<&Lookup>,
        width: usize,
    ) -> String {
        let mut earlier = earlier.unwrap_or_else(|| now.clone());
        name_the_targets(&mut now);
        name_the_targets(&mut earlier);
        diagram::live_svg(&selection(&now, &self.used(&now)), &earlier, sent, width)
    }

    /// All but the built-in objects that nothing has named, changed or pointed at.
    fn used(&self, diagram: &Diagram) -> Vec<usize> {
        let attributes = diagram.objects.iter().flat_map(|object| &object.attributes);
        let targets: HashSet<usize> =
            attributes.chain(&diagram.variables).flat_map(|it| it.targets.clone()).collect();
        let is_used = |at: &usize| {
            let object = &diagram.objects[*at];
            object.shape != Shape::Builtin
                || object.title == "pepita"
                || self.words.contains(&object.title)
                || targets.contains(at)
                || !self.untouched.objects.contains(object)
        };
        (0..diagram.objects.len()).filter(is_used).collect()
    }
}

fn fields(diagram: &mut Diagram) -> impl Iterator<Item = &mut Field> {
    diagram.objects.iter_mut().flat_map(|it| &mut it.attributes).chain(&mut diagram.variables)
}

/// `un objeto Ave #2` in place of `un objeto Ave`, so that a row changes when its arrow does.
fn name_the_targets(diagram: &mut Diagram) {
    let titles: Vec<String> = diagram.objects.iter().map(|it| it.title.clone()).collect();
    for field in fields(diagram) {
        if let [target] = field.targets[..]
            && let Some(title) = titles.get(target).filter(|it| it.starts_with(&field.value))
        {
            field.value = title.clone();
        }
    }
}

/// With only the objects at these places, in this order.
fn selection(diagram: &Diagram, places: &[usize]) -> Diagram {
    let moved = |old: &usize| places.iter().position(|place| place == old);
    let objects = places.iter().map(|&at| diagram.objects[at].clone()).collect();
    let mut selected = Diagram { objects, variables: diagram.variables.clone() };
    selected.objects.iter_mut().for_each(|it| it.parent = it.parent.as_ref().and_then(moved));
    fields(&mut selected).for_each(|it| it.targets = it.targets.iter().filter_map(moved).collect());
    selected
}
