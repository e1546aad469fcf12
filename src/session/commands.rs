//! The `:commands`, each declared once with its help.

use std::path::PathBuf;

use super::{Logged, Reply, Session, advising, help, listing, objects, vocabulary};
use crate::advice::Advice;
use crate::host::saving;
use crate::render::diagram;
use crate::runtime::{Value, World, echo};
use crate::syntax::code_to_watch;
use crate::text::values::date_in;
use crate::text::{Cause, Problem, Style, Text, did_you_mean, loosely, nearest, shorten};

pub struct Command {
    pub name: &'static str,
    /// Empty when it takes none, and in brackets when it is optional.
    pub argument: &'static str,
    pub help: &'static str,
    /// Whether it is played again as typed, by `:guardar` and `:recargar`.
    logged: bool,
    run: fn(&mut Session, &str) -> Result<Reply, Problem>,
}

pub static COMMANDS: &[Command] = &[
    Command {
        name: "ayuda",
        argument: "[objeto[.mensaje]]",
        help: "Explica un objeto, un mensaje o un comando.",
        logged: false,
        run: |session, topic| help::about(session.world(), topic).map(Reply::Answer),
    },
    Command {
        name: "objetos",
        argument: "",
        help: "Muestra cada objeto, sus atributos y quién lo conoce.",
        logged: true,
        run: |session, _| Ok(Reply::Answer(listing::listing(session.world()))),
    },
    Command {
        name: "diagrama",
        argument: "ARCHIVO.svg",
        help: "Guarda un dibujo de los objetos y de quién conoce a quién.",
        logged: false,
        run: draw,
    },
    Command {
        name: "cambios",
        argument: "",
        help: "Muestra o deja de mostrar qué cambia cada entrada.",
        logged: true,
        run: |session, _| {
            session.shows_changes = !session.shows_changes;
            Ok(Reply::Note(format!(
                "los cambios {}se muestran",
                if session.shows_changes { "" } else { "ya no " }
            )))
        },
    },
    Command {
        name: "pasos",
        argument: "ENTRADA",
        help: "Ejecuta una entrada, y muestra cada mensaje, su método y qué cambió.",
        logged: false,
        run: Session::show_steps,
    },
    Command {
        name: "deshacer",
        argument: "",
        help: "Deshace la última entrada que cambió un objeto o una colección.",
        logged: false,
        run: undo,
    },
    Command {
        name: "revisar",
        argument: "",
        help: "Da consejos sobre lo que está definido.",
        logged: false,
        run: |session, _| {
            let advice = advising::on_definitions(session.world());
            Ok(Reply::Answer(Advice::report_all(&advice, (session.columns)())))
        },
    },
    Command {
        name: "usa",
        argument: "DONDE QUE",
        help: "Dice si un objeto o un método usa cierta palabra.",
        logged: true,
        run: |session, words| advising::uses(session.world(), words).map(boolean),
    },
    Command {
        name: "hereda",
        argument: "HIJA MADRE",
        help: "Dice si una clase o un objeto desciende de una clase.",
        logged: true,
        run: |session, words| advising::inherits(session.world(), words).map(boolean),
    },
    Command {
        name: "pruebas",
        argument: "[ARCHIVO]",
        help: "En un enunciado, dice si pasan todas tus pruebas.",
        logged: false,
        run: tests,
    },
    Command {
        name: "reiniciar",
        argument: "",
        help: "Empieza de cero.",
        logged: false,
        run: |session, _| session.restart(":reiniciar"),
    },
    Command {
        name: "etapa",
        argument: "N",
        help: "Empieza de cero. Pepita tiene 100 de energía con 1, y 0 con 2 o 3.",
        logged: false,
        run: |session, number| {
            session.setup.etapa = number.parse().map_err(Problem::new)?;
            session.restart(&format!(":etapa {number}"))
        },
    },
    Command {
        name: "semilla",
        argument: "[N]",
        help: "Hace que el azar se repita, o dice cuál es la semilla.",
        logged: true,
        run: seed,
    },
    Command {
        name: "hoy",
        argument: "[AAAA-MM-DD]",
        help: "Fija la fecha que responde hoy(), o dice cuál es.",
        logged: true,
        run: today,
    },
    Command {
        name: "cargar",
        argument: "ARCHIVO",
        help: "Ejecuta un archivo .rhai.",
        logged: false,
        run: |session, name| {
            session.run_file(&session.setup.host.read_source(&path(session, name))?)
        },
    },
    Command {
        name: "recargar",
        argument: "",
        help: "Vuelve a leer los archivos cargados y repite lo escrito.",
        logged: false,
        run: |session, _| session.reload(),
    },
    Command {
        name: "guardar",
        argument: "ARCHIVO",
        help: "Guarda la sesión, para comprobarla con pepita probar.",
        logged: false,
        run: |session, name| session.save(&path(session, name)),
    },
    Command {
        name: "jugar",
        argument: "[de nuevo]",
        help: "Juega con el teclado lo que hay en el escenario, o empieza otra partida.",
        logged: false,
        run: Session::play,
    },
    Command {
        name: "salir",
        argument: "",
        help: "Termina. También Ctrl-D.",
        logged: false,
        run: |_, _| Ok(Reply::Quit),
    },
];

pub fn usable_commands(world: &World) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(|command| vocabulary::has_command(world, command.name))
}

/// The name and the argument, if the entry is a command or a bare word that means one.
pub fn parse<'a>(entry: &'a str, world: &World) -> Option<(&'a str, &'a str)> {
    if let Some(code) = code_to_watch(entry) {
        return Some(("pasos", code.trim()));
    }
    if let Some(command) = entry.strip_prefix(':') {
        let command = command.split(" //").next().unwrap_or(command).trim();
        let (name, argument) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        return Some((meaning(name).unwrap_or(name), argument.trim()));
    }
    let bare = entry.trim_end_matches([';', ')']);
    let (word, topic) = bare.split_once([' ', '(']).unwrap_or((bare, ""));
    let is_topic = topic.chars().all(|c| c.is_alphanumeric() || c == '.');
    let command = meaning(word).filter(|&command| {
        word.len() > 1 && (topic.is_empty() || is_topic && command == "ayuda")
    })?;
    let defined = world.value_of(word).is_some()
        || world.function_signatures().iter().any(|function| function.name == word);
    (!defined).then_some((command, topic))
}

/// For a line such as `pepita ejercicio`, which is typed in the system's terminal and not here.
pub fn for_the_shell(entry: &str) -> Option<Problem> {
    let word = entry.strip_prefix("pepita ")?.split_whitespace().next()?;
    let is_subcommand =
        ["ejercicio", "probar", "revisar", "traducir", "peces", "jugar", "ver", "completar"]
            .contains(&word);
    (is_subcommand || word.starts_with("--") || word.ends_with(".rhai")).then(|| {
        Problem::new("eso se escribe en la terminal, afuera de esta consola")
            .hint("en la terminal, sal primero con :salir; en la página, usa sus botones o los comandos de :ayuda")
            .caused_by(Cause::Syntax)
    })
}

fn meaning(word: &str) -> Option<&'static str> {
    match word {
        "ayuda" | "help" | "h" | "?" => Some("ayuda"),
        "salir" | "exit" | "quit" | "q" => Some("salir"),
        _ => None,
    }
}

pub fn run(session: &mut Session, name: &str, argument: &str) -> Result<Reply, Problem> {
    let Some(command) = COMMANDS.iter().find(|command| command.name == loosely(name)) else {
        let starts_so =
            COMMANDS.iter().filter(|command| !name.is_empty() && command.name.starts_with(name));
        let mut meant: Vec<&Command> = starts_so.collect();
        if meant.is_empty() {
            meant.extend(nearest(name, COMMANDS, |command| command.name));
        }
        let meant: Vec<String> = meant.iter().map(|command| format!(":{}", command.name)).collect();
        let hint = if meant.is_empty() {
            "los comandos están en :ayuda".to_owned()
        } else {
            did_you_mean(meant.join(" o "))
        };
        return Err(Problem::new(format!("no existe el comando :{name}")).hint(hint));
    };
    if argument.is_empty() != command.argument.is_empty() && !command.argument.starts_with('[') {
        return Err(Problem::new(format!("se escribe {command}")).hint(command.help));
    }
    if !vocabulary::has_command(session.world(), command.name) {
        return Err(Problem::new(format!(":{} no se puede usar con --rhai", command.name)));
    }
    let reply = (command.run)(session, argument);
    if command.logged && reply.is_ok() {
        let entry = format!(":{} {argument}", command.name);
        session.log.push(Logged::Entry(entry.trim_end().to_owned()));
    }
    reply
}

impl std::fmt::Display for Command {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(format!(":{} {}", self.name, self.argument).trim_end())
    }
}

/// Quotes are allowed because terminals add them to a file that is dragged in.
fn path(session: &Session, written: &str) -> PathBuf {
    let written = written.trim_matches(['"', '\'']);
    let in_home =
        written.strip_prefix("~/").and_then(|rest| Some(session.setup.host.home()?.join(rest)));
    in_home.unwrap_or_else(|| session.setup.folder.join(written))
}

fn seed(session: &mut Session, number: &str) -> Result<Reply, Problem> {
    if number.is_empty() {
        // The answer depends on the seed, so a saved session has to name it.
        session.world().has_drawn.set(true);
        return Ok(Reply::Value(session.setup.seed.to_string()));
    }
    let wrong = |_| Problem::new("la semilla es un número entero, de 0 en adelante");
    session.setup.seed = number.parse().map_err(wrong)?;
    session.world().reseed(session.setup.seed);
    Ok(Reply::Note(format!("el azar empieza de nuevo, con la semilla {number}")))
}

fn today(session: &mut Session, written: &str) -> Result<Reply, Problem> {
    let shown = |session: &Session| echo(&Value::Date(session.world().date()), usize::MAX);
    if written.is_empty() {
        return Ok(Reply::Value(shown(session)));
    }
    let Some(date) = date_in(written) else {
        return Err(Problem::new(format!("no existe la fecha {}", shorten(written, 40)))
            .hint("se escribe con año, mes y día: :hoy 2027-03-15"));
    };
    session.setup.today = Some(date);
    session.world().today.set(Some(date));
    Ok(Reply::Note(format!("desde ahora, hoy es {}", shown(session))))
}

fn tests(session: &mut Session, script: &str) -> Result<Reply, Problem> {
    let Some(run) = &session.setup.tests else {
        return Err(Problem::new(":pruebas solo sirve en un enunciado, al corregir una solución")
            .hint("tus pruebas se ejecutan en la terminal, con pepita probar CARPETA")
            .caused_by(Cause::Unknown));
    };
    let failing = run(&session.setup, (!script.is_empty()).then(|| path(session, script)))?;
    if let Some(name) = &failing {
        session.world().print(Text::plain(format!("falla tu prueba «{name}»")));
    }
    Ok(boolean(failing.is_none()))
}

fn boolean(answer: bool) -> Reply {
    Reply::Value(answer.to_string())
}

fn undo(session: &mut Session, _: &str) -> Result<Reply, Problem> {
    let undone = session.journal.undo()?;
    // An interrupted entry is not in the log, so there it needs no undoing.
    if !undone.is_interrupted {
        session.log.push(Logged::Entry(":deshacer".to_owned()));
    }
    Ok(Reply::Answer(Text::styled(Style::Dim, format!("se deshizo: {}", undone.title))))
}

fn draw(session: &mut Session, name: &str) -> Result<Reply, Problem> {
    let mut path = path(session, name);
    match path.extension() {
        None => drop(path.set_extension("svg")),
        Some(extension) if extension.eq_ignore_ascii_case("svg") => {}
        Some(_) => return Err(Problem::new("el nombre de un diagrama termina en .svg")),
    }
    let (diagram, left_out) = objects::diagram(session.world());
    let (svg, host) = (diagram::SEAL.apply(&diagram::svg(&diagram)), &*session.setup.host);
    let judge = |earlier: &[u8]| diagram::SEAL.judge(earlier);
    session.setup.writing.run(|| saving::save(host, &path, svg.as_bytes(), judge))?;
    Ok(match left_out {
        Some(warning) => Reply::Answer(Text::styled(Style::Dim, warning)),
        None => Reply::Note(format!("el diagrama está en {}", path.display())),
    })
}
