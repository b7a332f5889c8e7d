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
//!
//! # Features
//!
//! `terminal` is the default. The other hosts are `window` and `ssh`. `art`, `saves`, `physics`, `tiles`, `ray` and `net` each
//! add the module of that name, `flags` adds the run flags, `watch` the watching of files, and `ratatui` its widgets.

pub mod host;
#[cfg(any(doctest, test))]
mod manual;
#[cfg(feature = "ratatui")]
mod widgets;

/// For a game with flags of its own: see [`RunOptions::from_args_and`].
#[cfg(feature = "flags")]
pub use clap;
#[cfg(feature = "art")]
pub use runegrid_art as art;
pub use runegrid_core::{
    Abilities, Align, Animation, Art, AssetEntry, AssetError, Assets, Attributes, Blocks, Bounds, Camera,
    Canvas, Cell, Color, ColorDepth, ColorError, Cursor, Curve, Decorator, Decorators, Ease, Effect,
    Embedded, Erase, Event, Flip, Glyph, Gradient, Image, Keep, Key, KeyEvent, KeyState, Letter, LineStyle,
    Mark, Markup, MarkupError, Mix, Modifiers, Moment, MouseAction, MouseButton, MouseEvent, Picture,
    PictureSource, Pixel, Point, Random, Rect, Reel, Region, Request, Resize, Revision, SampleRange, Shades,
    Side, Size, Sprite, Style, Surface, Text, Typeface, Vec2, Waker, WindowSettings, Writer, bbcode, blocks,
    cp437, lines, markup, resolve_reference, template, vec2,
};
pub use runegrid_ecs as ecs;
pub use runegrid_engine::{
    Axis, Behaviour, Bindings, CameraRig, Change, Context, DrawContext, DrawSystem, Entity, Error, Failure,
    Figure, Folder, Game, Gesture, Harness, Inactive, Input, Look, Mouse, Node, NodeId, Outcome, Position,
    Progress, Replay, Result, RigState, Scene, SceneError, Scenes, Script, ScriptId, Scripts, Services,
    Setup, Splash, Stage, StageError, Switches, Systems, TICK, Task, Time, Timer, Transition, Trigger, Tween,
    World, Zone, behaviours, entities_at, hecs, with_start, with_ui,
};
#[cfg(feature = "saves")]
pub use runegrid_engine::{ReplayError, SaveChoice, SaveMenu};
#[cfg(all(feature = "watch", not(target_family = "wasm")))]
pub use runegrid_files::Watcher;
#[cfg(feature = "net")]
pub use runegrid_net as net;
#[cfg(feature = "physics")]
pub use runegrid_physics as physics;
#[cfg(feature = "tiles")]
pub use runegrid_platforming as platforming;
pub use runegrid_raster as raster;
#[cfg(feature = "ray")]
pub use runegrid_ray as ray;
pub use runegrid_rogue as rogue;
#[cfg(feature = "art")]
pub use runegrid_run::FontFlags;
pub use runegrid_run::{Host, RunOptions, run, run_with_assets};
#[cfg(feature = "flags")]
pub use runegrid_run::{parse_args, parse_size, run_with_args};
#[cfg(feature = "saves")]
pub use runegrid_saves as saves;
#[cfg(all(feature = "ssh", not(target_family = "wasm")))]
pub use runegrid_ssh as ssh;
#[cfg(all(feature = "terminal", not(target_family = "wasm")))]
pub use runegrid_terminal as terminal;
#[cfg(feature = "tiles")]
pub use runegrid_tiles as tiles;
pub use runegrid_ui as ui;
#[cfg(any(feature = "window", target_family = "wasm"))]
pub use runegrid_window as window;
#[cfg(feature = "ratatui")]
pub use widgets::Widgets;

/// Text.
pub mod text {
    pub use runegrid_core::text::*;
    pub use runegrid_remote::rationed;
}

/// What most games need: `use runegrid::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "art")]
    pub use runegrid_art::{Artwork, Banner};
    pub use runegrid_core::{
        Abilities, Align, Animation, Art, Assets, Attributes, Bounds, Camera, Canvas, Cell, Color,
        ColorDepth, Cursor, Curve, Decorator, Ease, Effect, Embedded, Erase, Event, Flip, Glyph, Gradient,
        Image, Keep, Key, KeyState, LineStyle, Markup, Mix, Modifiers, MouseAction, MouseButton, Picture,
        Point, Random, Rect, Reel, Resize, Side, Size, Sprite, Style, Surface, Text, Vec2, bbcode, markup,
        template, vec2,
    };
    #[cfg(feature = "saves")]
    pub use runegrid_ecs::{Blueprint, Registry};
    pub use runegrid_ecs::{Name, Tags, WorldExt};
    pub use runegrid_engine::{
        Axis, Behaviour, CameraRig, Context, DrawContext, Entity, Folder, Gesture, Harness, Inactive, Look,
        Mouse, Node, NodeId, Position, Scene, Scenes, Script, Setup, Splash, Task, Timer, Transition, Tween,
        World, Zone, behaviours, with_start, with_ui,
    };
    #[cfg(feature = "physics")]
    pub use runegrid_physics::{
        Body, Collision, CollisionLayers, Controller, Controls, Party, Physics, Route, Terrain,
    };
    #[cfg(feature = "tiles")]
    pub use runegrid_platforming::{self as platforming, Player};
    pub use runegrid_raster::{Font, GlyphMode};
    #[cfg(feature = "ray")]
    pub use runegrid_ray::{
        Eye, Light, Material, Mesh, Model, Quat, Solid, Space, Texture, Vec3, View, vec3,
    };
    pub use runegrid_rogue::{Distances, Field, GridMap, Lamp, Sight, find_path, light_up, line_of_sight};
    #[cfg(feature = "saves")]
    pub use runegrid_saves::{Save, SaveError, Slots};
    #[cfg(feature = "tiles")]
    pub use runegrid_tiles::{Legend, Level, Map, Role};
    pub use runegrid_ui::{
        Bars, Button, Column, ComboBox, Dialog, FilePicker, Length, List, NumberBox, Palette, ProgressBar,
        Response, Shape, Slider, Table, TextBox, Theme, Ui, VerticalAlign, Window,
    };
}
