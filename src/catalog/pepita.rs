//! `pepita`.

use super::comidas::ALPISTE;
use crate::domain::comidas::{Alpiste, Calorias, Gramos};
use crate::domain::pepita::{Etapa, Golondrina};
use crate::runtime::{Answer, Call, Kind, Message, State, Value};
use crate::text::Noun;

pub fn pepita(etapa: Etapa) -> Value {
    PEPITA.make(Golondrina { energia: etapa.energia_inicial() })
}

pub static PEPITA: Kind<Golondrina> = Kind {
    name: Noun::Proper("pepita"),
    help: "Una golondrina: gana energía al comer y la gasta al volar.",
    attributes: |pepita| vec![("energia", pepita.energia.into())],
    messages: &[&[
        Message::query("energia()", "Cuánta energía tiene.", |call| {
            Ok(call.get().energia.into())
        }),
        Message::order("energia(n)", "Pasa a tener esa energía.", |call| {
            let energia = call.number(0)?;
            call.order(|pepita| pepita.energia = energia)
        }),
        Message::order(
            "comer(comida)",
            "Gana sus calorias(). Con un número, comer(gramos), gana 4 por gramo.",
            comer,
        ),
        Message::order(
            "volar(km)",
            "Gasta 1 por kilómetro, y 10 más por despegar y aterrizar.",
            |call| {
                let km = call.amount(0)?;
                call.order(|pepita| pepita.volar(km))
            },
        ),
        Message::query("estaCansada()", "Si tiene menos de 50.", |call| {
            Ok(call.get().esta_cansada().into())
        }),
        Message::query("estaDebil()", "Lo mismo que estar cansada.", |call| {
            Ok(call.get().esta_debil().into())
        }),
        Message::query("estaFeliz()", "Si tiene de 80 a 120.", |call| {
            Ok(call.get().esta_feliz().into())
        }),
        Message::query(
            "cuantoQuiereVolar()",
            "Un quinto de su energía; 10 más si tiene de 300 a 400, y 15 más si es múltiplo de 20.",
            |call| Ok(call.get().cuanto_quiere_volar().into()),
        ),
        Message::order(
            "haceLoQueQuieras()",
            "Débil, come alpiste; feliz, vuela 8 km; si no, se queda quieta.",
            hace_lo_que_quieras,
        ),
    ]],
};

fn comer(call: &Call<State<Golondrina>>) -> Answer {
    let comida = &call.arguments[0];
    if comida.number().is_some() {
        let gramos = Gramos(call.amount(0)?);
        return call.order(|pepita| pepita.comer(&gramos));
    }
    let comida = Calorias(call.ask(comida, "una comida", "calorias")?);
    call.order(|pepita| pepita.comer(&comida))
}

fn hace_lo_que_quieras(call: &Call<State<Golondrina>>) -> Answer {
    if !call.get().esta_debil() {
        return call.order(|pepita| pepita.hace_lo_que_quieras(&Alpiste));
    }
    // The student may have written an `alpiste` of their own.
    let alpiste = call.world.named("alpiste").unwrap_or_else(|| ALPISTE.make(Alpiste));
    let alpiste = Calorias(call.ask(&alpiste, "una comida", "calorias")?);
    call.order(|pepita| pepita.hace_lo_que_quieras(&alpiste))
}
