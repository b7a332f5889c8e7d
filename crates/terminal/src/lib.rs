//! The terminal host.
//!
//! The [`Painter`] and [`Decoder`] only turn frames into bytes and bytes into events, so any byte stream can use
//! them. [`Terminal`] joins them to the process's own terminal.

mod colors;
mod decoder;
mod encoder;
mod error;
mod host;
mod painter;
mod steady;
mod tty;
mod writer;

pub use colors::{blocks, color_depth};
pub use decoder::{Decoder, Report};
pub use encoder::{Encoder, encode_lines};
pub use error::TerminalError;
pub use host::{Terminal, is_available};
pub use painter::Painter;
pub use steady::Steadier;
#[doc(hidden)]
pub use tty::held::HeldSignals;
