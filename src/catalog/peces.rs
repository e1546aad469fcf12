//! What is in the water, as it was when it was asked for.

use crate::domain::oceano::{Bocado, Direccion, PX, Pez, Punto};
use crate::number::Number;
use crate::runtime::{Call, Kind, Message, State, Undoable, Value};
use crate::text::{Noun, Problem, did_you_mean, listed, nearest, shorten};

pub static PEZ: Kind<Pez> = Kind {
    name: Noun::Common("un pez"),
    help: "Un pez, tal como estaba cuando se lo pidió. Las medidas son en píxeles.",
    attributes: |pez| {
        vec![
            ("x", pixels(pez.centro.x)),
            ("y", pixels(pez.centro.y)),
            ("nivel", i64::from(pez.nivel).into()),
        ]
    },
    messages: &[&[
        Message::query("x()", X, |call| Ok(pixels(call.get().centro.x))),
        Message::query("y()", Y, |call| Ok(pixels(call.get().centro.y))),
        Message::query("nivel()", "Su tamaño, de 0 a 10.", |call| {
            Ok(i64::from(call.get().nivel).into())
        }),
        Message::query("ancho()", "Cuánto mide de la boca a la cola.", |call| {
            Ok(pixels(call.get().ancho()))
        }),
        Message::query("alto()", "La mitad de su ancho.", |call| Ok(pixels(call.get().alto()))),
        Message::query("velocidad()", "Cuánto nada en un acto.", |call| {
            Ok(pixels(call.get().velocidad))
        }),
        Message::query("direccion()", "Hacia dónde mira: \"izquierda\" o \"derecha\".", |call| {
            Ok(name_of(call.get().lado.direccion()))
        }),
        Message::query("bocaAbierta()", "Si acaba de morder.", |call| {
            Ok(call.get().boca_abierta.into())
        }),
    ]],
};

pub static BURBUJA: Kind<Punto> = Kind {
    name: Noun::Common("una burbuja"),
    help: "Una burbuja que sube desde el fondo.",
    attributes: |centro| vec![("x", pixels(centro.x)), ("y", pixels(centro.y))],
    messages: &[&[
        Message::query("x()", X, |call| Ok(pixels(call.get().x))),
        Message::query("y()", Y, |call| Ok(pixels(call.get().y))),
    ]],
};

/// A food that is sinking.
#[derive(Clone, Default, Hash, PartialEq)]
pub struct Caida {
    pub centro: Punto,
    pub nombre: String,
    pub centicalorias: i64,
}

pub static BOCADO: Kind<Caida> = Kind {
    name: Noun::Common("una comida"),
    help: "Una comida que Pepita dejó caer, y que se hunde.",
    attributes: |caida| {
        vec![
            ("nombre", caida.nombre.as_str().into()),
            ("x", pixels(caida.centro.x)),
            ("y", pixels(caida.centro.y)),
        ]
    },
    messages: &[&[
        Message::query("x()", X, |call| Ok(pixels(call.get().centro.x))),
        Message::query("y()", Y, |call| Ok(pixels(call.get().centro.y))),
        Message::query("nombre()", "Qué comida es.", |call| Ok(call.get().nombre.as_str().into())),
        Message::query("calorias()", "Cuánta energía da.", |call| {
            Ok(Number::ratio(call.get().centicalorias.into(), 100).tidy().into())
        }),
    ]],
};

const X: &str = "Su centro, de 0 (izquierda) a 800.";
const Y: &str = "Su centro, de 0 (arriba) a 600.";

pub fn pixels(length: i32) -> Value {
    Number::ratio(length.into(), PX.into()).tidy().into()
}

/// The centre and half the contact box of the fish or food that is the first argument.
pub fn target<S: Undoable>(call: &Call<State<S>>) -> Result<(Punto, Punto), Problem> {
    let object = &call.arguments[0];
    if let Some(pez) = object.state::<Pez>() {
        return Ok((pez.get().centro, pez.get().alcance()));
    }
    if let Some(caida) = object.state::<Caida>() {
        return Ok((caida.get().centro, Bocado::ALCANCE));
    }
    let hint = "presaMasCercana() y amenazaMasCercana() responden () cuando no hay ninguna";
    Err(call
        .wrong(0, "un pez o una comida del océano")
        .maybe_hint(object.is_nothing().then_some(hint)))
}

pub fn name_of(direccion: Direccion) -> Value {
    thread_local! {
        static NAMES: [Value; 9] = Direccion::NOMBRES.map(Value::from);
    }
    NAMES.with(|names| names[direccion.indice()].clone())
}

pub fn direction(value: &Value) -> Result<Direccion, Problem> {
    let name = value.text();
    name.as_ref().and_then(|name| Direccion::llamada(name)).ok_or_else(|| {
        let got = name
            .as_ref()
            .map_or(value.kind().to_string(), |name| format!("{:?}", shorten(name, 40)));
        let all = listed(&Direccion::NOMBRES.map(|name| format!("{name:?}")));
        let meant = name.and_then(|name| nearest(&name, Direccion::NOMBRES, |name| name));
        let meant =
            meant.map(|meant| did_you_mean(format_args!("{meant:?}")) + " ").unwrap_or_default();
        Problem::new(format!("se esperaba una dirección, y llegó {got}"))
            .hint(format!("{meant}Las direcciones son {all}"))
    })
}
