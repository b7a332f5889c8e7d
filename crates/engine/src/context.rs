//! What a scene is given to work with.

use std::error::Error;
use std::rc::Rc;

use hecs::World;
use runegrid_core::{Abilities, Assets, Canvas, Point, Random, Size, Sprite, WindowSettings};
use runegrid_ecs::{Commands, Events, Services};
use runegrid_raster::{Fonts, GlyphMode};

use crate::input::Input;
use crate::scenes::Scenes;
use crate::script::Scripts;
use crate::stage::Stage;
use crate::systems::Systems;
use crate::time::{Time, ticks_until};

/// Why a game stopped early: whatever was given to [`Context::fail`].
pub type Failure = Box<dyn Error + Send + Sync>;

/// Everything that a tick can see and change.
///
/// Its parts are public fields, so that one can be used while another is borrowed: draw inside a query, say.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// fn update(cx: &mut Context) {
///     if cx.input.pressed(Key::Space) {
///         cx.world.spawn((Point::new(cx.random.range(0..80), 0),));
///     }
///     for star in cx.world.query_mut::<&Point>() {
///         cx.screen.put(*star, '*', Color::GOLD);
///     }
/// }
///
/// assert!(Harness::new(update).press(Key::Space).shows("*"));
/// ```
pub struct Context {
    /// The scene's topmost layer, as large as the screen. It is empty again at each tick.
    pub screen: Canvas,
    /// Keys, mouse and named actions.
    pub input: Input,
    /// The scene's entities.
    pub world: World,
    /// The scene's systems.
    pub systems: Systems,
    /// Spawns and despawns that wait until `update` or the system has returned, so that they can be asked for in a query.
    pub commands: Commands,
    /// Messages between the scene's systems and its `update`.
    pub events: Events,
    /// The scene's own values, by type. With a [`Camera`](runegrid_core::Camera) here, images are placed in tiles.
    pub resources: Services,
    /// The scene's tree of surfaces, which keep what is drawn on them.
    pub stage: Stage,
    /// The scene's running scripts.
    pub scripts: Scripts,
    /// The game's scenes: open, close and switch them here.
    pub scenes: Scenes,
    /// Values that all scenes share.
    pub services: Services,
    /// How the GUIs of all scenes look.
    pub theme: runegrid_ui::Theme,
    /// The game's fonts, for a host with pixels.
    pub fonts: Fonts,
    /// How a terminal shows sprites and tile art. It is half blocks at first.
    pub sprite_glyphs: GlyphMode,
    /// What the game wants of its window.
    pub window: WindowSettings,
    /// The game's files.
    pub assets: Rc<dyn Assets>,
    /// The game's clock.
    pub time: Time,
    /// Random numbers that a replay repeats.
    pub random: Random,
    /// What the host can do.
    pub abilities: Abilities,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves use it"))]
    pub(crate) storage: Rc<dyn runegrid_core::Storage>,
    pub(crate) requests: Requests,
    pub(crate) has_threads: bool,
    pub(crate) has_network: bool,
}

#[derive(Default)]
pub(crate) struct Requests {
    pub(crate) quit: bool,
    pub(crate) failure: Option<Failure>,
    /// Whether the scene whose turn it is has said that it waits.
    pub(crate) waits: bool,
    pub(crate) has_no_update: bool,
    /// While the player types in a GUI, whether any text is selected.
    pub(crate) editing: Option<bool>,
    /// The tick that the game must be awake for, whoever waits.
    pub(crate) wake: u64,
    pub(crate) cursor: Option<Point>,
    pub(crate) title: String,
    pub(crate) text_input: Option<Point>,
    pub(crate) clipboard: (u64, Rc<str>),
}

impl Context {
    /// Ends the game after this tick; or goes [home](Scenes::set_home), if there is one and this is not it.
    pub fn quit(&mut self) {
        match self.scenes.home.clone().filter(|home| !self.scenes.is_open(home)) {
            Some(home) => self.scenes.switch(home).is_homecoming = true,
            None => self.requests.quit = true,
        }
    }

    /// Ends the game after this tick, and makes `run` return `error` once the terminal is restored.
    pub fn fail(&mut self, error: impl Into<Failure>) {
        self.requests.failure.get_or_insert(error.into());
        self.requests.quit = true;
    }

    /// Says that nothing will change until there is input. The game sleeps till then, and the screen stays.
    ///
    /// It holds for one tick, so call it whenever the scene is idle. The game still wakes for effects, animations
    /// and scripts, and stays awake while another scene does not wait.
    pub fn wait(&mut self) {
        self.requests.waits = true;
    }

    /// As [`wait`](Self::wait), but for `seconds` at most.
    pub fn wait_for(&mut self, seconds: f32) {
        self.wait();
        self.wake_in(seconds);
    }

    /// Asks for a tick within `seconds`, even if the scene waits. A behaviour that is on the move calls it with 0.
    pub fn wake_in(&mut self, seconds: impl Into<f64>) {
        self.requests.wake =
            self.requests.wake.min(self.time.tick.saturating_add(ticks_until(seconds.into())));
    }

    /// Shows the host's text cursor at `at`, for this tick.
    pub fn show_cursor(&mut self, at: impl Into<Point>) {
        self.requests.cursor = Some(at.into());
        self.requests.text_input = self.requests.cursor;
    }

    /// Says that the player is typing at `at`, for this tick, so that a window turns its input method on.
    pub fn accept_text(&mut self, at: impl Into<Point>) {
        self.requests.text_input = Some(at.into());
    }

    /// Whether the game may connect to others: not while it is recorded or replayed, since packets are not in a replay;
    /// and not for a player over SSH, whose connections would be the server's.
    pub fn may_use_network(&self) -> bool {
        self.has_network
    }

    /// The cell of a node's surface that the mouse is over, whatever its font and however it is scrolled.
    pub fn mouse_over(&self, node: crate::NodeId) -> Option<Point> {
        self.stage.cell_at(node, self.input.mouse()?, self.input.mouse_pixel())
    }

    /// Puts `text` on the clipboard. Some terminals do not allow that.
    pub fn copy(&mut self, text: &str) {
        self.requests.clipboard = (self.requests.clipboard.0 + 1, text.into());
    }

    pub(crate) fn measure_cells(&mut self) {
        self.abilities.cell_size =
            self.abilities.cell_size.map(|_| runegrid_core::Typeface::fitted(self.fonts.screen().cell));
    }

    /// Sets the title of the window or terminal.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.requests.title);
    }
}

/// What the draw hooks of a scene or a behaviour can see and paint. It has no input and no random numbers, so how often
/// a host draws cannot change the game.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// fn draw(cx: &mut DrawContext) {
///     cx.canvas.border(cx.canvas.area(), LineStyle::Double, Color::GRAY);
/// }
/// ```
#[non_exhaustive]
pub struct DrawContext<'a> {
    /// Cells, above the sprites, as large as the screen or the node. It is empty again at each frame.
    pub canvas: &'a mut Canvas,
    /// Sprites, bottom first. It is empty again at each frame.
    pub sprites: &'a mut Vec<Sprite>,
    /// The scene's entities.
    pub world: &'a World,
    /// The scene's own values.
    pub resources: &'a Services,
    /// The scene's stage.
    pub stage: &'a Stage,
    /// Values that all scenes share.
    pub services: &'a Services,
    /// The time of the last tick.
    pub time: Time,
    /// How much of the next tick has passed, from 0 to 1.
    pub fraction: f32,
    /// What the host can do.
    pub abilities: Abilities,
    /// Whether the inspector is open: the time to draw what only the author should see.
    pub is_inspected: bool,
}

impl DrawContext<'_> {
    /// The size of the canvas, in cells.
    pub fn size(&self) -> Size {
        self.canvas.size()
    }
}
