//! Tom, the cat, and the mice.

use super::cantidad::{sin_ruido, sumar};

pub trait Raton {
    fn peso(&self) -> f64;
}

#[derive(Clone, PartialEq)]
pub struct Jerry {
    pub edad: f64,
}

impl Default for Jerry {
    fn default() -> Self {
        Self { edad: 2.0 }
    }
}

impl Jerry {
    pub fn cumplir_anios(&mut self) {
        self.edad = sumar(self.edad, 1.0);
    }
}

impl Raton for Jerry {
    fn peso(&self) -> f64 {
        self.edad * 20.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Nibbles;

impl Raton for Nibbles {
    fn peso(&self) -> f64 {
        35.0
    }
}

/// Any other mouse, once it has been asked for its weight.
pub struct Peso(pub f64);

impl Raton for Peso {
    fn peso(&self) -> f64 {
        self.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Gato {
    pub energia: f64,
}

impl Default for Gato {
    fn default() -> Self {
        Self { energia: 50.0 }
    }
}

impl Gato {
    pub fn comer(&mut self, raton: &impl Raton) {
        self.energia = sumar(self.energia, energia_por_comer(raton));
    }

    pub fn correr(&mut self, metros: f64) {
        self.energia = sumar(self.energia, -energia_para_correr(metros));
    }

    pub fn velocidad_maxima(&self) -> f64 {
        5.0 + self.energia / 10.0
    }

    pub fn puede_comer(&self, distancia: f64) -> bool {
        energia_para_correr(distancia) < self.energia
    }

    pub fn quiere_comer(&self, raton: &impl Raton, distancia: f64) -> bool {
        self.puede_comer(distancia) && energia_para_correr(distancia) < energia_por_comer(raton)
    }
}

fn energia_por_comer(raton: &impl Raton) -> f64 {
    sumar(12.0, raton.peso())
}

fn energia_para_correr(metros: f64) -> f64 {
    sin_ruido(metros / 2.0)
}
