//! Where each kind of expression goes, and the checks that they all share.

use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::state::{Lowered, Lowering, Use, constant, failing};
use crate::host::{limits, stack};
use crate::runtime::failure::{Answer, NoAnswer, at, thrown_away};
use crate::runtime::heap::{List, Node, Store, Table};
use crate::runtime::inspection::comparing::required_key;
use crate::runtime::inspection::showing::text_of;
use crate::runtime::operations::append_text;
use crate::runtime::value::Value;
use crate::syntax::{Expr, Kind, Literal, Operator, Slip, slip};
use crate::text::Problem;

/// Nodes run one another by recursion, and look at the stack once in this many levels.
const LEVELS_BETWEEN_CHECKS: usize = 24;

impl Lowering {
    pub fn expression(&mut self, code: &Expr, usage: Use) -> Lowered {
        let checks_stack = self.is_due_for_stack_check();
        let node = self.descend(|lowering| match usage {
            _ if usage.is_discard() && lowering.is_in_try && code.may_be_a_trial() => {
                lowering.by_kind(code, Use::Answer)
            }
            _ if usage.is_discard() && code.is_only_a_value() => lowering.thrown_away(code, usage),
            Use::Value if may_have_no_answer(code) => lowering.required(code),
            _ => lowering.checked_for_slips(code, |lowering| lowering.by_kind(code, usage)),
        })?;
        Ok(if checks_stack {
            Node::new(move |context, frame| stack::with_room(|| node.run(context, frame)))
        } else {
            node
        })
    }

    pub fn values(&mut self, all: &[Expr]) -> Lowered<Vec<Node>> {
        all.iter().map(|code| self.expression(code, Use::Value)).collect()
    }

    pub fn is_due_for_stack_check(&self) -> bool {
        self.depth % LEVELS_BETWEEN_CHECKS == LEVELS_BETWEEN_CHECKS - 1
    }

    pub fn descend<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        limits::spend(0)?;
        self.depth += 1;
        let lowered = stack::with_room(|| lower(self));
        self.depth -= 1;
        lowered
    }

    fn by_kind(&mut self, code: &Expr, usage: Use) -> Lowered {
        match &code.kind {
            Kind::Literal(literal) => Ok(constant(value_of(literal))),
            Kind::FalseTemplate { text, .. } => Ok(constant(text.as_str().into())),
            Kind::Template(parts) => self.template(parts),
            Kind::List(items) => {
                let items = self.values(items)?;
                Ok(Node::new(move |context, frame| {
                    let mut list = List::with_capacity(items.len());
                    items.iter().try_for_each(|item| {
                        item.run(context, frame).map(|item| list.push_back(item))
                    })?;
                    Ok(Value::List(Store::new(list)).into())
                }))
            }
            Kind::Set(members) => {
                self.table(members.iter().map(|member| (member, None)), Value::Set)
            }
            Kind::Map(entries) => {
                self.table(entries.iter().map(|(key, value)| (key, Some(value))), Value::Map)
            }
            Kind::Name(_)
            | Kind::This
            | Kind::Send { .. }
            | Kind::Index { .. }
            | Kind::Property { .. } => self.send(code, usage),
            Kind::Qualified { path, name } => Ok(self.imported_value(code, path, name)),
            Kind::Group(inner) => self.expression(inner, usage),
            Kind::Unary { operator, operand } => self.unary(code, *operator, operand),
            Kind::Binary { operator, left, right, .. } => {
                self.binary(code, *operator, [left, right], usage)
            }
            Kind::Super { name, arguments } => self.super_send(code, name, arguments, usage),
            Kind::Call(call) => self.call(code, call, usage),
            Kind::New(construction) => self.construction(construction, usage),
            Kind::Closure(function) => self.closure(code, function),
            Kind::Object(definition) => self.object(code, definition),
            Kind::Block(statements) => self.block(Vec::new(), statements, usage),
            Kind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise.as_deref(), usage)
            }
            Kind::Switch { subject, arms } => self.switch(subject, arms, usage),
            Kind::While { .. } | Kind::Do { .. } | Kind::For { .. } => self.repetition(code),
            Kind::Try { body, handlers } => self.attempt(code, body, handlers, usage),
            Kind::Assign { target, operator, value, .. } => {
                self.assignment(code, target, *operator, value)
            }
            Kind::Jump(jump, value) => self.jump(code, *jump, value.as_deref()),
            Kind::Import { path, alias } => self.import(path, alias.as_ref()),
            Kind::Export { name, alias } => Ok(self.export(name, alias.as_ref())),
            Kind::Let { variable, value, exported } => {
                let value = value.as_ref().map_or(Ok(constant(Dynamic::UNIT)), |value| {
                    self.expression(value, Use::Value)
                })?;
                Ok(self.declaration(*variable, value, *exported))
            }
            // These are only ever at the top level, where they are defined before anything runs.
            Kind::Function(_) | Kind::Class(_) => Ok(constant(NoAnswer::Declaration.value())),
        }
    }

    pub fn slip(&self, code: &Expr) -> Option<Slip> {
        let attributes =
            self.enclosure.definition.as_ref().map_or(&[][..], |(_, attributes)| attributes);
        slip(&self.unit.program, code, attributes)
    }

    fn checked_for_slips(
        &mut self,
        code: &Expr,
        lower: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let (name, problem) = match self.slip(code) {
            None => return lower(self),
            Some(Slip { problem, if_defined: None }) => return Ok(failing(problem)),
            Some(Slip { problem, if_defined: Some(name) }) => (name, problem),
        };
        // In a function, a `let` can hide no variable of the top level.
        let is_let = matches!(code.kind, Kind::Let { .. });
        let (site, node, may_hide) =
            (self.site(code), lower(self)?, self.enclosure.routine.is_none());
        Ok(Node::new(move |context, frame| {
            let (variable, is_named) =
                (site.namespace().variable(&name), site.world().named(&name).is_some());
            let is_slip = if is_let {
                may_hide && variable.is_some_and(|top| !top.is_constant)
            } else {
                variable.is_some() || is_named
            };
            if is_slip { Err(problem.clone().into()) } else { node.run(context, frame) }
        }))
    }

    /// Messages and calls check their own answers, so that the error has their name.
    fn required(&mut self, code: &Expr) -> Lowered {
        let usage = if matches!(code.kind, Kind::Try { .. }) { Use::Answer } else { Use::Value };
        let (place, node) = (
            self.place(code.span),
            self.checked_for_slips(code, |lowering| lowering.by_kind(code, usage))?,
        );
        Ok(Node::new(move |context, frame| {
            let value = node.run(context, frame)?;
            NoAnswer::of(&value)
                .map_or(Ok(value), |reason| Err(at(reason.problem("esta expresión"), &place)))
        }))
    }

    /// It runs first, since it may have a plainer mistake, such as a name that does not exist.
    fn thrown_away(&mut self, code: &Expr, usage: Use) -> Lowered {
        let hint = match &code.without_parentheses().kind {
            Kind::Binary { operator, left, right, .. }
                if usage == Use::Discard
                    && (matches!(left.kind, Kind::Name(_)) || left.attribute().is_some()) =>
            {
                let sign = if *operator == Operator::Equal {
                    Some("")
                } else {
                    operator.is_arithmetic().then(|| operator.symbol())
                };
                sign.map(|sign| {
                    format!(
                        "para cambiar su valor se escribe {} {sign}= {}",
                        self.quote(left),
                        self.quote(right)
                    )
                })
            }
            Kind::Closure(_) => Some(
                "un bloque no se ejecuta solo: se pasa a un mensaje, o se ejecuta con call()"
                    .to_owned(),
            ),
            _ => None,
        };
        let problem = thrown_away(&self.quote(code))
            .hint(usage.how_to_keep())
            .maybe_hint(hint)
            .at(self.place(code.span));
        let node = self.expression(code, Use::Answer)?;
        Ok(Node::new(move |context, frame| {
            node.run(context, frame).and(Err(problem.clone().into()))
        }))
    }

    fn template(&mut self, parts: &[Expr]) -> Lowered {
        let lower = |part: &Expr| Ok((self.expression(part, Use::Value)?, self.site(part)));
        let parts = parts.iter().map(lower).collect::<Lowered<Vec<_>>>()?;
        Ok(Node::new(move |context, frame| {
            let mut text = ImmutableString::new();
            for (part, site) in &parts {
                let value = part.run(context, frame)?;
                if value.is_unit() {
                    let problem =
                        Problem::new("esto vale (), que es «nada», y no se puede unir a un texto");
                    return Err(site
                        .fail(problem.hint(
                            "se puede decir qué mostrar en ese caso: ${valor ?? \"nada\"}",
                        )));
                }
                text_of(&value, (context, site.world()))
                    .and_then(|more| Ok(append_text(&mut text, &more)?))
                    .map_err(|stop| site.fail(stop))?;
            }
            Ok(text.into())
        }))
    }

    /// A set's entries have no values.
    fn table<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a Expr, Option<&'a Expr>)>,
        make: fn(Rc<Store<Table>>) -> Value,
    ) -> Lowered {
        let lower = |(key, value): (&Expr, Option<&Expr>)| {
            let (place, key) = (self.place(key.span), self.expression(key, Use::Value)?);
            Ok((
                key,
                value.map_or(Ok(constant(Dynamic::UNIT)), |value| {
                    self.expression(value, Use::Value)
                })?,
                place,
            ))
        };
        let entries = entries.map(lower).collect::<Lowered<Vec<_>>>()?;
        Ok(Node::new(move |context, frame| -> Answer {
            let mut table = Table::default();
            for (key, value, place) in &entries {
                let key = required_key(&key.run(context, frame)?, "un conjunto")
                    .map_err(|problem| at(problem, place))?;
                table.replace(key, value.run(context, frame)?);
            }
            Ok(make(Store::new(table)).into())
        }))
    }
}

fn may_have_no_answer(code: &Expr) -> bool {
    match &code.kind {
        Kind::Block(statements) => statements.is_empty(),
        Kind::If { otherwise, .. } => otherwise.is_none(),
        Kind::Switch { .. }
        | Kind::While { .. }
        | Kind::Do { .. }
        | Kind::For { .. }
        | Kind::Try { .. } => true,
        Kind::Let { .. } | Kind::Assign { .. } | Kind::Import { .. } => true,
        _ => false,
    }
}

fn value_of(literal: &Literal) -> Dynamic {
    match literal {
        Literal::Nothing => Dynamic::UNIT,
        Literal::Boolean(boolean) => (*boolean).into(),
        Literal::Integer(integer) => (*integer).into(),
        Literal::Decimal(decimal) => (*decimal).into(),
        Literal::Character(character) => (*character).into(),
        Literal::Text(text) => text.as_str().into(),
    }
}
