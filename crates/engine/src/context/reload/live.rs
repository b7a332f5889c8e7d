//! An author's own loaders.

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::{Lifetime, Loaded};
use crate::context::Context;
use crate::error::Result;

/// A value that is loaded again whenever its files are saved. [`Context::live`] makes one.
///
/// ```
/// use runegrid::Live;
/// use runegrid::prelude::*;
///
/// struct Intro {
///     text: Live<String>,
/// }
///
/// impl Intro {
///     fn new(cx: &mut Context) -> runegrid::Result<Self> {
///         let text = cx.live(|cx| Ok(cx.load_text("intro.txt")?))?;
///         Ok(Self { text })
///     }
/// }
///
/// impl Scene for Intro {
///     fn draw(&self, cx: &mut DrawContext) {
///         cx.canvas.print((0, 0), self.text.get().as_str(), Color::WHITE);
///     }
/// }
/// ```
#[doc(alias = "Handle", alias = "HotReload")]
pub struct Live<T> {
    slot: Rc<RefCell<Slot<T>>>,
}

struct Slot<T> {
    value: Rc<T>,
    /// Whether the value has been replaced since [`Live::take_change`] was last called.
    has_changed: bool,
}

impl<T> Live<T> {
    /// The value that was last loaded well. This costs no more than cloning an `Rc`, so call it wherever the value is needed.
    pub fn get(&self) -> Rc<T> {
        Rc::clone(&self.slot.borrow().value)
    }

    /// The value, if it has been reloaded since the last call. Use this to act once on each save, as by moving a hero who is
    /// now inside a wall.
    #[doc(alias = "changed", alias = "reloaded")]
    pub fn take_change(&mut self) -> Option<Rc<T>> {
        let has_changed = std::mem::take(&mut self.slot.borrow_mut().has_changed);
        if has_changed { Some(self.get()) } else { None }
    }
}

impl<T: fmt::Debug> fmt::Debug for Live<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Live").field(&self.get()).finish()
    }
}

impl Context {
    /// Calls `load` now, and again whenever a file that it read from [`assets`](Self::assets) is saved.
    ///
    /// `load` may put what it loads in its place, such as `cx.theme`, and return nothing. It is then called for as long as the
    /// scene is open, or for the whole game if the scene is the start-up code that returns the game's `Scenes`. Or it may return
    /// a value, and is then called for as long as the [`Live`] is kept. Each call has the fields of the same scene, even while
    /// that is paused, and empty ones once it has closed.
    ///
    /// If a later call fails, the game goes on with what it has, and shows the error until the file is mended. So let `load`
    /// read all its files before it changes anything.
    ///
    /// Saves are seen only with the feature `watch`. `load` is called just once without it, for built-in assets, for a player
    /// over SSH, and while a run is recorded or replayed. A test calls [`Harness::reload`](crate::Harness::reload).
    ///
    /// # Errors
    ///
    /// The error of the first call. If that call fails on files that the game has loaded well before, `load` is given those
    /// versions instead, so that a broken save does not end the game when a scene restarts.
    ///
    /// # Examples
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// fn start(cx: &mut Context) -> runegrid::Result<()> {
    ///     cx.live(|cx| {
    ///         cx.theme = Theme::load(&*cx.assets, "theme.json5")?;
    ///         Ok(())
    ///     })?;
    ///     Ok(())
    /// }
    /// ```
    #[doc(alias = "hot_reload", alias = "reload", alias = "watch")]
    pub fn live<T: 'static>(
        &mut self,
        mut load: impl FnMut(&mut Self) -> Result<T> + 'static,
    ) -> Result<Live<T>> {
        let reloader = Rc::clone(&self.host.reloader);
        let assets = Rc::clone(&self.assets);
        let Loaded { outcome, reading } =
            reloader.load(&assets, |assets| self.with_assets(assets, &mut load));
        let slot = Rc::new(RefCell::new(Slot { value: Rc::new(outcome?), has_changed: false }));
        let Some(reading) = reading else { return Ok(Live { slot }) };

        let returns_nothing = TypeId::of::<T>() == TypeId::of::<()>();
        if returns_nothing && reloader.is_loading(&assets) {
            // The loader round this one follows the same files, and would add another of these on each run.
            return Ok(Live { slot });
        }
        let lifetime = if returns_nothing { Lifetime::Scene } else { Lifetime::of(&slot) };
        let weak_slot = Rc::downgrade(&slot);
        reloader.add(reading, Some(self.scenes.current), lifetime, move |cx| {
            let value = Rc::new(load(cx)?);
            if let Some(slot) = weak_slot.upgrade() {
                slot.replace(Slot { value, has_changed: true });
            }
            Ok(())
        });
        Ok(Live { slot })
    }
}
