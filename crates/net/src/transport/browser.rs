//! In a browser, a client's link is a WebSocket, and there is no port to listen on.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use runegrid_core::Waker;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::{DEFAULT_PORT, Link, Listener, MAX_MESSAGE_SIZE, WAKE_INTERVAL};
use crate::error::NetError;

/// The socket is closed once more than this many bytes are unread, since a browser buffers whatever arrives with no limit.
const MAX_UNREAD_BYTES: usize = 32 << 20;

/// A TCP port to listen on. A browser has none, so this type has no values, and is here so that the same game compiles.
#[derive(Debug)]
pub enum Tcp {}

impl Tcp {
    /// Would listen on `address`, which a browser cannot do.
    ///
    /// # Errors
    ///
    /// Always [`NetError::Listen`].
    pub fn listen(address: &str) -> Result<Self, NetError> {
        Err(NetError::Listen {
            address: address.to_owned(),
            cause: io::Error::new(ErrorKind::Unsupported, "a browser can only join"),
        })
    }

    /// Outside a browser, lets web pages from these origins connect.
    pub fn allowing(self, _origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self
    }

    /// Outside a browser, the address that is listened on.
    pub fn address(&self) -> SocketAddr {
        match *self {}
    }

    /// Outside a browser, the address to give other players.
    pub fn address_to_share(&self) -> SocketAddr {
        match *self {}
    }
}

impl Listener for Tcp {
    fn now(&self) -> Duration {
        match *self {}
    }

    fn wait(&mut self, _: Duration, _: &mut Vec<usize>) {}

    fn accept(&mut self, _: usize) -> Option<Box<dyn Link>> {
        match *self {}
    }
}

/// Begins to connect, and returns at once.
pub(crate) fn connect(address: &str) -> impl Link + use<> {
    ClientLink(SendWrapper::new(Socket::new(&url_of(address))))
}

fn url_of(address: &str) -> String {
    let address = address.trim();
    let has_port = address.contains(':') && !address.ends_with(']');
    if address.contains("://") {
        address.to_owned()
    } else if has_port {
        format!("ws://{address}")
    } else {
        format!("ws://{address}:{DEFAULT_PORT}")
    }
}

/// What a socket shares with the callbacks that the browser calls.
struct SocketState {
    /// `None` if the browser has refused the address.
    websocket: Option<WebSocket>,
    unread: RefCell<VecDeque<u8>>,
    /// Wakes the game, if it is asleep.
    waker: OnceCell<Waker>,
}

impl SocketState {
    fn receive(&self, message: &MessageEvent) {
        let bytes = Uint8Array::new(&message.data()).to_vec();
        self.unread.borrow_mut().extend(bytes);
        if self.unread.borrow().len() > MAX_UNREAD_BYTES {
            self.close();
        }
        self.wake();
    }

    fn wake(&self) {
        if let Some(waker) = self.waker.get() {
            waker.wake();
        }
    }

    fn close(&self) {
        if let Some(websocket) = &self.websocket {
            // It fails only for a bad code or reason, and none is given.
            _ = websocket.close();
        }
    }
}

struct Socket {
    state: Rc<SocketState>,
    has_opened: bool,
    /// The browser can call a closure only for as long as it is kept.
    _on_message: Closure<dyn FnMut(MessageEvent)>,
    wake: Closure<dyn FnMut()>,
    /// The handle of the timer that calls `wake`.
    timer: Option<i32>,
}

impl Socket {
    fn new(url: &str) -> Self {
        // A refusal is reported by the first read.
        let websocket = WebSocket::new(url).ok();
        let state = Rc::new(SocketState { websocket, unread: RefCell::default(), waker: OnceCell::new() });
        let on_message = Closure::<dyn FnMut(MessageEvent)>::new({
            let state = Rc::clone(&state);
            move |message| state.receive(&message)
        });
        let wake = Closure::<dyn FnMut()>::new({
            let state = Rc::clone(&state);
            move || state.wake()
        });

        if let Some(websocket) = &state.websocket {
            websocket.set_binary_type(BinaryType::Arraybuffer);
            websocket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
            websocket.set_onopen(Some(wake.as_ref().unchecked_ref()));
            websocket.set_onclose(Some(wake.as_ref().unchecked_ref()));
        }
        Self { state, has_opened: false, _on_message: on_message, wake, timer: None }
    }

    /// The WebSocket while it is open, or the error that says why it is not.
    fn open_websocket(&mut self) -> io::Result<&WebSocket> {
        let Some(websocket) = &self.state.websocket else {
            return Err(io::Error::other("this page may not open that address"));
        };
        match websocket.ready_state() {
            WebSocket::OPEN => {
                self.has_opened = true;
                Ok(websocket)
            }
            WebSocket::CONNECTING => Err(ErrorKind::WouldBlock.into()),
            _ if self.has_opened => Err(ErrorKind::ConnectionReset.into()),
            // The browser does not tell a page which of these it was.
            _ => Err(io::Error::other("no server is there, or it has not allowed this page's origin")),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(websocket) = &self.state.websocket {
            websocket.set_onmessage(None);
            websocket.set_onopen(None);
            websocket.set_onclose(None);
        }
        self.state.close();
        if let Some(window) = web_sys::window()
            && let Some(timer) = self.timer
        {
            window.clear_interval_with_handle(timer);
        }
    }
}

/// A client's link. It must be `Send`, and `SendWrapper` is safe for that because a page has only one thread.
struct ClientLink(SendWrapper<Socket>);

impl Read for ClientLink {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.state.unread.borrow_mut().read(buffer)?;
        if count > 0 {
            return Ok(count);
        }
        // The end of the connection is reported only once all that came before it has been read.
        self.0.open_websocket()?;
        Err(ErrorKind::WouldBlock.into())
    }
}

impl Write for ClientLink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let websocket = self.0.open_websocket()?;
        if websocket.buffered_amount() as usize > MAX_MESSAGE_SIZE {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = bytes.len().min(MAX_MESSAGE_SIZE);
        websocket.send_with_u8_array(&bytes[..count]).map_err(|_| ErrorKind::BrokenPipe)?;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for ClientLink {
    fn now(&self) -> Duration {
        super::now()
    }

    fn wake_with(&mut self, waker: Waker) -> bool {
        let socket = &mut *self.0;
        let Some(window) = web_sys::window() else { return false };
        if socket.state.waker.set(waker).is_err() {
            return false;
        }

        let callback = socket.wake.as_ref().unchecked_ref();
        let milliseconds = WAKE_INTERVAL.as_millis() as i32;
        // Without the timer the game still works, by polling in every tick.
        socket.timer =
            window.set_interval_with_callback_and_timeout_and_arguments_0(callback, milliseconds).ok();
        socket.timer.is_some()
    }
}
