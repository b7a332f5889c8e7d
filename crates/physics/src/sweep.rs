//! Finding the first thing in the way of a box that moves along one axis, and moving the box up to it.

use runegrid_core::{Bounds, Point, Vec2, vec2};

use crate::axis::Axis;
use crate::body::Body;
use crate::collision::Party;
use crate::terrain::{Footing, SKIN, Slope, Terrain};

/// A longer move is cut to this many tiles, which bounds the tiles that one step looks at.
pub(crate) const MAX_MOVE: f32 = 65_536.0;

/// How far a box may already be past a face, and still be stopped by it. It exceeds `SKIN`, so that a box which counts as outside
/// a shape is always stopped by that shape.
const MAX_PENETRATION: f32 = 1.5 * SKIN;
/// [`MAX_PENETRATION`] for a slope. It is larger, because it is measured along both axes.
const MAX_SLOPE_PENETRATION: f32 = 3.0 * SKIN;

/// Something in the way of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) party: Party,
    /// The coordinate at which the box's leading edge stops.
    pub(crate) face: f32,
    /// The distance to `face`. It is negative if the box is already a little past the face.
    pub(crate) gap: f32,
    /// Where the thing begins and ends on the other axis.
    pub(crate) across: Interval,
    pub(crate) is_slope: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) start: f32,
    pub(crate) end: f32,
}

/// A move that is being tried. Each thing near it is tested in turn, and the nearest in its way is kept as the `hit`.
pub(crate) struct Sweep {
    bounds: Bounds,
    axis: Axis,
    distance: f32,
    /// The coordinate of the leading edge.
    front: f32,
    /// The area that the leading edge passes over.
    pub(crate) region: Bounds,
    /// Whether one-way platforms stop the move.
    can_land: bool,
    pub(crate) hit: Option<Hit>,
}

impl Sweep {
    #[inline(always)]
    pub(crate) fn new(body: &Body, axis: Axis, distance: f32) -> Self {
        let distance = if distance.is_nan() { 0.0 } else { distance.clamp(-MAX_MOVE, MAX_MOVE) };
        let bounds = body.bounds();
        let front = if distance > 0.0 { bounds.max[axis] } else { bounds.min[axis] };

        // The region is a skin longer than the move at each end, and a skin narrower than the box at each side.
        let skin = SKIN.copysign(distance);
        let from = front - skin;
        let to = front + distance + skin;
        let mut region = bounds.grown(Vec2::splat(-SKIN));
        region.min[axis] = from.min(to);
        region.max[axis] = from.max(to);

        let can_land = axis == Axis::Y && distance > 0.0 && !body.drops_through;
        Self { bounds, axis, distance, front, region, can_land, hit: None }
    }

    /// Tests a box that stops bodies from every side.
    #[inline]
    pub(crate) fn test_solid(&mut self, party: Party, shape: Bounds) {
        if shape.overlaps(self.region) {
            let face = if self.is_forward() { shape.min[self.axis] } else { shape.max[self.axis] };
            let across = Interval { start: shape.min[self.axis.other()], end: shape.max[self.axis.other()] };
            self.keep_if_nearest(self.flat_hit(party, face, across));
        }
    }

    /// Tests a box that only stops bodies that come down on it.
    #[inline]
    pub(crate) fn test_one_way(&mut self, party: Party, shape: Bounds) {
        if self.can_land {
            self.test_solid(party, shape);
        }
    }

    /// Tests the tiles a column or a row at a time, nearest first, and no further than the first that stops the move.
    #[inline(always)]
    pub(crate) fn test_terrain(&mut self, terrain: &impl Terrain) {
        let tiles = self.region.covered();
        if terrain.is_surely_open(tiles) || self.distance == 0.0 {
            return;
        }
        let (along, across) = match self.axis {
            Axis::X => (tiles.columns(), tiles.rows()),
            Axis::Y => (tiles.rows(), tiles.columns()),
        };

        for step in 0..along.len() as i32 {
            let line = if self.is_forward() { along.start + step } else { along.end - 1 - step };
            let gap_to_line =
                if self.is_forward() { line as f32 - self.front } else { self.front - (line as f32 + 1.0) };
            if self.hit.is_some_and(|hit| hit.gap < gap_to_line) {
                return;
            }
            for place_in_line in across.clone() {
                let tile = match self.axis {
                    Axis::X => Point::new(line, place_in_line),
                    Axis::Y => Point::new(place_in_line, line),
                };
                self.test_tile(terrain, tile);
            }
        }
    }

    #[inline(always)]
    fn test_tile(&mut self, terrain: &impl Terrain, tile: Point) {
        let party = Party::Tile(tile);
        let corner = tile.to_vec2();
        match terrain.footing(tile) {
            Footing::Open => {}
            Footing::Solid(shape) => self.test_solid(party, shape.moved(corner)),
            Footing::Platform(shape) => self.test_one_way(party, shape.moved(corner)),
            Footing::Slope { left, right } => match self.axis {
                Axis::X => self.test_slope_across(tile, Slope { left, right }),
                Axis::Y => self.test_slope_up_or_down(tile, Slope { left, right }),
            },
            Footing::Ladder { landing } => {
                let just_above = corner - Vec2::Y / 2.0;
                if self.can_land && (landing || !terrain.has_ladder(just_above)) {
                    self.test_solid(party, Bounds::UNIT.moved(corner));
                }
            }
        }
    }

    fn test_slope_up_or_down(&mut self, tile: Point, slope: Slope) {
        let party = Party::Tile(tile);
        let corner = tile.to_vec2();
        let across = Interval { start: corner.x, end: corner.x + 1.0 };
        if self.is_forward() {
            let surface = corner.y + slope.surface_under(self.bounds.moved(-corner));
            self.keep_if_nearest(Hit { is_slope: true, ..self.flat_hit(party, surface, across) });
        } else {
            let underside = corner.y + 1.0;
            self.keep_if_nearest(self.flat_hit(party, underside, across));
        }
    }

    fn test_slope_across(&mut self, tile: Point, slope: Slope) {
        let party = Party::Tile(tile);
        let corner = tile.to_vec2();
        let across = Interval { start: corner.y, end: corner.y + 1.0 };
        let direction = self.distance.signum();

        // These are measured from the tile's corner.
        let feet = self.bounds.max.y - corner.y;
        let front = self.front - corner.x;
        let near_edge = if self.is_forward() { 0.0 } else { 1.0 };
        let depth_of_feet_at = |x: f32| feet - slope.surface_at(x);

        // Where the tile's edge is higher than the feet, it is a wall like any other.
        let is_edge_ahead = (near_edge - front) * direction >= -MAX_PENETRATION;
        if is_edge_ahead && depth_of_feet_at(near_edge) > SKIN {
            self.keep_if_nearest(self.flat_hit(party, corner.x + near_edge, across));
            return;
        }

        let rise = slope.right - slope.left;
        let goes_uphill = rise * self.distance > 0.0;
        if goes_uphill && depth_of_feet_at(front + self.distance) > SKIN / 4.0 {
            let meeting = (1.0 - feet - slope.left) / rise;
            // The box does reach the slope, so the gap is kept shorter than the move in spite of any rounding error.
            let gap = ((meeting - front) * direction).clamp(0.0, self.distance.abs() * 0.999);
            if self.hit.is_none_or(|nearest| gap < nearest.gap) {
                let face = self.front + gap.copysign(self.distance);
                self.hit = Some(Hit { party, face, gap, across, is_slope: true });
            }
        }
    }

    /// Whether the move is to the right or down.
    #[inline]
    fn is_forward(&self) -> bool {
        self.distance > 0.0
    }

    #[inline]
    fn flat_hit(&self, party: Party, face: f32, across: Interval) -> Hit {
        let gap = (face - self.front) * self.distance.signum();
        Hit { party, face, gap, across, is_slope: false }
    }

    /// Keeps `hit` if it is the nearest in the way so far. A tie goes to the obstacle that the box touches more of.
    #[inline]
    fn keep_if_nearest(&mut self, hit: Hit) {
        let max_penetration = if hit.is_slope { MAX_SLOPE_PENETRATION } else { MAX_PENETRATION };
        let is_in_way = self.distance != 0.0 && (-max_penetration..=self.distance.abs()).contains(&hit.gap);
        if !is_in_way {
            return;
        }
        let is_nearest = match self.hit {
            None => true,
            Some(nearest) if hit.gap == nearest.gap => {
                let touched = self.touched(hit.across);
                let touched_before = self.touched(nearest.across);
                touched > touched_before
                    || (touched == touched_before && is_later_body(hit.party, nearest.party))
            }
            Some(nearest) => hit.gap < nearest.gap,
        };
        if is_nearest {
            self.hit = Some(hit);
        }
    }

    /// How much of `across` the leading edge would touch.
    #[inline]
    fn touched(&self, across: Interval) -> f32 {
        let axis = self.axis.other();
        across.end.min(self.bounds.max[axis]) - across.start.max(self.bounds.min[axis])
    }
}

/// Decides a full tie between two bodies, so that no result depends on the order in which the broad phase finds them.
fn is_later_body(one: Party, other: Party) -> bool {
    match (one, other) {
        (Party::Body(one), Party::Body(other)) => one.id() > other.id(),
        _ => false,
    }
}

impl Body {
    /// Moves the body by `offset`, across and then down, and stops it at the terrain, however long the move is. It sees no other
    /// bodies, and needs no [`Physics`](crate::Physics).
    #[doc(alias = "move_and_slide")]
    pub fn slide(&mut self, offset: Vec2, terrain: &impl Terrain) {
        self.touching = [None; 4];
        for axis in Axis::BOTH {
            let mut sweep = Sweep::new(self, axis, offset[axis]);
            sweep.test_terrain(terrain);
            self.advance(axis, sweep.distance, sweep.hit);
            if let Some(hit) = sweep.hit {
                self.stop(axis.leading_side(sweep.distance), hit.party);
            }
        }
    }

    /// Moves by `distance`, or up to `hit`.
    #[inline]
    pub(crate) fn advance(&mut self, axis: Axis, distance: f32, hit: Option<Hit>) {
        let moved = match hit {
            None => self.position + distance,
            Some(hit) => {
                // The body is already past the face, and stays put. Backing out would push it into whatever is behind it, and on
                // a slope even tiny retreats would add up.
                let min_gap = if hit.is_slope { 0.0 } else { -SKIN / 8.0 };
                if hit.gap < min_gap {
                    return;
                }
                // Placed from the face, not moved by the gap, so that no error builds up.
                let feet_to_front = if distance > 0.0 { vec2(0.5, 0.0) } else { vec2(-0.5, -1.0) };
                hit.face - feet_to_front * self.size
            }
        };
        self.position = match axis {
            Axis::X => vec2(moved.x, self.position.y),
            Axis::Y => vec2(self.position.x, moved.y),
        };
    }
}
