//! Which scenes there are, which are open, and the changes that they have asked for.

mod change;
mod message;
mod scene;
mod transition;
mod with_start;

use std::any::Any;
use std::panic::Location;
use std::rc::Rc;

use runegrid_core::text::Printable;

use crate::context::Context;
pub use change::Change;
pub(crate) use change::ChangeKind;
pub(crate) use message::{Message, Results};
pub use scene::Scene;
pub use transition::Transition;
pub use with_start::with_start;

pub(crate) type Factory = Rc<dyn Fn() -> Box<dyn Scene>>;

/// The id of an open scene. Ids count up from 1, and are never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SceneId(pub(crate) u64);

/// The game's scenes, by name: `cx.scenes` opens, closes and switches them.
///
/// Open scenes lie one in front of another, each with its own screen, world and stage. Changes wait for the end of the tick. A
/// name that is not registered ends the game with a [`SceneError`].
///
/// A `Scenes` is itself a scene, which starts the first one registered, so it can be given to `run`:
///
/// ```
/// use runegrid::prelude::*;
///
/// fn title(cx: &mut Context) {
///     if cx.input.pressed(Key::Enter) {
///         cx.scenes.switch("level").with(3_u32);
///     }
/// }
///
/// fn level(cx: &mut Context) {
///     let number = cx.scenes.data::<u32>().copied().unwrap_or(1);
///     cx.screen.print((0, 0), format!("Level {number}"), Color::WHITE);
/// }
///
/// let game = Scenes::new().with("title", || title).with("level", || level);
/// assert!(Harness::new(game).press(Key::Enter).shows("Level 3"));
/// ```
///
/// To bind keys or load things once for all scenes, return it from [`with_start`].
#[derive(Default)]
#[doc(alias = "SceneManager", alias = "StateStack")]
pub struct Scenes {
    registered: Vec<Registered>,
    /// Bottom first.
    pub(crate) open: Vec<OpenScene>,
    pub(crate) queue: Vec<Change>,
    /// The scene whose turn it is.
    pub(crate) current: SceneId,
    home: Option<String>,
    /// Where the game's code last pushed a scene. A mistake in a paused scene is reported at this place.
    pub(crate) last_push: Option<&'static Location<'static>>,
}

struct Registered {
    name: String,
    factory: Factory,
}

pub(crate) struct OpenScene {
    pub(crate) id: SceneId,
    pub(crate) name: String,
    pub(crate) switches: Switches,
    pub(crate) opener: SceneId,
    pub(crate) data: Option<Message>,
    pub(crate) results: Results,
}

/// Whether an open scene gets a tick and input, given its own switches and those of the scenes in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Paused,
    RunsWithoutInput,
    RunsWithInput,
}

/// The flags that control an open scene. Change them individually through [`Scenes::switches`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    /// Whether the scene is drawn.
    pub visible: bool,
    /// Whether the scene gets ticks and input.
    pub updating: bool,
    /// Whether the scenes beneath get no input while this one is visible.
    pub blocks_input: bool,
    /// Whether the scenes beneath get no ticks while this one is visible.
    pub pauses_others: bool,
}

impl Switches {
    pub(crate) const OPEN: Self =
        Self { visible: true, updating: true, blocks_input: false, pauses_others: false };
    pub(crate) const PUSHED: Self = Self { blocks_input: true, pauses_others: true, ..Self::OPEN };
}

/// A change of scene that could not be made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// No scene is registered by this name.
    #[error("there is no scene \"{}\". The registered scenes are: {}", Printable(name), listed(known))]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// The names of the registered scenes.
        known: Vec<String>,
    },
}

fn listed(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{}\"", Printable(name))).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}

impl Scenes {
    /// The name of the scene that was given to `run`.
    pub const FIRST: &str = "main";

    /// An empty list of scenes. Add scenes by calling [`with`](Self::with).
    pub fn new() -> Self {
        Self::default()
    }

    /// [Registers](Self::register) one more scene, and returns the list so that calls can be chained.
    pub fn with<S: Scene>(mut self, name: &str, factory: impl Fn() -> S + 'static) -> Self {
        self.register(name, factory);
        self
    }

    /// Registers a scene under `name`. `factory` builds the scene each time that it opens or restarts.
    pub fn register<S: Scene>(&mut self, name: &str, factory: impl Fn() -> S + 'static) {
        let factory: Factory = Rc::new(move || Box::new(factory()));
        self.add(Registered { name: name.to_owned(), factory });
    }

    fn add(&mut self, scene: Registered) {
        self.registered.retain(|known| known.name != scene.name);
        self.registered.push(scene);
    }

    /// Sets the home scene. While that scene is not open, [`Context::quit`] switches to it instead of ending the game, and
    /// resets the key bindings, services and theme. A menu can then launch whole games that know nothing about the menu.
    pub fn set_home(&mut self, name: &str) {
        self.home = Some(name.to_owned());
    }

    /// Asks to switch to the home scene, if there is one and it is not open. Returns whether it did.
    pub(crate) fn go_home(&mut self) -> bool {
        let Some(home) = self.home.clone() else { return false };
        if self.is_open(&home) {
            return false;
        }
        self.ask(ChangeKind::GoHome, &home);
        true
    }

    /// Opens a scene in front. The scenes beneath keep running. A scene that is open already comes to the front.
    pub fn open(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(ChangeKind::Open, name.as_ref())
    }

    /// Opens a scene in front, and pauses those beneath until it closes.
    #[track_caller]
    pub fn push(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.last_push = Some(Location::caller());
        self.ask(ChangeKind::Push, name.as_ref())
    }

    /// Closes the frontmost visible scene. When none is left, the game ends.
    pub fn pop(&mut self) -> &mut Change {
        self.ask(ChangeKind::Pop, "")
    }

    /// Closes the named scene, if it is open, and frees its world, stage and scripts.
    pub fn close(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(ChangeKind::Close, name.as_ref())
    }

    /// Closes all scenes, and opens the named one.
    pub fn switch(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(ChangeKind::Switch, name.as_ref())
    }

    /// Closes the calling scene, and opens the named one in its place, with the same [`Switches`].
    pub fn replace(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(ChangeKind::Replace, name.as_ref())
    }

    /// Closes a scene and opens it anew in its place, with the data that it had.
    pub fn restart(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(ChangeKind::Restart, name.as_ref())
    }

    /// Hides and stops a scene, or brings it back just as it was. The first time, it is [pushed](Self::push).
    #[track_caller]
    pub fn toggle(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.last_push = Some(Location::caller());
        self.ask(ChangeKind::Toggle, name.as_ref())
    }

    fn ask(&mut self, kind: ChangeKind, name: &str) -> &mut Change {
        let change =
            Change { kind, name: name.to_owned(), caller: self.current, message: None, transition: None };
        self.queue.push_mut(change)
    }

    /// The name of the scene whose turn it is.
    pub fn current(&self) -> String {
        match self.position_of(self.current) {
            Some(index) => self.open[index].name.clone(),
            None => String::new(),
        }
    }

    /// The names of the open scenes, bottom first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.open.iter().map(|open| open.name.as_str())
    }

    /// Whether a scene is open, hidden or not.
    pub fn is_open(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// The switches of an open scene, to read or change.
    pub fn switches(&mut self, name: &str) -> Option<&mut Switches> {
        self.position(name).map(|index| &mut self.open[index].switches)
    }

    /// The value that this scene was opened [`with`](Change::with), if any.
    ///
    /// If the value is not a `T`, this returns `None`, and a debug build reports both types. For data of several kinds, pass an
    /// enum.
    #[track_caller]
    pub fn data<T: Any>(&self) -> Option<&T> {
        let index = self.position_of(self.current)?;
        self.open[index].data.as_ref()?.read_as()
    }

    /// Takes a result of type `T`, if one is waiting. A result is the value that a scene passes back to its opener when it is
    /// closed [`with`](Change::with) one.
    ///
    /// A debug build reports a result that is left waiting because it has none of the types that were asked for.
    #[track_caller]
    pub fn result<T: Any>(&mut self) -> Option<T> {
        let index = self.position_of(self.current)?;
        self.open[index].results.take()
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.open.iter().position(|open| open.name == name)
    }

    pub(crate) fn position_of(&self, id: SceneId) -> Option<usize> {
        self.open.iter().position(|open| open.id == id)
    }

    /// The position of the frontmost visible scene.
    pub(crate) fn front(&self) -> Option<usize> {
        self.open.iter().rposition(|open| open.switches.visible)
    }

    pub(crate) fn has_registered(&self) -> bool {
        !self.registered.is_empty()
    }

    pub(crate) fn factory(&self, name: &str) -> Result<Factory, SceneError> {
        if let Some(scene) = self.registered.iter().find(|scene| scene.name == name) {
            return Ok(Rc::clone(&scene.factory));
        }
        let known = self.registered.iter().map(|scene| scene.name.clone()).collect();
        Err(SceneError::Unknown { name: name.to_owned(), known })
    }

    pub(crate) fn activity(&self, index: usize) -> Activity {
        if !self.open[index].switches.updating {
            return Activity::Paused;
        }
        let mut activity = Activity::RunsWithInput;
        for in_front in self.open[index + 1..].iter().filter(|open| open.switches.visible) {
            if in_front.switches.pauses_others {
                return Activity::Paused;
            }
            if in_front.switches.blocks_input {
                activity = Activity::RunsWithoutInput;
            }
        }
        activity
    }
}

impl Scene for Scenes {
    fn start(&mut self, cx: &mut Context) {
        let first = self.registered.first().map_or(Self::FIRST, |scene| &scene.name);
        cx.scenes.replace(first);
        // This scene held the start-up code of the whole game, and is about to close.
        cx.host.reloader.keep_for_game(cx.scenes.current);
        for scene in self.registered.drain(..) {
            cx.scenes.add(scene);
        }
    }
}
