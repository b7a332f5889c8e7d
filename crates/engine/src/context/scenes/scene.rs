//! The part of a game that its author writes.

use runegrid_ui::Ui;

use crate::context::{Context, DrawContext};
use crate::error::{Outcome, Result};

/// A part of a game with a lifetime of its own, such as a level or a menu. Every method is optional.
///
/// Logic goes in [`update`](Self::update), which runs 60 times a second, and painting in [`draw`](Self::draw). Give a scene to
/// `runegrid::run`, to a [`Harness`](crate::Harness), or to [`Scenes`](super::Scenes) along with others.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Counter {
///     jumps: u32,
/// }
///
/// impl Scene for Counter {
///     fn update(&mut self, cx: &mut Context) {
///         if cx.input.pressed(Key::Space) {
///             self.jumps += 1;
///         }
///     }
///
///     fn draw(&self, cx: &mut DrawContext) {
///         cx.canvas.print((0, 0), format!("Jumps: {}", self.jumps), Color::WHITE);
///     }
/// }
///
/// let mut game = Harness::new(Counter { jumps: 0 });
/// assert_eq!(game.press(Key::Space).rows()[0], "Jumps: 1");
/// ```
///
/// A closure or function that takes `&mut Context` is a scene with only an `update`. [`with_start`](super::with_start) builds a
/// scene from the context, and [`with_ui`](crate::with_ui) makes one of a GUI.
///
/// # Errors in a scene
///
/// To use `?`, write [`try_start`](Self::try_start) in place of `start`, and [`try_update`](Self::try_update) in place of
/// `update`. A closure just returns a `Result`. An error ends the game, and `run` returns it once the terminal is restored. A
/// scene that wraps another should call the inner scene's `start` and `update`, which work whichever form the inner scene
/// implements.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Quiz;
///
/// impl Scene for Quiz {
///     fn try_update(&mut self, cx: &mut Context) -> runegrid::Result<()> {
///         if !cx.input.text().is_empty() {
///             let answer: u32 = cx.input.text().parse()?;
///             cx.screen.print((0, 0), format!("You said {answer}"), Color::WHITE);
///         }
///         Ok(())
///     }
/// }
///
/// assert!(Harness::new(Quiz).send([Event::Text('7')]).shows("You said 7"));
/// ```
#[expect(unused_variables, reason = "the names are for the docs")]
#[doc(alias = "State", alias = "Screen")]
pub trait Scene: 'static {
    /// Runs once, before the first `update`. If it [fails](Context::fail), the scene gets no other call.
    fn start(&mut self, cx: &mut Context) {
        let outcome = self.try_start(cx);
        cx.fail_on_error(outcome);
    }

    /// A [`start`](Self::start) that can use `?`. Write one or the other: only the default `start` calls this.
    ///
    /// # Errors
    ///
    /// Any error that you return ends the game.
    fn try_start(&mut self, cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Builds the scene's GUI, and acts on what the player does with it. This runs at least once a tick: once for each key or
    /// click before `update`, and once more after `update`. `cx.input` is empty here, so use [`Ui::shortcut`] for keys,
    /// and [`Input::shortcut`](crate::Input::shortcut) for actions.
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.flow.has_no_ui = true;
    }

    /// Runs once a tick, 60 times a second. All logic belongs here. A scene with a GUI, and no `update` or systems,
    /// [waits](Context::wait).
    fn update(&mut self, cx: &mut Context) {
        let outcome = self.try_update(cx);
        cx.fail_on_error(outcome);
    }

    /// An [`update`](Self::update) that can use `?`. Write one or the other: only the default `update` calls this.
    ///
    /// # Errors
    ///
    /// Any error that you return ends the game.
    fn try_update(&mut self, cx: &mut Context) -> Result<()> {
        cx.flow.has_no_update = true;
        Ok(())
    }

    /// Runs once a shown frame, which on a slow host is less often than `update`. It also runs while the scene is paused, so what
    /// is painted here follows the size of the screen even then.
    #[doc(alias = "render")]
    fn draw(&self, cx: &mut DrawContext) {}

    /// Saves whatever the player would be sorry to lose. This runs just before [`end`](Self::end). In case the game is killed,
    /// it also runs two seconds after the game goes to sleep, every ten seconds while the game is awake, and when the game
    /// loses the focus or is hidden. It runs for paused scenes too.
    ///
    /// # Errors
    ///
    /// An error that you return is logged, and the game goes on. If the game is ending, `run` returns the error.
    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Runs once when the scene is over, even if the game is ended from outside.
    fn end(&mut self, cx: &mut Context) {}
}

/// The scene that does nothing itself, and leaves everything to its systems, behaviours and scripts.
impl Scene for () {}

impl<F, R> Scene for F
where
    F: FnMut(&mut Context) -> R + 'static,
    R: Outcome,
{
    fn update(&mut self, cx: &mut Context) {
        let outcome = self(cx);
        cx.fail_on_error(outcome);
    }
}

impl Scene for Box<dyn Scene> {
    fn start(&mut self, cx: &mut Context) {
        (**self).start(cx);
    }

    fn try_start(&mut self, cx: &mut Context) -> Result<()> {
        (**self).try_start(cx)
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        (**self).ui(ui, cx);
    }

    fn update(&mut self, cx: &mut Context) {
        (**self).update(cx);
    }

    fn try_update(&mut self, cx: &mut Context) -> Result<()> {
        (**self).try_update(cx)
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
