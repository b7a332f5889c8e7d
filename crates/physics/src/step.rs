//! One step of all the bodies of a world.

use std::sync::OnceLock;

use runegrid_core::{Bounds, Point, Vec2, vec2};
use runegrid_ecs::{Entity, Inactive, Position, World};

use crate::bodies::Bodies;
use crate::body::{Body, Solidity};
use crate::broad_phase::BroadPhase;
use crate::collision::{Collision, Crushed, Party, Report, Stuck};
use crate::controller::Controller;
use crate::kind::Kind;
use crate::layers::CollisionLayers;
use crate::route::Route;
use crate::sensors::Overlaps;
use crate::solver::Solver;
use crate::terrain::{Footing, SKIN, Terrain, is_slope};
use crate::validate::PhysicsError;

/// The simulation that moves each [`Body`] of a world: its gravity, and what its last step found.
///
/// Call [`step`](Self::step) once a tick, and then read [`collisions`](Self::collisions), [`crushed`](Self::crushed) and
/// [`stuck`](Self::stuck), which the next step replaces. `platforming::install` does that for you, with a `Physics` that it
/// keeps in `cx.resources`.
///
/// Keep one `Physics` for each world, since it remembers which bodies overlapped. The same inputs always give the same result.
///
/// ```
/// use runegrid::physics::Footing;
/// use runegrid::prelude::*;
///
/// let floor = |tile: Point| if tile.y >= 5 { Footing::BLOCK } else { Footing::Open };
/// let mut world = World::new();
/// let barrel = world.spawn((Body::new(vec2(0.5, 0.0), Vec2::ONE),));
///
/// let mut physics = Physics::default();
/// physics.gravity = 30.0;
/// for _ in 0..60 {
///     physics.step(&mut world, &floor, 1.0 / 60.0)?;
/// }
/// assert_eq!(world.get::<&Body>(barrel)?.anchor(), Some(Party::Tile(Point::new(0, 5))));
///
/// let caught_in_blast = physics.neighbours(vec2(2.0, 4.5), 3.0, CollisionLayers::ALL);
/// assert_eq!(caught_in_blast, [barrel]);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Physics {
    /// How fast bodies speed up as they fall, in tiles a second, each second. It is 112 by default.
    pub gravity: f32,
    /// The fastest fall, in tiles a second. It is 20 by default, and does not hold back a body that gravity does not pull.
    #[doc(alias = "terminal_velocity", alias = "max_fall_speed")]
    pub fall_limit: f32,
    bodies: Bodies,
    overlaps: Overlaps,
    report: Report,
    /// Made on demand for [`neighbours`](Self::neighbours), if the step itself had no use for one.
    lazy_broad_phase: OnceLock<BroadPhase>,
}

impl Default for Physics {
    fn default() -> Self {
        Self::new(112.0, 20.0)
    }
}

impl Physics {
    /// Makes a simulation with this [`gravity`](Self::gravity) and [`fall_limit`](Self::fall_limit).
    pub fn new(gravity: f32, fall_limit: f32) -> Self {
        Self {
            gravity,
            fall_limit,
            bodies: Bodies::default(),
            overlaps: Overlaps::default(),
            report: Report::default(),
            lazy_broad_phase: OnceLock::new(),
        }
    }

    /// Lets `seconds` pass for every active [`Body`] in `world`, with its [`Controller`] or [`Route`].
    ///
    /// Driven bodies move first, and then the rest, each in the order of their ids. A step of 0 seconds moves nothing.
    ///
    /// # Errors
    ///
    /// - [`PhysicsError::Parameters`] if `seconds` is negative or not finite, the gravity is not finite, or the fall limit is
    ///   NaN. Nothing has moved.
    /// - [`PhysicsError::Body`] if a body, its controller or its route has a number that is not finite, or a size or weight
    ///   that is out of range. All the other bodies have moved, so the game may go on.
    pub fn step(
        &mut self,
        world: &mut World,
        terrain: &impl Terrain,
        seconds: f32,
    ) -> Result<(), PhysicsError> {
        self.report.clear();
        if seconds == 0.0 {
            return Ok(());
        }
        if seconds < 0.0 || !seconds.is_finite() || !self.gravity.is_finite() || self.fall_limit.is_nan() {
            return Err(PhysicsError::Parameters);
        }

        self.steer(world, terrain, seconds);
        // One bad body must not stop the others, so its error waits until the end.
        let result = self.bodies.gather(world);
        self.lazy_broad_phase = OnceLock::new();

        let mut solver =
            Solver { bodies: &mut self.bodies, report: &mut self.report, terrain, clearing: None };
        solver.move_all(self.gravity, self.fall_limit, seconds);
        self.overlaps.detect(&mut self.bodies, seconds, &mut self.report);
        self.write_back(world, terrain);
        result
    }

    /// What bodies met in the last step.
    pub fn collisions(&self) -> &[Collision] {
        &self.report.collisions
    }

    /// The bodies that platforms crushed in the last step.
    pub fn crushed(&self) -> &[Crushed] {
        &self.report.crushed
    }

    /// The bodies that the last step found inside something, and could not move out.
    pub fn stuck(&self) -> &[Stuck] {
        &self.report.stuck
    }

    /// The bodies on `layers` that had some part within `radius` of `center` after the last step, nearest first. The cost depends
    /// on the number of bodies nearby, and not on the total.
    #[doc(alias = "neighbors", alias = "overlap_circle")]
    pub fn neighbours(&self, center: Vec2, radius: f32, layers: CollisionLayers) -> Vec<Entity> {
        if !center.is_finite() || radius.is_nan() || radius < 0.0 {
            return Vec::new();
        }
        let members = &self.bodies.members;
        let distance_to = |index: usize| {
            let bounds = members[index].body.bounds();
            let nearest_point = center.max(bounds.min).min(bounds.max);
            center.distance(nearest_point)
        };
        let is_wanted =
            |index: usize| members[index].body.layers.intersects(layers) && distance_to(index) <= radius;

        let around_circle = Bounds::at(center, Vec2::ZERO).grown(Vec2::splat(radius));
        let mut found = Vec::new();
        let is_wanted_kind = |kind: Kind| kind.layers.intersects(layers);
        self.broad_phase().find_near(around_circle, &mut found, is_wanted_kind, is_wanted);
        found.sort_by(|&one, &other| distance_to(one).total_cmp(&distance_to(other)));
        found.into_iter().map(|index| members[index].entity).collect()
    }

    fn broad_phase(&self) -> &BroadPhase {
        if !self.bodies.broad_phase.is_empty() {
            return &self.bodies.broad_phase;
        }
        self.lazy_broad_phase.get_or_init(|| {
            let mut broad_phase = BroadPhase::default();
            broad_phase.fill(self.bodies.members.len(), |index| &self.bodies.members[index].body);
            broad_phase
        })
    }

    /// Lets controllers and routes set the velocities of their bodies.
    fn steer(&self, world: &mut World, terrain: &impl Terrain, seconds: f32) {
        let is_one_way = |party| match party {
            Party::Tile(tile) => {
                matches!(terrain.footing(tile), Footing::Platform(_) | Footing::Ladder { .. })
            }
            Party::Body(entity) => {
                self.bodies.body_of(entity).is_some_and(|body| body.solidity == Solidity::OneWay)
            }
        };
        for (body, controller) in world.query_mut::<(&mut Body, &mut Controller)>().without::<&Inactive>() {
            controller.steer(body, terrain, is_one_way, self.gravity, seconds);
        }
        for (body, route) in world.query_mut::<(&mut Body, &mut Route)>().without::<&Inactive>() {
            route.steer(body, seconds);
        }
    }

    /// Copies the bodies that have been moved back into the world.
    fn write_back(&self, world: &mut World, terrain: &impl Terrain) {
        for (entity, body, position) in world.query_mut::<(Entity, &mut Body, Option<&mut Position>)>() {
            let Some(moved) = self.bodies.body_of(entity) else { continue };
            *body = *moved;
            body.settled = Some(body.position);
            if let Some(position) = position {
                position.0 = shown_position(body, terrain);
            }
        }
    }
}

/// Where to draw a body's feet. On a slope the box rests on one corner and would seem to float, so it is drawn lower, on the
/// surface.
fn shown_position(body: &Body, terrain: &impl Terrain) -> Vec2 {
    let Some(Party::Tile(anchor)) = body.anchor() else { return body.position };
    let under_feet = Point::containing(body.position + vec2(0.0, SKIN));
    if !is_slope(terrain, anchor) && !is_slope(terrain, under_feet) {
        return body.position;
    }

    // No slope is steeper than one up for one across, so the surface is at most half the body's width down.
    let mut probe = Body::new(body.position, Vec2::splat(4.0 * SKIN));
    probe.slide(vec2(0.0, body.size.x / 2.0 + SKIN), terrain);
    if probe.is_grounded() { probe.position } else { body.position }
}
