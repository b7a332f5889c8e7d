//! Finding what marks the player's start: an object, a tile, or the map's own properties.

use runegrid_core::{Bounds, Vec2, vec2};

use super::names::{PLAYER_AND_SPAWN, Sense, Senses, split_into_words};
use super::placement::offset_in_tiles;
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// A tile layer with more tiles than this marks no start, whatever it is called.
const MAX_MARKER_TILES: usize = 8;
/// An object that is wider than this, in tiles, is an area. It marks the start only if its name leaves no doubt.
const MAX_DOUBTFUL_WIDTH: f32 = 6.0;

const ANY_START: &[Sense] = &[Sense::Player, Sense::Character, Sense::Start, Sense::Spawn, Sense::Entrance];

/// What marks the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    /// Where it is, in tiles.
    pub(super) bounds: Bounds,
    rank: Rank,
    object: Option<ObjectIndex>,
}

#[derive(Clone, Copy, Debug)]
struct ObjectIndex {
    layer: usize,
    object: usize,
}

/// How surely something marks the start. The surest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// As in "Player Start".
    PlayerAndSpawn,
    /// As in "Hero".
    Player,
    /// As in "Blue Player".
    PlayerAmongOtherWords,
    /// As in "Start".
    Spawn,
    /// As in "Character", or an object "idle" in a layer "Player".
    Character,
    /// As in "Entrance".
    Entrance,
    /// As in "Penguin Spawn", which may as well be an enemy's.
    SomeonesSpawn,
}

impl Marker {
    pub(super) fn find(map: &Map) -> Option<Self> {
        let object = among_objects(map);
        if object.is_some_and(|marker| marker.rank <= Rank::Character) {
            return object;
        }
        among_tiles(map).or_else(|| in_properties(map)).or(object)
    }

    pub(super) fn feet(&self) -> Vec2 {
        vec2(self.bounds.center().x, self.bounds.max.y)
    }

    /// Whether the marker is known to be the player's.
    pub(super) fn is_sure(&self) -> bool {
        self.rank <= Rank::Character
    }

    /// Hides an object that stands for the player, since the game draws its own there.
    pub(super) fn hide(&self, map: &mut Map) {
        if self.is_sure()
            && let Some(index) = self.object
            && let Some(objects) = map.layers[index.layer].objects_mut()
        {
            objects[index.object].visible = false;
        }
    }
}

/// Whether `object` stands for the player, and so is no ground. `layer` is what its layer's name suggests.
pub(super) fn stands_for_player(object: &Object, layer: Senses) -> bool {
    rank_of_object(object, layer).is_some_and(|rank| rank <= Rank::Spawn)
}

fn among_objects(map: &Map) -> Option<Marker> {
    let mut candidates = Vec::new();
    for (layer_index, layer) in map.layers.iter().enumerate() {
        let layer_senses = Senses::of(&layer.name);
        for (object_index, object) in layer.objects().iter().enumerate() {
            let Some(rank) = rank_of_object(object, layer_senses) else { continue };
            let bounds = map.object_bounds(layer, object);
            let is_area =
                bounds.size().x > MAX_DOUBTFUL_WIDTH || matches!(object.shape, ObjectShape::Polyline(_));
            if is_area && rank > Rank::Spawn {
                continue;
            }
            let index = ObjectIndex { layer: layer_index, object: object_index };
            candidates.push((Marker { bounds, rank, object: Some(index) }, object));
        }
    }

    // Among equals, one with a name of its own wins, and then the one that was made first.
    let (best, _) =
        candidates.iter().min_by_key(|(marker, object)| (marker.rank, object.is_anonymous(), object.id))?;
    if best.rank == Rank::SomeonesSpawn {
        // Enemies and items come in numbers, and anywhere. There is one player, who usually goes to the right.
        let is_on_the_left = best.feet().x < Bounds::from(map.bounds()).center().x;
        if candidates.len() > 1 || !is_on_the_left {
            return None;
        }
    }
    Some(*best)
}

fn rank_of_object(object: &Object, layer: Senses) -> Option<Rank> {
    let name = Senses::of(&object.name);
    let class = Senses::of_kind(&object.class, &object.properties);
    let own = name.and(class);
    if object.is_anonymous() && !own.has_any(ANY_START) && !own.is_thing() {
        return rank_of_names(layer, Senses::NONE);
    }

    let is_among_enemies_or_items =
        layer.has_any(&[Sense::Creature, Sense::Item]) && !layer.has(Sense::Player);
    if is_among_enemies_or_items && !own.has_any(&[Sense::Player, Sense::Character, Sense::Start]) {
        return None;
    }
    if let Some(rank) = rank_of_names(name, class) {
        return Some(rank);
    }
    let is_main_door = ["main", "default"].iter().any(|main| main.eq_ignore_ascii_case(&object.name));
    if is_main_door && class.are_only(&[Sense::Fixture]) {
        return Some(Rank::Entrance);
    }
    if own.is_thing() || own.suggests_ground() || !layer.are_only(ANY_START) {
        return None;
    }
    if layer.has_any(&[Sense::Player, Sense::Character, Sense::Start]) {
        Some(Rank::Character)
    } else {
        Some(Rank::SomeonesSpawn)
    }
}

/// The rank that a name and a class give together.
fn rank_of_names(name: Senses, class: Senses) -> Option<Rank> {
    let both = name.and(class);
    let says_spawn = both.has_any(&[Sense::Start, Sense::Spawn]);
    let is_just = |senses: &[Sense]| name.are_only(senses) || class.are_only(senses);
    // "Player Death Zone" and "Player Wall" are about the player, but "Player Start Flag" is where it starts.
    let is_something_else =
        both.has(Sense::Danger) || (!says_spawn && (both.is_thing() || both.suggests_ground()));
    let is_anothers = both.has_any(&[Sense::Creature, Sense::Item, Sense::Danger]);

    if both.has(Sense::Player) {
        return if both.are_only(PLAYER_AND_SPAWN) {
            Some(if says_spawn { Rank::PlayerAndSpawn } else { Rank::Player })
        } else if is_just(PLAYER_AND_SPAWN) || !is_something_else {
            Some(Rank::PlayerAmongOtherWords)
        } else {
            None
        };
    }

    if name.are_only(&[Sense::Start]) || both.are_only(&[Sense::Start, Sense::Spawn]) {
        Some(Rank::Spawn)
    } else if is_anothers {
        None
    } else if class.are_only(&[Sense::Start]) || name.are_only(&[Sense::Start, Sense::Spawn]) {
        Some(Rank::Spawn)
    } else if both.has(Sense::Character) && is_just(ANY_START) && !is_something_else {
        Some(Rank::Character)
    } else if is_just(&[Sense::Entrance, Sense::Start, Sense::Fixture])
        && both.has_any(&[Sense::Entrance, Sense::Start])
    {
        Some(Rank::Entrance)
    } else if says_spawn && !both.is_thing() && !both.suggests_ground() {
        Some(Rank::SomeonesSpawn)
    } else {
        None
    }
}

/// The leftmost tile that is called the player, or that lies in a nearly empty layer which is.
fn among_tiles(map: &Map) -> Option<Marker> {
    let is_start =
        |senses: Senses| rank_of_names(senses, Senses::NONE).is_some_and(|rank| rank <= Rank::Character);
    let mut start_ids = Vec::new();
    for (tile, data) in map.tiles_with_data() {
        if is_start(Senses::of_kind(&data.class, &data.properties)) {
            start_ids.push(tile.id());
        }
    }
    start_ids.sort_unstable();

    let mut places = Vec::new();
    for layer in map.layers.iter().filter(|layer| !layer.has_parallax()) {
        let Some(grid) = layer.tiles() else { continue };
        let is_all_markers = is_start(Senses::of(&layer.name)) && grid.iter().nth(MAX_MARKER_TILES).is_none();
        if !is_all_markers && start_ids.is_empty() {
            continue;
        }
        for (at, tile) in grid.iter() {
            if is_all_markers || start_ids.binary_search(&tile.id()).is_ok() {
                places.push(at + offset_in_tiles(map, layer));
            }
        }
    }
    let at = places.into_iter().min_by_key(|at| (at.x, -at.y))?;
    Some(Marker { bounds: Bounds::at(at.to_vec2(), Vec2::ONE), rank: Rank::Character, object: None })
}

/// The place in properties such as `startX` and `startY`. It is in tiles if it fits the map that way, and otherwise in pixels.
fn in_properties(map: &Map) -> Option<Marker> {
    let coordinate = |axis: &str| {
        let name = map.properties.names().find(|name| {
            let mut words = split_into_words(name);
            words.pop().is_some_and(|last| last == axis) && Senses::of(&words.join(" ")).are_only(ANY_START)
        })?;
        map.properties.number(name).map(|number| number as f32)
    };
    let place = vec2(coordinate("x")?, coordinate("y")?);
    let edges = Bounds::from(map.bounds());

    let mut readings = [place, place / map.tile_size.to_vec2()].into_iter();
    let bounds = readings
        .find_map(|corner| Some(Bounds::at(corner, Vec2::ONE)).filter(|tile| edges.overlaps(*tile)))?;
    Some(Marker { bounds, rank: Rank::Entrance, object: None })
}
