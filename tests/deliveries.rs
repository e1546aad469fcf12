//! A class as it is delivered, its marks and its reports, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use std::fs::File;
use std::io::Read;

use run::{Folder, as_saved};
use zipped::zipped;

const STATEMENT: &str = "# Empieza apagada\n>>> luz.brillo()\n0\n\n\
    # Se prende (3 puntos)\n>>> luz.subir(paso)\n>>> luz.brillo()\n2\n\n\
    # No baja de cero\n>>> luz.bajar()\nerror\n";
const STEP: &str = "objeto paso { fn cuanto() { 2 } }\n";
const LIGHT: &str = "objeto luz {
  let brillo = 0
  fn brillo() { this.brillo }
  fn subir(p) { this.brillo += p.cuanto() }
  fn bajar() { if this.brillo == 0 { throw \"está apagada\" }; this.brillo -= 1 }
}\n";

fn good() -> String {
    format!("{STEP}{LIGHT}")
}

fn wrong() -> String {
    good().replace("+=", "-=")
}

/// Each row's name, mark and reason.
fn marks(folder: &Folder, class: &str) -> Vec<[String; 3]> {
    folder.write("tp.md", STATEMENT);
    let ran = folder.run(&["probar", "tp.md", "--solucion", class, "--formato", "csv"]);
    assert_eq!(ran.err, "");
    let rows = csv::Reader::from_reader(ran.out.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| [0, 6, 7].map(|column| row[column].to_owned())).collect()
}

fn names_and_marks(folder: &Folder, class: &str) -> Vec<String> {
    marks(folder, class).iter().map(|[name, mark, _]| format!("{name}={mark}")).collect()
}

type Delivery = Vec<(&'static str, Vec<u8>)>;

/// Each delivery gets its mark and has those words in its reason, from a zip and from a folder.
fn assert_marks(class: &[(Delivery, &str, &str)]) {
    let folder = Folder::new();
    let files: Vec<(String, &Vec<u8>)> = (class.iter().enumerate())
        .flat_map(|(n, (files, ..))| files.iter().map(move |(a, b)| (format!("{n:02}/{a}"), b)))
        .collect();
    files.iter().for_each(|(name, bytes)| folder.write(&format!("clase/{name}"), bytes));
    folder.write("clase.zip", zipped(files));
    let rows = marks(&folder, "clase.zip");
    assert_eq!(rows.len(), class.len());
    for (row @ [_, mark, reason], (_, expected, words)) in rows.iter().zip(class) {
        assert!(mark == expected && reason.contains(words), "{row:?}");
        assert_eq!(reason.is_empty(), words.is_empty(), "{row:?}");
    }
    assert_eq!(marks(&folder, "clase"), rows);
}

fn files(files: &[(&'static str, &str)]) -> Delivery {
    files.iter().map(|&(name, text)| (name, text.into())).collect()
}

#[test]
fn a_student_s_program_is_found_among_their_files() {
    let (good, wrong) = (&good(), &wrong());
    let importing = |path: &str| format!("import \"{path}\"\n{LIGHT}");
    let eager = LIGHT.replace("let brillo = 0", "let brillo = paso.cuanto() - 2");
    assert_marks(&[
        (
            files(&[("a/b/c/TP.RHAI.TXT", good), ("léeme.pdf", ""), (".viejo.rhai", wrong)]),
            "10",
            "",
        ),
        (
            files(&[("s/tp.rhai", &importing("..\\\\P\\\\AÑO")), ("p/an\u{303}o.rhai", STEP)]),
            "10",
            "",
        ),
        (files(&[("a.rhai", &eager), ("b.rhai", STEP), ("vacío.rhai", "// nada")]), "10", ""),
        (
            files(&[("a.rhai", &importing("b")), ("b.rhai", &format!("import \"a\"\n{STEP}"))]),
            "10",
            "",
        ),
        (files(&[("Main.rhai", good), ("otro.rhai", wrong), ("viejo/main.rhai", wrong)]), "10", ""),
        (vec![("tp.rhai", good.clone().into()), ("tp.zip", zipped([("tp.rhai", good)]))], "10", ""),
        (vec![("a.zip", zipped([("b.zip", zipped([("c\\tp.rhai", wrong)]))]))], "4", ""),
        (files(&[("tp.rhai", good), ("tp2.rhai", &good[..60])]), "", "tp.rhai y tp2.rhai definen"),
        (files(&[("1/main.rhai", good), ("2/main.rhai", wrong)]), "", "no se sabe cuál vale"),
        (files(&[("tp.wlk", good)]), "", "solo tp.wlk"),
        (files(&[("tp.rhai", "")]), "", "no tiene código"),
        (vec![("tp.rhai", importing("p").into()), ("p.rhai", b"// a\xf1o".into())], "", "UTF-8"),
        (files(&[("tp.rhai", &format!("{good}let = 1"))]), "0", "(tp.rhai:8:"),
        (files(&[("tp.rhai", &importing("../00/a/b/c/TP"))]), "0", "no está entre los archivos"),
    ]);
}

#[test]
fn a_script_counts_however_it_was_saved() {
    let saved =
        as_saved(&good()).into_iter().map(|(_, bytes)| (vec![("tp.rhai", bytes)], "10", ""));
    assert_marks(&saved.collect::<Vec<_>>());
}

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

#[test]
fn each_layout_names_its_students_in_spanish_order() {
    let (good, wrong) = (&good(), &wrong());
    type Layout<'a> = &'a [(&'a str, &'a str)];
    let layouts: [(Layout, &[&str]); 4] = [
        (
            &[
                ("Oca_1_assignsubmission_file_/tp.rhai", good),
                ("Oca_1_assignsubmission_onlinetext_/onlinetext.html", ""),
                ("Ñu_2_assignsubmission_file/", ""),
                ("Nu_3_assignsubmission_file/tp.rhai", good),
                ("Nu_4_assignsubmission_file/tp.rhai", wrong),
                ("__MACOSX/._a.rhai", ""),
            ],
            &["Nu (3)=10", "Nu (4)=4", "Ñu=", "Oca=10"],
        ),
        (
            &[
                ("tp/zorro_b_1_assignsubmission_file_a_b.rhai", STEP),
                (
                    "tp/zorro_b_1_assignsubmission_file_luz.rhai",
                    &format!("import \"a_b\"\n{LIGHT}"),
                ),
                ("tp/tarde.rhai", wrong),
                ("tp/Águila_2_assignsubmission_file_tp.pdf", ""),
            ],
            &["Águila=", "tarde=4", "zorro_b=10"],
        ),
        (
            &[
                ("tp/tp-oso/src/tp.rhai", good),
                ("tp/tp-oso/.git/a.rhai", wrong),
                ("tp/tp-pez/tp.rhai", wrong),
            ],
            &["tp-oso=10", "tp-pez=4"],
        ),
        (
            &[("oso.rhai.txt", good), ("oso.pdf", ""), ("pez.docx", ""), ("notas.csv", "")],
            &["oso=10", "pez="],
        ),
    ];
    for (files, expected) in layouts {
        let folder = Folder::new();
        folder.write("clase.zip", zipped(files.iter().copied()));
        assert_eq!(names_and_marks(&folder, "clase.zip"), expected);
        let mut zip = zip::ZipArchive::new(File::open(folder.path("clase.zip")).unwrap()).unwrap();
        zip.extract(folder.path("clase")).unwrap();
        let top = if folder.path("clase/tp/tp-oso").exists() { "clase/tp" } else { "clase" };
        assert_eq!(names_and_marks(&folder, top), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_in_any_encoding_gets_its_row_and_a_link_does_not_lead_outside() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("clase/Copia/léeme.md", ""), ("mia.rhai", &good())]);
    std::os::unix::fs::symlink("../../mia.rhai", folder.path("clase/Copia/tp.rhai")).unwrap();
    for (name, code) in [(&b"Mu\xa4oz"[..], good()), (b"Mu\xf1oz", wrong()), (b"Pe\xf1a", good())] {
        let student = folder.path("clase").join(std::ffi::OsStr::from_bytes(name));
        std::fs::create_dir(&student).unwrap();
        std::fs::write(student.join("tp.rhai"), code).unwrap();
    }
    assert_eq!(names_and_marks(&folder, "clase"), ["Copia=", "Muñoz=10", "Muñoz (2)=4", "Peña=10"]);
}

#[test]
fn a_huge_or_damaged_zip_fails_alone() {
    let fine = zipped([("tp.rhai", good())]);
    let mut altered = fine.clone();
    altered[60] ^= 0xff;
    let deep = (0..5).fold(fine.clone(), |inner, _| zipped([("a.zip", inner)]));
    let many = zipped((0..10_001).map(|n| (n.to_string(), "")));
    let huge = vec![b' '; 17 << 20];
    let with_video = zipped([("tp.rhai", good().as_bytes()), ("video.mp4", &huge)]);
    let class = [
        (fine[..fine.len() / 2].to_vec(), "", "dañado"),
        (altered, "", "dañado"),
        (deep, "", "uno dentro de otro"),
        (many, "", "más de 10000 archivos"),
        (zipped([("tp.rhai", &huge)]), "", "más de 16 MiB"),
        (with_video, "10", ""),
    ];
    assert_marks(&class.map(|(zip, mark, reason)| (vec![("tp.zip", zip)], mark, reason)));
    let folder = Folder::with(&[("tp.md", STATEMENT), ("clase.zip", "PK")]);
    folder.run(&["probar", "tp.md", "--solucion", "clase.zip"]).fails(2, "clase.zip: está dañado");
}

fn small_class() -> Folder {
    let folder = Folder::with(&[("tp.md", STATEMENT)]);
    let marked_up = good().replace("{ this.brillo }", "{ throw \"```\\n<b>\" }");
    folder.write(
        "clase.zip",
        zipped([
            ("Íbis/tp.rhai", wrong()),
            ("a;=1+1/tp.rhai", good()),
            ("=<i>[x](y)/tp.rhai", marked_up),
            ("con/tp.pdf", String::new()),
        ]),
    );
    folder
}

#[test]
fn each_format_has_the_mark_and_names_the_student() {
    let folder = small_class();
    let grade = |more: &[&str]| {
        folder.run(&[&["probar", "tp.md", "--solucion", "clase.zip"], more].concat())
    };
    grade(&[]).fails(1, "4 entregas de clase.zip, 1 sin nota");
    grade(&["--formato", "csv"]).fails(1, "\na;'=1+1,3,3,1,1,1,10,\n");
    grade(&["--formato", "junit"]).fails(1, "classname=\"Íbis: tp.md\"");
    let json = grade(&["--formato", "json"]).out;
    let rows = json.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
    let marks: Vec<_> = rows.map(|row| (row["nota"].as_f64(), row["motivo"] != "")).collect();
    assert_eq!(marks, [(Some(2.0), false), (Some(10.0), false), (None, true), (Some(4.0), false)]);
    let detail = grade(&["--entrega", "ibis"]).fails(1, "la solución de Íbis: nota 4");
    detail.fails(1, "después de:\n        >>> luz.subir(paso)\n");
    grade(&["--entrega", "nadie"]).fails(2, "ninguna entrega");
}

#[test]
fn the_report_keeps_text_as_text_and_never_replaces_an_edit() {
    let folder = small_class();
    let report = || folder.run(&["probar", ".", "--solucion", "clase.zip", "--informe", "i"]);
    report().fails(1, "están en i");
    let page = folder.read("i/Íbis.md");
    assert!(page.contains("**Nota: 4**") && page.contains(">>> luz.subir(paso)\n>>> luz.brillo()"));
    assert!(folder.read("i/_con.md").contains("Sin nota"));
    let marked_up = folder.read("i/=_i_[x](y).md");
    for event in pulldown_cmark::Parser::new(&marked_up) {
        use pulldown_cmark::{Event::*, Tag::Link};
        assert!(!matches!(event, Html(_) | InlineHtml(_) | Start(Link { .. })), "{marked_up}");
    }

    let workbook = File::open(folder.path("i/notas.xlsx")).unwrap();
    let (mut workbook, mut sheet) = (zip::ZipArchive::new(workbook).unwrap(), String::new());
    workbook.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut sheet).unwrap();
    let sheet = roxmltree::Document::parse(&sheet).unwrap();
    let cell = |name: &str| sheet.descendants().find(|it| it.attribute("r") == Some(name)).unwrap();
    let number = |name: &str| cell(name).first_element_child().and_then(|value| value.text());
    assert_eq!(["B2", "B3", "B4", "B5"].map(number), [Some("2"), Some("10"), None, Some("4")]);
    assert_eq!([cell("A2").attribute("t"), cell("B2").attribute("t")], [Some("s"), None]);

    folder.write("i/Íbis.md", page + "¡Bien!");
    folder.write("tp.md", STATEMENT.replace("3 puntos", "8 puntos"));
    report().fails(2, "Íbis.md");
    assert!(folder.read("i/Íbis.md").ends_with("¡Bien!"));
    assert!(folder.read("i/=_i_[x](y).md").contains("**Nota: 1**"));
    folder.write("i/notas.xlsx", "editada");
    report().fails(2, "notas.xlsx");
    assert_eq!(folder.read("i/notas.xlsx"), "editada");
}

#[test]
fn feedback_has_the_advice_that_is_sure() {
    let asking = "objeto o { fn f() { if dato.si() == true { 1 } else { 2 } }; fn g() { nadie } }";
    let folder = Folder::with(&[
        ("t.md", ">>> objeto dato { fn si() { true } }\n>>> o.f()\n1"),
        ("clase/ave.rhai", asking),
        ("clase/oso/a.rhai", "objeto o { fn f() { otro.f() } }"),
        ("clase/oso/b.rhai", "objeto otro { fn f() { 1 } }"),
    ]);
    folder.run(&["probar", "t.md", "--solucion", "clase", "--informe", "clase/i"]).fine();
    let page = folder.read("clase/i/ave.md");
    assert!(page.contains("Nota: 10") && page.contains("[booleano-redundante]"), "{page}");
    assert_eq!(page.matches("[nombre-desconocido]").count(), 1, "{page}");
    assert!(!folder.read("clase/i/oso.md").contains("Consejos"));
    assert!(folder.run(&["probar", "t.md", "--solucion", "clase"]).fine().contains("2 entregas"));
}
