//! Where a piece of code is written, and the errors that need to know what is around it.

use std::rc::Rc;

use rhai::Dynamic;

use crate::host::{Files, limits};
use crate::runtime::errors::{wrong_count, wrong_kinds};
use crate::runtime::failure::{Stop, at};
use crate::runtime::heap::Frame;
use crate::runtime::library::messages_of;
use crate::runtime::namespace::Namespace;
use crate::runtime::signature::Signature;
use crate::runtime::value::{Value, noun_of, nouns};
use crate::runtime::world::World;
use crate::syntax::{Expr, Kind, Origin, Program, Variable, foreign};
use crate::text::{Cause, Place, Problem, Span, did_you_mean, listed, nearest, shorten};

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Student,
    /// The entries that grade a submission. Its functions cannot replace the product's there.
    Teacher,
}

/// A program, and what it runs in.
pub struct Unit {
    pub world: Rc<World>,
    pub namespace: Rc<Namespace>,
    pub program: Rc<Program>,
    /// Where its imports come from.
    pub files: Rc<dyn Files>,
    pub author: Author,
}

/// The part of a program that some code is in.
#[derive(Clone)]
pub struct Enclosure {
    pub unit: Rc<Unit>,
    /// The function, method or class, which sees no variable from outside. `None` at the top level.
    pub routine: Option<Span>,
    /// The id and the attributes of the object or class.
    pub definition: Option<(usize, Rc<[String]>)>,
}

#[derive(Clone)]
pub struct Site {
    pub enclosure: Rc<Enclosure>,
    /// What an error points at.
    pub place: Place,
    /// Where the whole expression ends.
    pub end: usize,
}

impl Site {
    pub fn world(&self) -> &Rc<World> {
        &self.enclosure.unit.world
    }

    pub fn namespace(&self) -> &Rc<Namespace> {
        &self.enclosure.unit.namespace
    }

    #[cold]
    pub fn fail(&self, stop: impl Into<Stop>) -> Stop {
        at(stop, &self.place)
    }

    /// The variables declared before this point, and whether each is in sight.
    fn variables(&self) -> impl Iterator<Item = (&Variable, bool)> {
        let (here, variables) = (self.place.span.start, &self.enclosure.unit.program.variables);
        // Looking through them is work, which a program that catches the error could repeat.
        let _ = limits::spend(variables.len() / 4);
        let first = self.enclosure.routine.map_or(0, |routine| routine.start);
        variables.iter().map(move |variable| {
            (variable, (first..here).contains(&variable.name.span.start) && here < variable.until)
        })
    }

    /// The variables and constants that this code can use.
    pub fn variable_names(&self) -> Vec<String> {
        let local = self
            .variables()
            .filter(|(_, visible)| *visible)
            .map(|(variable, _)| variable.name.text.clone());
        let top = self.namespace().variables.borrow();
        let top = top
            .iter()
            .filter(|(_, top)| top.is_constant || self.enclosure.routine.is_none())
            .map(|(name, _)| name.clone());
        local.chain(top).collect()
    }

    /// In `lista.filter(x > 1)`, the name was meant to be the parameter of a block.
    fn meant_as_parameter(&self, name: &str) -> Option<String> {
        let (program, here) = (&self.enclosure.unit.program, self.place.span.start);
        let around = |code: &&Expr| code.span.range().contains(&here);
        let takes_a_block = |message: &str| {
            messages_of(nouns::LIST)
                .iter()
                .any(|known| known.name == message && known.parameters == ["f"])
        };
        let path = std::iter::successors(program.statements.iter().find(around), |code| {
            code.children().into_iter().find(around)
        });
        let hint = |code: &Expr| match &code.kind {
            Kind::Send { name: message, arguments, .. }
                if let [only] = &arguments[..]
                    && around(&only)
                    && takes_a_block(&message.text) =>
            {
                let is_expression = !matches!(only.kind, Kind::Closure(_) | Kind::Name(_));
                Some(is_expression.then(|| {
                    format!(
                        "un bloque empieza con su parámetro entre barras: {}(|{name}| {})",
                        message.text,
                        shorten(program.source.at(only.span), 40)
                    )
                }))
            }
            _ => None,
        };
        path.filter_map(hint).last()?
    }

    pub fn unknown_name(&self, frame: &Frame, is_assigned: bool) -> Stop {
        let name = self.place.text();
        let attributes: Vec<String> = frame
            .object
            .iter()
            .flat_map(|this| &this.class.attributes)
            .map(|it| it.name.clone())
            .collect();
        if attributes.iter().any(|attribute| attribute == name) {
            let problem = Problem::new(format!("{name} es un atributo, y le falta this"))
                .hint(format!("se escribe this.{name}"));
            return self.fail(problem.caused_by(Cause::Unknown));
        }
        let misspelt = || {
            let named = self.world().all_named().into_iter().map(|(name, _)| name);
            let known: Vec<String> =
                self.variable_names().into_iter().chain(named).chain(attributes.clone()).collect();
            let meant = nearest(name, known.iter().filter(|known| *known != name), |known| known)?;
            Some(did_you_mean(format_args!(
                "{}{meant}",
                if attributes.contains(meant) { "this." } else { "" }
            )))
        };
        let is_receiver = self.place.source.text[self.place.span.end..].starts_with('.');
        let undeclared = || format!("una variable nueva se declara con let: let {name} = …");
        let undefined = || {
            format!(
                "si es un objeto, falta definirlo, con objeto {name} {{ … }}, o cargar su archivo"
            )
        };
        let hint = (foreign::word(name).map(str::to_owned))
            .or_else(|| self.meant_as_parameter(name))
            .or_else(|| self.out_of_sight(name))
            .or_else(|| self.imported(name))
            .or_else(misspelt)
            .or_else(|| is_assigned.then(undeclared))
            .or_else(|| self.receivers(frame, name, None).map(did_you_mean))
            .or_else(|| is_receiver.then(undefined));
        let problem =
            Problem::new(format!("no hay un objeto ni una variable con el nombre {name}"));
        self.fail(problem.maybe_hint(hint).caused_by(Cause::Unknown))
    }

    /// The name is that of an imported file, or of something in one.
    fn imported(&self, name: &str) -> Option<String> {
        let aliases = self.namespace().imports.borrow();
        if aliases.contains_key(name) {
            return Some(format!("{name} es un archivo importado, y lo suyo se pide con {name}::"));
        }
        let files = self.world().imported.borrow();
        let has_function =
            |namespace: &Namespace| namespace.signatures().iter().any(|it| it.name == name);
        let mut others =
            files.values().filter(|namespace| !Rc::ptr_eq(namespace, self.namespace()));
        let file = others
            .find(|namespace| has_function(namespace) || namespace.variable(name).is_some())?;
        let alias = aliases.iter().filter(|(_, it)| Rc::ptr_eq(it, file)).map(|(it, _)| it).min();
        Some(match alias {
            Some(alias) => format!("está en otro archivo: se escribe {alias}::{name}"),
            None => {
                format!("está en otro archivo: con import \"archivo\" as otro, es otro::{name}")
            }
        })
    }

    /// The variable exists, but not here.
    fn out_of_sight(&self, name: &str) -> Option<String> {
        let (here, routine) = (self.place.span.start, self.enclosure.routine);
        let namesakes: Vec<&Variable> = self
            .variables()
            .map(|(variable, _)| variable)
            .filter(|it| it.name.text == name)
            .collect();
        let is_near = |variable: &&Variable| {
            routine.is_none_or(|routine| routine.range().contains(&variable.name.span.start))
        };
        let surrounds = |variable: &&Variable| {
            variable.block == 0 || (variable.name.span.start..variable.until).contains(&here)
        };
        if namesakes.iter().any(|variable| {
            is_near(variable) && variable.origin != Origin::Parameter
                || variable.origin == Origin::Const
        }) {
            Some(format!("{name} solo existe después de declararse, y dentro de las mismas llaves"))
        } else if routine.is_some()
            && (namesakes.iter().any(surrounds) || self.namespace().variable(name).is_some())
        {
            let hint = "un método o una función no ve las variables de afuera: el valor puede \
                        llegar como argumento, guardarse en un atributo, o ser una const de \
                        afuera de todo";
            Some(hint.to_owned())
        } else {
            None
        }
    }

    /// `pepita.comer(alpiste)`, for the objects that understand the message.
    fn receivers(&self, frame: &Frame, name: &str, arguments: Option<&str>) -> Option<String> {
        let this = frame.object.cloned().map(|object| ("this".to_owned(), Value::Own(object)));
        let sent = |(receiver, object): (String, Value)| {
            let message = object.methods().into_iter().find(|message| message.is(name))?;
            Some(arguments.map_or_else(
                || format!("{receiver}.{message}"),
                |arguments| format!("{receiver}.{name}{arguments}"),
            ))
        };
        let others = || {
            Some(
                self.world()
                    .objects()
                    .into_iter()
                    .filter_map(sent)
                    .take(3)
                    .collect::<Vec<_>>()
                    .join(" o "),
            )
        };
        this.and_then(sent).or_else(others).filter(|all| !all.is_empty())
    }

    /// `(alpiste)`, as written after the name.
    pub fn arguments(&self) -> String {
        let written = &self.place.source.text[self.place.span.end.min(self.end)..self.end];
        if written.is_empty() || written.len() > 80 || written.contains('\n') {
            "(…)".to_owned()
        } else {
            written.to_owned()
        }
    }

    pub fn missing_receiver(meant: impl std::fmt::Display, name: &str) -> Problem {
        Problem::new(format!("al mensaje {name} le falta el objeto que lo recibe"))
            .hint(did_you_mean(meant))
            .caused_by(Cause::Missing)
    }

    pub fn unknown_function(&self, frame: &Frame, name: &str, arguments: &[Dynamic]) -> Problem {
        let functions = [self.namespace().signatures(), self.world().builtin_functions()].concat();
        if let Some(problem) = wrong_count(&functions, name, arguments) {
            return problem;
        }
        let (written, first) = (self.arguments(), arguments.first().map(Value::of));
        if let Some(Value::Class(class)) = self.world().named(name).as_ref().map(Value::of) {
            let problem = Problem::new(format!("para crear un objeto {class} falta nuevo"));
            return problem
                .hint(format!("se escribe {}", class.construction()))
                .caused_by(Cause::Missing);
        }
        if self.variable_names().iter().any(|variable| variable == name) {
            let problem = Problem::new(format!("{name} es una variable, no una función"));
            return problem
                .hint(format!("si guarda un bloque, se ejecuta con {name}.call{written}"))
                .caused_by(Cause::Missing);
        }
        let fits = |message: &&Signature| {
            message.is(name) && message.parameters.len() + 1 == arguments.len()
        };
        let known = first.iter().flat_map(Value::messages).collect::<Vec<_>>();
        if let (Some(object), Some(message)) =
            (first.as_ref().filter(|first| first.is_object()), known.iter().find(fits))
        {
            let rest = written.split_once(", ").map_or(")", |(_, rest)| rest);
            let receiver = written
                .trim_matches(['(', ')'])
                .split(',')
                .next()
                .filter(|it| it.chars().all(char::is_alphanumeric));
            let meant = receiver.map_or_else(
                || format!("{object}.{message}"),
                |receiver| format!("{receiver}.{name}({rest}"),
            );
            return Self::missing_receiver(meant, name);
        }
        if let Some(meant) = self.receivers(frame, name, Some(&written)) {
            return Self::missing_receiver(meant, name);
        }
        let on_text = first.is_some_and(|first| first.noun() == nouns::TEXT);
        let hint = match name {
            "int" | "to_int" if on_text => {
                Some(format!("un texto se vuelve número con parse_int{written}"))
            }
            "max" | "min" if arguments.len() > 2 => {
                Some(format!("entre varios valores se usa una lista: [a, b, c].{name}()"))
            }
            "round" | "abs" | "sqrt" | "floor" | "len" => return wrong_kinds(name, arguments),
            _ => foreign::word(name)
                .map(str::to_owned)
                .or_else(|| self.imported(name))
                .or_else(|| nearest(name, &functions, |function| &function.name).map(did_you_mean)),
        };
        let kinds: Vec<&str> = arguments.iter().map(noun_of).collect();
        let with = if kinds.is_empty() {
            String::new()
        } else {
            format!(" que reciba {}", listed(&kinds))
        };
        Problem::new(format!("no hay una función {}{with}", shorten(name, 80)))
            .maybe_hint(hint)
            .caused_by(Cause::Missing)
    }
}
