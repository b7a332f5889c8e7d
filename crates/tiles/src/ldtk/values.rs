//! The kinds of JSON value that carry a limit or a place with them.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// Identifiers are copied to all that they name, so a long one would make a small file costly.
const MAX_IDENTIFIER_BYTES: usize = 256;

/// A name that the author chose. An error about the thing that has it points to it.
#[derive(Debug)]
pub(super) struct Identifier<'a> {
    pub(super) text: String,
    /// The name as it is written, which is a slice of the file.
    pub(super) written: &'a str,
}

impl<'de: 'a, 'a> Deserialize<'de> for Identifier<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?.get();
        let Ok(text) = serde_json::from_str::<String>(written) else {
            return Err(Error::custom("an identifier must be a string"));
        };
        if text.len() > MAX_IDENTIFIER_BYTES {
            return Err(Error::custom(format!(
                "this identifier is longer than the limit of {MAX_IDENTIFIER_BYTES} bytes"
            )));
        }
        Ok(Self { text, written })
    }
}

/// An array of up to `MAX` items. A longer one is refused as soon as it gets there, and `null` is an empty one.
#[derive(Debug)]
pub(super) struct List<T, const MAX: usize>(Vec<T>);

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MAX: usize> Deref for List<T, MAX> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T, const MAX: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for ListVisitor<T, MAX> {
    type Value = List<T, MAX>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(List::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = array.next_element()? {
            if items.len() == MAX {
                return Err(Error::custom(format!("this list has more than the limit of {MAX} items")));
            }
            items.push(item);
        }
        Ok(List(items))
    }
}
