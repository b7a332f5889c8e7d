//! Finding what marks the player's start: an object, a tile, or the map's own properties.

use runegrid_core::{Bounds, Vec2, vec2};

use super::conventions::{Role, own_role};
use super::names::{PLAYER_AND_SPAWN, Sense, Senses, split_into_words};
use super::placement::offset_in_tiles;
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// A tile layer with more tiles than this marks no start, whatever it is called.
const MAX_MARKER_TILES: usize = 8;
/// "Penguin Spawn" marks the start only beside at least this many named objects that are no spawns.
const MIN_OTHER_THINGS: usize = 2;
/// A flat object that is wider than this, in tiles, is an area. It marks the start only if its name leaves no doubt.
const MAX_DOUBTFUL_WIDTH: f32 = 2.0;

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
    /// As in an object "Start" of some class.
    StartOfSomething,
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
        self.rank <= Rank::Character || self.rank == Rank::StartOfSomething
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
    rank_of_object(object, layer).is_some_and(|rank| rank <= Rank::Spawn || rank == Rank::StartOfSomething)
}

fn among_objects(map: &Map) -> Option<Marker> {
    let mut candidates = Vec::new();
    for (layer_index, layer) in map.layers.iter().enumerate() {
        let layer_senses = Senses::of(&layer.name);
        for (object_index, object) in layer.objects().iter().enumerate() {
            let by_layer = || rank_in_layer(object, layer_senses, layer.objects().len());
            let Some(rank) = rank_of_object(object, layer_senses).or_else(by_layer) else { continue };
            let bounds = map.object_bounds(layer, object);
            let size = bounds.size();
            let is_area =
                size.x > size.y.max(MAX_DOUBTFUL_WIDTH) || matches!(object.shape, ObjectShape::Polyline(_));
            let is_doubtful =
                rank > Rank::Spawn || (rank == Rank::PlayerAmongOtherWords && object.is_anonymous());
            if is_area && is_doubtful {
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
        // There is one player, who usually goes to the right. If the others had spawns too, they would be called so.
        let is_on_the_left = best.feet().x < Bounds::from(map.bounds()).center().x;
        let named_objects = map.objects().filter(|(_, object)| !object.is_anonymous());
        if candidates.len() > 1 || !is_on_the_left || named_objects.count() <= MIN_OTHER_THINGS {
            return None;
        }
    }
    Some(*best)
}

/// The rank that an object's own name and class give it, or if it has neither, the name of its layer.
fn rank_of_object(object: &Object, layer: Senses) -> Option<Rank> {
    let name = Senses::of(&object.name);
    let class = Senses::of_kind(&object.class, &object.properties);
    let own = name.and(class);
    if object.is_anonymous() && !own.has_any(ANY_START) && !own.is_thing() {
        return rank_of_names(layer, Senses::NONE);
    }
    let is_among_enemies = layer.has(Sense::Creature) && !layer.has(Sense::Player);
    if is_among_enemies && !own.has_any(&[Sense::Player, Sense::Character, Sense::Start]) {
        return None;
    }

    let is_main_door = class.are_only(&[Sense::Fixture])
        && ["main", "default"].iter().any(|main| main.eq_ignore_ascii_case(&object.name));
    let rank = rank_of_names(name, class).or(is_main_door.then_some(Rank::Entrance))?;
    let is_way_out = rank == Rank::Entrance && own_role(object) == Some(Role::Goal);
    (!is_way_out).then_some(rank)
}

/// The rank of an object whose own name says nothing of the start, in a layer of `object_count` whose name may.
fn rank_in_layer(object: &Object, layer: Senses, object_count: usize) -> Option<Rank> {
    let own = Senses::of_object(object);
    if !layer.are_only(PLAYER_AND_SPAWN) || own.has_any(&[Sense::Fixture, Sense::Danger]) {
        return None;
    }
    let is_alone = object_count == 1;
    let may_be_player = !own.is_thing() && !own.suggests_ground();
    let is_marker = if layer.has_any(&[Sense::Player, Sense::Start]) {
        is_alone || may_be_player
    } else {
        // A layer "Spawns" holds the enemies and the items too.
        own.is_empty() || (is_alone && may_be_player)
    };
    is_marker.then_some(Rank::Character)
}

/// The rank that a name and a class give together.
fn rank_of_names(name: Senses, class: Senses) -> Option<Rank> {
    const START_OR_SPAWN: &[Sense] = &[Sense::Start, Sense::Spawn];
    let both = name.and(class);
    let says_spawn = both.has_any(START_OR_SPAWN);
    let is_just = |senses: &[Sense]| name.are_only(senses) || class.are_only(senses);
    // "Player Death Zone" and "Player Wall" are about the player, but "Player Start Flag" is where it starts.
    let is_part_of_level = both.has_any(&[Sense::Fixture, Sense::Area]) || both.suggests_ground();
    let is_something_else = both.has(Sense::Danger) || (is_part_of_level && !says_spawn);

    if both.has(Sense::Player) {
        return if both.are_only(PLAYER_AND_SPAWN) {
            Some(if says_spawn { Rank::PlayerAndSpawn } else { Rank::Player })
        } else if is_just(PLAYER_AND_SPAWN) || !is_something_else {
            Some(Rank::PlayerAmongOtherWords)
        } else {
            None
        };
    }

    if both.has_any(&[Sense::Creature, Sense::Item, Sense::Danger]) {
        None
    } else if both.are_only(START_OR_SPAWN) || class.are_only(&[Sense::Start]) {
        Some(Rank::Spawn)
    } else if both.has(Sense::Character) && is_just(ANY_START) && !is_something_else {
        Some(Rank::Character)
    } else if name.are_only(START_OR_SPAWN) {
        // Its class says that it is something else, which may be a door or the first point of a lift's path.
        Some(Rank::StartOfSomething)
    } else if is_just(&[Sense::Entrance, Sense::Start, Sense::Fixture, Sense::Area])
        && both.has_any(&[Sense::Entrance, Sense::Start])
    {
        Some(Rank::Entrance)
    } else if says_spawn && !is_part_of_level && !class.are_only(&[Sense::Spawn]) {
        // With the class `spawn`, the name says what it spawns.
        Some(Rank::SomeonesSpawn)
    } else {
        None
    }
}

/// The leftmost tile that is called the player, or that lies in a nearly empty layer which is.
fn among_tiles(map: &Map) -> Option<Marker> {
    let is_start = |senses: Senses| senses.are_only(ANY_START) && !senses.has(Sense::Entrance);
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
