//! What most games need: `use runegrid::prelude::*;`.

#[cfg(feature = "art")]
pub use runegrid_art::{Artwork, Banner};
pub use runegrid_core::{
    Abilities, Align, Animation, Art, Assets, Attributes, Bounds, Camera, Canvas, Cell, Color, ColorDepth,
    Cursor, Curve, Decorator, Ease, Effect, Embedded, Erase, Event, Flip, Glyph, Gradient, Image, Keep, Key,
    KeyState, LineStyle, Markup, Mix, Modifiers, MouseAction, MouseButton, Picture, Point, Random, Rect,
    Reel, Resize, Side, Size, Sprite, Style, Surface, Text, Vec2, bbcode, markup, template, vec2,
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
pub use runegrid_ray::{Eye, Light, Material, Mesh, Model, Quat, Solid, Space, Texture, Vec3, View, vec3};
pub use runegrid_rogue::{Distances, Field, GridMap, Lamp, Sight, find_path, light_up, line_of_sight};
#[cfg(feature = "saves")]
pub use runegrid_saves::{Save, SaveError, Slots};
#[cfg(feature = "tiles")]
pub use runegrid_tiles::{Legend, Level, Map, Role};
pub use runegrid_ui::{
    Bars, Button, Column, ComboBox, Dialog, FilePicker, Length, List, NumberBox, Palette, ProgressBar,
    Response, Shape, Slider, Table, TextBox, Theme, Ui, VerticalAlign, Window,
};
