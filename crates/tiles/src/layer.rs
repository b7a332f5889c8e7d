//! The layers of a map.

use std::sync::Arc;

use runegrid_core::{Color, Picture, Vec2};

use crate::grid::TileGrid;
use crate::object::Object;
use crate::properties::Properties;

/// One layer. What its groups do to it is already in `visible`, `offset`, `parallax`, `tint` and `opacity`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The index of its group among the map's layers.
    pub group: Option<usize>,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// How fast it scrolls with the camera. 1 is with the world, and 0 is not at all.
    pub parallax: Vec2,
    /// Multiplies its colours.
    pub tint: Color,
    /// From 0 (invisible) to 1.
    pub opacity: f32,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
}

/// What a layer holds.
#[derive(Clone, Debug)]
pub enum LayerKind {
    /// Tiles on the grid.
    Tiles(TileGrid),
    /// Objects.
    Objects(ObjectLayer),
    /// One image.
    Image(ImageLayer),
    /// Nothing itself: its layers follow it.
    Group,
}

/// The content of an object layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// The objects, in the order that Tiled draws them.
    pub objects: Vec<Object>,
}

/// The content of an image layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The image, if one was chosen.
    pub picture: Option<Arc<Picture>>,
    /// Whether it repeats across, and down.
    pub repeats: [bool; 2],
}

impl MapLayer {
    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileGrid> {
        if let LayerKind::Tiles(grid) = &self.kind { Some(grid) } else { None }
    }

    /// Its objects. Only an object layer has any.
    pub fn objects(&self) -> &[Object] {
        if let LayerKind::Objects(layer) = &self.kind { &layer.objects } else { &[] }
    }

    /// Its objects, to change.
    pub(crate) fn objects_mut(&mut self) -> &mut [Object] {
        if let LayerKind::Objects(layer) = &mut self.kind { &mut layer.objects } else { &mut [] }
    }

    /// Whether it scrolls at another speed than the world, and so can only be scenery.
    pub fn has_parallax(&self) -> bool {
        self.parallax != Vec2::ONE
    }
}
