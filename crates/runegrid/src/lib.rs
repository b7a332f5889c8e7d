//! An engine for games drawn on a grid of cells. This is the one crate that a game names.
//!
//! ```no_run
//! use runegrid::prelude::*;
//!
//! fn main() -> runegrid::Result<()> {
//!     runegrid::run(|cx: &mut Context| {
//!         cx.screen.print((2, 1), "Hello, grid!", Color::GOLD);
//!         if cx.input.pressed(Key::Escape) {
//!             cx.quit();
//!         }
//!     })
//! }
//! ```
//!
//! The closure runs 60 times a second. A larger game is a [`Scene`]; a test plays either with a [`Harness`]:
//!
//! ```
//! use runegrid::prelude::*;
//!
//! let mut game = Harness::new(|cx: &mut Context| {
//!     cx.screen.print((2, 1), "Hello, grid!", Color::GOLD);
//!     if cx.input.pressed(Key::Escape) {
//!         cx.quit();
//!     }
//! });
//! assert_eq!(game.rows()[1], "  Hello, grid!");
//! assert!(game.press(Key::Escape).game().is_over());
//! ```

mod error;
mod options;
mod run;

pub use error::{Error, Result};
pub use options::{Host, RunOptions};
pub use run::{run, run_with_args};
pub use runegrid_art as art;
pub use runegrid_core::*;
pub use runegrid_engine::*;
pub use runegrid_physics as physics;
pub use runegrid_raster as raster;
#[cfg(feature = "terminal")]
pub use runegrid_terminal as terminal;
pub use runegrid_tiles as tiles;

/// Compiles and runs the code in the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/games.md")]
#[doc = include_str!("../../../docs/input.md")]
#[doc = include_str!("../../../docs/maps.md")]
#[doc = include_str!("../../../docs/testing.md")]
struct Manual;

/// What most games need: `use runegrid::prelude::*;`.
pub mod prelude {
    pub use runegrid_core::{
        Abilities, Art, Assets, Attributes, Bounds, Camera, Canvas, Cell, Color, ColorDepth, Embedded, Event,
        Flip, Glyph, Key, KeyState, LineStyle, Modifiers, MouseAction, MouseButton, Picture, Point, Rect,
        Size, Sprite, Style, Surface, Vec2, vec2,
    };
    pub use runegrid_engine::{Axis, Context, DrawContext, Entity, Folder, Harness, Scene, Setup, World};
    pub use runegrid_physics::{Body, Controller, Controls, Physics, Terrain};
    pub use runegrid_tiles::{Level, Map, Role};
}
