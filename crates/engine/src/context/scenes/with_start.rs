//! A scene that is built once there is a context.

use runegrid_ui::Ui;

use super::scene::Scene;
use crate::context::{Context, DrawContext};
use crate::error::Result;

/// A scene that calls `build` when it starts, and from then on is the scene that `build` returned. An error
/// [ends the game](Context::fail).
///
/// Use it for a scene that needs the context to be built, such as one that holds an entity:
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Walk {
///     hero: Entity,
/// }
///
/// impl Walk {
///     fn new(cx: &mut Context) -> runegrid::Result<Self> {
///         let hero = cx.world.spawn((Position::at((2, 0)), Look::new('@', Color::GOLD)));
///         Ok(Self { hero })
///     }
/// }
///
/// impl Scene for Walk {
///     fn try_update(&mut self, cx: &mut Context) -> runegrid::Result<()> {
///         if cx.input.pressed(Key::Right) {
///             cx.world.get::<&mut Position>(self.hero)?.0.x += 1.0;
///         }
///         Ok(())
///     }
/// }
///
/// let mut game = Harness::new(with_start(Walk::new));
/// assert_eq!(game.press(Key::Right).rows()[0], "   @");
/// ```
///
/// To run start-up code once for the whole game, put it in `build` and return the game's [`Scenes`](super::Scenes). To leave
/// everything to systems, behaviours and scripts, return `()`:
///
/// ```
/// use runegrid::prelude::*;
///
/// fn title(cx: &mut Context) -> runegrid::Result<()> {
///     cx.stage.add(Surface::from_text("Lanterns"));
///     Ok(())
/// }
///
/// let game = with_start(|cx| {
///     cx.set_title("Lanterns");
///     cx.input.bind("jump", [Key::Space]);
///     Ok(Scenes::new().with("title", || with_start(title)))
/// });
/// assert!(Harness::new(game).shows("Lanterns"));
/// ```
#[doc(alias = "init", alias = "startup", alias = "from_context")]
pub fn with_start<S: Scene>(build: impl FnOnce(&mut Context) -> Result<S> + 'static) -> impl Scene {
    BuiltAtStart { build: Some(build), scene: None }
}

struct BuiltAtStart<F, S> {
    build: Option<F>,
    /// `None` before the start, and if `build` failed.
    scene: Option<S>,
}

impl<F, S> Scene for BuiltAtStart<F, S>
where
    F: FnOnce(&mut Context) -> Result<S> + 'static,
    S: Scene,
{
    fn try_start(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(build) = self.build.take() {
            let scene = self.scene.insert(build(cx)?);
            scene.start(cx);
        }
        Ok(())
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        if let Some(scene) = &mut self.scene {
            scene.ui(ui, cx);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(scene) = &mut self.scene {
            scene.update(cx);
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        if let Some(scene) = &self.scene {
            scene.draw(cx);
        }
    }

    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        match &mut self.scene {
            Some(scene) => scene.autosave(cx),
            None => Ok(()),
        }
    }

    fn end(&mut self, cx: &mut Context) {
        if let Some(scene) = &mut self.scene {
            scene.end(cx);
        }
    }
}
