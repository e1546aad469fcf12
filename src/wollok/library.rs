//! The messages of Wollok's library, and how each is written here.

use super::code::Level;
use super::tree::{Form, Node, Send};

/// A set of the kinds below: what a value may be. With none of them, nothing is known.
pub type Kinds = u16;

pub const NUMBER: Kinds = 1;
pub const TEXT: Kinds = 1 << 1;
pub const BOOLEAN: Kinds = 1 << 2;
pub const LIST: Kinds = 1 << 3;
pub const SET: Kinds = 1 << 4;
pub const RANGE: Kinds = 1 << 5;
pub const MAP: Kinds = 1 << 6;
pub const DATE: Kinds = 1 << 7;
pub const BLOCK: Kinds = 1 << 8;
/// An object that the course defines.
pub const OWN: Kinds = 1 << 9;
pub const ANY: Kinds = (1 << 10) - 1;
const BAG: Kinds = LIST | SET;
const MANY: Kinds = BAG | RANGE;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Nothing,
    Is(Kinds),
    LikeReceiver,
    /// Something that was in a collection, or that a block answered.
    Element,
}

/// A message, who understands it, its translation and its answer.
///
/// In the message, some letters ask something of the argument as it is written: see [`rules`].
/// In the translation, `$0` is the receiver, `$1` and `$2` are the arguments, and `$!1` is the
/// block that answers the opposite of `$1`. What it calls without a dot may be in `helpers.rhai`.
pub struct Rule {
    message: &'static str,
    pub receivers: Kinds,
    pub template: &'static str,
    pub answer: Answer,
}

const fn rule(
    message: &'static str,
    receivers: Kinds,
    template: &'static str,
    answer: Answer,
) -> Rule {
    Rule { message, receivers, template, answer }
}

use Answer::{Element, Is, LikeReceiver, Nothing};

/// Of those for one message, the first that fits is used.
#[rustfmt::skip]
const RULES: &[Rule] = &[
    rule("toString()", ANY & !(DATE | MAP | BLOCK), "$0.to_string()", Is(TEXT)),
    rule("equals(x)", ANY, "$0 == $1", Is(BOOLEAN)),
    rule("message()", OWN, "$0.message()", Is(TEXT)),
    rule("negate()", BOOLEAN, "!$0", Is(BOOLEAN)),
    rule("apply()", BLOCK, "$0.call()", Element),
    rule("apply(x)", BLOCK, "$0.call($1)", Element),
    rule("apply(x, y)", BLOCK, "$0.call($1, $2)", Element),

    rule("size()", MANY | MAP | TEXT, "$0.len()", Is(NUMBER)),
    rule("isEmpty()", MANY | MAP | TEXT, "$0.is_empty()", Is(BOOLEAN)),
    rule("contains(x)", RANGE, "$0.to_list().contains($1)", Is(BOOLEAN)),
    rule("contains(x)", MANY | TEXT, "$0.contains($1)", Is(BOOLEAN)),
    rule("add(x)", BAG, "$0.push($1)", Nothing),
    rule("addAll(xs)", BAG, "$0.append($1)", Nothing),
    rule("remove(n)", BAG | MAP, "$0.remove($1)", Nothing),
    rule("removeAll(xs)", BAG, "quitar_todos($0, $1)", Nothing),
    rule("removeAllSuchThat(f)", BAG, "$0.retain($!1)", Nothing),
    rule("clear()", BAG | MAP, "$0.clear()", Nothing),
    rule("forEach(f)", MANY | MAP, "$0.for_each($1)", Nothing),
    rule("map(f)", MANY, "$0.map($1)", Is(LIST)),
    rule("flatMap(f)", MANY, "$0.flat_map($1)", Is(LIST)),
    rule("flatten()", BAG, "$0.flatten()", Is(LIST)),
    rule("filter(f)", MANY, "$0.filter($1)", LikeReceiver),
    rule("filter(f)", RANGE, "$0.filter($1)", Is(LIST)),
    rule("any(f)", MANY, "$0.some($1)", Is(BOOLEAN)),
    rule("all(f)", MANY, "$0.all($1)", Is(BOOLEAN)),
    rule("count(f)", MANY, "$0.count($1)", Is(NUMBER)),
    rule("occurrencesOf(x)", BAG, "veces_en($0, $1)", Is(NUMBER)),
    rule("find(f)", MANY, "$0.find($1) ?? throw \"ninguno cumple la condición\"", Element),
    rule("findOrDefault(f, x)", MANY, "$0.find($1) ?? $2", Element),
    rule("findOrElse(f, g)", MANY, "$0.find($1) ?? $2.call()", Element),
    rule("fold(x, f)", MANY, "$0.reduce($2, $1)", Element),
    rule("sum()", MANY, "$0.sum()", Is(NUMBER)),
    rule("sum(f)", MANY, "$0.sum($1)", Is(NUMBER)),
    rule("average()", BAG, "$0.average()", Is(NUMBER)),
    rule("average(f)", BAG, "$0.average($1)", Is(NUMBER)),
    rule("max()", MANY, "$0.max()", Element),
    rule("min()", MANY, "$0.min()", Element),
    rule("max(n)", NUMBER, "$0.max($1)", LikeReceiver),
    rule("min(n)", NUMBER, "$0.min($1)", LikeReceiver),
    rule("max(f)", BAG, "$0.max($1)", Element),
    rule("min(f)", BAG, "$0.min($1)", Element),
    rule("maxIfEmpty(g)", BAG, "$0.max() ?? $1.call()", Element),
    rule("minIfEmpty(g)", BAG, "$0.min() ?? $1.call()", Element),
    rule("maxIfEmpty(f, g)", BAG, "$0.max($1) ?? $2.call()", Element),
    rule("minIfEmpty(f, g)", BAG, "$0.min($1) ?? $2.call()", Element),
    rule("anyOne()", MANY, "$0.any_one()", Element),
    rule("asList()", LIST, "$0", Is(LIST)),
    rule("asList()", MANY, "$0.to_list()", Is(LIST)),
    rule("asSet()", SET, "$0", Is(SET)),
    rule("asSet()", BAG, "$0.to_set()", Is(SET)),
    rule("copy()", BAG, "$0.copy()", LikeReceiver),
    rule("copyWith(x)", BAG, "$0 + [$1]", LikeReceiver),
    rule("copyWithout(x)", BAG, "copia_sin($0, $1)", LikeReceiver),
    rule("sortedBy(f)", MANY, "$0.sorted($1)", Is(LIST)),
    rule("join()", BAG, "$0.join(\",\")", Is(TEXT)),
    rule("join(x)", BAG, "$0.join($1)", Is(TEXT)),
    rule("union(xs)", SET, "$0.union($1)", Is(SET)),
    rule("intersection(xs)", SET, "$0.intersection($1)", Is(SET)),
    rule("difference(xs)", SET, "$0.difference($1)", Is(SET)),

    rule("first()", LIST, "$0.first()", Element),
    rule("head()", LIST, "$0.first()", Element),
    rule("last()", LIST, "$0.last()", Element),
    rule("get(#)", LIST | MAP, "$0[$1]", Element),
    rule("get(x)", MAP, "$0[$1]", Element),
    rule("get(i)", LIST | MAP, "elemento_en($0, $1)", Element),
    rule("take(#)", LIST, "$0.take($1)", LikeReceiver),
    rule("take(i)", LIST, "$0.take($1.max(0))", LikeReceiver),
    rule("drop(#)", LIST, "$0.drop($1)", LikeReceiver),
    rule("drop(i)", LIST, "$0.drop($1.max(0))", LikeReceiver),
    rule("subList(i)", LIST, "$0.drop($1)", Is(LIST)),
    rule("subList(i, i)", LIST, "parte_de_lista($0, $1, $2)", Is(LIST)),
    rule("reverse()", LIST, "$0.reversed()", LikeReceiver),
    rule("sortBy(f)", LIST, "$0.sort($1)", Nothing),
    rule("withoutDuplicates()", LIST, "$0.unique()", Is(LIST)),

    rule("put(k, v)", MAP, "$0.set($1, $2)", Nothing),
    rule("getOrElse(k, g)", MAP, "$0.get($1) ?? $2.call()", Element),
    rule("containsKey(k)", MAP, "$0.contains($1)", Is(BOOLEAN)),
    rule("containsValue(x)", MAP, "$0.values().contains($1)", Is(BOOLEAN)),
    rule("keys()", MAP, "$0.keys()", Is(LIST)),
    rule("values()", MAP, "$0.values()", Is(LIST)),

    rule("abs()", NUMBER, "$0.abs()", Is(NUMBER)),
    rule("invert()", NUMBER, "-$0", Is(NUMBER)),
    rule("div(n)", NUMBER, "$0.div($1)", Is(NUMBER)),
    rule("square()", NUMBER, "$0 ** 2", Is(NUMBER)),
    rule("squareRoot()", NUMBER, "$0.sqrt()", Is(NUMBER)),
    rule("between(n, m)", NUMBER | DATE, "$0.between($1, $2)", Is(BOOLEAN)),
    rule("limitBetween(n, m)", NUMBER, "limitado_a($0, $1, $2)", Is(NUMBER)),
    rule("even()", NUMBER, "$0 % 2 == 0", Is(BOOLEAN)),
    rule("odd()", NUMBER, "$0.abs() % 2 == 1", Is(BOOLEAN)),
    rule("isInteger()", NUMBER, "$0 % 1 == 0", Is(BOOLEAN)),
    // A half goes up in Wollok, and here it goes away from zero.
    rule("round()", NUMBER, "($0 + 0.5).floor()", Is(NUMBER)),
    rule("floor()", NUMBER, "$0.floor()", Is(NUMBER)),
    rule("roundDown()", NUMBER, "$0.floor()", Is(NUMBER)),
    rule("ceil()", NUMBER, "$0.ceiling()", Is(NUMBER)),
    rule("roundUp()", NUMBER, "$0.ceiling()", Is(NUMBER)),
    rule("roundUp(0)", NUMBER, "$0.ceiling()", Is(NUMBER)),
    rule("roundUp(#)", NUMBER, "($0 * 10 ** $1).ceiling() / 10 ** $1", Is(NUMBER)),
    rule("truncate(0)", NUMBER, "$0.int()", Is(NUMBER)),
    rule("truncate(#)", NUMBER, "($0 * 10 ** $1).int() / 10 ** $1", Is(NUMBER)),
    rule("randomUpTo(n)", NUMBER, "azar_entre($0, $1)", Is(NUMBER)),
    rule("times(f)", NUMBER, "$0.times($1)", Nothing),

    rule("length()", TEXT, "$0.len()", Is(NUMBER)),
    rule("startsWith(t)", TEXT, "$0.starts_with($1)", Is(BOOLEAN)),
    rule("endsWith(t)", TEXT, "$0.ends_with($1)", Is(BOOLEAN)),
    rule("toLowerCase()", TEXT, "$0.to_lower()", Is(TEXT)),
    rule("toUpperCase()", TEXT, "$0.to_upper()", Is(TEXT)),
    rule("trim()", TEXT, "$0.trim()", Is(TEXT)),
    rule("split(t)", TEXT, "$0.split($1)", Is(LIST)),
    rule("words()", TEXT, "$0.split(\" \")", Is(LIST)),
    rule("reverse()", TEXT, "$0.split(\"\").reversed().join(\"\")", LikeReceiver),
    rule("charAt(i)", TEXT, "$0.split(\"\").drop($1).take(1).join(\"\")", Is(TEXT)),
    rule("take(i)", TEXT, "$0.sub_string(0, $1)", LikeReceiver),
    rule("drop(i)", TEXT, "$0.split(\"\").drop($1).join(\"\")", LikeReceiver),
    rule("substring(i)", TEXT, "$0.split(\"\").drop($1).join(\"\")", Is(TEXT)),
    rule("substring(i, i)", TEXT, "parte_de_texto($0, $1, $2)", Is(TEXT)),

    rule("day()", DATE, "$0.dia()", Is(NUMBER)),
    rule("month()", DATE, "$0.mes()", Is(NUMBER)),
    rule("year()", DATE, "$0.año()", Is(NUMBER)),
    rule("plusDays(i)", DATE, "$0.masDias($1)", Is(DATE)),
    rule("plusMonths(i)", DATE, "$0.masMeses($1)", Is(DATE)),
    rule("plusYears(i)", DATE, "$0.masAños($1)", Is(DATE)),
    rule("minusDays(i)", DATE, "$0.masDias(-$1)", Is(DATE)),
    rule("minusMonths(i)", DATE, "meses_antes($0, $1)", Is(DATE)),
    rule("minusYears(i)", DATE, "$0.masAños(-$1)", Is(DATE)),
];

impl Rule {
    /// That of its translation: loose if it has an operator outside all its brackets.
    pub fn level(&self) -> Level {
        let mut open = 0;
        let is_loose = self.template.chars().any(|sign| {
            open += i32::from("([".contains(sign)) - i32::from(")]".contains(sign));
            open == 0 && " -!".contains(sign)
        });
        if is_loose { Level::Loose } else { Level::Tight }
    }
}

/// Those that could translate this message, whoever receives it.
pub fn rules(send: &Send) -> Vec<&'static Rule> {
    let fits = |(wanted, argument): (&str, &Node)| match (wanted, &argument.form) {
        ("#" | "i", Form::Number(number)) => number.fract() == 0.0,
        ("0", Form::Number(number)) => *number == 0.0,
        ("#" | "0", _) | ("i" | "n" | "m", Form::Closure(..)) => false,
        ("f" | "g", Form::Number(_)) | ("g" | "v", Form::Null) => false,
        _ => true,
    };
    let applies = |rule: &&Rule| {
        let rest = rule.message.strip_prefix(send.name).and_then(|rest| rest.strip_prefix('('));
        rest.is_some_and(|rest| {
            let wanted = rest.trim_end_matches(')').split_terminator(", ");
            wanted.clone().count() == send.arguments.len() && wanted.zip(&send.arguments).all(fits)
        })
    };
    RULES.iter().filter(applies).collect()
}

/// The functions that this code calls, out of those that say what takes Wollok one message.
pub fn helpers_for(code: &str) -> Vec<&'static str> {
    let is_called = |helper: &&str| {
        let name = helper.split_once("fn ").and_then(|(_, rest)| rest.split_inclusive('(').next());
        name.is_some_and(|name| code.contains(name))
    };
    include_str!("helpers.rhai").trim_end().split("\n\n").filter(is_called).collect()
}
