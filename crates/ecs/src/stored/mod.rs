//! A world as plain data.

mod registries;
mod unregistered;

use std::collections::{BTreeMap, BTreeSet};

use hecs::{Archetype, ColumnBatchType, Entity, EntityBuilder, TypeInfo, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::column::UnpackedColumns;
use crate::error::RegistryError;
use crate::id_index::IdIndex;
use crate::packed::Packed;
use crate::registry::Registry;
use registries::Registries;

/// The limit on entity ids. A world allocates room for every id up to its largest.
const MAX_IDS: u32 = 1 << 24;

/// A [`World`] that can be serialised. Its entities keep their ids, so references between them stay valid. Entities that are
/// spawned after loading get the ids that they would have had, and queries iterate in the same order as before.
///
/// A scene's snapshot has one under the name `"world"`, which a migration can [`convert`](Self::convert). This needs the
/// feature `saves`.
///
/// ```
/// use runegrid::ecs::StoredWorld;
/// use runegrid::prelude::*;
///
/// let mut registry = Registry::default();
/// registry.component::<Name>("name", &[]);
/// let mut world = World::new();
/// let ada = world.spawn((Name::from("Ada"),));
///
/// let stored = StoredWorld::of(&mut world, &[&registry])?;
/// let loaded = stored.world(&[&registry])?;
/// assert_eq!(loaded.named("Ada"), Some(ada));
/// # Ok::<(), runegrid::ecs::RegistryError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredWorld {
    /// Sorted by id.
    entities: Vec<Entity>,
    /// The despawned entities, whose ids will be used again.
    free: Vec<Entity>,
    /// Keyed by lower-case name.
    components: BTreeMap<String, Packed>,
    /// In the order in which a query goes through them. Entities that are in no archetype come last, by id.
    #[serde(default)]
    archetypes: Vec<StoredArchetype>,
}

/// The entities that have one set of components. An empty archetype is stored too, since it fixes where later entities come in
/// a query.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct StoredArchetype {
    components: BTreeSet<String>,
    /// The names of the types that were left out, so that entities return to their old order when those components are added
    /// again.
    transient: BTreeSet<String>,
    /// The ids, in the order of a query.
    rows: Vec<u32>,
}

/// Stands in for an entity's components until the entity is moved to its archetype.
struct Loading;

impl StoredArchetype {
    /// Returns `None` for an archetype that has a component which `registries` do not know.
    fn of(archetype: &Archetype, registries: Registries) -> Result<Option<Self>, RegistryError> {
        let mut stored = Self { rows: archetype.ids().to_vec(), ..Self::default() };
        for type_id in archetype.component_types() {
            if let Some(transient) = registries.transient_of(type_id) {
                stored.transient.insert(transient.type_name.to_owned());
                continue;
            }
            let Some(name) = registries.name_of(type_id) else { return Ok(None) };
            if registries.has_clash(name, type_id) {
                return Err(RegistryError::invalid(name, "two types have that name"));
            }
            stored.components.insert(name.to_owned());
        }
        Ok(Some(stored))
    }

    /// Whether all its components are stored.
    fn is_fully_stored(&self) -> bool {
        self.transient.is_empty()
    }

    fn stored_types(&self, registries: Registries) -> impl Iterator<Item = TypeInfo> {
        let columns = registries.columns().filter(|(name, _)| self.components.contains(*name));
        columns.map(|(_, column)| column.type_info)
    }

    fn transient_types(&self, registries: Registries) -> impl Iterator<Item = TypeInfo> {
        let transients =
            registries.transients().filter(|transient| self.transient.contains(transient.type_name));
        transients.map(|transient| transient.type_info)
    }
}

/// Creates the archetype of these types in `world` now, which fixes its place in the order of queries.
fn make_archetype(world: &mut World, types: impl Iterator<Item = TypeInfo>) {
    let mut batch = ColumnBatchType::new();
    for type_info in types {
        batch.add_dynamic(type_info);
    }
    // A batch of no entities cannot be incomplete.
    if let Ok(batch) = batch.into_batch(0).build() {
        world.spawn_column_batch(batch);
    }
}

impl StoredWorld {
    /// Stores all of `world`, and leaves it unchanged. The world is borrowed mutably because hecs has no other way to name an
    /// unregistered type.
    ///
    /// # Errors
    ///
    /// - [`RegistryError::Unregistered`] if a component is in none of `registries`, and is not declared
    ///   [transient](Registry::transient). In a debug build it names the type.
    /// - [`RegistryError::Invalid`] if two types have one name, or a component could not be read back.
    /// - [`RegistryError::Ids`] if the world has more than 16,777,216 ids.
    pub fn of(world: &mut World, registries: &[&Registry]) -> Result<Self, RegistryError> {
        let registries = Registries(registries);
        if let Some(unregistered) = unregistered::find(world, registries) {
            return Err(RegistryError::Unregistered(Box::new(unregistered)));
        }

        let mut archetypes = Vec::new();
        for archetype in world.archetypes() {
            // After the check above, an archetype with an unknown component has no entities, so it can be left out.
            if let Some(stored) = StoredArchetype::of(archetype, registries)? {
                archetypes.push(stored);
            }
        }

        let in_use = archetypes.iter().filter(|archetype| !archetype.rows.is_empty());
        let names: BTreeSet<_> = in_use.flat_map(|archetype| &archetype.components).collect();
        let mut components = BTreeMap::new();
        for name in names {
            let column = registries.column_named(name)?;
            let packed = (column.store)(world).map_err(|cause| RegistryError::invalid(name, cause))?;
            components.insert(name.clone(), packed);
        }

        let mut entities: Vec<_> = world.query::<Entity>().iter().collect();
        entities.sort_unstable_by_key(|entity| entity.id());
        let stored = Self { entities, free: world.freelist().collect(), components, archetypes };
        stored.check_ids()?;
        Ok(stored)
    }

    fn check_ids(&self) -> Result<(), RegistryError> {
        let ids = self.entities.iter().chain(&self.free).map(|entity| entity.id());
        let max_id = ids.clone().max().unwrap_or(0);
        if max_id >= MAX_IDS || !self.entities.is_sorted_by_key(|entity| entity.id()) {
            return Err(RegistryError::Ids);
        }

        let mut is_taken = vec![false; max_id as usize + 1];
        for id in ids {
            if is_taken[id as usize] {
                return Err(RegistryError::Ids);
            }
            is_taken[id as usize] = true;
        }
        Ok(())
    }

    /// Rebuilds the world, with the components that `registries` name.
    ///
    /// # Errors
    ///
    /// - [`RegistryError::Unknown`] if it has a component whose name is in none of `registries`.
    /// - [`RegistryError::Invalid`] if a component does not have the shape of the type that has its name.
    /// - [`RegistryError::Ids`] if its ids are damaged.
    pub fn world(&self, registries: &[&Registry]) -> Result<World, RegistryError> {
        self.check_ids()?;
        let registries = Registries(registries);
        let mut world = World::new();
        self.make_archetypes(&mut world, registries);
        // Spawn in order of id first, since hecs searches its free ids for one that is spawned out of order.
        for &entity in &self.entities {
            world.spawn_at(entity, (Loading,));
        }
        world.set_freelist(&self.free);
        let mut columns = self.unpack(&world, registries)?;

        let entity_indices = IdIndex::new(self.entities.iter().copied());
        let mut is_placed = vec![false; self.entities.len()];
        let mut builder = EntityBuilder::new();
        for id in self.ids_in_order_of_placing() {
            let index = entity_indices.first_of(id).ok_or(RegistryError::Ids)?;
            if is_placed[index] {
                continue;
            }
            is_placed[index] = true;
            let entity = self.entities[index];
            columns.take(entity, &mut builder);
            world.exchange::<(Loading,), _>(entity, builder.build()).map_err(|_| RegistryError::Ids)?;
        }
        Ok(world)
    }

    /// The order in which to move entities to their archetypes. Entities with no transient components come first, so that they
    /// keep their rows when the others get their transient components back. Finally every id is listed again, to cover entities
    /// that are in no archetype.
    fn ids_in_order_of_placing(&self) -> impl Iterator<Item = u32> {
        let fully_stored = self.archetypes.iter().filter(|archetype| archetype.is_fully_stored());
        let partly_stored = self.archetypes.iter().filter(|archetype| !archetype.is_fully_stored());
        let in_archetypes =
            fully_stored.chain(partly_stored).flat_map(|archetype| archetype.rows.iter().copied());
        in_archetypes.chain(self.entities.iter().map(|entity| entity.id()))
    }

    /// Unpacks the components, each of which must belong to an entity of `world`.
    fn unpack(&self, world: &World, registries: Registries) -> Result<UnpackedColumns, RegistryError> {
        let mut columns = Vec::new();
        for (name, packed) in &self.components {
            let column = registries.column_named(name)?;
            let unpacked = (column.load)(packed).map_err(|cause| RegistryError::invalid(name, cause))?;
            if unpacked.owners.iter().any(|&owner| world.entity(owner).is_err()) {
                return Err(RegistryError::invalid(name, "it belongs to no entity"));
            }
            columns.push(unpacked);
        }
        Ok(UnpackedColumns::new(columns))
    }

    fn make_archetypes(&self, world: &mut World, registries: Registries) {
        let fully_stored = self.archetypes.iter().filter(|archetype| archetype.is_fully_stored());
        let fully_stored_sets: BTreeSet<_> = fully_stored.map(|archetype| &archetype.components).collect();
        for archetype in &self.archetypes {
            let all_types = archetype.stored_types(registries).chain(archetype.transient_types(registries));
            make_archetype(world, all_types);
            // Until they get their transient components back, these entities are in the next archetype, which lacks those
            // types.
            if !fully_stored_sets.contains(&archetype.components) {
                make_archetype(world, archetype.stored_types(registries));
            }
        }
    }

    /// For a migration: converts each component called `old` with `change`, and stores the result as `new`, which may be the
    /// same name. It does nothing if no entity has the old component.
    ///
    /// # Errors
    ///
    /// [`RegistryError::Invalid`] if the components do not have the shape of `Old`, if a new one could not be read back, or
    /// if other components are called `new` already. Nothing is changed then.
    pub fn convert<Old: DeserializeOwned, New: Serialize>(
        &mut self,
        old: &str,
        new: &str,
        mut change: impl FnMut(Old) -> New,
    ) -> Result<(), RegistryError> {
        let old = old.to_lowercase();
        let new = new.to_lowercase();
        let Some(packed) = self.components.get(&old) else { return Ok(()) };
        if old != new && self.components.contains_key(&new) {
            return Err(RegistryError::invalid(&new, "there are components of that name already"));
        }

        let old_rows: Vec<(Entity, Old)> =
            packed.unpack().map_err(|cause| RegistryError::invalid(&old, cause))?;
        let new_rows: Vec<_> =
            old_rows.into_iter().map(|(entity, component)| (entity, change(component))).collect();
        let packed = Packed::of(&new_rows).map_err(|cause| RegistryError::invalid(&new, cause))?;

        for archetype in &mut self.archetypes {
            let had_old = archetype.components.remove(&old);
            if had_old {
                archetype.components.insert(new.clone());
            }
        }
        self.components.remove(&old);
        self.components.insert(new, packed);
        Ok(())
    }

    /// For a migration: drops each component called `name`.
    pub fn remove(&mut self, name: &str) {
        let name = name.to_lowercase();
        self.components.remove(&name);
        for archetype in &mut self.archetypes {
            archetype.components.remove(&name);
        }
    }
}
