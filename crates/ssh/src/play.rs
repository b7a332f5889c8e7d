//! The loop that runs one player's game, on a thread of its own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use runegrid_core::{Size, Waker};
use runegrid_engine::{Game, Result, Scene};
use runegrid_run::{RemotePlayer, RunOptions};
use runegrid_terminal::{Interruption, Session};
use tokio::sync::mpsc::UnboundedSender;

use crate::line::{Line, Message};
use crate::options::{ServerOptions, Visitor};
use crate::saves::Vault;

/// No more are taken between two steps, so that a flood of input cannot stop the ticks.
const MAX_MESSAGES_A_STEP: usize = 256;

pub(crate) struct Visit {
    pub(crate) visitor: Visitor,
    /// As a limit counts it.
    pub(crate) address: IpAddr,
    pub(crate) size: Size,
    pub(crate) variables: HashMap<&'static str, String>,
    pub(crate) line: Arc<Line>,
    pub(crate) messages: mpsc::Receiver<Message>,
}

/// The bytes for the player.
pub(crate) struct Output(pub(crate) UnboundedSender<Vec<u8>>);

impl Output {
    pub(crate) fn send(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            // It fails only once the connection has gone, which the line then says.
            _ = self.0.send(bytes);
        }
    }
}

impl Visit {
    /// Plays `scene` to its end, and gives the reason if that was not the player's wish.
    pub(crate) fn play(
        &self,
        scene: impl Scene,
        options: &ServerOptions,
        vault: &Arc<Vault>,
        output: &Output,
    ) -> Result<Option<&'static str>> {
        let mut session = Session::new(self.size, |name| self.variables.get(name).cloned(), Instant::now());
        let storage =
            self.visitor.key.as_ref().and_then(|key| vault.storage_of(key, self.address, &self.line));
        let player = RemotePlayer { size: session.size(), abilities: session.abilities(), storage };
        let run_options = RunOptions {
            seed: options.seed,
            size: options.size,
            replay: options.replay.clone(),
            ..RunOptions::default()
        };
        let mut run = run_options.start_remote(scene, options.assets.clone(), player)?;

        let line = Arc::clone(&self.line);
        run.game().set_host_waker(Waker::new(move || _ = line.tell(Message::Look)));
        let ending = self.run_session(&mut session, run.game(), options.limits.idle_time, output);
        let mut last = Vec::new();
        session.finish(run.game(), &mut last);
        output.send(last);
        run.end()?;
        Ok(ending)
    }

    fn run_session(
        &self,
        session: &mut Session,
        game: &mut Game,
        idle_time: Duration,
        output: &Output,
    ) -> Option<&'static str> {
        let mut bytes = Vec::new();
        while !game.is_over() {
            let idle_left = idle_time.saturating_sub(session.heard_at().elapsed());
            let until_due =
                session.deadline(game).map(|deadline| deadline.saturating_duration_since(Instant::now()));
            self.wait(session, until_due.map_or(idle_left, |until_due| until_due.min(idle_left)));
            if let Some(reason) = self.line.ending() {
                return Some(reason);
            } else if session.heard_at().elapsed() >= idle_time {
                return Some("nothing was typed for too long");
            }
            let interruption = session.advance(game, Instant::now(), &mut bytes);
            output.send(std::mem::take(&mut bytes));
            if interruption == Some(Interruption::Quit) {
                break;
            }
        }
        None
    }

    /// Sleeps until there is a message or `timeout` is over, and gives `session` all that has happened.
    fn wait(&self, session: &mut Session, timeout: Duration) {
        let first = self.messages.recv_timeout(timeout);
        for message in first.into_iter().chain(self.messages.try_iter().take(MAX_MESSAGES_A_STEP)) {
            match message {
                Message::Typed { bytes, time } => session.receive(&bytes, time),
                Message::Resized(size) => session.resize(size),
                Message::Look => {}
            }
        }
        if self.line.take_sent() {
            session.note_sent();
        }
    }
}
