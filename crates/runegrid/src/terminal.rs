//! Converting between a game and a terminal's bytes. This module needs the feature `terminal`, which is the default.
//!
//! A [`Painter`] turns frames into bytes, and a [`Decoder`] turns what is typed into events. A game needs neither, since
//! [`run`](crate::run()) uses them. A [`Session`](crate::host::Session) joins the two for a host of your own.

pub use runegrid_terminal::{Decoder, Fidelity, Painter, Report};
