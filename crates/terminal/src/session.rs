//! A game in a terminal, with no I/O: bytes, sizes and time go in, and bytes and a deadline come out.

use std::time::{Duration, Instant};

use runegrid_core::{Abilities, Event, KeyEvent, KeyState, Size};
use runegrid_engine::{Game, TICK};

use crate::decoder::{Decoder, Report};
use crate::encoder::Quirks;
use crate::environment::{blocks, color_depth, has_wide_ambiguous, is_linux_console};
use crate::held_keys::Relay;
use crate::painter::{Fidelity, Painter, encode_requests};

/// The size that is assumed for a terminal that reports none, as a serial line or a bare pseudo-terminal does.
const FALLBACK_SIZE: Size = Size::new(80, 24);

/// The most ticks that a game is given at its end for the keys that are waiting, each of which may take a tick.
const MAX_LAST_TICKS: usize = 120;

/// Measures how wide the terminal draws characters of ambiguous width. No query asks for that directly.
const WIDTH_PROBE: &str = concat!(
    "\x1b[2H",  // Go to the second row, since an answer from the first looks like a function key.
    "─б",       // Some terminals widen only the lines, and some only the letters.
    "\x1b[6n",  // Ask where the cursor is.
    "\r\x1b[K", // Erase the row.
);
/// The columns that [`WIDTH_PROBE`] takes in an ordinary terminal.
const NARROW_PROBE_COLUMNS: i32 = 2;

/// A key that is for the host, and not for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// Ctrl-C: the player wants to end the game.
    Quit,
    /// Ctrl-Z: the player wants their shell. A host with no shell ignores it.
    Suspend,
}

/// Plays a game in a terminal, but leaves the reading, the writing and the waiting to its caller.
///
/// Send [`Painter::ENTER`] and the [`queries`](Self::queries) first. Then, until the game is over:
///
/// 1. Wait for input, or until the [`deadline`](Self::deadline). Pass any input to [`receive`](Self::receive).
/// 2. Call [`advance`](Self::advance), and send the bytes that it produces.
/// 3. Call [`note_sent`](Self::note_sent) once the terminal has taken them. Until then no frame is painted.
///
/// Last, send the bytes from [`finish`](Self::finish) and from [`leave`](Self::leave), and go on receiving while the session
/// [is draining](Self::is_draining).
///
/// ```
/// use std::time::Instant;
///
/// use runegrid::prelude::*;
/// use runegrid::host::Session;
/// use runegrid::{Game, TICK};
///
/// let start = Instant::now();
/// let mut session = Session::new(Size::new(80, 24), |name| std::env::var(name).ok(), start);
///
/// let echo = |cx: &mut Context| {
///     cx.screen.print((0, 0), cx.input.text(), Color::GOLD);
/// };
/// let setup = Setup { size: session.size(), abilities: session.abilities(), ..Setup::default() };
/// let mut game = Game::new(echo, setup);
///
/// let mut bytes = Vec::new();
/// session.advance(&mut game, start, &mut bytes);
/// session.note_sent();
/// session.advance(&mut game, start + TICK, &mut bytes);
/// session.note_sent();
///
/// session.receive(b"hi", start + TICK);
/// session.advance(&mut game, start + 2 * TICK, &mut bytes);
/// assert!(String::from_utf8_lossy(&bytes).contains("hi"));
/// ```
#[derive(Debug)]
pub struct Session {
    decoder: Decoder,
    /// Adds releases to the terminal's keys. Only the process's own terminal has this, and never a remote player.
    held_keys: Option<Relay>,
    painter: Painter,
    /// The size that the terminal reports. A side of 0 is not known.
    terminal_size: Size,
    max_size: Size,
    abilities: Abilities,
    /// Whether ambiguous-width characters are wide, or `None` until the player or the terminal has said.
    has_wide_ambiguous: Option<bool>,
    is_linux_console: bool,
    is_identified: bool,
    is_draining: bool,
    /// Whether the terminal may have the application keypad on, as [`Painter::ENTER`] leaves it.
    may_have_application_keypad: bool,
    /// What has been decoded, and not yet given to the game.
    reports: Vec<Report>,
    /// The events for the game's next step.
    events: Vec<Event>,
    /// When bytes last came from the terminal.
    last_input_at: Instant,
    /// When the game was last stepped. It is `None` until the first step, so that start-up time does not count.
    stepped_at: Option<Instant>,
    painted_at: Instant,
    /// Whether the screen may be behind the game.
    is_stale: bool,
    /// Whether the last bytes are still on their way. Nothing is painted meanwhile, so a slow terminal costs frames, and never
    /// ticks or memory.
    is_sending: bool,
}

impl Session {
    /// How long a host should wait for a session that [is draining](Self::is_draining).
    pub const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);

    /// Starts a session at `now` for a terminal of `size`, whose environment variables `variable` looks up by name.
    ///
    /// Give 0 for a side that is not known. The game then has 80 columns, or 24 rows.
    pub fn new(size: Size, variable: impl Fn(&str) -> Option<String>, now: Instant) -> Self {
        let abilities = Abilities {
            colors: color_depth(&variable),
            blocks: blocks(&variable),
            key_releases: false,
            ..Abilities::default()
        };
        Self {
            decoder: Decoder::new(&variable),
            held_keys: None,
            painter: Painter::new(abilities.colors),
            terminal_size: size,
            max_size: Size::new(Game::MAX_SIDE, Game::MAX_SIDE),
            abilities,
            has_wide_ambiguous: has_wide_ambiguous(&variable),
            is_linux_console: is_linux_console(&variable),
            is_identified: false,
            is_draining: false,
            may_have_application_keypad: true,
            reports: Vec::new(),
            events: Vec::new(),
            last_input_at: now,
            stepped_at: None,
            painted_at: now,
            is_stale: false,
            is_sending: false,
        }
    }

    /// Limits the game to the top left `max_size` cells of the terminal. The rest of a larger terminal stays blank.
    #[must_use]
    pub fn with_max_size(mut self, max_size: Size) -> Self {
        self.max_size = smaller_sides(max_size, self.max_size);
        self
    }

    /// The size of the part of the terminal that the game has, in cells.
    pub fn size(&self) -> Size {
        let Size { width, height } = self.terminal_size;
        let width = if width == 0 { FALLBACK_SIZE.width } else { width };
        let height = if height == 0 { FALLBACK_SIZE.height } else { height };
        smaller_sides(Size::new(width, height), self.max_size)
    }

    /// The bytes that ask the terminal what it can do, and how it draws. Send them once, after [`Painter::ENTER`].
    ///
    /// They end with [`Painter::QUERIES`], and leave no mark on the screen. An answer counts however late it comes.
    pub fn queries(&self) -> Vec<u8> {
        let mut queries = Vec::new();
        if self.has_wide_ambiguous.is_none() && self.size().height > 1 {
            queries.extend(WIDTH_PROBE.bytes());
        }
        queries.extend(Painter::QUERIES);
        queries
    }

    fn quirks(&self) -> Quirks {
        let size = self.size();
        Quirks {
            has_wide_ambiguous: self.has_wide_ambiguous == Some(true),
            is_linux_console: self.is_linux_console,
            has_extra_columns: size.width != self.terminal_size.width,
            has_extra_rows: size.height != self.terminal_size.height,
        }
    }

    /// What the terminal is known to be able to do so far. Anything that it reports later reaches the game as an event.
    pub fn abilities(&self) -> Abilities {
        self.abilities
    }

    /// Whether the terminal has finished answering the [`queries`](Self::queries).
    pub fn is_identified(&self) -> bool {
        self.is_identified
    }

    /// When bytes last came from the terminal.
    pub fn last_input_at(&self) -> Instant {
        self.last_input_at
    }

    /// Takes `bytes` from the terminal, which were read at `time`.
    pub fn receive(&mut self, bytes: &[u8], time: Instant) {
        self.flush_input_if_due(time);
        self.last_input_at = time;

        let mut reports = Vec::new();
        self.decoder.feed(bytes, |report| reports.push(report));
        self.receive_reports(reports);
    }

    /// Has `relay` ask the system when keys come up, for as long as the terminal does not report that itself.
    pub(crate) fn ask_system(&mut self, relay: Relay) {
        self.held_keys = Some(relay);
    }

    /// Takes the reports of one read.
    pub(crate) fn receive_reports(&mut self, mut read: Vec<Report>) {
        for report in &read {
            self.note_answer(report);
        }
        match &mut self.held_keys {
            Some(relay) => {
                // The terminal has no releases, but the system may.
                read.retain(|report| *report != Report::KeyReleases(false));
                relay.send(read, self.last_input_at, &mut self.reports);
            }
            None => self.reports.extend(read),
        }
    }

    /// If the game expects releases from its start, none will come for the keys that were typed before the terminal began to
    /// send them.
    fn release_keys_typed_ahead(&mut self) {
        let Some(start) = self.reports.iter().position(|report| *report == Report::KeyReleases(true)) else {
            return;
        };
        let mut releases = Vec::new();
        for press in self.reports[..start].iter().filter_map(Report::key_event) {
            releases.push(Report::Event(Event::Key(KeyEvent { state: KeyState::Release, ..press })));
        }
        self.reports.splice(start..start, releases);
    }

    fn note_answer(&mut self, report: &Report) {
        match *report {
            Report::Identified => {
                self.is_identified = true;
                self.is_draining = false;
            }
            Report::CursorPosition(at) if self.has_wide_ambiguous.is_none() => {
                let is_wide = at.x > NARROW_PROBE_COLUMNS;
                self.has_wide_ambiguous = Some(is_wide);
                // A game that has started without this answer may be asleep, with a wrecked picture.
                if is_wide && self.stepped_at.is_some() {
                    self.is_stale = true;
                }
            }
            Report::KeyReleases(key_releases) => {
                self.abilities.key_releases = key_releases;
                if key_releases && let Some(mut relay) = self.held_keys.take() {
                    relay.give_up(&mut self.reports);
                }
            }
            _ => {}
        }
    }

    fn input_deadline(&self) -> Option<Instant> {
        let timeout = self.decoder.timeout()?;
        Some(self.last_input_at + timeout)
    }

    /// Ends an unfinished sequence whose timeout has passed. Only silence can tell the Escape key from the start of a
    /// sequence.
    fn flush_input_if_due(&mut self, now: Instant) {
        if self.input_deadline().is_some_and(|deadline| now >= deadline) {
            let mut reports = Vec::new();
            self.decoder.flush(|report| reports.push(report));
            self.receive_reports(reports);
        }
    }

    /// Notes that the terminal has been resized, or written to by something else, and is now of `size`.
    ///
    /// The whole screen is painted again, since terminals cut or reflow their content even on a resize that ends at the
    /// old size.
    pub fn resize(&mut self, size: Size) {
        let size_before = self.size();
        self.terminal_size = size;
        if self.size() != size_before {
            self.reports.push(Report::Event(Event::Resize(self.size())));
        }
        self.painter.invalidate();
        self.is_stale = true;
        self.may_have_application_keypad = true;
    }

    /// Notes that the terminal has accepted the last bytes, so that the next frame can be painted.
    pub fn note_sent(&mut self) {
        self.is_sending = false;
    }

    /// The time at which an inexact picture will have been still for long enough to be painted exactly.
    fn settle_deadline(&self) -> Option<Instant> {
        if self.is_sending || self.painter.is_exact() {
            None
        } else {
            Some(self.painted_at + Painter::SETTLE_DELAY)
        }
    }

    /// When to [`advance`](Self::advance) next if nothing happens first. With `None`, the host may sleep until something does.
    pub fn deadline(&self, game: &Game) -> Option<Instant> {
        // The time of the last input is never in the future, so it serves as a deadline that is already due.
        let at_once = Some(self.last_input_at);
        let Some(stepped_at) = self.stepped_at else { return at_once };
        if !self.reports.is_empty() {
            return at_once;
        }

        let next_tick = game.wake().and_then(|delay| stepped_at.checked_add(delay));
        let answer_deadline = self.held_keys.as_ref().and_then(Relay::deadline);
        let deadlines = [next_tick, answer_deadline, self.input_deadline(), self.settle_deadline()];
        deadlines.into_iter().flatten().min()
    }

    /// Gives `game` the input so far and the time up to `now`, and adds to `bytes` what to send to the terminal.
    ///
    /// Once it has added bytes, it adds no more until [`note_sent`](Self::note_sent) is called. Returns an
    /// [`Interruption`] if the player pressed Ctrl-C or Ctrl-Z and the game does not claim that key.
    pub fn advance(&mut self, game: &mut Game, now: Instant, bytes: &mut Vec<u8>) -> Option<Interruption> {
        if self.stepped_at.is_none() {
            self.release_keys_typed_ahead();
        }
        self.flush_input_if_due(now);
        if let Some(relay) = &mut self.held_keys {
            relay.collect(&mut self.reports);
        }
        let interruption = self.translate_reports(game);

        let elapsed = now.saturating_duration_since(self.stepped_at.unwrap_or(now));
        self.stepped_at = Some(now);
        self.step(game, elapsed);

        if !self.is_sending {
            let length_before = bytes.len();
            self.write_output(game, now, bytes);
            self.is_sending = bytes.len() > length_before;
        }
        interruption
    }

    /// Adds to `bytes` a frame, if one is due, and the game's requests.
    fn write_output(&mut self, game: &mut Game, now: Instant, bytes: &mut Vec<u8>) {
        // A VT100's application keypad would cost the player their NumLock, and the keypad's arrows with it.
        if self.may_have_application_keypad && self.decoder.has_vt100_keypad() {
            self.may_have_application_keypad = false;
            bytes.extend(Painter::NUMERIC_KEYPAD);
        }
        let fidelity = if self.is_stale {
            Fidelity::Lossy
        } else if self.settle_deadline().is_some_and(|deadline| now >= deadline) {
            Fidelity::Exact
        } else {
            encode_requests(game, bytes);
            return;
        };
        self.paint(game, fidelity, bytes);
        self.is_stale = false;
        self.painted_at = now;
    }

    fn paint(&mut self, game: &mut Game, fidelity: Fidelity, bytes: &mut Vec<u8>) {
        self.painter.set_quirks(self.quirks());
        self.painter.paint(game, self.size(), fidelity, bytes);
    }

    /// Turns the reports into events, stopping at any Ctrl-C that ends the game.
    fn translate_reports(&mut self, game: &Game) -> Option<Interruption> {
        let mut interruption = None;
        let mut abilities = game.abilities();
        for report in self.reports.drain(..) {
            match report {
                Report::Interrupt if !game.claims_control_key('c') => return Some(Interruption::Quit),
                Report::Suspend if !game.claims_control_key('z') => {
                    interruption = Some(Interruption::Suspend);
                }
                Report::KeyReleases(key_releases) if key_releases != abilities.key_releases => {
                    abilities.key_releases = key_releases;
                    self.events.push(Event::Abilities(abilities));
                }
                report => {
                    if let Some(event) = report.into_event() {
                        self.events.push(event);
                    }
                }
            }
        }
        interruption
    }

    fn step(&mut self, game: &mut Game, elapsed: Duration) {
        let has_ticked = game.step(elapsed, self.events.drain(..));
        if has_ticked {
            self.is_stale = true;
        }
    }

    /// Gives `game` ticks for the keys that came just before the end, and adds to `bytes` its last frame and its last
    /// requests. Send these bytes after any that are still on their way.
    pub fn finish(&mut self, game: &mut Game, bytes: &mut Vec<u8>) {
        if let Some(mut relay) = self.held_keys.take() {
            relay.collect(&mut self.reports);
            relay.stop_waiting(&mut self.reports);
        }
        self.translate_reports(game);
        for _ in 0..MAX_LAST_TICKS {
            if game.is_over() || (self.events.is_empty() && !game.has_waiting_events()) {
                break;
            }
            self.step(game, TICK);
        }
        if self.is_stale || !self.painter.is_exact() {
            self.paint(game, Fidelity::Exact, bytes);
        }
        encode_requests(game, bytes);
    }

    /// Adds to `bytes` [`Painter::LEAVE`], and then a query if the terminal answers queries. Send these bytes last.
    pub fn leave(&mut self, bytes: &mut Vec<u8>) {
        bytes.extend(Painter::LEAVE);
        if self.is_identified {
            bytes.extend(Painter::IDENTITY_QUERY);
            self.is_draining = true;
        }
    }

    /// Whether the terminal has yet to answer the query from [`leave`](Self::leave).
    ///
    /// Until it does, reports of keys, the mouse and the focus may still be on their way, and the player's shell would show
    /// them as typed text. So go on passing input to [`receive`](Self::receive), for [`DRAIN_TIMEOUT`](Self::DRAIN_TIMEOUT)
    /// at most.
    pub fn is_draining(&self) -> bool {
        self.is_draining
    }
}

fn smaller_sides(one: Size, other: Size) -> Size {
    Size::new(one.width.min(other.width), one.height.min(other.height))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::held_keys::tests::fake::{FakeKeyboard, TIMEOUT};

    #[test]
    fn a_late_answer_that_the_terminal_has_releases_ends_the_asking() {
        let keyboard = FakeKeyboard::default();
        let (relay, wakes) = keyboard.start_relay();
        let mut session = Session::new(Size::new(20, 2), |_| None, Instant::now());
        session.ask_system(relay);
        session.receive(b"\x1b[?31u\x1b[122u", Instant::now());

        // The relay's thread wakes the game as it ends.
        wakes.recv_timeout(TIMEOUT).unwrap();
        assert_eq!(keyboard.state().asked, Vec::<u16>::new());
    }
}
