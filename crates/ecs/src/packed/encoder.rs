//! Writing CBOR, and refusing on the way what could not be read back.
//!
//! The bytes are those that ciborium writes, and ciborium reads them. Its own writer checks nothing, so each value would have to
//! be read again, which takes several times as long as writing it.

use std::fmt::{Display, Write};

use serde::ser::{self, Error as _, Serialize};

/// How deep arrays, maps and tags may be nested. The reader recurses, so it needs a limit.
pub(super) const MAX_DEPTH: usize = 256;
pub(super) const TOO_DEEP: &str = "it is nested more than 256 deep";

// The first byte of an item has its major type in the top three bits.
const UNSIGNED: u8 = 0 << 5;
const NEGATIVE: u8 = 1 << 5;
const BYTES: u8 = 2 << 5;
const TEXT: u8 = 3 << 5;
const ARRAY: u8 = 4 << 5;
const MAP: u8 = 5 << 5;
const TAG: u8 = 6 << 5;
// The low bits are a small number itself, or say how many bytes of a larger one follow.
const ONE_BYTE: u8 = 24;
const TWO_BYTES: u8 = 25;
const FOUR_BYTES: u8 = 26;
const EIGHT_BYTES: u8 = 27;
/// In the low bits, this says that an array or a map has no count, and ends with [`BREAK`].
const UNKNOWN_LENGTH: u8 = 31;

const FALSE: u8 = 0xf4;
const TRUE: u8 = 0xf5;
const NULL: u8 = 0xf6;
const BREAK: u8 = 0xff;

/// ciborium's types for tags pass themselves to serde as variants of an enum with this name.
const TAG_ENUM: &str = "@@TAG@@";

/// The CBOR of `value`, or why it could not be read back.
pub(super) fn encode(value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, String> {
    let mut encoder = Encoder { bytes: Vec::new(), depth: 0, formatted: String::new() };
    match value.serialize(&mut encoder) {
        Ok(()) => Ok(encoder.bytes),
        Err(Error(cause)) => Err(cause.into()),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Error(Box<str>);

impl ser::Error for Error {
    #[cold]
    fn custom<T: Display>(cause: T) -> Self {
        Self(cause.to_string().into())
    }
}

type Written = Result<(), Error>;

struct Encoder {
    bytes: Vec<u8>,
    depth: usize,
    /// Room for the text of a value that is stored as it displays, such as a colour.
    formatted: String,
}

/// Writes the start of an item: its major type, and a number that is its value or its length, in as few bytes as hold it.
#[inline]
fn write_head(bytes: &mut Vec<u8>, major: u8, number: u64) {
    if number < u64::from(ONE_BYTE) {
        bytes.push(major | number as u8);
    } else if let Ok(number) = u8::try_from(number) {
        bytes.extend_from_slice(&[major | ONE_BYTE, number]);
    } else if let Ok(number) = u16::try_from(number) {
        bytes.push(major | TWO_BYTES);
        bytes.extend_from_slice(&number.to_be_bytes());
    } else if let Ok(number) = u32::try_from(number) {
        bytes.push(major | FOUR_BYTES);
        bytes.extend_from_slice(&number.to_be_bytes());
    } else {
        bytes.push(major | EIGHT_BYTES);
        bytes.extend_from_slice(&number.to_be_bytes());
    }
}

#[inline]
fn write_string(bytes: &mut Vec<u8>, major: u8, string: &[u8]) {
    write_head(bytes, major, string.len() as u64);
    bytes.extend_from_slice(string);
}

impl Encoder {
    /// Writes a number whose shortest form takes some finding: a float, or an integer of 128 bits.
    fn write_by_ciborium(&mut self, number: impl Serialize) -> Written {
        ciborium::into_writer(&number, &mut self.bytes).map_err(Error::custom)
    }

    #[inline]
    fn go_deeper(&mut self) -> Written {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(Error::custom(TOO_DEEP)) } else { Ok(()) }
    }

    /// Begins an array or a map of `length` parts. A key and its value are one part.
    #[inline]
    fn begin(&mut self, major: u8, length: Option<usize>) -> Result<Container<'_>, Error> {
        let outer_depth = self.depth;
        self.go_deeper()?;
        match length {
            Some(length) => write_head(&mut self.bytes, major, length as u64),
            None => self.bytes.push(major | UNKNOWN_LENGTH),
        }
        Ok(Container { encoder: self, outer_depth, length, parts: 0, is_tag_next: false })
    }

    /// Begins a variant that has fields, which is a map from its name to an array or a map of them.
    #[inline]
    fn begin_variant(&mut self, variant: &str, major: u8, length: usize) -> Result<Container<'_>, Error> {
        let outer_depth = self.depth;
        self.go_deeper()?;
        write_head(&mut self.bytes, MAP, 1);
        write_string(&mut self.bytes, TEXT, variant.as_bytes());
        Ok(Container { outer_depth, ..self.begin(major, Some(length))? })
    }
}

/// An array, a map or a tag that is being written.
struct Container<'a> {
    encoder: &'a mut Encoder,
    /// The depth to go back to at the end.
    outer_depth: usize,
    /// How many parts were announced, if any number was.
    length: Option<usize>,
    parts: usize,
    /// Whether the next part is the number of a tag.
    is_tag_next: bool,
}

impl Container<'_> {
    #[inline]
    fn write_part(&mut self, part: &(impl Serialize + ?Sized)) -> Written {
        self.parts += 1;
        part.serialize(&mut *self.encoder)
    }

    #[inline]
    fn write_field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Written {
        write_string(&mut self.encoder.bytes, TEXT, name.as_bytes());
        self.write_part(value)
    }

    fn write_variant_part(&mut self, part: &(impl Serialize + ?Sized)) -> Written {
        let start = self.encoder.bytes.len();
        self.write_part(part)?;
        if self.is_tag_next {
            // A tag differs from the unsigned number that has just been written only in its major type.
            self.encoder.bytes[start] |= TAG;
            self.is_tag_next = false;
        }
        Ok(())
    }

    #[inline]
    fn finish(self) -> Written {
        self.encoder.depth = self.outer_depth;
        match self.length {
            None => self.encoder.bytes.push(BREAK),
            Some(length) if length == self.parts => {}
            Some(length) => return Err(wrong_length(length, self.parts)),
        }
        Ok(())
    }
}

fn wrong_length(announced: usize, written: usize) -> Error {
    Error::custom(format_args!("its `Serialize` announces {announced} parts, and writes {written}"))
}

/// Implements one of serde's traits for containers, whose `$method` is our `$write`. A part may come with a name.
macro_rules! write_parts {
    ($container:ident, $method:ident($($name:ident)?), $write:ident) => {
        impl ser::$container for Container<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: ?Sized + Serialize>(&mut self, $($name: &'static str,)? part: &T) -> Written {
                self.$write($($name,)? part)
            }

            #[inline]
            fn end(self) -> Written {
                self.finish()
            }
        }
    };
}

write_parts!(SerializeSeq, serialize_element(), write_part);
write_parts!(SerializeTuple, serialize_element(), write_part);
write_parts!(SerializeTupleStruct, serialize_field(), write_part);
write_parts!(SerializeTupleVariant, serialize_field(), write_variant_part);
write_parts!(SerializeStruct, serialize_field(name), write_field);
write_parts!(SerializeStructVariant, serialize_field(name), write_field);

impl ser::SerializeMap for Container<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: ?Sized + Serialize>(&mut self, key: &T) -> Written {
        key.serialize(&mut *self.encoder)
    }

    fn serialize_value<T: ?Sized + Serialize>(&mut self, value: &T) -> Written {
        self.write_part(value)
    }

    fn end(self) -> Written {
        self.finish()
    }
}

/// Writes methods that pass a number on to the method for a wider type.
macro_rules! widen {
    ($wider:ident: $($method:ident($number:ty)),+) => {$(
        #[inline]
        fn $method(self, number: $number) -> Written {
            self.$wider(number.into())
        }
    )+};
}

impl<'a> ser::Serializer for &'a mut Encoder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Container<'a>;
    type SerializeTuple = Container<'a>;
    type SerializeTupleStruct = Container<'a>;
    type SerializeTupleVariant = Container<'a>;
    type SerializeMap = Container<'a>;
    type SerializeStruct = Container<'a>;
    type SerializeStructVariant = Container<'a>;

    widen!(serialize_u64: serialize_u8(u8), serialize_u16(u16), serialize_u32(u32));
    widen!(serialize_i64: serialize_i8(i8), serialize_i16(i16), serialize_i32(i32));
    widen!(serialize_f64: serialize_f32(f32));

    #[inline]
    fn serialize_u64(self, number: u64) -> Written {
        write_head(&mut self.bytes, UNSIGNED, number);
        Ok(())
    }

    #[inline]
    fn serialize_i64(self, number: i64) -> Written {
        match u64::try_from(number) {
            Ok(number) => write_head(&mut self.bytes, UNSIGNED, number),
            Err(_) => write_head(&mut self.bytes, NEGATIVE, number.unsigned_abs() - 1),
        }
        Ok(())
    }

    fn serialize_u128(self, number: u128) -> Written {
        self.write_by_ciborium(number)
    }

    fn serialize_i128(self, number: i128) -> Written {
        self.write_by_ciborium(number)
    }

    fn serialize_f64(self, number: f64) -> Written {
        self.write_by_ciborium(number)
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Written {
        self.bytes.push(if value { TRUE } else { FALSE });
        Ok(())
    }

    fn serialize_char(self, character: char) -> Written {
        self.serialize_str(character.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Written {
        write_string(&mut self.bytes, TEXT, text.as_bytes());
        Ok(())
    }

    fn collect_str<T: ?Sized + Display>(self, value: &T) -> Written {
        self.formatted.clear();
        write!(self.formatted, "{value}").map_err(Error::custom)?;
        write_string(&mut self.bytes, TEXT, self.formatted.as_bytes());
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        write_string(&mut self.bytes, BYTES, bytes);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Written {
        self.bytes.push(NULL);
        Ok(())
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Written {
        let start = self.bytes.len();
        value.serialize(&mut *self)?;
        if self.bytes[start..] == [NULL] {
            return Err(Error::custom(
                "it has `Some` of `None` or of a unit, which would load as `None`: use a bool or an enum",
            ));
        }
        Ok(())
    }

    fn serialize_unit(self) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: &'static str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        // This variant is a value with no tag.
        if name == TAG_ENUM {
            return value.serialize(self);
        }
        let mut map = self.begin(MAP, Some(1))?;
        map.write_field(variant, value)?;
        map.finish()
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Container<'a>, Error> {
        self.begin(ARRAY, length)
    }

    #[inline]
    fn serialize_tuple(self, length: usize) -> Result<Container<'a>, Error> {
        self.begin(ARRAY, Some(length))
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<Container<'a>, Error> {
        self.begin(ARRAY, Some(length))
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Container<'a>, Error> {
        self.begin(MAP, length)
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, length: usize) -> Result<Container<'a>, Error> {
        self.begin(MAP, Some(length))
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Container<'a>, Error> {
        if name != TAG_ENUM {
            return self.begin_variant(variant, ARRAY, length);
        }
        // This variant is the number of a tag, and then its value.
        let outer_depth = self.depth;
        self.go_deeper()?;
        Ok(Container { encoder: self, outer_depth, length: Some(length), parts: 0, is_tag_next: true })
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Container<'a>, Error> {
        self.begin_variant(variant, MAP, length)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}
