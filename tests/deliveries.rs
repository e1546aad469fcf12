//! A class as it is delivered, its marks and its reports, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "common/class.rs"]
mod class;
#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use std::fs::File;
use std::io::Read;

use class::{LIGHT, STATEMENT, STEP, assert_marks, files, good, marks, names_and_marks, wrong};
use run::{Folder, as_saved};
use zipped::zipped;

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
        (
            files(&[
                ("a.rhai", &format!("{STEP}let p = 1")),
                ("b.rhai", &format!("{LIGHT}let p = 2")),
            ]),
            "10",
            "",
        ),
        (
            files(&[
                ("a.rhai", &format!("objeto luz hereda Luz {{ }}\n{STEP}")),
                ("b.rhai", &LIGHT.replace("objeto luz", "clase Luz").replace("p.cu", "paso.cu")),
            ]),
            "10",
            "",
        ),
        (files(&[("a.rhai", "let luz = 1"), ("b.rhai", "let luz = 2")]), "", "definen luz"),
        (files(&[("tp.rhai", good), ("pruebas.rhai", "import \"tp\"\n>>> luz")]), "10", ""),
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
fn feedback_explains_a_failed_preparation_once() {
    let statement = "# Preparación\n>>> let a = nueva Ave()\n\n# Uno\n>>> 1\n1\n\n# Dos\n>>> 2\n2";
    let folder = Folder::with(&[("t.md", statement), ("s.rhai", "clase Abe { }")]);
    folder.run(&["probar", "t.md", "--solucion", "s.rhai", "--informe", "i"]).fails(1, "nota 0");
    let page = folder.read("i/s.md");
    assert_eq!(page.matches("esperado: (ningún error)").count(), 1, "{page}");
    assert!(page.contains("Falla igual que «Uno»"), "{page}");
}

#[test]
fn one_program_in_several_files_is_one_student() {
    let (good, importing) = (&good(), &format!("import \"p/paso\"\n{LIGHT}"));
    let calling = &LIGHT.replace("p.cuanto", "paso.cuanto");
    type Layout<'a> = &'a [(&'a str, &'a str)];
    let layouts: [(Layout, &[&str]); 7] = [
        (&[("luz.rhai", importing), ("p/paso.rhai", STEP), ("informe.pdf", "")], &["tp=10"]),
        (&[("main.rhai", "import \"a\""), ("a.rhai", good), ("viejo.rhai", good)], &["tp=10"]),
        (&[("luz.rhai", calling), ("paso.rhai", STEP)], &["tp=10"]),
        (&[("luz.rhai", good), ("pruebas.rhai", "import \"luz\"\nluz.bajar()")], &["tp=10"]),
        (&[("a.rhai", good), ("main.rhai", good)], &["a=10", "main=10"]),
        (&[("a.rhai", good), ("b.rhai", "import \"a\"")], &["a=10", "b=0"]),
        (&[("a/tp.rhai", calling), ("b/tp.rhai", STEP)], &["a=4", "b=0"]),
    ];
    for (files, expected) in layouts {
        let folder = Folder::new();
        files.iter().for_each(|(name, code)| folder.write(&format!("tp/{name}"), code));
        folder.write("tp.zip", zipped(files.iter().copied()));
        assert_eq!(names_and_marks(&folder, "tp"), expected);
        assert_eq!(names_and_marks(&folder, "tp.zip"), expected);
    }
}

#[test]
fn two_files_of_one_name_leave_only_their_student_without_a_mark() {
    let (good, wrong) = (&good(), &wrong());
    let mut zip = zipped([
        ("a/tp.rhai", good),
        ("a/tp.TWIN", wrong),
        ("b/tp.rhai", good),
        ("c/tp.rhai", good),
        ("c\\tp.rhai", wrong),
        ("d/tp.rhai", wrong),
        ("b/tp.TWIN", good),
    ]);
    // The library would not write a name twice.
    while let Some(at) = zip.windows(4).position(|bytes| bytes == b"TWIN") {
        zip[at..at + 4].copy_from_slice(b"rhai");
    }
    let folder = Folder::new();
    folder.write("clase.zip", zip);
    assert_eq!(names_and_marks(&folder, "clase.zip"), ["a=", "b=10", "c=", "d=4"]);
    assert!(marks(&folder, "clase.zip")[0][2].contains("dos archivos distintos"));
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
