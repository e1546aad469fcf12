//! Text on its way in and out: decoded, compared as Spanish, marked up and laid out.

mod decoding;
mod problem;
mod quoting;
mod source;
mod spanish;
mod styled;
mod suggestions;
pub mod table;
mod unique;
pub mod values;
mod wording;

pub use decoding::{SAVE_AS_UTF8, clean, decode};
pub use problem::{Cause, Problem};
pub use quoting::quote;
pub use source::{Place, Source, Span};
pub use spanish::{alphabetical, fold, loosely};
pub use styled::{Style, Text};
pub use suggestions::{did_you_mean, nearest};
pub use unique::UniqueNames;
pub use wording::{
    Noun, counted, listed, listed_within, one_line, printable, prompted, shorten, title,
};
