//! The `runegrid` command, run as a script would.

mod check;
mod convert;
mod info;
mod kinds;
mod large_files;
#[cfg(unix)]
mod multiplayer;
mod new;
mod outputs;
mod play;
mod print;
#[cfg(unix)]
mod serve;
mod sheets;
mod sound;
mod support;
mod usage;
mod view;
mod worlds;
