//! A desktop's keyboard, mouse and clipboard.

use std::ops::RangeInclusive;
use std::sync::Arc;

use runegrid_core::{Modifiers, Vec2, vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{self as raw, DeviceEvent, Ime, MouseScrollDelta, WindowEvent};
use winit::keyboard;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, ImePurpose, Window};

use super::keys;
use crate::caret::{Caret, Privacy};
use crate::error::WindowError;
use crate::input::{NOTCH_PIXELS, Report};

const MAY_BE_X11: bool = cfg!(all(unix, not(target_vendor = "apple")));
/// A plain wheel is four buttons to X11, one for each direction.
const X11_WHEEL_BUTTONS: RangeInclusive<u32> = 4..=7;

/// The devices that a window gets its input from. A game plays on without a clipboard or a lock on the pointer, so no failure
/// of either is an error.
pub(crate) struct Devices {
    window: Arc<Window>,
    report_later: Box<dyn Fn(Report)>,
    clipboard: Option<arboard::Clipboard>,
    modifiers: Modifiers,
    /// What kind of text the player is typing, if any.
    typing: Option<Privacy>,
    /// Whether the next turn of the wheel is only the release of its button, which winit reports as a second click.
    is_wheel_released: bool,
    /// Where the pointer is, if it is over the window.
    pointer: Option<PhysicalPosition<f64>>,
    /// Where the pointer was when it was last locked.
    locked_at: PhysicalPosition<f64>,
    grab: CursorGrabMode,
    /// The last motion of the mouse, until its copy has come.
    last_motion: Option<Vec2>,
}

impl Devices {
    /// `report_later` is given each report that answers no event of winit's.
    pub(crate) fn open(
        window: &Arc<Window>,
        report_later: impl Fn(Report) + 'static,
    ) -> Result<Self, WindowError> {
        Ok(Self {
            window: Arc::clone(window),
            report_later: Box::new(report_later),
            clipboard: arboard::Clipboard::new().ok(),
            modifiers: Modifiers::empty(),
            typing: None,
            is_wheel_released: false,
            pointer: None,
            locked_at: PhysicalPosition::default(),
            grab: CursorGrabMode::None,
            last_motion: None,
        })
    }

    /// What `event` says that the player did.
    pub(crate) fn read(&mut self, event: &WindowEvent) -> Vec<Report> {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.pointer = Some(*position),
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = keys::modifiers(modifiers.state()),
            _ => {}
        }
        match event {
            WindowEvent::ModifiersChanged(_) => vec![Report::Modifiers(self.modifiers)],
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.read_key(event),
            WindowEvent::Ime(Ime::Commit(text)) => vec![Report::Text(text.clone())],
            WindowEvent::Focused(is_focused) => vec![Report::Focus(*is_focused)],
            WindowEvent::MouseWheel { delta, .. } => self.read_wheel(*delta),
            _ => Report::of_pointer(event).into_iter().collect(),
        }
    }

    /// What `event` says that the player did with a device, wherever the pointer is.
    pub(crate) fn read_raw(&mut self, event: &DeviceEvent) -> Option<Report> {
        match *event {
            DeviceEvent::MouseMotion { delta: (x, y) } => self.read_motion(vec2(x as f32, y as f32)),
            DeviceEvent::Button { button, state } => {
                self.is_wheel_released =
                    MAY_BE_X11 && X11_WHEEL_BUTTONS.contains(&button) && !state.is_pressed();
                None
            }
            _ => None,
        }
    }

    fn read_motion(&mut self, motion: Vec2) -> Option<Report> {
        // While the pointer is confined, an X server sends each motion twice: for the grab, and for the root window.
        let is_copy = self.grab == CursorGrabMode::Confined && self.last_motion.take() == Some(motion);
        if is_copy {
            return None;
        }
        self.last_motion = Some(motion);
        Some(Report::Motion(motion))
    }

    fn read_wheel(&mut self, delta: MouseScrollDelta) -> Vec<Report> {
        if std::mem::take(&mut self.is_wheel_released) {
            return Vec::new();
        }
        // winit counts up and left as positive, and the engine down and right.
        let notches = match delta {
            MouseScrollDelta::LineDelta(x, y) => -vec2(x, y),
            MouseScrollDelta::PixelDelta(pixels) => {
                let pixels = pixels.to_logical::<f32>(self.window.scale_factor());
                -vec2(pixels.x, pixels.y) / NOTCH_PIXELS
            }
        };
        vec![Report::Wheel(notches)]
    }

    fn read_key(&mut self, event: &raw::KeyEvent) -> Vec<Report> {
        // A dead key that is typed is a part of the next letter, and must not set off an action as well.
        let is_dead = matches!(event.logical_key, keyboard::Key::Dead(_));
        if is_dead && self.typing.is_some() && event.state.is_pressed() {
            return Vec::new();
        }

        let key = keys::report(event, self.modifiers);
        let is_paste = key.event().is_some_and(keys::is_paste_shortcut);
        let mut reports = vec![Report::Key(key)];
        if is_paste
            && let Some(clipboard) = &mut self.clipboard
            && let Ok(text) = clipboard.get_text()
        {
            reports.push(Report::Paste(text));
        }
        reports
    }

    pub(crate) fn copy(&mut self, text: &str) {
        if let Some(clipboard) = &mut self.clipboard {
            // A host may decline any request, so a failed copy is ignored.
            _ = clipboard.set_text(text);
        }
    }

    /// Tells the input method to show what is being typed beside `caret`.
    pub(crate) fn set_caret(&mut self, caret: Option<Caret>) {
        let typing = caret.map(|caret| caret.privacy);
        if typing != self.typing {
            self.typing = typing;
            self.restart_input_method();
        }
        if let Some(Caret { bounds, .. }) = caret {
            self.window.set_ime_cursor_area(
                PhysicalPosition::new(bounds.min.x, bounds.min.y),
                PhysicalSize::new(bounds.size().x, bounds.size().y),
            );
        }
    }

    /// The input method would swallow a game's keys, so it is on only while there is somewhere to type.
    fn restart_input_method(&self) {
        // This drops an unfinished word, so that no part of a secret goes on to a plain box.
        self.window.set_ime_allowed(false);
        let purpose = match self.typing {
            Some(Privacy::Plain) => ImePurpose::Normal,
            Some(Privacy::Secret) if self.needs_input_method_for_secrets() => ImePurpose::Password,
            Some(Privacy::Secret) | None => return,
        };
        self.window.set_ime_purpose(purpose);
        self.window.set_ime_allowed(true);
    }

    /// Wayland's keyboard on the screen is an input method, and a Mac has no dead keys without one. X11 and Windows do have
    /// them, and winit cannot tell their input methods of a password.
    fn needs_input_method_for_secrets(&self) -> bool {
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawWindowHandle::Wayland(_) | RawWindowHandle::AppKit(_)))
    }

    pub(crate) fn lock_pointer(&mut self) {
        // Windows and macOS lock the pointer where it is, so a click outside the window would go to another program.
        if let Some(position) = self.pointer {
            self.locked_at = position;
        } else {
            let size = self.window.inner_size();
            self.locked_at = PhysicalPosition::new(size.width / 2, size.height / 2).cast();
            self.move_pointer_to_lock();
        }

        // X11 cannot hold the pointer still, but it can keep it in the window.
        for grab in [CursorGrabMode::Locked, CursorGrabMode::Confined] {
            if self.window.set_cursor_grab(grab).is_ok() {
                self.grab = grab;
                self.window.set_cursor_visible(false);
                (self.report_later)(Report::PointerLock(true));
                return;
            }
        }
    }

    pub(crate) fn unlock_pointer(&mut self) {
        if self.grab == CursorGrabMode::Confined {
            self.move_pointer_to_lock();
        }
        // There is no other way to let go, should this fail.
        _ = self.window.set_cursor_grab(CursorGrabMode::None);
        self.grab = CursorGrabMode::None;
        self.window.set_cursor_visible(true);
        (self.report_later)(Report::PointerLock(false));
    }

    fn move_pointer_to_lock(&self) {
        // Wayland refuses to move a free pointer. Its lock then begins when the pointer comes over the window.
        _ = self.window.set_cursor_position(self.locked_at);
    }
}
