//! A scene's systems.

use runegrid_ecs::{Schedule, System, SystemParts, run_systems};

use crate::context::{Context, DrawContext};
use crate::error::Outcome;

/// A system that paints.
pub type DrawSystem = Box<dyn Fn(&mut DrawContext)>;

/// A scene's systems: plain functions, each with a name, that run in every tick or frame. They are available as `cx.systems`.
///
/// Switch one off with `cx.systems.update.set_enabled(name, false)`.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn drift(cx: &mut Context) {
///     for position in cx.world.query_mut::<&mut Position>() {
///         position.0.x += 1.0;
///     }
/// }
///
/// let mut game = Harness::new(with_start(|cx| {
///     cx.world.spawn((Position::default(), Look::new('@', Color::GOLD)));
///     cx.systems.add("drift", drift);
///     Ok(())
/// }));
/// assert_eq!(game.advance(2).rows()[0], "   @");
/// ```
#[derive(Default)]
pub struct Systems {
    /// The systems that run once a tick, after the scene's `update`.
    pub update: Schedule<System<Context>>,
    /// The systems that run once a shown frame, after the scene's `draw`. The entities' images are drawn after the systems of
    /// order 0 or less, and before the others.
    pub draw: Schedule<DrawSystem>,
    /// The systems that run when the screen changes size while the scene is paused, in place of the tick that it does not get.
    pub paused_resize: Schedule<System<Context>>,
}

impl Systems {
    /// Adds a system that runs once a tick, replacing any system of that name. It may return a `Result`, whose error [ends the
    /// game](Context::fail).
    pub fn add<R: Outcome>(
        &mut self,
        name: &str,
        system: impl FnMut(&mut Context) -> R + 'static,
    ) -> &mut Self {
        self.update.add(name, boxed(system));
        self
    }

    /// Adds a system that paints once a shown frame, replacing any system of that name.
    pub fn add_draw(&mut self, name: &str, system: impl Fn(&mut DrawContext) + 'static) -> &mut Self {
        self.draw.add(name, Box::new(system));
        self
    }

    /// Adds a system that runs when the screen changes size while the scene is paused. It gets no input, and `cx.time.delta` is
    /// 0. If it paints on `cx.screen`, its painting replaces everything that was there. Use it to fit a camera or a node to the
    /// screen, so that the scene still looks right behind a menu.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// fn fit_camera(cx: &mut Context) {
    ///     cx.resources.insert(Camera::new(cx.screen.size(), 4.0));
    /// }
    ///
    /// fn start(cx: &mut Context) {
    ///     cx.systems.add("camera", fit_camera).add_paused_resize("camera", fit_camera);
    /// }
    /// ```
    pub fn add_paused_resize<R: Outcome>(
        &mut self,
        name: &str,
        system: impl FnMut(&mut Context) -> R + 'static,
    ) -> &mut Self {
        self.paused_resize.add(name, boxed(system));
        self
    }
}

fn boxed<R: Outcome>(mut system: impl FnMut(&mut Context) -> R + 'static) -> System<Context> {
    Box::new(move |cx| {
        let outcome = system(cx);
        cx.fail_on_error(outcome);
    })
}

pub(crate) fn run_update(cx: &mut Context) {
    run_systems(cx, |Context { systems, world, commands, events, .. }| SystemParts {
        schedule: &mut systems.update,
        world,
        commands,
        events,
    });
}

pub(crate) fn run_paused_resize(cx: &mut Context) {
    run_systems(cx, |Context { systems, world, commands, events, .. }| SystemParts {
        schedule: &mut systems.paused_resize,
        world,
        commands,
        events,
    });
}
