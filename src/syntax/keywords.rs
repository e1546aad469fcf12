//! The language's keywords, for the parser, completion and colouring.

/// To Rhai's tokenizer these are ordinary names. They are keywords only before another name, and
/// `objeto` also before a brace.
pub const OURS: [&str; 6] = ["objeto", "clase", "hereda", "propiedad", NEW[0], NEW[1]];

/// The two spellings of the word that makes an instance.
pub const NEW: [&str; 2] = ["nuevo", "nueva"];

/// Of the words that Rhai's tokenizer reserves, those that a course uses.
const RHAIS: [&str; 16] = [
    "let", "const", "fn", "this", "super", "if", "else", "for", "while", "return", "throw", "try",
    "catch", "import", "true", "false",
];

/// Those worth offering to someone who types.
pub fn common() -> impl Iterator<Item = &'static str> {
    OURS.into_iter().chain(RHAIS)
}

/// Whether the name of a class comes after this word.
pub fn precedes_a_class(word: &str) -> bool {
    word == "hereda" || NEW.contains(&word)
}
