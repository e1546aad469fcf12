//! Methods that were meant to take the place of another, or to run by themselves, and do not.

use foldhash::HashSet;

use super::finding::Finding;
use crate::advice::body::Node;
use crate::advice::roster::{Member, MemberId};
use crate::advice::survey::Site;
use crate::syntax::{Expr, Function, Kind, Word};
use crate::text::{counted, did_you_mean, fold, loosely};

/// What the language sends by itself, and what the stage sends to an actor.
const HOOKS: [(&str, usize); 3] = [("iniciar", 0), ("to_string", 0), ("equals", 1)];
const ACTOR_HOOKS: [(&str, usize); 2] = [("actuar", 0), ("chocar", 1)];
/// Good names for a query, one letter away from a hook.
const OTHER_WORDS: [&str; 4] = ["inicial", "actual", "choca", "chocan"];
/// With more inherited methods than this, comparing them all would be slow.
const MAX_INHERITED: usize = 200;

/// A method that another language would send by itself, and that nothing sends here.
pub fn foreign_hook(site: Site) -> Option<Finding> {
    let method = site.body.function?;
    let name = &method.name.text;
    let ours = match site.owner() {
        Some(owner) => our_hook(owner, method)?,
        None if name == "equals" => "== usa un método: fn equals(otro) va dentro de la clase",
        None => return None,
    };
    (!site.survey.sent.contains(&(name, method.parameters.len())))
        .then(|| Finding::new(site, method.name.span, format!("{name} no se ejecuta solo"), ours))
}

fn our_hook(owner: &Member, method: &Function) -> Option<&'static str> {
    // Java's constructor has the name of its class.
    let is_constructor = owner.is_class() && owner.name() == Some(&method.name.text);
    match (if is_constructor { "constructor" } else { &method.name.text }, method.parameters.len())
    {
        ("toString" | "__str__", 0) => Some("para mostrar un objeto se usa to_string()"),
        ("__eq__", 1) => Some("para decidir qué responde == se usa equals(otro)"),
        ("initialize" | "constructor" | "init" | "__init__" | "inicializar", _)
        | ("iniciar", 1..) => Some(
            "al crearse, un objeto recibe iniciar(), sin parámetros; sus valores van en nuevo Ave(energia = 5)",
        ),
        _ => None,
    }
}

/// A message that a method could take over.
struct Original<'a> {
    name: &'a str,
    count: usize,
    /// `None` for a hook.
    class: Option<&'a str>,
    /// It is a hook, it is abstract, or some code sends it to `this`.
    invites_redefinition: bool,
}

pub fn near_misses<'a>(site: Site<'a>, node: &Node<'a>) -> Vec<Finding> {
    let survey = site.survey;
    let Some(id) = survey.roster.defined_by(node.code) else { return Vec::new() };
    let member = &survey.roster.members[id];
    let is_sent =
        |name: &str, method: &Function| survey.sent.contains(&(name, method.parameters.len()));
    let mut unsent = member
        .definition
        .methods
        .iter()
        .filter(|it| !is_sent(&it.name.text, it) && our_hook(member, it).is_none())
        .peekable();
    if survey.is_unsure || !member.is_known || unsent.peek().is_none() {
        return Vec::new();
    }
    let Some(originals) = originals(site, id) else { return Vec::new() };
    let own: HashSet<(&str, usize)> =
        member.family.own.methods.iter().map(|it| (&*it.name, it.arity())).collect();
    let near_miss = |method: &Function| {
        let (name, count) = (&*method.name.text, method.parameters.len());
        if originals.iter().any(|it| (it.name, it.count) == (name, count)) {
            return None;
        }
        let original = originals
            .iter()
            .find(|it| is_meant(method, it) && !own.contains(&(it.name, it.count)))?;
        // A message with no accents reaches it, unless that is the original's spelling.
        if fold(name) != original.name && is_sent(&fold(name), method) {
            return None;
        }
        Some(finding(site, method, original))
    };
    unsent.filter_map(near_miss).collect()
}

fn originals<'a>(site: Site<'a>, id: MemberId) -> Option<Vec<Original<'a>>> {
    let (roster, mut all) = (&site.survey.roster, Vec::new());
    for ancestor in roster.lineage(id).skip(1) {
        let class = &roster.members[ancestor];
        if all.len() + class.family.own.methods.len() > MAX_INHERITED {
            return None;
        }
        all.extend(class.family.own.methods.iter().map(|it| {
            let invites_redefinition =
                it.is_abstract || site.survey.sent_to_this.contains(&(ancestor, &it.name));
            Original {
                name: &it.name,
                count: it.arity(),
                class: class.name(),
                invites_redefinition,
            }
        }));
    }
    let has = |name| roster.may_hold(id, |it| it.method(name, 0).is_some());
    let is_actor = (has("imagen") || has("texto")) && (has("x") || has("posicion"));
    let hooks = HOOKS.iter().chain(if is_actor { &ACTOR_HOOKS[..] } else { &[] });
    all.extend(hooks.map(|&(name, count)| Original {
        name,
        count,
        class: None,
        invites_redefinition: true,
    }));
    Some(all)
}

fn is_meant(method: &Function, original: &Original) -> bool {
    let name = &*method.name.text;
    let sends = |wanted: fn(&Expr) -> Option<&Word>| {
        let code = method.body.iter().flat_map(Expr::descendants);
        code.filter_map(wanted).any(|sent| sent.text == original.name)
    };
    let is_alike = if method.parameters.len() != original.count {
        name == original.name
    } else {
        match difference(name, original.name) {
            Difference::Slip => true,
            Difference::MaybeAWord if OTHER_WORDS.contains(&name) => false,
            Difference::MaybeAWord => original.invites_redefinition || sends(sent_to_super),
            Difference::Wide => false,
        }
    };
    // `fn volar() { this.volar(1) }` knows of the other method, and builds on it.
    is_alike && !sends(sent_to_this)
}

enum Difference {
    /// Capitals, an accent, two letters swapped, or one more or less in the middle.
    Slip,
    /// As small, but of the kind that tells `volar` from `votar`, or `pago` from `pagó`.
    MaybeAWord,
    Wide,
}

fn difference(one: &str, other: &str) -> Difference {
    // Most pairs differ at both ends, and this tells so at no cost.
    let shares_an_end =
        one.bytes().next() == other.bytes().next() || one.bytes().last() == other.bytes().last();
    if !shares_an_end || one.len().abs_diff(other.len()) > 3 || one.len() > 100 {
        return Difference::Wide;
    }
    if loosely(one).replace('_', "") == loosely(other).replace('_', "") {
        let marks =
            |name: &str| (name.contains('ñ'), name.ends_with(|last: char| !last.is_ascii()));
        return if marks(one) == marks(other) { Difference::Slip } else { Difference::MaybeAWord };
    }
    let (one, other): (Vec<char>, Vec<char>) =
        (fold(one).chars().collect(), fold(other).chars().collect());
    let start = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let ends = one[start..].iter().rev().zip(other[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let parts = (&one[start..one.len() - end], &other[start..other.len() - end]);
    match parts {
        // `nivel1` and `nivel2`, or `moverX` and `moverY`, come in rows.
        _ if one.len().max(other.len()) < 4
            || !parts.0.iter().chain(parts.1).all(|it| it.is_lowercase()) =>
        {
            Difference::Wide
        }
        ([a, b], [c, d]) if (a, b) == (d, c) => Difference::Slip,
        ([_], []) | ([], [_]) if start > 0 && end > 0 => Difference::Slip,
        ([_], []) | ([], [_]) | ([_], [_]) => Difference::MaybeAWord,
        _ => Difference::Wide,
    }
}

fn finding(site: Site, method: &Function, original: &Original) -> Finding {
    let (name, meant) = (&method.name.text, original.name);
    let message = match original.class {
        Some(class) => format!("{name} no redefine el método {meant} de {class}, y nada lo envía"),
        None => format!("{name} no se ejecuta solo, y nada lo envía"),
    };
    let fix = match name == meant {
        true => format!("tiene que recibir {}", counted(original.count, "parámetro")),
        false => did_you_mean(meant),
    };
    Finding::new(site, method.name.span, message, fix)
}

/// An `iniciar()` that leaves undone what the inherited one does.
pub fn skipped_start(site: Site) -> Option<Finding> {
    let (roster, method) = (&site.survey.roster, site.method().filter(|it| is_start(it))?);
    let parent = site.owner().filter(|owner| owner.is_known)?.parent?;
    let (class, inherited) = roster.method(parent, &method.name.text, 0)?;
    let class = roster.members[class].name()?;
    let own_code = site.owner()?.definition.code().flat_map(Expr::descendants);
    if own_code.filter_map(sent_to_super).any(|name| name.text == "iniciar") {
        return None;
    }
    let set_here: HashSet<&str> =
        method.body.as_ref()?.descendants().filter_map(assigned).collect();
    let is_replaced = |code| assigned(code).is_some_and(|name| set_here.contains(name));
    if inherited.body.as_ref()?.statements().iter().all(is_replaced) {
        return None;
    }
    let message = format!("este iniciar reemplaza al de {class}, que ya no se ejecuta");
    let fix = "para que se ejecuten los dos, empieza con super.iniciar()";
    Some(Finding::new(site, method.name.span, message, fix))
}

fn is_start(method: &Function) -> bool {
    method.name.text == "iniciar" && method.parameters.is_empty()
}

/// The `energia` of `this.energia = 5`.
fn assigned(code: &Expr) -> Option<&str> {
    let Kind::Assign { target, operator: None, .. } = &code.kind else { return None };
    Some(&target.attribute()?.text)
}

fn sent_to_super(code: &Expr) -> Option<&Word> {
    if let Kind::Super { name, .. } = &code.kind { Some(name) } else { None }
}

fn sent_to_this(code: &Expr) -> Option<&Word> {
    match &code.kind {
        Kind::Send { name, .. } if code.is_sent_to_this() => Some(name),
        _ => None,
    }
}

/// `catch (e: Error)` and then `catch (e: SinSaldo)`.
pub fn hidden_catch<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Try { handlers, .. } = &node.code.kind else { return None };
    let (roster, mut caught) = (&site.survey.roster, HashSet::default());
    for class in handlers.iter().filter_map(|handler| handler.class.as_ref()) {
        let Some(id) = roster.class(&class.text).filter(|&id| roster.members[id].is_known) else {
            continue;
        };
        if let Some(earlier) = roster.lineage(id).find(|it| caught.contains(it)) {
            let name = roster.members[earlier].name()?;
            let message =
                format!("este catch nunca se usa: el de {name} ya atrapa a {}", class.text);
            let fix = match earlier == id {
                true => "hay que juntar los dos en uno".to_owned(),
                false => {
                    format!("se usa el primero que sirve, así que este va antes que el de {name}")
                }
            };
            return Some(Finding::new(site, class.span, message, fix));
        }
        caught.insert(id);
    }
    None
}
