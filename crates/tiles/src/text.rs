//! A map that is written in code.

use runegrid_core::{Cell, Color, Glyph, Point, Reel, Size, Vec2, text};

use crate::grid::{Tile, TileGrid};
use crate::layer::{LayerKind, MapLayer, ObjectLayer};
use crate::map::{Map, Orientation};
use crate::object::Object;
use crate::properties::{Properties, Value};
use crate::tiled::MAX_SIDE;
use crate::tileset::{TileData, Tileset};

const TILE_SIDE: i32 = 8;

/// What a character stands for in [`Map::from_text`].
#[derive(Clone, Debug)]
pub struct Legend {
    glyph: Glyph,
    class: String,
    /// An object has none.
    art: Option<Reel>,
    properties: Properties,
}

impl Legend {
    /// A tile of `class`, which shows `art`: a colour, a cell, a picture or a reel.
    pub fn tile(character: char, class: &str, art: impl Into<Reel>) -> Self {
        Self { art: Some(art.into()), ..Self::object(character, class) }
    }

    /// An object of `class`, one tile in size.
    pub fn object(character: char, class: &str) -> Self {
        Self {
            glyph: character.into(),
            class: class.to_owned(),
            art: None,
            properties: Properties::default(),
        }
    }

    /// A slope, with its heights at the left and the right, from 0 to 1.
    pub fn slope(character: char, heights: [f32; 2], art: impl Into<Reel>) -> Self {
        let [left, right] = heights.map(|height| Value::Float((height * TILE_SIDE as f32).into()));
        Self::tile(character, "slope", art).with("left_height", left).with("right_height", right)
    }

    /// The same, with a property.
    pub fn with(mut self, name: &str, value: Value) -> Self {
        self.properties.set(name, value);
        self
    }
}

impl Map {
    /// A map with a tile or an object for each character of `text`, in the layers "Tiles" and "Objects". A space is
    /// nothing, and a character that is not in `legend` is scenery that shows as itself. A blank first or last line, and
    /// the indentation that all lines share, are left out.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// # use runegrid_tiles::*;
    /// let text = "
    ///      @  *
    ///     XX XXX
    /// ";
    /// let map = Map::from_text(text, [Legend::tile('X', "solid", Color::GREEN), Legend::object('@', "player")]);
    /// assert_eq!((map.size, Level::new(map)?.spawn()), (Size::new(6, 2), vec2(1.5, 1.0)));
    /// # Ok::<(), LevelError>(())
    /// ```
    pub fn from_text(text: &str, legend: impl IntoIterator<Item = Legend>) -> Self {
        let mut lines: Vec<_> = text.lines().map(str::trim_end).collect();
        lines.pop_if(|last| last.is_empty());
        let indent = lines
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
            .min()
            .unwrap_or(0);
        let lines = lines
            .iter()
            .skip(usize::from(lines.first() == Some(&"")))
            .map(|line| line.get(indent..).unwrap_or(""));

        let (mut legend, mut grid, mut objects, mut size) =
            (Vec::from_iter(legend), TileGrid::default(), Vec::new(), Size::default());
        for (y, line) in (0..MAX_SIDE).zip(lines) {
            size.height = y + 1;
            for (x, glyph) in
                (0..MAX_SIDE).zip(text::glyphs(line)).filter(|(_, glyph)| *glyph != Glyph::SPACE)
            {
                size.width = size.width.max(x + 1);
                let index = legend.iter().position(|entry| entry.glyph == glyph).unwrap_or(legend.len());
                legend.extend((index == legend.len()).then(|| Legend {
                    glyph,
                    class: String::new(),
                    art: Some(Cell::new(glyph, Color::DEFAULT).into()),
                    properties: Properties::default(),
                }));
                if legend[index].art.is_some() {
                    grid.set(Point::new(x, y), Some(Tile(index as u32 + 1)));
                } else {
                    let (side, class) = (Vec2::splat(TILE_SIDE as f32), legend[index].class.clone());
                    objects.push(Object {
                        id: objects.len() as u32 + 1,
                        class,
                        position: Point::new(x, y).to_vec2() * side,
                        size: side,
                        visible: true,
                        properties: legend[index].properties.clone(),
                        ..Object::default()
                    });
                }
            }
        }

        let tile_size = Size::new(TILE_SIDE, TILE_SIDE);
        let tiles = (0..).zip(legend).filter_map(|(id, Legend { class, art, properties, .. })| {
            Some((id, TileData { class, properties, reel: Some(art?), ..TileData::default() }))
        });
        let layer = |name: &str, kind| MapLayer {
            name: name.to_owned(),
            class: String::new(),
            group: None,
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            tint: Color::WHITE,
            opacity: 1.0,
            properties: Properties::default(),
            kind,
        };
        Self {
            orientation: Orientation::Orthogonal,
            size,
            tile_size,
            infinite: false,
            background: None,
            parallax_origin: Vec2::ZERO,
            class: String::new(),
            properties: Properties::default(),
            tilesets: vec![Tileset { first_id: 1, tile_size, tiles: tiles.collect(), ..Tileset::default() }],
            layers: vec![
                layer("Tiles", LayerKind::Tiles(grid)),
                layer("Objects", LayerKind::Objects(ObjectLayer { objects })),
            ],
            draws_backwards: [false; 2],
        }
    }
}
