//! Advice on the session's code, and the commands that ask about its design.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::advice::{self, Advice, Statement, Surroundings};
use crate::catalog;
use crate::runtime::{self, Interpreter, Value, World, messages_of};
use crate::syntax::{Program, Signature, Type};
use crate::text::{Cause, Problem};

pub fn surroundings(world: &World) -> Surroundings {
    let mut definitions: Vec<Statement> =
        Interpreter::error_class().map(|it| (it, 0)).into_iter().collect();
    definitions.extend(code_in_force(world));
    let built_in = world.objects().into_iter().filter(|(_, it)| matches!(it, Value::Builtin(_)));
    let objects: BTreeMap<_, _> = built_in.map(|(name, it)| (name, it.methods())).collect();
    let variables = world.variables().into_iter().map(|(name, _)| name);
    let (mut constants, variables): (HashSet<_>, _) =
        variables.partition(|name| world.is_constant(name));
    constants.extend(world.imported_constants());
    Surroundings {
        definitions,
        queries: queries(objects.values().flatten().cloned()),
        objects,
        list_messages: messages_of(Type::List),
        functions: world.builtin_functions(),
        is_in_library: runtime::is_in_library,
        is_for_every_value: runtime::is_for_every_value,
        constants,
        variables,
        is_incomplete: false,
    }
}

/// The current definitions, and the other statements of the files that they come from.
fn code_in_force(world: &World) -> Vec<Statement> {
    let mut statements = world.definitions();
    let mut seen = HashSet::default();
    let files = statements.iter().map(|(program, _)| program.clone());
    let files = files.filter(|it| it.source.path.is_some() && seen.insert(Rc::as_ptr(it)));
    for file in files.collect::<Vec<Rc<Program>>>() {
        let others = file.statements.iter().zip(0..).filter(|(it, _)| it.defined_name().is_none());
        statements.extend(others.map(|(_, position)| (file.clone(), position)));
    }
    statements.sort_by(|(a, a_at), (b, b_at)| (&a.source.name, a_at).cmp(&(&b.source.name, b_at)));
    statements
}

/// The messages that are a query for every built-in receiver that understands them.
fn queries(of_objects: impl Iterator<Item = Signature>) -> HashSet<(String, usize)> {
    use Type::*;
    let examples = catalog::KINDS.into_iter().filter_map(catalog::example);
    let values = [List, Set, Map, Range, Number, Text, Block, Date, Position]
        .into_iter()
        .flat_map(messages_of);
    let mut is_query = HashMap::default();
    for message in of_objects.chain(examples.flat_map(|it| it.methods())).chain(values) {
        *is_query.entry((message.name, message.parameters.len())).or_insert(true) &=
            message.effect.only_answers();
    }
    is_query.into_iter().filter_map(|(message, is_query)| is_query.then_some(message)).collect()
}

/// `:revisar`
pub fn on_definitions(world: &World) -> Vec<Advice> {
    let mut statements = code_in_force(world);
    // A file's other statements ran long ago, and the names that they used may be gone.
    statements.retain(|(program, position)| program.statements[*position].defined_name().is_some());
    advice::review(&statements, &surroundings(world))
}

/// The advice on what an entry has just defined or loaded. `before` holds the older ones.
pub fn on_new_code(world: &World, before: &[Statement], only_files: bool) -> Vec<Advice> {
    let old: HashSet<_> = before.iter().map(|(program, _)| Rc::as_ptr(program)).collect();
    let is_new = |(program, _): &Statement| {
        !old.contains(&Rc::as_ptr(program)) && (program.source.path.is_some() || !only_files)
    };
    if !world.definitions().iter().any(is_new) {
        return Vec::new();
    }
    let new: Vec<Statement> = code_in_force(world).into_iter().filter(is_new).collect();
    advice::review(&new, &surroundings(world))
}

/// `:usa DONDE QUE`
pub fn uses(world: &World, words: &str) -> Result<bool, Problem> {
    let (place, word) = two_words(words, ":usa DONDE QUE", ":usa canasta.calorias sum")?;
    let (name, message) = place.split_at(place.find('.').unwrap_or(place.len()));
    let place = class_of(world, name).map_or(place.to_owned(), |class| class + message);
    advice::uses(&surroundings(world), &place, word)
}

/// `:hereda HIJA MADRE`
pub fn inherits(world: &World, words: &str) -> Result<bool, Problem> {
    let (heir, ancestor) = two_words(words, ":hereda HIJA MADRE", ":hereda Golondrina Ave")?;
    match class_of(world, heir) {
        Some(class) if class == ancestor => Ok(true),
        class => advice::inherits(&surroundings(world), class.as_deref().unwrap_or(heir), ancestor),
    }
}

/// The name of the class whose instance this variable holds.
fn class_of(world: &World, name: &str) -> Option<String> {
    let Value::Object(object) = world.value_of(name)? else { return None };
    let own = &object.class.family.own;
    if own.is_object { None } else { own.name.clone() }
}

fn two_words<'a>(words: &'a str, form: &str, example: &str) -> Result<(&'a str, &'a str), Problem> {
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        [first, second] => Ok((first, second)),
        _ => Err(Problem::new(format!("se escribe {form}"))
            .hint(format!("por ejemplo, {example}"))
            .caused_by(Cause::Syntax)),
    }
}
