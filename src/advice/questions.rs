//! What a transcript may ask about design: `:usa` and `:hereda`.

use foldhash::HashSet;

use super::family::{Family, Member, MemberId};
use super::surroundings::{Statement, Surroundings, code_of};
use crate::syntax::{Expr, Function, Kind, Name, Program, keywords, scan};
use crate::text::{Cause, Problem, did_you_mean, fold, nearest};

/// Whether `heir` descends from `ancestor`, in one step or more.
pub fn inherits(around: &Surroundings, heir: &str, ancestor: &str) -> Result<bool, Problem> {
    let family = family_of(around);
    let ancestor = find(&family, around, ancestor)?;
    if around.objects.contains(heir) {
        return Ok(false);
    }
    Ok(family.lineage(find(&family, around, heir)?).skip(1).any(|id| id == ancestor))
}

/// Whether a word is written in the code of `place`, or in the methods that this code reaches
/// through `this` and `super`. `place` is an object, a class, `objeto.metodo` or a function.
pub fn uses(around: &Surroundings, place: &str, word: &str) -> Result<bool, Problem> {
    let word = word.trim_end_matches("()");
    if scan(word).count() != 1 {
        return Err(Problem::new(format!("{word} no es una sola palabra"))
            .hint("se pregunta por un mensaje, un nombre o una palabra como if, for o throw")
            .caused_by(Cause::Syntax));
    }
    let place = place.trim_end_matches("()");
    let is_that_function = |statement: &&Statement| match &code_of(statement).kind {
        Kind::Function(function) => function.name.text == place,
        _ => false,
    };
    let mut functions = around.definitions.iter().filter(is_that_function).peekable();
    let family = family_of(around);
    let is_word = |written: &str| {
        written == word
            || fold(written) == fold(word)
                && !(has_method(&family, written) && has_method(&family, word))
    };
    if functions.peek().is_some() && family.named(place).is_none() {
        return Ok(functions
            .any(|it| code_of(it).children().iter().any(|body| mentions(&it.0, body, is_word))));
    }
    let (name, message) =
        place.split_once('.').map_or((place, None), |(it, message)| (it, Some(message)));
    let receiver = find(&family, around, name)?;
    let member = &family.members[receiver];
    let start = match message {
        Some(message) => methods_named(&family, receiver, message)?,
        None if declares(member, &fold(word)) => return Ok(true),
        None => member.definition.code().map(|code| (receiver, code)).collect(),
    };
    let mut reached = reached(&family, receiver, start).into_iter();
    Ok(reached.any(|(owner, code)| mentions(family.members[owner].program, code, is_word)))
}

/// Some code, and the object or class in which it is written.
type MemberCode<'a> = (MemberId, &'a Expr);

fn family_of(around: &Surroundings) -> Family<'_> {
    let mut family = Family::default();
    for statement in &around.definitions {
        family.add(&statement.0, code_of(statement));
    }
    family.link([]);
    family
}

fn find(family: &Family, around: &Surroundings, name: &str) -> Result<MemberId, Problem> {
    family.named(name).ok_or_else(|| {
        let problem = match around.objects.contains(name) {
            true => Problem::new(format!("{name} ya viene hecho, y no tiene código para mirar")),
            false => {
                let meant = nearest(name, family.members.iter().filter_map(Member::name), |it| it);
                Problem::new(format!("no hay un objeto ni una clase con el nombre {name}"))
                    .maybe_hint(meant.map(did_you_mean))
            }
        };
        problem.caused_by(Cause::Unknown)
    })
}

fn has_method(family: &Family, spelling: &str) -> bool {
    family.members.iter().flat_map(Member::messages).any(|(name, _)| name == spelling)
}

/// The methods that answer a message, with any number of arguments.
fn methods_named<'a>(
    family: &Family<'a>,
    receiver: MemberId,
    name: &str,
) -> Result<Vec<MemberCode<'a>>, Problem> {
    let messages = || family.lineage(receiver).flat_map(|id| family.members[id].messages());
    let counts: HashSet<usize> =
        messages().filter(|(it, _)| fold(it) == fold(name)).map(|(_, count)| count).collect();
    if counts.is_empty() {
        let who = family.members[receiver].name().unwrap_or_default();
        return Err(Problem::new(format!("{who} no entiende el mensaje {name}"))
            .maybe_hint(nearest(name, messages(), |(it, _)| it).map(|(it, _)| did_you_mean(it)))
            .caused_by(Cause::Missing));
    }
    Ok(counts.into_iter().filter_map(|count| look_up(family, receiver, name, count)).collect())
}

/// `None` also for an abstract method or a property, which have no code.
fn look_up<'a>(
    family: &Family<'a>,
    from: MemberId,
    name: &str,
    count: usize,
) -> Option<MemberCode<'a>> {
    // Accents are ignored only when no method has the exact spelling.
    let is_exact = family
        .lineage(from)
        .flat_map(|id| family.members[id].messages())
        .any(|it| it == (name, count));
    let is_it = |other: &str, takes: usize| {
        takes == count && if is_exact { other == name } else { fold(other) == fold(name) }
    };
    let understands =
        |id: &MemberId| family.members[*id].messages().any(|(it, takes)| is_it(it, takes));
    let owner = family.lineage(from).find(understands)?;
    let mut methods = family.members[owner].definition.methods.iter();
    let method =
        methods.find(|Function { name, parameters, .. }| is_it(&name.text, parameters.len()))?;
    Some((owner, method.body.as_ref()?))
}

/// This code, and all that it sets running in the receiver.
fn reached<'a>(
    family: &Family<'a>,
    receiver: MemberId,
    mut pending: Vec<MemberCode<'a>>,
) -> Vec<MemberCode<'a>> {
    let is_receiver = |code: &Expr| match &code.kind {
        Kind::Name(Name { word, variable: None }) => family.named(&word.text) == Some(receiver),
        kind => matches!(kind, Kind::This),
    };
    let (mut all, mut sent) = (Vec::new(), HashSet::default());
    while let Some((owner, code)) = pending.pop() {
        all.push((owner, code));
        let mut parts = vec![code];
        while let Some(part) = parts.pop() {
            let send = match &part.kind {
                // Its `this` is another object.
                Kind::Object(_) => continue,
                Kind::Send { receiver: to, name, arguments, .. } if is_receiver(to) => {
                    Some((receiver, &*name.text, arguments.len()))
                }
                Kind::Super { name, arguments } => {
                    family.members[owner].parent.map(|it| (it, &*name.text, arguments.len()))
                }
                _ => None,
            };
            let new = send.filter(|&send| sent.insert(send));
            pending.extend(new.and_then(|(from, name, count)| look_up(family, from, name, count)));
            parts.extend(part.children());
        }
    }
    all
}

/// Whether the word is in a definition's heading or declarations, rather than in its code.
fn declares(member: &Member, word: &str) -> bool {
    let (parent, attributes) = (&member.definition.parent, &member.definition.attributes);
    parent.as_ref().is_some_and(|parent| word == "hereda" || word == fold(&parent.class.text))
        || word == "propiedad" && attributes.iter().any(|attribute| attribute.is_property)
}

/// Whether the word is one of the tokens of the code. Comments and texts do not count.
fn mentions(program: &Program, code: &Expr, is_word: impl Fn(&str) -> bool) -> bool {
    if keywords::NEW.into_iter().any(&is_word) {
        return code.descendants().any(|part| matches!(part.kind, Kind::New(_)));
    }
    let text = program.source.at(code.span);
    scan(text).any(|lexeme| is_word(&text[lexeme.span.range()]))
}
