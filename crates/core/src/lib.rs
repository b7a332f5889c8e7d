//! Plain data and drawing in cells. Nothing here touches a device, a clock or a file.
//!
//! Games use these types through the `runegrid` crate. Start at [`Canvas`], which has all the drawing calls.
//!
//! The `serde` feature lets most of the types be saved. The `saves` feature of `runegrid` turns it on.

mod abilities;
mod animation;
mod assets;
mod attributes;
pub mod blocks;
mod camera;
mod canvas;
mod cell;
mod color;
pub mod cp437;
mod cursor;
mod decorator;
mod ease;
mod effect;
mod event;
mod flip;
mod geometry;
mod glyph;
mod image;
mod intern_quota;
mod interner;
pub mod lines;
pub mod markup;
// Sibling crates report mistakes here, and the run loop and the test harness print them.
#[doc(hidden)]
pub mod mistakes;
mod picture;
mod printable;
mod random;
mod reel;
#[cfg(feature = "serde")]
mod serialize;
mod shades;
mod sprite;
mod storage;
mod style;
pub mod text;
mod waker;
mod window;

pub use abilities::{Abilities, Blocks, ColorDepth};
pub use animation::Animation;
pub use assets::{AssetEntry, AssetError, Assets, Embedded, loose_name, resolve_reference};
pub use attributes::Attributes;
pub use camera::Camera;
pub use canvas::{Canvas, Keep, Mark, Region, Revision, Surface};
pub use cell::Cell;
pub use color::{Color, ColorError, Gradient};
pub use cursor::{Cursor, Erase, Writer};
pub use decorator::{Decorator, Decorators};
pub use ease::{Curve, Ease, Mix};
pub use effect::{Effect, Moment};
pub use event::{
    Chord, ChordError, Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent, Pad,
    PadAction, PadAxis, PadEvent, Rumble, TouchEvent, TouchPhase,
};
pub use flip::Flip;
pub use geometry::{Bounds, Point, Rect, Side, Size};
pub use glam::{Vec2, vec2};
pub use glyph::Glyph;
pub use image::Image;
pub use intern_quota::InternQuota;
pub use lines::LineStyle;
pub use markup::{Markup, MarkupError};
pub use picture::{Picture, PictureSource, Pixel};
pub use random::{Random, SampleRange};
pub use reel::Reel;
pub use shades::Shades;
pub use sprite::{Art, Sprite};
pub use storage::{MemoryStorage, Storage, StorageLock};
pub use style::Style;
pub use text::{Align, Letter, Text};
pub use waker::Waker;
pub use window::{Resize, Typeface, WindowSettings};

/// The seconds by which an age may fall short of a moment, and still count as having reached it.
///
/// The ages of effects and animations are sums of sixtieths of a second, which floats do not hold exactly.
const AGE_TOLERANCE: f64 = 1e-5;
