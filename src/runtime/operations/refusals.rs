//! Why an operator does not take two values, and what to write instead.

use rhai::Dynamic;

use crate::runtime::errors::NOT_CALLED;
use crate::runtime::inspection::comparing::as_text;
use crate::runtime::inspection::showing::echo;
use crate::runtime::value::nouns::{
    BOOLEAN, CHARACTER, FUNCTION, LIST, MAP, NOTHING, NUMBER, OBJECT, RANGE, SET, TEXT,
};
use crate::runtime::value::{Value, noun_of};
use crate::syntax::Operator::{self, *};
use crate::text::Problem;

#[cold]
pub fn refuse(operator: Operator, a: &Dynamic, b: &Dynamic) -> Problem {
    let (left, right, symbol) = (noun_of(a), noun_of(b), operator.symbol());
    let is_comparison = operator.is_ordering() || matches!(operator, Equal | NotEqual);
    let message = match operator {
        Divide | Remainder => format!("no se puede dividir {left} por {right}"),
        In | NotIn => format!("no se puede buscar {left} dentro de {right}"),
        Xor if left == NUMBER => "^ no es la potencia".to_owned(),
        _ if is_comparison && right == OBJECT => {
            format!("no se puede comparar un objeto con {left}")
        }
        _ if is_comparison => format!("no se puede comparar {left} con {right}"),
        _ => format!("no se puede usar {symbol} con {left} y {right}"),
    };
    Problem::new(message).maybe_hint(hint(operator, is_comparison, a, b))
}

fn hint(operator: Operator, is_comparison: bool, a: &Dynamic, b: &Dynamic) -> Option<String> {
    let kinds = [a, b].map(|value| if noun_of(value) == CHARACTER { TEXT } else { noun_of(value) });
    let object = [a, b].into_iter().map(Value::of).find(Value::is_object);
    let quoted = [a, b].into_iter().filter_map(as_text).find(|text| text.parse::<f64>().is_ok());
    let hint = match (operator, kinds) {
        (Xor, [NUMBER, NUMBER]) => {
            return Some(format!("la potencia se escribe {} ** {}", echo(a, 20), echo(b, 20)));
        }
        (In | NotIn, [_, TEXT]) => "dentro de un texto se busca otro texto",
        (In | NotIn, _) => "in busca lo de su izquierda en la colección de su derecha",
        _ if kinds.contains(&NOTHING) => {
            "uno de los dos vale (), que es «nada»: ¿es un find que no encontró, o algo que todavía no tiene valor?"
        }
        _ if kinds.contains(&FUNCTION) => NOT_CALLED,
        (Add, [NUMBER, TEXT]) => {
            "para sumar, el texto se vuelve número con parse_float(); para unirlos: `${a}${b}`"
        }
        (Multiply, [LIST, NUMBER] | [NUMBER, LIST]) => {
            "para repetir un elemento: let lista = []; lista.pad(3, 0)"
        }
        (Multiply, [TEXT, NUMBER] | [NUMBER, TEXT]) if quoted.is_none() => {
            "para repetir un texto: \"\".pad(3, \"*\")"
        }
        (Subtract, [LIST, LIST]) => {
            "para quedarse con los que no están en la otra: lista.filter(|x| x !in otra)"
        }
        (Subtract, [SET, _]) => "entre conjuntos se usa difference(otro)",
        (Subtract, [LIST, _]) => "para sacarle un elemento a una lista: remove(x)",
        (Add, [LIST, _]) => "para agregarle un elemento a una lista: push(x)",
        (Equal | NotEqual, [LIST | SET | RANGE, LIST | SET | RANGE]) => {
            "para saber si tienen lo mismo, en cualquier orden: una.same_items(otra)"
        }
        _ if let Some(object) = object => {
            let then = if is_comparison {
                "comparar la respuesta"
            } else {
                "hacer la cuenta con la respuesta"
            };
            return Some(format!(
                "hay que enviarle a {object} un mensaje que responda un número, y {then}"
            ));
        }
        (_, [LIST | SET | MAP, NUMBER] | [NUMBER, LIST | SET | MAP]) if is_comparison => {
            "para comparar cuántos elementos tiene: len()"
        }
        _ if let Some(text) = quoted => {
            return Some(format!(
                "\"{text}\" es un texto: un número se escribe sin comillas, o se obtiene con parse_float()"
            ));
        }
        (_, [TEXT, NUMBER] | [NUMBER, TEXT]) if is_comparison => {
            "para comparar cuántas letras tiene: len()"
        }
        (_, [BOOLEAN, TEXT] | [TEXT, BOOLEAN]) if is_comparison => {
            "true y false se escriben sin comillas"
        }
        (_, [NUMBER, NUMBER]) => "aquí hacen falta números enteros: se puede redondear con round()",
        _ => return None,
    };
    Some(hint.to_owned())
}
