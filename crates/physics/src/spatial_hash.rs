//! Finding the bodies near a place, without looking at them all.

use runegrid_core::{Bounds, Point, Rect, Vec2};

/// The side of the squares into which the world is cut, in tiles.
const SQUARE_SIDE: f32 = 4.0;
/// A body that covers more squares than this is not entered in any of them. Every query finds it instead.
const MAX_SQUARES: u64 = 64;
/// The coordinates of squares are clamped to this, so that the size of any rectangle of squares fits in an `i32`.
const MAX_COORDINATE: f32 = 1e9;
/// The link index that marks the end of a list.
const END: u32 = u32::MAX;

/// A hash table of squares, each with a linked list of bodies. A body is known by its index among the bodies that were passed to
/// `fill`.
///
/// A body that moves is added to its new squares and left in its old ones, which costs only a wasted look.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpatialHash {
    /// The first link of each bucket's list.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// The squares in which each body has been entered.
    coverage: Vec<Coverage>,
    /// The bodies whose coverage is `Everywhere`.
    large_bodies: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    body: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug)]
enum Coverage {
    Squares(Rect),
    Everywhere,
}

impl SpatialHash {
    /// Replaces the table's contents with bodies that have these bounds.
    pub(crate) fn fill(&mut self, bodies: impl ExactSizeIterator<Item = Bounds>) {
        let count = bodies.len();
        self.heads.clear();
        self.heads.resize((2 * count).next_power_of_two(), END);
        self.coverage.clear();
        self.coverage.resize(count, Coverage::Squares(Rect::default()));
        self.links.clear();
        self.large_bodies.clear();

        for (body, bounds) in bodies.enumerate() {
            self.cover(body, bounds);
        }
    }

    /// Makes sure that `body` is found anywhere in `bounds`, and still wherever it was.
    #[inline]
    pub(crate) fn cover(&mut self, body: usize, bounds: Bounds) {
        if let Coverage::Squares(old) = self.coverage[body] {
            self.widen(body, old, bounds);
        }
    }

    fn widen(&mut self, body: usize, old: Rect, bounds: Bounds) {
        let new = old.union(squares_under(bounds));
        if new == old {
            return;
        }
        if new.size().area() > MAX_SQUARES {
            self.coverage[body] = Coverage::Everywhere;
            self.large_bodies.push(body as u32);
            return;
        }

        self.coverage[body] = Coverage::Squares(new);
        for square in new.points().filter(|&square| !old.contains(square)) {
            let bucket = self.bucket_of(square);
            let link = Link { body: body as u32, next: self.heads[bucket] };
            self.heads[bucket] = self.links.len() as u32;
            self.links.push(link);
        }
    }

    fn bucket_of(&self, square: Point) -> usize {
        /// 2^32 over the golden ratio, which scatters the rows evenly.
        const SCATTER: u32 = 0x9e37_79b1;
        // Neighbours in a row stay neighbours in memory.
        let row_start = (square.y as u32).wrapping_mul(SCATTER) >> 8;
        let hash = row_start.wrapping_add(square.x as u32);
        hash as usize & (self.heads.len() - 1)
    }

    /// Calls `visit` with each body that may be in `bounds`. A body may be visited more than once.
    #[inline]
    pub(crate) fn visit_near(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        let squares = squares_under(bounds);
        let body_count = self.coverage.len();
        if squares.size().area() >= body_count as u64 {
            for body in 0..body_count {
                visit(body);
            }
            return;
        }

        for square in squares.points() {
            let mut index = self.heads[self.bucket_of(square)];
            while let Some(&link) = self.links.get(index as usize) {
                visit(link.body as usize);
                index = link.next;
            }
        }
        for &body in &self.large_bodies {
            visit(body as usize);
        }
    }
}

fn squares_under(bounds: Bounds) -> Rect {
    let limit = Vec2::splat(MAX_COORDINATE);
    let square_at = |position: Vec2| Point::containing((position / SQUARE_SIDE).clamp(-limit, limit));
    Rect::from_min_max(square_at(bounds.min), square_at(bounds.max) + (1, 1))
}
