//! The JSON that Aseprite writes beside an exported sheet. Other packers write the same, with no times or tags.

use std::fmt;

use runegrid_core::{Point, Rect, Size};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(expecting = "a sheet, with \"frames\"")]
pub(super) struct JsonSheet {
    #[serde(deserialize_with = "frames_in_order")]
    pub(super) frames: Vec<JsonFrame>,
    #[serde(default)]
    pub(super) meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(super) struct JsonFrame {
    /// Where the frame is in the image. The sides are those that it has before it is rotated.
    pub(super) frame: JsonRect,
    /// Whether the image has the frame turned a quarter clockwise.
    #[serde(default)]
    pub(super) rotated: bool,
    /// The part of the canvas that was left after trimming.
    pub(super) sprite_source_size: Option<JsonRect>,
    /// The size of the canvas.
    pub(super) source_size: Option<JsonSize>,
    pub(super) duration: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub(super) image: Option<String>,
    pub(super) frame_tags: Vec<JsonTag>,
    pub(super) slices: Vec<JsonSlice>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub(super) struct JsonTag {
    pub(super) name: String,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) direction: Option<String>,
    pub(super) repeat: Option<Repeat>,
}

/// Aseprite writes the count as a string, and other programs as a number.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a count of repeats")]
pub(super) enum Repeat {
    Number(u16),
    Text(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
pub(super) struct JsonSlice {
    pub(super) name: String,
    #[serde(default)]
    pub(super) keys: Vec<JsonSliceKey>,
}

#[derive(Deserialize)]
#[serde(expecting = "a key of a slice")]
pub(super) struct JsonSliceKey {
    pub(super) frame: usize,
    pub(super) bounds: JsonRect,
    pub(super) center: Option<JsonRect>,
    pub(super) pivot: Option<JsonPoint>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle")]
pub(super) struct JsonRect {
    x: i32,
    y: i32,
    w: i32,
    h: i32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a size")]
pub(super) struct JsonSize {
    w: i32,
    h: i32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point")]
pub(super) struct JsonPoint {
    x: i32,
    y: i32,
}

impl From<JsonRect> for Rect {
    fn from(rect: JsonRect) -> Self {
        Self::new(rect.x, rect.y, rect.w, rect.h)
    }
}

impl From<JsonSize> for Size {
    fn from(size: JsonSize) -> Self {
        Self::new(size.w, size.h)
    }
}

impl From<JsonPoint> for Point {
    fn from(point: JsonPoint) -> Self {
        Self::new(point.x, point.y)
    }
}

/// Reads an array of frames, or an object that has them by name. A map would put "hero 10" before "hero 2".
fn frames_in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<JsonFrame>, D::Error> {
    deserializer.deserialize_any(FramesVisitor)
}

struct FramesVisitor;

impl<'de> Visitor<'de> for FramesVisitor {
    type Value = Vec<JsonFrame>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array or an object of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut frames = Vec::new();
        while let Some(frame) = array.next_element()? {
            frames.push(frame);
        }
        Ok(frames)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut frames = Vec::new();
        while let Some((IgnoredAny, frame)) = object.next_entry()? {
            frames.push(frame);
        }
        Ok(frames)
    }
}
