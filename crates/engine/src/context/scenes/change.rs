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

/// A change of scene that waits for the end of the tick. Add to it a value to pass on, or a transition.
pub struct Change {
    pub(crate) kind: ChangeKind,
    pub(crate) name: String,
    pub(crate) caller: SceneId,
    pub(crate) message: Option<Message>,
    pub(crate) transition: Option<Transition>,
}

impl Change {
    /// Gives `value` to a scene that opens, as its [`data`](super::Scenes::data); or, from a scene that closes, to the one
    /// that opened it, as a [`result`](super::Scenes::result).
    ///
    /// It must be asked for as the very same type, so write `3_u32` and not `3` if the other scene wants a `u32`.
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
