//! The same code in two methods. It is compared by tokens, so spaces and comments do not count.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::finding::Finding;
use crate::advice::survey::{Site, Survey};
use crate::syntax::{Function, scan};
use crate::text::Span;

const MIN_TOKENS: usize = 25;

pub fn repeated<'a>(survey: &'a Survey<'a>) -> Vec<Finding> {
    let routines: Vec<Routine> = survey.sites().filter_map(Routine::new).collect();
    let (mut first_seen, mut findings) = (HashMap::default(), Vec::new());
    for routine in &routines {
        // What is inside a repeated expression is repeated too, and needs no advice of its own.
        let mut reported_up_to = 0;
        for span in routine.site.body.nodes.iter().map(|node| node.code.span) {
            if span.start < reported_up_to {
                continue;
            }
            let Some(passage) = routine.passage(span) else { continue };
            let first: &Routine = first_seen.entry(passage).or_insert(routine);
            if !std::ptr::eq(first, routine) {
                reported_up_to = span.end;
                if routine.site.body.is_reviewed {
                    findings.push(finding(first, routine, span));
                }
            }
        }
    }
    findings
}

fn finding(first: &Routine, second: &Routine, span: Span) -> Finding {
    let owner = first.site.owner().and_then(|owner| owner.name());
    let owner = owner.map(|name| format!("{name}.")).unwrap_or_default();
    let message = format!("este código ya está escrito en {owner}{}", first.function.name.text);
    let fix = match (first.site.body.owner, second.site.body.owner) {
        (Some(one), Some(other)) if one == other => {
            "conviene ponerlo en un método, y usarlo desde los dos"
        }
        (Some(_), Some(_)) => {
            "conviene escribirlo una vez: en una clase de la que los dos hereden, o en un objeto que los dos usen"
        }
        _ => "conviene ponerlo en una función, y usarla desde los dos lugares",
    };
    Finding::new(second.site, span, message, fix)
}

/// The tokens of a method or a function.
struct Routine<'a> {
    site: Site<'a>,
    function: &'a Function,
    tokens: Vec<&'a str>,
    starts: Vec<usize>,
    /// `sums[i]` adds up the hashes of the first `i` tokens, so one subtraction hashes any passage.
    sums: Vec<u64>,
}

/// A run of tokens.
#[derive(PartialEq, Eq)]
struct Passage<'a> {
    sum: u64,
    tokens: &'a [&'a str],
}

impl Hash for Passage<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sum.hash(hasher);
    }
}

impl<'a> Routine<'a> {
    fn new(site: Site<'a>) -> Option<Self> {
        let function = site.body.function?;
        let body = function.body.as_ref()?.span;
        // Two definitions of one name have their own advice, and only the second counts.
        let roster = &site.survey.roster;
        let name = site.owner().and_then(|owner| owner.name());
        if name.is_some_and(|name| roster.named(name) != site.body.owner) {
            return None;
        }
        let text = Some(site.body.program.source.at(body)).filter(|it| it.len() >= MIN_TOKENS)?;
        let mut routine = Self { site, function, tokens: vec![], starts: vec![], sums: vec![0] };
        let mut sum = 0u64;
        for lexeme in scan(text).filter(|lexeme| !lexeme.is_comment()) {
            let token = &text[lexeme.span.range()];
            if token != ";" {
                // With the token before it, so that the same tokens in another order differ.
                sum = sum
                    .wrapping_add(FixedState::default().hash_one((routine.tokens.last(), token)));
                routine.tokens.push(token);
                routine.starts.push(body.start + lexeme.span.start);
                routine.sums.push(sum);
            }
        }
        Some(routine)
    }

    /// `None` if it is too short to matter.
    fn passage(&self, span: Span) -> Option<Passage<'_>> {
        if span.range().len() < MIN_TOKENS {
            return None;
        }
        let [first, end] =
            [span.start, span.end].map(|at| self.starts.partition_point(|&start| start < at));
        let tokens = Some(&self.tokens[first..end]).filter(|it| it.len() >= MIN_TOKENS)?;
        Some(Passage { sum: self.sums[end].wrapping_sub(self.sums[first + 1]), tokens })
    }
}
