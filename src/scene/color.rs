//! The colours that a text can have.

/// Red, green and blue.
pub type Color = [u8; 3];

pub const COLORS: [(&str, Color); 12] = [
    ("blanco", [0xff, 0xff, 0xff]),
    ("negro", [0x10, 0x24, 0x3e]),
    ("gris", [0x93, 0xa5, 0xb8]),
    ("rojo", [0xe5, 0x38, 0x3f]),
    ("naranja", [0xff, 0x75, 0x18]),
    ("amarillo", [0xff, 0xd4, 0x3b]),
    ("verde", [0x2a, 0xa8, 0x76]),
    ("celeste", [0xb5, 0xe4, 0xfa]),
    ("azul", [0x1f, 0x4f, 0xc4]),
    ("violeta", [0xa6, 0x78, 0xf0]),
    ("rosa", [0xff, 0x9f, 0xb8]),
    ("marrón", [0x96, 0x60, 0x2f]),
];

/// One of [`COLORS`], or a code such as `#ff8800`.
pub fn color_named(name: &str) -> Option<Color> {
    let Some(code) = name.strip_prefix('#') else {
        return COLORS.iter().find(|(known, _)| *known == name).map(|&(_, color)| color);
    };
    let well_formed = code.len() == 6 && code.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, rgb @ ..] = u32::from_str_radix(code, 16).ok()?.to_be_bytes();
    well_formed.then_some(rgb)
}

/// Zero for equal colours, and larger the more they differ.
pub fn distance(one: Color, other: Color) -> u32 {
    one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}
