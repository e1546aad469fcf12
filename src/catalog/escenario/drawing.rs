//! The stage as a scene.

use super::actor::Actor;
use super::media;
use super::messenger::{Appearance, Messenger};
use super::questions::Ask;
use super::state::{Size, Stage, busy};
use crate::runtime::{Answer, State, Value, echo};
use crate::scene::{Balloon, Label, Scene, Sprite};

const LONGEST_TEXT: usize = 2000;
pub const WRITABLE: &str = "un texto de hasta 2000 letras";
/// How much of its cell a picture fills.
const FILL: f32 = 0.92;

/// An actor's looks may depend on the keys, so while it is drawn the keys of the last act still
/// count as down.
pub fn scene(stage: &State<Stage>, messenger: &Messenger) -> Answer<Scene> {
    busy(stage, || draw(stage, messenger))
}

fn draw(stage: &State<Stage>, messenger: &Messenger) -> Answer<Scene> {
    let (size, actors) = (stage.get().size, stage.get().cast.all_actors());
    let cell = size.is_board.then(|| cell_side(size));
    let unit = cell.unwrap_or(1.0);
    let mut scene = Scene::empty(size.width as f32 * unit, size.height as f32 * unit);
    scene.board = size.is_board.then_some((size.width, size.height));
    (scene.backdrop, scene.act) = (stage.get().backdrop.clone(), stage.get().act);
    let pixels =
        |position: f64| cell.map_or(position as f32, |side| (position as f32 + 0.5) * side);
    for actor in &actors {
        let (x, y) = messenger.position(actor)?;
        let (x, y) = (pixels(x), pixels(y));
        let mut height: f32 = 0.0;
        if actor.understands(Ask::Imagen) {
            let sprite = sprite(messenger.appearance(actor)?, x, y, cell);
            let mirrored =
                actor.understands(Ask::Espejado) && messenger.whether(actor, Ask::Espejado)?;
            height = sprite.height;
            scene.sprites.push(Sprite { mirrored, ..sprite });
        }
        if actor.understands(Ask::Texto) {
            let label = label(messenger, actor, x, y)?;
            height = height.max(label.height * label.text.lines().count() as f32);
            scene.labels.push(label);
        }
        if let Some(speech) = stage.get().cast.speeches.get(actor.identity) {
            scene.add_balloon(Balloon { text: speech.text.to_string(), x, y, height });
        }
    }
    Ok(scene)
}

/// The largest cell, in pixels, with which the board fits in a world of the usual size.
fn cell_side(board: Size) -> f32 {
    let usual = Size::default();
    (usual.width / board.width).min(usual.height / board.height) as f32
}

fn sprite(appearance: Appearance, x: f32, y: f32, cell: Option<f32>) -> Sprite {
    let sprite = Sprite::new(appearance.picture, x, y);
    match (appearance.size, cell) {
        (Some((width, height)), _) => {
            Sprite { width: width as f32, height: height as f32, ..sprite }
        }
        (None, Some(side)) => {
            let width = FILL * side * (sprite.width / sprite.height).min(1.0);
            sprite.wide(width)
        }
        (None, None) => sprite,
    }
}

/// A text or a number, as it is shown.
pub fn writable(value: &Value) -> Option<String> {
    match value.text() {
        Some(text) => text.chars().nth(LONGEST_TEXT).is_none().then(|| text.to_string()),
        None => value.number().map(|_| echo(value, LONGEST_TEXT)),
    }
}

fn label(messenger: &Messenger, actor: &Actor, x: f32, y: f32) -> Answer<Label> {
    let mut label = Label::new(messenger.ask(actor, Ask::Texto, WRITABLE, writable)?, x, y);
    if actor.understands(Ask::Alto) && !actor.understands(Ask::Imagen) {
        label.height = messenger.length(actor, Ask::Alto)? as f32;
    }
    if actor.understands(Ask::Color) {
        let color = media::color(&messenger.text(actor, Ask::Color)?);
        label.color = color.map_err(|problem| messenger.blame_name(problem, actor, Ask::Color))?;
    }
    Ok(label)
}
