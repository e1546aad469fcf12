//! A message or an attribute that its receiver does not have.

use super::{left_to_rhai, only_in_rhai};
use crate::syntax::{Family, Signature, Type, foreign};
use crate::text::{Cause, Problem, counted, did_you_mean, listed, nearest};

/// What is known of the value before the dot.
pub struct Receiver<'a> {
    /// `pepita`, `una lista`
    pub name: String,
    pub kind: Type,
    pub messages: Vec<Signature>,
    /// For a class, or one of the student's objects.
    pub family: Option<&'a Family>,
}

impl<'a> Receiver<'a> {
    /// An object that has this family, known only from reading its code.
    pub fn of(family: &'a Family) -> Self {
        let name = family.own.name.as_deref().unwrap_or("este objeto").to_owned();
        let messages = family.messages().into_iter().cloned().collect();
        Self { name, kind: Type::Object, messages, family: Some(family) }
    }

    pub fn not_understood(&self, message: &str, arguments: &[Type]) -> Problem {
        let name = &self.name;
        if let (Type::Class, Some(class)) = (self.kind, self.family) {
            return Problem::new(format!(
                "{name} es una clase: los mensajes se envían a sus objetos"
            ))
            .hint(format!("primero se crea uno: let uno = {}", class.construction()))
            .caused_by(Cause::Missing);
        }
        self.lacks(message, arguments, format!("{name} no entiende el mensaje {message}"))
    }

    /// It says `otherwise`, unless only the number of arguments is wrong.
    fn lacks(&self, message: &str, arguments: &[Type], otherwise: String) -> Problem {
        wrong_count(&self.messages, message, arguments).unwrap_or_else(|| {
            let hint = self.other_way(message).or_else(|| self.meant(message));
            Problem::new(otherwise).maybe_hint(hint).caused_by(Cause::Missing)
        })
    }

    /// For a message that another kind of value would understand.
    fn other_way(&self, message: &str) -> Option<String> {
        let written_so = |ours: &str| format!("aquí se escribe {ours}");
        Some(match (self.kind, message) {
            (Type::Object, "error") => written_so("throw \"texto\""),
            (Type::Object, _) if self.has_attribute(message) => accessor(message),
            (_, "equals") => "se compara con ==".to_owned(),
            (Type::Text, "message") => {
                "si se lanzó un texto, lo que atrapa el catch ya es el mensaje".to_owned()
            }
            (Type::Text, "int" | "to_int" | "toInt") => written_so("parse_int()"),
            (Type::Text, "to_float" | "toFloat") => written_so("parse_float()"),
            (Type::Text, "reverse" | "reversed") => written_so("split(\"\").reversed().join(\"\")"),
            (
                Type::Set | Type::Range,
                "first" | "last" | "get" | "sort" | "reverse" | "reversed" | "pop" | "shift"
                | "push" | "insert",
            ) => format!(
                "eso lo entiende una lista: to_list() responde una con los elementos de {}",
                self.name
            ),
            (Type::List, "union" | "intersection" | "difference") => {
                format!("eso lo entiende un conjunto: to_set().{message}(otra)")
            }
            (Type::List | Type::Set, "keys" | "values" | "put" | "containsKey") => {
                "eso lo entiende un mapa, que se escribe #{} o #{clave: valor}".to_owned()
            }
            (Type::Map, _) => values_or_keys(message)?,
            _ => return None,
        })
    }

    fn meant(&self, message: &str) -> Option<String> {
        let (known, is_object) = (&self.messages, self.kind == Type::Object);
        if !is_object {
            let understands =
                |ours: &&&str| known.iter().any(|it| ours.split('(').next() == Some(&it.name));
            let is_respelled = |it: &&Signature| {
                message.contains(char::is_uppercase)
                    && it.name.replace('_', "") == message.to_lowercase()
            };
            let translated =
                foreign::message(message).iter().find(understands).map(|it| it.to_string());
            if let Some(ours) =
                translated.or_else(|| Some(known.iter().find(is_respelled)?.to_string()))
            {
                return Some(format!("aquí se escribe {ours}"));
            }
        }
        let all: Vec<String> = known.iter().map(Signature::to_string).collect();
        match nearest(message, known, |it| &it.name) {
            Some(near) => Some(did_you_mean(near)),
            None if all.is_empty() => None,
            None if all.len() > 20 && !is_object => Some(format!(
                "sus mensajes están en :ayuda {}",
                self.kind.noun().rsplit(' ').next()?
            )),
            None => Some(format!("{} entiende {}", self.name, listed(&all))),
        }
    }

    /// `super.m()`, where the receiver stands for the parent class.
    pub fn not_inherited(&self, message: &str, arguments: &[Type]) -> Problem {
        let otherwise =
            format!("super busca el método {message} en {}, que no lo tiene", self.name);
        self.lacks(message, arguments, otherwise)
    }

    /// `objeto.nombre`, from outside.
    pub fn without_parentheses(&self, name: &str) -> Problem {
        match self.message(name) {
            Some(message) => {
                Problem::new(format!("al mensaje {} le faltan los paréntesis", message.name))
                    .hint(format!("se escribe {message}"))
            }
            None if self.has_attribute(name) => Problem::new(format!(
                "el atributo {name} es de {}: solo sus métodos lo ven, con this.{name}",
                self.name
            ))
            .hint(accessor(name)),
            None => self.not_understood(name, &[]),
        }
        .caused_by(Cause::Missing)
    }

    pub fn assigned_from_outside(&self, name: &str) -> Problem {
        if self.kind != Type::Object {
            let refusal = || Problem::new(format!("a {} no se le puede asignar {name}", self.name));
            return left_to_rhai(name).unwrap_or_else(refusal);
        }
        let hint = if self.messages.iter().any(|message| message.is(name) && message.arity() == 1) {
            format!("se le envía el mensaje: {name}(valor)")
        } else {
            format!(
                "el objeto puede tener un método para eso: fn {name}(valor) {{ this.{name} = valor }}"
            )
        };
        Problem::new(format!(
            "no se puede asignar {name} desde afuera: un objeto solo cambia por sus mensajes"
        ))
        .hint(hint)
        .caused_by(Cause::Missing)
    }

    /// `this.nombre`
    pub fn no_attribute(&self, name: &str) -> Problem {
        let attributes = self.family.map(Family::attributes).unwrap_or_default();
        let hint = match (self.message(name), nearest(name, attributes, |it| &it.name)) {
            (Some(method), _) if !self.has_attribute(&method.name) => format!(
                "para enviar el mensaje faltan los paréntesis: this.{method}; un atributo se declara con let {name} = …"
            ),
            (_, Some(meant)) => did_you_mean(format_args!("this.{}", meant.name)),
            _ => format!("se declara dentro del objeto: let {name} = …"),
        };
        Problem::new(format!("{} no tiene un atributo {name}", self.name))
            .hint(hint)
            .caused_by(Cause::Missing)
    }

    /// It was given as a `role`, such as `una comida`, and cannot answer that role's `question`.
    pub fn unfit(&self, role: &str, question: &str) -> Problem {
        let (name, near) = (&self.name, nearest(question, &self.messages, |it| &it.name));
        Problem::new(format!("{name} no entiende {question}(), y {role} tiene que entenderlo"))
            .maybe_hint(near.map(|near| format!("{name} tiene {near}, y hace falta {question}()")))
            .caused_by(Cause::Missing)
    }

    pub fn message(&self, name: &str) -> Option<&Signature> {
        self.messages.iter().find(|message| message.is(name))
    }

    fn has_attribute(&self, name: &str) -> bool {
        self.kind == Type::Object && self.family.is_some_and(|it| it.attribute(name).is_some())
    }
}

fn accessor(name: &str) -> String {
    format!("para consultarlo, el objeto necesita un método: fn {name}() {{ this.{name} }}")
}

/// When the name is known, but with another number of arguments.
pub fn wrong_count(known: &[Signature], name: &str, arguments: &[Type]) -> Option<Problem> {
    let is_spelt_so = known.iter().any(|message| message.name == name);
    let is_meant = |it: &&Signature| if is_spelt_so { it.name == name } else { it.is(name) };
    let (forms, given): (Vec<&Signature>, _) =
        (known.iter().filter(is_meant).collect(), arguments.len());
    if forms.is_empty() || forms.iter().any(|form| form.arity() == given) {
        return None;
    }
    let takes = |form: &&Signature| match form.arity() {
        0 => format!("{form} no lleva argumentos"),
        1 => format!("{form} lleva un argumento"),
        count => format!("{form} lleva {}", counted(count, "argumento")),
    };
    let got =
        if given == 0 { "no recibió ninguno".to_owned() } else { format!("recibió {given}") };
    let has_self = |form: &&Signature| form.arity() == given + 1 && form.parameters[0] == "self";
    let splits_a_decimal = forms.iter().any(|form| form.arity() + 1 == given)
        && arguments.windows(2).any(|pair| pair == [Type::Number; 2]);
    let hint = match name {
        _ if forms.iter().any(has_self) => {
            Some("self no se declara como parámetro: todo método ya tiene this")
        }
        "print" if given > 1 => Some("varios valores se unen en un texto: print(`${a} ${b}`)"),
        "conjunto" => Some("un conjunto con elementos se escribe #{a, b}, o lista.to_set()"),
        "azar" => Some("para un entero de a hasta b: a + azar(b - a + 1)"),
        "range" => Some("para contar de 0 a 2 se escribe 0..3"),
        "max" | "min" if given > 1 => {
            Some("entre varios valores se usa una lista: [a, b, c].max()")
        }
        _ if splits_a_decimal => {
            Some("la coma separa argumentos; los decimales llevan punto: 15.2")
        }
        _ => None,
    };
    let takes: Vec<String> = forms.iter().map(takes).collect();
    let problem = Problem::new(format!("{}, y {got}", listed(&takes)));
    Some(problem.maybe_hint(hint).caused_by(Cause::Missing))
}

/// `written` is a message or a function with its parameters.
pub fn wrong_types(written: &str, arguments: &[Type]) -> Problem {
    let with = if arguments.is_empty() { "este valor".to_owned() } else { listed_types(arguments) };
    Problem::new(format!("{written} no se puede usar con {with}"))
}

pub fn listed_types(types: &[Type]) -> String {
    listed(&types.iter().map(|kind| kind.noun()).collect::<Vec<_>>())
}

/// A message that was not understood, and what the code around it shows.
pub struct Misdirected<'a> {
    pub name: &'a str,
    pub arity: usize,
    pub receiver: Type,
    /// What is kept under the same name, in an attribute of `this` or in a key of a map.
    pub namesake: Option<Type>,
    /// Those of the file where it is written.
    pub functions: Vec<Signature>,
    /// The receiver is `#{}`, and a set would have understood.
    pub is_taken_for_a_set: bool,
}

impl Misdirected<'_> {
    pub fn explain(&self, problem: Problem) -> Problem {
        let name = self.name;
        let function =
            |arity| self.functions.iter().find(|it| it.name == name && it.arity() == arity);
        let hint = match (self.receiver, self.namesake) {
            (Type::Object, Some(Type::Block)) => {
                format!("{name} guarda un bloque, que se ejecuta con this.{name}.call(…)")
            }
            (Type::Object, Some(_)) => {
                format!("{name} es un atributo, y se lee sin paréntesis: this.{name}")
            }
            (Type::Object | Type::Class, _) => match function(self.arity) {
                Some(outside) => format!(
                    "fn {outside} está escrita afuera del objeto: para ser un método va antes de la llave que lo cierra"
                ),
                None => return problem,
            },
            (Type::Map, Some(Type::Block)) => {
                let instead = format!("aquí se define un objeto, o se escribe mapa.{name}.call(…)");
                return only_in_rhai("un mapa que hace de objeto", &instead);
            }
            _ if self.is_taken_for_a_set => {
                let for_a_map = values_or_keys(name).map(|hint| format!(". En un mapa {hint}"));
                let for_a_map = for_a_map.unwrap_or_default();
                format!(
                    "#{{}} es un mapa vacío; un conjunto vacío se escribe conjunto(){for_a_map}"
                )
            }
            _ if let Some(it) = function(self.arity + 1) => {
                format!("{it} es una función: el valor va entre sus paréntesis")
            }
            (kind, _) if kind != Type::Nothing && function(self.arity).is_some() => {
                let instead = "aquí el valor es uno de sus parámetros";
                return only_in_rhai("enviar una función como si fuera un mensaje", instead);
            }
            _ => return problem,
        };
        problem.hint(hint)
    }
}

/// For a map that is sent a message that goes through elements.
fn values_or_keys(message: &str) -> Option<String> {
    matches!(message, "sum" | "average" | "max" | "min" | "count" | "some" | "all" | "find").then(|| {
        format!("se elige entre sus valores y sus claves: values().{message}(…), keys().{message}(…)")
    })
}
