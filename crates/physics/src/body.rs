//! Boxes that fall and slide.

use runegrid_core::{Bounds, Side, Vec2, vec2};

use crate::axis::Axis;
use crate::collision::Party;
use crate::kind::Kind;
use crate::layers::CollisionLayers;

/// What a [`Body`] does to the others that meet it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Solidity {
    /// The body stops others from every side.
    Solid,
    /// The body can be jumped through, and stood on.
    OneWay,
    /// The body only notices others. It is still stopped by the terrain and by driven bodies.
    #[doc(alias = "Trigger")]
    Sensor,
}

/// An input to a body that was rejected because it held a NaN or an infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refused {
    Force,
    Impulse,
    Controller,
    Route,
}

/// A component: an upright box that gravity pulls and solid things stop.
///
/// [`Physics::step`](crate::Physics::step) moves it. If its entity has a `Position`, the step copies the body's place into that
/// component. So to teleport an entity, set the body's [`position`](Self::position), which is where its feet are.
///
/// | For | Make |
/// |---|---|
/// | A crate | `Body::new(feet, size)` |
/// | A player | `Body::new(feet, size)`, with a [`Controller`](crate::Controller) |
/// | An enemy that walks on the ground, and does not block the player | `.sensor()` |
/// | A coin, which stays in the air | `.sensor().driven()` |
/// | A lift | `.driven()` or `.one_way().driven()`, with a [`Route`](crate::Route) |
///
/// A body has no friction unless it is given some, so it keeps its velocity until something stops it.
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
/// for _ in 0..60 {
///     physics.step(&mut world, &floor, 1.0 / 60.0)?;
/// }
///
/// let body = world.get::<&Body>(barrel)?;
/// assert!(body.is_grounded());
/// assert_eq!(body.position, vec2(0.5, 5.0));
/// assert_eq!(body.bounds().min, vec2(0.0, 4.0));
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "Collider", alias = "RigidBody", alias = "Hitbox")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// The middle of the body's bottom edge: where its feet are.
    pub position: Vec2,
    /// The body's width and height in tiles, each from 1/32 to 1024.
    pub size: Vec2,
    /// How fast the body moves, in tiles a second.
    pub velocity: Vec2,
    /// The body's mass, by which forces and impulses are divided. A body pushes solid bodies that are lighter. The default is 1.
    #[doc(alias = "mass")]
    pub weight: f32,
    /// How strongly gravity pulls the body. 1 is usual, and 0 floats.
    pub gravity_scale: f32,
    /// How fast the body slows on the ground, in tiles a second, each second. The default is 0.
    pub friction: f32,
    /// What the body does to others that meet it.
    pub solidity: Solidity,
    /// Whether the body is a platform: it goes by its velocity alone, through the terrain, and carries and pushes others.
    #[doc(alias = "is_kinematic")]
    pub is_driven: bool,
    /// The layers that the body is on.
    pub layers: CollisionLayers,
    /// The layers that the body meets. Two bodies meet if each one's mask includes a layer that the other is on.
    pub mask: CollisionLayers,
    /// The highest ledge that the body walks on to without a jump, in tiles.
    pub step_height: f32,
    /// How far the body slips sideways to pass the corner of a ceiling, in tiles.
    pub corner_nudge: f32,
    /// Whether the body falls through one-way platforms.
    pub drops_through: bool,
    /// What stopped each `Side` in the last step.
    pub(crate) touching: [Option<Party>; 4],
    /// The sum of the forces for the next step.
    pub(crate) force: Vec2,
    /// Where the last step left the body. It goes back there if its position becomes NaN.
    pub(crate) settled: Option<Vec2>,
    /// A rejected input, which the next step must report as an error.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) refused: Option<Refused>,
}

impl Body {
    /// Makes a solid body at rest, with its feet at `position`.
    #[must_use]
    pub fn new(position: Vec2, size: Vec2) -> Self {
        Self {
            position,
            size,
            velocity: Vec2::ZERO,
            weight: 1.0,
            gravity_scale: 1.0,
            friction: 0.0,
            solidity: Solidity::Solid,
            is_driven: false,
            layers: CollisionLayers::number(0),
            mask: CollisionLayers::ALL,
            step_height: 0.14,
            corner_nudge: 0.0,
            drops_through: false,
            touching: [None; 4],
            force: Vec2::ZERO,
            settled: None,
            refused: None,
        }
    }

    /// Makes the body a [sensor](Solidity::Sensor), which notices others and stops nobody.
    #[doc(alias = "trigger")]
    #[must_use]
    pub fn sensor(self) -> Self {
        Self { solidity: Solidity::Sensor, ..self }
    }

    /// Makes the body [one-way](Solidity::OneWay), so that it is jumped through and stood on.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { solidity: Solidity::OneWay, ..self }
    }

    /// Makes the body [driven](Self::is_driven): a lift, or with no velocity a thing that stays put.
    #[doc(alias = "kinematic", alias = "static")]
    #[must_use]
    pub fn driven(self) -> Self {
        Self { is_driven: true, ..self }
    }

    /// Puts the body on `layers`, and lets it meet only the layers in `mask`.
    #[must_use]
    pub fn on_layers(self, layers: CollisionLayers, mask: CollisionLayers) -> Self {
        Self { layers, mask, ..self }
    }

    /// Gives the body a velocity, in tiles a second.
    #[must_use]
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// The box that the body fills, in tiles.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.position - self.size * vec2(0.5, 1.0),
            max: self.position + self.size * vec2(0.5, 0.0),
        }
    }

    /// The tile or the body that this one stands on. If that support is removed, the body falls in the next step.
    #[doc(alias = "ground", alias = "floor")]
    #[inline]
    pub fn anchor(&self) -> Option<Party> {
        self.touching(Side::Bottom)
    }

    /// Whether the body stands on something.
    #[doc(alias = "is_on_floor")]
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.anchor().is_some()
    }

    /// What stopped this side of the body in the last step.
    #[inline]
    pub fn touching(&self, side: Side) -> Option<Party> {
        self.touching[side as usize]
    }

    /// Pushes the body throughout the next step. A force that is not finite is refused, and that step returns an error.
    #[doc(alias = "apply_force")]
    pub fn push(&mut self, force: Vec2) {
        if force.is_finite() {
            self.force += force;
        } else {
            self.refused = Some(Refused::Force);
        }
    }

    /// Changes the body's velocity at once, by `impulse` divided by its weight. An impulse that is not finite is refused, and the
    /// next step returns an error.
    #[doc(alias = "apply_impulse")]
    pub fn kick(&mut self, impulse: Vec2) {
        let velocity = self.velocity + impulse / self.weight;
        if velocity.is_finite() {
            self.velocity = velocity;
        } else {
            self.refused = Some(Refused::Impulse);
        }
    }

    /// Changes the velocity by a step's worth of force, gravity and friction.
    #[inline]
    pub(crate) fn accelerate(&mut self, gravity: f32, fall_limit: f32, seconds: f32) {
        let acceleration = self.force / self.weight + Vec2::Y * gravity * self.gravity_scale;
        self.force = Vec2::ZERO;
        let mut velocity = self.velocity + acceleration * seconds;

        let max_braking = if self.is_grounded() { self.friction.max(0.0) * seconds } else { 0.0 };
        velocity.x -= velocity.x.clamp(-max_braking, max_braking);
        if self.gravity_scale != 0.0 {
            velocity.y = velocity.y.min(fall_limit);
        }
        // Huge but finite numbers may have added up to infinity.
        self.velocity = velocity.clamp(Vec2::MIN, Vec2::MAX);
    }

    /// Notes that `side` has run into `party`, which takes away the speed in that direction.
    #[inline]
    pub(crate) fn stop(&mut self, side: Side, party: Party) {
        self.velocity[Axis::towards(side)] = 0.0;
        self.touching[side as usize] = Some(party);
    }

    #[inline]
    pub(crate) fn is_solid(&self) -> bool {
        self.solidity == Solidity::Solid
    }

    #[inline]
    pub(crate) fn is_sensor(&self) -> bool {
        self.solidity == Solidity::Sensor
    }

    #[inline]
    pub(crate) fn meets_terrain(&self) -> bool {
        self.mask.intersects(CollisionLayers::TERRAIN)
    }

    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        Kind { layers: self.layers, mask: self.mask, is_sensor: self.is_sensor(), is_driven: self.is_driven }
    }

    #[inline]
    pub(crate) fn can_be_stopped_by(&self, other: &Self) -> bool {
        self.kind().can_be_stopped_by(other.kind())
    }
}
