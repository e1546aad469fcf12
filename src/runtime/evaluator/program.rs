//! A whole program: its definitions, which exist before it starts, and its statements.

use std::rc::Rc;

use foldhash::HashMap;

use super::compiler::{Compiled, Compiler, Layout};
use super::definitions::Plan;
use super::site::Unit;
use crate::diagnostics::answers::Lost;
use crate::diagnostics::classes::{inherits_from_itself, is_an_object};
use crate::host::{limits, stack};
use crate::runtime::heap::{Answer, Code, Frame, Reason, Value};
use crate::runtime::objects::build_if_waiting;
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Kind, Signature};

enum Statement {
    Code(Code),
    /// A position among the [`Declarations`].
    Definition(usize),
    /// It is defined before anything runs.
    Function,
}

/// A class or a named object of the top level.
struct Declaration {
    name: String,
    /// Its position among the statements.
    statement: usize,
    plan: Plan,
    /// An object is made ahead, and is built when its statement runs or when it is needed.
    made: Option<Value>,
    is_being_made: bool,
}

/// They are made before the program starts, so that they can refer to each other in any order.
#[derive(Default)]
struct Declarations {
    all: Vec<Declaration>,
    by_name: HashMap<String, Vec<usize>>,
}

/// Answers the value of the last statement.
pub fn run(unit: Unit) -> Answer {
    let (unit, mut declarations) = (Rc::new(unit), Declarations::default());
    let statements = Compiler::new(&unit).program(&mut declarations)?;
    // What each name will mean afterwards. A definition that does not get to its end must not
    // take the place of one that works.
    let mut kept: HashMap<String, Option<Value>> =
        declarations.by_name.keys().map(|name| (name.clone(), unit.world.named(name))).collect();
    let run_all = || {
        let mut last = Value::Nothing;
        for (position, statement) in statements.into_iter().enumerate() {
            if position == 0 || is_import(&unit.program.statements[position - 1]) {
                declarations.make_those_ready(&unit, position)?;
            }
            limits::spend(1)?;
            last = match statement {
                Statement::Code(code) => code(&mut Frame::outside(&mut []))?,
                Statement::Function => last,
                Statement::Definition(index) => {
                    let value = declarations.define(&unit, index)?;
                    kept.insert(declarations.all[index].name.clone(), Some(value));
                    Value::DECLARED
                }
            };
        }
        Answer::Ok(last)
    };
    let outcome = run_all();
    kept.into_iter().for_each(|(name, value)| unit.world.bind(&name, value));
    outcome.or_else(|stop| match *stop {
        Reason::Return(value) | Reason::Exit(value) => Ok(value),
        _ => Err(stop),
    })
}

fn is_import(statement: &Expr) -> bool {
    matches!(statement.kind, Kind::Import { .. })
}

impl Compiler {
    /// It also defines the functions, once everything has been compiled.
    fn program(&mut self, declarations: &mut Declarations) -> Compiled<Vec<Statement>> {
        let Unit { world, namespace, program, .. } = &*self.unit.clone();
        let last =
            program.statements.iter().rposition(|code| !matches!(code.kind, Kind::Function(_)));
        let (mut statements, mut functions) = (Vec::new(), Vec::new());
        for (position, code) in program.statements.iter().enumerate() {
            statements.push(match (&code.kind, code.defined_name()) {
                (Kind::Function(function), _) => {
                    let signature = Signature::of(program, function).into();
                    functions.push((self.routine(function, signature)?, position));
                    Statement::Function
                }
                (Kind::Object(definition) | Kind::Class(definition), Some(name)) => {
                    let (name, plan) = (name.text.clone(), self.plan(code, definition)?);
                    self.top_level.insert(name.clone(), None);
                    declarations.add(name, position, plan)
                }
                _ => {
                    let is_last = Some(position) == last;
                    let usage = if is_last { Use::Answer } else { Use::Discard(Lost::AsStatement) };
                    let node = self.expression(code, usage)?;
                    let Layout { slots_needed, .. } = std::mem::take(&mut self.layout);
                    Statement::Code(node.with_slots(0, slots_needed))
                }
            });
        }
        for (function, position) in functions {
            let home = (Rc::as_ptr(namespace).addr(), function.signature.arity());
            let key = (function.signature.name.clone(), Some(home));
            world.definitions.borrow_mut().insert(key, (program.clone(), position));
            namespace.define(function);
        }
        Ok(statements)
    }
}

impl Declarations {
    fn add(&mut self, name: String, statement: usize, plan: Plan) -> Statement {
        self.by_name.entry(name.clone()).or_default().push(self.all.len());
        self.all.push(Declaration { name, statement, plan, made: None, is_being_made: false });
        Statement::Definition(self.all.len() - 1)
    }

    /// One that inherits from outside the program waits for the imports that are above it.
    fn make_those_ready(&mut self, unit: &Unit, position: usize) -> Answer<()> {
        let statements = &unit.program.statements;
        let next_import = (position..statements.len()).find(|&index| is_import(&statements[index]));
        for index in 0..self.all.len() {
            self.make(index, self.all[index].statement < next_import.unwrap_or(usize::MAX))?;
        }
        // A name that is defined twice starts out as its first definition.
        for first in self.by_name.values().map(|all| &self.all[all[0]]) {
            if first.statement >= position && first.made.is_some() {
                unit.world.bind(&first.name, first.made.clone());
            }
        }
        Ok(())
    }

    /// `None` if it needs a class from outside the program, and may not look there yet.
    fn make(&mut self, index: usize, may_look_outside: bool) -> Answer<Option<Value>> {
        if self.all[index].made.is_none() {
            let parent = match (self.parent_of(index), &self.all[index].plan.parent) {
                (_, None) => None,
                (None, Some(_)) if !may_look_outside => return Ok(None),
                (None, Some(name)) => Some(name.find()?),
                (Some(parent), Some(name)) => {
                    let site = name.site.clone();
                    match self.make_parent(index, parent, may_look_outside) {
                        Ok(None) => return Ok(None),
                        Ok(Some(Value::Class(class))) => Some(class),
                        Ok(Some(object)) => {
                            return Err(site.fail(is_an_object(&object.to_string())));
                        }
                        Err(stop) => return Err(site.fail(stop)),
                    }
                }
            };
            let Declaration { plan, made, .. } = &mut self.all[index];
            *made = Some(match plan.blueprint.link(parent.as_ref())? {
                own if own.family.own.is_object => {
                    plan.waiting_object(&own, &Frame::outside(&mut []))
                }
                class => Value::Class(class),
            });
        }
        Ok(self.all[index].made.clone())
    }

    fn make_parent(&mut self, child: usize, parent: usize, outside: bool) -> Answer<Option<Value>> {
        if std::mem::replace(&mut self.all[child].is_being_made, true) {
            return Err(inherits_from_itself(&self.all[child].name).into());
        }
        let made = stack::with_room(|| self.make(parent, outside));
        self.all[child].is_being_made = false;
        made
    }

    /// The definition of its parent in this program: the last one above it, or else the first.
    fn parent_of(&self, index: usize) -> Option<usize> {
        let namesakes = self.by_name.get(self.all[index].plan.parent.as_ref()?.site.text())?;
        namesakes.iter().rev().find(|&&other| other < index).or(namesakes.first()).copied()
    }

    /// Runs its statement.
    fn define(&mut self, unit: &Unit, index: usize) -> Answer {
        let value = self.make(index, true)?.unwrap_or_default();
        let Declaration { name, statement, plan, .. } = &self.all[index];
        unit.world.bind(name, Some(value.clone()));
        build_if_waiting(&value).map_err(|stop| plan.site.fail(stop))?;
        unit.namespace.forget(name);
        let defined = (unit.program.clone(), *statement);
        unit.world.definitions.borrow_mut().insert((name.clone(), None), defined);
        Ok(value)
    }
}
