//! Bodies that push and carry others.

use runegrid_core::{Bounds, Side, Vec2};

use crate::body::{Solidity, side_of};
use crate::contact::{Collision, Crushed, Party};
use crate::crowd::{Crowd, Member, Might};
use crate::sweep::{Hit, Sweep};
use crate::terrain::{SKIN, Terrain};

/// One move pushes no more bodies side by side than this. The rest stop it.
const MAX_PUSHED: usize = 16;

impl<T: Terrain> Crowd<'_, T> {
    /// Moves along one axis, pushing what `might` allows. It gives what stopped it.
    #[inline(always)]
    pub(crate) fn go(&mut self, member: usize, axis: usize, distance: f32, might: Might) -> Option<Hit> {
        let hit = match self.cast(member, axis, distance) {
            hit @ Some(Hit { party: Party::Body(_), .. }) => {
                self.clear_way(member, axis, distance, might, hit)
            }
            hit => hit,
        };
        self.place(member, axis, distance, hit);
        hit
    }

    /// Pushes the bodies that a move would `hit`, and gives what is in the way then.
    fn clear_way(
        &mut self,
        member: usize,
        axis: usize,
        distance: f32,
        might: Might,
        mut hit: Option<Hit>,
    ) -> Option<Hit> {
        let mut last = None;
        for _ in 0..if might.reach > 0 { MAX_PUSHED } else { 0 } {
            let Some(Hit { party: party @ Party::Body(entity), gap, .. }) = hit else { break };
            let gives_way = |other: &usize| {
                let body = &self.all.members[*other].body;
                // Nothing is pushed down by the weight of what stands on it.
                !body.is_driven
                    && body.solidity == Solidity::Solid
                    && body.weight < might.weight
                    && (axis == 0 || distance < 0.0 || might.weight == f32::INFINITY)
            };
            let Some(other) =
                self.all.place_of(entity).filter(gives_way).filter(|_| last.replace(party) != Some(party))
            else {
                break;
            };
            self.shove(
                other,
                axis,
                (distance.abs() - gap + SKIN / 4.0).copysign(distance),
                Might { reach: might.reach - 1, ..might },
            );
            self.push_news(member, entity, side_of(axis, distance));
            hit = self.cast(member, axis, distance);
        }
        hit
    }

    /// Moves a body that is pushed. What nothing can resist crushes it if it is stopped.
    fn shove(&mut self, member: usize, axis: usize, distance: f32, might: Might) {
        let before = self.body(member).position[axis];
        let stop = if axis == 0 {
            self.walk(member, distance, might)
        } else {
            self.go(member, axis, distance, might)
        };
        let (entity, moved) =
            (self.all.members[member].entity, (self.body(member).position[axis] - before).abs());
        if let Some(hit) =
            stop.filter(|_| might.weight == f32::INFINITY && moved < distance.abs() - SKIN / 2.0)
            && self.news.crushed.last().is_none_or(|last| last.entity != entity)
        {
            self.news.crushed.push(Crushed { entity, against: hit.party });
        }
    }

    /// Moves a platform by `offset`, with all that is on it or in its way.
    pub(crate) fn drive(&mut self, member: usize, offset: Vec2) {
        for axis in (0..2).filter(|&axis| offset[axis] != 0.0) {
            let (Member { entity, body, .. }, mut distance) = (self.all.members[member], offset[axis]);
            let is_solid = body.solidity == Solidity::Solid;
            let sweep_at = |bounds: Bounds| {
                let mut sweep = Sweep::new(&body, axis, offset[axis]);
                sweep.shape(Party::Body(entity), bounds, false);
                sweep.hit
            };
            let (start, members) = (self.all.stack.len(), &self.all.members);
            let is_in_way = |other: usize| {
                let own = &members[other].body;
                let is_caught = is_solid || (axis == 1 && distance < 0.0 && !own.drops_through);
                is_caught && !own.is_driven && own.yields_to(&body) && sweep_at(own.bounds()).is_some()
            };
            self.all.index.collect(Sweep::new(&body, axis, distance).region, &mut self.all.stack, is_in_way);
            for place in start..self.all.stack.len() {
                let other = self.all.stack[place];
                let Some(hit) = sweep_at(self.body(other).bounds()).filter(|hit| hit.gap < distance.abs())
                else {
                    continue;
                };
                self.shove(
                    other,
                    axis,
                    (distance.abs() - hit.gap).copysign(distance),
                    Might::of(if is_solid { f32::INFINITY } else { f32::MAX }),
                );
                let (side, pushed) = (side_of(axis, distance), self.all.members[other].entity);
                if side != Side::Top {
                    self.push_news(member, pushed, side);
                }
            }
            // It stops at whatever has not made way, so that nothing ends up inside it.
            for place in start..if is_solid { self.all.stack.len() } else { start } {
                let bounds = self.all.members[self.all.stack[place]].body.bounds();
                let is_short = |hit: &Hit| hit.gap < distance.abs() - SKIN / 2.0;
                distance = sweep_at(bounds)
                    .filter(is_short)
                    .map_or(distance, |hit| hit.gap.max(0.0).copysign(distance));
            }
            self.all.stack.truncate(start);
            self.place(member, axis, distance, None);
            let moved = self.body(member).position - body.position;
            self.carry(member, moved, 32);
        }
    }

    fn push_news(&mut self, member: usize, pushed: runegrid_ecs::Entity, side: Side) {
        let Member { entity, body, .. } = self.all.members[member];
        if body.touching(side) != Some(Party::Body(pushed)) {
            let speed = body.velocity[usize::from(matches!(side, Side::Top | Side::Bottom))].abs();
            self.tell(Collision { entity, other: Party::Body(pushed), side, speed, is_new: true });
        }
        self.all.pushes[1].insert([entity, pushed]);
    }

    /// Takes along what stands on a body that has just moved by `moved`. A rise has pushed that up already.
    pub(crate) fn carry(&mut self, member: usize, moved: Vec2, reach: u8) {
        if !self.all.members[member].has_riders || reach == 0 || (moved.x == 0.0 && moved.y <= 0.0) {
            return;
        }
        let Member { entity, body, .. } = self.all.members[member];
        let (start, members) = (self.all.stack.len(), &self.all.members);
        let was = body.bounds().union(body.bounds().moved(-moved)).grown(Vec2::splat(4.0 * SKIN));
        self.all.index.collect(was, &mut self.all.stack, |other| {
            members[other].body.anchor() == Some(Party::Body(entity)) && !members[other].body.is_driven
        });
        // The foremost first, or each would be stopped by the next.
        self.all.stack[start..].sort_unstable_by(|&one, &other| {
            (members[other].body.position.x * moved.x)
                .total_cmp(&(members[one].body.position.x * moved.x))
                .then(one.cmp(&other))
        });
        for place in start..self.all.stack.len() {
            let rider = self.all.stack[place];
            let before = self.body(rider).position;
            self.walk(rider, moved.x, Might::NONE);
            self.go(rider, 1, moved.y.max(0.0), Might::NONE);
            let moved = self.body(rider).position - before;
            self.carry(rider, moved, reach - 1);
        }
        self.all.stack.truncate(start);
    }
}
