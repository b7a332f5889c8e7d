//! Where a level's coins, enemies and other things are. They show where its open space is, and what is stood on.

use runegrid_core::{Bounds, Point, Rect, Vec2};

use super::names::{Sense, Senses};
use super::placement::tiles_within;
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// A few hundred things say as much as any number.
const MAX_THINGS: usize = 256;
/// An object with a longer side than this, in tiles, is an area.
const MAX_SIDE: f32 = 4.0;

/// Finds the bounds of the things that lie in `area`, in tiles.
pub(super) fn find(map: &Map, area: Rect) -> Vec<Bounds> {
    let mut things = Vec::new();
    for layer in map.layers.iter().filter(|layer| !layer.has_parallax()) {
        let senses = Senses::of(&layer.name);
        if senses.suggests_ground() || senses.has(Sense::Scenery) {
            continue;
        }
        for object in layer.objects() {
            let bounds = map.object_bounds(layer, object);
            if bounds.size().max_element() <= MAX_SIDE && is_thing(object, senses) {
                things.push(bounds);
            }
        }
        if senses.are_only(&[Sense::Item, Sense::Creature]) {
            let tiles = tiles_within(map, layer, area);
            things.extend(tiles.into_iter().map(|(at, _)| Bounds::at(at.to_vec2(), Vec2::ONE)));
        }
    }

    things.retain(|thing| area.contains(Point::containing(thing.center())));
    let step = things.len().div_ceil(MAX_THINGS).max(1);
    things.into_iter().step_by(step).collect()
}

fn is_thing(object: &Object, layer: Senses) -> bool {
    let own = Senses::of_object(object);
    if own.is_empty() {
        // A bare rectangle may be ground.
        return layer.is_thing() || matches!(object.shape, ObjectShape::Tile(_) | ObjectShape::Point);
    }
    !own.suggests_ground() && !own.has(Sense::Scenery)
}
