//! The commands that read and write files.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use pepita::native::system::System;
use pepita::session::{Session, Setup};
use run::Folder;

fn say(session: &mut Session, entry: &str) -> String {
    session.transcribe(entry).all_lines().join("\n")
}

#[test]
fn a_reload_replays_what_was_typed_or_changes_nothing() {
    let folder = Folder::with(&[
        ("ave.rhai", "import \"comida\""),
        ("comida.rhai", "objeto pan { fn calorias() { 1 } }"),
    ]);
    let session = &mut Session::new(Setup { folder: folder.path(""), ..System::setup() }).unwrap();
    assert!(say(session, ":recargar").starts_with("error: no hay archivos"));
    for entry in [
        ":cargar ave.rhai",
        "pepita.comer(pan); print(1)",
        "pepita.comer(manzana)",
        ":deshacer",
        "let x = 5",
    ] {
        say(session, entry);
    }
    folder.write("comida.rhai", "objeto pan { fn calorias() { 30 } }");
    assert_eq!(say(session, ":recargar"), "");
    assert_eq!(say(session, "[pepita.energia(), x]"), "[30, 5]");
    for broken in ["objeto pan {", "pepita.energia(1); objeto pan { }; throw \"no\""] {
        folder.write("comida.rhai", broken);
        assert!(say(session, ":recargar").starts_with("error: "));
        assert_eq!(say(session, "[pepita.energia(), pan.calorias()]"), "[30, 30]");
    }
    folder.write("comida.rhai", "objeto pan { }");
    assert!(say(session, ":recargar").contains("con error: 3"));
}

#[test]
fn what_is_saved_passes_wherever_it_is_moved() {
    let folder =
        Folder::with(&[("clase/ave.rhai", "objeto ave { fn x() { 1 } }\nprint(\"cargada\")")]);
    let typed = ":cargar clase/ave.rhai\n:cambios\nobjeto b {\n\n  fn f() { `1\n\n  2` }\n}\n[ave.x(), b.f()]\npepita.volar(1); print(1); pepita.volr()\n\
        print(\">>> 1\\n\\n```\\n# título\\n... x\\n✓ 1\\nerror\\n\\\\\")\n1 +* 2\nfor i in 0..2000 { print(i) }\noceano.mostrar()\n:objetos\n:deshacer\n\
        :reiniciar\npepita.energia()\n:guardar clase/sesión.md\n:guardar clase/sesión.md\n";
    let ran = run::run(folder.command(&["--etapa", "1"]), typed);
    assert_eq!(ran.err.matches("error: ").count(), 2, "{}", ran.err);
    assert!(folder.read("clase/sesión.md").ends_with(">>> pepita.energia()\n100\n```\n"));
    std::fs::rename(folder.path("clase"), folder.path("otra")).unwrap();
    assert!(folder.run(&["probar", "otra"]).fine().contains("1 de 1"));
}

#[test]
fn a_session_saved_in_another_folder_finds_its_imports() {
    let folder = Folder::with(&[("aves.rhai", "objeto ave { fn f() { 7 } }"), ("sub/x", "")]);
    folder.pipe("import \"aves\"\nave.f()\nprint(\"… y\\n- >>> 1\")\n:guardar sub/s.md").fine();
    assert!(folder.read("sub/s.md").contains(">>> ave.f()\n7\n"));
    folder.run(&["probar", "sub"]).fine();
}

#[test]
fn nothing_is_written_over_other_work() {
    let files = ["notas.md", "dibujo.svg", "foto.png", "partida.json"];
    let folder = Folder::with(&files.map(|name| (name, "mi trabajo")));
    let ran = folder.pipe("1\n:guardar notas.md\n:diagrama dibujo.svg\noceano.foto(\"foto.png\")\noceano.grabar(\"partida.json\")\n:guardar no/hay.md");
    assert_eq!(ran.fails(1, "la carpeta no existe").err.matches("ya existe").count(), 4);
    assert!(files.iter().all(|name| folder.read(name) == "mi trabajo"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn a_saved_session_is_kept_once_it_is_edited() {
    let folder = Folder::new();
    folder.pipe("1\n:guardar s.md").fine();
    let annotated = format!("{}Mis notas.\n", folder.read("s.md"));
    folder.write("s.md", &annotated);
    folder.pipe("1\n:guardar s.md").fails(1, "ya existe y fue editado");
    assert!(folder.read("s.md") == annotated && annotated.contains(">>> 1"));
}

#[test]
fn a_session_replaces_its_own_file_and_never_another_sessions() {
    let folder = Folder::with(&[("s-2.md", "ocupado")]);
    folder.pipe("1\n:guardar s.md\n:reiniciar\n2\n:guardar s.md").fine();
    let first = folder.read("s.md");
    let refusal = "s.md ya existe y tiene otra sesión: hay que elegir otro nombre, como s-3.md";
    folder.pipe("3\n:guardar s.md").fails(1, refusal);
    assert!(folder.read("s.md") == first && first.contains(">>> 2"));
}

#[test]
fn a_picture_is_replaced_only_while_it_is_as_pepita_made_it() {
    use image::{ImageFormat, RgbImage};
    let folder = Folder::new();
    folder.run(&["peces", "--regla", "limite=3", "--grabar", "g.json"]).fine();
    for (name, format, commands) in [
        (
            "a.png",
            ImageFormat::Png,
            [&["-e", r#"escenario.foto("a.png")"#][..], &["ver", "g.json", "--png", "a.png"]],
        ),
        (
            "a.gif",
            ImageFormat::Gif,
            [&["-e", r#"oceano.foto("a.gif")"#], &["ver", "g.json", "--gif", "a.gif"]],
        ),
    ] {
        let path = folder.path(name);
        for command in commands {
            folder.run(command).fine();
            assert!(image::open(&path).unwrap().width() >= 480);
        }
        // An editor may keep a picture's comments.
        let mut edited = std::fs::read(&path).unwrap();
        edited[900] ^= 1;
        RgbImage::new(2, 2).save_with_format(&path, format).unwrap();
        for theirs in [std::fs::read(&path).unwrap(), edited] {
            folder.write(name, &theirs);
            for command in commands {
                assert!(folder.run(command).err.contains("otro nombre, como a-2."), "{command:?}");
                assert!(std::fs::read(&path).unwrap() == theirs, "{command:?}");
            }
        }
    }
}

#[test]
fn a_recording_is_replaced_only_by_the_same_game_or_by_how_it_went_on() {
    let folder = Folder::new();
    let grabar = "oceano.grabar(\"g.json\")";
    folder
        .pipe(format!("{grabar}\noceano.avanzar(5)\n{grabar}\noceano.avanzar(5)\n{grabar}"))
        .fine();
    let first = folder.read("g.json");
    for other in ["oceano.avanzar(9)", "oceano.avanzar(10, \"arriba\")"] {
        folder.pipe(format!("{other}\n{grabar}")).fails(1, "tiene otra partida");
    }
    for command in ["peces", "jugar"] {
        folder.run(&[command, "--grabar", "g.json"]).fails(2, "como g-2.json");
    }
    assert!(folder.read("g.json") == first && first.contains("\"actos\":10,"));
}

#[test]
fn a_diagram_is_kept_once_it_is_edited() {
    let folder = Folder::new();
    folder.pipe(":diagrama d.svg").fine();
    // Version control on Windows changes the line ends, and that is no edit.
    folder.write("d.svg", folder.read("d.svg").replace('\n', "\r\n"));
    folder.pipe("let favorita = pepita\n:diagrama d.svg").fine();
    let drawn = folder.read("d.svg");
    for edited in [drawn.replace("favorita", "mi ave"), drawn.replacen('\n', " mío\n", 1)] {
        folder.write("d.svg", &edited);
        folder.pipe(":diagrama d.svg").fails(1, "d.svg ya existe y fue editado");
        assert_eq!(folder.read("d.svg"), edited);
    }
    let in_latin1 = [drawn.as_bytes(), b"<!-- \xf1 -->"].concat();
    folder.write("d.svg", &in_latin1);
    folder.pipe(":diagrama d.svg").fails(1, "d.svg ya existe");
    assert_eq!(std::fs::read(folder.path("d.svg")).unwrap(), in_latin1);
}

#[test]
fn a_session_saved_by_the_first_release_passes_and_is_known_as_unedited() {
    let folder = Folder::with(&[("s.md", include_str!("fixtures/session-0.1.0.md"))]);
    assert!(folder.run(&["probar", "s.md"]).fine().contains("1 de 1"));
    let last_answer_changed = folder.read("s.md").replace("\n81\n", "\n82\n");
    folder.write("changed.md", last_answer_changed);
    folder.run(&["probar", "changed.md"]).fails(1, "81");
    folder.pipe("6 * 7\n:guardar s.md").fails(1, "tiene otra sesión");
}

#[test]
fn the_diagram_shows_the_world() {
    let folder = Folder::new();
    folder.pipe("objeto a { let yo = a; let nota = \"<b>&\" }\nlet favorita = pepita\n:diagrama mundo\n:diagrama mundo.svg").fine();
    let svg = folder.read("mundo.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document.descendants().filter_map(|node| node.text()).collect();
    assert!(
        ["favorita", "pepita", "energia", "yo", "\"<b>&\""]
            .iter()
            .all(|wanted| texts.contains(wanted)),
        "{texts:?}"
    );
    let many = folder
        .pipe("let c = (); for i in 0..5000 { c = objeto { let sigue = c } }\n:objetos")
        .fine();
    assert!(many.lines().count() < 210 && many.contains("hay más"));
}
