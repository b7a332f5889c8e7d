//! Looking through any serde value for what a packet or a save must not hold.

use std::fmt::Error;

use serde::ser::{self, Serialize};

/// Whether `value` holds an infinity or a NaN anywhere. One in a packet would spread through every player's game.
pub fn has_non_finite_number(value: &(impl Serialize + ?Sized)) -> bool {
    value.serialize(Check { wanted: Flaw::NotFinite, is_in_some: false }).is_err()
}

/// Whether `value` holds `Some` of `None` or of a unit anywhere, which CBOR cannot tell from `None`.
pub(crate) fn has_ambiguous_option(value: &(impl Serialize + ?Sized)) -> bool {
    value.serialize(Check { wanted: Flaw::SomeOfNothing, is_in_some: false }).is_err()
}

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    NotFinite,
    SomeOfNothing,
}

#[derive(Clone, Copy)]
struct Check {
    wanted: Flaw,
    is_in_some: bool,
}

impl Check {
    fn found(self, flaw: Flaw, is_there: bool) -> Checked {
        if is_there && self.wanted == flaw { Err(Error) } else { Ok(()) }
    }

    fn deeper(self) -> Self {
        Self { is_in_some: false, ..self }
    }
}

type Checked = Result<(), Error>;

macro_rules! methods {
    (|$check:ident| -> $result:ty = $value:expr; $($method:ident($($type:ty),*))*) => {
        $(fn $method(self, $(_: $type),*) -> Result<$result, Error> { let $check = self; $value })*
    };
}

macro_rules! containers {
    ($($container:ident: $($method:ident($($name:ty)?))+;)*) => {$(
        impl ser::$container for Check {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $(_: $name,)? value: &T) -> Checked { value.serialize(self.deeper()) })+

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
        |_check| -> () = Ok(());
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_unit_variant(&'static str, u32, &'static str)
    }

    methods! {
        |check| -> () = check.found(Flaw::SomeOfNothing, check.is_in_some);
        serialize_none() serialize_unit() serialize_unit_struct(&'static str)
    }

    methods! {
        |check| -> Self = Ok(check);
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(&'static str, usize) serialize_struct(&'static str, usize)
        serialize_tuple_variant(&'static str, u32, &'static str, usize)
        serialize_struct_variant(&'static str, u32, &'static str, usize)
    }

    fn serialize_f32(self, number: f32) -> Checked {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Checked {
        self.found(Flaw::NotFinite, !number.is_finite())
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Checked {
        value.serialize(Self { is_in_some: true, ..self })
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
        value.serialize(self.deeper())
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}
