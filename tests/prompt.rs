//! The prompt, in a real pseudo-terminal.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

#[path = "common/pty.rs"]
mod pty;
#[path = "common/run.rs"]
mod run;

use pty::{CTRL_C, Pty, UP};
use run::Folder;

fn open_with(home: &Folder, arguments: &[&str], env: &[(&str, &str)], columns: u16) -> Pty {
    let mut command = Pty::command(run::BINARY, arguments);
    command.cwd(home.path(""));
    command.env("XDG_DATA_HOME", home.path("data"));
    env.iter().for_each(|(name, value)| command.env(name, value));
    Pty::run(command, (columns, 60))
}

fn open(home: &Folder) -> Pty {
    let mut prompt = open_with(home, &[], &[], 100);
    prompt.wait_for(">>> ");
    prompt
}

/// Sends keys, and waits for the screen to end so.
#[track_caller]
fn expect(prompt: &mut Pty, keys: &str, ending: &str) {
    prompt.send(keys);
    prompt.wait_until(|screen| {
        let text = screen.contents();
        text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_end().ends_with(ending)
    });
}

const CLEAR: &str = "\x15";
/// The entry before, however many lines this one has.
const CTRL_P: &str = "\x10";

#[test]
fn completion_knows_the_receiver_and_runs_nothing() {
    let home = Folder::with(&[("mis aves/una.rhai", "")]);
    let prompt = &mut open(&home);
    expect(prompt, "pep\t.vo\t", ">>> pepita.volar(km)");
    expect(prompt, "1); pepita.ene\t)\r", "-11\n>>>");
    expect(
        prompt,
        "objeto torta { fn morder() { pepita.energia(9); this } }; let t = [torta]; 1\r",
        "\n1\n>>>",
    );
    expect(prompt, "t[0].mo\t", ">>> t[0].morder()");
    expect(prompt, ".mo\t\x15t.sam\t", ">>> t.same_items(otra)");
    expect(prompt, &format!("{CLEAR}tom.quiereComer(jerry,"), "(jerry, distancia)");
    expect(prompt, &format!("{CLEAR}oceano.jugador().bo\t"), ".bocaAbierta()");
    expect(prompt, &format!("{CLEAR}objeto a {{ let peso = 1; fn f() {{ this.pe\t"), "this.peso");
    expect(prompt, &format!("{CLEAR}:car\t mi\t\t"), ">>> :cargar mis aves/una.rhai");
    prompt.send(format!("{CLEAR}mijo.\t"));
    prompt.wait_for("estaMojado()");
    expect(prompt, &format!("{CLEAR}pepita.energia() * 2\r"), "-22\n>>>");
}

#[test]
fn ctrl_c_stops_an_entry_and_keeps_the_objects() {
    let home = Folder::new();
    let prompt = &mut open(&home);
    for endless in ["try { loop { } } catch { }", "sleep(1000)"] {
        expect(prompt, &format!("pepita.comer(alpiste); print(6 * 7); {endless}\r"), "\n42");
        expect(prompt, CTRL_C, "\n>>>");
        prompt.wait_for("error: interrumpido");
    }
    expect(prompt, "pepita.volar(1); print(6 * 8); loop { }\r", "\n48");
    expect(prompt, CTRL_C, "\n>>>");
    expect(prompt, ":deshacer\r", "se deshizo: pepita.volar(1); print(6 * 8); loop { }\n>>>");
    expect(prompt, "a medias", ">>> a medias");
    expect(prompt, CTRL_C, "\n>>>");
    expect(prompt, "pepita.energia()\r", "\n10\n>>>");
    expect(prompt, ":guardar s.md\r", "s.md\n>>>");
    home.run(&["probar", "s.md"]).fine();
    assert!(!home.read("s.md").contains(":deshacer"));
    prompt.send("\x04");
    assert_eq!(prompt.wait_for_exit(), 0);
}

#[test]
fn a_pasted_transcript_runs_entry_by_entry() {
    let transcript = ">>> pepita.energia()\r77\r>>> objeto pan {\r...   fn calorias() { 4 }\r... }\r>>> pepita.comer(pan)\r\
                      >>> pepita.energia() * 1000\r4000\r\rUna explicación (sin cerrar.\r>>> 5 * 5\r25\r";
    for paste in [format!("\x1b[200~{transcript}\x1b[201~\r"), transcript.to_owned()] {
        let home = Folder::new();
        let prompt = &mut open(&home);
        prompt.send(paste + ">>> 111 * 9\r");
        prompt.wait_for("\n999\n>>>");
        let screen = prompt.screen().contents();
        assert!(
            screen.contains("\n0\n") && screen.contains("\n4000\n") && !screen.contains("error"),
            "{screen}"
        );
        assert!(!home.read("data/pepita/historial").contains("77"));
    }
}

#[test]
fn pasted_definitions_may_refer_forwards() {
    let prompt = &mut open(&Folder::new());
    expect(
        prompt,
        "\x1b[200~objeto a { let b = b; fn b() { this.b } }\r\robjeto b { }\ra.b()\x1b[201~\r",
        "\nb\n>>>",
    );
}

#[test]
fn an_entry_of_several_lines_is_indented_recalled_whole_and_can_be_left() {
    let prompt = &mut open(&Folder::new());
    let entry = ">>> if true {\n      6 * 7\n    }";
    expect(prompt, "if true {\r6 * 7\r}\r", &format!("{entry}\n42\n>>>"));
    expect(prompt, UP, &format!("42\n{entry}"));
    expect(prompt, "\r", "42\n>>>");
    expect(prompt, "(1 +\r\r", "(otro Enter la termina)");
    expect(prompt, "\r", "ayuda: falta )\n>>>");
}

#[test]
fn two_prompts_share_a_history_that_survives_damage() {
    let home = Folder::new();
    home.write("data/pepita/historial", b"#V2\n100 + 1\n\xff\xfe\n");
    let (first, second) = (&mut open(&home), &mut open(&home));
    expect(first, "200 + 2\r", "202\n>>>");
    expect(second, "300 + 3\r", "303\n>>>");
    expect(first, "400 + 4\r", "404\n>>>");
    let third = &mut open(&home);
    for (sought, answer) in [("100", "101"), ("200", "202"), ("300", "303"), ("400", "404")] {
        expect(third, &format!("\x12{sought}\r"), &format!("\n{answer}\n>>>"));
    }
}

/// A history file whose entries are these numbers.
fn history_of(numbers: std::ops::Range<u32>) -> String {
    numbers.fold("#V2\n".to_owned(), |text, number| format!("{text}{number}\n"))
}

#[test]
fn a_full_disk_leaves_the_history_as_it_was() {
    for (case, old) in [("room for a part", 0..280), ("full", 0..5000), ("overgrown", 0..6000)] {
        let home = Folder::with(&[("data/pepita/historial", &history_of(old.clone()))]);
        let mut command = Pty::command("bash", &["-c", "ulimit -f 1; exec \"$0\"", run::BINARY]);
        command.env("XDG_DATA_HOME", home.path("data"));
        let prompt = &mut Pty::run(command, (100, 60));
        prompt.wait_for(">>> ");
        expect(prompt, "1000000 + 1000000 + 1000000\r", "3000000\n>>>");
        assert!(home.read("data/pepita/historial") == history_of(old), "{case}");
    }
}

#[test]
fn the_history_drops_its_oldest_entries_and_keeps_an_entrys_lines_together() {
    let home = Folder::with(&[("data/pepita/historial", &history_of(0..6000))]);
    expect(&mut open(&home), "[\r\"a\\n\"]\r", "]\n>>>");
    assert!(home.read("data/pepita/historial").starts_with(&history_of(1000..6000)));
    expect(&mut open(&home), UP, ">>> [\n      \"a\\n\"]");
}

#[test]
fn the_first_releases_history_comes_back_whole() {
    let home =
        Folder::with(&[("data/pepita/historial", include_str!("fixtures/history-0.1.0.txt"))]);
    let prompt = &mut open(&home);
    let typed = [
        "pepita.volar(10); pepita.energia()",
        "objeto ñoqui {\n      let porciones = 8\n      fn calorias() { this.porciones * 10 }\n    }",
        ":cambios",
        "pepita.comer(ñoqui)",
        ":deshacer",
        ":cambios",
        "pepita.comre(mijo)",
        r#"print("a\\b\n>>> c")"#,
        "[1, 2, 3].map(|x| x / 2)",
        "ñoqui.calorias() + 1",
        ":guardar s.md",
        ":salir",
    ];
    for entry in typed.iter().rev() {
        expect(prompt, CTRL_P, &format!("\n>>> {entry}"));
    }
}

#[test]
fn a_request_to_end_leaves_the_terminal_as_it_was() {
    for signal in ["TERM", "HUP"] {
        let home = Folder::new();
        let prompt = &mut open(&home);
        expect(prompt, "a medias", ">>> a medias");
        assert!(!prompt.is_cooked() && prompt.screen().bracketed_paste());
        prompt.signal(signal);
        assert_ne!(prompt.wait_for_exit(), 0);
        assert!(prompt.is_cooked() && !prompt.screen().bracketed_paste(), "{signal}");

        let busy = &mut open(&home);
        expect(busy, "print(6 * 7); loop { }\r", "\n42");
        busy.signal(signal);
        assert_ne!(busy.wait_for_exit(), 0);
    }
}

#[test]
fn a_prompt_stopped_by_ctrl_z_can_be_killed() {
    let home = Folder::new();
    let mut command = Pty::command("bash", &["--norc"]);
    command.env("XDG_DATA_HOME", home.path("data"));
    command.env("LC_ALL", "C");
    let shell = &mut Pty::run(command, (200, 24));
    shell.send(format!("unset HISTFILE; '{}'\r", run::BINARY));
    shell.wait_for(">>> ");
    shell.send("\x1a");
    shell.wait_for("Stopped");
    // Bash now and then fails to announce the end of a job, so this looks at the process itself.
    shell.send("p=$(jobs -p); kill %1; while kill -0 $p; do (:); done; echo ${p:+ended}.\r");
    shell.wait_for("ended.");
}

#[cfg(target_os = "linux")]
#[test]
fn the_line_is_drawn_once_after_the_window_narrows() {
    let home = Folder::new();
    let prompt = &mut open(&home);
    expect(prompt, "1 + ", ">>> 1 +");
    let status = format!("/proc/{}/stat", prompt.pid());
    let is_waiting_for_a_key = || std::fs::read_to_string(&status).unwrap().contains(") S ");
    // As a window that is dragged, it goes through several sizes. Each one wakes the prompt.
    for columns in (20..30).rev() {
        prompt.wait_until(|_| is_waiting_for_a_key());
        prompt.resize((columns, 60));
    }
    prompt.wait_until(|_| is_waiting_for_a_key());
    for letter in 'a'..='z' {
        expect(prompt, &letter.to_string(), &letter.to_string());
    }
    assert_eq!(
        prompt.screen().contents().matches(">>>").count(),
        1,
        "{}",
        prompt.screen().contents()
    );
}

#[test]
fn escape_does_not_swallow_a_key_that_comes_later() {
    let home = Folder::new();
    let prompt = &mut open(&home);
    expect(prompt, "6 * 7\r", "\n42\n>>>");
    prompt.send("\x12");
    prompt.wait_for("buscar historial");
    // The search ends only when the prompt has stopped waiting for a key to go with the Esc.
    expect(prompt, "\x1b", "\n42\n>>>");
    expect(prompt, "p", "\n>>> p");
}

#[test]
fn a_long_list_of_completions_fits_a_short_terminal() {
    let home = Folder::new();
    let prompt = &mut open(&home);
    let objects: String = (10..50).map(|n| format!("objeto ave{n} {{ }}; ")).collect();
    expect(prompt, &format!("{objects}objeto avestruz {{ }}; 6 * 7\r"), "\n42\n>>>");
    prompt.resize((30, 6));
    expect(prompt, "\x0c1\r", "\n1\n>>>");
    expect(prompt, "av\t", "… y 32 más\n>>> ave");
    expect(prompt, "s\t", ">>> avestruz");
}

#[test]
fn help_and_hints_wrap_between_words_and_nothing_else_does() {
    const COLUMNS: u16 = 50;
    let home = Folder::new();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows = |pty: &Pty| pty.screen().rows(0, COLUMNS).collect::<Vec<_>>().join("\n");
    for entry in [":ayuda", ":ayuda tom", ":ayuda nadie_con_este_nombre_tan_largo", ":guardar"] {
        let prompt = &mut open_with(&home, &["-e", entry], &[], COLUMNS);
        prompt.wait_for_exit();
        let unwrapped = home.run(&["-e", entry]);
        let unwrapped = unwrapped.out + unwrapped.err.as_str();
        assert!(unwrapped.lines().any(|line| line.chars().count() > COLUMNS.into()), "{unwrapped}");
        assert_eq!(words(&rows(prompt)), words(&unwrapped));
    }
    let usage = &mut open_with(&home, &["--help"], &[], COLUMNS);
    usage.wait_for_exit();
    assert_eq!(words(&rows(usage)), words(&home.run(&["--help"]).fine()));

    let long = "uno dos tres ".repeat(9);
    let program =
        &mut open_with(&home, &["-e", &format!("print({long:?}); {long:?}")], &[], COLUMNS);
    program.wait_for_exit();
    assert_eq!(program.screen().contents(), format!("{long}\n{long:?}"));
}

#[test]
fn bad_conditions_do_not_stop_it() {
    let home = Folder::new();
    let conditions = [
        ("XDG_DATA_HOME", "/dev/null/no", 80, true),
        ("NO_COLOR", "1", 40, false),
        ("TERM", "dumb", 80, false),
    ];
    for (name, value, columns, colored) in conditions {
        let prompt = &mut open_with(&home, &[], &[(name, value)], columns);
        prompt.wait_for(">>> ");
        assert_eq!(prompt.screen().cursor_position().0, 3, "the banner takes three rows");
        expect(prompt, "[1,\r2].sum() + nadie\r", "^^^^^\n>>>");
        expect(prompt, &format!("{}nada\r", "1 + ".repeat(30)), " ^^^^\n>>>");
        assert!(
            prompt
                .screen()
                .rows(0, columns)
                .any(|row| row.starts_with("1 | …") && row.ends_with("nada"))
        );
        expect(prompt, "if true { 6 * 7 }\r", "42\n>>>");
        let screen = prompt.screen();
        let mut cells =
            (0..20).flat_map(|row| (0..columns).filter_map(move |column| screen.cell(row, column)));
        assert_eq!(cells.any(|cell| cell.fgcolor() != vt100::Color::Default), colored, "{name}");
        prompt.send("exit\r");
        assert_eq!(prompt.wait_for_exit(), 0);
    }
}

#[test]
fn keywords_are_highlighted_as_they_are_typed() {
    let prompt = &mut open(&Folder::new());
    expect(prompt, "let x = 1", ">>> let x = 1");
    let color = |column| prompt.screen().cell(3, column).unwrap().fgcolor();
    assert!(color(4) != color(8) && color(12) != color(8) && color(4) != color(12));
}

#[test]
fn watching_checks_again_when_a_file_is_saved() {
    let home = Folder::with(&[("t.md", ">>> f()\n2"), ("s.rhai", "fn f() { 1 }")]);
    let watcher =
        &mut open_with(&home, &["probar", "t.md", "--solucion", "s.rhai", "--vigilar"], &[], 80);
    watcher.wait_for("0 de 1");
    home.write("s.rhai", "fn f() { 1 + 1 }");
    watcher.wait_for("1 de 1");
    watcher.send(CTRL_C);
    assert_eq!(watcher.wait_for_exit(), 130);
}

#[test]
fn long_runs_show_a_progress_bar() {
    let home = Folder::with(&[
        ("t.md", ">>> loop { }"),
        ("clase/a.rhai", "1"),
        ("clase/b.rhai", "1"),
        ("clase/c.rhai", "1"),
    ]);
    open_with(&home, &["probar", "t.md", "--solucion", "clase", "--hilos", "1"], &[], 80)
        .wait_for("/3 entregas");
    open_with(&home, &["peces", "--partidas", "100000"], &[], 80).wait_for("/100000 partidas");
}

#[test]
fn a_game_played_by_keyboard_replays_to_the_same_end() {
    let home = Folder::new();
    let game = &mut open_with(
        &home,
        &["jugar", "--mudo", "--semilla", "4", "--regla", "limite=90", "--grabar", "g.json"],
        &[],
        80,
    );
    game.wait_for("El pez grande");
    game.send(UP);
    game.wait_for("vidas 3");
    game.send(UP);
    game.wait_for("otra partida");
    game.send("q");
    assert_eq!(game.wait_for_exit(), 0);
    let summary = home.run(&["ver", "g.json"]).fine().lines().last().unwrap().to_owned();
    assert!(
        summary.contains("tiempo en el acto 90") && game.screen().contents().contains(&summary)
    );
    let replay = &mut open_with(&home, &["ver", "g.json", "--mudo"], &[], 80);
    replay.wait_for("Enter o q");
    replay.send("q");
    assert_eq!(replay.wait_for_exit(), 0);
}

#[test]
fn plain_rhai_has_the_same_prompt() {
    let home = Folder::new();
    let prompt = &mut open_with(&home, &["--rhai"], &[], 100);
    prompt.wait_for(">>> ");
    expect(prompt, "pep\t.com\tmanzana); pepita.volar(35); pepita.energia()\r", "\n35\n>>>");
    prompt.send("print(7 / 2 * 111); loop { }\r");
    prompt.wait_for("\n333");
    prompt.send(CTRL_C);
    prompt.wait_for("interrumpido");
    expect(prompt, "pepita.energia() + 1\r", "\n36\n>>>");
}

#[test]
fn the_banner_speaks_of_pepita_only_when_no_file_is_open() {
    let home = Folder::with(&[("aves.rhai", "objeto lola { let energia = 7 }")]);
    let prompt = &mut open(&home);
    expect(prompt, ":reiniciar\r", "y pepita tiene 0 de energía\n>>>");
    let shown = prompt.screen().contents();
    assert!(shown.contains("empieza con 0 de energía") && !shown.contains("etapa"), "{shown}");
    let mut prompt = open_with(&home, &["-i", "aves.rhai"], &[], 100);
    prompt.wait_for(">>> ");
    let banner = prompt.screen().contents();
    assert!(banner.contains(":ayuda") && !banner.contains("alpiste"), "{banner}");
}

#[test]
fn with_rhai_tab_offers_nothing_of_our_language() {
    let home = Folder::new();
    let prompt = &mut open_with(&home, &["--rhai"], &[], 100);
    prompt.wait_for(">>> ");
    for typed in ["obje", "afirm", "[1].same_it", ":revi"] {
        expect(prompt, &format!("{CLEAR}{typed}\t!"), &format!(">>> {typed}!"));
    }
    expect(prompt, &format!("{CLEAR}nuev\t1).estad\t"), ">>> nuevoOceano(1).estado()");
}
