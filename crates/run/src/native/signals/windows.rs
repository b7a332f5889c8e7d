//! The events of a Windows console.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
/// Longer than Windows waits for a process whose console or session has ended.
const HOLD_TIME: Duration = Duration::from_secs(30);

static DELIVER: OnceLock<fn(i32) -> bool> = OnceLock::new();

/// The console's event handler. Windows calls it on a thread of its own.
extern "system" fn handle(event: u32) -> BOOL {
    let is_key = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    let signal = if is_key { SIGINT } else { SIGHUP };
    let is_handled = match DELIVER.get() {
        Some(deliver) => deliver(signal),
        None => false,
    };
    if is_handled && !is_key {
        // Windows ends the process as soon as this returns, so it must not return until the game has saved and `main` is over.
        std::thread::sleep(HOLD_TIME);
    }
    is_handled.into()
}

/// Installs a handler that calls `deliver` with the number of the signal that each event stands for. `deliver` returns whether
/// it has handled the signal.
#[expect(unsafe_code, reason = "the crates that wrap this call return from the handler at once")]
pub(super) fn install(deliver: fn(i32) -> bool) -> io::Result<()> {
    DELIVER.get_or_init(|| deliver);
    // SAFETY: `handle` has the type of a handler, and lasts as long as the process.
    let status = unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
    if status == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
