//! Which variable each name means. The parser tells it what it enters and leaves.

use foldhash::HashMap;

use super::tree::{Origin, Variable, VariableId, Word};

/// What a stretch of code can see of the variables around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    /// A block sees them.
    Block,
    /// A closure or an `objeto` sees them, by capturing them.
    Closure,
    /// A function, a method or a class sees none.
    Routine,
}

#[derive(Default)]
pub struct Scopes {
    pub variables: Vec<Variable>,
    /// The variables of every open scope, oldest first.
    open: Vec<VariableId>,
    /// The same, by name.
    by_name: HashMap<String, Vec<VariableId>>,
    current: Scope,
    blocks: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Scope {
    block: usize,
    /// How many variables were open when it began.
    opened_at: usize,
    /// Variables older than this are out of sight.
    first_visible: VariableId,
    /// Variables older than this are outside the closure.
    first_own: VariableId,
}

impl Scopes {
    /// Answers the scope to go back to.
    pub fn enter(&mut self, sight: Sight) -> Scope {
        let (outer, next) = (self.current, self.variables.len());
        self.blocks += 1;
        self.current = Scope {
            block: self.blocks,
            opened_at: self.open.len(),
            first_visible: if sight == Sight::Routine { next } else { outer.first_visible },
            first_own: if sight == Sight::Block { outer.first_own } else { next },
        };
        outer
    }

    /// `offset` is where the scope ends in the source.
    pub fn leave(&mut self, outer: Scope, offset: usize) {
        for id in self.open.drain(self.current.opened_at..) {
            self.variables[id].until = offset;
            self.by_name.get_mut(&self.variables[id].name.text).and_then(Vec::pop);
        }
        self.current = outer;
    }

    pub fn is_top_level(&self) -> bool {
        self.current.block == 0
    }

    pub fn declare(&mut self, name: Word, origin: Origin) -> VariableId {
        let (id, block) = (self.variables.len(), self.current.block);
        self.open.push(id);
        self.by_name.entry(name.text.clone()).or_default().push(id);

        self.variables.push(Variable {
            name,
            origin,
            block,
            until: usize::MAX,
            is_read: false,
            is_assigned: false,
            is_captured: false,
        });
        id
    }

    /// A top-level object or class takes its name away from any variable.
    pub fn forget(&mut self, name: &str) {
        self.by_name.remove(name);
    }

    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.by_name.get(name)?.last().copied().filter(|&id| id >= self.current.first_visible)
    }

    /// Finds a variable, and notes that it is used.
    pub fn mention(&mut self, name: &str, reads: bool) -> Option<VariableId> {
        let id = self.find(name)?;
        self.variables[id].is_read |= reads;
        self.variables[id].is_captured |= id < self.current.first_own;
        Some(id)
    }

    pub fn visible_names(&self) -> Vec<String> {
        let visible = self.open.iter().filter(|&&id| id >= self.current.first_visible);
        visible.map(|&id| self.variables[id].name.text.clone()).collect()
    }
}
