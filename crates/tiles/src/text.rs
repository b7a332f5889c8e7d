//! A map that is written in code.

use std::collections::BTreeMap;

use runegrid_core::{Cell, Color, Glyph, Point, Reel, Size, text};

use crate::grid::{MAX_SIDE, Tile, TileGrid};
use crate::layer::{LayerKind, MapLayer, ObjectLayer};
use crate::map::Map;
use crate::object::Object;
use crate::properties::{Properties, PropertyValue};
use crate::tileset::{TileData, Tileset};

/// The size that tiles are given, in pixels.
const TILE_SIZE: Size = Size::new(8, 8);

/// What one character stands for in [`Map::from_text`]: a tile, a slope or an object.
///
/// The class decides what the tile or object does in a [`Level`](crate::Level), just as in Tiled. Some classes give a
/// [`Role`](crate::Role), such as `"solid"`, `"platform"`, `"ladder"`, `"hazard"` and `"goal"`. An object of class `"player"`
/// marks the start. Anything whose class a `Registry` knows becomes an entity in [`Level::populate`](crate::Level::populate).
///
/// An object is not drawn, so the entity that is made of it needs an `Image`. A legend needs the `tiles` feature of `runegrid`.
///
/// ```
/// use runegrid::physics::Footing;
/// use runegrid::prelude::*;
///
/// let legend = [
///     Legend::tile('#', "solid", Color::GREEN),
///     Legend::tile('^', "hazard", Cell::new('^', Color::RED)),
///     Legend::slope('/', [0.0, 1.0], Color::GREEN),
///     Legend::object('@', "player"),
/// ];
/// let text = "
///     @ /#^
///     #####
/// ";
/// let level = Level::new(Map::from_text(text, legend))?;
/// assert_eq!(level.spawn(), vec2(0.5, 1.0));
/// assert_eq!(level.footing(Point::new(2, 0)), Footing::Slope { left: 0.0, right: 1.0 });
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Legend {
    glyph: Glyph,
    class: String,
    kind: LegendKind,
    properties: Properties,
}

#[derive(Clone, Debug)]
enum LegendKind {
    Tile(Reel),
    Object,
}

impl Legend {
    /// Makes `character` stand for a tile of `class`, which shows `art`: a colour, a cell, a picture or a reel.
    pub fn tile(character: char, class: &str, art: impl Into<Reel>) -> Self {
        Self::new(character.into(), class, LegendKind::Tile(art.into()))
    }

    /// Makes `character` stand for an object of `class`, one tile in size.
    pub fn object(character: char, class: &str) -> Self {
        Self::new(character.into(), class, LegendKind::Object)
    }

    /// Makes `character` stand for a slope. `heights` are the slope's heights at its left edge and its right, each from 0 to 1.
    pub fn slope(character: char, heights: [f32; 2], art: impl Into<Reel>) -> Self {
        let [left, right] = heights;
        let in_pixels = |height: f32| PropertyValue::Float(f64::from(height * TILE_SIZE.height as f32));
        Self::tile(character, "slope", art)
            .with("left_height", in_pixels(left))
            .with("right_height", in_pixels(right))
    }

    /// Gives the tile or object a custom property.
    pub fn with(mut self, name: &str, value: PropertyValue) -> Self {
        self.properties.set(name, value);
        self
    }

    fn new(glyph: Glyph, class: &str, kind: LegendKind) -> Self {
        Self { glyph, class: class.to_owned(), kind, properties: Properties::default() }
    }

    /// A tile with no class, which shows as `glyph`.
    fn scenery(glyph: Glyph) -> Self {
        Self::new(glyph, "", LegendKind::Tile(Cell::new(glyph, Color::DEFAULT).into()))
    }
}

impl Map {
    /// Makes a map with a tile or an object for each character of `text`, in the layers "Tiles" and "Objects".
    ///
    /// A space is nothing, and a character that is not in `legend` is scenery that shows as itself. A blank first or last line,
    /// and the indentation that all lines share, are left out.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let text = "
    ///      @  *
    ///     XX XXX
    /// ";
    /// let map = Map::from_text(text, [Legend::tile('X', "solid", Color::GREEN), Legend::object('@', "player")]);
    /// assert_eq!(map.size, Size::new(6, 2));
    /// assert_eq!(map.objects().count(), 1);
    /// ```
    pub fn from_text(text: &str, legend: impl IntoIterator<Item = Legend>) -> Self {
        let mut builder = MapBuilder { legend: legend.into_iter().collect(), ..MapBuilder::default() };
        for line in unindented_lines(text).take(MAX_SIDE as usize) {
            builder.add_row(line);
        }
        builder.finish()
    }
}

/// The lines of `text`, without a blank first or last one, and without the indentation that they share.
fn unindented_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut lines: Vec<_> = text.lines().map(str::trim_end).collect();
    if lines.last() == Some(&"") {
        lines.pop();
    }
    if lines.first() == Some(&"") {
        lines.remove(0);
    }

    let indent_of = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indent = lines.iter().filter(|line| !line.is_empty()).map(indent_of).min().unwrap_or(0);
    lines.into_iter().map(move |line| line.get(indent..).unwrap_or(""))
}

#[derive(Default)]
struct MapBuilder {
    /// The index of an entry is its id in the tileset.
    legend: Vec<Legend>,
    tiles: TileGrid,
    objects: Vec<Object>,
    size: Size,
}

impl MapBuilder {
    const FIRST_ID: u32 = 1;

    fn add_row(&mut self, line: &str) {
        let y = self.size.height;
        self.size.height += 1;
        for (x, glyph) in text::glyphs(line).take(MAX_SIDE as usize).enumerate() {
            if glyph != Glyph::SPACE {
                self.add(Point::new(x as i32, y), glyph);
            }
        }
    }

    fn add(&mut self, at: Point, glyph: Glyph) {
        self.size.width = self.size.width.max(at.x + 1);
        let index = self.index_of(glyph);
        let entry = &self.legend[index];
        match entry.kind {
            LegendKind::Tile(_) => self.tiles.set(at, Some(Tile(Self::FIRST_ID + index as u32))),
            LegendKind::Object => self.objects.push(Object {
                id: self.objects.len() as u32 + 1,
                class: entry.class.clone(),
                position: at.to_vec2() * TILE_SIZE.to_vec2(),
                size: TILE_SIZE.to_vec2(),
                visible: true,
                properties: entry.properties.clone(),
                ..Object::default()
            }),
        }
    }

    /// The index of the entry for `glyph`, which is added as scenery if there is none.
    fn index_of(&mut self, glyph: Glyph) -> usize {
        if let Some(index) = self.legend.iter().position(|entry| entry.glyph == glyph) {
            return index;
        }
        self.legend.push(Legend::scenery(glyph));
        self.legend.len() - 1
    }

    fn finish(self) -> Map {
        let mut tiles = BTreeMap::new();
        for (id, Legend { class, kind, properties, .. }) in self.legend.into_iter().enumerate() {
            if let LegendKind::Tile(reel) = kind {
                tiles.insert(
                    id as u32,
                    TileData { class, properties, reel: Some(reel), ..TileData::default() },
                );
            }
        }

        Map {
            tilesets: vec![Tileset {
                first_id: Self::FIRST_ID,
                tile_size: TILE_SIZE,
                tiles,
                ..Tileset::default()
            }],
            layers: vec![
                MapLayer::new("Tiles", LayerKind::Tiles(self.tiles)),
                MapLayer::new("Objects", LayerKind::Objects(ObjectLayer { objects: self.objects })),
            ],
            ..Map::new(self.size, TILE_SIZE)
        }
    }
}
