//! Files on disk.

mod asset_folder;
mod folder;
mod outputs;
mod watching;
