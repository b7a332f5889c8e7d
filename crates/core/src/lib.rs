//! Plain data and drawing in cells. Nothing here touches a device, a clock or a file.
//!
//! Games use these types through the `runegrid` crate.

mod abilities;
mod animation;
mod assets;
mod blend;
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
mod geometry;
mod glyph;
mod image;
mod intern_quota;
mod interner;
pub mod lines;
pub mod markup;
#[doc(hidden)]
pub mod mistakes;
mod picture;
mod random;
mod request;
mod sprite;
mod storage;
#[cfg(feature = "serde")]
mod stored;
pub mod text;
mod waker;
mod window;

pub use abilities::{Abilities, Blocks, ColorDepth};
pub use animation::Animation;
pub use assets::{AssetError, Assets, Embedded, Entry, loose_name, resolve_reference};
pub use camera::Camera;
pub use canvas::{Canvas, Region, Revision, Surface};
pub use cell::{Attributes, Cell, Keep, Mark, Style};
pub use color::{Color, ColorError, Gradient, Shades};
pub use cursor::{Cursor, Erase, Writer};
pub use decorator::{Decorator, Decorators};
pub use ease::{Curve, Ease, Mix};
pub use effect::{Effect, Moment};
pub use event::{Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent};
pub use geometry::{Bounds, Point, Rect, Side, Size};
pub use glam::{Vec2, vec2};
pub use glyph::Glyph;
pub use image::{Image, Reel};
pub use intern_quota::InternQuota;
pub use lines::LineStyle;
pub use markup::{Markup, MarkupError};
pub use picture::{Picture, PictureSource, Pixel};
pub use random::{Random, Span};
pub use request::Request;
pub use sprite::{Art, Flip, Sprite};
pub use storage::{MemoryStorage, Storage, StorageLock};
pub use text::{Align, Letter, Text};
pub use waker::Waker;
pub use window::{Resize, Typeface, WindowSettings};
