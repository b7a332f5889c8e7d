//! Giving a game the gamepads and the speakers of this computer, if they are its player's.

use std::mem::take;

use runegrid_engine::{Game, Setup};
use runegrid_remote::is_ssh_login;

use crate::options::RunOptions;

/// The devices that a game may have, and that have not been opened yet.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Devices {
    may_open_pads: bool,
    may_open_speakers: bool,
}

impl Devices {
    /// `is_local` is whether the game is played in this process's own terminal or window. `variable` reads the environment.
    pub(crate) fn allowed(
        options: &RunOptions,
        setup: &Setup,
        is_local: bool,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let is_muted = is_muted(options) || variable("RUNEGRID_SOUND").is_some_and(|value| value == "off");
        let is_player_here = is_local && !is_ssh_login(variable);
        Self {
            may_open_pads: is_player_here && setup.replay.is_none(),
            may_open_speakers: is_player_here && !is_muted,
        }
    }

    pub(crate) fn open_pads(&mut self, game: &mut Game) {
        if take(&mut self.may_open_pads) && !game.is_over() {
            attach_pads(game);
        }
    }

    pub(crate) fn open_speakers(&mut self, game: &mut Game) {
        if take(&mut self.may_open_speakers) && !game.is_over() {
            attach_speakers(game);
        }
    }
}

#[cfg(feature = "pads")]
fn attach_pads(game: &mut Game) {
    match runegrid_pads::Pads::open(game.handle()) {
        Ok(pads) => game.attach(pads),
        Err(error) => log::warn!(target: "pads", "the game has no gamepads: {error}"),
    }
}

#[cfg(not(feature = "pads"))]
fn attach_pads(_: &mut Game) {}

#[cfg(feature = "sound")]
fn attach_speakers(game: &mut Game) {
    game.attach(runegrid_speakers::Speakers::default());
}

#[cfg(not(feature = "sound"))]
fn attach_speakers(_: &mut Game) {}

#[cfg(feature = "sound")]
fn is_muted(options: &RunOptions) -> bool {
    options.mute
}

#[cfg(not(feature = "sound"))]
fn is_muted(_: &RunOptions) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use runegrid_engine::Context;

    use super::*;

    const BOTH: Devices = Devices { may_open_pads: true, may_open_speakers: true };
    const NEITHER: Devices = Devices { may_open_pads: false, may_open_speakers: false };

    fn allowed_with(name: &str, value: &str) -> Devices {
        let variable = |asked: &str| (asked == name).then(|| value.into());
        Devices::allowed(&RunOptions::default(), &Setup::default(), true, variable)
    }

    #[test]
    fn only_a_local_player_has_devices() {
        let allowed =
            |is_local| Devices::allowed(&RunOptions::default(), &Setup::default(), is_local, |_| None);
        assert_eq!([allowed(true), allowed(false)], [BOTH, NEITHER]);
    }

    #[test]
    fn a_replay_is_heard_and_has_no_pads() {
        let recorded = Game::new(Context::wait, Setup { record: true, ..Setup::default() });
        let setup = Setup { replay: recorded.handle().recording(), ..Setup::default() };
        let allowed = Devices::allowed(&RunOptions::default(), &setup, true, |_| None);
        assert_eq!(allowed, Devices { may_open_pads: false, ..BOTH });
    }

    #[test]
    fn a_muted_run_has_no_speakers() {
        let options = RunOptions { mute: true, ..RunOptions::default() };
        let allowed = Devices::allowed(&options, &Setup::default(), true, |_| None);
        assert_eq!(allowed, Devices { may_open_speakers: false, ..BOTH });
    }

    #[test]
    fn the_environment_can_turn_the_speakers_off() {
        assert_eq!(allowed_with("RUNEGRID_SOUND", "off"), Devices { may_open_speakers: false, ..BOTH });
    }

    #[test]
    fn an_ssh_login_has_no_devices() {
        let allowed = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].map(|name| allowed_with(name, "set"));
        assert_eq!(allowed, [NEITHER; 3]);
    }

    #[test]
    fn an_ssh_agent_or_an_empty_variable_is_no_login() {
        assert_eq!([allowed_with("SSH_AUTH_SOCK", "set"), allowed_with("SSH_TTY", "")], [BOTH; 2]);
    }
}
