//! Opening, saving and closing scenes, as they ask.

use std::mem::take;

use runegrid_core::{Canvas, Surface};
use runegrid_ecs::{EventCursor, Services};
use runegrid_raster::GlyphMode;
use runegrid_ui::{Gui, Theme};

use super::{Director, RunningScene};
use crate::context::scenes::{
    Change, ChangeKind, Message, OpenScene, Results, Scene, SceneError, SceneId, Scenes, Switches, Transition,
};
use crate::context::{Context, SceneState};
use crate::error::Result;
use crate::time::SLACK;

/// The most rounds of scene changes in one tick. Scenes that open each other as they start would otherwise hang the game.
const MAX_ROUNDS: usize = 16;

pub(super) struct RunningTransition {
    transition: Transition,
    elapsed: f64,
    /// What happens once the screen is covered.
    pending: Vec<Change>,
}

impl RunningTransition {
    pub(super) fn paint(&self, canvas: &mut Canvas) {
        self.transition.paint(canvas, self.elapsed as f32 / self.transition.seconds);
    }
}

impl Director {
    pub(super) fn open_first(&mut self, scene: Box<dyn Scene>, cx: &mut Context) {
        let open = OpenScene {
            id: self.next_id(),
            name: Scenes::FIRST.to_owned(),
            switches: Switches::OPEN,
            opener: SceneId::default(),
            data: None,
            results: Results::default(),
        };
        self.start(0, open, scene, cx);
    }

    /// Whether a transition is still covering the screen, so that all scenes stand still.
    pub(crate) fn is_frozen(&self) -> bool {
        self.transition.as_ref().is_some_and(|transition| !transition.pending.is_empty())
    }

    pub(super) fn advance_transition(&mut self, cx: &mut Context) {
        let Some(running) = &mut self.transition else { return };
        running.elapsed += f64::from(cx.clock.delta);
        let length = f64::from(running.transition.seconds);
        if !running.pending.is_empty() && running.elapsed + SLACK >= length / 2.0 {
            running.elapsed = length / 2.0;
            for change in take(&mut running.pending) {
                self.apply(change, cx);
            }
        } else if running.elapsed + SLACK >= length {
            self.transition = None;
        }
    }

    /// Makes the changes that have been asked for, and ends the game if that leaves no scene to see or run.
    pub(super) fn change_scenes(&mut self, cx: &mut Context) {
        for _ in 0..MAX_ROUNDS {
            if cx.scenes.queue.is_empty() || self.is_frozen() {
                break;
            }
            let changes = take(&mut cx.scenes.queue);
            if let Some(transition) = changes.iter().find_map(|change| change.transition)
                && transition.seconds > 0.0
            {
                self.transition = Some(RunningTransition { transition, elapsed: 0.0, pending: changes });
            } else {
                for change in changes {
                    self.apply(change, cx);
                }
            }
        }

        let is_any_alive = cx.scenes.open.iter().any(|open| open.switches.visible || open.switches.updating);
        if !is_any_alive && cx.scenes.queue.is_empty() && !self.is_frozen() {
            cx.quit();
        }
    }

    fn apply(&mut self, change: Change, cx: &mut Context) {
        // A scene that starts must not see the key press that caused the change.
        cx.input.set_muted(true);
        if let Err(error) = self.try_apply(change, cx) {
            cx.fail(error);
        }
        cx.input.release_guesses();
        cx.input.forget_questions();
        self.harmless_press = None;
        cx.wake_in(0);
    }

    fn try_apply(&mut self, change: Change, cx: &mut Context) -> Result<(), SceneError> {
        let target = match change.kind {
            ChangeKind::Pop => cx.scenes.front(),
            _ => cx.scenes.position(&change.name),
        };
        match (change.kind, target) {
            (ChangeKind::Close | ChangeKind::Pop, Some(index)) => self.close(index, change.message, cx),
            (ChangeKind::Pop, None) => {}
            (ChangeKind::Close, None) => {
                // There is nothing to close, but a misspelt name is still an error.
                cx.scenes.factory(&change.name)?;
            }
            // Another scene has closed the caller in this same tick, so there is no place to take.
            (ChangeKind::Replace, _) if cx.scenes.position_of(change.caller).is_none() => {}
            (ChangeKind::Toggle, Some(index)) if cx.scenes.open[index].switches.visible => {
                let switches = &mut cx.scenes.open[index].switches;
                switches.visible = false;
                switches.updating = false;
            }
            (ChangeKind::Toggle | ChangeKind::Open | ChangeKind::Push, Some(index)) => {
                self.bring_to_front(index, change, cx);
            }
            _ => self.open_anew(change, cx)?,
        }
        Ok(())
    }

    /// Closes a scene, and passes `result` to its opener, or to the front scene if the opener has closed.
    fn close(&mut self, index: usize, result: Option<Message>, cx: &mut Context) {
        let closed = self.remove(index, cx);
        let receiver = match cx.scenes.position_of(closed.opener) {
            Some(opener) => cx.scenes.open.get_mut(opener),
            None => cx.scenes.open.last_mut(),
        };
        if let (Some(receiver), Some(result)) = (receiver, result) {
            receiver.results.push(result);
        }
    }

    fn bring_to_front(&mut self, index: usize, change: Change, cx: &mut Context) {
        self.swap_out(cx);
        let open = &mut cx.scenes.open[index];
        if change.kind == ChangeKind::Push {
            open.switches = Switches::PUSHED;
        }
        open.switches.visible = true;
        open.switches.updating = true;
        if change.message.is_some() {
            open.data = change.message;
        }
        self.running[index..].rotate_left(1);
        cx.scenes.open[index..].rotate_left(1);
    }

    fn open_anew(&mut self, change: Change, cx: &mut Context) -> Result<(), SceneError> {
        let factory = cx.scenes.factory(&change.name)?;
        let replaced = self.make_room(&change, cx);
        let pauses_others = matches!(change.kind, ChangeKind::Push | ChangeKind::Toggle);
        let mut open = OpenScene {
            id: self.next_id(),
            name: change.name,
            switches: if pauses_others { Switches::PUSHED } else { Switches::OPEN },
            opener: change.caller,
            data: change.message,
            results: Results::default(),
        };
        if let Some(index) = replaced {
            let old = self.remove(index, cx);
            open.switches = old.switches;
            open.opener = old.opener;
            if change.kind == ChangeKind::Restart && open.data.is_none() {
                open.data = old.data;
            }
        }
        let index = replaced.unwrap_or(self.running.len());
        self.start(index, open, factory(), cx);
        Ok(())
    }

    /// Closes the scenes that `change` removes. If the new scene replaces one, returns the index of that scene, which is left
    /// open.
    fn make_room(&mut self, change: &Change, cx: &mut Context) -> Option<usize> {
        match change.kind {
            ChangeKind::Switch => {
                self.close_all(cx);
                None
            }
            ChangeKind::GoHome => {
                self.close_all(cx);
                cx.input.unbind_all();
                #[cfg(feature = "serde")]
                cx.host.saves.bindings_folder.take();
                #[cfg(feature = "sound")]
                cx.reset_sound();
                cx.host.reloader.end_game();
                cx.services = Services::default();
                cx.theme = Theme::default();
                cx.sprite_glyphs = GlyphMode::default();
                None
            }
            ChangeKind::Restart => cx.scenes.position(&change.name),
            ChangeKind::Replace => {
                // Only one scene of each name may be open.
                if let Some(namesake) = cx.scenes.position(&change.name)
                    && cx.scenes.open[namesake].id != change.caller
                {
                    self.remove(namesake, cx);
                }
                cx.scenes.position_of(change.caller)
            }
            _ => None,
        }
    }

    fn next_id(&mut self) -> SceneId {
        self.opened_count += 1;
        SceneId(self.opened_count)
    }

    fn start(&mut self, index: usize, open: OpenScene, scene: Box<dyn Scene>, cx: &mut Context) {
        self.swap_out(cx);
        let screen = Surface::new(self.size);
        let running = RunningScene {
            scene,
            gui: Gui::default(),
            cleared: screen.revision(),
            state: SceneState { screen, time: cx.clock, ..SceneState::default() },
            update_cursor: EventCursor::default(),
            stage_cursor: EventCursor::default(),
            last_update: None,
            has_started: false,
            is_resized: false,
            has_ui: true,
        };
        self.running.insert(index, running);
        cx.scenes.open.insert(index, open);
        self.swap_in(index, cx);

        // An earlier failure is set aside, to tell whether this `start` fails.
        let earlier_failure = cx.flow.failure.take();
        self.running[index].scene.start(cx);
        #[cfg(feature = "sound")]
        cx.place_sounds();
        self.running[index].has_started = cx.flow.failure.is_none();
        if earlier_failure.is_some() {
            cx.flow.failure = earlier_failure;
        }
    }

    pub(crate) fn autosave(&mut self, cx: &mut Context) {
        cx.input.set_muted(true);
        for index in (0..self.running.len()).rev() {
            if self.running[index].has_started {
                self.swap_in(index, cx);
                log_if_unsaved(self.running[index].scene.autosave(cx));
            }
        }
        #[cfg(all(feature = "sound", feature = "serde"))]
        cx.save_volumes();
        self.return_to_front(cx);
    }

    /// Calls a scene's `autosave` and `end`, and returns the result of `autosave`.
    fn end(&mut self, index: usize, cx: &mut Context) -> Result<()> {
        self.swap_in(index, cx);
        let running = &mut self.running[index];
        if !running.has_started {
            return Ok(());
        }
        let saved = running.scene.autosave(cx);
        running.scene.end(cx);
        #[cfg(feature = "sound")]
        cx.place_sounds();
        saved
    }

    fn remove(&mut self, index: usize, cx: &mut Context) -> OpenScene {
        log_if_unsaved(self.end(index, cx));
        self.swap_out(cx);
        self.running.remove(index);
        cx.scenes.open.remove(index)
    }

    fn close_all(&mut self, cx: &mut Context) {
        for index in (0..self.running.len()).rev() {
            self.remove(index, cx);
        }
    }

    /// Ends each scene, but leaves them all open, so that their state can still be read.
    pub(crate) fn finish(&mut self, cx: &mut Context) {
        for index in (0..self.running.len()).rev() {
            let saved = self.end(index, cx);
            cx.fail_on_error(saved);
        }
        #[cfg(all(feature = "sound", feature = "serde"))]
        cx.save_volumes();
        self.return_to_front(cx);
    }
}

/// Drops the pops that a scene has asked for in this tick, if one of its pops is among the `waiting_count` older changes.
///
/// A scene's first update comes after the tick's changes, so a pop that it asks for then waits until it has been updated again.
/// If it asks again, the second pop would close the scene beneath it.
pub(super) fn drop_repeated_pops(queue: &mut Vec<Change>, waiting_count: usize) {
    let mut new_changes = queue.split_off(waiting_count.min(queue.len()));
    for waiting in queue.iter() {
        if waiting.kind == ChangeKind::Pop {
            new_changes.retain(|new| new.kind != ChangeKind::Pop || new.caller != waiting.caller);
        }
    }
    queue.append(&mut new_changes);
}

/// Logs a failed save. The game carries on, since a later save may succeed.
fn log_if_unsaved(saved: Result<()>) {
    if let Err(error) = saved {
        log::error!(target: "runegrid", "not saved: {error}");
    }
}
