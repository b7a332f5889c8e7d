//! What the host does in one way on a desktop, and in another in a browser.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod xlib;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{
    Devices, IS_RESIZABLE, MIN_SLEEP, document, drawing_size, has_touch_screen, set_full_screen, set_title,
    spawn, window_attributes,
};
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{
    Devices, IS_RESIZABLE, MIN_SLEEP, drawing_size, has_touch_screen, set_full_screen, set_title, spawn,
    window_attributes,
};
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(crate) use xlib::{is_display_lost, survive_display_loss};

/// Always `false` here, since only an X display can be lost while the loop goes on.
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub(crate) fn is_display_lost() -> bool {
    false
}
