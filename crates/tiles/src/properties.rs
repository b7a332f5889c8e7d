//! The custom properties that Tiled lets an author put on anything.

use std::collections::BTreeMap;
use std::path::PathBuf;

use runegrid_core::Color;

/// The value of one property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `bool`.
    Bool(bool),
    /// `int`, or an enum stored as a number.
    Int(i64),
    /// `float`.
    Float(f64),
    /// `string`, or an enum stored as one.
    Text(String),
    /// `color`. An unset one is transparent.
    Color(Color),
    /// `file`, as a path for the map's assets. An unset one is empty.
    File(PathBuf),
    /// `object`: the id of an object, or 0.
    Object(u32),
    /// A custom class: its name, and the members that differ from the class's defaults.
    Class(String, Properties),
    /// `list`.
    List(Vec<Value>),
}

impl Value {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::File(path) => path.as_os_str().len(),
                Self::Class(name, members) => name.len() + members.bytes(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                _ => 0,
            }
    }
}

/// Properties by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// The value of `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The value of `name`, if it is a bool. Old files have only strings, so `"true"` counts.
    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Value::Bool(flag) => Some(*flag),
            Value::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The value of `name`, if it is an int, a float, or a string that holds one.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Value::Int(number) => Some(*number as f64),
            Value::Float(number) => Some(*number),
            Value::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The value of `name`, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// The value of `name`, if it is a colour that is set, or a string that holds one.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Value::Color(color) => Some(*color).filter(|&color| color != Color::TRANSPARENT),
            Value::Text(text) => parse_color(text),
            _ => None,
        }
    }

    /// Every property, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Sets one property.
    pub fn set(&mut self, name: impl Into<String>, value: Value) {
        self.0.insert(name.into(), value);
    }

    /// Adds whatever `defaults` has that this lacks, member by member within classes.
    pub(crate) fn inherit(&mut self, defaults: &Self) {
        for (name, default) in &defaults.0 {
            match (self.0.get_mut(name), default) {
                (None, _) => self.set(name, default.clone()),
                (Some(Value::Class(_, members)), Value::Class(_, default_members)) => {
                    members.inherit(default_members)
                }
                _ => {}
            }
        }
    }

    /// Roughly the memory that they take.
    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|(name, value)| size_of::<String>() + name.len() + value.bytes()).sum()
    }
}

/// Tiled's `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color::hex(value).with_alpha((value >> 24) as u8)),
        _ => None,
    }
}
