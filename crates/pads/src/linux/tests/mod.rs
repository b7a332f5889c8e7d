//! The devices and their events here were written from the sources of the kernel's drivers. None was captured from a pad.

mod decoding;
mod devices;
mod mappings;
mod plugging;
mod recognising;
