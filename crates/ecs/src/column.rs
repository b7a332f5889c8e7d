//! How all the components of one type are stored.

use hecs::{Component, Entity, EntityBuilder, TypeInfo, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::packed::Packed;

/// The entities that are being loaded, each with the components that it has so far.
pub(crate) struct Builders<'a> {
    /// By id.
    pub(crate) entities: &'a [Entity],
    /// In step with `entities`. One is taken when its entity is built.
    pub(crate) builders: Vec<Option<EntityBuilder>>,
}

impl Builders<'_> {
    pub(crate) fn position(&self, id: u32) -> Option<usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id()).ok()
    }

    fn add(&mut self, entity: Entity, component: impl Component) -> Result<(), String> {
        match self.position(entity.id()) {
            Some(position) if self.entities[position] == entity => {
                self.builders[position].get_or_insert_default().add(component);
                Ok(())
            }
            _ => Err("it belongs to no entity".to_owned()),
        }
    }
}

type Store = dyn Fn(&World) -> Result<Packed, String>;
type Load = dyn Fn(&Packed, &mut Builders) -> Result<(), String>;

/// It stores a list of entities, by id, each with its component.
pub(crate) struct Column {
    pub(crate) type_info: TypeInfo,
    pub(crate) store: Box<Store>,
    pub(crate) load: Box<Load>,
}

impl Column {
    pub(crate) fn of<T: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            type_info: TypeInfo::of::<T>(),
            store: Box::new(|world| with_rows::<T>(world, |rows| Packed::of(&rows))),
            load: Box::new(|packed, builders| load_rows(packed, builders, Ok::<T, String>)),
        }
    }

    /// For a `T` that is stored as some other value.
    pub(crate) fn adapted<T: Component, Stored: Serialize + DeserializeOwned>(
        to_stored: impl Fn(&T) -> Stored + 'static,
        from_stored: impl Fn(Stored) -> Result<T, String> + 'static,
    ) -> Self {
        let store = move |world: &World| {
            with_rows::<T>(world, |rows| {
                let rows: Vec<_> =
                    rows.into_iter().map(|(entity, component)| (entity, to_stored(component))).collect();
                Packed::of(&rows)
            })
        };
        Self {
            type_info: TypeInfo::of::<T>(),
            store: Box::new(store),
            load: Box::new(move |packed, builders| load_rows(packed, builders, &from_stored)),
        }
    }
}

fn with_rows<T: Component>(
    world: &World,
    pack: impl FnOnce(Vec<(Entity, &T)>) -> Result<Packed, String>,
) -> Result<Packed, String> {
    let mut query = world.query::<(Entity, &T)>();
    let mut rows: Vec<_> = query.iter().collect();
    rows.sort_by_key(|(entity, _)| entity.id());
    pack(rows)
}

fn load_rows<T: Component, Stored: DeserializeOwned>(
    packed: &Packed,
    builders: &mut Builders,
    from_stored: impl Fn(Stored) -> Result<T, String>,
) -> Result<(), String> {
    for (entity, stored) in packed.unpack::<Vec<(Entity, Stored)>>()? {
        builders.add(entity, from_stored(stored)?)?;
    }
    Ok(())
}
