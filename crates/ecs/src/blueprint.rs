//! The data that an entity is made from.

use std::panic::Location;

use runegrid_core::{Bounds, Image, Vec2, mistakes, vec2};
use serde_json::{Map, Value};

use crate::spelling::is_misspelling;

/// What a [`Registry`](crate::Registry) makes an entity from: a class, a place, and properties.
///
/// Each object in a map becomes a blueprint, and [`Blueprint::new`] makes one in code. This type needs the feature `saves`.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Speed(f32);
///
/// let mut registry = Registry::default();
/// registry.prefab("bat", |bat, blueprint| {
///     bat.add(Speed(blueprint.number("speed").unwrap_or(2.0)));
/// });
///
/// let mut fast_bat = Blueprint::new("bat", vec2(3.0, 4.0));
/// fast_bat.properties.insert("speed".into(), 7.5.into());
///
/// let mut world = World::new();
/// let bat = registry.spawn(&mut world, &fast_bat)?;
/// assert_eq!(world.get::<&Speed>(bat)?.0, 7.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "SpawnData", alias = "Template")]
#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    /// The name of the prefab, or of the component, that the entity is.
    pub class: String,
    /// The entity's [`Name`](crate::Name), unless this is empty.
    pub name: String,
    /// Where the entity lies. Its [`Position`](crate::Position) is the middle of the bottom edge.
    pub bounds: Bounds,
    /// The points of the object's line or outline, if it has any.
    pub path: Vec<Vec2>,
    /// The fields of the class, and further components by name. The property `tags` lists the entity's [`Tags`](crate::Tags).
    pub properties: Map<String, Value>,
    /// The entity's image, if it has one.
    pub image: Option<Image>,
}

impl Blueprint {
    /// A blueprint for an entity of `class` that is one tile large, and stands at `feet`.
    pub fn new(class: &str, feet: Vec2) -> Self {
        let bounds = Bounds::at(feet - vec2(0.5, 1.0), Vec2::ONE);
        Self { class: class.to_owned(), bounds, ..Self::default() }
    }

    /// The middle of the bottom edge of the blueprint's bounds.
    pub fn feet(&self) -> Vec2 {
        vec2(self.bounds.center().x, self.bounds.max.y)
    }

    /// The property called `name`, if there is one and it is a number.
    ///
    /// If the property is missing, a debug build reports a property that looks like a misspelling of `name`.
    #[track_caller]
    pub fn number(&self, name: &str) -> Option<f32> {
        if let Some(value) = self.properties.get(name) {
            return value.as_f64().map(|number| number as f32);
        }
        if cfg!(debug_assertions)
            && let Some(found) = self.properties.keys().find(|found| is_misspelling(found, name))
        {
            let class = &self.class;
            let mistake = format!("the \"{class}\" has no property \"{name}\", but it has \"{found}\"");
            mistakes::report(Location::caller(), mistake);
        }
        None
    }

    /// Whether the blueprint holds only what [`new`](Self::new) sets, so that the class alone defines the entity.
    pub(crate) fn is_bare(&self) -> bool {
        self.name.is_empty()
            && self.path.is_empty()
            && self.properties.is_empty()
            && self.image.is_none()
            && self.bounds.size().abs_diff_eq(Vec2::ONE, 1e-3)
    }
}
