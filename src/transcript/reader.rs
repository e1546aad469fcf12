//! What each line of a transcript is. `probar`, a paste and a pipe all read through this.

pub enum Line<'a> {
    /// The code after a prompt, and the indentation or quoting before it.
    Entry {
        margin: &'a str,
        code: &'a str,
    },
    Continuation(&'a str),
    Answer(&'a str),
    Heading(&'a str),
    Fence,
    /// Anything outside a session, blank lines included.
    Prose,
}

#[derive(Default)]
pub struct Reader {
    /// The marks that opened the present fence.
    fence: Option<String>,
    session: Option<Open>,
}

struct Open {
    quotes: usize,
    answered: bool,
}

impl Reader {
    pub fn read<'a>(&mut self, line: &'a str) -> Line<'a> {
        if let Some((margin, code)) = prompt(line) {
            self.session = Some(Open { quotes: margin.matches('>').count(), answered: false });
            return Line::Entry { margin, code };
        }
        let bare = line.trim_start_matches([' ', '\t', '>']).trim_end();
        let session = self.session.take();
        if self.toggles_fence(bare) {
            return Line::Fence;
        }
        if let Some(title) = heading(line).filter(|_| self.fence.is_none()) {
            return Line::Heading(title);
        }
        let Some(mut open) = session else { return Line::Prose };
        let unquoted =
            (0..open.quotes).try_fold(line, |rest, _| rest.trim_start().strip_prefix('>'));
        let Some(text) = unquoted.map(str::trim_start).filter(|text| !text.is_empty()) else {
            return Line::Prose;
        };
        // Word turns three dots into one character.
        let continued =
            ["...", "…"].iter().find_map(|dots| after_mark(text, dots)).filter(|_| !open.answered);
        open.answered |= continued.is_none();
        self.session = Some(open);
        continued.map_or(Line::Answer(text.trim_end()), Line::Continuation)
    }

    pub fn is_fenced(&self) -> bool {
        self.fence.is_some()
    }

    fn toggles_fence(&mut self, bare: &str) -> bool {
        let Some(mark) = ['`', '~']
            .into_iter()
            .find(|&mark| bare.chars().take_while(|&c| c == mark).count() >= 3)
        else {
            return false;
        };
        let info = bare.trim_start_matches(mark);
        match &self.fence {
            Some(opening) if info.is_empty() && bare.starts_with(opening) => self.fence = None,
            None if !info.contains('`') => {
                self.fence = Some(bare[..bare.len() - info.len()].to_owned())
            }
            _ => {}
        }
        true
    }
}

pub fn prompt(line: &str) -> Option<(&str, &str)> {
    let rest = without_bullet(line).trim_start_matches([' ', '\t', '>']);
    let margin = &line[..line.len() - rest.len()];
    if let Some(start) = margin.rfind(">>>") {
        let code = &line[start + 3..];
        return Some((&line[..start], code.strip_prefix(' ').unwrap_or(code)));
    }
    let (name, code) = rest.strip_prefix("wollok")?.split_once('>')?;
    let is_prompt = name.is_empty() || name.starts_with(':') && !name.contains(' ');
    is_prompt.then(|| (margin, code.trim_start()))
}

/// What follows the `- ` or `1. ` of a list's item.
fn without_bullet(line: &str) -> &str {
    let item = line.trim_start();
    let number = item.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if number.len() < item.len() {
        number.strip_prefix(['.', ')'])
    } else {
        item.strip_prefix(['-', '*'])
    };
    rest.filter(|rest| rest.starts_with(' ')).unwrap_or(line)
}

fn after_mark<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(mark)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix([' ', '\t']) }
}

fn heading(line: &str) -> Option<&str> {
    let text = line.trim_start_matches(' ');
    let marks = &text[..text.len() - text.trim_start_matches('#').len()];
    let title = after_mark(text, marks)
        .filter(|_| (1..=6).contains(&marks.len()) && line.len() - text.len() < 4)?;
    Some(title.trim_end_matches([' ', '#']).trim())
}
