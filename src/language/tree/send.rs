//! `receiver.message(arguments)`: a message if the receiver is an object, else Rhai's own call.

use rhai::{Dynamic, EvalContext, Expr, FnCallExpr, ImmutableString, Position};
use smallvec::SmallVec;

use super::chain::{self, Step};
use super::node::{Node, value_of};
use super::variables::{attribute, attribute_variable, operand_variable};
use crate::language::errors::{messages, positioned};
use crate::language::library::{Key, check_nesting, position_in};
use crate::language::objects::{Access, Object};
use crate::language::{Answer, World};

/// These never change a list, a map or a text, so there is nothing to undo.
const READERS: [&str; 12] = [
    "len", "is_empty", "get", "contains", "index_of", "keys", "values", "sum", "max", "min",
    "unique", "extract",
];
/// These keep their last argument, and never call it.
pub const KEEPERS: [&str; 4] = ["push", "insert", "set", "pad"];

/// These read one element at a time, and hold no lock while the closure runs.
const SEARCHES: [&str; 3] = ["some", "all", "find"];

type Values = SmallVec<[Dynamic; 3]>;

/// Where a chain starts.
pub enum Root {
    Variable(ImmutableString, Expr),
    Attribute(ImmutableString, Position),
    /// Rhai's own `this`, outside an `objeto`.
    This(Expr),
    Value(Expr),
}

impl Root {
    pub fn into_expression(self, access: Access) -> Expr {
        match self {
            Self::Attribute(name, position) => attribute_variable(&name, access, position),
            Self::Variable(_, expression) | Self::This(expression) | Self::Value(expression) => {
                expression
            }
        }
    }
}

pub struct Send {
    root: Root,
    /// The indexes and properties between the root and the message.
    path: Vec<Step>,
    name: String,
    arguments: Vec<Expr>,
    /// Rhai's own chain, with operands in place of everything that is evaluated here.
    plain: Expr,
    /// What that chain does to an attribute.
    access: Access,
}

impl Send {
    pub fn new(
        root: Root,
        path: Vec<Step>,
        mut call: Box<FnCallExpr>,
        step: &Step,
        position: Position,
    ) -> Self {
        let operand = |replaced: &mut Expr| {
            std::mem::replace(replaced, Node::Operand.at(replaced.start_position()))
        };
        let name = call.name.to_string();
        let arguments = call.args.iter_mut().map(operand).collect();
        let mut steps = path.clone();
        steps.iter_mut().filter(|step| step.indexed).for_each(|step| drop(operand(&mut step.part)));
        steps.push(Step { part: Expr::MethodCall(call, position), ..step.clone() });
        let plain_root = match &root {
            Root::Variable(_, expression) | Root::This(expression) => expression.clone(),
            Root::Attribute(_, position) => operand_variable(*position),
            Root::Value(value) => Node::Operand.at(value.start_position()),
        };
        let access = match name.as_str() {
            name if READERS.contains(&name) || SEARCHES.contains(&name) => Access::Read,
            "push" if path.is_empty() => Access::Push,
            _ => Access::Change,
        };
        Self { root, path, name, arguments, plain: chain::join(plain_root, steps), access }
    }

    pub fn evaluate(&self, context: &mut EvalContext, world: &World) -> Answer {
        let root = match &self.root {
            Root::Value(value) => value_of(context, value)?,
            Root::Attribute(name, position) => attribute(context, world, name, Access::Read)
                .map_err(|problem| positioned(problem.into(), *position))?,
            Root::Variable(..) | Root::This(_) => Dynamic::UNIT,
        };
        let mut indexes = Values::new();
        for step in self.path.iter().filter(|step| step.indexed) {
            indexes.push(value_of(context, &step.part)?);
        }
        // The object is taken out first, so that nothing stays borrowed while its method runs.
        let object = match &self.root {
            Root::Variable(name, _) => match context.scope().get(name) {
                Some(value) => object_at(value, &self.path, &indexes),
                None => world.object_named(name).filter(|_| self.path.is_empty()),
            },
            Root::This(_) => {
                context.this_ptr().and_then(|this| object_at(this, &self.path, &indexes))
            }
            Root::Attribute(..) | Root::Value(_) => object_at(&root, &self.path, &indexes),
        };
        let mut arguments = Values::new();
        for argument in &self.arguments {
            arguments.push(value_of(context, argument)?);
        }
        match object {
            Some(object) => object.send(context, world, &self.name, &mut arguments),
            None => self.call_plain(context, world, root, indexes, arguments),
        }
    }

    fn call_plain(
        &self,
        context: &mut EvalContext,
        world: &World,
        root: Dynamic,
        mut operands: Values,
        arguments: Values,
    ) -> Answer {
        let calls_back = self.name == "call"
            || arguments.iter().any(Dynamic::is_fnptr) && !KEEPERS.contains(&&*self.name);
        let is_search =
            self.path.is_empty() && arguments.len() == 1 && SEARCHES.contains(&&*self.name);
        for argument in arguments {
            operands.push(check_nesting(argument)?);
        }
        match &self.root {
            Root::Attribute(name, _) if calls_back && !is_search => {
                self.call_on_copy(context, world, &root, operands, |context| {
                    Ok(attribute(context, world, name, Access::Change)?)
                })
            }
            Root::Attribute(name, _) => {
                operands.push(attribute(context, world, name, self.access)?);
                with_operands(context, world, &self.plain, operands)
            }
            Root::Variable(name, _) if calls_back => {
                match context.scope().get(name).filter(|value| value.is_shared()).cloned() {
                    Some(cell) => {
                        self.call_on_copy(context, world, &cell, operands, |_| Ok(cell.clone()))
                    }
                    None => with_operands(context, world, &self.plain, operands),
                }
            }
            Root::Variable(..) | Root::This(_) => {
                with_operands(context, world, &self.plain, operands)
            }
            Root::Value(_) => {
                operands.push(root);
                with_operands(context, world, &self.plain, operands)
            }
        }
    }

    /// Rhai locks a shared list for the whole call, and the closure may well want to read it.
    fn call_on_copy(
        &self,
        context: &mut EvalContext,
        world: &World,
        cell: &Dynamic,
        mut operands: Values,
        cell_to_change: impl FnOnce(&EvalContext) -> Answer,
    ) -> Answer {
        let copy = cell.flatten_clone();
        let before = Key::of(&copy);
        let copy = if cell.is_read_only() { copy.into_read_only() } else { copy }.into_shared();
        operands.push(copy.clone());
        let (root, steps) = chain::split(self.plain.clone());
        let answer = with_operands(
            context,
            world,
            &chain::join(operand_variable(root.position()), steps),
            operands,
        )?;
        if Key::of(&copy) == before {
            return Ok(answer);
        }
        if Key::of(cell) != before {
            // Both the call and its closure changed it, and keeping one change would lose the other.
            return Err(messages::in_use().into());
        }
        if let Some(mut value) = cell_to_change(context)?.write_lock::<Dynamic>() {
            *value = copy.flatten();
        }
        Ok(answer)
    }
}

/// Rhai asks for the indexes, then the arguments, then the root: the order of `operands`.
fn with_operands(
    context: &mut EvalContext,
    world: &World,
    chain: &Expr,
    operands: Values,
) -> Answer {
    let height = world.operands.borrow().len();
    world.operands.borrow_mut().extend(operands.into_iter().rev());
    let answer = value_of(context, chain);
    world.operands.borrow_mut().truncate(height);
    answer
}

/// The object at the end of the path, found without copying the lists and maps on the way.
fn object_at(value: &Dynamic, path: &[Step], indexes: &[Dynamic]) -> Option<Object> {
    let Some((step, path)) = path.split_first() else { return Object::of(value) };
    if let Expr::Property(property, _) = &step.part {
        return object_at(value.as_map_ref().ok()?.get(property.2.as_str())?, path, indexes);
    }
    let (index, indexes) = indexes.split_first()?;
    if let Ok(key) = index.as_immutable_string_ref() {
        return object_at(value.as_map_ref().ok()?.get(key.as_str())?, path, indexes);
    }
    let (list, index) = (value.as_array_ref().ok()?, index.as_int().ok()?);
    object_at(&list[position_in(list.len(), index)?], path, indexes)
}
