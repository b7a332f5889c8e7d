//! An engine for games drawn on a grid of cells. This is the only crate that a game needs to depend on.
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
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Write a scene, and change between several | [`Scene`], [`Context`], [`with_start`], [`Scenes`] |
//! | Draw cells and text | [`Canvas`], [`Style`], [`Color`], [`Text`], [`markup!`], [`Effect`] |
//! | Read the keys, the mouse and gamepads | [`Input`], [`Axis`], [`input`] |
//! | Keep things on the screen, and move them | [`Stage`], [`Node`], [`Script`], [`Timer`], [`Tween`] |
//! | Show entities | [`Position`], [`Look`], [`Image`], [`Camera`], [`ecs`] |
//! | Build files into the game, and reload them when they are saved | [`assets!`], [`Context::live`] |
//! | Play effects and music | `cx.sound`, and the module `sound` |
//! | Make menus and forms | [`ui`] |
//! | Find sight and paths | [`rogue`] |
//! | Test a game | [`Harness`] |
//! | Write a host, or put a game in another program | [`host`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `terminal`, the default | The terminal host, and the module of that name |
//! | `window`, `ssh` | The other hosts, and their modules |
//! | `art`, `saves`, `physics`, `ray`, `net` | The module of that name |
//! | `sound` | `cx.sound`, and the module of that name |
//! | `trackers` | Sound from MOD, XM, S3M and IT modules |
//! | `tiles` | The modules `tiles` and `platforming` |
//! | `held-keys` | Asking the system whether a key is still down, in a terminal that does not say |
//! | `pads` | Gamepads |
//! | `flags` | The run flags, such as `--seed` |
//! | `watch` | [Reloading](Context::live) files when they are saved |
//! | `ratatui` | Drawing ratatui's widgets |

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "art")]
pub mod art;
pub mod ecs;
pub mod host;
pub mod input;
// The macros `assets!` and `embed!` expand to what is in here.
#[doc(hidden)]
pub mod macros;
#[cfg(any(doctest, test))]
mod manual;
pub mod prelude;
pub mod raster;
#[cfg(feature = "saves")]
pub mod saves;
#[cfg(feature = "sound")]
pub mod sound;
#[cfg(all(feature = "terminal", not(target_family = "wasm")))]
pub mod terminal;
pub mod text;
pub mod ui;
#[cfg(feature = "ratatui")]
mod widgets;
#[cfg(any(feature = "window", target_family = "wasm"))]
pub mod window;

// These crates hold only what authors use, and each names its own exports.
#[cfg(feature = "net")]
#[doc(inline)]
pub use runegrid_net as net;
#[cfg(feature = "physics")]
#[doc(inline)]
pub use runegrid_physics as physics;
#[cfg(feature = "tiles")]
#[doc(inline)]
pub use runegrid_platforming as platforming;
#[cfg(feature = "ray")]
#[doc(inline)]
pub use runegrid_ray as ray;
#[doc(inline)]
pub use runegrid_rogue as rogue;
#[cfg(all(feature = "ssh", not(target_family = "wasm")))]
#[doc(inline)]
pub use runegrid_ssh as ssh;
#[cfg(feature = "tiles")]
#[doc(inline)]
pub use runegrid_tiles as tiles;

// Running a game.
/// The `clap` crate, for a game with flags of its own. See [`RunOptions::from_args_and`].
#[cfg(feature = "flags")]
pub use clap;
pub use runegrid_core::{Abilities, Blocks, ColorDepth, Resize, Typeface, Waker, WindowSettings};
pub use runegrid_engine::{Error, Failure, Game, Harness, Outcome, Replay, Request, Result, Setup};
#[cfg(feature = "art")]
pub use runegrid_run::FontFlags;
#[cfg(feature = "flags")]
pub use runegrid_run::run_with_args;
pub use runegrid_run::{Host, RunOptions, run, run_with_assets};

// Scenes, and the parts of their context.
pub use runegrid_engine::{
    Behaviour, Change, Context, DrawContext, DrawSystem, Gesture, Mouse, Node, NodeId, Progress, Scene,
    SceneError, Scenes, Script, ScriptId, Scripts, Services, Splash, Stage, StageError, Switches, Systems,
    TICK, Task, Time, Timer, Transition, Tween, behaviours, with_start, with_ui,
};
#[cfg(feature = "saves")]
pub use runegrid_engine::{ReplayError, SaveChoice, SaveMenu};

// Input.
pub use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent};
pub use runegrid_engine::{Axis, Bindings, Input, Trigger};

// Geometry and numbers.
pub use runegrid_core::{Bounds, Curve, Ease, Mix, Point, Random, Rect, SampleRange, Side, Size, Vec2, vec2};

// Drawing in cells.
pub use runegrid_core::{
    Align, Animation, Attributes, Canvas, Cell, Color, ColorError, Cursor, Decorator, Decorators, Effect,
    Erase, Glyph, Gradient, Keep, Letter, LineStyle, Mark, Markup, MarkupError, Moment, Region, Revision,
    Shades, Style, Surface, Text, Writer, bbcode, cp437, markup, template,
};
#[cfg(feature = "ratatui")]
pub use widgets::Widgets;

// Pictures and entities.
pub use runegrid_core::{Art, Camera, Flip, Image, Picture, PictureSource, Pixel, Reel, Sprite};
pub use runegrid_engine::{
    CameraRig, Entity, Figure, Inactive, Look, Position, RigState, World, Zone, entities_at, hecs,
};

// Files.
pub use runegrid_core::{AssetEntry, AssetError, Assets, Embedded};
pub use runegrid_engine::Live;
pub use runegrid_files::{AssetFolder, Folder};
