//! A player: an SSH client, and the screen that it makes.

use std::borrow::Cow;
use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::Processor;
use russh::client::{self, Handle, Handler, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Disconnect, compression};
use tokio::runtime::Runtime;

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(30);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// The same key each time for the same `number`.
pub fn key(number: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[number; 32]).into()
}

#[derive(Clone, Copy)]
pub enum Login {
    /// With the [`key`] of this number.
    Key(u8),
    NoKey,
    Guest,
}

/// An 80x24 terminal that has been sent `bytes`.
pub fn terminal(bytes: &[u8]) -> Term<VoidListener> {
    let mut terminal = Term::new(Config::default(), &TermSize::new(80, 24), VoidListener);
    let mut parser: Processor = Processor::new();
    parser.advance(&mut terminal, bytes);
    terminal
}

struct TrustAnyHost;

impl Handler for TrustAnyHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub struct Player {
    session: Handle<TrustAnyHost>,
    channel: Channel<Msg>,
    pub received: Vec<u8>,
    exit_status: Option<u32>,
}

/// Tries the methods in the order that OpenSSH does, and returns whether one has worked.
async fn log_in(session: &mut Handle<TrustAnyHost>, login: Login) -> bool {
    let name = if let Login::Guest = login { runegrid_ssh::GUEST_NAME } else { "ada" };
    if session.authenticate_none(name).await.unwrap().success() {
        return true;
    }
    if let Login::Key(number) = login {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key(number)), None);
        return session.authenticate_publickey(name, key).await.unwrap().success();
    }
    let answer = session.authenticate_keyboard_interactive_start(name, None).await;
    matches!(answer, Ok(KeyboardInteractiveAuthResponse::Success))
}

impl Player {
    /// Logs in and asks for a game. Returns `None` if the server refuses the login.
    pub fn connect(address: SocketAddr, login: Login) -> Option<Self> {
        Self::connect_with(address, login, compression::NONE)
    }

    /// Connects as a client that takes only this kind of `compression`. Returns `None` if the server refuses that too.
    pub fn connect_with(address: SocketAddr, login: Login, compression: compression::Name) -> Option<Self> {
        let mut config = client::Config::default();
        config.preferred.compression = Cow::Owned(vec![compression]);
        RUNTIME.block_on(async {
            let mut session = match client::connect(Arc::new(config), address, TrustAnyHost).await {
                Err(russh::Error::NoCommonAlgo { .. }) => return None,
                connected => connected.unwrap(),
            };
            if !log_in(&mut session, login).await {
                return None;
            }
            let channel = session.channel_open_session().await.unwrap();
            let wants_reply = false;
            channel.request_pty(wants_reply, "xterm-direct", 80, 24, 0, 0, &[]).await.unwrap();
            channel.request_shell(wants_reply).await.unwrap();
            Some(Self { session, channel, received: Vec::new(), exit_status: None })
        })
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        RUNTIME.block_on(self.channel.data_bytes(keys.as_bytes().to_vec())).unwrap();
        self
    }

    /// Sets a variable, which unlike input goes in one packet however long it is.
    pub fn set_variable(&mut self, name: &str, value: &str) -> &mut Self {
        let wants_reply = false;
        RUNTIME.block_on(self.channel.set_env(wants_reply, name, value)).unwrap();
        self
    }

    pub fn disconnect(&mut self) {
        RUNTIME.block_on(self.session.disconnect(Disconnect::ByApplication, "", "")).unwrap();
    }

    /// All the characters on the screen.
    pub fn text(&self) -> String {
        terminal(&self.received).grid().display_iter().map(|cell| cell.c).collect()
    }

    #[track_caller]
    fn read(&mut self, awaited: &str) {
        let message = RUNTIME.block_on(async { tokio::time::timeout(TIMEOUT, self.channel.wait()).await });
        match message {
            Ok(Some(ChannelMsg::Data { data })) => self.received.extend(&*data),
            Ok(Some(ChannelMsg::ExitStatus { exit_status })) => self.exit_status = Some(exit_status),
            Ok(Some(_)) => {}
            _ => panic!("waited in vain for {awaited}. The screen is: {}", self.text().trim()),
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_for_any(&[text]);
        self
    }

    /// Waits until one of `texts` is on the screen, and returns that text.
    #[track_caller]
    pub fn wait_for_any<'a>(&mut self, texts: &[&'a str]) -> &'a str {
        loop {
            let screen = self.text();
            if let Some(found) = texts.iter().find(|&text| screen.contains(text)) {
                return found;
            }
            self.read(&texts.join(" or "));
        }
    }

    /// Reads for `duration`, and returns whether the game's channel has ended by then.
    pub fn ends_within(&mut self, duration: Duration) -> bool {
        let read_to_end = async {
            while let Some(message) = self.channel.wait().await {
                match message {
                    ChannelMsg::Data { data } => self.received.extend(&*data),
                    ChannelMsg::ExitStatus { exit_status } => {
                        self.exit_status = Some(exit_status);
                        return;
                    }
                    _ => {}
                }
            }
        };
        RUNTIME.block_on(async { tokio::time::timeout(duration, read_to_end).await }).is_ok()
    }

    /// Waits until the server has sent `bytes` this many `times`.
    #[track_caller]
    pub fn wait_for_bytes(&mut self, bytes: &str, times: usize) -> &mut Self {
        while self.count(bytes) < times {
            self.read(&format!("{bytes:?}"));
        }
        self
    }

    /// How often the server has sent `bytes`.
    pub fn count(&self, bytes: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(bytes).count()
    }

    /// Waits for the end, checks that the terminal has been restored, and returns the exit status.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        loop {
            if let Some(status) = self.exit_status {
                assert_eq!(*terminal(&self.received).mode(), TermMode::default());
                return status;
            }
            self.read("the end");
        }
    }
}
