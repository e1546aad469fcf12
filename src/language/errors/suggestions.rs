//! What was probably meant: a near name, or the way that another language's word is written here.

pub use crate::text::{did_you_mean, nearest};

/// For a word or a symbol that Wollok, Java or Python would take.
pub fn foreign_word(word: &str) -> Option<String> {
    let hint = match word {
        "object" => "aquí un objeto se define así: objeto pepita { … }",
        "class" | "new" | "inherits" => {
            "aquí no hay clases; una función puede fabricar objetos: fn raton(g) { objeto { let peso = g } }"
        }
        "method" | "def" | "function" | "override" => {
            "aquí un método se escribe con fn: fn energia() { this.energia }"
        }
        "var" => "aquí una variable o un atributo se declara con let: let energia = 0",
        "self" => "aquí el objeto que recibe el mensaje se llama this",
        "and" => "aquí «y» se escribe &&",
        "or" => "aquí «o» se escribe ||",
        "not" => "aquí «no» se escribe !",
        "null" | "nil" | "None" => "aquí «nada» se escribe ()",
        "True" | "verdadero" => "aquí se escribe true",
        "False" | "falso" => "aquí se escribe false",
        "elif" => "aquí se escribe else if",
        "console" | "println" | "System" => "aquí un valor se muestra con print(valor)",
        "assert" => "aquí se escribe afirmar(condicion)",
        "eval" => "aquí no hay eval",
        "===" => "aquí se compara con ==",
        "!==" => "aquí «distinto» se escribe !=",
        "++" => "aquí se escribe += 1",
        "--" => "aquí se escribe -= 1",
        ":=" => "aquí se asigna con =",
        "=>" | "->" | "lambda" => "aquí un bloque se escribe entre barras: lista.map(|x| x + 1)",
        "#" => "aquí un comentario empieza con //",
        _ => return None,
    };
    Some(hint.to_owned())
}

/// For a message that Wollok's lists, texts and numbers understand.
pub fn foreign_message(name: &str) -> Option<String> {
    let ours = match name {
        "size" | "length" => "len()",
        "add" | "append" => "push(x)",
        "addAll" => "append(otra)",
        "any" => "some(|x| …)",
        "isEmpty" => "is_empty()",
        "forEach" => "for_each(|x| …)",
        "first" | "head" | "anyOne" => "lista[0]",
        "last" => "lista[-1]",
        "asSet" | "withoutDuplicates" => "unique()",
        "sortBy" | "sortedBy" => "sort(|a, b| a.peso() - b.peso())",
        "fold" => "reduce(|total, x| …, inicial)",
        "removeAllSuchThat" => "retain(|x| …), con la condición de los que quedan",
        "findOrElse" | "findOrDefault" => "find(|x| …) ?? otro",
        "even" => "is_even()",
        "odd" => "is_odd()",
        "roundUp" => "ceiling()",
        "times" => "for i in 0..n { … }",
        "toString" => "to_string()",
        "toUpperCase" => "to_upper()",
        "toLowerCase" => "to_lower()",
        "apply" => "call(…)",
        "error" => "throw \"texto\"",
        _ => return None,
    };
    Some(format!("aquí se escribe {ours}"))
}

pub fn foreign_property(name: &str) -> String {
    format!(
        "aquí no hay property; se escribe el método: let {name} = … y fn {name}() {{ this.{name} }}"
    )
}
