//! The part of a game that its author writes.

use runegrid_ui::Ui;

use crate::context::{Context, DrawContext};
use crate::error::Result;

/// A part of a game with a lifetime of its own, such as a level. Every method is optional.
///
/// A closure that takes `&mut Context` is a scene with only an `update`.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// struct Counter(u32);
///
/// impl Scene for Counter {
///     fn update(&mut self, cx: &mut Context) {
///         self.0 += u32::from(cx.input.pressed(Key::Space));
///     }
///
///     fn draw(&self, cx: &mut DrawContext) {
///         cx.canvas.print((0, 0), format!("{} jumps", self.0), Color::WHITE);
///     }
/// }
///
/// assert_eq!(Harness::new(Counter(0)).press(Key::Space).rows()[0], "1 jumps");
/// ```
#[expect(unused_variables, reason = "the names are for the docs")]
pub trait Scene: 'static {
    /// Runs once, before the first `update`.
    fn start(&mut self, cx: &mut Context) {}

    /// Says what the scene's GUI has, and acts on what the player does with it. It runs once or more a tick: for each
    /// key or click before `update`, and again after that. `cx.input` is silent here; use [`Ui::shortcut`].
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Runs once a tick, 60 times a second. All logic belongs here. A scene with a GUI, and no `update` or systems,
    /// [waits](Context::wait).
    fn update(&mut self, cx: &mut Context) {
        cx.flow.has_no_update = true;
    }

    /// Runs once a shown frame, which on a slow host is less often than `update`.
    fn draw(&self, cx: &mut DrawContext) {}

    /// Saves whatever the player would be sorry to lose. It runs just before [`end`](Self::end), and also, in case the game
    /// is killed: two seconds after the game has gone to sleep, every ten seconds while it does not, and when it loses the
    /// focus or is hidden. A paused scene gets it too.
    ///
    /// An error is logged, and the game goes on. If the game is ending, `run` returns the error.
    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Runs once when the scene is over, also when the game is ended from outside; but not if `start`
    /// [failed](Context::fail).
    fn end(&mut self, cx: &mut Context) {}
}

impl<F: FnMut(&mut Context) + 'static> Scene for F {
    fn update(&mut self, cx: &mut Context) {
        self(cx);
    }
}

impl Scene for Box<dyn Scene> {
    fn start(&mut self, cx: &mut Context) {
        (**self).start(cx);
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        (**self).ui(ui, cx);
    }

    fn update(&mut self, cx: &mut Context) {
        (**self).update(cx);
    }

    fn draw(&self, cx: &mut DrawContext) {
        (**self).draw(cx);
    }

    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        (**self).autosave(cx)
    }

    fn end(&mut self, cx: &mut Context) {
        (**self).end(cx);
    }
}
