//! What the lowering remembers on its way down the tree.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rhai::Dynamic;

use super::site::{Enclosure, Site, Unit};
use crate::runtime::failure::{Answer, NoAnswer, thrown_away};
use crate::runtime::heap::Node;
use crate::runtime::message::Role;
use crate::runtime::namespace::TopLevel;
use crate::syntax::{Expr, Variable, VariableId, Word};
use crate::text::{Place, Problem, Span, shorten};

pub type Lowered<T = Node> = Result<T, Problem>;

/// What will be done with an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// It is stored, passed, joined, compared or computed with, so there has to be one.
    Value,
    /// It is passed on as the answer of a function or an entry, which may have none.
    Answer,
    /// It is only asked whether it is `()`. A missing answer or key counts as `()`.
    Test,
    /// Nobody takes it, so the expression had better do something.
    Discard,
    /// The same, at the end of a branch: its author likely meant to answer it.
    DiscardInBranch,
}

impl Use {
    pub fn is_discard(self) -> bool {
        matches!(self, Self::Discard | Self::DiscardInBranch)
    }

    /// Checks the answer of a message or a function called `name`.
    #[inline(always)]
    pub fn check(self, answer: Dynamic, role: Role, name: &str) -> Answer {
        match self {
            Self::Value if let Some(reason) = NoAnswer::of(&answer) => {
                Err(reason.problem(name).into())
            }
            Self::Discard | Self::DiscardInBranch if role == Role::Query => {
                Err(self.lost_answer(name, &answer).into())
            }
            _ => Ok(answer),
        }
    }

    #[cold]
    fn lost_answer(self, name: &str, answer: &Dynamic) -> Problem {
        let hint = match name {
            "map" => "para hacer algo con cada elemento se usa for_each".to_owned(),
            "filter" => {
                "filter responde otra colección; para cambiar esta se usa retain".to_owned()
            }
            "sorted" | "reversed" => format!(
                "{name} responde otra lista; para cambiar esta se usa {}",
                if name == "sorted" { "sort" } else { "reverse" }
            ),
            "trim" | "replace" | "to_upper" | "to_lower" | "pad" | "make_upper" | "make_lower"
            | "crop" | "truncate" | "remove" | "append" | "set" | "clear"
                if answer.is_string() =>
            {
                format!(
                    "un texto no cambia: {name} responde otro, que hay que guardar, como en texto = texto.{name}(…)"
                )
            }
            _ => self.how_to_keep().to_owned(),
        };
        thrown_away(name).hint(hint)
    }

    pub fn how_to_keep(self) -> &'static str {
        match self {
            Self::DiscardInBranch => {
                "para responderlo falta un return delante, o un else para lo que sigue"
            }
            _ => "se puede guardar con let, mostrar con print o responder con return",
        }
    }
}

/// A closure that is being lowered.
pub struct Enclosing {
    pub start: usize,
    /// The position of each variable that it captures, by name.
    pub positions: HashMap<String, usize>,
    /// What reads each of them when the closure is made.
    pub loaders: Vec<Node>,
}

pub struct Lowering {
    pub unit: Rc<Unit>,
    pub enclosure: Rc<Enclosure>,
    /// Outermost first.
    pub closures: Vec<Enclosing>,
    /// The top-level variables that this program has declared so far. `None` where an object or a
    /// class has since taken the name.
    pub top_level: HashMap<String, Option<TopLevel>>,
    /// The parameters that are read from the frame, with their positions.
    pub arguments: HashMap<VariableId, usize>,
    /// The names of the functions that this program defines.
    pub functions: HashSet<String>,
    pub depth: usize,
    pub is_in_try: bool,
}

impl Lowering {
    pub fn new(unit: &Rc<Unit>) -> Self {
        let functions = unit.program.statements.iter().filter(|code| code.definition().is_none());
        let enclosure = Rc::new(Enclosure { unit: unit.clone(), routine: None, definition: None });
        Self {
            unit: unit.clone(),
            enclosure,
            closures: Vec::new(),
            top_level: HashMap::new(),
            arguments: HashMap::new(),
            functions: functions
                .filter_map(Expr::defined_name)
                .map(|name| name.text.clone())
                .collect(),
            depth: 0,
            is_in_try: false,
        }
    }

    pub fn place(&self, span: Span) -> Place {
        self.unit.program.source.place(span)
    }

    pub fn site(&self, code: &Expr) -> Site {
        Site {
            enclosure: self.enclosure.clone(),
            place: self.place(code.focus()),
            end: code.span.end,
        }
    }

    pub fn site_of(&self, word: &Word) -> Site {
        Site { enclosure: self.enclosure.clone(), place: self.place(word.span), end: word.span.end }
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.unit.program.variables[id]
    }

    /// Some code as it is written, for an error.
    pub fn quote(&self, code: &Expr) -> String {
        shorten(self.unit.program.source.at(code.span).lines().next().unwrap_or_default(), 40)
            .into_owned()
    }

    pub fn within<T>(&mut self, enclosure: Enclosure, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.enclosure, enclosure.into());
        let lowered = lower(self);
        self.enclosure = outer;
        lowered
    }
}

pub fn constant(value: Dynamic) -> Node {
    Node::Constant(value)
}

/// Code that is known to be wrong, but that fails only if it runs.
pub fn failing(problem: Problem) -> Node {
    Node::new(move |_, _| Err(problem.clone().into()))
}
