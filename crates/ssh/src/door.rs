//! What a client may ask for. All that is not answered here, such as forwarding, is refused.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use runegrid_core::Size;
use runegrid_core::text::single_line;
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, Pty};
use tokio::sync::oneshot;

use crate::keys::{AuthorizedKeys, fingerprint};
use crate::line::{Line, Message};
use crate::options::{GUEST_NAME, Limits, Visitor};
use crate::play::Visit;

/// The variables that say how a terminal draws. No others are kept.
const VARIABLES: [&str; 4] = ["COLORTERM", "NO_COLOR", "RUNEGRID_COLOR", "RUNEGRID_BLOCKS"];
const BURST: Duration = Duration::from_secs(4);
/// What any message counts for beside its bytes.
const MESSAGE_COST: usize = 32;
const MAX_MESSAGES: usize = 4096;

pub(crate) type Arrival = (Visit, ChannelWriteHalf<Msg>);

pub(crate) struct Door {
    /// With none, anyone may come in.
    keys: Option<Arc<AuthorizedKeys>>,
    limits: Limits,
    visitor: Visitor,
    address: IpAddr,
    channel: Option<ChannelWriteHalf<Msg>>,
    size: Option<Size>,
    variables: HashMap<&'static str, String>,
    /// It is used once, so that a connection has one game.
    arrival: Option<oneshot::Sender<Arrival>>,
    line: Option<Arc<Line>>,
    /// When the input so far will have been paid for.
    paid: Instant,
}

impl Door {
    pub(crate) fn new(
        keys: Option<Arc<AuthorizedKeys>>,
        limits: Limits,
        address: IpAddr,
        arrival: oneshot::Sender<Arrival>,
    ) -> Self {
        Self {
            keys,
            limits,
            visitor: Visitor::default(),
            address,
            channel: None,
            size: None,
            variables: HashMap::new(),
            arrival: Some(arrival),
            line: None,
            paid: Instant::now(),
        }
    }

    fn allows(&self, key: Option<&String>) -> bool {
        match &self.keys {
            Some(keys) => key.is_some_and(|key| keys.current().contains(key)),
            None => true,
        }
    }

    /// `key` is one that the client has proved to be its own.
    fn admit(&mut self, name: &str, key: Option<String>) -> Auth {
        if !self.allows(key.as_ref()) {
            return Auth::reject();
        }
        self.visitor = Visitor { name: single_line(name, 32), key };
        Auth::Accept
    }

    fn screen(&self, columns: u32, rows: u32) -> Size {
        let side = |given: u32, usual: i32, most: i32| {
            if given == 0 { usual } else { given.try_into().unwrap_or(most) }.min(most)
        };
        Size::new(side(columns, 80, self.limits.screen.width), side(rows, 24, self.limits.screen.height))
    }

    fn pass(&mut self, bytes: usize, message: Message) -> Result<(), Error> {
        let now = Instant::now();
        self.paid = self.paid.max(now)
            + Duration::from_secs((bytes + MESSAGE_COST) as u64) / self.limits.input_rate.max(1);
        match &self.line {
            Some(line) if self.paid > now + BURST || !line.tell(message) => line.end("too much was typed"),
            _ => {}
        }
        // One that goes on regardless is cut off.
        if self.paid > now + 4 * BURST { Err(Error::Disconnect) } else { Ok(()) }
    }

    fn refuse(channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_failure(channel)?;
        session.close(channel)
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        self.line.iter().for_each(|line| line.end("the connection was lost"));
    }
}

impl Handler for Door {
    type Error = Error;

    /// A client tries this first, and if it is let in it never shows the key that its saves go by.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user == GUEST_NAME { self.admit(user, None) } else { Auth::reject() })
    }

    /// A client that has no key tries this next. It is asked nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.admit(user, None))
    }

    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        Ok(if self.allows(Some(&fingerprint(offer.public_key))) { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.admit(user, Some(fingerprint(key.public_key))))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_none() && self.arrival.is_some() {
            self.channel = Some(channel.split().1);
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
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.size = Some(self.screen(columns, rows));
        self.variables.insert("TERM", single_line(term, 64));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.extend(
            VARIABLES.into_iter().find(|known| *known == name).map(|name| (name, single_line(value, 64))),
        );
        session.channel_success(channel)
    }

    /// What is asked for as a shell is the game.
    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        let (Some(size), Some(output), Some(arrival)) =
            (self.size, self.channel.take(), self.arrival.take_if(|_| self.size.is_some()))
        else {
            // After a failure a client would not wait for the reason.
            session.channel_success(channel)?;
            session.extended_data(
                channel,
                1,
                &b"This server only plays a game. Connect from a terminal.\n"[..],
            )?;
            session.exit_status_request(channel, 1)?;
            return session.close(channel);
        };
        let (sender, messages) = mpsc::sync_channel(MAX_MESSAGES);
        let line = Arc::clone(self.line.insert(Arc::new(Line::new(sender))));
        let visit = Visit {
            visitor: self.visitor.clone(),
            address: self.address,
            size,
            variables: std::mem::take(&mut self.variables),
            line,
            messages,
        };
        arrival.send((visit, output)).map_err(|_| Error::Disconnect)?;
        session.channel_success(channel)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        Self::refuse(channel, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        Self::refuse(channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        // It costs a whole frame.
        self.pass(256, Message::Resized(self.screen(columns, rows)))
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        self.pass(bytes.len(), Message::Typed { bytes: bytes.to_owned(), time: Instant::now() })
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.line.iter().for_each(|line| line.end("the connection was closed"));
        Ok(())
    }
}
