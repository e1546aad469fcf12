//! What advice is given: the code to read, and what exists around it.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashSet;

use crate::syntax::{Expr, Program, Signature};

/// A program, and the position of one of its top-level statements.
pub type Statement = (Rc<Program>, usize);

/// What the code under review may refer to without defining it.
#[derive(Clone)]
pub struct Surroundings {
    /// Functions, classes and objects that are written in the language, `Error` among them.
    pub definitions: Vec<Statement>,
    /// The built-in objects, and what each understands.
    pub objects: BTreeMap<String, Vec<Signature>>,
    pub list_messages: Vec<Signature>,
    /// The built-in functions that help lists.
    pub functions: Vec<Signature>,
    /// Whether the rest of the library has a function of this name. It is built on demand.
    pub is_in_library: fn(&str) -> bool,
    /// Whether it is a message that every object understands, such as `to_string`.
    pub is_for_every_value: fn(&str) -> bool,
    /// The messages, by name and number of arguments, that are a query for every built-in receiver.
    pub queries: HashSet<(String, usize)>,
    /// The constants of earlier entries.
    pub constants: HashSet<String>,
    /// The variables of earlier entries, which only top-level code sees.
    pub variables: HashSet<String>,
    /// Some of the code could not be read, so any name might exist.
    pub is_incomplete: bool,
}

pub fn code_of((program, position): &Statement) -> &Expr {
    &program.statements[*position]
}
