//! Saves: values by name, in slots that are written whole or not at all.
//!
//! ```
//! use std::rc::Rc;
//!
//! use runegrid::host::{MemoryStorage, SaveStore};
//! use runegrid::prelude::*;
//!
//! // In a scene this is `cx.slots("my-game", 1)`.
//! let slots = SaveStore::new(Rc::new(MemoryStorage::default())).slots("my-game", 1);
//!
//! let mut save = Save::default();
//! save.put("gold", &12)?;
//! slots.write("quick", &save)?;
//! assert_eq!(slots.read("quick")?.unwrap().get::<u32>("gold")?, 12);
//! # Ok::<(), SaveError>(())
//! ```

mod disk;
mod error;
mod file;
mod save;
mod slots;

pub use disk::Disk;
pub use error::SaveError;
pub use save::Save;
pub use slots::{Recovered, SaveStore, Slots};
