//! What a scene is given to work with.

use std::error::Error;
use std::rc::Rc;

use hecs::World;
use runegrid_core::{Abilities, Assets, Canvas, Point, Size, Sprite};

use crate::input::Input;
use crate::random::Random;
use crate::time::{Time, ticks_in};

/// Why a game stopped early: whatever was given to [`Context::fail`].
pub type Failure = Box<dyn Error + Send + Sync>;

/// Everything that a tick can see and change.
///
/// Its parts are public fields, so that one can be used while another is borrowed: draw inside a query, say.
pub struct Context {
    /// The topmost layer, as large as the screen. It is empty again at each tick.
    pub screen: Canvas,
    /// Keys, mouse and named actions.
    pub input: Input,
    /// The scene's entities.
    pub world: World,
    /// The game's files.
    pub assets: Rc<dyn Assets>,
    /// The game's clock.
    pub time: Time,
    /// Random numbers that a replay repeats.
    pub random: Random,
    /// What the host can do.
    pub abilities: Abilities,
    pub(crate) requests: Requests,
}

#[derive(Default)]
pub(crate) struct Requests {
    pub(crate) quit: bool,
    pub(crate) failure: Option<Failure>,
    /// The tick to sleep until, if the scene waits.
    pub(crate) wake: Option<u64>,
    pub(crate) cursor: Option<Point>,
    pub(crate) title: String,
}

impl Context {
    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.requests.quit = true;
    }

    /// Ends the game after this tick, and makes `run` return `error` once the terminal is restored.
    pub fn fail(&mut self, error: impl Into<Failure>) {
        self.requests.failure.get_or_insert(error.into());
        self.quit();
    }

    /// Says that nothing will change until there is input. The game sleeps till then, and the screen stays.
    ///
    /// It holds for one tick, so call it whenever the scene is idle.
    pub fn wait(&mut self) {
        self.requests.wake.get_or_insert(u64::MAX);
    }

    /// As [`wait`](Self::wait), but for `seconds` at most.
    pub fn wait_for(&mut self, seconds: f32) {
        let tick = self.time.tick.saturating_add(ticks_in(seconds));
        self.requests.wake = Some(self.requests.wake.map_or(tick, |earlier| earlier.min(tick)));
    }

    /// Shows the host's text cursor at `at`, for this tick.
    pub fn show_cursor(&mut self, at: impl Into<Point>) {
        self.requests.cursor = Some(at.into());
    }

    /// Sets the title of the window or terminal.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.requests.title);
    }
}

/// What [`Scene::draw`](crate::Scene::draw) can see and paint. It has no input and no random numbers, so how often
/// a host draws cannot change the game.
#[non_exhaustive]
pub struct DrawContext<'a> {
    /// Cells, above the sprites and below [`Context::screen`]. It is empty again at each frame.
    pub canvas: &'a mut Canvas,
    /// Sprites, bottom first. It is empty again at each frame.
    pub sprites: &'a mut Vec<Sprite>,
    /// The scene's entities.
    pub world: &'a World,
    /// The time of the last tick.
    pub time: Time,
    /// How much of the next tick has passed, from 0 to 1.
    pub fraction: f32,
    /// What the host can do.
    pub abilities: Abilities,
}

impl DrawContext<'_> {
    /// The size of the screen, in cells.
    pub fn size(&self) -> Size {
        self.canvas.size()
    }
}
