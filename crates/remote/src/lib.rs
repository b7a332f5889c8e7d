//! Bounds on what one remote player can cost the others. The network's server and the SSH host share them.

mod address;
mod text;

pub use address::address_group;
pub use text::rationed;
