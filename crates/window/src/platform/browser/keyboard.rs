//! Reading a page's key events.

use std::collections::BTreeMap;

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};
use web_sys::KeyboardEvent;

use crate::input::browser_shortcuts::is_kept_by_browser;
use crate::input::{KeyReport, Report, Side};

/// The key code of a key that an input method has taken. Android gives it to nearly every key.
const COMPOSING_KEY_CODE: u32 = 229;

/// Shares the keys out among the game, the browser and the input method.
pub(super) struct Keyboard {
    is_mac: bool,
    is_linux: bool,
    /// The press of each key that the game has, by its code.
    presses: BTreeMap<String, KeyReport>,
    /// A press of Ctrl+V that waits for the browser's paste event, so that the game gets the two together.
    paste_key: Option<KeyReport>,
    /// Whether a dead key on the canvas waits for its letter.
    has_accent: bool,
}

impl Keyboard {
    pub(super) fn new() -> Self {
        let platform =
            web_sys::window().and_then(|window| window.navigator().platform().ok()).unwrap_or_default();
        Self {
            is_mac: platform.starts_with("Mac") || platform.starts_with("iP"),
            is_linux: platform.starts_with("Linux"),
            presses: BTreeMap::new(),
            paste_key: None,
            has_accent: false,
        }
    }

    /// The reports of a `keydown`. `is_typing` says whether it is the text field's.
    pub(super) fn press(&mut self, event: &KeyboardEvent, is_typing: bool) -> Vec<Report> {
        let mut reports = self.take_paste_key();
        let state = if event.repeat() { KeyState::Repeat } else { KeyState::Press };
        let report = self.report(event, state);
        let is_dead = report.value == "Dead";
        let is_composing = event.is_composing() || event.key_code() == COMPOSING_KEY_CODE;
        let is_from_screen = report.code.is_empty() && !report.text.is_empty();

        let is_for_text_field = is_typing && (is_dead || is_composing || is_from_screen);
        if !is_for_text_field {
            self.has_accent |= is_dead;
            reports.extend(self.take_for_game(event, report));
        }
        // An input method swallows releases, and on Linux so does a dead key. A key would otherwise stay down for ever.
        if is_composing || (is_dead && self.is_linux) {
            reports.extend(self.release_where(|_| true));
        }
        reports
    }

    /// Keeps the browser from acting on a key that is the game's, and returns its report unless that has to wait.
    fn take_for_game(&mut self, event: &KeyboardEvent, mut report: KeyReport) -> Option<Report> {
        let key = report.event()?;
        // A player who runs left and then touches Alt does not mean to leave the page.
        let is_already_held = event.repeat() && self.presses.contains_key(&report.code);
        if !is_already_held && is_kept_by_browser(key, self.is_mac) {
            return None;
        }

        self.presses.insert(report.code.clone(), report.clone());
        if self.is_paste_shortcut(key) {
            self.paste_key = Some(report);
            return None;
        }
        if self.has_accent && !report.text.is_empty() && !report.is_shortcut() {
            // Only the `keypress` that follows has the letter with its accent, and a cancelled key has none.
            self.has_accent = false;
            report.text.clear();
        } else {
            event.prevent_default();
        }
        Some(Report::Key(report))
    }

    /// The reports of a `keyup`.
    pub(super) fn release(&mut self, event: &KeyboardEvent) -> Vec<Report> {
        let mut reports = self.take_paste_key();
        let report = self.report(event, KeyState::Release);
        if self.presses.remove(&report.code).is_some() {
            // Some browsers go to their menu when Alt comes up.
            event.prevent_default();
        }

        // A Mac reports no release of another key while Cmd is down.
        if self.is_mac && report.value == "Meta" {
            reports.extend(self.release_where(|press| press.side.is_none()));
        }
        reports.push(Report::Key(report));
        reports
    }

    /// Makes up the releases that the browser will never send. `is_lost` is given the press of each key that is down, and says
    /// whether its release is one of those.
    fn release_where(&mut self, is_lost: impl Fn(&KeyReport) -> bool) -> Vec<Report> {
        let presses = self.presses.extract_if(.., |_, press| is_lost(press));
        presses.map(|(_, press)| Report::Key(KeyReport { state: KeyState::Release, ..press })).collect()
    }

    /// Returns the key that has been waiting for a paste event, if there is one.
    pub(super) fn take_paste_key(&mut self) -> Vec<Report> {
        self.paste_key.take().map(Report::Key).into_iter().collect()
    }

    /// Forgets the keys that are down. Their releases go to whatever has the focus next.
    pub(super) fn clear(&mut self) {
        self.presses.clear();
        self.paste_key = None;
    }

    fn is_paste_shortcut(&self, event: KeyEvent) -> bool {
        let command = if self.is_mac { Modifiers::SUPER } else { Modifiers::CONTROL };
        match event.key {
            Key::Char('v') => event.modifiers - Modifiers::SHIFT == command,
            Key::Insert => event.modifiers == Modifiers::SHIFT && !self.is_mac,
            _ => false,
        }
    }

    fn report(&self, event: &KeyboardEvent, state: KeyState) -> KeyReport {
        let mut code = event.code();
        if code == "Unidentified" {
            code.clear();
        }
        let mut value = event.key();
        // X11 makes Meta of an Alt key that is pressed after Shift.
        if value == "Meta" && event.shift_key() && code.starts_with("Alt") {
            "Alt".clone_into(&mut value);
        }
        let side = match event.location() {
            KeyboardEvent::DOM_KEY_LOCATION_LEFT => Some(Side::Left),
            KeyboardEvent::DOM_KEY_LOCATION_RIGHT => Some(Side::Right),
            _ => None,
        };
        let text = if KeyReport::is_name(&value) { String::new() } else { value.clone() };
        let modifiers = modifiers(|name| event.get_modifier_state(name));
        KeyReport { code, value, side, text, modifiers, state }.without_symbol_modifiers(self.is_mac)
    }
}

/// The modifiers of an event, given its `getModifierState`.
pub(super) fn modifiers(is_held: impl Fn(&str) -> bool) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, is_held("Shift"));
    modifiers.set(Modifiers::ALT, is_held("Alt"));
    modifiers.set(Modifiers::CONTROL, is_held("Control"));
    modifiers.set(Modifiers::SUPER, is_held("Meta"));
    modifiers
}
