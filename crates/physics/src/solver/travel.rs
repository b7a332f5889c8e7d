//! A body's own move: over ledges, up and down slopes, and round the corners of ceilings.

use runegrid_core::{Side, Vec2};

use super::{Solver, Strength};
use crate::axis::Axis;
use crate::body::Body;
use crate::collision::{Collision, Party};
use crate::sweep::{Hit, MAX_MOVE};
use crate::terrain::{SKIN, Terrain, is_slope};

/// The longest stride up a slope or over a ledge, in tiles.
const MAX_STRIDE: f32 = 0.5;

/// A side of a body has run into something.
#[derive(Clone, Copy)]
struct Stop {
    side: Side,
    party: Party,
}

impl Stop {
    #[inline]
    fn new(axis: Axis, distance: f32, hit: Hit) -> Self {
        Self { side: axis.leading_side(distance), party: hit.party }
    }
}

impl<T: Terrain> Solver<'_, T> {
    /// Makes a body's own move of one step: across, and then up or down.
    pub(super) fn travel(&mut self, member: usize, offset: Vec2) {
        let before = *self.body(member);
        let strength = Strength::of(if before.is_sensor() { 0.0 } else { before.weight });

        let wall = self.walk(member, offset.x, strength);
        let floor_or_ceiling = self.rise_or_fall(member, offset.y, strength, &before);

        self.body_mut(member).touching = [None; 4];
        if let Some(hit) = wall {
            self.stop(member, Stop::new(Axis::X, offset.x, hit), &before);
        }
        if let Some(stop) = floor_or_ceiling {
            self.stop(member, stop, &before);
        }
    }

    /// Moves a body horizontally, climbing slopes and small ledges. Returns what stopped the move.
    pub(super) fn walk(&mut self, member: usize, distance: f32, strength: Strength) -> Option<Hit> {
        let distance = distance.clamp(-MAX_MOVE, MAX_MOVE);
        let target_x = self.body(member).position.x + distance;
        let mut hit = self.move_along(member, Axis::X, distance, strength)?;

        loop {
            let old_x = self.body(member).position.x;
            let remaining = (target_x - old_x) * distance.signum();
            let stride = remaining.min(MAX_STRIDE);
            let lift = self.lift_for_stride(member, stride, hit);
            if remaining <= 0.0 || lift <= 0.0 {
                return Some(hit);
            }

            let stop = self.step_over(member, lift, stride.copysign(distance));
            let gained = (self.body(member).position.x - old_x) * distance.signum();
            hit = match stop {
                Some(stop) if gained < SKIN => return Some(stop),
                Some(stop) => stop,
                None if stride >= remaining || gained <= 0.0 => return None,
                None => {
                    self.move_along(member, Axis::X, (remaining - stride).copysign(distance), strength)?
                }
            };
        }
    }

    /// How high a body may be lifted to take a stride past `hit`.
    #[inline]
    fn lift_for_stride(&self, member: usize, stride: f32, hit: Hit) -> f32 {
        let body = self.body(member);
        let is_walking = body.is_grounded() && body.velocity.y >= 0.0;
        let for_ledge = if is_walking { body.step_height } else { 0.0 };
        // No slope is steeper than one up for one across.
        let for_slope = if hit.is_slope || self.stands_on_slope(body) { stride + SKIN } else { 0.0 };
        for_ledge + for_slope
    }

    /// Moves a body up, across and down again. Each part is a sweep, so the body cannot enter anything. Returns what stopped the
    /// move across.
    #[inline]
    fn step_over(&mut self, member: usize, lift: f32, distance: f32) -> Option<Hit> {
        let old_y = self.body(member).position.y;
        self.move_along(member, Axis::Y, -lift, Strength::NONE);
        let stop = self.move_along(member, Axis::X, distance, Strength::NONE);
        let risen = old_y - self.body(member).position.y;
        self.move_along(member, Axis::Y, risen.max(0.0), Strength::NONE);
        stop
    }

    #[inline(always)]
    fn rise_or_fall(
        &mut self,
        member: usize,
        distance: f32,
        strength: Strength,
        before: &Body,
    ) -> Option<Stop> {
        let old_y = self.body(member).position.y;
        let hit = self.move_along(member, Axis::Y, distance, strength);

        if distance < 0.0 {
            let ceiling = hit?;
            let remaining = distance - (self.body(member).position.y - old_y);
            let has_passed = self.slip_round_corner(member, ceiling, remaining);
            return if has_passed { None } else { Some(Stop::new(Axis::Y, distance, ceiling)) };
        }
        match hit {
            Some(floor) => Some(Stop::new(Axis::Y, distance, floor)),
            None if before.is_grounded() && before.velocity.y > 0.0 => self.snap_to_ground(member, before),
            None => None,
        }
    }

    /// Slips round the corner of `ceiling` and rises by `distance`, if the corner is near enough. Returns whether the body got
    /// past.
    fn slip_round_corner(&mut self, member: usize, ceiling: Hit, distance: f32) -> bool {
        let before = *self.body(member);
        let to_pass_left = ceiling.across.start - before.bounds().max.x;
        let to_pass_right = ceiling.across.end - before.bounds().min.x;

        for shift in [to_pass_left, to_pass_right] {
            let is_near = shift.abs() <= before.corner_nudge;
            let suits_velocity = shift * before.velocity.x >= 0.0;
            if is_near && suits_velocity {
                let wall = self.move_along(member, Axis::X, shift, Strength::NONE);
                if wall.is_none() && self.cast(member, Axis::Y, distance).is_none() {
                    self.advance(member, Axis::Y, distance, None);
                    return true;
                }
                self.body_mut(member).position = before.position;
            }
        }
        false
    }

    /// Keeps a body on ground that falls away under it, so that it does not bounce down a slope.
    #[inline]
    fn snap_to_ground(&mut self, member: usize, before: &Body) -> Option<Stop> {
        let walked = (self.body(member).position.x - before.position.x).abs();
        let max_drop = walked + before.step_height + SKIN;
        let ground = self.cast(member, Axis::Y, max_drop)?;

        let is_walked_down =
            ground.gap <= before.step_height || ground.is_slope || self.stands_on_slope(before);
        if !is_walked_down {
            return None;
        }
        self.advance(member, Axis::Y, max_drop, Some(ground));
        Some(Stop::new(Axis::Y, max_drop, ground))
    }

    /// Stops a body, and reports the collision if it is new.
    #[inline(always)]
    fn stop(&mut self, member: usize, Stop { side, party }: Stop, before: &Body) {
        self.body_mut(member).stop(side, party);

        let is_new = match (before.touching(side), party) {
            // Going from one tile of a floor or a wall to the next is not a new collision.
            (Some(Party::Tile(_)), Party::Tile(_)) => false,
            (old, new) => old != Some(new),
        };
        if is_new {
            let speed = before.velocity[Axis::towards(side)].abs();
            self.report_once(Collision { entity: self.entity(member), other: party, side, speed, is_new });
        }
    }

    fn stands_on_slope(&self, body: &Body) -> bool {
        matches!(body.anchor(), Some(Party::Tile(tile)) if is_slope(self.terrain, tile))
    }
}
