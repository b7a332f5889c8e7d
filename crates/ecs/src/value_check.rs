//! Looking through any serde value for numbers that a packet must not hold.

use std::fmt::Error;

use serde::ser::{self, Serialize};

/// Whether `value` holds an infinity or a NaN anywhere. Such a number in a packet would spread through every player's game.
pub fn has_non_finite_number(value: &(impl Serialize + ?Sized)) -> bool {
    value.serialize(Check).is_err()
}

/// A serializer that writes nothing, and fails as soon as it comes to a number that is not finite.
struct Check;

type Checked = Result<(), Error>;

/// Writes methods for values that can hold no such number, from their names and the types of their arguments.
macro_rules! accept {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Checked {
            Ok(())
        }
    )*};
}

/// Writes methods that begin a container, whose parts the same check then goes through.
macro_rules! begin_container {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

/// Implements one of serde's traits for containers. Each of the methods checks one part, which may come with a name.
macro_rules! check_parts {
    ($container:ident, $($method:ident($($name:ty)?)),+) => {
        impl ser::$container for Check {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $(_: $name,)? part: &T) -> Checked {
                part.serialize(Check)
            })+

            fn end(self) -> Checked {
                Ok(())
            }
        }
    };
}

check_parts!(SerializeSeq, serialize_element());
check_parts!(SerializeTuple, serialize_element());
check_parts!(SerializeTupleStruct, serialize_field());
check_parts!(SerializeTupleVariant, serialize_field());
check_parts!(SerializeMap, serialize_key(), serialize_value());
check_parts!(SerializeStruct, serialize_field(&'static str));
check_parts!(SerializeStructVariant, serialize_field(&'static str));

impl ser::Serializer for Check {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    accept! {
        serialize_bool(bool);
        serialize_char(char);
        serialize_i8(i8);
        serialize_i16(i16);
        serialize_i32(i32);
        serialize_i64(i64);
        serialize_i128(i128);
        serialize_u8(u8);
        serialize_u16(u16);
        serialize_u32(u32);
        serialize_u64(u64);
        serialize_u128(u128);
        serialize_str(&str);
        serialize_bytes(&[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(&'static str);
        serialize_unit_variant(&'static str, u32, &'static str);
    }

    begin_container! {
        serialize_seq(Option<usize>);
        serialize_map(Option<usize>);
        serialize_tuple(usize);
        serialize_tuple_struct(&'static str, usize);
        serialize_struct(&'static str, usize);
        serialize_tuple_variant(&'static str, u32, &'static str, usize);
        serialize_struct_variant(&'static str, u32, &'static str, usize);
    }

    fn serialize_f32(self, number: f32) -> Checked {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Checked {
        if number.is_finite() { Ok(()) } else { Err(Error) }
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: &'static str, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        value: &T,
    ) -> Checked {
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}
