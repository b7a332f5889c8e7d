//! What a scene is given to work with.
//!
//! The submodules are the parts of a [`Context`] that both hold the author's code and call that code with the context.

#[cfg(feature = "art")]
mod assets;
mod draw;
pub(crate) mod reload;
#[cfg(feature = "serde")]
pub(crate) mod saves;
pub(crate) mod scenes;
pub(crate) mod script;
#[cfg(feature = "sound")]
pub(crate) mod sound;
pub(crate) mod stage;
pub(crate) mod systems;

use std::rc::Rc;

use hecs::World;
use runegrid_core::{Abilities, Assets, Canvas, Point, Random, Sprite, Typeface, Waker, WindowSettings};
use runegrid_ecs::{Commands, Events, Services};
use runegrid_raster::{Fonts, GlyphMode};

use crate::context::reload::{Reloader, Replacements};
use crate::context::scenes::Scenes;
use crate::context::script::Scripts;
use crate::context::stage::{NodeId, Stage};
use crate::context::systems::Systems;
use crate::error::{Failure, Outcome};
use crate::handle::GameHandle;
use crate::input::{Input, Rules};
use crate::request::Request;
use crate::setup::Setup;
use crate::time::{Time, ticks_until};
pub(crate) use draw::TickFraction;

/// Declares [`Context`] from two lists of fields, so that the per-scene fields are listed only once. The `scene` list also
/// generates [`SceneState`], which holds those fields between the scene's turns, and `swap_scene`, which swaps them into the
/// context. The `game` list generates [`GameState`], from which a context is first built.
macro_rules! context {
    (
        $(#[$docs:meta])*
        scene { $($(#[$scene_docs:meta])* pub $scene:ident: $scene_type:ty,)* }
        game { $($(#[doc = $game_docs:literal])* $(#[cfg($game_cfg:meta)])? $visibility:vis $game:ident: $game_type:ty,)* }
    ) => {
        $(#[$docs])*
        pub struct Context {
            $($(#[$scene_docs])* pub $scene: $scene_type,)*
            $($(#[doc = $game_docs])* $(#[cfg($game_cfg)])? $visibility $game: $game_type,)*
        }

        /// A scene's own fields of the [`Context`].
        #[derive(Default)]
        pub(crate) struct SceneState {
            $(pub(crate) $scene: $scene_type,)*
        }

        struct GameState {
            $($(#[cfg($game_cfg)])? $game: $game_type,)*
        }

        impl Context {
            fn from_game_state(game: GameState) -> Self {
                Self { $($scene: Default::default(),)* $($(#[cfg($game_cfg)])? $game: game.$game,)* }
            }

            pub(crate) fn swap_scene(&mut self, scene: &mut SceneState) {
                $(std::mem::swap(&mut self.$scene, &mut scene.$scene);)*
            }
        }
    };
}

context! {
    /// Everything that a tick can see and change.
    ///
    /// Each scene has its own `screen`, `world`, `systems`, `commands`, `events`, `resources`, `stage`, `scripts` and `time`. The
    /// other fields belong to the whole game. All are public, so that one can be used while another is borrowed: you can draw
    /// inside a query, say.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// fn update(cx: &mut Context) {
    ///     if cx.input.pressed(Key::Space) {
    ///         let star = Point::new(cx.random.range(0..80), 0);
    ///         cx.world.spawn((star,));
    ///     }
    ///     for star in cx.world.query_mut::<&Point>() {
    ///         cx.screen.put(*star, '*', Color::GOLD);
    ///     }
    ///     if cx.input.pressed(Key::Escape) {
    ///         cx.quit();
    ///     }
    /// }
    ///
    /// assert!(Harness::new(update).press(Key::Space).shows("*"));
    /// ```
    scene {
        /// The scene's topmost layer, as large as the screen. It is empty again at each tick.
        pub screen: Canvas,
        /// The scene's entities.
        pub world: World,
        /// The scene's systems.
        pub systems: Systems,
        /// Spawns and despawns that wait until `update` or the system has returned, so that they can be asked for in a query.
        pub commands: Commands,
        /// Messages between the scene's systems and its `update`.
        pub events: Events,
        /// The scene's own values, by type. With a [`Camera`](runegrid_core::Camera) here, entities are placed in tiles.
        pub resources: Services,
        /// The scene's tree of surfaces, which keep what is drawn on them.
        pub stage: Stage,
        /// The scene's running scripts.
        pub scripts: Scripts,
        /// The scene's clock, which stands still while the scene is paused.
        pub time: Time,
    }
    game {
        /// The keys, the mouse, the gamepads, and named actions.
        pub input: Input,
        /// Effects and music. This needs the feature `sound`.
        #[cfg(feature = "sound")]
        pub sound: sound::Sounds,
        /// The game's scenes: open, close and switch them here.
        pub scenes: Scenes,
        /// Values that all scenes share.
        pub services: Services,
        /// How the GUIs of all scenes look.
        pub theme: runegrid_ui::Theme,
        /// The game's fonts, for a host with pixels.
        pub fonts: Fonts,
        /// How a terminal shows sprites and tile art. The default is half blocks.
        pub sprite_glyphs: GlyphMode,
        /// The settings that the game requests for its window.
        pub window: WindowSettings,
        /// The game's files.
        pub assets: Rc<dyn Assets>,
        /// Random numbers that a replay repeats.
        pub random: Random,
        /// What the host can do.
        pub abilities: Abilities,
        /// The clock of the whole game, which no pause stops.
        pub(crate) clock: Time,
        pub(crate) replacements: Replacements,
        pub(crate) flow: Flow,
        pub(crate) output: Output,
        pub(crate) host: HostServices,
    }
}

/// The scenes' requests to quit, fail, sleep or wake.
#[derive(Default)]
pub(crate) struct Flow {
    pub(crate) quit: bool,
    pub(crate) failure: Option<Failure>,
    /// Whether the scene whose turn it is has called [`Context::wait`].
    pub(crate) waits: bool,
    /// Whether the scene lacks an `update` of its own. The default `try_update` sets this.
    pub(crate) has_no_update: bool,
    /// Whether the scene lacks a `ui` of its own. The default one sets this.
    pub(crate) has_no_ui: bool,
    /// The next tick that must run, even if every scene waits.
    pub(crate) wake_tick: u64,
}

/// What is on its way to the host.
#[derive(Default)]
pub(crate) struct Output {
    pub(crate) requests: Vec<Request>,
    pub(crate) title: String,
    pub(crate) cursor: Option<Point>,
    pub(crate) text_input: Option<Point>,
    /// Whether a scene has asked for the pointer to be locked in this tick, and whether the host has been asked to lock it.
    wants_pointer_lock: bool,
    has_asked_for_lock: bool,
    /// Whether the player is typing in a GUI.
    pub(crate) is_editing: bool,
    /// Whether some of that text is selected.
    pub(crate) has_selection: bool,
    /// Whether that text is masked.
    pub(crate) is_typing_secret: bool,
    /// What the game copied last, to paste where the host cannot read the clipboard.
    pub(crate) clipboard: Rc<str>,
}

/// What the host lets the game use.
pub(crate) struct HostServices {
    pub(crate) handle: GameHandle,
    pub(crate) has_threads: bool,
    has_network: bool,
    pub(crate) reloader: Rc<Reloader>,
    #[cfg(feature = "serde")]
    pub(crate) saves: saves::Saves,
}

impl Context {
    /// A context with no scene yet.
    pub(crate) fn new(setup: &Setup, handle: GameHandle) -> Self {
        let mut fonts = Fonts::default();
        if let Some(font) = &setup.font {
            let typeface = fonts.add("screen", font.clone());
            fonts.set_screen(typeface);
        }
        let is_format_1 = setup.replay.as_ref().is_some_and(|replay| replay.format == 1);
        let rules = if is_format_1 { Rules::Format1 } else { Rules::Current };
        Self::from_game_state(GameState {
            input: Input::new(setup.abilities.key_releases, rules),
            #[cfg(feature = "sound")]
            sound: sound::Sounds::new(),
            scenes: Scenes::new(),
            services: Services::default(),
            theme: runegrid_ui::Theme::default(),
            fonts,
            sprite_glyphs: GlyphMode::default(),
            window: WindowSettings::default(),
            assets: Rc::clone(&setup.assets),
            random: Random::new(setup.seed),
            abilities: setup.abilities,
            clock: Time::default(),
            replacements: Replacements::default(),
            flow: Flow::default(),
            output: Output::default(),
            host: HostServices {
                reloader: Rc::new(Reloader::new(setup, handle.waker())),
                handle,
                has_threads: setup.threads,
                has_network: setup.network,
                #[cfg(feature = "serde")]
                saves: saves::Saves::new(Rc::clone(&setup.storage)),
            },
        })
    }

    /// Moves the game's clock to `tick`, and resets the output that lasts for only one tick.
    pub(crate) fn begin_tick(&mut self, tick: u64) {
        #[cfg(feature = "sound")]
        self.sound.advance(tick - self.clock.tick);
        self.clock = self.clock.later(tick - self.clock.tick);
        self.flow.wake_tick = u64::MAX;
        self.output.cursor = None;
        self.output.text_input = None;
        self.output.is_editing = false;
        self.output.has_selection = false;
        self.output.is_typing_secret = false;
        self.output.wants_pointer_lock = false;
        self.measure_cells();
    }

    /// Turns what the scenes have asked for in this tick into requests.
    pub(crate) fn end_tick(&mut self) {
        let output = &mut self.output;
        if output.wants_pointer_lock != output.has_asked_for_lock {
            output.has_asked_for_lock = output.wants_pointer_lock;
            output.requests.push(Request::LockPointer(output.wants_pointer_lock));
        }
        self.input.take_rumbles(&mut output.requests);
        if let Some(tick) = self.host.reloader.watch_failure_end(self.clock.tick) {
            self.flow.wake_tick = self.flow.wake_tick.min(tick);
        }
    }

    /// Ends the game after this tick. If a [home scene](Scenes::set_home) is set and is not open, switches to that scene
    /// instead.
    #[doc(alias = "exit")]
    pub fn quit(&mut self) {
        if !self.scenes.go_home() {
            self.flow.quit = true;
        }
    }

    /// Ends the game after this tick, and makes `run` return `error` once the terminal is restored.
    pub fn fail(&mut self, error: impl Into<Failure>) {
        self.flow.failure.get_or_insert(error.into());
        self.flow.quit = true;
    }

    pub(crate) fn fail_on_error(&mut self, outcome: impl Outcome) {
        if let Err(error) = outcome.into_result() {
            self.fail(error);
        }
    }

    /// Declares that nothing will change until there is input. The game sleeps till then, and the screen stays.
    ///
    /// The call applies to one tick, so repeat it whenever the scene is idle. The game still wakes for effects, animations and
    /// scripts, and stays awake while another scene does not wait.
    #[doc(alias = "sleep", alias = "idle")]
    pub fn wait(&mut self) {
        self.flow.waits = true;
    }

    /// Declares that nothing will change until there is input or `seconds` have passed. The game [sleeps](Self::wait) till
    /// then.
    pub fn wait_for(&mut self, seconds: f32) {
        self.wait();
        self.wake_in(seconds);
    }

    /// Asks for a tick within `seconds`, even if the scene waits. A behaviour that is animating calls this with 0.
    pub fn wake_in(&mut self, seconds: impl Into<f64>) {
        let tick = self.clock.tick.saturating_add(ticks_until(seconds.into()));
        self.flow.wake_tick = self.flow.wake_tick.min(tick);
    }

    /// A way for another thread to wake the game while it [waits](Self::wait).
    pub fn waker(&self) -> Waker {
        self.host.handle.waker()
    }

    /// Shows the host's text cursor at `at`, for this tick.
    pub fn show_cursor(&mut self, at: impl Into<Point>) {
        self.output.cursor = Some(at.into());
        self.output.text_input = self.output.cursor;
    }

    /// Declares that the player is typing at `at`, for this tick, so that a window turns its input method on.
    pub fn accept_text(&mut self, at: impl Into<Point>) {
        self.output.text_input = Some(at.into());
    }

    /// Hides the pointer and keeps it in place, for this tick, so that the mouse can turn a view without end. Read its movement
    /// from [`Input::motion`].
    ///
    /// Call this in each update. The pointer is then free again whenever the scene is paused. A browser locks it only after a
    /// click, and a terminal never does: there, a drag stands in.
    #[doc(alias = "grab_cursor", alias = "capture_mouse")]
    pub fn lock_pointer(&mut self) {
        self.output.wants_pointer_lock = true;
    }

    /// Whether the game may open network connections. It may not while it is recorded or replayed, since a replay holds no
    /// packets. Nor may it for a player over SSH, since the connections would come from the server.
    pub fn may_use_network(&self) -> bool {
        self.host.has_network
    }

    /// The cell of a node's surface that the mouse is over, whatever its font and however it is scrolled.
    pub fn mouse_over(&self, node: NodeId) -> Option<Point> {
        self.stage.cell_at(node, self.input.mouse()?, self.input.mouse_pixel())
    }

    /// Puts `text` on the clipboard. Some terminals do not allow that.
    pub fn copy(&mut self, text: &str) {
        self.output.clipboard = text.into();
        self.output.requests.push(Request::Copy(text.to_owned()));
    }

    /// Where the host has pixels, sets the cell size to that of the screen's font.
    pub(crate) fn measure_cells(&mut self) {
        if let Some(cell_size) = &mut self.abilities.cell_size {
            *cell_size = Typeface::clamp_cell(self.fonts.screen().cell);
        }
    }

    /// Reports values that were looked for in `services` and are in `resources`, or the other way round.
    pub(crate) fn check_lookups(&self) {
        self.services.report_misplaced(&self.resources, "cx.services", "cx.resources");
        self.resources.report_misplaced(&self.services, "cx.resources", "cx.services");
    }

    /// Sets the title of the window or terminal.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.output.title);
    }
}

/// What the draw hooks of a scene or a behaviour can see and paint.
///
/// A `DrawContext` has no input and no random numbers, and the game's state is read-only, so how often a host draws cannot
/// change the game.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Framed;
///
/// impl Scene for Framed {
///     fn draw(&self, cx: &mut DrawContext) {
///         cx.canvas.border(cx.canvas.area(), LineStyle::Double, Color::GRAY);
///     }
/// }
///
/// assert_eq!(Harness::with_size(Framed, (4, 2)).rows(), ["╔══╗", "╚══╝"]);
/// ```
#[non_exhaustive]
pub struct DrawContext<'a> {
    /// The cells to paint on, above the sprites. The canvas is as large as the screen or the node, and is empty again at each
    /// frame.
    pub canvas: &'a mut Canvas,
    /// The sprites to draw, bottom first. The list is empty again at each frame.
    pub sprites: &'a mut Vec<Sprite>,
    /// The scene's entities.
    pub world: &'a World,
    /// The scene's own values.
    pub resources: &'a Services,
    /// The scene's stage.
    pub stage: &'a Stage,
    /// Values that all scenes share.
    pub services: &'a Services,
    /// The scene's time, as of its last tick.
    pub time: Time,
    /// What the host can do.
    pub abilities: Abilities,
    /// Whether the inspector is open. Use this to draw debugging aids that only the author should see.
    pub is_inspected: bool,
    pub(crate) fraction: &'a TickFraction,
}
