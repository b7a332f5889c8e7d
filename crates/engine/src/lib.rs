//! Time and structure: the tick, scenes, input, replays, and the headless host with its test harness.
//!
//! Events and time go in; a frame and a wake-up come out. A host owns the loop, the clock and the devices.

mod context;
mod folder;
mod game;
mod harness;
mod headless;
mod input;
mod random;
mod replay;
mod scene;
mod time;

pub use context::{Context, DrawContext, Failure};
pub use folder::Folder;
pub use game::{Game, Setup};
pub use harness::Harness;
pub use headless::run_headless;
pub use hecs::{self, Entity, World};
pub use input::{Axis, Input, Trigger};
pub use random::Random;
pub use replay::{Replay, ReplayError};
pub use scene::Scene;
pub use time::{TICK, Time};
