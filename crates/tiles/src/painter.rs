//! Turning the visible part of one layer into sprites.

use runegrid_core::{Art, Bounds, Color, Rect, Sprite, Vec2};

use crate::grid::{Tile, TileGrid};
use crate::layer::{ImageLayer, ImagePart, LayerKind, MapLayer, faded};
use crate::map::{Map, Orientation};
use crate::object::{Object, ObjectShape};
use crate::tileset::Glyphs;

/// The bias that is added to a coordinate before it is rounded down. It is a little over a half, so that float error cannot round
/// the same edge both ways as the view moves.
const ROUNDING: f32 = 0.505;

/// Paints one layer on a target: a screen or a picture.
pub(crate) struct LayerPainter<'a, F> {
    pub(crate) map: &'a Map,
    pub(crate) layer: &'a MapLayer,
    /// The part of the layer that shows, in its own pixels.
    pub(crate) view: Bounds,
    /// Pixels of the target to each pixel of the map.
    pub(crate) zoom: Vec2,
    /// Pixels of the target to each unit of a sprite's bounds, which on a screen is a cell.
    pub(crate) pixels_per_unit: Vec2,
    /// How far into their animations the tiles are.
    pub(crate) seconds: f64,
    pub(crate) glyphs: Glyphs,
    pub(crate) tint: Color,
    /// The callback that receives each sprite, back to front.
    pub(crate) emit: F,
}

impl<F: FnMut(Sprite)> LayerPainter<'_, F> {
    pub(crate) fn paint(&mut self) {
        if !self.layer.visible {
            return;
        }
        match &self.layer.kind {
            LayerKind::Tiles(grid) => self.paint_grid(grid),
            LayerKind::Objects(layer) => {
                for object in layer.objects.iter().filter(|object| object.visible) {
                    self.paint_object(object);
                }
            }
            LayerKind::Image(image) => self.paint_image(image),
            LayerKind::Group => {}
        }
    }

    fn paint_grid(&mut self, grid: &TileGrid) {
        let map = self.map;
        let is_hexagonal = matches!(map.orientation, Orientation::Hexagonal { .. });
        let overhang = map.tile_size.to_vec2() * grid.overhang as f32;
        if let Some(stacks) = &grid.stacks {
            for piece in stacks.within(map.pixels_to_tiles(self.view.grown(overhang)).covered()) {
                self.paint_tile(piece.tile, piece.bounds, 0.0, faded(self.tint, piece.opacity));
            }
            return;
        }

        map.visit_tiles(self.view.grown(overhang), grid.bounds(), |at| {
            let Some(mut tile) = grid.get(at) else { return };
            let mut rotation = 0.0;
            if is_hexagonal {
                rotation = tile.hexagon_rotation();
                tile = tile.without_hexagon_rotation();
            }
            let Some(art_bounds) = map.tile_art_bounds(tile) else { return };
            let bounds = art_bounds.moved(map.corner_of(at));
            self.paint_tile(tile, bounds, rotation, self.tint);
        });
    }

    /// Only a tile object has anything to show.
    fn paint_object(&mut self, object: &Object) {
        let ObjectShape::Tile(tile) = object.shape else { return };
        let Some((tileset, id)) = self.map.tileset_of(tile) else { return };

        let art = object.local_art();
        let stretch = art.size() / tileset.nonzero_size_of(id);
        let local_center = art.center() + tileset.offset * stretch;
        // On an isometric or oblique map the object's position is projected, but its art stays upright.
        let projection_shift = self.map.project(object.position) - object.position;
        let center = object.local_to_layer(local_center) + projection_shift;

        let bounds = Bounds::at(center - art.size() / 2.0, art.size());
        self.paint_tile(tile, bounds, object.rotation.to_radians(), faded(self.tint, object.opacity));
    }

    fn paint_tile(&mut self, tile: Tile, mut bounds: Bounds, rotation: f32, tint: Color) {
        let Some((tileset, id)) = self.map.tileset_of(tile) else { return };
        let room_to_turn = if rotation == 0.0 { 0.0 } else { bounds.size().max_element() };
        if !bounds.grown(Vec2::splat(room_to_turn)).overlaps(self.view) {
            return;
        }

        if tileset.keeps_aspect {
            bounds = fitted_within(bounds, tileset.nonzero_size_of(id));
        }
        if let Some(art) = tileset.art(id, self.seconds, self.glyphs) {
            let sprite = Sprite { flip: tile.flip(), rotation, tint, ..self.sprite(art, bounds) };
            (self.emit)(sprite);
        }
    }

    fn paint_image(&mut self, image: &ImageLayer) {
        let Some(picture) = &image.picture else { return };
        let whole = ImagePart { source: picture.area(), size: picture.size().to_vec2() };
        let ImagePart { source, mut size } = image.part.unwrap_or(whole);
        if image.repeats_x || image.repeats_y {
            // Whole pixels, so that copies meet exactly and a tiny image is not drawn many times into one pixel.
            size = (size * self.zoom).round().max(Vec2::ONE) / self.zoom;
        }

        let mut copies = self.view.scaled(size.recip()).covered();
        if !image.repeats_x {
            copies = copies.intersection(Rect { x: 0, width: 1, ..copies });
        }
        if !image.repeats_y {
            copies = copies.intersection(Rect { y: 0, height: 1, ..copies });
        }
        for copy in copies.points() {
            let sprite = self.sprite(Art::part(picture, source), Bounds::at(copy.to_vec2() * size, size));
            (self.emit)(sprite);
        }
    }

    /// Makes a sprite on whole pixels of the target. Each edge is rounded separately, so that neighbours meet at any zoom.
    fn sprite(&self, art: Art, bounds: Bounds) -> Sprite {
        let on_target = |corner: Vec2| ((corner - self.view.min) * self.zoom + ROUNDING).floor();
        let min = on_target(bounds.min);
        let max = on_target(bounds.max).max(min + 1.0);
        let in_units = Bounds { min, max }.scaled(self.pixels_per_unit.recip());
        Sprite { tint: self.tint, ..Sprite::new(art, in_units) }
    }
}

/// The largest box of the same shape as `size` that fits in the middle of `bounds`.
fn fitted_within(bounds: Bounds, size: Vec2) -> Bounds {
    let scale = (bounds.size() / size).min_element();
    bounds.grown((size * scale - bounds.size()) / 2.0)
}
