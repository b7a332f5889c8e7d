//! Tests of the net crate, in memory and on loopback.

mod connections;
mod depth;
mod guards;
mod names;
mod neo3d;
mod relay;
mod sharing;
mod slow_readers;
mod support;
mod tcp;
mod waking;
mod websocket;
mod wire;
