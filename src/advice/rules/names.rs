//! Names that mean nothing, or two things.

use super::finding::Finding;
use crate::advice::body::{Node, Role};
use crate::advice::family::{Fact, Member, MemberId};
use crate::advice::survey::{Site, lasting_name};
use crate::syntax::{Call, Construction, Kind, Name, Origin, Word, foreign};
use crate::text::{counted, did_you_mean, fold, nearest};

pub fn unknown<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (code, owner) = (node.code, site.body.owner);
    match &code.kind {
        _ if site.survey.is_unsure => None,
        Kind::Name(Name { word, variable: None }) => name(site, word, node.role),
        Kind::Property { .. } => attribute(site, owner?, code.attribute()?),
        Kind::Send { name, arguments, .. } if code.is_sent_to_this() => {
            message(site, owner?, name, arguments.len())
        }
        Kind::Super { name, arguments } => inherited_message(site, name, arguments.len()),
        Kind::Call(call) if call.path.is_empty() => function(site, call),
        Kind::New(construction) => arguments(site, construction),
        Kind::Object(definition) | Kind::Class(definition) => {
            arguments(site, definition.parent.as_ref()?)
        }
        Kind::Try { handlers, .. } => {
            handlers.iter().find_map(|it| class(site, it.class.as_ref()?))
        }
        _ => None,
    }
}

fn name<'a>(site: Site<'a>, word: &'a Word, role: Role) -> Option<Finding> {
    let (survey, around, name) = (site.survey, site.survey.around, &*word.text);
    let exists = survey.family.named(name).is_some()
        || survey.constants.contains(name)
        || survey.functions.contains(name)
        || around.objects.contains(name)
        || around.constants.contains(name)
        || around.variables.contains(name) && !site.body.is_enclosed;
    if exists {
        return None;
    }
    let found = |message: String, fix: String| Some(Finding::new(site, word.span, message, fix));
    if lineage(site).any(|member| member.attribute(name).is_some()) {
        let message = format!("{name} es un atributo, y le falta this");
        return found(message, format!("se escribe this.{name}"));
    }
    let variables = site.body.program.variables.iter();
    let mut outer = variables.clone().filter(|it| it.block == 0 && it.origin == Origin::Let);
    if site.body.is_enclosed
        && (around.variables.contains(name) || outer.any(|it| it.name.text == name))
    {
        return found(
            format!("desde aquí no se ve la variable {name}, que está afuera"),
            "el valor puede llegar como argumento, guardarse en un atributo o declararse con const"
                .to_owned(),
        );
    }
    let start = site.body.function.map_or(0, |function| function.name.span.start);
    let local = variables.filter(|it| (start..word.span.start).contains(&it.name.span.start));
    let objects = survey.family.members.iter().filter_map(Member::name);
    let mut built_in: Vec<&str> = around.objects.iter().map(String::as_str).collect();
    built_in.sort_unstable();
    let meant =
        nearest(name, local.map(|it| &*it.name.text).chain(objects).chain(built_in), |it| it);
    let fix = match (foreign::word(name), meant, nearest_attribute(site, name)) {
        (Some(translation), ..) => translation.to_owned(),
        (_, Some(meant), _) if meant == name => {
            format!("{name} solo existe después de su let, y dentro de las mismas llaves")
        }
        (_, Some(meant), _) => did_you_mean(meant),
        (.., Some(attribute)) => did_you_mean(format_args!("this.{attribute}")),
        _ if role == Role::Assigned => format!("una variable nueva se declara así: let {name} = …"),
        _ => "hay que definirlo antes de que este código se ejecute".to_owned(),
    };
    found(format!("no hay un objeto ni una variable con el nombre {name}"), fix)
}

fn attribute<'a>(site: Site<'a>, owner: MemberId, word: &'a Word) -> Option<Finding> {
    let (family, name) = (&site.survey.family, &*word.text);
    if family.may_share(owner, &Fact::Declares(name)) {
        return None;
    }
    let fix = match nearest_attribute(site, name) {
        Some(meant) if fold(meant) == fold(name) => format!("se escribe this.{meant}"),
        _ if family.may_inherit(owner, &Fact::Understands(fold(name), 0)) => {
            format!("{name} es un mensaje, y lleva paréntesis: this.{name}()")
        }
        Some(meant) => did_you_mean(format_args!("this.{meant}")),
        None => format!("se declara fuera de los métodos, con let {name} = …"),
    };
    Some(Finding::new(site, word.span, format!("{} no tiene un atributo {name}", who(site)), fix))
}

fn message<'a>(site: Site<'a>, owner: MemberId, word: &'a Word, count: usize) -> Option<Finding> {
    let (family, name) = (&site.survey.family, &*word.text);
    if family.may_share(owner, &Fact::Understands(fold(name), count))
        || is_for_all(site, name, count)
    {
        return None;
    }
    let meant = nearest(name, lineage(site).flat_map(Member::messages), |(name, _)| name);
    let fix = match meant {
        _ if count == 0 && family.may_inherit(owner, &Fact::Declares(name)) => {
            format!("{name} es un atributo, y va sin paréntesis: this.{name}")
        }
        Some((meant, takes)) if fold(meant) == fold(name) => {
            format!(
                "{meant} recibe {}, y aquí se le pasa{} {count}",
                counted(takes, "argumento"),
                if count == 1 { "" } else { "n" }
            )
        }
        _ if name == "error" => "un error se lanza con throw \"texto\"".to_owned(),
        _ if site.survey.functions.contains(name) => {
            format!("fn {name} está escrita afuera: para ser un método va dentro de las llaves")
        }
        Some((meant, _)) => did_you_mean(meant),
        None if family.members[owner].is_class => format!(
            "falta escribir fn {name}; si lo escribe cada clase hija, aquí se declara sin cuerpo"
        ),
        None => format!("falta escribir fn {name}"),
    };
    Some(Finding::new(
        site,
        word.span,
        format!("{} no entiende {}", who(site), form(name, count)),
        fix,
    ))
}

fn inherited_message<'a>(site: Site<'a>, word: &'a Word, count: usize) -> Option<Finding> {
    let (family, name, parent) = (&site.survey.family, &*word.text, site.owner()?.parent?);
    if family.may_inherit(parent, &Fact::Understands(fold(name), count))
        || is_for_all(site, name, count)
    {
        return None;
    }
    let inherited = lineage(site).skip(1).flat_map(Member::messages).map(|(name, _)| name);
    let fix = match nearest(name, inherited, |it| it) {
        Some(meant) if meant == name => format!("allí {name} recibe otra cantidad de argumentos"),
        Some(meant) => did_you_mean(format_args!("super.{meant}")),
        None => "super solo llega a los métodos que se heredan".to_owned(),
    };
    let message = format!("{} no entiende {}", family.members[parent].name()?, form(name, count));
    Some(Finding::new(site, word.span, message, fix))
}

fn function<'a>(site: Site<'a>, call: &'a Call) -> Option<Finding> {
    let (name, count) = (&*call.name.text, call.arguments.len());
    let found =
        |message: String, fix: String| Some(Finding::new(site, call.name.span, message, fix));
    let family = &site.survey.family;
    let own = site.body.owner.filter(|&owner| family.members[owner].is_known);
    if own.is_some_and(|owner| family.may_inherit(owner, &Fact::Understands(fold(name), count))) {
        let message = format!("al mensaje {name} le falta el objeto que lo recibe");
        return found(message, format!("se escribe this.{}", form(name, count)));
    }
    if is_function(site, name) {
        return None;
    }
    let mut functions: Vec<&str> = site.survey.functions.iter().copied().collect();
    functions.sort_unstable();
    let fix = match (foreign::word(name), nearest(name, functions, |it| it)) {
        _ if call.namesake.is_some() => {
            format!("si {name} guarda un bloque: {name}.{}", form("call", count))
        }
        _ if family.class(name).is_some() => format!("se escribe nuevo {}", form(name, count)),
        (Some(translation), _) => translation.to_owned(),
        (_, Some(meant)) => did_you_mean(meant),
        _ => {
            format!("si es un mensaje, lleva delante un objeto y un punto; si no, falta fn {name}")
        }
    };
    found(format!("no hay una función {name}"), fix)
}

/// The class after `nuevo` or `hereda`, and the attributes that it is given.
fn arguments<'a>(site: Site<'a>, construction: &'a Construction) -> Option<Finding> {
    let (family, written) = (&site.survey.family, &construction.class);
    let Some(id) = family.class(&written.text) else { return class(site, written) };
    let mut given = construction.arguments.iter().map(|(name, _)| name);
    let word = given
        .find(|it| !it.text.is_empty() && !family.may_inherit(id, &Fact::Declares(&it.text)))?;
    let declared = family.lineage(id).flat_map(|id| &family.members[id].definition.attributes);
    let fix = match nearest(&word.text, declared, |it| &it.name.text) {
        Some(meant) => did_you_mean(&meant.name.text),
        None => format!("se declara en la clase, con let {}", word.text),
    };
    let message = format!("{} no tiene un atributo {}", written.text, word.text);
    Some(Finding::new(site, word.span, message, fix))
}

fn class(site: Site, word: &Word) -> Option<Finding> {
    let (family, name) = (&site.survey.family, &*word.text);
    if family.class(name).is_some() {
        return None;
    }
    let classes = family.members.iter().filter(|it| it.is_class).filter_map(Member::name);
    let fix = match (foreign::word(name), nearest(name, classes, |it| it)) {
        (Some(translation), _) => translation.to_owned(),
        (_, Some(meant)) => did_you_mean(meant),
        _ if family.named(name).is_some() || site.survey.around.objects.contains(name) => {
            format!("{name} es un objeto, y aquí va una clase")
        }
        _ => format!("se define con clase {name} {{ … }}"),
    };
    Some(Finding::new(site, word.span, format!("no hay una clase {name}"), fix))
}

pub fn defined_twice<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let is_top_level = !site.body.is_enclosed
        && site.body.owner.is_none()
        && std::ptr::eq(node, site.body.nodes.first()?);
    let name = lasting_name(site.body.program, node.code).filter(|_| is_top_level)?;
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

fn is_function(site: Site, name: &str) -> bool {
    let around = site.survey.around;
    site.survey.functions.contains(name)
        || around.functions.contains(name)
        || (around.is_in_library)(name)
}

fn is_for_all(site: Site, message: &str, arguments: usize) -> bool {
    arguments == 0 && (site.survey.around.is_for_every_value)(message)
}

/// The body's object or class, and then its ancestors.
fn lineage<'a>(site: Site<'a>) -> impl Iterator<Item = &'a Member<'a>> {
    let family = &site.survey.family;
    site.body.owner.into_iter().flat_map(|id| family.lineage(id)).map(|id| &family.members[id])
}

fn nearest_attribute<'a>(site: Site<'a>, typed: &str) -> Option<&'a str> {
    let attributes = lineage(site).flat_map(|member| &member.definition.attributes);
    nearest(typed, attributes.map(|attribute| &*attribute.name.text), |name| name)
}

fn who(site: Site<'_>) -> &str {
    site.owner().and_then(Member::name).unwrap_or("este objeto")
}

/// `volar(…)`, or `dormir()`.
fn form(name: &str, arguments: usize) -> String {
    format!("{name}({})", if arguments == 0 { "" } else { "…" })
}
