//! Types for writing a host, or for embedding a game in another program.
//!
//! ```text
//!           events: keys, the mouse, wake-ups
//! host ────────────────────────────────────────────▶ Game::step
//!      ◀── requests, in order, never dropped ──────  Game::take_requests
//!      ◀── a frame, which may be skipped ──────────  Game::draw
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Play a game on anything that speaks a terminal's bytes | `Session`, with the feature `terminal` |
//! | Show a [`Frame`] in cells | [`Flattener`](crate::raster::Flattener) |
//! | Show a frame in pixels | [`Composer`], and with no GPU [`CpuPainter`] |
//! | Play a game's sound through an output of your own | `Mixer`, with the feature `sound` |
//! | Keep saves somewhere of your own | [`Storage`] |
//!
//! [`RunOptions::embed`](crate::RunOptions::embed) returns a [`Run`], which owns the game. Call its `end` when the game is over.
//!
//! ```
//! use runegrid::prelude::*;
//! use runegrid::{RunOptions, TICK};
//!
//! let mut run = RunOptions::default().embed(|cx: &mut Context| cx.quit(), Embedded::new(), Abilities::default())?;
//! while !run.game().is_over() {
//!     run.game().step(TICK, []);
//!     let frame = run.game().draw();
//!     assert_eq!(frame.size, Size::new(80, 24));
//! }
//! run.end()?;
//! # Ok::<(), runegrid::Error>(())
//! ```

#[cfg(feature = "sound")]
pub use runegrid_audio::{Mixer, OfflineMix};
pub use runegrid_core::{InternQuota, MemoryStorage, Storage, StorageLock};
pub use runegrid_engine::{Device, GameHandle, run_headless};
pub use runegrid_raster::{Batch, Composer, Content, CpuPainter, Frame, Layer, LayerId, Placement, Quad};
pub use runegrid_remote::address_group;
#[cfg(not(target_family = "wasm"))]
pub use runegrid_run::signals;
pub use runegrid_run::{RemotePlayer, Run};
#[cfg(feature = "saves")]
pub use runegrid_saves::{Disk, SaveStore};
#[cfg(all(feature = "terminal", not(target_family = "wasm")))]
pub use runegrid_terminal::{Encoder, Interruption, Quirks, Session, blocks, color_depth, encode_lines};
