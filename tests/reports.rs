//! The formats, the report's folder, the teacher's own marks and what goes back to Moodle.

#![allow(clippy::unwrap_used)]

#[path = "common/class.rs"]
mod class;
#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use std::fs::{self, File};
use std::io::Read;

use calamine::{Reader, Xlsx};
use class::{STATEMENT, good, wrong};
use run::{Folder, Ran, project};
use rust_xlsxwriter::{ExcelDateTime, Format};
use zipped::zipped;

#[test]
fn feedback_explains_a_failed_preparation_once() {
    let statement = "# Preparación\n>>> let a = nueva Ave()\n\n# Uno\n>>> 1\n1\n\n# Dos\n>>> 2\n2";
    let folder = Folder::with(&[("t.md", statement), ("s.rhai", "clase Abe { }")]);
    folder.run(&["probar", "t.md", "--solucion", "s.rhai", "--informe", "i"]).fails(1, "nota 0");
    let page = folder.read("i/s.md");
    assert_eq!(page.matches("esperado: (ningún error)").count(), 1, "{page}");
    assert!(page.contains("Falla igual que «Uno»"), "{page}");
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
fn what_is_no_statement_is_not_taken_for_one_in_another_encoding() {
    let folder = small_class();
    for arguments in [&["probar", "clase.zip"][..], &["probar", "tp.md", "clase.zip"]] {
        folder.run(arguments).fails(2, "pepita probar ENUNCIADO.md --solucion clase.zip");
    }
    folder.write("tp.docx", zipped([("word/document.xml", "")]));
    folder.run(&["probar", "tp.docx"]).fails(2, "tp.docx no es un archivo de texto");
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

#[test]
fn feedback_does_not_say_that_nothing_sends_a_method_that_the_statement_sends() {
    let birds = "clase Ave { fn volar(km) { km } }\n\
        objeto lola hereda Ave { fn volar() { 1 }; fn inicializar() { 2 }; fn tostring() { \"\" } }";
    let folder =
        Folder::with(&[("t.md", ">>> lola.volar() + lola.inicializar()\n3"), ("s.rhai", birds)]);
    folder.run(&["probar", "t.md", "--solucion", "s.rhai", "--informe", "i"]).fine();
    let page = folder.read("i/s.md");
    assert!(page.contains("tostring no se ejecuta solo"), "{page}");
    assert!(!page.contains("volar no redefine") && !page.contains("inicializar no se"), "{page}");
}

const DESIGN: &str = "Diseño (5 puntos)";
const WORKSHEET: &str = "\u{feff}Identificador,\"Nombre completo\",\"Número de ID\",Estado,Calificación,\
    \"Calificación máxima\",\"Última modificación (calificación)\"\n\
    \"Participante 72\",\"Rey, Luis\",5,Enviado,,\"50,00\",-\n\
    \"Participante 71\",\"Ana Paz\",6,Enviado,,\"50,00\",-\n\
    \"Participante 7\",\"No Vino\",7,\"Sin entrega\",\"1,00\",\"50,00\",-\n";

/// Ana passes every case and Luis earns 2 points of 5. Eva comes late.
fn moodle_class(statement: &str) -> Folder {
    let folder = Folder::with(&[("tp.md", statement), ("hoja.csv", WORKSHEET)]);
    let ana = ("Ana Paz_71_assignsubmission_file_/tp.rhai", good());
    folder
        .write("clase.zip", zipped([ana, ("Luis Rey_72_assignsubmission_file_tp.rhai", wrong())]));
    folder.write("tarde.zip", zipped([("Eva Sol_73_assignsubmission_file/tp.rhai", good())]));
    folder
}

fn report(folder: &Folder, class: &str, more: &[&str]) -> Ran {
    folder.run(&[&["probar", "tp.md", "--solucion", class, "--informe", "i"], more].concat())
}

type Sheet = Vec<Vec<String>>;

fn sheet(folder: &Folder, file: &str, name: &str) -> Sheet {
    let mut book: Xlsx<_> = calamine::open_workbook(folder.path(file)).unwrap();
    let cells = book.worksheet_range(name).unwrap();
    cells.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect()
}

/// What each student has under a title.
fn column(folder: &Folder, title: &str) -> Vec<String> {
    let rows = sheet(folder, "i/notas.xlsx", "Notas");
    let at = rows[0].iter().position(|its| its == title).unwrap();
    rows[1..].iter().map(|row| row[at].clone()).collect()
}

/// Saves the workbook with something typed for each student under each title, which may be new,
/// and with its rows in another order.
fn type_in(folder: &Folder, cells: &[(&str, &str, &str)]) {
    let mut marks = sheet(folder, "i/notas.xlsx", "Notas");
    for &(student, title, text) in cells {
        let at = marks[0].iter().position(|its| its == title).unwrap_or(marks[0].len());
        marks.iter_mut().for_each(|row| row.resize(row.len().max(at + 1), String::new()));
        marks[0][at] = title.to_owned();
        marks.iter_mut().find(|row| row[0] == student).unwrap()[at] = text.to_owned();
    }
    marks[1..].reverse();
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, rows) in [("Casos", sheet(folder, "i/notas.xlsx", "Casos")), ("Notas", marks)] {
        book.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows).unwrap();
    }
    book.save(folder.path("i/notas.xlsx")).unwrap();
}

fn feedback_zip(folder: &Folder) -> Vec<(String, String)> {
    let file = File::open(folder.path("i/devoluciones.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let read = |at| {
        let file = zip.by_index(at).unwrap();
        (file.name().unwrap().to_string(), std::io::read_to_string(file).unwrap())
    };
    (0..2).map(read).collect()
}

#[test]
fn what_the_teacher_types_survives_every_later_run() {
    let folder = moodle_class(&format!("{STATEMENT}\n# {DESIGN}\n\nLo lee tu docente.\n"));
    report(&folder, "tarde.zip", &[]).fine();
    report(&folder, "clase.zip", &["--planilla", "hoja.csv"]).fails(1, "lleva 2 de 10 puntos");
    assert_eq!(column(&folder, "Nota"), ["", "", ""]);

    type_in(
        &folder,
        &[
            ("Ana Paz", DESIGN, "3,5"),
            ("Ana Paz", "Comentario", "=Muy <b>prolijo</b>.\nOjo: sigue así."),
            ("Eva Sol", DESIGN, "6"),
            ("Eva Sol", "Legajo", "007"),
            ("Luis Rey", "Nota a mano", "6"),
        ],
    );
    let typed = fs::read(folder.path("i/notas.xlsx")).unwrap();
    report(&folder, "tarde.zip", &[]).fails(0, "dice «6», y ahí va un número de 0 a 5");
    report(&folder, "clase.zip", &["--formato", "csv"]).fails(1, "Ana Paz,3,3,1,1,1,8.5,\n");
    assert_eq!(column(&folder, "Nota"), ["8.5", "", "6"]);
    assert_eq!(column(&folder, "Legajo"), ["", "007", ""]);
    assert_eq!(fs::read(folder.path("i/notas-anterior-1.xlsx")).unwrap(), typed);
    assert!(!folder.path("i/notas-anterior-2.xlsx").exists());
    let page = folder.read("i/Ana Paz.md");
    assert!(page.contains("Nota: 8.5") && page.contains("Muy \\<b\\>prolijo"), "{page}");
    assert!(page.contains("> Ojo: sigue") && page.contains("(5 puntos): 3.5\n"), "{page}");
    assert!(!folder.read("i/Luis Rey.md").contains(DESIGN), "the mark is the teacher's own");
    assert!(folder.read("i/Eva Sol.md").contains("(5 puntos): sin corregir"));
    assert_eq!(
        feedback_zip(&folder)[0],
        ("Ana Paz_71_assignsubmission_file_/devolucion.md".into(), page)
    );
    assert!(folder.read("i/planilla.csv").contains("Ana Paz,6,Enviado,42.50,"));

    type_in(&folder, &[("Eva Sol", "Nota", "9"), ("Luis Rey", "Nota", "7")]);
    report(&folder, "tarde.zip", &[]).fine();
    assert_eq!(column(&folder, "Nota a mano"), ["", "9", "7"]);
    assert!(folder.read("i/Luis Rey.md").contains("Nota: 7"));
}

#[test]
fn a_late_student_is_added_and_one_whose_row_is_deleted_leaves() {
    let folder = moodle_class(&format!("<!-- pepita --solucion tp.rhai -->\n{STATEMENT}"));
    folder.write("correo/Olmo/tp.rhai", good());
    folder.write("tocaya/Ana Paz_9_assignsubmission_file/tp.rhai", wrong());
    for class in ["clase.zip", "correo", "tocaya"] {
        assert!(report(&folder, class, &[]).code < 2, "{class}");
    }
    assert_eq!(column(&folder, "Estudiante"), ["Ana Paz (71)", "Ana Paz (9)", "Luis Rey", "Olmo"]);
    assert_eq!(column(&folder, "Nota"), ["10", "4", "4", "10"]);
    type_in(&folder, &[("Olmo", "Clave (no editar)", ""), ("Olmo", "Estudiante", "")]);
    report(&folder, "tarde.zip", &[]).fails(0, "ya no están en notas.xlsx: Olmo");
    assert_eq!(column(&folder, "Estudiante")[2..], ["Eva Sol", "Luis Rey"]);
}

#[test]
fn a_late_file_that_could_be_anybody_s_is_not_added() {
    let folder = moodle_class(&format!("<!-- pepita --solucion tp.rhai -->\n{STATEMENT}"));
    folder.write("tp.rhai", good());
    report(&folder, "tarde.zip", &[]).fine();
    report(&folder, "tp.rhai", &[]).fails(2, "no dice de quién es");
    assert_eq!(column(&folder, "Estudiante"), ["Eva Sol"]);
}

#[test]
fn a_second_delivery_is_never_undone_in_silence() {
    let folder = moodle_class(STATEMENT);
    folder.write("otra.zip", zipped([("Luis Rey_72_assignsubmission_file/tp.rhai", good())]));
    report(&folder, "otra.zip", &[]).fine();
    report(&folder, "clase.zip", &[])
        .fails(1, "la reemplaza: Luis Rey (tenía el 100 % en los casos)");
    let both = report(&folder, "clase.zip", &["--solucion", "otra.zip"]);
    both.fails(1, "descarga 1/tp.rhai tendría 4 y descarga 2/tp.rhai tendría 10");
    assert_eq!(column(&folder, "Estudiante"), ["Ana Paz", "Luis Rey"]);
}

#[test]
fn the_figures_of_a_doubt_are_a_mark_only_if_they_count_everything() {
    let folder = Folder::with(&[
        ("tp.md", &format!("{STATEMENT}\n# {DESIGN}\n")),
        ("mas.md", "# El paso (10 puntos)\n>>> paso.cuanto()\n2\n"),
        ("c/dos/a.rhai", &good()),
        ("c/dos/b.rhai", &wrong()),
        ("c/rar/a.rhai", &wrong()),
        ("c/rar/final.rar", "Rar!"),
    ]);
    let versions = "a.rhai lleva 5 de 10 puntos y b.rhai lleva 2 de 10 puntos, sin contar Diseño";
    report(&folder, "c", &[]).fails(1, versions).fails(1, "lo demás lleva 2 de 10 puntos");
    assert!(folder.read("i/dos.md").contains(versions));
    assert!(column(&folder, "Motivo")[0].contains(versions));
    folder.write("sin-partes.md", STATEMENT);
    for statement in ["tp.md", "sin-partes.md"] {
        let points = "a.rhai lleva 5 de 5 puntos y b.rhai lleva 2 de 5 puntos";
        let ran = folder.run(&["probar", statement, "mas.md", "--solucion", "c"]);
        let ran = ran.fails(1, &format!("{points}, contando solo los casos de {statement}"));
        assert!(!ran.out.contains("tendría"), "{ran:?}");
    }
}

#[test]
fn what_was_typed_for_an_earlier_delivery_is_kept_and_pointed_at_until_it_is_changed() {
    let folder = Folder::with(&[
        ("tp.md", &format!("{STATEMENT}\n# {DESIGN}\n")),
        ("c/código/tp.rhai", &good()),
        ("c/igual/tp.rhai", &good()),
        ("c/otro pdf/tp.pdf", "uno"),
        ("c/pdf/tp.pdf", "uno"),
        ("c/sin notas/tp.rhai", &wrong()),
    ]);
    let again = [
        ("código/tp.rhai", good() + "// otro diseño"),
        ("igual/renombrado.rhai", good()),
        ("igual/renombrado.rhai~", wrong()),
        ("otro pdf/tp.pdf", "dos".to_owned()),
        ("pdf/tp.rhai", good()),
        ("sin notas/tp.rhai", good()),
    ];
    folder.write("nuevas.zip", zipped(again));
    let pointed_at = |class: &str| {
        let said = report(&folder, class, &[]).out;
        let rows = column(&folder, "Estudiante").into_iter().zip(column(&folder, "Motivo"));
        let rows = rows.filter(|(_, reason)| reason.starts_with("la entrega cambió"));
        let names: Vec<String> = rows.map(|(name, _)| name).collect();
        let told = said.split_once("Cambió la entrega de").map_or("", |(_, rest)| rest);
        assert!(names.iter().all(|name| told.contains(name)), "{said}");
        assert_eq!(names.is_empty(), told.is_empty(), "{said}");
        names.join(", ")
    };
    assert_eq!(pointed_at("c"), "");
    type_in(
        &folder,
        &[
            ("código", DESIGN, "4"),
            ("igual", DESIGN, "4"),
            ("otro pdf", "Nota a mano", "5"),
            ("pdf", "Nota a mano", "6"),
            ("sin notas", "Legajo", "7"),
        ],
    );
    for run in ["the new deliveries", "the same command again"] {
        assert_eq!(pointed_at("nuevas.zip"), "código, otro pdf, pdf", "{run}");
    }
    assert_eq!(column(&folder, "Nota"), ["9", "9", "5", "6", ""]);
    assert_eq!(pointed_at("c"), "", "the deliveries that they were typed for");
    assert_eq!(pointed_at("nuevas.zip"), "código, otro pdf, pdf");
    type_in(&folder, &[("código", "Comentario", "Revisado."), ("pdf", "Nota a mano", "")]);
    assert_eq!(pointed_at("nuevas.zip"), "otro pdf");
}

#[test]
fn a_copied_workbook_keeps_its_notice_until_the_row_is_changed() {
    for (how, before_copying, class) in [
        ("the same zip", None, "otra.zip"),
        ("only another student", None, "tarde.zip"),
        ("over a report that was there", Some("otra.zip"), "otra.zip"),
    ] {
        let folder = moodle_class(STATEMENT);
        folder.write("otra.zip", zipped([("Luis Rey_72_assignsubmission_file/tp.rhai", good())]));
        report(&folder, "clase.zip", &[]);
        type_in(&folder, &[("Luis Rey", "Nota a mano", "6")]);
        report(&folder, "otra.zip", &[]);
        fs::rename(folder.path("i"), folder.path("viejo")).unwrap();
        if let Some(class) = before_copying {
            report(&folder, class, &[]);
        }
        folder.write("i/notas.xlsx", fs::read(folder.path("viejo/notas.xlsx")).unwrap());
        let reason = || column(&folder, "Motivo").pop().unwrap();
        for _ in 0..2 {
            report(&folder, class, &[]).fails(0, "Cambió la entrega de Luis Rey, y sigue");
            assert!(reason().ends_with("para la anterior; nota puesta a mano"), "{how}");
        }
        type_in(&folder, &[("Luis Rey", "Comentario", "Revisado.")]);
        for _ in 0..2 {
            assert!(!report(&folder, class, &[]).out.contains("Cambió la entrega"), "{how}");
            assert_eq!(reason(), "nota puesta a mano", "{how}");
        }
    }
}

#[test]
fn a_copied_workbook_drops_the_remarks_on_cells_that_have_been_filled_in() {
    let folder = moodle_class(&format!("{STATEMENT}\n# {DESIGN}\n"));
    report(&folder, "clase.zip", &[]);
    type_in(&folder, &[("Ana Paz", DESIGN, "mucho")]);
    report(&folder, "clase.zip", &[]);
    type_in(&folder, &[("Ana Paz", DESIGN, "4"), ("Luis Rey", DESIGN, "4")]);
    fs::remove_file(folder.path("i/.pepita-informe")).unwrap();
    report(&folder, "tarde.zip", &[]);
    let reasons = column(&folder, "Motivo");
    assert_eq!([&reasons[0], &reasons[2]], ["", ""]);
}

#[test]
fn a_copied_row_has_no_mark_until_it_is_graded_with_the_new_cases() {
    let added = format!("{STATEMENT}\n# Otro caso\n>>> 1\n2\n");
    for (statement, is_outdated) in [(STATEMENT.to_owned(), false), (added, true)] {
        let folder = moodle_class(STATEMENT);
        report(&folder, "clase.zip", &[]);
        let before = column(&folder, "Nota")[0].clone();
        assert_ne!(before, "");
        let workbook = fs::read(folder.path("i/notas.xlsx")).unwrap();
        fs::remove_dir_all(folder.path("i")).unwrap();
        folder.write("i/notas.xlsx", workbook);
        folder.write("tp.md", statement);
        let ran = report(&folder, "tarde.zip", &[]);
        let said = ran.out + &ran.err;
        assert_eq!(said.contains("Falta volver a corregir"), is_outdated, "{said}");
        assert_eq!(column(&folder, "Nota")[0], if is_outdated { "" } else { &before });
    }
}

#[test]
fn a_typed_date_is_kept_and_is_no_mark() {
    let folder = moodle_class(STATEMENT);
    let mut book = rust_xlsxwriter::Workbook::new();
    let (sheet, date) = (book.add_worksheet(), ExcelDateTime::from_ymd(2027, 10, 7).unwrap());
    sheet.set_name("Notas").unwrap().write(1, 0, "Eva Sol").unwrap();
    sheet.write_row(0, 0, ["Estudiante", "Nota a mano"]).unwrap();
    sheet.write_with_format(1, 1, &date, &Format::new().set_num_format("d/m")).unwrap();
    folder.write("i/notas.xlsx", book.save_to_buffer().unwrap());
    report(&folder, "tarde.zip", &[]).fails(0, "dice «7/10/2027»");
    assert_eq!(column(&folder, "Nota a mano"), ["7/10/2027"]);
}

#[test]
fn a_file_that_was_saved_another_way_is_not_left_behind_in_silence() {
    let folder = moodle_class(STATEMENT);
    report(&folder, "clase.zip", &["--planilla", "hoja.csv"]).fails(1, "están en i");
    folder.write("i/notas.ods", "");
    report(&folder, "clase.zip", &[]).fails(1, "No se lee notas.ods");
    folder.write("i/planilla.csv", folder.read("i/planilla.csv").replace('\n', "\r\n"));
    type_in(&folder, &[("Luis Rey", "Nota a mano", "6")]);
    report(&folder, "clase.zip", &[]).fails(2, "alguien editó: planilla.csv");
}

#[test]
fn a_group_s_mark_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let folder = moodle_class(STATEMENT);
    let groups = [("Grupo A_2", good()), ("Los de atrás_1", wrong())];
    let groups = groups.map(|(who, code)| (format!("{who}_assignsubmission_file/tp.rhai"), code));
    folder.write("grupos.zip", zipped(groups));
    let sheet = |[a, b, c]: [&str; 3]| {
        format!(
            "\u{feff}Identificador,Nombre,Estado,Grupo,Calificación,Máxima\n\
             Participante 1,Ana,Enviado,Grupo A,{a},10\nParticipante 2,Eva,-,Grupo C,,10\n\
             Participante 3,Luis,Enviado,Grupo A,{b},10\nParticipante 4,Olmo,Enviado,Los_de_atrás,{c},10\n"
        )
    };
    folder.write("hoja.csv", sheet(["", "", ""]));
    report(&folder, "grupos.zip", &["--planilla", "hoja.csv"]).fails(1, "están en i");
    assert_eq!(folder.read("i/planilla.csv"), sheet(["10.00", "10.00", "4.00"]));
}

#[test]
fn a_mark_from_another_statement_is_not_passed_off_as_this_one_s() {
    let folder = moodle_class(STATEMENT);
    report(&folder, "tarde.zip", &[]).fine();
    folder.write("tp.md", format!("Prosa nueva.\n\n{STATEMENT}"));
    report(&folder, "clase.zip", &[]).fails(1, "2 entregas");
    assert_eq!(column(&folder, "Nota"), ["10", "10", "4"]);
    folder.write("tp.md", STATEMENT.replace("3 puntos", "8 puntos"));
    report(&folder, "clase.zip", &[])
        .fails(1, "Falta volver a corregir, con este enunciado, a Eva Sol");
    assert_eq!(column(&folder, "Nota"), ["10", "", "2"]);
    report(&folder, "clase.zip", &["--filtro", "a"]).fails(2, "--filtro");
}

#[test]
fn a_mark_by_hand_stays_with_a_corrected_statement_and_never_passes_to_another() {
    let folder = moodle_class(STATEMENT);
    report(&folder, "clase.zip", &["--planilla", "hoja.csv"]).fails(1, "están en i");
    type_in(&folder, &[("Luis Rey", "Nota a mano", "6")]);
    let grade = |file: &str, text: &str| {
        folder.write(file, text);
        folder.run(&["probar", file, "--solucion", "clase.zip", "--informe", "i"])
    };
    let stored = || {
        ["notas.xlsx", "planilla.csv", "devoluciones.zip", "Luis Rey.md", ".pepita-informe"]
            .map(|name| fs::read(folder.path(&format!("i/{name}"))).unwrap())
    };
    let longer = format!("{STATEMENT}\n# El paso\n>>> paso.cuanto()\n2\n");
    for (case, file, text) in [
        ("the same titles", "tp.md", &STATEMENT.replace("luz.", "faro.")),
        ("a small part", "tp.md", &"# Empieza apagada\n>>> luz.brillo()\n0".to_owned()),
        ("a sequel", "tp2.md", &longer),
    ] {
        let before = stored();
        grade(file, text).fails(2, "elegir otra carpeta");
        assert!(stored() == before, "{case}");
    }
    for (case, file, text) in [
        ("renamed", "final.md", STATEMENT),
        ("one more case", "final.md", &longer),
        (
            "new titles and an answer",
            "final.md",
            &longer.replace("# ", "# 1. ").replace('0', "0.0"),
        ),
    ] {
        grade(file, text).fails(1, "están en i");
        assert!(folder.read("i/planilla.csv").contains("Luis\",5,Enviado,30.00"), "{case}");
    }

    folder.write("j/notas.xlsx", fs::read(folder.path("i/notas.xlsx")).unwrap());
    folder.run(&["probar", "tp.md", "--solucion", "clase.zip", "--informe", "j"]).fine();
    assert!(folder.read("j/Luis Rey.md").contains("Nota: 6"));

    folder.write("k/notas.xlsx", fs::read(folder.path("j/notas.xlsx")).unwrap());
    folder.write("oculto.md", "# Nadie lo pasa\n>>> paso.cuanto()\n3\n");
    let more = ["probar", "tp.md", "oculto.md", "--solucion", "clase.zip", "--informe", "k"];
    let said = folder.run(&more).fails(1, "nota puesta a mano").out;
    assert!(!said.contains("Cambió la entrega") && !said.contains("da menos"), "{said}");
}

#[test]
fn the_worksheet_changes_only_its_marks_however_it_was_saved() {
    let folder = moodle_class(STATEMENT);
    let filled = |text: &str| {
        folder.write("hoja.csv", text);
        report(&folder, "clase.zip", &["--planilla", "hoja.csv"]).fails(1, "están en i");
        folder.read("i/planilla.csv")
    };
    let expected = "\u{feff}Identificador,Nombre completo,Número de ID,Estado,Calificación,\
        Calificación máxima,Última modificación (calificación)\n\
        Participante 72,\"Rey, Luis\",5,Enviado,20.00,\"50,00\",-\n\
        Participante 71,Ana Paz,6,Enviado,50.00,\"50,00\",-\n\
        Participante 7,No Vino,7,Sin entrega,\"1,00\",\"50,00\",-\n";
    assert_eq!(filled(WORKSHEET), expected);
    assert_eq!(
        filled(&format!("TP 1,,\r\n\r\n{},,,\r\n", WORKSHEET[3..].replace('\n', "\r\n"))),
        expected
    );
    let from_excel = "Identifier;Name;Grade;Maximum;Modified\nParticipant 72;Luis;;7,5\n";
    assert!(filled(from_excel).ends_with("\nParticipant 72,Luis,3.00,\"7,5\",\n"));
    assert_eq!(feedback_zip(&folder)[1].0, "Luis Rey_72_assignsubmission_file/devolucion.md");

    for (text, why) in [
        (WORKSHEET.replace("50,00", "Mal"), "no parece una hoja"),
        (WORKSHEET.replace("Participante 7", "Participante 8"), "nadie del informe"),
    ] {
        folder.write("hoja.csv", text);
        report(&folder, "clase.zip", &["--planilla", "hoja.csv"]).fails(2, why);
    }
    report(&folder, "clase.zip", &["--planilla", "i/notas.xlsx"]).fails(2, "no es un .csv");
}

#[test]
fn feedback_names_a_hidden_case_and_shows_nothing_of_it() {
    let folder = moodle_class(STATEMENT);
    let hidden =
        "<!-- pepita --oculto -->\n# Secreto\n>>> luz.subir(paso); luz.brillo() + 4240\n4242";
    folder.write("oculto.md", hidden);
    report(&folder, "clase.zip", &["oculto.md"]).fails(1, "Secreto (1 de 2)");
    let page = folder.read("i/Luis Rey.md");
    assert!(page.contains("✗ Secreto") && page.contains("esperado: 2"), "{page}");
    assert!(!page.contains("42"), "{page}");
}

/// A full disk leaves some files as an earlier run wrote them, and others missing.
#[test]
fn the_next_run_completes_a_report_that_was_cut_short() {
    let folder = moodle_class(STATEMENT);
    report(&folder, "clase.zip", &[]).fails(1, "están en i");
    let (page, workbook) =
        (folder.read("i/Luis Rey.md"), fs::read(folder.path("i/notas.xlsx")).unwrap());
    folder.write("tp.md", STATEMENT.replace("3 puntos", "8 puntos"));
    report(&folder, "clase.zip", &[]).fails(1, "están en i");
    folder.write("i/Luis Rey.md", page);
    folder.write("i/notas.xlsx", workbook);
    fs::remove_file(folder.path("i/Ana Paz.md")).unwrap();
    report(&folder, "clase.zip", &[]).fails(1, "están en i");
    assert_eq!(column(&folder, "Nota"), ["10", "2"]);
    assert!(
        folder.read("i/Luis Rey.md").contains("Nota: 2") && folder.path("i/Ana Paz.md").exists()
    );
}

#[test]
fn a_report_of_release_0_2_0_opens_whole() {
    let folder = moodle_class(STATEMENT);
    for file in fs::read_dir(project("tests/fixtures/report-0.2.0")).unwrap().map(Result::unwrap) {
        folder.write(&format!("i/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    let page = folder.read("i/Nogal.md");
    type_in(&folder, &[("Álamo", "Nota", "9")]);
    folder.write("otro.md", "# El paso\n>>> paso.cuanto()\n2");
    let other = folder.run(&["probar", "otro.md", "--solucion", "tarde.zip", "--informe", "i"]);
    other.fails(2, "elegir otra carpeta");
    report(&folder, "tarde.zip", &[]).fine();
    assert_eq!(column(&folder, "Estudiante"), ["Álamo", "Eva Sol", "Nogal", "Roble"]);
    assert_eq!(column(&folder, "Nota"), ["9", "10", "4", ""]);
    assert_eq!(column(&folder, "Se prende (3 puntos)"), ["1", "1", "0", ""]);
    assert!(column(&folder, "Motivo")[3].contains("solo tp.pdf"));
    assert_eq!(folder.read("i/Nogal.md"), page);
    let overridden = folder.read("i/Álamo.md");
    assert!(overridden.contains("Nota: 9") && overridden.contains("✓ Se prende"), "{overridden}");

    let again =
        ["Álamo_1", "Nogal_2"].map(|who| (format!("{who}_assignsubmission_file/tp.rhai"), good()));
    folder.write("otra.zip", zipped(again));
    type_in(&folder, &[("Nogal", "Comentario", "Falta subir.")]);
    report(&folder, "otra.zip", &[]).fails(0, "Cambió la entrega de Nogal, y sigue");
    assert_eq!(column(&folder, "Nota"), ["9", "10", "10", ""]);
    assert!(folder.read("i/Nogal.md").contains("Nota: 10"));
}
