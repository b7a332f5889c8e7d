//! A level that is played from an author's file, and loaded again whenever that is saved.

use std::path::PathBuf;
use std::rc::Rc;

use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::MapWorld;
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

impl LevelFile {
    fn load(&self, assets: &dyn Assets) -> Result<Loaded> {
        let world = MapWorld::load(assets, &self.path)?;
        let map = world.load_level(assets, self.index)?;
        let level = playable(map.clone(), &self.solid_layers)
            .map_err(|error| Error::new(format!("{}: {error}", Printable(self.path.display()))))?;
        Ok(Loaded { world, map, level })
    }
}

/// Makes a level, and checks on a copy that its objects can be spawned and can survive a step of physics.
pub fn playable(map: Map, solid_layers: &[String]) -> Result<Level> {
    let level = Level::with_solid_layers(map, solid_layers)?;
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
    pub fn open(cx: &mut Context, file: LevelFile) -> Result<Self> {
        let for_loader = file.clone();
        let live = cx.live(move |cx| for_loader.load(&*cx.assets))?;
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
