//! A pair of opposite actions, such as left and right, that moves smoothly in every terminal.

use runegrid_core::{Key, Pad};

use super::binding::{Binding, IntoBindings};

/// Keys, sticks or other [bindings](Binding) for two opposite directions. Bind it with [`Input::bind_axis`](super::Input::bind_axis).
///
/// A stick or a trigger gives any value from -1 to 1. Keys give -1, 0 or 1 where the host knows of key releases. On other hosts:
///
/// - A key moves the axis a little at first, and at full strength once repeats show that the key is held.
/// - When the repeats end, the key counts as released.
/// - If another key cuts the repeats off, the axis stays on while that key seems to be held. A direction key, a
///   [stop](Self::stopped_by) key or [`Input::unlatch`](super::Input::unlatch) ends that sooner.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     let run = Axis::new([Key::Left, 'a'.into()], [Key::Right, 'd'.into()]);
///     cx.input.bind_axis("run", run.stopped_by([Key::Down]));
///     cx.screen.print((0, 0), cx.input.axis("run").to_string(), Color::WHITE);
/// });
/// assert_eq!(game.hold('a').rows()[0], "-1");
/// assert_eq!(game.release('a').rows()[0], "0");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis {
    /// The bindings for left or up.
    pub negative: Vec<Binding>,
    /// The bindings for right or down.
    pub positive: Vec<Binding>,
    /// The keys that stop the axis on a host that reports no releases.
    pub stop: Vec<Binding>,
    /// The name of the action that is set by [`carried_by`](Self::carried_by).
    pub carrier: Option<String>,
}

impl Axis {
    /// An axis with these bindings for its two directions.
    pub fn new<N, P>(negative: impl IntoBindings<N>, positive: impl IntoBindings<P>) -> Self {
        Self { negative: negative.into_bindings(), positive: positive.into_bindings(), ..Self::default() }
    }

    /// The usual axis from left to right: the arrows, A and D by their places, the directional pad and the left stick.
    pub fn horizontal() -> Self {
        Self::new(
            (Key::Left, Key::Place('a'), Pad::Left, Pad::LeftStickLeft),
            (Key::Right, Key::Place('d'), Pad::Right, Pad::LeftStickRight),
        )
    }

    /// The usual axis from up to down: the arrows, W and S by their places, the directional pad and the left stick.
    pub fn vertical() -> Self {
        Self::new(
            (Key::Up, Key::Place('w'), Pad::Up, Pad::LeftStickUp),
            (Key::Down, Key::Place('s'), Pad::Down, Pad::LeftStickDown),
        )
    }

    /// Names the keys that stop the axis on a host that reports no releases.
    pub fn stopped_by<F>(self, keys: impl IntoBindings<F>) -> Self {
        Self { stop: keys.into_bindings(), ..self }
    }

    /// Names an action, such as a jump, that carries the axis along: a direction that is pressed just before or after the
    /// action is at full strength at once. A run that the action cuts off goes on for up to a second and a half, so call
    /// [`Input::unlatch`](super::Input::unlatch) at the landing.
    pub fn carried_by(self, action: &str) -> Self {
        Self { carrier: Some(action.to_owned()), ..self }
    }
}
