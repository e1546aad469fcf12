//! What the evaluator remembers on its way down the tree.

use std::rc::Rc;

use foldhash::HashMap;

use super::node::Node;
use super::site::{Section, Site, Unit};
use crate::host::{limits, stack};
use crate::runtime::heap::{Frame, TopLevel, Value, Variable as SharedVariable};
use crate::runtime::sending::Selector;
use crate::syntax::{Expr, Slip, Variable, VariableId, slip};
use crate::text::{Place, Problem, Span};

/// It fails only at a limit. A mistake in the code fails when that code runs.
pub type Compiled<T = Node> = Result<T, Problem>;

/// Nodes look at the stack once in this many levels.
const LEVELS_BETWEEN_CHECKS: usize = 16;

pub struct Compiler {
    pub unit: Rc<Unit>,
    pub section: Rc<Section>,
    /// That of the code being compiled.
    pub layout: Layout,
    /// Those of the code around it, outermost first, whose variables it can capture.
    pub around: Vec<Layout>,
    /// The top-level variables that this program has declared so far. `None` where an object or a
    /// class has since taken the name.
    pub top_level: HashMap<String, Option<TopLevel>>,
    /// The names of the attributes that the object or the class declares.
    pub attributes: Vec<String>,
    /// The last message that was compiled, and where it is written.
    pub last_send: Option<(Span, Rc<Selector>)>,
    /// How many times each of these has been compiled, to tell whether some code has one.
    pub uses_of_this: usize,
    pub breaks_with_value: usize,
    pub is_in_try: bool,
    depth: usize,
}

/// What the frame of one function, block or statement holds.
#[derive(Default)]
pub struct Layout {
    pub slots: HashMap<VariableId, usize>,
    pub slots_in_use: usize,
    pub slots_needed: usize,
    /// Where the code around it has each variable that it captures.
    pub captures: Vec<Storage>,
    pub positions: HashMap<Captured, usize>,
    pub endings: Endings,
    /// It has a `return` that is not the last thing to run.
    pub returns_early: bool,
}

/// Where running code finds a variable.
#[derive(Clone)]
pub enum Storage {
    Slot(usize),
    Captured(usize),
    TopLevel(Rc<SharedVariable>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Captured {
    Local(VariableId),
    /// By its address.
    TopLevel(usize),
}

/// The ways in which a function may end.
#[derive(Default)]
pub struct Endings {
    pub with_value: bool,
    /// With whatever another message or function answers.
    pub with_message: bool,
    /// With an assignment or the like.
    pub with_order: bool,
    /// By running out of cases, as an `if` with no `else` does.
    pub with_gap: bool,
}

impl Storage {
    /// What is there, which for a shared variable is the variable itself.
    #[inline(always)]
    pub fn contents(&self, frame: &Frame) -> Value {
        match self {
            Self::Slot(slot) => frame.slots[*slot].copy(),
            Self::Captured(position) => frame.captured[*position].copy(),
            Self::TopLevel(variable) => Value::Variable(variable.clone()),
        }
    }
}

impl Compiler {
    pub fn new(unit: &Rc<Unit>) -> Self {
        Self {
            unit: unit.clone(),
            section: Section { unit: unit.clone(), routine: None, owner: None }.into(),
            layout: Layout::default(),
            around: Vec::new(),
            top_level: HashMap::default(),
            attributes: Vec::new(),
            last_send: None,
            uses_of_this: 0,
            breaks_with_value: 0,
            is_in_try: false,
            depth: 0,
        }
    }

    pub fn place(&self, span: Span) -> Place {
        self.unit.program.source.place(span)
    }

    pub fn site(&self, span: Span) -> Site {
        Site { section: self.section.clone(), span }
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.unit.program.variables[id]
    }

    pub fn slip(&self, code: &Expr) -> Option<Slip> {
        slip(&self.unit.program, code, &self.attributes)
    }

    pub fn within<T>(&mut self, section: Section, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.section, section.into());
        let compiled = compile(self);
        self.section = outer;
        compiled
    }

    /// For code that has a frame of its own. Answers that frame's layout too.
    pub fn in_new_frame<T>(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<(T, Layout)> {
        self.around.push(std::mem::take(&mut self.layout));
        let compiled = compile(self);
        let outer = self.around.pop().unwrap_or_default();
        Ok((compiled?, std::mem::replace(&mut self.layout, outer)))
    }

    /// For code between braces. The slots of its variables are free again when it ends.
    pub fn in_braces<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.layout.slots_in_use;
        let compiled = compile(self);
        self.layout.slots_in_use = outer;
        compiled
    }

    pub fn new_slot(&mut self, id: VariableId) -> usize {
        let Layout { slots, slots_in_use, slots_needed, .. } = &mut self.layout;
        slots.insert(id, *slots_in_use);
        *slots_in_use += 1;
        *slots_needed = (*slots_needed).max(*slots_in_use);
        *slots_in_use - 1
    }

    pub fn is_due_for_stack_check(&self) -> bool {
        self.depth % LEVELS_BETWEEN_CHECKS == LEVELS_BETWEEN_CHECKS - 1
    }

    pub fn descend<T>(&mut self, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        limits::spend(0)?;
        self.depth += 1;
        let compiled = stack::with_room(|| compile(self));
        self.depth -= 1;
        compiled
    }
}
