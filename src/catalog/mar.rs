//! Looking at a game and sensing it: all that a bot's `mar` understands.

use super::peces::{BOCADO, BURBUJA, Caida, PEZ, direction, name_of, pixels, target};
use crate::domain::oceano::{Bocado, Partida, Pez, Suceso};
use crate::host::limits;
use crate::runtime::{Answer, Call, Kind, Message, State, Value};
use crate::text::Noun;

pub static MAR: Kind<Partida> = Kind {
    name: Noun::Proper("mar"),
    help: "Lo que recibe un bot: puede mirar la partida, pero no cambiarla.",
    attributes,
    messages: &[SENSING, LOOKING],
};

pub fn attributes(partida: &Partida) -> Vec<(&'static str, Value)> {
    let oceano = partida.oceano();
    vec![
        ("estado", oceano.estado().nombre().into()),
        ("acto", oceano.acto().into()),
        ("nivel", u32::from(oceano.jugador().nivel).into()),
        ("marcador", oceano.marcador().into()),
        ("vidas", oceano.vidas().into()),
        ("enemigos", (oceano.enemigos().len() as u32).into()),
    ]
}

pub static LOOKING: &[Message<State<Partida>>] = &[
    Message::query("estado()", "\"jugando\", \"ganado\", \"perdido\" o \"tiempo\".", |call| {
        Ok(call.get().oceano().estado().nombre().into())
    }),
    Message::query("acto()", "Cuántos actos van; 60 son un segundo.", |call| {
        Ok(call.get().oceano().acto().into())
    }),
    Message::query("marcador()", "Los puntos.", |call| Ok(call.get().oceano().marcador().into())),
    Message::query("vidas()", "Las vidas que quedan.", |call| {
        Ok(call.get().oceano().vidas().into())
    }),
    Message::query(
        "faltan()",
        "Cuántos peces de su tamaño le faltan al jugador para crecer.",
        |call| Ok((call.get().oceano().faltan() as i64).into()),
    ),
    Message::query("jugador()", "El pez del jugador.", |call| {
        Ok(fish(Some(&call.get().oceano().jugador())))
    }),
    Message::query("enemigos()", "La lista de los otros peces.", |call| {
        list(call.get().oceano().enemigos().iter().map(|pez| fish(Some(pez))))
    }),
    Message::query("burbujas()", "La lista de las burbujas.", |call| {
        list(call.get().oceano().burbujas().map(|burbuja| BURBUJA.still(burbuja.centro)))
    }),
    Message::query("comidas()", "La lista de las comidas que dejó caer Pepita.", |call| {
        list(call.get().oceano().bocados().iter().map(|bocado| food(call, bocado)))
    }),
    Message::query(
        "sucesos()",
        "Qué pasó en el último avanzar o jugar: mapas con acto y tipo.",
        |call| list(call.get().oceano().sucesos().map(event)),
    ),
    Message::query("sonidos()", "Qué sonó en el último avanzar o jugar.", |call| {
        list(
            call.get().oceano().sucesos().filter_map(|suceso| Some(suceso.sonido?.nombre().into())),
        )
    }),
];

pub static SENSING: &[Message<State<Partida>>] = &[
    Message::query(
        "presaMasCercana()",
        "El pez comestible más cercano en pantalla, o ().",
        |call| Ok(fish(call.get().oceano().presa_mas_cercana())),
    ),
    Message::query(
        "amenazaMasCercana()",
        "El más cercano de los peces más grandes, o ().",
        |call| Ok(fish(call.get().oceano().amenaza_mas_cercana())),
    ),
    Message::query("distanciaA(pez)", "Los píxeles que faltan para tocarlo.", |call| {
        let (centro, alcance) = target(call)?;
        Ok(pixels(call.get().oceano().jugador().distancia_a(centro, alcance)))
    }),
    Message::query("hacia(pez)", "La dirección que acerca a un pez o a una comida.", |call| {
        Ok(name_of(call.get().oceano().hacia(target(call)?.0)))
    }),
    Message::query("lejosDe(pez)", "La diagonal que aleja de él.", |call| {
        Ok(name_of(call.get().oceano().lejos_de(target(call)?.0)))
    }),
    Message::query(
        "esSeguro(direccion, actos)",
        "Si se puede ir así tantos actos sin que lo coma un pez de los que ya están.",
        |call| {
            let (direccion, actos) = (direction(&call.arguments[0])?, call.whole(1, 0..=i64::MAX)?);
            // By then every fish has left.
            let actos = actos.min(3600) as u32;
            limits::spend(actos as usize / 4)?;
            Ok(call.get().oceano().es_seguro(direccion, actos).into())
        },
    ),
    Message::query("azar(n)", "Un entero de 0 a n - 1, que se repite con la semilla.", |call| {
        let tope = call.whole(0, 1..=u32::MAX.into())? as u32;
        Ok(call.change().azar(tope).into())
    }),
];

fn list(items: impl Iterator<Item = Value>) -> Answer {
    Ok(Value::list(items))
}

fn fish(pez: Option<&Pez>) -> Value {
    pez.map_or(Value::Nothing, |pez| PEZ.still(*pez))
}

fn food(call: &Call<State<Partida>>, bocado: &Bocado) -> Value {
    let alimento = call.get().oceano().alimento(bocado).clone();
    let (nombre, centicalorias) = (alimento.nombre, alimento.centicalorias.into());
    BOCADO.still(Caida { centro: bocado.centro, nombre, centicalorias })
}

fn event(suceso: &Suceso) -> Value {
    Value::record([("acto", suceso.acto.into()), ("tipo", suceso.tipo.nombre().into())])
}
