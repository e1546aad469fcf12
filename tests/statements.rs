//! Reading statements, and `--actualizar`.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;
#[path = "common/seeded.rs"]
mod seeded;

use pepita::native::system::System;
use pepita::project::Assignment;
use pepita::transcript::{Options, Rigour, Statement, update};
use proptest::prelude::*;
use proptest::sample::select;
use run::Folder;

/// Each case as `name: code = answer; code = answer`.
fn cases(text: &str) -> Vec<String> {
    let statement = Statement::read("t.md".as_ref(), text, Options::default()).unwrap();
    let shown = statement.cases.iter().map(|case| {
        let entries =
            case.entries.iter().map(|it| format!("{} = {}", it.code, it.expected.join("/")));
        format!("{}: {}", case.name, entries.collect::<Vec<_>>().join("; "))
    });
    shown.collect()
}

#[test]
fn the_structure_is_commonmark_s() {
    let texts: &[(&str, &[&str])] = &[
        ("- ```\n  >>> 1\n  1\n  ```\n# B\n>>> 2", &["t.md: 1 = 1", "B: 2 = "]),
        ("+ >>> 1\n  1\n+ Prosa\n> 1. - >>> 2\n>      2", &["t.md: 1 = 1; 2 = 2"]),
        ("> # A\n> >>> 1\n> 1\n\nB\n==\n>>> 2\n# C#\n>>> 3", &["A: 1 = 1", "B: 2 = ", "C#: 3 = "]),
        ("## El *mensaje* `f` ##\n>>> 1\n1\n---\n>>> # x", &["El mensaje f: 1 = 1; # x = "]),
        ("````\n# no\n```\n>>> 1\n1\n```\n# tampoco\n````", &["t.md: 1 = 1"]),
        ("<!--\n# A\n>>> 1\n\n>>> 2\n-->\n>>> 3\n3\n<!-- nota -->", &["t.md: 3 = 3"]),
        ("<div>\n<!--\n>>> 1\n-->\n</div>\n\n- <!--\n  >>> 2\n  -->", &[]),
        (">>> \"<!--\"\n\"<!--\"\n>>> \"-->\"", &["t.md: \"<!--\" = \"<!--\"; \"-->\" = "]),
        ("<pre>\n>>> 1\n1\n</pre>", &["t.md: 1 = 1"]),
        ("    >>> 1\n    1\nProsa.", &["t.md: 1 = 1"]),
        ("# A\n| a |\n|---|\n| b |\n---\n>>> 1", &["A: 1 = "]),
        ("wollok> 1\n✓ 1\n---", &["t.md: 1 = ✓ 1"]),
        ("```wollok\n> 1\n1\n```\n```\n> 2\n2\n```\n> 3\n3", &["t.md: 1 = 1"]),
        ("> ```\n> > f(\n> ... 1)\n> ✓ 1\n> ```", &["t.md: f(\n1) = ✓ 1"]),
        (">>> f()\n- uno\n- dos", &["t.md: f() = - uno/- dos"]),
        ("# A\n>>> 1\n# PREPARACION\n>>> 2\n# B\n>>> 3", &["A: 1 = ", "B: 2 = ; 3 = "]),
    ];
    for (text, expected) in texts {
        assert_eq!(cases(text), *expected, "{text}");
        assert_eq!(cases(&text.replace('\n', "\r\n")), *expected, "{text}");
    }
}

#[test]
fn a_heading_gives_its_points_to_its_case_or_shares_them() {
    let text = "# TP (10 puntos)\n## A (2,5 puntos)\n>>> 1\n## B (1 Punto)\n>>> 1\n## C (ver 3)\n>>> 1\n\
        ## Parte (6 pts)\n### D\n>>> 1\n### E\n>>> 1\n## F (0 puntos)\n>>> 1";
    let statement = Statement::read("t.md".as_ref(), text, Options::default()).unwrap();
    let weights: Vec<f64> = statement.cases.iter().map(|case| case.weight).collect();
    assert_eq!(weights, [2.5, 1.0, 1.0, 3.0, 3.0, 0.0]);
    assert!(statement.by_hand.is_empty());
}

#[test]
fn points_with_no_entries_are_given_by_hand_and_two_amounts_are_an_error() {
    let read = |text: &str| Statement::read("t.md".as_ref(), text, Options::default());
    let text = "# A\n>>> 1\n# Diseño (4 puntos)\n## Nombres [1 punto]\n## Orden - 3 pts\n### Ojo";
    let parts = read(text).unwrap().by_hand;
    assert_eq!(parts.iter().map(|part| part.points).collect::<Vec<_>>(), [1.0, 3.0]);
    let shared = read("# TP (10 puntos)\n## A\n>>> 1\n## B\n>>> 1\n## Diseño (4 puntos)").unwrap();
    assert_eq!(shared.cases.iter().map(|case| case.weight).collect::<Vec<_>>(), [3.0, 3.0]);
    let error = read("\n# (1 punto) A (2 puntos)\n>>> 1").err().unwrap();
    assert!(error.to_string().starts_with("t.md:2: este título da 1 y también 2 puntos"));
}

#[test]
fn comments_and_the_order_of_a_map_do_not_count() {
    let text = ">>> #{a: 1, b: [1, 2]}\n// en otro orden\n#{\"b\": [1, 2], \"a\": 1}\n// fin\n";
    let folder = Folder::with(&[("t.md", text), ("mal.md", &text.replace("[1, 2],", "[2, 1],"))]);
    folder.run(&["probar", "t.md", "--actualizar"]).fine();
    assert_eq!(folder.read("t.md"), text);
    folder.run(&["probar", "t"]).fine();
    folder.run(&["probar", "mal.md"]).fails(1, "0 de 1 caso bien, con los objetos incluidos");
}

#[test]
fn a_statement_names_its_set_up_and_the_command_line_wins() {
    let statement = "<!-- pepita es un ave -->\n<!-- pepita --solucion \"mi pan.rhai\"\n--con pepita --etapa=1 -->\n\
        >>> pepita.comer(pan)\n>>> pepita.energia()\n103\n";
    let folder = Folder::with(&[
        ("tp/tp.md", statement),
        ("tp/mi pan.rhai", "objeto pan { fn calorias() { 3 } }"),
        ("otro.rhai", "objeto pan { fn calorias() { 4 } }"),
        ("suelto.md", ">>> pepita.energia()\n0"),
    ]);
    let probar = |more: &[&str]| folder.run(&[&["probar", "tp"], more].concat());
    assert!(probar(&[]).fine().contains("mi pan.rhai: nota 10"));
    probar(&["--etapa", "2"]).fails(1, "obtenido: 3\n");
    probar(&["--con", "mijo"]).fails(1, "pepita.comer(pan)");
    probar(&["--solucion", "otro.rhai"]).fails(1, "obtenido: 104\n");
    assert!(probar(&["suelto.md"]).fine().ends_with("con los objetos incluidos\n"));
    probar(&["--etapa", "2", "--actualizar"]).fails(2, "--solucion");
    assert_eq!(folder.read("tp/tp.md"), statement);
    probar(&["--solucion", "otro.rhai", "--actualizar"]).fine();
    assert_eq!(folder.read("tp/tp.md"), statement.replace("103", "104"));
    folder.write("tp/tp.md", "\n<!-- pepita --informe notas -->\n>>> 1");
    probar(&[]).fails(2, "tp.md:2: aquí no va --informe");
}

#[test]
fn the_prompt_opens_on_a_statement_as_its_cases_start() {
    let statement = "<!-- pepita --solucion s.rhai --con pepita --etapa 1 -->\n\
        # Preparación\n>>> pepita.comer(pan)\n\n# Caso\n>>> pepita.volar(1)";
    let folder = Folder::with(&[
        ("tp/tp.md", statement),
        ("tp/s.rhai", "objeto pan { fn calorias() { 3 } }"),
    ]);
    let ran = run::run(folder.command(&["tp/tp.md"]), ":recargar\npepita.energia()\nmijo");
    assert_eq!(ran.fails(1, "mijo").out, "103\n");
}

#[test]
fn updating_keeps_markup_and_refuses_what_may_be_prose() {
    let updated = |text: &str| {
        let folder = Folder::with(&[("t.md", text)]);
        (folder.run(&["probar", "t.md", "--actualizar"]), folder.read("t.md"))
    };
    for markup in ["- uno\n- dos", "1. uno", "-->", "</pre>", "---", "// nota", "| a | b |"] {
        let (ran, text) = updated(&format!(">>> 1 + 1\n3\n{markup}\n"));
        assert_eq!((ran.code, text), (0, format!(">>> 1 + 1\n2\n{markup}\n")));
    }
    for (answer, prose) in [
        ("3", "¡Muy bien!"),
        ("2", "listo"),
        ("3", "\"Una cita\""),
        ("// nada", "[ver la guía]"),
        ("// nada", "✓ Listo"),
        ("error", "dentro de poco se explica"),
        ("error", "Así se niega"),
        ("// nada", "Escribe la respuesta"),
        ("// nada", "---"),
    ] {
        let before = format!(">>> 1 + 1\n{answer}\n{prose}\n");
        let (ran, text) = updated(&before);
        ran.fails(1, "t.md:3");
        assert_eq!(text, before);
    }
    let before = ">>> print(\"hola\")\n3\n- uno\n";
    let (ran, text) = updated(before);
    ran.fails(2, "línea 3");
    assert_eq!(text, before);
    let wollok = |answer: &str| format!("```\n> 1 + 1\n{answer}\n```");
    assert_eq!(updated(&wollok("✗ Error\n  detalle")).1, wollok("✓ 2"));
}

#[test]
fn updating_writes_the_preparation_once_and_marks_what_is_printed() {
    let text = "# Preparación\n>>> fn f() { print(5) }; 1\n\n# A\n>>> f()\n\n# B\n>>> print(5)\n";
    let folder = Folder::with(&[("t.md", text)]);
    folder.run(&["probar", "t.md", "--actualizar"]).fine();
    let filled = text.replace("; 1\n", "; 1\n1\n").replace("f()\n", "f()\n\\5\n") + "5\n";
    assert_eq!(folder.read("t.md"), filled);
}

#[test]
fn a_statement_that_was_saved_meanwhile_is_not_overwritten() {
    let folder = Folder::with(&[("t.md", ">>> 1\n2\n")]);
    let path = folder.path("t.md");
    let file = pepita::native::statements::StatementFile::read(&path, Options::default()).unwrap();
    folder.write("t.md", "Prosa.\n>>> 1\n2\n");
    assert!(file.rewrite(">>> 1\n1\n").unwrap_err().to_string().contains("cambió"));
    assert_eq!(folder.read("t.md"), "Prosa.\n>>> 1\n2\n");
}

const ENTRIES: &[&str] = &[
    ">>> 1 + 1",
    ">>> let x = 1",
    ">>> 1 / 0",
    ">>> pepita // un objeto",
    ">>> [1,\n... 2]",
    ">>> print(\"3\\n- a\\n<script>\\n# b\\n  c // d\\n</b>\\n====\")",
    ">>> fn f() { print(7); print(\"error\") }; f(); \"a // b\"",
    "wollok> true",
];
const ANSWERS: &[&str] = &["2", "-5", "7 // siete", "✓ 1", "✗", "error", "[1, 2]", "?"];
const PROSE: &[&str] = &[
    "",
    "",
    "¡Muy bien!",
    "Fin",
    "- uno",
    "2) dos",
    "---",
    "===",
    "# Título",
    "# Preparación",
    "<!--",
    "-->",
    "<pre>",
    "</pre>",
    "> Cita",
    "// nota",
    "| a |",
    "[a]: b",
    "[ver la guía]",
    "listo",
    "\\newpage",
];
const MARGINS: &[&str] = &["", "", "", "", "  ", "    ", "> ", "\t"];

/// A piece of a statement, and whether it must survive. Only a fence may hold anything at all.
fn piece() -> impl Strategy<Value = (String, bool)> {
    let fenced = (select(ENTRIES), select(ANSWERS), select(&["```", "~~~"][..]))
        .prop_map(|(entry, answer, fence)| format!("\n{fence}\n{entry}\n{answer}\nviejo\n{fence}"));
    let line = |lines| (select(MARGINS), select(lines)).prop_map(|(a, b)| format!("{a}{b}"));
    prop_oneof![
        3 => line(ENTRIES).prop_map(|text| (text, true)),
        2 => line(ANSWERS).prop_map(|text| (text, false)),
        4 => line(PROSE).prop_map(|text| (text, true)),
        1 => fenced.prop_map(|text| (text, false)),
    ]
}

/// `None` if it refuses the whole text.
fn updated(text: &str) -> Option<String> {
    let statement = Statement::read("t.md".as_ref(), text, Options::default()).unwrap();
    let assignment = Assignment::new(vec![statement], None);
    let verdict = assignment.on_builtin_objects(&System::setup(), Rigour::Updating);
    let results = assignment.cases.iter().zip(&verdict.cases);
    let failures = results.flat_map(|(case, all)| all.iter().map(move |one| (case, one)));
    Some(update(text, failures).ok()?.text)
}

proptest! {
    #![proptest_config(seeded::config(400))]

    #[test]
    fn updating_changes_only_answers_and_only_once(
        pieces in prop::collection::vec(piece(), 1..12),
        newline in select(&["\n", "\r\n"][..]),
    ) {
        let text: String = pieces.iter().map(|(piece, _)| format!("{piece}\n")).collect();
        let once = updated(&text.replace('\n', newline));
        prop_assume!(once.is_some());
        let once = once.unwrap();
        let mut lines = once.lines();
        for kept in pieces.iter().filter(|(_, survives)| *survives).flat_map(|it| it.0.lines()) {
            prop_assert!(lines.any(|line| line == kept), "{kept:?} is not in\n{once}");
        }
        prop_assert_eq!(updated(&once), Some(once));
    }
}
