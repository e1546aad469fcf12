//! Where each kind of expression goes, and the checks that they all share.

use std::rc::Rc;

use rhai::ImmutableString;

use super::compiler::{Compiled, Compiler};
use super::node::Node;
use super::operators::Binary;
use crate::diagnostics::answers::{Answers, Lost, NoAnswer};
use crate::diagnostics::values;
use crate::number::Number;
use crate::runtime::heap::{Store, Table, Value};
use crate::runtime::operations::{access, append, push};
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Jump, Kind, Literal, Slip};
use crate::text::Span;

impl Compiler {
    pub fn expression(&mut self, code: &Expr, usage: Use) -> Compiled {
        let checks_stack = self.is_due_for_stack_check();
        if usage == Use::Last {
            self.note_ending(code);
        }
        let node = self.descend(|compiler| match usage {
            Use::Discard(_) if compiler.is_in_try && code.may_be_a_trial() => {
                compiler.by_kind(code, Use::Answer)
            }
            Use::Discard(lost) if code.is_only_a_value() => compiler.thrown_away(code, lost),
            Use::Value | Use::Kept if code.may_have_no_answer() => compiler.required(code, usage),
            _ => compiler.checked_for_slips(code, usage),
        })?;
        Ok(if checks_stack { node.checking_the_stack() } else { node })
    }

    pub fn value(&mut self, code: &Expr) -> Compiled {
        self.expression(code, Use::Value)
    }

    pub fn values(&mut self, all: &[Expr]) -> Compiled<Vec<Node>> {
        all.iter().map(|code| self.value(code)).collect()
    }

    fn by_kind(&mut self, code: &Expr, usage: Use) -> Compiled {
        match &code.kind {
            Kind::Literal(literal) => Ok(Node::Constant(self.literal(literal, code.span))),
            Kind::FalseTemplate { text, .. } => Ok(Node::Constant(text.as_str().into())),
            Kind::Template(parts) => self.template(parts),
            Kind::List(items) => self.list(items),
            Kind::Set(members) => self.table(members.iter().map(|it| (it, None)), Value::Set),
            Kind::Map(entries) => {
                self.table(entries.iter().map(|(key, it)| (key, Some(it))), Value::Map)
            }
            Kind::Name(name) => Ok(self.name(name, usage)),
            Kind::This => Ok(self.this(code.span)),
            Kind::Qualified { path, name } => Ok(self.imported_value(code, path, name)),
            Kind::Group(inner) => self.expression(inner, usage),
            Kind::Unary { operator, operand } => self.unary(code, *operator, operand),
            Kind::Binary { operator, left, right, sign } => {
                self.binary(Binary { operator: *operator, left, right, sign: *sign }, usage)
            }
            Kind::Index { .. } | Kind::Property { .. } => self.element_value(code, usage),
            Kind::Send { receiver, name, arguments, optional } => {
                self.send(code, receiver, name, arguments, *optional, usage)
            }
            Kind::Super { name, arguments } => self.super_send(name, arguments, usage),
            Kind::Call(call) => self.call(code, call, usage),
            Kind::New(construction) => self.construction(construction, usage),
            Kind::Closure(function) => self.closure(function),
            Kind::Object(definition) => self.object(code, definition),
            Kind::Block(statements) => self.block(statements, usage),
            Kind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise.as_deref(), usage)
            }
            Kind::Switch { subject, arms } => self.switch(subject, arms, usage),
            Kind::While { condition, body } => self.while_loop(code, condition.as_deref(), body),
            Kind::Do { body, until, condition } => self.do_loop(code, body, *until, condition),
            Kind::For { variable, counter, items, body } => {
                self.for_loop(code, *variable, *counter, items, body)
            }
            Kind::Try { body, handlers } => self.attempt(body, handlers, usage),
            Kind::Jump(Jump::Throw, value) => self.throw(code, value.as_deref()),
            Kind::Jump(jump, value) => self.jump(*jump, value.as_deref(), usage),
            Kind::Assign { target, operator, sign, value } => {
                self.assignment(target, operator.map(|it| (it, *sign)), value)
            }
            Kind::Import { path, alias } => self.import(path, alias.as_ref()),
            Kind::Export { name, alias } => Ok(self.export(name, alias.as_ref())),
            Kind::Let { variable, value, exported } => {
                let value = value.as_ref().map(|it| self.expression(it, Use::Kept)).transpose()?;
                Ok(self.declaration(*variable, value.unwrap_or(Node::NOTHING), *exported))
            }
            // These are only ever at the top level, where they are defined before anything runs.
            Kind::Function(_) | Kind::Class(_) => Ok(Node::new(|_| Ok(Value::DECLARED))),
        }
    }

    /// For code that may be the last to run in its function.
    fn note_ending(&mut self, code: &Expr) {
        let endings = &mut self.layout.endings;
        match &code.kind {
            Kind::Call(call) if call.name.text == "print" => endings.with_order = true,
            Kind::Send { .. } | Kind::Super { .. } | Kind::Call(_) => endings.with_message = true,
            Kind::Assign { .. } | Kind::Let { .. } => endings.with_order = true,
            Kind::Switch { arms, .. } => {
                endings.with_gap |= arms.iter().all(|arm| !arm.patterns.is_empty())
            }
            Kind::New(_) | Kind::Object(_) => endings.with_value = true,
            Kind::Try { .. } => {}
            _ if code.may_have_no_answer() => endings.with_gap = true,
            _ => endings.with_value |= code.is_only_a_value(),
        }
    }

    fn checked_for_slips(&mut self, code: &Expr, usage: Use) -> Compiled {
        let (name, problem) = match self.slip(code) {
            None => return self.by_kind(code, usage),
            Some(Slip { problem, if_defined: Some(name) }) => (name, problem),
            Some(Slip { problem, if_defined: None }) => {
                // Later code may name the variable of a `let`, so it needs its slot.
                self.by_kind(code, usage)?;
                return Ok(Node::failing(problem));
            }
        };
        let (is_let, is_top_level) =
            (matches!(code.kind, Kind::Let { .. }), self.section.routine.is_none());
        let (unit, node) = (self.unit.clone(), self.by_kind(code, usage)?);
        Ok(Node::new(move |frame| {
            let variable = unit.namespace.variable(&name);
            let is_slip = if is_let {
                // In a function, a `let` can hide no variable of the top level.
                is_top_level && variable.is_some_and(|top| !top.is_constant)
            } else {
                variable.is_some() || unit.world.named(&name).is_some()
            };
            if is_slip { Err(problem.clone().into()) } else { node.run_apart(frame) }
        }))
    }

    /// Messages and calls check their own answers, so that the error has their name.
    fn required(&mut self, code: &Expr, usage: Use) -> Compiled {
        let inner = if matches!(code.kind, Kind::Try { .. }) { Use::Answer } else { usage };
        let (site, node) = (self.site(code.span), self.checked_for_slips(code, inner)?);
        Ok(Node::new(move |frame| match node.run_apart(frame)? {
            Value::Missing(why @ (NoAnswer::IfWithoutElse | NoAnswer::NoCase), _)
                if usage == Use::Kept =>
            {
                Ok(Value::Missing(why, Answers::Sometimes))
            }
            value => usage.take(value, |why| site.fail(why.used("esta expresión"))),
        }))
    }

    /// It runs first, since it may have a plainer mistake, such as a name that does not exist.
    fn thrown_away(&mut self, code: &Expr, lost: Lost) -> Compiled {
        let problem = lost.expression(&self.unit.program.source, code).at(self.place(code.span));
        let node = self.expression(code, Use::Answer)?;
        Ok(Node::new(move |frame| node.run_apart(frame).and(Err(problem.clone().into()))))
    }

    fn literal(&self, literal: &Literal, span: Span) -> Value {
        match literal {
            Literal::Nothing => Value::Nothing,
            Literal::Boolean(boolean) => (*boolean).into(),
            Literal::Integer(integer) => (*integer).into(),
            // The tokenizer's float has already lost what its digits said exactly.
            Literal::Decimal(float) => {
                let digits = self.unit.program.source.at(span).replace('_', "");
                Number::parse(&digits).unwrap_or(Number::Float(*float)).into()
            }
            Literal::Character(letter) => Value::Char(*letter),
            Literal::Text(text) => text.as_str().into(),
        }
    }

    fn template(&mut self, parts: &[Expr]) -> Compiled {
        let compile = |part: &Expr| Ok((self.value(part)?, self.site(part.span)));
        let parts = parts.iter().map(compile).collect::<Compiled<Vec<_>>>()?;
        Ok(Node::new(move |frame| {
            let mut text = ImmutableString::new();
            for (part, site) in &parts {
                let value = part.run(frame)?;
                if value.is_nothing() {
                    return Err(site.fail(values::nothing_in_a_text()));
                }
                append(&mut text, &value).map_err(|stop| site.fail(stop))?;
            }
            Ok(text.into())
        }))
    }

    fn list(&mut self, items: &[Expr]) -> Compiled {
        let items = self.values(items)?;
        Ok(Node::new(move |frame| {
            let mut list = Vec::with_capacity(items.len());
            for item in &items {
                item.run(frame)?.push_onto(&mut list);
            }
            Ok(Value::List(Store::new(list.into())))
        }))
    }

    /// A set's entries have no values.
    fn table<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a Expr, Option<&'a Expr>)>,
        make: fn(Rc<Store<Table>>) -> Value,
    ) -> Compiled {
        let compile = |(key, value): (&Expr, Option<&Expr>)| {
            let (site, key) = (self.site(key.span), self.value(key)?);
            Ok((site, key, value.map_or(Ok(Node::NOTHING), |it| self.value(it))?))
        };
        let entries = entries.map(compile).collect::<Compiled<Vec<_>>>()?;
        Ok(Node::new(move |frame| {
            let table = make(Store::new(Table::default()));
            for (site, key, value) in &entries {
                let (key, value) = (key.run_apart(frame)?, value.run_apart(frame)?);
                let is_set = matches!(table, Value::Set(_));
                let added =
                    if is_set { push(&table, &key) } else { access::set(&table, &key, &value) };
                added.map_err(|stop| site.fail(stop))?;
            }
            Ok(table)
        }))
    }
}
