//! The fish game as a scene and as sounds.

use crate::domain::oceano::{
    ALTO, ANCHO, Bocado, Estado, Lado, Oceano, PX, Pez, Punto, SUPERFICIE,
};
use crate::render::sound::{self, Samples};
use crate::scene::{Banner, Drawing, Outcome, Role, Scene, Sprite};

const ACTS_PER_WINGBEAT: u32 = 24;
const FOOD_WIDTH: f32 = 28.0;

/// The ocean with no fish in it.
pub fn empty() -> Scene {
    Scene { backdrop: Some(Drawing::Oceano.into()), ..Scene::empty(pixels(ANCHO), pixels(ALTO)) }
}

/// Prey go under predators and the player on top, so that what matters most is never hidden.
pub fn scene(oceano: &Oceano) -> Scene {
    let jugador = oceano.jugador();
    let mut sprites: Vec<Sprite> = oceano
        .burbujas()
        .map(|burbuja| at(Drawing::Burbuja(burbuja.imagen), burbuja.centro))
        .collect();
    sprites.extend(pepita(oceano));
    sprites.extend(oceano.bocados().iter().map(|bocado| food(oceano, bocado)));
    for (role, is_threat) in [(Role::Prey, false), (Role::Predator, true)] {
        let peces = oceano.enemigos().iter().filter(|pez| pez.amenaza_a(&jugador) == is_threat);
        sprites.extend(peces.map(|pez| fish(Drawing::Pez(pez.imagen), pez, role.clone())));
    }
    let face = if jugador.boca_abierta { Drawing::PayasoAbierto } else { Drawing::Payaso };
    sprites.push(fish(
        face,
        &jugador,
        if oceano.a_salvo() { Role::Shielded } else { Role::Player },
    ));
    let gauges = vec![
        ("nivel", jugador.nivel.into()),
        ("faltan", oceano.faltan()),
        ("marcador", oceano.marcador().into()),
        ("vidas", oceano.vidas().into()),
    ];
    Scene { sprites, gauges, banner: banner(oceano), act: oceano.acto().into(), ..empty() }
}

/// The sounds of the events that the game still remembers.
pub fn sounds(oceano: &Oceano) -> Vec<Samples> {
    oceano.sucesos().filter_map(|suceso| sound::bundled(suceso.sonido?.nombre())).collect()
}

fn pixels(length: i32) -> f32 {
    length as f32 / PX as f32
}

fn at(drawing: Drawing, centro: Punto) -> Sprite {
    Sprite::new(drawing, pixels(centro.x), pixels(centro.y))
}

fn fish(drawing: Drawing, pez: &Pez, role: Role) -> Sprite {
    let mirrored = pez.lado == Lado::Izquierda;
    Sprite { mirrored, role, ..at(drawing, pez.centro).wide(pixels(pez.ancho())) }
}

fn pepita(oceano: &Oceano) -> Option<Sprite> {
    let pasada = oceano.pepita()?;
    let wings_up = oceano.acto() % ACTS_PER_WINGBEAT < ACTS_PER_WINGBEAT / 2;
    let pose = if wings_up { Drawing::Pepita } else { Drawing::PepitaWingsDown };
    Some(Sprite { mirrored: pasada.lado == Lado::Izquierda, ..at(pose, pasada.centro) })
}

fn food(oceano: &Oceano, bocado: &Bocado) -> Sprite {
    use Drawing::{Alpiste, Biscuit, Canelones, Manzana, Mijo};
    let name = &oceano.alimento(bocado).nombre;
    let drawing = match Drawing::named(name) {
        Some(food @ (Alpiste | Manzana | Mijo | Canelones)) => food,
        _ => Biscuit,
    };
    // In the sky, its name would cover Pepita.
    let caption = if bocado.centro.y >= SUPERFICIE { name.clone() } else { String::new() };
    Sprite { role: Role::Food(caption), ..at(drawing, bocado.centro).wide(FOOD_WIDTH) }
}

fn banner(oceano: &Oceano) -> Option<Banner> {
    let (outcome, title, reason) = match oceano.estado() {
        Estado::Jugando => return None,
        Estado::Ganado => (Outcome::Won, "¡FELICITACIONES!", "Tu pez es el más grande del océano"),
        Estado::Perdido => (Outcome::Lost, "FIN DEL JUEGO", "Un pez más grande se comió al tuyo"),
        Estado::Tiempo => {
            (Outcome::OutOfTime, "SE ACABÓ EL TIEMPO", "Tu pez sobrevivió hasta el final")
        }
    };
    Some(Banner { outcome, title, reason, score: format!("Marcador final: {}", oceano.marcador()) })
}
