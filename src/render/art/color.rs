//! Every colour in the pictures. They are few and flat, so that a GIF can show them exactly.

pub use crate::scene::Color;

macro_rules! colors {
    ($($name:ident = $hex:literal,)*) => {
        $(pub const $name: Color = rgb($hex);)*
        pub const NAMED: &[Color] = &[$($name),*];
    };
}

colors! {
    INK = 0x10243e,
    WHITE = 0xffffff,
    SKY = 0xb5e4fa,
    HAZE = 0xd8f2fc,
    FOAM = 0x8fe0ee,
    REEF = 0x0d4c86,
    SAND = 0xf0d9a0,
    DUNE = 0xd4b77c,
    KELP = 0x14806e,
    MOSS = 0x2aa876,
    LIME = 0xa5d94e,
    CREAM = 0xfff3cf,
    YELLOW = 0xffd43b,
    AMBER = 0xf5a623,
    ORANGE = 0xff7518,
    RED = 0xe5383f,
    WINE = 0x8f1d3a,
    PINK = 0xff9fb8,
    VIOLET = 0xa678f0,
    PURPLE = 0x5f3bb0,
    MINT = 0x5fe0c4,
    SILVER = 0xdde7ee,
    STEEL = 0x93a5b8,
    SLATE = 0x5a6f88,
    NAVY = 0x223a78,
    BROWN = 0x96602f,
    TAN = 0xc98a4b,
    BARK = 0x63401f,
    AZURE = 0x8fd0f5,
    MEADOW = 0x8ccf7e,
}

/// From the surface down.
pub const WATER: [Color; 8] = [
    rgb(0x38b6e0),
    rgb(0x30a9d8),
    rgb(0x299cd0),
    rgb(0x238fc7),
    rgb(0x1e82bd),
    rgb(0x1a75b2),
    rgb(0x1668a6),
    rgb(0x125b99),
];

const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}
