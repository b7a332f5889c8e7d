//! Where tiles lie, in each orientation. Positions in the world are pixels over the size of a tile.

use runegrid_core::{Bounds, Point, Rect, Vec2, vec2};

use crate::map::{Map, Orientation, Stagger};

/// A staggered or hexagonal grid, turned so that it is the rows that are shifted.
struct Honeycomb {
    stagger: Stagger,
    size: Vec2,
    /// How far apart the rows are, and how high the slanted part of a tile is.
    step: f32,
    slant: f32,
}

impl Honeycomb {
    fn turned(&self, pair: Vec2) -> Vec2 {
        if self.stagger.columns { vec2(pair.y, pair.x) } else { pair }
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 1) != self.stagger.even
    }
}

impl Map {
    fn honeycomb(&self) -> Option<Honeycomb> {
        let (stagger, side) = match self.orientation {
            Orientation::Staggered(stagger) => (stagger, 0),
            Orientation::Hexagonal { stagger, side } => (stagger, side),
            Orientation::Orthogonal | Orientation::Isometric => return None,
        };
        // Tiled rounds both sides down to even numbers.
        let [width, height] = [self.tile_size.width, self.tile_size.height].map(|side| (side & !1).max(2));
        let (across, along) = if stagger.columns { (height, width) } else { (width, height) };
        let side = side.clamp(0, along);
        Some(Honeycomb {
            stagger,
            size: vec2(across as f32, along as f32),
            step: ((along - side) / 2 + side) as f32,
            slant: ((along - side) / 2) as f32,
        })
    }

    /// The top-left pixel of the rectangle round a tile.
    pub(crate) fn corner_of(&self, at: Point) -> Vec2 {
        let (tile, at) = (self.tile_size.to_vec2(), at.to_vec2());
        match self.honeycomb() {
            Some(comb) => {
                let at = comb.turned(at);
                comb.turned(vec2(
                    (at.x + if comb.is_shifted(at.y as i32) { 0.5 } else { 0.0 }) * comb.size.x,
                    at.y * comb.step,
                ))
            }
            None if self.orientation == Orientation::Isometric => {
                self.project(at * tile.y) - vec2(tile.x / 2.0, 0.0)
            }
            None => at * tile,
        }
    }

    /// The pixel that an object's position means. On an isometric map those are along the axes of the grid.
    pub(crate) fn project(&self, position: Vec2) -> Vec2 {
        let tile = self.tile_size.to_vec2();
        match self.orientation {
            Orientation::Isometric => {
                vec2(
                    ((position.x - position.y) / tile.y + self.size.height as f32) * tile.x,
                    position.x + position.y,
                ) / 2.0
            }
            _ => position,
        }
    }

    /// The position in the middle of the tile `at`.
    pub fn center_of(&self, at: impl Into<Point>) -> Vec2 {
        self.corner_of(at.into()) / self.tile_size.to_vec2() + 0.5
    }

    /// The tile that `position` lies in, whether or not the map reaches there.
    pub fn tile_at(&self, position: Vec2) -> Point {
        let Some(comb) = self.honeycomb() else {
            let across = position.x - self.size.height as f32 / 2.0;
            return Point::containing(if self.orientation == Orientation::Isometric {
                vec2(position.y + across, position.y - across)
            } else {
                position
            });
        };
        let pixel = comb.turned(position * self.tile_size.to_vec2());
        let in_row = |row: i32| {
            let along = pixel.x / comb.size.x - if comb.is_shifted(row) { 0.5 } else { 0.0 };
            (vec2(along.floor(), row as f32), (2.0 * (along - along.floor()) - 1.0).abs())
        };
        // The top corners of a row's rectangles belong to the row before.
        let row = (pixel.y / comb.step).floor();
        let (tile, off_middle) = in_row(row as i32);
        Point::containing(comb.turned(if pixel.y - row * comb.step < off_middle * comb.slant {
            in_row((row as i32).saturating_sub(1)).0
        } else {
            tile
        }))
    }

    /// The part of the world that the map covers: what to keep a camera within.
    pub fn extent(&self) -> Bounds {
        self.pixels_of(self.bounds()).scaled(self.tile_size.to_vec2().recip())
    }

    /// The pixels round `tiles`.
    pub(crate) fn pixels_of(&self, tiles: Rect) -> Bounds {
        let size = self.honeycomb().map_or(self.tile_size.to_vec2(), |comb| comb.turned(comb.size));
        let corners = [tiles.x, tiles.right() - 2]
            .into_iter()
            .flat_map(|x| [tiles.y, tiles.bottom() - 2].map(|y| Rect::new(x, y, 2, 2)));
        let outer = corners.flat_map(|corner| corner.intersection(tiles).points());
        outer.map(|at| Bounds::at(self.corner_of(at), size)).reduce(Bounds::union).unwrap_or_default()
    }

    /// Calls `visit` with each tile in `within` whose rectangle may reach into `pixels`, in the order of drawing.
    pub(crate) fn each_tile(&self, pixels: Bounds, within: Rect, mut visit: impl FnMut(Point)) {
        let seen = pixels.scaled(self.tile_size.to_vec2().recip());
        let corners = seen.corners().map(|corner| Rect::from(self.tile_at(corner)));
        let area = corners.into_iter().fold(Rect::default(), Rect::union);
        match (self.orientation, self.honeycomb()) {
            (Orientation::Isometric, _) => {
                let area = area.inset(-1).intersection(within);
                // Row by row of the screen.
                for sum in area.x + area.y..area.right() + area.bottom() {
                    (area.x.max(sum - area.bottom() + 1)..area.right().min(sum - area.y + 1))
                        .for_each(|x| visit(Point::new(x, sum - x)));
                }
            }
            (_, Some(comb)) => {
                let area = area.inset(-2).intersection(within);
                for (y, lower) in area.rows().flat_map(|y| [(y, false), (y, true)]) {
                    area.columns()
                        .filter(|&x| (comb.stagger.columns && comb.is_shifted(x)) == lower)
                        .for_each(|x| visit(Point::new(x, y)));
                }
            }
            _ => {
                let (area, [leftwards, upwards]) =
                    (seen.covered().intersection(within), self.draws_backwards);
                let mirrored = |at: i32, start: i32, end: i32, backwards: bool| {
                    if backwards { end - 1 - (at - start) } else { at }
                };
                area.points().for_each(|at| {
                    visit(Point::new(
                        mirrored(at.x, area.x, area.right(), leftwards),
                        mirrored(at.y, area.y, area.bottom(), upwards),
                    ))
                });
            }
        }
    }
}
