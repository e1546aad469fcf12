//! Which of the student's methods and functions some work runs.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::host::delivery::plain_name;
use crate::runtime::{Callee, Event, watch};
use crate::text::Place;

/// The file of each one that ran, by whatever path it was loaded, and where its name starts.
#[derive(Default)]
pub struct Coverage(HashSet<(String, usize)>);

impl Coverage {
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let started = Rc::new(RefCell::new(HashMap::default()));
        let noted = started.clone();
        watch(Some(Rc::new(move |event| {
            if let Event::Starts { code: Callee::Written(signature), .. } = event {
                noted.borrow_mut().insert(Rc::as_ptr(signature), signature.clone());
            }
        })));
        let outcome = work();
        watch(None);
        let signatures = started.take().into_values();
        (outcome, Self(signatures.filter_map(|it| it.place.as_ref().map(key)).collect()))
    }

    pub fn has(&self, name: &Place) -> bool {
        self.0.contains(&key(name))
    }
}

fn key(name: &Place) -> (String, usize) {
    (plain_name(name.source.name.as_ref()), name.span.start)
}
