use std::path::Path;

use super::*;
use crate::text::Source;

fn program(code: &str) -> Program {
    parse(&Source::new("", code, Path::new(""))).unwrap()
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
        assert!(!Draft::of(open).is_complete(), "{open}");
    }
    for whole in ["1", "pepita.", "if a { }", "1 + )", "return", "let x", "1 2"] {
        assert!(Draft::of(whole).is_complete(), "{whole}");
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
    ] {
        assert!(!slips(good), "{good}");
    }
}
