//! Which scenes there are, which are open, and the changes that they have asked for.

mod scene;
mod splash;
mod transition;

use std::any::Any;
use std::rc::Rc;

use runegrid_core::text::Printable;

use crate::context::Context;
pub use scene::Scene;
pub use splash::Splash;
pub use transition::Transition;

pub(crate) type Factory = Rc<dyn Fn() -> Box<dyn Scene>>;

/// The game's scenes. Changes wait for the end of the tick, and a name that is not registered ends the game with a
/// [`SceneError`].
///
/// It is itself a scene, which starts the first one registered:
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// fn title(cx: &mut Context) {
///     if cx.input.pressed(Key::Enter) {
///         cx.scenes.switch("level").with(3);
///     }
/// }
///
/// fn level(cx: &mut Context) {
///     let number = cx.scenes.data::<i32>().copied().unwrap_or(1);
///     cx.screen.print((0, 0), format!("Level {number}"), Color::WHITE);
/// }
///
/// let game = Scenes::new().with("title", || title).with("level", || level);
/// assert!(Harness::new(game).press(Key::Enter).shows("Level 3"));
/// ```
#[derive(Default)]
pub struct Scenes {
    factories: Vec<(String, Factory)>,
    /// Bottom first.
    pub(crate) open: Vec<Open>,
    pub(crate) queue: Vec<Change>,
    /// The scene whose turn it is.
    pub(crate) current: u64,
    pub(crate) home: Option<String>,
}

pub(crate) struct Open {
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) switches: Switches,
    pub(crate) opener: u64,
    pub(crate) data: Option<Box<dyn Any>>,
    /// What scenes that it opened have passed back.
    pub(crate) results: Vec<Box<dyn Any>>,
}

/// What an open scene does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    /// It is drawn.
    pub visible: bool,
    /// It gets ticks and input.
    pub updating: bool,
    /// While it is visible, the scenes beneath get no input.
    pub blocks_input: bool,
    /// While it is visible, the scenes beneath get no ticks, and show as they last were.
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
        /// The names that there are.
        known: Vec<String>,
    },
}

fn listed(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{}\"", Printable(name))).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Open,
    Push,
    Switch,
    Replace,
    Toggle,
    Restart,
    Close,
    Pop,
}

/// A change of scene that waits for the end of the tick. Add to it what it should carry.
pub struct Change {
    pub(crate) verb: Verb,
    pub(crate) name: String,
    pub(crate) asker: u64,
    pub(crate) value: Option<Box<dyn Any>>,
    pub(crate) transition: Option<Transition>,
    pub(crate) is_homecoming: bool,
}

impl Change {
    /// Gives `value` to a scene that opens, as its [`data`](Scenes::data); or, from a scene that closes, to the one
    /// that opened it, as a [`result`](Scenes::result).
    pub fn with(&mut self, value: impl Any) -> &mut Self {
        self.value = Some(Box::new(value));
        self
    }

    /// Makes the change behind `transition`. Scenes stand still while it covers them.
    pub fn through(&mut self, transition: Transition) -> &mut Self {
        self.transition = Some(transition);
        self
    }
}

impl Scenes {
    /// The name of the scene that was given to `run`.
    pub const FIRST: &str = "main";

    /// No scenes.
    pub fn new() -> Self {
        Self::default()
    }

    /// These scenes and one more, as by [`register`](Self::register).
    pub fn with<S: Scene>(mut self, name: &str, factory: impl Fn() -> S + 'static) -> Self {
        self.register(name, factory);
        self
    }

    /// Lets `name` stand for the scene that `factory` makes, anew each time that it opens or restarts.
    pub fn register<S: Scene>(&mut self, name: &str, factory: impl Fn() -> S + 'static) {
        self.add(name.to_owned(), Rc::new(move || Box::new(factory())));
    }

    fn add(&mut self, name: String, factory: Factory) {
        self.factories.retain(|(known, _)| *known != name);
        self.factories.push((name, factory));
    }

    /// Makes [`Context::quit`] switch to this scene while it is not open, with the key bindings, services and theme as
    /// they are when a game starts. A menu can then run whole games that know nothing of it.
    pub fn set_home(&mut self, name: &str) {
        self.home = Some(name.to_owned());
    }

    /// Opens a scene in front. Those beneath go on as they were. One that is open already comes to the front.
    pub fn open(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Open, name.as_ref())
    }

    /// As [`open`](Self::open), but those beneath are paused and get no input.
    pub fn push(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Push, name.as_ref())
    }

    /// Closes the front scene of those that are visible. When none is left, the game ends.
    pub fn pop(&mut self) -> &mut Change {
        self.ask(Verb::Pop, "")
    }

    /// Closes a scene, if it is open, and frees its world, stage and scripts.
    pub fn close(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Close, name.as_ref())
    }

    /// Closes all scenes, and opens this one.
    pub fn switch(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Switch, name.as_ref())
    }

    /// Closes the scene that calls it, and opens this one in its place, with its switches.
    pub fn replace(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Replace, name.as_ref())
    }

    /// Closes a scene and opens it anew in its place, with the data that it had.
    pub fn restart(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Restart, name.as_ref())
    }

    /// Hides and stops a scene, or brings it back just as it was. The first time, it is [pushed](Self::push).
    pub fn toggle(&mut self, name: impl AsRef<str>) -> &mut Change {
        self.ask(Verb::Toggle, name.as_ref())
    }

    fn ask(&mut self, verb: Verb, name: &str) -> &mut Change {
        self.queue.push_mut(Change {
            verb,
            name: name.to_owned(),
            asker: self.current,
            value: None,
            transition: None,
            is_homecoming: false,
        })
    }

    /// The name of the scene whose turn it is.
    pub fn current(&self) -> String {
        self.position_of(self.current).map(|index| self.open[index].name.clone()).unwrap_or_default()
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

    /// What this scene was opened [`with`](Change::with), if that is a `T`.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.open[self.position_of(self.current)?].data.as_ref()?.downcast_ref()
    }

    /// Takes a `T` that a scene opened by this one was closed [`with`](Change::with).
    pub fn result<T: Any>(&mut self) -> Option<T> {
        let index = self.position_of(self.current)?;
        let results = &mut self.open[index].results;
        Some(*results.remove(results.iter().position(|result| result.is::<T>())?).downcast().ok()?)
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.open.iter().position(|open| open.name == name)
    }

    pub(crate) fn position_of(&self, id: u64) -> Option<usize> {
        self.open.iter().position(|open| open.id == id)
    }

    pub(crate) fn factory(&self, name: &str) -> Result<Factory, SceneError> {
        let found =
            self.factories.iter().find(|(known, _)| known == name).map(|(_, factory)| Rc::clone(factory));
        found.ok_or_else(|| SceneError::Unknown {
            name: name.to_owned(),
            known: self.factories.iter().map(|(name, _)| name.clone()).collect(),
        })
    }

    /// Whether the scene at `index` gets ticks, and whether it gets input.
    pub(crate) fn activity(&self, index: usize) -> (bool, bool) {
        let above = || self.open[index + 1..].iter().map(|open| open.switches).filter(|above| above.visible);
        let runs = self.open[index].switches.updating && !above().any(|above| above.pauses_others);
        (runs, runs && !above().any(|above| above.blocks_input))
    }
}

impl Scene for Scenes {
    fn start(&mut self, cx: &mut Context) {
        cx.scenes.replace(self.factories.first().map_or(Self::FIRST, |(name, _)| name));
        self.factories.drain(..).for_each(|(name, factory)| cx.scenes.add(name, factory));
    }
}
