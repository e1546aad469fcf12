//! Pepita, the swallow.

use super::cantidad::sumar;
use super::comidas::Comida;

/// The stage of the statement. It only decides the energy that she starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Etapa {
    Primera = 1,
    Segunda,
    #[default]
    Tercera,
}

impl Etapa {
    pub fn energia_inicial(self) -> f64 {
        if self == Self::Primera { 100.0 } else { 0.0 }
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

const DESPEGUE_Y_ATERRIZAJE: f64 = 10.0;

#[derive(Clone, PartialEq)]
pub struct Golondrina {
    pub energia: f64,
}

impl Golondrina {
    pub fn comer(&mut self, comida: &impl Comida) {
        self.energia = sumar(self.energia, comida.calorias());
    }

    pub fn volar(&mut self, km: f64) {
        self.energia = sumar(self.energia, -(km + DESPEGUE_Y_ATERRIZAJE));
    }

    pub fn esta_cansada(&self) -> bool {
        self.energia < 50.0
    }

    pub fn esta_debil(&self) -> bool {
        self.esta_cansada()
    }

    pub fn esta_feliz(&self) -> bool {
        (80.0..=120.0).contains(&self.energia)
    }

    pub fn cuanto_quiere_volar(&self) -> f64 {
        let mut km = self.energia / 5.0;
        if (300.0..=400.0).contains(&self.energia) {
            km += 10.0;
        }
        if self.energia % 20.0 == 0.0 {
            km += 15.0;
        }
        km
    }

    pub fn hace_lo_que_quieras(&mut self, alpiste: &impl Comida) {
        if self.esta_debil() {
            self.comer(alpiste);
        } else if self.esta_feliz() {
            self.volar(8.0);
        }
    }
}
