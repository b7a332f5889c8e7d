//! Why a save could not be made or read.

use runegrid_core::text::Printable;
use runegrid_ecs::RegistryError;

/// Why a save could not be made, written or read. It displays as a sentence for the player. The stored saves are unchanged.
///
/// It needs the feature `saves`.
///
/// ```
/// use runegrid::prelude::*;
///
/// let error = Save::default().get::<u32>("gold").unwrap_err();
/// assert!(matches!(error, SaveError::Missing(_)));
/// assert_eq!(error.to_string(), "the save has no \"gold\"");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The disk is full, the folder is read-only, or the like.
    #[error("the saves cannot be used: {}", Printable(.0))]
    Storage(#[from] std::io::Error),
    /// The name of a slot or a game is not usable as a file name.
    #[error("\"{}\" cannot name a save: use up to 60 letters, digits, spaces, - and _", Printable(.0))]
    Name(String),
    /// The file is corrupt, or is not a save.
    #[error("the save{} is damaged: {cause}", file_note(file.as_deref()))]
    Damaged {
        /// The game's folder and the slot's file, if it came from a slot.
        file: Option<String>,
        /// What is wrong with the file.
        cause: &'static str,
    },
    /// A later release of the game, or of the engine, wrote the save.
    #[error("the save is from a newer version: its {what} is {found}, and this one reads up to {known}")]
    Newer {
        /// Which number is too high: the engine's `format`, or the game's `version`.
        what: &'static str,
        /// The number that the save has.
        found: u32,
        /// The highest number that this build reads.
        known: u32,
    },
    /// Another copy of the game has written the slot since this one read it. Read the slot again to be allowed to write it.
    #[error("another copy of the game has changed the save {file}, so it is left as it is{}", kept_note(kept.as_deref()))]
    Changed {
        /// The game's folder and the slot's file.
        file: String,
        /// The file in that folder to which the refused save was written instead, or `None` if a removal was refused.
        kept: Option<String>,
    },
    /// The save has no value of this name.
    #[error("the save has no \"{}\"", Printable(.0))]
    Missing(String),
    /// A value cannot be stored, or is not of the type that was asked for.
    #[error("the save's \"{}\" is not usable: {}", Printable(name), Printable(cause))]
    Value {
        /// The name of the value.
        name: String,
        /// What is wrong with the value.
        cause: String,
    },
    /// A world cannot be stored or restored.
    #[error(transparent)]
    World(#[from] RegistryError),
}

fn file_note(file: Option<&str>) -> String {
    match file {
        Some(file) => format!(" {file}"),
        None => String::new(),
    }
}

fn kept_note(kept: Option<&str>) -> String {
    match kept {
        Some(file) => format!("; this copy's progress is beside it, in {file}"),
        None => String::new(),
    }
}

impl SaveError {
    pub(crate) fn damaged(cause: &'static str) -> Self {
        Self::Damaged { file: None, cause }
    }

    pub(crate) fn bad_value(name: &str, cause: String) -> Self {
        Self::Value { name: name.to_owned(), cause }
    }

    /// Names the file, if the error is that it is damaged.
    pub(crate) fn in_file(self, game: &str, file_name: &str) -> Self {
        match self {
            Self::Damaged { cause, .. } => Self::Damaged { file: Some(format!("{game}/{file_name}")), cause },
            other => other,
        }
    }
}
