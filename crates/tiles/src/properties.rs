//! The custom properties that Tiled lets an author put on anything, and the fields of LDtk.

use std::collections::BTreeMap;
use std::path::PathBuf;

use runegrid_core::Color;

/// The value of one of the custom [`Properties`] of a map, layer, tile or object. The manual's page on LDtk says what each of its
/// fields becomes.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyValue {
    /// A property of Tiled's type `bool`.
    Bool(bool),
    /// A property of Tiled's type `int`, or an enum stored as a number.
    Int(i64),
    /// A property of Tiled's type `float`.
    Float(f64),
    /// A property of Tiled's type `string`, or an enum stored as one.
    Text(String),
    /// A property of Tiled's type `color`. An unset one is transparent.
    Color(Color),
    /// A property of Tiled's type `file`, as a path for the map's assets. An unset one is empty.
    File(PathBuf),
    /// A property of Tiled's type `object`: the id of an object, or 0 for none.
    Object(u32),
    /// A property of a custom class: the class's name, and the members that differ from its defaults.
    Class(String, Properties),
    /// A property of Tiled's type `list`.
    List(Vec<PropertyValue>),
}

impl PropertyValue {
    /// Roughly how many bytes the value takes.
    pub(crate) fn memory_size(&self) -> usize {
        let on_heap = match self {
            Self::Text(text) => text.len(),
            Self::File(path) => path.as_os_str().len(),
            Self::Class(name, members) => name.len() + members.memory_size(),
            Self::List(items) => items.iter().map(Self::memory_size).sum(),
            _ => 0,
        };
        size_of::<Self>() + on_heap
    }
}

/// The custom properties of a map, layer, tileset, tile or object, by name.
///
/// Old files have only strings, so [`flag`](Self::flag), [`number`](Self::number) and [`color`](Self::color) also read a string
/// that holds such a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, PropertyValue>);

impl Properties {
    /// The value of the property `name`, of whatever type.
    pub fn get(&self, name: &str) -> Option<&PropertyValue> {
        self.0.get(name)
    }

    /// The value of the property `name`, if it is a bool, or the string `"true"` or `"false"`.
    #[doc(alias = "bool")]
    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            PropertyValue::Bool(flag) => Some(*flag),
            PropertyValue::Text(text) if text == "true" => Some(true),
            PropertyValue::Text(text) if text == "false" => Some(false),
            _ => None,
        }
    }

    /// The value of the property `name`, if it is an int, a float, or a string that holds one.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            PropertyValue::Int(number) => Some(*number as f64),
            PropertyValue::Float(number) => Some(*number),
            // Any other string is a property of another type, so the parse error is dropped.
            PropertyValue::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The value of the property `name`, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            PropertyValue::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value of the property `name`, if it is a colour that is set, or a string that holds one.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            PropertyValue::Color(color) if *color != Color::TRANSPARENT => Some(*color),
            PropertyValue::Text(text) => parse_color(text),
            _ => None,
        }
    }

    /// Visits every property, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &PropertyValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Sets the property `name`, in place of any value that it had.
    pub fn set(&mut self, name: impl Into<String>, value: PropertyValue) {
        self.0.insert(name.into(), value);
    }

    pub(crate) fn set_if_missing(&mut self, name: &str, value: PropertyValue) {
        self.0.entry(name.to_owned()).or_insert(value);
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Copies in each property of `defaults` that is missing here. Properties of a custom class are merged member by member.
    pub(crate) fn inherit(&mut self, defaults: &Self) {
        for (name, default) in &defaults.0 {
            match (self.0.get_mut(name), default) {
                (None, _) => self.set(name, default.clone()),
                (Some(PropertyValue::Class(_, members)), PropertyValue::Class(_, default_members)) => {
                    members.inherit(default_members);
                }
                (Some(_), _) => {}
            }
        }
    }

    /// Roughly how many bytes the properties take.
    pub(crate) fn memory_size(&self) -> usize {
        self.0.iter().map(|(name, value)| size_of::<String>() + name.len() + value.memory_size()).sum()
    }
}

/// Reads Tiled's `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let Ok(value) = u32::from_str_radix(digits, 16) else { return None };
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color::hex(value).with_alpha((value >> 24) as u8)),
        _ => None,
    }
}
