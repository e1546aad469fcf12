//! The habits of other languages.

use super::common::{fires, is_quiet};

const RULE: &str = "otro-lenguaje";

#[test]
fn two_slashes_that_were_meant_to_divide() {
    fires(
        RULE,
        &[
            ("let x = 7 // 2", "div(7, 2)"),
            ("fn f(n) {\n n//60;\n}", "div(n, 60)"),
            ("fn f(a, b) {\n (a + b) // 2\n}", "div(a + b, 2)"),
            ("fn f(n) {\n n * (n + 1) // 2\n}", "div(…, 2)"),
            ("fn f(n) {\n n // 10 % 10\n}", "div(n, 10)"),
            ("fn f(l) {\n l.sum() // l.len()\n}", "div(l.sum(), l.len())"),
        ],
    );
    is_quiet(&[
        "fn f() {\n 4 // 2 adelante y 2 atrás\n}",
        "fn f(segundos) {\n 60 // segundos\n}",
        "fn f(n) {\n n // metros\n}",
        "fn f(n) {\n n // n\n}",
        "fn f(n) {\n n // 0\n}",
        "fn f(n) {\n n    // 2\n}",
        "fn f(n) {\n n // 2.\n}",
        "fn f(n) {\n n //\n}",
        "let ancho = 800 // 640\nlet suma = 2 + 3 // 5\nlet otro = suma // 5\nprint(otro) // 2",
    ]);
}

#[test]
fn holes_in_a_text_that_nothing_fills() {
    fires(
        RULE,
        &[
            ("fn f(n) { \"Hola {n}\" }", "${n}"),
            ("fn f() { let n = 1; `${1} y $n.` }", "$n no se reemplaza"),
            ("fn f(l) { l.map(|ave| \"{ave.energia()} J\") }", "${ave.energia()}"),
            ("objeto a { let n = 1; fn m() { \"Soy {n}\" } }", "${this.n}"),
            ("objeto a { let n = 1; fn m() { \"Soy {this.n}\" } }", "${this.n}"),
        ],
    );
    is_quiet(&[
        "fn g(n) { n }; fn f() { \"Hola {n}, $n\" }",
        "fn f(n) { \"Hola {n}\".replace(\"{n}\", n) }",
        "fn f(n) { [`$${n}`, `{${n}}`, \"$ n\", \"$5\", \"{n, m}\", \"{n: 1}\", \"{}\", \"{ñ\", #\"{n}\"#] }",
        "fn f(l) { for n in l { print(n) }; \"{n}\" }",
    ]);
}

#[test]
fn a_default_that_takes_the_sum_with_it() {
    fires(
        RULE,
        &[
            ("fn f(m, k) { m[k] = m[k] ?? 0 + 1 }", "(m[k] ?? 0) + 1"),
            ("fn f(m) { m.a ?? [] + [1] }", "(m.a ?? []) + [1]"),
        ],
    );
    is_quiet(&[
        "fn f(m, n) { [(m[n] ?? 0) + 1, m[n] ?? n + 1, m[n] ?? 60 * 60, m[n] ?? (0 + 1), m[n] ?? 0 > 1] }",
    ]);
}

#[test]
fn ranges_that_count_down() {
    fires(
        RULE,
        &[
            ("fn f(n) { for i in n..0 { print(i) } }", "(1..=n).reversed()"),
            ("fn f(l) { for i in (l.len() - 1)..=0 { print(i) } }", "(0..=(l.len() - 1))"),
            ("fn f() { (10..0).to_list() }", "(1..=10)"),
        ],
    );
    is_quiet(&[
        "fn f(n) { for i in -n..0 { print(i) }; for i in -3..=0 { print(i) } }",
        "fn f(n) { let desde = -3; for i in desde..0 { print(i) }; for i in (1 - n)..0 { print(i) } }",
        "fn f(n, minimo) { n in minimo..0 }",
    ]);
}

#[test]
fn a_position_that_may_be_minus_one() {
    fires(RULE, &[("fn f(l, x) { l[l.index_of(x)] = 0 }", "if x in l")]);
    is_quiet(&[
        "fn f(l, x) { if x in l { l[l.index_of(x)] = 0 } }",
        "fn f(l, x) { afirmar(l.contains(x)); l[l.index_of(x)] }",
        "fn f(l, x) { l[l.index_of(x) + 1] }",
        "fn f(l, otra, x) { otra[l.index_of(x)] }",
    ]);
}

#[test]
fn a_point_that_was_meant_for_thousands() {
    fires(RULE, &[("let sueldo = 150.000 + 500", "150000"), ("let m = 1.000", "1000")]);
    is_quiet(&["let n = [1.0, 1.00, 2.500, 0.000, 1.0000, 1500.000, \"1.000\"]"]);
}
