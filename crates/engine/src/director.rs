//! Giving each open scene its turn, and carrying out the changes that they ask for.

use std::mem::take;

use runegrid_core::{Event, Revision, Size, Surface};
use runegrid_ecs::{Reader, run_systems};
use runegrid_ui::Gui;

use crate::context::scenes::{Change, Open, Scene, SceneError, Scenes, Switches, Transition, Verb};
use crate::context::script;
use crate::context::stage::{self, Stage};
use crate::context::{Context, SceneState};
use crate::error::Result;
use crate::present::Presenter;
use crate::time::{SLACK, Time};
use crate::{entities, gui};

/// Scenes that open each other as they start get this many rounds in one tick, so that a circle cannot hang it.
const MAX_ROUNDS: usize = 16;

/// An open scene.
struct Running {
    scene: Box<dyn Scene>,
    gui: Gui,
    /// Its own fields of the context. While those are lent, spare ones lie here.
    state: SceneState,
    /// How far its `update` has read the events, and its behaviours and scripts.
    readers: [Reader; 2],
    /// When its screen was last cleared.
    cleared: Revision,
    /// The game's tick at its last update.
    updated: Option<u64>,
    /// Whether its `start` went well. If not it gets no `autosave` or `end`, which might save its emptiness over a good save.
    has_started: bool,
}

struct Curtain {
    transition: Transition,
    seconds: f64,
    /// What happens once the screen is covered.
    changes: Vec<Change>,
}

#[derive(Default)]
pub(crate) struct Director {
    /// In step with [`Scenes::open`].
    running: Vec<Running>,
    /// The scene whose parts are in the context.
    lent: Option<usize>,
    size: Size,
    opened: u64,
    curtain: Option<Curtain>,
    /// This tick's events, each with whether it has been taken.
    events: Vec<(Event, bool)>,
    /// For each scene, whether it runs in this tick and whether it gets input.
    activities: Vec<(bool, bool)>,
}

impl Director {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn begin(&mut self, scene: Box<dyn Scene>, cx: &mut Context) {
        cx.screen.resize(self.size);
        let open = Open {
            id: 0,
            name: Scenes::FIRST.to_owned(),
            switches: Switches::OPEN,
            opener: 0,
            data: None,
            results: Vec::new(),
        };
        self.insert(0, open, scene, cx);
        self.change_scenes(cx);
        self.rest(cx);
    }

    pub(crate) fn resize(&mut self, size: Size, cx: &mut Context) {
        self.lend(None, cx);
        self.size = size;
        cx.screen.resize(size);
        for running in &mut self.running {
            running.state.screen.resize(size);
        }
    }

    fn lend(&mut self, wanted: Option<usize>, cx: &mut Context) {
        if self.lent != wanted {
            for index in [std::mem::replace(&mut self.lent, wanted), wanted].into_iter().flatten() {
                cx.swap_scene(&mut self.running[index].state);
                cx.scenes.current = cx.scenes.open[index].id;
            }
        }
        cx.stage.screen_cell = cx.abilities.cell_size;
    }

    /// Between ticks the context is that of the front scene, with its input to be seen.
    fn rest(&mut self, cx: &mut Context) {
        self.lend(cx.scenes.open.iter().rposition(|open| open.switches.visible), cx);
        cx.input.muted = false;
    }

    /// The first half of a tick: time passes, and the GUIs and the stages are offered the events.
    pub(crate) fn route(&mut self, events: &mut Vec<Event>, cx: &mut Context) {
        cx.input.begin_tick(cx.clock.tick, events);
        self.events.extend(events.drain(..).map(|event| (event, false)));

        // A scene that is set going during the tick waits for its end.
        self.activities.clear();
        if !self.is_frozen() {
            self.activities.extend((0..self.running.len()).map(|index| cx.scenes.activity(index)));
        }
        for index in (0..self.activities.len()).rev() {
            let (runs, hears) = self.activities[index];
            if runs {
                self.lend(Some(index), cx);
                cx.time = cx.time.later(cx.clock.tick - cx.clock.previous);
                self.prepare(index, cx);
                cx.input.muted = !hears;
                let Running { gui, scene, .. } = &mut self.running[index];
                gui::route(gui, &mut **scene, if hears { &mut self.events } else { &mut [] }, cx);
                stage::route(if hears { &mut self.events } else { &mut [] }, cx);
            }
        }
        let is_input = |(event, _): &(Event, bool)| !matches!(event, Event::Wake | Event::Autosave);
        cx.input.feed(self.events.drain(..).filter(is_input));
    }

    /// The second half: the scenes update, and the changes that they ask for are made.
    pub(crate) fn update(&mut self, cx: &mut Context) {
        for index in 0..self.activities.len() {
            let (runs, hears) = self.activities[index];
            if runs {
                self.update_scene(index, hears, cx);
            }
        }
        self.move_curtain(cx);
        self.change_scenes(cx);
        if !self.is_frozen() {
            self.update_newcomers(cx);
        }
        if self.curtain.is_some() || !cx.scenes.queue.is_empty() {
            cx.wake_in(0);
        }
        self.rest(cx);
    }

    /// A scene that has just opened or come back updates at once, or it would show a blank or stale frame.
    fn update_newcomers(&mut self, cx: &mut Context) {
        for index in 0..self.running.len() {
            match self.running[index].updated {
                None if cx.scenes.open[index].switches.updating => {
                    self.lend(Some(index), cx);
                    cx.time = Time { passed: 0.0, ..cx.time };
                }
                Some(tick) if tick != cx.clock.tick && cx.scenes.activity(index).0 => {
                    self.lend(Some(index), cx);
                    cx.time = cx.time.resumed();
                }
                _ => continue,
            }
            self.prepare(index, cx);
            self.update_scene(index, false, cx);
        }
    }

    /// Lets time pass for what moves by itself in the scene that is lent. It comes first, so that what a tick starts is shown
    /// from its start.
    fn prepare(&mut self, index: usize, cx: &mut Context) {
        let (cleared, seconds) = (&mut self.running[index].cleared, cx.time.passed);
        if cx.screen.revision() != *cleared {
            cx.screen.clear();
        }
        cx.screen.advance_effects(seconds);
        *cleared = cx.screen.revision();
        cx.stage.advance(seconds);
        entities::advance(&mut cx.world, seconds);
    }

    fn update_scene(&mut self, index: usize, hears: bool, cx: &mut Context) {
        self.lend(Some(index), cx);
        cx.input.muted = !hears;
        cx.flow.waits = false;
        cx.flow.has_no_update = false;
        self.running[index].updated = Some(cx.clock.tick);
        cx.commands.run_on(&mut cx.world);
        cx.events.turn(&mut self.running[index].readers[0]);
        self.running[index].scene.update(cx);
        run_systems(cx, |cx| (&mut cx.systems.update, &mut cx.world, &mut cx.commands, &mut cx.events));
        cx.events.turn(&mut self.running[index].readers[1]);
        stage::update(cx);
        let (scripts, Running { gui, scene, .. }) = (script::run(cx), &mut self.running[index]);
        cx.commands.run_on(&mut cx.world);
        let unread = if cx.events.end_tick() { 0.0 } else { f64::INFINITY };
        gui::show(gui, &mut **scene, cx.scenes.activity(index).1, cx);
        let busy = if cx.flow.waits
            || (cx.flow.has_no_update && gui.is_shown() && cx.systems.update.iter().next().is_none())
        {
            f64::INFINITY
        } else {
            0.0
        };
        let needs = [
            scripts,
            unread,
            entities::settle(&mut cx.world),
            cx.stage.next_change(),
            cx.screen.next_effect_change(),
        ];
        cx.wake_in(needs.into_iter().fold(busy, f64::min));
    }

    fn is_frozen(&self) -> bool {
        self.curtain.as_ref().is_some_and(|curtain| !curtain.changes.is_empty())
    }

    fn move_curtain(&mut self, cx: &mut Context) {
        let Some(curtain) = &mut self.curtain else { return };
        let length = f64::from(curtain.transition.seconds);
        curtain.seconds += f64::from(cx.time.delta);
        if !curtain.changes.is_empty() && curtain.seconds + SLACK >= length / 2.0 {
            curtain.seconds = length / 2.0;
            take(&mut curtain.changes).into_iter().for_each(|change| self.apply(change, cx));
        } else if curtain.seconds + SLACK >= length {
            self.curtain = None;
        }
    }

    fn change_scenes(&mut self, cx: &mut Context) {
        for _ in 0..MAX_ROUNDS {
            if cx.scenes.queue.is_empty() || self.is_frozen() {
                break;
            }
            let changes = take(&mut cx.scenes.queue);
            match changes
                .iter()
                .find_map(|change| change.transition)
                .filter(|transition| transition.seconds > 0.0)
            {
                Some(transition) => self.curtain = Some(Curtain { transition, seconds: 0.0, changes }),
                None => changes.into_iter().for_each(|change| self.apply(change, cx)),
            }
        }
        let is_alive = |open: &Open| open.switches.visible || open.switches.updating;
        if !cx.scenes.open.iter().any(is_alive) && cx.scenes.queue.is_empty() && !self.is_frozen() {
            cx.quit();
        }
    }

    fn apply(&mut self, change: Change, cx: &mut Context) {
        // The press that asked for the change is not for the scenes that start.
        cx.input.muted = true;
        if let Err(error) = self.try_apply(change, cx) {
            cx.fail(error);
        }
        cx.input.release_guesses();
        cx.wake_in(0);
    }

    fn try_apply(
        &mut self,
        Change { verb, name, asker, value, is_homecoming, .. }: Change,
        cx: &mut Context,
    ) -> Result<(), SceneError> {
        let found = match verb {
            Verb::Pop => cx.scenes.open.iter().rposition(|open| open.switches.visible),
            _ => cx.scenes.position(&name),
        };
        match (verb, found) {
            (Verb::Close | Verb::Pop, Some(index)) => {
                let opener = self.remove(index, cx).opener;
                if let Some(index) = cx.scenes.position_of(opener).or(cx.scenes.open.len().checked_sub(1)) {
                    cx.scenes.open[index].results.extend(value);
                }
            }
            (Verb::Pop, None) => {}
            // Another scene has closed the caller in this same tick, so there is no place to take.
            (Verb::Replace, _) if cx.scenes.position_of(asker).is_none() => {}
            (Verb::Close, None) => _ = cx.scenes.factory(&name)?,
            (Verb::Toggle, Some(index)) if cx.scenes.open[index].switches.visible => {
                let switches = &mut cx.scenes.open[index].switches;
                (switches.visible, switches.updating) = (false, false);
            }
            (Verb::Toggle | Verb::Open | Verb::Push, Some(index)) => {
                self.lend(None, cx);
                let open = &mut cx.scenes.open[index];
                let switches = if verb == Verb::Push { Switches::PUSHED } else { open.switches };
                open.switches = Switches { visible: true, updating: true, ..switches };
                open.data = value.or(open.data.take());
                self.running[index..].rotate_left(1);
                cx.scenes.open[index..].rotate_left(1);
            }
            _ => {
                let factory = cx.scenes.factory(&name)?;
                let switches =
                    if matches!(verb, Verb::Push | Verb::Toggle) { Switches::PUSHED } else { Switches::OPEN };
                let mut open =
                    Open { id: 0, name, switches, opener: asker, data: value, results: Vec::new() };
                let index = self.make_room(verb, found, &mut open, cx);
                if is_homecoming {
                    cx.input.unbind_all();
                    (cx.services, cx.theme, cx.sprite_glyphs) = Default::default();
                }
                self.insert(index, open, factory(), cx);
            }
        }
        Ok(())
    }

    /// Closes what must go for `open`, whose namesake is at `found`, and gives the place that it takes.
    fn make_room(&mut self, verb: Verb, found: Option<usize>, open: &mut Open, cx: &mut Context) -> usize {
        if verb == Verb::Switch {
            self.close_all(cx);
        }
        let replaced = match verb {
            Verb::Restart => found,
            Verb::Replace => {
                if let Some(namesake) = found.filter(|&index| cx.scenes.open[index].id != open.opener) {
                    self.remove(namesake, cx);
                }
                cx.scenes.position_of(open.opener)
            }
            _ => None,
        };
        let Some(index) = replaced else { return self.running.len() };
        let old = self.remove(index, cx);
        (open.switches, open.opener) = (old.switches, old.opener);
        open.data = open.data.take().or(old.data.filter(|_| verb == Verb::Restart));
        index
    }

    fn insert(&mut self, index: usize, open: Open, scene: Box<dyn Scene>, cx: &mut Context) {
        self.lend(None, cx);
        self.opened += 1;
        let screen = Surface::new(self.size);
        let running = Running {
            scene,
            gui: Gui::default(),
            cleared: screen.revision(),
            state: SceneState { screen, time: cx.clock, ..SceneState::default() },
            readers: Default::default(),
            updated: None,
            has_started: false,
        };
        self.running.insert(index, running);
        cx.scenes.open.insert(index, Open { id: self.opened, ..open });
        self.lend(Some(index), cx);
        let earlier = cx.flow.failure.take();
        self.running[index].scene.start(cx);
        self.running[index].has_started = cx.flow.failure.is_none();
        cx.flow.failure = earlier.or(cx.flow.failure.take());
    }

    pub(crate) fn autosave(&mut self, cx: &mut Context) {
        cx.input.muted = true;
        for index in (0..self.running.len()).rev() {
            if self.running[index].has_started {
                self.lend(Some(index), cx);
                log_unsaved(self.running[index].scene.autosave(cx));
            }
        }
        self.rest(cx);
    }

    /// Has a scene save and tidy up, and gives how the saving went.
    fn end(&mut self, index: usize, cx: &mut Context) -> Result<()> {
        self.lend(Some(index), cx);
        let running = &mut self.running[index];
        if !running.has_started {
            return Ok(());
        }
        let saved = running.scene.autosave(cx);
        running.scene.end(cx);
        saved
    }

    fn remove(&mut self, index: usize, cx: &mut Context) -> Open {
        log_unsaved(self.end(index, cx));
        self.lend(None, cx);
        self.running.remove(index);
        cx.scenes.open.remove(index)
    }

    fn close_all(&mut self, cx: &mut Context) {
        for index in (0..self.running.len()).rev() {
            self.remove(index, cx);
        }
    }

    /// Ends each scene, and leaves them there to be looked at.
    pub(crate) fn finish(&mut self, cx: &mut Context) {
        for index in (0..self.running.len()).rev() {
            if let Err(error) = self.end(index, cx) {
                cx.fail(error);
            }
        }
        self.rest(cx);
    }

    /// The GUIs that get input, front first, each with its scene's stage.
    pub(crate) fn guis<'a>(&'a mut self, cx: &'a Context) -> impl Iterator<Item = (&'a mut Gui, &'a Stage)> {
        let (lent, scenes) = (self.lent, self.running.iter_mut().enumerate().rev());
        let heard = scenes
            .filter(|(index, _)| cx.scenes.activity(*index).1 && cx.scenes.open[*index].switches.visible);
        heard.map(move |(index, running)| {
            (&mut running.gui, if lent == Some(index) { &cx.stage } else { &running.state.stage })
        })
    }

    pub(crate) fn draw(&mut self, presenter: &mut Presenter, cx: &mut Context) {
        for index in 0..self.running.len() {
            if cx.scenes.open[index].switches.visible {
                self.lend(Some(index), cx);
                let running = &self.running[index];
                presenter.add_scene(
                    &*running.scene,
                    &running.gui,
                    cx,
                    cx.screen.revision() != running.cleared,
                );
            }
        }
        if let Some(Curtain { transition, seconds, .. }) = self.curtain {
            presenter.add_overlay(0, |canvas| transition.paint(canvas, seconds as f32 / transition.seconds));
        }
    }
}

/// A game that goes on may yet save later, so this is no reason to end it.
fn log_unsaved(saved: Result<()>) {
    if let Err(error) = saved {
        log::error!(target: "runegrid", "not saved: {error}");
    }
}
