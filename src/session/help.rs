//! `:ayuda`, read from the declarations of objects, messages and commands.

use super::vocabulary::{functions, is_rhai};
use super::{Session, usable_commands};
use crate::catalog;
use crate::runtime::{Value, World, messages_of};
use crate::syntax::{Signature, Type};
use crate::text::table::{Cell, aligned};
use crate::text::{Problem, Style, Text, did_you_mean, fold, listed, nearest, shorten};

const MAX_ROWS: usize = 40;
const VALUES: [(&str, Type); 8] = [
    ("lista", Type::List),
    ("conjunto", Type::Set),
    ("rango", Type::Range),
    ("texto", Type::Text),
    ("numero", Type::Number),
    ("mapa", Type::Map),
    ("fecha", Type::Date),
    ("posicion", Type::Position),
];

const DEFINITIONS: [(&[&str], &str); 3] = [
    (
        &["equals", "==", "===", "igualdad"],
        "Un objeto solo es igual a sí mismo, salvo que defina equals(otro). Con === nunca se le pregunta:
  clase Libro { const propiedad isbn; fn equals(otro) { this.isbn == otro.isbn() } }",
    ),
    (
        &["objeto", "propiedad"],
        "Un objeto tiene atributos y métodos. Una propiedad se consulta y se cambia desde afuera:
  objeto pizza { let propiedad porciones = 8; fn calorias() { this.porciones * 10 } }",
    ),
    (
        &["clase", "hereda", "super", "nuevo", "nueva"],
        "Una clase describe muchos objetos, que se crean con nuevo o nueva:
  clase Ave { let propiedad energia = 0; fn gasto(km) { km + 10 } }
  clase Garza hereda Ave { fn gasto(km) { super.gasto(km) * 2 } }
  let lola = nueva Garza(energia = 50)",
    ),
];

impl Session {
    /// What the prompt opens with. It speaks of `pepita` only while she is the built-in one, and
    /// no file has brought objects of its own.
    pub fn banner(&self) -> Text {
        let mut banner = Text::styled(Style::Bold, concat!("pepita ", env!("CARGO_PKG_VERSION")));
        banner.add(" · :ayuda · :salir");
        if self.opened.is_empty()
            && let Some(Value::Builtin(_)) = self.world().value_of("pepita")
        {
            let energy =
                format!("\nElla empieza con {} de energía", self.setup.etapa.energia_inicial());
            banner
                .add("\nEscribe ")
                .push(Style::Name, "pepita.comer(alpiste)")
                .push(Style::Dim, energy);
        }
        banner
    }
}

pub fn about(world: &World, topic: &str) -> Result<Text, Problem> {
    let topic = topic.split('(').next().unwrap_or_default().trim();
    if topic.is_empty() {
        return Ok(overview(world));
    }
    if let Some((_, example)) = DEFINITIONS.iter().find(|(words, _)| words.contains(&topic))
        && world.value_of(topic).is_none()
        && !is_rhai(world)
    {
        return Ok(Text::plain(*example));
    }
    let (name, message) = topic.split_once('.').unwrap_or((topic, ""));
    let Some((mut text, mut messages)) = receiver(world, name) else {
        return other_topic(world, topic);
    };
    if message.is_empty() {
        text.add(if messages.is_empty() { "" } else { "\n" })
            .append(aligned(&rows("  ", &messages)));
        return Ok(text);
    }
    let meant = nearest(message, &messages, |known| &known.name)
        .map(|meant| did_you_mean(format_args!("{name}.{}", meant.name)));
    messages.retain(|known| known.is(message));
    if messages.is_empty() {
        return Err(Problem::new(format!("{name} no entiende el mensaje {message}"))
            .hint(format!("sus mensajes están en :ayuda {name}"))
            .maybe_hint(meant));
    }
    Ok(aligned(&rows(&format!("{name}."), &messages)))
}

/// A title and the messages, for an object, a variable or a kind of value.
fn receiver(world: &World, name: &str) -> Option<(Text, Vec<Signature>)> {
    let example = || if catalog::KINDS.contains(&name) { catalog::example(name) } else { None };
    let kind = VALUES.iter().find(|(topic, _)| *topic == fold(name)).map(|(_, noun)| *noun);
    let (help, messages) = match (world.value_of(name).or_else(example), kind) {
        (Some(value), _) => (description(&value), value.messages()),
        (None, _) if is_rhai(world) => return None,
        (None, kind) => (format!("Es {}.{}", kind?, how_to_make(world, name)), messages_of(kind?)),
    };
    let mut title = Text::styled(Style::Bold, name);
    title.add(if help.is_empty() { help } else { format!(": {help}") });
    Some((title, messages))
}

/// For a kind of value that has a function of its own name, as `fecha` does.
fn how_to_make(world: &World, kind: &str) -> String {
    let functions = world.function_signatures().into_iter().filter(|function| function.is(kind));
    functions.map(|function| format!(" {function}: {}", function.help)).collect()
}

fn description(value: &Value) -> String {
    let (class, what) = match value {
        Value::Builtin(object) => return object.kind.help().to_owned(),
        Value::Object(object) if object.class.family.own.is_object => (&object.class, None),
        Value::Object(object) => (&object.class, Some(format!("Es {value}."))),
        Value::Class(class) => {
            (class, Some(format!("Es una clase: {}.", class.family.construction())))
        }
        other => return format!("Es {}.", other.kind()),
    };
    let ancestors: Vec<String> = class.lineage().skip(1).map(ToString::to_string).collect();
    let inherits = (!ancestors.is_empty())
        .then(|| format!("Hereda de {}.", ancestors.join(", que hereda de ")));
    let own = Some(class.family.own.help.clone()).filter(|help| !help.is_empty());
    [own, what, inherits].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// A command, a function, or a message of whichever objects understand it.
fn other_topic(world: &World, topic: &str) -> Result<Text, Problem> {
    let commands =
        usable_commands(world).filter(|command| command.name == topic.trim_start_matches(':'));
    let mut found: Vec<Vec<Cell>> =
        commands.map(|command| row(command.to_string(), command.help)).collect();
    let named = |all: Vec<Signature>| {
        all.into_iter().filter(|signature| signature.is(topic)).collect::<Vec<_>>()
    };
    found.extend(rows("", &named(functions(world))));
    for (name, value) in world.all_named() {
        found.extend(rows(&format!("{name}."), &named(value.messages())));
    }
    found.truncate(MAX_ROWS);
    if found.is_empty() {
        let meant =
            nearest(topic, world.all_named(), |(name, _)| name).map(|(name, _)| did_you_mean(name));
        return Err(Problem::new(format!("no hay ayuda sobre {topic}"))
            .hint(":ayuda muestra los temas")
            .maybe_hint(meant));
    }
    Ok(aligned(&found))
}

fn overview(world: &World) -> Text {
    let mut text = Text::plain("Un mensaje se envía así: pepita.comer(alpiste). ");
    let mut topics = Vec::from(catalog::KINDS);
    if is_rhai(world) {
        text.add("El lenguaje es Rhai: https://rhai.rs/book");
        topics.retain(|topic| *topic != "temporizador");
    } else {
        text.add("Un objeto se define así:\n");
        text.add("  objeto pizza { let porciones = 8; fn calorias() { this.porciones * 10 } }");
        topics.splice(..0, ["objeto", "clase"].into_iter().chain(VALUES.map(|(topic, _)| topic)));
    }
    let mut functions: Vec<String> = functions(world).into_iter().map(|it| it.name).collect();
    functions.dedup();
    let lists = [
        ("Objetos", world.objects().into_iter().map(|(name, _)| name).collect()),
        ("Clases", world.classes().iter().map(ToString::to_string).collect()),
        ("Funciones", functions),
        ("Otros temas", topics.into_iter().map(str::to_owned).collect()),
    ];
    for (title, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
        text.push(Style::Bold, format!("\n{title}: ")).add(shorten(&listed(&names), 400));
    }
    let commands: Vec<_> =
        usable_commands(world).map(|it| row(format!("  {it}"), it.help)).collect();
    text.push(Style::Bold, "\nComandos:\n").append(aligned(&commands));
    text.add("\nTab completa, Ctrl-R busca en el historial y Ctrl-C interrumpe.");
    text
}

fn rows(prefix: &str, messages: &[Signature]) -> Vec<Vec<Cell>> {
    let has_classes = messages.iter().any(|message| message.class.is_some());
    let cells = |message: &Signature| {
        let mut cells = row(format!("{prefix}{message}"), &message.help);
        let class = message.class.as_ref().map(|class| format!("de {class}"));
        let origin = [class, message.is_abstract.then(|| "abstracto".to_owned())];
        let origin = origin.into_iter().flatten().collect::<Vec<_>>().join(", ");
        if has_classes {
            cells.insert(1, (Style::Dim, origin));
        }
        cells
    };
    messages.iter().map(cells).collect()
}

fn row(name: String, help: &str) -> Vec<Cell> {
    vec![(Style::Name, name), (Style::Plain, help.to_owned())]
}
