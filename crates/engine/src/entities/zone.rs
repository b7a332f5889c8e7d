//! Areas that notice entities coming and going.

use std::collections::BTreeMap;

use hecs::{Entity, World};
use runegrid_core::{Cell, Point, Rect};
use runegrid_ecs::{Inactive, Position};

/// A component: an area that notices the entities whose [`Position`] is in it. A move is reported in the next tick.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     for zone in cx.world.query_mut::<&Zone>() {
///         if !zone.entered().is_empty() {
///             cx.screen.print((0, 0), format!("Welcome to the {}", zone.name), Color::WHITE);
///         }
///     }
/// });
/// game.world().spawn((Zone::new("inn", (5, 5, 4, 3)),));
/// game.world().spawn((Position::at((6, 6)),));
/// assert!(game.advance(2).shows("Welcome to the inn"));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Area", alias = "TriggerVolume")]
pub struct Zone {
    /// What the zone is called.
    pub name: String,
    /// The cells of the zone.
    pub area: Rect,
    /// What the zone shows in each of its cells, beneath all entities.
    pub cell: Option<Cell>,
    /// Any data that the game attaches to the zone.
    pub data: BTreeMap<String, String>,
    /// Each entity with its cell, sorted by entity. Saves hold this list, so its type must not change.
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

    /// Makes the zone show `cell` all over its area.
    pub fn showing(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// The entities in the zone.
    pub fn inside(&self) -> impl Iterator<Item = Entity> {
        self.inside.iter().map(|&(entity, _)| entity)
    }

    /// The entities that have just come into the zone.
    pub fn entered(&self) -> &[Entity] {
        &self.entered
    }

    /// The entities that have just left the zone, been despawned, or become [`Inactive`].
    pub fn left(&self) -> &[Entity] {
        &self.left
    }

    /// The entities that have just moved from one cell of the zone to another.
    pub fn moved(&self) -> &[Entity] {
        &self.moved
    }

    /// Stores the entities that are inside now, and works out which have entered, left or moved.
    fn update(&mut self, mut inside: Vec<(Entity, Point)>) {
        inside.sort_unstable_by_key(|&(entity, _)| entity);
        self.left = self.inside().filter(|&entity| find_cell(&inside, entity).is_none()).collect();
        self.entered.clear();
        self.moved.clear();
        for &(entity, cell) in &inside {
            match find_cell(&self.inside, entity) {
                None => self.entered.push(entity),
                Some(before) if before != cell => self.moved.push(entity),
                Some(_) => {}
            }
        }
        self.inside = inside;
    }

    fn has_changes(&self) -> bool {
        !self.entered.is_empty() || !self.left.is_empty() || !self.moved.is_empty()
    }
}

fn find_cell(sorted: &[(Entity, Point)], entity: Entity) -> Option<Point> {
    let index = sorted.binary_search_by_key(&entity, |&(entity, _)| entity).ok()?;
    let (_, cell) = sorted[index];
    Some(cell)
}

/// Brings each zone up to date, and returns whether any entity entered, left or moved within one.
pub(crate) fn update_zones(world: &mut World) -> bool {
    let areas = world.query_mut::<&Zone>().into_iter().map(|zone| zone.area);
    let Some(all_zones) = areas.reduce(Rect::union) else { return false };

    let mut candidates = Vec::new();
    for (entity, position) in world.query_mut::<(Entity, &Position)>().without::<&Inactive>() {
        if all_zones.contains(position.cell()) {
            candidates.push((entity, position.cell()));
        }
    }
    radsort::sort_by_key(&mut candidates, |(_, cell)| (cell.y, cell.x));

    let mut has_changes = false;
    for (zone, inactive) in world.query_mut::<(&mut Zone, Option<&Inactive>)>() {
        let inside = if inactive.is_some() { Vec::new() } else { entities_within(&candidates, zone.area) };
        zone.update(inside);
        has_changes |= zone.has_changes();
    }
    has_changes
}

/// The `candidates` that are in `area`. The candidates are sorted by row and then by column, so a binary search skips those to
/// the left and right of the area.
fn entities_within(candidates: &[(Entity, Point)], area: Rect) -> Vec<(Entity, Point)> {
    let first_in_row = |y: i32| candidates.partition_point(|(_, cell)| (cell.y, cell.x) < (y, area.x));
    let mut inside = Vec::new();
    let mut index = first_in_row(area.y);
    while let Some(&(entity, cell)) = candidates.get(index)
        && cell.y < area.bottom()
    {
        if area.contains(cell) {
            inside.push((entity, cell));
            index += 1;
        } else if cell.x < area.x {
            index = first_in_row(cell.y);
        } else {
            index = first_in_row(cell.y + 1);
        }
    }
    inside
}
