//! Making an entity from a blueprint, and noticing the words in it that are misspelt.

use std::collections::BTreeSet;
use std::panic::Location;

use hecs::{Entity, EntityBuilder, World};
use runegrid_core::mistakes;
use serde_json::Value;

use super::Registry;
use crate::blueprint::Blueprint;
use crate::components::{Name, Position, Tags};
use crate::error::RegistryError;
use crate::spelling::is_misspelling;

/// The property that lists an entity's [`Tags`].
const TAGS_PROPERTY: &str = "tags";

impl Registry {
    /// Spawns an entity from `blueprint`. The entity gets these components, in order:
    ///
    /// 1. A [`Position`], [`Tags`] that hold the class, and the blueprint's [`Name`] and image if there are any.
    /// 2. What the [prefab](Self::prefab) of its class adds.
    /// 3. The component that its class names, built from all its properties.
    /// 4. The component that each property names, built from that property. A marker is left out if its property is `false`.
    ///
    /// A class or a property that the registry does not know is not an error, since maps are full of them. But a debug build
    /// reports one that looks like a misspelling of a class, a component or a component's field. If the blueprint holds only
    /// what [`Blueprint::new`] sets, any unknown class is reported.
    ///
    /// # Errors
    ///
    /// [`RegistryError::Invalid`] if the data for a component does not have its shape. Nothing is spawned then.
    #[track_caller]
    pub fn spawn(&self, world: &mut World, blueprint: &Blueprint) -> Result<Entity, RegistryError> {
        if cfg!(debug_assertions)
            && let Some(mistake) = self.find_mistake(blueprint)
        {
            mistakes::report_about(&mistake, Location::caller(), &mistake);
        }

        let Blueprint { class, properties, .. } = blueprint;
        let mut builder = basic_components(blueprint);
        if let Some(prefab) = self.prefabs.get(&class.to_lowercase()) {
            prefab(&mut builder, blueprint);
        }
        if let Some(component) = self.registered(class) {
            component.add_to(&mut builder, &Value::Object(properties.clone()))?;
        }
        for (name, value) in properties {
            let Some(component) = self.registered(name) else { continue };
            let is_the_class = name.eq_ignore_ascii_case(class);
            let is_switched_off = *value == false && component.is_marker();
            if !is_the_class && !is_switched_off {
                component.add_to(&mut builder, value)?;
            }
        }
        Ok(world.spawn(builder.build()))
    }

    /// In a debug build, reports `class` if it is unknown and looks like a misspelling of one that is known.
    // The tiles crate calls this for the objects of a map that it does not spawn.
    #[doc(hidden)]
    #[track_caller]
    pub fn report_if_misspelt(&self, class: &str) {
        if cfg!(debug_assertions)
            && let Some(mistake) = self.misspelt_class(class)
        {
            mistakes::report_about(&mistake, Location::caller(), &mistake);
        }
    }

    fn find_mistake(&self, blueprint: &Blueprint) -> Option<String> {
        let class = &blueprint.class;
        if let Some(mistake) = self.misspelt_class(class) {
            return Some(mistake);
        }
        if !class.is_empty() && !self.knows(class) && blueprint.is_bare() {
            let known: Vec<&str> = self.classes().into_iter().collect();
            return Some(format!("there is no class \"{class}\"; the registry has [{}]", known.join(", ")));
        }
        blueprint.properties.iter().find_map(|(name, value)| self.misspelt_property(class, name, value))
    }

    /// The names of all prefabs and components, in lower case.
    fn classes(&self) -> BTreeSet<&str> {
        self.prefabs.keys().chain(self.components.keys()).map(String::as_str).collect()
    }

    fn misspelt_class(&self, class: &str) -> Option<String> {
        if self.knows(class) {
            return None;
        }
        let meant = self.classes().into_iter().find(|known| is_misspelling(class, known))?;
        Some(format!("there is no class \"{class}\"; did you mean \"{meant}\"?"))
    }

    /// Checks the name of a property. If the property names a component, checks the field names in its value instead.
    fn misspelt_property(&self, class: &str, name: &str, value: &Value) -> Option<String> {
        if let Some(component) = self.registered(name) {
            let fields = (component.field_names)();
            return value.as_object()?.keys().find_map(|field| misspelt_among(fields, name, field));
        }
        let mut known = vec![TAGS_PROPERTY];
        if let Some(component) = self.registered(class) {
            known.extend((component.field_names)());
        }
        known.extend(self.names());
        misspelt_among(&known, class, name)
    }
}

/// Returns a message if the `property` of `owner` is not among the `known` names, but looks like one of them.
fn misspelt_among(known: &[&str], owner: &str, property: &str) -> Option<String> {
    if known.contains(&property) {
        return None;
    }
    let meant = known.iter().find(|known| is_misspelling(property, known))?;
    Some(format!("the \"{owner}\" has the unknown property \"{property}\"; did you mean \"{meant}\"?"))
}

/// The components that every spawned entity gets, whatever its blueprint's class.
fn basic_components(blueprint: &Blueprint) -> EntityBuilder {
    let mut builder = EntityBuilder::new();
    builder.add(Position(blueprint.feet()));
    builder.add(tags_of(blueprint));
    if !blueprint.name.is_empty() {
        builder.add(Name(blueprint.name.clone()));
    }
    if let Some(image) = &blueprint.image {
        builder.add(image.clone());
    }
    builder
}

fn tags_of(blueprint: &Blueprint) -> Tags {
    let mut tags = BTreeSet::from([blueprint.class.to_lowercase()]);
    if let Some(Value::String(words)) = blueprint.properties.get(TAGS_PROPERTY) {
        tags.extend(words.split([' ', ',']).map(str::to_owned));
    }
    tags.remove("");
    Tags(tags)
}
