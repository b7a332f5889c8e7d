//! Boxes that fall and slide.

use std::ops::{BitOr, Sub};

use runegrid_core::{Bounds, Side, Vec2, vec2};

use crate::contact::Party;
use crate::sweep::{Hit, Sweep};
use crate::terrain::{SKIN, Terrain};

/// No body is larger, so that a step's work is bounded; or smaller, so that rounding cannot hide it.
const SIZES: std::ops::RangeInclusive<f32> = 4.0 * SKIN..=1024.0;

/// A set of collision layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CollisionLayers(pub u32);

impl CollisionLayers {
    /// Every one.
    pub const ALL: Self = Self(u32::MAX);
    /// The one that tiles are on.
    pub const TERRAIN: Self = Self::number(31);

    /// One layer, from 0 to 30. A new body is on 0.
    pub const fn number(number: u32) -> Self {
        Self(1u32.unbounded_shl(number))
    }

    /// Whether they share a layer.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for CollisionLayers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CollisionLayers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// What a body does to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Solidity {
    /// It stops them from every side.
    Solid,
    /// It can be jumped through, and stood on.
    OneWay,
    /// It only notices them. It is still stopped by the terrain and by platforms.
    Sensor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refused {
    Force,
    Impulse,
    Controller,
    Route,
}

/// A component: an upright box that gravity pulls and solid things stop. If its entity has a `Position`, that follows it.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_physics::*;
/// let coin = Body::new(vec2(4.5, 9.0), vec2(1.0, 1.0)).sensor().driven();
/// assert_eq!(coin.bounds().min, vec2(4.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Body {
    /// The middle of its bottom edge: where its feet are.
    pub position: Vec2,
    /// Its width and height, from 1/32 to 1024.
    pub size: Vec2,
    /// In tiles a second.
    pub velocity: Vec2,
    /// Forces and impulses are divided by it, and it pushes solid bodies that are lighter. It is 1 at first.
    pub weight: f32,
    /// How strongly gravity pulls it. 1 is usual, and 0 floats.
    pub gravity_scale: f32,
    /// How fast it slows on the ground, in tiles a second, each second. It is 0 at first.
    pub friction: f32,
    /// What it does to others.
    pub solidity: Solidity,
    /// Whether it is a platform: it goes by its velocity alone, through the terrain, and carries and pushes others.
    pub is_driven: bool,
    /// The layers that it is on.
    pub layers: CollisionLayers,
    /// The layers that it meets. Two bodies meet if each has a layer of the other here.
    pub mask: CollisionLayers,
    /// The highest ledge that it walks on to without a jump.
    pub step_height: f32,
    /// How far it slips sideways to pass the corner of a ceiling.
    pub corner_nudge: f32,
    /// Whether it falls through one-way platforms.
    pub drops_through: bool,
    /// What stopped each side in the last step.
    pub(crate) touching: [Option<Party>; 4],
    pub(crate) force: Vec2,
    /// Where the last step left it.
    pub(crate) settled: Option<Vec2>,
    /// What it has refused for not being a number.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) refused: Option<Refused>,
}

impl Body {
    /// A solid body at rest, with its feet at `position`.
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

    /// The same body as a [sensor](Solidity::Sensor).
    pub fn sensor(self) -> Self {
        Self { solidity: Solidity::Sensor, ..self }
    }

    /// The same body, [one-way](Solidity::OneWay).
    pub fn one_way(self) -> Self {
        Self { solidity: Solidity::OneWay, ..self }
    }

    /// The same body, [driven](Self::is_driven): a lift, or with no velocity a thing that stays put.
    pub fn driven(self) -> Self {
        Self { is_driven: true, ..self }
    }

    /// The same body on `layers`, meeting those in `mask`.
    pub fn on_layers(self, layers: CollisionLayers, mask: CollisionLayers) -> Self {
        Self { layers, mask, ..self }
    }

    /// The same body, at `velocity`.
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// The box that it fills.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.position - self.size * vec2(0.5, 1.0),
            max: self.position + self.size * vec2(0.5, 0.0),
        }
    }

    /// What it stands on. If that goes, it falls in the next step.
    #[inline]
    pub fn anchor(&self) -> Option<Party> {
        self.touching(Side::Bottom)
    }

    /// Whether it stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.anchor().is_some()
    }

    /// What stopped this side of it in the last step.
    #[inline]
    pub fn touching(&self, side: Side) -> Option<Party> {
        self.touching[side as usize]
    }

    /// Pushes it throughout the next step. A force that is not a number is refused, and the step says so.
    pub fn push(&mut self, force: Vec2) {
        if force.is_finite() { self.force += force } else { self.refused = Some(Refused::Force) }
    }

    /// Changes its velocity at once, by `impulse` over its weight. It refuses as [`push`](Self::push) does.
    pub fn kick(&mut self, impulse: Vec2) {
        let velocity = self.velocity + impulse / self.weight;
        if velocity.is_finite() { self.velocity = velocity } else { self.refused = Some(Refused::Impulse) }
    }

    /// Moves by `offset`, across and then down, and stops at the terrain however far that is. It sees no other bodies.
    pub fn slide(&mut self, offset: Vec2, terrain: &impl Terrain) {
        self.touching = [None; 4];
        for axis in 0..2 {
            let mut sweep = Sweep::new(self, axis, offset[axis]);
            sweep.terrain(terrain);
            self.advance(axis, sweep.distance, sweep.hit);
            sweep.hit.into_iter().for_each(|hit| self.stop(axis, sweep.distance, hit.party));
        }
    }

    /// Moves by `distance`, or up to `hit`.
    #[inline]
    pub(crate) fn advance(&mut self, axis: usize, distance: f32, hit: Option<Hit>) {
        let ahead = if distance > 0.0 { vec2(0.5, 0.0) } else { vec2(-0.5, -1.0) };
        // Backing out would put it into what is behind; on a slope, even a little at a time.
        if hit.is_some_and(|hit| hit.gap < if hit.is_slope { 0.0 } else { -SKIN / 8.0 }) {
            return;
        }
        // Placed from the face, not moved by the gap, so that no error builds up.
        let (moved, stopped) = (self.position + distance, |hit: Hit| hit.face - ahead * self.size);
        let new = hit.map_or(moved, stopped);
        self.position = if axis == 0 { vec2(new.x, self.position.y) } else { vec2(self.position.x, new.y) };
    }

    #[inline]
    pub(crate) fn stop(&mut self, axis: usize, distance: f32, party: Party) {
        (self.velocity[axis], self.touching[side_of(axis, distance) as usize]) = (0.0, Some(party));
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.mask.intersects(other.layers) && other.mask.intersects(self.layers)
    }

    /// Whether `other` can stop it.
    #[inline]
    pub(crate) fn yields_to(&self, other: &Self) -> bool {
        self.meets(other)
            && other.solidity != Solidity::Sensor
            && (other.is_driven || self.solidity != Solidity::Sensor)
    }

    /// Puts right what is not a number, where it can. It gives the first such field, and whether the body can be moved.
    #[inline]
    pub(crate) fn check(&mut self) -> (Option<&'static str>, bool) {
        let numbers = [self.gravity_scale, self.friction, self.step_height, self.corner_nudge];
        let flaws = [
            ("position", !self.position.is_finite()),
            ("velocity", !self.velocity.is_finite()),
            ("force", !self.force.is_finite()),
            ("size", !self.size.to_array().iter().all(|side| SIZES.contains(side))),
            ("weight", !(self.weight > 0.0 && self.weight.is_finite())),
            (
                "gravity scale, friction, step height or corner nudge",
                !numbers.iter().all(|number| number.is_finite()),
            ),
        ];
        let first = flaws.iter().find(|(_, is_bad)| *is_bad).map(|(name, _)| *name);
        if first.is_some() {
            self.position = self.settled.filter(|_| flaws[0].1).unwrap_or(self.position);
            (self.velocity, self.force) = (Vec2::ZERO, Vec2::ZERO);
        }
        (
            self.refused
                .take()
                .map(|refused| ["force", "impulse", "controller", "route"][refused as usize])
                .or(first),
            self.position.is_finite() && !flaws[3..].iter().any(|(_, is_bad)| *is_bad),
        )
    }
}

/// The side that leads in a move of `distance` along `axis`.
pub(crate) fn side_of(axis: usize, distance: f32) -> Side {
    [[Side::Left, Side::Right], [Side::Top, Side::Bottom]][axis][usize::from(distance > 0.0)]
}
