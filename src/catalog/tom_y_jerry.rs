//! `tom`, `jerry` and `nibbles`.

use crate::domain::tom_y_jerry::{Gato, Jerry, Nibbles, Peso, Raton};
use crate::runtime::{Answer, Call, Kind, Message, State, Undoable, Value};
use crate::text::Noun;

pub fn all() -> Vec<Value> {
    vec![TOM.make(Gato::default()), JERRY.make(Jerry::default()), NIBBLES.make(Nibbles)]
}

pub static TOM: Kind<Gato> = Kind {
    name: Noun::Proper("tom"),
    help: "Un gato: gana energía al comer ratones y la gasta al correr.",
    attributes: |tom| vec![("energia", tom.energia.into())],
    messages: &[&[
        Message::query("energia()", "Cuánta energía tiene.", |call| {
            Ok(call.get().energia.into())
        }),
        Message::order("energia(n)", "Pasa a tener esa energía.", |call| {
            let energia = call.number(0)?;
            call.order(|tom| tom.energia = energia)
        }),
        Message::order("comer(raton)", "Gana 12 más el peso() del ratón.", |call| {
            let raton = raton(call)?;
            call.order(|tom| tom.comer(&raton))
        }),
        Message::order("correr(metros)", "Gasta 1 cada dos metros.", |call| {
            let metros = call.amount(0)?;
            call.order(|tom| tom.correr(metros))
        }),
        Message::query("velocidadMaxima()", "5 más un décimo de su energía.", |call| {
            Ok(call.get().velocidad_maxima().into())
        }),
        Message::query(
            "puedeComer(distancia)",
            "Si correr hasta ahí le cuesta menos de lo que tiene.",
            |call| Ok(call.get().puede_comer(call.amount(0)?).into()),
        ),
        Message::query(
            "quiereComer(raton, distancia)",
            "Si puede, y el ratón le da más de lo que le cuesta.",
            |call| {
                let (distancia, raton) = (call.amount(1)?, raton(call)?);
                Ok(call.get().quiere_comer(&raton, distancia).into())
            },
        ),
    ]],
};

pub static JERRY: Kind<Jerry> = Kind {
    name: Noun::Proper("jerry"),
    help: "Un ratón que pesa 20 por cada año de edad.",
    attributes: |jerry| vec![("edad", jerry.edad.into())],
    messages: &[&[
        peso(),
        Message::query("edad()", "Cuántos años tiene.", |call| Ok(call.get().edad.into())),
        Message::order("edad(n)", "Pasa a tener esa edad.", |call| {
            let edad = call.amount(0)?;
            call.order(|jerry| jerry.edad = edad)
        }),
        Message::order("cumplirAños()", "Tiene un año más.", |call| {
            call.order(Jerry::cumplir_anios)
        }),
        Message::order("cumplirAnios()", "Tiene un año más. Se escribe sin eñe.", |call| {
            call.order(Jerry::cumplir_anios)
        }),
    ]],
};

pub static NIBBLES: Kind<Nibbles> = Kind {
    name: Noun::Proper("nibbles"),
    help: "Un ratón que siempre pesa 35.",
    attributes: |_| Vec::new(),
    messages: &[&[peso()]],
};

const fn peso<R: Raton + Undoable>() -> Message<State<R>> {
    Message::query("peso()", "Cuánto pesa.", |call| Ok(call.get().peso().into()))
}

fn raton(call: &Call<State<Gato>>) -> Answer<Peso> {
    call.ask(&call.arguments[0], "un ratón", "peso").map(Peso)
}
