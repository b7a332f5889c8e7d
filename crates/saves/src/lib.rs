//! Saves: values by name, in slots that are written whole or not at all.
//!
//! ```
//! use runegrid_saves::*;
//!
//! let slots = SaveStore::new(std::rc::Rc::new(runegrid_core::MemoryStorage::default())).slots("my-game", 1);
//! let mut save = Save::default();
//! save.put("gold", &12)?;
//! slots.write("quick", &save)?;
//! assert_eq!(slots.read("quick")?.unwrap().get::<u32>("gold")?, 12);
//! # Ok::<(), SaveError>(())
//! ```

mod disk;
mod error;
mod known;
mod save;
mod slots;

pub use disk::Disk;
pub use error::SaveError;
pub use save::Save;
pub use slots::{Recovered, SaveStore, Slots};
