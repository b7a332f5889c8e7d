//! Tests of the engine crate, through its public API.

mod autosave;
mod camera_rig;
mod debugging;
mod entities;
mod failures;
mod host;
mod images;
mod input;
mod mistakes;
mod replay;
mod save_menu;
mod saving;
mod scenes;
mod scripts;
mod secrets;
mod stage;
mod stage_input;
mod tick;
mod time;
mod typing;
