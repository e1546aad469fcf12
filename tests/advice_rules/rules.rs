//! The rules about answers, design, repetition and unused code.

use pepita::advice::review;

use super::common::{advice, fires, is_quiet, statements, surroundings};

#[test]
fn lost_values() {
    fires(
        "valor-perdido",
        &[
            ("fn f(mojado) { if mojado { 15 }\n 20 }", "falta un return"),
            ("objeto a { let m = true; fn f() { this.m == false; print(1) } }", "this.m = false"),
            ("fn f(e) { (e + 1); e }", "e += 1"),
            ("fn f(l) { for x in l { x * 2 } }", "[x * 2]"),
            ("fn f(l) { l.sorted(); l }", "se usa sort"),
            ("fn f(n) { switch n { 1 => 5, _ => () }; n }", "[5]"),
            ("objeto a { fn ir() { } }; a.ir; 1", "a.ir()"),
            ("7; print(1)", "con let"),
            ("fn f(l) { l.for_each(|x| x * 2) }", "map junta"),
            ("fn f(l) { let t = 0; l.for_each(|x| { t + x }); t }", "t += x"),
        ],
    );
    is_quiet(&[
        "fn f(ok) { ok || throw \"no\"; ok ?? throw \"no\"; ok && print(1); (); 1; }",
        "fn f(n) { let x = if n > 1 { 1 } else { 2 }; `${x}${n}` }",
        "fn f(n) { let x = switch n { 1 | 2 => 5, 3 if n > 0 => 6, _ => 7 }; x }",
        "fn f(l) { l.for_each(|x| x.ir(|y| y + 1)); l.pop(); try { 1 } catch { 2 } }",
        "objeto a { fn sorted() { print(1) } }; fn f(l) { l.sorted(); l }",
        "1 + 1; fn f() { }",
    ]);
}

#[test]
fn calculations_sent_as_orders() {
    let with = |code: &str| {
        format!(
            "objeto cuenta {{
              let propiedad saldo = 0
              fn sumar(n) {{ this.saldo + n }}
              fn doble() {{ this.sumar(this.saldo()) }}
              fn pago() {{ 5 }}
              fn pagó() {{ this.saldo = 0 }}
              fn validar() {{ if this.saldo < 0 {{ throw 1 }}; true }}
              fn cerrar() {{ this.vaciar(); true }}
              fn vaciar() {{ this.saldo(0) }}
              fn volar(km) {{ km }}
              fn nada() {{ }}
            }}
            {code}"
        )
    };
    fires(
        "valor-perdido",
        &[
            (&with("cuenta.sumar(5); 1"), "this.saldo += n"),
            (&with("fn f(c) { c.sumar(5); 1 }"), "sumar solo calcula"),
            (&with("cuenta.doble(); 1"), "[cuenta.doble()]"),
            (&with("cuenta.pago(); 1"), "pago solo"),
            (&with("objeto b { fn sumar(n) { print(n) } }; cuenta.sumar(1); 1"), "sumar"),
            ("fn suma(l) { let t = 0; for x in l.sorted() { t += x }; t }; suma([]); 1", "suma"),
            ("fn f(n) { if n > 0 { n * f(n - 1) } else { 1 } }; f(3); 1", "[f(3)]"),
            ("clase A { fn m() { 1 } }; clase B hereda A { fn m() { super.m(); 2 } }", "super.m()"),
            ("clase A { fn m() { 1 } fn n() { this.m(); 2 } }; clase B hereda A { }", "this.m()"),
        ],
    );
    is_quiet(&[
        &with(
            "cuenta.pagó(); cuenta.validar(); cuenta.cerrar(); cuenta.nada(); cuenta.saldo(1); 1",
        ),
        &with("fn f(ave) { ave.volar(1); pepita.volar(1); cuenta.sumar(1) }"),
        &with("objeto b { fn sumar(n) { print(n) } }; fn f(c) { c.sumar(1); 1 }"),
        &with("fn f() { try { cuenta.doble(); true } catch { false } }"),
        "fn f(l) { l += [1]; l }; fn g(l) { l.push(1); l }; fn h(b) { b.call() }; f(1); g(1); h(1); 1",
        "clase A { fn m() { 0 } fn n() { this.m(); 2 } }; clase B hereda A { fn m() { print(1) } }",
        "clase A { fn m(); fn n() { this.m(); 2 } }",
        "fn f() { nuevo Error() }; f(); 1",
    ]);
}

#[test]
fn answering_only_sometimes() {
    fires(
        "no-siempre-responde",
        &[
            ("objeto a { fn m(x) { if x { 1 } } }", "no tiene else"),
            ("fn f(x) { if x > 2 { 1 } else if x > 1 { 2 } }", "[if x > 1 { 2 }]"),
            ("fn f(n) { if n > 0 { 1 } else if n < 0 { 2 } }", "[if n < 0"),
            ("fn f(n, m) { if n > 0 { 1 } else if m <= 0 { 2 } }", "[if m <= 0"),
            ("fn f(n, m) { if n > 0 && m { 1 } else if n <= 0 { 2 } }", "[if n <= 0"),
            ("fn f(n) { if n > 0 { if n <= 5 { 1 } } else { 2 } }", "[if n <= 5"),
            ("fn f(n) { if n > 0 { print(n) }; if n <= 0 { 1 } }", "[if n <= 0"),
            ("fn f(n) { if n < 0.5 { 1 } else if n > 0.6 { 2 } }", "[if n > 0.6"),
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
        "fn f(n) { if n > 0 { 1 } else if n == 0 { 0 } else if n < 0 { -1 } }",
        "fn f(a, b) { if a > b { return 1 }; if b > a { return 2 }; if a == b { return 0 } }",
        "fn f(n) { if n <= 3 { 1 } else if 4 <= n && n < 7 { 2 } else if n >= 7 { 3 } }",
        "fn f(x) { if x.ok() { 1 } else if !x.ok() { 2 } }",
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
fn what_is_only_assigned_is_not_to_be_deleted_alone() {
    let codes = [
        "clase Ave { let energia = 100; fn volar(km) { this.energia -= km } }",
        "clase Ave { let energia }; let lola = nueva Ave(energia = 1)",
        "fn f() { let x = 1; x += 2 }",
    ];
    fires("sin-usar", &codes.map(|code| (code, "junto con todo lo que le da un valor")));
}

#[test]
fn what_nothing_reads() {
    fires(
        "sin-usar",
        &[
            ("objeto a { let color = 1 }", "atributo color"),
            ("objeto a { let n = 0; fn m() { this.n += 1 } fn r() { this.n = 0 } }", "atributo n"),
            ("clase A { let x }; objeto b { let x; fn m() { this.x } }", "atributo x"),
            ("fn f(l) { let t = 0; for n in l { let t = t + n }; t }", "sin let, t += n"),
            ("fn f() { let x = 1; x += 2 }", "la variable x"),
            ("objeto a { let propiedad e = 0; fn m() { let e = this.e; e += 1 } }", "this.e = …"),
            ("fn f() { let x = 1; print(x); x = 2 }", "x después de esta"),
            ("fn vaciar(lista) { lista = [] }", "y no lo que llegó"),
            ("fn f(l) { for x in l { x = x * 2 } }", "y no lo que llegó"),
            ("fn f(t) { for l in t { for x in l { print(x); x = 0 } } }", "x después de esta"),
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
        "fn f(l) { for x in l { x = x * 2; print(x) } }",
        "fn f(l) { for x in l { while x > 0 { x = x - 1 } } }",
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
        "fn f(x) { if type_of(x) == \"array\" { 1 } else if x.type_of() == \"map\" { 2 } else { 3 } }",
        "fn f(a, b) { if type_of(a) == type_of(b) { 1 } else { 2 } }",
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
            (
                "objeto a { let t = 0; fn m(l) { l.for_each(|x| this.t += x); this.t } }",
                "atributo t",
            ),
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
            ("objeto a { fn volar() { \"Error: no vuela\" } }", "se responde"),
            ("fn f(x) { if x { \"error en \" + x } else { \"bien\" } }", "se responde"),
        ],
    );
    is_quiet(&[
        "fn f(x) { if x { throw \"error: no\" }; \"errores: \" + x }",
        "fn f(x) { try { x.ir() } catch (e) { print(\"error: \" + e) } }",
        "clase E hereda Error { fn to_string() { \"error grave\" } }",
        "objeto aviso { fn titulo() { \"Error de tipeo\" } fn tipo() { return \"Error grave\" } }",
        "fn f(x) { if x { \"Error de tipeo\" } else { \"Error del sistema\" } }",
        "fn f(x) { x.estado() == \"error\" }",
    ]);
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
    let classes = |parent_of: fn(usize) -> usize| {
        let class =
            |n| format!("clase C{n} hereda C{} {{ fn m() {{ this.x + this.y }} }}\n", parent_of(n));
        format!("clase C0 {{ let x }}\n{}", (1..3000).map(class).collect::<String>())
    };
    assert_eq!(advice(&classes(|_| 0)).len(), 100);
    // Nothing is said of a line of descent that is too long to follow.
    is_quiet(&[&classes(|n| n - 1)]);
    is_quiet(&[&format!("fn f(x) {{ x{} }}", " + x".repeat(4000))]);
}
