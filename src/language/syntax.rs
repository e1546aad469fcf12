//! From what the student wrote to plain Rhai text.

mod draft;
mod lowering;
mod scanner;
mod source;
mod statements;

pub use draft::Draft;
pub use lowering::{AttributeDefinition, Definition, NEW_OBJECT, Piece, THIS, lower};
pub use scanner::{Lexeme, scan};
pub use source::{Place, Source, SourceMap, Span};
