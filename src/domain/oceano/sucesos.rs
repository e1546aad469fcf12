//! What happens in a game. Sounds are events too: playing them is someone else's job.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suceso {
    pub acto: u32,
    pub tipo: Tipo,
    pub sonido: Option<Sonido>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tipo {
    Comer,
    Atrapar,
    Crecer,
    Devorado,
    Burbujas,
    Pepita,
    Fin,
    Victoria,
    Tiempo,
}

impl Tipo {
    pub fn nombre(self) -> &'static str {
        match self {
            Self::Comer => "comer",
            Self::Atrapar => "atrapar",
            Self::Crecer => "crecer",
            Self::Devorado => "devorado",
            Self::Burbujas => "burbujas",
            Self::Pepita => "pepita",
            Self::Fin => "fin",
            Self::Victoria => "victoria",
            Self::Tiempo => "tiempo",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sonido {
    Mordisco1,
    Mordisco2,
    Crecer,
    Devorado,
    Fin,
    Victoria,
    Burbujas,
}

impl Sonido {
    pub fn nombre(self) -> &'static str {
        match self {
            Self::Mordisco1 => "mordisco1",
            Self::Mordisco2 => "mordisco2",
            Self::Crecer => "crecer",
            Self::Devorado => "devorado",
            Self::Fin => "fin",
            Self::Victoria => "victoria",
            Self::Burbujas => "burbujas",
        }
    }
}
