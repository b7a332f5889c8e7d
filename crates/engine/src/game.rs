//! One running game: the tick, and the frame that it leaves.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use hecs::World;
use runegrid_core::{
    Abilities, Assets, Event, Frame, MemoryStorage, Random, Size, Storage, Surface, WindowSettings,
};
use runegrid_ecs::Services;
use runegrid_raster::{Font, Fonts};
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;
#[cfg(target_family = "wasm")]
use web_time::Instant;

use crate::context::{Context, Failure, Requests};
use crate::director::Director;
use crate::folder::Folder;
use crate::input::Input;
use crate::inspector::{Gauge, Inspector};
use crate::present::Presenter;
use crate::replay::{Replay, Witnessed};
use crate::scenes::{Scene, Scenes};
use crate::script::Scripts;
use crate::stage::Stage;
use crate::time::{TICK, TICKS_PER_SECOND, Time, duration_of};

/// After a stall the game runs this many ticks and forgets the rest, so that it does not lurch ahead.
const MOST_TICKS_A_STEP: u32 = 5;

/// The conditions that a game starts in.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let xterm = Abilities { key_releases: false, ..Abilities::default() };
/// let game = Harness::with(Context::wait, Setup { seed: 7, abilities: xterm, ..Setup::default() });
/// ```
#[derive(Clone)]
pub struct Setup {
    /// The size of the screen, in cells.
    pub size: Size,
    /// Whether that size stays, whatever the host's screen does.
    pub fixed_size: bool,
    /// The seed of [`Context::random`].
    pub seed: u64,
    /// What the host can do.
    pub abilities: Abilities,
    /// The game's files.
    pub assets: Rc<dyn Assets>,
    /// Where its saves are kept. A replay has its own, and leaves these alone.
    pub storage: Rc<dyn Storage>,
    /// Whether F12 opens the inspector.
    pub inspector: bool,
    /// Whether it [may connect](Context::may_use_network) to others.
    pub network: bool,
    /// The font of the screen, if not the built-in one.
    pub font: Option<Font>,
    /// Ends the game after this many ticks.
    pub tick_limit: Option<u64>,
    /// Whether a [`Task`](crate::Task) gets a thread. Otherwise it is done at once.
    pub threads: bool,
    /// Keeps all input, for [`Game::recording`].
    pub record: bool,
    /// Takes the seed, size, abilities and input from here, and none from the host. Without a `tick_limit`, the
    /// game ends where the replay does.
    pub replay: Option<Replay>,
}

/// 80x24, seed 0, every ability, the files of the current folder, saves in memory, and in a debug build the inspector.
impl Default for Setup {
    fn default() -> Self {
        Self {
            size: Size::new(80, 24),
            fixed_size: false,
            seed: 0,
            abilities: Abilities::default(),
            assets: Rc::new(Folder::default()),
            storage: Rc::new(MemoryStorage::default()),
            inspector: cfg!(debug_assertions),
            network: true,
            font: None,
            tick_limit: None,
            threads: false,
            record: false,
            replay: None,
        }
    }
}

/// A game, as a host drives it: [`step`](Self::step), [`draw`](Self::draw), sleep until [`wake`](Self::wake).
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut game = Game::new(|cx: &mut Context| cx.wait(), Setup::default());
/// game.step(TICK, [Event::Focus(true)]);
/// assert_eq!(game.draw().size, Size::new(80, 24));
/// assert_eq!(game.wake(), None);
/// ```
pub struct Game {
    director: Director,
    context: Context,
    /// The number of the next tick.
    next_tick: u64,
    /// Time that has passed and is not yet a whole tick.
    lag: Duration,
    tick_limit: u64,
    ended: bool,
    fixed_size: bool,
    queue: Vec<Event>,
    recording: Option<(Replay, Rc<Witnessed>)>,
    inspector: Option<Inspector>,
    playback: Option<VecDeque<(u64, Event)>>,
    presenter: Presenter,
}

impl Game {
    /// The most columns or rows that a game's screen has. A larger screen shows it in a corner.
    pub const MOST_SIDE: i32 = 1024;

    /// Starts `scene`.
    pub fn new(scene: impl Scene, setup: Setup) -> Self {
        let (seed, size, abilities) = match &setup.replay {
            Some(replay) => (replay.seed, replay.size, replay.abilities),
            None => (setup.seed, setup.size, setup.abilities),
        };
        // When a thread finishes is not in a replay, so neither recording nor replaying has any.
        let is_live = !setup.record && setup.replay.is_none();
        let (has_threads, has_network) = (setup.threads && is_live, setup.network && is_live);
        let mut fonts = Fonts::default();
        if let Some(font) = setup.font {
            let typeface = fonts.add("screen", font);
            fonts.set_screen(typeface);
        }
        let mut storage = setup.storage;
        if let Some(replay) = &setup.replay {
            storage = Rc::new(MemoryStorage::default());
            replay.saves.iter().for_each(|(game, files)| {
                files.iter().for_each(|(name, bytes)| _ = storage.write(game, name, bytes))
            });
        }
        let witness = setup
            .record
            .then(|| Rc::new(Witnessed { storage: Rc::clone(&storage), first: Default::default() }));
        let storage = witness.clone().map_or(storage, |witness| witness);
        let screen = Surface::new(screen_size(size));
        let mut game = Self {
            director: Director::default(),
            next_tick: 0,
            lag: Duration::ZERO,
            tick_limit: setup
                .tick_limit
                .or(setup.replay.as_ref().map(|replay| replay.ticks))
                .unwrap_or(u64::MAX),
            ended: false,
            fixed_size: setup.fixed_size,
            queue: Vec::new(),
            recording: witness.map(|witness| {
                (
                    Replay { seed, size, abilities, ticks: 0, events: Vec::new(), saves: Default::default() },
                    witness,
                )
            }),
            inspector: setup.inspector.then(Inspector::default),
            playback: setup.replay.map(|replay| replay.events.into()),
            presenter: Presenter::default(),
            context: Context {
                screen,
                input: Input::new(abilities.key_releases),
                world: World::new(),
                systems: Default::default(),
                commands: Default::default(),
                events: Default::default(),
                resources: Services::default(),
                stage: Stage::default(),
                scripts: Scripts::default(),
                scenes: Scenes::new(),
                services: Services::default(),
                fonts,
                theme: Default::default(),
                sprite_glyphs: Default::default(),
                window: WindowSettings::default(),
                assets: setup.assets,
                time: Time::START,
                random: Random::new(seed),
                abilities,
                storage,
                requests: Requests::default(),
                has_threads,
                has_network,
            },
        };
        game.context.measure_cells();
        game.director.begin(Box::new(scene), &mut game.context);
        game.context.requests.wake = 0;
        game
    }

    /// Lets `elapsed` pass, and takes the `events` that came meanwhile. Says whether there may be something new to draw.
    ///
    /// Events queue until a tick takes them, so each is seen once and in order.
    pub fn step(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> bool {
        let (live, fixed_size) = (self.playback.is_none(), self.fixed_size);
        let (screen, mut is_stale) = (self.context.screen.size(), false);
        let is_for_game = |event: &Event| {
            let is_taken = self.inspector.as_mut().is_some_and(|inspector| inspector.takes(event, screen));
            is_stale |= is_taken;
            !is_taken
        };
        self.queue.extend(
            events
                .into_iter()
                .filter(is_for_game)
                .filter(|event| live && !(fixed_size && matches!(event, Event::Resize(_)))),
        );

        let passed = self.lag.saturating_add(elapsed).as_nanos();
        self.lag = Duration::from_nanos((passed % TICK.as_nanos()) as u64);
        let mut due = (passed / TICK.as_nanos()) as u64;
        let mut ran = 0;
        while due > 0 && ran < MOST_TICKS_A_STEP && !self.is_over() {
            // Whatever woke a sleeping game came at the end of the sleep.
            let slept = self.idle_ticks().min(due - u64::from(!self.queue.is_empty()));
            if slept > 0 {
                self.next_tick += slept;
                due -= slept;
            } else {
                self.timing(Gauge::Tick, Self::tick);
                due -= 1;
                ran += 1;
            }
        }
        ran > 0 || is_stale
    }

    fn timing(&mut self, gauge: Gauge, work: impl FnOnce(&mut Self)) {
        let start = self.inspector.as_ref().map(|_| Instant::now());
        work(self);
        self.inspector
            .iter_mut()
            .zip(start)
            .for_each(|(inspector, start)| inspector.note_time(gauge, start.elapsed()));
    }

    /// Tells the inspector how many bytes the last frame took to send.
    pub fn note_sent(&mut self, bytes: usize) {
        self.inspector.iter_mut().for_each(|inspector| inspector.note(Gauge::Sent, bytes as f32));
    }

    /// How many ticks may be slept through if no event comes.
    fn idle_ticks(&self) -> u64 {
        let asked = self.context.requests.wake;
        let replayed = self.playback.as_ref().and_then(|events| events.front()).map(|(tick, _)| *tick);
        let others = [replayed, self.context.input.next_change()].into_iter().flatten();
        others.fold(asked.min(self.tick_limit), u64::min).saturating_sub(self.next_tick)
    }

    fn tick(&mut self) {
        let tick = self.next_tick;
        self.next_tick += 1;
        if let Some(playback) = &mut self.playback {
            let due = playback.iter().take_while(|(at, _)| *at <= tick).count();
            self.queue.extend(playback.drain(..due).map(|(_, event)| event));
        }
        if let Some((recording, _)) = &mut self.recording {
            recording.events.extend(self.queue.iter().map(|event| (tick, event.clone())));
        }

        let cx = &mut self.context;
        for event in &self.queue {
            match *event {
                Event::Resize(size) => self.director.resize(screen_size(size), cx),
                Event::Abilities(abilities) => cx.abilities = abilities,
                _ => {}
            }
        }
        let passed = (tick - cx.time.tick).max(1) as f64 / TICKS_PER_SECOND as f64;
        cx.time = Time { tick, passed, previous: cx.time.tick, ..cx.time };
        (cx.requests.wake, cx.requests.cursor, cx.requests.text_input) = (u64::MAX, None, None);
        cx.requests.editing = None;
        cx.measure_cells();
        self.director.tick(&mut self.queue, cx);
    }

    /// Draws the game as it is now. A host that is still busy with the last frame does not call this.
    pub fn draw(&mut self) -> &Frame {
        self.presenter.is_inspected = self.inspector.as_ref().is_some_and(|inspector| inspector.is_open);
        self.timing(Gauge::Draw, |game| {
            game.context.measure_cells();
            game.presenter.begin(&game.context, game.lag.div_duration_f32(TICK));
            game.director.draw(&mut game.presenter, &mut game.context);
        });
        if let Some(inspector) = self.inspector.as_mut().filter(|inspector| inspector.is_open) {
            self.presenter.add_overlay(1, |canvas| inspector.paint(&self.context, canvas));
        }
        self.presenter.frame()
    }

    /// The frame that was drawn last.
    pub fn frame(&self) -> &Frame {
        self.presenter.frame()
    }

    /// Whether `key` with Ctrl is for the text that the player is editing, and not for a terminal: Z, or C while some is
    /// selected.
    pub fn claims_control_key(&self, key: char) -> bool {
        self.playback.is_none()
            && matches!((key, self.context.requests.editing), ('z', Some(_)) | ('c', Some(true)))
    }

    pub(crate) fn guis(&mut self) -> impl Iterator<Item = (&mut runegrid_ui::Gui, &Stage)> {
        self.director.guis(&self.context)
    }

    /// Whether its screen keeps its size whatever the host's does.
    pub fn has_fixed_size(&self) -> bool {
        self.fixed_size || self.playback.is_some()
    }

    /// How long the host may sleep before the next step, or `None` if it may until there is input.
    pub fn wake(&self) -> Option<Duration> {
        let idle = if self.queue.is_empty() { self.idle_ticks() } else { 0 };
        (idle < u64::MAX - self.next_tick).then(|| duration_of(idle + 1) - self.lag)
    }

    /// Whether the game has quit, or run for as long as it was to.
    pub fn is_over(&self) -> bool {
        self.ended || self.context.requests.quit || self.next_tick >= self.tick_limit
    }

    /// Ends the game, lets the scene tidy up, and gives what it [failed](Context::fail) with.
    pub fn finish(&mut self) -> Result<(), Failure> {
        if !std::mem::replace(&mut self.ended, true) {
            self.director.finish(&mut self.context);
        }
        self.context.requests.failure.take().map_or(Ok(()), Err)
    }

    /// The run so far, if [`Setup::record`] was set.
    pub fn recording(&self) -> Option<Replay> {
        self.recording.clone().map(|(recording, witness)| Replay {
            ticks: self.next_tick,
            saves: witness.first.borrow().clone(),
            ..recording
        })
    }

    /// The state that the last tick left, with the parts of the front scene.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The state that the next tick will find. A waiting game wakes for it.
    pub fn context_mut(&mut self) -> &mut Context {
        self.context.requests.wake = 0;
        &mut self.context
    }
}

fn screen_size(size: Size) -> Size {
    Size::new(size.width.clamp(1, Game::MOST_SIDE), size.height.clamp(1, Game::MOST_SIDE))
}
