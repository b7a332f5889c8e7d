//! Waking a game when its files are saved.

mod changes;
#[cfg_attr(not(all(feature = "watch", not(target_family = "wasm"))), path = "unavailable.rs")]
mod system;

pub use changes::Changes;
pub use system::FileWatcher;
