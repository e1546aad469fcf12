//! The list of rules, and the loop that applies them.

mod answers;
mod comparisons;
mod design;
mod flow;
mod habits;
mod names;
mod redefinitions;
mod repetition;
mod style;
mod unused;

mod conditions;
mod finding;

use std::rc::Rc;

use finding::Finding;
use foldhash::HashMap;

use super::body::Node;
use super::report::Advice;
use super::surroundings::{Statement, Surroundings};
use super::survey::{Site, Survey};

/// Nobody reads more than this about one rule, and quoting a place costs as much as its file.
pub const MAX_PER_RULE: usize = 100;

/// What a rule looks at.
enum Check {
    Expression(for<'a> fn(Site<'a>, &Node<'a>) -> Option<Finding>),
    /// For a rule that may have several things to say about one expression.
    Parts(for<'a> fn(Site<'a>, &Node<'a>) -> Vec<Finding>),
    Body(for<'a> fn(Site<'a>) -> Option<Finding>),
    Everything(for<'a> fn(&'a Survey<'a>) -> Vec<Finding>),
}

const RULES: &[(&str, Check)] = &[
    ("nombre-desconocido", Check::Expression(names::unknown)),
    ("valor-perdido", Check::Expression(answers::lost_value)),
    ("valor-perdido", Check::Everything(answers::lost_calculations)),
    ("no-siempre-responde", Check::Body(answers::only_sometimes)),
    ("nunca-se-ejecuta", Check::Expression(flow::after_a_jump)),
    ("nunca-se-ejecuta", Check::Expression(flow::single_turn)),
    ("no-termina", Check::Body(flow::endless)),
    ("no-termina", Check::Expression(flow::endless_equals)),
    ("siempre-igual", Check::Expression(comparisons::contradiction)),
    ("siempre-igual", Check::Expression(comparisons::pointless)),
    ("siempre-igual", Check::Expression(comparisons::hopeless_search)),
    ("sin-usar", Check::Parts(unused::attributes)),
    ("sin-usar", Check::Everything(unused::variables)),
    ("sin-polimorfismo", Check::Body(design::no_polymorphism)),
    ("codigo-repetido", Check::Everything(repetition::repeated)),
    ("consulta-con-efecto", Check::Body(answers::query_with_effect)),
    ("imprime", Check::Body(design::prints)),
    ("error-como-texto", Check::Expression(design::error_as_text)),
    ("error-sin-lanzar", Check::Body(design::error_not_thrown)),
    ("booleano-redundante", Check::Expression(style::redundant_boolean)),
    ("usa-this", Check::Expression(style::own_name)),
    ("catch-vacio", Check::Parts(style::empty_catch)),
    ("solo-super", Check::Body(style::only_super)),
    ("no-se-ejecuta-solo", Check::Body(redefinitions::foreign_hook)),
    ("casi-redefine", Check::Parts(redefinitions::near_misses)),
    ("casi-redefine", Check::Body(redefinitions::skipped_start)),
    ("catch-tapado", Check::Expression(redefinitions::hidden_catch)),
    ("otro-lenguaje", Check::Expression(habits::floor_division)),
    ("otro-lenguaje", Check::Expression(habits::placeholder)),
    ("otro-lenguaje", Check::Expression(habits::default_in_a_sum)),
    ("otro-lenguaje", Check::Expression(habits::countdown)),
    ("otro-lenguaje", Check::Expression(habits::written_date)),
    ("otro-lenguaje", Check::Expression(habits::thousands)),
    ("otro-lenguaje", Check::Body(habits::unchecked_position)),
    ("definido-dos-veces", Check::Expression(names::defined_twice)),
    ("mayusculas", Check::Parts(style::capitals)),
];

/// The advice on some top-level statements, in the order of their code.
pub fn review(statements: &[Statement], around: &Surroundings) -> Vec<Advice> {
    let survey = &Survey::new(statements, around);
    let mut found: Vec<Vec<Finding>> = RULES
        .iter()
        .map(|(_, check)| if let Check::Everything(check) = check { check(survey) } else { vec![] })
        .collect();
    for site in survey.sites().filter(|site| site.body.is_reviewed) {
        for ((_, check), found) in RULES.iter().zip(&mut found) {
            let (nodes, room) = (site.body.nodes.iter(), MAX_PER_RULE.saturating_sub(found.len()));
            match check {
                Check::Expression(check) => {
                    found.extend(nodes.filter_map(|it| check(site, it)).take(room))
                }
                Check::Parts(check) => {
                    found.extend(nodes.flat_map(|it| check(site, it)).take(room))
                }
                Check::Body(check) => found.extend(check(site)),
                Check::Everything(_) => {}
            }
        }
    }
    let mut all = Vec::new();
    for ((rule, _), found) in RULES.iter().zip(found) {
        all.extend(found.into_iter().take(MAX_PER_RULE).map(|finding| finding.under(rule)));
    }
    let order: HashMap<_, usize> =
        statements.iter().zip(0..).map(|((it, _), at)| (Rc::as_ptr(&it.source), at)).collect();
    all.sort_by_key(|it| (order.get(&Rc::as_ptr(&it.place.source)).copied(), it.place.span.start));
    all
}
