//! Moving one body among the rest. How bodies move each other is in `carry`.

use std::collections::HashSet;

use runegrid_core::{Bounds, Point, Side, Vec2, vec2};
use runegrid_ecs::Entity;

use crate::body::{Body, CollisionLayers, Solidity, side_of};
use crate::contact::{Collision, News, Party, Stuck};
use crate::index::Index;
use crate::sweep::{Hit, LONGEST_MOVE, Sweep};
use crate::terrain::{Footing, SKIN, Terrain};

/// A body in a wall is moved out in steps of this length, as far as this many.
const ESCAPE_STEP: f32 = 0.125;
const ESCAPE_STEPS: u8 = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) entity: Entity,
    pub(crate) body: Body,
    /// Where it was when the step began.
    pub(crate) start: Vec2,
    pub(crate) has_riders: bool,
}

/// The bodies of one step, by their entities' ids, so that the order of the world does not matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub(crate) members: Vec<Member>,
    /// Where each id is among them.
    pub(crate) places: Vec<u32>,
    pub(crate) index: Index,
    /// The layers that have a body which can stop another.
    pub(crate) solid_layers: CollisionLayers,
    /// Lists of members. Calls that nest each keep theirs on top.
    pub(crate) stack: Vec<usize>,
    /// Who pushed whom, in the last step and in this one, so that a push is told once.
    pub(crate) pushes: [HashSet<[Entity; 2]>; 2],
}

impl Bodies {
    pub(crate) fn place_of(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.id() as usize)? as usize;
        self.members.get(place).is_some_and(|member| member.entity == entity).then_some(place)
    }
}

pub(crate) struct Crowd<'a, T> {
    pub(crate) all: &'a mut Bodies,
    pub(crate) news: &'a mut News,
    pub(crate) terrain: &'a T,
}

/// How hard a body is moved: it pushes those that weigh less, through so many more bodies.
#[derive(Clone, Copy)]
pub(crate) struct Might {
    pub(crate) weight: f32,
    pub(crate) reach: u8,
}

impl Might {
    pub(crate) const NONE: Self = Self { weight: 0.0, reach: 0 };

    pub(crate) fn of(weight: f32) -> Self {
        Self { weight, reach: 32 }
    }
}

impl<T: Terrain> Crowd<'_, T> {
    pub(crate) fn body(&mut self, member: usize) -> &mut Body {
        &mut self.all.members[member].body
    }

    /// What is in the way of a move, which is not made.
    #[inline]
    pub(crate) fn cast(&self, member: usize, axis: usize, distance: f32) -> Option<Hit> {
        // Each axis is compiled by itself, which keeps the coordinates in registers.
        if axis == 0 {
            self.cast_along::<0>(member, distance)
        } else {
            self.cast_along::<1>(member, distance)
        }
    }

    fn cast_along<const AXIS: usize>(&self, member: usize, distance: f32) -> Option<Hit> {
        let body = &self.all.members[member].body;
        let mut sweep = Sweep::new(body, AXIS, distance);
        if body.mask.intersects(CollisionLayers::TERRAIN) {
            sweep.terrain(self.terrain);
        }
        if body.mask.intersects(self.all.solid_layers) {
            self.all.index.near(sweep.region, |other| {
                let Member { entity, body: own, .. } = &self.all.members[other];
                if other != member && body.yields_to(own) {
                    sweep.shape(Party::Body(*entity), own.bounds(), own.solidity == Solidity::OneWay);
                }
            });
        }
        sweep.hit
    }

    #[inline(always)]
    pub(crate) fn place(&mut self, member: usize, axis: usize, distance: f32, hit: Option<Hit>) {
        let body = &mut self.all.members[member].body;
        body.advance(axis, distance.clamp(-LONGEST_MOVE, LONGEST_MOVE), hit);
        self.all.index.cover(member, body.bounds());
    }

    fn is_slope(&self, party: Option<Party>) -> bool {
        matches!(party, Some(Party::Tile(tile)) if matches!(self.terrain.footing(tile), Footing::Slope { .. }))
    }

    /// Moves across, up slopes and over small ledges. It gives what stopped it.
    pub(crate) fn walk(&mut self, member: usize, distance: f32, might: Might) -> Option<Hit> {
        let (distance, start) = (distance.clamp(-LONGEST_MOVE, LONGEST_MOVE), self.body(member).position.x);
        let mut hit = self.go(member, 0, distance, might)?;
        // Each round is a step up, across and down again, so that this too is nothing but sweeps.
        loop {
            let Body { position, step_height, velocity, touching, .. } = *self.body(member);
            let (left, ground) =
                ((start + distance - position.x) * distance.signum(), touching[Side::Bottom as usize]);
            let stride = left.min(0.5);
            let ledge = if ground.is_some() && velocity.y >= 0.0 { step_height } else { 0.0 };
            let lift = ledge + if hit.is_slope || self.is_slope(ground) { stride + SKIN } else { 0.0 };
            if left <= 0.0 || lift <= 0.0 {
                return Some(hit);
            }
            self.go(member, 1, -lift, Might::NONE);
            let stop = self.go(member, 0, stride.copysign(distance), Might::NONE);
            let risen = position.y - self.body(member).position.y;
            self.go(member, 1, risen.max(0.0), Might::NONE);
            let gained = (self.body(member).position.x - position.x) * distance.signum();
            hit = match stop {
                Some(stop) if gained < SKIN => return Some(stop),
                Some(stop) => stop,
                None if stride >= left || gained <= 0.0 => return None,
                None => self.go(member, 0, (left - stride).copysign(distance), might)?,
            };
        }
    }

    /// Slips round the corner that has stopped a rise of `distance`, if that is near enough.
    fn nudge(&mut self, member: usize, hit: Hit, distance: f32) -> bool {
        let before = *self.body(member);
        let shifts = [hit.across[0] - before.bounds().max.x, hit.across[1] - before.bounds().min.x];
        for shift in shifts
            .into_iter()
            .filter(|shift| shift.abs() <= before.corner_nudge && shift * before.velocity.x >= 0.0)
        {
            if self.go(member, 0, shift, Might::NONE).is_none() && self.cast(member, 1, distance).is_none() {
                self.place(member, 1, distance, None);
                return true;
            }
            self.body(member).position = before.position;
        }
        false
    }

    /// Makes a body's own move of one step.
    pub(crate) fn travel(&mut self, member: usize, offset: Vec2) {
        let before = *self.body(member);
        let might = Might::of(if before.solidity == Solidity::Sensor { 0.0 } else { before.weight });
        let wall = self.walk(member, offset.x, might);
        let y = self.body(member).position.y;
        let mut level = self.go(member, 1, offset.y, might);
        let mut down = offset.y;
        if offset.y < 0.0 {
            let left = offset.y - (self.body(member).position.y - y);
            level = level.filter(|&hit| !self.nudge(member, hit, left));
        } else if level.is_none() && before.is_grounded() && before.velocity.y > 0.0 {
            // It keeps to ground that falls away under it, and does not bounce down a slope.
            down = (self.body(member).position.x - before.position.x).abs() + before.step_height + SKIN;
            let is_near =
                |hit: &Hit| hit.gap <= before.step_height || hit.is_slope || self.is_slope(before.anchor());
            level = self
                .cast(member, 1, down)
                .filter(is_near)
                .inspect(|&hit| self.place(member, 1, down, Some(hit)));
        }

        self.body(member).touching = [None; 4];
        for (axis, distance, hit) in [(0, offset.x, wall), (1, down, level)] {
            let Some(Hit { party, .. }) = hit else { continue };
            let side = side_of(axis, distance);
            self.body(member).stop(axis, distance, party);
            // Going from one tile of a floor or a wall to the next is no news.
            if before
                .touching(side)
                .is_none_or(|old| old != party && !matches!((old, party), (Party::Tile(_), Party::Tile(_))))
            {
                let (entity, speed) = (self.all.members[member].entity, before.velocity[axis].abs());
                self.tell(Collision { entity, other: party, side, speed, is_new: true });
            }
        }
    }

    /// Tells both parties, unless they know: the other was stopped by this one, or one of them is pushing.
    pub(crate) fn tell(&mut self, collision: Collision) {
        let Collision { entity, other, side, .. } = collision;
        let is_known = |other: Entity| {
            self.all.place_of(other).is_some_and(|other| {
                self.all.members[other].body.touching(side.opposite()) == Some(Party::Body(entity))
            }) || self
                .all
                .pushes
                .iter()
                .any(|pairs| pairs.contains(&[entity, other]) || pairs.contains(&[other, entity]))
        };
        if !matches!(other, Party::Body(other) if is_known(other)) {
            self.news.collisions.extend(collision.both());
        }
    }

    /// Calls `each` with the bounds of the solid bodies near `region` that stop `member`.
    fn obstacles(&self, member: usize, region: Bounds, mut each: impl FnMut(Bounds)) {
        let body = &self.all.members[member].body;
        if body.mask.intersects(self.all.solid_layers) {
            self.all.index.near(region, |other| {
                let own = &self.all.members[other].body;
                if other != member && own.solidity == Solidity::Solid && body.yields_to(own) {
                    each(own.bounds());
                }
            });
        }
    }

    /// Moves a body out of anything solid that it has been put in, and says whether it is free.
    pub(crate) fn free(&mut self, member: usize) -> bool {
        let bounds = self.body(member).bounds();
        let meets_terrain = self.body(member).mask.intersects(CollisionLayers::TERRAIN);
        let inner = bounds.grown(Vec2::splat(-1.25 * SKIN));
        let mut is_blocked = meets_terrain && self.terrain.blocks(bounds);
        self.obstacles(member, inner, |other| is_blocked |= other.overlaps(inner));
        if !is_blocked {
            return true;
        }
        // They are gathered once, and those of a heap that was spawned at one point count as one.
        let mut others = Vec::new();
        self.obstacles(member, bounds.grown(Vec2::splat(ESCAPE_STEP * f32::from(ESCAPE_STEPS))), |other| {
            others.push(other)
        });
        others.dedup();
        let is_free = |&offset: &Vec2| {
            !(others.iter().any(|other| other.overlaps(inner.moved(offset)))
                || (meets_terrain && self.terrain.blocks(bounds.moved(offset))))
        };
        let ways = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
            .map(|way| Point::from(way).to_vec2());
        let mut offsets =
            (1..=ESCAPE_STEPS).flat_map(|steps| ways.map(|way| way * f32::from(steps) * ESCAPE_STEP));
        let found = offsets.find(is_free);
        let Member { entity, body, start, .. } = &mut self.all.members[member];
        (body.position, body.touching) = (body.position + found.unwrap_or(Vec2::ZERO), [None; 4]);
        *start = body.position;
        if found.is_none() {
            body.velocity = Vec2::ZERO;
            self.news.stuck.push(Stuck(*entity));
        }
        self.all.index.cover(member, body.bounds());
        found.is_some()
    }
}

/// Where a body's feet look to be. On a slope it stands on its corner, and would seem to float.
pub(crate) fn footprint(body: &Body, terrain: &impl Terrain) -> Vec2 {
    let Some(Party::Tile(anchor)) = body.anchor() else { return body.position };
    let is_slope = |tile| matches!(terrain.footing(tile), Footing::Slope { .. });
    if !is_slope(anchor) && !is_slope(Point::containing(body.position + vec2(0.0, SKIN))) {
        return body.position;
    }
    let mut probe = Body::new(body.position, Vec2::splat(4.0 * SKIN));
    probe.slide(vec2(0.0, body.size.x / 2.0 + SKIN), terrain);
    if probe.is_grounded() { probe.position } else { body.position }
}
