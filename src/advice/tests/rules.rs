use super::common::{advice, fires, is_quiet, statements, surroundings};
use crate::advice::review;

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
            ("let tope = 1; fn f() { tope }", "no se ve la variable tope"),
            ("clase A { const propiedad x = total }", "no se ve la variable total"),
            ("fn f(metros) { metrso }", "¿quisiste decir metros?"),
            ("fn f() { if true { let x = 1; print(x) }; x }", "dentro de las mismas llaves"),
            ("fn f() { nuevito = 1 }", "let nuevito = …"),
            ("objeto a { fn m() { self.m() } }", "se llama this"),
            ("objeto a { let propiedad energia; fn m() { this.enrgia += 1 } }", "this.energia?"),
            ("objeto a { let propiedad año; fn m() { this.ano } }", "se escribe this.año"),
            ("objeto a { fn n() { 1 } fn m() { this.n + 1 } }", "this.n()"),
            ("objeto a { let e = 1; fn m() { this.e() } }", "sin paréntesis"),
            ("objeto a { fn m() { [1].map(|x| this.dormir()) } }", "a no entiende dormir()"),
            ("objeto a { fn m(x) { this.m(x, x) } }", "recibe 1 argumento, y aquí se le pasan 2"),
            ("objeto a { const propiedad p = 1; fn m() { this.p(2) } }", "no entiende p(…)"),
            ("objeto a { fn m() { this.doble() } }; fn doble() { 2 }", "está escrita afuera"),
            ("objeto a { fn m() { this.error(\"no\") } }", "con throw"),
            ("clase A { fn m() { this.area() } }", "se declara sin cuerpo"),
            (
                "clase A { }; clase B hereda A { fn b() { } }; clase C hereda A { fn c() { this.b() } }",
                "C no",
            ),
            ("clase A { }; clase B hereda A { fn m() { super.m() } }", "A no entiende m()"),
            ("objeto a { fn n() { } fn m() { objeto { fn k() { this.n() } } } }", "este objeto no"),
            ("objeto a { fn max(a, b) { a } fn m() { max(1, 2) } }", "this.max(…)"),
            ("fn doble(n) { 2 * n }; dobel(1)", "¿quisiste decir doble?"),
            ("fn f(bloque) { bloque(1) }", "bloque.call(…)"),
            ("clase Ave { }; Ave()", "nuevo Ave()"),
            ("clase Ave { }; fn f() { nueva ave() }", "¿quisiste decir Ave?"),
            ("clase Ave { let propiedad peso }; nueva Ave(pseo = 1)", "¿quisiste decir peso?"),
            (
                "clase A hereda Nadie { let x; fn m() { this.y + this.n() + super.k() } }",
                "clase Nadie",
            ),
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
        "fn f() { y += 1 }; fn g() { let y = 1; f!() }",
        "if is_def_var(\"z\") { print(z) }",
        "clase X hereda Y { fn m() { this.n() } }; clase Y hereda X { }",
    ]);
}

#[test]
fn lost_values() {
    fires(
        "valor-perdido",
        &[
            ("fn f(mojado) { if mojado { 15 }\n 20 }", "return 15"),
            ("objeto a { let m = true; fn f() { this.m == false; print(1) } }", "this.m = false"),
            ("fn f(e) { (e + 1); e }", "e += 1"),
            ("fn f(l) { for x in l { x * 2 } }", "[x * 2]"),
            ("fn f(l) { l.sorted(); l }", "sorted es una consulta"),
            ("fn f(n) { switch n { 1 => 5, _ => () }; n }", "[5]"),
            ("objeto a { fn ir() { } }; a.ir; 1", "a.ir()"),
            ("7; print(1)", "con let"),
        ],
    );
    is_quiet(&[
        "fn f(ok) { ok || throw \"no\"; ok ?? throw \"no\"; ok && print(1); (); 1; }",
        "fn f(n) { let x = if n > 1 { 1 } else { 2 }; `${x}${n}` }",
        "fn f(n) { let x = switch n { 1 | 2 => 5, 3 if n > 0 => 6, _ => 7 }; x }",
        "fn f(l) { l.for_each(|x| x + 1); l.pop(); try { 1 } catch { 2 } }",
        "objeto a { fn sorted() { print(1) } }; fn f(l) { l.sorted(); l }",
        "1 + 1; fn f() { }",
    ]);
}

#[test]
fn answering_only_sometimes() {
    fires(
        "no-siempre-responde",
        &[
            ("objeto a { fn m(x) { if x { 1 } } }", "no tiene else"),
            ("fn f(x) { if x > 2 { 1 } else if x > 1 { 2 } }", "[if x > 1 { 2 }]"),
            ("fn f(x) { if x { return }; 1 }", "return no lleva"),
            ("fn f(l) { for x in l { if x { return x } } }", "este ciclo"),
            (
                "objeto a { let propiedad e; fn m(x) { if x { return 0 }; this.e = 1 } }",
                "asignación",
            ),
            ("fn f(x) { if x { nuevo Error() } else { print(1) } }", "print muestra"),
        ],
    );
    is_quiet(&[
        "fn f(x) { if x { 1 } else { throw \"no\" } }",
        "fn f(x) { if x { return 1 }; x.otro() }",
        "fn f(x) { if x { x.otro() } }",
        "fn f(x) { if x { 1 } else { () } }",
        "fn f(x) { if x { return }; x.volar() }",
        "fn f(x) { loop { if x.listo() { return 1 } } }; fn g(x) { while (true) { return x } }",
        "fn f(x) { switch x { 1 => 2, 2 => 3 } }",
        "fn f(l) { l.for_each(|x| { if x { return }; print(x) }); 1 }",
        "fn f(l) { for x in l { x.poner(|| { return 1 }) } }",
        "fn f(x) { if x { x.ir() } else { x || throw \"no\" } }",
    ]);
}

#[test]
fn what_nothing_reads() {
    fires(
        "sin-usar",
        &[
            ("objeto a { let color = 1 }", "atributo color"),
            ("objeto a { let n = 0; fn m() { this.n += 1 } fn r() { this.n = 0 } }", "atributo n"),
            ("clase A { let x }; objeto b { let x; fn m() { this.x } }", "atributo x"),
            ("fn f() { let x = 1; x += 2 }", "la variable x"),
            ("objeto a { let propiedad e = 0; fn m() { let e = this.e; e += 1 } }", "this.e = …"),
            ("fn f() { let x = 1; print(x); x = 2 }", "x después de esta"),
            ("fn vaciar(lista) { lista = [] }", "y no lo que llegó"),
            ("fn f(l) { for x in l { x *= 2 } }", "x después de esta"),
        ],
    );
    is_quiet(&[
        "objeto a { let propiedad e = 0; fn m(x) { for i in 0..3 { try { 1.ir() } catch (e) { () } } } }",
        "clase A { let x }; clase B hereda A { fn m() { this.x } }",
        "clase A { fn m() { this.x } }; clase B hereda A { let x }",
        "clase A { let x; fn m() }",
        "objeto a { const x = 1; const propiedad y = this.x }",
        "objeto a { let x; fn m() { || this.x } }",
        "clase A { const registro; fn m() { this.registro += [1] } }",
        "fn agregar(lista) { lista += [1] }; fn f(casa) { let l = casa.cosas(); l += [1] }",
        "fn f(n) { let x = n; objeto { const propiedad x = x } }",
        "fn f() { let i = 0; while i < 3 { i += 1 } }",
        "fn f(l) { let antes = 0; for x in l { print(antes); antes = x } }",
        "fn f() { let x = 1; let g = || x; x = 2; g }",
        "fn f(m) { let _ = m.ir(); m.x = 1; m[0] = 2 }",
        "let x = 1; x = 2; const Y = 3",
    ]);
}

#[test]
fn asking_who_it_is() {
    fires(
        "sin-polimorfismo",
        &[
            (
                "fn f(c) { if c == mijo { 1 } else if manzana == c { 2 } else { 3 } }",
                "qué objeto es c",
            ),
            (
                "objeto a { }; fn f(c) { if (c == a) { return 1 }; if c == mijo { return 2 }; 3 }",
                "[c]",
            ),
            (
                "fn f(c) { if c == mijo { 1 } else if c == pepita { 2 } else { throw \"no\" } }",
                "[c]",
            ),
            ("fn f(c) { switch c { mijo => 1, manzana => 2, _ => 3 } }", "[c]"),
            ("fn f(c) { if type_of(c) == \"objeto\" { 1 } else { 2 } }", "de qué tipo"),
            ("fn f(c) { switch c.type_of() { \"objeto\" => 1, _ => 2 } }", "de qué tipo"),
            (
                "fn f(c) { if c.tipo() == \"a\" { 1 } else if c.tipo() == \"b\" { 2 } else { 3 } }",
                "tipo",
            ),
        ],
    );
    is_quiet(&[
        "fn f(c) { if c == mijo { 1 } else { 2 } }",
        "fn f(a, b) { if a == mijo && b == manzana { 1 } else if a == mijo { 2 } else { 3 } }",
        "const A = 1; const B = 2; fn f(c) { if c == A { 1 } else if c == B { 2 } else { 3 } }",
        "fn f(c) { if c != mijo && c != manzana { throw \"no\" } }",
        "fn f(c) { if type_of(c) != \"objeto\" { throw \"no\" }; c.ir() }",
        "fn f(c) { if type_of(c) == \"objeto\" { c.ir() } else { throw \"no\" } }",
        "fn f(c) { c == mijo || c == manzana }",
    ]);
}

#[test]
fn repeated_code() {
    let long = "x.a() * 2 + x.b(1, 2) * 3 + x.c(4) / (x.d() - 1)";
    let spaced = long.replace(" * ", "*").replace('/', "/* y */ /");
    fires(
        "codigo-repetido",
        &[
            (&format!("objeto a {{ fn m(x) {{ {long} }} fn n(x) {{ [{spaced}] }} }}"), "en a.m"),
            (
                &format!("clase A {{ fn m(x) {{ {long} }} }}; clase B {{ fn m(x) {{ {long}; }} }}"),
                "hereden",
            ),
        ],
    );
    is_quiet(&[
        "objeto a { fn m(x) { x.a() * 2 + x.b() } fn n(x) { x.a() * 2 + x.b() } }",
        &format!("fn m(x) {{ [{long}, {long}] }}"),
        &format!("fn m(x) {{ {long} }}; fn n(x) {{ {} }}", long.replace("1, 2", "2, 1")),
    ]);
}

#[test]
fn queries_with_effects() {
    fires(
        "consulta-con-efecto",
        &[
            ("objeto a { let n = 0; fn m() { this.n += 1; this.n } }", "cambia el atributo n"),
            ("objeto a { const l = []; fn m(x) { this.l.push(x); true } }", "atributo l"),
            ("objeto a { let n = 0; fn m() { if this.n > 0 { this.n = 0; return 1 }; 2 } }", "[m]"),
        ],
    );
    is_quiet(&[
        "objeto a { let n = 0; fn m() { this.n += 1; this.k() } fn k() { this.n } }",
        "objeto a { let propiedad n = 0; fn m() { this.n += 1; this } }",
        "objeto a { let propiedad n = 0; fn m() { || this.n += 1 } }",
        "objeto a { fn m() { let l = []; l.push(1); l } }",
        "objeto a { const amigo = mijo; fn m() { this.amigo.push(1); 1 } }",
        "objeto a { let c; fn m() { if this.c == () { this.c = 5 }; this.c } }",
        "objeto a { const c = #{}; fn m(n) { if n !in this.c { this.c[n] = 5 }; this.c[n] } }",
        "objeto bot { let rumbo; fn decidir(mar) { this.rumbo = mar.rumbo(); this.rumbo } }",
        "fn siguiente() { this.n += 1; this.n }",
    ]);
}

#[test]
fn printing_an_answer() {
    fires(
        "imprime",
        &[
            ("objeto a { let e = 0; fn energia() { print(this.e) } }", "se responde: this.e"),
            ("objeto a { let lugar; fn lugar() { print(this.lugar) } }", "lugar imprime"),
            ("objeto a { fn sumar(a, b) { let t = a + b; print(t) } }", "se responde: t"),
            ("objeto a { const l = []; fn total() { print(this.l.sum()) } }", "[print]"),
        ],
    );
    is_quiet(&[
        "objeto a { let e = 0; fn mostrarEnergia() { print(this.e) } fn cantar() { print(this.e) } }",
        "objeto a { let e = 0; fn estado() { print(`tiene ${this.e}`) } fn e() { print(this.e + \" J\") } }",
        "objeto a { let e = 0; fn m() { this.e += 1; print(this.e) } fn eco(x) { print(x) } }",
        "fn suma(a, b) { print(a + b) }",
    ]);
}

#[test]
fn errors_as_texts() {
    fires(
        "error-como-texto",
        &[
            ("fn f(x) { if x { return \"Error: no\" }; \"bien\" }", "throw \"Error: no\""),
            ("fn f(x) { if x { print(`¡ERROR! ${x}`) } }", "se imprime"),
            ("fn f(x) { if x { \"error en \" + x } else { \"bien\" } }", "se responde"),
        ],
    );
    is_quiet(&[
        "fn f(x) { if x { throw \"error: no\" }; \"errores: \" + x }",
        "fn f(x) { try { x.ir() } catch (e) { print(\"error: \" + e) } }",
        "clase E hereda Error { fn to_string() { \"error grave\" } }",
        "fn f(x) { x.estado() == \"error\" }",
    ]);
}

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
        &heir("fn n(a) { super.n() }"),
        &heir("let propiedad n = 2; fn n() { super.n() }"),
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
fn earlier_code_is_context_and_gets_no_advice() {
    let around = surroundings("clase ave { let e; fn m() { this.nada() } }");
    assert!(
        review(&statements("objeto b hereda ave { fn n() { this.e + this.m() } }"), &around)
            .is_empty()
    );
}

#[test]
fn a_report_has_the_rule_the_place_and_the_fix() {
    assert_eq!(
        advice("\nobjeto Pizza { }")[0].report().to_string(),
        "consejo [mayusculas]: el nombre de un objeto empieza con minúscula\n --> entrada:2:8\n\
         2 | objeto Pizza { }\n  |        ^^^^^\n  ayuda: se escribe pizza"
    );
}

#[test]
fn deep_and_repetitive_code_ends_with_a_bounded_answer() {
    let chain: String = (1..3000)
        .map(|n| format!("clase C{n} hereda C{} {{ fn m() {{ this.x + this.y }} }}\n", n - 1))
        .collect();
    assert_eq!(advice(&format!("clase C0 {{ let x }}\n{chain}")).len(), 100);
    is_quiet(&[&format!("fn f(x) {{ x{} }}", " + x".repeat(4000))]);
}
