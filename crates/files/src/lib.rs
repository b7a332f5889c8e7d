//! Files on disk: a folder of assets, watching it for changes, and outputs that never destroy an input.

mod asset_folder;
mod folder;
mod inputs;
mod listings;
mod output;
mod watching;

pub use asset_folder::{AssetFolder, LeftOut};
pub use folder::Folder;
pub use output::{WriteError, check_not_an_input, is_same_output};
#[cfg(feature = "write")]
pub use output::{check_writable, write_file, write_long_file};
pub use watching::{Changes, FileWatcher};
