//! Finding the first thing in the way of a box that moves along one axis.

use runegrid_core::{Bounds, Point, Vec2};

use crate::body::Body;
use crate::contact::Party;
use crate::terrain::{Footing, SKIN, Terrain, slope_top};

/// A longer move is cut to this many tiles, which bounds the tiles that one step looks at.
pub(crate) const LONGEST_MOVE: f32 = 65_536.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) party: Party,
    /// The coordinate at which the box stops, and how far away that is.
    pub(crate) face: f32,
    pub(crate) gap: f32,
    /// Where the thing begins and ends on the other axis.
    pub(crate) across: [f32; 2],
    pub(crate) is_slope: bool,
}

pub(crate) struct Sweep {
    bounds: Bounds,
    axis: usize,
    pub(crate) distance: f32,
    /// The leading edge.
    front: f32,
    /// All that the leading edge passes over.
    pub(crate) region: Bounds,
    lands: bool,
    pub(crate) hit: Option<Hit>,
}

impl Sweep {
    #[inline(always)]
    pub(crate) fn new(body: &Body, axis: usize, distance: f32) -> Self {
        let distance = if distance.is_nan() { 0.0 } else { distance.clamp(-LONGEST_MOVE, LONGEST_MOVE) };
        let (bounds, skin) = (body.bounds(), SKIN.copysign(distance));
        let front = if distance > 0.0 { bounds.max[axis] } else { bounds.min[axis] };
        let (mut region, ends) = (bounds.grown(Vec2::splat(-SKIN)), [front - skin, front + distance + skin]);
        (region.min[axis], region.max[axis]) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        Self {
            bounds,
            axis,
            distance,
            front,
            region,
            lands: axis == 1 && distance > 0.0 && !body.drops_through,
            hit: None,
        }
    }

    #[inline]
    fn offer(&mut self, party: Party, face: f32, across: [f32; 2], is_slope: bool) {
        let gap = (face - self.front) * self.distance.signum();
        // Whatever counts as outside a shape must be stopped by it, and a slope is measured along both axes.
        let slack = if is_slope { 3.0 } else { 1.5 } * SKIN;
        if self.distance == 0.0 || !(-slack..=self.distance.abs()).contains(&gap) {
            return;
        }
        let shared = |[start, end]: [f32; 2]| {
            end.min(self.bounds.max[1 - self.axis]) - start.max(self.bounds.min[1 - self.axis])
        };
        if self
            .hit
            .is_none_or(|best| gap < best.gap || (gap == best.gap && shared(across) > shared(best.across)))
        {
            self.hit = Some(Hit { party, face, gap, across, is_slope });
        }
    }

    /// Takes a box into account.
    #[inline]
    pub(crate) fn shape(&mut self, party: Party, shape: Bounds, is_one_way: bool) {
        if (self.lands || !is_one_way) && shape.overlaps(self.region) {
            let face = if self.distance > 0.0 { shape.min[self.axis] } else { shape.max[self.axis] };
            self.offer(party, face, [shape.min[1 - self.axis], shape.max[1 - self.axis]], false);
        }
    }

    fn slope(&mut self, tile: Point, heights: [f32; 2]) {
        let (corner, party, forward) = (tile.to_vec2(), Party::Tile(tile), self.distance > 0.0);
        let own = self.bounds.moved(-corner);
        if self.axis == 1 {
            let face = if forward { slope_top(heights, own.min.x, own.max.x) } else { 1.0 };
            return self.offer(party, corner.y + face, [corner.x, corner.x + 1.0], forward);
        }
        let ([left, right], near) = (heights, f32::from(!forward));
        let (front, across) = (self.front - corner.x, [corner.y, corner.y + 1.0]);
        let depth_at = |x: f32| own.max.y - slope_top(heights, x, x);
        if depth_at(near) > SKIN && (near - front) * self.distance.signum() >= -1.5 * SKIN {
            self.offer(party, corner.x + near, across, false);
        } else if (right - left) * self.distance > 0.0 && depth_at(front + self.distance) > SKIN / 4.0 {
            let meeting = (1.0 - own.max.y - left) / (right - left);
            let gap = ((meeting - front) * self.distance.signum()).clamp(0.0, self.distance.abs() * 0.999);
            // Rounding must not make it miss what it surely runs into.
            if self.hit.is_none_or(|best| gap < best.gap) {
                self.hit = Some(Hit {
                    party,
                    face: self.front + gap.copysign(self.distance),
                    gap,
                    across,
                    is_slope: true,
                });
            }
        }
    }

    /// Takes the tiles into account, nearest first, and no further than the first that stops it.
    #[inline(always)]
    pub(crate) fn terrain(&mut self, terrain: &impl Terrain) {
        let tiles = self.region.covered();
        if terrain.is_surely_open(tiles) {
            return;
        }
        let (along, across) =
            if self.axis == 0 { (tiles.columns(), tiles.rows()) } else { (tiles.rows(), tiles.columns()) };
        for step in 0..if self.distance == 0.0 { 0 } else { along.len() as i32 } {
            let line = if self.distance > 0.0 { along.start + step } else { along.end - 1 - step };
            let nearest =
                if self.distance > 0.0 { line as f32 - self.front } else { self.front - (line as f32 + 1.0) };
            if self.hit.is_some_and(|hit| hit.gap < nearest) {
                return;
            }
            for other in across.clone() {
                let tile = if self.axis == 0 { Point::new(line, other) } else { Point::new(other, line) };
                let (party, corner) = (Party::Tile(tile), tile.to_vec2());
                match terrain.footing(tile) {
                    Footing::Solid(shape) => self.shape(party, shape.moved(corner), false),
                    Footing::Platform(shape) => self.shape(party, shape.moved(corner), true),
                    Footing::Slope { left, right } => self.slope(tile, [left, right]),
                    Footing::Ladder { landing }
                        if self.lands && (landing || !terrain.has_ladder(corner - Vec2::Y / 2.0)) =>
                    {
                        self.shape(party, Bounds::UNIT.moved(corner), true);
                    }
                    Footing::Open | Footing::Ladder { .. } => {}
                }
            }
        }
    }
}
