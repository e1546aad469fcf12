//! A GIF being written. Each frame holds only the pixels that changed.

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::palette::{Palette, UNCHANGED};

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    /// What a viewer shows after the frames so far.
    screen: Vec<u8>,
}

impl Film {
    pub fn new((width, height): (u32, u32)) -> Result<Self> {
        let palette = Palette::new();
        let mut encoder =
            Encoder::new(Vec::new(), width as u16, height as u16, palette.as_bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, screen: vec![UNCHANGED; (width * height) as usize] })
    }

    pub fn show(&mut self, picture: &Pixmap, time: u16) -> Result<()> {
        let changes = picture.pixels().iter().zip(&mut self.screen).map(|(&pixel, shown)| {
            let index = self.palette.index_of(pixel);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        let changes = changes.collect();
        self.write((picture.width() as u16, picture.height() as u16), changes, time)
    }

    /// Lets time pass on the same picture.
    pub fn hold(&mut self, time: u16) -> Result<()> {
        self.write((1, 1), vec![UNCHANGED], time)
    }

    /// In bytes, so far.
    pub fn size(&self) -> u64 {
        self.encoder.get_ref().len() as u64
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }

    fn write(&mut self, (width, height): (u16, u16), pixels: Vec<u8>, delay: u16) -> Result<()> {
        Ok(self.encoder.write_frame(&Frame {
            width,
            height,
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: pixels.into(),
            ..Frame::default()
        })?)
    }
}
