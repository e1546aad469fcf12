//! Advice through every way in. The rules themselves are tested in `advice_rules/`.

#[path = "common/pty.rs"]
mod pty;
#[path = "common/run.rs"]
mod run;

use pty::Pty;
use run::{Folder, pepita, pipe, project};

const PRINTS: &str = "objeto ave { let e = 0; fn e() { print(this.e) } }";

#[test]
fn the_bundled_solutions_and_examples_get_no_advice() {
    let scripts = pepita::native::files::descendants(project("scripts").as_ref(), &[".rhai"], 9);
    let is_starter = |path: &&std::path::PathBuf| {
        // The fish exercise's helper names a class that the student has yet to write.
        path.parent().unwrap().ends_with("ejercicios") && path.with_extension("md").exists()
            || path.ends_with("corrector.rhai")
    };
    let paths = scripts.iter().filter(|path| !is_starter(path)).map(|path| path.to_str().unwrap());
    let arguments: Vec<&str> = ["revisar"].into_iter().chain(paths).collect();
    assert!(arguments.len() > 15);
    assert_eq!(pepita(&arguments).fine(), "sin consejos\n");
}

#[test]
fn revisar_reads_a_folder_without_running_it() {
    let folder = Folder::with(&[
        ("clase/ana/main.rhai", "import \"aves\"\nprint(\"corre\")\nave.e()"),
        ("clase/ana/aves.rhai", PRINTS),
        ("clase/beto.rhai", "\n  ave.e()"),
        ("clase/caro.rhai", "objeto {{"),
    ]);
    folder.write("clase/dani.rhai", b"\0\0\xff");
    let text = folder.run(&["revisar", "clase"]);
    assert_eq!(text.code, 1);
    assert!(text.out.ends_with("2 consejos\n") && !text.out.contains("corre"), "{text:?}");
    assert!(text.err.contains("caro.rhai:1") && text.err.contains("dani.rhai"), "{text:?}");

    let json = folder.run(&["revisar", "clase", "--formato", "json"]);
    let rows: Vec<serde_json::Value> =
        json.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let rules: Vec<&str> = rows.iter().map(|row| row["regla"].as_str().unwrap()).collect();
    assert_eq!((json.code, rules), (1, vec!["error", "error", "imprime", "nombre-desconocido"]));
    assert_eq!((&rows[3]["linea"], &rows[3]["columna"]), (&2.into(), &3.into()));
    assert!(rows[3]["archivo"].as_str().unwrap().ends_with("beto.rhai"));
}

#[test]
fn a_file_is_reviewed_with_those_beside_it_that_import_it() {
    let folder = Folder::with(&[
        ("ave.rhai", "clase Ave { let energia = 1; let color = 2 }"),
        ("pato.rhai", "import \"ave\"\nclase Pato hereda Ave { fn Nadar() { this.energia } }"),
        ("otro.rhai", "import \"pato\"; objeto {{"),
        ("ajeno.rhai", "import \"falta\"; objeto a hereda Ave { fn m() { this.color } }"),
    ]);
    let ran = folder.run(&["revisar", "ave.rhai"]);
    assert_eq!((ran.out.matches("consejo [").count(), &*ran.err), (1, ""), "{ran:?}");
    assert!(ran.out.contains("el atributo color"), "{ran:?}");
}

#[test]
fn revisar_refuses_a_path_with_nothing_to_read() {
    pepita(&["revisar", "falta.rhai"]).fails(2, "no existe");
    pepita(&["revisar", "."]).fails(2, "no hay archivos .rhai");
}

#[test]
fn a_file_gets_the_same_advice_however_it_was_saved() {
    let code = "objeto ñandú {\n  fn Volar() { }\n}\n";
    let utf16 = format!("\u{feff}{code}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", code.replace('\n', "\r\n")).into_bytes();
    let reports = [code.into(), utf16, windows].map(|bytes: Vec<u8>| {
        let folder = Folder::new();
        folder.write("a.rhai", bytes);
        folder.run(&["revisar", "a.rhai"]).out
    });
    assert!(reports[0].contains("a.rhai:2:6") && reports.iter().all(|it| *it == reports[0]));
}

#[test]
fn advice_knows_the_library_and_the_earlier_entries() {
    let good = "const TOPE = 3\nlet base = 1\nclase Falla hereda Error { }\n\
        fn f(l) { [len(l), sin(1), hoy(), azar(2), conjunto(), nuevoOceano(1), parse_int(\"1\")] }\n\
        objeto a { const b = base; fn m(l) { l.pop(); pepita.energia(1); this.to_string() + this.b + TOPE } }\n";
    assert_eq!(pipe(format!("{good}:revisar")).fine(), "sin consejos\n");
    let bad = pipe(format!("{good}fn g(l) {{ l.sorted(); tom.energia(); base }}\n:revisar")).fine();
    assert_eq!(bad.matches("[valor-perdido]").count(), 2, "{bad}");
    assert!(bad.contains("no ve las variables de afuera"), "{bad}");
}

#[test]
fn advice_takes_every_day_that_a_date_answers() {
    let days = pipe("(0..7).map(|n| hoy().masDias(n).diaDeLaSemana())").fine();
    let tests = days.trim().trim_matches(['[', ']']).split(", ");
    let tests: Vec<String> = tests.map(|day| format!("d.diaDeLaSemana() == {day}")).collect();
    assert_eq!(tests.len(), 7);
    let code = format!("fn f(d) {{ [{}] }}\n:revisar", tests.join(", "));
    assert_eq!(pipe(code).fine(), "sin consejos\n");
}

#[test]
fn a_pipe_and_a_script_in_one_get_no_advice_unasked() {
    let folder = Folder::with(&[("ave.rhai", PRINTS)]);
    for ran in [folder.pipe(format!("{PRINTS}\n:cargar ave.rhai")), folder.run(&["ave.rhai"])] {
        assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "", ""));
    }
}

#[test]
fn a_terminal_gets_advice_on_the_code_just_entered() {
    let folder = Folder::with(&[("ave.rhai", PRINTS)]);
    let (script, data) = (folder.path("ave.rhai"), folder.path("datos"));
    let environment = [("XDG_DATA_HOME", data.to_str().unwrap())];
    let mut prompt = Pty::spawn(&[script.to_str().unwrap(), "-i"], &environment, (100, 60));
    let mut enter = |entry: &str, then: &str| {
        prompt.wait_until(|screen| screen.contents().trim_end().ends_with(">>>"));
        prompt.send(format!("{entry}\r"));
        prompt.wait_for(then);
        prompt.screen().contents().matches("consejo [").count()
    };
    assert_eq!(enter("20 + 22", "42"), 1);
    assert_eq!(enter("objeto Pizza { }", "se escribe pizza"), 2);
    enter(":recargar", "se recargó");
    assert_eq!(enter("20 + 23", "43"), 3);
    let many = "objeto A { fn B() { } fn C() { } fn d() { nadie } }";
    assert_eq!(enter(many, "1 consejo más"), 6);
    assert!(prompt.screen().contents().contains("el nombre nadie"));
}

#[test]
fn usa_and_hereda_take_a_variable_that_holds_an_instance() {
    let code = "clase A { fn m() { throw 1 } }; clase B hereda A { }; let b = nuevo B()\n";
    let asked = ":hereda b B\n:hereda b A\n:usa b.m throw\n:hereda pepita A\n:hereda B Error";
    assert_eq!(pipe(format!("{code}{asked}")).fine(), "true\ntrue\ntrue\nfalse\nfalse\n");
    pipe(":usa pepita").fails(1, "se escribe :usa DONDE QUE");
}
