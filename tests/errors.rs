//! Each error as the student reads it, under the entry that causes it.

#![allow(clippy::unwrap_used)]

use pepita::native::system::System;
use pepita::session::Session;

fn reports(entries: &[&str]) -> String {
    let mut session = Session::new(System::setup()).unwrap();
    let mut text = String::new();
    for entry in entries {
        text += &format!(">>> {}\n", entry.replace('\n', "\n... "));
        if let Err(problem) = session.enter(entry).reply {
            let said = problem.report().to_string();
            let ours: Vec<&str> = said.lines().filter(|line| !line.contains(" | ")).collect();
            for foreign in
                ["i64", "f64", "Dynamic", "anon", "__", "Fn", " not ", " the ", "xpect", "interna"]
            {
                assert!(
                    !ours.concat().contains(foreign) || entry.contains(foreign.trim()),
                    "{said}"
                );
            }
            text += &format!("{said}\n\n");
        }
    }
    text
}

macro_rules! snapshots {
    ($($name:ident: $entries:expr;)*) => {
        $(#[test]
        fn $name() {
            insta::assert_snapshot!(stringify!($name), reports(&$entries), "");
        })*
    };
}

snapshots! {
    messages: [
        "pepita.comre(alpiste)", "pepita.Energia()", "pepita.bailar()", "pepta.energia()",
        "pepita.energia", "pepita.volar()", "pepita.comer(tom)", "pepita.volar(\"3\")",
        "comer(alpiste)", "pepita.volar(15,2)", "pepita > 3", "pepita.volar(-1)",
        "pepita.comer(\"alpiste\")", "pepita.energia = 5", "pepita.volar(1).volar(2)", "pepita = 3",
        "energia", "nuevoOceano()", "oceano.avanzar(1, \"ariba\")", "oceano.hacia(())",
        "nuevoOceano(1, #{vida: 1})", ":etpa 1", ":etapa 4", ":cargar",
    ];
    objects: [
        "objeto pizza {\n  const radio = 2\n  let porciones = 8\n  fn sinThis() { porciones }\n  \
         fn errata() { this.porcion }\n  fn crecer() { this.radio += 1 }\n  fn sinReceptor() { crecer() }\n  \
         fn sinParentesis() { this.crecer }\n  fn calorias() { this.porciones -= 1 }\n}",
        "pizza.sinThis()", "pizza.errata()", "pizza.crecer()", "pizza.sinReceptor()", "pizza.sinParentesis()",
        "pizza.porciones", "pizza.porciones()", "pizza.porciones = 1", "pepita.comer(pizza)", "this.x",
        "objeto a { let n = this.m; let m = this.n }", "objeto a { print(1) }", "objeto a { fn f { } }",
        "objeto a { fn f() { } fn f() { } }", "objeto a { let n = 1; let n = 2 }", "objeto a { let n 1 }",
        "objeto 3 { }", "objeto a { fn f(this) { } }", "objeto a { fn f(km: int) { } }", "pizza.cumplirAños()",
        "objeto a {\n  fn f() {\n    if true {\n      1\n  }\n  fn g() { }\n}",
    ];
    classes: [
        "clase Ave { const propiedad nombre; let energia = 0; fn gasto(km); fn volar(km) { this.energia -= this.gasto(km) } }",
        "clase Pato hereda Ave { fn gasto(km) { super.gasto(km) } fn nadar() { super.nadar() } }",
        "nueva Ave(nombre = 1)", "nuevo Pato()", "nuevo Pato(nombre = 1, enrgia = 2)", "nuevo Pato(1)", "nuevo Pato(nombre: 1)",
        "nuevo Pato(nombre = 1, nombre = 2)", "nuevo Pato", "Pato(nombre = 1)", "Pato()", "Pato.volar(1)", "nuevo Pata()", "nuevo pepita()",
        "nuevo Pato(nombre = 1).volar(1)", "nuevo Pato(nombre = 1).nadar()", "nuevo Pato(nombre = 1).nombre(2)",
        "objeto lucas hereda Ave(nombre = 1) { }", "objeto lucas hereda Pato { }", "objeto lucas hereda Pato(color = 1) { }",
        "clase Ganso hereda Ave { let energia = 5 }", "clase Ganso hereda pepita { }", "clase Ganso hereda Cisne { }",
        "clase Ganso hereda Ave, Pato { }", "clase A hereda B { }; clase B hereda A { }", "clase Ganso(energia) { }",
        "fn f() { clase A { } }", "clase A { fn m() { super.m() } }", "clase Ganso hereda Ave { fn gasto(km) { super(km) } }",
        "clase Ganso hereda Ave { fn gasto(km) { super.energia } }", "fn f() { let propiedad x = 1 }",
        "class Ave { }", "new Ave()", "clase Ganso inherits Ave { }", "clase Ganso extends Ave { }", "clase Ganso { override fn m() { } }",
        "clase Roto hereda Error { }", "throw Roto", "throw nuevo Roto()", "throw nuevo Roto(message = \"en dos\")", "nuevo Roto(); 1",
        "try { 1 / 0 } catch (e: Rota) { }", "try { } catch { } catch (e: Roto) { }", "try { } catch (Roto e) { }",
    ];
    silence: [
        "let x = pepita.volar(1)", "let l = [2, 1]; l = l.sort()", "l.map(|x| print(x))", "fn nota(n) { if n > 8 { 1 } }", "nota(1) + 1",
        "20 + if false { 5 }", "fn f() { if true { 15 }; 20 }; f()", "let n = 1; n == 2; n", "\"a\".trim(); 1", "l.filter(|x| true); 1",
        "oceano.enemigos().clear()", "1 <= n <= 3", "\"20\" > 18", "l > 2", "n == \"1\"", "l == #{1, 2}", "l.filter(|x| x % 2)", "\"a\" + ()",
        "`${l.find(|x| false)}`", "5 + \"5\"", "n += \"a\"", "n[0]", "sqrt(-4)", "3 ^ 2", "-n ** 2", "n =- 1", "n = n", "{ let n = n + 1 }",
        "\"Hola ${n}\"", "objeto o { fn min(a, b) { } fn m() { min(1, 2) } }; o.m()", "afirmar(n + 1 == 3)", "[].pop()", "[mijo].remove(0)",
        "l.insert(5, 1)", "l.contains(|x| true)", "#{lunes: 1}.luens", "#{[1]}", "#{1}[0]", "#{1}.first()", "\"a\"[0] = 'b'",
        "oceano.jugar(|mar| \"quieto\"); oceano.jugar(|mar| \"quieto\")",
    ];
    other_languages: [
        "1.5 ^ 2", "3 => 2", "3 =< 2", ".5", "true ? 1 : 2", "switch 1 { case 1: 2 }", "for (let i = 0; i < 3; i += 1) { }", "range(3)", "int(\"5\")",
        "print(\"a\", 3)", "Math.max(1, 2)", "max(1, 2, 3)", "[0] * 3", "[1, 2] - [1]", "[1, 2][0:2]", "{a: 1}", "fn f(x = 1) { }", "pepita.volar(km = 5)",
        "comer(pepita, mijo)", "objeto a { fn f() { }, fn g() { } }", "objeto a { fn f(self) { } }; a.f()", "objeto a { }; fn volar(km) { }; a.volar(1)",
        "[1, 2].reduce(|a, b| a + b)", "objeto a { fn print(x) { } }", "[1, 2].reduce(\"+\")", "casa.comprar(cama)", "[1].filter(x > 1)", "2(3)",
        "pepita ejercicio", ":r",
    ];
    dates_and_equality: [
        "hoy.año()", "nueva Fecha(dia = 1)", "hoy().menosDias(3)", "hoy().year()", "for d in hoy()..hoy() { }",
        "\"a\".equals(\"a\")", "clase A { fn ==(o) { true } }",
        "clase P { let n = 1; fn equals(o) { this.n = 1 } }; nuevo P() == nuevo P()",
    ];
    habits: [
        "clase B : A { }", "print(200 * 10%)", "PI * 2", "import aves",
        "let n = 1; print(f\"Hola {n}\")", "if n instanceof Ave { }", "print(2n)", "let y = 2x + 1", "fn f() { return 1, 2 }",
        "fn f() { return 1,5 }", "let m = {}", "objeto a { const m = {} }", "3.75.truncate(1)", "fn f(total) {\n  print(total)\n  -total\n}",
        "let c = \"h\"; c >= \"A\" && c <= \"Z\"", "c < \"a\" || c > \"z\"", "c.between(\"a\", \"f\")",
        "fn hay(l) { l.for_each(|x| if x > 2 { return true }); false }", "hay([3])",
        "if 2 > 1 y 3 > 1 { }", "let b = true o !false", "[1 y]", "si 3 > 2 { }", "si (3 > 2) { }", "if true { } sino { }", "fn f(n) { retornar n }",
        "fn doble(int n) { n * 2 }", "clase B hereda de A { }", "objeto a { fn esta cansada() { true } }",
        "let d = \"lunes\"; d == \"sábado\" || \"domingo\"", "[1].find(|x| x > 1) || 0", "[1].agregar(2)",
        "fn f(x y z) { x }", "fn devolver(x) { x }; devolver 3", "fn int doble(n) { n }",
    ];
    chains: [
        "objeto ping { fn ir(n) { if n == 0 { 1 / n } else { pong.volver(n) } } }",
        "objeto pong { fn volver(n) { [n].map(|m| ping.ir(m - 1)) } }",
        "fn empezar(n) { ping.ir(n) }", "empezar(50)", "empezar(-1)",
    ];
    wollok: [
        "object ave { }", "objeto ave { method volar() { } }", "var x = 1", "self.volar()",
        "objeto ave { let property alas = 2 }", "true and false", "true or false", "not true", "let x = null",
        "[1].size()", "[1].add(2)", "[1].any(|x| true)", "[1].isEmpty()",
        "[1].forEach { x => x }", "[1].asSet()", "[1].map({ x => x })",
        "objeto ave { fn alas() = 2 }", "let i = 0; i++", "eval(\"1\")",
    ];
    syntax: [
        "print(“hola”)", "3 – 2", "¿qué?", "pepita.comer(alpiste", "[1,\n2)", "1)", "\"hola", "'hola'", "\"C:\\datos\"",
        "/* nota", "pepita comer(alpiste)", "pepita.comer alpiste", "pepita.", "1 +", "15,2", "let 3 = 4",
        "if true print(1)", "if tom.energia() = 1 { }", "pepita.energia() = 1", "for (x in [1]) { }", "else { }",
        "fn f(a, a) { }", "if true { fn f() { } }", "break", "[1 2]", "let new = 1", "switch 1 { _ => 1, 2 => 2 }",
    ];
    values: [
        "x = 5", "{ let adentro = 1 }; adentro", "let afuera = 1; fn f() { afuera }; f()", "const c = 1; c = 2",
        "if pepita.energia() { }", "for x in 3 { }", "[1, 2][2]", "[1][1 / 2]", "true[0]",
        "\"a\" - 1", "pepita.volar(1) + 1", "1 / 0", "\"a\" / 2", "9223372036854775807 + 1", "parse_int(\"x\")",
        "[].max()", "[pepita, tom].max()", "[pepita].sum()", "[1].map(3)", "[2, 1].map(|a, b, c| a)", "[1].lenn()",
        "let g = || 1; g()", "fn h(a) { }; h()", "prnt(1)", "afirmar(1 == 2)", "throw \"sin fuerzas\"",
        "[mijo].remove(|x| true)", "[mijo] + mijo", "[1].reduce(0, |a, b| a)", ".len()", "print 1",
        "import \"falta\"", "otro::f()",
    ];
}
