//! Making entities of a level's objects and tiles.

use std::collections::HashMap;

use runegrid_ecs::{Blueprint, Registry, World};

use super::Level;
use super::conventions::{Role, object_role};
use super::error::SpawnError;

impl Level {
    /// Makes an entity of each object and tile that `registry` knows, and takes it out of the map.
    ///
    /// Each is looked up by its class, or else its name, or else the [name of its role](Role::name). What the registry does not
    /// know stays in the map, and so does everything in a layer with parallax. A debug build reports a class that looks like a
    /// misspelling of one that the registry knows.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let legend = [Legend::tile('#', "solid", Color::GREEN), Legend::object('o', "coin")];
    /// let mut level = Level::new(Map::from_text("o o\n###", legend))?;
    ///
    /// let mut registry = Registry::default();
    /// registry.prefab("coin", |coin, object| {
    ///     coin.add(Body::new(object.feet(), Vec2::ONE).sensor().driven());
    /// });
    /// let mut world = World::new();
    /// level.populate(&registry, &mut world)?;
    /// assert_eq!(world.tagged("coin").len(), 2);
    /// # Ok::<(), runegrid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`SpawnError`] for the first object or tile that the registry refuses, as when a property does not suit the component of
    /// its name. The entities that were made before it stay in `world`.
    #[track_caller]
    pub fn populate(&mut self, registry: &Registry, world: &mut World) -> Result<(), SpawnError> {
        let mut class_by_tile_id = HashMap::new();
        for (tile, data) in self.map.tiles_with_data() {
            if let Some(class) = known_class(registry, &[&data.class], Role::of(&data.class)) {
                class_by_tile_id.insert(tile.0, class);
            } else {
                report_if_misspelt(registry, &data.class);
            }
        }

        for index in 0..self.map.layers.len() {
            if !self.map.layers[index].has_parallax() {
                self.spawn_objects(index, registry, world)?;
                self.spawn_tiles(index, &class_by_tile_id, registry, world)?;
            }
        }
        Ok(())
    }

    #[track_caller]
    fn spawn_objects(
        &mut self,
        index: usize,
        registry: &Registry,
        world: &mut World,
    ) -> Result<(), SpawnError> {
        let layer = &self.map.layers[index];
        let mut remaining = Vec::new();
        for object in layer.objects() {
            let role = object_role(&self.map, object);
            if let Some(class) = known_class(registry, &[&object.class, &object.name], role) {
                spawn(registry, world, Blueprint { class, ..self.map.blueprint(layer, object) })?;
            } else {
                report_if_misspelt(registry, &object.class);
                remaining.push(object.clone());
            }
        }

        if let Some(objects) = self.map.layers[index].objects_mut() {
            *objects = remaining;
        }
        Ok(())
    }

    #[track_caller]
    fn spawn_tiles(
        &mut self,
        index: usize,
        class_by_tile_id: &HashMap<u32, String>,
        registry: &Registry,
        world: &mut World,
    ) -> Result<(), SpawnError> {
        let layer = &self.map.layers[index];
        let Some(grid) = layer.tiles() else { return Ok(()) };
        if class_by_tile_id.is_empty() {
            return Ok(());
        }

        let mut tiles: Vec<_> =
            grid.iter().filter(|(_, tile)| class_by_tile_id.contains_key(&tile.id())).collect();
        // The grid has no steady order, and the entities' ids must be the same in every run.
        tiles.sort_by_key(|(at, _)| (at.y, at.x));
        for &(at, tile) in &tiles {
            let class = class_by_tile_id[&tile.id()].clone();
            spawn(registry, world, Blueprint { class, ..self.map.tile_blueprint(layer, at, tile) })?;
        }

        let offset = self.ground.offset_of(index);
        for (at, _) in tiles {
            if let Some(grid) = self.map.layers[index].tiles_mut() {
                grid.set(at, None);
            }
            self.ground.refresh(&self.map, at + offset);
        }
        Ok(())
    }
}

/// The first of `names` that the registry knows, or else the name of `role` if the registry knows that name.
fn known_class(registry: &Registry, names: &[&str], role: Option<Role>) -> Option<String> {
    if let Some(&name) = names.iter().find(|name| registry.knows(name)) {
        return Some(name.to_owned());
    }
    let name = role?.name();
    registry.knows(name).then(|| name.to_owned())
}

/// In a debug build, reports a class that looks misspelt. A class that names a role is taken as deliberate, however much it
/// resembles a registered one.
#[track_caller]
fn report_if_misspelt(registry: &Registry, class: &str) {
    if cfg!(debug_assertions) && Role::of(class).is_none() {
        registry.report_if_misspelt(class);
    }
}

#[track_caller]
fn spawn(registry: &Registry, world: &mut World, blueprint: Blueprint) -> Result<(), SpawnError> {
    match registry.spawn(world, &blueprint) {
        Ok(_) => Ok(()),
        Err(cause) => Err(SpawnError { at: blueprint.feet(), class: blueprint.class, cause }),
    }
}
