//! Why a sound could not be loaded.

use std::path::PathBuf;

use runegrid_core::AssetError;
use runegrid_core::text::Printable;

use crate::synth::Preset;

/// Why a sound could not be loaded. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The file could not be read.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// No sound goes by this name: it was not added, no file has it, and it is not a preset.
    #[error(
        "there is no sound \"{}\": none was added by that name, no file among the assets has it, with or without an extension, \
         and the presets are {}",
        Printable(name),
        Preset::ALL.map(Preset::name).join(", ")
    )]
    Unknown {
        /// The name that was asked for.
        name: String,
    },
    /// The file is damaged, too long, or of a kind that is not supported.
    #[error("{}: {}", Printable(path.display()), Printable(cause))]
    File {
        /// The path of the file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The text of a tune has a fault.
    #[error("{}, line {line}: {}", Printable(name), Printable(cause))]
    Tune {
        /// The path of the tune's file, or if it has none the place in the game's code.
        name: String,
        /// The line of the fault, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}
