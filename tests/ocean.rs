//! The simulator's rules of chance, and its invariants.

#![allow(clippy::unwrap_used)]

#[path = "common/seeded.rs"]
mod seeded;

use std::collections::BTreeSet;

use pepita::catalog::partida::recording;
use pepita::domain::oceano::*;
use proptest::prelude::*;

fn rules(settings: &[(&str, Valor)]) -> Reglas {
    Reglas::con(
        &settings.iter().map(|(name, value)| (name.to_string(), value.clone())).collect::<Vec<_>>(),
    )
    .unwrap()
}

fn long_game(more: &[(&str, Valor)]) -> Reglas {
    rules(&[&[("vidas", Valor::Entero(99)), ("victoria", Valor::Booleano(false))], more].concat())
}

/// Each enemy as it is launched, with the act. It starts exactly out of sight.
fn launches(seed: u64, reglas: Reglas, acts: u32, key: Direccion) -> Vec<(u32, Pez)> {
    let mut oceano = Oceano::nuevo(seed, reglas);
    let launched = |_| {
        oceano.actuar(key);
        let pez = *oceano.enemigos().last()?;
        let edge =
            if pez.lado == Lado::Derecha { -pez.ancho() / 2 } else { ANCHO + pez.ancho() / 2 };
        (pez.centro.x == edge).then_some((oceano.acto(), pez))
    };
    (0..acts).filter_map(launched).collect()
}

/// The least and the most of: acts between launches, level, and percentage of speed.
fn ranges(games: impl Iterator<Item = Vec<(u32, Pez)>>) -> [(i32, i32); 3] {
    let measure = |pair: &[(u32, Pez)]| {
        let pez = pair[0].1;
        let percent =
            f64::from(pez.velocidad * (10 + i32::from(pez.nivel))) * 100.0 / f64::from(20 * PX);
        [(pair[1].0 - pair[0].0) as i32, pez.nivel.into(), percent.ceil() as i32]
    };
    let all: Vec<[i32; 3]> =
        games.flat_map(|game| game.windows(2).map(measure).collect::<Vec<_>>()).collect();
    [0, 1, 2]
        .map(|i| (all.iter().map(|m| m[i]).min().unwrap(), all.iter().map(|m| m[i]).max().unwrap()))
}

#[test]
fn enemies_follow_the_difficulty() {
    let first =
        (0..2000).map(|seed| launches(seed, long_game(&[]), 182, Direccion::QUIETO)[..2].to_vec());
    assert_eq!(ranges(first), [(60, 180), (0, 3), (60, 100)]);
    let late = (0..30).map(|seed| {
        launches(seed, long_game(&[]), 6000, Direccion::QUIETO)
            .into_iter()
            .filter(|(act, _)| *act >= 3600)
            .collect()
    });
    assert_eq!(ranges(late), [(15, 45), (0, 10), (60, 160)]);
    let fixed = (0..30).map(|seed| {
        launches(
            seed,
            long_game(&[("dificultad", Valor::Booleano(false))]),
            6000,
            Direccion::QUIETO,
        )
    });
    assert_eq!(ranges(fixed), [(38, 112), (0, 6), (60, 130)]);
}

#[test]
fn every_bot_meets_the_same_varied_fish() {
    let fish = launches(5, long_game(&[]), 6000, Direccion::QUIETO);
    assert_eq!(
        fish,
        launches(
            5,
            long_game(&[("pepita", Valor::Booleano(false)), ("nivel", Valor::Entero(9))]),
            6000,
            Direccion::hacia(1, 1)
        )
    );
    assert_eq!(
        fish.iter().map(|(_, pez)| (pez.imagen, pez.lado.signo())).collect::<BTreeSet<_>>().len(),
        10
    );
    assert!(fish.iter().all(|(_, pez)| pez.centro.y - pez.alto() / 2 >= SUPERFICIE
        && pez.centro.y + pez.alto() / 2 <= ALTO));
}

#[test]
fn bubbles_bites_and_flights_keep_their_timers() {
    let mut partida = Partida::nueva(2, long_game(&[("nivel", Valor::Entero(9))]));
    partida.avanzar(36_000, Direccion::QUIETO);
    let oceano = partida.oceano();
    for (tipo, wait) in [(Tipo::Burbujas, 90..=210), (Tipo::Pepita, 900..=1500)] {
        let acts: Vec<u32> = oceano
            .sucesos()
            .filter(|suceso| suceso.tipo == tipo)
            .map(|suceso| suceso.acto)
            .collect();
        assert!(acts.len() > 20 && acts.windows(2).all(|pair| wait.contains(&(pair[1] - pair[0]))));
    }
    let sounds: BTreeSet<&str> =
        oceano.sucesos().filter_map(|suceso| Some(suceso.sonido?.nombre())).collect();
    assert!(sounds.is_superset(&["burbujas", "crecer", "mordisco1", "mordisco2"].into()));
    assert_eq!((oceano.estado(), oceano.acto()), (Estado::Tiempo, 36_000));
    let heights: Vec<i32> = oceano.burbujas().map(|burbuja| burbuja.centro.y).collect();
    assert!(
        heights.len() > 2 && heights.is_sorted() && heights[0] >= SUPERFICIE,
        "older bubbles are higher"
    );
}

#[test]
fn a_very_long_game_stays_small() {
    let mut partida = Partida::nueva(
        1,
        long_game(&[("enemigos", Valor::Booleano(false)), ("limite", Valor::Entero(3_000_000))]),
    );
    partida.avanzar(u32::MAX, Direccion::QUIETO);
    assert_eq!(
        (partida.oceano().acto(), partida.oceano().sucesos().len(), partida.jugadas().len()),
        (3_000_000, 10_000, 1)
    );
}

fn keys() -> impl Strategy<Value = Vec<(u32, Direccion)>> {
    prop::collection::vec((0..400u32, (0..9usize).prop_map(Direccion::de_indice)), 1..40)
}

proptest! {
    #![proptest_config(seeded::config(60))]

    #[test]
    fn the_player_stays_in_the_water_and_the_sea_stays_bounded(seed: u64, nivel in 0..10i64, keys in keys()) {
        let mut oceano = Oceano::nuevo(seed, long_game(&[("nivel", Valor::Entero(nivel)), ("eficiencia", Valor::Entero(60))]));
        for key in keys.into_iter().flat_map(|(acts, key)| (0..acts).map(move |_| key)) {
            oceano.actuar(key);
            let (pez, Punto { x, y }) = (oceano.jugador(), oceano.jugador().centro);
            prop_assert!(x - pez.ancho() / 2 >= 0 && x + pez.ancho() / 2 <= ANCHO);
            prop_assert!(y - pez.alto() / 2 >= SUPERFICIE && y + pez.alto() / 2 <= ALTO);
            prop_assert!(oceano.enemigos().len() < 110 && oceano.burbujas().count() < 9 && oceano.bocados().len() < 3);
        }
    }

    #[test]
    fn a_seed_is_one_game_and_its_recording_replays_it(seed: u64, keys in keys()) {
        let mut partida = Partida::nueva(seed, Reglas::default());
        for (acts, key) in keys {
            partida.avanzar(acts, key);
            let _ = partida.poner_pez(Punto { x: acts as i32 * 99, y: 300 * PX }, (acts % 3) as u8, Lado::Derecha);
        }
        let json = String::from_utf8(recording::write(&partida, "yo", None).unwrap()).unwrap();
        prop_assert_eq!(recording::read(&json).unwrap(), recording::Recorded { partida, player: "yo".to_owned(), error: None });
    }

    #[test]
    fn a_finished_game_does_not_move(seed: u64, keys in keys()) {
        let mut partida = Partida::nueva(seed, rules(&[("limite", Valor::Entero(2500))]));
        partida.avanzar(u32::MAX, Direccion::QUIETO);
        let finished = partida.clone();
        keys.into_iter().for_each(|(acts, key)| partida.avanzar(acts, key));
        prop_assert!(partida.poner_pez(Punto::default(), 0, Lado::Derecha).is_err());
        prop_assert_eq!(partida, finished);
    }

    #[test]
    fn the_look_ahead_agrees_with_what_happens(seed: u64, keys in keys()) {
        let mut partida = Partida::nueva(seed, long_game(&[("enemigos", Valor::Booleano(false)), ("pepita", Valor::Booleano(false))]));
        for (acts, key) in keys {
            let centro = Punto { x: partida.oceano().jugador().centro.x / 2, y: partida.oceano().jugador().centro.y };
            partida.poner_pez(centro, 1 + (acts % 10) as u8, Lado::Derecha).unwrap();
            let (safe, lives) = (partida.oceano().es_seguro(key, acts), partida.oceano().vidas());
            partida.avanzar(acts, key);
            prop_assert!(safe == (partida.oceano().vidas() == lives) || partida.oceano().termino());
        }
    }
}
