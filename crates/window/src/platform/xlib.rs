//! Surviving the loss of an X display.
//!
//! When its connection breaks, Xlib exits the process from inside whatever call found that out, and the game could not
//! save. winit has no setting for this, so the two handlers that exit are replaced here.

#![expect(unsafe_code, reason = "it calls Xlib")]

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type ErrorHandler = extern "C" fn(display: *mut c_void) -> c_int;
type ExitHandler = extern "C" fn(display: *mut c_void, data: *mut c_void);
type SetErrorHandler = unsafe extern "C" fn(ErrorHandler) -> *mut c_void;
type SetExitHandler = unsafe extern "C" fn(display: *mut c_void, ExitHandler, data: *mut c_void);

static IS_DISPLAY_LOST: AtomicBool = AtomicBool::new(false);
/// A process has one event loop, so this is set once.
static EVENT_LOOP: OnceLock<EventLoopProxy<()>> = OnceLock::new();

pub(crate) fn is_display_lost() -> bool {
    IS_DISPLAY_LOST.load(Ordering::SeqCst)
}

extern "C" fn note_loss(_: *mut c_void) -> c_int {
    IS_DISPLAY_LOST.store(true, Ordering::SeqCst);
    if let Some(event_loop) = EVENT_LOOP.get() {
        // Sending fails only once the loop has ended.
        _ = event_loop.send_event(());
    }
    0
}

extern "C" fn do_not_exit(_: *mut c_void, _: *mut c_void) {}

/// Makes the loss of the display wake `event_loop` instead of exiting the process.
///
/// This does nothing under Wayland, or with an Xlib before 1.7, which must exit.
pub(crate) fn survive_display_loss(event_loop: &EventLoop<()>) {
    let Some(display) = xlib_display(event_loop) else { return };
    // SAFETY: winit has loaded this library and keeps it loaded, so no initialiser runs and the handlers stay in place. The
    // types are those of Xlib.h, and `display` is winit's open connection.
    unsafe {
        let Ok(xlib) = libloading::Library::new("libX11.so.6") else { return };
        let Ok(set_exit_handler) = xlib.get::<SetExitHandler>(b"XSetIOErrorExitHandler") else { return };
        let Ok(set_error_handler) = xlib.get::<SetErrorHandler>(b"XSetIOErrorHandler") else { return };
        EVENT_LOOP.get_or_init(|| event_loop.create_proxy());
        set_exit_handler(display.as_ptr(), do_not_exit, std::ptr::null_mut());
        set_error_handler(note_loss);
    }
}

/// The loop's connection to an X server, if it has one.
fn xlib_display(event_loop: &EventLoop<()>) -> Option<NonNull<c_void>> {
    match event_loop.display_handle().map(|handle| handle.as_raw()) {
        Ok(RawDisplayHandle::Xlib(handle)) => handle.display,
        _ => None,
    }
}
