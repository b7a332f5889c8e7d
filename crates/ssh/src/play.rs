//! The loop that runs one player's game, on a thread of its own.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use runegrid_core::{Abilities, Event, Size};
use runegrid_engine::{Game, Scene, Setup};
use runegrid_terminal::{Decoder, Painter, Report, blocks, color_depth};
use tokio::sync::mpsc::UnboundedSender;

use crate::options::{ServerOptions, Visitor};
use crate::saves::{OwnSaves, Vault};

pub(crate) enum Message {
    Typed(Vec<u8>),
    Resized(Size),
    /// Something in the [`Line`] has changed.
    Look,
}

/// What the connection tells the game.
pub(crate) struct Line {
    messages: mpsc::SyncSender<Message>,
    /// Whether the last frame has been taken. No other is drawn until it has, so a stalled player costs one frame.
    is_free: AtomicBool,
    ending: OnceLock<&'static str>,
}

impl Line {
    pub(crate) fn new(messages: mpsc::SyncSender<Message>) -> Self {
        Self { messages, is_free: AtomicBool::new(true), ending: OnceLock::new() }
    }

    /// Says whether there was room.
    pub(crate) fn tell(&self, message: Message) -> bool {
        self.messages.try_send(message).is_ok()
    }

    pub(crate) fn free(&self) {
        self.is_free.store(true, Ordering::SeqCst);
        self.tell(Message::Look);
    }

    pub(crate) fn end(&self, reason: &'static str) {
        self.ending.get_or_init(|| reason);
        self.tell(Message::Look);
    }
}

pub(crate) struct Visit {
    pub(crate) visitor: Visitor,
    pub(crate) size: Size,
    pub(crate) variables: HashMap<&'static str, String>,
    pub(crate) line: Arc<Line>,
    pub(crate) messages: mpsc::Receiver<Message>,
}

impl Visit {
    /// A game with none of the server's files, no inspector and no network; and the saves of its player's key, if any.
    fn setup(&self, options: &ServerOptions, vault: &Arc<Vault>) -> Setup {
        let variable = |name: &str| self.variables.get(name).cloned();
        let own =
            self.visitor.key.clone().map(|key| OwnSaves::new(Arc::clone(vault), key, Arc::clone(&self.line)));
        Setup {
            size: self.size,
            seed: getrandom::u64().unwrap_or_default(),
            abilities: Abilities {
                colors: color_depth(variable),
                blocks: blocks(variable),
                key_releases: false,
                cell_size: None,
            },
            assets: Rc::new(options.assets.clone()),
            storage: own.map_or(Setup::default().storage, |own| Rc::new(own)),
            inspector: false,
            network: false,
            threads: true,
            ..Setup::default()
        }
    }

    /// Plays `scene` to its end, and gives the reason if that was not the player's wish.
    pub(crate) fn play(
        mut self,
        scene: impl Scene,
        options: &ServerOptions,
        vault: &Arc<Vault>,
        frames: &UnboundedSender<Vec<u8>>,
    ) -> Option<&'static str> {
        let mut game = Game::new(scene, self.setup(options, vault));
        let ending = self.run(&mut game, options.limits.idle_time, frames);
        // It may name the server's files, so it is not for the player.
        let failure = game.finish().err().inspect(
            |failure| log::error!(target: "ssh", "the game of {} failed: {failure}", self.visitor.name),
        );
        ending.or(failure.map(|_| "the game has failed"))
    }

    fn run(
        &mut self,
        game: &mut Game,
        idle_time: Duration,
        frames: &UnboundedSender<Vec<u8>>,
    ) -> Option<&'static str> {
        let mut abilities = game.context().abilities;
        let (mut painter, mut decoder, mut events) =
            (Painter::new(abilities.colors), Decoder::default(), Vec::new());
        let ([mut stepped, mut shown, mut heard], mut is_stale) = ([Instant::now(); 3], false);
        while !game.is_over() {
            let until = |since: Instant, time: Duration| time.saturating_sub(since.elapsed());
            let is_free = || self.line.is_free.load(Ordering::SeqCst);
            let waits = [
                game.wake().map(|delay| until(stepped, delay)),
                decoder.patience().map(|patience| until(heard, patience)),
                (!painter.is_exact() && is_free()).then(|| until(shown, Painter::SETTLE_DELAY)),
            ];
            let first = self
                .messages
                .recv_timeout(waits.into_iter().flatten().fold(until(heard, idle_time), Duration::min));
            let mut reports = Vec::new();
            for message in first.into_iter().chain(self.messages.try_iter().take(256)) {
                match message {
                    Message::Typed(bytes) => {
                        heard = Instant::now();
                        decoder.feed(&bytes, |report| reports.push(report));
                    }
                    Message::Resized(size) => {
                        (self.size, is_stale) = (size, true);
                        reports.push(Report::Event(Event::Resize(size)));
                        painter.invalidate();
                    }
                    Message::Look => {}
                }
            }
            if decoder.patience().is_some_and(|patience| heard.elapsed() >= patience) {
                decoder.time_out(|report| reports.push(report));
            }
            for report in reports {
                match report {
                    Report::Interrupt if !game.claims_control_key('c') => return None,
                    Report::Suspend if !game.claims_control_key('z') => {}
                    Report::KeyReleases(key_releases) => {
                        abilities.key_releases = key_releases;
                        events.push(Event::Abilities(abilities));
                    }
                    report => events.extend(report.into_event()),
                }
            }
            if let Some(ending) = self
                .line
                .ending
                .get()
                .copied()
                .or((heard.elapsed() >= idle_time).then_some("nothing was typed for too long"))
            {
                return Some(ending);
            }

            let now = Instant::now();
            is_stale |= game.step(now - std::mem::replace(&mut stepped, now), events.drain(..));
            let settles = !is_stale && !painter.is_exact() && shown.elapsed() >= Painter::SETTLE_DELAY;
            if (is_stale || settles) && is_free() {
                let mut bytes = Vec::new();
                painter.paint(game, self.size, settles, &mut bytes);
                (is_stale, shown) = (false, Instant::now());
                if !bytes.is_empty() {
                    self.line.is_free.store(false, Ordering::SeqCst);
                    _ = frames.send(bytes);
                }
            }
        }
        None
    }
}
