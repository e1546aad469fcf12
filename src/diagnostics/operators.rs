//! Why an operator, a condition or an index does not take a value, and what to write instead.

use super::answers::NOT_CALLED;
use super::values::no_division;
use crate::syntax::Operator::{self, *};
use crate::syntax::{Type, Unary};
use crate::text::{Problem, counted};

pub struct Operand {
    pub kind: Type,
    /// As the prompt would answer it, cut short.
    pub written: String,
}

impl Operand {
    fn is_a_number_in_quotes(&self) -> bool {
        self.kind.broadly() == Type::Text && self.unquoted().parse::<f64>().is_ok()
    }

    fn unquoted(&self) -> &str {
        self.written.trim_matches(['"', '\''])
    }
}

pub fn refuse(operator: Operator, a: &Operand, b: &Operand) -> Problem {
    let (left, right, symbol) = (a.kind, b.kind, operator.symbol());
    let is_comparison = operator.is_comparison();
    let message = match operator {
        Divide | Remainder => return no_division(left, right).maybe_hint(hint(operator, a, b)),
        In | NotIn => format!("no se puede buscar {left} dentro de {right}"),
        Xor if left == Type::Number => "^ no es la potencia".to_owned(),
        _ if is_comparison && right == Type::Object => {
            format!("no se puede comparar un objeto con {left}")
        }
        _ if is_comparison => format!("no se puede comparar {left} con {right}"),
        _ => format!("no se puede usar {symbol} con {left} y {right}"),
    };
    Problem::new(message).maybe_hint(hint(operator, a, b))
}

fn hint(operator: Operator, a: &Operand, b: &Operand) -> Option<String> {
    use Type::{Block, Boolean, Class, Date, List, Map, Nothing, Number, Object, Set, Text};
    let (kinds, is_comparison) = ([a.kind.broadly(), b.kind.broadly()], operator.is_comparison());
    let object = [a, b].into_iter().find(|operand| operand.kind == Object);
    let quoted = [a, b].into_iter().find(|operand| operand.is_a_number_in_quotes());
    let hint = match (operator, kinds) {
        (Xor, [Number, Number]) => {
            &format!("la potencia se escribe {} ** {}", a.written, b.written)
        }
        (In | NotIn, [_, Text]) => "dentro de un texto se busca otro texto",
        (In | NotIn, _) => "in busca lo de su izquierda en la colección de su derecha",
        _ if kinds.contains(&Nothing) => {
            "uno de los dos vale (), que es «nada»: ¿es un find que no encontró, o algo que todavía no tiene valor?"
        }
        _ if kinds.contains(&Block) => NOT_CALLED,
        (Add, [Number, Text]) => {
            "para sumar, el texto se vuelve número con parse_float(); para unirlos: `${a}${b}`"
        }
        (Multiply, [List, Number] | [Number, List]) => {
            "para repetir un elemento: let lista = []; lista.pad(3, 0)"
        }
        (Multiply, [Text, Number] | [Number, Text]) if quoted.is_none() => {
            "para repetir un texto: \"\".pad(3, \"*\")"
        }
        (Subtract, [List, List]) => {
            "para quedarse con los que no están en la otra: lista.filter(|x| x !in otra)"
        }
        (Subtract, [Set, _]) => "entre conjuntos se usa difference(otro)",
        (Subtract, [List, _]) => "para sacarle un elemento a una lista: remove(x)",
        (Add, [List, _]) => "para agregarle un elemento a una lista: push(x)",
        (Add | Subtract, [Date, Number]) => {
            "a una fecha se le envía masDias(n), masMeses(n) o masAños(n)"
        }
        (_, [Date, Text] | [Text, Date]) => "una fecha se escribe así: fecha(2027, 3, 15)",
        (Equal | NotEqual, [List | Set | Type::Range, List | Set | Type::Range]) => {
            "para saber si tienen lo mismo, en cualquier orden: una.same_items(otra)"
        }
        (Equal | NotEqual, [Object, Class] | [Class, Object]) => {
            "un objeto nunca es su clase: en vez de preguntar de cuál es, se le envía un mensaje que cada clase responda a su modo"
        }
        (Equal | NotEqual, [Object, Text] | [Text, Object]) => {
            "un objeto se nombra sin comillas; con ellas es un texto"
        }
        _ if let Some(object) = object => {
            let then = if is_comparison { "comparar" } else { "hacer la cuenta con" };
            &format!(
                "hay que enviarle a {} un mensaje que responda un número, y {then} la respuesta",
                object.written
            )
        }
        (_, [List | Set | Map, Number] | [Number, List | Set | Map]) if is_comparison => {
            "para comparar cuántos elementos tiene: len()"
        }
        _ if let Some(text) = quoted => &format!(
            "\"{}\" es un texto: un número se escribe sin comillas, o se obtiene con parse_float()",
            text.unquoted()
        ),
        (_, [Text, Number] | [Number, Text]) if is_comparison => {
            "para comparar cuántas letras tiene: len()"
        }
        (_, [Boolean, Text] | [Text, Boolean]) if is_comparison => {
            "true y false se escriben sin comillas"
        }
        (_, [Number, Number]) => "aquí hacen falta números enteros: se puede redondear con round()",
        _ => return None,
    };
    Some(hint.to_owned())
}

/// A search found nothing, but there is a text that spells what it wanted, or the other way round.
pub fn only_a_lookalike(wanted: &Operand, found: &Operand) -> Problem {
    Problem::new(format!("se busca {}, y lo que hay es {}", wanted.written, found.written)).hint(format!(
        "lo primero es {} y lo segundo es {}: las comillas hacen un texto, que nunca es igual a otra cosa",
        wanted.kind, found.kind
    ))
}

pub fn not_a_condition(kind: Type) -> Problem {
    let hint = match kind {
        Type::Number => Some("hay que compararlo con algo, como en n > 0 o n % 2 == 0"),
        Type::Text => Some(r#"hay que compararlo, como en t == "a" || t == "b", o en t != """#),
        Type::List | Type::Set | Type::Map => Some("para saber si tiene algo: !valor.is_empty()"),
        Type::Block => Some(NOT_CALLED),
        Type::Nothing | Type::Object => {
            Some("para saber si hay algo: valor != (); para usar otro si no lo hay: valor ?? otro")
        }
        _ => None,
    };
    Problem::new(format!("una condición tiene que ser true o false, y esto es {kind}"))
        .maybe_hint(hint)
}

pub fn not_whole(kind: Type) -> Problem {
    match kind {
        Type::Number => Problem::new("aquí hace falta un número entero")
            .hint("se puede redondear con round(), floor() o ceiling()"),
        other => Problem::new(format!("aquí hace falta un número, y hay {other}")).maybe_hint(
            (other == Type::Date).then_some(
                "los días entre dos fechas se recorren así: (0..b - a).map(|n| a.masDias(n))",
            ),
        ),
    }
}

/// `whole` is `la lista` and `part` is `elemento`, or the like.
pub fn out_of_bounds(index: i64, whole: &str, length: usize, part: &str) -> Problem {
    let hint = length.checked_sub(1).map(|last| format!("las posiciones van de 0 a {last}"));
    let has = counted(length, part);
    Problem::new(format!("no hay nada en la posición {index}: {whole} tiene {has}"))
        .maybe_hint(hint)
}

pub fn no_brackets(kind: Type) -> Problem {
    let hint = match kind {
        Type::Set => {
            Some("un conjunto no tiene posiciones; to_list() responde una lista con lo mismo")
        }
        Type::Number => Some("para ver sus cifras: numero.to_string()[0]"),
        _ => None,
    };
    Problem::new(format!("no se pueden usar corchetes sobre {kind}")).maybe_hint(hint)
}

pub fn too_large() -> Problem {
    Problem::new("el resultado es demasiado grande para un número entero")
        .hint("los enteros llegan a 18 cifras; con decimales, como 2.0, se llega más lejos")
}

pub fn no_result(operation: &str) -> Problem {
    Problem::new(format!("{operation} no tiene resultado para ese número"))
        .maybe_hint((operation == "sqrt").then_some("un número negativo no tiene raíz cuadrada"))
}

/// The hint for an `afirmar` whose comparison does not hold.
pub fn both_sides(operator: Operator, left: &str, right: &str) -> String {
    format!("a la izquierda de {} hay {left}, y a la derecha, {right}", operator.symbol())
}

pub fn no_sign(sign: Unary, kind: Type) -> Problem {
    let sign = if sign == Unary::Minus { '-' } else { '+' };
    Problem::new(format!("no se puede usar {sign} con {kind}"))
}

pub fn not_an_end(kind: Type) -> Problem {
    Problem::new(format!("los extremos de un rango son números, y aquí hay {kind}"))
}

/// `"Van " + n == 2`
pub fn joined_first(operator: Operator, a: &Operand, b: &Operand) -> Problem {
    refuse(operator, a, b).hint("+ une antes de comparar: la comparación va entre paréntesis")
}
