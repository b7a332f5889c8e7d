//! A scene in a save.

mod images;
mod menu;

use hecs::World;
use runegrid_core::Random;
use runegrid_ecs::{Inactive, Name, Position, Registry, StoredWorld, Tags};
use runegrid_raster::Fonts;
use runegrid_saves::{Save, SaveError};

use crate::context::Context;
use crate::context::stage::Stage;
use crate::entities::{Look, Zone};
pub use menu::{SaveChoice, SaveMenu};

/// The name in a save of the reels that its images show.
const REELS: &str = "runegrid/reels";

/// A snapshot that has been read, and not yet put in place.
struct Unpacked {
    world: World,
    stage: Stage,
    random: Random,
    /// The game's, and the names of those that it lacks.
    fonts: Fonts,
    unknown_fonts: Vec<String>,
}

/// The engine's own components. These names are in saves.
fn built_in() -> Registry {
    let mut registry = Registry::default();
    registry
        .component::<Position>("runegrid/position", &[])
        .component::<Name>("runegrid/name", &[])
        .component::<Tags>("runegrid/tags", &[]);
    registry
        .component::<Inactive>("runegrid/inactive", &[])
        .component::<Look>("runegrid/look", &[])
        .component::<Zone>("runegrid/zone", &[]);
    registry
}

impl Context {
    /// A save that has the scene's `"world"` and `"stage"`, and the `"random"` state. Put the game's own values beside them.
    ///
    /// `registry` has the game's components. One that is not there, nor declared transient, is an error.
    pub fn snapshot(&mut self, registry: &Registry) -> Result<Save, SaveError> {
        self.commands.run_on(&mut self.world);
        self.world.flush();
        let mut save = Save::default();
        let mut own = built_in();
        let reels = images::register_for_storing(&mut own);
        save.put("world", &StoredWorld::of(&self.world, &[&own, registry])?)?;
        if let Some(reels) = reels.borrow().stored(&mut self.host.saving.sheets.borrow_mut(), &*self.assets) {
            save.put(REELS, &reels)?;
        }
        save.put("stage", &self.stage.stored(&self.fonts))?.put("random", &self.random)?;
        Ok(save)
    }

    /// Replaces those three with a [snapshot](Self::snapshot)'s: all of them, or on an error none. Behaviours, effects and
    /// scripts are not in a save, so attach them afterwards, to nodes [by name](Stage::named).
    ///
    /// It gives the names of the fonts that the game does not have, and logs them. Their nodes have the screen's font.
    pub fn restore(&mut self, save: &Save, registry: &Registry) -> Result<Vec<String>, SaveError> {
        let unpacked = self.unpack(save, registry)?;
        self.world = unpacked.world;
        self.stage = unpacked.stage;
        self.random = unpacked.random;
        self.fonts = unpacked.fonts;
        // They are about the world that has gone.
        self.commands.clear();
        for name in &unpacked.unknown_fonts {
            log::warn!(target: "runegrid", "the save names the font {name:?}, which the game does not have");
        }
        Ok(unpacked.unknown_fonts)
    }

    /// Gives the error that [`restore`](Self::restore) would, and changes nothing.
    pub fn check_snapshot(&self, save: &Save, registry: &Registry) -> Result<(), SaveError> {
        self.unpack(save, registry).map(drop)
    }

    fn unpack(&self, save: &Save, registry: &Registry) -> Result<Unpacked, SaveError> {
        let mut reels = Vec::new();
        if save.names().any(|name| name == REELS) {
            let stored: images::StoredReels = save.get(REELS)?;
            let loaded = stored.load(&mut self.host.saving.sheets.borrow_mut(), &*self.assets);
            reels = loaded.map_err(|cause| SaveError::Value { name: "images".to_owned(), cause })?;
        }
        let mut own = built_in();
        images::register_for_loading(&mut own, reels);
        let world = save.get::<StoredWorld>("world")?.world(&[&own, registry])?;

        let mut fonts = self.fonts.clone();
        let Some((mut stage, unknown_fonts)) = Stage::from_stored(save.get("stage")?, &mut fonts) else {
            return Err(SaveError::Damaged { file: None, cause: "its stage is not a tree" });
        };
        stage.screen_cell = self.stage.screen_cell;
        Ok(Unpacked { world, stage, random: save.get("random")?, fonts, unknown_fonts })
    }
}
