//! Entities that show on the grid, and zones that notice them.

mod images;
mod painter;
mod zone;

use hecs::{Entity, World};
use runegrid_core::{Animation, Cell, Effect, Glyph, Image, Point, Rect, Style};
use runegrid_ecs::{Inactive, Position};

pub(crate) use images::draw_images;
pub(crate) use painter::Painter;
pub use zone::Zone;

/// What a [`Look`] shows.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Figure {
    /// One cell.
    Cell(Cell),
    /// A surface, or several in turn.
    Animation(Box<Animation>),
}

/// A component: how an entity with a [`Position`] shows.
///
/// Entities are drawn on each node that [`shows_entities`](crate::Node::shows_entities), or else on the screen.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut game = Harness::with_size(Context::wait, (6, 1));
/// game.world().spawn((Position::at((2, 0)), Look::new('@', Color::GOLD).z(1)));
/// game.world().spawn((Position::at((1, 0)), Look::animated(Surface::from_text("\\__/"))));
/// assert_eq!(game.advance(1).rows(), [" \\@_/"]);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Look {
    /// What it shows.
    pub figure: Figure,
    /// Higher ones are drawn in front. Of equals, the one with the higher id is.
    pub z: i32,
    /// Whether it is drawn.
    pub visible: bool,
    #[cfg_attr(feature = "serde", serde(serialize_with = "unless_empty"))]
    extras: Option<Box<Extras>>,
}

/// What few entities have is kept apart, so that a crowd stays small in memory.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Extras {
    /// With its age.
    #[cfg_attr(feature = "serde", serde(skip))]
    effect: Option<(Effect, f64)>,
    hitbox: Option<Rect>,
}

/// So that a look which has had an effect is saved just as one that has not.
#[cfg(feature = "serde")]
fn unless_empty<S: serde::Serializer>(
    extras: &Option<Box<Extras>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&extras.as_ref().filter(|extras| extras.hitbox.is_some()), serializer)
}

impl Look {
    /// One glyph.
    pub fn new(glyph: impl Into<Glyph>, style: impl Into<Style>) -> Self {
        Self { figure: Figure::Cell(Cell::new(glyph, style)), z: 0, visible: true, extras: None }
    }

    /// A surface or an animation.
    pub fn animated(animation: impl Into<Animation>) -> Self {
        Self { figure: Figure::Animation(Box::new(animation.into())), z: 0, visible: true, extras: None }
    }

    /// The same look at another depth.
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// The same look, with `effect` started on it.
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.set_effect(effect);
        self
    }

    /// The same look, taking up `hitbox`, counted from its position, in place of all its cells.
    pub fn with_hitbox(mut self, hitbox: impl Into<Rect>) -> Self {
        self.extras.get_or_insert_default().hitbox = Some(hitbox.into());
        self
    }

    /// Starts `effect` on all its cells, in place of any that it had. [`Effect::none`] just takes that away.
    pub fn set_effect(&mut self, effect: Effect) {
        self.extras.get_or_insert_default().effect = Some((effect, 0.0));
    }

    /// Its animation, if it has one.
    pub fn animation(&mut self) -> Option<&mut Animation> {
        if let Figure::Animation(animation) = &mut self.figure { Some(animation) } else { None }
    }

    /// The cells that it takes up when it stands at `position`: for collisions.
    pub fn hitbox(&self, position: Position) -> Rect {
        let own = self.extras.as_ref().and_then(|extras| extras.hitbox);
        own.unwrap_or_else(|| self.area()).moved(position.cell())
    }

    /// The cells that it is drawn on, counted from its position.
    fn area(&self) -> Rect {
        match &self.figure {
            Figure::Cell(cell) => Rect::new(0, 0, cell.glyph.width(), 1),
            Figure::Animation(animation) => {
                Rect::at(Point::ZERO - animation.center, animation.frame().size())
            }
        }
    }

    fn effect(&self) -> Option<&(Effect, f64)> {
        self.extras.as_ref()?.effect.as_ref()
    }
}

/// The active entities at a cell, front first: by their hitbox, or with no look by their position. It looks at
/// every entity.
pub fn entities_at(world: &World, at: impl Into<Point>) -> Vec<Entity> {
    let (at, mut query) =
        (at.into(), world.query::<(Entity, &Position, Option<&Look>)>().without::<&Inactive>());
    let is_there = |(_, position, look): &(Entity, &Position, Option<&Look>)| {
        look.map_or(position.cell() == at, |look| look.hitbox(**position).contains(at))
    };
    let mut found: Vec<_> = query.iter().filter(is_there).collect();
    found.sort_by_key(|(entity, _, look)| std::cmp::Reverse((look.map(|look| look.z), entity.id())));
    found.into_iter().map(|(entity, ..)| entity).collect()
}

pub(crate) fn advance(world: &mut World, seconds: f64) {
    world.query_mut::<&mut Image>().without::<&Inactive>().into_iter().for_each(|image| image.age += seconds);
    for look in world.query_mut::<&mut Look>().without::<&Inactive>() {
        look.animation().into_iter().for_each(|animation| animation.advance(seconds));
        if let Some(extras) = &mut look.extras {
            extras.effect.take_if(|(effect, age)| {
                *age += seconds;
                effect.is_over(*age)
            });
        }
    }
}

/// Lets the zones notice what has moved, and gives the seconds until an entity needs a tick.
pub(crate) fn settle(world: &mut World) -> f64 {
    let mut soonest = if zone::notice(world) { 0.0 } else { f64::INFINITY };
    for image in world.query_mut::<&Image>().without::<&Inactive>().into_iter().filter(|image| image.visible)
    {
        soonest = image.reel.at(image.age).map_or(soonest, |(_, left)| left.min(soonest));
    }
    for look in world.query_mut::<&Look>().without::<&Inactive>() {
        if let Figure::Animation(animation) = &look.figure {
            soonest = animation.next_change().min(soonest);
        }
        if let Some((effect, age)) = look.effect() {
            soonest = effect.next_change(*age).min(soonest);
        }
    }
    soonest
}

/// For the inspector: the zones in `view` in blue, and the hitboxes in green.
pub(crate) fn tint_boxes(world: &World, view: Rect, canvas: &mut runegrid_core::Canvas) {
    use runegrid_core::Color;
    let mut tint = |area: Rect, color: Color| {
        canvas.fill(area.moved(Point::ZERO - view.corner()), ' ', Color::DEFAULT.on(color.with_alpha(80)))
    };
    world.query::<&Zone>().without::<&Inactive>().iter().for_each(|zone| tint(zone.area, Color::BLUE));
    world
        .query::<(&Position, &Look)>()
        .without::<&Inactive>()
        .iter()
        .for_each(|(&at, look)| tint(look.hitbox(at), Color::LIME));
}
