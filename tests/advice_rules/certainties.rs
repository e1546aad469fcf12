//! The rules about code whose outcome is known before it runs.

use super::common::{fires, is_quiet};

#[test]
fn code_that_never_runs() {
    fires(
        "nunca-se-ejecuta",
        &[
            ("fn f(a) { throw \"no\"\n a.ir() }", "antes hay un throw [a.ir()]"),
            ("objeto a { let propiedad n; fn m() { return this.n\n this.n += 1 } }", "del return"),
            ("fn f(l) { for x in l { break; print(x) } }", "un break"),
            (
                "fn f(l) { for x in l { if x > 1 { return true } else { return false } }; false }",
                "primera vuelta",
            ),
        ],
    );
    is_quiet(&[
        "fn f(a) { if a { throw \"no\" }; a || throw \"no\"; return 1 }",
        "fn primero(l) { for x in l { return x }; () }",
        "fn f(l) { for x in l { if x == 0 { continue }; if x > 0 { return 1 } else { return 2 } }; 0 }",
        "fn f(l) { for x in l { if x > 0 { return 1 } else if x < 0 { return 2 } }; 0 }",
    ]);
}

#[test]
fn code_that_never_ends() {
    fires(
        "no-termina",
        &[
            (
                "clase A { fn m(x) { x } }; clase B hereda A { fn m(x) { this.m(x * 2) } }",
                "super.m",
            ),
            ("objeto a { let propiedad e; fn e() { return this.e() } }", "sin paréntesis: this.e"),
            ("fn f(n) { n * f(n - 1) }", "hace falta un if"),
            ("clase A { fn equals(o) { o.ok() || this == o } }", "this === o"),
        ],
    );
    is_quiet(&[
        "fn f(n) { if n == 0 { return 1 }; n * f(n - 1) }; fn g(n) { n == 0 || g(n - 1) }",
        "fn f(l) { l.map(|x| f(x)) }; fn g(l) { for x in l { g(x) } }; fn h(x) { x?.con(h(x)) }",
        "clase A { fn m() { this.m(1) } fn m(x) { x.m(x) } }",
        "clase A { fn m() { this.m() } }; clase B hereda A { fn m() { 1 } }",
        "clase A { fn equals(o) { this === o } fn es(o) { this == o } }",
    ]);
}

#[test]
fn comparisons_with_one_answer() {
    fires(
        "siempre-igual",
        &[
            ("fn f(n) { n < 0 && n > 10 }", "siempre da false [&&]"),
            ("fn f(n, ok) { n == 1 && n == 2 && ok }", "con ||"),
            ("fn f(n) { n >= 1 || n <= 10 }", "siempre da true"),
            ("fn f(c) { c != \"s\" || c != \"n\" }", "con &&"),
            ("clase A { const n; fn equals(o) { this.n == this.n } }", "consigo mismo"),
            ("clase A { const n; fn equals(o) { this.n == o } }", "o.n()"),
            ("fn f(d) { d.diaDeLaSemana() == \"sabado\" }", "\"sábado\"?"),
            ("fn f(d) { \"monday\" != d.diaDeLaSemana() }", "los días son"),
            ("fn f(d) { d.diaDeLaSemana() == 1 }", "responde un texto"),
            ("clase A { }; fn f(x) { type_of(x) == \"A\" }", "todas las clases"),
            ("clase A { }; fn f(x) { x == nuevo A() }", "A tenga equals"),
            ("clase A { }; fn f(l) { l.contains(nuevo A()) }", "nunca se va a encontrar"),
            ("clase A { }; fn f(l) { nuevo A() !in l }", "nunca se va a encontrar"),
        ],
    );
    is_quiet(&[
        "fn f(n, m) { [n > 3 && n < 4, n <= 3 || n >= 4, n < 0 || n > 10, n < 0 && m > 10, n != 1 && n != 2] }",
        "fn f(n) { n > 0 && n < 0.000000001 }",
        "fn f(d) { d.tirar() == 1 && d.tirar() == 6 }",
        "fn f(c, d) { [c == \"s\" || c == \"n\", c != \"s\" || d != \"n\", c > \"ab\" && c < \"ac\"] }",
        "clase A { const propiedad n; const m; fn equals(o) { this.n == o.n() && this.n == this.m } }",
        "fn f(d) { d.diaDeLaSemana() == \"miércoles\" }",
        "objeto a { fn diaDeLaSemana() { 1 } }; fn f(d) { d.diaDeLaSemana() == 1 }",
        "clase A { fn equals(o) { true } }; clase B hereda A { }; fn f(l) { nuevo B() in l }",
        "clase A { }; fn f(l) { l.push(nuevo A()); nuevo A() == A }",
    ]);
}

#[test]
fn errors_that_are_not_thrown() {
    fires(
        "error-sin-lanzar",
        &[("fn f(n) { if n < 0 { return nuevo Error() }; n }", "throw nuevo Error()")],
    );
    fires(
        "valor-perdido",
        &[("clase E hereda Error { }; fn f(n) { if n { nuevo E() }; n }", "falta throw")],
    );
    is_quiet(&[
        "fn falla(m) { nuevo Error(message = m) }",
        "fn problema(n) { if n < 0 { nuevo Error() } else { () } }",
        "clase A { }; fn f(n) { nuevo A(); if n { nuevo A() } else { n } }",
    ]);
}

#[test]
fn dates_written_as_calculations() {
    fires(
        "otro-lenguaje",
        &[
            ("let d = 15/3/2027", "fecha(2027, 3, 15)"),
            ("let d = 2027-03-15", "fecha(2027, 3, 15)"),
        ],
    );
    is_quiet(&["let n = [2027 - 3 - 15, 100/5/2, 2027-1990, 10-3-2000]"]);
}

#[test]
fn hooks_in_the_wrong_place() {
    fires(
        "no-se-ejecuta-solo",
        &[
            ("clase Ave { fn Ave() { } }", "iniciar()"),
            ("fn equals(a, b) { a.n() == b.n() }", "dentro de la clase"),
        ],
    );
    is_quiet(&["fn equals(a, b) { a.n() == b.n() }; equals(1, 2)", "objeto sol { fn sol() { } }"]);
}

#[test]
fn a_position_that_is_moved_and_not_kept() {
    let with = |method: &str, code: &str| {
        format!(
            "objeto nave {{ let p = posicion(1, 1); fn {method} {{ this.p.derecha(1) }} }}; {code}"
        )
    };
    let stage = "fn posicion(x, y) { [x, y] }; objeto escenario { fn cada(n, b) { b.call(n) } }";
    let fix = "this.p = this.p.derecha(1)";
    fires(
        "valor-perdido",
        &[
            (&with("mover()", &format!("{stage}; nave.mover(); 1")), fix),
            (&with("mover()", &format!("{stage}; fn f(actor) {{ actor.mover(); 1 }}")), fix),
            (&with("derecha()", &format!("{stage}; escenario.cada(1, || nave.derecha())")), fix),
            (&with("actuar()", stage), fix),
        ],
    );
    is_quiet(&[
        &with("siguiente()", &format!("{stage}; print(nave.siguiente())")),
        "objeto nave { let p = pepita; fn actuar() { this.p.derecha(1) } }",
    ]);
}
