//! A picture shown before a game begins.

use runegrid_core::Animation;

use crate::context::Context;
use crate::context::scenes::{Scene, Transition};
use crate::context::script::Script;
use crate::context::stage::{Node, NodeId};
use crate::time::Timer;

const FADE_SECONDS: f32 = 0.5;

/// A scene that fades a picture in, holds it, and goes on to the next scene. Any key or click skips it. To show several in a
/// row, let each name the one after it.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn title(cx: &mut Context) {
///     cx.screen.print((0, 0), "Lanterns", Color::GOLD);
/// }
///
/// let game = Scenes::new()
///     .with("logo", || Splash::new(Surface::from_text("Moth Games"), 2.0, "title"))
///     .with("title", || title);
/// let mut game = Harness::new(game);
/// assert!(game.advance(60).shows("Moth Games"));
/// assert!(game.press(Key::Space).shows("Lanterns"));
/// ```
pub struct Splash {
    picture: Animation,
    next: String,
    timer: Timer,
    node: Option<NodeId>,
}

impl Splash {
    /// Shows `picture`, a surface or an animation, for `seconds`, and then opens the scene called `next`.
    pub fn new(picture: impl Into<Animation>, seconds: f32, next: &str) -> Self {
        Self { picture: picture.into(), next: next.to_owned(), timer: Timer::once(seconds), node: None }
    }
}

impl Scene for Splash {
    fn start(&mut self, cx: &mut Context) {
        let node = cx.stage.add(Node::animated(self.picture.clone()));
        cx.scripts.start(Script::new().fade_in(node, FADE_SECONDS));
        self.node = Some(node);
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(node) = self.node.and_then(|node| cx.stage.get_mut(node)) {
            let area = cx.screen.area().centered(self.picture.frame().size());
            node.position = area.corner() + self.picture.center;
        }
        if cx.input.any_pressed() {
            cx.scenes.replace(&self.next);
        } else if self.timer.advance(cx.time) > 0 {
            cx.scenes.replace(&self.next).through(Transition::fade(FADE_SECONDS));
        }
        cx.wait_for(self.timer.remaining());
    }
}
