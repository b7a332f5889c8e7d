//! The terminal host, for those who write a host of their own. It needs the feature `terminal` of `runegrid`, which is the
//! default. A game needs none of these names: `runegrid::run` uses them.
//!
//! A [`Session`] plays a game on any terminal with no I/O of its own, by way of a [`Decoder`] for what is typed and a
//! [`Painter`] for what is shown. [`Terminal`] connects a session to the process's own terminal.

mod decoder;
mod encoder;
mod environment;
mod error;
mod held_keys;
mod host;
mod lossy;
mod painter;
mod scan_codes;
mod session;
mod tty;
mod vectors;
mod writer;

pub use decoder::{Decoder, Report};
pub use encoder::{Encoder, Quirks, encode_lines};
pub use environment::{blocks, color_depth};
pub use error::TerminalError;
pub use host::{Terminal, is_available, restore};
// The benchmarks measure it apart from the `Painter` that holds it.
#[doc(hidden)]
pub use lossy::LossyFilter;
pub use painter::{Fidelity, Painter};
pub use session::{Interruption, Session};
