//! Finding the bodies near a place, without looking at them all.

use runegrid_core::Bounds;

/// The side of the squares into which the world is cut, in tiles.
const SQUARE_SIDE: f32 = 4.0;
/// A body that covers more squares than this is not entered in any of them. Every query finds it instead.
const MAX_SQUARES: u64 = 64;
/// Squares that are further than this from the origin count as one. An `f32` cannot tell tiles apart there.
const MAX_COORDINATE: f32 = 4e6;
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
    /// The squares in which each body is found.
    coverage: Vec<Squares>,
    /// The bodies whose coverage is [`Squares::ALL`].
    large_bodies: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    body: u32,
    next: u32,
}

/// A block of squares. Unlike those of a `Rect`, its far edges are included and its arithmetic need not saturate.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Squares {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Squares {
    const ALL: Self = Self { left: i32::MIN, top: i32::MIN, right: i32::MAX, bottom: i32::MAX };
    const NONE: Self = Self { left: i32::MAX, top: i32::MAX, right: i32::MIN, bottom: i32::MIN };

    #[inline(always)]
    fn under(bounds: Bounds) -> Self {
        /// Floats near this one have no fraction, and their bits count up one by one. So the bits of the sum are the nearest whole
        /// number plus a constant, which serves as well as rounding down and is quicker than `as i32`.
        const ROUNDER: f32 = (3 << 22) as f32;

        #[expect(clippy::manual_clamp, reason = "`clamp` lets a NaN through")]
        let square_at = |coordinate: f32| {
            let square = (coordinate / SQUARE_SIDE).max(-MAX_COORDINATE).min(MAX_COORDINATE);
            (square + ROUNDER).to_bits() as i32
        };
        Self {
            left: square_at(bounds.min.x),
            top: square_at(bounds.min.y),
            right: square_at(bounds.max.x),
            bottom: square_at(bounds.max.y),
        }
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline(always)]
    fn count(self) -> u64 {
        u64::from(self.right.abs_diff(self.left) + 1) * u64::from(self.bottom.abs_diff(self.top) + 1)
    }

    #[inline(always)]
    fn contains(self, x: i32, y: i32) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// Calls `visit` with the column and the row of each square.
    #[inline(always)]
    #[expect(clippy::range_plus_one, reason = "a loop over an inclusive range is slower")]
    fn visit(self, mut visit: impl FnMut(i32, i32)) {
        for y in self.top..self.bottom + 1 {
            for x in self.left..self.right + 1 {
                visit(x, y);
            }
        }
    }
}

impl SpatialHash {
    /// Replaces the table's contents with bodies that have these bounds.
    pub(crate) fn fill(&mut self, bodies: impl ExactSizeIterator<Item = Bounds>) {
        let count = bodies.len();
        self.heads.clear();
        self.heads.resize((4 * count).next_power_of_two(), END);
        self.coverage.resize(count, Squares::NONE);
        self.links.clear();
        self.large_bodies.clear();

        for (body, bounds) in bodies.enumerate() {
            self.widen(body, Squares::NONE, Squares::under(bounds));
        }
    }

    /// Makes sure that `body` is found anywhere in `bounds`, and still wherever it was.
    #[inline(always)]
    pub(crate) fn cover(&mut self, body: usize, bounds: Bounds) {
        let old = self.coverage[body];
        let new = old.union(Squares::under(bounds));
        if new != old {
            self.widen_cold(body, old, new);
        }
    }

    #[cold]
    fn widen_cold(&mut self, body: usize, old: Squares, new: Squares) {
        self.widen(body, old, new);
    }

    #[inline(always)]
    fn widen(&mut self, body: usize, old: Squares, new: Squares) {
        if new.count() > MAX_SQUARES {
            self.coverage[body] = Squares::ALL;
            self.large_bodies.push(body as u32);
            return;
        }

        self.coverage[body] = new;
        new.visit(|x, y| {
            if !old.contains(x, y) {
                let bucket = self.bucket_of(x, y);
                let link = Link { body: body as u32, next: self.heads[bucket] };
                self.heads[bucket] = self.links.len() as u32;
                self.links.push(link);
            }
        });
    }

    #[inline(always)]
    fn bucket_of(&self, x: i32, y: i32) -> usize {
        /// 2^32 over the golden ratio, which scatters the rows evenly.
        const SCATTER: u32 = 0x9e37_79b1;
        // Neighbours in a row stay neighbours in memory.
        let row_start = (y as u32).wrapping_mul(SCATTER) >> 8;
        let hash = row_start.wrapping_add(x as u32);
        hash as usize & (self.heads.len() - 1)
    }

    /// Calls `visit` with each body that may be in `bounds`. A body may be visited more than once.
    #[inline(always)]
    pub(crate) fn visit_near(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        let squares = Squares::under(bounds);
        let body_count = self.coverage.len();
        if squares.count() >= body_count as u64 {
            for body in 0..body_count {
                visit(body);
            }
            return;
        }

        squares.visit(|x, y| {
            let mut index = self.heads[self.bucket_of(x, y)];
            while let Some(&link) = self.links.get(index as usize) {
                visit(link.body as usize);
                index = link.next;
            }
        });
        for &body in &self.large_bodies {
            visit(body as usize);
        }
    }
}
