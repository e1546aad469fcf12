//! The exercises that come with the program, from `scripts/ejercicios`.

pub struct Exercise {
    pub name: &'static str,
    /// Each file's name and text: the statement, the starter, and any others that it needs.
    pub files: &'static [(&'static str, &'static str)],
}

/// The exercise's name, and then the files that it has besides `NAME.md` and `NAME.rhai`.
macro_rules! exercise {
    ($name:literal $(, $other:literal)*) => {
        Exercise {
            name: $name,
            files: &[bundled!($name, ".md"), bundled!($name, ".rhai") $(, bundled!($other))*],
        }
    };
}

macro_rules! bundled {
    ($($part:literal),+) => {
        (concat!($($part),+), include_str!(concat!("../../scripts/ejercicios/", $($part),+)))
    };
}

/// In teaching order.
pub const EXERCISES: &[Exercise] = &[
    exercise!("pepita-1"),
    exercise!("pepita-2"),
    exercise!("pepita-3"),
    exercise!("tom-y-jerry"),
    exercise!("referencias"),
    exercise!("colecciones"),
    exercise!("errores"),
    exercise!("pruebas", "mis-pruebas.md", "comedero-original.rhai", "comedero-ajeno.rhai"),
    exercise!("nido"),
    exercise!("bot"),
    exercise!("clases"),
    exercise!("herencia"),
    exercise!("parcial"),
    exercise!("peces", "corrector.rhai"),
];

impl Exercise {
    pub fn statement(&self) -> &'static str {
        self.files[0].1
    }

    pub fn title(&self) -> &'static str {
        self.statement().lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(self.name)
    }
}
