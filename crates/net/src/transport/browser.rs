//! In a browser, a client's link is a WebSocket, and there is no port to listen on.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use runegrid_core::Waker;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::{DEFAULT_PORT, Link, Listener, MAX_MESSAGE, WAKE_INTERVAL};
use crate::error::NetError;

/// A browser takes in all that comes, so past this the socket is closed.
const MAX_UNREAD: usize = 32 << 20;

/// A TCP port, of which a browser has none.
#[derive(Debug)]
pub enum Tcp {}

impl Tcp {
    /// Fails.
    pub fn listen(address: &str) -> Result<Self, NetError> {
        Err(NetError::Listen {
            address: address.to_owned(),
            cause: io::Error::new(ErrorKind::Unsupported, "a browser can only join"),
        })
    }

    /// There is none to call it on.
    pub fn allowing(self, _origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self
    }

    /// There is none to call it on.
    pub fn address(&self) -> SocketAddr {
        match *self {}
    }

    /// There is none to call it on.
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

struct Socket {
    socket: Option<WebSocket>,
    unread: Rc<RefCell<VecDeque<u8>>>,
    has_opened: bool,
    _listener: Closure<dyn FnMut(MessageEvent)>,
    /// The game, if it sleeps; the function that wakes it; and the timer that calls that.
    waker: Rc<OnceCell<Waker>>,
    wake: Closure<dyn FnMut()>,
    timer: Option<i32>,
}

/// A link must be `Send`, and a page has only the one thread.
struct Dialled(send_wrapper::SendWrapper<Socket>);

pub(crate) fn dial(address: &str) -> impl Link + use<> {
    let address = address.trim();
    let has_port = address.contains(':') && !address.ends_with(']');
    let url = match address.contains("://") {
        true => address.to_owned(),
        false if has_port => format!("ws://{address}"),
        false => format!("ws://{address}:{DEFAULT_PORT}"),
    };
    let (socket, unread) = (WebSocket::new(&url).ok(), Rc::new(RefCell::new(VecDeque::new())));
    let (own, queue) = (socket.clone(), Rc::clone(&unread));
    let waker = Rc::new(OnceCell::<Waker>::new());
    let own_waker = Rc::clone(&waker);
    let wake = move || {
        if let Some(waker) = own_waker.get() {
            waker.wake();
        }
    };
    let wake_on_message = wake.clone();
    let wake = Closure::<dyn FnMut()>::new(wake);
    let listener = Closure::<dyn FnMut(_)>::new(move |message: MessageEvent| {
        queue.borrow_mut().extend(Uint8Array::new(&message.data()).to_vec());
        own.iter().filter(|_| queue.borrow().len() > MAX_UNREAD).for_each(|socket| _ = socket.close());
        wake_on_message();
    });
    if let Some(socket) = &socket {
        socket.set_binary_type(BinaryType::Arraybuffer);
        socket.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        socket.set_onopen(Some(wake.as_ref().unchecked_ref()));
        socket.set_onclose(Some(wake.as_ref().unchecked_ref()));
    }
    let socket = Socket { socket, unread, has_opened: false, _listener: listener, waker, wake, timer: None };
    Dialled(send_wrapper::SendWrapper::new(socket))
}

impl Socket {
    fn open(&mut self) -> io::Result<&WebSocket> {
        let socket =
            self.socket.as_ref().ok_or_else(|| io::Error::other("this page may not open that address"))?;
        self.has_opened |= socket.ready_state() == WebSocket::OPEN;
        match socket.ready_state() {
            WebSocket::OPEN => Ok(socket),
            WebSocket::CONNECTING => Err(ErrorKind::WouldBlock.into()),
            _ if self.has_opened => Err(ErrorKind::ConnectionReset.into()),
            // A page is not told which.
            _ => Err(io::Error::other("no server is there, or it has not allowed this page's origin")),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onmessage(None);
            socket.set_onopen(None);
            socket.set_onclose(None);
            _ = socket.close();
        }
        if let (Some(window), Some(timer)) = (web_sys::window(), self.timer) {
            window.clear_interval_with_handle(timer);
        }
    }
}

impl Read for Dialled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.unread.borrow_mut().read(buffer)?;
        if count > 0 { Ok(count) } else { self.0.open().and(Err(ErrorKind::WouldBlock.into())) }
    }
}

impl Write for Dialled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (socket, bytes) = (self.0.open()?, &bytes[..bytes.len().min(MAX_MESSAGE)]);
        if socket.buffered_amount() as usize > MAX_MESSAGE {
            return Err(ErrorKind::WouldBlock.into());
        }
        socket.send_with_u8_array(bytes).map(|()| bytes.len()).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for Dialled {
    fn now(&self) -> Duration {
        super::now()
    }

    fn wake_with(&mut self, waker: Waker) -> bool {
        let socket = &mut *self.0;
        let Some(window) = web_sys::window().filter(|_| socket.waker.set(waker).is_ok()) else {
            return false;
        };
        let callback = socket.wake.as_ref().unchecked_ref();
        let milliseconds = WAKE_INTERVAL.as_millis() as i32;
        socket.timer =
            window.set_interval_with_callback_and_timeout_and_arguments_0(callback, milliseconds).ok();
        socket.timer.is_some()
    }
}
