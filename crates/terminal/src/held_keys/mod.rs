//! Key releases from the system, for a terminal that reports none.
//!
//! The terminal still delivers every press. The system is asked only whether a key that the terminal delivered is down.

mod keyboard;
mod relay;
mod system;
#[cfg(test)]
pub(crate) mod tests;
mod tracker;

use runegrid_core::Waker;
use runegrid_remote::is_ssh_login;

pub(crate) use relay::Relay;

/// Starts to connect to the system's keyboard, if this process may ask it. `waker` is woken when the relay has reports.
pub(crate) fn start(waker: Waker) -> Option<Relay> {
    if system::IS_SUPPORTED && may_ask(|name| std::env::var(name).ok()) {
        Relay::start(system::connect, waker)
    } else {
        None
    }
}

fn may_ask(variable: impl Fn(&str) -> Option<String>) -> bool {
    let value = |name| variable(name).unwrap_or_default().to_lowercase();
    let is_off = matches!(value("RUNEGRID_HELD_KEYS").as_str(), "off" | "0" | "no" | "false");
    !is_off && !is_ssh_login(variable)
}
