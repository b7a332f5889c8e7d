//! The `runegrid` command, run as a script would.

mod check;
mod convert;
mod info;
#[cfg(unix)]
mod multiplayer;
mod new;
mod outputs;
mod play;
mod print;
#[cfg(unix)]
mod serve;
mod sound;
mod support;
mod usage;
mod view;
