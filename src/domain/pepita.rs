//! Pepita, the swallow.

use super::comidas::Comida;
use crate::number::Number;

/// The stage of the statement. It only decides the energy that she starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Etapa {
    Primera = 1,
    Segunda,
    #[default]
    Tercera,
}

impl Etapa {
    pub fn energia_inicial(self) -> Number {
        if self == Self::Primera { 100.into() } else { 0.into() }
    }
}

impl std::str::FromStr for Etapa {
    type Err = &'static str;

    fn from_str(numero: &str) -> Result<Self, Self::Err> {
        match numero {
            "1" => Ok(Self::Primera),
            "2" => Ok(Self::Segunda),
            "3" => Ok(Self::Tercera),
            _ => Err("la etapa tiene que ser 1, 2 o 3"),
        }
    }
}

const DESPEGUE_Y_ATERRIZAJE: i64 = 10;

#[derive(Clone, PartialEq)]
pub struct Golondrina {
    pub energia: Number,
}

impl Golondrina {
    pub fn comer(&mut self, comida: &impl Comida) {
        self.energia += comida.calorias();
    }

    pub fn volar(&mut self, km: Number) {
        self.energia -= km + DESPEGUE_Y_ATERRIZAJE;
    }

    pub fn esta_cansada(&self) -> bool {
        self.energia < 50
    }

    pub fn esta_debil(&self) -> bool {
        self.esta_cansada()
    }

    pub fn esta_feliz(&self) -> bool {
        self.energia.between(80, 120)
    }

    pub fn cuanto_quiere_volar(&self) -> Number {
        let mut km = self.energia / 5;
        if self.energia.between(300, 400) {
            km += 10;
        }
        if self.energia % 20 == 0 {
            km += 15;
        }
        km
    }

    pub fn hace_lo_que_quieras(&mut self, alpiste: &impl Comida) {
        if self.esta_debil() {
            self.comer(alpiste);
        } else if self.esta_feliz() {
            self.volar(8.into());
        }
    }
}
