//! The layers of a map.

use std::sync::Arc;

use runegrid_core::{Color, Picture, Rect, Vec2};

use crate::grid::{Stacks, Tile, TileGrid};
use crate::object::Object;
use crate::properties::Properties;

/// One layer of a map. Its `visible`, `offset`, `parallax`, `tint` and `opacity` already include the effect of the groups that it
/// is in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// The layer's name, which need not be unique.
    pub name: String,
    /// The class that the layer was given in Tiled. An IntGrid from LDtk has the class [`INT_GRID`](Self::INT_GRID).
    pub class: String,
    /// The index among the map's layers of the group that this one is in.
    pub group: Option<usize>,
    /// Whether the layer is drawn.
    pub visible: bool,
    /// How far the layer is moved, in pixels.
    pub offset: Vec2,
    /// How fast the layer scrolls with the camera. 1 is with the world, and 0 is not at all.
    pub parallax: Vec2,
    /// The colour that the layer's colours are multiplied by.
    pub tint: Color,
    /// How opaque the layer is, from 0 (invisible) to 1.
    pub opacity: f32,
    /// The layer's custom properties.
    pub properties: Properties,
    /// What the layer holds.
    pub kind: LayerKind,
    /// Whether a layer that scrolls slowly is also drawn smaller, as LDtk does.
    pub(crate) scales_with_parallax: bool,
    /// Whether the layer is in the plain picture of the map. LDtk's background images and the colours of an IntGrid are not.
    pub(crate) is_exported: bool,
}

/// What a [`MapLayer`] holds.
#[derive(Clone, Debug)]
pub enum LayerKind {
    /// The layer holds tiles on the grid.
    Tiles(TileGrid),
    /// The layer holds objects, which are placed freely.
    Objects(ObjectLayer),
    /// The layer holds one image.
    Image(ImageLayer),
    /// The layer is a group, and holds nothing itself: its members follow it among the map's layers.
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
    /// The layer's image, if one was chosen.
    pub picture: Option<Arc<Picture>>,
    /// Whether the image repeats to the left and the right.
    pub repeats_x: bool,
    /// Whether the image repeats upwards and downwards.
    pub repeats_y: bool,
    /// What shows of the image, unless that is all of it at its own size.
    pub(crate) part: Option<ImagePart>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ImagePart {
    pub(crate) source: Rect,
    /// The size that the part is stretched to, in pixels.
    pub(crate) size: Vec2,
}

impl MapLayer {
    /// The class of a layer that was an IntGrid in LDtk, and of the tileset that has a tile for each of its values.
    pub const INT_GRID: &str = "IntGrid";

    /// A visible layer in no group, with Tiled's defaults.
    pub(crate) fn new(name: &str, kind: LayerKind) -> Self {
        Self {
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
            scales_with_parallax: false,
            is_exported: true,
        }
    }

    /// The layer's tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileGrid> {
        match &self.kind {
            LayerKind::Tiles(grid) => Some(grid),
            _ => None,
        }
    }

    /// Visits every tile that the layer takes its art from, in no particular order. In a layer from LDtk these are all the tiles
    /// of each stack, and never the values of an IntGrid.
    // For `runegrid info`.
    #[doc(hidden)]
    pub fn art_tiles(&self) -> impl Iterator<Item = Tile> {
        let stacks = self.tiles().and_then(|grid| grid.stacks.as_ref());
        let plain_grid = self.tiles().filter(|_| stacks.is_none() && self.is_exported);
        let stacked = stacks.into_iter().flat_map(Stacks::iter).map(|piece| piece.tile);
        stacked.chain(plain_grid.into_iter().flat_map(TileGrid::iter).map(|(_, tile)| tile))
    }

    /// Whether the layer is an IntGrid that has no art, and so is drawn as the colours of its values.
    pub(crate) fn shows_values(&self) -> bool {
        self.class == Self::INT_GRID && self.tiles().is_some_and(|grid| grid.stacks.is_none())
    }

    pub(crate) fn tiles_mut(&mut self) -> Option<&mut TileGrid> {
        match &mut self.kind {
            LayerKind::Tiles(grid) => Some(grid),
            _ => None,
        }
    }

    /// The layer's objects. Only an object layer has any.
    pub fn objects(&self) -> &[Object] {
        match &self.kind {
            LayerKind::Objects(layer) => &layer.objects,
            _ => &[],
        }
    }

    pub(crate) fn objects_mut(&mut self) -> Option<&mut Vec<Object>> {
        match &mut self.kind {
            LayerKind::Objects(layer) => Some(&mut layer.objects),
            _ => None,
        }
    }

    /// Whether the layer scrolls at another speed than the world, and so can only be scenery.
    pub fn has_parallax(&self) -> bool {
        self.parallax != Vec2::ONE
    }

    /// How large the layer is drawn, beside the world.
    pub(crate) fn scale(&self) -> f32 {
        const MIN_SCALE: f32 = 0.01;
        if self.scales_with_parallax { self.parallax.x.max(MIN_SCALE) } else { 1.0 }
    }

    pub(crate) fn is_group(&self) -> bool {
        matches!(self.kind, LayerKind::Group)
    }

    /// The tint for the layer's sprites, which have no opacity of their own.
    pub(crate) fn tint_with_opacity(&self) -> Color {
        faded(self.tint, self.opacity)
    }
}

/// `tint`, with its alpha multiplied by `opacity`.
pub(crate) fn faded(tint: Color, opacity: f32) -> Color {
    let alpha = (opacity * 255.0).round() as u8;
    tint.multiply(Color::WHITE.with_alpha(alpha))
}
