//! Bounds on what one remote player can cost the others. The network's server and the SSH host share them.
//!
//! It also tells the local hosts whether their own player is remote.

mod address;
mod login;
mod text;

pub use address::address_group;
pub use login::is_ssh_login;
pub use text::rationed;
