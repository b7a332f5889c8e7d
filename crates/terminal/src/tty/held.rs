//! Putting off a signal's end of the process while a game saves.

use std::sync::Mutex;

use super::lock;

/// While signals are held: the first that has come.
static HELD: Mutex<Option<Option<i32>>> = Mutex::new(None);

/// While this lives, a signal that comes after the terminal has been given back waits, for five seconds at most. A closed
/// terminal often sends two, and the second would end the process as the game saves.
#[derive(Debug)]
#[must_use]
pub struct HeldSignals(());

impl HeldSignals {
    /// Begins to hold them.
    pub fn begin() -> Self {
        *lock(&HELD) = Some(None);
        Self(())
    }

    /// Says whether `signal` is put off.
    #[cfg(unix)]
    pub(super) fn hold(signal: i32) -> bool {
        let is_held = lock(&HELD).as_mut().map(|first| first.get_or_insert(signal)).is_some();
        if is_held {
            std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_secs(5));
                signal_hook::low_level::emulate_default_handler(signal)
            });
        }
        is_held
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        let _first = lock(&HELD).take().flatten();
        #[cfg(unix)]
        _first.map(signal_hook::low_level::emulate_default_handler);
    }
}
