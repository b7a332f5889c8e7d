//! Tests of sound files, the synthesiser, tunes and the mix, through what a game calls.

mod files;
mod mix;
mod modules;
mod places;
mod scenes;
mod support;
mod synth;
mod tunes;
mod volumes;
