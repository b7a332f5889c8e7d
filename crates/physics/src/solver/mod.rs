//! Moving the bodies of a step among the tiles and each other.
//!
//! Everything here is built from [`Solver::move_along`], which sweeps one body along one axis.

mod platform;
mod push;
mod travel;
mod unstick;

use runegrid_core::{Bounds, Vec2};
use runegrid_ecs::Entity;

use crate::axis::Axis;
use crate::bodies::{Bodies, Member};
use crate::body::{Body, Solidity};
use crate::collision::{Collision, Party, Report};
use crate::sweep::{Hit, MAX_MOVE, Sweep};
use crate::terrain::Terrain;

/// The longest chain of bodies that one move can affect, each pushed or carried by the one before.
const MAX_CHAIN: u8 = 32;

/// How many tiles a [`Clearing`] reaches beyond a body's straight move, for gravity and for keeping to the ground.
const CLEARING_MARGIN: f32 = 0.25;

/// Moves the bodies of one step. Its methods take a body as `member`, an index into [`Bodies::members`].
pub(crate) struct Solver<'a, T> {
    pub(crate) bodies: &'a mut Bodies,
    pub(crate) report: &'a mut Report,
    pub(crate) terrain: &'a T,
    /// Most bodies have no other near them, and one query that shows that saves one for each part of their move.
    pub(crate) clearing: Option<Clearing>,
}

/// An area that holds nothing which could stop `member`, for as long as no other body moves.
#[derive(Clone, Copy)]
pub(crate) struct Clearing {
    member: usize,
    area: Bounds,
}

/// How hard a body is moved.
#[derive(Clone, Copy)]
struct Strength {
    /// The move pushes bodies that weigh less than this.
    weight: f32,
    /// Through how many more bodies the push may be passed on.
    chain: u8,
}

impl Strength {
    /// A move that pushes nothing.
    const NONE: Self = Self { weight: 0.0, chain: 0 };
    /// A move that pushes anything, but gives up where a body cannot make way.
    const HARMLESS: Self = Self::of(f32::MAX);
    /// A move that pushes anything, and crushes a body that cannot make way.
    const CRUSHING: Self = Self::of(f32::INFINITY);

    const fn of(weight: f32) -> Self {
        Self { weight, chain: MAX_CHAIN }
    }

    fn crushes(self) -> bool {
        self.weight == Self::CRUSHING.weight
    }
}

impl<T: Terrain> Solver<'_, T> {
    /// Moves the platforms first, so that the other bodies meet them where they end up.
    pub(crate) fn move_all(&mut self, gravity: f32, fall_limit: f32, seconds: f32) {
        let count = self.bodies.members.len();
        for member in 0..count {
            let body = self.body(member);
            if body.is_driven {
                self.move_platform(member, body.velocity * seconds);
            }
        }

        for member in 0..count {
            if self.body(member).is_driven {
                continue;
            }
            self.look_for_clearing(member, seconds);
            let is_free = self.unstick(member);
            if !is_free {
                continue;
            }

            let body = self.body_mut(member);
            let Body { position: old_position, velocity: old_velocity, .. } = *body;
            body.accelerate(gravity, fall_limit, seconds);
            // The mean speed over the step makes a jump as high as its formula says.
            let offset = (old_velocity / 2.0 + body.velocity / 2.0) * seconds;
            self.travel(member, offset);

            let moved = self.body(member).position - old_position;
            self.carry_riders(member, moved, MAX_CHAIN);
        }
    }

    #[inline(always)]
    fn look_for_clearing(&mut self, member: usize, seconds: f32) {
        self.clearing = None;
        if self.bodies.broad_phase.is_empty() {
            return;
        }
        let body = self.body(member);
        let reach = (body.velocity.abs() * seconds + CLEARING_MARGIN).min(Vec2::ONE);
        let area = body.bounds().grown(reach);
        let mut is_clear = true;
        self.visit_obstacles(member, area, |other| is_clear &= !other.body.bounds().overlaps(area));
        if is_clear {
            self.clearing = Some(Clearing { member, area });
        }
    }

    fn entity(&self, member: usize) -> Entity {
        self.bodies.members[member].entity
    }

    fn body(&self, member: usize) -> &Body {
        &self.bodies.members[member].body
    }

    fn body_mut(&mut self, member: usize) -> &mut Body {
        &mut self.bodies.members[member].body
    }

    /// Moves a body along one axis, pushing what `strength` allows. Returns what stopped the move.
    #[inline(always)]
    fn move_along(&mut self, member: usize, axis: Axis, distance: f32, strength: Strength) -> Option<Hit> {
        let mut hit = self.cast(member, axis, distance);
        if let Some(Hit { party: Party::Body(_), .. }) = hit {
            hit = self.clear_way(member, axis, distance, strength, hit);
        }
        self.advance(member, axis, distance, hit);
        hit
    }

    /// Finds what is in the way of a move, without making the move.
    #[inline]
    fn cast(&self, member: usize, axis: Axis, distance: f32) -> Option<Hit> {
        // Each axis is compiled by itself, which keeps the coordinates in registers.
        match axis {
            Axis::X => self.cast_along::<{ Axis::X as usize }>(member, distance),
            Axis::Y => self.cast_along::<{ Axis::Y as usize }>(member, distance),
        }
    }

    fn cast_along<const AXIS: usize>(&self, member: usize, distance: f32) -> Option<Hit> {
        let body = self.body(member);
        let mut sweep = Sweep::new(body, Axis::BOTH[AXIS], distance);
        if body.meets_terrain() {
            sweep.test_terrain(self.terrain);
        }
        self.visit_obstacles(member, sweep.region, |other| {
            if other.body.solidity == Solidity::OneWay {
                sweep.test_one_way(Party::Body(other.entity), other.body.bounds());
            } else {
                sweep.test_solid(Party::Body(other.entity), other.body.bounds());
            }
        });
        sweep.hit
    }

    /// Calls `visit` with each body near `region` that can stop `member`.
    #[inline(always)]
    fn visit_obstacles(&self, member: usize, region: Bounds, mut visit: impl FnMut(&Member)) {
        if let Some(Clearing { member: cleared, area }) = self.clearing
            && cleared == member
            && area.union(region) == area
        {
            return;
        }
        let kind = self.body(member).kind();
        let can_stop = |other| kind.can_be_stopped_by(other);
        self.bodies.broad_phase.visit_near(region, can_stop, |index| {
            let other = &self.bodies.members[index];
            if index != member && can_stop(other.body.kind()) {
                visit(other);
            }
        });
    }

    /// Makes a move that has been cast: by `distance`, or up to `hit`.
    #[inline(always)]
    fn advance(&mut self, member: usize, axis: Axis, distance: f32, hit: Option<Hit>) {
        self.clearing = self.clearing.filter(|clearing| clearing.member == member);
        let body = &mut self.bodies.members[member].body;
        let before = body.position[axis];
        body.advance(axis, distance.clamp(-MAX_MOVE, MAX_MOVE), hit);
        if body.position[axis] != before {
            self.bodies.broad_phase.cover(member, body.bounds());
        }
    }

    /// Reports `collision` for both parties, unless it has been reported already: either this body stopped the other, or one of
    /// them is pushing the other.
    fn report_once(&mut self, collision: Collision) {
        if let Party::Body(other) = collision.other {
            let stopped_other = self.bodies.body_of(other).is_some_and(|body| {
                body.touching(collision.side.opposite()) == Some(Party::Body(collision.entity))
            });
            if stopped_other || self.bodies.pushes.is_between(collision.entity, other) {
                return;
            }
        }
        self.report.add_for_both(collision);
    }
}
