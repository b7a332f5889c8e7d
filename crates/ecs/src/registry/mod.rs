//! Components and prefabs by name, so that data can spawn them.

mod fields;
mod spawn;

use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::panic::Location;

use hecs::{Component, Entity, EntityBuilder, TypeInfo, World};
use runegrid_core::mistakes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::UnitDeserializer;
use serde_json::Value;

use crate::blueprint::Blueprint;
use crate::column::Column;
use crate::error::RegistryError;
use fields::{FieldNames, field_names};

/// A game's components and prefabs by name, so that data can spawn entities and a save can hold them.
///
/// - [`component`](Self::component) names a type that has serde's traits. That lets a map, a save or the inspector use it.
/// - [`prefab`](Self::prefab) names a ready-made entity, with a function that adds its components.
/// - [`spawn`](Self::spawn) makes an entity from a [`Blueprint`], and `Level::populate` does so for a whole map.
/// - To save a world, every component in it must be registered, or be declared [`transient`](Self::transient).
///
/// Case does not matter in names. A component's name is written in saves, so changing it takes a migration. The registry
/// needs the feature `saves`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Health(u32);
///
/// let mut registry = Registry::default();
/// registry.component::<Health>("health", &[]);
/// registry.prefab("slime", |slime, _blueprint| {
///     slime.add(Health(2));
/// });
///
/// let mut world = World::new();
/// let mut blueprint = Blueprint::new("Slime", vec2(3.0, 4.0));
/// let slime = registry.spawn(&mut world, &blueprint)?;
/// assert_eq!(world.get::<&Health>(slime)?.0, 2);
///
/// // A property that names a component replaces what the prefab gave.
/// blueprint.properties.insert("health".into(), 50.into());
/// let boss = registry.spawn(&mut world, &blueprint)?;
/// assert_eq!(world.get::<&Health>(boss)?.0, 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "TypeRegistry", alias = "Factory")]
#[derive(Default)]
pub struct Registry {
    /// This map and the next two are keyed by lower-case name.
    components: BTreeMap<String, Registered>,
    prefabs: BTreeMap<String, Prefab>,
    /// Components that are only stored, and cannot be made from data.
    stored_only: BTreeMap<String, Column>,
    pub(crate) transient: Vec<Transient>,
}

type Prefab = Box<dyn Fn(&mut EntityBuilder, &Blueprint)>;

/// A component that is left out of a stored world.
pub(crate) struct Transient {
    pub(crate) type_info: TypeInfo,
    pub(crate) type_name: &'static str,
}

/// A type of component, as the functions that work on it.
struct Registered {
    /// The name as it was registered, not lower-cased.
    name: String,
    tags: Vec<String>,
    add: fn(&mut EntityBuilder, &Value) -> serde_json::Result<()>,
    get: fn(&World, Entity) -> Option<Value>,
    remove: fn(&mut World, Entity) -> bool,
    field_names: fn() -> FieldNames,
    column: Column,
}

impl Registered {
    fn add_to(&self, builder: &mut EntityBuilder, value: &Value) -> Result<(), RegistryError> {
        (self.add)(builder, value).map_err(|cause| RegistryError::invalid(&self.name, cause.to_string()))
    }

    /// Whether the component is a marker, which can be built without any data.
    fn is_marker(&self) -> bool {
        (self.add)(&mut EntityBuilder::new(), &Value::Null).is_ok()
    }
}

fn add_from_data<T: Component + DeserializeOwned>(
    builder: &mut EntityBuilder,
    value: &Value,
) -> serde_json::Result<()> {
    let component = match T::deserialize(value) {
        Ok(component) => component,
        Err(error) => {
            // A marker has no fields, so its data is ignored. If `T` is not a marker, the first error is the more useful one.
            let nothing = UnitDeserializer::<serde_json::Error>::new();
            T::deserialize(nothing).map_err(|_| error)?
        }
    };
    builder.add(component);
    Ok(())
}

fn get_as_data<T: Component + Serialize>(world: &World, entity: Entity) -> Option<Value> {
    let component = world.get::<&T>(entity).ok()?;
    // A component that JSON cannot express, such as a map with points for keys, has no data to show.
    serde_json::to_value(&*component).ok()
}

/// Registering.
impl Registry {
    /// Registers the component `T` under `name`, for use in data and in saves. [`tagged`](Self::tagged) finds it by any of
    /// `tags`.
    ///
    /// A debug build reports a name that another type has already.
    #[doc(alias = "register")]
    #[track_caller]
    pub fn component<T: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        tags: &[&str],
    ) -> &mut Self {
        let registered = Registered {
            name: name.to_owned(),
            tags: tags.iter().map(|&tag| tag.to_owned()).collect(),
            add: add_from_data::<T>,
            get: get_as_data::<T>,
            remove: |world, entity| world.remove_one::<T>(entity).is_ok(),
            field_names: field_names::<T>,
            column: Column::of::<T>(),
        };
        let replaced = self.components.insert(name.to_lowercase(), registered);
        if replaced.is_some_and(|old| old.column.type_info.id() != TypeId::of::<T>()) {
            mistakes::report(Location::caller(), format_args!("another component was called \"{name}\""));
        }
        self
    }

    /// Registers a ready-made entity under `class`, whose components `build` adds. The blueprint's
    /// [`Position`](crate::Position) and image are in the builder already.
    pub fn prefab(
        &mut self,
        class: &str,
        build: impl Fn(&mut EntityBuilder, &Blueprint) + 'static,
    ) -> &mut Self {
        self.prefabs.insert(class.to_lowercase(), Box::new(build));
        self
    }

    /// Declares that the component `T` is left out of a [stored world](crate::StoredWorld), and so of saves.
    #[doc(alias = "skip")]
    pub fn transient<T: Component>(&mut self) -> &mut Self {
        self.transient.push(Transient { type_info: TypeInfo::of::<T>(), type_name: type_name::<T>() });
        self
    }

    /// Registers the component `T`, which serde cannot write directly, to be saved under `name`. `to_stored` converts it to a
    /// value that serde can write, and `from_stored` converts that value back or returns an error message.
    pub fn stored_as<T: Component, Stored: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        to_stored: impl Fn(&T) -> Stored + 'static,
        from_stored: impl Fn(Stored) -> Result<T, String> + 'static,
    ) -> &mut Self {
        self.stored_only.insert(name.to_lowercase(), Column::adapted(to_stored, from_stored));
        self
    }
}

/// What is registered.
impl Registry {
    /// Whether `class` is the name of a prefab or a component.
    #[doc(alias = "contains")]
    pub fn knows(&self, class: &str) -> bool {
        let class = class.to_lowercase();
        self.prefabs.contains_key(&class) || self.components.contains_key(&class)
    }

    /// The names of the registered components, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.components.values().map(|component| component.name.as_str())
    }

    /// The names of the components that were registered with `tag`.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = &str> {
        self.components
            .values()
            .filter(move |component| component.tags.iter().any(|own| own == tag))
            .map(|component| component.name.as_str())
    }

    fn registered(&self, name: &str) -> Option<&Registered> {
        self.components.get(&name.to_lowercase())
    }

    /// How each component is stored, with its name in lower case.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        let registered = self.components.iter().map(|(name, component)| (name, &component.column));
        registered.chain(&self.stored_only).map(|(name, column)| (name.as_str(), column))
    }
}

/// An entity's components, by name.
impl Registry {
    /// The component called `name` of `entity`, as data, if it has one.
    pub fn get(&self, world: &World, entity: Entity, name: &str) -> Option<Value> {
        let component = self.registered(name)?;
        (component.get)(world, entity)
    }

    /// Builds the component called `name` from `value`, and adds it to `entity`.
    ///
    /// # Errors
    ///
    /// [`RegistryError::Unknown`] if no component has that name, [`RegistryError::Invalid`] if `value` does not have its
    /// shape, and [`RegistryError::Gone`] if the entity has been despawned.
    pub fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        name: &str,
        value: &Value,
    ) -> Result<(), RegistryError> {
        let component = self.registered(name).ok_or_else(|| RegistryError::Unknown(name.to_owned()))?;
        let mut builder = EntityBuilder::new();
        component.add_to(&mut builder, value)?;
        world.insert(entity, builder.build()).map_err(|_| RegistryError::Gone)
    }

    /// Removes the component called `name` from `entity`, and returns whether it had one.
    pub fn remove(&self, world: &mut World, entity: Entity, name: &str) -> bool {
        match self.registered(name) {
            Some(component) => (component.remove)(world, entity),
            None => false,
        }
    }
}
