//! Pictures against saved copies. `UPDATE_GOLDEN=1 cargo test --test golden` saves them again.
#![cfg(test)]

use pepita::catalog::partida::ocean;
use pepita::domain::oceano::{Direccion, Lado, Partida, Reglas, Valor};
use pepita::render::picture::{Camera, png};
use pepita::render::picture_file;
use pepita::scene::{COLORS, Drawing, Label, Picture, Scene, Sprite};
use tiny_skia::Pixmap;

/// Processors round the edges of shapes differently, by far less than a changed letter does.
#[track_caller]
fn assert_looks_as_saved(path: &str, scene: &Scene) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    let drawn = png(scene).unwrap();
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        std::fs::write(&path, &drawn).unwrap();
    }
    let (drawn, saved) = (Pixmap::decode_png(&drawn).unwrap(), Pixmap::load_png(&path).unwrap());
    assert_eq!((drawn.width(), drawn.height()), (saved.width(), saved.height()));
    let pairs = drawn.data().iter().zip(saved.data());
    let changed = pairs.filter(|(drawn, saved)| drawn.abs_diff(**saved) > 40).count();
    assert!(changed < 10, "{path} differs in {changed} values");
}

fn game(settings: &[(&str, i64)]) -> Partida {
    let settings = settings.iter().map(|&(name, value)| (name.to_owned(), Valor::Entero(value)));
    Partida::nueva(3, Reglas::con(&settings.collect::<Vec<_>>()).unwrap())
}

#[test]
fn the_manual_shows_every_picture_and_colour() {
    let mut scene = Scene::empty(900.0, 680.0);
    for (index, (name, drawing)) in Drawing::NAMED.into_iter().enumerate() {
        let (x, y) = (75.0 + 125.0 * (index % 7) as f32, 60.0 + 145.0 * (index / 7) as f32);
        let (width, height) = drawing.size();
        let caption = Label::new(format!("{name}\n{width} × {height}"), x, y + 66.0);
        scene.sprites.push(Sprite::new(drawing, x, y).wide(width.min(108.0)));
        scene.labels.push(Label { height: 16.0, ..caption });
    }
    for (index, (name, color)) in COLORS.into_iter().enumerate() {
        let (x, y) = (110.0 + 136.0 * (index % 6) as f32, 615.0 + 36.0 * (index / 6) as f32);
        scene.labels.push(Label { color, ..Label::new(name, x, y) });
    }
    assert_looks_as_saved("docs/imagenes.png", &scene);
}

#[test]
fn a_board_with_every_spanish_letter() {
    use Drawing::*;
    let mut scene = Scene::empty(800.0, 600.0);
    (scene.board, scene.backdrop) = (Some((4, 3)), Some(Cielo.into()));
    let cast = [Tom, Jerry, Nibbles, Halcon, Nido, Pichon, Montana, Tormenta];
    let places = scene.cell_centres().skip(4).zip(cast);
    scene.sprites =
        places.map(|((x, y), drawing)| Sprite::new(drawing, x, y).wide(180.0)).collect();
    let letters = "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ ÁÉÍÓÚÜ\nabcdefghijklmnñopqrstuvwxyz áéíóúü\n¡¿0123456789?! «…» 猫";
    scene.labels.push(Label { height: 34.0, ..Label::new(letters, 400.0, 100.0) });
    assert_looks_as_saved("tests/golden/board.png", &scene);
}

#[test]
fn the_ocean_in_play() {
    let mut partida = game(&[("nivel", 7), ("vidas", 9)]);
    partida.avanzar(4000, Direccion::QUIETO);
    while partida.oceano().pepita().is_none() && !partida.oceano().termino() {
        partida.avanzar(1, Direccion::QUIETO);
    }
    partida.avanzar(110, Direccion::QUIETO);
    assert_looks_as_saved("docs/peces.png", &ocean::scene(partida.oceano()));
}

#[test]
fn the_endings() {
    for (name, nivel, setting) in [("won", 9, ("eficiencia", 100)), ("lost", 10, ("vidas", 1))] {
        let mut partida = game(&[("nivel", 9), setting]);
        partida.poner_pez(partida.oceano().jugador().centro, nivel, Lado::Derecha).unwrap();
        partida.avanzar(1, Direccion::QUIETO);
        assert_looks_as_saved(&format!("tests/golden/{name}.png"), &ocean::scene(partida.oceano()));
    }
}

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

/// Red on the left and green on the right.
fn flag() -> Picture {
    let mut flag = Pixmap::new(2, 1).unwrap();
    flag.data_mut().copy_from_slice(&[RED, GREEN].concat());
    let bytes = flag.encode_png().unwrap();
    Picture::File(picture_file::open("bandera.png", &bytes, || unreachable!()).unwrap().into())
}

fn middle_row(sprite: Sprite) -> Vec<[u8; 4]> {
    let scene = Scene { sprites: vec![sprite], ..Scene::empty(4.0, 4.0) };
    Camera::new((4, 4)).unwrap().shoot(&scene).data().as_chunks().0[8..12].to_vec()
}

#[test]
fn a_file_is_scaled_mirrored_and_cut_at_the_edges() {
    let flag = Sprite::new(flag(), 2.0, 2.0);
    assert_eq!(middle_row(flag.clone().wide(4.0)), [RED, RED, GREEN, GREEN]);
    assert_eq!(middle_row(flag.clone().wide(9000.0)), [RED, RED, GREEN, GREEN]);
    assert_eq!(middle_row(Sprite { x: 0.0, ..flag.clone().wide(8.0) }), [GREEN; 4]);
    assert_eq!(middle_row(Sprite { mirrored: true, ..flag.wide(4.0) }), [GREEN, GREEN, RED, RED]);
}

#[test]
fn absurd_places_and_sizes_are_drawn_without_harm() {
    let mut camera = Camera::new((80, 60)).unwrap();
    let empty = camera.shoot(&Scene::empty(800.0, 600.0)).clone();
    for (x, size, is_seen) in
        [(400.0, 1e4, true), (400.0, 0.0, false), (1e30, 50.0, false), (-1e30, 1e4, false)]
    {
        for picture in [flag(), Drawing::Tom.into()] {
            let mut scene = Scene::empty(800.0, 600.0);
            scene.sprites.push(Sprite::new(picture, x, 300.0).wide(size));
            scene.labels.push(Label { height: size, ..Label::new("ñ".repeat(500), x, 300.0) });
            assert_eq!(*camera.shoot(&scene) != empty, is_seen, "{size} at {x}");
            pepita::render::frame::still(&scene);
        }
    }
}
