//! The tree that the parser makes, and when an entry is complete.
#![cfg(test)]

use std::path::Path;

use pepita::syntax::{Draft, Expr, Kind, Program, parse, parse_unfinished, slip};
use pepita::text::Source;

fn program(code: &str) -> Program {
    parse(&Source::new("", code, Path::new(""))).unwrap()
}

fn draft(text: &str) -> Draft {
    let mut draft = Draft::default();
    draft.push_line(text);
    draft
}

/// Each statement, with every operation in parentheses.
fn grouped(code: &str) -> Vec<String> {
    fn write(program: &Program, code: &Expr) -> String {
        match &code.kind {
            Kind::Binary { operator, left, right, .. } => {
                format!(
                    "({} {} {})",
                    write(program, left),
                    operator.symbol(),
                    write(program, right)
                )
            }
            _ => program.source.at(code.span).to_owned(),
        }
    }
    let program = program(code);
    program.statements.iter().map(|statement| write(&program, statement)).collect()
}

#[test]
fn operators_bind_as_in_rhai() {
    assert_eq!(grouped("1 - 2 - 3 * 4"), ["((1 - 2) - (3 * 4))"]);
    assert_eq!(grouped("2 ** 3 ** 2"), ["(2 ** (3 ** 2))"]);
    assert_eq!(
        grouped("a || b in 1..c + 1 && d === e"),
        ["(a || ((b in (1 .. (c + 1))) && (d === e)))"]
    );
}

#[test]
fn a_line_end_closes_a_statement_unless_an_operator_follows() {
    assert_eq!(grouped("a\n(b)\n[c]\n+ d\n.e()\n!f"), ["a", "(b)", "([c] + d\n.e())", "!f"]);
    assert_eq!(grouped("f(a\n(b))\nif c\n{ }\nelse { }"), ["f(a\n(b))", "if c\n{ }\nelse { }"]);
}

#[test]
fn a_minus_that_touches_its_operand_starts_a_statement_after_a_let_an_assignment_or_a_brace() {
    assert_eq!(grouped("let a = b\n-a"), ["let a = b", "-a"]);
    assert_eq!(grouped("  a += b * c // nota\n-(a) + 1"), ["a += b * c", "(-(a) + 1)"]);
    assert_eq!(grouped("let f = |x| x\n-1"), ["let f = |x| x", "-1"]);
    assert_eq!(grouped("a ?? if b { c }\n-1"), ["(a ?? if b { c })", "-1"]);
    let message_to_a_negative = program("let a = 1\n-5.abs()").statements.remove(1);
    assert!(matches!(message_to_a_negative.kind, Kind::Send { .. }));
}

#[test]
fn a_minus_subtracts_with_a_space_an_indent_or_brackets_around() {
    for one in [
        "let a = b\n- c",
        "let a = b\n  -c",
        "a\n  -b\n  -c",
        "let a = (b\n-c)",
        "[a\n-1]",
        "if a\n-b > 0 { }",
        "let a = [|| { b }, c].d()\n\t-1",
        "objeto o {\nlet a = 1\n-2\n}",
    ] {
        assert_eq!(grouped(one).len(), 1, "{one}");
    }
}

#[test]
fn a_minus_that_could_be_either_is_refused_and_ends_the_entry() {
    for unclear in ["a\n-b", "print(a)\n-1", "fn f() {\n  return a\n  -b\n}", "f(|| {\na\n-b\n})"] {
        let problem = parse(&Source::new("", unclear, Path::new(""))).unwrap_err();
        assert!(problem.message().contains("no está claro"), "{unclear}");
        assert!(draft(unclear).is_complete(), "{unclear}");
    }
    assert!(draft("let a = 1\n-a").is_complete());
    for open in ["let a = 1\n-", "let a = 1\n-a *", "fn f() {\na\n-b"] {
        assert!(!draft(open).is_complete(), "{open}");
    }
    assert!(!draft("(a").cannot_go_on_with("-b)"));
}

#[test]
fn two_spellings_are_two_methods() {
    let program = program("objeto deuda { fn pago() { } fn pagó() { } }");
    assert_eq!(program.statements[0].definition().unwrap().methods.len(), 2);
}

#[test]
fn a_comma_after_a_return_may_separate_cases_or_arguments() {
    assert_eq!(grouped("switch a { 1 => return 1, _ => f(|| return 2, 3) }").len(), 1);
}

#[test]
fn names_resolve_to_the_variable_in_sight() {
    let program = program("let a = 1; let b = 2; fn f(b) { [a, b] }; { let a = a; || a = b }");
    let names = program.statements.iter().flat_map(Expr::descendants);
    let resolved: Vec<_> = names
        .filter_map(
            |code| if let Kind::Name(name) = &code.kind { Some(name.variable) } else { None },
        )
        .collect();
    assert_eq!(resolved, [None, Some(2), Some(0), Some(3), Some(1)]);
    let flags: Vec<_> =
        program.variables.iter().map(|v| (v.is_read, v.is_assigned, v.is_captured)).collect();
    assert_eq!(
        flags,
        [(true, false, false), (true, false, true), (true, false, false), (false, true, true)]
    );
}

#[test]
fn the_new_words_are_keywords_only_before_a_name() {
    let program = program(
        "let clase = nuevo; clase A hereda B(x = 1) { let propiedad propiedad; fn f() }; nueva A()",
    );
    let [Kind::Let { .. }, Kind::Class(class), Kind::New(_)] =
        program.statements.iter().map(|s| &s.kind).collect::<Vec<_>>()[..]
    else {
        panic!("{program:?}")
    };
    assert!(class.attributes[0].is_property && class.methods[0].body.is_none());
}

#[test]
fn an_entry_waits_only_for_what_another_line_can_bring() {
    for open in
        ["1 +", "let x =", "if a", "fn f()", "objeto a", "clase A hereda B", "try { }", "[1,", "`a"]
    {
        assert!(!draft(open).is_complete(), "{open}");
    }
    for whole in ["1", "pepita.", "if a { }", "1 + )", "return", "let x", "1 2"] {
        assert!(draft(whole).is_complete(), "{whole}");
    }
}

#[test]
fn an_unfinished_text_has_a_tree_and_its_variables() {
    let unfinished = |code| parse_unfinished(&Source::new("", code, Path::new(""))).unwrap();
    assert_eq!(
        unfinished("let a = 1; objeto o { fn f(b) { for c in b { print(").variables,
        ["b", "c"]
    );
    let last = unfinished("if x { [pepita.").program.statements.remove(0);
    assert!(
        last.descendants()
            .any(|code| matches!(&code.kind, Kind::Property { name, .. } if name.text.is_empty()))
    );
}

#[test]
fn slips_are_told_from_the_good_code_near_them() {
    let slips = |code: &str| {
        let program = program(&format!("let t = 0; let n = 1; {code}"));
        let mut all = program.statements.iter().flat_map(Expr::descendants);
        all.any(|code| slip(&program, code, &[]).is_some_and(|slip| slip.if_defined.is_none()))
    };
    for bad in [
        "-n ** 2",
        "-2 ** 2",
        "0 < n < 2",
        "n =- 1",
        "n =+ 1",
        "n = n",
        "{ let t = t + n }",
        "|| { let t = n * t }",
        "\"${n}\"",
        r#"n >= "A" && n <= "Z""#,
        r#"t && ("z" >= n) && ("a" <= n)"#,
        r#"n[0] < "a" || n[0] > "f""#,
        r#"n >= "A" && n <= "z""#,
        r#"n.between("A", "Z")"#,
        "n.for_each(|x| if x { return true })",
        "n.for_each(|x| { for y in x { return y } })",
        "let m = {}",
        "objeto o { const m = { } }",
    ] {
        assert!(slips(bad), "{bad}");
    }
    for good in [
        "(-n) ** 2",
        "-(n ** 2)",
        "1 - n ** 2",
        "2 ** -1",
        "(0 < n) == (n < 2)",
        "n=-1",
        "n = -1",
        "n = - 1",
        "let t = t + n",
        "|t| { let t = t + 1 }",
        "for t in [] { let t = t * 2 }",
        "{ let t = t.abs() }",
        "\"${otro}\"",
        "#\"${n}\"#",
        "`${n}`",
        "n >= 'A' && n <= 'Z'",
        r#"n >= "0" && n <= "9""#,
        r#"n >= "a" && n <= "Z""#,
        r#"n >= "A" && n < "M""#,
        r#"n < "A" || n >= "M""#,
        r#"n >= "A" && t <= "Z""#,
        r#"n >= "Ana" && n <= "Zoe""#,
        r#"n > "A" && n > "B""#,
        "n.for_each(|x| { if x { return }; if t { return () } })",
        "n.for_each(|x| x.ir(|| { return 1 }))",
        "n.map(|x| { return x })",
        "objeto o { fn for_each(f) { f.call(1) } }; o.for_each(|x| { return x })",
        "let f = || {}; switch n { 1 => {}, _ => {} }; if n == t {}",
    ] {
        assert!(!slips(good), "{good}");
    }
}
