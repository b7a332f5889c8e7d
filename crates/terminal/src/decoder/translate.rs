//! The meaning of one whole sequence. termina reads most of it; this adds what it drops or misreads.

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent, Point};
use termina::event::{self as raw, KeyCode, KeyEventKind, ModifierKeyCode, MouseEventKind};

use super::Report;
use super::framing::Piece;

/// The kitty protocol's flags for releases, and for reporting every key as a sequence. Both are needed.
const RELEASE_FLAGS: u32 = 2 | 8;
/// More keys than this are never down at once; the cap is for releases that are lost.
const MAX_KEYS_DOWN: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Translator {
    parser: termina::Parser,
    /// By kitty key code, what each key that is down was pressed as. Shift may be let go before the key is.
    down: Vec<(u32, Key)>,
}

/// What a kitty key sequence says that termina leaves out.
#[derive(Clone, Copy, Default)]
struct KittyKey<'a> {
    code: Option<u32>,
    /// What the key is on a US keyboard, where that differs.
    latin: Option<char>,
    shift: bool,
    /// Code points, with colons between.
    text: Option<&'a str>,
}

impl Translator {
    pub(super) fn piece(&mut self, piece: Piece, report: &mut impl FnMut(Report)) {
        let bytes = match piece {
            Piece::Paste(text) => return report(pasted(&String::from_utf8_lossy(text))),
            Piece::Sequence(bytes) => bytes,
        };
        let parameters = |inside| std::str::from_utf8(inside).unwrap_or_default();
        let mut kitty = KittyKey::default();
        match bytes {
            [0x1b, b'[', b'?', flags @ .., b'u'] => {
                let flags: u32 = parameters(flags).parse().unwrap_or(0);
                return report(Report::KeyReleases(flags & RELEASE_FLAGS == RELEASE_FLAGS));
            }
            [0x1b, b'[', b'?', .., b'c'] => return report(Report::Identified),
            [0x1b, b'[', b'?' | b'>', ..] | [0x1b, b']' | b'P' | b'_', _, ..] => return,
            [0x1b, introducer @ (b'[' | b'O' | b']' | b'P')] => {
                let shift = if introducer.is_ascii_uppercase() {
                    raw::Modifiers::SHIFT
                } else {
                    raw::Modifiers::NONE
                };
                let key =
                    raw::KeyEvent::new(KeyCode::Char(char::from(*introducer)), raw::Modifiers::ALT | shift);
                return self.key(key, kitty, report);
            }
            // Some terminals send these for Backspace and Enter.
            [0x08] => return self.key(KeyCode::Backspace.into(), kitty, report),
            [b'\n'] => return self.key(KeyCode::Enter.into(), kitty, report),
            [0x1b, b'[', fields @ .., b'u'] => {
                let mut fields = parameters(fields).split(';');
                let (codes, modifiers) = (fields.next(), fields.next());
                let number = |field: Option<&str>, index| field?.split(':').nth(index)?.parse::<u32>().ok();
                (kitty.code, kitty.latin) = (number(codes, 0), number(codes, 2).and_then(char::from_u32));
                kitty.shift =
                    number(modifiers, 0).is_some_and(|modifiers| modifiers.wrapping_sub(1) & 1 == 1);
                kitty.text = fields.next();
            }
            _ => {}
        }
        self.parser.parse(bytes, false);
        match self.parser.pop() {
            Some(termina::Event::Key(key)) => self.key(key, kitty, report),
            Some(event) => self.event(event, report),
            // It may be holding on to the bytes, waiting for an end that will not come.
            None => self.parser = termina::Parser::default(),
        }
        // It ends some malformed sequences early, and reads the rest as keys.
        if self.parser.pop().is_some() {
            self.parser = termina::Parser::default();
        }
    }

    pub(crate) fn event(&mut self, event: termina::Event, report: &mut impl FnMut(Report)) {
        match event {
            termina::Event::Key(key) => self.key(key, KittyKey::default(), report),
            termina::Event::Mouse(event) => report(Report::Event(Event::Mouse(mouse(event)))),
            termina::Event::FocusIn => report(Report::Event(Event::Focus(true))),
            termina::Event::FocusOut => report(Report::Event(Event::Focus(false))),
            termina::Event::Paste(text) => report(pasted(&text)),
            _ => {}
        }
    }

    fn key(&mut self, event: raw::KeyEvent, kitty: KittyKey, report: &mut impl FnMut(Report)) {
        let state = match event.kind {
            KeyEventKind::Press => KeyState::Press,
            KeyEventKind::Repeat => KeyState::Repeat,
            KeyEventKind::Release => KeyState::Release,
        };
        let mut modifiers = modifiers(event.modifiers);
        modifiers.set(Modifiers::SHIFT, modifiers.contains(Modifiers::SHIFT) || kitty.shift);
        // Ctrl-C must work on a Cyrillic or Greek layout too.
        let code = match (event.code, kitty.latin) {
            (KeyCode::Char('\u{80}'..), Some(latin)) if modifiers.contains(Modifiers::CONTROL) => {
                KeyCode::Char(latin)
            }
            (code, _) => code,
        };
        if let Some(key) = key(code).map(|key| self.as_pressed(kitty.code, key, state)) {
            report(match (key, modifiers, state) {
                (Key::Char('c'), Modifiers::CONTROL, KeyState::Press) => Report::Interrupt,
                (Key::Char('z'), Modifiers::CONTROL, KeyState::Press) => Report::Suspend,
                _ => Report::Event(Event::Key(KeyEvent { key, state, modifiers })),
            });
        }

        let mut type_out = |character: char| {
            if state != KeyState::Release && !character.is_control() {
                report(Report::Event(Event::Text(character)));
            }
        };
        match (kitty.text, event.code) {
            (Some(text), _) => {
                text.split(':').filter_map(|code| char::from_u32(code.parse().ok()?)).for_each(type_out)
            }
            (None, KeyCode::Char(character)) if (modifiers - Modifiers::SHIFT).is_empty() => {
                type_out(if kitty.shift { character.to_ascii_uppercase() } else { character });
            }
            _ => {}
        }
    }

    fn as_pressed(&mut self, code: Option<u32>, key: Key, state: KeyState) -> Key {
        let Some(code) = code else { return key };
        let known =
            self.down.iter().position(|&(down, _)| down == code).map(|index| self.down.remove(index).1);
        let key = known.filter(|_| state != KeyState::Press).unwrap_or(key);
        if state != KeyState::Release && self.down.len() < MAX_KEYS_DOWN {
            self.down.push((code, key));
        }
        key
    }
}

fn pasted(text: &str) -> Report {
    Report::Event(Event::Paste(text.replace("\r\n", "\n").replace('\r', "\n")))
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) if character.is_control() => return None,
        KeyCode::Char(character) => character.into(),
        KeyCode::Function(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Escape => Key::Escape,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) => Key::Shift,
        KeyCode::Modifier(ModifierKeyCode::LeftControl | ModifierKeyCode::RightControl) => Key::Control,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt | ModifierKeyCode::RightAlt) => Key::Alt,
        KeyCode::Modifier(ModifierKeyCode::LeftSuper | ModifierKeyCode::RightSuper) => Key::Super,
        _ => return None,
    })
}

fn modifiers(held: raw::Modifiers) -> Modifiers {
    let pairs = [
        (raw::Modifiers::SHIFT, Modifiers::SHIFT),
        (raw::Modifiers::ALT, Modifiers::ALT),
        (raw::Modifiers::CONTROL, Modifiers::CONTROL),
        (raw::Modifiers::SUPER, Modifiers::SUPER),
    ];
    pairs.into_iter().filter(|&(theirs, _)| held.contains(theirs)).map(|(_, ours)| ours).collect()
}

fn mouse(event: raw::MouseEvent) -> MouseEvent {
    let button = |button| match button {
        raw::MouseButton::Left => MouseButton::Left,
        raw::MouseButton::Middle => MouseButton::Middle,
        raw::MouseButton::Right => MouseButton::Right,
    };
    let action = match event.kind {
        MouseEventKind::Down(which) => MouseAction::Press(button(which)),
        MouseEventKind::Up(which) => MouseAction::Release(button(which)),
        MouseEventKind::Drag(_) | MouseEventKind::Moved => MouseAction::Move,
        MouseEventKind::ScrollUp => MouseAction::Scroll(Point::new(0, -1)),
        MouseEventKind::ScrollDown => MouseAction::Scroll(Point::new(0, 1)),
        MouseEventKind::ScrollLeft => MouseAction::Scroll(Point::new(-1, 0)),
        MouseEventKind::ScrollRight => MouseAction::Scroll(Point::new(1, 0)),
    };
    let position = Point::new(event.column.into(), event.row.into());
    MouseEvent { action, position, pixel: None, modifiers: modifiers(event.modifiers) }
}
