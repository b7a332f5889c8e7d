//! A world as plain data.

use std::any::TypeId;
use std::collections::BTreeMap;

use hecs::{Component, Entity, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::packed::Packed;
use crate::registry::{Registry, RegistryError};

/// No id is larger, since a world keeps room for all that are smaller.
const MOST_IDS: u32 = 1 << 24;

/// How all the components of one type are stored.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub(crate) type_id: TypeId,
    store: fn(&World) -> Result<Packed, String>,
    load: fn(&mut World, &Packed) -> Result<(), String>,
}

impl Column {
    pub(crate) fn of<T: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            store: |world| {
                let mut query = world.query::<(Entity, &T)>();
                let mut rows: Vec<_> = query.iter().collect();
                rows.sort_by_key(|(entity, _)| entity.id());
                Packed::of(&rows)
            },
            load: |world, packed| {
                let mut rows = packed.unpack::<Vec<(Entity, T)>>()?.into_iter();
                rows.try_for_each(|(entity, component)| {
                    world.insert_one(entity, component).map_err(|error| error.to_string())
                })
            },
        }
    }
}

/// A [`World`] that can be serialised. Its entities keep their ids, so references between them hold, and the next ones that
/// are spawned get the ids that they would have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredWorld {
    entities: Vec<Entity>,
    free: Vec<Entity>,
    /// By their names in lower case.
    components: BTreeMap<String, Packed>,
}

fn invalid(name: &str) -> impl FnOnce(String) -> RegistryError {
    move |cause| RegistryError::Invalid { component: name.to_owned(), cause }
}

impl StoredWorld {
    /// All of `world`. Each component must be in one of `registries`, or be declared [transient](Registry::transient).
    pub fn of(world: &World, registries: &[&Registry]) -> Result<Self, RegistryError> {
        let is_transient =
            |type_id: &TypeId| registries.iter().any(|registry| registry.transient.contains(type_id));
        let column_of = |type_id| {
            registries
                .iter()
                .flat_map(|registry| registry.columns())
                .find(|(_, column)| column.type_id == type_id)
        };
        let mut components = BTreeMap::new();
        for archetype in world.archetypes().filter(|archetype| !archetype.is_empty()) {
            let types = || archetype.component_types().filter(|type_id| !is_transient(type_id));
            for type_id in types() {
                let Some((name, column)) = column_of(type_id) else {
                    let mut others: Vec<_> =
                        types().filter_map(|type_id| Some(column_of(type_id)?.0.to_owned())).collect();
                    others.sort();
                    return Err(RegistryError::Unregistered { entity: archetype.ids()[0], others });
                };
                let mut namesakes = registries
                    .iter()
                    .flat_map(|registry| registry.columns())
                    .filter(|(other, _)| *other == name);
                if namesakes.any(|(_, other)| other.type_id != type_id) {
                    return Err(invalid(name)("two types have that name".to_owned()));
                } else if !components.contains_key(name) {
                    components.insert(name.to_owned(), (column.store)(world).map_err(invalid(name))?);
                }
            }
        }
        let mut entities: Vec<_> = world.query::<Entity>().iter().collect();
        entities.sort_by_key(|entity| entity.id());
        let stored = Self { entities, free: world.freelist().collect(), components };
        stored.check_ids().map(|()| stored)
    }

    fn check_ids(&self) -> Result<(), RegistryError> {
        let mut ids: Vec<_> = self.entities.iter().chain(&self.free).map(|entity| entity.id()).collect();
        ids.sort();
        let is_sound = ids.is_sorted_by(|one, next| one < next)
            && ids.last() < Some(&MOST_IDS)
            && self.entities.is_sorted_by_key(|entity| entity.id());
        is_sound.then_some(()).ok_or(RegistryError::Ids)
    }

    /// The world again. Its queries may go in another order: see [`in_order`](crate::WorldExt::in_order).
    pub fn world(&self, registries: &[&Registry]) -> Result<World, RegistryError> {
        self.check_ids()?;
        let mut world = World::new();
        self.entities.iter().for_each(|&entity| world.spawn_at(entity, ()));
        world.set_freelist(&self.free);
        for (name, packed) in &self.components {
            let found =
                registries.iter().flat_map(|registry| registry.columns()).find(|(known, _)| known == name);
            (found.ok_or_else(|| RegistryError::Unknown(name.clone()))?.1.load)(&mut world, packed)
                .map_err(invalid(name))?;
        }
        Ok(world)
    }

    /// For a migration: has `change` make each component called `old` into one called `new`, which may be the same name.
    pub fn convert<Old: DeserializeOwned, New: Serialize>(
        &mut self,
        old: &str,
        new: &str,
        mut change: impl FnMut(Old) -> New,
    ) -> Result<(), RegistryError> {
        let (old, new) = (old.to_lowercase(), new.to_lowercase());
        let Some(packed) = self.components.get(&old) else { return Ok(()) };
        if old != new && self.components.contains_key(&new) {
            return Err(invalid(&new)("there are components of that name already".to_owned()));
        }
        let rows = packed.unpack::<Vec<(Entity, Old)>>().map_err(invalid(&old))?;
        let rows: Vec<_> = rows.into_iter().map(|(entity, component)| (entity, change(component))).collect();
        let packed = Packed::of(&rows).map_err(invalid(&new))?;
        self.components.remove(&old);
        self.components.insert(new, packed);
        Ok(())
    }

    /// For a migration: drops each component called `name`.
    pub fn remove(&mut self, name: &str) {
        self.components.remove(&name.to_lowercase());
    }
}
