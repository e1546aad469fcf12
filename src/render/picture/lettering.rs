//! Capital letters drawn with a round pen, so that pictures need no font file.

use super::canvas::{Canvas, Pose};
use super::color::Color;
use super::shape::Shape;

const PEN: u8 = 4;
const SPACING: f32 = 7.0;

/// Centred on the pose. At full size, a letter is 20 tall.
pub fn write(canvas: &mut Canvas, text: &str, color: Color, pose: Pose) {
    let length = text.chars().map(|letter| width(letter) + SPACING).sum::<f32>() - SPACING;
    let mut pose = pose.advanced(-length / 2.0);
    for letter in text.chars() {
        canvas.draw(&[Shape::Line(color, PEN, strokes(letter))], pose);
        pose = pose.advanced(width(letter) + SPACING);
    }
}

fn width(letter: char) -> f32 {
    match letter {
        'I' | '¡' | '!' | '·' => 0.0,
        ' ' => 4.0,
        'E' | 'É' | 'F' | 'L' => 10.0,
        'A' | 'Á' | 'G' | 'O' | 'V' => 14.0,
        'M' => 16.0,
        _ => 12.0,
    }
}

/// Only the letters that the pictures use. Each runs from y = -10 to 10.
fn strokes(letter: char) -> &'static str {
    match letter {
        'A' => "M0 10L7-10L14 10M2.5 4H11.5",
        'Á' => "M0 10L7-10L14 10M2.5 4H11.5M7-15L11-18",
        'C' => "M12-8C6-13 0-8 0 0S6 13 12 8",
        'D' => "M0-10H3C15-10 15 10 3 10H0Z",
        'E' => "M10-10H0V10H10M0 0H8",
        'É' => "M10-10H0V10H10M0 0H8M4-15L8-18",
        'F' => "M10-10H0V10M0 0H8",
        'G' => "M13-8C7-13 0-8 0 0C0 13 14 13 14 1H8",
        'I' => "M0-10V10",
        'J' => "M11-10V4C11 12 1 12 0 5",
        'L' => "M0-10V10H10",
        'M' => "M0 10V-10L8 4L16-10V10",
        'N' => "M0 10V-10L12 10V-10",
        'O' => "M0 0C0-13.5 14-13.5 14 0S0 13.5 0 0Z",
        'P' => "M0 10V-10H5C14-10 14 2 5 2H0",
        'R' => "M0 10V-10H5C14-10 14 1 5 1H0M6 1L12 10",
        'S' => "M11-8C2-14-5-4 6 0S9 14 0 7.5",
        'T' => "M0-10H12M6-10V10",
        'U' => "M0-10V3C0 12.5 12 12.5 12 3V-10",
        'V' => "M0-10L7 10L14-10",
        'Z' => "M0-10H12L0 10H12",
        '0' => "M0 0C0-13.5 12-13.5 12 0S0 13.5 0 0Z",
        '1' => "M2-6L7-10V10M2 10H12",
        '2' => "M0-6C2-13 16-11 10-1L0 10H12",
        '3' => "M1-8C10-14 16-2 5-.5C18 0 11 15 0 8",
        '4' => "M9 10V-10L0 4H12",
        '5' => "M11-10H2L1-1C16-6 15 16 0 8",
        '6' => "M10-10Q0-9 0 4A6 6 0 0 0 12 4A6 6 0 0 0 0 4",
        '7' => "M0-10H12L4 10",
        '8' => "M6-1C-1-1-1-10 6-10S13-1 6-1C-2-1-2 10 6 10S14-1 6-1Z",
        '9' => "M2 10Q12 9 12-4A6 6 0 0 0 0-4A6 6 0 0 0 12-4",
        '¡' => "M0-10v.1M0-3V10",
        '!' => "M0-10V3M0 10v.1",
        '·' => "M0 0v.1",
        _ => "",
    }
}
