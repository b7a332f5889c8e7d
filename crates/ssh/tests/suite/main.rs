//! The SSH server, on loopback, through russh's client. `cli/tests/openssh` has the tests that need the real one.

mod access;
mod client;
mod compression;
mod endings;
mod probe;
mod same_screens;
mod saves;
mod server;
#[cfg(unix)]
mod signals;
mod terminals;
