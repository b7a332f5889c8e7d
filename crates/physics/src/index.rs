//! Finding the bodies near a place.

use runegrid_core::{Bounds, Point, Rect, Vec2};

/// The side of a square of the index, in tiles.
const SQUARE: f32 = 4.0;
/// A body over more squares than this is in none, and is near everything.
const MAX_SQUARES: u64 = 64;
const END: u32 = u32::MAX;

/// A hash of squares, each with a list of bodies. A body that moves is added to its new squares and left in its old
/// ones, which costs only a wasted look.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    heads: Vec<u32>,
    /// A body, and the next link.
    links: Vec<(u32, u32)>,
    /// The squares that each body is in, unless it is a large one.
    covered: Vec<Option<Rect>>,
    large: Vec<u32>,
}

fn squares(bounds: Bounds) -> Rect {
    let [first, last] = [bounds.min, bounds.max]
        .map(|corner| Point::containing((corner / SQUARE).clamp(Vec2::splat(-1e9), Vec2::splat(1e9))));
    Rect::from_min_max(first, last + (1, 1))
}

impl Index {
    /// Makes it an index that finds nothing, and costs nothing to keep.
    pub(crate) fn close(&mut self) {
        self.covered.clear();
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.covered.is_empty()
    }

    pub(crate) fn fill(&mut self, all: impl ExactSizeIterator<Item = Bounds>) {
        let bodies = all.len();
        self.heads.clear();
        self.heads.resize((2 * bodies).next_power_of_two(), END);
        self.covered.clear();
        self.covered.resize(bodies, Some(Rect::default()));
        self.links.clear();
        self.large.clear();
        all.enumerate().for_each(|(body, bounds)| self.cover(body, bounds));
    }

    fn bucket(&self, square: Point) -> usize {
        // Neighbours in a row stay neighbours in memory.
        (square.x as u32).wrapping_add((square.y as u32).wrapping_mul(0x9e37_79b1) >> 8) as usize
            & (self.heads.len() - 1)
    }

    /// Makes sure that `body` is found anywhere in `bounds`, and still wherever it was.
    #[inline]
    pub(crate) fn cover(&mut self, body: usize, bounds: Bounds) {
        if let Some(&Some(old)) = self.covered.get(body) {
            self.widen(body, old, bounds);
        }
    }

    fn widen(&mut self, body: usize, old: Rect, bounds: Bounds) {
        let new = old.union(squares(bounds));
        if new == old {
            return;
        }
        self.covered[body] = Some(new).filter(|new| new.size().area() <= MAX_SQUARES);
        if self.covered[body].is_none() {
            return self.large.push(body as u32);
        }
        for square in new.points().filter(|&square| !old.contains(square)) {
            let bucket = self.bucket(square);
            self.links
                .push((body as u32, std::mem::replace(&mut self.heads[bucket], self.links.len() as u32)));
        }
    }

    /// Calls `visit` with each body that may be in `bounds`, with some more than once.
    #[inline]
    pub(crate) fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        let area = squares(bounds);
        if area.size().area() >= self.covered.len() as u64 {
            return (0..self.covered.len()).for_each(visit);
        }
        for square in area.points() {
            let mut link = self.heads[self.bucket(square)];
            while let Some(&(body, next)) = self.links.get(link as usize) {
                visit(body as usize);
                link = next;
            }
        }
        self.large.iter().for_each(|&body| visit(body as usize));
    }

    /// Adds those of them that are `wanted` to `found`, once each and in order.
    pub(crate) fn collect(&self, bounds: Bounds, found: &mut Vec<usize>, wanted: impl Fn(usize) -> bool) {
        let start = found.len();
        self.near(bounds, |body| found.extend(wanted(body).then_some(body)));
        found[start..].sort_unstable();
        let mut end = start;
        for index in start..found.len() {
            if end == start || found[end - 1] != found[index] {
                found[end] = found[index];
                end += 1;
            }
        }
        found.truncate(end);
    }
}
