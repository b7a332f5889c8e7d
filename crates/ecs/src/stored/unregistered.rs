//! Finding a component that cannot be stored, and describing it as fully as possible.

use hecs::{DynamicBundle, Entity, TypeInfo, World};

use super::registries::Registries;
use crate::components::Name;
use crate::error::Unregistered;

/// Describes an entity that has a component which `registries` do not know, if there is one. The world is not changed.
pub(super) fn find(world: &mut World, registries: Registries) -> Option<Unregistered> {
    let archetype = world.archetypes().find(|archetype| {
        !archetype.is_empty() && archetype.component_types().any(|type_id| !registries.knows(type_id))
    })?;
    let id = archetype.ids()[0];
    let entity = world.query_mut::<Entity>().into_iter().find(|entity| entity.id() == id)?;

    let mut types = Vec::new();
    let mut others = Vec::new();
    for type_info in component_types(world, entity) {
        if let Some(transient) = registries.transient_of(type_info.id()) {
            others.push(transient.type_name.to_owned());
        } else if let Some(name) = registries.name_of(type_info.id()) {
            others.push(name.to_owned());
        } else if let Some(type_name) = type_name_in(type_info) {
            types.push(type_name);
        }
    }
    types.sort();
    others.sort();

    let name = match world.get::<&Name>(entity) {
        Ok(name) => Some(name.0.clone()),
        Err(_) => None,
    };
    Some(Unregistered { entity: id, name, types, others })
}

/// The types of an entity's components. hecs exposes more than the ids of an entity's types only for an entity that is being
/// taken out of its world.
fn component_types(world: &mut World, entity: Entity) -> Vec<TypeInfo> {
    let Ok(taken) = world.take(entity) else { return Vec::new() };
    let types = taken.type_info();
    // Dropping `taken` would despawn the entity. It owns nothing, so forgetting it leaks nothing. A test checks that the entity
    // stays.
    std::mem::forget(taken);
    types
}

/// The name of a type. hecs keeps it only in a debug build, and shows it only through `Debug`.
fn type_name_in(type_info: TypeInfo) -> Option<String> {
    let described = format!("{type_info:?}");
    let (_, from_name) = described.split_once("type_name: \"")?;
    let (name, _) = from_name.split_once('"')?;
    Some(name.to_owned())
}
