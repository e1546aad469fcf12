//! Wollok that has no translation, or that may mean something else here, and why.

use super::library::{self, BOOLEAN, DATE, Kinds, LIST, MAP, OWN, SET, TEXT};
use super::project::{Global, MAX_ANCESTORS};
use super::survey::Meaning;
use super::tree::{Definition, Form, Keyword, Node, Send};
use super::writer::Writer;
use crate::text::fold;

pub const CIRCULAR: &str = "su valor se necesita a sí mismo: hay que asignar una parte después";
pub const REPEATED: &str = "se define más de una vez, y vale la otra definición";
const NO_MIXINS: &str = "aquí no hay mixins: cada clase hereda de una sola";

/// Every object of Wollok understands these, and none does here.
const REFLECTIVE: [&str; 6] =
    ["identity", "kindName", "className", "printString", "shortDescription", "checkNotNull"];

impl<'a> Writer<'a, '_> {
    /// Why it cannot be translated. A `{}` stands for the name of a message.
    pub fn impossible(&self, node: &'a Node<'a>) -> Option<&'a str> {
        Some(match &node.form {
            Form::Foreign(error) => &error.message,
            Form::This if !self.is_in_an_object() => "fuera de un objeto no hay self",
            Form::Binary(_, "->", _) => "aquí no hay pares: sirve una lista o un objeto",
            Form::Name(_) => match self.survey.meanings.get(&node.id)? {
                Meaning::Global(it) if it.node.is(Keyword::Class) => "una clase no es un objeto",
                Meaning::OutOfReach(_) => "aquí un objeto sin nombre no ve esa variable de afuera",
                _ => return None,
            },
            Form::New(_, all) if all.iter().any(|it| !matches!(it.form, Form::Named(..))) => {
                "cada argumento de new tiene que nombrar su atributo"
            }
            Form::New(..) if self.lacks_a_value(node) => "Wollok exige un valor para cada atributo",
            Form::Variable(_) if self.survey.redeclared.contains(&node.id) => {
                "ya hay una variable o un atributo con ese nombre"
            }
            Form::Method(it) if it.name == "messageNotUnderstood" => {
                "aquí un mensaje que no se entiende es un error"
            }
            Form::Method(it) if it.name != "==" && it.name.starts_with(is_symbol) => {
                "aquí el único operador que se redefine es =="
            }
            Form::Definition(definition) => self.impossible_definition(node, definition)?,
            Form::Send(send) => self.impossible_message(send)?,
            _ => return None,
        })
    }

    fn impossible_definition(&self, node: &'a Node<'a>, it: &Definition) -> Option<&'a str> {
        let lineage = self.lineage(node);
        if lineage.len() > MAX_ANCESTORS {
            return Some("hereda de sí misma, o de demasiadas clases");
        }
        let has_mixins = lineage.iter().any(|class| class.node.is(Keyword::Mixin));
        (has_mixins || it.parents.len() > 1).then_some(NO_MIXINS)
    }

    fn impossible_message(&self, send: &Send) -> Option<&'a str> {
        let (name, kinds) = (send.name, self.kinds.of(&send.receiver));
        let is_own = self.survey.defines(name, send.arguments.len());
        let rules = library::rules(send);
        let is_built_in = kinds != 0 && kinds & OWN == 0;
        let is_understood = name == "error" || rules.iter().any(|it| it.receivers & kinds != 0);
        Some(match self.compared(send) {
            _ if is_built_in && !is_understood && (!is_own || !rules.is_empty()) => {
                "aquí no hay un mensaje como {} para ese valor"
            }
            _ if is_own && !is_built_in => return None,
            _ if REFLECTIVE.contains(&name) => "aquí no hay un mensaje como {}",
            _ if self.survey.spellings.get(&*fold(name)).is_some_and(|it| *it != name) => {
                "el proyecto no define {}, con esas letras"
            }
            TEXT => "en Wollok Z va antes que a, y aquí, después",
            BOOLEAN => "Wollok no compara booleanos",
            _ => return None,
        })
    }

    /// Why it may not mean the same, although it is translated.
    pub fn doubtful(&self, node: &'a Node<'a>) -> Option<&'a str> {
        let is_no_member = |it: &Node| {
            matches!(self.kinds.of(it), LIST | SET | MAP) || matches!(it.form, Form::Null)
        };
        Some(match &node.form {
            _ if self.put_in_a_set(node).iter().any(is_no_member) => {
                "aquí en un conjunto no va una colección, ni ()"
            }
            Form::Number(value) if *value > 9e15 => "Wollok pierde cifras de un número tan largo",
            Form::Send(Send { name: "toString", receiver, .. })
                if matches!(self.kinds.of(receiver), LIST | SET) =>
            {
                "aquí una colección puede dar otro texto"
            }
            Form::Method(it) if it.name == "==" && self.survey.methods[&("==", 1)] > 1 => {
                "aquí dos objetos con distinto equals nunca son iguales"
            }
            Form::Catch(_, Some(class), _) if class.name() == Some("DomainException") => {
                "aquí DomainException es Error, y este catch atrapa cualquier error"
            }
            Form::Variable(it) if self.hides_a_definition(node, it.name) => {
                "aquí reemplaza al del archivo, que se llama igual"
            }
            _ if self.project.may_come_late(Global { unit: self.at, node }) => {
                "otro archivo, al que este importa, puede pedirlo antes de que exista"
            }
            _ => return None,
        })
    }

    fn hides_a_definition(&self, variable: &Node, name: &'a str) -> bool {
        let other = self.project.look_up(self.at, name).filter(|it| it.node.id != variable.id);
        self.unit().is("wtest") && other.is_some_and(|it| it.unit == self.at)
    }

    fn put_in_a_set(&self, node: &'a Node<'a>) -> &'a [Node<'a>] {
        match &node.form {
            Form::Set(members) => members,
            Form::Send(send) if send.name == "asSet" => self.elements_of(&send.receiver),
            Form::Send(it) if it.name == "add" && self.kinds.of(&it.receiver) == SET => {
                &it.arguments
            }
            _ => &[],
        }
    }

    /// Those of a collection that is written out, here or in a variable.
    fn elements_of(&self, node: &'a Node<'a>) -> &'a [Node<'a>] {
        match self.survey.first_value(node).unwrap_or(node) {
            Node { form: Form::List(all) | Form::Set(all), .. } => all,
            _ => &[],
        }
    }

    /// What a `max` or a `min` of a collection compares.
    fn compared(&self, send: &Send) -> Kinds {
        match (send.arguments.first().map(|it| &it.form), &send.receiver.form) {
            _ if !matches!(send.name.trim_end_matches("IfEmpty"), "max" | "min") => 0,
            (Some(Form::Closure(each, body)), _) if !each.is_empty() => self.kinds.of(body),
            (None, Form::List(all)) => all.first().map_or(0, |it| self.kinds.of(it)),
            (None, _) => self.kinds.of_elements(),
            _ => 0,
        }
    }

    /// Here `iniciar()` may set an attribute through another method. In Wollok that does not count.
    fn lacks_a_value(&self, new: &'a Node<'a>) -> bool {
        let Some(class) = self.project.class(self.at, new) else { return false };
        let lineage: Vec<_> = self.project.lineage(class).iter().map(|it| it.node).collect();
        let is_set = |name| {
            let mut givers = lineage.iter().flat_map(|class| class.children()).chain([new]);
            givers.any(|it| it.argument(name).is_some() || it.is_initialize() && it.assigns(name))
        };
        let members = || lineage.iter().flat_map(|class| class.members());
        members().any(Node::is_initialize)
            && members().filter_map(Node::variable).any(|it| it.value.is_none() && !is_set(it.name))
    }
}

/// Why an operator may not mean the same with values of these kinds.
pub fn mismatch(left: Kinds, operator: &str, right: Kinds) -> Option<&'static str> {
    Some(match (left, operator, right) {
        (LIST, "==" | "!=", SET) | (SET, "==" | "!=", LIST) => {
            "aquí comparar una lista con un conjunto es un error"
        }
        (DATE, "===" | "!==", _) => "aquí dos fechas iguales son la misma",
        (TEXT, "+", DATE) => "aquí una fecha se escribe con el día primero",
        _ => return None,
    })
}

fn is_symbol(letter: char) -> bool {
    !letter.is_alphabetic() && letter != '_'
}
