//! JSON and JSON5 of any shape: finding its keys, and checking its syntax.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::output::error_in;

/// The parser calls itself for each level, and has no limit of its own.
const MAX_DEPTH: usize = 128;
/// How deep the keys of an outline go, with lists counted.
const OUTLINE_DEPTH: usize = 3;

/// Checks that the file at `path` is JSON, JSON5 or lines of JSON. JSON5 covers the comments that many tools allow.
pub fn check_syntax(path: &Path) -> Result<()> {
    let folder = Folder::default();
    let bytes = folder.read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);

    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<IgnoredAny>().peekable();
    if values.peek().is_some() && values.all(|value| value.is_ok()) {
        return Ok(());
    }
    match json5::from_str::<AnyValue>(&text) {
        Ok(AnyValue) => Ok(()),
        Err(error) => Err(error_in(path, format!("malformed JSON: {error}"))),
    }
}

struct AnyValue;

impl<'de> Deserialize<'de> for AnyValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Walker { outline: None, key: "", depth: 0 }.deserialize(deserializer)?;
        Ok(Self)
    }
}

/// The outer keys of a document, each with those that it is inside, as in `layers/name`. Lists are passed through.
#[derive(Default)]
pub struct Outline {
    /// Each key, with its value if that is text.
    keys: BTreeMap<String, Option<String>>,
    /// Whether the document's end was reached.
    pub is_whole: bool,
}

impl Outline {
    /// Finds the keys in `start`, up to its end or its first fault.
    pub fn of_start(start: &str) -> Self {
        let mut outline = Self::default();
        let walker = Walker { outline: Some(&mut outline), key: "", depth: 0 };
        outline.is_whole = walker.deserialize(&mut json5::Deserializer::from_str(start)).is_ok();
        outline
    }

    /// Finds the keys in `text` in the same way, but quickly, since it allows none of JSON5.
    pub fn of_strict_json(text: &str) -> Self {
        let mut outline = Self::default();
        let walker = Walker { outline: Some(&mut outline), key: "", depth: 0 };
        outline.is_whole = walker.deserialize(&mut serde_json::Deserializer::from_str(text)).is_ok();
        outline
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.keys().map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    pub fn has_all(&self, keys: &[&str]) -> bool {
        keys.iter().all(|key| self.has(key))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key)?.as_deref()
    }
}

/// Goes through one value, and notes its keys in the outline, if there is one.
struct Walker<'a> {
    outline: Option<&'a mut Outline>,
    /// The key that the value is under.
    key: &'a str,
    depth: usize,
}

impl Walker<'_> {
    fn inner<'a>(&'a mut self, key: &'a str) -> Walker<'a> {
        let depth = self.depth + 1;
        let outline = if depth < OUTLINE_DEPTH { self.outline.as_deref_mut() } else { None };
        Walker { outline, key, depth }
    }
}

impl<'de> DeserializeSeed<'de> for Walker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.depth > MAX_DEPTH {
            return Err(de::Error::custom(format!("it is nested more than {MAX_DEPTH} deep")));
        }
        deserializer.deserialize_any(self)
    }
}

/// Defines methods of a visitor that accept a value of each of these types, and do nothing with it.
macro_rules! pass_over {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, _: $type) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Walker<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    pass_over!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        if let Some(outline) = self.outline
            && let Some(value) = outline.keys.get_mut(self.key)
        {
            *value = Some(text.to_owned());
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        // The items of a list at the top are not the document's own keys.
        let key = if self.depth == 0 { "[]" } else { self.key };
        while items.next_element_seed(self.inner(key))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            let Some(outline) = &mut self.outline else {
                entries.next_value_seed(self.inner(""))?;
                continue;
            };
            let key = if self.depth == 0 { name } else { format!("{}/{name}", self.key) };
            outline.keys.entry(key.clone()).or_default();
            entries.next_value_seed(self.inner(&key))?;
        }
        Ok(())
    }
}
