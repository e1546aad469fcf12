//! Which methods and functions some work runs. It costs nothing unless somebody is asking.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use super::node::Node;
use crate::text::Place;

/// The name of each one that is compiled, and whether it has run.
type Compiled = Vec<(Place, Rc<Cell<bool>>)>;

thread_local! {
    static NOTED: RefCell<Option<Compiled>> = const { RefCell::new(None) };
}

/// The file of each one that ran, and where its name starts.
#[derive(Default)]
pub struct Coverage(foldhash::HashSet<(Option<PathBuf>, usize)>);

impl Coverage {
    /// It knows only of the code that `work` itself loads.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        NOTED.set(Some(Vec::new()));
        let outcome = work();
        let run = NOTED.take().into_iter().flatten().filter(|(_, has_run)| has_run.get());
        (outcome, Self(run.map(|(name, _)| (name.source.path.clone(), name.span.start)).collect()))
    }

    pub fn has(&self, name: &Place) -> bool {
        self.0.contains(&(name.source.path.clone(), name.span.start))
    }
}

pub fn noted(name: Place, body: Node) -> Node {
    NOTED.with_borrow_mut(|noted| {
        let Some(noted) = noted else { return body };
        let (has_run, code) = (Rc::new(Cell::new(false)), body.into_code());
        noted.push((name, has_run.clone()));
        Node::new(move |frame| {
            has_run.set(true);
            code(frame)
        })
    })
}
