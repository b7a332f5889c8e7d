//! The loop that runs one player's game, on a thread of its own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use runegrid_core::{Size, Waker};
use runegrid_engine::{Game, Result, Scene, TICK};
use runegrid_run::{RemotePlayer, RunOptions};
use runegrid_saves::SaveError;
use runegrid_terminal::{Interruption, Painter, Session};
use tokio::sync::mpsc::UnboundedSender;

use crate::end_reason::EndReason;
use crate::mailbox::{Mailbox, Message};
use crate::options::Visitor;
use crate::state::ServerState;

/// How late a game's ticks are run while it has no room to paint. They then come three at a time, which takes much less work
/// than waking for each, and leaves a busy server the time to send its frames. A game can catch up five ticks at once.
const HELD_UP_DELAY: Duration = TICK.saturating_mul(2);

/// All that a game needs of the client that has asked for it.
pub(crate) struct GameRequest {
    pub(crate) visitor: Visitor,
    /// The address that the limits count the client under. For IPv6 that is the client's network.
    pub(crate) address: IpAddr,
    /// The size of the client's terminal, which may be over the limit.
    pub(crate) size: Size,
    /// The variables that say how the client's terminal draws.
    pub(crate) environment: HashMap<&'static str, String>,
    pub(crate) mailbox: Arc<Mailbox>,
}

pub(crate) struct GameThread {
    pub(crate) request: GameRequest,
    pub(crate) server: Arc<ServerState>,
    /// Takes the bytes for the player's terminal.
    pub(crate) output: UnboundedSender<Vec<u8>>,
}

impl GameThread {
    /// Plays one game, and restores the player's terminal. Returns why the game ended, or `None` if the player quit.
    pub(crate) fn run<S: Scene>(
        self,
        mut session: Session,
        factory: &impl Fn(&Visitor) -> S,
    ) -> Option<EndReason> {
        let visitor = &self.request.visitor;
        let played = panic::catch_unwind(AssertUnwindSafe(|| self.play(&mut session, factory(visitor))));
        let end_reason = match played {
            Ok(Ok(end_reason)) => end_reason,
            Ok(Err(error)) => {
                // The error may name the server's files, so the player is not shown it.
                log::error!(target: "ssh", "the game of {} failed: {error}", visitor.name);
                if error.downcast_ref::<SaveError>().is_some() {
                    Some(EndReason::SaveFailed)
                } else {
                    Some(EndReason::GameFailed)
                }
            }
            // The panic hook has reported it.
            Err(_panic) => Some(EndReason::GamePanicked),
        };

        self.leave(&mut session, end_reason);
        end_reason
    }

    /// Restores the player's terminal, and takes in the reports that it has sent meanwhile. Once the channel is closed, the
    /// client would leave those to the player's shell.
    fn leave(&self, session: &mut Session, end_reason: Option<EndReason>) {
        let can_reach_terminal =
            || self.request.mailbox.end_reason().is_none_or(EndReason::can_reach_terminal);

        let mut bytes = Vec::new();
        if can_reach_terminal() {
            session.leave(&mut bytes);
        } else {
            bytes.extend(Painter::LEAVE);
        }
        if let Some(reason) = end_reason {
            bytes.extend(format!("Ended: {reason}.\r\n").bytes());
        }
        self.send(bytes);

        let deadline = Instant::now() + Session::DRAIN_TIMEOUT;
        while session.is_draining() && can_reach_terminal() && Instant::now() < deadline {
            self.wait_for_messages(session, deadline.saturating_duration_since(Instant::now()));
        }
    }

    fn play(&self, session: &mut Session, scene: impl Scene) -> Result<Option<EndReason>> {
        let request = &self.request;
        let options = &self.server.options;

        let storage = match &request.visitor.key {
            Some(key) => self.server.saves.storage_for(key, request.address, &request.mailbox),
            None => None,
        };
        let player = RemotePlayer { size: session.size(), abilities: session.abilities(), storage };
        let run_options = RunOptions {
            seed: options.seed,
            size: options.size,
            replay: options.replay.clone(),
            ..RunOptions::default()
        };
        let mut run = run_options.start_remote(scene, options.assets.clone(), player)?;
        let mailbox = Arc::clone(&request.mailbox);
        run.game().set_host_waker(Waker::new(move || mailbox.wake()));

        let end_reason = self.run_session(session, run.game());

        let mut last_frame = Vec::new();
        session.finish(run.game(), &mut last_frame);
        self.send(last_frame);
        run.end()?;
        Ok(end_reason)
    }

    fn run_session(&self, session: &mut Session, game: &mut Game) -> Option<EndReason> {
        let idle_time = self.server.options.limits.idle_time;
        while !game.is_over() {
            let has_room = self.allow_output_if_there_is_room(session);
            let mut timeout = idle_time.saturating_sub(session.last_input_at().elapsed());
            if let Some(mut deadline) = session.deadline(game) {
                if !has_room {
                    deadline += HELD_UP_DELAY;
                }
                timeout = timeout.min(deadline.saturating_duration_since(Instant::now()));
            }
            self.wait_for_messages(session, timeout);

            if let Some(reason) = self.request.mailbox.end_reason() {
                return Some(reason);
            }
            if session.last_input_at().elapsed() >= idle_time {
                return Some(EndReason::Idle);
            }

            self.allow_output_if_there_is_room(session);
            let mut bytes = Vec::new();
            let interruption = session.advance(game, Instant::now(), &mut bytes);
            self.send(bytes);
            if interruption == Some(Interruption::Quit) {
                break;
            }
        }
        None
    }

    /// Sleeps until there is a message or `timeout` is over, and gives `session` all that has happened.
    fn wait_for_messages(&self, session: &mut Session, timeout: Duration) {
        for message in self.request.mailbox.wait(timeout) {
            match message {
                Message::Input { bytes, time } => session.receive(&bytes, time),
                Message::Resize(size) => session.resize(size),
            }
        }
    }

    /// Lets `session` paint again if the connection has room for a frame, and returns whether it has.
    fn allow_output_if_there_is_room(&self, session: &mut Session) -> bool {
        let has_room = self.request.mailbox.has_room_for_output();
        if has_room {
            session.note_sent();
        }
        has_room
    }

    fn send(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.request.mailbox.mark_output_queued();
            // It fails only once the connection has gone, which the mailbox reports as the end reason.
            _ = self.output.send(bytes);
        }
    }
}
