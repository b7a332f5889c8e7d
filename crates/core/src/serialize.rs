//! How colours, glyphs and surfaces are serialised. Saves hold these, so the names here are a file format.

use std::collections::HashMap;
use std::{fmt, iter};

use serde::de::{Error, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::canvas::Surface;
use crate::cell::Cell;
use crate::color::Color;
use crate::decorator::{Decorator, Decorators};
use crate::geometry::{Rect, Size};
use crate::glyph::Glyph;

/// A colour is serialised as its text, such as `#ffd700`.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(ColorVisitor)
    }
}

/// Parses a colour's text where it lies, so that no `String` is made for each colour of a large save.
struct ColorVisitor;

impl Visitor<'_> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Color, E> {
        text.parse().map_err(E::custom)
    }
}

/// A glyph is serialised as its text or the index of its tile, since the ids of graphemes differ from run to run.
impl Serialize for Glyph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_tile()
            && let Some(index) = self.tile_index()
        {
            return serializer.serialize_u16(index);
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GlyphVisitor)
    }
}

struct GlyphVisitor;

impl Visitor<'_> for GlyphVisitor {
    type Value = Glyph;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a glyph's text, or the index of a tile")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Glyph, E> {
        Ok(if text.is_empty() { Glyph::TAIL } else { Glyph::from(text) })
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Glyph, E> {
        u16::deserialize(index.into_deserializer()).map(Glyph::tile)
    }

    fn visit_i64<E: Error>(self, index: i64) -> Result<Glyph, E> {
        u16::deserialize(index.into_deserializer()).map(Glyph::tile)
    }
}

/// Decorators are serialised as their list, since the ids of lists differ from run to run.
impl Serialize for Decorators {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Decorators {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = Vec::<Decorator>::deserialize(deserializer)?;
        Ok(Self::new(&list))
    }
}

/// A surface as a palette of cells, and runs of equal cells.
#[derive(Serialize, Deserialize)]
struct StoredSurface {
    size: Size,
    blank: Cell,
    view: Option<Rect>,
    /// Each different cell, once.
    #[serde(rename = "cells")]
    palette: Vec<Cell>,
    /// The runs, row by row. A run may continue from one row to the next.
    runs: Vec<Run>,
}

/// A run of equal cells. Saves store it as a pair.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "(usize, usize)", into = "(usize, usize)")]
struct Run {
    palette_index: usize,
    length: usize,
}

impl From<(usize, usize)> for Run {
    fn from((palette_index, length): (usize, usize)) -> Self {
        Self { palette_index, length }
    }
}

impl From<Run> for (usize, usize) {
    fn from(run: Run) -> Self {
        (run.palette_index, run.length)
    }
}

impl StoredSurface {
    fn new(surface: &Surface) -> Self {
        let mut palette = Vec::new();
        let mut index_by_bits = HashMap::new();
        let mut runs: Vec<Run> = Vec::new();
        for at in surface.area().points() {
            // A region may reach past the edge of its parent.
            let cell = surface.get(at).unwrap_or(surface.blank());
            if let Some(run) = runs.last_mut()
                && palette[run.palette_index] == cell
            {
                run.length += 1;
                continue;
            }

            let bits: u128 = bytemuck::cast(cell);
            let palette_index = *index_by_bits.entry(bits).or_insert(palette.len());
            if palette_index == palette.len() {
                palette.push(cell);
            }
            runs.push(Run { palette_index, length: 1 });
        }
        Self { size: surface.size(), blank: surface.blank(), view: surface.view, palette, runs }
    }

    /// Whether the size is within the limits, and the runs fill it exactly with cells from the palette.
    fn is_valid(&self) -> bool {
        let mut cell_count: u64 = 0;
        for run in &self.runs {
            if run.palette_index >= self.palette.len() {
                return false;
            }
            cell_count = cell_count.saturating_add(run.length as u64);
        }
        let is_within_limits = self.size.limited(Surface::MAX_SIDE, Surface::MAX_CELLS) == self.size;
        is_within_limits && cell_count == self.size.area()
    }

    /// Builds the surface. The caller must have checked [`is_valid`](Self::is_valid).
    fn to_surface(&self) -> Surface {
        let mut surface = Surface::filled(self.size, self.blank);
        surface.view = self.view;

        let mut cells =
            self.runs.iter().flat_map(|run| iter::repeat_n(self.palette[run.palette_index], run.length));
        for y in 0..self.size.height {
            let row: Vec<Cell> = cells.by_ref().take(self.size.width as usize).collect();
            surface.set_row((0, y), &row);
        }
        surface
    }
}

/// A surface is serialised with its cells, its blank and its view. Its effects are left out.
impl Serialize for Surface {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSurface::new(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Surface {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredSurface::deserialize(deserializer)?;
        if !stored.is_valid() {
            let size = stored.size;
            return Err(Error::custom(format!(
                "a surface of {size} is too large, or has the wrong number of cells"
            )));
        }
        Ok(stored.to_surface())
    }
}
