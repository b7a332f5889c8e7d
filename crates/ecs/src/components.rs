//! The components that any entity may have.

use std::collections::BTreeSet;

use hecs::{Entity, World};
use runegrid_core::{Point, Vec2};

/// A component: where an entity is, in cells or tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub Vec2);

impl Position {
    /// The corner of a cell.
    pub fn at(cell: impl Into<Point>) -> Self {
        Self(cell.into().to_vec2())
    }

    /// The cell that it lies in.
    pub fn cell(self) -> Point {
        Point::containing(self.0)
    }
}

/// A component that switches an entity off: it is not drawn, animated, moved or noticed. A system of your own leaves it
/// out with `.without::<&Inactive>()`.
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

/// Names, tags and the active switch of a [`World`]'s entities. Searches look at every entity that has the component.
/// For an entity that is gone, nothing holds and nothing changes.
pub trait WorldExt {
    /// The entity with this [`Name`]; of several, the one with the lowest id.
    fn named(&self, name: &str) -> Option<Entity>;

    /// The active entities with this tag, by id.
    fn tagged(&self, tag: &str) -> Vec<Entity>;

    /// The entities that match the query `Q`, by id. A query's own order changes as entities gain and lose components, so
    /// use this where the order must be steady, as in taking turns.
    fn in_order<Q: hecs::Query>(&self) -> Vec<Entity>;

    /// Whether `entity` has this tag.
    fn has_tag(&self, entity: Entity, tag: &str) -> bool;

    /// Gives `entity` this tag, or takes it away.
    fn set_tag(&mut self, entity: Entity, tag: &str, on: bool);

    /// Whether `entity` is there, and not [`Inactive`].
    fn is_active(&self, entity: Entity) -> bool;

    /// Switches `entity` on or off.
    fn set_active(&mut self, entity: Entity, active: bool);
}

impl WorldExt for World {
    fn named(&self, name: &str) -> Option<Entity> {
        let mut query = self.query::<(Entity, &Name)>();
        query
            .iter()
            .filter(|(_, own)| own.0 == name)
            .map(|(entity, _)| entity)
            .min_by_key(|entity| entity.id())
    }

    fn tagged(&self, tag: &str) -> Vec<Entity> {
        let mut query = self.query::<(Entity, &Tags)>().without::<&Inactive>();
        let mut found: Vec<_> =
            query.iter().filter(|(_, tags)| tags.0.contains(tag)).map(|(entity, _)| entity).collect();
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
        match self.query_one_mut::<&mut Tags>(entity) {
            Ok(tags) if on => _ = tags.0.insert(tag.to_owned()),
            Ok(tags) => _ = tags.0.remove(tag),
            Err(_) if on => _ = self.insert_one(entity, Tags::from([tag])),
            Err(_) => {}
        }
    }

    fn is_active(&self, entity: Entity) -> bool {
        self.entity(entity).is_ok_and(|entity| !entity.has::<Inactive>())
    }

    fn set_active(&mut self, entity: Entity, active: bool) {
        if active { _ = self.remove_one::<Inactive>(entity) } else { _ = self.insert_one(entity, Inactive) }
    }
}
