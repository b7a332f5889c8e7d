//! Areas that notice entities coming and going.

use std::collections::BTreeMap;

use hecs::{Entity, World};
use runegrid_core::{Cell, Point, Rect};

use super::{Inactive, Position};

/// A component: an area that notices the entities whose [`Position`] is in it. A move is reported in the next tick.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut game = Harness::new(|cx: &mut Context| {
///     for zone in cx.world.query::<&Zone>().iter().filter(|zone| !zone.entered().is_empty()) {
///         cx.screen.print((0, 0), format!("Welcome to the {}", zone.name), Color::WHITE);
///     }
/// });
/// game.world().spawn((Zone::new("inn", (5, 5, 4, 3)),));
/// game.world().spawn((Position::at((6, 6)),));
/// assert!(game.advance(2).shows("Welcome to the inn"));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Zone {
    /// What it is called.
    pub name: String,
    /// Its cells.
    pub area: Rect,
    /// What it shows in each of them, beneath all entities.
    pub cell: Option<Cell>,
    /// Whatever the game wants to know of it.
    pub data: BTreeMap<String, String>,
    /// Sorted.
    inside: Vec<(Entity, Point)>,
    entered: Vec<Entity>,
    left: Vec<Entity>,
    moved: Vec<Entity>,
}

impl Zone {
    /// A zone that does not show.
    pub fn new(name: &str, area: impl Into<Rect>) -> Self {
        Self { name: name.to_owned(), area: area.into(), ..Self::default() }
    }

    /// The same zone, showing `cell`.
    pub fn showing(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// The entities in it.
    pub fn inside(&self) -> impl Iterator<Item = Entity> {
        self.inside.iter().map(|&(entity, _)| entity)
    }

    /// Those that have just come in.
    pub fn entered(&self) -> &[Entity] {
        &self.entered
    }

    /// Those that have just gone: out of it, out of the world, or [`Inactive`].
    pub fn left(&self) -> &[Entity] {
        &self.left
    }

    /// Those that have just moved from one of its cells to another.
    pub fn moved(&self) -> &[Entity] {
        &self.moved
    }

    fn compare(&mut self, mut now: Vec<(Entity, Point)>) {
        now.sort_unstable_by_key(|&(entity, _)| entity);
        let find =
            |list: &[(Entity, Point)], entity| list.binary_search_by_key(&entity, |&(entity, _)| entity).ok();
        (self.entered, self.moved) = (Vec::new(), Vec::new());
        self.left = self.inside().filter(|&entity| find(&now, entity).is_none()).collect();
        for &(entity, at) in &now {
            match find(&self.inside, entity) {
                None => self.entered.push(entity),
                Some(index) if self.inside[index].1 != at => self.moved.push(entity),
                Some(_) => {}
            }
        }
        self.inside = now;
    }
}

/// Brings each zone up to date, and says whether any has news.
pub(super) fn notice(world: &mut World) -> bool {
    let reach = world.query_mut::<&Zone>().into_iter().map(|zone| zone.area).reduce(Rect::union);
    let Some(reach) = reach else { return false };
    // In reading order, so that each zone looks only at the entities in its own rows and columns.
    let entities = world.query_mut::<(Entity, &Position)>().without::<&Inactive>().into_iter();
    let mut places: Vec<_> =
        entities.map(|(entity, at)| (entity, at.cell())).filter(|(_, at)| reach.contains(*at)).collect();
    radsort::sort_by_key(&mut places, |(_, at)| (at.y, at.x));

    let mut has_news = false;
    for (zone, inactive) in world.query_mut::<(&mut Zone, Option<&Inactive>)>() {
        let (area, mut now) = (if inactive.is_some() { Rect::default() } else { zone.area }, Vec::new());
        let from = |x: i32, y: i32| places.partition_point(|(_, at)| (at.y, at.x) < (y, x));
        let mut next = from(area.x, area.y);
        while let Some(&(entity, at)) = places.get(next).filter(|(_, at)| at.y < area.bottom()) {
            next = if area.contains(at) {
                now.push((entity, at));
                next + 1
            } else {
                from(area.x, at.y + i32::from(at.x >= area.x))
            };
        }
        zone.compare(now);
        has_news |= !(zone.entered.is_empty() && zone.left.is_empty() && zone.moved.is_empty());
    }
    has_news
}
