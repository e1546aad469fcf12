//! `pepita probar --huecos`.

#[path = "common/run.rs"]
mod run;

use run::{Folder, Ran, pepita, project};

fn search(program: &str, cases: &str) -> Ran {
    let folder = Folder::with(&[("tp.rhai", program), ("p.md", cases)]);
    folder.run(&["probar", "p.md", "--solucion", "tp.rhai", "--huecos"])
}

#[test]
fn a_gap_has_its_place_and_its_line_and_goes_once_a_case_covers_it() {
    let program = "objeto ave {\n  fn cansada(e) { e < 50 }\n}\n";
    let cases = ">>> ave.cansada(49)\ntrue\n";
    assert_eq!(
        search(program, cases).fails(1, "").out,
        "tp.rhai:2  con <= en vez de <, ningún caso falla\n  fn cansada(e) { e < 50 }\n\
         1 hueco, entre 3 cambios en tp\n"
    );
    let said = search(program, &format!("{cases}>>> ave.cansada(50)\nfalse\n")).fine();
    assert!(said.starts_with("ningún hueco"), "{said}");
}

#[test]
fn each_kind_of_change_is_tried() {
    let kinds = [
        ("an operator", "x * x", "1", "1", "con / en vez de *"),
        ("an assignment", "let n = x; n += x; n", "0", "0", "con -= en vez de +="),
        ("a number", "x.take(7).len()", "[3]", "1", "con 8 en vez de 7"),
        ("a limit", "x.between(1, 9)", "1", "true", "con 0 en vez de 1"),
        ("a condition", "if x.is_empty() { \"a\" } else { \"b\" }", "[]", "\"a\"", "con true en"),
        ("min for max", "x.max()", "[3]", "3", "con min en vez de max"),
        ("some for all", "x.all(|it| it)", "[true]", "true", "con some en vez de all"),
        ("a statement", "x.clear(); \"a\"", "[3]", "\"a\"", "sin x.clear(), ningún"),
    ];
    for (kind, body, argument, answer, finding) in kinds {
        let ran = search(&format!("fn f(x) {{ {body} }}"), &format!(">>> f({argument})\n{answer}"));
        assert!(ran.code == 1 && ran.out.contains(finding), "{kind}: {ran:?}");
    }
}

#[test]
fn a_method_that_no_case_runs_is_one_finding() {
    let program = "objeto o {\nfn a() { \"a\" }\nfn b(x) {\nif x > 1 { 2 }\nelse { x + 3 }\n}\n}";
    let ran = search(program, ">>> o.a()\n\"a\"").fails(1, "tp.rhai:3  ningún caso ejecuta o.b(x)");
    ran.fails(1, "1 hueco,");
    search(program, ">>> o\no")
        .fails(1, "ningún caso ejecuta los métodos de o\n")
        .fails(1, "1 hueco,");
}

#[test]
fn changes_that_cannot_matter_or_never_end_are_no_findings() {
    let bodies = [
        ("a loop", "let n = x - x\nwhile n != x {\nn += 1\n}\nn"),
        ("a print", "print(x + 1)\nif x > 0 { print(2) }\nx"),
        ("a neutral operand", "x * 1 + 0"),
        ("a value that nobody reads", "let y = x + 5\nx"),
    ];
    for (what, body) in bodies {
        let ran = search(&format!("fn f(x) {{\n{body}\n}}"), ">>> f(3)\n3");
        assert_eq!(ran.code, 0, "{what}: {ran:?}");
    }
    search(
        "fn mayor(a, b) { if a > b { a } else { b } }",
        ">>> [mayor(1, 2), mayor(4, 3)]\n[2, 4]",
    )
    .fine();
}

#[test]
fn it_looks_in_imported_files_and_counts_a_folder_s_tests() {
    let folder = Folder::with(&[
        ("tp/tp.md", "<!-- pepita --solucion tp.rhai -->\n>>> o.a()\n1\n"),
        ("tp/tp.rhai", "import \"o\""),
        ("tp/o.rhai", "objeto o {\nfn a() { 1 }\nfn b() { 2 }\n}"),
    ]);
    folder.run(&["probar", "tp/tp.md", "--huecos"]).fails(1, "o.rhai:3  ningún caso ejecuta o.b()");
    folder.write("tp/pruebas.md", ">>> o.b()\n2\n");
    for path in ["tp", "tp/tp.md"] {
        assert!(folder.run(&["probar", path, "--huecos"]).fine().contains("entre 2 cambios"));
    }
}

#[test]
fn it_needs_one_solution_that_passes() {
    search("fn f() { 1 }", ">>> f()\n2").fails(1, "primero tienen que pasar todos los casos");
    let folder = Folder::with(&[
        ("p.md", ">>> f()\n1"),
        ("a.rhai", "fn f() { 1 }"),
        ("b.rhai", "fn f() { 2 }"),
    ]);
    folder.run(&["probar", "p.md", "--huecos"]).fails(2, "falta --solucion");
    folder.run(&["probar", "p.md", "--solucion", ".", "--huecos"]).fails(2, "una sola solución");
}

#[test]
fn these_bundled_exercises_have_no_gaps() {
    for name in ["pepita-1", "referencias", "colecciones", "errores", "clases", "herencia"] {
        let [statement, solution] =
            [format!("ejercicios/{name}.md"), format!("soluciones/{name}.rhai")]
                .map(|file| project(&format!("scripts/{file}")));
        pepita(&["probar", &statement, "--solucion", &solution, "--huecos"]).fine();
    }
}

#[test]
fn the_model_tests_of_the_exercise_on_tests_have_none_either() {
    let [tests, solution] =
        ["mis-pruebas.md", "pruebas.rhai"].map(|it| project(&format!("scripts/soluciones/{it}")));
    pepita(&["probar", &tests, "--solucion", &solution, "--huecos"]).fine();
}

#[test]
fn the_guide_shows_what_its_example_gives() {
    let guide = std::fs::read_to_string(project("docs/guia.md")).unwrap();
    let (_, section) = guide.split_once("## Escribir pruebas").unwrap();
    let blocks = |language: &str| -> Vec<&str> {
        let fenced = section.split("```").skip(1).step_by(2);
        fenced.filter_map(|block| block.strip_prefix(language)).map(str::trim_start).collect()
    };
    let (tests, said) = (blocks("markdown"), blocks("text"));
    let folder = Folder::with(&[("aves.rhai", blocks("rhai")[0]), ("pruebas.md", tests[0])]);
    let command = ["probar", "pruebas.md", "--solucion", "aves.rhai", "--huecos"];
    assert_eq!(folder.run(&command[..4]).fine(), said[0]);
    assert_eq!(folder.run(&command).out, said[1]);
    folder.write("pruebas.md", tests[..2].join("\n"));
    assert!(folder.run(&command).fine().starts_with("ningún hueco"));
}

#[test]
fn a_fish_that_swims_wrong_fails_its_case() {
    let solution = std::fs::read_to_string(project("scripts/soluciones/peces.rhai")).unwrap();
    let mistakes = [
        ("No sale del agua", "escenario.alto())", "9999)"),
        ("Nada con las flechas", "this.nadar(1, 0)", "this.nadar(1, 1)"),
    ];
    for (case, right, wrong) in mistakes {
        let folder = Folder::with(&[("tp.rhai", &solution.replace(right, wrong))]);
        let statement = project("scripts/ejercicios/peces.md");
        let ran = folder.run(&["probar", &statement, "--solucion", "tp.rhai", "--filtro", case]);
        ran.fails(1, &format!("✗ {case}"));
    }
}

#[test]
fn a_question_about_the_design_notices_a_change_too() {
    let program = "clase A { fn m() { } }\nobjeto b hereda A { fn m() { super.m() } }";
    search(program, "# Anda\n>>> b.m()\n\n# Usa super\n>>> :usa b.m super\ntrue\n").fine();
}

#[test]
fn an_absolute_value_has_no_edge_to_test() {
    search("fn f(x) { if x < 0 { -x } else { x } }", ">>> [f(-1), f(1)]\n[1, 1]\n").fine();
}

#[test]
fn a_session_that_was_saved_before_a_fix_is_no_obstacle() {
    let statement = "<!-- pepita --solucion tp.rhai -->\n>>> f()\n2\n";
    let folder = Folder::with(&[("tp.md", statement), ("tp.rhai", "fn f() { 1 }")]);
    folder.pipe(":cargar tp.rhai\nf()\n:guardar sesion.md\n").fine();
    folder.write("tp.rhai", "fn f() { 2 }");
    assert!(folder.run(&["probar", ".", "--huecos"]).fine().starts_with("ningún hueco"));
}

#[test]
fn an_early_return_of_the_larger_has_no_edge_to_test_but_needs_both_ways() {
    let both_ways = ">>> [f(1, 2), f(4, 3)]\n[2, 4]\n";
    for ending in ["b", "return b"] {
        let program = format!("fn f(a, b) {{ if a >= b {{ return a }}; {ending} }}");
        search(&program, both_ways).fine();
        search(&program, ">>> f(4, 3)\n4\n").fails(1, "con true en vez de a >= b");
    }
    search("fn f(a, b) { if a >= b { return a }; a + 1 }", both_ways)
        .fails(1, "con > en vez de >=");
}

#[test]
fn a_case_that_shows_its_steps_hides_no_gap_and_makes_up_none() {
    search("fn saludo() { \"hola\" }", ">>> :pasos 1\n1\n")
        .fails(1, "ningún caso ejecuta saludo()");
    let after_steps = ">>> : pasos 1 + 1\n2\n>>> doble(3)\n6\n";
    search("fn doble(n) { n * 2 }", after_steps).fine();
    search("fn doble(n) { n * 2 }", ">>> :pasos doble(3)\n6\n").fine();
}

#[test]
fn a_case_that_loads_the_program_by_itself_is_refused() {
    for entries in [":cargar tp.rhai\n>>> doble(3)", "import \"tp\" as tp\n>>> tp::doble(3)"] {
        search("fn doble(n) { n * 2 }", &format!(">>> {entries}\n6\n")).fails(2, "por su cuenta");
    }
}

#[test]
fn a_test_may_load_the_program_by_itself() {
    let folder = Folder::with(&[
        ("tp.md", "<!-- pepita --solucion mia/tp.rhai -->\n>>> doble(3)\n6\n"),
        ("mia/tp.rhai", "fn doble(n) { n * 2 }\nfn triple(n) { n * 3 }"),
        ("mia/pruebas.md", ">>> :cargar tp.rhai\n>>> triple(4)\n12\n"),
    ]);
    let said = folder.run(&["probar", "tp.md", "--solucion", "mia", "--huecos"]).fine();
    assert!(said.starts_with("ningún hueco"), "{said}");
}
