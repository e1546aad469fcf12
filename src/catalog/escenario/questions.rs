//! The messages that the stage sends to its actors.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::runtime::{Selector, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    X,
    Y,
    Posicion,
    Imagen,
    Texto,
    Ancho,
    Alto,
    Espejado,
    Color,
    Tocable,
    Actuar,
    Chocar,
}

/// Each one's name and number of arguments, in the order of [`Ask`].
pub const MESSAGES: [(&str, usize); 12] = [
    ("x", 0),
    ("y", 0),
    ("posicion", 0),
    ("imagen", 0),
    ("texto", 0),
    ("ancho", 0),
    ("alto", 0),
    ("espejado", 0),
    ("color", 0),
    ("tocable", 0),
    ("actuar", 0),
    ("chocar", 1),
];

impl Ask {
    pub fn name(self) -> &'static str {
        MESSAGES[self as usize].0
    }
}

/// They are kept from one act to the next, since each remembers the methods that it has found.
#[derive(Default)]
pub struct Selectors([OnceCell<Selector>; MESSAGES.len()]);

impl Selectors {
    pub fn of(&self, world: &Rc<World>, ask: Ask) -> &Selector {
        self.0[ask as usize].get_or_init(|| Selector::in_rust(world, ask.name()))
    }
}
