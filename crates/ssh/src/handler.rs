//! Answering a client's requests. All that is not answered here, such as forwarding, is refused.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use runegrid_core::Size;
use runegrid_core::text::single_line;
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, Pty};
use tokio::sync::oneshot;

use crate::authorized_keys::{AuthorizedKeys, fingerprint};
use crate::end_reason::EndReason;
use crate::game_thread::GameRequest;
use crate::mailbox::{Mailbox, Message};
use crate::options::{GUEST_NAME, Limits, Visitor};
use crate::rate_meter::{MAX_BURST, RateMeter};

/// The variables that say how a terminal draws. No others are kept.
const KEPT_VARIABLES: [&str; 5] =
    ["COLORTERM", "NO_COLOR", "RUNEGRID_COLOR", "RUNEGRID_BLOCKS", "RUNEGRID_AMBIGUOUS"];
const MAX_VARIABLE_LENGTH: usize = 64;
const MAX_NAME_LENGTH: usize = 32;

/// A client that keeps sending until it is this far ahead of its rate is disconnected.
const CUT_OFF_BURST: Duration = Duration::from_secs(16);
/// The bytes that any message counts for beside its own.
const MESSAGE_COST: usize = 32;
/// The bytes that a resize counts for, since it costs a whole frame.
const RESIZE_COST: usize = 256;

/// The type of extended data that is a program's standard error.
const STDERR: u32 = 1;
pub(crate) const EXIT_SUCCESS: u32 = 0;
pub(crate) const EXIT_FAILURE: u32 = 1;

/// A client has asked for a shell, which here is a game.
pub(crate) struct ShellRequest {
    pub(crate) game: GameRequest,
    pub(crate) channel: ChannelWriteHalf<Msg>,
}

/// What russh calls for one connection.
pub(crate) struct ConnectionHandler {
    /// If this is `None`, anyone may log in.
    authorized_keys: Option<Arc<AuthorizedKeys>>,
    address: IpAddr,

    // What the client has said before it asks for a shell.
    visitor: Visitor,
    channel: Option<ChannelWriteHalf<Msg>>,
    size: Option<Size>,
    environment: HashMap<&'static str, String>,

    /// Sends the shell request. It can be used only once, so a connection has one game.
    shell_sender: Option<oneshot::Sender<ShellRequest>>,
    /// The game's mailbox, once there is a game.
    mailbox: Option<Arc<Mailbox>>,
    input_meter: RateMeter,
}

impl ConnectionHandler {
    pub(crate) fn new(
        authorized_keys: Option<Arc<AuthorizedKeys>>,
        limits: Limits,
        address: IpAddr,
        shell_sender: oneshot::Sender<ShellRequest>,
    ) -> Self {
        Self {
            authorized_keys,
            address,
            visitor: Visitor::default(),
            channel: None,
            size: None,
            environment: HashMap::new(),
            shell_sender: Some(shell_sender),
            mailbox: None,
            input_meter: RateMeter::new(limits.input_rate),
        }
    }

    fn is_authorized(&self, key: Option<&String>) -> bool {
        let Some(authorized_keys) = &self.authorized_keys else { return true };
        key.is_some_and(|key| authorized_keys.fingerprints().contains(key))
    }

    /// `key` is one that the client has proved to be its own.
    fn log_in(&mut self, name: &str, key: Option<String>) -> Auth {
        if !self.is_authorized(key.as_ref()) {
            return Auth::reject();
        }
        self.visitor = Visitor { name: single_line(name, MAX_NAME_LENGTH), key };
        Auth::Accept
    }

    /// Passes a message to the game, and counts it as `cost` bytes of input.
    fn forward(&mut self, message: Message, cost: usize) -> Result<(), Error> {
        let burst = self.input_meter.add(cost + MESSAGE_COST);
        if burst > MAX_BURST {
            self.end_game(EndReason::InputFlood);
        } else if let Some(mailbox) = &self.mailbox {
            mailbox.post(message);
        }
        if burst > CUT_OFF_BURST { Err(Error::Disconnect) } else { Ok(()) }
    }

    fn end_game(&self, reason: EndReason) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.end_game(reason);
        }
    }
}

/// The size that a client reports, which may be anything. The session gives the game no more of it than the limit.
fn terminal_size(columns: u32, rows: u32) -> Size {
    Size::new(columns.try_into().unwrap_or(i32::MAX), rows.try_into().unwrap_or(i32::MAX))
}

fn refuse(channel: ChannelId, session: &mut Session) -> Result<(), Error> {
    session.channel_failure(channel)?;
    session.close(channel)
}

fn explain_that_a_terminal_is_needed(channel: ChannelId, session: &mut Session) -> Result<(), Error> {
    let message: &[u8] = b"This server only plays a game. Connect from a terminal.\n";
    // The request is answered with success, since after a failure the client would not wait to read the message.
    session.channel_success(channel)?;
    session.extended_data(channel, STDERR, message)?;
    session.exit_status_request(channel, EXIT_FAILURE)?;
    session.close(channel)
}

impl Drop for ConnectionHandler {
    fn drop(&mut self) {
        self.end_game(EndReason::ConnectionLost);
    }
}

impl Handler for ConnectionHandler {
    type Error = Error;

    /// A client tries this first. Only a guest is let in this way, since any other client would then never offer the key that
    /// identifies its saves.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        if user == GUEST_NAME { Ok(self.log_in(user, None)) } else { Ok(Auth::reject()) }
    }

    /// A client that has no key tries this next. It is asked nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(user, None))
    }

    async fn auth_publickey_offered(
        &mut self,
        _user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        let key = fingerprint(offer.public_key);
        if self.is_authorized(Some(&key)) { Ok(Auth::Accept) } else { Ok(Auth::reject()) }
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let key = fingerprint(key.public_key);
        Ok(self.log_in(user, Some(key)))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_none() && self.shell_sender.is_some() {
            // Input comes to `data`, so the half that reads is not needed.
            let (_, write_half) = channel.split();
            self.channel = Some(write_half);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.size = Some(terminal_size(columns, rows));
        self.environment.insert("TERM", single_line(term, MAX_VARIABLE_LENGTH));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if let Some(name) = KEPT_VARIABLES.into_iter().find(|&kept| kept == name) {
            self.environment.insert(name, single_line(value, MAX_VARIABLE_LENGTH));
        }
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        let write_half = self.channel.take();
        let (Some(write_half), Some(size)) = (write_half, self.size) else {
            return explain_that_a_terminal_is_needed(channel, session);
        };
        let shell_sender = self.shell_sender.take().ok_or(Error::Disconnect)?;

        let mailbox = Arc::new(Mailbox::default());
        self.mailbox = Some(Arc::clone(&mailbox));
        let game = GameRequest {
            visitor: self.visitor.clone(),
            address: self.address,
            size,
            environment: std::mem::take(&mut self.environment),
            mailbox,
        };
        // It fails if the login has timed out, or has been pushed out by newer ones.
        shell_sender.send(ShellRequest { game, channel: write_half }).map_err(|_| Error::Disconnect)?;
        session.channel_success(channel)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        refuse(channel, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        refuse(channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _auth_protocol: &str,
        _auth_cookie: &str,
        _screen_number: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _channel: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _session: &mut Session,
    ) -> Result<(), Error> {
        self.forward(Message::Resize(terminal_size(columns, rows)), RESIZE_COST)
    }

    async fn data(&mut self, _channel: ChannelId, bytes: &[u8], _session: &mut Session) -> Result<(), Error> {
        self.forward(Message::Input { bytes: bytes.to_owned(), time: Instant::now() }, bytes.len())
    }

    async fn channel_close(&mut self, _channel: ChannelId, _session: &mut Session) -> Result<(), Error> {
        self.end_game(EndReason::ConnectionClosed);
        Ok(())
    }
}
