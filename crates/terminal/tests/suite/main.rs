//! Tests of the terminal crate's encoder, decoder and session. Those that need a real terminal are in `testing/pty`.

mod decoder;
mod emulator;
mod encoder;
mod environment;
mod linux_console;
mod lossy;
mod random_frames;
mod session;
mod wide_ambiguous;
