//! `:ayuda`, read from the declarations of objects, messages and commands.

use super::COMMANDS;
use crate::catalog;
use crate::language::{
    Object, Problem, Signature, World, did_you_mean, fold, messages_of, nearest, noun_of, nouns,
};
use crate::text::table::{Cell, aligned};
use crate::text::{Style, Text, listed, shorten};

const MAX_ROWS: usize = 40;
const VALUES: [(&str, &str); 4] = [
    ("lista", nouns::LIST),
    ("texto", nouns::TEXT),
    ("numero", nouns::NUMBER),
    ("mapa", nouns::MAP),
];

pub fn about(world: &World, topic: &str) -> Result<Text, Problem> {
    let topic = topic.split('(').next().unwrap_or_default().trim();
    if topic.is_empty() {
        return Ok(overview(world));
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
    let value = world.look_at(name, |value| Object::of(value).ok_or(noun_of(value)));
    let kind = || VALUES.iter().find(|(topic, _)| *topic == fold(name)).map(|(_, noun)| Err(*noun));
    let value = value.or_else(kind).or_else(|| {
        catalog::example(world, name).filter(|_| catalog::KINDS.contains(&name)).map(Ok)
    });
    let (help, messages) = match value? {
        Ok(object) => (object.help().to_owned(), object.messages()),
        Err(noun) => (format!("Es {noun}."), messages_of(noun)),
    };
    let mut title = Text::styled(Style::Bold, name);
    title.add(if help.is_empty() { help } else { format!(": {help}") });
    Some((title, messages))
}

/// A command, a function, or a message of whichever objects understand it.
fn other_topic(world: &World, topic: &str) -> Result<Text, Problem> {
    let commands = COMMANDS.iter().filter(|command| command.name == topic.trim_start_matches(':'));
    let mut found: Vec<Vec<Cell>> =
        commands.map(|command| row(command.to_string(), command.help)).collect();
    let named = |all: Vec<Signature>| {
        all.into_iter().filter(|signature| signature.is(topic)).collect::<Vec<_>>()
    };
    found.extend(rows("", &named(world.function_signatures())));
    for name in world.object_names() {
        found.extend(
            world
                .object_named(&name)
                .into_iter()
                .flat_map(|object| rows(&format!("{name}."), &named(object.messages()))),
        );
    }
    found.truncate(MAX_ROWS);
    if found.is_empty() {
        let meant = nearest(topic, world.object_names(), |name| name).map(did_you_mean);
        return Err(Problem::new(format!("no hay ayuda sobre {topic}"))
            .hint(":ayuda muestra los temas")
            .maybe_hint(meant));
    }
    Ok(aligned(&found))
}

fn overview(world: &World) -> Text {
    let mut text =
        Text::plain("Un mensaje se envía así: pepita.comer(alpiste). Un objeto se define así:\n");
    text.add("  objeto pizza { let porciones = 8; fn calorias() { this.porciones * 10 } }\n");
    text.push(Style::Bold, "Objetos: ").add(shorten(&listed(&world.object_names()), 400));
    let mut functions: Vec<String> =
        world.function_signatures().into_iter().map(|function| function.name).collect();
    functions.dedup();
    text.push(Style::Bold, "\nFunciones: ").add(shorten(&listed(&functions), 400));
    text.push(Style::Bold, "\nOtros temas: ")
        .add(listed(&[VALUES.map(|(topic, _)| topic), catalog::KINDS].concat()));
    let commands: Vec<_> =
        COMMANDS.iter().map(|command| row(format!("  {command}"), command.help)).collect();
    text.push(Style::Bold, "\nComandos:\n").append(aligned(&commands));
    text.add("\nTab completa, Ctrl-R busca en el historial y Ctrl-C interrumpe.");
    text
}

fn rows(prefix: &str, messages: &[Signature]) -> Vec<Vec<Cell>> {
    messages.iter().map(|message| row(format!("{prefix}{message}"), &message.help)).collect()
}

fn row(name: String, help: &str) -> Vec<Cell> {
    vec![(Style::Name, name), (Style::Plain, help.to_owned())]
}
