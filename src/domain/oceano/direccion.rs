//! The nine things that the arrow keys can say.

/// Each axis is -1, 0 or 1, and `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Direccion {
    x: i8,
    y: i8,
}

impl Direccion {
    pub const QUIETO: Self = Self { x: 0, y: 0 };

    /// In reading order, which is the order of [`Self::indice`].
    pub const NOMBRES: [&str; 9] = [
        "arriba-izquierda",
        "arriba",
        "arriba-derecha",
        "izquierda",
        "quieto",
        "derecha",
        "abajo-izquierda",
        "abajo",
        "abajo-derecha",
    ];

    /// The direction of a displacement: `hacia(-30, 2)` is down and to the left.
    pub fn hacia(x: i32, y: i32) -> Self {
        Self { x: x.signum() as i8, y: y.signum() as i8 }
    }

    pub fn de_indice(indice: usize) -> Self {
        Self::hacia(indice as i32 % 3 - 1, indice as i32 / 3 - 1)
    }

    /// One of [`Self::NOMBRES`]. A diagonal may also be written backwards, as `derecha-arriba`.
    pub fn llamada(nombre: &str) -> Option<Self> {
        let indice = Self::NOMBRES.iter().position(|&otro| otro == nombre).or_else(|| {
            let (lado, altura) = nombre.split_once('-')?;
            Self::NOMBRES.iter().position(|otro| otro.split_once('-') == Some((altura, lado)))
        });
        indice.map(Self::de_indice)
    }

    pub fn indice(self) -> usize {
        ((self.y + 1) * 3 + self.x + 1) as usize
    }

    pub fn x(self) -> i32 {
        self.x.into()
    }

    pub fn y(self) -> i32 {
        self.y.into()
    }
}
