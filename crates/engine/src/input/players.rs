//! Several players at one machine.

use std::panic::Location;

use runegrid_core::mistakes;

use super::Input;
use super::axis::Axis;
use super::binding::Binding;
use super::pads::OwnPad;
use super::press::Button;
use crate::request::Request;

/// Local players.
impl Input {
    /// The most players that can share a machine.
    pub const MAX_PLAYERS: usize = 16;

    /// The input of the local player with this `number`. Player 0 is `cx.input` itself.
    ///
    /// A player that [`player_mut`](Self::player_mut) has not added presses nothing, and a debug build reports it.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(|cx: &mut Context| {
    ///     cx.input.bind("jump", [Key::Up]);
    ///     cx.input.player_mut(1).bind("jump", ['w']);
    ///     for number in 0..2 {
    ///         if cx.input.player(number).pressed("jump") {
    ///             cx.screen.print((0, 0), format!("Player {number} jumps"), Color::WHITE);
    ///         }
    ///     }
    /// });
    /// assert_eq!(game.press('w').rows()[0], "Player 1 jumps");
    /// ```
    #[track_caller]
    pub fn player(&self, number: usize) -> &Self {
        if number == 0 {
            return self;
        }
        if let Some(player) = self.others.get(number - 1) {
            return player;
        }
        mistakes::report(
            Location::caller(),
            format_args!("player {number} was never added with `player_mut`"),
        );
        self.absent_player.get_or_init(|| Box::new(Self::new(self.reports_releases, self.rules)))
    }

    /// The input of the local player with this `number`, to bind or to feed. The first call adds the player.
    ///
    /// All players hear the keyboard and the mouse, so give them different keys. Once there are several, each hears only the
    /// gamepad with their own number. Until you bind them otherwise, a player has the actions and axes of player 0, on the
    /// same controls of a pad, and on no key.
    ///
    /// # Panics
    ///
    /// If `number` is not less than [`MAX_PLAYERS`](Self::MAX_PLAYERS).
    pub fn player_mut(&mut self, number: usize) -> &mut Self {
        assert!(number < Self::MAX_PLAYERS, "there is no player {number}: {} can play", Self::MAX_PLAYERS);
        while self.others.len() < number {
            self.add_player();
        }
        if number == 0 { self } else { &mut self.others[number - 1] }
    }

    /// How many local players there are. It is 1 until [`player_mut`](Self::player_mut) adds more.
    pub fn player_count(&self) -> usize {
        self.others.len() + 1
    }

    /// Gives this player the gamepad with the number `pad`, in place of the one with their own number. A player who had that pad by
    /// their number has none from the next tick on.
    pub fn set_pad(&mut self, pad: u8) {
        self.set_own_pad(OwnPad::Given(pad));
    }

    fn set_own_pad(&mut self, own: OwnPad) {
        self.pads.own = own;
        self.pads.in_use.take_if(|in_use| !own.includes(*in_use));
        // The releases of other pads will no longer be heard.
        self.release_where(|held| matches!(held.press.button, Button::Pad { pad, .. } if !own.includes(pad)));
    }

    /// Takes from each player the pad that was theirs by number and has been given to another.
    pub(super) fn settle_pads(&mut self) {
        for number in 0..self.player_count() {
            let OwnPad::Given(pad) = self.player(number).pads.own else { continue };
            self.for_all_players(|player| {
                if player.pads.own == OwnPad::ByNumber(pad) {
                    player.set_own_pad(OwnPad::None);
                }
            });
        }
    }

    fn add_player(&mut self) {
        let mut player = Self::new(self.reports_releases, self.rules);
        player.tick = self.tick;
        player.muted = self.muted;
        player.layout = self.layout.clone();
        player.pads = self.pads.clone();
        player.set_own_pad(OwnPad::ByNumber(self.player_count() as u8));
        player.choices = self.choices.players.get(self.others.len()).cloned().unwrap_or_default();
        for name in self.names_in_order() {
            if let Some(bound) = self.actions.get(name) {
                player.inherit_action(name, &bound.default);
            }
            if let Some(axis) = self.axes.get(name) {
                player.inherit_axis(name, &axis.bound.default);
            }
        }
        if self.pads.own == OwnPad::All {
            self.set_own_pad(OwnPad::ByNumber(0));
        }
        self.others.push(player);
    }

    /// Binds an action of player 0's to the same controls of this player's pad, unless this player has it already.
    pub(super) fn inherit_action(&mut self, name: &str, bindings: &[Binding]) {
        if !self.actions.contains_key(name) {
            self.bind(name, of_pad(bindings));
        }
    }

    pub(super) fn inherit_axis(&mut self, name: &str, axis: &Axis) {
        if !self.axes.contains_key(name) {
            let on_pad = Axis::new(of_pad(&axis.negative), of_pad(&axis.positive));
            self.bind_axis(name, Axis { carrier: axis.carrier.clone(), ..on_pad });
        }
    }

    /// The names of the actions and axes, in the order in which they were first bound.
    pub(crate) fn names_in_order(&self) -> Vec<&str> {
        let mut numbered = Vec::new();
        numbered.extend(self.actions.iter().map(|(name, bound)| (bound.number, name.as_str())));
        for (name, axis) in &self.axes {
            if !self.actions.contains_key(name) {
                numbered.push((axis.bound.number, name.as_str()));
            }
        }
        numbered.sort_unstable();
        numbered.into_iter().map(|(_, name)| name).collect()
    }

    /// Does `work` to this player's input, and then to each other's.
    pub(super) fn for_all_players(&mut self, mut work: impl FnMut(&mut Self)) {
        work(self);
        for other in &mut self.others {
            work(other);
        }
    }

    /// Makes every question about input come out false, as for a scene that gets none, or lifts that.
    pub(crate) fn set_muted(&mut self, muted: bool) {
        self.for_all_players(|player| player.muted = muted);
    }

    /// Says whether the sticks reach the game. They do not while a modal window is open, which they work instead.
    pub(crate) fn set_hears_sticks(&mut self, hears_sticks: bool) {
        self.for_all_players(|player| player.hears_sticks = hears_sticks);
    }

    /// Moves the rumbles that the game has asked for to `requests`.
    pub(crate) fn take_rumbles(&mut self, requests: &mut Vec<Request>) {
        self.for_all_players(|player| requests.extend(player.rumble.take().map(Request::Rumble)));
    }
}

fn of_pad(bindings: &[Binding]) -> Vec<Binding> {
    bindings.iter().copied().filter(|binding| binding.is_pad()).collect()
}
