//! Surviving the loss of an X display.
//!
//! When its connection breaks, Xlib exits the process from inside whatever call found that out, and the game could not
//! save. winit has no setting for this, so the two handlers that exit are replaced here.

#![expect(unsafe_code, reason = "it calls Xlib")]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use runegrid_core::Waker;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type ErrorHandler = extern "C" fn(display: *mut c_void) -> c_int;
type ExitHandler = extern "C" fn(display: *mut c_void, data: *mut c_void);
type SetErrorHandler = unsafe extern "C" fn(ErrorHandler) -> *mut c_void;
type SetExitHandler = unsafe extern "C" fn(display: *mut c_void, ExitHandler, data: *mut c_void);

/// A process has one event loop, so this is set once.
static ON_LOSS: OnceLock<Waker> = OnceLock::new();

extern "C" fn note_loss(_: *mut c_void) -> c_int {
    if let Some(waker) = ON_LOSS.get() {
        waker.wake();
    }
    0
}

extern "C" fn carry_on(_: *mut c_void, _: *mut c_void) {}

/// Has `on_loss` called in place of the exit. It does nothing under Wayland, or with an Xlib before 1.7, which must exit.
pub(crate) fn survive_loss(display: &impl HasDisplayHandle, on_loss: Waker) {
    let Ok(RawDisplayHandle::Xlib(handle)) = display.display_handle().map(|handle| handle.as_raw()) else {
        return;
    };
    let Some(display) = handle.display else { return };
    // SAFETY: winit has loaded this library and keeps it loaded, so no initialiser runs and the handlers stay in place. The
    // types are those of Xlib.h, and `display` is winit's open connection.
    unsafe {
        let Ok(xlib) = libloading::Library::new("libX11.so.6") else { return };
        let Ok(set_exit_handler) = xlib.get::<SetExitHandler>(b"XSetIOErrorExitHandler") else { return };
        let Ok(set_error_handler) = xlib.get::<SetErrorHandler>(b"XSetIOErrorHandler") else { return };
        ON_LOSS.get_or_init(|| on_loss);
        set_exit_handler(display.as_ptr(), carry_on, std::ptr::null_mut());
        set_error_handler(note_loss);
    }
}
