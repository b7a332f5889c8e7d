//! A scene in a save.

use std::rc::Rc;

use runegrid_ecs::{Inactive, Name, Position, Registry, StoredWorld, Tags};
use runegrid_saves::{Save, SaveError, Slots};

use crate::context::Context;
use crate::entities::{Look, Zone};
use crate::stage::Stage;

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
    /// The saves of `game`, which names their folder, and is now at `version`.
    pub fn slots(&self, game: &str, version: u32) -> Slots {
        Slots::new(Rc::clone(&self.storage), game, version)
    }

    /// A save that has the scene's `"world"` and `"stage"`, and the `"random"` state. Put the game's own values beside them.
    ///
    /// `registry` has the game's components. One that is not there, nor declared transient, is an error.
    pub fn snapshot(&mut self, registry: &Registry) -> Result<Save, SaveError> {
        self.commands.run_on(&mut self.world);
        self.world.flush();
        let mut save = Save::default();
        save.put("world", &StoredWorld::of(&self.world, &[&built_in(), registry])?)?;
        save.put("stage", &self.stage.stored(&self.fonts))?.put("random", &self.random)?;
        Ok(save)
    }

    /// Replaces those three with a [snapshot](Self::snapshot)'s: all of them, or on an error none. Behaviours, effects and
    /// scripts are not in a save, so attach them afterwards, to nodes [by name](Stage::named).
    ///
    /// It gives the names of the fonts that the game does not have, and logs them. Their nodes have the screen's font.
    pub fn restore(&mut self, save: &Save, registry: &Registry) -> Result<Vec<String>, SaveError> {
        let world = save.get::<StoredWorld>("world")?.world(&[&built_in(), registry])?;
        let not_a_tree = || SaveError::Damaged { file: None, cause: "its stage is not a tree" };
        let (mut stage, unknown) =
            Stage::from_stored(save.get("stage")?, &mut self.fonts).ok_or_else(not_a_tree)?;
        stage.screen_cell = self.stage.screen_cell;
        (self.random, self.world, self.stage) = (save.get("random")?, world, stage);
        // They are about the world that has gone.
        self.commands.clear();
        unknown.iter().for_each(|name| log::warn!(target: "runegrid", "the save names the font {name:?}, which the game does not have"));
        Ok(unknown)
    }
}
