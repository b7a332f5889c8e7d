//! Signals on Unix.

use std::{io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Starts a thread that calls `deliver` with each signal's number. `deliver` returns whether it has handled the signal.
pub(super) fn install(deliver: fn(i32) -> bool) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    if !is_ignored(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            let is_handled = deliver(signal);
            if !is_handled {
                // It fails only for an invalid signal number.
                _ = emulate_default_handler(signal);
            }
        }
    })?;
    Ok(())
}

#[expect(unsafe_code, reason = "no safe call only reads a signal's action")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        let status = libc::sigaction(signal, std::ptr::null(), &raw mut action);
        status == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
