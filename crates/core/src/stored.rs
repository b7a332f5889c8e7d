//! How cells and surfaces are serialised. Saves hold these, so the names here are a file format.

use std::collections::HashMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cell, Color, Decorator, Decorators, Glyph, Rect, Size, Surface};

/// As its text, such as `#ffd700`.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredGlyph {
    Tile(u16),
    Text(String),
}

/// As its text, or the number of its tile. The ids of graphemes differ from one run to the next.
impl Serialize for Glyph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tile = self.tile_index().filter(|&index| *self == Self::tile(index));
        tile.map_or_else(|| StoredGlyph::Text(self.to_string()), StoredGlyph::Tile).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match StoredGlyph::deserialize(deserializer)? {
            StoredGlyph::Tile(index) => Self::tile(index),
            StoredGlyph::Text(text) if text.is_empty() => Self::TAIL,
            StoredGlyph::Text(text) => Self::from(&*text),
        })
    }
}

impl Serialize for Decorators {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Decorators {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(&Vec::<Decorator>::deserialize(deserializer)?))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSurface {
    size: Size,
    blank: Cell,
    view: Option<Rect>,
    /// Each different cell, once.
    cells: Vec<Cell>,
    /// Row by row: which of those, and how many times.
    runs: Vec<(usize, usize)>,
}

/// Its cells, its blank and its view. Effects are left out.
impl Serialize for Surface {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut cells, mut runs, mut places) = (Vec::new(), Vec::new(), HashMap::<u128, usize>::new());
        for cell in self.area().points().map(|at| self.get(at).unwrap_or(self.blank())) {
            match runs.last_mut() {
                Some((place, count)) if cells.get(*place) == Some(&cell) => *count += 1,
                _ => {
                    let place = *places.entry(bytemuck::cast(cell)).or_insert(cells.len());
                    cells.extend((place == cells.len()).then_some(cell));
                    runs.push((place, 1));
                }
            }
        }
        StoredSurface { size: self.size(), blank: self.blank(), view: self.view, cells, runs }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Surface {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSurface { size, blank, view, cells, runs } = StoredSurface::deserialize(deserializer)?;
        let count = runs
            .iter()
            .try_fold(0u64, |all, &(place, count)| cells.get(place).and(all.checked_add(count as u64)));
        if size.limited(Self::MAX_SIDE, Self::MAX_CELLS) != size || count != Some(size.area()) {
            return Err(Error::custom(format!(
                "a surface of {size} is too large, or has the wrong number of cells"
            )));
        }
        let mut surface = Self::filled(size, blank);
        let mut all = runs.into_iter().flat_map(|(place, count)| std::iter::repeat_n(cells[place], count));
        (0..size.height).for_each(|y| {
            surface.set_row((0, y), &all.by_ref().take(size.width as usize).collect::<Vec<_>>())
        });
        surface.view = view;
        Ok(surface)
    }
}
