//! Files on disk.

mod folder;
mod outputs;
mod watcher;
