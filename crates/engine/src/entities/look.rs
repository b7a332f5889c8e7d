//! How an entity shows in cells.

use runegrid_core::{Animation, Cell, Effect, Glyph, Point, Rect, Style};
use runegrid_ecs::Position;

/// What a [`Look`] shows.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Figure {
    /// One cell.
    Cell(Cell),
    /// A surface, or several in turn.
    Animation(Box<Animation>),
}

/// A component that shows an entity as a glyph, a surface or an animation, in the cell that its [`Position`] lies in.
///
/// Looks are drawn on each node that [`shows_entities`](crate::Node::shows_entities), and scroll with its view. If there is no
/// such node, they are drawn on the screen, through the scene's [`Camera`](runegrid_core::Camera), if `cx.resources` has one,
/// just as an [`Image`](runegrid_core::Image) is. A camera moves a look, and does not stretch it.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::with_size(Context::wait, (6, 1));
/// game.world().spawn((Position::at((2, 0)), Look::new('@', Color::GOLD).z(1)));
/// game.world().spawn((Position::at((1, 0)), Look::animated(Surface::from_text("\\__/"))));
/// assert_eq!(game.advance(1).rows(), [" \\@_/"]);
/// ```
#[doc(alias = "Renderable", alias = "Appearance")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Look {
    /// The cell or the animation that shows.
    pub figure: Figure,
    /// The depth: higher looks are drawn in front. At equal depths, the entity with the higher id is in front.
    pub z: i32,
    /// Whether the look is drawn.
    pub visible: bool,
    #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_extras"))]
    extras: Option<Box<Extras>>,
}

/// The rarely used parts of a look. They are boxed, so that a large crowd takes little memory.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Extras {
    #[cfg_attr(feature = "serde", serde(skip))]
    effect: Option<RunningEffect>,
    hitbox: Option<Rect>,
}

#[derive(Clone, Debug)]
struct RunningEffect {
    effect: Effect,
    age: f64,
}

/// Writes the extras only if there is a hitbox, so that having had an effect does not change how a look is saved.
#[cfg(feature = "serde")]
#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn serialize_extras<S: serde::Serializer>(
    extras: &Option<Box<Extras>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let worth_saving = extras.as_ref().filter(|extras| extras.hitbox.is_some());
    serde::Serialize::serialize(&worth_saving, serializer)
}

impl Look {
    /// A look of one glyph.
    pub fn new(glyph: impl Into<Glyph>, style: impl Into<Style>) -> Self {
        Self { figure: Figure::Cell(Cell::new(glyph, style)), z: 0, visible: true, extras: None }
    }

    /// A look of a surface or an animation.
    pub fn animated(animation: impl Into<Animation>) -> Self {
        Self { figure: Figure::Animation(Box::new(animation.into())), z: 0, visible: true, extras: None }
    }

    /// Sets the depth of the look: higher ones are drawn in front.
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// Starts `effect` on a new look.
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.set_effect(effect);
        self
    }

    /// Sets the look's hitbox, relative to its position. By default the hitbox is all the cells that the look is drawn on.
    pub fn with_hitbox(mut self, hitbox: impl Into<Rect>) -> Self {
        self.extras.get_or_insert_default().hitbox = Some(hitbox.into());
        self
    }

    /// Starts `effect` on all the cells of the look, in place of any that it had. [`Effect::none`] removes the current effect.
    pub fn set_effect(&mut self, effect: Effect) {
        self.extras.get_or_insert_default().effect = Some(RunningEffect { effect, age: 0.0 });
    }

    /// The animation of the look, if it has one.
    pub fn animation(&mut self) -> Option<&mut Animation> {
        match &mut self.figure {
            Figure::Animation(animation) => Some(animation),
            Figure::Cell(_) => None,
        }
    }

    /// The cells that the look takes up, for collisions, when it stands at `position`.
    ///
    /// The hitbox is in the same units as a position, which are tiles if there is a camera. In that case, give a large look [an
    /// explicit hitbox](Self::with_hitbox).
    pub fn hitbox(&self, position: Position) -> Rect {
        let own = self.extras.as_ref().and_then(|extras| extras.hitbox);
        own.unwrap_or_else(|| self.area()).moved(position.cell())
    }

    /// The cells that the look is drawn on, counted from its position.
    pub(super) fn area(&self) -> Rect {
        match &self.figure {
            Figure::Cell(cell) => Rect::new(0, 0, cell.glyph.width(), 1),
            Figure::Animation(animation) => {
                Rect::at(Point::ZERO - animation.center, animation.frame().size())
            }
        }
    }

    fn running_effect(&self) -> Option<&RunningEffect> {
        self.extras.as_ref()?.effect.as_ref()
    }

    /// Applies the running effect, if any, to `cell`, whose position in the figure is `at`.
    pub(super) fn with_effect_applied(&self, cell: Cell, at: Point) -> Cell {
        match self.running_effect() {
            Some(running) => running.effect.apply(cell, running.age, at),
            None => cell,
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        if let Some(animation) = self.animation() {
            animation.advance(seconds);
        }
        if let Some(extras) = &mut self.extras
            && let Some(running) = &mut extras.effect
        {
            running.age += seconds;
            if running.effect.is_over(running.age) {
                extras.effect = None;
            }
        }
    }

    /// The seconds until the look's appearance next changes.
    pub(super) fn next_change(&self) -> f64 {
        let until_frame = match &self.figure {
            Figure::Animation(animation) => animation.next_change(),
            Figure::Cell(_) => f64::INFINITY,
        };
        match self.running_effect() {
            Some(running) => until_frame.min(running.effect.next_change(running.age)),
            None => until_frame,
        }
    }
}
