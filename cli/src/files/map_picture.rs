//! Any part of a map at any scale, for maps whose whole picture would be too large to make.

use std::collections::HashMap;
use std::path::Path;

use runegrid::Result;
use runegrid::art::Fitting;
use runegrid::prelude::*;
use runegrid::tiles::{MapLayer, PropertyValue, Tile, TileGrid, TileObjects};
use runegrid_raster::{SpritePainter, shrink};

use crate::output::error_in;

/// A map with no more pixels than this is drawn whole, and then treated as any image is.
const MAX_WHOLE_PIXELS: f32 = 8e6;
/// A picture is drawn this many times as large and then shrunk, if it would still have no more than so many pixels.
const SUPERSAMPLING: i32 = 3;
const MAX_SUPERSAMPLED_PIXELS: u64 = 1 << 19;
/// A tile with fewer pixels than this has no detail to show.
const MIN_DETAILED_TILE_PIXELS: f32 = 9.0;
/// A layer with no more places than this is quicker to draw tile by tile, however small they are.
const MAX_SMALL_LAYER_TILES: u64 = 1 << 14;

/// What a map looks like: as Tiled exports it, with no background and no parallax.
pub enum MapPicture {
    Whole(Picture),
    Large(Box<LargeMap>),
}

impl MapPicture {
    /// `path` is the map's file, for the message of an error.
    pub fn new(map: Map, objects: TileObjects, path: &Path) -> Result<Self> {
        let pixels = Bounds::from(map.exported_area());
        if pixels.size().element_product() > MAX_WHOLE_PIXELS {
            return Ok(Self::Large(Box::new(LargeMap::new(map, objects))));
        }
        let picture = map.to_picture(objects).map_err(|error| error_in(path, error))?;
        Ok(Self::Whole(picture))
    }

    /// The whole map, in cells.
    pub fn cells(&self, fitting: Fitting) -> Surface {
        match self {
            Self::Whole(picture) => fitting.fit(picture),
            Self::Large(map) => fitting.fit(&map.overview(fitting)),
        }
    }
}

pub struct LargeMap {
    map: Map,
    bounds: Bounds,
}

impl LargeMap {
    fn new(mut map: Map, objects: TileObjects) -> Self {
        // A camera shows a map as a game does, so what only a game heeds is taken out.
        for layer in &mut map.layers {
            layer.parallax = Vec2::ONE;
            let is_int_grid_without_art = layer.tiles().is_some() && layer.art_tiles().next().is_none();
            if objects == TileObjects::LeftOut && (is_int_grid_without_art || !layer.objects().is_empty()) {
                layer.visible = false;
            }
        }
        for tile in map.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut()) {
            // A glyph would be drawn in place of the tile's image.
            tile.properties.set("glyph", PropertyValue::Text(String::new()));
        }
        Self { bounds: map.exported_area().into(), map }
    }

    /// The size of the whole map, in its own pixels.
    pub fn size(&self) -> Size {
        self.bounds.covered().size()
    }

    /// The whole map, with just enough pixels for `fitting` to make its cells of.
    fn overview(&self, fitting: Fitting) -> Picture {
        const DEFAULT_COLUMNS: f32 = 80.0;
        /// No font's cells are more times as high as they are wide.
        const MAX_CELL_ASPECT: f32 = 4.0;

        let full_size = self.size().to_vec2();
        let cells_per_pixel = match fitting.room {
            Some(room) => (room.to_vec2() * vec2(1.0, MAX_CELL_ASPECT) / full_size).min_element(),
            None => DEFAULT_COLUMNS / full_size.x,
        };
        let wanted_scale = cells_per_pixel * fitting.glyphs.resolution().width as f32;
        let max_scale = (MAX_WHOLE_PIXELS / full_size.element_product()).sqrt();
        let size = (full_size * wanted_scale.min(max_scale)).round().max(Vec2::ONE);
        self.draw(self.size().into(), Size::new(size.x as i32, size.y as i32))
    }

    /// Draws `part` of the map, which is in its own pixels, as a picture of `size`.
    ///
    /// The cost follows the size of the picture, and not that of the map or the part.
    pub fn draw(&self, part: Rect, size: Size) -> Picture {
        let size = Size::new(size.width.min(part.width), size.height.min(part.height));
        let finer = Size::new(
            part.width.min(SUPERSAMPLING * size.width),
            part.height.min(SUPERSAMPLING * size.height),
        );
        if finer.area() > MAX_SUPERSAMPLED_PIXELS {
            return self.draw_layers(part, size);
        }
        let picture = self.draw_layers(part, finer);
        shrink(&picture, picture.area(), size)
    }

    fn draw_layers(&self, part: Rect, size: Size) -> Picture {
        let tile_size = self.map.tile_size.to_vec2();
        let view = Bounds::from(part).moved(self.bounds.min).scaled(tile_size.recip());
        // This camera's cells are the picture's pixels.
        let mut camera = Camera::new(size, 1.0);
        camera.pixels = Vec2::ONE;
        camera.scale = size.to_vec2() / view.size();
        camera.center = view.center();
        let tiles_are_dots = camera.scale.element_product() < MIN_DETAILED_TILE_PIXELS;

        let mut picture = Picture::new(size);
        let mut painter = SpritePainter::default();
        let mut colors = HashMap::new();
        for layer in self.map.layers.iter().filter(|layer| layer.visible) {
            if let Some(grid) = layer.tiles()
                && tiles_are_dots
                && grid.bounds().size().area() > MAX_SMALL_LAYER_TILES
            {
                self.draw_as_dots(layer, grid, view, &mut colors, &mut picture);
                continue;
            }
            let mut sprites = Vec::new();
            self.map.draw_layer(layer, &camera, 0.0, &mut sprites);
            for sprite in &sprites {
                painter.paint(&mut picture, sprite, Vec2::ONE);
            }
        }
        picture
    }

    /// Gives each pixel the mean colour of each tile under it. `view` is in tiles, and `colors` keeps those means by id.
    fn draw_as_dots(
        &self,
        layer: &MapLayer,
        grid: &TileGrid,
        view: Bounds,
        colors: &mut HashMap<u32, Color>,
        picture: &mut Picture,
    ) {
        let corner = view.min - layer.offset / self.map.tile_size.to_vec2();
        let tiles_per_pixel = view.size() / picture.size().to_vec2();
        let tint = layer.tint.faded(layer.opacity);
        for at in picture.area().points() {
            let position = corner + (at.to_vec2() + 0.5) * tiles_per_pixel;
            for tile in grid.art_at(self.map.tile_at(position)) {
                let color = colors.entry(tile.id()).or_insert_with(|| self.mean_color(tile));
                picture.blend(at, color.multiply(tint));
            }
        }
    }

    fn mean_color(&self, tile: Tile) -> Color {
        let tilesets = self.map.tilesets.iter().rev().filter(|tileset| tileset.first_id <= tile.id());
        let mut images = tilesets.filter_map(|tileset| tileset.image(tile.id() - tileset.first_id));
        let Some((sheet, source)) = images.next() else {
            // A value of an LDtk IntGrid has only a colour.
            let color = self.map.tile_data(tile).and_then(|data| data.properties.color("color"));
            return color.unwrap_or(Color::TRANSPARENT);
        };

        let mean = shrink(sheet, source, Size::new(1, 1)).get((0, 0));
        // A diamond or a hexagon fills its place on the grid, though not its rectangle.
        let [.., alpha] = mean.to_rgba();
        mean.with_alpha((f32::from(alpha) / self.share_of_rectangle()).min(255.0) as u8)
    }

    /// How much of the rectangle round a tile is that tile's own place.
    fn share_of_rectangle(&self) -> f32 {
        let origin = self.map.center_of((0, 0));
        // Two steps pass over any shifted row or column.
        let across = (self.map.center_of((2, 0)) - origin) / 2.0;
        let down = (self.map.center_of((0, 2)) - origin) / 2.0;
        across.perp_dot(down).abs()
    }
}
