//! The keys that a game can be played with.

use std::fmt;

/// The keys that are down in one act.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Teclas {
    /// They went down in this very act.
    pub apretadas: Vec<Tecla>,
    /// They were down already.
    pub sostenidas: Vec<Tecla>,
}

impl Teclas {
    pub fn todas(&self) -> Vec<Tecla> {
        [&self.apretadas[..], &self.sostenidas].concat()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tecla {
    Arriba,
    Abajo,
    Izquierda,
    Derecha,
    Espacio,
    Enter,
    /// In lower case, if it is a letter.
    Caracter(char),
}

impl Tecla {
    pub const CON_NOMBRE: [(&str, Self); 6] = [
        ("arriba", Self::Arriba),
        ("abajo", Self::Abajo),
        ("izquierda", Self::Izquierda),
        ("derecha", Self::Derecha),
        ("espacio", Self::Espacio),
        ("enter", Self::Enter),
    ];

    /// The key that types this character, with or without Shift.
    pub fn de(caracter: char) -> Self {
        match caracter {
            ' ' => Self::Espacio,
            _ => Self::Caracter(caracter.to_lowercase().next().unwrap_or(caracter)),
        }
    }

    /// One of [`Self::CON_NOMBRE`], a letter or a digit.
    pub fn llamada(nombre: &str) -> Option<Self> {
        let conocida = Self::CON_NOMBRE.iter().find(|(otro, _)| *otro == nombre);
        let sola = || nombre.parse().ok().map(Self::de).filter(|tecla| tecla.tiene_nombre());
        conocida.map(|&(_, tecla)| tecla).or_else(sola)
    }

    /// Whether a program can ask for it. A sign such as `+` has no name.
    pub fn tiene_nombre(self) -> bool {
        !matches!(self, Self::Caracter(caracter) if !caracter.is_alphanumeric())
    }

    pub fn es_flecha(self) -> bool {
        matches!(self, Self::Arriba | Self::Abajo | Self::Izquierda | Self::Derecha)
    }
}

/// The name that [`Tecla::llamada`] takes.
impl fmt::Display for Tecla {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Caracter(caracter) = self {
            return caracter.fmt(formatter);
        }
        let conocida = Self::CON_NOMBRE.iter().find(|(_, otra)| otra == self);
        formatter.write_str(conocida.map_or("", |(nombre, _)| nombre))
    }
}
