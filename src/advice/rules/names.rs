//! Names that mean nothing, or two things.

use std::rc::Rc;

use super::finding::Finding;
use crate::advice::body::{Fate, Node};
use crate::advice::survey::{Site, lasting_name};
use crate::diagnostics::classes::unknown_argument;
use crate::diagnostics::messages::Receiver;
use crate::diagnostics::names::{Imported, Known, Mention};
use crate::syntax::{Call, Construction, Expr, Family, Kind, Name, Signature, Type, Word};
use crate::text::nearest;

pub fn unknown<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (code, roster, owner) = (node.code, &site.survey.roster, site.body.owner);
    let types = |arguments: &[Expr]| vec![Type::Object; arguments.len()];
    let understands = |family: &Family, name: &Word, arguments: &[Expr]| {
        family.method(&name.text, arguments.len()).is_some()
            || arguments.is_empty() && (site.survey.around.is_for_every_value)(&name.text)
    };
    let problem = match &code.kind {
        _ if site.survey.is_unsure => return None,
        Kind::Name(Name { word, variable: None }) if !exists(site, &word.text) => {
            mention(&site, word).unknown_name(node.fate == Fate::Assigned)
        }
        Kind::Property { .. }
            if let Some(name) = code.attribute()
                && !roster.may_hold(owner?, |it| it.attribute(&name.text).is_some()) =>
        {
            Receiver::of(site.family()?).no_attribute(&name.text)
        }
        Kind::Send { name, arguments, .. }
            if code.is_sent_to_this()
                && !roster.may_hold(owner?, |it| understands(it, name, arguments)) =>
        {
            let problem =
                Receiver::of(site.family()?).not_understood(&name.text, &types(arguments));
            problem.maybe_hint(elsewhere(site, &name.text))
        }
        Kind::Super { name, arguments }
            if let Some(parent) = &site.family()?.parent
                && !understands(parent, name, arguments) =>
        {
            Receiver::of(parent).not_inherited(&name.text, &types(arguments))
        }
        Kind::Call(call) if call.path.is_empty() => return function(site, call, code.span.end),
        Kind::New(construction) => return arguments(site, construction),
        Kind::Object(definition) | Kind::Class(definition) => {
            return arguments(site, definition.parent.as_ref()?);
        }
        Kind::Try { handlers, .. } => {
            return handlers.iter().find_map(|it| class(site, it.class.as_ref()?));
        }
        _ => return None,
    };
    Some(Finding::of(site, code.focus(), &problem))
}

fn exists(site: Site, name: &str) -> bool {
    site.survey.roster.named(name).is_some()
        || site.survey.functions.contains(name)
        || site.survey.around.objects.contains_key(name)
        || site.sees_top_level(name)
}

/// For a message to `this` that is not a method, but is written or awaited somewhere else.
fn elsewhere(site: Site, name: &str) -> Option<String> {
    let family = site.family()?;
    Some(if family.attribute(name).is_some() && family.method(name, 0).is_none() {
        format!("{name} es un atributo, y va sin paréntesis: this.{name}")
    } else if site.survey.functions.contains(name) {
        format!("fn {name} está escrita afuera: para ser un método va dentro de las llaves")
    } else if family.own.is_object
        || name == "error"
        || nearest(name, family.messages(), |it| &it.name).is_some()
    {
        return None;
    } else {
        format!(
            "falta escribir fn {name}; si lo escribe cada clase hija, aquí se declara sin cuerpo"
        )
    })
}

fn function(site: Site, Call { name, arguments, .. }: &Call, end: usize) -> Option<Finding> {
    let (around, mention) = (site.survey.around, mention(&site, name));
    let is_function = site.survey.functions.contains(&*name.text)
        || around.functions.iter().any(|it| it.name == name.text)
        || (around.is_in_library)(&name.text);
    let problem = match site.family().and_then(|it| it.method(&name.text, arguments.len())) {
        Some(_) => mention.lacks_this(end),
        None if is_function => return None,
        None => mention.unknown_call(end, arguments.len()),
    };
    Some(Finding::of(site, name.span, &problem))
}

/// The class after `nuevo` or `hereda`, and the attributes that it is given.
fn arguments(site: Site, construction: &Construction) -> Option<Finding> {
    let (roster, written) = (&site.survey.roster, &construction.class);
    let Some(id) = roster.class(&written.text) else { return class(site, written) };
    let (family, mut given) = (roster.family(id)?, construction.arguments.iter());
    let (word, _) = given.find(|(name, _)| family.attribute(&name.text).is_none())?;
    Some(Finding::of(site, word.span, &unknown_argument(family, &word.text)))
}

fn class(site: Site, word: &Word) -> Option<Finding> {
    (site.survey.roster.class(&word.text).is_none())
        .then(|| Finding::of(site, word.span, &mention(&site, word).unknown_class()))
}

fn mention<'a>(site: &'a Site, word: &Word) -> Mention<'a> {
    let (program, routine) = (site.body.program, site.body.routine);
    let this = site.owner().map(|owner| &*owner.family);
    Mention { program, span: word.span, routine, this, known: site }
}

impl Known for Site<'_> {
    fn variables(&self) -> Vec<(String, bool)> {
        let around = self.survey.around;
        let constants = self.survey.constants.iter().map(|&it| it.to_owned());
        let constants = constants.chain(around.constants.iter().cloned()).map(|it| (it, true));
        let mut all: Vec<_> =
            around.variables.iter().map(|it| (it.clone(), false)).chain(constants).collect();
        all.sort();
        all
    }

    fn objects(&self) -> Vec<String> {
        let own = self.survey.roster.members.iter().filter(|it| !it.is_class());
        let own = own.filter_map(|it| it.family.own.name.clone());
        own.chain(self.survey.around.objects.keys().cloned()).collect()
    }

    fn classes(&self) -> Vec<Rc<Family>> {
        let classes = self.survey.roster.members.iter().filter(|it| it.is_class());
        classes.map(|class| class.family.clone()).collect()
    }

    fn functions(&self) -> Vec<Signature> {
        let own = self.survey.bodies.iter().filter(|body| body.owner.is_none());
        let own = own.filter_map(|body| Some(Signature::of(body.program, body.function?)));
        own.chain(self.survey.around.functions.iter().cloned()).collect()
    }

    fn understanding(&self, message: &str) -> Vec<(String, Signature)> {
        let objects = self.survey.around.objects.iter();
        let all = objects.filter_map(|(name, known)| {
            Some((name.clone(), known.iter().find(|it| it.is(message))?.clone()))
        });
        all.take(3).collect()
    }

    fn takes_a_block(&self, message: &str) -> bool {
        let known = &self.survey.around.list_messages;
        known.iter().any(|it| it.name == message && it.parameters == ["f"])
    }

    fn imported(&self, name: &str) -> Option<Imported> {
        let is_it = |it: &Expr| matches!(&it.kind, Kind::Import { alias: Some(alias), .. } if alias.text == name);
        self.body.program.statements.iter().any(is_it).then_some(Imported::Alias)
    }
}

pub fn defined_twice<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let is_top_level = site.body.routine.is_none()
        && site.body.owner.is_none()
        && std::ptr::eq(node, site.body.nodes.first()?);
    if !is_top_level {
        return None;
    }
    let name = lasting_name(site.body.program, node.code)?;
    if node.code.definition().is_some()
        && let Some(other) = site.survey.in_another_file(site.body.program, &name.text)
    {
        let message = format!("{} también se define en {other}", name.text);
        let fix = "todos los archivos ven un mismo nombre, y una definición reemplaza a la otra: hay que dejar una, o cambiar un nombre";
        return Some(Finding::new(site, name.span, message, fix));
    }
    let first = site.survey.first_definition(site.body.program, &name.text)?;
    (first != name.span).then(|| {
        let line = site.body.program.source.place(first).line_number();
        let message = format!("{} ya se definió en la línea {line}", name.text);
        let fix = "esta definición reemplaza a aquella: hay que juntarlas, o cambiar un nombre";
        Finding::new(site, name.span, message, fix)
    })
}
