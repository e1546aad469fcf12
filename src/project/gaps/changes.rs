//! The small changes to try in a script: the slips that people make.

use std::collections::HashSet;

use crate::syntax::{
    Expr, Function, Jump, Kind, Literal, Operator, Program, Signature, Unary, Word,
};
use crate::text::{Place, Span};

pub struct Change {
    pub place: Place,
    /// The name of the method or function that it is in, if any.
    pub method: Option<Place>,
    pub edit: Edit,
}

pub enum Edit {
    /// What goes in its place, which may be nothing.
    Write(String),
    /// No case runs this method, or any of this object's, so there is no point in changing it.
    NeverRun(String),
}

/// By line, and in each line from the smallest change to the largest.
pub fn changes(program: &Program, is_run: &dyn Fn(&Place) -> bool) -> Vec<Change> {
    let (source, mut all, mut ties) = (&program.source, Vec::new(), HashSet::new());
    // A loose line may be a trial, which is no part of the program.
    let is_definition =
        |it: &&Expr| it.defined_name().is_some() || matches!(it.kind, Kind::Let { .. });
    let mut pending: Vec<(&Expr, Option<Place>)> =
        program.statements.iter().filter(is_definition).map(|code| (code, None)).collect();
    while let Some((code, method)) = pending.pop() {
        all.extend(edits(code, program).into_iter().map(|(span, new)| Change {
            place: source.place(span),
            method: method.clone(),
            edit: Edit::Write(new),
        }));
        let (mut children, statements) = (parts_that_matter(code, program), code.statements());
        // Where the two sides are equal, it does not matter which one is chosen.
        ties.extend(
            (0..statements.len()).filter_map(|at| choice_of_an_extreme(&statements[at..], program)),
        );
        children.retain(|child| !ties.contains(&child.span));
        let owner = code.definition().and_then(|definition| definition.name.as_ref());
        let mut never_run = |name: &Word, what: String| {
            let (place, edit) = (source.place(name.span), Edit::NeverRun(what));
            all.push(Change { place, method: None, edit });
        };
        let has_run = |function: &Function| is_run(&source.place(function.name.span));
        if let Some(owner) = owner
            && methods(code).len() > 1
            && !methods(code).iter().any(has_run)
        {
            never_run(owner, format!("los métodos de {}", owner.text));
            continue;
        }
        for function in methods(code) {
            let Some(body) = &function.body else { continue };
            children.retain(|child| child.span != body.span);
            if has_run(function) {
                pending.push((body, Some(source.place(function.name.span))));
            } else if !body.statements().is_empty() {
                let owner = owner.map(|name| format!("{}.", name.text)).unwrap_or_default();
                never_run(&function.name, format!("{owner}{}", Signature::of(program, function)));
            }
        }
        pending.extend(children.into_iter().map(|child| (child, method.clone())));
    }
    all.sort_by_cached_key(|Change { place: Place { span, .. }, .. }| {
        (source.line_at(span.start).start, span.end - span.start, span.start)
    });
    all
}

fn methods(code: &Expr) -> &[Function] {
    match &code.kind {
        Kind::Function(function) => std::slice::from_ref(function),
        Kind::Object(definition) | Kind::Class(definition) => &definition.methods,
        _ => &[],
    }
}

/// Not what is printed, the wording of an error, a value that nobody reads, or code after a jump.
fn parts_that_matter<'a>(code: &'a Expr, program: &Program) -> Vec<&'a Expr> {
    match &code.kind {
        _ if only_prints(code) => Vec::new(),
        Kind::Jump(Jump::Throw, _) => Vec::new(),
        Kind::Let { variable, .. }
            if program.variables[*variable].block != 0 && !program.variables[*variable].is_read =>
        {
            Vec::new()
        }
        // What goes in a text is a value, and no step to leave out.
        Kind::Template(parts) => parts.iter().flat_map(Expr::statements).collect(),
        Kind::Block(statements) => {
            let jump = statements.iter().position(|it| matches!(it.kind, Kind::Jump(..)));
            statements.iter().take(jump.map_or(usize::MAX, |at| at + 1)).collect()
        }

        _ => code.children(),
    }
}

/// The changes to this piece of code itself, and not to its parts.
fn edits(code: &Expr, program: &Program) -> Vec<(Span, String)> {
    let one = |span: Span, new: &str| vec![(span, new.to_owned())];
    match &code.kind {
        Kind::Literal(Literal::Boolean(value)) => one(code.span, &(!value).to_string()),
        Kind::Literal(_) => shifted(code, 1).into_iter().collect(),
        Kind::Unary { operator: Unary::Not, operand } => {
            one(code.span, program.source.at(operand.span))
        }
        Kind::Binary { operator, sign, left, right } => {
            let other = rival(*operator, right).map(|it| (*sign, it.symbol().to_owned()));
            let limits = if operator.is_ordering() { vec![&**left, right] } else { Vec::new() };
            other.into_iter().chain(limits.into_iter().filter_map(|it| shifted(it, -1))).collect()
        }
        Kind::Assign { operator: Some(operator), sign, value, .. } => {
            Vec::from_iter(rival(*operator, value).map(|it| (*sign, format!("{}=", it.symbol()))))
        }
        Kind::Send { name, arguments, .. } if matches!(&*name.text, "between" | "clamp") => {
            arguments.iter().filter_map(|limit| shifted(limit, -1)).collect()
        }
        Kind::Send { name, .. } => opposite(name),
        Kind::Call(call) => opposite(&call.name),
        Kind::If { condition, .. } if !condition.is_plain_literal() && !only_prints(code) => {
            [one(condition.span, "true"), one(condition.span, "false")].concat()
        }
        Kind::Block(_) => {
            let removable = parts_that_matter(code, program).into_iter().filter(|it| is_a_step(it));
            removable.map(|statement| (statement.span, String::new())).collect()
        }
        _ => Vec::new(),
    }
}

/// A number that is written out, plus `step`. A limit of 0 is not lowered, as few values can be.
fn shifted(number: &Expr, step: i8) -> Option<(Span, String)> {
    let new = match number.kind {
        Kind::Literal(Literal::Integer(0)) if step < 0 => return None,
        Kind::Literal(Literal::Integer(value)) => value.checked_add(step.into())?.to_string(),
        Kind::Literal(Literal::Decimal(value)) => {
            format!("{:?}", ((value + f64::from(step)) * 1e9).round() / 1e9)
        }
        _ => return None,
    };
    Some((number.span, new))
}

/// The operator that is most easily put in its place, unless that would give the same result.
fn rival(operator: Operator, right: &Expr) -> Option<Operator> {
    use Operator::*;
    const PAIRS: [(Operator, Operator); 8] = [
        (Less, LessOrEqual),
        (Greater, GreaterOrEqual),
        (Equal, NotEqual),
        (Same, NotSame),
        (Add, Subtract),
        (Multiply, Divide),
        (And, Or),
        (Range, RangeInclusive),
    ];
    match (operator, &right.without_parentheses().kind) {
        (Add | Subtract, Kind::Literal(Literal::Integer(0))) => None,
        (Multiply | Divide, Kind::Literal(Literal::Integer(1 | -1))) => None,
        (Remainder, _) => Some(Divide),
        _ => PAIRS
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .find(|it| it.0 == operator)
            .map(|it| it.1),
    }
}

fn opposite(name: &Word) -> Vec<(Span, String)> {
    let new = match &*name.text {
        "min" => "max",
        "max" => "min",
        "some" => "all",
        "all" => "some",
        _ => return Vec::new(),
    };
    vec![(name.span, new.to_owned())]
}

/// A statement that may do something, and that the rest does not need in order to be read.
fn is_a_step(statement: &Expr) -> bool {
    use Kind::*;
    !only_prints(statement)
        && matches!(
            statement.kind,
            Assign { .. }
                | Send { .. }
                | Super { .. }
                | Call(_)
                | For { .. }
                | While { .. }
                | Jump(self::Jump::Throw | self::Jump::Break, _)
        )
}

/// A `print`, or an `if` or a `for` with nothing else in it.
fn only_prints(code: &Expr) -> bool {
    let is_print = |it: &Expr| matches!(&it.kind, Kind::Call(call) if matches!(&*call.name.text, "print" | "debug"));
    let all_print = |block: &Expr| block.statements().iter().all(is_print);
    match &code.kind {
        Kind::If { then, otherwise, .. } => {
            all_print(then) && otherwise.as_deref().is_none_or(all_print)
        }
        Kind::For { body, .. } => all_print(body),
        _ => is_print(code),
    }
}

/// The condition, if these statements start as `if a < b { a } else { b }`,
/// `if a < b { return a }; b`, `if x > tope { x = tope }` or `if x < 0 { -x } else { x }` do.
fn choice_of_an_extreme(statements: &[Expr], program: &Program) -> Option<Span> {
    let (first, rest) = statements.split_first()?;
    let Kind::If { condition, then, otherwise } = &first.kind else { return None };
    let Kind::Binary { operator, left, right, .. } = &condition.without_parentheses().kind else {
        return None;
    };
    let chosen = match (then.statements(), otherwise.as_deref().map(Expr::statements)) {
        ([one], Some([other])) => [one.without_return(), other.without_return()],
        ([one @ Expr { kind: Kind::Jump(Jump::Return, _), .. }], None) => {
            [one.without_return(), rest.first()?.without_return()]
        }
        ([Expr { kind: Kind::Assign { target, operator: None, value, .. }, .. }], None) => {
            [&**target, value]
        }
        _ => return None,
    };
    let text = |code: &Expr| program.source.at(code.span);
    let chosen = chosen.map(text);
    let is_absolute = text(right) == "0" && chosen.contains(&&*format!("-{}", text(left)));
    let has_both = chosen.contains(&text(left)) && (chosen.contains(&text(right)) || is_absolute);
    (operator.is_ordering() && has_both).then_some(condition.span)
}
