//! Prompts, and the lines under them. A paste or a pipe is read a line at a time by [`Reader`],
//! which cannot look ahead; a file's structure comes from `markdown`.

pub enum Line<'a> {
    /// The code after a prompt.
    Entry(&'a str),
    Continuation(&'a str),
    Answer(&'a str),
    /// A fence or a heading.
    Markup,
    /// Anything else outside a session, blank lines included.
    Prose,
}

#[derive(Default)]
pub struct Reader {
    open: Option<UnderPrompt>,
    is_fenced: bool,
}

impl Reader {
    pub fn read<'a>(&mut self, line: &'a str) -> Line<'a> {
        let open = self.open.take();
        if let Some((margin, code)) = prompt(line) {
            self.open = Some(UnderPrompt::with_margin(margin));
            return Line::Entry(code);
        }
        self.is_fenced ^= is_fence(line);
        if is_fence(line) || !self.is_fenced && is_heading(line) {
            return Line::Markup;
        }
        let Some(mut open) = open else { return Line::Prose };
        let read = open.read(line);
        self.open = (!matches!(read, Line::Prose)).then_some(open);
        read
    }
}

/// Reads the lines that follow a prompt: the rest of its code, and then its answer.
pub struct UnderPrompt {
    quotes: usize,
    answered: bool,
}

impl UnderPrompt {
    pub fn with_margin(margin: &str) -> Self {
        Self { quotes: margin.matches('>').count(), answered: false }
    }

    /// [`Line::Prose`] means that the answer is over.
    pub fn read<'a>(&mut self, line: &'a str) -> Line<'a> {
        let unquoted =
            (0..self.quotes).try_fold(line, |rest, _| rest.trim_start().strip_prefix('>'));
        let Some(text) = unquoted.map(str::trim_start).filter(|text| !text.is_empty()) else {
            return Line::Prose;
        };
        // Word turns three dots into one character.
        match ["...", "…"].iter().find_map(|dots| after_mark(text, dots)) {
            Some(code) if !self.answered => Line::Continuation(code),
            _ => {
                self.answered = true;
                Line::Answer(text.trim_end())
            }
        }
    }
}

/// The indentation, quoting or bullets before the line's prompt, and the code after it.
pub fn prompt(line: &str) -> Option<(&str, &str)> {
    const MARGIN: [char; 3] = [' ', '\t', '>'];
    let mut rest = line;
    loop {
        let start = line.len() - rest.len();
        rest = rest.trim_start_matches(MARGIN);
        if let Some(at) = line[start..line.len() - rest.len()].rfind(">>>") {
            let code = &line[start + at + 3..];
            return Some((&line[..start + at], code.strip_prefix(' ').unwrap_or(code)));
        }
        let Some(item) = after_bullet(rest) else { break };
        rest = item;
    }
    let (name, code) = rest.strip_prefix("wollok")?.split_once('>')?;
    let is_prompt = name.is_empty() || name.starts_with(':') && !name.contains(' ');
    is_prompt.then(|| (&line[..line.len() - rest.len()], code.trim_start()))
}

/// What follows the `- ` or `1. ` of a list's item.
pub fn after_bullet(item: &str) -> Option<&str> {
    let number = item.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if number.len() < item.len() {
        number.strip_prefix(['.', ')'])
    } else {
        item.strip_prefix(['-', '*', '+'])
    };
    after_mark(rest?, "")
}

/// What follows a mark and its space.
fn after_mark<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(mark)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix([' ', '\t']) }
}

pub fn is_fence(line: &str) -> bool {
    let bare = line.trim_start_matches([' ', '\t', '>']);
    bare.starts_with("```") || bare.starts_with("~~~")
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && after_mark(line.trim_start_matches('#'), "").is_some()
}
