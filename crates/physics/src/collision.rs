//! The events that a step reports.

use runegrid_core::{Point, Side};
use runegrid_ecs::Entity;

/// What a body touches: a tile or another body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Party {
    /// The tile of the terrain at this place.
    Tile(Point),
    /// The body of this entity.
    Body(Entity),
}

/// An event: a body has met a tile or another body.
///
/// [`Physics::collisions`](crate::Physics::collisions) lists the collisions of the last step, and in a platformer they are also
/// sent as events. Where two bodies meet, each gets a collision from its own point of view. To pick out the collisions between
/// two kinds of entity, use [`touches`](crate::touches) or [`contacts`](crate::contacts).
///
/// A collision that stops a body is reported only once, when the two meet. To know what the body still rests against, ask
/// [`Body::touching`](crate::Body::touching). An overlap with a sensor is reported in every step for which it lasts.
///
/// ```
/// use runegrid::physics::Footing;
/// use runegrid::prelude::*;
///
/// let floor = |tile: Point| if tile.y >= 5 { Footing::BLOCK } else { Footing::Open };
/// let mut world = World::new();
/// let vase = world.spawn((Body::new(vec2(0.5, 0.0), Vec2::ONE),));
///
/// let mut physics = Physics::default();
/// while physics.collisions().is_empty() {
///     physics.step(&mut world, &floor, 1.0 / 60.0)?;
/// }
///
/// let landing = physics.collisions()[0];
/// assert_eq!(landing.entity, vase);
/// assert_eq!(landing.other, Party::Tile(Point::new(0, 5)));
/// assert_eq!(landing.side, Side::Bottom);
/// assert_eq!(landing.speed, physics.fall_limit);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// The entity whose body has met something.
    pub entity: Entity,
    /// What the body met. Of several tiles in a row, it is the one that the body touches most.
    pub other: Party,
    /// The side of the body that met the other: `Bottom` when it lands.
    pub side: Side,
    /// How fast the two came together, in tiles a second.
    pub speed: f32,
    /// Whether the two were apart before this step. It is false only while an overlap with a sensor goes on.
    pub is_new: bool,
}

/// An event: a moving platform is pressing a body against something. The platform waits until the body is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crushed {
    /// The entity whose body is pressed.
    pub entity: Entity,
    /// What the body is pressed against.
    pub against: Party,
}

/// An event: this entity's body is inside something solid, with no room within two tiles. It stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck(pub Entity);

/// All that happened in one step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub(crate) collisions: Vec<Collision>,
    pub(crate) crushed: Vec<Crushed>,
    pub(crate) stuck: Vec<Stuck>,
}

impl Report {
    pub(crate) fn clear(&mut self) {
        self.collisions.clear();
        self.crushed.clear();
        self.stuck.clear();
    }

    /// Adds `collision`, and if it is with a body, the same collision from that body's point of view.
    pub(crate) fn add_for_both(&mut self, collision: Collision) {
        self.collisions.push(collision);
        if let Party::Body(other) = collision.other {
            self.collisions.push(Collision {
                entity: other,
                other: Party::Body(collision.entity),
                side: collision.side.opposite(),
                ..collision
            });
        }
    }
}
