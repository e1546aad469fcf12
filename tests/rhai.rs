//! `pepita --rhai`, and the package in a stock engine.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use rhai::packages::Package;
use run::{Folder, Ran, pepita};

fn piped(entries: &str) -> Ran {
    let folder = Folder::new();
    run::run(folder.command(&["--rhai"]), entries)
}

#[test]
fn both_languages_give_the_statements_answers() {
    let session = "pepita.comer(manzana)\npepita.volar(35)\npepita.energia()\npepita.estaCansada()\n\
        mijo.mojarse()\npepita.comer(mijo)\npepita.comer(2.5)\npepita.cuantoQuiereVolar()\n\
        tom.comer(jerry)\ntom.velocidadMaxima()\ntom.quiereComer(nibbles, 10)\n[pepita, pepita == tom]\n";
    let answers = "35\ntrue\n27\n15.2\ntrue\n[pepita, false]\n";
    assert_eq!(piped(session).fine(), answers);
    assert_eq!(run::pipe(session).fine(), answers);
}

#[test]
fn a_bot_plays_the_same_game_in_both() {
    let game = "fn decidir(mar) {
          let presa = mar.presaMasCercana();
          if presa == () { \"quieto\" } else { mar.hacia(presa) }
        }
        let o = nuevoOceano(7); o.jugar(|mar| decidir(mar)); [o.estado(), o.acto(), o.marcador()]";
    let ours = pepita(&["-e", game]).fine();
    assert!(!ours.contains("jugando"), "{ours}");
    assert_eq!(pepita(&["--rhai", "-e", game]).fine(), ours);
}

#[test]
fn it_is_rhais_own_evaluator() {
    let quirks = "fn doble() { this *= 2 }\nlet n = 7 / 2; n.doble(); n\nlet a = [1]; let b = a; b.push(2); a\n\
        pepita.comer(#{gramos: 7, calorias: || this.gramos * 10}); pepita.energia()\n\
        try { pepita.volar(-1) } catch (e) { print(type_of(e)) }";
    assert_eq!(piped(quirks).fine(), "6\n[1]\n70\nstring\n");
}

#[test]
fn what_only_rhai_does_names_the_option() {
    for code in [
        "fn f() { this += 1 }; let n = 1; n.f(); n",
        "fn f() { this }; f()",
        "fn int.f() { 1 }",
        "let m = #{f: || 1}; m.f()",
        "fn f() { 1 }; f!()",
        "Fn(\"abs\")",
        "(|a, b| a).curry(1)",
        "let x = 1; x.set_tag(2); x",
        "blob(3)",
        "is_def_var(\"x\")",
        "private fn f() { 1 }",
    ] {
        pepita(&["-e", code]).fails(1, "--rhai");
    }
}

#[test]
fn a_file_imports_from_its_own_folder_and_errors_have_a_line() {
    let folder = Folder::with(&[
        ("tp/main.rhai", "import \"vuelo\" as v;\nprint(v::largo());\npepita.volar(\"lejos\");"),
        ("tp/vuelo.rhai", "fn largo() { pepita.volar(1); pepita.energia() }"),
    ]);
    let ran = folder.run(&["--rhai", "tp/main.rhai"]).fails(1, "main.rhai:3:8");
    assert_eq!(ran.fails(1, "volar(km) esperaba un número").out, "-11\n");
    for (saved, bytes) in run::as_saved("let año = 2;\nprint(año);\n") {
        folder.write("a.rhai", bytes);
        assert_eq!(folder.run(&["--rhai", "a.rhai"]).fine(), "2\n", "{saved}");
    }
}

#[test]
fn a_runaway_ends_in_an_error_that_no_catch_takes() {
    for (runaway, reason) in [
        ("fn f() { f() } f()", "anidados"),
        ("let s = \"x\"; try { loop { s += s } } catch { 1 }", "memoria"),
        ("let l = []; l.pad(1000000000000, 1)", "memoria"),
        ("blob(1000000000000)", "memoria"),
        ("oceano.jugar(|mar| { loop { } })", "operaciones"),
    ] {
        let ran =
            piped(&format!("pepita.comer(mijo)\n{runaway}\npepita.energia()")).fails(1, reason);
        assert_eq!(ran.out, "20\n", "{runaway}");
    }
}

#[test]
fn undo_works_and_saving_is_refused() {
    let ran =
        piped("pepita.comer(mijo)\n:deshacer\npepita.energia()\n:guardar a.md").fails(1, "--rhai");
    assert_eq!(ran.out, "se deshizo: pepita.comer(mijo)\n0\n");
}

#[test]
fn each_package_has_its_own_objects() {
    let [one, other] = [(); 2].map(|()| {
        let mut engine = rhai::Engine::new();
        pepita::PepitaPackage::new().register_into_engine(&mut engine);
        engine
    });
    one.run("fn merendar() { pepita.comer(manzana) } merendar()").unwrap();
    let energies = [one, other].map(|engine| engine.eval::<i64>("pepita.energia()").unwrap());
    assert_eq!(energies, [80, 0]);
}

#[test]
fn a_closure_names_the_objects_and_a_map_keeps_its_changes() {
    let entries = "[1].map(|x| pepita.energia() + x)\n\
        let bot = #{n: 0, decidir: |mar| { this.n += 1; if this.n == 3 { pepita.comer(alpiste) } \"quieto\" }};\n\
        oceano.jugar(bot); pepita.energia()\nlet pepita = 7; [0].map(|x| pepita)";
    assert_eq!(piped(entries).fine(), "[1]\n5\n[7]\n");
    assert!(!piped("throw pepita").fails(1, "un objeto").err.contains("::"));
}

#[test]
fn each_import_is_found_beside_its_importer_and_a_circle_is_refused() {
    let folder = Folder::with(&[
        ("sub/a.rhai", "import \"mas/b\" as b; print(b::N);"),
        ("sub/mas/b.rhai", "import \"c\" as c; export const N = c::N + 1;"),
        ("sub/mas/c.rhai", "export const N = 1;"),
        ("yo.rhai", "import \"yo\" as y;"),
    ]);
    assert_eq!(folder.run(&["--rhai", "sub/a.rhai"]).fine(), "2\n");
    folder.run(&["--rhai", "yo.rhai"]).fails(1, "importándose a sí mismo");
}

#[test]
fn padding_with_a_large_filler_is_refused_beforehand() {
    piped("let a = []; a.pad(2000, 0); let b = []; b.pad(1000000, a);").fails(1, "256 MiB");
}

#[test]
fn help_tells_only_of_what_there_is() {
    let overview = piped(":ayuda").fine();
    for word in ["rhai.rs/book", "nuevoOceano", ":deshacer"] {
        assert!(overview.contains(word), "{word}: {overview}");
    }
    for word in ["objeto pizza", "Clases", "afirmar", "conjunto", ":guardar"] {
        assert!(!overview.contains(word), "{word}: {overview}");
    }
    assert!(piped(":ayuda pepita").fine().contains("volar(km)"));
    for topic in ["clase", "lista", "afirmar", "pasos"] {
        piped(&format!(":ayuda {topic}")).fails(1, "no hay ayuda");
    }
}
