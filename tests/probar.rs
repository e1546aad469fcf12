//! Checking transcripts and grading a class.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use run::{Folder, as_saved};

const CASES: &str = "# Energía\n>>> pepita.volar(1)\n>>> pepita.energia()\n-11\n\n# Se niega\n>>> pepita.volar(-1)\nerror\n\n# Cuentas\n>>> 1 + 1\n2\n";
#[cfg(unix)]
const GOOD: &str = include_str!("../scripts/soluciones/pepita.rhai");

/// Each row of a CSV, up to its `nota`.
fn without_reasons(csv: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    let start =
        |row: csv::StringRecord| row.iter().take(row.len() - 1).collect::<Vec<_>>().join(",");
    reader.records().map(Result::unwrap).map(start).collect()
}

#[test]
fn every_form_of_transcript_is_read_and_can_fail() {
    let forms = [
        "Prosa.\n>>> 1 + 1\nX\n\nMás prosa.",
        "```rhai\n>>> [1,\n... 1].sum() // suma\nX  // dos\n>>>\n```\nProsa.",
        "~~~\n# no es un título\n>>> 2\nX\n~~~",
        "1. >>> 1\n   1\n- >>> 2\n  X",
        "- Paso:\n\n      >>> print(\"\"); 2\n      X\n",
        "> >>> objeto a {\n> ...   fn f() { 2 }\n> ... }\n> >>> a.f()\n> X\nProsa.",
        "wollok:aves> pepita.volar(1)\n✓\nwollok:aves> pepita.bailar()\n✗ Evaluation Error!\n  detalle\nwollok:aves> 2\n✓ X",
        ">>> throw \"2 veces\"\nerror: X",
        "Uno\n===\n>>> pepita.energia(5)\n\nDos\n---\n>>> pepita.energia() + 2\nX\n# Tres\n",
    ];
    for form in forms {
        let folder = Folder::with(&[
            ("bien.txt", &form.replace('X', "2")),
            ("mal.md", &form.replace('X', "3")),
        ]);
        assert!(folder.run(&["probar", "bien.txt"]).fine().contains(" bien"), "{form}");
        folder.run(&["probar", "mal.md"]).fails(1, "mal.md:");
    }
}

#[test]
fn a_failure_shows_where_and_what() {
    let folder = Folder::with(&[
        ("a/b.md", &CASES.replace("-11", "-12")),
        ("vacío.md", "Nada."),
        ("sobra.md", ">>> 5"),
    ]);
    folder
        .run(&["probar", "a"])
        .fails(1, "b.md:3\n    >>> pepita.energia()\n    esperado: -12\n    obtenido: -11\n")
        .fails(1, "2 de 3 casos bien");
    assert!(folder.run(&["probar", "a", "--filtro", "NIEGA"]).fine().contains("1 de 1"));
    folder.run(&["probar", "sobra.md"]).fails(1, "esperado: (nada)");
    folder.run(&["probar", "vacío.md"]).fails(1, "ningún caso");
    folder.run(&["probar", "falta.md"]).fails(2, "no existe");
}

#[test]
fn updating_leaves_every_other_byte_alone() {
    let text = |first: &str, second: &str| {
        format!(
            "# Año\n\n> >>> 1 + 1\n{first}\nProsa  con  espacios.\n>>> 3\n3 // bien\n>>> 1 / 0\n{second}"
        )
    };
    let (stale, fresh) = (
        text("> 5 // suma\n> 6\n", ""),
        text("> 2 // suma\n", "error: no se puede dividir por cero\n"),
    );
    for ((how, stale), (_, fresh)) in as_saved(&stale).into_iter().zip(as_saved(&fresh)) {
        let folder = Folder::new();
        folder.write("t.md", stale);
        assert!(
            folder
                .run(&["probar", "t.md", "./t.md", "--actualizar"])
                .fine()
                .ends_with("actualizado: 2 respuestas\n"),
            "{how}"
        );
        folder.run(&["probar", "t.md"]).fine();
        // New lines are written with plain spaces.
        assert!(
            how.contains("spaces") || std::fs::read(folder.path("t.md")).unwrap() == fresh,
            "{how}"
        );
    }
}

#[test]
fn updating_fills_in_a_solution_s_answers_and_destroys_nothing() {
    let key = "# a\n>>> f()\n\n# a\n>>> g()\n7\n\n# a (2)\n>>> 1\n1\nY esto es prosa.\n";
    let folder = Folder::with(&[("t.md", key), ("s.rhai", "fn f() { 5 }")]);
    folder
        .run(&["probar", "t.md", "--actualizar", "--solucion", "s.rhai"])
        .fails(1, "sin actualizar: 2");
    assert_eq!(folder.read("t.md"), key.replace("f()\n", "f()\n5\n"));
    folder
        .run(&["probar", "t.md", "--formato", "csv"])
        .fails(1, "total,a,a (2),a (2) (2),nota,motivo\n");
    folder.write("t.md", ">>> cuenta.saldo()\n5");
    folder.run(&["probar", "t.md", "--actualizar"]).fails(1, "--solucion");
    assert_eq!(folder.read("t.md"), ">>> cuenta.saldo()\n5");
}

#[test]
fn a_slip_is_no_refusal_and_a_misnamed_file_gets_a_row() {
    let slips = [
        ("a.rhai", "objeto o { fn f() { o.f } }"),
        ("b.rhai", "objeto o { fn f() { exit() } }"),
        ("c.rhai.txt", ""),
    ];
    let folder = Folder::with(&[
        ("t.md", ">>> o.f()\nerror"),
        ("clase/d.rhai", "objeto o { fn f() { afirmar(false) } }"),
    ]);
    slips.iter().for_each(|(name, code)| folder.write(&format!("clase/{name}"), code));
    let ran = folder.run(&["probar", "t.md", "--solucion", "clase", "--formato", "csv"]);
    assert_eq!(
        without_reasons(&ran.out)[1..],
        ["a,0,1,0,0", "b,0,1,0,0", "c,0,1,0,", "d,1,1,1,10"]
    );
}

#[cfg(unix)]
fn class() -> Folder {
    let with = |volar: &str| {
        GOOD.replace("if km < 0 { throw \"no se puede volar una distancia negativa\" }", volar)
    };
    let folder = Folder::with(&[
        ("casos.md", CASES),
        ("clase/ana.rhai", GOOD),
        ("clase/=SUMA(1),<ñ>&.rhai", &with("if km < 0 { print(\"error\") }")),
        ("clase/carpeta/main.rhai", "import \"partes/ave\""),
        ("clase/carpeta/partes/ave.rhai", GOOD),
        ("clase/ciclo.rhai", &with("if km < 0 { loop { print(km) } }")),
        ("clase/copia.rhai", "import \"ana\""),
        ("clase/copion/único.rhai", "import \"../ana\""),
        ("clase/duerme.rhai", "sleep(1000)"),
        ("clase/escribe.rhai", "oceano.grabar(\"robo.json\")"),
        ("clase/memoria.rhai", &with("let s = \"x\"; loop { s += s }")),
        ("clase/recursion.rhai", &with("if km < 0 { this.volar(km) }")),
        (
            "clase/responde.rhai",
            &GOOD.replace("this.energia -= km + 10", "this.energia -= km + 10; this.energia"),
        ),
        ("clase/roto.rhai", "objeto pepita {"),
        ("clase/sin mensajes.rhai", "objeto pepita { }"),
        ("clase/vacio.rhai", "// nada\n"),
        ("clase/._ana.rhai", ""),
        ("clase/notas.txt", ""),
    ]);
    folder.write("clase/latin.rhai", b"// a\xf1o");
    folder
}

// Windows forbids some of these names.
#[cfg(unix)]
#[test]
fn each_submission_fails_alone_and_the_marks_do_not_depend_on_threads() {
    let folder = class();
    let marks = "solucion,aprobados,total,Energía,Se niega,Cuentas,nota\n'=SUMA(1),<ñ>&,2,3,1,0,1,6.67\n\
        ana,3,3,1,1,1,10\ncarpeta,3,3,1,1,1,10\nciclo,2,3,1,0,1,6.67\ncopia,0,3,0,0,0,\ncopion,0,3,0,0,0,0\n\
        duerme,0,3,0,0,0,0\nescribe,0,3,0,0,0,0\nlatin,0,3,0,0,0,\nmemoria,1,3,0,0,1,3.33\nrecursion,2,3,1,0,1,6.67\n\
        responde,3,3,1,1,1,10\nroto,0,3,0,0,0,0\nsin mensajes,1,3,0,0,1,3.33\nvacio,0,3,0,0,0,";
    let grade = |more: &[&str]| {
        folder.run(&[&["probar", "casos.md", "--solucion", "clase"], more].concat())
    };
    for threads in ["1", "4"] {
        let ran = grade(&["--formato", "csv", "--hilos", threads]);
        assert_eq!(
            (ran.code, &*without_reasons(&ran.out).join("\n"), &*ran.err),
            (1, marks, "No se tomó como entrega: notas.txt\n")
        );
    }
    assert!(!folder.path("robo.json").exists());
    grade(&["--filtro", "cuentas"]).fails(1, "Cuentas (8 de 15)");

    let xml = grade(&["--formato", "junit", "--filtro", "energia"]).out;
    let suites = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(suites.root_element().attribute("failures"), Some("9"));
    assert_eq!(
        suites.root_element().first_element_child().unwrap().attribute("name"),
        Some("=SUMA(1),<ñ>&")
    );

    let json = folder
        .run(&["probar", "casos.md", "--solucion", "clase/sin mensajes.rhai", "--formato", "json"])
        .out;
    let row: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&row["aprobados"], &row["casos"][0]["falla"]["linea"]), (&1.into(), &2.into()));
    folder
        .run(&[
            "probar",
            "casos.md",
            "--solucion",
            "clase/copia.rhai",
            "--solucion",
            "clase/ana.rhai",
        ])
        .fails(1, "copia.rhai:1");
}

#[test]
fn kept_objects_stay_and_a_restart_reloads_the_submission() {
    let folder = Folder::with(&[
        ("t.md", ">>> :etapa 1\n>>> pepita.comer(pan)\n>>> pepita.energia()\n103"),
        ("pan.rhai", "objeto pan { fn calorias() { 3 } }"),
    ]);
    let check =
        |more: &[&str]| folder.run(&[&["probar", "t.md", "--solucion", "pan.rhai"], more].concat());
    check(&[]).fails(1, "con el nombre pepita");
    check(&["--con", "pepita,mijo"]).fine();
    check(&["--con", "pepa"]).fails(2, "alpiste");
}

#[test]
fn watching_follows_imports_to_any_depth() {
    let folder = Folder::with(&[
        ("t.md", "<!-- pepita --solucion s.rhai -->\n>>> let a = o.n()\n>>> a\n2"),
        ("s.rhai", "import \"a/b/c/o\""),
        ("a/b/c/o.rhai", "objeto o { fn n() { 1 } }"),
    ]);
    let mut command = folder.command(&["probar", "t.md", "--vigilar"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(">>> let a = o.n()")));
    folder.write("a/b/c/o.rhai", "objeto o { fn n() { 1 + 1 } }");
    assert!(lines.any(|line| line.contains("1 de 1")));
    watcher.kill().unwrap();
    watcher.wait().unwrap();
}

/// More students than one worker takes, some after one who ran into a limit.
#[test]
fn no_student_finds_what_an_earlier_one_left() {
    let folder = Folder::new();
    folder.write("t.md", "# Caso\n>>> f()\n1\n");
    let right = "objeto o { let n = 0; fn mas() { this.n += 1; this.n } }\nfn f() { o.mas() }";
    let others = [
        "objeto o { fn mas() { 7 } }\nfn f() { o.mas() }",
        "fn f() { let l = []; l.push(l); throw l }",
        "fn f() { o.mas() }",
    ];
    for n in 0..40 {
        folder.write(&format!("clase/{n:02}a.rhai"), others[n % others.len()]);
        folder.write(&format!("clase/{n:02}b.rhai"), right);
    }
    folder.write("clase/35a.rhai", "fn f() { f() + 1 }");
    folder.write("clase/37a.rhai", "fn f() { let l = [0]; loop { l += l } }");
    let grade = ["probar", "t.md", "--solucion", "clase", "--hilos", "1", "--formato", "csv"];
    let rows = without_reasons(&folder.run(&grade).out);
    let marks: Vec<_> = rows[1..].iter().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(marks, ["0", "10"].repeat(40));
}

#[cfg(target_os = "linux")]
mod workers {
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};

    use super::*;

    fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
            std::thread::yield_now();
        }
    }

    /// A grader, and the id of its first worker, which would take very long.
    fn start(folder: &Folder) -> (Child, String) {
        folder.write("t.md", "# Caso\n>>> f()\n".repeat(5000));
        folder.write("clase/a.rhai", "fn f() { loop { } }");
        folder.write("clase/b.rhai", "fn f() { }");
        let mut command =
            folder.command(&["probar", "t.md", "--solucion", "clase", "--hilos", "1"]);
        let grader = command.stdout(Stdio::piped()).spawn().unwrap();
        let worker = eventually(|| {
            let threads = std::fs::read_dir(format!("/proc/{}/task", grader.id())).unwrap();
            let children = |thread: std::fs::DirEntry| {
                std::fs::read_to_string(thread.path().join("children")).ok()
            };
            threads.flatten().filter_map(children).find(|ids| !ids.is_empty())
        });
        (grader, worker.trim().to_owned())
    }

    fn send(signal: &str, id: &str) {
        let sent = Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status();
        assert!(sent.unwrap().success());
    }

    #[test]
    fn one_that_is_killed_leaves_only_its_student_without_a_mark() {
        let folder = Folder::new();
        let (grader, worker) = start(&folder);
        send("KILL", &worker);
        let marks = String::from_utf8(grader.wait_with_output().unwrap().stdout).unwrap();
        assert!(
            marks.contains("5000/5000") && marks.ends_with("2 entregas de clase, 1 sin nota\n")
        );
    }

    #[test]
    fn they_end_with_the_grader() {
        let folder = Folder::new();
        let (mut grader, worker) = start(&folder);
        send("TERM", &grader.id().to_string());
        grader.wait().unwrap();
        let state = || std::fs::read_to_string(format!("/proc/{worker}/stat"));
        eventually(|| state().map_or(true, |state| state.contains(") Z")).then_some(()));
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn an_exercise_that_does_not_fit_leaves_no_file() {
    let folder = Folder::new();
    let mut command = std::process::Command::new("sh");
    command.current_dir(folder.path(""));
    command.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" ejercicio nido", run::BINARY]);
    run::run(command, "").fails(2, "no se puede escribir");
    assert_eq!(std::fs::read_dir(folder.path("nido")).unwrap().count(), 0);
    assert!(!folder.run(&["ejercicio", "nido"]).fine().contains("ya existía"));
    folder.run(&["probar", "nido"]).fails(1, "nido.rhai: nota 0");
}
