//! Statements in a row, branches and jumps.

use std::rc::Rc;

use super::compiler::{Compiled, Compiler};
use super::node::{Condition, Node};
use super::site::Site;
use crate::diagnostics::answers::{Lost, NoAnswer};
use crate::diagnostics::flow;
use crate::host::limits;
use crate::runtime::heap::{Answer, Code, Event, Frame, Reason, Value, is_watched, tell};
use crate::runtime::operations::{are_lookalikes, contains, equal, mistaken};
use crate::runtime::sending::Use;
use crate::syntax::{Arm, Expr, Jump, Kind, Operator};

/// A few statements are paid for by the call or the turn of the loop that they are in.
const FREE_STATEMENTS: usize = 4;

/// One of the statements before the last.
enum Step {
    Run(Code),
    /// An `if` with no `else`.
    If(Condition, Code),
    /// `if … { …; return … }` in a function's own block, or `if … { …; continue }` in a loop's.
    /// Leaving the block is all that it takes, so it needs no jump.
    Leave(Condition, Code),
}

impl Compiler {
    /// It answers what its last statement does.
    pub fn block(&mut self, statements: &[Expr], usage: Use) -> Compiled {
        self.block_left_by((usage == Use::Last).then_some(Jump::Return), statements, usage)
    }

    pub fn block_left_by(&mut self, exit: Option<Jump>, all: &[Expr], usage: Use) -> Compiled {
        let Some((last, others)) = all.split_last() else {
            return Ok(Node::Constant(Value::missing(NoAnswer::Empty)));
        };
        let (steps, last) = self.in_braces(|compiler| {
            let mut steps = Vec::new();
            for statement in others {
                steps.extend(compiler.telling_of(statement));
                steps.push(compiler.step(statement, exit)?);
            }
            steps.extend(compiler.telling_of(last));
            Compiled::Ok((steps, compiler.expression(last, usage)?))
        })?;
        if steps.is_empty() {
            return Ok(last);
        }
        let last = last.into_code();
        Ok(Node::new(move |frame| {
            if steps.len() > FREE_STATEMENTS {
                limits::spend(steps.len())?;
            }
            for step in &steps {
                match step {
                    Step::Run(statement) => statement(frame)?.discard(),
                    Step::Leave(condition, answer) if condition(frame)? => return answer(frame),
                    Step::If(condition, then) if condition(frame)? => then(frame)?.discard(),
                    Step::If(..) | Step::Leave(..) => {}
                }
            }
            last(frame)
        }))
    }

    /// Tells a watcher that a statement is about to run, if the world asks for that.
    fn telling_of(&self, statement: &Expr) -> Option<Step> {
        if !self.unit.world.tells_lines.get() {
            return None;
        }
        let place = self.place(statement.span);
        let all = self.layout.slots.iter().map(|(&id, &slot)| (slot, self.variable(id)));
        let in_sight = all.filter(|(_, variable)| statement.span.start < variable.until);
        let mut names: Vec<(usize, Rc<str>)> =
            in_sight.map(|(slot, variable)| (slot, variable.name.text.as_str().into())).collect();
        names.sort_unstable();
        Some(Step::Run(Box::new(move |frame| {
            let read = |(slot, name): &(usize, Rc<str>)| match &frame.slots[*slot] {
                Value::Variable(shared) => (name.clone(), shared.get()),
                value => (name.clone(), value.clone()),
            };
            if is_watched() {
                tell(Event::Reaches(&place, &names.iter().map(read).collect::<Vec<_>>()));
            }
            Ok(Value::Nothing)
        })))
    }

    fn step(&mut self, statement: &Expr, exit: Option<Jump>) -> Compiled<Step> {
        let unused = Use::Discard(Lost::AsStatement);
        let Kind::If { condition, then, otherwise: None } = &statement.kind else {
            return Ok(Step::Run(self.expression(statement, unused)?.into_code()));
        };
        let condition = self.condition(condition)?;
        Ok(match then.statements() {
            [before @ .., Expr { kind: Kind::Jump(jump, _), .. }] if Some(*jump) == exit => {
                let rest = match jump {
                    Jump::Return => self.expression(then, Use::Last)?,
                    _ => self.descend(|compiler| compiler.block(before, unused))?,
                };
                Step::Leave(condition, rest.into_code())
            }
            _ => Step::If(condition, self.expression(then, in_branch(unused))?.into_code()),
        })
    }

    pub fn conditional(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: Option<&Expr>,
        usage: Use,
    ) -> Compiled {
        let usage = in_branch(usage);
        let (condition, then) = (self.condition(condition)?, self.expression(then, usage)?);
        let otherwise = match otherwise {
            Some(otherwise) => self.expression(otherwise, usage)?,
            None => Node::Constant(Value::missing(NoAnswer::IfWithoutElse)),
        };
        let (then, otherwise) = (then.into_code(), otherwise.into_code());
        Ok(Node::new(move |frame| if condition(frame)? { then(frame) } else { otherwise(frame) }))
    }

    pub fn switch(&mut self, subject: &Expr, arms: &[Arm], usage: Use) -> Compiled {
        let (site, subject) = (self.site(subject.span), self.value(subject)?);
        let cases = arms.iter().map(|arm| self.case(arm, in_branch(usage)));
        let cases = cases.collect::<Compiled<Vec<Case>>>()?;
        Ok(Node::new(move |frame| {
            let (subject, mut lookalike) = (subject.run(frame)?, None);
            // The last case, `_`, has no patterns.
            for case in cases.iter().take_while(|case| !case.patterns.is_empty()) {
                if case.fits(&subject, frame, &mut lookalike)? {
                    return (case.body)(frame);
                }
            }
            match (lookalike, cases.last()) {
                (Some(found), _) => Err(site.fail(mistaken(&subject, &found))),
                (_, Some(otherwise)) if otherwise.patterns.is_empty() => (otherwise.body)(frame),
                _ => Ok(Value::missing(NoAnswer::NoCase)),
            }
        }))
    }

    fn case(&mut self, arm: &Arm, usage: Use) -> Compiled<Case> {
        let pattern = |code: &Expr| {
            let is_comparison = matches!(&code.without_parentheses().kind, Kind::Binary { operator, .. }
                if operator.is_comparison() || matches!(operator, Operator::And | Operator::Or | Operator::In | Operator::NotIn));
            Ok(Pattern { node: self.value(code)?, is_comparison, site: self.site(code.span) })
        };
        let patterns = arm.patterns.iter().map(pattern).collect::<Compiled<_>>()?;
        let guard = arm.guard.as_ref().map(|guard| self.condition(guard)).transpose()?;
        Ok(Case { patterns, guard, body: self.expression(&arm.body, usage)?.into_code() })
    }

    /// `return`, `break` and `continue`.
    pub fn jump(&mut self, jump: Jump, value: Option<&Expr>, usage: Use) -> Compiled {
        self.breaks_with_value += usize::from(jump == Jump::Break && value.is_some());
        self.layout.endings.with_gap |= jump == Jump::Return && value.is_none();
        self.layout.returns_early |= jump == Jump::Return && usage != Use::Last;
        let value = match value {
            Some(value) if jump == Jump::Return => self.expression(value, Use::Last)?,
            Some(value) => self.expression(value, Use::Answer)?,
            None => Node::Constant(Value::missing(NoAnswer::BareReturn)),
        };
        Ok(match jump {
            Jump::Return if usage == Use::Last => value,
            Jump::Return => Node::new(move |frame| Err(Reason::Return(value.run(frame)?).into())),
            Jump::Break => Node::new(move |frame| Err(Reason::Break(value.run(frame)?).into())),
            _ => Node::new(|_| Err(Reason::Continue.into())),
        })
    }
}

fn in_branch(usage: Use) -> Use {
    if usage.is_discard() { Use::Discard(Lost::AtEndOfBranch) } else { usage }
}

struct Case {
    patterns: Vec<Pattern>,
    guard: Option<Condition>,
    body: Code,
}

struct Pattern {
    node: Node,
    is_comparison: bool,
    site: Site,
}

impl Case {
    /// A pattern that only looks like the subject, as `"5"` does like 5, is left in `twin`.
    fn fits(&self, subject: &Value, frame: &mut Frame, twin: &mut Option<Value>) -> Answer<bool> {
        for Pattern { node, is_comparison, site } in &self.patterns {
            if *is_comparison && subject.boolean().is_none() {
                return Err(site.fail(flow::comparison_as_case(subject.kind())));
            }
            let pattern = node.run(frame)?;
            let is_it = match pattern {
                Value::Range(_) => contains(&pattern, subject).map(|found| found == Some(true)),
                _ => equal(&pattern, subject),
            };
            if is_it.map_err(|stop| site.fail(stop))? {
                *twin = None;
                return self.guard.as_ref().map_or(Ok(true), |guard| guard(frame));
            }
            if are_lookalikes(&pattern, subject) {
                *twin = Some(pattern);
            }
        }
        Ok(false)
    }
}
