//! Tom, the cat, and the mice.

use crate::number::Number;

pub trait Raton {
    fn peso(&self) -> Number;
}

#[derive(Clone, PartialEq)]
pub struct Jerry {
    pub edad: Number,
}

impl Default for Jerry {
    fn default() -> Self {
        Self { edad: 2.into() }
    }
}

impl Jerry {
    pub fn cumplir_anios(&mut self) {
        self.edad += 1;
    }
}

impl Raton for Jerry {
    fn peso(&self) -> Number {
        self.edad * 20
    }
}

#[derive(Clone, PartialEq)]
pub struct Nibbles;

impl Raton for Nibbles {
    fn peso(&self) -> Number {
        35.into()
    }
}

/// Any other mouse, once it has been asked for its weight.
pub struct Peso(pub Number);

impl Raton for Peso {
    fn peso(&self) -> Number {
        self.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Gato {
    pub energia: Number,
}

impl Default for Gato {
    fn default() -> Self {
        Self { energia: 50.into() }
    }
}

impl Gato {
    pub fn comer(&mut self, raton: &impl Raton) {
        self.energia += energia_por_comer(raton);
    }

    pub fn correr(&mut self, metros: Number) {
        self.energia -= energia_para_correr(metros);
    }

    pub fn velocidad_maxima(&self) -> Number {
        self.energia / 10 + 5
    }

    pub fn puede_comer(&self, distancia: Number) -> bool {
        energia_para_correr(distancia) < self.energia
    }

    pub fn quiere_comer(&self, raton: &impl Raton, distancia: Number) -> bool {
        self.puede_comer(distancia) && energia_para_correr(distancia) < energia_por_comer(raton)
    }
}

fn energia_por_comer(raton: &impl Raton) -> Number {
    raton.peso() + 12
}

fn energia_para_correr(metros: Number) -> Number {
    metros / 2
}
