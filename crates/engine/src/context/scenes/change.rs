//! A change of scene that has been asked for.

use std::any::Any;

use super::SceneId;
use super::message::Message;
use super::transition::Transition;

/// Each kind is described on the method of [`Scenes`](super::Scenes) that has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangeKind {
    Open,
    Push,
    Switch,
    Replace,
    Toggle,
    Restart,
    Close,
    Pop,
    /// A switch to the home scene, which also resets what belongs to the whole game.
    GoHome,
}

/// A change of scene that waits for the end of the tick. Use [`with`](Self::with) to pass a value along, and
/// [`through`](Self::through) to add a transition.
pub struct Change {
    pub(crate) kind: ChangeKind,
    pub(crate) name: String,
    pub(crate) caller: SceneId,
    pub(crate) message: Option<Message>,
    pub(crate) transition: Option<Transition>,
}

impl Change {
    /// Passes `value` along with the change. A scene that opens receives it as its [`data`](super::Scenes::data). If a scene
    /// closes, its opener receives the value as a [`result`](super::Scenes::result).
    ///
    /// The receiver must ask for exactly the same type, so write `3_u32` and not `3` if the other scene wants a `u32`.
    pub fn with(&mut self, value: impl Any) -> &mut Self {
        self.message = Some(Message::new(value));
        self
    }

    /// Makes the change behind `transition`. Scenes stand still while it covers them.
    pub fn through(&mut self, transition: Transition) -> &mut Self {
        self.transition = Some(transition);
        self
    }
}
