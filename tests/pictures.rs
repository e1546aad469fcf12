//! What the PNG and the GIF of a game show.
#![cfg(test)]

use pepita::catalog::partida::export::Export;
use pepita::domain::oceano::{
    Alimento, Direccion, Estado, Lado, PX, Partida, Pez, Punto, Reglas, Valor,
};
use tiny_skia::Pixmap;

type Pixels = Vec<[u8; 4]>;

/// No fish come but those that a test puts.
fn calm_sea(settings: &[(&str, Valor)]) -> Partida {
    let calm = [("enemigos", Valor::Booleano(false))];
    let named = calm.iter().chain(settings).map(|(name, value)| (name.to_string(), value.clone()));
    Partida::nueva(1, Reglas::con(&named.collect::<Vec<_>>()).unwrap())
}

fn put(partida: &mut Partida, (x, y): (i32, i32), nivel: u8, lado: Lado) {
    partida.poner_pez(Punto { x: x * PX, y: y * PX }, nivel, lado).unwrap();
}

/// A fish of this level meets the player.
fn after_meeting(nivel: u8, settings: &[(&str, Valor)]) -> Partida {
    let mut partida = calm_sea(settings);
    put(&mut partida, (400, 350), nivel, Lado::Derecha);
    partida.avanzar(1, Direccion::QUIETO);
    partida
}

fn shot(partida: &Partida) -> Pixmap {
    Pixmap::decode_png(&Export::Png.encode(partida).unwrap()).unwrap()
}

fn around(picture: &Pixmap, (x, y): (i32, i32), reach: i32) -> Pixels {
    let area =
        tiny_skia::IntRect::from_xywh(x - reach, y - reach, 2 * reach as u32, 2 * reach as u32);
    picture.clone_rect(area.unwrap()).unwrap().data().as_chunks().0.to_vec()
}

/// The places where two pictures differ.
fn changes(one: &Pixmap, other: &Pixmap) -> Vec<(i32, i32)> {
    let pairs = (0..).zip(one.pixels().iter().zip(other.pixels()));
    pairs.filter(|(_, (one, other))| one != other).map(|(at, _)| (at % 800, at / 800)).collect()
}

fn sea_with_fish(nivel: u8, lado: Lado) -> Pixmap {
    let mut partida = calm_sea(&[]);
    put(&mut partida, (200, 250), nivel, lado);
    shot(&partida)
}

fn all_differ<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(index, item)| !items[..index].contains(item))
}

#[test]
fn the_picture_is_opaque_with_sky_above_water() {
    let picture = shot(&calm_sea(&[]));
    assert_eq!((picture.width(), picture.height()), (800, 600));
    assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()));
    let red = |x, y| picture.pixel(x, y).unwrap().red();
    assert!((0..800).all(|x| red(x, 99) > 150 && red(x, 115) < 80));
}

#[test]
fn a_fish_is_as_big_as_its_level_says() {
    let empty = shot(&calm_sea(&[]));
    for nivel in 0..=10 {
        let body = changes(&empty, &sea_with_fish(nivel, Lado::Derecha));
        let width = 32 + 10 * i32::from(nivel);
        let reach_x = body.iter().map(|(x, _)| (x - 200).abs()).max().unwrap();
        let reach_y = body.iter().map(|(_, y)| (y - 250).abs()).max().unwrap();
        assert!((reach_x - width / 2).abs() <= 3, "level {nivel} reaches {reach_x}");
        assert!((reach_y - width / 4).abs() <= 3, "level {nivel} reaches {reach_y}");
    }
}

#[test]
fn facing_the_other_way_mirrors_a_fish() {
    let [right, left] = [Lado::Derecha, Lado::Izquierda].map(|lado| sea_with_fish(8, lado));
    let unlike = |mirror: fn(u32) -> u32| {
        let red = |picture: &Pixmap, x, y| picture.pixel(x, y).unwrap().red();
        let places = (140..260).flat_map(|x| (220..280).map(move |y| (x, y)));
        places.filter(|&(x, y)| red(&right, x, y).abs_diff(red(&left, mirror(x), y)) > 64).count()
    };
    assert!(unlike(|x| 399 - x) < 10);
    assert!(unlike(|x| x) > 500);
}

#[test]
fn each_enemy_image_has_its_own_colour() {
    let empty = shot(&calm_sea(&[]));
    let main_colour = |nivel| {
        let picture = sea_with_fish(nivel, Lado::Derecha);
        let body = changes(&empty, &picture).into_iter();
        let body: Vec<_> = body.map(|(x, y)| picture.pixel(x as u32, y as u32)).collect();
        *body.iter().max_by_key(|&one| body.iter().filter(|&other| other == one).count()).unwrap()
    };
    assert!(all_differ(&(6..6 + Pez::IMAGENES).map(main_colour).collect::<Vec<_>>()));
}

#[test]
fn a_bite_opens_the_mouth_for_a_while_and_changes_the_labels() {
    let settings = [("nivel", Valor::Entero(5))];
    let before = shot(&calm_sea(&settings));
    let mut partida = after_meeting(5, &settings);
    let biting = changes(&before, &shot(&partida));
    assert!(biting.iter().filter(|&&(x, y)| x > 420 && y > 100).count() > 50);

    partida.avanzar(12, Direccion::QUIETO);
    let later = changes(&before, &shot(&partida));
    assert!(later.iter().all(|&(_, y)| y < 100));
    assert!(later.iter().any(|&(x, _)| x < 360) && later.iter().any(|&(x, _)| x > 380));
}

#[test]
fn a_new_fish_shows_that_it_is_safe() {
    let mut partida = after_meeting(1, &[]);
    let fresh = around(&shot(&calm_sea(&[])), (400, 350), 30);
    partida.avanzar(100, Direccion::QUIETO);
    assert!(around(&shot(&partida), (400, 350), 30) != fresh);
    partida.avanzar(20, Direccion::QUIETO);
    assert!(around(&shot(&partida), (400, 350), 30) == fresh);
}

#[test]
fn pepita_drops_foods_that_look_different() {
    let empty = shot(&calm_sea(&[]));
    let food = |nombre: &str| {
        let comidas = vec![Alimento { nombre: nombre.to_owned(), centicalorias: 1 }];
        let mut partida = calm_sea(&[("comidas", Valor::Comidas(comidas))]);
        while partida.oceano().bocados().first().is_none_or(|food| food.centro.y < 110 * PX) {
            partida.avanzar(1, Direccion::QUIETO);
        }
        let (picture, oceano) = (shot(&partida), partida.oceano());
        let spot = |centro: Punto| (centro.x / PX, centro.y / PX);
        let pepita = spot(oceano.pepita().unwrap().centro);
        assert!(around(&picture, pepita, 10) != around(&empty, pepita, 10));
        around(&picture, spot(oceano.bocados()[0].centro), 12)
    };
    assert!(all_differ(&["alpiste", "manzana", "mijo", "canelones", "pizza"].map(food)));
    assert!(food("pizza") == food("sopa"));
}

fn won_game() -> Partida {
    after_meeting(9, &[("nivel", Valor::Entero(9)), ("eficiencia", Valor::Entero(100))])
}

#[test]
fn each_ending_has_its_screen_and_winning_leaves_the_ocean() {
    let lost = after_meeting(1, &[("vidas", Valor::Entero(1))]);
    let timed_out = after_meeting(0, &[("limite", Valor::Entero(1))]);
    let games = [calm_sea(&[]), won_game(), lost, timed_out];
    let states = games.each_ref().map(|game| game.oceano().estado());
    assert_eq!(states, [Estado::Jugando, Estado::Ganado, Estado::Perdido, Estado::Tiempo]);

    let pictures = games.each_ref().map(shot);
    assert!(all_differ(&pictures.each_ref().map(|picture| around(picture, (400, 330), 40))));
    assert!(changes(&pictures[0], &pictures[1]).len() > 800 * 600 * 9 / 10);
}

#[test]
fn game_over_shows_the_final_score() {
    let settings = [("vidas", Valor::Entero(1))];
    let mut fed = after_meeting(0, &settings);
    put(&mut fed, (400, 350), 1, Lado::Derecha);
    fed.avanzar(1, Direccion::QUIETO);
    let changed = changes(&shot(&fed), &shot(&after_meeting(1, &settings)));
    assert!(changed.iter().any(|&(_, y)| (380..420).contains(&y)));
}

struct Playback {
    bytes: usize,
    /// In hundredths of a second.
    delays: Vec<u16>,
    last_screen: Pixels,
}

fn play_gif(partida: &Partida) -> Playback {
    let bytes = Export::Gif.encode(partida).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (480, 360));
    let (mut delays, mut last_screen) = (Vec::new(), vec![[0; 4]; 480 * 360]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        delays.push(frame.delay);
        let pixels = last_screen.iter_mut().zip(frame.buffer.as_chunks().0);
        pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| *old = *new);
    }
    Playback { bytes: bytes.len(), delays, last_screen }
}

#[test]
fn a_short_game_plays_at_real_speed_and_holds_its_last_picture() {
    let mut partida = calm_sea(&[]);
    partida.avanzar(120, Direccion::hacia(1, 1));
    let delays = play_gif(&partida).delays;
    let (last, rest) = delays.split_last().unwrap();
    assert_eq!((rest.iter().sum::<u16>(), *last), (200, 400));
}

#[test]
fn a_game_not_yet_started_is_one_frame() {
    assert_eq!(play_gif(&calm_sea(&[])).delays.len(), 1);
}

#[test]
fn the_gif_ends_on_the_end_screen_in_its_true_colours() {
    let partida = won_game();
    let (screen, picture) = (play_gif(&partida).last_screen, shot(&partida));
    let same = (0..).zip(&screen).filter(|&(at, pixel)| {
        let full = picture.pixel(at % 480 * 5 / 3, at / 480 * 5 / 3).unwrap();
        pixel[..3] == [full.red(), full.green(), full.blue()]
    });
    assert!(same.count() > screen.len() * 9 / 10);
}

#[test]
fn a_long_and_crowded_game_stays_under_ten_megabytes() {
    let settings = [("nivel", Valor::Entero(9)), ("victoria", Valor::Booleano(false))];
    let mut partida = calm_sea(&settings);
    while !partida.oceano().termino() {
        for fish in partida.oceano().enemigos().len() as i32..1000 {
            let place = (fish * 7919 % 800, 120 + fish * 613 % 480);
            put(&mut partida, place, (fish % 10) as u8, Lado::Derecha);
        }
        partida.avanzar(300, Direccion::QUIETO);
    }
    assert_eq!(partida.oceano().acto(), 36_000);
    let playback = play_gif(&partida);
    assert!(playback.bytes < 10_000_000, "{} bytes", playback.bytes);
    assert_eq!(playback.delays.len(), 721);
}
