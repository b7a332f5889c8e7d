//! How all the components of one type are stored.

use hecs::{Component, Entity, EntityBuilder, TypeInfo, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::id_index::IdIndex;
use crate::packed::Packed;

/// The components of one type, unpacked and not yet in a world.
pub(crate) struct UnpackedColumn {
    /// The entity of each row.
    pub(crate) owners: Vec<Entity>,
    move_row: Box<MoveRow>,
}

/// Moves the component of a row into a builder.
type MoveRow = dyn FnMut(usize, &mut EntityBuilder);
type Store = dyn Fn(&World) -> Result<Packed, String>;
type Load = dyn Fn(&Packed) -> Result<UnpackedColumn, String>;

/// How to store and load one type of component: as a list of entities, by id, each with its component.
pub(crate) struct Column {
    pub(crate) type_info: TypeInfo,
    pub(crate) store: Box<Store>,
    pub(crate) load: Box<Load>,
}

impl Column {
    pub(crate) fn of<T: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            type_info: TypeInfo::of::<T>(),
            store: Box::new(|world| pack_rows::<T>(world, |rows| Packed::of(&rows))),
            load: Box::new(|packed| load_rows(packed, Ok::<T, String>)),
        }
    }

    /// A column for a `T` that is converted to and from another type for storage.
    pub(crate) fn adapted<T: Component, Stored: Serialize + DeserializeOwned>(
        to_stored: impl Fn(&T) -> Stored + 'static,
        from_stored: impl Fn(Stored) -> Result<T, String> + 'static,
    ) -> Self {
        let store = move |world: &World| {
            pack_rows::<T>(world, |rows| {
                let rows: Vec<_> =
                    rows.into_iter().map(|(entity, component)| (entity, to_stored(component))).collect();
                Packed::of(&rows)
            })
        };
        Self {
            type_info: TypeInfo::of::<T>(),
            store: Box::new(store),
            load: Box::new(move |packed| load_rows(packed, &from_stored)),
        }
    }
}

/// Calls `pack` with every `T` in the world and its entity, sorted by id.
fn pack_rows<T: Component>(
    world: &World,
    pack: impl FnOnce(Vec<(Entity, &T)>) -> Result<Packed, String>,
) -> Result<Packed, String> {
    let mut query = world.query::<(Entity, &T)>();
    let mut rows: Vec<_> = query.iter().collect();
    rows.sort_unstable_by_key(|(entity, _)| entity.id());
    pack(rows)
}

fn load_rows<T: Component, Stored: DeserializeOwned>(
    packed: &Packed,
    from_stored: impl Fn(Stored) -> Result<T, String>,
) -> Result<UnpackedColumn, String> {
    let rows = packed.unpack::<Vec<(Entity, Stored)>>()?;
    let mut owners = Vec::with_capacity(rows.len());
    let mut components = Vec::with_capacity(rows.len());
    for (entity, stored) in rows {
        owners.push(entity);
        components.push(Some(from_stored(stored)?));
    }
    let move_row = move |row: usize, builder: &mut EntityBuilder| {
        if let Some(component) = components[row].take() {
            builder.add(component);
        }
    };
    Ok(UnpackedColumn { owners, move_row: Box::new(move_row) })
}

/// Where an entity's component is.
struct Place {
    owner: Entity,
    column: usize,
    row: usize,
}

/// The unpacked columns of a world, to be taken an entity at a time.
pub(crate) struct UnpackedColumns {
    columns: Vec<Box<MoveRow>>,
    /// Sorted by the owner's id.
    places: Vec<Place>,
    place_indices: IdIndex,
}

impl UnpackedColumns {
    pub(crate) fn new(unpacked: Vec<UnpackedColumn>) -> Self {
        let mut columns = Vec::new();
        let mut places = Vec::new();
        for (column, UnpackedColumn { owners, move_row }) in unpacked.into_iter().enumerate() {
            columns.push(move_row);
            places.reserve(owners.len());
            for (row, owner) in owners.into_iter().enumerate() {
                places.push(Place { owner, column, row });
            }
        }
        places.sort_by_key(|place| place.owner.id());
        let place_indices = IdIndex::new(places.iter().map(|place| place.owner));
        Self { columns, places, place_indices }
    }

    /// Moves all the components of `entity` into `builder`.
    pub(crate) fn take(&mut self, entity: Entity, builder: &mut EntityBuilder) {
        let Some(first) = self.place_indices.first_of(entity.id()) else { return };
        for place in self.places[first..].iter().take_while(|place| place.owner == entity) {
            let move_row = &mut self.columns[place.column];
            move_row(place.row, builder);
        }
    }
}
