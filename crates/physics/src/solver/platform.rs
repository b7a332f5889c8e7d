//! Driven bodies, which go through the terrain and push everything else out of their way.

use std::ops::Range;

use runegrid_core::{Side, Vec2};

use super::{MAX_CHAIN, Solver, Strength};
use crate::axis::Axis;
use crate::bodies::{Bodies, Member};
use crate::body::Body;
use crate::collision::Party;
use crate::kind::Kind;
use crate::sweep::Sweep;
use crate::terrain::{SKIN, Terrain};

/// The move that a platform means to make along one axis.
struct PlatformMove {
    member: usize,
    /// The platform's body before the move.
    platform: Body,
    axis: Axis,
    distance: f32,
}

impl PlatformMove {
    fn sweep(&self) -> Sweep {
        Sweep::new(&self.platform, self.axis, self.distance)
    }

    /// How far ahead `other` is, if it is in the way.
    fn gap_to(&self, other: &Member) -> Option<f32> {
        let mut sweep = self.sweep();
        sweep.test_solid(Party::Body(other.entity), other.body.bounds());
        sweep.hit.map(|hit| hit.gap)
    }

    fn must_push(&self, other: &Member) -> bool {
        // A one-way platform only lifts.
        let is_lifted = self.axis == Axis::Y && self.distance < 0.0 && !other.body.drops_through;
        (self.platform.is_solid() || is_lifted)
            && !other.body.is_driven
            && other.body.can_be_stopped_by(&self.platform)
            && self.gap_to(other).is_some()
    }
}

impl<T: Terrain> Solver<'_, T> {
    /// Moves a platform by `offset`, with all that is on it or in its way.
    pub(super) fn move_platform(&mut self, member: usize, offset: Vec2) {
        for axis in Axis::BOTH {
            if offset[axis] != 0.0 {
                let platform = *self.body(member);
                self.make_platform_move(&PlatformMove { member, platform, axis, distance: offset[axis] });
            }
        }
    }

    fn make_platform_move(&mut self, plan: &PlatformMove) {
        let Bodies { members, broad_phase, stack, .. } = &mut *self.bodies;
        let first = stack.len();
        let can_push = |kind: Kind| !kind.is_driven && kind.can_be_stopped_by(plan.platform.kind());
        broad_phase.find_near(plan.sweep().region, stack, can_push, |other| plan.must_push(&members[other]));
        let in_way = first..stack.len();

        for index in in_way.clone() {
            self.push_out_of_way(plan, self.bodies.stack[index]);
        }
        let distance =
            if plan.platform.is_solid() { self.clear_distance(plan, in_way) } else { plan.distance };
        self.bodies.stack.truncate(first);

        self.advance(plan.member, plan.axis, distance, None);
        let moved = self.body(plan.member).position - plan.platform.position;
        self.carry_riders(plan.member, moved, MAX_CHAIN);
    }

    fn push_out_of_way(&mut self, plan: &PlatformMove, other: usize) {
        // An earlier push may have moved it out of the way already.
        let Some(gap) = plan.gap_to(&self.bodies.members[other]) else { return };
        if gap >= plan.distance.abs() {
            return;
        }

        let strength = if plan.platform.is_solid() { Strength::CRUSHING } else { Strength::HARMLESS };
        let overlap = plan.distance.abs() - gap;
        self.shove(other, plan.axis, overlap.copysign(plan.distance), strength);

        // What is lifted lands on the platform, and reports that itself.
        let side = plan.axis.leading_side(plan.distance);
        if side != Side::Top {
            self.report_push(plan.member, self.entity(other), side);
        }
    }

    /// How far a solid platform can go. It stops at any body that has not made way, so that nothing ends up inside it. `in_way`
    /// is the range of the stack that lists the bodies in its path.
    fn clear_distance(&self, plan: &PlatformMove, in_way: Range<usize>) -> f32 {
        let mut distance = plan.distance;
        for &other in &self.bodies.stack[in_way] {
            if let Some(gap) = plan.gap_to(&self.bodies.members[other])
                && gap < distance.abs() - SKIN / 2.0
            {
                distance = gap.max(0.0).copysign(distance);
            }
        }
        distance
    }
}
