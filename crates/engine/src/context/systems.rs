//! A scene's systems.

use runegrid_ecs::{Schedule, System};

use crate::context::scenes::Scene;
use crate::context::{Context, DrawContext};

/// A system that paints.
pub type DrawSystem = Box<dyn Fn(&mut DrawContext)>;

/// A scene's systems: plain functions, by name. Switch one off with `cx.systems.update.set_enabled(name, false)`.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// fn drift(cx: &mut Context) {
///     cx.world.query_mut::<&mut Position>().into_iter().for_each(|position| position.0.x += 1.0);
/// }
///
/// let mut game = Harness::new(with_start(|cx| {
///     cx.world.spawn((Position::default(), Look::new('@', Color::GOLD)));
///     cx.systems.add("drift", drift);
///     Ok::<(), Failure>(())
/// }));
/// assert_eq!(game.advance(2).rows()[0], "   @");
/// ```
#[derive(Default)]
pub struct Systems {
    /// Those that run once a tick, after the scene's `update`.
    pub update: Schedule<System<Context>>,
    /// Those that run once a shown frame, after the scene's `draw`. The entities' images come after those of order 0.
    pub draw: Schedule<DrawSystem>,
}

impl Systems {
    /// Adds a system to [`update`](Self::update).
    pub fn add(&mut self, name: &str, system: impl FnMut(&mut Context) + 'static) -> &mut Self {
        self.update.add(name, Box::new(system));
        self
    }

    /// Adds a system to [`draw`](Self::draw).
    pub fn add_draw(&mut self, name: &str, system: impl Fn(&mut DrawContext) + 'static) -> &mut Self {
        self.draw.add(name, Box::new(system));
        self
    }
}

/// The scene that has just a [`start`](Scene::start), and leaves the rest to systems, behaviours and scripts. An error
/// [ends the game](Context::fail).
pub fn with_start<E: Into<crate::Failure>>(
    start: impl FnMut(&mut Context) -> Result<(), E> + 'static,
) -> impl Scene {
    struct Closure<F>(F);

    impl<E: Into<crate::Failure>, F: FnMut(&mut Context) -> Result<(), E> + 'static> Scene for Closure<F> {
        fn start(&mut self, cx: &mut Context) {
            if let Err(error) = self.0(cx) {
                cx.fail(error);
            }
        }
    }

    Closure(start)
}
