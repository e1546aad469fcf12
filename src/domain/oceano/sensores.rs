//! What a bot can sense. None of it sees a fish that has not been launched yet.

use super::{ANCHO, Direccion, Oceano, PX, Pez, Punto};

impl Oceano {
    /// The nearest edible fish on screen, adding the distance across to the distance down.
    pub fn presa_mas_cercana(&self) -> Option<&Pez> {
        let Punto { x, y } = self.jugador.centro;
        (self.enemigos().iter())
            .filter(|pez| !pez.amenaza_a(&self.jugador) && (0..=ANCHO).contains(&pez.centro.x))
            .min_by_key(|pez| (pez.centro.x - x).abs() + (pez.centro.y - y).abs())
    }

    pub fn amenaza_mas_cercana(&self) -> Option<&Pez> {
        self.amenazas().min_by_key(|pez| self.jugador.distancia_a(pez.centro, pez.alcance))
    }

    /// The direction that takes the player toward a point. Within 4 px of the point's column it
    /// stops moving sideways, and within 4 px of its row it stops moving up or down, so it does not
    /// jitter.
    pub fn hacia(&self, destino: Punto) -> Direccion {
        let eje = |falta: i32| if falta.abs() > 4 * PX { falta } else { 0 };
        let Punto { x, y } = self.jugador.centro;
        Direccion::hacia(eje(destino.x - x), eje(destino.y - y))
    }

    /// The diagonal that takes the player away from a point.
    pub fn lejos_de(&self, peligro: Punto) -> Direccion {
        let eje = |falta: i32| if falta > 0 { -1 } else { 1 };
        let Punto { x, y } = self.jugador.centro;
        Direccion::hacia(eje(peligro.x - x), eje(peligro.y - y))
    }

    /// Whether the player, at its present size, can hold this key so long and not be eaten.
    pub fn es_seguro(&self, direccion: Direccion, actos: u32) -> bool {
        self.amenazas().all(|amenaza| !self.lo_alcanza(*amenaza, direccion, actos))
    }

    fn lo_alcanza(&self, mut amenaza: Pez, direccion: Direccion, actos: u32) -> bool {
        let mut jugador = self.jugador;
        let acercamiento = i64::from(jugador.velocidad + amenaza.velocidad);
        for adelanto in 1..=actos {
            let distancia = jugador.distancia_a(amenaza.centro, amenaza.alcance);
            let fuera_de_alcance =
                i64::from(distancia) >= acercamiento * i64::from(actos - adelanto + 1);
            jugador.nadar(direccion);
            amenaza.seguir_de_largo();
            if fuera_de_alcance || amenaza.se_fue() {
                break;
            }
            if self.acto + adelanto > self.a_salvo_hasta && amenaza.toca(&jugador) {
                return true;
            }
        }
        false
    }

    fn amenazas(&self) -> impl Iterator<Item = &Pez> {
        self.enemigos().iter().filter(|pez| pez.amenaza_a(&self.jugador))
    }
}
