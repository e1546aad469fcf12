//! An answer that is used but does not exist, and one that exists but is thrown away.

use crate::syntax::{Expr, Kind, Operator, Type};
use crate::text::{Cause, Problem, Source, shorten};

pub const NOT_CALLED: &str =
    "para usar su respuesta hay que llamarla: f() si es una función, o f.call() si es un bloque";

/// Whether some code that gave no answer does give one on other paths.
#[derive(Clone, Copy)]
#[repr(u16)]
pub enum Answers {
    Never,
    Sometimes,
}

/// Why some code has no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u16)]
pub enum NoAnswer {
    Order,
    Assignment,
    Declaration,
    Loop,
    BareReturn,
    IfWithoutElse,
    NoCase,
    Empty,
    Print,
}

impl NoAnswer {
    /// `subject` is the message, the function or the code whose answer was used.
    pub fn used(self, subject: &str) -> Problem {
        Problem::new(format!("{subject} no responde nada, y aquí se usa su respuesta"))
            .hint(self.explanation(subject))
            .caused_by(Cause::Missing)
    }

    /// The same, when a variable has kept it meanwhile.
    pub fn used_from(self, variable: &str) -> Problem {
        let why = self.explanation("el código que debía dárselo");
        Problem::new(format!("{variable} no tiene un valor, y aquí se usa"))
            .hint(format!("{why}; antes se puede preguntar {variable} != ()"))
            .caused_by(Cause::Missing)
    }

    pub fn explanation(self, subject: &str) -> String {
        let reason = match (self, subject) {
            (Self::Order, "sort") => "cambia la lista; sorted() responde otra, ordenada",
            (Self::Order, "reverse") => "cambia la lista; reversed() responde otra, al revés",
            (Self::Order, "for_each") => "es una orden; para obtener otra lista se usa map",
            (Self::Order, _) => "es una orden: hace algo, pero no responde; va sola en su línea",
            (Self::Assignment, "equals") => "termina con una asignación; para comparar se usa ==",
            (Self::Assignment, _) => {
                "termina con una asignación; para responder, el valor va en la última línea"
            }
            (Self::Declaration, _) => {
                "termina con un let; para responder, el valor va en la última línea"
            }
            (Self::Loop, _) => {
                "termina con un ciclo; para responder, el valor va después del ciclo"
            }
            (Self::BareReturn, _) => "pasó por un return sin valor",
            (Self::IfWithoutElse, _) => "no cumplió la condición de un if que no tiene else",
            (Self::NoCase, _) => "no entró en ningún caso de un switch; falta el caso _",
            (Self::Empty, _) => "no tiene nada entre sus llaves",
            (Self::Print, "print") => "muestra un valor, pero no lo responde",
            (Self::Print, _) => "termina con print, que muestra un valor pero no lo responde",
        };
        format!("{subject} {reason}")
    }
}

/// Where a value is thrown away, which tells what its author likely meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Lost {
    AsStatement,
    AtEndOfBranch,
}

impl Lost {
    /// `what` is the code whose value nobody takes.
    pub fn value(self, what: &str) -> Problem {
        let hint = match self {
            Self::AsStatement => {
                "se puede guardar con let, mostrar con print o responder con return"
            }
            Self::AtEndOfBranch => {
                "para responderlo falta un return delante, o un else para lo que sigue"
            }
        };
        Problem::new(format!("el valor de {what} se pierde: nadie lo usa"))
            .hint(hint)
            .caused_by(Cause::Lost)
    }

    /// For a new instance of `Error`.
    pub fn error(self, what: &str) -> Problem {
        self.value(what).hint("para lanzar el error falta throw delante")
    }

    /// For code that gives a value and does nothing else.
    pub fn expression(self, source: &Source, code: &Expr) -> Problem {
        let quote = |code: &Expr| {
            shorten(source.at(code.span).lines().next().unwrap_or_default(), 40).into_owned()
        };
        let problem = self.value(&quote(code));
        match &code.without_parentheses().kind {
            Kind::Binary { operator, left, right, .. }
                if self == Self::AsStatement
                    && (matches!(left.kind, Kind::Name(_)) || left.attribute().is_some())
                    && (*operator == Operator::Equal || operator.is_arithmetic()) =>
            {
                let sign = if operator.is_arithmetic() { operator.symbol() } else { "" };
                let (left, right) = (quote(left), quote(right));
                problem.hint(format!("para cambiar su valor se escribe {left} {sign}= {right}"))
            }
            Kind::Closure(_) => problem.hint(
                "un bloque no se ejecuta solo: se pasa a un mensaje, o se ejecuta con call()",
            ),
            _ => problem,
        }
    }

    /// For a built-in message that only answers, with a value of this type if that is known.
    pub fn query(self, name: &str, answer: Option<Type>) -> Problem {
        let other_list =
            |order| format!("{name} responde otra lista; para cambiar esta se usa {order}");
        let hint = match name {
            "map" => "para hacer algo con cada elemento se usa for_each".to_owned(),
            "filter" => {
                "filter responde otra colección; para cambiar esta se usa retain".to_owned()
            }
            "sorted" => other_list("sort"),
            "reversed" => other_list("reverse"),
            "trim" | "replace" | "to_upper" | "to_lower" | "pad" | "make_upper" | "make_lower"
            | "crop" | "truncate" | "remove" | "append" | "set" | "clear"
                if answer.is_none_or(|answer| answer == Type::Text) =>
            {
                format!(
                    "un texto no cambia: {name} responde otro, que hay que guardar, como en texto = texto.{name}(…)"
                )
            }
            _ if let Some(kind @ (Type::Date | Type::Position)) = answer => {
                format!("{kind} no cambia: {name} responde otra, que hay que guardar")
            }
            _ => return self.value(name),
        };
        self.value(name).hint(hint)
    }
}

/// An order was sent to the new collection that a query had just answered.
pub fn lost_change(query: &str) -> Problem {
    Problem::new(format!(
        "este cambio se pierde: {query} responde una colección nueva, que nadie guarda"
    ))
    .hint("se puede guardar primero con let; cambiarla no cambia al que la respondió")
    .caused_by(Cause::Lost)
}

/// `why` says what left nothing before the dot, if that is known.
pub fn sent_to_nothing(message: &str, why: Option<String>) -> Problem {
    Problem::new(format!(
        "no hay a quién enviarle {message}: lo que está antes del punto no responde nada"
    ))
    .hint("vale (): ¿es un find que no encontró nada, o un atributo que todavía no tiene valor?")
    .maybe_hint(why)
    .caused_by(Cause::Missing)
}

/// A built-in object asked a `question`, and the answer was not what it `wanted`.
pub fn wrong_answer(
    object: &str,
    question: &str,
    wanted: &str,
    answered: &str,
    why: Option<NoAnswer>,
) -> Problem {
    let problem = Problem::new(format!(
        "{object}.{question}() tiene que responder {wanted}, y respondió {answered}"
    ));
    match why {
        Some(why) => problem.hint(why.explanation(question)).caused_by(Cause::Missing),
        None => problem.hint("un método responde el valor de su última línea"),
    }
}

pub fn wrong_equals(object: &str, answer: Type, why: Option<NoAnswer>) -> Problem {
    let Some(why) = why else {
        return Problem::new(format!(
            "el equals(otro) de {object} tiene que responder true o false, y respondió {answer}"
        ));
    };
    why.used("equals")
}

pub fn wrong_to_string(object: &str, answer: Type, why: Option<NoAnswer>) -> Problem {
    let Some(why) = why else {
        return Problem::new(format!(
            "el to_string() de {object} tiene que responder un texto, y respondió {answer}"
        ));
    };
    why.used("to_string")
}
