//! The messages that the stage understands.

use std::path::Path;

use super::arguments::{StageCall, actor, block, key, keys, messenger, size};
use super::state::Stage;
use super::timer::Timer;
use super::{acts, contacts, drawing};
use crate::catalog::writing::write_file;
use crate::domain::tecla::Teclas;
use crate::host::delivery::has_ending;
use crate::host::limits;
use crate::render::signature::Format;
use crate::render::{frame, picture};
use crate::runtime::{Answer, Kind, Message, State, Value};
use crate::scene::{Drawing, Scene};
use crate::syntax::Effect;
use crate::text::{Noun, Problem};

type Messages = &'static [Message<State<Stage>>];

pub static ESCENARIO: Kind<Stage> = Kind {
    name: Noun::Proper("escenario"),
    help: "El mundo de tus juegos; se juega con :jugar. Un actor es un objeto que entiende \
           x() e y(), o posicion(), y además imagen() o texto(). También puede entender \
           actuar(), chocar(otro), ancho(), alto(), espejado(), color() y tocable().",
    attributes: |stage| {
        vec![
            ("acto", (stage.act as i64).into()),
            ("detenido", stage.is_stopped.into()),
            ("actores", actors(stage)),
        ]
    },
    messages: &[SETTING_UP, CASTING, KEYS, TIME, SOUND, SPEECH, DRIVING, SHOWING],
};

static SETTING_UP: Messages = &[
    Message::order(
        "tamaño(ancho, alto)",
        "Pasa a medir esos píxeles; al principio, 800 × 600.",
        |call| {
            let size = size(call, false)?;
            call.order(|stage| stage.size = size)
        },
    ),
    Message::order(
        "casillas(ancho, alto)",
        "Pasa a ser un tablero: las posiciones cuentan casillas, desde 0.",
        |call| {
            let size = size(call, true)?;
            call.order(|stage| stage.size = size)
        },
    ),
    Message::query("ancho()", "En píxeles, o en casillas si es un tablero.", |call| {
        Ok(i64::from(call.get().size.width).into())
    }),
    Message::query("alto()", "En píxeles, o en casillas si es un tablero.", |call| {
        Ok(i64::from(call.get().size.height).into())
    }),
    Message::order(
        "fondo(imagen)",
        "Pone detrás de todo \"oceano\", \"cielo\" o un archivo .png, .jpg o .gif.",
        |call| {
            let picture = call.get().caches.media.picture(call.world, &call.text(0)?)?;
            call.order(|stage| stage.backdrop = Some(picture))
        },
    ),
];

static CASTING: Messages = &[
    Message::order(
        "agregar(actor)",
        "Lo pone en el escenario. Empieza a actuar en el acto siguiente.",
        |call| {
            let actor = actor(call)?;
            if call.get().cast.actors.get(actor.identity).is_some() {
                let problem = Problem::new(format!("{} ya está en el escenario", actor.object));
                return Err(problem
                    .hint("un objeto está en un solo lugar: para que haya dos hay que crear otro")
                    .into());
            }
            call.order(|stage| stage.add(actor))
        },
    ),
    Message::order("quitar(actor)", "Lo saca del escenario, si está.", |call| {
        let identity = actor(call)?.identity;
        call.order(|stage| stage.remove(identity))
    }),
    Message::query(
        "actores()",
        "La lista de los actores, en el orden en que se agregaron.",
        |call| {
            limits::spend(call.get().cast.actors.count())?;
            Ok(actors(&call.get()))
        },
    ),
    Message::query("tocando(actor)", "La lista de los actores que lo están tocando.", |call| {
        let identity = call.arguments[0].identity();
        let on_stage = identity.and_then(|identity| call.get().cast.actors.get(identity).cloned());
        let Some(asker) = on_stage else {
            actor(call)?;
            return Ok(Value::list([]));
        };
        Ok(Value::list(contacts::touching(call.receiver, &messenger(call), &asker)?))
    }),
    Message::query(
        "en(posicion)",
        "La lista de los actores que están en esa casilla, o que cubren ese punto.",
        |call| {
            let Value::Position(position) = &call.arguments[0] else {
                return Err(call
                    .wrong(0, "una posición")
                    .hint("se escribe escenario.en(posicion(x, y))")
                    .into());
            };
            Ok(Value::list(contacts::at(call.receiver, &messenger(call), **position)?))
        },
    ),
    Message::order(
        "vaciar()",
        "Quita los actores, los temporizadores y los bloques de las teclas; si estaba detenido, ya no.",
        |call| call.order(Stage::clear),
    ),
];

static KEYS: Messages = &[
    Message::query(
        "apretada(tecla)",
        "Si está apretada \"arriba\", \"abajo\", \"izquierda\", \"derecha\", \"espacio\", \"enter\", una letra o un dígito.",
        |call| {
            let (key, stage) = (key(call, 0)?, call.get());
            Ok((stage.is_busy && stage.keys.contains(&key)).into())
        },
    ),
    Message::order(
        "alApretar(tecla, bloque)",
        "Ejecuta el bloque cada vez que se aprieta la tecla.",
        |call| {
            let (key, block) = (key(call, 0)?, block(call)?);
            call.order(|stage| stage.add_key_block(key, block))
        },
    ),
];

static TIME: Messages = &[
    Message::new(
        Effect::OrderWithAnswer,
        "cada(actos, bloque)",
        "Ejecuta el bloque cada tantos actos. Responde un temporizador, que entiende detener().",
        |call| add_timer(call, true),
    ),
    Message::new(
        Effect::OrderWithAnswer,
        "despues(actos, bloque)",
        "Ejecuta el bloque una vez, dentro de tantos actos. Responde un temporizador.",
        |call| add_timer(call, false),
    ),
    Message::query("acto()", "Cuántos actos van; 60 son un segundo.", |call| {
        Ok((call.get().act as i64).into())
    }),
    Message::order("detener()", "Termina el juego, al final de este acto.", |call| {
        call.order(|stage| stage.is_stopped = true)
    }),
    Message::query("detenido()", "Si el juego terminó.", |call| Ok(call.get().is_stopped.into())),
];

static SOUND: Messages = &[
    Message::order(
        "sonar(sonido)",
        "Suena \"mordisco1\", \"mordisco2\", \"crecer\", \"devorado\", \"fin\", \"victoria\", \"burbujas\" o un archivo .wav o .mp3.",
        |call| {
            let name = call.text(0)?;
            call.get().caches.media.sound(call.world, &name)?;
            call.order(|stage| stage.add_sound(name))
        },
    ),
    Message::query("sonidos()", "Lo que sonó desde que empezó el último avanzar.", |call| {
        Ok(Value::list(call.get().sounds.iter().cloned().map(Value::from)))
    }),
    Message::order(
        "musica(archivo)",
        "Repite un archivo .mp3 o .wav mientras se juega. Con musica(()) se calla.",
        play_music,
    ),
    Message::query("musica()", "El nombre de la música que está puesta, o ().", |call| {
        Ok(call.get().audio.music.clone().map_or(Value::Nothing, |(name, _)| name.into()))
    }),
    Message::order("volumen(nivel)", "Cambia el de la música: de 0, silencio, a 1.", |call| {
        let volume = call.number(0)?;
        if !volume.between(0, 1) {
            let problem = call.out_of_range(0, "un número de 0 a 1");
            return Err(problem.hint("la mitad del volumen es 0.5").into());
        }
        call.order(|stage| stage.audio.volume = volume)
    }),
    Message::query("volumen()", "El de la música; al principio, 1.", |call| {
        Ok(call.get().audio.volume.into())
    }),
];

static SPEECH: Messages = &[
    Message::order(
        "decir(actor, texto)",
        "Le pone un globo con el texto, por dos segundos.",
        |call| {
            let speaker = actor(call)?;
            let text = drawing::writable(&call.arguments[1]);
            let text = text.ok_or_else(|| call.wrong(1, drawing::WRITABLE))?;
            call.order(|stage| stage.say(speaker, text.into()))
        },
    ),
    Message::query("dichos()", "Lo que se dijo desde que empezó el último avanzar.", |call| {
        Ok(Value::list(call.get().said.iter().cloned().map(Value::from)))
    }),
];

static DRIVING: Messages = &[
    Message::order("avanzar(actos)", "Pasan esos actos, sin pantalla.", advance),
    Message::order(
        "avanzar(actos, teclas)",
        "Además aprieta una tecla, o una lista de teclas, y no las suelta.",
        advance,
    ),
    Message::order(
        "avanzar(actos, teclas, sostenidas)",
        "Además sostiene otras, que ya venían apretadas.",
        advance,
    ),
];

static SHOWING: Messages = &[
    Message::order("mostrar()", "Dibuja el escenario con letras.", |call| {
        let still = frame::still(&scene(call)?);
        call.world.print(still);
        Ok(Value::Nothing)
    }),
    Message::order("foto(archivo)", "Guarda una imagen .png de este momento.", photograph),
    Message::query("imagenes()", "Los nombres de las imágenes que vienen incluidas.", |_| {
        Ok(Value::list(Drawing::NAMED.map(|(name, _)| name.into())))
    }),
];

fn actors(stage: &Stage) -> Value {
    Value::list(stage.cast.actors.iter().map(|actor| actor.object.clone()))
}

fn add_timer(call: &StageCall, repeats: bool) -> Answer {
    let wait = call.whole(0, 1..=i64::MAX)? as u64;
    let timer = Timer::new(block(call)?, repeats.then_some(wait));
    let object = timer.object();
    call.change().add_timer(timer, wait);
    Ok(object)
}

fn play_music(call: &StageCall) -> Answer {
    if call.arguments[0].is_nothing() {
        return call.order(|stage| stage.audio.music = None);
    }
    let name = call.text(0)?;
    let track = call.get().caches.media.track(call.world, &name)?;
    call.order(|stage| stage.audio.music = Some((name, track)))
}

fn advance(call: &StageCall) -> Answer {
    let acts = call.whole(0, 0..=i64::MAX)? as u64;
    let keys = Teclas { apretadas: keys(call, 1)?, sostenidas: keys(call, 2)? };
    acts::advance(call.receiver, &messenger(call), acts, &keys)?;
    Ok(Value::Nothing)
}

fn scene(call: &StageCall) -> Answer<Scene> {
    drawing::scene(call.receiver, &messenger(call))
}

fn photograph(call: &StageCall) -> Answer {
    let name = call.text(0)?;
    let path = Path::new(name.as_str());
    if !has_ending(path, &[".png"]) {
        return Err(Problem::new("el nombre de una foto del escenario termina en .png").into());
    }
    let (scene, world) = (scene(call)?, call.world);
    write_file(world, || Format::Png.save(&*world.host, path, &picture::png(&scene)?))?;
    Ok(Value::Nothing)
}
