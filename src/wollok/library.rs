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
pub struct Rule(&'static str, Kinds, &'static str, Answer);

use Answer::{Element, Is, LikeReceiver, Nothing};

/// Of those for one message, the first that fits is used.
#[rustfmt::skip]
const RULES: &[Rule] = &[
    Rule("toString()", ANY & !(DATE | MAP | BLOCK), "$0.to_string()", Is(TEXT)),
    Rule("equals(x)", ANY, "$0 == $1", Is(BOOLEAN)),
    Rule("message()", OWN, "$0.message()", Is(TEXT)),
    Rule("negate()", BOOLEAN, "!$0", Is(BOOLEAN)),
    Rule("apply()", BLOCK, "$0.call()", Element),
    Rule("apply(x)", BLOCK, "$0.call($1)", Element),
    Rule("apply(x, y)", BLOCK, "$0.call($1, $2)", Element),
    Rule("apply(x, y, z)", BLOCK, "$0.call($1, $2, $3)", Element),

    Rule("size()", MANY | MAP | TEXT, "$0.len()", Is(NUMBER)),
    Rule("isEmpty()", MANY | MAP | TEXT, "$0.is_empty()", Is(BOOLEAN)),
    Rule("contains(x)", RANGE, "$0.to_list().contains($1)", Is(BOOLEAN)),
    Rule("contains(x)", MANY | TEXT, "$0.contains($1)", Is(BOOLEAN)),
    Rule("add(x)", BAG, "$0.push($1)", Nothing),
    Rule("addAll(xs)", BAG, "$0.append($1)", Nothing),
    Rule("remove(n)", BAG | MAP, "$0.remove($1)", Nothing),
    Rule("removeAll(xs)", BAG, "quitar_todos($0, $1)", Nothing),
    Rule("removeAllSuchThat(f)", BAG, "$0.retain($!1)", Nothing),
    Rule("clear()", BAG | MAP, "$0.clear()", Nothing),
    Rule("forEach(f)", MANY | MAP, "$0.for_each($1)", Nothing),
    Rule("map(f)", MANY, "$0.map($1)", Is(LIST)),
    Rule("flatMap(f)", MANY, "$0.flat_map($1)", Is(LIST)),
    Rule("flatten()", BAG, "$0.flatten()", Is(LIST)),
    Rule("filter(f)", MANY, "$0.filter($1)", LikeReceiver),
    Rule("filter(f)", RANGE, "$0.filter($1)", Is(LIST)),
    Rule("any(f)", MANY, "$0.some($1)", Is(BOOLEAN)),
    Rule("all(f)", MANY, "$0.all($1)", Is(BOOLEAN)),
    Rule("count(f)", MANY, "$0.count($1)", Is(NUMBER)),
    Rule("occurrencesOf(x)", BAG, "veces_en($0, $1)", Is(NUMBER)),
    Rule("find(f)", MANY, "$0.find($1) ?? throw \"ninguno cumple la condición\"", Element),
    Rule("findOrDefault(f, x)", MANY, "$0.find($1) ?? $2", Element),
    Rule("findOrElse(f, g)", MANY, "$0.find($1) ?? $2.call()", Element),
    Rule("fold(x, f)", MANY, "$0.reduce($2, $1)", Element),
    Rule("sum()", MANY, "$0.sum()", Is(NUMBER)),
    Rule("sum(f)", MANY, "$0.sum($1)", Is(NUMBER)),
    Rule("average()", BAG, "$0.average()", Is(NUMBER)),
    Rule("average(f)", BAG, "$0.average($1)", Is(NUMBER)),
    Rule("max()", MANY, "$0.max()", Element),
    Rule("min()", MANY, "$0.min()", Element),
    Rule("max(n)", NUMBER, "$0.max($1)", LikeReceiver),
    Rule("min(n)", NUMBER, "$0.min($1)", LikeReceiver),
    Rule("max(f)", BAG, "$0.max($1)", Element),
    Rule("min(f)", BAG, "$0.min($1)", Element),
    Rule("maxIfEmpty(g)", BAG, "$0.max() ?? $1.call()", Element),
    Rule("minIfEmpty(g)", BAG, "$0.min() ?? $1.call()", Element),
    Rule("maxIfEmpty(f, g)", BAG, "$0.max($1) ?? $2.call()", Element),
    Rule("minIfEmpty(f, g)", BAG, "$0.min($1) ?? $2.call()", Element),
    Rule("anyOne()", MANY, "$0.any_one()", Element),
    Rule("uniqueElement()", BAG, "unico_de($0)", Element),
    Rule("asList()", LIST, "$0", Is(LIST)),
    Rule("asList()", MANY, "$0.to_list()", Is(LIST)),
    Rule("asSet()", SET, "$0", Is(SET)),
    Rule("asSet()", BAG, "$0.to_set()", Is(SET)),
    Rule("copy()", BAG, "$0.copy()", LikeReceiver),
    Rule("copyWith(x)", BAG, "$0 + [$1]", LikeReceiver),
    Rule("copyWithout(x)", BAG, "copia_sin($0, $1)", LikeReceiver),
    Rule("sortedBy(f)", MANY, "$0.sorted($1)", Is(LIST)),
    Rule("join()", BAG, "$0.join(\",\")", Is(TEXT)),
    Rule("join(x)", BAG, "$0.join($1)", Is(TEXT)),
    Rule("union(xs)", SET, "$0.union($1)", Is(SET)),
    Rule("intersection(xs)", SET, "$0.intersection($1)", Is(SET)),
    Rule("difference(xs)", SET, "$0.difference($1)", Is(SET)),

    Rule("first()", LIST, "$0.first()", Element),
    Rule("head()", LIST, "$0.first()", Element),
    Rule("last()", LIST, "$0.last()", Element),
    Rule("get(#)", LIST | MAP, "$0[$1]", Element),
    Rule("get(x)", MAP, "$0[$1]", Element),
    Rule("get(i)", LIST | MAP, "elemento_en($0, $1)", Element),
    Rule("take(#)", LIST, "$0.take($1)", LikeReceiver),
    Rule("take(i)", LIST, "$0.take($1.max(0))", LikeReceiver),
    Rule("drop(#)", LIST, "$0.drop($1)", LikeReceiver),
    Rule("drop(i)", LIST, "$0.drop($1.max(0))", LikeReceiver),
    Rule("subList(i)", LIST, "$0.drop($1)", Is(LIST)),
    Rule("subList(i, i)", LIST, "parte_de_lista($0, $1, $2)", Is(LIST)),
    Rule("reverse()", LIST, "$0.reversed()", LikeReceiver),
    Rule("sortBy(f)", LIST, "$0.sort($1)", Nothing),
    Rule("withoutDuplicates()", LIST, "$0.unique()", Is(LIST)),

    Rule("put(k, v)", MAP, "$0.set($1, $2)", Nothing),
    Rule("basicGet(k)", MAP, "$0.get($1)", Element),
    Rule("getOrElse(k, g)", MAP, "$0.get($1) ?? $2.call()", Element),
    Rule("containsKey(k)", MAP, "$0.contains($1)", Is(BOOLEAN)),
    Rule("containsValue(x)", MAP, "$0.values().contains($1)", Is(BOOLEAN)),
    Rule("keys()", MAP, "$0.keys()", Is(LIST)),
    Rule("values()", MAP, "$0.values()", Is(LIST)),

    Rule("abs()", NUMBER, "$0.abs()", Is(NUMBER)),
    Rule("invert()", NUMBER, "-$0", Is(NUMBER)),
    Rule("div(n)", NUMBER, "$0.div($1)", Is(NUMBER)),
    Rule("rem(n)", NUMBER, "$0 % $1", Is(NUMBER)),
    Rule("square()", NUMBER, "$0 ** 2", Is(NUMBER)),
    Rule("squareRoot()", NUMBER, "$0.sqrt()", Is(NUMBER)),
    Rule("between(n, m)", NUMBER | DATE, "$0.between($1, $2)", Is(BOOLEAN)),
    Rule("limitBetween(0, #)", NUMBER, "$0.clamp($1, $2)", Is(NUMBER)),
    Rule("limitBetween(n, m)", NUMBER, "limitado_a($0, $1, $2)", Is(NUMBER)),
    Rule("even()", NUMBER, "$0 % 2 == 0", Is(BOOLEAN)),
    Rule("odd()", NUMBER, "$0.abs() % 2 == 1", Is(BOOLEAN)),
    Rule("isInteger()", NUMBER, "$0 % 1 == 0", Is(BOOLEAN)),
    Rule("isPrime()", NUMBER, "es_primo($0)", Is(BOOLEAN)),
    Rule("gcd(n)", NUMBER, "divisor_comun($0, $1)", Is(NUMBER)),
    // A half goes up in Wollok, and here it goes away from zero.
    Rule("round()", NUMBER, "($0 + 0.5).floor()", Is(NUMBER)),
    Rule("floor()", NUMBER, "$0.floor()", Is(NUMBER)),
    Rule("roundDown()", NUMBER, "$0.floor()", Is(NUMBER)),
    Rule("ceil()", NUMBER, "$0.ceiling()", Is(NUMBER)),
    Rule("roundUp()", NUMBER, "$0.ceiling()", Is(NUMBER)),
    Rule("roundUp(0)", NUMBER, "$0.ceiling()", Is(NUMBER)),
    Rule("roundUp(#)", NUMBER, "($0 * 10 ** $1).ceiling() / 10 ** $1", Is(NUMBER)),
    Rule("truncate(0)", NUMBER, "$0.int()", Is(NUMBER)),
    Rule("truncate(#)", NUMBER, "($0 * 10 ** $1).int() / 10 ** $1", Is(NUMBER)),
    Rule("randomUpTo(n)", NUMBER, "azar_entre($0, $1)", Is(NUMBER)),
    Rule("times(f)", NUMBER, "$0.times($1)", Nothing),
    Rule("stringValue()", NUMBER, "$0.to_string()", Is(TEXT)),

    Rule("length()", TEXT, "$0.len()", Is(NUMBER)),
    Rule("startsWith(t)", TEXT, "$0.starts_with($1)", Is(BOOLEAN)),
    Rule("endsWith(t)", TEXT, "$0.ends_with($1)", Is(BOOLEAN)),
    Rule("equalsIgnoreCase(t)", TEXT, "$0.to_upper() == $1.to_upper()", Is(BOOLEAN)),
    Rule("indexOf(t)", TEXT, "posicion_de($0, $1)", Is(NUMBER)),
    Rule("toLowerCase()", TEXT, "$0.to_lower()", Is(TEXT)),
    Rule("toUpperCase()", TEXT, "$0.to_upper()", Is(TEXT)),
    Rule("trim()", TEXT, "$0.trim()", Is(TEXT)),
    Rule("concat(t)", TEXT, "$0 + $1", Is(TEXT)),
    Rule("replace(pattern, t)", TEXT, "$0.replace($1, $2)", Is(TEXT)),
    Rule("split(t)", TEXT, "$0.split($1)", Is(LIST)),
    Rule("words()", TEXT, "$0.split(\" \")", Is(LIST)),
    Rule("reverse()", TEXT, "$0.split(\"\").reversed().join(\"\")", LikeReceiver),
    Rule("charAt(#)", TEXT, "$0.sub_string($1, 1)", Is(TEXT)),
    Rule("charAt(i)", TEXT, "$0.split(\"\").drop($1).take(1).join(\"\")", Is(TEXT)),
    Rule("take(i)", TEXT, "$0.sub_string(0, $1)", LikeReceiver),
    Rule("takeLeft(i)", TEXT, "parte_de_texto($0, 0, $1)", Is(TEXT)),
    Rule("drop(#)", TEXT, "$0.sub_string($1)", LikeReceiver),
    Rule("drop(i)", TEXT, "$0.split(\"\").drop($1).join(\"\")", LikeReceiver),
    Rule("substring(#)", TEXT, "$0.sub_string($1)", Is(TEXT)),
    Rule("substring(i)", TEXT, "$0.split(\"\").drop($1).join(\"\")", Is(TEXT)),
    Rule("substring(i, i)", TEXT, "parte_de_texto($0, $1, $2)", Is(TEXT)),

    Rule("day()", DATE, "$0.dia()", Is(NUMBER)),
    Rule("month()", DATE, "$0.mes()", Is(NUMBER)),
    Rule("year()", DATE, "$0.año()", Is(NUMBER)),
    Rule("plusDays(i)", DATE, "$0.masDias($1)", Is(DATE)),
    Rule("plusMonths(i)", DATE, "$0.masMeses($1)", Is(DATE)),
    Rule("plusYears(i)", DATE, "$0.masAños($1)", Is(DATE)),
    Rule("minusDays(i)", DATE, "$0.masDias(-$1)", Is(DATE)),
    Rule("minusMonths(i)", DATE, "$0.masMeses(-$1)", Is(DATE)),
    Rule("minusYears(i)", DATE, "$0.masAños(-$1)", Is(DATE)),
];

impl Rule {
    pub fn receivers(&self) -> Kinds {
        self.1
    }

    pub fn template(&self) -> &'static str {
        self.2
    }

    pub fn answer(&self) -> Answer {
        self.3
    }

    /// That of its translation.
    pub fn level(&self) -> Level {
        let has = |operator: &str| self.2.contains(operator) && !self.2.ends_with(')');
        match self.2 {
            _ if self.2.contains("??") => Level::Loose,
            _ if self.2.contains("==") => Level::Equality,
            _ if has(" + ") => Level::Sum,
            _ if has(" % ") || has(" / ") => Level::Product,
            _ if has(" ** ") => Level::Power,
            _ if self.2.starts_with(['-', '!']) => Level::Prefix,
            _ => Level::Tight,
        }
    }
}

/// Those that could translate this message, whoever receives it.
pub fn rules(send: &Send) -> Vec<&'static Rule> {
    let fits = |(wanted, argument): (&str, &Node)| match (wanted, &argument.form) {
        ("#" | "i", Form::Number(number)) => number.fract() == 0.0,
        ("0", Form::Number(number)) => *number == 0.0,
        ("#" | "0", _) | ("i" | "n" | "m", Form::Closure(..)) => false,
        ("f" | "g", Form::Number(_)) | ("g" | "v", Form::Null) => false,
        // Wollok reads it as a regular expression.
        ("pattern", Form::Text(text)) => !text.contains(|c| r".*+?^$|\()[]{}".contains(c)),
        _ => true,
    };
    let applies = |rule: &&Rule| {
        let rest = rule.0.strip_prefix(send.name).and_then(|rest| rest.strip_prefix('('));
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
