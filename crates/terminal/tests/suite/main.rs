//! Tests of the terminal crate's encoder, decoder and session. Those that need a real terminal are in `testing/pty`.

mod decoder;
mod emulator;
mod encoder;
mod environment;
mod kitty_keys;
mod legacy_keys;
mod linux_console;
mod lossy;
mod random_frames;
mod session;
mod wide_ambiguous;
mod win32_keys;
