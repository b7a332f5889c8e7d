//! A level's name, and its place among the others.

use runegrid_core::{Bounds, Rect, Vec2};

/// The name and place of one level of a [`MapWorld`](crate::MapWorld), which are known without loading the level.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::tiles::MapWorld;
///
/// let assets = Embedded::new()
///     .with("cave.tmx", br#"<map width="4" height="3" tilewidth="8" tileheight="8"/>"#)
///     .with("game.world", br#"{"maps": [{"fileName": "cave.tmx", "x": 64, "y": 0}]}"#);
/// let world = MapWorld::load(&assets, "game.world")?;
///
/// let cave = &world.levels()[0];
/// assert_eq!(cave.name, "cave");
/// assert_eq!(cave.area, Rect::new(64, 0, 32, 24));
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldLevel {
    /// The level's identifier in LDtk, or in Tiled the path of its file from the world, without the extension.
    pub name: String,
    /// The level's unique id in LDtk. It is empty for a Tiled map.
    pub iid: String,
    /// The name of the world that the level is in, if it is from an LDtk project that has several. Otherwise it is empty.
    pub world: String,
    /// Where the level lies in its world, in pixels. It is empty for a Tiled map that was opened by itself.
    pub area: Rect,
    /// The level's world depth in LDtk, which tells apart the floors of a building. It is 0 for a Tiled map.
    pub depth: i32,
    /// The pixel of the world at which the level's own positions are 0. An infinite map may reach to the left of it, or above.
    pub(crate) origin: Vec2,
    pub(crate) tile_size: Vec2,
    pub(crate) layout: Layout,
}

/// How the levels of a world are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Levels are neighbours where they touch.
    Free,
    /// Each level leads on to the next along the whole of its right edge.
    Row,
    /// Each level leads on to the next along the whole of its bottom edge.
    Column,
}

impl WorldLevel {
    /// A level in a free layout, whose own positions start at the corner of its `area`.
    pub(crate) fn new(name: String, area: Rect, tile_size: Vec2) -> Self {
        Self {
            name,
            iid: String::new(),
            world: String::new(),
            area,
            depth: 0,
            origin: area.corner().to_vec2(),
            tile_size,
            layout: Layout::Free,
        }
    }

    /// The pixel of the world that a position in this level's tiles means.
    pub(crate) fn pixel_at(&self, position: Vec2) -> Vec2 {
        self.origin + position * self.tile_size
    }

    /// The position in this level's tiles that a pixel of the world means.
    pub(crate) fn position_of(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.tile_size
    }

    /// Whether what is at this pixel of the world belongs to this level.
    pub(crate) fn holds(&self, pixel: Vec2) -> bool {
        let Bounds { min, max } = self.area.into();
        let is_within_sides = (min.x..max.x).contains(&pixel.x);
        let is_within_height = (min.y..max.y).contains(&pixel.y);
        match self.layout {
            Layout::Free => is_within_sides && is_within_height,
            Layout::Row => is_within_sides,
            Layout::Column => is_within_height,
        }
    }

    /// `pixel`, or if it is past an edge, the middle of the nearest tile. The levels of a row need not be equally high.
    pub(crate) fn nearest_inside(&self, mut pixel: Vec2) -> Vec2 {
        let Bounds { min, max } = self.area.into();
        for axis in 0..2 {
            if pixel[axis] < min[axis] {
                pixel[axis] = min[axis] + self.tile_size[axis] / 2.0;
            } else if pixel[axis] >= max[axis] {
                pixel[axis] = max[axis] - self.tile_size[axis] / 2.0;
            }
        }
        pixel
    }
}
