//! Markdown as a tree of the few elements that a statement needs.
//!
//! The page builds them one by one, so what an author wrote is never read as HTML.

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use super::protocol::Piece;

/// What is nested deeper is shown at this depth.
const MAX_DEPTH: usize = 24;

#[derive(Default)]
pub struct Prose<'a> {
    done: Vec<Piece>,
    /// The elements that have begun and not ended, and what each holds so far.
    open: Vec<(Tag<'a>, Vec<Piece>)>,
    too_deep: usize,
    is_in_comment: bool,
}

impl<'a> Prose<'a> {
    pub fn is_at_top(&self) -> bool {
        self.open.is_empty()
    }

    pub fn take(&mut self) -> Vec<Piece> {
        std::mem::take(&mut self.done)
    }

    pub fn push(&mut self, piece: Piece) {
        self.open.last_mut().map_or(&mut self.done, |(_, children)| children).push(piece);
    }

    pub fn read(&mut self, event: Event<'a>) {
        match event {
            Event::Start(_) if self.open.len() == MAX_DEPTH => self.too_deep += 1,
            Event::End(_) if self.too_deep > 0 => self.too_deep -= 1,
            Event::Start(tag) => self.open.push((tag, Vec::new())),
            Event::End(_) => self.close(),
            Event::Text(words) => self.push_with_links(&words),
            Event::Code(code) => self.push(element("code", None, vec![text(&code)])),
            Event::Html(html) | Event::InlineHtml(html) => self.push_html(&html),
            Event::SoftBreak => self.push(text(" ")),
            Event::HardBreak => self.push(element("br", None, Vec::new())),
            Event::Rule => self.push(element("hr", None, Vec::new())),
            _ => {}
        }
    }

    fn close(&mut self) {
        let Some((tag, mut children)) = self.open.pop() else { return };
        let mut attribute = None;
        let name = match tag {
            Tag::Link { dest_url, .. } => {
                return self.push(Piece::Link { target: dest_url.to_string(), children });
            }
            Tag::Image { dest_url, .. } => {
                return self.push(Piece::Picture { source: dest_url.to_string(), children });
            }
            Tag::Heading { level, .. } => &level.to_string(),
            Tag::List(Some(start)) => {
                attribute = Some(("start", start.to_string()));
                "ol"
            }
            Tag::TableHead => {
                children = vec![element("tr", None, children)];
                "thead"
            }
            Tag::TableCell => {
                let [.., (Tag::Table(columns), _), (row, before)] = &self.open[..] else { return };
                let side = match columns.get(before.len()) {
                    Some(Alignment::Center) => "center",
                    Some(Alignment::Right) => "right",
                    _ => "left",
                };
                attribute = Some(("style", format!("text-align: {side}")));
                if *row == Tag::TableHead { "th" } else { "td" }
            }
            Tag::Paragraph | Tag::HtmlBlock => "p",
            Tag::BlockQuote(_) => "blockquote",
            Tag::List(None) => "ul",
            Tag::Item => "li",
            Tag::Table(_) => "table",
            Tag::TableRow => "tr",
            Tag::Strong => "strong",
            Tag::Emphasis => "em",
            Tag::Strikethrough => "del",
            _ => "span",
        };
        self.push(element(name, attribute, children));
    }

    /// A bare address is a link, without the punctuation that follows it.
    fn push_with_links(&mut self, words: &str) {
        if self.open.iter().any(|(tag, _)| tag.to_end() == TagEnd::Link) {
            return self.push(text(words));
        }
        let mut done = 0;
        for (at, _) in words.match_indices("http") {
            let rest = &words[at..];
            if at >= done && (rest.starts_with("https://") || rest.starts_with("http://")) {
                let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
                let mut address = word.trim_end_matches(['.', ',', ';', ':', '!', '?', '»', '"']);
                if !address.contains('(') {
                    address = address.trim_end_matches(')');
                }
                self.push(text(&words[done..at]));
                self.push(Piece::Link { target: address.into(), children: vec![text(address)] });
                done = at + address.len();
            }
        }
        self.push(text(&words[done..]));
    }

    /// As plain text, without its comments. A block of HTML arrives a line at a time.
    fn push_html(&mut self, mut html: &str) {
        if ["<br>", "<br/>", "<br />"].contains(&html) {
            return self.read(Event::HardBreak);
        }
        while !html.is_empty() {
            let split = html.split_once(if self.is_in_comment { "-->" } else { "<!--" });
            let (before, after) = split.unwrap_or((html, ""));
            if !self.is_in_comment && !before.trim().is_empty() {
                self.push(text(before));
            }
            self.is_in_comment ^= split.is_some();
            html = after;
        }
    }
}

fn text(text: &str) -> Piece {
    Piece::Text(text.to_owned())
}

fn element(tag: &str, attribute: Option<(&str, String)>, children: Vec<Piece>) -> Piece {
    let attributes = attribute.map(|(name, value)| (name.to_owned(), value)).into_iter().collect();
    Piece::Element { tag: tag.to_owned(), attributes, children }
}
