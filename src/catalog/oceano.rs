//! Driving a game and showing it.

use std::path::Path;

use rhai::{Dynamic, FnPtr};

use super::mar::{LOOKING, MAR, SENSING, attributes};
use super::peces::direction;
use crate::domain::oceano::{Direccion, Lado, NIVEL_MAXIMO, PX, Partida, Punto};
use crate::language::{Answer, Budget, Call, Callable, Kind, Message, Object, Problem, limits};
use crate::native::files;
use crate::render::export::Export;
use crate::render::{frame, ocean};

pub static OCEANO: Kind<Partida> = Kind {
    name: "un océano",
    help: "Una partida del juego de los peces. nuevoOceano(semilla) crea otra.",
    attributes,
    messages: &[DRIVING, LOOKING, SENSING],
};

static DRIVING: &[Message<Partida>] = &[
    Message::new("avanzar(actos)", "Pasan esos actos con el jugador quieto.", |call| {
        avanzar(call, Direccion::QUIETO)
    }),
    Message::new(
        "avanzar(actos, direccion)",
        "Nada hacia \"arriba\", \"abajo\", \"izquierda\", \"derecha\" o una diagonal como \"arriba-derecha\".",
        |call| avanzar(call, direction(&call.arguments[1])?),
    ),
    Message::new(
        "jugar(bot)",
        "Juega hasta el final con un bloque |mar| …, o con un objeto que entienda decidir(mar).",
        jugar,
    ),
    Message::new(
        "ponerPez(x, y, nivel, direccion)",
        "Agrega un enemigo que nada hacia \"izquierda\" o \"derecha\".",
        poner_pez,
    ),
    Message::new("copia()", "Otra partida igual, que sigue por su cuenta.", |call| {
        Ok(OCEANO.make(call.world, call.get().clone()).into())
    }),
    Message::new("mostrar()", "Dibuja la partida con letras.", |call| {
        call.world.print(frame::still(&ocean::scene(call.get().oceano())));
        Ok(Dynamic::UNIT)
    }),
    Message::new(
        "foto(archivo)",
        "Guarda una imagen .png de este momento, o un .gif de toda la partida.",
        |call| match Path::new(&*call.text(0)?)
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "png" => save(call, Export::Png),
            Some(extension) if extension == "gif" => save(call, Export::Gif),
            _ => Err(Problem::new("el nombre de una foto termina en .png o en .gif").into()),
        },
    ),
    Message::new("grabar(archivo)", "Guarda la partida para repetirla con pepita ver.", |call| {
        save(call, Export::Recording)
    }),
];

fn avanzar(call: &mut Call<Partida>, direccion: Direccion) -> Answer {
    /// Short enough to notice Ctrl-C at once.
    const STRETCH: i64 = 4096;
    let mut actos = call.whole(0, 0..=i64::MAX)?;
    let mut partida = call.change();
    partida.olvidar_sucesos();
    while actos > 0 && !partida.oceano().termino() {
        let stretch = actos.min(STRETCH);
        limits::spend(stretch as u32)?;
        partida.avanzar(stretch as u32, direccion);
        actos -= stretch;
    }
    Ok(Dynamic::UNIT)
}

fn jugar(call: &mut Call<Partida>) -> Answer {
    let argument = call.arguments[0].clone();
    let bot = match Object::of(&argument) {
        Some(object) if object.understands("decidir", 1) => {
            Some(Callable::Message(object, "decidir"))
        }
        _ if argument.is_fnptr() => argument.try_cast::<FnPtr>().map(Callable::Closure),
        _ => argument.try_cast::<Callable>(),
    };
    let bot = bot
        .ok_or_else(|| call.wrong(0, "un bloque |mar| … o un objeto que entienda decidir(mar)"))?;
    let mar = call.view(&MAR);
    call.change().olvidar_sucesos();
    while !call.get().oceano().termino() {
        let decision = limits::within(Budget::BOT.operations, || {
            call.invoke(&bot, &mut [mar.clone().into()])
        })?;
        let direccion = direction(&decision)?;
        limits::uncounted(|| call.change().avanzar(1, direccion));
    }
    Ok(Dynamic::UNIT)
}

fn poner_pez(call: &mut Call<Partida>) -> Answer {
    let length = |index| call.number(index).map(|pixels| (pixels * f64::from(PX)).round() as i32);
    let centro = Punto { x: length(0)?, y: length(1)? };
    let nivel = call.whole(2, 0..=NIVEL_MAXIMO.into())? as u8;
    let direccion = direction(&call.arguments[3]).ok().filter(|direccion| direccion.y() == 0);
    let lado = direccion
        .and_then(Lado::de)
        .ok_or_else(|| Problem::new("un enemigo solo nada hacia \"izquierda\" o \"derecha\""))?;
    call.change().poner_pez(centro, nivel, lado).map_err(Problem::new)?;
    Ok(Dynamic::UNIT)
}

fn save(call: &Call<Partida>, format: Export) -> Answer {
    let path = call.text(0)?;
    call.world.writing.get().run(|| export(&call.get(), "consola", format, Path::new(&*path)))?;
    Ok(Dynamic::UNIT)
}

pub fn export(partida: &Partida, player: &str, format: Export, path: &Path) -> anyhow::Result<()> {
    let (signature, bytes) = format.encode(partida, player)?;
    files::write_generated(path, signature, &bytes)
}
