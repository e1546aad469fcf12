//! Our nodes. Each travels as a piece of Rhai custom syntax, so Rhai hands it its context.

use std::path::PathBuf;
use std::rc::Rc;

use rhai::{CustomExpr, Dynamic, Engine, EvalContext, Expr, Expression, ImmutableString, Position};

use super::Routine;
use super::send::Send;
use super::variables::attribute;
use crate::language::errors::{self, positioned};
use crate::language::library::{Division, Divisor, check_nesting, whole};
use crate::language::objects::{Access, Class, Object};
use crate::language::syntax::SourceMap;
use crate::language::{Answer, World};

/// No token looks like this, so it cannot be typed.
const KEY: &str = "$";

pub enum Node {
    /// `receiver.message(arguments)`
    Send(Box<Send>),
    /// A value that a `Send` has already evaluated.
    Operand,
    /// `this.name`, read.
    Attribute(ImmutableString),
    /// The object that an `objeto` makes, before its attributes are filled in.
    New(Rc<Class>),
    /// Gives an object its name, once it is whole.
    Name(String, Expr),
    /// The body of a function or a closure.
    Body(Rc<Routine>),
    /// The body of a `try`.
    Try(Expr, Rc<SourceMap>),
    /// `value == ()` when true, else `value != ()`. A bot asks it every act, and Rhai is slow at it.
    IsNothing(Expr, bool),
    /// `/` or `%`.
    Divide(Division, Expr, Expr),
    /// The right side of `/=` and `%=`.
    Divisor(Expr),
    /// The right side of `**`, which Rhai takes negative only as a decimal.
    Exponent(Expr),
    /// An index or the subject of a `switch`, where 2.0 is 2.
    Whole(Expr),
    /// A value that goes inside a list or a map.
    Nested(Expr),
    /// The path of an `import`, and the folder that it is relative to.
    Path(Expr, PathBuf),
}

pub fn register_nodes(engine: &mut Engine, world: Rc<World>) {
    engine.register_custom_syntax_with_state_raw(
        KEY,
        |_, _, _| Ok(None),
        false,
        move |context, _, state| {
            let Some(node) = state.read_lock::<Rc<(Node, Position)>>() else {
                return Ok(Dynamic::UNIT);
            };
            node.0.evaluate(context, &world).map_err(|error| positioned(error, node.1))
        },
    );
}

/// Has Rhai evaluate an expression, and copies the answer out of any shared cell.
#[inline]
pub fn value_of(context: &mut EvalContext, expression: &Expr) -> Answer {
    match context.eval_expression_tree(&Expression::from(expression)) {
        Ok(value) if value.is_shared() => Ok(value.flatten()),
        answer => answer,
    }
}

impl Node {
    pub fn at(self, position: Position) -> Expr {
        let custom = CustomExpr {
            inputs: Default::default(),
            tokens: [KEY.into()].into_iter().collect(),
            state: Dynamic::from(Rc::new((self, position))),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        Expr::Custom(Box::new(custom), position)
    }

    fn evaluate(&self, context: &mut EvalContext, world: &World) -> Answer {
        match self {
            Self::Send(send) => send.evaluate(context, world),
            Self::Operand => Ok(world.operands.borrow_mut().pop().unwrap_or_default()),
            Self::Attribute(name) => {
                Ok(attribute(context, world, name, Access::Read)?.flatten_clone())
            }
            Self::New(class) => {
                Ok(class.waiting.take().unwrap_or_else(|| class.instantiate(world)).into())
            }
            Self::Name(name, object) => {
                let object = value_of(context, object)?;
                world.bind(name, Object::of(&object));
                Ok(object)
            }
            Self::Body(routine) => routine.run(context, world, None),
            Self::Try(body, map) => {
                value_of(context, body).map_err(|error| errors::catchable(error, map, world))
            }
            Self::IsNothing(value, wanted) => {
                Ok((value_of(context, value)?.is_unit() == *wanted).into())
            }
            Self::Divide(division, left, right) => {
                Ok(division(&value_of(context, left)?, &value_of(context, right)?)?)
            }
            Self::Divisor(divisor) => Ok(Dynamic::from(Divisor(value_of(context, divisor)?))),
            Self::Exponent(exponent) => {
                value_of(context, exponent).map(|exponent| match exponent.as_int() {
                    Ok(negative @ ..0) => (negative as f64).into(),
                    _ => exponent,
                })
            }
            Self::Whole(value) => {
                value_of(context, value).map(|value| whole(&value).map_or(value, Dynamic::from))
            }
            Self::Nested(value) => Ok(check_nesting(value_of(context, value)?)?),
            Self::Path(path, folder) => {
                let path = value_of(context, path)?;
                Ok(if path.is_string() {
                    folder.join(path.to_string()).display().to_string().into()
                } else {
                    path
                })
            }
        }
    }
}
