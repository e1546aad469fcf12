//! Markdown as a tree of the few elements that a statement needs.
//!
//! The page builds them one by one, so what an author wrote is never read as HTML.

use pulldown_cmark::{Event, Tag};
use serde_json::{Value, json};

/// What is nested deeper is shown at this depth.
const MAX_DEPTH: usize = 24;

#[derive(Default)]
pub struct Prose {
    done: Vec<Value>,
    /// The elements that have begun and not ended, and what each holds so far.
    open: Vec<(Value, Vec<Value>)>,
    too_deep: usize,
    is_in_comment: bool,
}

impl Prose {
    pub fn is_at_top(&self) -> bool {
        self.open.is_empty()
    }

    pub fn take(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.done)
    }

    pub fn push(&mut self, piece: Value) {
        self.open.last_mut().map_or(&mut self.done, |(_, children)| children).push(piece);
    }

    pub fn read(&mut self, event: Event) {
        match event {
            Event::Start(_) if self.open.len() == MAX_DEPTH => self.too_deep += 1,
            Event::End(_) if self.too_deep > 0 => self.too_deep -= 1,
            Event::Start(tag) => self.open.push((element(&tag), Vec::new())),
            Event::End(_) => self.close(),
            Event::Text(text) => self.push(json!(*text)),
            Event::Code(code) => self.push(json!({ "tag": "code", "children": [*code] })),
            Event::Html(html) | Event::InlineHtml(html) => self.push_html(&html),
            Event::SoftBreak => self.push(" ".into()),
            Event::HardBreak => self.push(json!({ "tag": "br", "children": [] })),
            Event::Rule => self.push(json!({ "tag": "hr", "children": [] })),
            _ => {}
        }
    }

    fn close(&mut self) {
        let Some((mut element, children)) = self.open.pop() else { return };
        element["children"] = children.into();
        self.push(element);
    }

    /// As plain text, without its comments. A block of HTML arrives a line at a time.
    fn push_html(&mut self, mut html: &str) {
        while !html.is_empty() {
            let split = html.split_once(if self.is_in_comment { "-->" } else { "<!--" });
            let (before, after) = split.unwrap_or((html, ""));
            if !self.is_in_comment && !before.trim().is_empty() {
                self.push(before.into());
            }
            self.is_in_comment ^= split.is_some();
            html = after;
        }
    }
}

fn element(tag: &Tag) -> Value {
    let name = match tag {
        Tag::Heading { level, .. } => return json!({ "tag": level.to_string() }),
        Tag::List(Some(start)) => return json!({ "tag": "ol", "start": start }),
        Tag::Link { dest_url: url, .. }
            if url.starts_with("https://") || url.starts_with("http://") =>
        {
            return json!({ "tag": "a", "href": **url });
        }
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::BlockQuote(_) => "blockquote",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead => "thead",
        Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Strong => "strong",
        // A picture would have to be fetched, so its description stands in for it.
        Tag::Emphasis | Tag::Image { .. } => "em",
        _ => "span",
    };
    json!({ "tag": name })
}
