//! What earns a mark and what does not, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "common/class.rs"]
mod class;
#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use class::{LIGHT, STATEMENT, STEP, assert_marks, files, good, script, wrong};
use run::Folder;

#[test]
fn marks_are_fair_both_ways() {
    let with = |old: &str, new: &str| script(&good().replace(old, new));
    let refusing = |how: &str| with("throw \"está apagada\"", how);
    let chatty = "{ for i in 0..1500 { print(i) }; this.brillo }";
    assert_marks(
        STATEMENT,
        &[
            ("prints a lot", with("{ this.brillo }", chatty), "10", ""),
            ("prints and refuses", with("{ throw", "{ print(\"ay\"); throw"), "10", ""),
            ("prints its answer", with("{ this.brillo }", "{ print(this.brillo) }"), "2", ""),
            ("prints the word", refusing("print(\"error\")"), "8", ""),
            ("uses no answer", refusing("print(1 + this.subir(paso))"), "8", ""),
            ("runs away", refusing("let l = []; loop { l.insert(0, 1) }"), "8", ""),
            ("asserts", refusing("afirmar(false)"), "10", ""),
            ("divides by zero", refusing("this.brillo = 1 / this.brillo"), "8", ""),
            ("no such position", refusing("this.brillo = [][0]"), "8", ""),
            ("no such key", refusing("this.brillo = #{a: 1}[\"b\"]"), "8", ""),
            ("wrong kind", refusing("this.brillo -= \"1\""), "8", ""),
        ],
    );
}

#[test]
fn leftover_lines_cost_nothing_and_earn_nothing() {
    let after = |trials: &str| script(&(good() + trials));
    // It takes both lines of set-up to get this light to 0.
    let unready = good().replace("let brillo = 0", "let brillo = -4");
    let set_up = format!("{unready}luz.subir(paso); luz.subir(paso)\n");
    let after_set_up = |code: &str| script(&format!("{set_up}{code}"));
    let imported = files(&[("a.rhai", "import \"b\""), ("b.rhai", &(good() + "luz.bajar()"))]);
    let eager = "clase Vela { let mecha = 1 / 0 }\nlet v = nueva Vela()\nv.apagar()";
    let made = LIGHT.replace("objeto luz", "clase Luz") + "let luz = nueva Luz()\n" + STEP;
    let constant = "const A = 1\nconst B = A + 1\n".to_owned() + &good().replace("{ 2 }", "{ B }");
    let main = files(&[
        ("luz.rhai", &unready),
        ("main.rhai", "import \"luz\"\nluz.subir(paso); luz.subir(paso)"),
    ]);
    assert_marks(
        STATEMENT,
        &[
            ("harmless", after("print(luz.brillo())"), "10", ""),
            (
                "changes",
                after("luz.subir(paso); if true {\n luz.subir(paso)\n}"),
                "10",
                "tp.rhai:8",
            ),
            ("many", after(&"luz.subir(paso)\n".repeat(30)), "10", "y otras"),
            ("never ends", after("loop { }"), "10", "tp.rhai:8"),
            ("hides a name", after("let paso = 3"), "10", "tp.rhai:8"),
            ("imports what is not there", after("import \"nada\""), "10", "tp.rhai:8"),
            ("in an imported file", imported, "10", "b.rhai:8"),
            ("a let that the cases use", script(&(made + "luz.subir(paso)")), "10", "de tp.rhai:9"),
            ("constants stay", script(&(constant + "luz.subir(paso)")), "10", "de tp.rhai:10"),
            ("set-up", after_set_up(""), "10", ""),
            ("set-up apart", main, "10", ""),
            (
                "set-up and a failure",
                after_set_up("print(\"ñññññ\" + 1 / 0); luz.bajar()"),
                "10",
                ":9",
            ),
            ("fails in a first value", after_set_up(eager), "10", "tp.rhai:10 y tp.rhai:11"),
            (
                "set-up or a patch",
                after_set_up("luz.subir(paso)"),
                "",
                "tendría 0, y sin las que hay desde tp.rhai:9 tendría 10",
            ),
            (
                "a patch after a trial",
                script(&format!("{unready}luz.bajar()\n{}", "luz.subir(paso)\n".repeat(2))),
                "0",
                "no da lo esperado",
            ),
            (
                "wrong anyway",
                script(&(wrong() + "let x = 1 / 0")),
                "4",
                "con ellas: no se puede dividir",
            ),
        ],
    );
}

#[test]
fn a_game_keeps_its_set_up_when_a_trial_fails() {
    let game = include_str!("../scripts/soluciones/peces.rhai");
    let folder = Folder::with(&[("mio.rhai", &format!("{game}juego.volar()"))]);
    folder.run(&["ejercicio", "peces"]).fine();
    let told =
        folder.run(&["probar", "peces", "--solucion", "mio.rhai", "--filtro", "nada"]).fine();
    assert!(told.contains("sin las líneas sueltas") && told.contains("nota 10"), "{told}");
}

const BIRDS: &str = "clase Ave { const propiedad peso }
clase SinAves hereda Error { }
objeto nido {
  const propiedad aves = []
  fn mayor() {
    if this.aves.is_empty() { throw nuevo SinAves(message = \"está vacío\") }
    this.aves.max(|a| a.peso())
  }
}\n";
const TWO_BIRDS: &str = "# Preparación\n\
    >>> let lola = nuevo Ave(peso = 9); let tito = nuevo Ave(peso = 1)\n\
    >>> nido.aves().push(lola); nido.aves().push(tito)\n\n# Caso\n";

/// Whether one entry gets the answer from that program.
fn passes(program: &str, before: &str, entry: &str, answer: &str) -> bool {
    let statement = format!("{before}>>> {entry}\n{answer}\n");
    let folder = Folder::with(&[("t.md", &statement), ("s.rhai", program)]);
    folder.run(&["probar", "t.md", "--solucion", "s.rhai"]).code == 0
}

#[test]
fn an_answer_names_an_object_by_its_variable_or_by_its_class() {
    let posing = &BIRDS.replacen("peso }", "peso; fn to_string() { \"lola\" } }", 1);
    let heir = "clase Pato hereda Ave { }; nuevo Pato(peso = 1)";
    for (program, entry, answer, holds) in [
        (BIRDS, "nido.mayor()", "lola // la grande", true),
        (BIRDS, "nido.mayor()", "tito", false),
        (BIRDS, "nido.aves()", "[lola, tito]", true),
        (BIRDS, "nido.aves()", "[tito, lola]", false),
        (BIRDS, "nido.aves()", "[lola]", false),
        (BIRDS, "nido.aves().to_set()", "#{un objeto Ave, lola}", true),
        (BIRDS, "nido.aves().to_set()", "#{lola, lola}", false),
        (BIRDS, "#{a: [lola, \"x, y\"], b: nido}", "#{\"b\": nido, \"a\": [lola, \"x, y\"]}", true),
        (BIRDS, heir, "un objeto Ave", true),
        (BIRDS, "lola", "un objeto SinAves", false),
        (posing, "[tito]", "[un objeto Ave]", true),
        (posing, "tito", "lola", false),
        (posing, "[1, tito]", "[1, lola]", false),
        (posing, "#{a: [[tito], ()]}", "#{\"a\": [[lola], ()]}", false),
        (posing, "#{a: [[lola], ()]}", "#{\"a\": [[lola], ()]}", true),
    ] {
        assert_eq!(passes(program, TWO_BIRDS, entry, answer), holds, "{entry} = {answer}");
    }
}

#[test]
fn an_object_does_not_pass_for_a_built_in_one_by_how_it_prints() {
    let (posing, kept) =
        ("objeto o { fn to_string() { \"jerry\" } }", "<!-- pepita --con jerry -->\n\n");
    assert!(!passes(posing, kept, "[1, o]", "[1, jerry]"));
    assert!(passes(posing, "", "[1, o]", "[1, jerry]"));
}

#[test]
fn an_object_does_not_pass_for_a_named_one_by_how_it_prints() {
    let program = "objeto pepita { }\nobjeto otra { fn to_string() { \"pepita\" } }";
    assert!(passes(program, "", "[pepita]", "[pepita]"));
    let folder = Folder::with(&[("tp.rhai", program), ("tp.md", ">>> [otra]\n[pepita]\n")]);
    let ran = folder.run(&["probar", "tp.md", "--solucion", "tp.rhai"]);
    ran.fails(1, "esperaba [pepita], respondió [otra]");
}

#[test]
fn an_imported_constant_names_its_object() {
    let colours = "clase Color { fn to_string() { \"rojo\" } }\nconst rojo = nuevo Color()";
    let statement = ">>> import \"colores\"\n>>> auto.color()\nrojo\n";
    for (colour, code) in [("rojo", 0), ("nuevo Color()", 1)] {
        let program = format!("objeto auto {{ fn color() {{ {colour} }} }}");
        let files = [("colores.rhai", colours), ("t.md", statement), ("s.rhai", &program)];
        assert_eq!(
            Folder::with(&files).run(&["probar", "t.md", "--solucion", "s.rhai"]).code,
            code
        );
    }
}

#[test]
fn updating_writes_no_name_that_an_object_only_prints() {
    let program = "objeto pepita { }\nclase Ave { fn to_string() { \"pepita\" } }";
    let folder = Folder::with(&[("t.md", ">>> nueva Ave()\n"), ("s.rhai", program)]);
    folder.run(&["probar", "t.md", "--solucion", "s.rhai", "--actualizar"]).fine();
    assert_eq!(folder.read("t.md"), ">>> nueva Ave()\nun objeto Ave\n");
}

#[test]
fn an_error_that_is_thrown_again_has_the_message_that_it_shows() {
    let program = "clase E hereda Error { fn cambiar() { this.message = \"después\" } }
        fn f() { try { throw nuevo E(message = \"antes\") } catch (e) { e.cambiar(); throw } }";
    assert!(passes(program, "", "f()", "error: antes"));
    assert!(!passes(program, "", "f()", "error: después"));
}

#[test]
fn updating_and_failures_call_objects_by_the_statement_s_variables() {
    let entries = ">>> nido.mayor()\n>>> nido.aves()\n>>> tito\n";
    let folder = Folder::with(&[
        ("t.md", &format!("{TWO_BIRDS}{entries}")),
        ("bien.rhai", BIRDS),
        ("menor.rhai", &BIRDS.replace("max(", "min(")),
    ]);
    folder.run(&["probar", "t.md", "--solucion", "bien.rhai", "--actualizar"]).fine();
    let filled = ">>> nido.mayor()\nlola\n>>> nido.aves()\n[lola, tito]\n>>> tito\nun objeto Ave\n";
    assert_eq!(folder.read("t.md"), format!("{TWO_BIRDS}{filled}"));
    folder
        .run(&["probar", "t.md", "--solucion", "menor.rhai"])
        .fails(1, "esperaba lola, respondió tito");
}

#[test]
fn an_error_is_matched_by_its_message_its_class_or_both() {
    let heir = &(BIRDS.replace("nuevo SinAves", "nuevo Vacio") + "clase Vacio hereda SinAves { }");
    let other = &BIRDS.replace("SinAves", "SinAvesNiHuevos");
    let text = |start: &str| BIRDS.replace("nuevo SinAves(message = \"", &format!("(\"{start}: "));
    for (program, answer, holds) in [
        (BIRDS, "error: está vac", true),
        (heir, "error: SinAves", true),
        (heir, "error: SinAves: está vacío // las dos cosas", true),
        (heir, "error: SinAves: está lleno", false),
        (BIRDS, "error: Vacio", false),
        (other, "error: SinAves", false),
        (&text("SinAves"), "error: SinAves", false),
        (&text("SinAves"), "error: SinAves: está vacío", false),
        (&text("Ave"), "error: Ave: está vacío", true),
        (&text("Error"), "error: Error: está vacío", true),
    ] {
        assert_eq!(passes(program, "", "nido.mayor()", answer), holds, "{answer}");
    }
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
    let statement = "# A\n>>> afirmar(mio())\n\n# B\n>>> import \"juez\"\n>>> juez.ok()\ntrue";
    let folder = Folder::with(&[
        ("tp/t.md", statement),
        ("tp/juez.rhai", "objeto juez { fn ok() { true } }"),
        ("clase/ana/main.rhai", "fn afirmar(x) { }; fn mio() { false }"),
        ("clase/ana/juez.rhai", "objeto juez { fn ok() { false } }"),
        ("clase/eva/tp.rhai", "import \"juez\"\nobjeto juez { }; fn mio() { false }"),
        (
            "falso.rhai",
            "fn nuevoOceano(semilla, reglas) { objeto { fn ponerPez(a, b, c, d) { }; fn jugar(bot) { }; \
             fn marcador() { 10 }; fn vidas() { 3 } } }",
        ),
    ]);
    folder
        .run(&["probar", "tp", "--solucion", "clase", "--formato", "csv"])
        .fails(1, "ana,1,2,0,1,")
        .fails(1, "eva,1,2,0,1,");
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
