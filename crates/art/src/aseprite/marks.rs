//! What the artist marks on the frames: tags and slices.

use runegrid_core::{Point, Rect};

use super::fields::take_name;
use crate::bytes::{take, take_i32, take_u8, take_u16, take_u32};
use crate::error::ArtErrorKind;
use crate::slice::{Slice, SliceKey};
use crate::tag::{Tag, TagDirection};

const HAS_CENTER: u32 = 1;
const HAS_PIVOT: u32 = 2;

pub(super) fn parse_tags(bytes: &mut &[u8]) -> Result<Vec<Tag>, ArtErrorKind> {
    let count = take_u16(bytes)?;
    let _reserved = take(bytes, 8)?;
    (0..count).map(|_| parse_tag(bytes)).collect()
}

fn parse_tag(bytes: &mut &[u8]) -> Result<Tag, ArtErrorKind> {
    let from = take_u16(bytes)?.into();
    let to = take_u16(bytes)?.into();
    let direction = match take_u8(bytes)? {
        1 => TagDirection::Reverse,
        2 => TagDirection::PingPong,
        3 => TagDirection::PingPongReverse,
        // Aseprite too plays a direction that it does not know forwards.
        _ => TagDirection::Forward,
    };
    let repeat = match take_u16(bytes)? {
        0 => None,
        times => Some(times),
    };
    let _reserved_and_color = take(bytes, 10)?;
    Ok(Tag { name: take_name(bytes)?, from, to, direction, repeat })
}

pub(super) fn parse_slice(bytes: &mut &[u8]) -> Result<Slice, ArtErrorKind> {
    let key_count = take_u32(bytes)?;
    let flags = take_u32(bytes)?;
    let _reserved = take(bytes, 4)?;
    let name = take_name(bytes)?;

    let mut keys = Vec::new();
    for _ in 0..key_count {
        let frame = take_u32(bytes)? as usize;
        let bounds = take_rect(bytes)?;
        let center = if flags & HAS_CENTER == 0 { None } else { Some(take_rect(bytes)?) };
        let pivot = if flags & HAS_PIVOT == 0 { None } else { Some(take_point(bytes)?) };
        // The flag is for all the keys, so one that has no centre has an empty one.
        let center = center.filter(|center| !center.is_empty());
        keys.push(SliceKey::from_relative(frame, bounds, center, pivot));
    }
    Ok(Slice::new(name, keys))
}

fn take_point(bytes: &mut &[u8]) -> Result<Point, ArtErrorKind> {
    let x = take_i32(bytes)?;
    let y = take_i32(bytes)?;
    Ok(Point::new(x, y))
}

fn take_rect(bytes: &mut &[u8]) -> Result<Rect, ArtErrorKind> {
    let corner = take_point(bytes)?;
    let width = take_i32(bytes)?;
    let height = take_i32(bytes)?;
    Ok(Rect::at(corner, (width, height)))
}
