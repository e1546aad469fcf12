//! Looking at a game and sensing it: all that a bot's `mar` understands.

use rhai::{Dynamic, Map};

use super::peces::{BOCADO, BURBUJA, Caida, PEZ, direction, name_of, pixels, target};
use crate::domain::oceano::{Bocado, Partida, Pez, Suceso};
use crate::language::{Answer, Call, Kind, Message, limits};

pub static MAR: Kind<Partida> = Kind {
    name: "mar",
    help: "Lo que recibe un bot: puede mirar la partida, pero no cambiarla.",
    attributes,
    messages: &[SENSING, LOOKING],
};

pub fn attributes(partida: &Partida) -> Vec<(&'static str, Dynamic)> {
    let oceano = partida.oceano();
    let numbers = [
        ("acto", oceano.acto()),
        ("nivel", oceano.jugador().nivel.into()),
        ("marcador", oceano.marcador()),
        ("vidas", oceano.vidas()),
    ];
    let numbers = numbers.into_iter().chain([("enemigos", oceano.enemigos().len() as u32)]);
    [("estado", oceano.estado().nombre().into())]
        .into_iter()
        .chain(numbers.map(|(name, value)| (name, integer(value))))
        .collect()
}

pub static LOOKING: &[Message<Partida>] = &[
    Message::new("estado()", "\"jugando\", \"ganado\", \"perdido\" o \"tiempo\".", |call| {
        Ok(call.get().oceano().estado().nombre().into())
    }),
    Message::new("acto()", "Cuántos actos van; 60 son un segundo.", |call| {
        Ok(integer(call.get().oceano().acto()))
    }),
    Message::new("marcador()", "Los puntos.", |call| Ok(integer(call.get().oceano().marcador()))),
    Message::new("vidas()", "Las vidas que quedan.", |call| {
        Ok(integer(call.get().oceano().vidas()))
    }),
    Message::new(
        "faltan()",
        "Cuántos peces de su tamaño le faltan al jugador para crecer.",
        |call| Ok((call.get().oceano().faltan() as i64).into()),
    ),
    Message::new("jugador()", "El pez del jugador.", |call| {
        Ok(fish(call, Some(&call.get().oceano().jugador())))
    }),
    Message::new("enemigos()", "La lista de los otros peces.", |call| {
        list(call.get().oceano().enemigos().iter().map(|pez| fish(call, Some(pez))))
    }),
    Message::new("burbujas()", "La lista de las burbujas.", |call| {
        list(
            call.get()
                .oceano()
                .burbujas()
                .map(|burbuja| BURBUJA.make(call.world, burbuja.centro).into()),
        )
    }),
    Message::new("comidas()", "La lista de las comidas que dejó caer Pepita.", |call| {
        list(call.get().oceano().bocados().iter().map(|bocado| food(call, bocado)))
    }),
    Message::new(
        "sucesos()",
        "Qué pasó en el último avanzar o jugar: mapas con acto y tipo.",
        |call| list(call.get().oceano().sucesos().map(event)),
    ),
    Message::new("sonidos()", "Qué sonó en el último avanzar o jugar.", |call| {
        list(
            call.get().oceano().sucesos().filter_map(|suceso| Some(suceso.sonido?.nombre().into())),
        )
    }),
];

pub static SENSING: &[Message<Partida>] = &[
    Message::new("presaMasCercana()", "El pez comestible más cercano en pantalla, o ().", |call| {
        Ok(fish(call, call.get().oceano().presa_mas_cercana()))
    }),
    Message::new(
        "amenazaMasCercana()",
        "El más cercano de los peces más grandes, o ().",
        |call| Ok(fish(call, call.get().oceano().amenaza_mas_cercana())),
    ),
    Message::new("distanciaA(pez)", "Los píxeles que faltan para tocarlo.", |call| {
        let (centro, alcance) = target(call)?;
        Ok(pixels(call.get().oceano().jugador().distancia_a(centro, alcance)))
    }),
    Message::new("hacia(pez)", "La dirección que acerca a un pez o a una comida.", |call| {
        Ok(name_of(call.get().oceano().hacia(target(call)?.0)))
    }),
    Message::new("lejosDe(pez)", "La diagonal que aleja de él.", |call| {
        Ok(name_of(call.get().oceano().lejos_de(target(call)?.0)))
    }),
    Message::new(
        "esSeguro(direccion, actos)",
        "Si se puede ir así tantos actos sin que lo coma un pez de los que ya están.",
        |call| {
            let (direccion, actos) = (direction(&call.arguments[0])?, call.whole(1, 0..=i64::MAX)?);
            // By then every fish has left.
            let actos = actos.min(3600) as u32;
            limits::spend(actos / 4)?;
            Ok(call.get().oceano().es_seguro(direccion, actos).into())
        },
    ),
    Message::new("azar(n)", "Un entero de 0 a n - 1, que se repite con la semilla.", |call| {
        let tope = call.whole(0, 1..=u32::MAX.into())? as u32;
        Ok(integer(call.change().azar(tope)))
    }),
];

fn integer(value: u32) -> Dynamic {
    i64::from(value).into()
}

fn list(items: impl Iterator<Item = Dynamic>) -> Answer {
    Ok(Dynamic::from_array(items.collect()))
}

fn fish(call: &Call<Partida>, pez: Option<&Pez>) -> Dynamic {
    pez.map_or(Dynamic::UNIT, |pez| PEZ.make(call.world, *pez).into())
}

fn food(call: &Call<Partida>, bocado: &Bocado) -> Dynamic {
    let alimento = call.get().oceano().alimento(bocado).clone();
    let calorias = f64::from(alimento.centicalorias) / 100.0;
    BOCADO
        .make(call.world, Caida { centro: bocado.centro, nombre: alimento.nombre, calorias })
        .into()
}

fn event(suceso: &Suceso) -> Dynamic {
    Map::from([("acto".into(), integer(suceso.acto)), ("tipo".into(), suceso.tipo.nombre().into())])
        .into()
}
