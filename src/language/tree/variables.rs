//! Names that are not in Rhai's scope: named objects, attributes and operands.

use rhai::{Dynamic, EvalContext, Expr, FnPtr, ImmutableString, Namespace, Position};

use crate::language::errors::messages;
use crate::language::objects::{Access, Own};
use crate::language::syntax::THIS;
use crate::language::{Answer, Problem, World};

/// Rhai changes a value in place only through a variable. So an attribute is a variable whose
/// first character, which no name can start with, says what will be done to it.
const MARKS: [(u8, Access); 4] =
    [(b'.', Access::Read), (b'=', Access::Assign), (b'+', Access::Update), (b'[', Access::Change)];
const OPERAND: &str = "$";

pub fn attribute_variable(name: &str, access: Access, position: Position) -> Expr {
    let mark = MARKS
        .iter()
        .find(|(_, marked)| *marked == access)
        .map_or('[', |(mark, _)| char::from(*mark));
    variable(format!("{mark}{name}").into(), position)
}

/// Stands for the shared cell on top of the operands.
pub fn operand_variable(position: Position) -> Expr {
    variable(OPERAND.into(), position)
}

fn variable(name: ImmutableString, position: Position) -> Expr {
    Expr::Variable(Box::new((None, name, Namespace::NONE, 0)), None, position)
}

pub fn attribute(
    context: &EvalContext,
    world: &World,
    name: &str,
    access: Access,
) -> Result<Dynamic, Problem> {
    let this = context.scope().get(THIS).ok_or_else(messages::this_outside)?;
    Own::attribute(this, name, access, &world.journal)
}

/// Rhai asks here about each variable that its parser did not find in the scope.
pub fn resolve_variable(
    context: &EvalContext,
    world: &World,
    name: &str,
) -> Answer<Option<Dynamic>> {
    if let Some((_, access)) = MARKS.iter().find(|(mark, _)| name.as_bytes().first() == Some(mark))
    {
        return Ok(Some(attribute(context, world, &name[1..], *access)?));
    }
    if name == OPERAND {
        return Ok(world.operands.borrow_mut().pop());
    }
    if context.scope().get(name).is_some() {
        return Ok(None);
    }
    Ok(world.cell_named(name).or_else(|| function_named(context, name)))
}

/// A closure that mentions a function would otherwise fail to capture it.
fn function_named(context: &EvalContext, name: &str) -> Option<Dynamic> {
    let mut functions = context.iter_namespaces().flat_map(|module| module.iter_script_fn_info());
    functions.find(|function| function.2 == name)?;
    FnPtr::new(name).ok().map(|function| Dynamic::from(function).into_shared())
}
