//! What a meal is worth and what a level costs: in fish, or in hundredths of a calorie.

use super::{Alimento, Crecimiento, Reglas};

impl Reglas {
    pub(super) fn costo_de_crecer(&self, nivel: u8) -> u64 {
        match self.crecimiento {
            Crecimiento::Cinco => 5,
            Crecimiento::Energia => 50 * (u64::from(nivel) + 1) * 100,
        }
    }

    pub(super) fn aporte_de_pez(&self, nivel: u8) -> u64 {
        match self.crecimiento {
            Crecimiento::Cinco => 1,
            Crecimiento::Energia => 100 * (u64::from(nivel) + 1) * u64::from(self.eficiencia),
        }
    }

    pub(super) fn aporte_de_comida(&self, comida: &Alimento) -> u64 {
        match self.crecimiento {
            Crecimiento::Cinco => 1,
            Crecimiento::Energia => comida.centicalorias.into(),
        }
    }
}
