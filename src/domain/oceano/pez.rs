//! One fish: its size, its speed and what it touches.

use serde::{Deserialize, Serialize};

use super::{ALTO, ANCHO, Direccion, PX, SUPERFICIE};

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize)]
pub struct Punto {
    pub x: i32,
    pub y: i32,
}

/// The way that something faces.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lado {
    Izquierda = -1,
    Derecha = 1,
}

impl Lado {
    pub fn de(direccion: Direccion) -> Option<Self> {
        match direccion.x() {
            0 => None,
            1 => Some(Self::Derecha),
            _ => Some(Self::Izquierda),
        }
    }

    pub fn signo(self) -> i32 {
        self as i32
    }

    pub fn direccion(self) -> Direccion {
        Direccion::hacia(self.signo(), 0)
    }
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub struct Pez {
    pub centro: Punto,
    pub nivel: u8,
    pub lado: Lado,
    /// The distance that it swims in an act.
    pub velocidad: i32,
    /// 0 is the player's, and enemies have 1 to [`Pez::IMAGENES`].
    pub imagen: u8,
    pub boca_abierta: bool,
    /// Half the contact box, which is 80% of the body. Kept because every act needs it.
    pub(super) alcance: Punto,
}

impl Pez {
    pub const IMAGENES: u8 = 5;

    fn nuevo(centro: Punto, nivel: u8, lado: Lado, velocidad: i32, imagen: u8) -> Self {
        let ancho = Self::ancho_de(nivel);
        let alcance = Punto { x: ancho / 2 * 80 / 100, y: ancho / 4 * 80 / 100 };
        Self { centro, nivel, lado, velocidad, imagen, boca_abierta: false, alcance }
    }

    pub(super) fn jugador(centro: Punto, nivel: u8) -> Self {
        Self::nuevo(centro, nivel, Lado::Derecha, 30 * PX / (10 + i32::from(nivel)), 0)
    }

    pub(super) fn enemigo(
        centro: Punto,
        nivel: u8,
        lado: Lado,
        porcentaje: i32,
        imagen: u8,
    ) -> Self {
        let velocidad = 20 * PX * porcentaje / (100 * (10 + i32::from(nivel)));
        Self::nuevo(centro, nivel, lado, velocidad, imagen)
    }

    pub(super) fn ancho_de(nivel: u8) -> i32 {
        (32 + 10 * i32::from(nivel)) * PX
    }

    pub fn ancho(&self) -> i32 {
        Self::ancho_de(self.nivel)
    }

    pub fn alto(&self) -> i32 {
        self.ancho() / 2
    }

    pub fn amenaza_a(&self, otro: &Self) -> bool {
        self.nivel > otro.nivel
    }

    /// How far this fish's contact box is from another: the horizontal or the vertical gap,
    /// whichever is larger. It is negative when they overlap.
    pub fn distancia_a(&self, centro: Punto, alcance: Punto) -> i32 {
        let horizontal = (centro.x - self.centro.x).abs() - alcance.x - self.alcance.x;
        let vertical = (centro.y - self.centro.y).abs() - alcance.y - self.alcance.y;
        horizontal.max(vertical)
    }

    pub fn alcance(&self) -> Punto {
        self.alcance
    }

    pub fn toca(&self, otro: &Self) -> bool {
        // Most fish are at another depth, and this is asked of each in every act.
        (otro.centro.y - self.centro.y).abs() < otro.alcance.y + self.alcance.y
            && self.distancia_a(otro.centro, otro.alcance) < 0
    }

    /// The player's move, which never takes any of its body out of the water.
    pub(super) fn nadar(&mut self, direccion: Direccion) {
        let diagonal = direccion.x() != 0 && direccion.y() != 0;
        // 181/256 is 1/√2, so a diagonal is no faster.
        let paso = if diagonal { self.velocidad * 181 / 256 } else { self.velocidad };
        let (medio_ancho, medio_alto) = (self.ancho() / 2, self.alto() / 2);
        let x = self.centro.x + direccion.x() * paso;
        let y = self.centro.y + direccion.y() * paso;
        self.centro.x = x.clamp(medio_ancho, ANCHO - medio_ancho);
        self.centro.y = y.clamp(SUPERFICIE + medio_alto, ALTO - medio_alto);
        self.lado = Lado::de(direccion).unwrap_or(self.lado);
    }

    /// An enemy's move.
    pub(super) fn seguir_de_largo(&mut self) {
        self.centro.x += self.lado.signo() * self.velocidad;
    }

    pub(super) fn se_fue(&self) -> bool {
        !(0..ANCHO).contains(&self.centro.x)
            && (self.centro.x - ANCHO / 2) * self.lado.signo() > (ANCHO + self.ancho()) / 2
    }

    pub(super) fn crecer(&mut self) {
        *self = Self { lado: self.lado, ..Self::jugador(self.centro, self.nivel + 1) };
        // The bigger body may stick out of the water.
        self.nadar(Direccion::QUIETO);
    }
}
