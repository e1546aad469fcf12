//! The game in a real pseudo-terminal.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

#[path = "common/pty.rs"]
mod pty;

use std::process::Command;
use std::{env, fs, thread};

use pepita::domain::oceano::{Direccion, Partida, Reglas};
use pepita::live::{OceanGame, Replay};
use pepita::native::terminal::{self, Look};
use pty::{CTRL_C, DOWN, LEFT, Pty, RIGHT, UP};
use vt100::{Color, Screen};

const SIZE: (u16, u16) = (80, 24);
const CALM: [&str; 5] = ["jugar", "--regla", "enemigos=false", "--regla", "pepita=false"];

// The cells that the player's centre reaches in an 80 × 24 window.
const START: (u16, u16) = (40, 13);
const TOP: u16 = 5;
const BOTTOM: u16 = 21;
const LEFTMOST: u16 = 2;
const RIGHTMOST: u16 = 77;

fn calm_game(args: &[&str], env: &[(&str, &str)]) -> Pty {
    let mut pty = Pty::spawn(&[&CALM, &["--mudo"][..], args].concat(), env, SIZE);
    start(&mut pty);
    pty
}

/// Gets past the legend.
fn start(pty: &mut Pty) {
    pty.wait_for("para empezar");
    pty.send("x");
    pty.wait_until(|screen| {
        let shown = screen.contents();
        shown.contains("nivel 0") && shown.contains("q: salir") && !shown.contains("para empezar")
    });
}

/// The player's column and row.
fn player(screen: &Screen) -> Option<(u16, u16)> {
    let (rows, columns) = screen.size();
    let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    cells.find(|&(column, row)| screen.cell(row, column).unwrap().contents() == "@")
}

#[track_caller]
fn swim_to(pty: &mut Pty, keys: &str, place: (u16, u16)) {
    pty.send(keys);
    pty.wait_until(|screen| player(screen) == Some(place));
}

#[test]
fn the_fish_keeps_the_direction_of_an_arrow_or_a_letter() {
    let mut pty = calm_game(&[], &[]);
    assert_eq!(player(pty.screen()), Some(START));
    swim_to(&mut pty, UP, (START.0, TOP));
    swim_to(&mut pty, LEFT, (LEFTMOST, TOP));
    pty.wait_for("<@<");
    swim_to(&mut pty, "s", (LEFTMOST, BOTTOM));
}

#[test]
fn two_arrows_together_swim_diagonally() {
    swim_to(&mut calm_game(&[], &[]), &[DOWN, RIGHT].concat(), (RIGHTMOST, BOTTOM));
}

#[test]
fn p_pauses_the_game_and_lets_it_go_on() {
    let mut pty = calm_game(&[], &[]);
    pty.send(["p", LEFT, " "].concat());
    pty.wait_for("EN PAUSA");
    swim_to(&mut pty, &["p", UP].concat(), (START.0, TOP));
}

#[test]
fn the_game_follows_the_size_of_the_window() {
    let mut pty = calm_game(&[], &[]);
    for (columns, rows) in [(120, 40), (24, 8), SIZE] {
        pty.resize((columns, rows));
        pty.wait_until(|screen| {
            let corner = screen.cell(rows - 2, columns - 1).unwrap();
            corner.contents() == "┘" && player(screen).is_some()
        });
    }
}

#[test]
fn a_window_too_small_for_the_ocean_can_grow() {
    let mut pty = Pty::spawn(&[&CALM[..], &["--mudo"]].concat(), &[], (8, 2));
    pty.wait_for("Apriet…");
    pty.resize(SIZE);
    start(&mut pty);
}

#[test]
fn the_legend_shows_the_shapes_and_waits_for_a_key() {
    let mut pty = Pty::spawn(&[&CALM[..], &["--mudo", "--regla", "limite=1"]].concat(), &[], SIZE);
    for part in [">@@@>", "><=>", ">XXXXX>", "huye", "Flechas"] {
        pty.wait_for(part);
    }
    pty.send("q");
    pty.exits_restored(0);
    assert!(pty.screen().contents().contains("jugando"), "{}", pty.screen().contents());
}

#[test]
fn enter_starts_another_game() {
    let mut pty = calm_game(&["--regla", "limite=90"], &[]);
    pty.wait_for("Enter: otra partida");
    pty.send("\rp");
    pty.wait_for("EN PAUSA");
    assert_eq!(player(pty.screen()), Some(START));
}

#[test]
fn tab_changes_between_letters_and_pictures() {
    for (env, sea) in [("truecolor", Color::Rgb(0x38, 0xb6, 0xe0)), ("", Color::Idx(74))] {
        let mut pty = calm_game(&[], &[("COLORTERM", env)]);
        pty.send("\t");
        pty.wait_until(|screen| screen.cell(5, 30).unwrap().bgcolor() == sea);
        pty.wait_for("marcador 0");
        pty.send("\t");
        pty.wait_until(|screen| player(screen) == Some(START));
        assert_eq!(pty.screen().cell(5, 30).unwrap().bgcolor(), Color::Default);
    }
}

#[test]
fn no_color_is_respected() {
    for (env, plain) in [(&[][..], false), (&[("NO_COLOR", "1")], true)] {
        let colour = calm_game(&[], env).screen().cell(START.1, START.0).unwrap().fgcolor();
        assert_eq!(colour == Color::Default, plain);
    }
}

#[test]
fn leaving_by_a_key_restores_the_terminal() {
    for (key, code) in [("q", 0), ("\x1b", 0), (CTRL_C, 130)] {
        let mut pty = calm_game(&[], &[]);
        assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor() && !pty.is_cooked());
        pty.send(key);
        pty.exits_restored(code);
    }
}

#[test]
fn a_signal_restores_the_terminal_even_after_half_a_key() {
    for signal in ["TERM", "HUP", "INT"] {
        let mut pty = calm_game(&[], &[]);
        pty.send(UP);
        pty.wait_until(|screen| player(screen).is_some_and(|place| place != START));
        swim_to(&mut pty, "\x1b[", (START.0, TOP));
        pty.signal(signal);
        pty.exits_restored(130);
    }
}

#[test]
fn a_dumb_terminal_or_a_pipe_is_refused() {
    let mut pty = Pty::spawn(&CALM, &[("TERM", "dumb")], (200, 24));
    pty.wait_for("TERM=dumb");
    assert_ne!(pty.wait_for_exit(), 0);

    let piped = Command::new(env!("CARGO_BIN_EXE_pepita")).args(CALM).output().unwrap();
    assert!(!piped.status.success() && piped.stdout.is_empty());
    assert!(String::from_utf8_lossy(&piped.stderr).contains("necesita una terminal"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_broken_audio_system_goes_unnoticed() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("alsa.conf");
    fs::write(&config, "pcm.default { type missing }").unwrap();
    let no_server = format!("unix:{}/none", folder.path().display());
    let env = [("ALSA_CONFIG_PATH", config.to_str().unwrap()), ("PULSE_SERVER", &no_server)];
    let mut pty = Pty::spawn(&CALM, &env, SIZE);
    start(&mut pty);
    pty.send(UP);
    pty.wait_until(|screen| {
        assert!(!screen.contents().contains("ALSA"), "{}", screen.contents());
        player(screen) == Some((START.0, TOP))
    });
    pty.send("q");
    pty.exits_restored(0);
    assert!(
        pty.screen().contents().starts_with("teclado, semilla ")
            && pty.screen().contents().lines().count() == 1
    );
}

#[test]
fn a_panic_restores_the_terminal_and_can_be_read() {
    let Some(mut pty) = rerun_in_a_terminal(|| {
        // Rules that skip validation can make a fish wider than the ocean.
        let mut reglas = serde_json::to_value(Reglas::default()).unwrap();
        reglas["nivel"] = 200.into();
        let partida = Partida::nueva(1, serde_json::from_value(reglas).unwrap());
        terminal::play(&mut OceanGame::new(partida, || 1), Look::Letters, false).unwrap();
    }) else {
        return;
    };
    pty.wait_for("para empezar");
    pty.send("x");
    pty.exits_restored(101);
    pty.wait_for("min > max");
}

#[test]
fn a_replay_can_be_paused_and_sped_up() {
    let Some(mut pty) = rerun_in_a_terminal(|| {
        let mut reglas = serde_json::to_value(Reglas::default()).unwrap();
        reglas["enemigos"] = false.into();
        reglas["pepita"] = false.into();
        let mut partida = Partida::nueva(1, serde_json::from_value(reglas).unwrap());
        partida.avanzar(3000, Direccion::hacia(-1, -1));
        terminal::play(&mut Replay::new(&partida, None), Look::Letters, false).unwrap();
    }) else {
        return;
    };
    for (keys, help) in [("", "x1 "), ("-", "x0.5 "), (" ", "EN PAUSA"), ("p++++++", "Fin")] {
        pty.send(keys);
        pty.wait_for(help);
    }
    assert_eq!(player(pty.screen()), Some((LEFTMOST, TOP)));
    pty.send("q");
    pty.exits_restored(0);
}

/// Starts the current test again in a terminal. That copy runs `program` and gets no `Pty`.
fn rerun_in_a_terminal(program: impl FnOnce()) -> Option<Pty> {
    const IS_THE_COPY: &str = "PEPITA_TEST_IN_TERMINAL";
    if env::var_os(IS_THE_COPY).is_some() {
        program();
        return None;
    }
    let test = thread::current().name().unwrap().to_owned();
    let mut command = Pty::command(env::current_exe().unwrap(), &["--exact", &test, "--nocapture"]);
    command.env(IS_THE_COPY, "1");
    Some(Pty::run(command, SIZE))
}
