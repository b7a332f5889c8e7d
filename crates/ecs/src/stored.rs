//! A world as plain data.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use hecs::{Archetype, ColumnBatchType, Entity, EntityBuilder, TypeInfo, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::column::{Column, Components};
use crate::packed::Packed;
use crate::registry::{Registry, RegistryError, Transient};

/// No id is larger, since a world keeps room for all that are smaller.
const MAX_IDS: u32 = 1 << 24;

/// A [`World`] that can be serialised. Its entities keep their ids, so references between them hold; the next ones that
/// are spawned get the ids that they would have; and queries go in the order that they did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredWorld {
    entities: Vec<Entity>,
    free: Vec<Entity>,
    /// By their names in lower case.
    components: BTreeMap<String, Packed>,
    /// In the order in which a query goes through them. Entities that are in none come last, by id.
    #[serde(default)]
    archetypes: Vec<StoredArchetype>,
}

/// The entities that have one set of components. An empty one counts too: it says where later entities will come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct StoredArchetype {
    components: BTreeSet<String>,
    /// The names of the types that were left out, so that entities fall into place as those are added again.
    transient: BTreeSet<String>,
    /// The ids, in the order of a query.
    rows: Vec<u32>,
}

/// Stands in for an entity's components until it has its place.
struct Loading;

/// Several registries, as one.
#[derive(Clone, Copy)]
struct Known<'a>(&'a [&'a Registry]);

impl<'a> Known<'a> {
    fn columns(self) -> impl Iterator<Item = (&'a str, &'a Column)> {
        self.0.iter().flat_map(|registry| registry.columns())
    }

    fn column_named(self, name: &str) -> Option<&'a Column> {
        self.columns().find(|(known, _)| *known == name).map(|(_, column)| column)
    }

    fn column_of(self, type_id: TypeId) -> Option<(&'a str, &'a Column)> {
        self.columns().find(|(_, column)| column.type_info.id() == type_id)
    }

    fn transients(self) -> impl Iterator<Item = &'a Transient> {
        self.0.iter().flat_map(|registry| &registry.transient)
    }
}

fn invalid(name: &str) -> impl FnOnce(String) -> RegistryError {
    move |cause| RegistryError::Invalid { component: name.to_owned(), cause }
}

impl StoredArchetype {
    /// It gives none for an archetype that has an unknown component, and no entities.
    fn of(archetype: &Archetype, known: Known) -> Result<Option<Self>, RegistryError> {
        let mut stored = Self { rows: archetype.ids().to_vec(), ..Self::default() };
        let mut is_known = true;
        for type_id in archetype.component_types() {
            if let Some(transient) = known.transients().find(|transient| transient.type_info.id() == type_id)
            {
                stored.transient.insert(transient.type_name.to_owned());
            } else if let Some((name, _)) = known.column_of(type_id) {
                let mut namesakes = known.columns().filter(|(other, _)| *other == name);
                if namesakes.any(|(_, other)| other.type_info.id() != type_id) {
                    return Err(invalid(name)("two types have that name".to_owned()));
                }
                stored.components.insert(name.to_owned());
            } else {
                is_known = false;
            }
        }
        match stored.rows.first() {
            _ if is_known => Ok(Some(stored)),
            Some(&entity) => {
                Err(RegistryError::Unregistered { entity, others: stored.components.into_iter().collect() })
            }
            None => Ok(None),
        }
    }
}

/// Has `world` make the archetype of these types now, which fixes its place in the order of queries.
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
    /// All of `world`. Each component must be in one of `registries`, or be declared [transient](Registry::transient).
    pub fn of(world: &World, registries: &[&Registry]) -> Result<Self, RegistryError> {
        let known = Known(registries);
        let mut archetypes = Vec::new();
        for archetype in world.archetypes() {
            archetypes.extend(StoredArchetype::of(archetype, known)?);
        }

        let in_use = archetypes.iter().filter(|archetype| !archetype.rows.is_empty());
        let names: BTreeSet<_> = in_use.flat_map(|archetype| &archetype.components).collect();
        let mut components = BTreeMap::new();
        for name in names {
            let column = known.column_named(name).ok_or_else(|| RegistryError::Unknown(name.clone()))?;
            components.insert(name.clone(), (column.store)(world).map_err(invalid(name))?);
        }

        let mut entities: Vec<_> = world.query::<Entity>().iter().collect();
        entities.sort_by_key(|entity| entity.id());
        let stored = Self { entities, free: world.freelist().collect(), components, archetypes };
        stored.check_ids()?;
        Ok(stored)
    }

    fn check_ids(&self) -> Result<(), RegistryError> {
        let mut ids: Vec<_> = self.entities.iter().chain(&self.free).map(|entity| entity.id()).collect();
        ids.sort();
        let is_sound = ids.is_sorted_by(|one, next| one < next)
            && ids.last() < Some(&MAX_IDS)
            && self.entities.is_sorted_by_key(|entity| entity.id());
        is_sound.then_some(()).ok_or(RegistryError::Ids)
    }

    /// The world again.
    pub fn world(&self, registries: &[&Registry]) -> Result<World, RegistryError> {
        self.check_ids()?;
        let known = Known(registries);
        let mut world = World::new();
        self.make_archetypes(&mut world, known);
        // By id first, since hecs searches its free ids for one that is spawned out of order.
        for &entity in &self.entities {
            world.spawn_at(entity, (Loading,));
        }
        world.set_freelist(&self.free);
        let mut components = self.unpack(known, &world)?;

        // Those that lack a transient component come after those that are whole, which then stay put as it is added again.
        let whole = self.archetypes.iter().filter(|archetype| archetype.transient.is_empty());
        let lacking = self.archetypes.iter().filter(|archetype| !archetype.transient.is_empty());
        let in_order = whole.chain(lacking).flat_map(|archetype| archetype.rows.iter().copied());
        let mut is_placed = vec![false; self.entities.len()];
        let mut builder = EntityBuilder::new();
        for id in in_order.chain(self.entities.iter().map(|entity| entity.id())) {
            let found = self.entities.binary_search_by_key(&id, |entity| entity.id());
            let index = found.map_err(|_| RegistryError::Ids)?;
            if !is_placed[index] {
                is_placed[index] = true;
                let entity = self.entities[index];
                components.take(entity, &mut builder);
                world.exchange::<(Loading,), _>(entity, builder.build()).map_err(|_| RegistryError::Ids)?;
            }
        }
        Ok(world)
    }

    /// The components, each of which must belong to an entity of `world`.
    fn unpack(&self, known: Known, world: &World) -> Result<Components, RegistryError> {
        let mut columns = Vec::new();
        for (name, packed) in &self.components {
            let column = known.column_named(name).ok_or_else(|| RegistryError::Unknown(name.clone()))?;
            let unpacked = (column.load)(packed).map_err(invalid(name))?;
            if unpacked.owners.iter().any(|&owner| world.entity(owner).is_err()) {
                return Err(invalid(name)("it belongs to no entity".to_owned()));
            }
            columns.push(unpacked);
        }
        Ok(Components::new(columns))
    }

    fn make_archetypes(&self, world: &mut World, known: Known) {
        let whole = self.archetypes.iter().filter(|archetype| archetype.transient.is_empty());
        let with_own_place: BTreeSet<_> = whole.map(|archetype| &archetype.components).collect();
        for archetype in &self.archetypes {
            let stored = || known.columns().filter(|(name, _)| archetype.components.contains(*name));
            let stored = || stored().map(|(_, column)| column.type_info);
            let transient =
                known.transients().filter(|transient| archetype.transient.contains(transient.type_name));
            make_archetype(world, stored().chain(transient.map(|transient| transient.type_info)));
            if !with_own_place.contains(&archetype.components) {
                make_archetype(world, stored());
            }
        }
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
        for archetype in &mut self.archetypes {
            if archetype.components.remove(&old) {
                archetype.components.insert(new.clone());
            }
        }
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
