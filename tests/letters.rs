//! The ocean drawn with letters.
#![cfg(test)]

use pepita::catalog::partida::ocean::scene;
use pepita::domain::oceano::{Alimento, Direccion, Lado, PX, Partida, Punto, Reglas, Valor};
use pepita::render::frame::{frame, still};

/// A game with no enemies but those that a test puts in.
fn calm(ajustes: &[(&str, Valor)]) -> Partida {
    let mut all = vec![("enemigos".to_owned(), Valor::Booleano(false))];
    all.extend(ajustes.iter().map(|(nombre, valor)| (nombre.to_string(), valor.clone())));
    Partida::nueva(1, Reglas::con(&all).unwrap())
}

fn meet(partida: &mut Partida, nivel: u8) {
    partida.poner_pez(partida.oceano().jugador().centro, nivel, Lado::Derecha).unwrap();
    partida.avanzar(1, Direccion::QUIETO);
}

#[track_caller]
fn assert_shows(partida: &Partida, parts: &[&str]) {
    let shown = still(&scene(partida.oceano())).to_string();
    for part in parts {
        assert!(shown.contains(part), "no {part:?} in\n{shown}");
    }
}

#[test]
fn shape_tells_the_player_prey_and_predators_apart() {
    let mut partida = calm(&[("nivel", Valor::Entero(1))]);
    for (x, lado) in [(150, Lado::Derecha), (650, Lado::Izquierda)] {
        for (y, nivel) in [(150, 0), (200, 1), (250, 2), (500, 10)] {
            partida.poner_pez(Punto { x: x * PX, y: y * PX }, nivel, lado).unwrap();
        }
    }
    assert_shows(&partida, &[" >@@> ", " ><> ", " <>< ", " ><=> ", " <=>< ", " >XXX> ", " <XXX< "]);
    assert_shows(&partida, &[" ___________ ", " >XXXXXXXXXXX> ", " ¯¯¯¯¯¯¯¯¯¯¯ "]);
}

#[test]
fn a_fish_is_three_cells_and_one_for_each_level() {
    for nivel in 0..=9 {
        let fish = format!(" >{}> ", "@".repeat(nivel as usize + 1));
        assert_shows(&calm(&[("nivel", Valor::Entero(nivel))]), &[&fish]);
    }
}

#[test]
fn a_bite_opens_the_mouth_and_changes_the_labels() {
    let mut partida = calm(&[]);
    assert_shows(&partida, &["nivel 0  faltan 5", "marcador 0  vidas 3"]);
    meet(&mut partida, 0);
    assert_shows(&partida, &[">@{", "faltan 4", "marcador 10"]);
    partida.avanzar(1, Direccion::hacia(-1, 0));
    assert_shows(&partida, &["}@<"]);
}

#[test]
fn a_new_fish_is_shielded() {
    let mut partida = calm(&[]);
    meet(&mut partida, 1);
    assert_shows(&partida, &["(>@>)", "vidas 2"]);
}

#[test]
fn each_ending_has_its_banner() {
    let mut won = calm(&[("nivel", Valor::Entero(9))]);
    (0..5).for_each(|_| meet(&mut won, 9));
    assert_shows(&won, &["¡FELICITACIONES!", "Marcador final: 500"]);

    let mut lost = calm(&[("vidas", Valor::Entero(1))]);
    meet(&mut lost, 0);
    meet(&mut lost, 1);
    assert_shows(&lost, &["FIN DEL JUEGO", "Marcador final: 10"]);

    let mut late = calm(&[("limite", Valor::Entero(1))]);
    late.avanzar(1, Direccion::QUIETO);
    assert_shows(&late, &["SE ACABÓ EL TIEMPO"]);
}

#[test]
fn pepita_drops_a_food_named_in_narrow_characters() {
    let comida = Alimento { nombre: "ñoqui\n🍎".to_owned(), centicalorias: 1 };
    let mut partida = calm(&[("comidas", Valor::Comidas(vec![comida]))]);
    while partida.oceano().bocados().is_empty() {
        partida.avanzar(1, Direccion::QUIETO);
    }
    partida.avanzar(30, Direccion::QUIETO);
    assert_shows(&partida, &["Pepita", "* ñoqui??"]);
}

#[test]
fn a_frame_fits_any_size_all_through_a_game() {
    let mut partida = Partida::nueva(7, Reglas::default());
    while !partida.oceano().termino() {
        partida.avanzar(400, Direccion::QUIETO);
        for columns in [0, 1, 2, 3, 4, 20, 80, 301] {
            for rows in [0, 1, 2, 3, 4, 9, 23, 90] {
                let lines = frame(&scene(partida.oceano()), columns, rows);
                assert!(lines.len() <= rows);
                assert!(lines.iter().all(|line| line.to_string().chars().count() == columns));
            }
        }
    }
    assert!(!frame(&scene(partida.oceano()), usize::MAX, usize::MAX).is_empty());
}

#[test]
fn a_still_can_be_pasted_into_a_transcript() {
    let mut partida = calm(&[]);
    partida.avanzar(200, Direccion::hacia(-1, 0));
    let shown = still(&scene(partida.oceano())).to_string();
    assert_eq!(shown.split('\n').count(), 23);
    for line in shown.split('\n') {
        assert!(line.starts_with(['┌', '│', '└']) && line.ends_with(['┐', '│', '┘']), "{line}");
    }
}
