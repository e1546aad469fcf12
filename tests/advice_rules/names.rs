//! The rules about names.

use pepita::advice::review;

use super::common::{fires, is_quiet, statements, surroundings};

#[test]
fn unknown_names() {
    fires(
        "nombre-desconocido",
        &[
            ("objeto a { fn m() { pepta.volar(1) } }", "¿quisiste decir pepita?"),
            ("objeto a { let e = 1; fn m() { e + 1 } }", "se escribe this.e"),
            (
                "clase A { let e = 1 }; clase B hereda A { fn m() { e } fn n() { this.e } }",
                "this.e",
            ),
            ("let tope = 1; fn f() { tope }", "no ve las variables de afuera"),
            ("clase A { const propiedad x = total }", "no ve las variables de afuera"),
            ("fn f(metros) { metrso }", "¿quisiste decir metros?"),
            ("fn f() { if true { let x = 1; print(x) }; x }", "dentro de las mismas llaves"),
            ("fn f() { nuevito = 1 }", "let nuevito = …"),
            ("objeto a { fn m() { self.m() } }", "se llama this"),
            ("objeto a { let propiedad energia; fn m() { this.enrgia += 1 } }", "this.energia?"),
            ("objeto a { let propiedad año; fn m() { this.ano } }", "decir this.año?"),
            ("objeto a { fn n() { 1 } fn m() { this.n + 1 } }", "this.n()"),
            ("objeto a { let e = 1; fn m() { this.e() } }", "sin paréntesis"),
            (
                "objeto a { fn m() { [1].map(|x| this.dormir()) } }",
                "a no entiende el mensaje dormir",
            ),
            ("objeto a { fn m(x) { this.m(x, x) } }", "lleva un argumento, y recibió 2"),
            ("objeto a { const propiedad p = 1; fn m() { this.p(2) } }", "p() no lleva argumentos"),
            ("objeto a { fn m() { this.doble() } }; fn doble() { 2 }", "está escrita afuera"),
            ("objeto a { fn m() { this.error(\"no\") } }", "se escribe throw"),
            ("clase A { fn m() { this.area() } }", "se declara sin cuerpo"),
            (
                "clase A { }; clase B hereda A { fn b() { } }; clase C hereda A { fn c() { this.b() } }",
                "C no",
            ),
            ("clase A { }; clase B hereda A { fn m() { super.m() } }", "en A, que no lo tiene"),
            ("objeto a { fn n() { } fn m() { objeto { fn k() { this.n() } } } }", "este objeto no"),
            ("objeto a { fn max(a, b) { a } fn m() { max(1, 2) } }", "this.max(1, 2)"),
            ("fn doble(n) { 2 * n }; dobel(1)", "¿quisiste decir doble(n)?"),
            ("fn f(bloque) { bloque(1) }", "bloque.call(1)"),
            ("clase Ave { }; Ave()", "nuevo Ave()"),
            ("clase Ave { }; fn f() { nueva ave() }", "¿quisiste decir Ave?"),
            ("clase Ave { let propiedad peso }; nueva Ave(pseo = 1)", "¿quisiste decir peso?"),
            (
                "clase A hereda Nadie { let x; fn m() { this.y + this.n() + super.k() } }",
                "clase Nadie",
            ),
            ("clase Ave { let propiedad peso }; nueva Ave(1)", "Ave(peso = …)"),
            ("fn f(l) { l.filter(x > 1) }", "filter(|x| x > 1)"),
            ("import \"u\" as u; u.f()", "u::"),
            ("objeto a hereda pepita { }", "pepita es un objeto"),
            ("try { 1 } catch (e: Exception) { 2 }", "se llama Error"),
        ],
    );
    is_quiet(&[
        "objeto a { fn m() { b.n() + IVA + TOPE } }; objeto b { fn n() { 1 } }; const TOPE = 1",
        "total += 1; objeto a { const propiedad t = total }",
        "fn doble(n) { 2 * n }; fn f() { [1].map(doble) }",
        "objeto a { fn cumplirAños() { } fn m() { this.cumplirAnos() } }",
        "objeto a { let propiedad p = 1; fn m() { this.p(this.p() + 1) } }",
        "objeto a { fn m() { this.to_string() } }",
        "clase A { fn m() { this.n() + this.x } }; clase B hereda A { }; objeto c hereda B { let x = 1; fn n() { 1 } }",
        "clase A { fn m() { this.n() } }; fn f() { objeto hereda A { fn n() { 1 } } }",
        "clase C hereda B(x = 2) { fn m() { super.m() + this.x } }; clase B hereda A { }; clase A { let x; fn m() { 1 } }",
        "clase E hereda Error { fn m() { this.message + this.message() } }; nuevo E(message = \"x\")",
        "fn sumar(n) { this.total += n; this.otro() }; let m = #{f: || this.dato}",
        "import \"x\" as x; x::f(x::TOPE)",
        "clase X hereda Y { fn m() { this.n() } }; clase Y hereda X { }",
    ]);
}

#[test]
fn two_definitions_of_a_name() {
    fires(
        "definido-dos-veces",
        &[
            ("objeto a { }\n\nobjeto a { }", "a ya se definió en la línea 1"),
            ("const A = 1\nclase A { }", "A ya se definió"),
            ("clase A { let x }; clase B hereda A { fn m() { this.x } }; clase A { }", "A ya"),
        ],
    );
    is_quiet(&[
        "fn a() { }; fn a(x) { }; objeto a { }",
        "let x = 1; let x = 2",
        "const A = 1; fn f() { const A = 2; A }",
    ]);
    assert!(review(&statements("objeto a { }"), &surroundings("objeto a { }")).is_empty());
}
