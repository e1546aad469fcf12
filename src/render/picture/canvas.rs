//! The pixels of a picture. Each design is painted once and then stamped, which keeps frames quick.

use foldhash::HashMap;
use tiny_skia::{IntRect, Pixmap};

use super::stamp::{Design, Stamp};
use crate::host::interrupt;

/// When the stamps add up to more pixels than this, they are all forgotten.
const MAX_KEPT_PIXELS: u64 = 4_000_000;
/// Nothing further away can reach the picture.
const FARTHEST: f32 = 1e8;

pub struct Canvas {
    pub pixmap: Pixmap,
    stamps: HashMap<Design, Stamp>,
    kept_pixels: u64,
}

impl Canvas {
    pub fn new(pixmap: Pixmap) -> Self {
        Self { pixmap, stamps: HashMap::default(), kept_pixels: 0 }
    }

    /// With its centre at the nearest whole pixel. After Ctrl-C it draws nothing.
    pub fn draw(&mut self, design: Design, x: f32, y: f32) {
        if interrupt::requested() {
            return;
        }
        let [x, y] = [x, y].map(|length| length.round().clamp(-FARTHEST, FARTHEST) as i32);
        if let Some(stamp) = self.stamps.get(&design) {
            return stamp.press(&mut self.pixmap, x, y);
        }
        let Some(bounds) = design.bounds().filter(|&bounds| self.shows(bounds, x, y)) else {
            return;
        };
        let pixels = u64::from(bounds.width()) * u64::from(bounds.height());
        if pixels > MAX_KEPT_PIXELS / 4 {
            return design.paint(&mut self.pixmap, x as f32, y as f32);
        }
        if self.kept_pixels + pixels > MAX_KEPT_PIXELS {
            (self.stamps, self.kept_pixels) = Default::default();
        }
        if let Some(stamp) = Stamp::new(&design, bounds) {
            stamp.press(&mut self.pixmap, x, y);
            self.stamps.insert(design, stamp);
            // Even the smallest stamp takes room in the table.
            self.kept_pixels += pixels.max(100);
        }
    }

    fn shows(&self, bounds: IntRect, x: i32, y: i32) -> bool {
        let page = IntRect::from_xywh(-x, -y, self.pixmap.width(), self.pixmap.height());
        page.and_then(|page| page.intersect(&bounds)).is_some()
    }
}
