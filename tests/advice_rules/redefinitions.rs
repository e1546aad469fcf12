//! Methods that nearly redefine another, and a `catch` that another hides.

use super::common::{fires, is_quiet};

fn heir(code: &str) -> String {
    format!(
        "clase Ave {{
          fn gasto() {{ 1 }} fn volar(km) {{ this.gasto() * km }} fn energia() {{ 2 }} fn peso() {{ 3 }}
          fn pago() {{ 4 }} fn sonar() {{ 5 }} fn nivel1() {{ this.nivel1() }} fn area()
        }}
        clase Pato hereda Ave {{ {code} }}"
    )
}

#[test]
fn near_an_inherited_method() {
    fires(
        "casi-redefine",
        &[
            (&heir("fn gatso() { 2 }"), "gatso no redefine el método gasto de Ave"),
            (&heir("fn enrgia() { 2 }"), "¿quisiste decir energia?"),
            (&heir("fn energía() { 2 }"), "¿quisiste decir energia?"),
            (&heir("fn gasTo() { 2 }"), "¿quisiste decir gasto?"),
            (&heir("fn gastos() { 2 }"), "¿quisiste decir gasto?"),
            (&heir("fn arez() { 2 }"), "¿quisiste decir area?"),
            (&heir("fn bolar(km) { super.volar(km) + 1 }"), "¿quisiste decir volar?"),
            (&heir("fn volar() { 2 }"), "tiene que recibir 1 parámetro"),
        ],
    );
    is_quiet(&[
        &heir("fn gasto() { 2 } fn gastos() { 3 } fn volar() { this.volar(1) }"),
        &heir("fn gatso() { 2 } fn m() { this.gatso() }"),
        &heir(
            "fn votar(x) { x } fn pesos() { 1 } fn pagó() { 1 } fn soñar() { 1 } fn nivel2() { 1 }",
        ),
        &heir("fn gastos() { this.gasto() * 2 }"),
        "clase A { fn gasto() { 1 } }; clase B { fn gatso() { 1 } }",
    ]);
}

#[test]
fn near_a_method_that_runs_by_itself() {
    let actor =
        |code: &str| format!("objeto a {{ let propiedad posicion; fn imagen() {{ 1 }} {code} }}");
    fires(
        "casi-redefine",
        &[
            ("clase A { fn tostring() { 1 } }", "¿quisiste decir to_string?"),
            ("clase A { fn inciar() { } }", "¿quisiste decir iniciar?"),
            ("clase A { fn equal(otro) { true } }", "¿quisiste decir equals?"),
            ("clase A { fn equals() { true } }", "1 parámetro"),
            (&actor("fn acutar() { }"), "¿quisiste decir actuar?"),
            (&actor("fn chocar() { }"), "1 parámetro"),
        ],
    );
    is_quiet(&[
        "clase A { fn inicial() { 1 } fn reiniciar() { } fn chocar() { } fn equals(otro) { true } }",
        &actor("fn actual() { 1 } fn choca(otro) { true }"),
    ]);
}

#[test]
fn a_start_that_skips_the_inherited_one() {
    let heir = |code: &str| {
        format!(
            "clase A {{ let propiedad e; fn iniciar() {{ this.e = 1 }} }}; clase B hereda A {{ }}; clase C hereda B {{ {code} }}"
        )
    };
    fires("casi-redefine", &[(&heir("fn iniciar() { print(1) }"), "reemplaza al de A")]);
    is_quiet(&[
        &heir("fn iniciar() { super.iniciar(); print(1) }"),
        &heir("fn iniciar() { this.e = 2 }"),
        "clase A { fn iniciar() { } }; clase B hereda A { fn iniciar() { print(1) } }",
    ]);
}

#[test]
fn a_catch_that_an_earlier_one_hides() {
    let catching = |first: &str, second: &str| {
        format!(
            "clase A hereda Error {{ }}; clase B hereda Error {{ }}; try {{ 1 }} catch (e: {first}) {{ 2 }} catch (e: {second}) {{ 3 }} catch {{ 4 }}"
        )
    };
    fires(
        "catch-tapado",
        &[(&catching("Error", "A"), "antes que el de Error"), (&catching("A", "A"), "juntar")],
    );
    is_quiet(&[&catching("A", "Error"), &catching("A", "B")]);
}
