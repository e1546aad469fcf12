//! Blocks, branches, loops, jumps and `try`.

use rhai::{ASTFlags, Dynamic, EvalAltResult, EvalContext, FlowControl, Position, Stmt};

use super::bridge;
use super::definitions::ClassName;
use super::operators::Condition;
use super::site::Site;
use super::state::{Lowered, Lowering, Use, constant};
use crate::host::limits;
use crate::runtime::failure::{Answer, Failure, NoAnswer, Stop, at, failure_in};
use crate::runtime::heap::{Class, Frame, Instance, List, Node};
use crate::runtime::inspection::comparing::{as_text, equal};
use crate::runtime::inspection::showing::{as_message, error_message};
use crate::runtime::items::Items;
use crate::runtime::numbers::discard;
use crate::runtime::operations::contains;
use crate::runtime::value::{Value, noun_of, nouns};
use crate::syntax::{Arm, Expr, Handler, Jump, Kind, VariableId};
use crate::text::{Cause, Problem, Thrown};

impl Lowering {
    /// `prologue` runs first. The block's variables leave Rhai's scope when it ends.
    pub fn block(&mut self, prologue: Vec<Node>, statements: &[Expr], usage: Use) -> Lowered {
        let node = self.statements(prologue, statements, usage)?;
        if !statements.iter().any(|statement| matches!(statement.kind, Kind::Let { .. })) {
            return Ok(node);
        }
        Ok(Node::new(move |context, frame| {
            let outer = context.scope().len();
            let answer = node.run(context, frame);
            context.scope_mut().rewind(outer);
            answer
        }))
    }

    fn statements(&mut self, mut first: Vec<Node>, statements: &[Expr], usage: Use) -> Lowered {
        let Some((last, others)) = statements.split_last() else {
            return Ok(sequence(first, constant(NoAnswer::Empty.value())));
        };
        for statement in others {
            first.push(self.expression(statement, Use::Discard)?);
        }
        Ok(sequence(first, self.expression(last, usage)?))
    }

    pub fn conditional(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: Option<&Expr>,
        usage: Use,
    ) -> Lowered {
        let usage = if usage.is_discard() { Use::DiscardInBranch } else { usage };
        let (condition, then) = (self.condition(condition)?, self.expression(then, usage)?);
        let otherwise = otherwise.map(|otherwise| self.expression(otherwise, usage)).transpose()?;
        Ok(Node::new(move |context, frame| match &otherwise {
            _ if condition.holds(context, frame)? => then.run(context, frame),
            Some(otherwise) => otherwise.run(context, frame),
            None => Ok(NoAnswer::IfWithoutElse.value()),
        }))
    }

    pub fn switch(&mut self, subject: &Expr, arms: &[Arm], usage: Use) -> Lowered {
        let usage = if usage.is_discard() { Use::DiscardInBranch } else { usage };
        let (place, subject) = (self.place(subject.span), self.expression(subject, Use::Value)?);
        let mut lower = |arm: &Arm| {
            let guard = arm.guard.as_ref().map(|guard| self.condition(guard)).transpose()?;
            Ok((self.values(&arm.patterns)?, guard, self.expression(&arm.body, usage)?))
        };
        let arms = arms
            .iter()
            .map(&mut lower)
            .collect::<Lowered<Vec<(Vec<Node>, Option<Condition>, Node)>>>()?;
        Ok(Node::new(move |context, frame| {
            let subject = subject.run(context, frame)?;
            for (patterns, guard, body) in &arms {
                let mut fits = patterns.is_empty();
                for pattern in patterns {
                    fits = fits
                        || matches(&pattern.run(context, frame)?, &subject)
                            .map_err(|problem| at(problem, &place))?;
                }
                if fits && guard.as_ref().map_or(Ok(true), |guard| guard.holds(context, frame))? {
                    return body.run(context, frame);
                }
            }
            Ok(NoAnswer::NoCase.value())
        }))
    }

    /// `while`, `loop`, `do` and `for`, which Rhai runs.
    pub fn repetition(&mut self, code: &Expr) -> Lowered {
        let (here, no_branch) = (Position::NONE, rhai::StmtBlock::NONE);
        let flow = |expr, body| FlowControl { expr, body, branch: no_branch };
        let statement = match &code.kind {
            Kind::While { condition, body } => {
                let condition =
                    condition.as_ref().map(|condition| self.condition(condition)).transpose()?;
                let body = self.statements(Vec::new(), body.statements(), Use::Discard)?;
                // Each crossing from Rhai to a node has a cost, so one node does the whole turn.
                let turn = Node::new(move |context, frame| match &condition {
                    Some(condition) if !condition.holds(context, frame)? => {
                        Err(EvalAltResult::LoopBreak(true, Dynamic::UNIT, here).into())
                    }
                    _ => body.run(context, frame),
                });
                Stmt::While(
                    flow(rhai::Expr::BoolConstant(true, here), bridge::block_of(turn)).into(),
                    here,
                )
            }
            Kind::Do { body, until, condition } => {
                let body = self.loop_body(body, [])?;
                let flags = if *until { ASTFlags::NEGATED } else { ASTFlags::empty() };
                Stmt::Do(
                    flow(bridge::expression(self.condition(condition)?.into_node()), body).into(),
                    flags,
                    here,
                )
            }
            Kind::For { variable, counter, items, body } => {
                let (place, items) = (self.place(items.span), self.expression(items, Use::Value)?);
                let has_counter = counter.is_some();
                let items = Node::new(move |context, frame| {
                    iterable(items.run(context, frame)?, has_counter)
                        .map_err(|problem| at(problem, &place))
                });
                let body = self.loop_body(body, counter.iter().copied().chain([*variable]))?;
                let name = |id: &VariableId| bridge::variable(&self.variable(*id).name.text);
                Stmt::For(
                    (
                        name(variable),
                        counter.as_ref().map(name),
                        flow(bridge::expression(items), body),
                    )
                        .into(),
                    here,
                )
            }
            _ => Stmt::Noop(here),
        };
        let (node, place) = (bridge::node(&self.unit.world, statement), self.place(code.span));
        // A loop with a `break valor` is a search, and answers `()` when it finds nothing.
        let is_search =
            code.descendants().any(|it| matches!(it.kind, Kind::Jump(Jump::Break, Some(_))));
        Ok(Node::new(move |context, frame| match node.run(context, frame) {
            Ok(value) if value.is_unit() && !is_search => Ok(NoAnswer::Loop.value()),
            Err(stop) if matches!(*stop, EvalAltResult::ErrorFor(_)) => {
                Err(at(not_iterable(), &place))
            }
            other => other.map_err(|stop| at(stop, &place)),
        }))
    }

    fn loop_body(
        &mut self,
        body: &Expr,
        variables: impl IntoIterator<Item = VariableId>,
    ) -> Lowered<rhai::StmtBlock> {
        self.statements(self.share_captured(variables), body.statements(), Use::Discard)
            .map(bridge::block_of)
    }

    pub fn jump(&mut self, code: &Expr, jump: Jump, value: Option<&Expr>) -> Lowered {
        let (site, value) = (self.site(code), self.jump_value(jump, value)?);
        Ok(Node::new(move |context, frame| {
            let value = value.run(context, frame)?;
            Err(match jump {
                Jump::Return => EvalAltResult::Return(value, Position::NONE).into(),
                Jump::Throw => site.fail(thrown(value)),
                Jump::Break | Jump::Continue => {
                    EvalAltResult::LoopBreak(jump == Jump::Break, value, Position::NONE).into()
                }
            })
        }))
    }

    pub fn jump_value(&mut self, jump: Jump, value: Option<&Expr>) -> Lowered {
        let usage = if jump == Jump::Throw { Use::Value } else { Use::Answer };
        value.map_or(Ok(constant(NoAnswer::BareReturn.value())), |value| {
            self.expression(value, usage)
        })
    }

    pub fn attempt(
        &mut self,
        code: &Expr,
        body: &Expr,
        handlers: &[Handler],
        usage: Use,
    ) -> Lowered {
        let was_in_try = std::mem::replace(&mut self.is_in_try, true);
        let (site, body) = (self.site(code), self.expression(body, usage)?);
        self.is_in_try = was_in_try;
        let lower = |Handler { variable, class, body }: &Handler| {
            Ok(Catch {
                variable: variable.map(|id| self.variable(id).name.text.clone()),
                class: class.as_ref().map(|class| self.class_name(class)),
                body: self.block(self.share_captured(*variable), body.statements(), usage)?,
            })
        };
        let handlers = handlers.iter().map(lower).collect::<Lowered<Vec<Catch>>>()?;
        Ok(Node::new(move |context, frame| {
            body.run(context, frame).or_else(|stop| catch(context, frame, stop, &handlers, &site))
        }))
    }
}

/// Runs some statements, and answers the last.
fn sequence(first: Vec<Node>, last: Node) -> Node {
    if first.is_empty() {
        return last;
    }
    Node::new(move |context, frame| {
        limits::spend(first.len())?;
        for statement in &first {
            discard(statement.run(context, frame)?);
        }
        last.run(context, frame)
    })
}

fn matches(pattern: &Dynamic, subject: &Dynamic) -> Result<bool, Problem> {
    limits::spend(0)?;
    let is_range = pattern.is_variant() && noun_of(pattern) == nouns::RANGE;
    if is_range {
        Ok(contains(&Value::of(pattern), subject)? == Some(true))
    } else {
        equal(pattern, subject)
    }
}

/// What Rhai's `for` will go through.
fn iterable(value: Dynamic, has_counter: bool) -> Result<Dynamic, Problem> {
    let items = match Value::of(&value) {
        Value::Map(_) if has_counter => {
            return Err(Problem::new("un for recorre las claves de un mapa, de a una")
                .hint("el valor se pide con la clave: for clave in mapa { print(mapa[clave]) }"));
        }
        Value::Map(map) => Items::keys(map.snapshot()),
        other if let Some(items) = Items::of(&other) => items,
        _ if let Some(text) = as_text(&value) => Items::Letters { text, offset: 0 },
        _ if let Ok(bytes) = value.as_blob_ref() => {
            limits::reserve(bytes.len().saturating_mul(size_of::<Dynamic>()))?;
            Items::List {
                list: bytes.iter().map(|&byte| i64::from(byte).into()).collect::<List>().into(),
                next: 0,
            }
        }
        // Rhai's own, such as `texto.chars()`.
        Value::Plain(plain) if plain.is_variant() => return Ok(plain),
        _ => return Err(not_iterable()),
    };
    Ok(Dynamic::from(items))
}

fn not_iterable() -> Problem {
    Problem::new("for solo puede recorrer una lista, un texto o un rango")
        .hint("también un conjunto o un mapa; para repetir algo 3 veces: for i in 0..3 { … }")
}

fn thrown(value: Dynamic) -> Failure {
    let mut described = None;
    let text = match Value::of(&value) {
        Value::Own(error) if let Some(message) = error_message(&error) => {
            let classes = error.class.lineage().filter_map(|class| class.name.clone()).collect();
            described = Some(Thrown { classes, message: message.clone() });
            match (error.class.parent.is_some(), message.is_empty()) {
                (false, false) => message,
                (true, false) => format!("{}: {message}", error.short_name()),
                (_, true) => error.short_name().to_owned(),
            }
        }
        Value::Class(class) => {
            let problem = Problem::new(format!(
                "{class} es una clase, y lo que se lanza es uno de sus objetos"
            ))
            .caused_by(Cause::Refusal);
            return Failure {
                problem: problem.hint(format!("se escribe throw nuevo {class}(…)")),
                thrown: None,
            };
        }
        _ if value.is_unit() => "se lanzó un error sin texto".to_owned(),
        _ => as_message(&value),
    };
    let problem = Problem::new(text).caused_by(Cause::Refusal).throwing(described);
    Failure { problem, thrown: Some(value) }
}

fn is_instance(value: &Dynamic, wanted: &Class) -> bool {
    let Value::Own(object) = Value::of(value) else { return false };
    object.class.lineage().any(|class| class.id == wanted.id)
}

struct Catch {
    variable: Option<String>,
    class: Option<ClassName>,
    body: Node,
}

fn catch(
    context: &mut EvalContext,
    frame: &Frame,
    mut stop: Stop,
    handlers: &[Catch],
    site: &Site,
) -> Answer {
    let Some(Failure { problem, thrown }) =
        failure_in(&mut stop).filter(|failure| !failure.problem.is_fatal())
    else {
        return Err(stop);
    };
    // Making an error's hint is real work.
    limits::spend(if thrown.is_some() { 1 } else { 10 })?;
    let caught = thrown.clone().or_else(|| {
        let error = Instance::new(site.world().error_class.get()?);
        error.initialize(Class::MESSAGE_SLOT, problem.message().into());
        Some(Value::Own(error).into())
    });
    let caught = caught.unwrap_or_default();
    for Catch { variable, class, body } in handlers {
        if let Some(wanted) = class.as_ref().map(|class| class.find()).transpose()?
            && !is_instance(&caught, &wanted)
        {
            continue;
        }
        let outer = context.scope().len();
        variable.as_deref().map(|name| context.scope_mut().push_dynamic(name, caught));
        let answer = body.run(context, frame);
        context.scope_mut().rewind(outer);
        // A `throw` with no value throws the same error again.
        return answer.map_err(|mut new| {
            if failure_in(&mut new)
                .is_some_and(|it| it.thrown.as_ref().is_some_and(Dynamic::is_unit))
            {
                stop
            } else {
                new
            }
        });
    }
    Err(stop)
}
