//! Making entities of a level's objects and tiles.

use std::collections::HashMap;

use runegrid_core::text::Printable;
use runegrid_ecs::{Blueprint, Registry, RegistryError, World};

use super::{Level, Role, ground};
use crate::layer::LayerKind;

/// An object or a tile could not become an entity.
#[derive(Debug, thiserror::Error)]
#[error("the \"{}\" at tile {:.1}, {:.1}: {cause}", Printable(class), at.x, at.y)]
pub struct SpawnError {
    /// What it was to be.
    pub class: String,
    /// Where it is.
    pub at: runegrid_core::Vec2,
    /// What is wrong.
    pub cause: RegistryError,
}

impl Level {
    /// Spawns each object and tile that `registry` knows, and takes it out of the map. It is known by its class, or else
    /// its name, or else the [name of its role](Role::name). Those of layers with parallax stay.
    pub fn populate(&mut self, registry: &Registry, world: &mut World) -> Result<(), SpawnError> {
        let known = |names: [&str; 2], role: Option<Role>| {
            names.into_iter().chain(role.map(Role::name)).find(|name| registry.knows(name)).map(str::to_owned)
        };
        let mut spawn = |class: String, blueprint: Blueprint| {
            let blueprint = Blueprint { class, ..blueprint };
            registry.spawn(world, &blueprint).map_err(|cause| SpawnError {
                at: blueprint.feet(),
                class: blueprint.class,
                cause,
            })
        };
        let tiles =
            self.map.tilesets.iter().flat_map(|tileset| {
                tileset.tiles.iter().map(|(id, data)| (tileset.first_id + id, &data.class))
            });
        let classes: HashMap<_, _> =
            tiles.filter_map(|(id, class)| Some((id, known([class; 2], Role::of(class))?))).collect();

        for index in (0..self.map.layers.len())
            .filter(|&index| !self.map.layers[index].has_parallax())
            .collect::<Vec<_>>()
        {
            let (map, layer) = (&self.map, &self.map.layers[index]);
            let mut stays = Vec::new();
            for object in layer.objects() {
                let class = known(
                    [&object.class, &object.name],
                    Role::of_object(object).or_else(|| ground::tile_role(map, object)),
                );
                stays.push(
                    class.map(|class| spawn(class, map.blueprint(layer, object))).transpose()?.is_none(),
                );
            }
            let tiles =
                layer.tiles().filter(|_| !classes.is_empty()).into_iter().flat_map(|grid| grid.iter());
            let mut tiles: Vec<_> = tiles.filter(|(_, tile)| classes.contains_key(&tile.id())).collect();
            tiles.sort_by_key(|(at, _)| (at.y, at.x));
            for &(at, tile) in &tiles {
                spawn(classes[&tile.id()].clone(), map.tile_blueprint(layer, at, tile))?;
            }
            let mut stays = stays.into_iter();
            match &mut self.map.layers[index].kind {
                LayerKind::Objects(layer) => layer.objects.retain(|_| stays.next() == Some(true)),
                LayerKind::Tiles(grid) => tiles.iter().for_each(|&(at, _)| _ = grid.set(at, None)),
                _ => {}
            }
            tiles
                .into_iter()
                .for_each(|(at, _)| self.ground.refresh(&self.map, at + self.ground.offset_of(index)));
        }
        Ok(())
    }
}
