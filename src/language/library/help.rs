//! The library functions that a beginner needs, for help, completion and suggestions.

use super::nouns;
use crate::language::Signature;

type Table = &'static [(&'static str, &'static str)];

const FUNCTIONS: Table = &[
    ("print(valor)", "Muestra un valor."),
    ("div(a, b)", "La división entera: div(7, 2) es 3."),
    ("afirmar(condicion)", "Falla si la condición es falsa."),
    ("afirmar(condicion, texto)", "Falla con ese texto si la condición es falsa."),
];

const LIST: Table = &[
    ("len()", "Cuántos elementos tiene."),
    ("is_empty()", "Si no tiene ninguno."),
    ("contains(x)", "Si lo tiene."),
    ("index_of(x)", "En qué posición está, o -1."),
    ("push(x)", "Lo agrega al final."),
    ("insert(posicion, x)", "Lo agrega en esa posición."),
    ("pop()", "Saca el último y lo responde."),
    ("shift()", "Saca el primero y lo responde."),
    ("remove(x)", "Saca el primero igual a x. Con un número, saca el de esa posición."),
    ("retain(f)", "Deja solo los que cumplen el bloque f."),
    ("clear()", "Los saca todos."),
    ("for_each(f)", "Ejecuta el bloque con cada uno: for_each(|x| print(x))."),
    ("map(f)", "Otra lista, con lo que el bloque responde para cada uno."),
    ("filter(f)", "Otra lista, con los que cumplen el bloque."),
    ("find(f)", "El primero que cumple el bloque, o ()."),
    ("some(f)", "Si alguno cumple el bloque."),
    ("all(f)", "Si todos cumplen el bloque."),
    ("count(f)", "Cuántos cumplen el bloque."),
    ("sum()", "La suma."),
    ("sum(f)", "La suma de lo que el bloque responde para cada uno."),
    ("max()", "El mayor."),
    ("max(f)", "El elemento para el que el bloque responde más."),
    ("min()", "El menor."),
    ("min(f)", "El elemento para el que el bloque responde menos."),
    ("reduce(f, inicial)", "Los acumula: reduce(|total, x| total + x, 0)."),
    ("sort()", "Se ordena de menor a mayor."),
    ("sort(f)", "Se ordena con un bloque: sort(|a, b| a.peso() - b.peso())."),
    ("reverse()", "Se da vuelta."),
    ("unique()", "Otra lista, sin los repetidos."),
    ("same_items(otra)", "Si tienen lo mismo, en cualquier orden."),
];

const NUMBER: Table = &[
    ("abs()", "Sin el signo."),
    ("round()", "El entero más cercano."),
    ("floor()", "Redondeado hacia abajo."),
    ("ceiling()", "Redondeado hacia arriba."),
    ("is_even()", "Si es par."),
    ("is_odd()", "Si es impar."),
    ("between(a, b)", "Si está de a hasta b, con los dos incluidos."),
    ("max(otro)", "El mayor de los dos."),
    ("min(otro)", "El menor de los dos."),
    ("sqrt()", "La raíz cuadrada."),
    ("to_string()", "Como texto."),
];

const TEXT: Table = &[
    ("len()", "Cuántas letras tiene."),
    ("is_empty()", "Si no tiene ninguna."),
    ("contains(texto)", "Si lo tiene adentro."),
    ("starts_with(texto)", "Si empieza así."),
    ("ends_with(texto)", "Si termina así."),
    ("to_upper()", "Otro texto, en mayúsculas."),
    ("to_lower()", "Otro texto, en minúsculas."),
    ("sub_string(desde, largo)", "Otro texto, con una parte."),
    ("split(separador)", "La lista de sus partes."),
    ("replace(viejo, nuevo)", "Cambia el texto, y no responde nada."),
    ("trim()", "Pierde los espacios de los bordes, y no responde nada."),
    ("parse_float()", "El número que está escrito."),
];

const MAP: Table = &[
    ("len()", "Cuántas claves tiene."),
    ("keys()", "La lista de sus claves."),
    ("values()", "La lista de sus valores."),
    ("contains(clave)", "Si la tiene."),
    ("remove(clave)", "La saca, y responde su valor."),
];

const CLOSURE: Table = &[("call()", "Lo ejecuta."), ("call(x)", "Lo ejecuta con un argumento.")];

pub fn functions() -> Vec<Signature> {
    signatures(FUNCTIONS)
}

/// For a value that is not an object.
pub fn messages_of(noun: &str) -> Vec<Signature> {
    signatures(match noun {
        nouns::LIST => LIST,
        nouns::NUMBER => NUMBER,
        nouns::TEXT => TEXT,
        nouns::MAP => MAP,
        nouns::FUNCTION => CLOSURE,
        _ => &[],
    })
}

fn signatures(table: Table) -> Vec<Signature> {
    table.iter().map(|(written, help)| Signature::parse(written, help)).collect()
}
