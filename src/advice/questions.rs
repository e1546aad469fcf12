//! What a transcript may ask about design: `:usa` and `:hereda`.

use foldhash::HashSet;

use super::roster::{Member, MemberId, Roster};
use super::surroundings::{Statement, Surroundings, code_of};
use crate::diagnostics::messages::Receiver;
use crate::syntax::{Expr, Kind, Name, Program, Signature, keywords, scan};
use crate::text::{Cause, Problem, did_you_mean, fold, nearest};

/// Whether `heir` descends from `ancestor`, in one step or more.
pub fn inherits(around: &Surroundings, heir: &str, ancestor: &str) -> Result<bool, Problem> {
    let roster = roster_of(around);
    let ancestor = find(&roster, around, ancestor)?;
    if around.objects.contains_key(heir) {
        return Ok(false);
    }
    Ok(roster.lineage(find(&roster, around, heir)?).skip(1).any(|id| id == ancestor))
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
    let roster = roster_of(around);
    let is_word = |written: &str| {
        written == word
            || fold(written) == fold(word)
                && !(has_method(&roster, written) && has_method(&roster, word))
    };
    if functions.peek().is_some() && roster.named(place).is_none() {
        return Ok(functions
            .any(|it| code_of(it).children().iter().any(|body| mentions(&it.0, body, is_word))));
    }
    let (name, message) =
        place.split_once('.').map_or((place, None), |(it, message)| (it, Some(message)));
    let receiver = find(&roster, around, name)?;
    let member = &roster.members[receiver];
    let start = match message {
        Some(message) => methods_named(&roster, receiver, message)?,
        None if declares(member, &fold(word)) => return Ok(true),
        None => member.definition.code().map(|code| (receiver, code)).collect(),
    };
    let mut reached = reached(&roster, receiver, start).into_iter();
    Ok(reached.any(|(owner, code)| mentions(roster.members[owner].program, code, is_word)))
}

/// Some code, and the object or class in which it is written.
type MemberCode<'a> = (MemberId, &'a Expr);

fn roster_of(around: &Surroundings) -> Roster<'_> {
    let mut roster = Roster::default();
    for statement in &around.definitions {
        roster.add(&statement.0, code_of(statement));
    }
    roster.link();
    roster
}

fn find(roster: &Roster, around: &Surroundings, name: &str) -> Result<MemberId, Problem> {
    roster.named(name).ok_or_else(|| {
        let problem = match around.objects.contains_key(name) {
            true => Problem::new(format!("{name} ya viene hecho, y no tiene código para mirar")),
            false => {
                let meant = nearest(name, roster.members.iter().filter_map(Member::name), |it| it);
                Problem::new(format!("no hay un objeto ni una clase con el nombre {name}"))
                    .maybe_hint(meant.map(did_you_mean))
            }
        };
        problem.caused_by(Cause::Unknown)
    })
}

fn has_method(roster: &Roster, spelling: &str) -> bool {
    roster.members.iter().flat_map(|it| &it.family.own.methods).any(|it| it.name == spelling)
}

/// The methods that answer a message, with any number of arguments.
fn methods_named<'a>(
    roster: &Roster<'a>,
    receiver: MemberId,
    name: &str,
) -> Result<Vec<MemberCode<'a>>, Problem> {
    let understood = Receiver::of(&roster.members[receiver].family);
    if understood.message(name).is_none() {
        return Err(understood.not_understood(name, &[]));
    }
    let forms = understood.messages.iter().filter(|it| it.is(name));
    let arities: HashSet<usize> = forms.map(Signature::arity).collect();
    Ok(arities.into_iter().filter_map(|arity| look_up(roster, receiver, name, arity)).collect())
}

/// `None` also for an abstract method or a property, which have no code.
fn look_up<'a>(
    roster: &Roster<'a>,
    from: MemberId,
    name: &str,
    arity: usize,
) -> Option<MemberCode<'a>> {
    let (owner, method) = roster.method(from, name, arity)?;
    Some((owner, method.body.as_ref()?))
}

/// This code, and all that it sets running in the receiver.
fn reached<'a>(
    roster: &Roster<'a>,
    receiver: MemberId,
    mut pending: Vec<MemberCode<'a>>,
) -> Vec<MemberCode<'a>> {
    let is_receiver = |code: &Expr| match &code.kind {
        Kind::Name(Name { word, variable: None }) => roster.named(&word.text) == Some(receiver),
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
                    roster.members[owner].parent.map(|it| (it, &*name.text, arguments.len()))
                }
                _ => None,
            };
            let new = send.filter(|&send| sent.insert(send));
            pending.extend(new.and_then(|(from, name, count)| look_up(roster, from, name, count)));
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
