//! Students' own tests: how they are found, shown and graded.

#![allow(clippy::unwrap_used)]

#[path = "common/class.rs"]
mod class;
#[path = "common/run.rs"]
mod run;
#[path = "common/zipped.rs"]
mod zipped;

use class::{files, rows};
use pepita::native::system::System;
use pepita::project::{Assignment, Project, Work};
use pepita::transcript::{Options, Rigour, Statement};
use run::{Folder, as_saved};

const STATEMENT: &str = "<!-- pepita --solucion tp.rhai --con mijo -->\n\
    # Preparación\n>>> ave.comer(mijo)\n\n# Come\n>>> ave.energia()\n20\n";
const GRADING: &str = "<!-- pepita --solucion tp.rhai --con mijo -->\n\
    # Pasan\n>>> :pruebas\ntrue\n\n\
    # Encuentran (3 puntos)\n>>> :pruebas bien.rhai\ntrue\n>>> :pruebas mal.rhai\nfalse\n";
const RIGHT: &str = "objeto ave {
  let propiedad energia = 0
  fn comer(comida) { this.energia += comida.calorias() }
}\n";
const WEAK: &str = "# Empieza sin energía\n>>> ave.energia()\n0\n";
const STRONG: &str = "# Come dos veces\n>>> ave.comer(mijo); ave.comer(mijo); ave.energia()\n40\n";
const MISTAKEN: &str = "# Se equivoca\n>>> ave.energia()\n7\n";

fn wrong() -> String {
    RIGHT.replace("+=", "=")
}

fn project(tests: &str) -> Folder {
    Folder::with(&[("tp/tp.md", STATEMENT), ("tp/tp.rhai", RIGHT), ("tp/pruebas.md", tests)])
}

#[test]
fn a_folder_shows_its_tests_apart_with_the_set_up_and_without_the_preparation() {
    let said = project(&format!("{WEAK}\n{STRONG}")).run(&["probar", "tp"]).fine();
    let expected =
        "✓ Come\n\nTus pruebas: 2 de 2 bien\n✓ Empieza sin energía\n✓ Come dos veces\n\n";
    assert!(said.starts_with(expected), "{said}");
}

#[test]
fn a_failing_test_fails_the_command_and_leaves_the_mark() {
    let folder = project(MISTAKEN);
    let ran = folder.run(&["probar", "tp"]).fails(1, "nota 10; falla 1 de tus pruebas");
    assert!(ran.out.contains("pruebas.md:2\n    >>> ave.energia()\n    esperado: 7"), "{ran:?}");
    folder.run(&["probar", "tp", "--formato", "json"]).fails(1, r#""caso":"Se equivoca""#);
    folder.run(&["probar", "tp", "--formato", "junit"]).fails(1, r#"name="Se equivoca""#);
}

#[test]
fn a_statement_that_is_named_gives_what_its_folder_gives() {
    let folder = project(MISTAKEN);
    folder.write("tp/mas/pruebas.md", WEAK);
    let inside = |arguments: &[&str]| {
        let mut command = folder.command(&[&["probar"], arguments].concat());
        command.current_dir(folder.path("tp"));
        run::run(command, "")
    };
    for arguments in [&["."][..], &["tp"], &["tp.md"], &["tp.md", "--solucion", "tp.rhai"]] {
        inside(arguments).fails(1, "Tus pruebas: 1 de 2 bien").fails(1, "falla 1 de tus pruebas");
    }
    inside(&["tp.md", "--filtro", "equivoca"]).fails(1, "esperado: 7");
}

#[test]
fn a_statement_among_other_things_takes_only_its_own_tests() {
    let folder = Folder::with(&[
        ("enunciado.md", STATEMENT),
        ("tp.rhai", RIGHT),
        ("pruebas.md", WEAK),
        ("otro.md", "<!-- pepita --solucion otro.rhai -->\n>>> uno()\n1\n"),
        ("otro.rhai", "fn uno() { 1 }"),
        ("pruebas-del-otro.md", ">>> uno() + 1\n2\n"),
        ("python/README.md", ">>> len('ab')\n2\n"),
    ]);
    let said = folder.run(&["probar", "enunciado.md"]).fine();
    assert!(said.contains("Tus pruebas: 1 de 1 bien\n✓ Empieza"), "{said}");
    folder.write("pruebas.md", MISTAKEN);
    folder.run(&["probar", "enunciado.md"]).fails(1, "Tus pruebas: 0 de 1 bien");
}

#[test]
fn transcripts_that_name_nothing_of_the_program_are_its_tests_only_in_its_own_folder() {
    let folder = Folder::with(&[
        ("enunciado.md", STATEMENT),
        ("tp.rhai", "import \"aves\""),
        ("aves.rhai", RIGHT),
        ("pruebas.md", WEAK),
        ("apuntes.md", "Un ave:\n\n>>> pepita.energia()\n100\n"),
        ("tp1.md", ">>> tom.velocidadMaxima()\n9\n"),
        ("python.txt", ">>> [n for n in range(2)]\n[0, 1]\n"),
    ]);
    folder.write("viejo.txt", b">>> len('a\xf1o')\n3\n");
    assert!(folder.run(&["probar", "enunciado.md"]).fine().contains("Tus pruebas: 1 de 1 bien"));
    folder.write("pruebas.md", ">>> ave..energia()\n0\n");
    folder.run(&["probar", "enunciado.md"]).fails(1, "Tus pruebas: 0 de 1 bien");
    project(">>> abe.energia()\n0\n").run(&["probar", "tp/tp.md"]).fails(1, "0 de 1 bien");
}

#[test]
fn a_test_that_is_named_with_its_statement_runs_once() {
    let folder = project(WEAK);
    folder.write("apuntes.md", "# Apuntes\n>>> pepita.energia() >= 0\ntrue\n");
    for arguments in [
        &["tp/tp.md", "tp/pruebas.md"][..],
        &["./tp/pruebas.md", "tp/tp.md"],
        &["tp", "tp/pruebas.md"],
        &["tp/tp.md", "tp/pruebas.md", "apuntes.md"],
    ] {
        let said = folder.run(&[&["probar"], arguments].concat()).fine();
        assert_eq!(said.matches("Empieza sin energía").count(), 1, "{arguments:?}: {said}");
        assert_eq!(said.contains("✓ Apuntes"), arguments.contains(&"apuntes.md"), "{said}");
    }
}

#[test]
fn a_filter_finds_a_test_alone() {
    let folder = project(&format!("{WEAK}\n{MISTAKEN}"));
    let filtered = |words| folder.run(&["probar", "tp", "--filtro", words]);
    assert_eq!(
        filtered("empieza").fine().trim(),
        "Tus pruebas: 1 de 1 bien\n✓ Empieza sin energía"
    );
    filtered("equivoca").fails(1, "esperado: 7");
    filtered("nada").fails(1, "no se encontró ningún caso");
    folder.write("tp/tp.rhai", "objeto ave {");
    filtered("empieza").fails(1, "no se cierra");
}

#[test]
fn tests_are_found_with_the_solution_spelt_out_and_alone_they_ask_for_it() {
    let folder = project(WEAK);
    let said = folder.run(&["probar", "tp", "--solucion", "./tp/tp.rhai"]).fine();
    assert!(said.contains("Tus pruebas: 1 de 1 bien"), "{said}");
    folder.run(&["probar", "tp/pruebas.md"]).fails(1, "agrega --solucion");
}

#[test]
fn a_test_that_runs_away_fails_alone() {
    let tests = format!("# Crece\n>>> let t = \"a\"; loop {{ t += t }}\n\n{WEAK}");
    project(&tests).run(&["probar", "tp"]).fails(1, "1 de 2 bien").fails(1, "✓ Empieza sin");
}

#[test]
fn tests_count_however_they_were_saved() {
    let clean = project(WEAK).run(&["probar", "tp"]).fine();
    for (how, bytes) in as_saved(WEAK) {
        let folder = project("");
        folder.write("tp/pruebas.md", bytes);
        assert_eq!(folder.run(&["probar", "tp"]).fine(), clean, "{how}");
    }
}

#[test]
fn of_two_programs_in_a_folder_a_test_goes_with_the_one_that_passes_it() {
    let folder = project(WEAK);
    folder.write("tp/otro.md", "<!-- pepita --solucion otro.rhai -->\n>>> uno()\n1\n");
    folder.write("tp/otro.rhai", "fn uno() { 1 }");
    assert_eq!(folder.run(&["probar", "tp"]).fine().matches("Empieza sin energía").count(), 1);
}

#[test]
fn tests_of_a_program_that_answers_nothing_asked_leave_its_zero() {
    let unrelated = [("tp.rhai", RIGHT), ("otro/tp.rhai", RIGHT), ("pruebas.md", WEAK)];
    let why = "no define nada de lo que se pide";
    class::assert_marks(
        class::STATEMENT,
        &[
            ("with tests", files(&unrelated), "0", why),
            ("without them", files(&unrelated[..1]), "0", why),
            ("right", class::script(&class::good()), "10", ""),
        ],
    );
}

fn teachers() -> Folder {
    Folder::with(&[("tp.md", GRADING), ("bien.rhai", RIGHT), ("mal.rhai", &wrong())])
}

#[test]
fn the_students_work_around_a_solution_is_not_its_tests() {
    let folder = teachers();
    folder.write("pruebas.md", STRONG);
    folder.write("repositorios/ana/pruebas.md", MISTAKEN);
    folder.run(&["probar", "tp.md", "--solucion", "bien.rhai", "--actualizar"]).fine();
    assert_eq!(folder.read("tp.md"), GRADING);
    folder.run(&["probar", "tp.md", "--solucion", "bien.rhai"]).fine();
}

#[test]
fn a_statement_grades_the_tests() {
    let folder = teachers();
    folder.pipe("1 + 1\n:guardar sesion.md\n").fine();
    let (session, wrong) = (folder.read("sesion.md"), wrong());
    let with = |more: &[(&'static str, &str)]| [files(&[("tp.rhai", RIGHT)]), files(more)].concat();
    let tests = |text: &str| with(&[("pruebas.md", text)]);
    let importing = STRONG.replace(">>> ", ">>> import \"aves\"\n>>> ");
    let with_double = STRONG.replace("mijo", "doble");
    let peeking = "# Espía\n>>> import \"bien\"\n";
    let old_encoding = vec![("pruebas.md", b"# A\xf1o\n>>> 1\n1\n".to_vec())];
    let class = [
        ("tests that find the mistake", tests(STRONG), "10", ""),
        ("tests that miss it", tests(WEAK), "2.5", ""),
        ("tests that always fail", tests(MISTAKEN), "0", "no da lo esperado"),
        ("no tests", with(&[]), "0", "no hay ninguna prueba"),
        ("only a saved session", tests(&session), "0", "no hay ninguna prueba"),
        ("only a statement", tests(STATEMENT), "0", "no hay ninguna prueba"),
        ("a test that reads the teacher's files", tests(peeking), "0", "no da lo esperado"),
        ("a wrong program", files(&[("tp.rhai", &wrong), ("p.txt", STRONG)]), "7.5", ""),
        ("no program", files(&[("pruebas.md", STRONG)]), "7.5", ""),
        ("an imported program", files(&[("aves.rhai", RIGHT), ("p.md", &importing)]), "10", ""),
        (
            "a helper that only the tests use",
            with(&[("d.rhai", "objeto doble { fn calorias() { 20 } }"), ("p.md", &with_double)]),
            "10",
            "",
        ),
        (
            "a copy of the teacher's solution",
            files(&[("tp.rhai", &wrong), ("bien.rhai", RIGHT), ("p.md", STRONG)]),
            "7.5",
            "",
        ),
        ("tests in an old encoding", [with(&[]), old_encoding].concat(), "", "pruebas.md"),
    ];
    for (n, (_, files, ..)) in class.iter().enumerate() {
        files.iter().for_each(|(name, bytes)| folder.write(&format!("c/{n:02}/{name}"), bytes));
    }
    let rows = rows(&folder.run(&["probar", "tp.md", "--solucion", "c", "--formato", "csv"]).out);
    assert_eq!(rows.len(), class.len());
    for ([_, mark, reason], (name, _, expected, words)) in rows.iter().zip(class) {
        assert!(mark == expected && reason.contains(words), "{name}: {mark} ({reason})");
    }
}

#[test]
fn the_student_is_told_which_test_fails_and_the_statement_is_not() {
    let folder = teachers();
    folder.write("tp.rhai", wrong());
    folder.write("pruebas.md", format!("{WEAK}\n{STRONG}"));
    folder.run(&["probar", "tp.md"]).fails(1, "obtenido: falla tu prueba «Come dos veces»");
    folder.write("tp.rhai", RIGHT);
    folder.write("tp.md", GRADING.replace("false", "?"));
    folder.run(&["probar", "tp.md", "--solucion", "tp.rhai", "--actualizar"]).fine();
    assert_eq!(folder.read("tp.md"), GRADING);
}

#[test]
fn with_hidden_cases_the_feedback_says_that_tests_are_missing_and_shows_no_hidden_file() {
    let folder = Folder::with(&[
        ("oculto.md", "<!-- pepita --oculto -->\n>>> import \"clave\"\n>>> :pruebas\ntrue\n"),
        ("clave.rhai", "objeto clave { fn valor() { 777 } }"),
        ("tp.md", STATEMENT),
        ("c/ana/tp.rhai", RIGHT),
        ("c/ana/pruebas.md", &format!("<!-- pepita --solucion tp.rhai -->\n{WEAK}")),
        ("c/luis/tp.rhai", RIGHT),
        ("c/luis/pruebas.md", ">>> import \"clave\"\n>>> clave.valor()\n0\n"),
    ]);
    folder.run(&["probar", "oculto.md", "tp.md", "--solucion", "c", "--informe", "notas"]);
    assert!(folder.read("notas/ana.md").contains("No se encontró ninguna: van en un archivo"));
    let page = folder.read("notas/luis.md");
    assert!(page.contains("Tus pruebas: 0 de 1") && !page.contains("777"), "{page}");
}

#[test]
fn a_script_that_does_not_load_is_an_error_and_not_a_mistake_found() {
    for (name, text) in [("mal.rhai", "objeto {{"), ("mal.rhai", "import \"falta\"")] {
        let folder = teachers();
        folder.write(name, text);
        folder.write("tp.rhai", RIGHT);
        folder.write("pruebas.md", WEAK);
        folder.run(&["probar", "tp.md"]).fails(1, "obtenido: error: no se puede");
    }
    Folder::new().pipe(":pruebas").fails(1, "solo sirve en un enunciado");
}

#[test]
fn the_feedback_has_the_tests_and_no_copy_of_the_statement() {
    let statement = "# Empieza\n>>> ave.energia()\n0\n";
    let folder = Folder::with(&[
        ("tp.md", statement),
        ("c/ana/tp.rhai", RIGHT),
        ("c/ana/consigna (1).md", statement),
        ("c/ana/pruebas.md", MISTAKEN),
        ("c/luis.rhai", RIGHT),
        ("c/luis.md", WEAK),
    ]);
    folder.run(&["probar", "tp.md", "--solucion", "c", "--informe", "notas"]).fine();
    let page = folder.read("notas/ana.md");
    assert!(page.contains("Nota: 10") && page.contains("0 de 1 bien\n\n- ✗ Se equivoca"), "{page}");
    assert!(folder.read("notas/luis.md").contains("Tus pruebas: 1 de 1 bien"));
}

#[test]
fn entries_become_a_test_that_passes() {
    let statement = Statement::read("tp.md".as_ref(), STATEMENT, Options::default()).unwrap();
    let (assignment, setup) = (&Assignment::new(vec![statement], None), System::setup());
    let mut project = Project { assignment, work: Work::default() };
    project.work.files.add("tp.rhai", Ok(RIGHT.into()));
    let test = |name: &str, entry: &str| project.new_test(&setup, name, &[entry.to_owned()]);
    let alone = test("El mijo", "mijo.calorias()").unwrap();
    assert_eq!(alone, "## El mijo\n\n```\n>>> mijo.calorias()\n20\n```\n");
    let prepared = test("Ya comió", "ave.energia()").unwrap();
    assert_eq!(prepared, "## Ya comió\n\n```\n>>> ave.comer(mijo)\n>>> ave.energia()\n20\n```\n");
    for (name, entry) in [(" ", "1"), ("Preparación", "1"), ("Vacía", ""), ("Mal", "nadie.vuela()")]
    {
        assert!(test(name, entry).is_err(), "{name}");
    }
    project.work.files.add("pruebas.md", Ok((alone + prepared.as_str()).into()));
    assert_eq!(project.verdict(&setup, Rigour::Checking).tests_passed(), 2);
}
