//! Giving each open scene its turn.

mod changes;
mod reload;
mod route;

use std::panic::Location;

use runegrid_core::{Revision, Size, mistakes};
use runegrid_ecs::EventCursor;
use runegrid_ui::{Gui, OfferedEvent};

use crate::context::scenes::{Activity, Scene};
use crate::context::stage::{self, Stage};
use crate::context::{Context, SceneState, script, systems};
use crate::present::{Presenter, SceneView};
use crate::strokes::Opener;
use crate::time::Time;
use crate::{entities, gui};
use changes::{RunningTransition, drop_repeated_pops};

/// The parts of an open scene that its own code cannot reach through `cx.scenes`.
struct RunningScene {
    scene: Box<dyn Scene>,
    gui: Gui,
    /// The scene's fields of the context. While they are swapped in, this holds placeholders.
    state: SceneState,
    /// How far its `update` has read the events.
    update_cursor: EventCursor,
    /// How far its behaviours and scripts have read the events.
    stage_cursor: EventCursor,
    /// The revision of its screen just after the screen was last cleared.
    cleared: Revision,
    /// The game's tick at its last update.
    last_update: Option<u64>,
    /// Whether its `start` succeeded. If not, the scene gets no other call: `update` might panic on what was never loaded, and
    /// hide the true error, and `autosave` might write an empty state over a good save.
    has_started: bool,
    /// Whether the screen has changed size since its last update.
    is_resized: bool,
    /// Whether it has a `ui` of its own, even one that shows nothing just now.
    has_ui: bool,
}

/// The most columns or rows that a game's screen has.
pub(crate) const MAX_SIDE: i32 = 1024;

fn screen_size(size: Size) -> Size {
    Size::new(size.width.clamp(1, MAX_SIDE), size.height.clamp(1, MAX_SIDE))
}

#[derive(Default)]
pub(crate) struct Director {
    /// In the same order as `cx.scenes.open`.
    running: Vec<RunningScene>,
    /// The index of the scene whose fields are in the context.
    swapped_in: Option<usize>,
    size: Size,
    /// How many scenes have been opened so far.
    opened_count: u64,
    transition: Option<RunningTransition>,
    /// The events that are being offered.
    events: Vec<OfferedEvent>,
    /// The last press, if it reached the game and did not change the scenes.
    harmless_press: Option<Opener>,
    /// Whether the last tick left events for a later one.
    has_typed_ahead: bool,
    /// Whether each scene that updated in the last tick is waiting for input.
    is_waiting: bool,
    /// Each scene's activity in this tick. It is fixed when the tick starts, so a scene that is resumed during the tick runs
    /// only at the end.
    activities: Vec<Activity>,
}

impl Director {
    pub(crate) fn new(size: Size) -> Self {
        Self { size: screen_size(size), ..Self::default() }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn begin(&mut self, scene: Box<dyn Scene>, cx: &mut Context) {
        cx.screen.resize(self.size);
        self.open_first(scene, cx);
        self.change_scenes(cx);
        self.return_to_front(cx);
    }

    /// Whether the game does nothing but wait for input, so that ticks mean nothing to it.
    pub(crate) fn is_waiting(&self) -> bool {
        self.is_waiting && self.transition.is_none()
    }

    fn resize(&mut self, size: Size, cx: &mut Context) {
        let size = screen_size(size);
        if size == self.size {
            return;
        }
        self.swap_out(cx);
        self.size = size;
        cx.screen.resize(size);
        for running in &mut self.running {
            let was_blank = running.state.screen.revision() == running.cleared;
            running.state.screen.resize(size);
            if was_blank {
                running.cleared = running.state.screen.revision();
            }
            running.is_resized = true;
        }
    }

    /// Puts the fields of the scene at `index` in the context.
    fn swap_in(&mut self, index: usize, cx: &mut Context) {
        if self.swapped_in != Some(index) {
            self.swap_out(cx);
            cx.swap_scene(&mut self.running[index].state);
            cx.scenes.current = cx.scenes.open[index].id;
            #[cfg(feature = "sound")]
            cx.sound.enter_scene(cx.scenes.current);
            self.swapped_in = Some(index);
        }
        cx.stage.screen_cell = cx.abilities.cell_size;
    }

    /// Moves the current scene's fields out of the context again. This must come before the scenes are reordered.
    fn swap_out(&mut self, cx: &mut Context) {
        if let Some(index) = self.swapped_in.take() {
            cx.check_lookups();
            cx.swap_scene(&mut self.running[index].state);
        }
    }

    /// Swaps in the front scene and unmutes the input, which is how the context is left between ticks.
    fn return_to_front(&mut self, cx: &mut Context) {
        match cx.scenes.front() {
            Some(index) => self.swap_in(index, cx),
            None => self.swap_out(cx),
        }
        cx.input.set_muted(false);
    }

    /// The second half of a tick: the scenes update, and the changes that they ask for are made.
    pub(crate) fn update(&mut self, cx: &mut Context) {
        let waiting_count = cx.scenes.queue.len();
        self.is_waiting = true;
        for index in 0..self.activities.len() {
            let activity = self.activities[index];
            if activity != Activity::Paused {
                self.update_scene(index, activity, cx);
            }
        }
        drop_repeated_pops(&mut cx.scenes.queue, waiting_count);
        self.advance_transition(cx);
        self.change_scenes(cx);
        if !self.is_frozen() {
            self.update_new_and_resumed(cx);
        }
        self.fit_paused_scenes(cx);
        if self.transition.is_some() || !cx.scenes.queue.is_empty() {
            cx.wake_in(0);
        }
        self.return_to_front(cx);
    }

    /// Updates each scene that has just opened or resumed, which would otherwise show a blank or stale frame.
    fn update_new_and_resumed(&mut self, cx: &mut Context) {
        for index in 0..self.running.len() {
            let RunningScene { last_update, has_started, .. } = self.running[index];
            let is_new = last_update.is_none() && cx.scenes.open[index].switches.updating;
            let is_resumed = last_update.is_some_and(|tick| tick != cx.clock.tick)
                && cx.scenes.activity(index) != Activity::Paused;
            if has_started && (is_new || is_resumed) {
                self.swap_in(index, cx);
                cx.time = if is_new { Time { passed: 0.0, ..cx.time } } else { cx.time.resumed() };
                self.running[index].advance_time(cx);
                self.update_scene(index, Activity::RunsWithoutInput, cx);
            }
        }
    }

    fn update_scene(&mut self, index: usize, activity: Activity, cx: &mut Context) {
        self.swap_in(index, cx);
        cx.input.set_muted(activity != Activity::RunsWithInput);
        cx.flow.waits = false;
        cx.flow.has_no_update = false;
        cx.flow.has_no_ui = false;
        cx.input.notes_questions = cx.scenes.activity(index) == Activity::RunsWithInput;
        let running = &mut self.running[index];
        running.last_update = Some(cx.clock.tick);
        running.is_resized = false;

        cx.commands.run_on(&mut cx.world);
        cx.events.begin_turn(&mut running.update_cursor);
        running.scene.update(cx);
        systems::run_update(cx);

        cx.events.begin_turn(&mut running.stage_cursor);
        stage::update(cx);
        let until_script = script::run(cx);
        cx.commands.run_on(&mut cx.world);
        let has_unread_events = cx.events.end_tick();
        gui::show(&mut running.gui, &mut *running.scene, cx.scenes.activity(index), cx);
        running.has_ui = !cx.flow.has_no_ui;
        cx.input.notes_questions = false;
        let has_zone_changes = entities::update_zones(&mut cx.world);

        #[cfg(feature = "sound")]
        cx.place_sounds();
        cx.scenes.open[index].results.end_turn();
        cx.screen.report_lost_effect("cx.screen");
        cx.check_lookups();

        let waits = running.waits(cx);
        self.is_waiting &= waits;
        if has_unread_events || has_zone_changes || !waits {
            cx.wake_in(0);
        } else {
            let until_entity = entities::next_change(&mut cx.world, &cx.replacements);
            let until_node = cx.stage.next_change();
            let until_effect = cx.screen.next_effect_change();
            cx.wake_in(until_script.min(until_entity).min(until_node).min(until_effect));
        }
    }

    /// Adapts to the new screen size each visible scene that has had no update since the resize.
    fn fit_paused_scenes(&mut self, cx: &mut Context) {
        for index in 0..self.running.len() {
            let running = &self.running[index];
            if running.is_resized && running.has_started && cx.scenes.open[index].switches.visible {
                self.fit_paused_scene(index, cx);
            }
        }
    }

    fn fit_paused_scene(&mut self, index: usize, cx: &mut Context) {
        self.swap_in(index, cx);
        cx.input.set_muted(true);
        let running = &mut self.running[index];
        running.is_resized = false;

        // The systems get a blank screen, as in a tick. If they paint nothing, the old one is put back.
        let has_painted = cx.screen.revision() != running.cleared;
        let old_screen = has_painted.then(|| cx.screen.clone());
        cx.screen.clear();
        running.cleared = cx.screen.revision();

        let time = cx.time;
        cx.time = Time { delta: 0.0, passed: 0.0, ..time };
        systems::run_paused_resize(cx);
        gui::show(&mut running.gui, &mut *running.scene, Activity::Paused, cx);
        cx.time = time;

        if let Some(old_screen) = old_screen
            && cx.screen.revision() == running.cleared
        {
            cx.screen = old_screen;
            if !self.is_frozen() {
                report_stale_screen(cx);
            }
        }
    }

    /// The GUIs that get input, front first, each with its scene's stage.
    pub(crate) fn guis<'a>(&'a mut self, cx: &'a Context) -> Vec<(&'a mut Gui, &'a Stage)> {
        let mut guis = Vec::new();
        for (index, running) in self.running.iter_mut().enumerate().rev() {
            if cx.scenes.activity(index) == Activity::RunsWithInput && cx.scenes.open[index].switches.visible
            {
                let stage = if self.swapped_in == Some(index) { &cx.stage } else { &running.state.stage };
                guis.push((&mut running.gui, stage));
            }
        }
        guis
    }

    /// Draws the visible scenes. `fraction` is how much of the next tick has passed, or `None` if the game is asleep.
    pub(crate) fn draw(&mut self, presenter: &mut Presenter, fraction: Option<f32>, cx: &mut Context) {
        for index in 0..self.running.len() {
            if !cx.scenes.open[index].switches.visible || !self.running[index].has_started {
                continue;
            }
            self.swap_in(index, cx);
            let running = &self.running[index];
            let stands_still = self.is_frozen() || cx.scenes.activity(index) == Activity::Paused;
            let view = SceneView {
                scene: &*running.scene,
                gui: &running.gui,
                has_painted_screen: cx.screen.revision() != running.cleared,
                fraction: if stands_still { None } else { fraction },
            };
            presenter.add_scene(&view, cx);
            cx.check_lookups();
        }
        if let Some(transition) = &self.transition {
            presenter.add_transition(|canvas| transition.paint(canvas));
        }
        let errors = cx.host.reloader.errors(cx);
        if !errors.is_empty() {
            presenter.add_reload_errors(|canvas| reload::paint_errors(&errors, canvas));
        }
    }
}

impl RunningScene {
    /// Advances the scene's effects and animations. This comes first in a tick, so that an animation that starts in the tick is
    /// shown from its first frame. The scene must be swapped in.
    fn advance_time(&mut self, cx: &mut Context) {
        let seconds = cx.time.passed;
        if cx.screen.revision() != self.cleared {
            cx.screen.clear();
        }
        cx.screen.advance_effects(seconds);
        self.cleared = cx.screen.revision();
        cx.stage.advance(seconds);
        entities::advance(&mut cx.world, seconds);
    }

    /// Whether the scene, which has just updated, has nothing to do until there is input.
    fn waits(&self, cx: &Context) -> bool {
        let has_logic = !cx.flow.has_no_update || cx.systems.update.iter().next().is_some();
        cx.flow.waits || (self.gui.is_shown() && !has_logic)
    }
}

fn report_stale_screen(cx: &Context) {
    let name = cx.scenes.current();
    let mistake = format_args!(
        "the scene \"{name}\" is paused, so what it painted on cx.screen stays as it was for the old size. Paint that in `draw`"
    );
    mistakes::report(cx.scenes.last_push.unwrap_or(Location::caller()), mistake);
}
