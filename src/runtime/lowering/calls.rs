//! `doble(3)`: a call with no receiver.
//!
//! It goes to the student's function, or else to one of ours. If there is neither, it is a message
//! to its first argument, as in Rhai: `len(lista)` is `lista.len()`.

use std::rc::Rc;

use rhai::{Dynamic, EvalContext};

use super::site::{Author, Site};
use super::state::{Lowered, Lowering, Use};
use crate::runtime::dispatch;
use crate::runtime::failure::{Answer, NoAnswer, at, with_hint};
use crate::runtime::heap::{Closure, ClosureCode, Frame, Node, Variable};
use crate::runtime::inspection::comparing::{as_text, identical};
use crate::runtime::inspection::showing::echo;
use crate::runtime::library::{EVERY_VALUE, FUNCTIONS};
use crate::runtime::message::{Cache, Request, Role};
use crate::runtime::namespace::{Namespace, Overloads, choose};
use crate::runtime::numbers::{discard, whole};
use crate::runtime::operations::operate;
use crate::runtime::standard;
use crate::runtime::value::Value;
use crate::syntax::{Call, Expr, Kind, Word};
use crate::text::{Cause, Problem, fold};

struct Callee {
    name: String,
    overloads: Rc<Overloads>,
    /// Ours is called even if the student has one of this name.
    is_protected: bool,
    as_function: Cache,
    as_message: Cache,
    as_own_method: Cache,
    site: Site,
}

impl Callee {
    fn new(site: &Site, name: &str) -> Self {
        let is_teachers = site.enclosure.unit.author == Author::Teacher;
        let is_protected = is_teachers && matches!(name, "afirmar" | "nuevoOceano");
        Self {
            name: name.to_owned(),
            overloads: site.namespace().functions.of(name),
            is_protected,
            as_function: Cache::default(),
            as_message: Cache::default(),
            as_own_method: Cache::default(),
            site: site.clone(),
        }
    }

    #[inline(always)]
    fn call(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        rhai_this: Option<&Rc<Variable>>,
        arguments: &[Dynamic],
        usage: Use,
    ) -> Answer {
        let (answer, role) =
            match choose(&self.overloads, arguments.len(), None).filter(|_| !self.is_protected) {
                Some(function) => (
                    function.call(context, &Frame { rhai_this, arguments, ..Frame::default() })?,
                    Role::Run,
                ),
                None => self.call_ours(context, frame, arguments)?,
            };
        usage.check(answer, role, &self.name)
    }

    fn call_ours(
        &self,
        context: &mut EvalContext,
        frame: &Frame,
        arguments: &[Dynamic],
    ) -> Answer<(Dynamic, Role)> {
        let (world, name) = (self.site.world(), self.name.as_str());
        if matches!(name, "print" | "debug") {
            let is_students = self.site.enclosure.unit.author == Author::Student;
            world.printer.set(is_students.then_some(self.site.place.span.start));
        }
        let mut request = Request { world, name, cache: &self.as_function, role: Role::Query };
        let mut answer = request.deliver(FUNCTIONS, &(), context, arguments);
        if answer.is_none()
            && let Some((first, rest)) = arguments.split_first()
        {
            let first = Value::of(first);
            request.cache = &self.as_message;
            answer = match first.is_object() && name != "to_string" {
                true => request.deliver(EVERY_VALUE, &first, context, rest),
                false => dispatch::send(context, &mut request, &first, rest),
            };
        }
        if answer.is_none()
            && let Some(Value::Builtin(functions)) = world.functions.get().map(Value::of)
        {
            answer = functions.receive(&mut request, context, arguments);
        }
        match answer.or_else(|| self.reflect(arguments).map(Ok)) {
            Some(answer) => Ok((answer?, request.role)),
            None => ask_rhai(name, &mut arguments.to_vec())
                .unwrap_or_else(|| Err(self.site.unknown_function(frame, name, arguments).into())),
        }
    }

    /// Rhai's functions that ask about the program itself.
    fn reflect(&self, arguments: &[Dynamic]) -> Option<Dynamic> {
        let (site, name) = (&self.site, as_text(arguments.first()?)?);
        Some(match (self.name.as_str(), &arguments[1..]) {
            ("Fn", []) => function_value(site, &name),
            ("is_def_var", []) => (site.variable_names().contains(&name.to_string())
                || site.world().named(&name).is_some())
            .into(),
            ("is_def_fn", [arity]) => {
                choose(&site.namespace().functions.of(&name), whole(arity)?.try_into().ok()?, None)
                    .is_some()
                    .into()
            }
            _ => return None,
        })
    }

    /// Inside a method, the name of another one needs `this.`.
    #[inline]
    fn check_receiver(&self, frame: &Frame, arity: usize) -> Answer<()> {
        let Some(object) = frame.object else { return Ok(()) };
        let find = || object.class.find_method(&fold(&self.name), arity);
        if self.as_own_method.get(object.class.id, find).is_none() {
            return Ok(());
        }
        Err(Site::missing_receiver(
            format_args!("this.{}{}", self.name, self.site.arguments()),
            &self.name,
        )
        .into())
    }
}

/// Calls Rhai's library, and says what kind of message it turned out to be.
pub fn ask_rhai(name: &str, arguments: &mut [Dynamic]) -> Option<Answer<(Dynamic, Role)>> {
    let before = arguments.first().cloned().unwrap_or_default();
    Some(standard::call(name, arguments)?.map_err(Into::into).map(|answer| {
        let has_changed = arguments
            .first()
            .is_some_and(|after| !identical(&before, after) || before.tag() != after.tag());
        match (answer.is_unit(), has_changed || before.is_blob()) {
            (true, true) => (NoAnswer::Order.value(), Role::Order),
            (false, false) => (answer, Role::Query),
            _ => (answer, Role::OrderWithAnswer),
        }
    }))
}

/// A function that the student defined, as a value.
pub fn function_named(site: &Site, name: &str) -> Option<Dynamic> {
    site.namespace()
        .functions
        .find(name)
        .filter(|overloads| !overloads.borrow().is_empty())
        .map(|_| function_value(site, name))
}

fn function_value(site: &Site, name: &str) -> Dynamic {
    let callee = Callee::new(site, name);
    let arities: Vec<usize> =
        callee.overloads.borrow().iter().map(|function| function.routine.arity()).collect();
    let arity = arities.first().copied().filter(|_| !arities.contains(&1) || arities.len() == 1);
    let call = Rc::new(move |context: &mut EvalContext, frame: &Frame| {
        // Each call may bring another number of arguments, and so mean another message.
        callee.as_function.forget();
        callee.as_message.forget();
        callee.call(context, frame, frame.rhai_this, frame.arguments, Use::Answer)
    });
    let code = ClosureCode::Named { name: name.to_owned(), arity, call };
    Value::Block(Closure::new(code, Vec::new(), None)).into()
}

/// Runs the arguments from left to right, and hands them over.
#[inline(always)]
pub fn with_arguments<T>(
    context: &mut EvalContext,
    frame: &Frame,
    nodes: &[Node],
    take: impl FnOnce(&mut EvalContext, &[Dynamic]) -> Answer<T>,
) -> Answer<T> {
    let (mut only, mut many) = (None, None);
    let arguments: &[Dynamic] = match nodes {
        [] => &[],
        [a] => std::slice::from_ref(a.run_in_place(context, frame, &mut only)?),
        _ => many.insert(run_all(context, frame, nodes)?),
    };
    let answer = take(context, arguments);
    only.into_iter().for_each(discard);
    answer
}

fn run_all(context: &mut EvalContext, frame: &Frame, nodes: &[Node]) -> Answer<Vec<Dynamic>> {
    let mut values = Vec::with_capacity(nodes.len());
    for node in nodes {
        values.push(node.run(context, frame)?);
    }
    Ok(values)
}

impl Lowering {
    pub fn call(&mut self, code: &Expr, call: &Call, usage: Use) -> Lowered {
        let callee = Callee::new(&self.site(code), &call.name.text);
        match (call.name.text.as_str(), &call.arguments[..]) {
            _ if !call.path.is_empty() => return self.imported_call(code, call, usage),
            ("afirmar", [condition, ..]) if self.is_plain_comparison(condition) => {
                return self.assertion(callee, &call.arguments, usage);
            }
            ("take" | "set_bit" | "set_bits" | "set_tag", [first, ..])
                if let Some(location) = self.location(first) =>
            {
                // These functions of Rhai's change the variable that is their first argument.
                let arguments = self.values(&call.arguments)?;
                return Ok(Node::new(move |context, frame| {
                    let mut arguments = run_all(context, frame, &arguments)?;
                    let is_rhais = choose(&callee.overloads, arguments.len(), None).is_none();
                    let Some(answered) =
                        is_rhais.then(|| ask_rhai(&callee.name, &mut arguments)).flatten()
                    else {
                        let answer = callee.call(context, frame, None, &arguments, usage);
                        return answer.map_err(|stop| callee.site.fail(stop));
                    };
                    let (answer, _) = answered.map_err(|stop| callee.site.fail(stop))?;
                    location.write(context, frame, arguments[0].take()).map(|()| answer)
                }));
            }
            _ => {}
        }
        let (arguments, lends_variables) = (self.values(&call.arguments)?, call.lends_variables);
        Ok(Node::new(move |context, frame| {
            with_arguments(context, frame, &arguments, |context, arguments| {
                callee
                    .check_receiver(frame, arguments.len())
                    .map_err(|stop| callee.site.fail(stop))?;
                let outer = std::mem::replace(
                    &mut context.global_runtime_state_mut().always_search_scope,
                    lends_variables,
                );
                let answer = callee.call(context, frame, None, arguments, usage);
                context.global_runtime_state_mut().always_search_scope = outer;
                answer.map_err(|stop| callee.site.fail(stop))
            })
        }))
    }

    fn is_plain_comparison(&self, code: &Expr) -> bool {
        let Kind::Binary { operator, left, right, .. } = &code.kind else { return false };
        // These two have nodes of their own.
        let is_special = left.is_nothing() || right.is_nothing() || right.range_ends().is_some();
        !operator.is_lazy() && !operator.is_arithmetic() && !is_special && self.slip(code).is_none()
    }

    /// `afirmar(a == b)` shows both values when it fails.
    fn assertion(&mut self, callee: Callee, arguments: &[Expr], usage: Use) -> Lowered {
        let Kind::Binary { operator, left, right, sign } = &arguments[0].kind else {
            return self.expression(&arguments[0], usage);
        };
        let (operator, sign) = (*operator, self.place(*sign));
        let all = [&**left, right]
            .into_iter()
            .chain(&arguments[1..])
            .map(|argument| self.expression(argument, Use::Value));
        let all = all.collect::<Lowered<Vec<Node>>>()?;
        Ok(Node::new(move |context, frame| {
            let mut values = run_all(context, frame, &all)?;
            let (left, right) = (values[0].take(), values[1].take());
            values[1] = operate(operator, &left, &right, (context, callee.site.world()))
                .map_err(|stop| at(stop, &sign))?;
            let sides = || {
                format!(
                    "a la izquierda de {} hay {}, y a la derecha, {}",
                    operator.symbol(),
                    echo(&left, 200),
                    echo(&right, 200)
                )
            };
            let answer = callee.call(context, frame, None, &values[1..], usage);
            answer.map_err(|stop| callee.site.fail(with_hint(stop, sides())))
        }))
    }

    /// `aves::doble(3)`
    fn imported_call(&mut self, code: &Expr, call: &Call, usage: Use) -> Lowered {
        let (site, path, name, arguments) = (
            self.site(code),
            call.path.clone(),
            call.name.text.clone(),
            self.values(&call.arguments)?,
        );
        Ok(Node::new(move |context, frame| {
            with_arguments(context, frame, &arguments, |context, arguments| {
                let overloads = imported(&site, &path)?.functions.find(&name).unwrap_or_default();
                let is_public = overloads.borrow().iter().all(|function| {
                    !function.is_private || function.routine.arity() != arguments.len()
                });
                let missing = || {
                    let hint = (!is_public).then_some("es private: solo la usa su propio archivo");
                    site.fail(
                        Problem::new(format!("no hay una función {}", qualified(&path, &name)))
                            .maybe_hint(hint)
                            .caused_by(Cause::Missing),
                    )
                };
                let function = choose(&overloads, arguments.len(), None)
                    .filter(|_| is_public)
                    .ok_or_else(missing)?;
                let answer = function.call(context, &Frame { arguments, ..Frame::default() });
                answer
                    .and_then(|answer| usage.check(answer, Role::Run, &name))
                    .map_err(|stop| site.fail(stop))
            })
        }))
    }

    /// `aves::MAXIMO`, or Rhai's `global::MAXIMO` for a constant of this file.
    pub fn imported_value(&self, code: &Expr, path: &[Word], name: &Word) -> Node {
        let (site, path, name) = (self.site(code), path.to_vec(), name.text.clone());
        Node::new(move |_, _| {
            let value = match &path[..] {
                [only] if only.text == "global" => site
                    .namespace()
                    .constants
                    .find(&name)
                    .and_then(|constant| constant.borrow().clone()),
                _ => imported(&site, &path)?
                    .exports
                    .borrow()
                    .get(&name)
                    .map(|variable| variable.get()),
            };
            let hint = match site.world().named(&name) {
                Some(_) => Some("un objeto o una clase se nombra sin ::, en cualquier archivo"),
                None => (path[0].text != "global")
                    .then_some("un archivo solo ofrece las variables que marca con export"),
            };
            let missing = || {
                Problem::new(format!(
                    "no hay un objeto ni una variable con el nombre {}",
                    qualified(&path, &name)
                ))
            };
            value.ok_or_else(|| site.fail(missing().maybe_hint(hint).caused_by(Cause::Unknown)))
        })
    }
}

/// The file that a path of aliases leads to.
fn imported(site: &Site, path: &[Word]) -> Answer<Rc<Namespace>> {
    path.iter().try_fold(site.namespace().clone(), |namespace, Word { text, .. }| {
        let missing = || {
            Problem::new(format!("no se importó ningún archivo con el nombre {text}"))
                .hint(format!("se importa así: import \"archivo\" as {text}"))
        };
        namespace
            .imports
            .borrow()
            .get(text)
            .cloned()
            .ok_or_else(|| site.fail(missing().caused_by(Cause::Missing)))
    })
}

fn qualified(path: &[Word], name: &str) -> String {
    path.iter().map(|word| word.text.as_str()).chain([name]).collect::<Vec<_>>().join("::")
}
