//! What a step has to tell.

use runegrid_core::{Point, Side};
use runegrid_ecs::Entity;

/// Something that a body touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Party {
    /// A tile of the terrain.
    Tile(Point),
    /// Another body.
    Body(Entity),
}

/// A body has met something. Where that is another body, each gets one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// The body.
    pub entity: Entity,
    /// What it met. Of several tiles in a row, it is the one that the body touches most.
    pub other: Party,
    /// The side of the body that met it: `Bottom` when it lands.
    pub side: Side,
    /// How fast they came together, in tiles a second.
    pub speed: f32,
    /// Whether they were apart before. What stops a body is told only then. An overlap with a sensor is told in every
    /// step for which it lasts.
    pub is_new: bool,
}

impl Collision {
    /// The same collision as the other body has it, and this one.
    pub(crate) fn both(self) -> impl Iterator<Item = Self> {
        let mirrored = match self.other {
            Party::Body(entity) => {
                Some(Self { entity, other: Party::Body(self.entity), side: self.side.opposite(), ..self })
            }
            Party::Tile(_) => None,
        };
        [self].into_iter().chain(mirrored)
    }
}

/// A moving platform presses a body against something. The platform waits until the body is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crushed {
    /// The body.
    pub entity: Entity,
    /// What it is pressed against.
    pub against: Party,
}

/// A body is inside something solid, and there is no room within two tiles. It stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck(pub Entity);

#[derive(Clone, Debug, Default)]
pub(crate) struct News {
    pub(crate) collisions: Vec<Collision>,
    pub(crate) crushed: Vec<Crushed>,
    pub(crate) stuck: Vec<Stuck>,
}
