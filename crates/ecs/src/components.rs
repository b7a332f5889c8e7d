//! The components that any entity may have.

use std::collections::BTreeSet;

use hecs::{Entity, World};
use runegrid_core::{Point, Vec2};

/// A component: where an entity is.
///
/// The position is in cells, or in tiles if the scene has a `Camera` among its resources. Fractions let an entity move slowly;
/// a `Look` shows in the cell that the position lies in, and an `Image` is placed to the nearest pixel.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut position = Position::at((3, 1));
/// position.0 += vec2(0.75, 0.0);
/// assert_eq!(position.cell(), Point::new(3, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub Vec2);

impl Position {
    /// The position of the top-left corner of a cell.
    pub fn at(cell: impl Into<Point>) -> Self {
        Self(cell.into().to_vec2())
    }

    /// The cell that the position lies in.
    pub fn cell(self) -> Point {
        Point::containing(self.0)
    }
}

/// A component that switches an entity off: it is not drawn, animated or moved, and zones, collisions and searches by tag
/// ignore it. A system of your own leaves it out with `.without::<&Inactive>()`.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inactive;

/// A component: what an entity is called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Name(pub String);

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

/// A component: words that group entities. Unlike a marker type, they can come from data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tags(pub BTreeSet<String>);

impl<const N: usize> From<[&str; N]> for Tags {
    fn from(tags: [&str; N]) -> Self {
        Self(tags.map(str::to_owned).into())
    }
}

/// Methods on [`World`] for finding entities by name or tag, reading their cells, and switching them on and off.
///
/// A search scans every entity that has the component. For a despawned entity, the getters return `false` or `None` and the
/// setters do nothing.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut world = World::new();
/// let rat = world.spawn((Name::from("Scabbers"), Tags::from(["foe"]), Position::at((4, 2))));
/// assert_eq!(world.named("Scabbers"), Some(rat));
/// assert_eq!(world.cell_of(rat), Some(Point::new(4, 2)));
///
/// world.set_active(rat, false);
/// assert_eq!(world.tagged("foe"), []);
/// ```
pub trait WorldExt {
    /// The cell that `entity` is in, or `None` if it is gone or has no [`Position`].
    #[doc(alias = "position_of")]
    fn cell_of(&self, entity: Entity) -> Option<Point>;

    /// The entity with this [`Name`]. If several have that name, the one with the lowest id is returned.
    fn named(&self, name: &str) -> Option<Entity>;

    /// The active entities with this tag, sorted by id.
    fn tagged(&self, tag: &str) -> Vec<Entity>;

    /// The entities that match the query `Q`, sorted by id. A query's own order changes as entities gain and lose components,
    /// so use this where the order must be stable, as in taking turns.
    fn in_order<Q: hecs::Query>(&self) -> Vec<Entity>;

    /// Whether `entity` has this tag.
    fn has_tag(&self, entity: Entity, tag: &str) -> bool;

    /// Adds this tag to `entity` if `on` is true, and otherwise removes it.
    fn set_tag(&mut self, entity: Entity, tag: &str, on: bool);

    /// Whether `entity` exists and is not [`Inactive`].
    fn is_active(&self, entity: Entity) -> bool;

    /// Switches `entity` on or off.
    fn set_active(&mut self, entity: Entity, active: bool);
}

impl WorldExt for World {
    fn cell_of(&self, entity: Entity) -> Option<Point> {
        match self.get::<&Position>(entity) {
            Ok(position) => Some(position.cell()),
            Err(_) => None,
        }
    }

    fn named(&self, name: &str) -> Option<Entity> {
        let mut query = self.query::<(Entity, &Name)>();
        let namesakes = query.iter().filter(|(_, own)| own.0 == name).map(|(entity, _)| entity);
        namesakes.min_by_key(|entity| entity.id())
    }

    fn tagged(&self, tag: &str) -> Vec<Entity> {
        let mut found = Vec::new();
        for (entity, tags) in &mut self.query::<(Entity, &Tags)>().without::<&Inactive>() {
            if tags.0.contains(tag) {
                found.push(entity);
            }
        }
        found.sort_unstable_by_key(|entity| entity.id());
        found
    }

    fn in_order<Q: hecs::Query>(&self) -> Vec<Entity> {
        let mut found: Vec<_> = self.query::<Entity>().with::<Q>().iter().collect();
        found.sort_unstable_by_key(|entity| entity.id());
        found
    }

    fn has_tag(&self, entity: Entity, tag: &str) -> bool {
        self.get::<&Tags>(entity).is_ok_and(|tags| tags.0.contains(tag))
    }

    fn set_tag(&mut self, entity: Entity, tag: &str, on: bool) {
        if let Ok(tags) = self.query_one_mut::<&mut Tags>(entity) {
            if on {
                tags.0.insert(tag.to_owned());
            } else {
                tags.0.remove(tag);
            }
        } else if on {
            // This fails only for an entity that is gone.
            _ = self.insert_one(entity, Tags::from([tag]));
        }
    }

    fn is_active(&self, entity: Entity) -> bool {
        self.entity(entity).is_ok_and(|entity| !entity.has::<Inactive>())
    }

    fn set_active(&mut self, entity: Entity, active: bool) {
        // These fail only for an entity that is gone, or that is active already.
        if active {
            _ = self.remove_one::<Inactive>(entity);
        } else {
            _ = self.insert_one(entity, Inactive);
        }
    }
}
