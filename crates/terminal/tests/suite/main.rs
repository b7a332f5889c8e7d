//! Tests of the terminal crate's encoder, decoder and session. Those that need a real terminal are in `pty-tests`.

mod colors;
mod decoder;
mod emulator;
mod encoder;
mod random_frames;
mod session;
mod steady;
