//! The methods of [`DrawContext`].

use std::cell::Cell;

use runegrid_core::Size;

use super::DrawContext;

impl DrawContext<'_> {
    /// The size of the canvas, in cells.
    pub fn size(&self) -> Size {
        self.canvas.size()
    }

    /// How much of the time to the next tick has passed, from 0 to 1, for smooth motion on a display faster than 60 Hz.
    ///
    /// Remember where an object was a tick ago, and use this fraction to interpolate between that position and its current one.
    /// While a game calls this, a window also draws between ticks, up to 240 times a second. The fraction is 1 while the scene
    /// is paused or the game sleeps, so that objects rest at their current positions.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// struct Ball {
    ///     before: Vec2,
    ///     position: Vec2,
    /// }
    ///
    /// impl Scene for Ball {
    ///     fn update(&mut self, cx: &mut Context) {
    ///         self.before = self.position;
    ///         self.position.x += 30.0 * cx.time.delta;
    ///     }
    ///
    ///     fn draw(&self, cx: &mut DrawContext) {
    ///         let position = self.before.lerp(self.position, cx.fraction());
    ///         cx.sprites.push(Sprite::new(Color::RED, Bounds::at(position, vec2(2.0, 1.0))));
    ///     }
    /// }
    /// ```
    #[doc(alias = "alpha", alias = "interpolation")]
    pub fn fraction(&self) -> f32 {
        let Some(fraction) = self.fraction.value else { return 1.0 };
        self.fraction.is_used.set(true);
        fraction
    }
}

/// How much of the next tick has passed, and whether anything that was drawn depends on that.
#[derive(Default)]
pub(crate) struct TickFraction {
    /// `None` for a scene that stands still.
    pub(crate) value: Option<f32>,
    pub(crate) is_used: Cell<bool>,
}
