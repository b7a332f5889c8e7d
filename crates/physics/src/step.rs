//! One step of all the bodies of a world.

use std::sync::OnceLock;

use runegrid_core::{Bounds, Vec2};
use runegrid_ecs::{Entity, Inactive, Position, World};

use crate::body::{Body, CollisionLayers, Solidity};
use crate::contact::{Collision, Crushed, News, Party, Stuck};
use crate::controller::Controller;
use crate::crowd::{Bodies, Crowd, Member, footprint};
use crate::index::Index;
use crate::route::Route;
use crate::sensors::Overlaps;
use crate::terrain::{Footing, Terrain};

/// A step was given something that is not a usable number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PhysicsError {
    /// Nothing has moved.
    #[error("the time, the gravity or the fall limit of a physics step is not a usable number")]
    Laws,
    /// The rest have moved. This one is where it last was, and is at rest if the number was its own.
    #[error("the {field} of the body of entity {} is not a usable number", entity.id())]
    Body {
        /// The first such body.
        entity: Entity,
        /// What is wrong with it.
        field: &'static str,
    },
}

/// The laws of a level, and what its last step found.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_physics::*;
/// let floor = |tile: Point| if tile.y >= 5 { Footing::BLOCK } else { Footing::Open };
/// let (mut world, mut physics) = (runegrid_ecs::World::new(), Physics::default());
/// let barrel = world.spawn((Body::new(vec2(0.5, 0.0), vec2(1.0, 1.0)),));
/// while physics.collisions().is_empty() {
///     physics.step(&mut world, &floor, 1.0 / 60.0)?;
/// }
/// assert_eq!(physics.collisions()[0].side, Side::Bottom);
/// assert_eq!(world.get::<&Body>(barrel).unwrap().anchor(), Some(Party::Tile(Point::new(0, 5))));
/// # Ok::<(), PhysicsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Physics {
    /// In tiles a second, each second.
    pub gravity: f32,
    /// The fastest fall, in tiles a second. It does not hold back a body that gravity does not pull.
    pub fall_limit: f32,
    bodies: Bodies,
    overlaps: Overlaps,
    news: News,
    /// For [`neighbours`](Self::neighbours), if the step had no use for an index.
    late_index: OnceLock<Index>,
}

impl Default for Physics {
    fn default() -> Self {
        Self::new(112.0, 20.0)
    }
}

impl Physics {
    /// Other laws than the usual.
    pub fn new(gravity: f32, fall_limit: f32) -> Self {
        Self {
            gravity,
            fall_limit,
            bodies: Bodies::default(),
            overlaps: Overlaps::default(),
            news: News::default(),
            late_index: OnceLock::new(),
        }
    }

    /// Lets `seconds` pass for every active [`Body`] in `world`, with its [`Controller`] or [`Route`]. Platforms move
    /// first, and then the rest, each in the order of their ids.
    pub fn step(
        &mut self,
        world: &mut World,
        terrain: &impl Terrain,
        seconds: f32,
    ) -> Result<(), PhysicsError> {
        self.news.collisions.clear();
        self.news.crushed.clear();
        self.news.stuck.clear();
        if !(seconds > 0.0 && seconds.is_finite() && self.gravity.is_finite()) || self.fall_limit.is_nan() {
            return if seconds == 0.0 { Ok(()) } else { Err(PhysicsError::Laws) };
        }
        let is_one_way = |party| match party {
            Party::Tile(tile) => {
                matches!(terrain.footing(tile), Footing::Platform(_) | Footing::Ladder { .. })
            }
            Party::Body(entity) => self
                .bodies
                .place_of(entity)
                .is_some_and(|place| self.bodies.members[place].body.solidity == Solidity::OneWay),
        };
        for (body, controller) in world.query_mut::<(&mut Body, &mut Controller)>().without::<&Inactive>() {
            controller.steer(body, terrain, is_one_way, self.gravity, seconds);
        }
        for (body, route) in world.query_mut::<(&mut Body, &mut Route)>().without::<&Inactive>() {
            route.steer(body, seconds);
        }
        let result = self.gather(world);
        self.move_all(terrain, seconds);
        self.overlaps.notice(&mut self.bodies, seconds, &mut self.news.collisions);

        for (entity, body, position) in world.query_mut::<(Entity, &mut Body, Option<&mut Position>)>() {
            let Some(place) = self.bodies.place_of(entity) else { continue };
            *body = self.bodies.members[place].body;
            body.settled = Some(body.position);
            position.into_iter().for_each(|position| position.0 = footprint(body, terrain));
        }
        result
    }

    fn gather(&mut self, world: &mut World) -> Result<(), PhysicsError> {
        let (all, mut result) = (&mut self.bodies, Ok(()));
        all.members.clear();
        all.pushes.swap(0, 1);
        all.pushes[1].clear();
        for (entity, body) in world.query_mut::<(Entity, &mut Body)>().without::<&Inactive>() {
            let (flaw, is_usable) = body.check();
            result = result.and(flaw.map_or(Ok(()), |field| Err(PhysicsError::Body { entity, field })));
            if is_usable {
                all.members.push(Member { entity, body: *body, start: body.position, has_riders: false });
            }
        }
        all.members.sort_unstable_by_key(|member| member.entity.id());
        all.places.resize(all.members.last().map_or(0, |member| member.entity.id() as usize + 1), 0);
        all.solid_layers = CollisionLayers::default();
        let (mut layers, mut masks) = (CollisionLayers::default(), CollisionLayers::default());
        for (place, Member { entity, body, .. }) in all.members.iter().enumerate() {
            all.places[entity.id() as usize] = place as u32;
            (layers, masks) = (layers | body.layers, masks | body.mask);
            all.solid_layers = all.solid_layers
                | if body.solidity == Solidity::Sensor { CollisionLayers::default() } else { body.layers };
        }
        self.late_index.take();
        if !layers.intersects(masks) {
            all.index.close();
            return result;
        }
        all.index.fill(all.members.iter().map(|member| member.body.bounds()));
        for place in 0..all.members.len() {
            if let Some(Party::Body(carrier)) =
                all.members[place].body.anchor().filter(|_| !all.members[place].body.is_driven)
                && let Some(carrier) = all.place_of(carrier)
            {
                all.members[carrier].has_riders = true;
            }
        }
        result
    }

    fn move_all(&mut self, terrain: &impl Terrain, seconds: f32) {
        let members = 0..self.bodies.members.len();
        let mut crowd = Crowd { all: &mut self.bodies, news: &mut self.news, terrain };
        for member in members.clone() {
            let Body { is_driven, velocity, .. } = *crowd.body(member);
            if is_driven {
                crowd.drive(member, velocity * seconds);
            }
        }
        for member in members {
            if crowd.body(member).is_driven || !crowd.free(member) {
                continue;
            }
            let body = crowd.body(member);
            let (before, from) = (body.velocity, body.position);
            body.velocity += (std::mem::take(&mut body.force) / body.weight
                + Vec2::Y * self.gravity * body.gravity_scale)
                * seconds;
            let grip = if body.is_grounded() { body.friction.max(0.0) * seconds } else { 0.0 };
            body.velocity = Vec2::new(
                body.velocity.x - body.velocity.x.clamp(-grip, grip),
                if body.gravity_scale == 0.0 {
                    body.velocity.y
                } else {
                    body.velocity.y.min(self.fall_limit)
                },
            )
            .clamp(Vec2::MIN, Vec2::MAX);
            // The mean speed over the step makes a jump as high as its formula says.
            let offset = (before / 2.0 + body.velocity / 2.0) * seconds;
            crowd.travel(member, offset);
            let moved = crowd.body(member).position - from;
            crowd.carry(member, moved, 32);
        }
    }

    /// What bodies met in the last step.
    pub fn collisions(&self) -> &[Collision] {
        &self.news.collisions
    }

    /// The bodies that platforms crushed in the last step.
    pub fn crushed(&self) -> &[Crushed] {
        &self.news.crushed
    }

    /// The bodies that the last step found inside something, and could not move out.
    pub fn stuck(&self) -> &[Stuck] {
        &self.news.stuck
    }

    /// The bodies on `layers` that had some part within `radius` of `center` after the last step, nearest first. The cost
    /// follows how many are near, and not how many there are.
    pub fn neighbours(&self, center: Vec2, radius: f32, layers: CollisionLayers) -> Vec<Entity> {
        let (members, mut found) = (&self.bodies.members, Vec::new());
        let distance = |place: usize| {
            let bounds = members[place].body.bounds();
            center.distance(center.max(bounds.min).min(bounds.max))
        };
        if center.is_finite() && radius >= 0.0 {
            let reach = Bounds::at(center, Vec2::ZERO).grown(Vec2::splat(radius));
            let late = || {
                let mut index = Index::default();
                index.fill(members.iter().map(|member| member.body.bounds()));
                index
            };
            let index = if self.bodies.index.is_closed() {
                self.late_index.get_or_init(late)
            } else {
                &self.bodies.index
            };
            index.collect(reach, &mut found, |place| {
                members[place].body.layers.intersects(layers) && distance(place) <= radius
            });
        }
        found.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
        found.into_iter().map(|place| members[place].entity).collect()
    }
}
