//! One running game, and all that crosses between it and its host.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

use runegrid_core::{Abilities, Event, Size, Waker};
use runegrid_raster::Frame;
#[cfg(target_family = "wasm")]
use web_time::Instant;

use crate::autosave::AutosaveTimer;
use crate::context::Context;
use crate::context::scenes::Scene;
use crate::context::stage::Stage;
use crate::device::{Device, Devices};
use crate::director::{self, Director};
use crate::error::Failure;
use crate::handle::GameHandle;
use crate::inspector::{Gauge, Inspector};
use crate::intake::Intake;
use crate::present::Presenter;
use crate::recorded_storage::{RecordedStorage, storage_of};
use crate::replay::{Recorder, Replay};
use crate::request::Request;
use crate::setup::Setup;
use crate::strokes::EventQueue;
use crate::time::{TICK, duration_of};

/// After a stall the game runs this many ticks and forgets the rest, so that it does not lurch ahead.
const MAX_TICKS_A_STEP: u32 = 5;
/// A game that only waits for input runs up to this many more ticks in a step, so that keys which came at once are not late.
const MAX_TICKS_FOR_KEYS: u32 = 32;
/// How often a game that smooths its motion is drawn between ticks. A window limits this to its display's rate.
const SMOOTH_FRAME_INTERVAL: Duration = Duration::from_micros(1_000_000 / 240);

/// A game, as a host drives it: [`step`](Self::step), [`take_requests`](Self::take_requests), [`draw`](Self::draw), and sleep
/// until [`wake`](Self::wake).
///
/// A game's author does not need this type: `runegrid::run` and a [`Harness`](crate::Harness) make their own. To put a game in
/// another program, use `RunOptions::embed`, which provides real saves and ends the game properly.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::{Game, TICK};
///
/// let mut game = Game::new(Context::wait, Setup::default());
/// game.step(TICK, [Event::Focus(true)]);
/// assert_eq!(game.draw().size, Size::new(80, 24));
/// assert_eq!(game.wake(), None);
/// ```
pub struct Game {
    director: Director,
    context: Context,
    handle: GameHandle,
    /// The number of the next tick.
    next_tick: u64,
    /// Time that has passed and is not yet a whole tick.
    lag: Duration,
    tick_limit: u64,
    is_finished: bool,
    fixed_size: bool,
    intake: Intake,
    queue: EventQueue,
    devices: Devices,
    autosave: Option<AutosaveTimer>,
    inspector: Option<Inspector>,
    /// The events of a replay that are still to come, each with its tick.
    playback: Option<VecDeque<(u64, Event)>>,
    presenter: Presenter,
}

impl Game {
    /// The most columns or rows that a game's screen has. A host with a larger screen shows the game in a corner.
    pub const MAX_SIDE: i32 = director::MAX_SIDE;

    /// A game that has started `scene`.
    pub fn new(scene: impl Scene, setup: Setup) -> Self {
        let mut game = Self::without_scene(setup);
        game.start(scene);
        game
    }

    /// A game that has not yet been [started](Self::start), for a caller that needs the [`handle`](Self::handle) before any of
    /// the game's code runs.
    pub fn without_scene(mut setup: Setup) -> Self {
        if let Some(replay) = &setup.replay {
            setup.seed = replay.seed;
            setup.size = replay.size;
            setup.abilities = replay.abilities;
            setup.storage = storage_of(replay);
            setup.tick_limit = setup.tick_limit.or(Some(replay.ticks));
            setup.autosave = false;
        }
        // What other threads and other computers do is not in a replay.
        if setup.record || setup.replay.is_some() {
            setup.threads = false;
            setup.network = false;
        }
        let Setup { seed, size, abilities, .. } = setup;
        let format = setup.replay.as_ref().map_or(Replay::FORMAT, |replay| replay.format);
        let empty_run =
            Replay { format, seed, size, abilities, ticks: 0, events: Vec::new(), saves: BTreeMap::new() };
        let recorder = setup.record.then(|| Recorder::new(empty_run));
        let handle = GameHandle::new(recorder);
        if setup.record {
            setup.storage = Rc::new(RecordedStorage { storage: setup.storage, handle: handle.clone() });
        }
        Self {
            director: Director::new(size),
            context: Context::new(&setup, handle.clone()),
            handle,
            next_tick: 0,
            lag: Duration::ZERO,
            tick_limit: setup.tick_limit.unwrap_or(u64::MAX),
            is_finished: false,
            fixed_size: setup.fixed_size,
            intake: Intake::default(),
            queue: EventQueue::default(),
            devices: Devices::default(),
            autosave: setup.autosave.then(AutosaveTimer::default),
            inspector: setup.inspector.then(Inspector::default),
            playback: setup.replay.map(|replay| replay.events.into()),
            presenter: Presenter::default(),
        }
    }

    /// Starts the first scene of a game that was made [`without_scene`](Self::without_scene).
    pub fn start(&mut self, scene: impl Scene) {
        let _call = self.handle.enter();
        self.context.measure_cells();
        self.director.begin(Box::new(scene), &mut self.context);
        self.wake_for_next_tick();
        self.presenter.take_settings(&self.context);
    }

    /// Plugs in a device, which is read in each step and is offered each request.
    pub fn attach(&mut self, device: impl Device + 'static) {
        self.devices.attach(device);
    }

    /// Advances the game by `elapsed`, and takes the `events` that came meanwhile. Returns whether there may be something new
    /// to draw.
    ///
    /// Events queue until a tick takes them, so each is seen once and in order. [`Event::Autosave`] is handled at once.
    pub fn step(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> bool {
        let _call = self.handle.enter();
        let size = self.size();
        let mut own_events = self.devices.read();
        if self.handle.take_wake() {
            own_events.push(Event::Wake);
        }
        let mut is_inspector_changed = false;
        let mut is_asked_to_save = false;
        for event in events.into_iter().chain(own_events) {
            if let Some(inspector) = &mut self.inspector
                && inspector.handle_event(&event, size)
            {
                is_inspector_changed = true;
            } else if self.playback.is_none() {
                match event {
                    Event::Resize(_) if self.fixed_size => {}
                    Event::Autosave => is_asked_to_save = true,
                    event => self.intake.admit(event, &mut self.queue),
                }
            }
        }

        let has_ticked = self.run_ticks(elapsed);
        if has_ticked {
            self.run_ticks_for_keys();
        }
        self.devices.offer(&self.context.output.requests);
        if let Some(mut recorder) = self.handle.recorder() {
            recorder.set_ticks(self.next_tick);
        }
        let is_save_due = self.autosave_tick().is_some_and(|tick| tick <= self.next_tick);
        if (is_asked_to_save || is_save_due) && !self.is_over() {
            self.save();
        }
        if has_ticked {
            self.presenter.take_settings(&self.context);
        }
        has_ticked || is_inspector_changed || self.draws_between_ticks()
    }

    /// Whether the last frame depended on the time since the tick, on a host that can show the difference.
    fn draws_between_ticks(&self) -> bool {
        let has_pixels = self.context.abilities.cell_size.is_some();
        has_pixels && self.presenter.uses_fraction() && self.idle_ticks() == 0
    }

    /// Returns whether any tick ran.
    fn run_ticks(&mut self, elapsed: Duration) -> bool {
        let passed = self.lag.saturating_add(elapsed).as_nanos();
        self.lag = Duration::from_nanos((passed % TICK.as_nanos()) as u64);
        let mut due = (passed / TICK.as_nanos()) as u64;
        let mut ran = 0;
        while due > 0 && ran < MAX_TICKS_A_STEP && !self.is_over() {
            if self.take_replayed_autosave() {
                self.save();
                continue;
            }
            // Queued events arrived at the end of the elapsed time, so the last tick that is due must run to take them.
            let may_sleep = if self.queue.is_empty() { due } else { due - 1 };
            let slept = self.idle_ticks().min(may_sleep);
            if slept > 0 {
                self.next_tick += slept;
                due -= slept;
            } else {
                self.timed(Gauge::Tick, Self::tick);
                due -= 1;
                ran += 1;
            }
        }
        ran > 0
    }

    /// Handles at once the keys that a waiting game has left for later ticks.
    fn run_ticks_for_keys(&mut self) {
        for _ in 0..MAX_TICKS_FOR_KEYS {
            if self.queue.is_empty()
                || !self.director.is_waiting()
                || self.playback.is_some()
                || self.is_over()
            {
                break;
            }
            self.timed(Gauge::Tick, Self::tick);
        }
    }

    /// Whether some events have come that no tick has taken yet.
    pub fn has_waiting_events(&self) -> bool {
        !self.queue.is_empty()
    }

    fn take_replayed_autosave(&mut self) -> bool {
        let Some(playback) = &mut self.playback else { return false };
        playback.pop_front_if(|(tick, event)| *tick <= self.next_tick && *event == Event::Autosave).is_some()
    }

    fn autosave_tick(&self) -> Option<u64> {
        self.autosave.as_ref()?.due()
    }

    fn save(&mut self) {
        if let Some(timer) = &mut self.autosave {
            timer.note_save();
        }
        if let Some(mut recorder) = self.handle.recorder() {
            recorder.note_autosave(self.next_tick);
        }
        self.director.autosave(&mut self.context);
    }

    /// Does `work`, and tells the inspector how long it took.
    fn timed(&mut self, gauge: Gauge, work: impl FnOnce(&mut Self)) {
        if self.inspector.is_none() {
            return work(self);
        }
        let start = Instant::now();
        work(self);
        if let Some(inspector) = &mut self.inspector {
            inspector.note_time(gauge, start.elapsed());
        }
    }

    /// Tells the inspector how many bytes the last frame took to send.
    pub fn note_sent(&mut self, bytes: usize) {
        if let Some(inspector) = &mut self.inspector {
            inspector.note(Gauge::Sent, bytes as f32);
        }
    }

    /// How many ticks may be slept through if no event comes.
    fn idle_ticks(&self) -> u64 {
        let mut next_needed = self.context.flow.wake_tick.min(self.tick_limit);
        if let Some((tick, _)) = self.playback.as_ref().and_then(VecDeque::front) {
            next_needed = next_needed.min(*tick);
        }
        if let Some(tick) = self.context.input.next_change() {
            next_needed = next_needed.min(tick);
        }
        if let Some(tick) = self.intake.next_repeat() {
            next_needed = next_needed.min(tick);
        }
        next_needed.saturating_sub(self.next_tick)
    }

    fn tick(&mut self) {
        let tick = self.next_tick;
        self.next_tick += 1;
        if let Some(playback) = &mut self.playback {
            while let Some((_, event)) = playback.pop_front_if(|(at, _)| *at <= tick) {
                self.queue.push(event);
            }
        }
        self.intake.repeat(tick, &mut self.queue);
        if let Some(mut recorder) = self.handle.recorder() {
            recorder.begin_tick(tick);
        }
        if let Some(timer) = &mut self.autosave {
            timer.note_tick(tick, self.queue.iter());
        }

        let cx = &mut self.context;
        cx.begin_tick(tick);
        self.director.route(&mut self.queue, cx);
        self.director.update(cx);
        cx.end_tick();
        #[cfg(feature = "sound")]
        cx.send_sounds(self.director.is_frozen());
        self.intake.touch.lay_out(cx, self.director.is_input_blocked());
    }

    /// Takes what the game has asked its host to do since the last call, oldest first.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.devices.hand_over(&mut self.context.output.requests)
    }

    /// Draws the game as it is now. A host that is still busy with the last frame does not call this.
    pub fn draw(&mut self) -> &Frame {
        let _call = self.handle.enter();
        self.presenter.is_inspected = self.inspector.as_ref().is_some_and(|inspector| inspector.is_open);
        let is_asleep = self.idle_ticks() > 0;
        let fraction = if is_asleep { None } else { Some(self.lag.div_duration_f32(TICK)) };
        self.timed(Gauge::Draw, |game| {
            game.context.measure_cells();
            game.presenter.begin(&game.context);
            game.director.draw(&mut game.presenter, fraction, &mut game.context);
        });
        if self.intake.touch.has_buttons() {
            self.presenter.add_touch_buttons(|canvas| self.intake.touch.paint(canvas));
        }
        if let Some(inspector) = &mut self.inspector
            && inspector.is_open
        {
            self.presenter.add_inspector(|canvas| inspector.paint(&self.context, canvas));
        }
        self.presenter.frame()
    }

    /// The frame that was drawn last. Its title, fonts and window settings are those of the last tick, drawn or not, so a
    /// host can open a window by them.
    pub fn frame(&self) -> &Frame {
        self.presenter.frame()
    }

    /// The size of the game's screen, in cells.
    pub fn size(&self) -> Size {
        self.director.size()
    }

    /// What the game has been told that its host can do.
    pub fn abilities(&self) -> Abilities {
        self.context.abilities
    }

    /// How many ticks the game has run or slept through.
    pub fn ticks(&self) -> u64 {
        self.next_tick
    }

    /// Whether the game wants Ctrl+`key` for text editing, so that a terminal must not act on it. This is true for Z while the
    /// player is editing, and for C while text is selected.
    pub fn claims_control_key(&self, key: char) -> bool {
        if self.playback.is_some() {
            return false;
        }
        let output = &self.context.output;
        match key {
            'z' => output.is_editing,
            'c' => output.has_selection,
            _ => false,
        }
    }

    pub(crate) fn guis(&mut self) -> impl Iterator<Item = (&mut runegrid_ui::Gui, &Stage)> {
        self.director.guis(&self.context).into_iter()
    }

    /// Whether the game's screen keeps its size whatever the host's does.
    pub fn has_fixed_size(&self) -> bool {
        self.fixed_size || self.playback.is_some()
    }

    /// How long the host may sleep before the next step, or `None` if it may sleep until there is input or its
    /// [waker](Self::set_host_waker) is called.
    pub fn wake(&self) -> Option<Duration> {
        let ticks = match (self.ticks_until_update(), self.ticks_until_autosave()) {
            (Some(update), Some(autosave)) => update.min(autosave),
            (update, autosave) => update.or(autosave)?,
        };
        let delay = duration_of(ticks).saturating_sub(self.lag);
        if self.draws_between_ticks() { Some(delay.min(SMOOTH_FRAME_INTERVAL)) } else { Some(delay) }
    }

    fn ticks_until_update(&self) -> Option<u64> {
        if !self.queue.is_empty() || self.handle.is_woken() {
            return Some(1);
        }
        let idle = self.idle_ticks();
        let sleeps_forever = idle >= u64::MAX - self.next_tick;
        if sleeps_forever { None } else { Some(idle + 1) }
    }

    fn ticks_until_autosave(&self) -> Option<u64> {
        Some(self.autosave_tick()?.saturating_sub(self.next_tick).max(1))
    }

    /// Sets the waker by which the game interrupts its host's sleep, from any thread. The host should then step it.
    pub fn set_host_waker(&mut self, waker: Waker) {
        self.handle.set_host_waker(waker);
    }

    /// A handle by which other threads can wake or stop the game.
    pub fn handle(&self) -> GameHandle {
        self.handle.clone()
    }

    /// Whether the game has quit, been [stopped](GameHandle::stop), or reached its tick limit.
    pub fn is_over(&self) -> bool {
        self.is_finished
            || self.context.flow.quit
            || self.next_tick >= self.tick_limit
            || self.handle.is_stopped()
    }

    /// Ends the game, and calls each scene's `autosave` and `end`.
    ///
    /// After a panic in the game's own code the scenes are left alone, since they may be half changed.
    ///
    /// # Errors
    ///
    /// The first error that the game [failed](Context::fail) with, or that a scene's last `autosave` returned.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.devices.detach_all();
        let was_finished = self.is_finished;
        self.is_finished = true;
        if !was_finished && !self.handle.has_panicked() {
            let _call = self.handle.enter();
            self.director.finish(&mut self.context);
        }
        // A panic cuts a scene's turn short of this check, which may explain the panic.
        self.context.check_lookups();
        match self.context.flow.failure.take() {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }

    /// The run so far, if [`Setup::record`] was set.
    pub fn recording(&self) -> Option<Replay> {
        self.handle.recording()
    }

    /// For a test: the state that the last tick left, with the front scene's fields. A host does not need this.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// For a test: the state that the next tick will find. Calling this wakes a waiting game.
    pub fn context_mut(&mut self) -> &mut Context {
        self.wake_for_next_tick();
        &mut self.context
    }

    pub(crate) fn wake_for_next_tick(&mut self) {
        self.context.flow.wake_tick = 0;
    }
}
