//! Bodies that push and carry others.

use runegrid_core::{Side, Vec2};
use runegrid_ecs::Entity;

use super::{Solver, Strength};
use crate::axis::Axis;
use crate::bodies::{Bodies, Member};
use crate::body::Body;
use crate::collision::{Collision, Crushed, Party};
use crate::kind::Kind;
use crate::sweep::Hit;
use crate::terrain::{SKIN, Terrain};

/// The maximum number of bodies, side by side, that one move pushes. Any further body stops the move.
const MAX_PUSHED: usize = 16;

impl<T: Terrain> Solver<'_, T> {
    /// Pushes the bodies that a move would `hit`, and returns what is still in the way afterwards.
    pub(super) fn clear_way(
        &mut self,
        member: usize,
        axis: Axis,
        distance: f32,
        strength: Strength,
        mut hit: Option<Hit>,
    ) -> Option<Hit> {
        if strength.chain == 0 {
            return hit;
        }
        let side = axis.leading_side(distance);
        let passed_on = Strength { chain: strength.chain - 1, ..strength };
        let mut last_pushed = None;

        for _ in 0..MAX_PUSHED {
            let Some(Hit { party: Party::Body(entity), gap, .. }) = hit else { break };
            let Some(other) = self.bodies.index_of(entity) else { break };
            let has_not_made_way = last_pushed == Some(entity);
            if has_not_made_way || !gives_way(self.body(other), side, strength) {
                break;
            }

            let overlap = distance.abs() - gap + SKIN / 4.0;
            self.shove(other, axis, overlap.copysign(distance), passed_on);
            self.report_push(member, entity, side);
            last_pushed = Some(entity);
            hit = self.cast(member, axis, distance);
        }
        hit
    }

    /// Moves a body that is pushed. If it is stopped short, and `strength` crushes, that is reported.
    pub(super) fn shove(&mut self, member: usize, axis: Axis, distance: f32, strength: Strength) {
        let start = self.body(member).position[axis];
        let stop = match axis {
            Axis::X => self.walk(member, distance, strength),
            Axis::Y => self.move_along(member, axis, distance, strength),
        };
        let Some(stop) = stop else { return };

        let entity = self.entity(member);
        let moved = (self.body(member).position[axis] - start).abs();
        let fell_short = moved < distance.abs() - SKIN / 2.0;
        let is_reported = self.report.crushed.last().is_some_and(|last| last.entity == entity);
        if strength.crushes() && fell_short && !is_reported {
            self.report.crushed.push(Crushed { entity, against: stop.party });
        }
    }

    pub(super) fn report_push(&mut self, member: usize, pushed: Entity, side: Side) {
        let Member { entity, body, .. } = self.bodies.members[member];
        let other = Party::Body(pushed);
        if body.touching(side) != Some(other) {
            let speed = body.velocity[Axis::towards(side)].abs();
            self.report_once(Collision { entity, other, side, speed, is_new: true });
        }
        self.bodies.pushes.record(entity, pushed);
    }

    /// Takes along what stands on a body that has just moved by `moved`, and what stands on that, up to `chain` deep.
    pub(super) fn carry_riders(&mut self, member: usize, moved: Vec2, chain: u8) {
        // A rise has pushed the riders up already.
        let has_only_risen = moved.x == 0.0 && moved.y <= 0.0;
        if !self.bodies.members[member].has_riders || chain == 0 || has_only_risen {
            return;
        }

        let first = self.bodies.stack.len();
        self.stack_riders(member, moved);
        for index in first..self.bodies.stack.len() {
            let rider = self.bodies.stack[index];
            let start = self.body(rider).position;
            self.walk(rider, moved.x, Strength::NONE);
            self.move_along(rider, Axis::Y, moved.y.max(0.0), Strength::NONE);

            let rider_moved = self.body(rider).position - start;
            self.carry_riders(rider, rider_moved, chain - 1);
        }
        self.bodies.stack.truncate(first);
    }

    /// Puts the riders of `member` on the stack: the foremost first, or each would be stopped by the next.
    fn stack_riders(&mut self, member: usize, moved: Vec2) {
        let Bodies { members, broad_phase, stack, .. } = &mut *self.bodies;
        let carrier = &members[member];
        let bounds = carrier.body.bounds();
        let around_path = bounds.union(bounds.moved(-moved)).grown(Vec2::splat(4.0 * SKIN));

        let first = stack.len();
        let can_ride = |kind: Kind| !kind.is_driven;
        broad_phase.find_near(around_path, stack, can_ride, |other| {
            let body = &members[other].body;
            body.anchor() == Some(Party::Body(carrier.entity)) && !body.is_driven
        });

        let lead = |rider: usize| members[rider].body.position.x * moved.x;
        stack[first..]
            .sort_unstable_by(|&one, &other| lead(other).total_cmp(&lead(one)).then(one.cmp(&other)));
    }
}

/// Whether `body` is pushed by something that meets it with `side`.
fn gives_way(body: &Body, side: Side, strength: Strength) -> bool {
    // Nothing is pushed down by the weight of what stands on it.
    let is_stood_on = side == Side::Bottom && !strength.crushes();
    !body.is_driven && body.is_solid() && body.weight < strength.weight && !is_stood_on
}
