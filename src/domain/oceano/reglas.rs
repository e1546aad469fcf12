//! The settings of a game, and the values that each takes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::domain::comidas::{Alpiste, Canelones, Comida, Manzana, Mijo};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crecimiento {
    Energia,
    Cinco,
}

/// A food as it was when the game was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alimento {
    pub nombre: String,
    pub centicalorias: u32,
}

impl Alimento {
    pub fn nuevo(nombre: &str, comida: &impl Comida) -> Result<Self, String> {
        let calorias = comida.calorias().to_f64();
        if !(0.0..=1e6).contains(&calorias) {
            return Err(format!("las calorías de {nombre} tienen que estar entre 0 y 1000000"));
        }
        Ok(Self { nombre: nombre.to_owned(), centicalorias: (calorias * 100.0).round() as u32 })
    }

    pub fn del_enunciado() -> Vec<Self> {
        let comidas = [
            Self::nuevo("alpiste", &Alpiste),
            Self::nuevo("manzana", &Manzana),
            Self::nuevo("mijo", &Mijo::default()),
            Self::nuevo("canelones", &Canelones::default()),
        ];
        comidas.into_iter().flatten().collect()
    }
}

/// What a setting was given, before it is checked.
#[derive(Clone, Debug)]
pub enum Valor {
    Entero(i64),
    Booleano(bool),
    Texto(String),
    Comidas(Vec<Alimento>),
    Otro,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reglas {
    pub(super) vidas: u32,
    pub(super) nivel: u8,
    pub(super) crecimiento: Crecimiento,
    pub(super) eficiencia: u32,
    pub(super) dificultad: bool,
    pub(super) victoria: bool,
    pub(super) pepita: bool,
    pub(super) enemigos: bool,
    pub(super) comidas: Vec<Alimento>,
    pub(super) limite: u32,
}

impl Default for Reglas {
    fn default() -> Self {
        Self {
            vidas: 3,
            nivel: 0,
            crecimiento: Crecimiento::Energia,
            eficiencia: 10,
            dificultad: true,
            victoria: true,
            pepita: true,
            enemigos: true,
            comidas: Alimento::del_enunciado(),
            limite: 36_000,
        }
    }
}

impl Reglas {
    const NOMBRES: &str = "vidas, nivel, crecimiento, eficiencia, dificultad, victoria, pepita, \
                           enemigos, comidas, limite y clasico";

    /// The mandatory game, without the improvements.
    fn clasicas() -> Self {
        let (vidas, crecimiento) = (1, Crecimiento::Cinco);
        Self {
            vidas,
            crecimiento,
            dificultad: false,
            victoria: false,
            pepita: false,
            ..Self::default()
        }
    }

    /// `clasico` only changes the defaults, so the order of the settings does not matter.
    pub fn con(ajustes: &[(String, Valor)]) -> Result<Self, String> {
        let clasico = ajustes.iter().rfind(|(nombre, _)| nombre == "clasico");
        let mut reglas = match clasico {
            Some((nombre, valor)) if booleano(nombre, valor)? => Self::clasicas(),
            _ => Self::default(),
        };
        for (nombre, valor) in ajustes {
            reglas.ajustar(nombre, valor)?;
        }
        Ok(reglas)
    }

    /// For rules that did not come through [`Self::con`], such as a recording's.
    pub fn validar(&self) -> Result<(), String> {
        let ajustes = [
            ("vidas", Valor::Entero(self.vidas.into())),
            ("nivel", Valor::Entero(self.nivel.into())),
            ("eficiencia", Valor::Entero(self.eficiencia.into())),
            ("limite", Valor::Entero(self.limite.into())),
            ("comidas", Valor::Comidas(self.comidas.clone())),
        ];
        ajustes.iter().try_for_each(|(nombre, valor)| Self::default().ajustar(nombre, valor))
    }

    fn ajustar(&mut self, nombre: &str, valor: &Valor) -> Result<(), String> {
        match nombre {
            "vidas" => self.vidas = entero(nombre, valor, 1..=99)?,
            "nivel" => self.nivel = entero(nombre, valor, 0..=9)? as u8,
            "crecimiento" => self.crecimiento = crecimiento(valor)?,
            "eficiencia" => self.eficiencia = entero(nombre, valor, 1..=100)?,
            "dificultad" => self.dificultad = booleano(nombre, valor)?,
            "victoria" => self.victoria = booleano(nombre, valor)?,
            "pepita" => self.pepita = booleano(nombre, valor)?,
            "enemigos" => self.enemigos = booleano(nombre, valor)?,
            "comidas" => self.comidas = comidas(valor)?,
            "limite" => self.limite = entero(nombre, valor, 1..=10_000_000)?,
            "clasico" => {}
            _ => {
                return Err(format!(
                    "no existe la regla {nombre}; las reglas son {}",
                    Self::NOMBRES
                ));
            }
        }
        Ok(())
    }
}

fn entero(nombre: &str, valor: &Valor, rango: RangeInclusive<u32>) -> Result<u32, String> {
    let numero = if let Valor::Entero(numero) = valor { u32::try_from(*numero).ok() } else { None };
    numero.filter(|numero| rango.contains(numero)).ok_or_else(|| {
        format!("la regla {nombre} lleva un número entero de {} a {}", rango.start(), rango.end())
    })
}

fn booleano(nombre: &str, valor: &Valor) -> Result<bool, String> {
    match valor {
        Valor::Booleano(activa) => Ok(*activa),
        _ => Err(format!("la regla {nombre} lleva true o false")),
    }
}

fn crecimiento(valor: &Valor) -> Result<Crecimiento, String> {
    match valor {
        Valor::Texto(texto) if texto == "energia" || texto == "energía" => {
            Ok(Crecimiento::Energia)
        }
        Valor::Texto(texto) if texto == "cinco" => Ok(Crecimiento::Cinco),
        _ => Err("la regla crecimiento lleva \"energia\" o \"cinco\"".to_owned()),
    }
}

fn comidas(valor: &Valor) -> Result<Vec<Alimento>, String> {
    match valor {
        Valor::Comidas(comidas) if (1..=100).contains(&comidas.len()) => Ok(comidas.clone()),
        _ => Err("la regla comidas lleva una lista de 1 a 100 comidas, como alpiste, manzana, \
                  mijo o canelones"
            .to_owned()),
    }
}
