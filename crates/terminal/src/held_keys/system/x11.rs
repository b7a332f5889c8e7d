//! The keyboard of an X server.

use std::collections::HashMap;
use std::io;

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus, Window};
use x11rb::reexports::x11rb_protocol::parse_display::{ConnectAddress, parse_display};
use x11rb::reexports::x11rb_protocol::xauth::get_auth;
use x11rb::rust_connection::{DefaultStream, RustConnection};
use xkeysym::Keysym;

use crate::held_keys::keyboard::{KeyCode, Keyboard, SystemKey};
use crate::scan_codes::physical_key;

/// What X11 adds to a key's scan code.
const KEY_CODE_OFFSET: u32 = 8;

struct Display {
    connection: RustConnection,
    root: Window,
    /// The keys that give each meaning, at any level of any of the player's layouts.
    layout: HashMap<Key, Vec<SystemKey>>,
}

/// Connects to `DISPLAY`, but only by a local socket. A display on the network is some other machine's.
pub(in crate::held_keys) fn connect() -> io::Result<Box<dyn Keyboard>> {
    let name = parse_display(None).map_err(io::Error::other)?;
    let mut addresses = name.connect_instruction();
    let socket = addresses.find(|address| matches!(address, ConnectAddress::Socket(_)));
    let (stream, (family, address)) = DefaultStream::connect(&socket.ok_or(io::ErrorKind::Unsupported)?)?;

    // A server may let in a client whose file of cookies is missing or unreadable.
    let (method, cookie) = get_auth(family, &address, name.display).ok().flatten().unwrap_or_default();
    let screen = usize::from(name.screen);
    let connection = RustConnection::connect_to_stream_with_auth_info(stream, screen, method, cookie)
        .map_err(io::Error::other)?;

    let root = connection.setup().roots.get(screen).ok_or(io::ErrorKind::NotFound)?.root;
    let mut display = Display { connection, root, layout: HashMap::new() };
    display.read_layout().map_err(io::Error::other)?;
    Ok(Box::new(display))
}

impl Display {
    fn read_layout(&mut self) -> Result<(), ReplyError> {
        let setup = self.connection.setup();
        let count = setup.max_keycode.saturating_sub(setup.min_keycode).saturating_add(1);
        let mapping = self.connection.get_keyboard_mapping(setup.min_keycode, count)?.reply()?;

        self.layout.clear();
        let symbols_of_keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
        for (code, symbols) in (KeyCode::from(setup.min_keycode)..).zip(symbols_of_keys) {
            let physical = physical(code, Keysym::new(symbols[0]));
            for &symbol in symbols {
                let Some(delivered) = meaning(Keysym::new(symbol), None) else { continue };
                let key = meaning(Keysym::new(symbol), physical).unwrap_or(delivered);
                let keys = self.layout.entry(delivered).or_default();
                if keys.iter().all(|other| other.code != code) {
                    keys.push(SystemKey { code, key, physical });
                }
            }
        }
        Ok(())
    }

    /// Reads the layout again if it has changed. Every client is told of that, and this one has asked for no other events.
    fn follow_layout(&mut self) -> Result<(), ReplyError> {
        let mut has_changed = false;
        while let Some(event) = self.connection.poll_for_event()? {
            if let Event::MappingNotify(_) = event {
                has_changed = true;
            }
        }
        if has_changed { self.read_layout() } else { Ok(()) }
    }

    fn query_focus(&self) -> Result<Window, ReplyError> {
        let window = self.connection.get_input_focus()?.reply()?.focus;
        let follows_pointer = window == Window::from(InputFocus::POINTER_ROOT);
        if follows_pointer {
            Ok(self.connection.query_pointer(self.root)?.reply()?.child)
        } else {
            Ok(window)
        }
    }

    /// The server answers with a bit for every key. That answer goes no further than this function.
    fn query_keys(&self, codes: &[KeyCode]) -> Result<Vec<KeyCode>, ReplyError> {
        let bits = self.connection.query_keymap()?.reply()?.keys;
        let is_down = |code: &KeyCode| {
            bits.get(usize::from(code / 8)).is_some_and(|byte| byte & (1 << (code % 8)) != 0)
        };
        Ok(codes.iter().copied().filter(is_down).collect())
    }
}

impl Keyboard for Display {
    fn focused_window(&mut self) -> io::Result<u32> {
        self.query_focus().map_err(io::Error::other)
    }

    fn keys_for(&mut self, key: Key) -> io::Result<Vec<SystemKey>> {
        self.follow_layout().map_err(io::Error::other)?;
        Ok(self.layout.get(&key).cloned().unwrap_or_default())
    }

    fn which_are_down(&mut self, codes: &[KeyCode]) -> io::Result<Vec<KeyCode>> {
        self.query_keys(codes).map_err(io::Error::other)
    }
}

/// Where the key with `code` is. `symbol` is what it gives with no modifier.
fn physical(code: KeyCode, symbol: Keysym) -> Option<Key> {
    match symbol {
        // Servers differ in the codes of these.
        Keysym::KP_Enter => Some(Key::KeypadEnter),
        Keysym::KP_Divide => Some(Key::Keypad('/')),
        Keysym::KP_Equal => Some(Key::Keypad('=')),
        _ => physical_key(u32::from(code).checked_sub(KEY_CODE_OFFSET)?),
    }
}

/// The key of the event that `symbol` causes. A modifier has none, since no terminal without releases delivers one.
fn meaning(symbol: Keysym, physical: Option<Key>) -> Option<Key> {
    let key = match symbol {
        Keysym::Return | Keysym::KP_Enter => Key::Enter,
        Keysym::Escape => Key::Escape,
        Keysym::Tab | Keysym::ISO_Left_Tab => Key::Tab,
        Keysym::BackSpace => Key::Backspace,
        Keysym::Insert | Keysym::KP_Insert => Key::Insert,
        Keysym::Delete | Keysym::KP_Delete => Key::Delete,
        Keysym::Left | Keysym::KP_Left => Key::Left,
        Keysym::Right | Keysym::KP_Right => Key::Right,
        Keysym::Up | Keysym::KP_Up => Key::Up,
        Keysym::Down | Keysym::KP_Down => Key::Down,
        Keysym::Home | Keysym::KP_Home => Key::Home,
        Keysym::End | Keysym::KP_End => Key::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => Key::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => Key::PageDown,
        Keysym::KP_Begin => Key::Keypad('5'),
        _ if symbol.is_function_key() => Key::Function((symbol.raw() - Keysym::F1.raw()) as u8 + 1),
        _ => {
            let character = symbol.key_char().filter(|character| !character.is_control())?;
            KeyEvent::of_character(character, physical, Modifiers::empty(), KeyState::Press).key
        }
    };
    Some(key)
}
