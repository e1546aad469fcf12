//! What earns a mark and what does not, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "common/class.rs"]
mod class;
#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use class::{LIGHT, STEP, assert_marks, files, good, wrong};
use run::Folder;

#[test]
fn marks_are_fair_both_ways() {
    let with = |old: &str, new: &str| files(&[("tp.rhai", &good().replace(old, new))]);
    let after = |trials: &str| files(&[("tp.rhai", &(good() + trials))]);
    let chatty = "{ for i in 0..1500 { print(i) }; this.brillo }";
    let imported = files(&[("a.rhai", "import \"b\""), ("b.rhai", &(good() + "luz.bajar()"))]);
    assert_marks(&[
        (with("{ this.brillo }", chatty), "10", ""),
        (with("{ throw", "{ print(\"ay\"); throw"), "10", ""),
        (with("{ this.brillo }", "{ print(this.brillo) }"), "2", ""),
        (with("throw \"está apagada\"", "print(\"error\")"), "8", ""),
        (with("throw \"está apagada\"", "print(1 + this.subir(paso))"), "8", ""),
        (with("throw \"está apagada\"", "let l = []; loop { l.insert(0, 1) }"), "8", ""),
        (with("throw \"está apagada\"", "afirmar(false)"), "10", ""),
        (with("throw \"está apagada\"", "this.brillo = 1 / this.brillo"), "8", ""),
        (with("throw \"está apagada\"", "this.brillo = [][0]"), "8", ""),
        (with("throw \"está apagada\"", "this.brillo = #{a: 1}[\"b\"]"), "8", ""),
        (with("throw \"está apagada\"", "this.brillo -= \"1\""), "8", ""),
        (after("print(luz.brillo())"), "10", ""),
        (
            after("luz.subir(paso); if true {\n luz.subir(paso)\n}\nlet a = 1"),
            "10",
            "sin las pruebas",
        ),
        (after("loop { }"), "10", "sin las pruebas"),
        (imported, "10", "sin las pruebas"),
        (files(&[("tp.rhai", &(good().replace("o = 0", "o = -2") + "luz.subir(paso)"))]), "10", ""),
    ]);
}

#[test]
fn trials_are_left_out_and_set_up_stays() {
    // It takes both statements to get the light to 0.
    let unready = good().replace("let brillo = 0", "let brillo = -4");
    let set_up = "luz.subir(paso); luz.subir(paso)\n";
    let after = |code: &str| files(&[("tp.rhai", &format!("{unready}{code}"))]);
    let apart = |imported: &str, main: &str| {
        let main = format!("import \"luz\"\n{main}");
        files(&[("luz.rhai", &format!("{unready}{imported}")), ("tp.rhai", &main)])
    };
    let eager = "clase Vela { let mecha = 1 / 0 }\nlet v = nueva Vela()\nv.apagar()";
    let made = LIGHT.replace("objeto luz", "clase Luz") + "let luz = nueva Luz()\n" + STEP;
    assert_marks(&[
        (after(set_up), "10", ""),
        (after(&format!("{set_up}luz.bajar()")), "10", "sueltas de tp.rhai:9"),
        (after(&format!("{set_up}print(\"ñññññññññ\" + 1 / 0); let r = luz.bajar()")), "10", ":9"),
        (after(&format!("{set_up}{eager}")), "10", "tp.rhai:10 y tp.rhai:11"),
        (after(&format!("{set_up}let r = [1].map(|n| {{ luz.subir(paso); n }})")), "10", ":9"),
        (after(&format!("{set_up}{}", "luz.subir(paso)\n".repeat(30))), "10", "y otras"),
        (after(&format!("luz.bajar()\nluz.bajar()\n{set_up}")), "10", "tp.rhai:8 y tp.rhai:9"),
        (apart("luz.volar()", set_up), "10", "sueltas de luz.rhai:8"),
        (apart("luz.bajar()", &format!("{set_up}luz.subir(paso)")), "10", "luz.rhai:8"),
        (files(&[("tp.rhai", &(made + "luz.subir(paso)"))]), "10", "sin las pruebas"),
        (
            files(&[("tp.rhai", &(wrong() + "let x = 1 / 0"))]),
            "4",
            "con ellas: no se puede dividir",
        ),
    ]);
}

#[test]
fn a_game_keeps_its_set_up_when_a_trial_fails() {
    let game = include_str!("../scripts/soluciones/peces.rhai");
    let folder =
        Folder::with(&[("mio.rhai", &format!("{game}escenario.detener()\njuego.volar()"))]);
    folder.run(&["ejercicio", "peces"]).fine();
    let told =
        folder.run(&["probar", "peces", "--solucion", "mio.rhai", "--filtro", "nada"]).fine();
    assert!(told.contains("sin las pruebas") && told.contains("nota 10"), "{told}");
}

#[test]
fn a_game_that_runs_away_is_stopped_within_its_act() {
    let actor =
        "objeto a { fn x() { 0 }; fn y() { 0 }; fn texto() { \"a\" }; fn actuar() { loop { } } }";
    let folder = Folder::with(&[
        ("t.md", ">>> escenario.agregar(a); escenario.avanzar(1)"),
        ("s.rhai", actor),
    ]);
    folder
        .run(&["probar", "t.md", "--solucion", "s.rhai"])
        .fails(1, "límite de 1000000 operaciones");
}

#[test]
fn an_accident_is_the_error_only_if_the_statement_names_it_or_causes_it() {
    let code = "objeto o { fn f(n) { 1 / n }; fn l() { [] }; fn ir(km) { pepita.volar(km) } }";
    let folder = Folder::with(&[("s.rhai", code)]);
    let check = |session: &str| {
        folder.write("t.md", session);
        folder.run(&["probar", "t.md", "--solucion", "s.rhai", "--con", "pepita"])
    };
    check(">>> o.f(0)\nerror").fails(1, "no es negarse");
    check(">>> o.ir(\"lejos\")\nerror").fails(1, "no es negarse");
    check(">>> o.f(0)\nerror: no se puede dividir").fine();
    check(">>> o.l()[0]\nerror").fine();
    check(">>> o.ir(-1)\nerror").fine();
}

#[test]
fn a_debug_print_is_free_where_text_is_expected_and_a_guess_is_not() {
    let statement = "# Uno\n>>> o.contar(1)\n\\1\npoco\n\n# Dos\n>>> o.contar(2)\n\\1\n\\2\nmucho";
    let (count, judge) = ("for i in 1..=n { print(i) }", r#"print(["poco", "mucho"][n - 1])"#);
    let folder = Folder::with(&[("t.md", statement)]);
    for (name, body) in [
        ("a", format!("print(`n es ${{n}}`); {count}; debug(this); {judge}; print(\"listo\")")),
        ("b", format!("{count}; print(\"poco\"); print(\"mucho\")")),
        ("c", format!("{}; {judge}", count.replace("1..", "0.."))),
        ("d", format!("{judge}; {count}")),
    ] {
        folder.write(
            &format!("clase/{name}.rhai"),
            format!("objeto o {{ fn contar(n) {{ {body} }} }}"),
        );
    }
    let grade = ["probar", "t.md", "--solucion", "clase", "--formato", "csv", "--filtro"];
    for case in ["uno", "dos"] {
        let csv = folder.run(&[&grade[..], &[case]].concat()).out;
        let rows: Vec<&str> = csv.lines().skip(1).map(|row| &row[..3]).collect();
        assert_eq!(rows, ["a,1", "b,0", "c,0", "d,0"], "{csv}");
    }
}

#[test]
fn printing_passes_only_where_the_statement_asks_for_it() {
    let folder = Folder::with(&[("s.rhai", "objeto o { fn f(x) { print(x) } }")]);
    let check = |session: &str| {
        folder.write("t.md", session);
        folder.run(&["probar", "t.md", "--solucion", "s.rhai"])
    };
    for session in [">>> o.f(5)\n\\5", ">>> o.f(\"hola\")\nhola", ">>> print(5)\n5"] {
        check(session).fine();
    }
    for session in [">>> o.f(5) // sin print(5)\n5", ">>> o.f(o)\no", ">>> o.f(\"a\")\n\"a\""] {
        check(session).fails(1, "imprimir no es responder");
    }
    check(">>> 5\n\\5").fails(1, "obtenido: 5");
    check(">>> print({ o.f(\"aquí\"); 5 })\n5").fine();
    check(">>> o.f(\"a\"); o.f(\"b\")\nb").fails(1, "obtenido: a");
}

#[test]
fn the_statement_s_tools_and_files_are_not_the_student_s() {
    let folder = Folder::with(&[
        ("tp/t.md", "# A\n>>> afirmar(false)\n\n# B\n>>> import \"juez\"\n>>> juez.ok()\ntrue"),
        ("tp/juez.rhai", "objeto juez { fn ok() { true } }"),
        ("clase/ana/main.rhai", "fn afirmar(x) { }"),
        ("clase/ana/juez.rhai", "objeto juez { fn ok() { false } }"),
        (
            "falso.rhai",
            "fn nuevoOceano(semilla, reglas) { objeto { fn ponerPez(a, b, c, d) { }; fn jugar(bot) { }; \
             fn marcador() { 10 }; fn vidas() { 3 } } }",
        ),
    ]);
    folder
        .run(&["probar", "tp", "--solucion", "clase", "--formato", "csv"])
        .fails(1, "ana,1,2,0,1,");
    folder.run(&["ejercicio", "bot"]).fine();
    folder.run(&["probar", "bot", "--solucion", "falso.rhai"]).fails(1, "0 de 3");
}

#[test]
fn a_bot_passes_its_exercise_at_any_sensible_distance() {
    let folder = Folder::new();
    folder.run(&["ejercicio", "bot"]).fine();
    for distance in [20, 50, 60, 150, 250] {
        let bot = include_str!("../scripts/gloton.rhai").replace("< 30", &format!("< {distance}"));
        folder.write(&format!("bots/{distance}.rhai"), bot);
    }
    assert!(folder.run(&["probar", "bot", "--solucion", "bots"]).fine().contains("5 entregas"));
}
