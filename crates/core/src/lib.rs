//! Plain data and drawing in cells. Nothing here touches a device, a clock or a file.
//!
//! Games use these types through the `runegrid` crate.

mod abilities;
mod assets;
mod camera;
mod canvas;
mod cell;
mod color;
pub mod cp437;
mod event;
mod frame;
mod geometry;
mod glyph;
mod interner;
pub mod lines;
mod picture;
mod sprite;
pub mod text;

pub use abilities::{Abilities, ColorDepth};
pub use assets::{AssetError, Assets, Embedded, resolve_reference};
pub use camera::Camera;
pub use canvas::{Canvas, Region, Revision, Surface};
pub use cell::{Attributes, Cell, Style};
pub use color::Color;
pub use event::{Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent};
pub use frame::{Content, Frame, Layer, LayerId, Placement};
pub use geometry::{Bounds, Point, Rect, Size};
pub use glam::{Vec2, vec2};
pub use glyph::Glyph;
pub use lines::LineStyle;
pub use picture::{Picture, Pixel};
pub use sprite::{Art, Flip, Sprite};
