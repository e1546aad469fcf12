//! Scripts, `-e` and the pipe, through the real binary.

#[path = "common/run.rs"]
mod run;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use run::{Folder, as_saved, pepita, pipe};

#[test]
fn a_script_prints_only_what_it_prints() {
    let folder = Folder::with(&[(
        "mis cosas/día.rhai",
        "pepita.comer(manzana)\nlet x = 2\nprint(x)\nx + 1",
    )]);
    assert_eq!(folder.run(&["mis cosas/día.rhai"]).fine(), "2\n");
    assert_eq!(
        run::run(folder.command(&["mis cosas/día.rhai", "-i"]), "[x, pepita.energia()]").fine(),
        "2\n[2, 80]\n"
    );
    assert_eq!(pepita(&["--etapa", "1", "-e", "-pepita.energia() / 8"]).fine(), "-12.5\n");
}

#[test]
fn exit_codes_tell_whose_fault_it_is() {
    let folder = Folder::with(&[("mal.rhai", "print(1)\n\n  pepita.volr(1)\nprint(2)")]);
    assert_eq!(folder.run(&["mal.rhai"]).fails(1, "mal.rhai:3:10").out, "1\n");
    assert_eq!(pipe("pepita.volr(1)\n1 + 1\n").fails(1, "volar").out, "2\n");
    assert_eq!(pipe("1\nsalir\n2\n").fine(), "1\n");
    folder.run(&["falta.rhai"]).fails(2, "no se puede leer falta.rhai: no existe");
    folder.run(&["."]).fails(2, "es una carpeta");
    pepita(&["provar"]).fails(2, "pepita probar");
    pepita(&["--etapa", "4"]).fails(2, "1, 2 o 3");
    pepita(&["peces", "--semila", "1"]).fails(2, "¿quisiste decir --semilla?");
    pepita(&["peces", "--formato", "xml"]).fails(2, "texto, json, csv");
    pepita(&["peces", "--regla", "vida=1"]).fails(2, "vidas, nivel");
    pepita(&["probar"]).fails(2, "falta");
}

#[test]
fn help_is_spanish_and_completions_name_the_commands() {
    for command in
        [&[][..], &["probar"], &["ejercicio"], &["peces"], &["jugar"], &["ver"], &["completar"]]
    {
        let help = pepita(&[command, &["--help"]].concat()).fine();
        assert!(help.contains("Uso: pepita"));
        for english in
            ["Usage", "Options", "OPTIONS", "Print", "default", "possible", "Commands", "Arguments"]
        {
            assert!(!help.contains(english), "{help}");
        }
    }
    assert_eq!(pepita(&["--version"]).fine(), concat!("pepita ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(pepita(&["completar", "bash"]).fine().contains("--solucion"));
}

#[test]
fn help_covers_every_command_object_and_message() {
    let overview = pipe("help").fine();
    assert!(
        pepita::session::COMMANDS.iter().all(|command| overview.contains(&command.to_string()))
    );
    for object in pepita::catalog::characters(Default::default()) {
        let help = pipe(format!(":ayuda {object}")).fine();
        assert!(overview.contains(&object.to_string()));
        assert!(
            object
                .messages()
                .iter()
                .all(|message| !message.help.is_empty() && help.contains(&message.help))
        );
    }
    assert!(pipe(":ayuda mar\n:ayuda pez\n:ayuda lista").fine().contains("bocaAbierta()"));
}

#[test]
fn the_pipe_answers_at_once_in_order_and_ends_quietly() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = folder
        .command(&[])
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(reader).lines());
    for (entry, answers) in [
        ("1\n", &["1"][..]),
        (">>> 2\n", &["2"]),
        ("\nprint(3); throw \"cuatro\"\n", &["3", "error: cuatro"]),
    ] {
        input.write_all(entry.as_bytes()).unwrap();
        answers.iter().for_each(|answer| assert_eq!(lines.next().unwrap().unwrap(), *answer));
    }
    drop(lines);
    input.write_all(b"loop { print(5) }\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn the_pipe_gathers_entries_and_skips_answers() {
    let typed =
        "objeto a\n{\n\n  fn f() { 1 }\n}\n1 +\n2\nif true\n{ `x\n>>> y` }\n/* (\n*/ a.f()\n-1\n";
    assert_eq!(pipe(typed).fine(), "3\n\"x\\n>>> y\"\n1\n-1\n");
    assert_eq!(
        pipe("```\n>>> pepita.energia()\n99\n>>> [1, 2]\n... .len()\n2\n>>>\n```\n").fine(),
        "0\n2\n"
    );
}

#[test]
fn a_forgotten_bracket_does_not_swallow_the_pipe() {
    let ran = pipe(
        "pepita.comer(alpiste\n1 + 1\n[1,\n2]\nif true {\n:etapa 1\npepita.energia()\n/// Hola.\nobjeto a { }\nayuda a",
    );
    assert_eq!(
        (ran.err.matches("no se cierra").count(), &*ran.out),
        (2, "2\n[1, 2]\n100\na: Hola.\n")
    );
}

#[test]
fn nothing_floods_the_screen_or_commands_the_terminal() {
    let echoed = pipe("let xs = []; xs.pad(1000000, 7); xs").fine();
    assert!(echoed.len() < 2100 && echoed.ends_with("…] (1000000 elementos)\n"));
    let ran = pipe("print(\"\\x1b[2J\")\nthrow \"\\x07\"");
    assert_eq!(ran.out, "\\u{1b}[2J\n");
    assert!(!ran.err.contains('\x07'));
}

#[test]
fn a_file_as_saved_gives_the_clean_result() {
    let clean = "objeto ñu {\n  // Un comentario.\n  fn energía() { 7 / 2 }\n}\nprint(`el ñu: ${ñu.energia()}`)\n";
    let folder = Folder::with(&[("main.rhai", "import \"saved\"")]);
    for (how, bytes) in as_saved(clean) {
        folder.write("saved.rhai", &bytes);
        for ran in [folder.run(&["saved.rhai"]), folder.run(&["main.rhai"]), folder.pipe(&bytes)] {
            assert_eq!(ran.fine(), "el ñu: 3.5\n", "{how}");
        }
    }
    let latin1 = b"print(\"a\xf1o\")\n";
    folder.write("saved.rhai", latin1);
    folder.run(&["saved.rhai"]).fails(2, "UTF-8");
    assert_eq!(folder.pipe(latin1).fails(1, "UTF-8").out, "");
}

#[test]
fn imports_are_relative_and_share_their_objects() {
    let folder = Folder::with(&[
        (
            "juego/main.rhai",
            "import \"partes/aves\" as aves\nfn mitad(n) { 0 }\nprint([gorrion.peso(), aves::MAXIMO, aves::bloque().call(3), aves::cuentas::mitad(1)])",
        ),
        (
            "juego/partes/aves.rhai",
            "import \"cuentas\" as cuentas\nexport const MAXIMO = 9\nfn mitad(n) { cuentas::mitad(n) }\n\
          fn bloque() { |n| mitad(n) }\nobjeto gorrion { fn peso() { mitad(global::MAXIMO) } fn caer() { 1 / 0 } }",
        ),
        ("juego/partes/cuentas.rhai", "import \"aves\"\nfn mitad(n) { n / 2 }"),
    ]);
    assert_eq!(folder.run(&["juego/main.rhai"]).fine(), "[4.5, 9, 1.5, 0.5]\n");
    let ran = folder
        .pipe("import \"juego/partes/aves\" as aves\naves::MAXIMO\ngorrion.caer()\naves::doble(2)");
    assert_eq!(ran.fails(1, "aves.rhai:5:").fails(1, "no hay una función aves::doble").out, "9\n");
}

#[test]
fn a_long_file_keeps_its_line_numbers() {
    let folder = Folder::new();
    folder.write("largo.rhai", "pepita.comer(alpiste)\n".repeat(70_000) + "nadie");
    folder.run(&["largo.rhai"]).fails(1, "largo.rhai:70001:1");
}

#[test]
fn habits_from_wollok_with_sets_and_lists_get_their_own_hints() {
    for (code, hint) in [
        ("let s = #{}; s.push(1)", "conjunto()"),
        ("[1].union([2])", "to_set().union(otra)"),
        ("[1].removeAll([1])", "retain(|x| x !in otra)"),
        ("[1].occurrencesOf(1)", "count(|otro| otro == x)"),
    ] {
        pepita(&["-e", code]).fails(1, hint);
    }
}

#[test]
fn a_misspelt_parent_is_found_further_down_its_file() {
    pepita(&["-e", "clase Garza hereda Repartidor { }; clase Repartidora { }"])
        .fails(1, "¿quisiste decir Repartidora?");
}

#[test]
fn the_notices_name_each_kind_of_borrowed_work() {
    let notices = run::pepita(&["--licencias"]).fine();
    for wanted in ["  - rhai 1.", "Mozilla Public License", "GNU LESSER GENERAL", "SIL OPEN FONT"] {
        assert!(notices.contains(wanted), "{wanted}");
    }
}
