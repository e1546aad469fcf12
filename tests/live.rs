//! Games in real time, with keys and a clock that the test makes up.
#![cfg(test)]

use pepita::domain::oceano::{Direccion, Jugada, Partida, Reglas, Valor};
use pepita::domain::tecla::Tecla::{self, Arriba, Derecha, Espacio};
use pepita::domain::tecla::Teclas;
use pepita::live::Motion::{self, Down, Tap, Up};
use pepita::live::{Clock, Game, KeyEvent, OceanGame, Replay, StageGame};
use pepita::native::system::System;
use pepita::session::Session;

/// It is over after that many acts.
fn ocean(limite: i64) -> OceanGame {
    let reglas = Reglas::con(&[("limite".to_owned(), Valor::Entero(limite))]).unwrap();
    OceanGame::new(Partida::nueva(1, reglas), || 1)
}

fn send(game: &mut OceanGame, key: &str, motion: Motion, millisecond: u32) {
    let (key, at) = (Tecla::llamada(key).unwrap(), f64::from(millisecond) / 1000.0);
    game.key(KeyEvent { key, motion, at });
}

/// How many acts the game has played after these frames.
fn act_after(game: &mut OceanGame, frames: u32, milliseconds_each: u32) -> u32 {
    let mut clock = Clock::starting(0.0);
    for frame in 1..=frames {
        clock.frame(game, f64::from(frame * milliseconds_each) / 1000.0).unwrap();
    }
    game.partida().oceano().acto()
}

fn started() -> OceanGame {
    let mut game = ocean(1000);
    send(&mut game, "x", Tap, 0);
    game
}

#[test]
fn a_second_is_sixty_acts_at_any_frame_rate() {
    assert_eq!([act_after(&mut started(), 100, 10), act_after(&mut started(), 20, 50)], [60, 60]);
}

#[test]
fn a_stall_is_not_made_up_for() {
    assert!(act_after(&mut started(), 1, 60_000) < 5);
}

#[test]
fn a_replay_s_speed_scales_the_acts() {
    let mut partida = Partida::nueva(1, Reglas::default());
    partida.avanzar(500, Direccion::QUIETO);
    for (keys, acts) in [("p", 0), ("--", 15), ("+++", 480)] {
        let (mut replay, mut clock) = (Replay::new(&partida, None), Clock::starting(0.0));
        for key in keys.chars().map(Tecla::de) {
            replay.key(KeyEvent { key, motion: Tap, at: 0.0 });
        }
        for frame in 1..=50 {
            clock.frame(&mut replay, f64::from(frame) / 50.0).unwrap();
        }
        assert_eq!(replay.scene().unwrap().act, acts, "{keys}");
    }
}

#[test]
fn the_legend_and_a_pause_hold_the_game() {
    let mut game = ocean(1000);
    for (key, act) in [("x", 0), ("p", 60), ("izquierda", 60), ("p", 60), ("x", 120)] {
        assert_eq!(act_after(&mut game, 20, 50), act, "before {key}");
        send(&mut game, key, Tap, 0);
    }
}

#[test]
fn the_end_screen_outlasts_a_held_arrow() {
    let mut game = ocean(5);
    for key in ["x", "derecha", "derecha", "d", "espacio"] {
        send(&mut game, key, Tap, 0);
        assert_eq!(act_after(&mut game, 20, 50), 5, "{key}");
        assert!(game.scene().unwrap().banner.is_some(), "{key}");
    }
}

/// Where the fish swims after these keys. Each event has its millisecond.
fn after_events(events: impl IntoIterator<Item = (&'static str, Motion, u32)>) -> &'static str {
    let mut game = started();
    events.into_iter().for_each(|(key, motion, at)| send(&mut game, key, motion, at));
    game.act(0.0).unwrap();
    let [Jugada::Tecla { direccion, .. }] = game.partida().jugadas() else { panic!() };
    Direccion::NOMBRES[direccion.indice()]
}

fn after(taps: &[(&'static str, u32)]) -> &'static str {
    after_events(taps.iter().map(|&(key, at)| (key, Tap, at)))
}

#[test]
fn the_keypad_has_the_nine_directions() {
    let keypad = ["7", "8", "9", "4", "5", "6", "1", "2", "3"];
    assert_eq!(keypad.map(|key| after(&[(key, 0)])), Direccion::NOMBRES);
}

#[test]
fn with_releases_the_fish_follows_the_keys_that_are_down() {
    let both = [("derecha", Down, 0), ("w", Down, 900)];
    assert_eq!(after_events(both), "arriba-derecha");
    assert_eq!(after_events(both.into_iter().chain([("w", Up, 950)])), "derecha");
    assert_eq!(after_events([("abajo", Tap, 0), ("abajo", Up, 80)]), "quieto");
}

#[test]
fn one_arrow_after_another_turns() {
    assert_eq!(after(&[("derecha", 0), ("arriba", 300)]), "arriba");
    assert_eq!(after(&[("derecha", 0), ("izquierda", 10)]), "izquierda");
}

#[test]
fn two_arrows_together_make_a_diagonal() {
    assert_eq!(after(&[("derecha", 0), ("arriba", 40)]), "arriba-derecha");
}

#[test]
fn a_diagonal_lasts_while_its_keys_are_held() {
    let held = [("izquierda", 0), ("abajo", 30), ("abajo", 530), ("abajo", 560)];
    assert_eq!(after(&held), "abajo-izquierda");
}

#[test]
fn a_later_arrow_straightens_a_diagonal() {
    assert_eq!(after(&[("derecha", 0), ("arriba", 30), ("derecha", 300)]), "derecha");
    assert_eq!(after(&[("derecha", 0), ("arriba", 30), ("arriba", 900)]), "arriba");
}

#[test]
fn space_stops_the_fish() {
    assert_eq!(after(&[("izquierda", 0), ("espacio", 300)]), "quieto");
}

/// It writes on the stage the keys that were just pressed and, under them, those that are held.
const WITNESS: &str = r#"
const TECLAS = ["arriba", "derecha", "espacio"]
objeto testigo {
  let nuevas = []
  let propiedad texto = ""
  fn x() { 0 }
  fn y() { 0 }
  fn notar(tecla) { this.nuevas.push(tecla) }
  fn actuar() {
    let sostenidas = TECLAS.filter(|tecla| escenario.apretada(tecla) && tecla !in this.nuevas)
    this.texto = this.nuevas.join(" ") + "\n" + sostenidas.join(" ")
    this.nuevas = []
  }
}
escenario.agregar(testigo)
TECLAS.for_each(|tecla| escenario.alApretar(tecla, || testigo.notar(tecla)))
"#;

/// The keys that a student's game sees in each hundredth of a second, given that of each event.
fn acts(events: &[(Tecla, Motion, usize)]) -> Vec<Teclas> {
    let mut session = Session::new(System::setup()).unwrap();
    session.enter(WITNESS).reply.unwrap();
    let mut game = StageGame::new(&mut session);
    let keys = |names: &str| names.split(' ').filter_map(Tecla::llamada).collect();
    let act = |time: usize| {
        let at = time as f64 / 100.0;
        for &(key, motion, _) in events.iter().filter(|event| event.2 == time) {
            game.key(KeyEvent { key, motion, at });
        }
        game.act(at).unwrap();
        let scene = game.scene().unwrap();
        let (pressed, held) = scene.labels[0].text.split_once('\n').unwrap();
        Teclas { apretadas: keys(pressed), sostenidas: keys(held) }
    };
    (0..300).map(act).collect()
}

fn presses(acts: &[Teclas]) -> Vec<Tecla> {
    acts.iter().flat_map(|keys| keys.apretadas.clone()).collect()
}

fn is_down(keys: &Teclas, key: Tecla) -> bool {
    keys.todas().contains(&key)
}

/// As a keyboard sends a key that is held from 0 to 2 seconds.
fn repeats(key: Tecla) -> Vec<(Tecla, Motion, usize)> {
    [0].into_iter().chain((50..200).step_by(3)).map(|time| (key, Tap, time)).collect()
}

#[test]
fn a_key_is_held_while_it_repeats() {
    let acts = acts(&repeats(Derecha));
    assert!(acts[..200].iter().all(|keys| is_down(keys, Derecha)));
    assert_eq!(acts[210], Teclas::default());
    assert_eq!(presses(&acts), [Derecha]);
}

#[test]
fn each_tap_is_a_press_however_they_arrive() {
    let taps = [(Derecha, Tap, 0), (Derecha, Tap, 0), (Arriba, Tap, 0), (Arriba, Tap, 40)];
    assert_eq!(presses(&acts(&taps)), [Derecha, Derecha, Arriba, Arriba]);
}

#[test]
fn arrows_together_last_together_and_a_later_one_turns() {
    let diagonal = acts(&[vec![(Arriba, Tap, 0)], repeats(Derecha)].concat());
    assert_eq!(diagonal[150].sostenidas, [Arriba, Derecha]);
    assert_eq!(acts(&[(Arriba, Tap, 0), (Derecha, Tap, 20)])[25].sostenidas, [Derecha]);
    assert_eq!(acts(&[(Arriba, Tap, 0), (Espacio, Tap, 20)])[25].sostenidas, [Arriba, Espacio]);
}

#[test]
fn with_releases_a_key_is_down_exactly_as_long_as_it_is() {
    let acts = acts(&[(Espacio, Down, 0), (Espacio, Down, 90), (Espacio, Up, 250)]);
    assert_eq!(presses(&acts), [Espacio]);
    assert!(is_down(&acts[249], Espacio) && !is_down(&acts[250], Espacio));
}

#[test]
fn a_press_shorter_than_an_act_is_seen() {
    assert_eq!(presses(&acts(&[(Espacio, Down, 5), (Espacio, Up, 5)])), [Espacio]);
}
