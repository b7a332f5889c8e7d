//! Painting a map's layers on one picture, as its editor exports it.

use runegrid_core::{Bounds, Color, Picture, Point, Rect, Sprite, Vec2};
use runegrid_raster::SpritePainter;

use crate::layer::MapLayer;
use crate::map::Map;
use crate::painter::LayerPainter;
use crate::tileset::Glyphs;

pub(crate) struct Exporter<'a> {
    map: &'a Map,
    /// The pixels of the map that the picture shows.
    area: Rect,
    picture: Picture,
    /// Where a translucent layer is put together. It is transparent again after each.
    scratch: Option<Picture>,
    sprite_painter: SpritePainter,
}

impl<'a> Exporter<'a> {
    pub(crate) fn new(map: &'a Map, area: Rect) -> Self {
        Self {
            map,
            area,
            picture: Picture::new(area.size()),
            scratch: None,
            sprite_painter: SpritePainter::default(),
        }
    }

    pub(crate) fn add_layer(&mut self, layer: &MapLayer) {
        let has_stacks = layer.tiles().is_some_and(|grid| grid.stacks.is_some());
        if has_stacks && layer.opacity < 1.0 {
            self.add_flattened(layer);
            return;
        }
        visit_sprites(self.map, self.area, layer, layer.tint_with_opacity(), |sprite| {
            self.sprite_painter.paint(&mut self.picture, &sprite, Vec2::ONE);
        });
    }

    /// LDtk applies a layer's opacity to the layer as a whole, so tiles that overlap do not show through each other.
    fn add_flattened(&mut self, layer: &MapLayer) {
        let scratch = self.scratch.get_or_insert_with(|| Picture::new(self.area.size()));
        let mut painted = Vec::new();
        visit_sprites(self.map, self.area, layer, Color::WHITE, |sprite| {
            self.sprite_painter.paint(scratch, &sprite, Vec2::ONE);
            painted.push(sprite.bounds.covered().intersection(scratch.area()));
        });

        // Only what was painted is visited, so that a sparse layer of a large map stays cheap.
        let tint = layer.tint_with_opacity();
        let width = self.area.width as usize;
        for rect in painted.into_iter().filter(|rect| !rect.is_empty()) {
            for y in rect.rows() {
                let start = y as usize * width + rect.x as usize;
                let row = &mut scratch.pixels_mut()[start..][..rect.width as usize];
                Picture::tint_pixels(row, tint);
                self.picture.blend_row(Point::new(rect.x, y), row);
                row.fill(Color::TRANSPARENT.to_rgba());
            }
        }
    }

    pub(crate) fn finish(self) -> Picture {
        self.picture
    }
}

/// Calls `emit` with each sprite of `layer`, in pixels from the corner of `area`.
fn visit_sprites(map: &Map, area: Rect, layer: &MapLayer, tint: Color, emit: impl FnMut(Sprite)) {
    let mut painter = LayerPainter {
        map,
        layer,
        view: Bounds::from(area).moved(-layer.offset),
        zoom: Vec2::ONE,
        pixels_per_unit: Vec2::ONE,
        seconds: 0.0,
        glyphs: Glyphs::Ignored,
        tint,
        emit,
    };
    painter.paint();
}
