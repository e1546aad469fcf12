//! The rules about style.

use super::common::{fires, is_quiet};

#[test]
fn redundant_booleans() {
    fires(
        "booleano-redundante",
        &[
            ("fn f(x) { x.ok() == true }", "alcanza con x.ok()"),
            ("fn f(x) { false == x }", "alcanza con !x"),
            ("fn f(x) { x != false }", "alcanza con x"),
            ("fn f(x) { if x > 1 { true } else { false } }", "alcanza con x > 1"),
            (
                "fn f(x) { if (x > 1) { return false } else { return true } }",
                "alcanza con !(x > 1)",
            ),
            ("fn f(x) { if x > 1 { return true }; return false }", "alcanza con x > 1"),
        ],
    );
    is_quiet(&[
        "fn f(m) { m.get(1) == true || m?.ok() == false }",
        "objeto a { let voto; fn m() { this.voto == false } }",
        "fn f(x) { if x { print(1); true } else { false } }",
        "fn f(x) { if x.a() { return false }; if x.b() { return false }; true }",
        "fn f(l) { for x in l { if x { return true } }; false }",
    ]);
}

#[test]
fn an_object_that_names_itself() {
    fires("usa-this", &[("objeto a { fn m() { [1].map(|x| a.m()) } }", "se escribe this")]);
    is_quiet(&[
        "objeto a { fn m(a) { a.m(1) } fn n() { objeto { fn k() { a.n() } } } }",
        "clase A { fn copia() { nuevo A() } }",
    ]);
}

#[test]
fn empty_catches() {
    fires(
        "catch-vacio",
        &[("try { pepita.ir() } catch (e: Error) { print(e) } catch { }", "[{ }]")],
    );
    is_quiet(&["try { pepita.ir() } catch { /* si no puede, se queda */ }"]);
}

#[test]
fn methods_that_only_pass_the_message_up() {
    let heir = |method: &str| {
        format!("clase A {{ fn m(a, b) {{ 1 }} fn n() {{ 1 }} }}; clase B hereda A {{ {method} }}")
    };
    fires("solo-super", &[(&heir("fn m(x, y) { return super.m(x, y) }"), "se puede borrar")]);
    is_quiet(&[
        &heir("fn m(a, b) { super.m(b, a) }"),
        &heir("fn m(a, b) { super.m(a, b) + 1 }"),
        &heir("fn k() { super.n() }"),
        "clase A { fn pago() { 1 } }; objeto b hereda A { fn pagó() { super.pago() } }; b.pagó()",
        &heir("fn n(a) { super.n() } fn k() { this.n(1) }"),
        &heir("let propiedad n = 2; fn n() { super.n() }"),
    ]);
}

#[test]
fn capitals() {
    fires(
        "mayusculas",
        &[
            ("clase ñandu { }", "se escribe Ñandu"),
            ("objeto PizzaFria { }", "se escribe pizzaFria"),
            ("objeto a { fn VOLAR() { } }", "se escribe volar"),
        ],
    );
    is_quiet(&["clase Águila { const propiedad MAXIMO = 1; fn _m() { } }; fn Punto() { }"]);
}

#[test]
fn methods_that_other_languages_send_by_themselves() {
    fires(
        "no-se-ejecuta-solo",
        &[
            ("clase A { fn initialize() { print(1) } }", "iniciar()"),
            ("clase A { fn iniciar(n) { print(n) } }", "sin parámetros"),
            ("objeto a { fn toString() { 1 } }", "to_string()"),
        ],
    );
    is_quiet(&[
        "clase A { fn iniciar() { print(1) } }",
        "objeto a { fn inicializar() { print(1) } }; a.inicializar()",
        "fn init() { 1 }",
    ]);
}

#[test]
fn a_trial_inside_a_try_is_not_a_lost_value() {
    is_quiet(&["fn f(l) { try { l[5]; true } catch { false } }"]);
    fires("valor-perdido", &[("fn f(l) { l[5]; true }", "el valor de l[5]")]);
}
