//! The first half of a tick: time passes, and the GUIs and the stages are offered the events, front first.

use runegrid_core::Event;
use runegrid_ui::OfferedEvent;

use super::Director;
use crate::context::scenes::Activity;
use crate::context::{Context, stage};
use crate::gui;
use crate::input::Rules;
use crate::strokes::{EventQueue, Opener};

/// When a stroke is handled.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Now,
    /// In a later tick, once what came before it has had its effect.
    Later,
    /// The stroke is a click on a picture that is about to go.
    Never,
}

impl Director {
    /// Begins a tick, and takes as many events from `queue` as can be handled in it without changing their order of effect.
    pub(crate) fn route(&mut self, queue: &mut EventQueue, cx: &mut Context) {
        cx.input.begin_tick(cx.clock.tick);
        self.reload(cx);
        self.begin_turns(cx);

        // The game's own keys come first. They hold none of the player's back, and are not recorded, since a replay feeds them again.
        if !self.is_frozen() {
            self.events.extend(cx.input.take_fed_keys().into_iter().map(untaken));
        }
        if !self.events.is_empty() {
            self.offer_events(cx);
        }

        if queue.is_empty() || self.takes_all_at_once(queue, cx) {
            self.take_events(queue, queue.len(), cx);
            self.offer_events(cx);
        } else {
            self.route_strokes(queue, cx);
        }

        cx.input.end_events();
        cx.input.set_hears_sticks(!self.is_input_blocked());
        self.has_typed_ahead = !queue.is_empty();
        if self.has_typed_ahead {
            cx.wake_in(0);
        }
    }

    /// Fixes each scene's activity for this tick, and lets time pass for those that run.
    fn begin_turns(&mut self, cx: &mut Context) {
        self.activities.clear();
        if self.is_frozen() {
            return;
        }
        for (index, running) in self.running.iter().enumerate() {
            let activity = if running.has_started { cx.scenes.activity(index) } else { Activity::Paused };
            self.activities.push(activity);
        }
        for index in (0..self.activities.len()).rev() {
            if self.activities[index] != Activity::Paused {
                self.swap_in(index, cx);
                cx.time = cx.time.later(cx.clock.tick - cx.clock.previous);
                self.running[index].advance_time(cx);
            }
        }
    }

    fn takes_all_at_once(&self, queue: &EventQueue, cx: &Context) -> bool {
        // What is pressed while a transition covers the screen goes to no scene, unless it follows keys that were typed ahead.
        let goes_nowhere = self.is_frozen() && !self.has_typed_ahead;
        let is_simple = queue.len() > 1 && self.has_one_listener(cx);
        cx.input.rules == Rules::Format1 || queue.is_flooded() || goes_nowhere || is_simple
    }

    /// Whether only `update` could ever get a key: the game has one scene, with no GUI and no behaviour.
    fn has_one_listener(&self, cx: &Context) -> bool {
        let [only] = self.running.as_slice() else { return false };
        let has_behaviours = cx.stage.iter().any(|(_, node)| node.behaviours().next().is_some());
        !only.has_ui && !has_behaviours && !cx.scenes.has_registered()
    }

    fn route_strokes(&mut self, queue: &mut EventQueue, cx: &mut Context) {
        let length_before = queue.len();
        let mut reached_game = None;
        while !queue.is_empty() {
            let opener = queue.next_opener();
            let turn = opener.map_or(Turn::Now, |opener| self.turn_of(opener, reached_game, cx));
            if turn == Turn::Later {
                break;
            }
            self.take_events(queue, queue.stroke_len(), cx);
            self.events[0].is_taken = turn == Turn::Never;
            let is_taken = self.offer_events(cx);
            if opener.is_some() && is_taken {
                self.harmless_press = None;
            } else if opener.is_some() {
                reached_game = opener;
            }
        }
        if reached_game.is_some() {
            self.harmless_press = reached_game;
        }
        // A stage follows the mouse in every tick, events or none.
        if queue.len() == length_before {
            self.offer_events(cx);
        }
    }

    /// When to handle the stroke of `opener`. `reached_game` is the press of this tick that is waiting for `update`, if any.
    fn turn_of(&self, opener: Opener, reached_game: Option<Opener>, cx: &Context) -> Turn {
        let is_changing = self.is_frozen() || !cx.scenes.queue.is_empty() || cx.flow.quit;
        match (opener, reached_game) {
            (Opener::Mouse(_), _) if is_changing => Turn::Never,
            _ if is_changing => Turn::Later,
            (_, None) => Turn::Now,
            // A key may repeat faster than the ticks come, and must not lag behind.
            (_, Some(earlier)) if earlier == opener && self.harmless_press == Some(opener) => Turn::Now,
            (_, Some(_)) => Turn::Later,
        }
    }

    /// Takes the next `count` events to be offered, and records them.
    fn take_events(&mut self, queue: &mut EventQueue, count: usize, cx: &Context) {
        self.events.extend(queue.take(count).map(untaken));
        if let Some(mut recorder) = cx.host.handle.recorder() {
            recorder.begin_offers(self.events.iter().map(|offered| offered.event.clone()));
        }
    }

    /// Offers the events to each scene, and gives them to `cx.input`. Returns whether the first was taken.
    fn offer_events(&mut self, cx: &mut Context) -> bool {
        self.apply_host_changes(cx);
        cx.input.preview(&mut self.events);

        for index in (0..self.activities.len()).rev() {
            if self.activities[index] != Activity::Paused {
                self.offer_to_scene(index, cx);
            }
        }
        if let Some(mut recorder) = cx.host.handle.recorder() {
            recorder.end_offers();
        }

        let is_first_taken = self.events.first().is_some_and(|offered| offered.is_taken);
        for offered in self.events.drain(..) {
            if !matches!(offered.event, Event::Wake | Event::Autosave) {
                cx.input.receive(offered);
            }
        }
        is_first_taken
    }

    fn apply_host_changes(&mut self, cx: &mut Context) {
        for index in 0..self.events.len() {
            match self.events[index].event {
                Event::Resize(size) => self.resize(size, cx),
                Event::Abilities(abilities) => {
                    cx.abilities = abilities;
                    cx.measure_cells();
                }
                _ => {}
            }
        }
    }

    fn offer_to_scene(&mut self, index: usize, cx: &mut Context) {
        self.swap_in(index, cx);
        let running = &mut self.running[index];
        let gets_input = self.activities[index] == Activity::RunsWithInput;
        cx.input.set_muted(!gets_input);
        let events = if gets_input { self.events.as_mut_slice() } else { &mut [] };
        gui::route(&mut running.gui, &mut *running.scene, events, cx);
        stage::route(events, cx);
    }

    /// Whether a scene that gets input shows a modal window, which keeps all keys from the game.
    pub(crate) fn is_input_blocked(&self) -> bool {
        let mut scenes = self.running.iter().zip(&self.activities);
        scenes.any(|(running, activity)| *activity == Activity::RunsWithInput && running.gui.blocks_input())
    }
}

fn untaken(event: Event) -> OfferedEvent {
    OfferedEvent { event, is_taken: false }
}
