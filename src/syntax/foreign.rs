//! How the words of Wollok, Java, Python and JavaScript are written here.

use crate::text::{Cause, Problem};

/// For a word or a symbol.
pub fn word(word: &str) -> Option<&'static str> {
    Some(match word {
        "object" => "aquí un objeto se define así: objeto pepita { … }",
        "class" => "aquí una clase se define así: clase Ave { … }",
        "new" => "aquí se escribe nuevo o nueva: nueva Ave(energia = 5)",
        "inherits" | "extends" | "extiende" => {
            "aquí se escribe hereda: clase Pato hereda Ave { … }"
        }
        "override" => "aquí un método se redefine sin más: fn volar(km) { … }",
        "abstract" => "aquí un método abstracto es uno sin cuerpo: fn gasto(km)",
        "constructor" => {
            "aquí los atributos se dan por su nombre: nueva Ave(energia = 5); para más, fn iniciar() { … }"
        }
        "property" => "aquí se escribe propiedad: let propiedad energia = 0",
        "method" | "def" | "function" | "metodo" | "método" | "funcion" | "función" => {
            "aquí un método se escribe con fn: fn energia() { this.energia }"
        }
        "var" => "aquí una variable o un atributo se declara con let: let energia = 0",
        "self" => "aquí el objeto que recibe el mensaje se llama this",
        "and" => "aquí «y» se escribe &&",
        "or" => "aquí «o» se escribe ||",
        "not" => "aquí «no» se escribe !",
        "null" | "nil" | "None" | "undefined" => "aquí «nada» se escribe ()",
        "True" | "verdadero" => "aquí se escribe true",
        "False" | "falso" => "aquí se escribe false",
        "elif" | "elsif" | "elseif" => "aquí se escribe else if",
        "case" | "default" | "match" => {
            "aquí se escribe así: switch n { 1 => \"uno\", _ => \"otro\" }"
        }
        "finally" | "always" => "aquí lo que siempre se hace va después del último catch",
        "raise" => "aquí un error se lanza con throw \"texto\"",
        "Exception" | "DomainException" => "aquí la clase de los errores se llama Error",
        "console" | "println" | "System" => "aquí un valor se muestra con print(valor)",
        "Math" | "math" => {
            "aquí las cuentas son mensajes de los números: 1.max(2), 9.sqrt(), x.abs()"
        }
        "PI" | "pi" => "aquí se escribe PI()",
        "Date" | "LocalDate" | "Fecha" => {
            "aquí una fecha se escribe fecha(2027, 3, 15), sin nuevo, y la de hoy es hoy()"
        }
        "assert" => "aquí se escribe afirmar(condicion)",
        "random" | "rand" | "randint" => "aquí azar(n) responde un entero de 0 a n - 1",
        "str" | "String" => "aquí un valor se vuelve texto con valor.to_string()",
        "float" => "aquí un texto se vuelve número con texto.parse_float()",
        "Set" => "aquí un conjunto se escribe #{a, b}, o conjunto() si está vacío",
        "instanceof" | "isinstance" => {
            "aquí no se pregunta la clase de un objeto: se le envía un mensaje, y cada clase lo responde a su manera"
        }
        "eval" => "aquí no hay eval",
        "++" => "aquí se escribe += 1",
        "--" => "aquí se escribe -= 1",
        ":=" => "aquí se asigna con =",
        "=>" | "->" | "lambda" => "aquí un bloque se escribe entre barras: lista.map(|x| x + 1)",
        "?" => "aquí se escribe if condicion { a } else { b }",
        "#" => "aquí un comentario empieza con //",
        _ => return None,
    })
}

/// Ours for a Spanish word that starts a statement.
pub fn keyword(word: &str) -> Option<&'static str> {
    Some(match word {
        "si" => "if",
        "sino" => "else",
        "mientras" => "while",
        "para" => "for",
        "retornar" | "devolver" | "responder" => "return",
        _ => return None,
    })
}

/// For a message of collections, texts or numbers: ours that do the same, the closest first.
/// Each is shown only for a receiver that understands it.
pub fn message(name: &str) -> &'static [&'static str] {
    match name {
        "size" | "length" => &["len()"],
        "add" | "put" | "push" | "agregar" => &["push(x)", "set(clave, valor)"],
        "quitar" | "sacar" => &["remove(x)"],
        "addAll" | "extend" => &["append(otra)"],
        "any" => &["some(|x| …)"],
        "every" => &["all(|x| …)"],
        "includes" | "containsKey" | "has" => &["contains(x)"],
        "head" => &["first()"],
        "asSet" => &["to_set()"],
        "asList" => &["to_list()"],
        "withoutDuplicates" | "distinct" => &["unique()"],
        "sortBy" => &["sort(|x| x.peso())"],
        "sortedBy" => &["sorted(|x| x.peso())"],
        "fold" => &["reduce(|total, x| …, inicial)"],
        "removeAllSuchThat" => &["retain(|x| …), con la condición de los que quedan"],
        "removeAll" => &["retain(|x| x !in otra)"],
        "occurrencesOf" => &["count(|otro| otro == x)"],
        "words" => &["split(\" \")"],
        "findOrElse" | "findOrDefault" => &["find(|x| …) ?? otro"],
        "getOrElse" => &["get(clave) ?? otro"],
        "subList" | "slice" | "substring" => &["extract(desde..hasta)", "sub_string(desde, largo)"],
        "even" => &["is_even()"],
        "odd" => &["is_odd()"],
        "roundUp" | "ceil" => &["ceiling()"],
        "truncate" | "trunc" => &[
            "floor(), o ceiling() si es negativo; para dejar dos decimales, (x * 100).floor() / 100",
        ],
        "limitBetween" => &["clamp(a, b)"],
        "squareRoot" => &["sqrt()"],
        "toUpperCase" | "upper" => &["to_upper()"],
        "toLowerCase" | "lower" => &["to_lower()"],
        "strip" => &["trim()"],
        "day" => &["dia()"],
        "month" => &["mes()"],
        "year" => &["año()"],
        "dayOfWeek" => &["diaDeLaSemana()"],
        "plusDays" | "sumarDias" => &["masDias(n)"],
        "plusMonths" => &["masMeses(n)"],
        "plusYears" => &["masAños(n)"],
        "minusDays" | "menosDias" | "restarDias" => &["masDias(-n)"],
        "minusMonths" | "menosMeses" => &["masMeses(-n)"],
        "minusYears" | "menosAños" => &["masAños(-n)"],
        "apply" => &["call(…)"],
        _ => &[],
    }
}

/// For what only Rhai's own language does. `what` is how it is written there.
pub fn only_in_rhai(what: &str, instead: &str) -> Problem {
    Problem::new(format!("{what} es de Rhai, y no de este lenguaje"))
        .hint(format!("{instead}; un programa de Rhai se ejecuta con pepita --rhai"))
        .caused_by(Cause::Missing)
}
