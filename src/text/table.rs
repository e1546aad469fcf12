//! Rows of cells, for a terminal or for a spreadsheet.

use unicode_width::UnicodeWidthStr;

use super::styled::{Style, Text};
use super::wording::one_line;

pub type Cell = (Style, String);

/// Columns padded to line up.
pub fn aligned(rows: &[Vec<Cell>]) -> Text {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        // A row's last cell is never padded, so a long one does not widen its column.
        for (width, (_, cell)) in widths.iter_mut().zip(&row[..row.len().saturating_sub(1)]) {
            *width = one_line(cell).width().max(*width);
        }
    }
    let line = |row: &Vec<Cell>| {
        let (mut text, mut padding) = (Text::default(), 0);
        for ((style, cell), width) in row.iter().zip(&widths) {
            let cell = one_line(cell);
            if !cell.is_empty() {
                text.add(" ".repeat(std::mem::take(&mut padding))).push(*style, &cell);
            }
            padding += width.saturating_sub(cell.width()) + 2;
        }
        text
    };
    Text::joined(rows.iter().map(line), "\n")
}

/// A file's first row, after the byte order mark without which Excel misreads the accents.
pub fn csv_header<'a>(titles: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    ["\u{feff}".as_bytes(), &csv_row(titles)].concat()
}

pub fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells.into_iter().map(|cell| as_text(cell.as_ref())));
    writer.into_inner().unwrap_or_default()
}

/// What a spreadsheet would run as a formula gets an apostrophe in front. One set up in Spanish
/// starts a new cell at each `;`, so what follows a `;` is guarded too.
fn as_text(cell: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!("{}{part}", if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
    };
    one_line(cell).split(';').map(guarded).collect::<Vec<_>>().join(";")
}
