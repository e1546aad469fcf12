//! From a name to the place where its value is kept.

use std::rc::Rc;

use rhai::Dynamic;

use super::calls::function_named;
use super::locations::{AttributeName, GlobalName, Location};
use super::state::Lowering;
use crate::runtime::heap::{Node, Variable};
use crate::runtime::namespace::TopLevel;
use crate::runtime::numbers::copy;
use crate::runtime::value::Value;
use crate::syntax::{Expr, Kind, Name, Origin, VariableId};

impl Lowering {
    /// For a name, an attribute, or `this` outside an object.
    pub fn location(&mut self, code: &Expr) -> Option<Location> {
        let in_object = self.enclosure.definition.is_some();
        match &code.kind {
            Kind::Name(name) => Some(self.locate(name)),
            Kind::This if !in_object => Some(Location::RhaiThis(self.site(code).into())),
            _ => {
                let name = code.attribute().filter(|_| in_object)?.text.clone();
                Some(Location::Attribute(
                    AttributeName { name, slot: Default::default(), site: self.site(code) }.into(),
                ))
            }
        }
    }

    pub fn locate(&mut self, name: &Name) -> Location {
        let text = &name.word.text;
        let (declared_at, is_shared, location) = if let Some(id) = self.local(name) {
            (
                Some(self.variable(id).name.span.start),
                self.is_shared(id),
                self.arguments.get(&id).map_or_else(
                    || Location::Local(text.clone()),
                    |&position| Location::Argument(position),
                ),
            )
        } else if let Some(top) = self.top_level(text) {
            if self.closures.is_empty() {
                return Location::TopLevel(top.variable);
            }
            (None, true, Location::TopLevel(top.variable))
        } else {
            let site = self.site_of(&name.word);
            let (constant, named) =
                (self.unit.namespace.constants.of(text), self.unit.world.names.of(text));
            return Location::Global(
                GlobalName { constant, named, function: function_named, site }.into(),
            );
        };
        // Each closure between the declaration and here takes it from the one around it.
        let between = self
            .closures
            .iter_mut()
            .filter(|closure| declared_at.is_none_or(|offset| offset < closure.start));
        let holder = between.fold(location, |outer, closure| {
            Location::Captured(*closure.positions.entry(text.clone()).or_insert_with(|| {
                closure.loaders.push(match outer {
                    Location::TopLevel(variable) => {
                        Node::new(move |_, _| Ok(Value::Variable(variable.clone()).into()))
                    }
                    outer => read(outer),
                });
                closure.loaders.len() - 1
            }))
        });
        if is_shared { Location::Shared(holder.into()) } else { holder }
    }

    fn local(&self, name: &Name) -> Option<VariableId> {
        name.variable.filter(|&id| self.variable(id).block != 0)
    }

    fn top_level(&self, name: &str) -> Option<TopLevel> {
        let declared =
            self.top_level.get(name).cloned().unwrap_or_else(|| self.unit.namespace.variable(name));
        declared.filter(|_| self.enclosure.routine.is_none())
    }

    pub fn is_constant(&self, name: &Name) -> bool {
        match self.local(name) {
            Some(id) => self.variable(id).origin == Origin::Const,
            None => self.top_level(&name.word.text).is_some_and(|top| top.is_constant),
        }
    }

    /// A closure can keep a copy of a variable that never changes, and has to share any other.
    pub fn is_shared(&self, id: VariableId) -> bool {
        self.variable(id).is_captured && self.may_change(id)
    }

    /// Besides an assignment, one of Rhai's own methods may replace its receiver: those of bits and
    /// bytes, and any function that assigns to `this`.
    pub fn may_change(&self, id: VariableId) -> bool {
        const CHANGERS: [&str; 18] = [
            "set", "push", "append", "insert", "pad", "pop", "shift", "remove", "clear",
            "truncate", "chop", "reverse", "splice", "split", "drain", "retain", "take", "call",
        ];
        let is_function = |name: &String| {
            self.functions.contains(name)
                || self
                    .unit
                    .namespace
                    .functions
                    .find(name)
                    .is_some_and(|all| !all.borrow().is_empty())
        };
        let changes = |name: &String| {
            CHANGERS.contains(&name.as_str())
                || ["set_", "make_", "write_"].iter().any(|start| name.starts_with(start))
                || is_function(name)
        };
        self.variable(id).is_assigned || self.variable(id).messages.iter().any(changes)
    }

    /// For variables that Rhai puts in the scope as plain values: makes shared those that need it.
    pub fn share_captured(&self, variables: impl IntoIterator<Item = VariableId>) -> Vec<Node> {
        let shared = variables.into_iter().filter(|&id| self.is_shared(id));
        let share = |name: String| {
            Node::new(move |context, _| {
                context
                    .scope_mut()
                    .get_mut(&name)
                    .into_iter()
                    .for_each(|value| *value = shared_variable(value.take()));
                Ok(Dynamic::UNIT)
            })
        };
        shared.map(|id| share(self.variable(id).name.text.clone())).collect()
    }

    /// The variable that a top-level `let` makes.
    pub fn declare_top_level(&mut self, id: VariableId) -> TopLevel {
        let top = TopLevel {
            variable: Rc::default(),
            is_constant: self.variable(id).origin == Origin::Const,
        };
        self.top_level.insert(self.variable(id).name.text.clone(), Some(top.clone()));
        top
    }
}

pub fn shared_variable(value: Dynamic) -> Dynamic {
    Value::Variable(Variable::new(value)).into()
}

pub fn read(location: Location) -> Node {
    match location {
        Location::Argument(position) => Node::Argument(position),
        _ => Node::new(move |context, frame| location.look(context, frame, copy)),
    }
}
