//! `pepita traducir`. In Wollok 1.0.3, every test of the fixtures `vivero` and `trampas` passes, and
//! every test of `fallan` fails.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use std::fs::read_to_string;

use run::{Folder, Ran, as_saved, project};
use zipped::zipped;

fn fixture(name: &str) -> String {
    project(&format!("tests/fixtures/wollok/{name}"))
}

/// Into the folder `nuevo`.
fn translate(folder: &Folder, course: &str) -> Ran {
    folder.run(&["traducir", course, "--en", "nuevo"])
}

/// The names of the cases that pass, and of those that fail.
fn verdicts(folder: &Folder) -> [Vec<String>; 2] {
    let out = folder.run(&["probar", "nuevo", "--formato", "json"]).out;
    let rows = out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let cases: Vec<_> = rows.flat_map(|row| row["casos"].as_array().unwrap().clone()).collect();
    [true, false].map(|passes| {
        let chosen = cases.iter().filter(|case| case["aprobado"] == passes);
        chosen.map(|case| case["caso"].as_str().unwrap().to_owned()).collect()
    })
}

fn tests_in(file: &str) -> usize {
    read_to_string(fixture(file)).unwrap().matches("test \"").count()
}

#[test]
fn a_project_reads_as_if_it_had_been_written_here() {
    let folder = Folder::new();
    assert!(translate(&folder, &fixture("vivero")).fine().contains("3 de 3 archivos"));
    let files = ["plantas.rhai", "vivero.rhai", "pruebas.md"];
    let shown = files.map(|file| format!("── {file}\n{}", folder.read(&format!("nuevo/{file}"))));
    insta::assert_snapshot!("vivero", shown.join("\n"));
    assert!(folder.run(&["probar", "nuevo"]).fine().contains("3 de 3 casos bien"));
}

#[test]
fn text_that_means_something_else_here_keeps_its_meaning() {
    let folder = Folder::new();
    translate(&folder, &fixture("trampas")).fine();
    let [passed, failed] = verdicts(&folder);
    assert_eq!((passed.len(), failed), (tests_in("trampas/trampas.wtest"), vec![]));
}

#[test]
fn a_test_that_fails_in_wollok_fails_here() {
    let folder = Folder::new();
    assert_eq!(translate(&folder, &fixture("fallan")).code, 1);
    let [passed, failed] = verdicts(&folder);
    assert_eq!((passed, failed.len()), (vec![], tests_in("fallan/fallan.wtest")));
}

#[test]
fn a_transcript_grades_a_class_as_it_is() {
    let folder = Folder::new();
    translate(&folder, &fixture("vivero")).fine();
    let both = folder.read("nuevo/plantas.rhai") + &folder.read("nuevo/vivero.rhai");
    let whole = both.replace("import \"plantas\"", "");
    folder.write("clase/uno/tp.rhai", &whole);
    folder.write("clase/dos/tp.rhai", whole.replace("litros < 0", "false"));
    let table = folder.run(&["probar", "nuevo", "--solucion", "clase", "--formato", "csv"]).out;
    assert!(table.contains("uno,3,3,") && table.contains("dos,2,3,"), "{table}");
}

#[test]
fn what_has_no_translation_is_marked_and_the_rest_runs() {
    let cases = [
        ("a mixin", "mixin M {}\nclass A inherits M {}\nconst a = new A()", "no hay mixins"),
        ("game in an attribute", "object a { var lugar = game.at(1, 2) }", "game es de Wollok"),
        ("game at creation", "object a { method initialize() { game.start() } }", "game es de"),
        ("assigning it", "object a { var p = game.at(1, 2) method m() { p = 1 } }", "a p no se le"),
        ("a repeated method", "object a { method m() = 1 method m() = 2 }", "más de una vez"),
        ("a repeated object", "object sano { method uno() = 2 }", "más de una vez"),
        (
            "asking for it at load",
            "object a { const property p = game.at(1, 2) }\nconst b = a.p()",
            "game es de",
        ),
        ("an operator", "object a { method +(otro) = 1 }", "el único operador"),
        ("a pair", "object a { method par() = 1 -> 2 }", "no hay pares"),
        ("then always", "object a { method m() { try { } then always { } } }", "then always"),
        ("a constructor", "class A { constructor(x) { } }", "no hay constructor"),
        ("a global variable", "var n = 0\nobject a { method m() { n = 1 } }", "variables globales"),
        ("a circle of values", "const a = [b]\nconst b = [a]", "se necesita a sí mismo"),
        ("a circle of classes", "class A inherits A {}", "hereda de sí misma"),
        ("an abstract object", "object a { method m() }", "le falta el cuerpo de m"),
        ("a long number", "const a = 100000000000000001", "pierde cifras"),
        ("a list as text", "const a = [1].toString()", "otro texto"),
        ("a list in a set", "object a { method m() = [[1]].asSet() }", "no va una colección"),
        ("five decimals", "object a { method m(x) = x == 0.24316 }", "redondea cada paso"),
        (
            "DomainException",
            "object a { method m() { try { } catch e: DomainException { } } }",
            "cualquier error",
        ),
        ("a missing file", "import nada.*", "no hay un archivo .wlk"),
        ("a mistake in a method", "object a { method m() { 1 + ) } }", "espera un valor, y no )"),
        (
            "an unknown receiver",
            "object a { method size() = 1 method m(x) = x.size() }",
            "no sé si",
        ),
    ];
    for (name, code, reason) in cases {
        let folder = Folder::with(&[
            ("curso/a.wlk", &format!("{code}\nobject sano {{ method uno() = 1 }}")),
            ("curso/t.wtest", "import a.*\ntest \"sano\" { assert.equals(1, sano.uno()) }"),
        ]);
        let ran = translate(&folder, "curso");
        let is_listed = |line: &str| line.contains("a.wlk:1: ") && line.contains(reason);
        assert!(ran.code == 1 && ran.out.lines().any(is_listed), "{name}: {ran:#?}");
        assert!(folder.read("nuevo/a.rhai").contains(reason), "{name}");
        assert_eq!(verdicts(&folder)[0], ["sano"], "{name}");
    }
}

#[test]
fn a_file_that_does_not_parse_is_reported_and_the_others_are_translated() {
    let deep = format!("const a = {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    let long = format!("const a = 1{}", " + 1".repeat(100_000));
    let cases = [
        ("a brace", "object a {\n  method m() {\n  method n() {}\n}", "roto.wlk:3:3"),
        ("a text", "const a = \"sin fin", "falta cerrar este texto"),
        ("nesting", &deep, "más de 200 niveles"),
        ("a chain", &long, "más de 200 niveles"),
        ("not text", "\0\0", "roto.wlk no está en UTF-8"),
    ];
    for (name, code, saying) in cases {
        let folder = Folder::with(&[("curso/roto.wlk", code), ("curso/sano.wlk", "object a {}")]);
        assert!(translate(&folder, "curso").fails(1, saying).out.contains("1 de 2"), "{name}");
        assert_eq!(folder.read("nuevo/sano.rhai"), "objeto a { }\n", "{name}");
    }
}

#[test]
fn what_wollok_makes_lazily_is_there_when_it_is_needed() {
    let link = "class Eslabon { const property siguiente = null const property largo = LARGO }";
    let pair = "const uno = new Eslabon(siguiente = dos)\nconst LARGO = 7";
    let other = "const dos = new Eslabon(siguiente = uno)";
    let own = format!("{link}\n{pair}").replace("Eslabon", "Aro").replace("= LARGO", "= 7");
    let theirs = format!("{link}\n{other}").replace("LARGO", "7");
    let cases = [
        ("one file", format!("{link}\n{pair}\n{other}"), String::new()),
        (
            "two that import each other",
            format!("import b.*\n{own}"),
            format!("import a.*\n{theirs}"),
        ),
    ];
    let test = "import a.*\ntest \"t\" { assert.equals([uno, 7], [uno.siguiente().siguiente(), uno.largo()]) }";
    for (name, a, b) in cases {
        let folder =
            Folder::with(&[("curso/a.wlk", &a), ("curso/b.wlk", &b), ("curso/t.wtest", test)]);
        assert_eq!(translate(&folder, "curso").code, 0, "{name}");
        assert_eq!(verdicts(&folder)[0], ["t"], "{name}");
    }
}

#[test]
fn what_a_circle_of_imports_needs_too_soon_is_marked() {
    for (name, code) in [("an heir", "object uno inherits B {}"), ("a value", "const uno = 1")] {
        let folder = Folder::with(&[
            ("curso/a.wlk", &format!("import b.*\n{code}")),
            ("curso/b.wlk", "import a.*\nclass B {}\nconst todos = [uno]"),
        ]);
        assert!(translate(&folder, "curso").out.contains("a.wlk:2: otro archivo"), "{name}");
    }
}

#[test]
fn a_class_with_a_mistake_in_a_body_still_has_instances() {
    let folder = Folder::with(&[
        (
            "curso/a.wlk",
            "class A {\n method uno() = 1\n method dos() = self.uno().\n method tres() = 3 }",
        ),
        ("curso/t.wtest", "import a.*\ntest \"t\" { assert.equals(1, new A().uno()) }"),
    ]);
    assert_eq!(translate(&folder, "curso").code, 1);
    assert_eq!(verdicts(&folder)[0], ["t"]);
}

#[test]
fn a_translation_that_does_not_parse_is_reported() {
    let folder = Folder::with(&[("curso/a.wlk", "object a { method m(x, x) = x }")]);
    translate(&folder, "curso").fails(1, "el nombre x está repetido");
}

#[test]
fn no_file_is_replaced() {
    let folder = Folder::with(&[("curso/a.wlk", "object a {}"), ("curso/b.wlk", "object b {}")]);
    translate(&folder, "curso").fine();
    translate(&folder, "curso").fine();
    folder.write("nuevo/b.rhai", "// mío");
    std::fs::remove_file(folder.path("nuevo/a.rhai")).unwrap();
    translate(&folder, "curso").fails(2, "b.rhai ya existe");
    assert_eq!(folder.read("nuevo/b.rhai"), "// mío");
    assert!(!folder.path("nuevo/a.rhai").exists());
}

#[test]
fn a_program_is_a_script_and_takes_no_other_files_name() {
    let folder = Folder::with(&[
        ("curso/src/faro.wlk", "object faro { method luz() = 3 }"),
        ("curso/src/faro.wpgm", "import faro.*\nprogram p { console.println(faro.luz()) }"),
        ("curso/bin/faro.wlk", "una copia vieja {"),
    ]);
    translate(&folder, "curso").fine();
    assert_eq!(folder.run(&["nuevo/src/faro (2).rhai"]).fine(), "3\n");
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let text = "// El ñandú\nobject ñandú {\n  method comida() = \"maíz\"\n}\n";
    let mut saved = as_saved(text);
    saved.retain(|(name, _)| *name != "shebang");
    saved.push(("Windows-1252", text.chars().map(|letter| letter as u8).collect()));
    for (name, bytes) in saved {
        let folder = Folder::new();
        folder.write("curso/a.wlk", bytes);
        translate(&folder, "curso").fine();
        let expected = "// El ñandú\nobjeto ñandú {\n  fn comida() { \"maíz\" }\n}\n";
        assert_eq!(folder.read("nuevo/a.rhai"), expected, "{name}");
    }
}

#[test]
fn a_folder_without_wollok_is_refused() {
    let folder = Folder::with(&[("curso/notas.txt", "")]);
    translate(&folder, "curso").fails(2, "no hay archivos .wlk");
    translate(&folder, "otro").fails(2, "otro no es una carpeta");
}

const LIGHTHOUSE: &[u8] = b"object faro { method luz() = 3 }";

/// The first and the last two cells of each row that the translation gets.
fn rows(folder: &Folder) -> Vec<String> {
    folder.write("tp.md", ">>> faro.luz()\n3");
    let csv = folder.run(&["probar", "tp.md", "--solucion", "nuevo", "--formato", "csv"]).out;
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| [0, row.len() - 2, row.len() - 1].map(|at| &row[at]).join("|")).collect()
}

#[test]
fn every_student_from_moodle_gets_a_row() {
    let eclipse = zipped([("tp/src/faro.wlk", LIGHTHOUSE), ("tp/bin/faro.wlk", b"vieja {")]);
    let class = [
        ("Álamo_1_assignsubmission_file/faro.wlk", LIGHTHOUSE),
        ("Nogal_2_assignsubmission_file/tp.zip", &eclipse),
        ("Olmo_3_assignsubmission_file/tp.rar", b"Rar!"),
        ("Pino_4_assignsubmission_file/tp.zip", b"roto"),
        ("Roble_5_assignsubmission_file_tp.pdf", b""),
        ("Sauce_6_assignsubmission_file/faro.wlk", b"object faro {"),
    ];
    for course in ["curso", "curso.zip"] {
        let folder = Folder::new();
        class.iter().for_each(|(name, bytes)| folder.write(&format!("curso/{name}"), bytes));
        folder.write("curso.zip", zipped(class));
        translate(&folder, course)
            .fails(1, "tp.rar: solo se abren los archivos .zip. Hay que descomprimirlo")
            .fails(1, "tp.zip: está dañado")
            .fails(1, "2 de 5 archivos")
            .fails(1, "nada traducido de: Olmo, Pino, Roble y Sauce");
        let (rows, unmarked) = (rows(&folder), "||no hay un archivo .rhai suyo, solo SIN TRADUCIR");
        assert_eq!(rows[..2], ["Álamo|10|", "Nogal|10|"], "{course}");
        assert_eq!(
            rows[2..],
            ["Olmo", "Pino", "Roble", "Sauce"].map(|it| it.to_owned() + unmarked)
        );
    }
}

#[test]
fn a_folder_that_may_be_a_student_s_is_named_if_it_has_no_wollok() {
    let folder = Folder::with(&[("curso/Roble/tp.pdf", "")]);
    folder.write("curso/Álamo/faro.wlk", LIGHTHOUSE);
    folder.write("curso/Nogal.zip", zipped([("faro.wlk", LIGHTHOUSE)]));
    assert!(translate(&folder, "curso").fine().ends_with("nada traducido de: Roble\n"));
    assert_eq!(rows(&folder), ["Álamo|10|", "Nogal|10|"]);
    folder.write("curso/Olmo_3_assignsubmission_file/tp.pdf", "");
    translate(&folder, "curso").fails(1, "nada traducido de: Olmo y Roble");
}

#[test]
fn no_name_in_a_zip_leads_out_of_the_destination() {
    let (folder, name) = (Folder::new(), "a/".repeat(50) + &"../".repeat(51) + "faro.wlk");
    folder.write("curso.zip", zipped([(name, LIGHTHOUSE)]));
    translate(&folder, "curso.zip").fails(2, "sale de su carpeta");
    assert!(!folder.path("faro.rhai").exists());
}
