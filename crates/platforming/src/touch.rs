//! Picking out the collisions between two kinds of entity, from the events that the `physics` system sends.

use std::panic::Location;

use runegrid_core::mistakes;
use runegrid_ecs::hecs::Component;
use runegrid_ecs::{Entity, World};
use runegrid_engine::Context;
use runegrid_physics::{Body, Collision, Contact};

/// Lists each entity with an `A` that touches one with a `B`, as `(a, b)`: each player that touches a coin, say.
///
/// Both need a [`Body`], in a scene where physics is [installed](crate::install).
///
/// Each `B` is listed only once, with the first `A` to touch it, so it can be despawned even when two players reach it in
/// one tick. So make `B` the thing that is used up or hurt: `touches::<Spike, Player>` lists each player once, however many
/// spikes there are. For every pair, or to know the side, use [`contacts`].
///
/// A sensor is listed in every tick for which the overlap lasts, and a solid body only in the tick in which it is met. A system
/// may call this as often as it likes, and the list borrows nothing, so the loop may use `cx`.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Coin;
///
/// fn start(cx: &mut Context) -> runegrid::Result<()> {
///     let level = Level::new(Map::from_text("###", [Legend::tile('#', "solid", Color::GREEN)]))?;
///     cx.world.spawn((Player, Body::new(vec2(1.5, -3.0), Vec2::ONE)));
///     cx.world.spawn((Coin, Body::new(vec2(1.5, 0.0), Vec2::ONE).sensor().driven()));
///     platforming::install(cx, level);
///     cx.systems.add("collect", collect);
///     Ok(())
/// }
///
/// fn collect(cx: &mut Context) {
///     for (_player, coin) in platforming::touches::<Player, Coin>(cx) {
///         cx.commands.despawn(coin);
///     }
/// }
///
/// let mut game = Harness::new(with_start(start));
/// assert_eq!(game.advance(60).world().len(), 1);
/// ```
#[doc(alias = "overlaps", alias = "pickup")]
#[track_caller]
pub fn touches<A: Component, B: Component>(cx: &Context) -> Vec<(Entity, Entity)> {
    report_if_bodiless::<A, B>(&cx.world);
    runegrid_physics::touches::<A, B>(&cx.world, cx.events.read::<Collision>())
}

/// Lists every collision of an entity that has an `A` with one that has a `B`, in order, and from the point of view of the `A`.
///
/// Unlike [`touches`], it reports the side and the speed, and lists a `B` again for each `A` that meets it. Entities that have
/// been despawned are left out.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Enemy;
///
/// fn stomp(cx: &mut Context) {
///     for contact in platforming::contacts::<Player, Enemy>(cx) {
///         if contact.side == Side::Bottom {
///             cx.commands.despawn(contact.other);
///         }
///     }
/// }
/// ```
#[track_caller]
pub fn contacts<A: Component, B: Component>(cx: &Context) -> Vec<Contact> {
    report_if_bodiless::<A, B>(&cx.world);
    runegrid_physics::contacts::<A, B>(&cx.world, cx.events.read::<Collision>())
}

/// In a debug build, reports a world that has both kinds of entity but no bodies, as a top-down game does.
#[track_caller]
fn report_if_bodiless<A: Component, B: Component>(world: &World) {
    if cfg!(debug_assertions) && !has_any::<Body>(world) && has_any::<A>(world) && has_any::<B>(world) {
        let mistake = "no entity has a Body, so none can touch; for those in one cell, use entities_at";
        mistakes::report(Location::caller(), mistake);
    }
}

fn has_any<T: Component>(world: &World) -> bool {
    world.archetypes().any(|archetype| archetype.has::<T>() && !archetype.is_empty())
}
