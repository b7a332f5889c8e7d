//! A scene in a save.

mod images;
mod menu;

use hecs::World;
use runegrid_core::{Random, Reel};
use runegrid_ecs::{Inactive, Name, Position, Registry, StoredWorld, Tags};
use runegrid_raster::Fonts;
use runegrid_saves::{Save, SaveError};

use crate::context::Context;
use crate::context::stage::{LoadedStage, Node, Stage, StoredStage};
use crate::entities::{Look, Zone};
use images::StoredReels;
pub use menu::{SaveChoice, SaveMenu};

/// The name in a save of the reels that its images show.
const REELS: &str = "runegrid/reels";

/// A snapshot that has been read, and not yet put in place.
struct Unpacked {
    world: World,
    stage: Stage,
    random: Random,
    /// The game's fonts, with a stand-in for each of `unknown_fonts`.
    fonts: Fonts,
    unknown_fonts: Vec<String>,
}

/// The engine's own components. These names are in saves.
fn built_in_registry() -> Registry {
    let mut registry = Registry::default();
    registry.component::<Position>("runegrid/position", &[]);
    registry.component::<Name>("runegrid/name", &[]);
    registry.component::<Tags>("runegrid/tags", &[]);
    registry.component::<Inactive>("runegrid/inactive", &[]);
    registry.component::<Look>("runegrid/look", &[]);
    registry.component::<Zone>("runegrid/zone", &[]);
    registry
}

impl Context {
    /// Makes a save that has the scene's `"world"` and `"stage"`, and the `"random"` state. Put the game's own values beside
    /// them. `registry` must list the game's own components.
    ///
    /// This needs the feature `saves`.
    ///
    /// # Errors
    ///
    /// [`SaveError::World`] if an entity has a component that is neither in `registry` nor declared
    /// [transient](Registry::transient), or one that could not be read back. In a debug build the error names the type of
    /// an unregistered component.
    pub fn snapshot(&mut self, registry: &Registry) -> Result<Save, SaveError> {
        self.commands.run_on(&mut self.world);
        self.world.flush();

        let mut built_in = built_in_registry();
        let reels = images::register_for_storing(&mut built_in);
        let world = StoredWorld::of(&mut self.world, &[&built_in, registry])?;

        let mut save = Save::default();
        save.put("world", &world)?;
        let reels = reels.borrow();
        if !reels.is_empty() {
            let mut sheets = self.host.saves.sheets.borrow_mut();
            save.put(REELS, &reels.to_stored(&mut sheets, self))?;
        }
        save.put("stage", &self.stage.to_stored(&self.fonts))?;
        save.put("random", &self.random)?;
        Ok(save)
    }

    /// Replaces the scene's world and stage, and the random state, with those of a [snapshot](Self::snapshot). Behaviours,
    /// effects and scripts are not in a save, so add them again afterwards. [`Stage::named`] finds a restored node by its name.
    ///
    /// Returns and logs the names of any fonts that the save uses but the game lacks. Nodes that used those fonts get the
    /// screen's font.
    ///
    /// This needs the feature `saves`.
    ///
    /// # Errors
    ///
    /// Nothing is replaced if there is an error.
    ///
    /// - [`SaveError::Missing`] if the save is not a snapshot.
    /// - [`SaveError::World`] if it has a component that `registry` does not, or one of another shape.
    /// - [`SaveError::Value`] if another part cannot be read, or a picture that it names is no longer among the assets.
    /// - [`SaveError::Damaged`] if its stage is not a tree.
    pub fn restore(&mut self, save: &Save, registry: &Registry) -> Result<Vec<String>, SaveError> {
        let unpacked = self.unpack(save, registry)?;
        self.world = unpacked.world;
        self.stage = unpacked.stage;
        self.random = unpacked.random;
        self.fonts = unpacked.fonts;
        // Any queued commands refer to the old world.
        self.commands.clear();
        for name in &unpacked.unknown_fonts {
            log::warn!(target: "runegrid", "the save names the font {name:?}, which the game does not have");
        }
        Ok(unpacked.unknown_fonts)
    }

    /// Checks that a snapshot could be restored, and changes nothing. This needs the feature `saves`.
    ///
    /// # Errors
    ///
    /// The error that [`restore`](Self::restore) would return.
    pub fn check_snapshot(&self, save: &Save, registry: &Registry) -> Result<(), SaveError> {
        self.unpack(save, registry)?;
        Ok(())
    }

    fn unpack(&self, save: &Save, registry: &Registry) -> Result<Unpacked, SaveError> {
        let mut built_in = built_in_registry();
        images::register_for_loading(&mut built_in, self.load_reels(save)?);
        let stored_world: StoredWorld = save.get("world")?;
        let world = stored_world.world(&[&built_in, registry])?;

        let mut fonts = self.fonts.clone();
        let stored_stage: StoredStage<Node> = save.get("stage")?;
        let Some(LoadedStage { mut stage, unknown_fonts }) = stored_stage.load(&mut fonts) else {
            return Err(SaveError::Damaged { file: None, cause: "its stage is not a tree" });
        };
        stage.screen_cell = self.stage.screen_cell;
        Ok(Unpacked { world, stage, random: save.get("random")?, fonts, unknown_fonts })
    }

    fn load_reels(&self, save: &Save) -> Result<Vec<Reel>, SaveError> {
        if !save.names().any(|name| name == REELS) {
            return Ok(Vec::new());
        }
        let stored: StoredReels = save.get(REELS)?;
        let mut sheets = self.host.saves.sheets.borrow_mut();
        let loaded = stored.load(&mut sheets, self);
        loaded.map_err(|cause| SaveError::Value { name: "images".to_owned(), cause })
    }
}
