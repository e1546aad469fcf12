//! Which files are a student's program, and who the students are, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "common/class.rs"]
mod class;
#[path = "common/run.rs"]
mod run;
#[path = "common/seeded.rs"]
mod seeded;
#[path = "common/zipped.rs"]
mod zipped;

use std::fs::File;

use class::{
    LIGHT, STATEMENT, STEP, assert_marks, files, good, marks, names_and_marks, script, wrong,
};
use pepita::host::delivery::Delivery;
use pepita::project::download::{self, Label};
use proptest::prelude::*;
use proptest::sample::select;
use run::{Folder, as_saved};
use zipped::zipped;

#[test]
fn a_student_s_program_is_found_among_their_files() {
    let (good, wrong) = (&good(), &wrong());
    let importing = |path: &str| format!("import \"{path}\"\n{LIGHT}");
    let eager = LIGHT.replace("let brillo = 0", "let brillo = paso.cuanto() - 2");
    let class = LIGHT.replace("objeto luz", "clase Luz").replace("p.cu", "paso.cu");
    let beside =
        |code: &str, name, bytes: &[u8]| [script(code), vec![(name, bytes.to_vec())]].concat();
    assert_marks(
        STATEMENT,
        &[
            (
                "deep",
                files(&[("a/b/TP.RHAI.TXT", good), ("léeme.pdf", ""), (".a.rhai", wrong)]),
                "10",
                "",
            ),
            (
                "any spelling",
                files(&[("s/tp.rhai", &importing("..\\\\P\\\\AÑO")), ("p/an\u{303}o.rhai", STEP)]),
                "10",
                "",
            ),
            ("no import", files(&[("a.rhai", &eager), ("b.rhai", STEP)]), "10", ""),
            (
                "a circle",
                files(&[("a.rhai", &importing("b")), ("b.rhai", &format!("import \"a\"\n{STEP}"))]),
                "10",
                "",
            ),
            (
                "a parent",
                files(&[
                    ("a.rhai", &format!("objeto luz hereda Luz {{ }}\n{STEP}")),
                    ("b.rhai", &class),
                ]),
                "10",
                "",
            ),
            (
                "same variable",
                files(&[
                    ("a.rhai", &format!("{STEP}let p = 1")),
                    ("b.rhai", &format!("{LIGHT}let p = 2")),
                ]),
                "10",
                "",
            ),
            ("a copy", beside(good, "tp.zip", &zipped([("tp.rhai", good)])), "10", ""),
            (
                "zips",
                vec![("a.zip", zipped([("b.zip", zipped([("c\\tp.rhai", wrong)]))]))],
                "4",
                "",
            ),
            (
                "a draft's let",
                beside(&good.replace("-= 1", "-= n"), "a.rhai", b"let n = 1 +"),
                "10",
                "no se usó a.rhai",
            ),
            (
                "a constant",
                beside(&good.replace("{ 2 }", "{ N }"), "a.rhai", b"const N = 2"),
                "10",
                "",
            ),
            ("a note", beside(good, "a.rhai", b"El objeto luz no anda"), "10", "no se usó a.rhai"),
            (
                "broken trials",
                beside(good, "a.rhai", b"import \"tp\"\n>>> luz"),
                "10",
                "no se usó a.rhai",
            ),
            (
                "versions that agree",
                beside(good, "a.rhai", format!("{good}//").as_bytes()),
                "10",
                "no se usó",
            ),
            (
                "main is no better",
                beside(wrong, "main.rhai", good.as_bytes()),
                "",
                "main.rhai tendría 10 y tp.rhai tendría 4",
            ),
            (
                "a broken version",
                beside(good, "tp2.rhai", &good.as_bytes()[..60]),
                "",
                "no se sabe cuál vale",
            ),
            ("a broken part", beside(LIGHT, "a.rhai", &STEP.as_bytes()[..20]), "0", "(a.rhai:1:"),
            ("a syntax error", script(&format!("{good}let = 1")), "0", "(tp.rhai:8:"),
            ("another language", script("object luz { }"), "0", "(tp.rhai:1:"),
            ("nothing needed", script("objeto gato { }"), "0", "se pide: luz y paso"),
            (
                "another's file",
                script(&importing("../00/a/b/TP")),
                "4",
                "no está entre los archivos",
            ),
            ("no script", files(&[("tp.wlk", good)]), "", "solo tp.wlk"),
            ("no code", script("// nada"), "", "no tiene código"),
            ("old encoding", beside(&importing("p"), "p.rhai", b"// a\xf1o"), "", "UTF-8"),
            (
                "old encoding, not needed",
                beside(good, "p.rhai", b"// a\xf1o"),
                "10",
                "no se usó p.rhai",
            ),
            ("a rar", beside(wrong, "final.rar", b"Rar!"), "", "lo demás tendría 4"),
            ("a rar, not needed", beside(good, "final.rar", b"Rar!"), "10", ""),
        ],
    );
}

#[test]
fn the_file_that_the_statement_names_counts_unless_another_does_better() {
    let (good, wrong) = (&good(), &wrong());
    let two = |named: &str, other: &str| files(&[("TP.rhai", named), ("viejo/tp.rhai", other)]);
    assert_marks(
        &format!("<!-- pepita --solucion tp.rhai -->\n{STATEMENT}"),
        &[
            ("it does best", two(good, wrong), "10", "no se usó viejo/tp.rhai"),
            (
                "an untouched starter",
                two("objeto luz { }\nobjeto paso { }", good),
                "",
                "tendría 10",
            ),
            ("an empty starter", two("// aquí", good), "10", ""),
            ("another name", files(&[("entrega.rhai", good)]), "10", ""),
            ("two as near", files(&[("a/tp.rhai", good), ("b/tp.rhai", wrong)]), "", "cuál vale"),
        ],
    );
}

#[test]
fn functions_are_found_even_in_a_file_that_is_only_imported() {
    let (twice, main) = ("fn doble(n) { 2 * n }", "import \"b\"\nfn uno() { 1 }");
    assert_marks(
        ">>> doble(abs(uno()))\n2",
        &[
            ("imported", files(&[("a.rhai", main), ("b.rhai", twice)]), "10", ""),
            (
                "needed by a function",
                files(&[
                    ("a.rhai", "fn uno() { 1 }; fn doble(n) { por(n) }"),
                    ("b.rhai", "fn por(n) { 2 * n }"),
                ]),
                "10",
                "",
            ),
        ],
    );
}

#[test]
fn a_script_counts_however_it_was_saved() {
    let saved =
        as_saved(&good()).into_iter().map(|(how, it)| (how, vec![("tp.rhai", it)], "10", ""));
    assert_marks(STATEMENT, &saved.collect::<Vec<_>>());
}

#[test]
fn the_teacher_s_library_is_read_once_and_no_other_file_of_theirs_is() {
    let statement = "# Preparación\n>>> import \"pasos\"\n\n# Uno\n>>> luz.paso() === paso\ntrue";
    let light =
        |file: &str| format!("import \"{file}\"\nobjeto luz {{ const propiedad paso = paso }}");
    let folder = Folder::with(&[
        ("pasos.rhai", STEP),
        ("mia.rhai", &light("pasos")),
        ("clase/ana/src/tp.rhai", &light("Pasos")),
        ("clase/eva/tp.rhai", &light("pasos")),
        ("clase/eva/pasos.rhai", "objeto roto {"),
        ("clase/luis.rhai", "import \"mia\"\nobjeto x { }"),
    ]);
    let rows = marks(&folder, statement, "clase");
    assert_eq!(rows.iter().map(|[_, mark, _]| mark).collect::<Vec<_>>(), ["10", "10", "0"]);
    folder.write("tp.md", statement.replace("pasos", "mia"));
    folder.run(&["probar", "tp.md", "--solucion", "clase"]).fails(2, "un programa vacío pasa");
}

#[test]
fn each_statement_has_its_own_program_and_their_weights_add_up() {
    let folder = Folder::with(&[
        ("a.md", STATEMENT),
        ("b.md", "<!-- pepita --con pepita -->\n# Gato (5 puntos)\n>>> gato.ve()\npepita"),
        ("clase/ana/a.rhai", &wrong()),
        ("clase/ana/b.rhai", "objeto gato { fn ve() { pepita } }"),
        ("clase/eva/a.rhai", &good()),
        ("clase/eva/b.rhai", "objeto gato {"),
    ]);
    let ran = folder.run(&["probar", "a.md", "b.md", "--solucion", "clase", "--formato", "csv"]);
    ran.fails(1, "ana,3,4,1,0,1,1,7,\neva,3,4,1,1,1,0,5,\n");
}

#[test]
fn loose_scripts_are_one_student_only_if_they_are_parts_of_one_program() {
    let (good, wrong) = (&good(), &wrong());
    let importing = |path: &str| format!("import \"{path}\"\n{LIGHT}");
    let calling = &LIGHT.replace("p.cuanto", "paso.cuanto");
    let (in_folder, in_file) = (&importing("p/paso"), &importing("paso"));
    type Layout<'a> = &'a [(&'a str, &'a str)];
    let layouts: [(&str, Layout, &[&str]); 8] = [
        ("imports from a folder", &[("luz.rhai", in_folder), ("p/paso.rhai", STEP)], &["luz=10"]),
        ("needs", &[("luz.rhai", calling), ("paso.rhai", STEP)], &["luz=10"]),
        (
            "with trials",
            &[("a.rhai", "import \"luz\""), ("luz.rhai", in_file), ("paso.rhai", STEP)],
            &["luz=10"],
        ),
        ("one main", &[("a.rhai", wrong), ("main.rhai", good)], &["a=4", "main=10"]),
        ("imports a whole one", &[("a.rhai", good), ("b.rhai", "import \"a\"")], &["a=10", "b="]),
        (
            "another's part",
            &[("a.rhai", calling), ("b.rhai", in_file), ("paso.rhai", STEP)],
            &["a=4", "b=10"],
        ),
        (
            "a shared part",
            &[("a.rhai", in_file), ("b.rhai", in_file), ("paso.rhai", STEP)],
            &["a=10", "b=10"],
        ),
        ("folders", &[("a/tp.rhai", calling), ("b/tp.rhai", STEP)], &["a=4", "b=0"]),
    ];
    for (name, files, expected) in layouts {
        let folder = Folder::new();
        files.iter().for_each(|(name, code)| folder.write(&format!("tp/{name}"), code));
        folder.write("tp.zip", zipped(files.iter().copied()));
        assert_eq!(names_and_marks(&folder, "tp"), expected, "{name}");
        assert_eq!(names_and_marks(&folder, "tp.zip"), expected, "{name}");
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
    assert!(marks(&folder, STATEMENT, "clase.zip")[0][2].contains("dos archivos distintos"));
}

#[test]
fn each_layout_names_its_students_in_spanish_order() {
    let (good, wrong) = (&good(), &wrong());
    type Layout<'a> = &'a [(&'a str, &'a str)];
    let layouts: [(Layout, &[&str]); 7] = [
        (
            &[("Work/Files/Ana/v 1/main.rhai", wrong), ("Work/Files/Eva/v 1/tp.rhai", good)],
            &["Ana=4", "Eva=10"],
        ),
        (
            &[
                ("Ana_1_assignsubmission_file/a.rhai", LIGHT),
                ("Ana_1_assignsubmission_file/b.rhai", STEP),
            ],
            &["Ana=10"],
        ),
        (
            &[
                ("TP_1_lrey_attempt_2026-10-01-10-00-00.txt", ""),
                ("TP_1_lrey_attempt_2026-10-01-10-00-00_a_b.rhai", STEP),
                (
                    "TP_1_lrey_attempt_2026-10-01-10-00-00_main.rhai",
                    &format!("import \"a_b\"\n{LIGHT}"),
                ),
                ("TP_1_apaz_attempt_2026-10-01-11-00-00_tp.rhai", wrong),
            ],
            &["apaz=4", "lrey=10"],
        ),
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
        assert_eq!(names_and_marks(&folder, "clase"), expected);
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
        ("cut", fine[..fine.len() / 2].to_vec(), "", "dañado"),
        ("altered", altered, "", "dañado"),
        ("deep", deep, "", "uno dentro de otro"),
        ("many", many, "", "más de 10000 archivos"),
        ("huge", zipped([("tp.rhai", &huge)]), "", "más de 16 MiB"),
        ("with a video", with_video, "10", ""),
    ];
    assert_marks(
        STATEMENT,
        &class.map(|(name, zip, mark, why)| (name, vec![("tp.zip", zip)], mark, why)),
    );
    let folder = Folder::with(&[("tp.md", STATEMENT), ("clase.zip", "PK")]);
    folder.run(&["probar", "tp.md", "--solucion", "clase.zip"]).fails(2, "clase.zip: está dañado");
}

#[test]
fn the_page_s_download_is_one_student_with_their_name() {
    let mut own = Delivery::default();
    for (name, text) in [("tp.md", ">>> 1\n1"), ("luz.rhai", LIGHT), ("lib/paso.rhai", STEP)] {
        own.add(name, Ok(text.into()));
    }
    let zip = |name: Option<&str>| {
        download::write(&Label::new(vec!["tp.md".into()], name.map(Into::into)), &own).unwrap()
    };
    let folder = Folder::new();
    folder.write("clase/tp.zip", zip(Some("Ana Paz")));
    folder.write("clase/tp (1).zip", zip(None));
    folder.write("clase/Eva Sol_7_assignsubmission_file/tp.zip", zip(Some("Evita")));
    assert_eq!(names_and_marks(&folder, "clase/tp.zip"), ["Ana Paz=10"]);
    assert_eq!(names_and_marks(&folder, "clase"), ["Ana Paz=10", "Eva Sol=10", "tp (1)=10"]);
}

#[test]
fn a_zip_s_names_are_in_code_page_850() {
    let mut zip = zipped([("XXXrsula/tp.rhai", good()), ("Eva/tp.rhai", wrong())]);
    while let Some(at) = zip.windows(3).position(|bytes| bytes == b"XXX") {
        zip[at..at + 3].copy_from_slice(b"./\xe9");
    }
    let folder = Folder::new();
    folder.write("clase.zip", zip);
    assert_eq!(names_and_marks(&folder, "clase.zip"), ["Eva=4", "Úrsula=10"]);
}

#[test]
fn nothing_is_dropped_without_a_row_or_a_line() {
    let folder = Folder::with(&[
        ("tp.md", STATEMENT),
        ("clase/ana.rhai", &format!("import \"paso\"\n{LIGHT}")),
        ("clase/paso.rhai", STEP),
        ("clase/eva.txt", &good()),
        ("clase/Luis_3_assignsubmission_onlinetext/onlinetext.html", "<p>objeto luz</p>"),
    ]);
    let ran = folder.run(&["probar", "tp.md", "--solucion", "clase"]);
    ran.fails(1, "ana incluye paso.rhai").fails(1, "entrega: eva.txt").fails(1, "texto en línea");
}

#[test]
fn what_may_be_one_student_s_folder_says_that_it_was_read_as_a_class() {
    let folder = Folder::with(&[
        ("tp.md", &format!("<!-- pepita --solucion tp.rhai -->\n{STATEMENT}")),
        ("parts/luz.rhai", LIGHT),
        ("parts/paso.rhai", STEP),
        ("versions/tp.rhai", &good()),
        ("versions/viejo.rhai", &wrong()),
        ("class/ana.rhai", &good()),
        ("class/luis.rhai", &wrong()),
    ]);
    for (given, says) in [("parts", true), ("versions", true), ("class", false)] {
        let out = folder.run(&["probar", "tp.md", "--solucion", given]).out;
        assert_eq!(out.contains(&format!("{given} se leyó como un curso")), says, "{out}");
    }
}

#[test]
fn a_game_keeps_its_pictures_and_sounds_and_has_no_mark_if_one_is_too_large() {
    let game = |music: Vec<u8>| {
        let code = good()
            .replace("{ this.brillo }", "{ escenario.musica(\"Tema.MP3\"); 0 + this.brillo }");
        vec![("tp.rhai", code.into_bytes()), ("tema.mp3", music)]
    };
    let music = std::fs::read(run::project("tests/fixtures/tone.mp3")).unwrap();
    assert_marks(
        STATEMENT,
        &[("fits", game(music), "10", ""), ("too large", game(vec![0; 17 << 20]), "", "16 MiB")],
    );
}

#[test]
fn a_zip_is_reviewed_student_by_student() {
    let folder = Folder::new();
    let asking = "fn f(x) { if x.si() == true { 1 } else { 2 } }";
    folder.write("c.zip", zipped([("ana/tp.rhai", asking), ("eva/tp.rhai", "objeto o {")]));
    let ran = folder.run(&["revisar", "c.zip"]).fails(1, "[booleano-redundante]");
    ran.fails(1, "c.zip/ana/tp.rhai:1").fails(1, "c.zip/eva/tp.rhai:1");
}

/// What a student may hand in, as the files in their folder.
fn works() -> Vec<Vec<(&'static str, String)>> {
    vec![
        vec![("tp.rhai", good())],
        vec![("main.rhai", wrong())],
        vec![("tp.rhai", good() + "luz.subir(paso)")],
        vec![("tp.rhai", LIGHT.to_owned())],
        vec![("tp.rhai", LIGHT.to_owned()), ("p.rhai", STEP.to_owned())],
        vec![("tp.rhai", wrong()), ("tp2.rhai", good())],
        vec![("tp.rhai", good()[..80].to_owned())],
    ]
}

const UNRELATED: &[(&str, &str)] = &[
    ("notas.rhai", "Profe: el objeto luz no me salió."),
    ("main.rhai", "print(luz.brillo())"),
    ("main.rhai", "objeto gato { fn m() { 3"),
    ("otro/tp.rhai", "objeto gato { }\nlet p = 1 / 0"),
    ("cuentas.rhai", "fn brillo() { luz.subir(paso) }\nlet luz2 = brillo()"),
];

proptest! {
    #![proptest_config(seeded::config(40))]

    #[test]
    fn an_unrelated_script_or_another_student_changes_nobody_s_mark(
        class in prop::collection::vec((select(works()), any::<bool>()), 3..6),
        (stray, text) in select(UNRELATED),
        place in select(&["", "e0/", "e1/"][..]),
        wrapper in select(&["", "TP 1/Entregas/"][..]),
        comment in select(&["", "<!-- pepita --solucion tp.rhai -->\n"][..]),
    ) {
        let mut files: Vec<(String, String)> = Vec::new();
        for (n, (work, is_loose)) in class.iter().enumerate() {
            match &work[..] {
                [(_, code)] if *is_loose => files.push((format!("e{n}.rhai"), code.clone())),
                _ => files.extend(work.iter().map(|(name, code)| (format!("e{n}/{name}"), code.clone()))),
            }
        }
        let (folder, statement) = (Folder::new(), format!("{comment}{STATEMENT}"));
        let marks_of = |files: &[(String, String)]| {
            folder.write("c.zip", zipped(files.iter().map(|(name, code)| (format!("{wrapper}{name}"), code))));
            let rows = marks(&folder, &statement, "c.zip").into_iter();
            rows.map(|[name, mark, _]| (name, mark)).collect::<Vec<_>>()
        };
        let last = format!("e{}", class.len() - 1);
        let fewer: Vec<_> = files.iter().filter(|(name, _)| !name.starts_with(&last)).cloned().collect();
        let before = marks_of(&fewer);
        prop_assert_eq!(before.len(), class.len() - 1);
        let stray = format!("{place}{stray}");
        let is_a_folder = place.is_empty() || files.iter().any(|(name, _)| name.starts_with(place));
        if is_a_folder && files.iter().all(|(name, _)| *name != stray) {
            files.push((stray, text.to_owned()));
        }
        let after = marks_of(&files);
        prop_assert!(before.iter().all(|row| after.contains(row)), "{before:?} became {after:?}");
    }
}
