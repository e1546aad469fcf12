//! A name that means nothing where it is written.

use std::fmt::Display;
use std::rc::Rc;

use super::classes::is_an_object;
use super::messages::{Receiver, listed_types, wrong_count, wrong_types};
use super::{left_to_rhai, only_in_rhai};
use crate::syntax::{Expr, Family, Kind, Origin, Program, Signature, Type, Variable, foreign};
use crate::text::{Cause, Problem, Span, did_you_mean, nearest, shorten};

/// What exists outside the code that has the mistake.
pub trait Known {
    /// The top-level variables, and whether each is a constant.
    fn variables(&self) -> Vec<(String, bool)>;
    /// The objects that have a name.
    fn objects(&self) -> Vec<String>;
    fn classes(&self) -> Vec<Rc<Family>>;
    fn functions(&self) -> Vec<Signature>;
    /// A few named objects that understand a message of this name, each with that message.
    fn understanding(&self, message: &str) -> Vec<(String, Signature)>;
    /// Whether a list's message of this name takes a block.
    fn takes_a_block(&self, message: &str) -> bool;
    fn imported(&self, name: &str) -> Option<Imported>;
}

/// What a name has to do with the imports.
pub enum Imported {
    /// It is the alias of a file.
    Alias,
    /// It is in a file, which may have an alias.
    Inside(Option<String>),
}

/// A name, and all that is around it.
pub struct Mention<'a> {
    pub program: &'a Program,
    pub span: Span,
    /// The function, method or class that it is in, which sees no variable from outside.
    pub routine: Option<Span>,
    /// What `this` is there.
    pub this: Option<&'a Family>,
    pub known: &'a dyn Known,
}

impl Mention<'_> {
    fn name(&self) -> &str {
        self.program.source.at(self.span)
    }

    pub fn unknown_name(&self, is_assigned: bool) -> Problem {
        let name = self.name();
        if self.this.is_some_and(|this| this.attribute(name).is_some()) {
            return Problem::new(format!("{name} es un atributo, y le falta this"))
                .hint(format!("se escribe this.{name}"))
                .caused_by(Cause::Unknown);
        }
        let is_receiver = self.program.source.text[self.span.end..].starts_with('.');
        let undeclared = format!("una variable nueva se declara con let: let {name} = …");
        let undefined = format!(
            "si es un objeto, falta definirlo, con objeto {name} {{ … }}, o cargar su archivo"
        );
        let hint = (foreign::word(name).map(str::to_owned))
            .or_else(|| self.meant_as_file())
            .or_else(|| self.meant_as_parameter())
            .or_else(|| self.out_of_sight())
            .or_else(|| self.in_another_file("; una variable no se comparte, pero una const sí"))
            .or_else(|| self.meant_as_call())
            .or_else(|| self.misspelt())
            .or(is_assigned.then_some(undeclared))
            .or_else(|| self.receivers(None).map(did_you_mean))
            .or(is_receiver.then_some(undefined));
        Problem::new(format!("no hay un objeto ni una variable con el nombre {name}"))
            .maybe_hint(hint)
            .caused_by(Cause::Unknown)
    }

    pub fn unknown_class(&self) -> Problem {
        let name = self.name();
        if self.known.objects().iter().any(|object| object == name) {
            return is_an_object(name);
        }
        let defined = self.known.classes().into_iter().map(|class| class.short_name().to_owned());
        let written = self.program.statements.iter().filter(|it| matches!(it.kind, Kind::Class(_)));
        let written = written.filter_map(Expr::defined_name).map(|word| word.text.clone());
        let others = defined.chain(written).filter(|other| other != name);
        Problem::new(format!("no hay una clase con el nombre {name}"))
            .hint(format!("se define con clase {name} {{ … }}, o se importa antes su archivo"))
            .maybe_hint(nearest(name, others, |other| other).map(did_you_mean))
            .maybe_hint(foreign::word(name))
            .caused_by(Cause::Unknown)
    }

    /// The call ends at `end`. `first` is its first argument, if that is known.
    pub fn unknown_function(
        &self,
        end: usize,
        arguments: &[Type],
        first: Option<&Receiver>,
    ) -> Problem {
        let with = match arguments {
            [] => String::new(),
            _ => format!(" que reciba {}", listed_types(arguments)),
        };
        self.no_function(end, arguments, first, &with)
    }

    /// The same, when only the number of the arguments is known.
    pub fn unknown_call(&self, end: usize, count: usize) -> Problem {
        self.no_function(end, &vec![Type::Object; count], None, "")
    }

    fn no_function(
        &self,
        end: usize,
        arguments: &[Type],
        first: Option<&Receiver>,
        with: &str,
    ) -> Problem {
        let (name, functions, written) = (self.name(), self.known.functions(), self.arguments(end));
        if let Some(problem) =
            wrong_count(&functions, name, arguments).or_else(|| left_to_rhai(name))
        {
            return problem;
        }
        if let Some(class) = self.known.classes().iter().find(|class| class.short_name() == name) {
            return Problem::new(format!("para crear un objeto {name} falta nuevo"))
                .hint(format!("se escribe {}", class.construction()))
                .caused_by(Cause::Missing);
        }
        if self.variables_in_sight().iter().any(|variable| variable == name) {
            return Problem::new(format!("{name} es una variable, no una función"))
                .hint(format!("si guarda un bloque, se ejecuta con {name}.call{written}"))
                .caused_by(Cause::Missing);
        }
        let as_message = first.and_then(|first| self.sent_to(first, &written, arguments.len() - 1));
        if let Some(meant) = as_message.or_else(|| self.receivers(Some(&written))) {
            return missing_receiver(name, meant);
        }
        let hint = match name {
            "int" | "to_int" if arguments.first() == Some(&Type::Text) => {
                Some(format!("un texto se vuelve número con parse_int{written}"))
            }
            "max" | "min" if arguments.len() > 2 => {
                Some(format!("entre varios valores se usa una lista: [a, b, c].{name}()"))
            }
            "round" | "abs" | "sqrt" | "floor" | "len" => return wrong_types(name, arguments),
            "take" if arguments.len() == 1 => {
                return only_in_rhai(
                    "take(variable)",
                    "aquí se lee la variable, y se le asigna ()",
                );
            }
            _ => (foreign::word(name).map(str::to_owned))
                .or_else(|| self.in_another_file(""))
                .or_else(|| nearest(name, &functions, |function| &function.name).map(did_you_mean)),
        };
        Problem::new(format!("no hay una función {}{with}", shorten(name, 80)))
            .maybe_hint(hint)
            .caused_by(Cause::Missing)
    }

    /// A call that ends at `end`, to what is really one of the object's own methods.
    pub fn lacks_this(&self, end: usize) -> Problem {
        missing_receiver(self.name(), format_args!("this.{}{}", self.name(), self.arguments(end)))
    }

    /// `(alpiste)`, as written after the name.
    fn arguments(&self, end: usize) -> String {
        let written = &self.program.source.text[self.span.end.min(end)..end];
        let is_quotable = (1..=80).contains(&written.len()) && !written.contains('\n');
        if is_quotable { written } else { "(…)" }.to_owned()
    }

    /// From `comer(pepita, mijo)` to `pepita.comer(mijo)`.
    fn sent_to(&self, first: &Receiver, written: &str, arity: usize) -> Option<String> {
        let name = self.name();
        let message = first.messages.iter().find(|it| it.is(name) && it.arity() == arity)?;
        let receiver = written.trim_matches(['(', ')']).split(',').next()?;
        let rest = written.split_once(", ").map_or(")", |(_, rest)| rest);
        match first.kind {
            Type::Object if receiver.chars().all(char::is_alphanumeric) => {
                Some(format!("{receiver}.{name}({rest}"))
            }
            Type::Object => Some(format!("{}.{message}", first.name)),
            _ => None,
        }
    }

    /// `pepita.comer(alpiste)`, for the objects that understand the name as a message.
    fn receivers(&self, arguments: Option<&str>) -> Option<String> {
        let name = self.name();
        let sent = |receiver: &str, message: &Signature| match arguments {
            Some(arguments) => format!("{receiver}.{name}{arguments}"),
            None => format!("{receiver}.{message}"),
        };
        let mut own = self.this.into_iter().flat_map(Family::messages);
        if let Some(message) = own.find(|message| message.is(name)) {
            return Some(sent("this", message));
        }
        let others = self.known.understanding(name);
        let others: Vec<String> = others.iter().map(|(it, message)| sent(it, message)).collect();
        (!others.is_empty()).then(|| others.join(" o "))
    }

    fn variables_in_sight(&self) -> Vec<String> {
        let (first, here) = (self.routine.map_or(0, |routine| routine.start), self.span.start);
        let is_open =
            |it: &&Variable| (first..here).contains(&it.name.span.start) && here < it.until;
        let local = self.program.variables.iter().filter(is_open).map(|it| it.name.text.clone());
        let top = self.known.variables().into_iter();
        let top = top.filter(|(_, is_constant)| *is_constant || self.routine.is_none());
        local.chain(top.map(|(name, _)| name)).collect()
    }

    fn misspelt(&self) -> Option<String> {
        let classes = self.known.classes().into_iter().map(|class| class.short_name().to_owned());
        let bare = self.variables_in_sight().into_iter().chain(classes).chain(self.known.objects());
        let attributes = self.this.into_iter().flat_map(Family::attributes);
        let all =
            bare.map(|name| ("", name)).chain(attributes.map(|it| ("this.", it.name.clone())));
        let others = all.filter(|(_, other)| other != self.name());
        let (prefix, meant) = nearest(self.name(), others, |(_, other)| other)?;
        Some(did_you_mean(format_args!("{prefix}{meant}")))
    }

    fn meant_as_file(&self) -> Option<String> {
        (self.program.source.text[..self.span.start].trim_end().ends_with("import"))
            .then(|| format!("el archivo va entre comillas: import \"{}\"", self.name()))
    }

    fn meant_as_call(&self) -> Option<String> {
        let function = self.known.functions().into_iter().find(|it| it.name == self.name())?;
        Some(format!("si es la función, lleva paréntesis: {function}"))
    }

    /// In `lista.filter(x > 1)`, the name was meant to be the parameter of a block.
    fn meant_as_parameter(&self) -> Option<String> {
        let around = |code: &&Expr| code.span.range().contains(&self.span.start);
        let outermost = self.program.statements.iter().find(around);
        let path =
            std::iter::successors(outermost, |code| code.children().into_iter().find(around));
        let blocks = path.filter_map(|code| match &code.kind {
            Kind::Send { name, arguments, .. }
                if let [only] = &arguments[..]
                    && around(&only)
                    && self.known.takes_a_block(&name.text) =>
            {
                Some((&name.text, only))
            }
            _ => None,
        });
        let (message, block) = blocks.last()?;
        if matches!(block.kind, Kind::Closure(_) | Kind::Name(_)) {
            return None;
        }
        let (name, body) = (self.name(), shorten(self.program.source.at(block.span), 40));
        Some(format!("un bloque empieza con su parámetro entre barras: {message}(|{name}| {body})"))
    }

    /// The variable exists, but not here.
    fn out_of_sight(&self) -> Option<String> {
        let (name, here) = (self.name(), self.span.start);
        let mut namesakes = self.program.variables.iter().filter(|it| it.name.text == name);
        let is_near = |it: &Variable| {
            self.routine.is_none_or(|all| all.range().contains(&it.name.span.start))
        };
        let surrounds =
            |it: &Variable| it.block == 0 || (it.name.span.start..it.until).contains(&here);
        if namesakes
            .clone()
            .any(|it| it.origin == Origin::Const || is_near(it) && it.origin != Origin::Parameter)
        {
            return Some(format!(
                "{name} solo existe después de declararse, y dentro de las mismas llaves"
            ));
        }
        let is_outside =
            namesakes.any(surrounds) || self.known.variables().iter().any(|(it, _)| it == name);
        (self.routine.is_some() && is_outside).then(|| {
            "un método o una función no ve las variables de afuera: el valor puede llegar como \
             argumento, guardarse en un atributo, o ser una const de afuera de todo"
                .to_owned()
        })
    }

    fn in_another_file(&self, caveat: &str) -> Option<String> {
        let name = self.name();
        Some(match self.known.imported(name)? {
            Imported::Alias => {
                format!("{name} es un archivo importado, y lo suyo se pide con {name}::")
            }
            Imported::Inside(Some(alias)) => {
                format!("está en otro archivo: se escribe {alias}::{name}{caveat}")
            }
            Imported::Inside(None) => {
                format!(
                    "está en otro archivo: con import \"archivo\" as otro, es otro::{name}{caveat}"
                )
            }
        })
    }
}

fn missing_receiver(name: &str, meant: impl Display) -> Problem {
    Problem::new(format!("al mensaje {name} le falta el objeto que lo recibe"))
        .hint(did_you_mean(meant))
        .caused_by(Cause::Missing)
}

pub fn constant_assigned(name: &str) -> Problem {
    assigned_again(&format!("{name} es una constante"))
}

pub fn constant_attribute_assigned(name: &str) -> Problem {
    assigned_again(&format!("el atributo {name} es const"))
}

fn assigned_again(what: &str) -> Problem {
    Problem::new(format!("{what}: no se puede volver a asignar"))
        .hint("para que pueda cambiar, se declara con let")
}

pub fn this_outside(is_in_function: bool) -> Problem {
    let in_function = "esta función está afuera de todo objeto: ¿quedó después de la llave que lo cierra? \
                Un programa de Rhai que usa this así se ejecuta con pepita --rhai";
    let in_block = "un programa de Rhai que usa this en un bloque se ejecuta con pepita --rhai";
    let hint = if is_in_function { in_function } else { in_block };
    Problem::new("this solo existe dentro de los métodos de un objeto").hint(hint)
}

/// The name of an object or a class is assigned.
pub fn not_a_variable(name: &str, kind: Type) -> Problem {
    Problem::new(format!("{name} es el nombre de {kind}, no una variable"))
        .hint(format!("para crear una variable con ese nombre: let {name} = …"))
}

pub fn this_assigned() -> Problem {
    Problem::new("this siempre es el objeto que recibió el mensaje: no se puede asignar")
}

pub fn not_yet_declared(name: &str) -> Problem {
    Problem::new(format!("la variable {name} todavía no tiene valor"))
        .hint(format!("el let de {name} tiene que ejecutarse antes: hay que escribirlo más arriba"))
        .caused_by(Cause::Missing)
}
