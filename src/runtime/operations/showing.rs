//! Values as text.

use chrono::Datelike;
use foldhash::HashSet;
use rhai::ImmutableString;

use crate::diagnostics::answers::wrong_to_string;
use crate::diagnostics::operators::Operand;
use crate::host::limits::{self, BYTES_PER_LOOK};
use crate::host::stack;
use crate::runtime::heap::{Answer, Instance, Value};
use crate::text::{Problem, shorten};

type Naming<'a> = &'a dyn Fn(&Value) -> Option<String>;

/// As the prompt answers it, cut to about `width` characters. It runs none of the student's code.
pub fn echo(value: &Value, width: usize) -> String {
    echo_naming(value, width, &|_| None)
}

/// The same, but a value that `name` has words for goes by them, however deep it is.
pub fn echo_naming(value: &Value, width: usize, name: Naming) -> String {
    written(value, width, false, name).unwrap_or_else(|_| value.kind().to_string())
}

/// As the prompt answers it, but an object that has a `to_string()` is asked for it.
pub fn echo_asking(value: &Value, width: usize) -> Answer<String> {
    written(value, width, true, &|_| None)
}

/// As `print` shows it and as it joins a text: whole, and with no quotes around a text.
#[inline]
pub fn text_of(value: &Value) -> Answer<ImmutableString> {
    if let Value::Text(text) = value {
        return Ok(text.clone());
    }
    let mut text = ImmutableString::new();
    append(&mut text, value).map(|()| text)
}

/// Adds a value as `print` would show it.
#[inline]
pub fn append(text: &mut ImmutableString, value: &Value) -> Answer<()> {
    Ok(match value {
        Value::Text(more) => append_text(text, more),
        _ if let Some(it) = value.integer() => append_text(text, itoa::Buffer::new().format(it)),
        Value::Char(letter) => append_text(text, letter.encode_utf8(&mut [0; 4])),
        _ if value.is_nothing() => Ok(()),
        _ => append_text(text, &echo_asking(value, usize::MAX)?),
    }?)
}

/// In place, if nothing else has the text.
#[inline]
pub fn append_text(text: &mut ImmutableString, more: &str) -> Result<(), Problem> {
    limits::reserve(more.len() + if text.strong_count() > 1 { text.len() } else { 0 })?;
    text.make_mut().push_str(more);
    Ok(())
}

/// What an error says when a script gives it this value.
pub fn as_message(value: &Value) -> String {
    value.text().map_or_else(|| echo(value, 200), |text| shorten(&text, 10_000).into_owned())
}

pub fn operand(value: &Value) -> Operand {
    let written = if value.is_object() { value.to_string() } else { echo(value, 40) };
    Operand { kind: value.kind(), written }
}

fn written(value: &Value, width: usize, asks: bool, name: Naming) -> Answer<String> {
    let enough = width.saturating_mul(4);
    let mut writer = Writer { text: String::new(), enough, open: HashSet::default(), asks, name };
    writer.value(value)?;
    let short = shorten(&writer.text, width);
    Ok(match value {
        _ if short == writer.text => writer.text,
        Value::List(list) => format!("{short}] ({} elementos)", list.contents().len()),
        Value::Set(table) | Value::Map(table) => {
            format!("{short}}} ({} elementos)", table.contents().count())
        }
        _ => short.into_owned(),
    })
}

struct Writer<'a> {
    text: String,
    /// In bytes.
    enough: usize,
    /// The collections that are being written, to notice one inside itself.
    open: HashSet<Option<usize>>,
    /// It is the program's own work, so it may run the program's code and counts for its limits.
    asks: bool,
    name: Naming<'a>,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value) -> Answer<()> {
        match value {
            _ if let Some(name) = (self.name)(value) => self.add(&name),
            Value::List(list) => {
                self.items(value, ["[", "]"], list.snapshot().iter().map(|it| (None, it)))
            }
            Value::Set(set) if set.contents().count() == 0 => self.add("conjunto()"),
            Value::Set(set) => {
                self.items(value, ["#{", "}"], set.snapshot().iter().map(|it| (None, &it.key)))
            }
            Value::Map(map) => {
                let entries = map.snapshot();
                self.items(value, ["#{", "}"], entries.iter().map(|it| (Some(&it.key), &it.value)))
            }
            Value::Object(object) => self.object(object, value),
            Value::Text(text) => {
                let text = shorten(text, self.enough);
                self.make_room(text.len())?;
                self.text += &format!("{text:?}");
                Ok(())
            }
            Value::Char(letter) => self.add(&format!("{letter:?}")),
            _ if let Some(number) = value.number() => self.add(&number.to_string()),
            _ if let Some(boolean) = value.boolean() => self.add(&boolean.to_string()),
            Value::Range(range) => self.add(&range.to_string()),
            Value::Date(date) => {
                self.add(&format!("{}/{}/{}", date.day(), date.month(), date.year()))
            }
            Value::Position(at) => self.add(&format!("posicion({}, {})", at.x, at.y)),
            Value::Nothing | Value::Missing { .. } | Value::Unset { .. } => self.add("()"),
            other => self.add(&other.to_string()),
        }
    }

    fn object(&mut self, object: &Instance, value: &Value) -> Answer<()> {
        let own_way = if self.asks { object.class.family.method("to_string", 0) } else { None };
        let Some((method, _)) = own_way else {
            let message = object.error_message().filter(|message| !message.is_empty());
            return self.add(&message.unwrap_or_else(|| object.to_string()));
        };
        let answer = object.class.run(method, value, &mut [])?;
        let wrong = || wrong_to_string(&object.to_string(), answer.kind(), answer.no_answer());
        self.add(&answer.text().ok_or_else(wrong)?)
    }

    fn items<'v>(
        &mut self,
        collection: &Value,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = (Option<&'v Value>, &'v Value)>,
    ) -> Answer<()> {
        self.add(open)?;
        if !self.open.insert(collection.identity()) {
            self.add("…")?;
            return self.add(close);
        }
        for (index, (key, item)) in items.enumerate() {
            if self.text.len() > self.enough {
                break;
            }
            self.add(if index == 0 { "" } else { ", " })?;
            if let Some(key) = key {
                self.value(key)?;
                self.add(": ")?;
            }
            stack::with_room(|| self.value(item))?;
        }
        self.open.remove(&collection.identity());
        self.add(close)
    }

    fn add(&mut self, text: &str) -> Answer<()> {
        self.make_room(text.len())?;
        self.text.push_str(text);
        Ok(())
    }

    /// A list of many references to one text is small in memory and huge on paper.
    fn make_room(&mut self, bytes: usize) -> Answer<()> {
        if self.asks {
            limits::spend(1 + bytes / BYTES_PER_LOOK)?;
            if self.text.len() + bytes > self.text.capacity() {
                limits::reserve(self.text.len().max(bytes))?;
            }
        }
        Ok(())
    }
}
