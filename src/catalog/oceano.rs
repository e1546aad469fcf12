//! Driving a game and showing it.

use std::path::Path;

use super::mar::{LOOKING, MAR, SENSING, attributes};
use super::partida::export::Export;
use super::partida::ocean;
use super::peces::direction;
use super::writing::write_file;
use crate::domain::oceano::{Direccion, Lado, NIVEL_MAXIMO, PX, Partida, Punto};
use crate::host::delivery::has_ending;
use crate::host::limits::{self, Budget};
use crate::render::frame;
use crate::runtime::{Answer, Call, Kind, Message, Selector, State, Value};
use crate::text::{Noun, Problem};

pub static OCEANO: Kind<Partida> = Kind {
    name: Noun::Common("un océano"),
    help: "Una partida del juego de los peces. nuevoOceano(semilla) crea otra.",
    attributes,
    messages: &[DRIVING, LOOKING, SENSING],
};

static DRIVING: &[Message<State<Partida>>] = &[
    Message::order("avanzar(actos)", "Pasan esos actos con el jugador quieto.", |call| {
        avanzar(call, Direccion::QUIETO)
    }),
    Message::order(
        "avanzar(actos, direccion)",
        "Nada hacia \"arriba\", \"abajo\", \"izquierda\", \"derecha\" o una diagonal como \"arriba-derecha\".",
        |call| avanzar(call, direction(&call.arguments[1])?),
    ),
    Message::order(
        "jugar(bot)",
        "Juega hasta el final con un bloque |mar| …, o con un objeto que entienda decidir(mar).",
        jugar,
    ),
    Message::order(
        "ponerPez(x, y, nivel, direccion)",
        "Agrega un enemigo que nada hacia \"izquierda\" o \"derecha\".",
        poner_pez,
    ),
    Message::query("copia()", "Otra partida igual, que sigue por su cuenta.", |call| {
        Ok(OCEANO.make(call.get().clone()))
    }),
    Message::order("mostrar()", "Dibuja la partida con letras.", |call| {
        call.world.print(frame::still(&ocean::scene(call.get().oceano())));
        Ok(Value::Nothing)
    }),
    Message::order(
        "foto(archivo)",
        "Guarda una imagen .png de este momento, o un .gif de toda la partida.",
        |call| match call.text(0)? {
            name if has_ending(&*name, &[".png"]) => save(call, Export::Png),
            name if has_ending(&*name, &[".gif"]) => save(call, Export::Gif),
            _ => Err(Problem::new("el nombre de una foto termina en .png o en .gif").into()),
        },
    ),
    Message::order("grabar(archivo)", "Guarda la partida para repetirla con pepita ver.", |call| {
        save(call, Export::Recording { player: "consola", error: None })
    }),
];

fn avanzar(call: &Call<State<Partida>>, direccion: Direccion) -> Answer {
    /// Short enough to notice Ctrl-C at once.
    const STRETCH: i64 = 4096;
    let mut actos = call.whole(0, 0..=i64::MAX)?;
    let mut partida = call.change();
    partida.olvidar_sucesos();
    while actos > 0 && !partida.oceano().termino() {
        let stretch = actos.min(STRETCH);
        limits::spend(stretch as usize)?;
        partida.avanzar(stretch as u32, direccion);
        actos -= stretch;
    }
    Ok(Value::Nothing)
}

fn jugar(call: &Call<State<Partida>>) -> Answer {
    let bot = &call.arguments[0];
    let Some(message) = ["decidir", "call"].into_iter().find(|it| call.understands(bot, it, 1))
    else {
        return Err(call
            .wrong(0, "un bloque |mar| … o un objeto que entienda decidir(mar)")
            .into());
    };
    if call.get().oceano().termino() {
        let problem = Problem::new("esta partida ya terminó");
        return Err(problem
            .hint("para jugar otra: let otro = nuevoOceano(2); otro.jugar(bot)")
            .into());
    }
    let (mar, decidir) = (call.receiver.view(&MAR), Selector::in_rust(call.world, message));
    call.change().olvidar_sucesos();
    while !call.get().oceano().termino() {
        let decide = || call.send(bot, &decidir, &mut [mar.clone()]);
        let decision = limits::within(Budget::BOT.operations, decide)?;
        let reason = || decision.no_answer().map(|why| why.explanation("el bot"));
        let direccion = direction(&decision).map_err(|problem| problem.maybe_hint(reason()))?;
        limits::uncounted(|| call.change().avanzar(1, direccion));
    }
    Ok(Value::Nothing)
}

fn poner_pez(call: &Call<State<Partida>>) -> Answer {
    let length =
        |index| call.number(index).map(|pixels| (pixels.to_f64() * f64::from(PX)).round() as i32);
    let centro = Punto { x: length(0)?, y: length(1)? };
    let nivel = call.whole(2, 0..=NIVEL_MAXIMO.into())? as u8;
    let direccion = direction(&call.arguments[3]).ok().filter(|direccion| direccion.y() == 0);
    let lado = direccion
        .and_then(Lado::de)
        .ok_or_else(|| Problem::new("un enemigo solo nada hacia \"izquierda\" o \"derecha\""))?;
    call.change().poner_pez(centro, nivel, lado).map_err(Problem::new)?;
    Ok(Value::Nothing)
}

fn save(call: &Call<State<Partida>>, format: Export) -> Answer {
    let path = call.text(0)?;
    write_file(call.world, || format.save(&call.get(), &*call.world.host, Path::new(&*path)))?;
    Ok(Value::Nothing)
}
