//! A map as sprites, for a camera or for a picture of the whole.

use runegrid_core::{Art, Bounds, Camera, Cell, Color, Glyph, Picture, Rect, Size, Sprite, Vec2};
use runegrid_raster::SpritePainter;

use crate::grid::{CHUNK_SIDE, Tile, TileGrid};
use crate::layer::{ImageLayer, LayerKind, MapLayer};
use crate::map::{Map, Orientation};
use crate::object::{Object, Shape};
use crate::tileset::Tileset;

const MAX_PICTURE_PIXELS: u64 = 1 << 27;

/// A map cannot be drawn.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// Its picture would have too many pixels.
    #[error("its picture would be {0} pixels, and the limit is {MAX_PICTURE_PIXELS} pixels")]
    TooLarge(Size),
    /// It is infinite and has no tiles.
    #[error("the map has no tiles, so its picture would be empty")]
    Empty,
}

/// How one layer is laid on a screen or picture.
struct Pass<'a, F> {
    map: &'a Map,
    /// The part of the layer that shows, in its own pixels.
    visible: Bounds,
    /// Pixels of the target to each pixel of the map.
    zoom: Vec2,
    /// Pixels of the target to each unit of a sprite's bounds.
    unit: Vec2,
    tint: Color,
    seconds: f64,
    /// Whether a tile's `glyph` property stands in for its art.
    glyphs: bool,
    emit: F,
}

impl Map {
    /// A camera for `screen` that shows at least ten rows of tiles, at a zoom that keeps pixel art crisp.
    pub fn camera(&self, screen: Size) -> Camera {
        let tile = self.tile_size.to_vec2();
        let most = (screen.width as f32 / 16.0).min(2.0 * screen.height as f32 / 10.5 * tile.x / tile.y);
        let side = self.tile_size.width;
        // Large art is averaged so much that any zoom looks alike.
        let is_crisp = |zoom: &i32| side % zoom == 0 || zoom % side == 0 || side >= 4 * zoom;
        self.camera_at_zoom(screen, (2..=most as i32).rev().find(is_crisp).unwrap_or(2))
    }

    /// A camera for `screen` that shows each tile `zoom` columns wide, in the tile's own shape.
    pub fn camera_at_zoom(&self, screen: Size, zoom: i32) -> Camera {
        let (zoom, tile) = (zoom.max(1) as f32, self.tile_size.to_vec2());
        let mut camera = Camera::new(screen, zoom);
        camera.scale.y = (zoom * tile.y / tile.x).round().max(1.0) / 2.0;
        camera
    }

    /// Adds the sprites of all that `camera` sees, `seconds` into the tiles' animations.
    pub fn draw(&self, camera: &Camera, seconds: f64, sprites: &mut Vec<Sprite>) {
        sprites.extend(self.background.map(|color| Sprite::new(color, Rect::from(camera.screen))));
        self.layers.iter().for_each(|layer| self.draw_layer(layer, camera, seconds, sprites));
    }

    /// As [`draw`](Self::draw) for one layer, so that a game can put its own sprites between layers.
    pub fn draw_layer(&self, layer: &MapLayer, camera: &Camera, seconds: f64, sprites: &mut Vec<Sprite>) {
        let (tile, unit) = (self.tile_size.to_vec2(), camera.pixels);
        let (view, zoom) = (camera.view().scaled(tile), camera.scale * unit / tile);
        let shift = layer.offset + (view.center() - self.parallax_origin) * (Vec2::ONE - layer.parallax);
        // In whole pixels of the screen, so that all of a layer moves at once.
        let visible = Bounds::at(((view.min - shift) * zoom).round() / zoom, view.size());
        let emit = |sprite| sprites.push(sprite);
        Pass { map: self, visible, zoom, unit, tint: tint_of(layer), seconds, glyphs: true, emit }
            .layer(layer);
    }

    /// What `tile` shows after `seconds`: its `glyph` property if it has one, else its picture.
    pub(crate) fn tile_art(&self, tile: Tile, seconds: f64) -> Option<Art> {
        self.tileset_of(tile).and_then(|(tileset, id)| art(tileset, id, seconds, true))
    }

    /// The tile and image layers at their own size, on transparency, as Tiled exports them.
    pub fn to_picture(&self, with_objects: bool) -> Result<Picture, DrawError> {
        let canvas = self.canvas();
        match canvas.size().area() {
            0 => return Err(DrawError::Empty),
            1..=MAX_PICTURE_PIXELS => {}
            _ => return Err(DrawError::TooLarge(canvas.size())),
        }
        let (mut picture, mut compositor) = (Picture::new(canvas.size()), SpritePainter::default());
        for layer in self.layers.iter().filter(|layer| with_objects || layer.objects().is_empty()) {
            let visible = Bounds::from(canvas).moved(-layer.offset);
            let (zoom, unit, tint) = (Vec2::ONE, Vec2::ONE, tint_of(layer));
            let emit = |sprite| compositor.paint(&mut picture, &sprite, unit);
            Pass { map: self, visible, zoom, unit, tint, seconds: 0.0, glyphs: false, emit }.layer(layer);
        }
        Ok(picture)
    }

    /// The pixels that Tiled exports: whole chunks of an infinite map, and room for every layer's offset.
    fn canvas(&self) -> Rect {
        let mut tiles = Bounds::from(self.bounds());
        if self.infinite {
            let chunk = Vec2::splat(CHUNK_SIDE as f32);
            tiles = Bounds::from(tiles.scaled(chunk.recip()).covered()).scaled(chunk);
        }
        let pixels = self.pixels_of(tiles.covered());
        let drawn = self.layers.iter().filter(|layer| !matches!(layer.kind, LayerKind::Group));
        drawn.fold(pixels, |all, layer| all.union(pixels.moved(layer.offset))).covered()
    }
}

pub(crate) fn tint_of(layer: &MapLayer) -> Color {
    layer.tint.multiply(Color::WHITE.with_alpha((layer.opacity * 255.0).round() as u8))
}

fn art(tileset: &Tileset, id: u32, seconds: f64, glyphs: bool) -> Option<Art> {
    if let Some(reel) = tileset.tiles.get(&id).and_then(|data| data.reel.as_ref()) {
        return reel.frame_at(seconds).cloned();
    }
    let shown = tileset.frame_at(id, seconds);
    let glyph = [shown, id].into_iter().filter(|_| glyphs).find_map(|id| {
        let properties = &tileset.tiles.get(&id)?.properties;
        let glyph = Glyph::from(properties.text("glyph").filter(|text| !text.is_empty())?);
        let background = properties.color("background").unwrap_or(Color::TRANSPARENT);
        Some(Cell::new(glyph, properties.color("color").unwrap_or(Color::DEFAULT).on(background)).into())
    });
    glyph.or_else(|| tileset.image(shown).map(|(sheet, source)| Art::part(sheet, source)))
}

impl<F: FnMut(Sprite)> Pass<'_, F> {
    fn layer(&mut self, layer: &MapLayer) {
        if !layer.visible {
            return;
        }
        match &layer.kind {
            LayerKind::Tiles(grid) => self.tiles(grid),
            LayerKind::Objects(layer) => layer.objects.iter().for_each(|object| self.object(object)),
            LayerKind::Image(image) => self.image(image),
            LayerKind::Group => {}
        }
    }

    fn tiles(&mut self, grid: &TileGrid) {
        let (map, reach) = (self.map, self.map.tile_size.to_vec2() * grid.overhang as f32);
        map.each_tile(self.visible.grown(reach), grid.bounds(), |at| {
            if let Some(tile) = grid.get(at) {
                // On a hexagonal map, two of the flip bits turn a tile by sixths instead.
                let is_hexagon = matches!(map.orientation, Orientation::Hexagonal { .. });
                let (tile, sixths) = if is_hexagon { tile.hexagon_turn() } else { (tile, 0) };
                self.tile(
                    tile,
                    map.tile_art_bounds(tile).unwrap_or_default().moved(map.corner_of(at)),
                    f32::from(sixths) * std::f32::consts::FRAC_PI_3,
                );
            }
        });
    }

    fn object(&mut self, object: &Object) {
        let (Shape::Tile(tile), true) = (&object.shape, object.visible) else { return };
        let Some((tileset, id)) = self.map.tileset_of(*tile) else { return };
        let stretch = object.size / tileset.size_of(id).to_vec2().max(Vec2::ONE);
        let center = object.place(object.own_rectangle().center() + tileset.offset * stretch)
            + (self.map.project(object.position) - object.position);
        self.tile(*tile, Bounds::at(center - object.size / 2.0, object.size), object.rotation.to_radians());
    }

    fn tile(&mut self, tile: Tile, mut bounds: Bounds, rotation: f32) {
        let Some((tileset, id)) = self.map.tileset_of(tile) else { return };
        let reach = if rotation == 0.0 { 0.0 } else { bounds.size().max_element() };
        if !bounds.grown(Vec2::splat(reach)).overlaps(self.visible) {
            return;
        }
        if tileset.keeps_aspect {
            let own = tileset.size_of(id).to_vec2().max(Vec2::ONE);
            bounds = bounds.grown((own * (bounds.size() / own).min_element() - bounds.size()) / 2.0);
        }
        if let Some(art) = art(tileset, id, self.seconds, self.glyphs) {
            let sprite = Sprite { flip: tile.flip(), rotation, ..self.sprite(art, bounds) };
            (self.emit)(sprite);
        }
    }

    fn image(&mut self, image: &ImageLayer) {
        let Some(picture) = &image.picture else { return };
        let mut size = picture.size().to_vec2();
        if image.repeats.contains(&true) {
            // Whole pixels, so that copies meet exactly and a tiny image is not drawn many times into one pixel.
            size = (size * self.zoom).round().max(Vec2::ONE) / self.zoom;
        }
        let mut copies = self.visible.scaled(size.recip()).covered();
        if !image.repeats[0] {
            copies = copies.intersection(Rect { x: 0, width: 1, ..copies });
        }
        if !image.repeats[1] {
            copies = copies.intersection(Rect { y: 0, height: 1, ..copies });
        }
        for copy in copies.points() {
            let sprite = self.sprite(picture.into(), Bounds::at(copy.to_vec2() * size, size));
            (self.emit)(sprite);
        }
    }

    /// Each edge is rounded by itself, so that neighbours meet at any zoom.
    fn sprite(&self, art: Art, bounds: Bounds) -> Sprite {
        // A little over a half, so that float error cannot round the same edge both ways as the view moves.
        let [min, max] =
            [bounds.min, bounds.max].map(|edge| ((edge - self.visible.min) * self.zoom + 0.505).floor());
        let pixels = Bounds { min, max: max.max(min + 1.0) };
        Sprite { tint: self.tint, ..Sprite::new(art, pixels.scaled(self.unit.recip())) }
    }
}
