//! Where tiles lie, in each orientation. A position in the world is a position in pixels, divided by the size of a tile.

use runegrid_core::{Bounds, Point, Rect, Vec2, vec2};

use crate::map::{Map, Orientation, RenderOrder, Stagger};

impl Map {
    /// The position in the world of the middle of the tile at `at`.
    pub fn center_of(&self, at: impl Into<Point>) -> Vec2 {
        self.corner_of(at.into()) / self.tile_size.to_vec2() + 0.5
    }

    /// The place of the tile that a position in the world lies in, whether or not the map reaches there.
    pub fn tile_at(&self, position: Vec2) -> Point {
        if let Some(grid) = self.staggered_grid() {
            grid.tile_at(position * self.tile_size.to_vec2())
        } else if self.orientation == Orientation::Isometric {
            let from_top_corner = position.x - self.size.height as f32 / 2.0;
            Point::containing(vec2(position.y + from_top_corner, position.y - from_top_corner))
        } else if let Orientation::Oblique { skew } = self.orientation {
            let slant = skew.to_vec2() / self.tile_size.to_vec2();
            let unskewed = position - slant * vec2(position.y, position.x);
            Point::containing(unskewed / (1.0 - slant.x * slant.y))
        } else {
            Point::containing(position)
        }
    }

    /// The part of the world that the map covers, in tiles: what to keep a camera within.
    pub fn extent(&self) -> Bounds {
        self.pixels_to_tiles(self.pixel_bounds(self.bounds()))
    }

    /// The top-left pixel of the rectangle round a tile. An oblique tile reaches out of that rectangle at two corners.
    pub(crate) fn corner_of(&self, at: Point) -> Vec2 {
        let tile_size = self.tile_size.to_vec2();
        if let Some(grid) = self.staggered_grid() {
            grid.corner_of(at)
        } else if self.orientation == Orientation::Isometric {
            let top_of_diamond = self.project(at.to_vec2() * tile_size.y);
            top_of_diamond - vec2(tile_size.x / 2.0, 0.0)
        } else if let Orientation::Oblique { .. } = self.orientation {
            let middle = self.project((at.to_vec2() + 0.5) * tile_size);
            middle - tile_size / 2.0
        } else {
            at.to_vec2() * tile_size
        }
    }

    /// The pixel that an object's position means. On an isometric or oblique map, positions are along the axes of the grid.
    pub(crate) fn project(&self, position: Vec2) -> Vec2 {
        let tile_size = self.tile_size.to_vec2();
        match self.orientation {
            Orientation::Isometric => {
                let half_tiles_across = (position.x - position.y) / tile_size.y + self.size.height as f32;
                vec2(half_tiles_across * tile_size.x, position.x + position.y) / 2.0
            }
            Orientation::Oblique { skew } => {
                let tiles = position / tile_size;
                position + skew.to_vec2() * vec2(tiles.y, tiles.x)
            }
            _ => position,
        }
    }

    /// The bounding box of `tiles`, in pixels.
    pub(crate) fn pixel_bounds(&self, tiles: Rect) -> Bounds {
        if let Orientation::Oblique { .. } = self.orientation {
            let unskewed = Bounds::from(tiles).scaled(self.tile_size.to_vec2());
            return Bounds::around(unskewed.corners().map(|corner| self.project(corner))).unwrap_or(unskewed);
        }
        let tile_size = match self.staggered_grid() {
            Some(grid) => grid.transposed(grid.tile_size),
            None => self.tile_size.to_vec2(),
        };
        // Rows or columns may be shifted, so any of the four tiles at a corner can be the outermost.
        let corners = [
            Rect::new(tiles.x, tiles.y, 2, 2),
            Rect::new(tiles.x, tiles.bottom() - 2, 2, 2),
            Rect::new(tiles.right() - 2, tiles.y, 2, 2),
            Rect::new(tiles.right() - 2, tiles.bottom() - 2, 2, 2),
        ];
        let outermost = corners.into_iter().flat_map(|corner| corner.intersection(tiles).points());
        outermost
            .map(|at| Bounds::at(self.corner_of(at), tile_size))
            .reduce(Bounds::union)
            .unwrap_or_default()
    }

    /// Calls `visit` with each tile in `within` whose rectangle may reach into `pixels`, in the order of drawing.
    pub(crate) fn visit_tiles(&self, pixels: Bounds, within: Rect, visit: impl FnMut(Point)) {
        let view = self.pixels_to_tiles(pixels);
        // Where tiles interlock, tiles just outside the view reach into it.
        if let Some(grid) = self.staggered_grid() {
            grid.visit_tiles(self.tiles_between_corners(view).inset(-2).intersection(within), visit);
        } else if self.orientation == Orientation::Isometric {
            visit_isometric(self.tiles_between_corners(view).inset(-1).intersection(within), visit);
        } else if let Orientation::Oblique { .. } = self.orientation {
            let middles = view.grown(Vec2::splat(0.5));
            visit_orthogonal(
                self.tiles_between_corners(middles).intersection(within),
                self.render_order,
                visit,
            );
        } else {
            visit_orthogonal(view.covered().intersection(within), self.render_order, visit);
        }
    }

    /// The smallest rectangle of tiles that holds those under the four corners of `view`.
    fn tiles_between_corners(&self, view: Bounds) -> Rect {
        let mut tiles = Rect::default();
        for corner in view.corners() {
            tiles = tiles.union(Rect::from(self.tile_at(corner)));
        }
        tiles
    }

    fn staggered_grid(&self) -> Option<StaggeredGrid> {
        let (stagger, straight_side) = match self.orientation {
            Orientation::Staggered(stagger) => (stagger, 0),
            Orientation::Hexagonal { stagger, side } => (stagger, side),
            Orientation::Orthogonal | Orientation::Isometric | Orientation::Oblique { .. } => return None,
        };
        // Tiled rounds both sides down to even numbers.
        let mut width = (self.tile_size.width & !1).max(2);
        let mut height = (self.tile_size.height & !1).max(2);
        if stagger.columns {
            std::mem::swap(&mut width, &mut height);
        }

        let straight_side = straight_side.clamp(0, height);
        let slant_height = (height - straight_side) / 2;
        Some(StaggeredGrid {
            stagger,
            tile_size: vec2(width as f32, height as f32),
            row_spacing: (slant_height + straight_side) as f32,
            slant_height: slant_height as f32,
        })
    }
}

fn visit_orthogonal(area: Rect, order: RenderOrder, mut visit: impl FnMut(Point)) {
    for row in 0..area.height {
        let y = if order.bottom_to_top { area.bottom() - 1 - row } else { area.y + row };
        for column in 0..area.width {
            let x = if order.right_to_left { area.right() - 1 - column } else { area.x + column };
            visit(Point::new(x, y));
        }
    }
}

/// Visits the tiles one screen row at a time. Each such row is a diagonal of the grid, along which `x + y` stays the same.
fn visit_isometric(area: Rect, mut visit: impl FnMut(Point)) {
    for sum in area.x + area.y..area.right() + area.bottom() {
        let start = area.x.max(sum - area.bottom() + 1);
        let end = area.right().min(sum - area.y + 1);
        for x in start..end {
            visit(Point::new(x, sum - x));
        }
    }
}

/// A grid of hexagons, or of diamonds, which are hexagons with no straight sides.
///
/// Its lengths are in pixels. The code is written for shifted rows, so on a map with shifted columns, x and y are swapped on the
/// way in and out.
struct StaggeredGrid {
    stagger: Stagger,
    tile_size: Vec2,
    row_spacing: f32,
    /// How high the slanted top of a tile is.
    slant_height: f32,
}

impl StaggeredGrid {
    fn transposed(&self, pair: Vec2) -> Vec2 {
        if self.stagger.columns { vec2(pair.y, pair.x) } else { pair }
    }

    fn is_shifted(&self, row: i32) -> bool {
        let is_even = row % 2 == 0;
        is_even == self.stagger.even
    }

    /// How far `row` is shifted, in tiles.
    fn shift_of(&self, row: i32) -> f32 {
        if self.is_shifted(row) { 0.5 } else { 0.0 }
    }

    fn corner_of(&self, at: Point) -> Vec2 {
        let at = self.transposed(at.to_vec2());
        let x = (at.x + self.shift_of(at.y as i32)) * self.tile_size.x;
        let y = at.y * self.row_spacing;
        self.transposed(vec2(x, y))
    }

    fn tile_at(&self, pixel: Vec2) -> Point {
        let pixel = self.transposed(pixel);
        let tiles_along = |row: i32| pixel.x / self.tile_size.x - self.shift_of(row);

        let rows_down = (pixel.y / self.row_spacing).floor();
        let mut row = rows_down as i32;

        // The top corners of a row's rectangles belong to the row before.
        let across_tile = tiles_along(row) - tiles_along(row).floor();
        let off_middle = (2.0 * across_tile - 1.0).abs();
        let below_top = pixel.y - rows_down * self.row_spacing;
        if below_top < off_middle * self.slant_height {
            row = row.saturating_sub(1);
        }
        Point::containing(self.transposed(vec2(tiles_along(row).floor(), row as f32)))
    }

    /// Visits the tiles one screen row at a time. Where columns are shifted, each row of the grid makes two screen rows.
    fn visit_tiles(&self, area: Rect, mut visit: impl FnMut(Point)) {
        let is_lowered = |x: i32| self.stagger.columns && self.is_shifted(x);
        for y in area.rows() {
            for x in area.columns().filter(|&x| !is_lowered(x)) {
                visit(Point::new(x, y));
            }
            for x in area.columns().filter(|&x| is_lowered(x)) {
                visit(Point::new(x, y));
            }
        }
    }
}
