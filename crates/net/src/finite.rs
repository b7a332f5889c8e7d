//! Looking through any value for a number that is not finite. One such would spread through every player's game.

use std::fmt::Error;

use serde::ser::{self, Serialize};

pub(crate) fn is_finite(value: &impl Serialize) -> bool {
    value.serialize(Check).is_ok()
}

#[derive(Clone, Copy)]
struct Check;

type Checked = Result<(), Error>;

macro_rules! methods {
    ($($method:ident($($type:ty),*) -> $result:ty = $value:expr;)*) => {
        $(fn $method(self, $(_: $type),*) -> Result<$result, Error> { Ok($value) })*
    };
    ($($method:ident($($type:ty),*))*) => { methods!($($method($($type),*) -> () = ();)*); };
}

macro_rules! containers {
    ($($container:ident: $($method:ident($($name:ty)?))+;)*) => {$(
        impl ser::$container for Check {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $(_: $name,)? value: &T) -> Checked { value.serialize(Check) })+

            fn end(self) -> Checked { Ok(()) }
        }
    )*};
}

containers! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(&'static str);
    SerializeStructVariant: serialize_field(&'static str);
}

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

    methods! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8]) serialize_none() serialize_unit()
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_unit_struct(&'static str) serialize_unit_variant(&'static str, u32, &'static str)
    }

    methods! {
        serialize_seq(Option<usize>) -> Self = Check;
        serialize_map(Option<usize>) -> Self = Check;
        serialize_tuple(usize) -> Self = Check;
        serialize_tuple_struct(&'static str, usize) -> Self = Check;
        serialize_struct(&'static str, usize) -> Self = Check;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self = Check;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self = Check;
    }

    fn serialize_f32(self, number: f32) -> Checked {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Checked {
        number.is_finite().then_some(()).ok_or(Error)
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
