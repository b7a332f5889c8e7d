//! Ending a game on a signal, and ending the process if the game is stuck.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use runegrid_engine::GameHandle;

use super::signals::{self, Signal, SignalGuard};

/// A game that has been told to end, and stays in one tick or hook for this long, is stuck.
const STUCK_TIMEOUT: Duration = Duration::from_secs(2);
/// After a signal, the whole ending may take this many of those timeouts: the terminal may not be reading, and the disk slow.
const ROUNDS_AFTER_SIGNAL: u32 = 5;
/// The longest that [`State::rescue`] may delay an exit.
const RESCUE_TIMEOUT: Duration = Duration::from_secs(4);

struct Watched {
    game: GameHandle,
    /// Saves what can be saved with no help from the game's thread.
    rescue: Box<dyn Fn() + Send + Sync>,
}

#[derive(Default)]
struct State {
    watched: OnceLock<Watched>,
    /// The first signal that has come. Later ones change nothing: a closed terminal often sends two.
    signal: OnceLock<Signal>,
    is_ending: AtomicBool,
    is_over: AtomicBool,
    /// Whether the ending has got further with some long work since this was last looked at.
    has_progressed: AtomicBool,
}

/// The latest run, to be rescued if the process exits while it is running.
static LATEST: Mutex<Weak<State>> = Mutex::new(Weak::new());

/// Ends a game on a signal, for as long as it is not dropped.
pub(super) struct Watchdog {
    state: Arc<State>,
    _signal_guard: SignalGuard,
}

impl Watchdog {
    pub(super) fn start() -> io::Result<Self> {
        let state = Arc::new(State::default());
        let shared = Arc::clone(&state);
        let signal_guard = signals::listen(move |signal| shared.handle_signal(signal))?;
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&state);
        #[cfg(unix)]
        rescue_at_exit();
        Ok(Self { state, _signal_guard: signal_guard })
    }

    /// Gives the watchdog its game, which may have been told to end already.
    pub(super) fn watch(&self, game: GameHandle, rescue: impl Fn() + Send + Sync + 'static) {
        self.state.watched.get_or_init(|| Watched { game, rescue: Box::new(rescue) });
        if self.signal().is_some() {
            self.state.stop_game();
        }
    }

    /// Returns a waker that checks whether the game is stuck, and if so exits the process as SIGINT would.
    #[cfg(feature = "terminal")]
    pub(super) fn alarm(&self) -> runegrid_core::Waker {
        let state = Arc::clone(&self.state);
        let is_checking = Arc::new(AtomicBool::new(false));
        runegrid_core::Waker::new(move || {
            let was_checking = is_checking.swap(true, Ordering::SeqCst);
            if was_checking {
                return;
            }
            let state = Arc::clone(&state);
            let is_checking = Arc::clone(&is_checking);
            thread::spawn(move || {
                if state.wait_and_check_stuck() {
                    state.give_up(Signal::INTERRUPT);
                }
                is_checking.store(false, Ordering::SeqCst);
            });
        })
    }

    /// Notes that the scenes are about to save, so that a slow save is not mistaken for a stuck game.
    pub(super) fn note_ending(&self) {
        self.state.is_ending.store(true, Ordering::SeqCst);
    }

    /// Notes that the ending is getting on with long work, so that a signal's time limit begins anew.
    #[cfg(feature = "sound")]
    pub(super) fn note_progress(&self) {
        self.state.has_progressed.store(true, Ordering::Relaxed);
    }

    pub(super) fn signal(&self) -> Option<Signal> {
        self.state.signal.get().copied()
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.state.is_over.store(true, Ordering::SeqCst);
    }
}

impl State {
    fn handle_signal(self: &Arc<Self>, signal: Signal) {
        let is_first = self.signal.set(signal).is_ok();
        if is_first {
            self.stop_game();
            let state = Arc::clone(self);
            thread::spawn(move || state.await_end(signal));
        }
    }

    fn stop_game(&self) {
        if let Some(watched) = self.watched.get() {
            watched.game.stop();
        }
    }

    /// Sleeps for [`STUCK_TIMEOUT`], and returns whether the game was in the same call for all that time.
    fn wait_and_check_stuck(&self) -> bool {
        let current_call = || self.watched.get().and_then(|watched| watched.game.current_call());
        let before = current_call();
        thread::sleep(STUCK_TIMEOUT);
        before.is_some() && before == current_call() && !self.is_ending.load(Ordering::SeqCst)
    }

    /// Waits for the run to end. If the game is stuck, or takes too long, this ends the process.
    fn await_end(self: &Arc<Self>, signal: Signal) {
        let mut idle_rounds = 0;
        while idle_rounds < ROUNDS_AFTER_SIGNAL {
            let is_stuck = self.wait_and_check_stuck();
            if self.is_over.load(Ordering::SeqCst) {
                return;
            }
            if is_stuck {
                break;
            }
            let has_progressed = self.has_progressed.swap(false, Ordering::Relaxed);
            idle_rounds = if has_progressed { 0 } else { idle_rounds + 1 };
        }
        self.give_up(signal);
    }

    fn give_up(self: &Arc<Self>, signal: Signal) -> ! {
        log::error!(target: "runegrid", "the game is stuck, so the process ends without it");
        self.rescue();
        std::process::exit(signal.exit_code().into())
    }

    /// Writes the diagnostics and restores the terminal, for a game that will never end normally. The work has a thread of its
    /// own, since the disk or the terminal may block, and since a thread that is exiting has lost its thread-local values.
    fn rescue(self: &Arc<Self>) {
        let was_over = self.is_over.swap(true, Ordering::SeqCst);
        if was_over {
            return;
        }
        let state = Arc::clone(self);
        let work = move || {
            if let Some(watched) = state.watched.get() {
                (watched.rescue)();
            }
            #[cfg(feature = "terminal")]
            runegrid_terminal::restore();
        };
        // If no thread can be started, there is no safe way to do the work.
        let Ok(rescuer) = thread::Builder::new().spawn(work) else { return };
        let began = Instant::now();
        while !rescuer.is_finished() && began.elapsed() < RESCUE_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Registers a handler that rescues the latest run at exit. A game, or a library that it uses, may call `exit`, which runs no
/// destructor.
#[cfg(unix)]
#[expect(unsafe_code, reason = "Rust has no call for this")]
fn rescue_at_exit() {
    extern "C" fn rescue() {
        let latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
        if let Some(state) = latest {
            state.rescue();
        }
    }

    static REGISTERED: std::sync::Once = std::sync::Once::new();
    REGISTERED.call_once(|| {
        // If there is no room for the handler, the game runs without that last safeguard.
        // SAFETY: `rescue` takes nothing, and lasts as long as the process.
        _ = unsafe { libc::atexit(rescue) };
    });
}
