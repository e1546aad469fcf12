//! Values as text.

use std::fmt::Write;
use std::rc::Rc;

use foldhash::HashSet;
use rhai::{Dynamic, ImmutableString};

use super::comparing::{BYTES_PER_OPERATION, as_text};
use crate::host::{limits, stack};
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::heap::{Class, Instance, Key};
use crate::runtime::message::Caller;
use crate::runtime::numbers::decimal_text;
use crate::runtime::value::{Steps, Value, noun_of, nouns};
use crate::runtime::world::World;
use crate::text::{Problem, shorten};

/// The way to ask an object for its own `to_string()`.
pub type Asker<'a> = (&'a mut dyn Caller, &'a World);

/// As the prompt answers it, cut to about `width` characters. It runs none of the student's code.
pub fn echo(value: &Dynamic, width: usize) -> String {
    echo_with(value, width, None).unwrap_or_else(|_| noun_of(value).to_owned())
}

pub fn echo_with(value: &Dynamic, width: usize, asker: Option<Asker>) -> Answer<String> {
    let mut shown = Shown {
        text: String::new(),
        enough: width.saturating_mul(4),
        open: HashSet::default(),
        asker,
    };
    shown.value(value)?;
    let short = shorten(&shown.text, width);
    Ok(match Value::of(value) {
        _ if short == shown.text => shown.text,
        Value::List(list) => format!("{short}] ({} elementos)", list.count()),
        Value::Set(table) | Value::Map(table) => format!("{short}}} ({} elementos)", table.count()),
        _ => short.into_owned(),
    })
}

/// As `print` shows it and as it joins a text: whole, and with no quotes around a text.
pub fn text_of(value: &Dynamic, asker: Asker) -> Answer<ImmutableString> {
    match as_text(value) {
        Some(text) => Ok(text),
        None if value.is_unit() => Ok(ImmutableString::new()),
        None => Ok(echo_with(value, usize::MAX, Some(asker))?.into()),
    }
}

/// What an error says when a script gives it this value.
pub fn as_message(value: &Dynamic) -> String {
    as_text(value).map_or_else(|| echo(value, 200), |text| shorten(&text, 10_000).into_owned())
}

/// The text of an instance of `Error`, or of a class that inherits from it.
pub fn error_message(object: &Rc<Instance>) -> Option<String> {
    let is_error = object.class.lineage().last().is_some_and(|root| root.is_builtin());
    if is_error {
        object.look(Class::MESSAGE_SLOT, |message| {
            as_text(message).map_or_else(|| noun_of(message).to_owned(), |text| text.to_string())
        })
    } else {
        None
    }
}

struct Shown<'a> {
    text: String,
    /// In bytes.
    enough: usize,
    /// The collections that are being shown, to notice one inside itself.
    open: HashSet<Option<usize>>,
    asker: Option<Asker<'a>>,
}

impl Shown<'_> {
    fn value(&mut self, value: &Dynamic) -> Answer<()> {
        let classified = Value::of(value);
        match &classified {
            Value::List(list) => {
                self.items(&classified, ["[", "]"], list.snapshot().iter().map(|item| (None, item)))
            }
            Value::Set(set) if set.count() == 0 => self.add("conjunto()"),
            Value::Set(set) => self.items(
                &classified,
                ["#{", "}"],
                set.snapshot().keys().map(|key| (None, &key.value)),
            ),
            Value::Map(map) => self.items(
                &classified,
                ["#{", "}"],
                map.snapshot().iter().map(|(key, item)| (Some(key), item)),
            ),
            Value::Own(object) => self.object(object, value),
            Value::Plain(plain) => self.plain(plain),
            other => self.add(&other.to_string()),
        }
    }

    fn plain(&mut self, value: &Dynamic) -> Answer<()> {
        if let Ok(text) = value.as_immutable_string_ref() {
            let text = shorten(&text, self.enough);
            self.make_room(text.len())?;
            let _ = write!(self.text, "{text:?}");
            Ok(())
        } else if let Ok(decimal) = value.as_float() {
            self.add(&decimal_text(decimal))
        } else if let Some(steps) = value.read_lock::<Steps>() {
            self.add(&format!("range({}, {}, {})", steps.start, steps.end, steps.step))
        } else if value.is_blob() || noun_of(value) == nouns::RANGE {
            self.make_room(value.as_blob_ref().map_or(0, |bytes| 3 * bytes.len()))?;
            self.add(&value.to_string())
        } else if value.is_variant() {
            self.add(noun_of(value))
        } else {
            self.add(&format!("{value:?}"))
        }
    }

    fn object(&mut self, object: &Rc<Instance>, value: &Dynamic) -> Answer<()> {
        let asker =
            self.asker.as_mut().filter(|_| object.class.find_method("to_string", 0).is_some());
        let Some((caller, world)) = asker else {
            let message = error_message(object).filter(|message| !message.is_empty());
            return self.add(&message.unwrap_or_else(|| object.to_string()));
        };
        let answer = caller.send(world, value, "to_string", &[])?;
        let wrong = || match NoAnswer::of(&answer) {
            Some(reason) => reason.problem("to_string"),
            None => Problem::new(format!(
                "el to_string() de {object} tiene que responder un texto, y respondió {}",
                noun_of(&answer)
            )),
        };
        self.add(&as_text(&answer).ok_or_else(wrong)?)
    }

    fn items<'v>(
        &mut self,
        collection: &Value,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = (Option<&'v Key>, &'v Dynamic)>,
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
                self.value(&key.value)?;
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
        if self.asker.is_some() {
            limits::spend(1 + bytes / BYTES_PER_OPERATION)?;
            if self.text.len() + bytes > self.text.capacity() {
                limits::reserve(self.text.len().max(bytes))?;
            }
        }
        Ok(())
    }
}
