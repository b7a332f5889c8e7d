//! Depenetration: moving a body out of something solid that it has been put in.

use runegrid_core::{Bounds, Vec2, vec2};

use super::Solver;
use crate::bodies::Member;
use crate::collision::Stuck;
use crate::terrain::{SKIN, Terrain};

/// A way out is looked for in steps of this many tiles.
const ESCAPE_STEP: f32 = 0.125;
const MAX_ESCAPE_STEPS: u8 = 16;
/// The directions of escape, in the order in which they are tried.
const ESCAPE_DIRECTIONS: [Vec2; 8] = [
    vec2(0.0, -1.0),
    vec2(-1.0, 0.0),
    vec2(1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, 1.0),
    vec2(1.0, 1.0),
];

impl<T: Terrain> Solver<'_, T> {
    /// Moves a body out of anything solid that it is in, or reports that it is stuck. Returns whether the body is free.
    pub(super) fn unstick(&mut self, member: usize) -> bool {
        if !self.is_inside_solid(member) {
            return true;
        }

        let escape = self.find_escape(member);
        let Member { entity, body, start, .. } = &mut self.bodies.members[member];
        body.position += escape.unwrap_or(Vec2::ZERO);
        body.touching = [None; 4];
        *start = body.position;
        self.bodies.broad_phase.cover(member, body.bounds());

        if escape.is_none() {
            body.velocity = Vec2::ZERO;
            self.report.stuck.push(Stuck(*entity));
        }
        escape.is_some()
    }

    #[inline]
    fn is_inside_solid(&self, member: usize) -> bool {
        let body = self.body(member);
        let bounds = body.bounds();
        let inner = without_skin(bounds);
        let mut is_inside = body.meets_terrain() && self.terrain.blocks(bounds);
        self.visit_solids(member, inner, |obstacle| is_inside |= obstacle.overlaps(inner));
        is_inside
    }

    /// The shortest offset that frees a body, if there is one within reach.
    fn find_escape(&self, member: usize) -> Option<Vec2> {
        let body = self.body(member);
        let bounds = body.bounds();
        let inner = without_skin(bounds);

        // The obstacles are gathered once. Many bodies that were spawned at one point have equal bounds, and count as one.
        let within_reach = bounds.grown(Vec2::splat(ESCAPE_STEP * f32::from(MAX_ESCAPE_STEPS)));
        let mut obstacles = Vec::new();
        self.visit_solids(member, within_reach, |obstacle| obstacles.push(obstacle));
        obstacles.dedup();

        for steps in 1..=MAX_ESCAPE_STEPS {
            for direction in ESCAPE_DIRECTIONS {
                let offset = direction * f32::from(steps) * ESCAPE_STEP;
                let is_blocked = obstacles.iter().any(|obstacle| obstacle.overlaps(inner.moved(offset)))
                    || (body.meets_terrain() && self.terrain.blocks(bounds.moved(offset)));
                if !is_blocked {
                    return Some(offset);
                }
            }
        }
        None
    }

    /// Calls `visit` with the bounds of each solid body near `region` that can stop `member`.
    fn visit_solids(&self, member: usize, region: Bounds, mut visit: impl FnMut(Bounds)) {
        self.visit_obstacles(member, region, |other| {
            if other.body.is_solid() {
                visit(other.body.bounds());
            }
        });
    }
}

/// The part of a body that no other may overlap.
#[inline]
fn without_skin(bounds: Bounds) -> Bounds {
    bounds.grown(Vec2::splat(-1.25 * SKIN))
}
