//! Picking out the collisions between two kinds of entity.

use std::borrow::Borrow;
use std::collections::HashSet;

use runegrid_core::Side;
use runegrid_ecs::hecs::Component;
use runegrid_ecs::{Entity, World};

use crate::collision::{Collision, Party};

/// A [`Collision`] in which the other party is known to be a body, as [`contacts`] returns it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The entity that has the first of the two components that were asked for.
    pub entity: Entity,
    /// The entity that has the second.
    pub other: Entity,
    /// The side of `entity` that met `other`: `Bottom` for a stomp.
    pub side: Side,
    /// How fast the two came together, in tiles a second.
    pub speed: f32,
    /// Whether the two were apart before this step.
    pub is_new: bool,
}

/// Lists each entity with an `A` that touches one with a `B`, as `(a, b)`: each player that touches a coin, say.
///
/// Each `B` is listed only once, with the first `A` to touch it, so it can be despawned even when two players reach it in
/// one step. So make `B` the thing that is used up or hurt: `touches::<Spike, Player>` lists each player once, however many
/// spikes there are. For every pair, or to know the side, use [`contacts`].
///
/// A sensor is listed in every step for which the overlap lasts, and a solid body only in the step in which it is met. The list
/// borrows nothing, so the loop may change the world. With `platforming::install`, call `platforming::touches` instead.
///
/// ```
/// use runegrid::physics::{Footing, touches};
/// use runegrid::prelude::*;
///
/// struct Hero;
/// struct Coin;
///
/// let mut world = World::new();
/// world.spawn((Hero, Body::new(Vec2::ZERO, Vec2::ONE)));
/// world.spawn((Coin, Body::new(Vec2::ZERO, Vec2::ONE).sensor().driven()));
///
/// let mut physics = Physics::default();
/// physics.step(&mut world, &|_| Footing::Open, 1.0 / 60.0)?;
/// for (_hero, coin) in touches::<Hero, Coin>(&world, physics.collisions()) {
///     world.despawn(coin)?;
/// }
/// assert_eq!(world.len(), 1);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "overlaps", alias = "pickup")]
pub fn touches<A: Component, B: Component>(
    world: &World,
    collisions: impl IntoIterator<Item = impl Borrow<Collision>>,
) -> Vec<(Entity, Entity)> {
    let mut touched = HashSet::new();
    let mut pairs = Vec::new();
    for contact in contacts::<A, B>(world, collisions) {
        let is_first_touch = touched.insert(contact.other);
        if is_first_touch {
            pairs.push((contact.entity, contact.other));
        }
    }
    pairs
}

/// Lists every collision of an entity that has an `A` with one that has a `B`, in order, and from the point of view of the `A`.
///
/// Unlike [`touches`], it reports the side and the speed, and lists a `B` again for each `A` that meets it. Entities that have
/// been despawned are left out. With `platforming::install`, call `platforming::contacts` instead.
pub fn contacts<A: Component, B: Component>(
    world: &World,
    collisions: impl IntoIterator<Item = impl Borrow<Collision>>,
) -> Vec<Contact> {
    let mut contacts = Vec::new();
    for collision in collisions {
        let Collision { entity, other, side, speed, is_new } = *collision.borrow();
        if let Party::Body(other) = other
            && world.satisfies::<&A>(entity)
            && world.satisfies::<&B>(other)
        {
            contacts.push(Contact { entity, other, side, speed, is_new });
        }
    }
    contacts
}
