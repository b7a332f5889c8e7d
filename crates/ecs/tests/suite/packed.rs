//! Packed values have the bytes that ciborium writes, which every released save has.

use std::collections::BTreeMap;

use ciborium::Value;
use runegrid_core::{Cell, Color, Glyph};
use runegrid_ecs::Packed;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

#[track_caller]
fn assert_packs_as_ciborium(value: &impl Serialize) {
    let mut expected = Vec::new();
    ciborium::into_writer(value, &mut expected).unwrap();
    assert_eq!(Packed::of(value), Ok(Packed(expected)));
}

#[derive(Serialize)]
enum Shape {
    Unit,
    Newtype(Box<Shape>),
    Tuple(u8, Box<Shape>),
    Struct { inner: Box<Shape> },
}

#[test]
fn integers_of_every_size_are_packed_as_by_ciborium() {
    for bits in 0..127 {
        for number in [(1_i128 << bits) - 1, 1 << bits, -(1 << bits), -(1 << bits) - 1, bits] {
            assert_packs_as_ciborium(&(number, number as i64, number as i32, number as i16, number as i8));
            assert_packs_as_ciborium(&(
                number as u128,
                number as u64,
                number as u32,
                number as u16,
                number as u8,
            ));
        }
    }
}

#[test]
fn floats_are_packed_as_by_ciborium() {
    for number in [0.0, -0.0, 1.5, 0.1, 1e10, 1e300, f64::INFINITY, f64::NAN] {
        assert_packs_as_ciborium(&(number, number as f32));
    }
}

#[test]
fn strings_and_lists_of_every_length_are_packed_as_by_ciborium() {
    for length in [0, 23, 24, 255, 256, 65_535, 65_536] {
        assert_packs_as_ciborium(&("a".repeat(length), vec![true; length], Packed(vec![7; length])));
    }
}

#[test]
fn structs_and_enums_are_packed_as_by_ciborium() {
    #[derive(Serialize)]
    struct Marker;
    #[derive(Serialize)]
    struct Pair(char, Option<bool>);
    /// A flattened field makes a map of unknown length.
    #[derive(Serialize)]
    struct Open {
        marker: Marker,
        #[serde(flatten)]
        rest: BTreeMap<String, Pair>,
    }

    let rest = BTreeMap::from([("a".into(), Pair('勇', None)), ("b".into(), Pair('b', Some(false)))]);
    assert_packs_as_ciborium(&Open { marker: Marker, rest });
    let inner = Shape::Tuple(1, Shape::Newtype(Shape::Unit.into()).into());
    assert_packs_as_ciborium(&Shape::Struct { inner: inner.into() });
    assert_packs_as_ciborium(&[
        Cell::new("e\u{301}", Color::RED),
        Cell::new(Glyph::tile(300), Color::DEFAULT),
    ]);
}

#[test]
fn tags_are_packed_as_by_ciborium() {
    assert_packs_as_ciborium(&Value::Tag(1000, Value::Tag(4, Value::Bool(true).into()).into()));
    assert_packs_as_ciborium(&ciborium::tag::Captured(None, 5));
}

#[test]
fn a_value_is_refused_at_just_the_depth_that_cannot_be_read() {
    let wrappers: [fn(Box<Shape>) -> Shape; 3] =
        [Shape::Newtype, |inner| Shape::Tuple(0, inner), |inner| Shape::Struct { inner }];
    for wrap in wrappers {
        let mut shape = Shape::Unit;
        for count in 0..260 {
            let mut bytes = Vec::new();
            ciborium::into_writer(&shape, &mut bytes).unwrap();
            let read = Packed(bytes).unpack::<serde::de::IgnoredAny>();
            assert_eq!(Packed::of(&shape).err(), read.err(), "{count} deep");
            shape = wrap(shape.into());
        }
    }
}

#[test]
fn a_struct_that_miscounts_its_fields_is_refused() {
    struct Miscounted;
    impl Serialize for Miscounted {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Miscounted", 2)?;
            fields.serialize_field("only", &1)?;
            fields.end()
        }
    }

    assert_eq!(Packed::of(&Miscounted).unwrap_err(), "its `Serialize` announces 2 parts, and writes 1");
}
