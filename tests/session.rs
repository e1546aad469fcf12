//! Completion, and what a session does with its files and its seed.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use pepita::native::system::System;
use pepita::session::{Reply, Session, Setup, completion};
use run::{Folder, pepita};

#[test]
fn completion_reads_the_tree_and_the_world() {
    let mut session = Session::new(System::setup()).unwrap();
    let world = "clase Ave { const propiedad nombre; let energia = 0; fn volar(km, lugar) { } }; let aves = #{todas: [nueva Ave(nombre = 1)]}";
    assert!(session.enter(world).reply.is_ok());
    let offered = |text: &str| {
        let choices = completion::complete(session.world(), text).1;
        choices.into_iter().map(|choice| choice.replacement).collect::<Vec<_>>().join("|")
    };
    for (text, expected) in [
        ("aves.todas[0].", "nombre()|volar("),
        ("fecha(2027, 1, 1).mas", "masAños(|masDias(|masMeses("),
        ("posicion(1, 2).d", "derecha(|distancia("),
        ("nueva A", "Ave"),
        ("clase Pato hereda ", "Ave|Error"),
        ("nueva Ave(", "energia = |nombre = "),
        ("nueva Ave(nombre = 1, ", "energia = "),
        ("nueva Ave(nombre = pep", "pepita"),
        ("nueva Ave(nombre = 1).v", "volar("),
        (
            "clase Pato hereda Ave { let propiedad pico = 1; fn f() { this.",
            "energia|f()|nombre|nombre()|pico|pico(|pico(|volar(",
        ),
        ("clase Pato hereda Ave { fn f() { super.v", "volar("),
        ("objeto luz { fn prender() { } }\nlet otra = [1]\nif true { luz.", "prender()"),
        ("let s = #{1}; s.uni", "union(|unique()"),
        ("fn f(primero) { for primo in [] { let x = prim", "primero|primo"),
        ("fn f(primero) { }; prim", ""),
        ("1 2\ntom.corr", "correr("),
        (":ayuda tom.corr", "correr"),
    ] {
        assert_eq!(offered(text), expected, "{text}");
    }
    let hint = |text: &str| completion::parameters(session.world(), text);
    assert_eq!(hint("aves.todas[0].volar(div(1, 2),").as_deref(), Some(" lugar)"));
    assert_eq!(hint("nueva Ave(").as_deref(), Some("nombre = …, energia = …)"));
}

#[test]
fn the_hint_after_a_game_leads_to_another_with_all_that_was_typed() {
    let folder = Folder::with(&[("vacio.rhai", "")]);
    let mut session = Session::new(System::setup()).unwrap();
    let said = |session: &mut Session, entry: &str| match session.enter(entry).reply {
        Ok(Reply::Play) => "plays".to_owned(),
        Ok(reply) => reply.answer().unwrap_or_default().to_string(),
        Err(problem) => problem.report().to_string(),
    };
    said(&mut session, &format!(":cargar {}", folder.path("vacio.rhai").display()));
    said(&mut session, "objeto reloj { let propiedad n = 0; fn tic() { this.n += 1 } }");
    said(&mut session, "escenario.cada(1, || reloj.tic()); escenario.despues(2, || nadie)");
    said(&mut session, "escenario.despues(3, || escenario.detener())");
    for after in ["let a = 1", ":recargar", "let b = 2"] {
        (0..9).for_each(|_| drop(session.play_act(Default::default())));
        said(&mut session, after);
        assert!(said(&mut session, ":jugar").contains(":jugar de nuevo"), "{after}");
        assert_eq!(said(&mut session, ":jugar de nuevo"), "plays", "{after}");
        assert_eq!(said(&mut session, "[reloj.n(), escenario.acto(), a]"), "[0, 0, 1]", "{after}");
    }
    said(&mut session, "escenario.detener()");
    assert!(said(&mut session, ":jugar de nuevo").contains(":deshacer"));
    said(&mut session, ":deshacer");
    assert_eq!(said(&mut session, ":jugar"), "plays");
    assert!(said(&mut session, ":jugar ya").contains("se escribe :jugar"));
}

fn after_three_live_acts() -> Session {
    let mut session = Session::new(System::setup()).unwrap();
    let game = "let a = 1; escenario.despues(9, || escenario.detener())";
    assert!(session.enter(game).reply.is_ok());
    (0..3).for_each(|_| drop(session.play_act(Default::default())));
    session
}

#[test]
fn another_game_says_when_it_runs_again_what_was_typed_after_playing() {
    let mut session = after_three_live_acts();
    assert!(session.transcribe(":jugar de  nuevo").printed.is_empty());
    assert_eq!(session.escenario().act(), 0);
    session.play_act(Default::default()).unwrap();
    session.enter("let record = escenario.acto()");
    let said = session.transcribe(":jugar de nuevo").all_lines().join("\n");
    assert!(said.contains("después de jugar se volvió a ejecutar"), "{said}");
    assert_eq!(session.transcribe("record").all_lines(), ["0"]);
}

#[test]
fn another_game_that_cannot_start_changes_nothing() {
    for entry in ["escenario.avanzar(500)", "escenario.vaciar()"] {
        let mut session = after_three_live_acts();
        session.enter("let record = escenario.acto()");
        session.enter(entry);
        let refusal = session.transcribe(":jugar de nuevo").error().unwrap();
        assert!(refusal.contains("no se puede empezar otra partida"), "{entry}: {refusal}");
        session.enter(":deshacer");
        let state = session.transcribe("[record, escenario.acto()]").all_lines();
        assert_eq!(state, ["[3, 3]"], "{entry}");
        assert!(matches!(session.enter(":jugar de nuevo").reply, Ok(Reply::Play)), "{entry}");
        assert_eq!(session.escenario().act(), 0, "{entry}");
    }
}

#[test]
fn starting_over_loads_the_opened_file_again() {
    let folder = Folder::with(&[("luz.rhai", "objeto luz { let propiedad watts = 40 }")]);
    let typed = "luz.watts(1); let x = 1\n:reiniciar\nluz.watts()\n:guardar s.md\nx\n";
    assert_eq!(
        run::run(folder.command(&["luz.rhai", "-i"]), typed).fails(1, "con el nombre x").out,
        "40\n"
    );
    folder.run(&["probar", "s.md"]).fine();
}

#[test]
fn after_reloading_a_file_wins_over_what_was_typed() {
    let folder = Folder::with(&[("casa.rhai", "const A = 1")]);
    let mut session = Session::new(Setup { folder: folder.path(""), ..System::setup() }).unwrap();
    for entry in [
        ":cargar casa.rhai",
        "objeto luz { fn f() { 1 } }; fn doble(n) { 2 * n }",
        "let antes = luz.f()",
    ] {
        assert!(session.enter(entry).reply.is_ok());
    }
    folder.write("casa.rhai", "objeto luz { fn f() { 5 } }; fn doble() { 0 }");
    assert!(
        session.transcribe(":recargar").all_lines()[0]
            .contains("para luz vale lo que dice el archivo")
    );
    assert_eq!(session.transcribe("[antes, doble(luz.f())]").all_lines(), ["[5, 10]"]);
}

#[test]
fn a_class_inherits_from_one_that_is_imported_above_it() {
    let folder = Folder::with(&[
        ("ave.rhai", "const GASTO = 3\nclase Ave { fn gasto() { GASTO } }"),
        (
            "main.rhai",
            "import \"ave\"\nconst GASTO = 1\nprint(nuevo Pato().gasto())\nclase Pato hereda Ave { }",
        ),
    ]);
    assert_eq!(folder.run(&["main.rhai"]).fine(), "3\n");
}

#[test]
fn redefining_a_parent_names_those_that_still_have_the_old_one() {
    let mut session = Session::new(System::setup()).unwrap();
    assert!(matches!(session.enter("clase A { }; clase B hereda A { }").reply, Ok(Reply::Nothing)));
    assert!(
        matches!(session.enter("clase A { }").reply, Ok(Reply::Note(note)) if note.ends_with(": B"))
    );
}

#[test]
fn the_seed_is_new_in_each_run_and_is_kept() {
    const DRAW: &str = "(0..9).map(|n| azar(1000))";
    assert_ne!(pepita(&["-e", DRAW]), pepita(&["-e", DRAW]));
    assert_eq!(
        pepita(&["--semilla", "5", "-e", DRAW]).fine(),
        run::pipe(format!(":semilla 5\n{DRAW}")).fine()
    );

    let folder = Folder::with(&[("dados.rhai", &format!("let dados = {DRAW}"))]);
    let said = folder.pipe(":cargar dados.rhai\ndados\n:recargar\ndados\n:guardar s.md").fine();
    let (before, after) = said.trim().split_once('\n').unwrap();
    assert!(before == after && folder.read("s.md").contains(before));
    folder.run(&["probar", "s.md"]).fine();
}

#[test]
fn an_object_keeps_its_number() {
    let entries = "clase Ave { }\nlet elegida = nueva Ave(); let lola = nueva Ave(); let tita = elegida\n\
                   :objetos\nelegida = lola\n:objetos";
    let listed = run::pipe(entries).fine();
    let birds: Vec<&str> = listed.lines().filter(|line| line.contains('#')).collect();
    let ends = ["#1 ← elegida, tita", "#2 ← lola", "#2 ← elegida, lola", "#1 ← tita"];
    assert_eq!(birds, ends.map(|end| format!("un objeto Ave {end}")));
}

#[test]
fn a_saved_session_names_the_day_only_if_it_asked_for_it() {
    let folder = Folder::new();
    let today = folder.pipe("1\n:guardar sin.md\nhoy()\n:guardar con.md").fine();
    assert!(!folder.read("sin.md").contains(":hoy"));
    let saved = folder.read("con.md");
    assert!(
        saved.contains(">>> :hoy 2") && saved.contains(today.lines().last().unwrap()),
        "{saved}"
    );
    folder.run(&["probar", "con.md"]).fine();
}
