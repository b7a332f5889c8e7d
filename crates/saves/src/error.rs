//! Why a save could not be made or read.

use runegrid_core::text::Printable;
use runegrid_ecs::RegistryError;

/// Something went wrong with a save. It displays as a sentence for the player. What was stored is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The disk is full, the folder is read-only, or the like.
    #[error("the saves cannot be used: {}", Printable(.0))]
    Storage(#[from] std::io::Error),
    /// The name of a slot or a game cannot be that of a file.
    #[error("\"{}\" cannot name a save: use up to 60 letters, digits, spaces, - and _", Printable(.0))]
    Name(String),
    /// The file is not as it was written.
    #[error("the save{} is damaged: {cause}", file.as_ref().map_or(String::new(), |file| format!(" {file}")))]
    Damaged {
        /// The game's folder and the slot's file, if it came from a slot.
        file: Option<String>,
        /// What is wrong.
        cause: &'static str,
    },
    /// A later release of the game, or of the engine, wrote it.
    #[error("the save is from a newer version: its {what} is {found}, and this one reads up to {known}")]
    Newer {
        /// `format`, or `version` for the game's own.
        what: &'static str,
        /// The save's.
        found: u32,
        /// This build's.
        known: u32,
    },
    /// Another copy of the game has written the slot since this one read it. Reading it again lets it be written.
    #[error("another copy of the game has changed the save {file}, so it is left as it is{}", kept_note(kept.as_deref()))]
    Changed {
        /// The game's folder and the slot's file.
        file: String,
        /// The file in that folder that has what was to be written. A removal has none.
        kept: Option<String>,
    },
    /// It has no value of this name.
    #[error("the save has no \"{}\"", Printable(.0))]
    Missing(String),
    /// A value cannot be stored, or is not of the type that was asked for.
    #[error("the save's \"{}\" is not usable: {}", Printable(name), Printable(cause))]
    Value {
        /// Its name.
        name: String,
        /// What is wrong.
        cause: String,
    },
    /// A world cannot be stored or made again.
    #[error(transparent)]
    World(#[from] RegistryError),
}

fn kept_note(kept: Option<&str>) -> String {
    kept.map_or(String::new(), |file| format!("; this copy's progress is beside it, in {file}"))
}

impl SaveError {
    pub(crate) fn damaged(cause: &'static str) -> Self {
        Self::Damaged { file: None, cause }
    }
}
