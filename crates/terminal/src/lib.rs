//! The terminal host.
//!
//! A [`Session`] plays a game on any terminal with no I/O of its own, by way of a [`Decoder`] for what is typed and a
//! [`Painter`] for what is shown. [`Terminal`] joins one to the process's own terminal.

mod colors;
mod decoder;
mod encoder;
mod error;
mod host;
mod painter;
mod session;
mod steady;
mod tty;
mod writer;

pub use colors::{blocks, color_depth};
pub use decoder::{Decoder, Report};
pub use encoder::{Encoder, encode_lines};
pub use error::TerminalError;
pub use host::{Terminal, is_available, restore};
pub use painter::Painter;
pub use session::{Interruption, Session};
pub use steady::Steadier;
