//! A whole program: its definitions, which exist before it starts, its statements and its imports.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, EvalContext};

use super::bridge;
use super::definitions::ClassName;
use super::locations::Location;
use super::site::{Site, Unit};
use super::state::{Lowered, Lowering, Use, constant};
use crate::host::stack;
use crate::runtime::classes::{Blueprint, complete};
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::heap::{Class, FirstValue, Frame, Instance, Node, Variable, deeper};
use crate::runtime::inspection::comparing::as_text;
use crate::runtime::namespace::{Function, Namespace};
use crate::runtime::value::{Value, noun_of};
use crate::syntax::{Expr, Kind, Name, Word, parse};
use crate::text::{Cause, Problem};

enum Statement {
    Code(Node),
    /// A position among the [`Declarations`].
    Definition(usize),
}

/// A class or a named object of the top level.
struct Declaration {
    name: String,
    /// Its position among the statements.
    statement: usize,
    blueprint: Blueprint,
    parent: Option<ClassName>,
    site: Site,
    /// An object is made ahead, and gets its first values when its statement runs.
    made: Option<(Value, Vec<FirstValue>)>,
    is_being_made: bool,
}

/// They are made before the program starts, so that they can refer to each other in any order.
#[derive(Default)]
struct Declarations {
    all: Vec<Declaration>,
    by_name: HashMap<String, Vec<usize>>,
}

/// Answers the value of the last statement.
pub fn run(context: &mut EvalContext, unit: Unit) -> Answer {
    let unit = Rc::new(unit);
    let (mut lowering, mut declarations) = (Lowering::new(&unit), Declarations::default());
    let statements = lowering.program(&mut declarations)?;
    // What each name will mean afterwards. A definition that does not get to its end must not
    // take the place of one that works.
    let mut kept: HashMap<String, Option<Dynamic>> =
        declarations.by_name.keys().map(|name| (name.clone(), unit.world.named(name))).collect();
    let mut run_all = || {
        let mut last = Dynamic::UNIT;
        for (position, statement) in statements.iter().enumerate() {
            if position == 0 || is_import(&unit.program.statements[position - 1]) {
                declarations.make_those_ready(&unit, position)?;
            }
            last = match statement {
                Statement::Code(node) => node.run(context, &Frame::default())?,
                Statement::Definition(index) => {
                    let (name, value) = declarations.define(context, *index)?;
                    kept.insert(name, Some(value.into()));
                    NoAnswer::Declaration.value()
                }
            };
        }
        Ok(last)
    };
    let outcome: Answer = run_all();
    kept.iter().for_each(|(name, value)| unit.world.bind(name, value.as_ref().map(Value::of)));
    outcome.or_else(|stop| match *stop {
        EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => Ok(value),
        _ => Err(stop),
    })
}

fn is_import(statement: &Expr) -> bool {
    matches!(statement.kind, Kind::Import { .. })
}

impl Declarations {
    /// One that inherits from outside the program waits for the imports that are above it.
    fn make_those_ready(&mut self, unit: &Unit, position: usize) -> Answer<()> {
        let statements = &unit.program.statements;
        let next_import = (position..statements.len())
            .find(|&index| is_import(&statements[index]))
            .unwrap_or(usize::MAX);
        for index in 0..self.all.len() {
            self.make(index, self.all[index].statement < next_import)?;
        }
        // A name that is defined twice starts out as its first definition.
        for first in self
            .by_name
            .values()
            .map(|all| &self.all[all[0]])
            .filter(|first| first.statement >= position)
        {
            first
                .made
                .iter()
                .for_each(|(value, _)| unit.world.bind(&first.name, Some(value.clone())));
        }
        Ok(())
    }

    /// `None` if it needs a class from outside the program, and may not look there yet.
    fn make(&mut self, index: usize, may_look_outside: bool) -> Answer<Option<Value>> {
        if let Some((value, _)) = &self.all[index].made {
            return Ok(Some(value.clone()));
        }
        let parent = match (self.parent_of(index), &self.all[index].parent) {
            (_, None) => None,
            (None, Some(_)) if !may_look_outside => return Ok(None),
            (None, Some(name)) => Some(name.find()?),
            (Some(parent), Some(_)) => match self.make_parent(index, parent, may_look_outside)? {
                None => return Ok(None),
                class => class,
            },
        };
        let Declaration { blueprint, made, .. } = &mut self.all[index];
        let (class, first_values) = blueprint.link(parent.as_ref())?;
        let value = if blueprint.is_object {
            Value::Own(Instance::new(&class))
        } else {
            Value::Class(class)
        };
        Ok(Some(made.insert((value, first_values)).0.clone()))
    }

    fn make_parent(
        &mut self,
        child: usize,
        parent: usize,
        may_look_outside: bool,
    ) -> Answer<Option<Rc<Class>>> {
        let site = self.all[child]
            .parent
            .as_ref()
            .map_or(&self.all[child].site, |parent| &parent.site)
            .clone();
        if std::mem::replace(&mut self.all[child].is_being_made, true) {
            let problem =
                Problem::new(format!("{} termina heredando de sí misma", self.all[child].name));
            return Err(site.fail(
                problem.hint("al subir de madre en madre hay que llegar a una clase que no herede"),
            ));
        }
        let made = stack::with_room(|| self.make(parent, may_look_outside))?;
        self.all[child].is_being_made = false;
        match made {
            Some(Value::Class(class)) => Ok(Some(class)),
            Some(object) => Err(site.fail(ClassName::an_object(&object.to_string()))),
            None => Ok(None),
        }
    }

    /// The definition of its parent in this program: the last one above it, or else the first.
    fn parent_of(&self, index: usize) -> Option<usize> {
        let namesakes = self.by_name.get(self.all[index].parent.as_ref()?.site.place.text())?;
        namesakes.iter().rev().find(|&&other| other < index).or(namesakes.first()).copied()
    }

    /// Runs its statement.
    fn define(&mut self, context: &mut EvalContext, index: usize) -> Answer<(String, Value)> {
        let value = self.make(index, true)?.unwrap_or(Value::Plain(Dynamic::UNIT));
        let Declaration { name, statement, site, made, .. } = &self.all[index];
        site.world().bind(name, Some(value.clone()));
        if let (Value::Own(object), Some((_, first_values))) = (&value, made) {
            complete(context, &Frame::default(), object.clone(), first_values)
                .map_err(|stop| site.fail(stop))?;
        }
        site.namespace().forget(name);
        site.world().note_definition(name, None, (site.enclosure.unit.program.clone(), *statement));
        Ok((name.clone(), value))
    }
}

impl Lowering {
    /// It also defines the functions, once everything has been lowered.
    fn program(&mut self, declarations: &mut Declarations) -> Lowered<Vec<Statement>> {
        let Unit { world, namespace, program, .. } = &*self.unit.clone();
        let last_code = program
            .statements
            .iter()
            .rposition(|statement| !matches!(statement.kind, Kind::Function(_)));
        let (mut statements, mut functions) = (Vec::new(), Vec::new());
        for (position, code) in program.statements.iter().enumerate() {
            match (&code.kind, code.defined_name()) {
                (Kind::Function(function), _) => {
                    let (routine, receiver_type) =
                        (self.routine(function, None)?.into(), function.receiver_type.clone());
                    functions.push((
                        Function { routine, receiver_type, is_private: function.is_private },
                        position,
                    ));
                    statements.extend(
                        last_code
                            .is_some_and(|last| position < last)
                            .then(|| Statement::Code(constant(Dynamic::UNIT))),
                    );
                }
                (
                    Kind::Object(definition) | Kind::Class(definition),
                    Some(Word { text: name, .. }),
                ) => {
                    let parent =
                        definition.parent.as_ref().map(|parent| self.class_name(&parent.class));
                    let (blueprint, site) = (self.blueprint(code, definition)?, self.site(code));
                    self.top_level.insert(name.clone(), None);
                    statements.push(Statement::Definition(declarations.all.len()));
                    declarations
                        .by_name
                        .entry(name.clone())
                        .or_default()
                        .push(declarations.all.len());
                    declarations.all.push(Declaration {
                        name: name.clone(),
                        statement: position,
                        blueprint,
                        parent,
                        site,
                        made: None,
                        is_being_made: false,
                    });
                }
                _ => {
                    let node = self.expression(
                        code,
                        if Some(position) == last_code { Use::Answer } else { Use::Discard },
                    )?;
                    statements.push(Statement::Code(bridge::node(world, bridge::statement(node))));
                }
            }
        }
        for (function, position) in functions {
            world.note_definition(
                &function.routine.signature.name,
                Some((namespace, function.routine.arity())),
                (program.clone(), position),
            );
            namespace.define(function);
        }
        Ok(statements)
    }

    pub fn import(&mut self, path: &Expr, alias: Option<&Word>) -> Lowered {
        let (site, path, alias) = (
            self.site(path),
            self.expression(path, Use::Value)?,
            alias.map(|alias| alias.text.clone()),
        );
        Ok(Node::new(move |context, frame| {
            let path = path.run(context, frame)?;
            let wrong = || {
                site.fail(
                    Problem::new(format!("aquí hace falta un texto, y hay {}", noun_of(&path)))
                        .hint("se escribe import \"archivo\""),
                )
            };
            let path = as_text(&path).ok_or_else(wrong)?;
            let namespace = deeper(context, |context| {
                load(context, &site.enclosure.unit, &site.place.source.imported(&path))
            });
            let namespace = namespace.map_err(|stop| site.fail(stop))?;
            site.namespace()
                .imports
                .borrow_mut()
                .extend(alias.clone().map(|alias| (alias, namespace)));
            Ok(NoAnswer::Declaration.value())
        }))
    }

    pub fn export(&mut self, name: &Name, alias: Option<&Word>) -> Node {
        let (location, alias, namespace) = (
            self.locate(name),
            alias.unwrap_or(&name.word).text.clone(),
            self.unit.namespace.clone(),
        );
        Node::new(move |context, frame| {
            let variable = match &location {
                Location::TopLevel(variable) => variable.clone(),
                other => Variable::new(other.look(context, frame, Dynamic::clone)?),
            };
            namespace.exports.borrow_mut().insert(alias.clone(), variable);
            Ok(NoAnswer::Declaration.value())
        })
    }
}

/// Each file runs once. It counts as loaded from the start, so two files may import each other.
fn load(context: &mut EvalContext, importer: &Unit, path: &Path) -> Answer<Rc<Namespace>> {
    let Unit { world, files, author, .. } = importer;
    let key = files.locate(path).unwrap_or_default();
    if let Some(namespace) = world.imported.borrow().get(&key) {
        return Ok(namespace.clone());
    }
    let source =
        files.read_source(path).map_err(|error| Problem::from(error).caused_by(Cause::Missing))?;
    let (program, namespace) = (Rc::new(parse(&source)?), Rc::<Namespace>::default());
    world.homes.borrow_mut().push(namespace.clone());
    world.imported.borrow_mut().insert(key.clone(), namespace.clone());
    let outcome = run(
        context,
        Unit {
            world: world.clone(),
            namespace: namespace.clone(),
            program,
            files: files.clone(),
            author: *author,
        },
    );
    outcome.map(|_| namespace).inspect_err(|_| drop(world.imported.borrow_mut().remove(&key)))
}
