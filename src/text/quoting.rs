//! A line of the student's code, with carets under one part of it.

use unicode_width::UnicodeWidthStr;

use super::source::Place;
use super::styled::{Style, Text};
use super::wording::{printable, shorten};

/// Three lines, each after a line break: the place, the code and the carets.
pub fn quote(place: &Place, carets: Style, columns: usize) -> Text {
    // A line that wrapped would leave the carets somewhere else.
    let room = columns.min(120).saturating_sub(10).max(16);
    let visible = |part: &str| printable(part).replace('\t', "    ");
    let (before, from_culprit) = place.line().split_at(place.before().len());
    let kept = (room / 2).max(room.saturating_sub(from_culprit.chars().take(room).count()));
    let before = match before.char_indices().nth_back(kept) {
        Some((cut, _)) => format!("…{}", visible(&before[cut..])),
        None => visible(before),
    };
    let rest = (room + 2).saturating_sub(before.width()).max(8);
    let culprit = visible(&shorten(place.text().lines().next().unwrap_or_default(), rest));
    let number = place.line_number().to_string();
    let margin = " ".repeat(number.len());
    let mut text = Text::styled(Style::Dim, format!("\n{margin}--> {place}\n{number} | "));
    text.add(&before).add(visible(&shorten(from_culprit.trim_end(), rest)));
    text.push(Style::Dim, format!("\n{margin} | ")).add(" ".repeat(before.width()));
    text.push(carets, "^".repeat(culprit.width().max(1)));
    text
}
