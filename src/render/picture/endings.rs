//! The screens of a finished game.

use super::canvas::{Canvas, HEIGHT, Pose, WIDTH};
use super::color::*;
use super::lettering::write;
use super::shape::Shape::{self, Dot, Fill, Inked, Line, Ring};
use super::{fish, props};
use crate::domain::oceano::{Lado, Oceano};

const MIDDLE: i32 = WIDTH / 2;

const SUNBURST: &[Shape] = &[
    Fill(NAVY, "M-400-300H400V300H-400Z"),
    Fill(
        REEF,
        "M-60-300H60L-60 300H60ZM190-300H390L-390 300H-190ZM-190-300H-390L390 300H190Z\
         M400-170V-50L-400 50V170ZM400 170V50L-400-50V-170Z",
    ),
    Dot(WATER[6], 0, 0, 165),
    Dot(WATER[2], 0, 0, 140),
];
const CROWN: &[Shape] = &[
    Inked(YELLOW, "M11-20L8-35L16-29L22-39L26-28L35-32L30-18Q21-22 11-20Z"),
    Dot(RED, 21, -26, 2),
];
const CONFETTI: [Shape; 4] = [
    Line(YELLOW, 6, "M-5-4L5 4"),
    Dot(PINK, 0, 0, 5),
    Line(MINT, 4, "M-9 5Q-7-4 0 0T9-5"),
    Fill(ORANGE, "M-7 5L0-7L7 5Z"),
];

const CARD_EDGE: &str = "M-240-130H240q24 0 24 24V106q0 24-24 24H-240q-24 0-24-24V-106q0-24 24-24Z";
const CARD: &[Shape] = &[Fill(INK, CARD_EDGE), Line(WHITE, 3, CARD_EDGE)];
const FISHBONE: &[Shape] = &[
    Line(SILVER, 4, "M-36 0H24M-22-10Q-16 0-22 10M-8-16Q0 0-8 16M6-19Q14 0 6 19"),
    Fill(SILVER, "M-32 0L-52-16L-46 0L-52 16ZM22-21Q46-16 52 0Q46 16 22 21Q16 0 22-21Z"),
    Line(INK, 3, "M29-9L37-1M37-9L29-1"),
];
const CLOCK: &[Shape] =
    &[Dot(SILVER, 0, 0, 28), Ring(SLATE, 0, 0, 23), Line(INK, 4, "M0-16V0L10 7")];

/// A scene of its own, away from the ocean.
pub fn congratulate(canvas: &mut Canvas, oceano: &Oceano) {
    let centre = Pose::at(MIDDLE, HEIGHT / 2);
    canvas.draw(SUNBURST, centre);
    for (piece, &shape) in (0..44).zip(CONFETTI.iter().cycle()) {
        // Squares scatter the pieces, and the ranges keep them clear of the words.
        let (x, y) = (piece * piece * 137 % 761 + 20, piece * 89 % 331 + 130);
        canvas.draw(&[shape], Pose::at(x, y));
    }
    canvas.draw(&[&fish::player(false), CROWN].concat(), Pose::at(MIDDLE, 315).sized(270));
    let guest = [&[Dot(SKY, -3, -4, 42)], &props::pepita(true)[..]].concat();
    canvas.draw(&guest, Pose::at(660, 210).sized(160).facing(Lado::Izquierda));
    write(canvas, "¡FELICITACIONES!", YELLOW, Pose::at(MIDDLE, 72).sized(240));
    write(canvas, "EL PEZ MÁS GRANDE DEL OCÉANO", WHITE, Pose::at(MIDDLE, 504).sized(115));
    write_score(canvas, oceano, 554);
}

pub fn game_over(canvas: &mut Canvas, oceano: &Oceano) {
    draw_card(canvas, oceano, FISHBONE, "JUEGO TERMINADO");
}

pub fn time_up(canvas: &mut Canvas, oceano: &Oceano) {
    draw_card(canvas, oceano, CLOCK, "TIEMPO AGOTADO");
}

fn draw_card(canvas: &mut Canvas, oceano: &Oceano, emblem: &[Shape], title: &str) {
    canvas.draw(CARD, Pose::at(MIDDLE, 330));
    canvas.draw(emblem, Pose::at(MIDDLE, 262).sized(130));
    write(canvas, title, WHITE, Pose::at(MIDDLE, 346).sized(165));
    write_score(canvas, oceano, 410);
}

fn write_score(canvas: &mut Canvas, oceano: &Oceano, y: i32) {
    let score = format!("MARCADOR FINAL {}", oceano.marcador());
    write(canvas, &score, YELLOW, Pose::at(MIDDLE, y).sized(105));
}
