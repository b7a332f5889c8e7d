//! A level that is played from an author's file, and loaded again whenever that is saved.

use std::path::PathBuf;
use std::rc::Rc;

use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{LevelError, MapWorld};
use runegrid::{Error, Live, Result};

use crate::play::objects;

/// Which level of which file to play.
#[derive(Clone, Debug, Default)]
pub struct LevelFile {
    /// The path among the game's assets of a Tiled map or world, or of an LDtk project.
    pub path: PathBuf,
    /// The index of the level among those of the file.
    pub index: usize,
    /// The names of the layers that are the ground. If there are none, the map decides.
    pub solid_layers: Vec<String>,
}

/// What a [`LevelFile`] holds.
pub struct Loaded {
    pub world: MapWorld,
    /// The map as its file has it, from which a level with other ground can be made.
    pub map: Map,
    pub level: Level,
}

/// How the hero comes to a level.
#[derive(Clone)]
pub enum Approach {
    /// The player has asked for this level, so it must have ground.
    Directly,
    /// The hero comes from the level beside it, in which the layers with these names are not ground.
    FromNeighbour { scenery: Vec<String> },
}

impl LevelFile {
    fn load(&self, assets: &dyn Assets, approach: &Approach) -> Result<Loaded> {
        let world = MapWorld::load(assets, &self.path)?;
        let map = world.load_level(assets, self.index)?;
        let level = match approach {
            Approach::Directly => playable(map.clone(), &self.solid_layers),
            Approach::FromNeighbour { scenery } => self.neighbouring_level(&map, scenery),
        };
        let level =
            level.map_err(|error| Error::new(format!("{}: {error}", Printable(self.path.display()))))?;
        Ok(Loaded { world, map, level })
    }

    /// A neighbour may lack some of the chosen layers, and may be a shaft with no ground at all.
    fn neighbouring_level(&self, map: &Map, scenery: &[String]) -> Result<Level> {
        let has_layer =
            |name: &&String| map.layers.iter().any(|layer| layer.name.to_lowercase() == name.to_lowercase());
        let solid_layers: Vec<_> = self.solid_layers.iter().filter(has_layer).collect();
        let is_on_scenery = |level: &Level| {
            level.ground_is_guessed() && level.ground_layers().all(|layer| scenery.contains(&layer.name))
        };
        let level = match Level::with_solid_layers(map.clone(), &solid_layers) {
            Ok(level) if !is_on_scenery(&level) => level,
            Ok(_)
            | Err(
                LevelError::NothingSolid { .. } | LevelError::EmptyLayers { .. } | LevelError::NowhereToStand,
            ) => Level::without_ground(map.clone())?,
            Err(error) => return Err(error.into()),
        };
        checked(level)
    }
}

pub fn playable(map: Map, solid_layers: &[String]) -> Result<Level> {
    checked(Level::with_solid_layers(map, solid_layers)?)
}

/// Checks, on a copy of `level`, that its objects can be spawned and can survive a step of physics.
fn checked(level: Level) -> Result<Level> {
    let mut copy = level.clone();
    let mut world = World::new();
    copy.populate(&objects::registry(), &mut world)?;
    Physics::default().step(&mut world, &copy, 0.01)?;
    Ok(level)
}

/// A level that has been loaded, and follows its file.
pub struct OpenLevel {
    pub file: LevelFile,
    pub live: Live<Loaded>,
}

impl OpenLevel {
    pub fn open(cx: &mut Context, file: LevelFile, approach: Approach) -> Result<Self> {
        let for_loader = file.clone();
        let live = cx.live(move |cx| for_loader.load(&*cx.assets, &approach))?;
        Ok(Self { file, live })
    }

    pub fn loaded(&self) -> Rc<Loaded> {
        self.live.get()
    }

    /// The name for the status line: that of the level, or of the file if it has only one.
    pub fn name(&self) -> String {
        let loaded = self.loaded();
        match loaded.world.levels() {
            [_] => self.file.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            levels => levels[self.file.index].name.clone(),
        }
    }
}
