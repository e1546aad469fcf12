//! How a picture shows the player, the gauges and the banner: as more sprites and labels.

use crate::render::art::color::{INK, WHITE, YELLOW};
use crate::scene::{Banner, Color, Drawing, Label, Outcome, Role, Scene, Sprite};

const GAUGE_Y: f32 = 25.0;
const POINTER_GAP: f32 = 10.0;

/// A scene that looks the same, but is made of nothing but plain sprites and labels.
pub fn flattened(scene: &Scene) -> Scene {
    let mut flat = scene.clone();
    for sprite in &mut flat.sprites {
        sprite.role = Role::Plain;
    }
    for sprite in &scene.sprites {
        mark_player(&mut flat, sprite);
    }
    add_gauges(&mut flat);
    if let Some(banner) = flat.banner.take() {
        add_banner(&mut flat, &banner);
    }
    flat
}

fn mark_player(scene: &mut Scene, sprite: &Sprite) {
    let Sprite { x, y, width, height, .. } = *sprite;
    if sprite.role == Role::Shielded {
        scene.sprites.push(Sprite::new(Drawing::Shield, x, y).wide(1.5 * width));
    }
    if matches!(sprite.role, Role::Player | Role::Shielded) {
        scene.sprites.push(Sprite::new(Drawing::Pointer, x, y - height / 2.0 - POINTER_GAP));
    }
}

fn add_gauges(scene: &mut Scene) {
    let gauges = std::mem::take(&mut scene.gauges);
    for (index, (name, value)) in gauges.iter().enumerate() {
        let x = (index as f32 + 0.5) * scene.width / gauges.len() as f32;
        let label = Label::new(format!("{name} {value}"), x, GAUGE_Y);
        scene.sprites.push(Sprite::new(Drawing::Plate, x, GAUGE_Y));
        scene.labels.push(Label { height: 22.0, color: INK, ..label });
    }
}

fn add_banner(scene: &mut Scene, banner: &Banner) {
    let (x, y) = (scene.width / 2.0, scene.height / 2.0);
    // The last three are how far below the middle the title, the reason and the score go.
    let (drawing, [title, reason, score]) = match banner.outcome {
        Outcome::Won => (Drawing::Celebration, [-228.0, 204.0, 254.0]),
        Outcome::Lost => (Drawing::LostCard, [0.0, 52.0, 98.0]),
        Outcome::OutOfTime => (Drawing::OutOfTimeCard, [0.0, 52.0, 98.0]),
    };
    let covers_all = banner.outcome == Outcome::Won;
    if covers_all {
        scene.labels.clear();
    }
    let line = |text: &str, below: f32, height: f32, color: Color| Label {
        height,
        color,
        ..Label::new(text, x, y + below)
    };
    scene.sprites.push(Sprite::new(drawing, x, y));
    scene.labels.extend([
        line(banner.title, title, if covers_all { 72.0 } else { 48.0 }, WHITE),
        line(banner.reason, reason, 26.0, WHITE),
        line(&banner.score, score, 30.0, YELLOW),
    ]);
}
