//! A map as sprites for a camera, or as a picture of the whole.

use runegrid_core::{Bounds, Camera, Picture, Rect, Size, Sprite, Vec2};

use crate::export::Exporter;
use crate::grid::{CHUNK_SIDE, chunks_under};
use crate::layer::MapLayer;
use crate::map::Map;
use crate::painter::LayerPainter;
use crate::tileset::Glyphs;

const MAX_PICTURE_PIXELS: u64 = 1 << 27;

/// How many tiles [`Map::camera`] shows at least, across and down.
const MIN_TILES_ACROSS: f32 = 16.0;
const MIN_TILES_DOWN: f32 = 10.5;
const MIN_ZOOM: i32 = 2;
/// A cell is as high as this many columns are wide.
const CELL_ASPECT: f32 = 2.0;

/// What becomes of a map's tile objects in [its picture](Map::to_picture).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileObjects {
    /// Tile objects are drawn, as the editor shows them. So are the background image of an LDtk level, and the colours of an
    /// IntGrid that has no art.
    Drawn,
    /// Only the tile and image layers are drawn. Of an LDtk level, that is only its tiles.
    LeftOut,
}

/// Why [`Map::to_picture`] could not draw a map.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// The picture would have this size, which is too many pixels.
    #[error("its picture would be {0} pixels, and the limit is {MAX_PICTURE_PIXELS} pixels")]
    TooLarge(Size),
    /// The map has no area, as when it is infinite and has no tiles.
    #[error("the map has no tiles, so its picture would be empty")]
    Empty,
}

impl Map {
    /// Makes a camera for `screen` that shows at least ten rows of tiles, at a zoom that keeps pixel art crisp.
    pub fn camera(&self, screen: Size) -> Camera {
        let tile = self.tile_size.to_vec2();
        let max_zoom_across = screen.width as f32 / MIN_TILES_ACROSS;
        let max_zoom_down = CELL_ASPECT * screen.height as f32 / MIN_TILES_DOWN * tile.x / tile.y;
        let max_zoom = max_zoom_across.min(max_zoom_down) as i32;

        let zoom = (MIN_ZOOM..=max_zoom).rev().find(|&zoom| is_crisp(self.tile_size.width, zoom));
        self.camera_at_zoom(screen, zoom.unwrap_or(MIN_ZOOM))
    }

    /// Makes a camera for `screen` that shows each tile `zoom` columns wide, in the tile's own shape.
    pub fn camera_at_zoom(&self, screen: Size, zoom: i32) -> Camera {
        let zoom = zoom.max(1) as f32;
        let tile = self.tile_size.to_vec2();
        let half_rows = (zoom * tile.y / tile.x).round().max(1.0);
        let mut camera = Camera::new(screen, zoom);
        camera.scale.y = half_rows / CELL_ASPECT;
        camera
    }

    /// Adds to `sprites` all of the map that `camera` sees, `seconds` into the tiles' animations.
    ///
    /// The cost depends on what is visible, and not on the number of tiles in the map.
    pub fn draw(&self, camera: &Camera, seconds: f64, sprites: &mut Vec<Sprite>) {
        if let Some(background) = self.background {
            sprites.push(Sprite::new(background, Rect::from(camera.screen)));
        }
        for layer in &self.layers {
            self.draw_layer(layer, camera, seconds, sprites);
        }
    }

    /// Adds to `sprites` what `camera` sees of one layer, so that a game can put its own sprites between layers.
    pub fn draw_layer(&self, layer: &MapLayer, camera: &Camera, seconds: f64, sprites: &mut Vec<Sprite>) {
        let tile_size = self.tile_size.to_vec2();
        let view = camera.view().scaled(tile_size);
        let scale = layer.scale();
        let zoom = camera.scale * camera.pixels / tile_size * scale;
        // A layer that is scaled shrinks towards the map's corner, so that is where it lies in its own place.
        let origin = if layer.scales_with_parallax { Vec2::ZERO } else { self.parallax_origin };
        let parallax_shift = (view.center() - origin) * (Vec2::ONE - layer.parallax);
        let shift = layer.offset * scale + parallax_shift;
        // The corner is rounded to whole pixels of the screen, so that all of a layer moves at once.
        let corner = ((view.min - shift) / scale * zoom).round() / zoom;

        let mut painter = LayerPainter {
            map: self,
            layer,
            view: Bounds::at(corner, view.size() / scale),
            zoom,
            pixels_per_unit: camera.pixels,
            seconds,
            glyphs: Glyphs::Used,
            tint: layer.tint_with_opacity(),
            emit: |sprite| sprites.push(sprite),
        };
        painter.paint();
    }

    /// Draws the whole map at its own size, on transparency, as its editor exports it. `objects` says whether tile objects are drawn.
    ///
    /// # Errors
    ///
    /// [`DrawError::Empty`] if the map has no area, and [`DrawError::TooLarge`] if the picture would have more than 2^27 pixels.
    pub fn to_picture(&self, objects: TileObjects) -> Result<Picture, DrawError> {
        let area = self.exported_area();
        let pixel_count = area.size().area();
        if pixel_count == 0 {
            return Err(DrawError::Empty);
        }
        if pixel_count > MAX_PICTURE_PIXELS {
            return Err(DrawError::TooLarge(area.size()));
        }

        let mut exporter = Exporter::new(self, area);
        for layer in &self.layers {
            let is_plain = layer.is_exported && layer.objects().is_empty();
            if is_plain || objects == TileObjects::Drawn {
                exporter.add_layer(layer);
            }
        }
        Ok(exporter.finish())
    }

    /// The pixels that the editor exports. Tiled takes whole chunks of an infinite map, and room for every layer's offset.
    // For `runegrid view`, which draws a large map in parts.
    #[doc(hidden)]
    pub fn exported_area(&self) -> Rect {
        if let Some(size) = self.exported_size {
            return size.into();
        }
        let mut tiles = self.bounds();
        if self.infinite {
            tiles = Bounds::from(chunks_under(tiles)).scaled(Vec2::splat(CHUNK_SIDE as f32)).covered();
        }

        let unmoved = self.pixel_bounds(tiles);
        let mut pixels = unmoved;
        for layer in self.layers.iter().filter(|layer| !layer.is_group()) {
            pixels = pixels.union(unmoved.moved(layer.offset));
        }
        pixels.covered()
    }
}

/// Whether art that is `tile_width` pixels wide looks crisp in `zoom` columns.
fn is_crisp(tile_width: i32, zoom: i32) -> bool {
    let scales_evenly = tile_width % zoom == 0 || zoom % tile_width == 0;
    // Large art is averaged so much that any zoom looks alike.
    let is_large = tile_width >= 4 * zoom;
    scales_evenly || is_large
}
