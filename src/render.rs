//! A scene as letters, pictures and animations; sounds as samples; and objects as a diagram.

pub mod animation;
pub mod mosaic;

pub mod bitmap;
pub mod diagram;
pub mod frame;
pub mod picture;
pub mod sound;
pub mod wav;

mod art;
mod font;
