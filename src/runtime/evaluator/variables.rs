//! From a name to the place where its value is kept, and `let`.

use std::rc::Rc;

use super::compiler::{Captured, Compiler, Storage};
use super::node::Node;
use super::site::{Named, Site};
use crate::runtime::heap::{Answer, Binding, Block, Body, Frame, TopLevel, Value, Variable};
use crate::runtime::sending::Use;
use crate::syntax::{Name, Origin, VariableId};

/// What a name turns out to mean.
pub enum Meaning {
    Slot(usize),
    Captured(usize),
    Shared(SharedVariable),
    Global(Global),
}

/// One that a block uses and that may change, or one of the top level. It is a [`Variable`].
pub struct SharedVariable(Storage);

impl SharedVariable {
    #[inline(always)]
    pub fn find<'a>(&'a self, frame: &'a Frame) -> Option<&'a Rc<Variable>> {
        let held = match &self.0 {
            Storage::TopLevel(variable) => return Some(variable),
            Storage::Slot(slot) => &frame.slots[*slot],
            Storage::Captured(position) => &frame.captured[*position],
        };
        if let Value::Variable(variable) = held { Some(variable) } else { None }
    }

    #[inline(always)]
    pub fn read(&self, frame: &Frame, name: &Named) -> Answer {
        let Some(variable) = self.find(frame) else { return Ok(Value::Nothing) };
        name.read(variable)
    }
}

/// A name that is no variable in sight. It is the first of these that exists when the code runs: a
/// constant of this file, an object or a class, a function, or a constant of an imported file.
pub struct Global {
    pub constant: Rc<Binding>,
    pub named: Rc<Binding>,
    pub imported: Rc<Binding>,
    pub site: Site,
}

impl Global {
    #[inline(always)]
    fn read(&self, frame: &Frame, name: &Named) -> Answer {
        match (&*self.constant.borrow(), &*self.named.borrow()) {
            (Some(value), _) | (_, Some(value)) => Ok(name.check(value)?.copy()),
            _ => self.function_or_imported(frame, name),
        }
    }

    #[inline(never)]
    fn function_or_imported(&self, frame: &Frame, name: &Named) -> Answer {
        if let Some(forms) = self.site.unit().namespace.function(self.site.text()) {
            return Ok(Value::Block(Block::new(Body::Function(forms), Value::Nothing, [].into())));
        }
        let unknown = || self.site.fail(self.site.mention(frame.this).unknown_name(false));
        name.check(self.imported.borrow().as_ref().ok_or_else(unknown)?).cloned()
    }
}

impl Compiler {
    pub fn name(&mut self, name: &Name, usage: Use) -> Node {
        let variable = name.variable.map(|id| self.variable(id));
        let is_let = variable.is_none_or(|it| matches!(it.origin, Origin::Let | Origin::Const));
        let named = Named {
            site: self.site(name.word.span),
            may_be_missing: is_let && usage != Use::Value,
            may_be_assigned: variable.is_none_or(|it| it.is_assigned),
        };
        match self.meaning(name) {
            Meaning::Slot(slot) => Node::Slot(slot, named),
            Meaning::Captured(position) => Node::Captured(position, named),
            Meaning::Shared(SharedVariable(Storage::TopLevel(it))) => Node::TopLevel(it, named),
            Meaning::Shared(variable) => Node::new(move |frame| variable.read(frame, &named)),
            Meaning::Global(global) => Node::new(move |frame| global.read(frame, &named)),
        }
    }

    pub fn meaning(&mut self, name: &Name) -> Meaning {
        let text = &name.word.text;
        if let Some(id) = self.local(name) {
            return match self.storage(Captured::Local(id), None) {
                Storage::Slot(slot) if !self.is_shared(id) => Meaning::Slot(slot),
                Storage::Captured(position) if !self.is_shared(id) => Meaning::Captured(position),
                storage => Meaning::Shared(SharedVariable(storage)),
            };
        }
        if let Some(TopLevel { variable, .. }) = self.top_level(text) {
            let key = Captured::TopLevel(Rc::as_ptr(&variable).addr());
            return Meaning::Shared(SharedVariable(self.storage(key, Some(variable))));
        }
        let (world, namespace) = (&self.unit.world, &self.unit.namespace);
        Meaning::Global(Global {
            constant: namespace.constants.of(text),
            named: world.names.of(text),
            imported: world.constants.of(text),
            site: self.site(name.word.span),
        })
    }

    /// Each block between the variable's own frame and this one takes it from the one around it.
    fn storage(&mut self, key: Captured, top_level: Option<Rc<Variable>>) -> Storage {
        let mut found = top_level.map(Storage::TopLevel);
        for (level, layout) in self.around.iter_mut().chain([&mut self.layout]).enumerate() {
            found = match (key, found) {
                (Captured::Local(id), None) => layout.slots.get(&id).copied().map(Storage::Slot),
                (_, Some(outer)) if level > 0 => {
                    let position = *layout.positions.entry(key).or_insert(layout.captures.len());
                    if position == layout.captures.len() {
                        layout.captures.push(outer);
                    }
                    Some(Storage::Captured(position))
                }
                (_, found) => found,
            };
        }
        found.unwrap_or_else(|| Storage::TopLevel(Variable::new(Value::UNSET)))
    }

    fn local(&self, name: &Name) -> Option<VariableId> {
        name.variable.filter(|&id| self.variable(id).block != 0)
    }

    fn top_level(&self, name: &str) -> Option<TopLevel> {
        if self.section.routine.is_some() {
            return None;
        }
        self.top_level.get(name).cloned().unwrap_or_else(|| self.unit.namespace.variable(name))
    }

    pub fn is_constant(&self, name: &Name) -> bool {
        match self.local(name) {
            Some(id) => self.variable(id).origin == Origin::Const,
            None => self.top_level(&name.word.text).is_some_and(|top| top.is_constant),
        }
    }

    /// A block can keep a copy of a variable that never changes, and has to share any other.
    pub fn is_shared(&self, id: VariableId) -> bool {
        self.variable(id).is_captured && self.variable(id).is_assigned
    }

    /// Gives a local variable its slot.
    pub fn new_local(&mut self, id: VariableId) -> Local {
        Local { is_shared: self.is_shared(id), slot: self.new_slot(id) }
    }

    pub fn declaration(&mut self, id: VariableId, value: Node, is_exported: bool) -> Node {
        if self.variable(id).block != 0 {
            let local = self.new_local(id);
            return Node::new(move |frame| {
                let value = value.run(frame)?;
                local.start(frame, value);
                Ok(Value::DECLARED)
            });
        }
        let (name, unit) = (self.variable(id).name.text.clone(), self.unit.clone());
        let variable = Variable::new(Value::UNSET);
        let top = TopLevel { variable, is_constant: self.variable(id).origin == Origin::Const };
        self.top_level.insert(name.clone(), Some(top.clone()));
        Node::new(move |frame| {
            top.variable.set(value.run_apart(frame)?);
            unit.namespace.declare(&name, top.clone());
            if top.is_constant && !Rc::ptr_eq(&unit.namespace, &unit.world.namespace) {
                unit.world.constants.of(&name).replace(Some(top.variable.get()));
            }
            if is_exported {
                unit.namespace.exports.borrow_mut().insert(name.clone(), top.variable.clone());
            }
            Ok(Value::DECLARED)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Local {
    pub slot: usize,
    pub is_shared: bool,
}

impl Local {
    /// Makes it a new variable, so a block from an earlier turn of a loop keeps the one it had.
    #[inline(always)]
    pub fn start(self, frame: &mut Frame, value: Value) {
        value.put_in(|| &mut frame.slots[self.slot]);
        if self.is_shared {
            share(&mut frame.slots[self.slot]);
        }
    }
}

#[inline(never)]
fn share(slot: &mut Value) {
    *slot = Value::Variable(Variable::new(std::mem::take(slot)));
}
