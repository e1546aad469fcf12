//! A scene as letters, pictures and animations; sounds as samples; and objects as a diagram.

pub mod animation;
pub mod mosaic;

mod bitmap;
pub mod diagram;
pub mod frame;
pub mod music;
pub mod picture;
pub mod signature;

pub mod audio;
mod balloon;
pub mod picture_file;
pub mod sound;

mod art;
mod font;
