//! Components and ready-made entities by name, so that data can spawn them.

use std::any::TypeId;
use std::collections::BTreeMap;

use hecs::{Component, Entity, EntityBuilder, TypeInfo, World};
use runegrid_core::text::Printable;
use runegrid_core::{Bounds, Image, Vec2, vec2};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::column::Column;
use crate::components::{Name, Position, Tags};

/// What an entity is to be made of: an object of a map, say.
#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    /// The ready-made entity or the component that it is.
    pub class: String,
    /// Its [`Name`], unless this is empty.
    pub name: String,
    /// Where it lies. Its [`Position`] is the middle of the bottom edge.
    pub bounds: Bounds,
    /// The points of its line or outline, if it has any.
    pub path: Vec<Vec2>,
    /// The fields of its class, and more components by their names. `tags` has words for its [`Tags`].
    pub properties: Map<String, Value>,
    /// What it looks like, if the data says.
    pub image: Option<Image>,
}

impl Blueprint {
    /// One tile of `class`, standing at `feet`.
    pub fn new(class: &str, feet: Vec2) -> Self {
        Self {
            class: class.to_owned(),
            bounds: Bounds::at(feet - vec2(0.5, 1.0), Vec2::ONE),
            ..Self::default()
        }
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        vec2(self.bounds.center().x, self.bounds.max.y)
    }

    /// A property that is a number.
    pub fn number(&self, name: &str) -> Option<f32> {
        self.properties.get(name)?.as_f64().map(|number| number as f32)
    }
}

/// Data could not become a component.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// No component is registered by this name.
    #[error("there is no component \"{}\"", Printable(.0))]
    Unknown(String),
    /// The data is not of its shape.
    #[error("cannot make a \"{}\": {}", Printable(component), Printable(cause))]
    Invalid {
        /// Its name.
        component: String,
        /// What is wrong.
        cause: String,
    },
    /// A world cannot be stored whole. The type of a component cannot be named, so the entity's others are.
    #[error("entity {entity} has a component that is neither registered nor transient; its registered ones are [{}]", Printable(others.join(", ")))]
    Unregistered {
        /// Its id.
        entity: u32,
        /// The names of those.
        others: Vec<String>,
    },
    /// A stored world has an id twice, or more than 16,777,216.
    #[error("the world has an id twice, or too many")]
    Ids,
    /// The entity has been despawned.
    #[error("the entity is gone")]
    Gone,
}

struct Registered {
    name: String,
    tags: Vec<String>,
    add: fn(&mut EntityBuilder, &Value) -> serde_json::Result<()>,
    get: fn(&World, Entity) -> Option<Value>,
    remove: fn(&mut World, Entity) -> bool,
    column: Column,
}

/// A component that is left out of a stored world.
pub(crate) struct Transient {
    pub(crate) type_info: TypeInfo,
    pub(crate) type_name: &'static str,
}

type Prefab = Box<dyn Fn(&mut EntityBuilder, &Blueprint)>;

/// Components and ready-made entities, by names in which case does not matter.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ecs::*;
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Health(u32);
///
/// let mut registry = Registry::default();
/// registry.component::<Health>("health", &["stats"]).prefab("slime", |slime, _| _ = slime.add(Health(2)));
///
/// let (mut world, mut boss) = (World::new(), Blueprint::new("Slime", vec2(3.0, 4.0)));
/// boss.properties.insert("health".into(), 50.into());
/// let boss = registry.spawn(&mut world, &boss)?;
/// assert_eq!(world.get::<&Health>(boss).unwrap().0, 50);
/// # Ok::<(), RegistryError>(())
/// ```
#[derive(Default)]
pub struct Registry {
    components: BTreeMap<String, Registered>,
    prefabs: BTreeMap<String, Prefab>,
    /// Components that are only stored, and cannot be made from data.
    adapted: BTreeMap<String, Column>,
    pub(crate) transient: Vec<Transient>,
}

impl Registry {
    /// Lets `name` stand for the component `T`, with `tags` to find it by. That is its name in saves too.
    #[track_caller]
    pub fn component<T: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        tags: &[&str],
    ) -> &mut Self {
        let registered = Registered {
            name: name.to_owned(),
            tags: tags.iter().map(|&tag| tag.to_owned()).collect(),
            add: |builder, value| {
                // A marker has no fields, whatever comes with it.
                let marker = |error| {
                    T::deserialize(serde::de::value::UnitDeserializer::new())
                        .map_err(|_: serde::de::value::Error| error)
                };
                T::deserialize(value).or_else(marker).map(|component| _ = builder.add(component))
            },
            get: |world, entity| serde_json::to_value(&*world.get::<&T>(entity).ok()?).ok(),
            remove: |world, entity| world.remove_one::<T>(entity).is_ok(),
            column: Column::of::<T>(),
        };
        if self
            .components
            .insert(name.to_lowercase(), registered)
            .is_some_and(|old| old.column.type_info.id() != TypeId::of::<T>())
        {
            runegrid_core::mistakes::report(
                std::panic::Location::caller(),
                format_args!("another component was called \"{name}\""),
            );
        }
        self
    }

    /// Declares that the component `T` is left out of a [stored world](crate::StoredWorld).
    pub fn transient<T: Component>(&mut self) -> &mut Self {
        self.transient
            .push(Transient { type_info: TypeInfo::of::<T>(), type_name: std::any::type_name::<T>() });
        self
    }

    /// Has the component `T`, which serde cannot write, stored under `name` as the value that `to_stored` makes of it.
    /// `from_stored` makes it again, or says why it cannot.
    pub fn stored_as<T: Component, Stored: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        to_stored: impl Fn(&T) -> Stored + 'static,
        from_stored: impl Fn(Stored) -> Result<T, String> + 'static,
    ) -> &mut Self {
        self.adapted.insert(name.to_lowercase(), Column::adapted(to_stored, from_stored));
        self
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        let plain = self.components.iter().map(|(name, component)| (name, &component.column));
        plain.chain(&self.adapted).map(|(name, column)| (name.as_str(), column))
    }

    /// Lets `class` stand for a ready-made entity, whose components `build` adds. It finds the blueprint's [`Position`]
    /// and [`Image`] there already.
    pub fn prefab(
        &mut self,
        class: &str,
        build: impl Fn(&mut EntityBuilder, &Blueprint) + 'static,
    ) -> &mut Self {
        self.prefabs.insert(class.to_lowercase(), Box::new(build));
        self
    }

    /// Whether `class` is a ready-made entity or a component.
    pub fn knows(&self, class: &str) -> bool {
        self.prefabs.contains_key(&class.to_lowercase())
            || self.components.contains_key(&class.to_lowercase())
    }

    /// The names of the components, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.components.values().map(|component| &*component.name)
    }

    /// The names of those that were registered with `tag`.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = &str> {
        self.components
            .values()
            .filter(move |component| component.tags.iter().any(|own| own == tag))
            .map(|component| &*component.name)
    }

    fn add(&self, builder: &mut EntityBuilder, name: &str, value: &Value) -> Result<(), RegistryError> {
        let component = self
            .components
            .get(&name.to_lowercase())
            .ok_or_else(|| RegistryError::Unknown(name.to_owned()))?;
        (component.add)(builder, value).map_err(|cause| RegistryError::Invalid {
            component: component.name.clone(),
            cause: cause.to_string(),
        })
    }

    /// Spawns `blueprint`: its ready-made entity, then the component that its class names, made of all its properties,
    /// and then the component that each property names. One that is `false` adds no marker.
    pub fn spawn(&self, world: &mut World, blueprint: &Blueprint) -> Result<Entity, RegistryError> {
        let Blueprint { class, name, properties, image, .. } = blueprint;
        let words = properties.get("tags").and_then(Value::as_str).unwrap_or("").split([' ', ',']);
        let mut builder = EntityBuilder::new();
        builder.add(Position(blueprint.feet()));
        builder.add(Tags(
            words
                .chain([&*class.to_lowercase()])
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect(),
        ));
        (!name.is_empty()).then(|| builder.add(Name(name.clone())));
        image.clone().map(|image| builder.add(image));

        let is_component = |name: &str| self.components.contains_key(&name.to_lowercase());
        self.prefabs.get(&class.to_lowercase()).into_iter().for_each(|build| build(&mut builder, blueprint));
        if is_component(class) {
            self.add(&mut builder, class, &Value::Object(properties.clone()))?;
        }
        for (name, value) in
            properties.iter().filter(|(name, _)| is_component(name) && !name.eq_ignore_ascii_case(class))
        {
            let is_absent_marker =
                *value == false && self.add(&mut EntityBuilder::new(), name, &Value::Null).is_ok();
            if !is_absent_marker {
                self.add(&mut builder, name, value)?;
            }
        }
        Ok(world.spawn(builder.build()))
    }

    /// The component called `name` of `entity`, as data, if it has one.
    pub fn get(&self, world: &World, entity: Entity, name: &str) -> Option<Value> {
        (self.components.get(&name.to_lowercase())?.get)(world, entity)
    }

    /// Gives `entity` the component called `name`, made of `value`.
    pub fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        name: &str,
        value: &Value,
    ) -> Result<(), RegistryError> {
        let mut builder = EntityBuilder::new();
        self.add(&mut builder, name, value)?;
        world.insert(entity, builder.build()).map_err(|_| RegistryError::Gone)
    }

    /// Takes the component called `name` from `entity`, and says whether it had one.
    pub fn remove(&self, world: &mut World, entity: Entity, name: &str) -> bool {
        self.components.get(&name.to_lowercase()).is_some_and(|component| (component.remove)(world, entity))
    }
}
