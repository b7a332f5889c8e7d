//! Time and structure: the tick, scenes, the stage, scripts, input, replays, and the headless host with its harness.
//!
//! Events and time go in; requests, a frame and a wake-up come out. A host owns the loop, the clock and the devices.

mod autosave;
pub mod behaviours;
mod camera_rig;
mod context;
mod device;
mod director;
mod entities;
mod error;
mod game;
mod gui;
mod handle;
mod harness;
mod headless;
mod input;
mod inspector;
mod intake;
mod key_menu;
pub mod logging;
mod present;
mod recorded_storage;
mod replay;
mod request;
#[cfg(feature = "serde")]
mod saving;
mod setup;
mod splash;
mod strokes;
mod task;
mod time;
#[cfg(feature = "sound")]
mod volume_menu;
mod wording;

pub use camera_rig::{CameraRig, RigState};
pub use context::reload::Live;
pub use context::scenes::{Change, Scene, SceneError, Scenes, Switches, Transition, with_start};
pub use context::script::{Script, ScriptId, Scripts};
#[cfg(feature = "sound")]
pub use context::sound::{Cue, Sounds, Voice};
pub use context::stage::{Behaviour, Gesture, Mouse, Node, NodeId, Stage, StageError};
pub use context::systems::{DrawSystem, Systems};
pub use context::{Context, DrawContext};
pub use device::Device;
pub use entities::{Figure, Look, Zone, entities_at};
pub use error::{Error, Failure, Outcome, Result};
pub use game::Game;
pub use gui::with_ui;
pub use handle::GameHandle;
pub use harness::Harness;
pub use headless::run_headless;
pub use input::{Axis, Binding, Bindings, Input, IntoBindings, Label, Source, Stick, Trigger, Wheel};
pub use intake::TOUCH_CROSS;
pub use key_menu::KeyMenu;
pub use replay::Replay;
#[cfg(feature = "serde")]
pub use replay::file::ReplayError;
pub use request::Request;
pub use runegrid_ecs::{Entity, Inactive, Position, Services, World, hecs};
pub use runegrid_files::Folder;
#[cfg(feature = "serde")]
pub use saving::{SaveChoice, SaveMenu};
pub use setup::Setup;
pub use splash::Splash;
pub use task::{Progress, Task};
pub use time::{TICK, Time, Timer, Tween};
#[cfg(feature = "sound")]
pub use volume_menu::{VolumeMenu, volume_sliders};
