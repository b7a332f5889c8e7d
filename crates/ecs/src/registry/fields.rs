//! Asking serde for the names of a struct's fields.

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};

pub(super) type FieldNames = &'static [&'static str];

/// The names of the fields that a `T` is read from. The list is empty if `T` is not a struct, or does not declare its fields to
/// serde.
pub(super) fn field_names<T: DeserializeOwned>() -> FieldNames {
    let mut names: FieldNames = &[];
    // This always fails, since the probe has no data. Only the names that it records matter.
    _ = T::deserialize(Probe { names: &mut names });
    names
}

/// A deserializer that only notes which fields it is asked for.
struct Probe<'a> {
    names: &'a mut FieldNames,
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("there is no data"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: FieldNames,
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.names = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
