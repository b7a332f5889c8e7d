//! What names, classes and properties mean. `docs/levels.md` states the same for map authors.

use super::names::split_into_words;
use crate::layer::MapLayer;
use crate::map::Map;
use crate::object::{Object, ObjectShape};
use crate::properties::Properties;

const SOLID_PROPERTIES: &[&str] = &["solid", "collides", "collision", "collidable", "collider", "blocked"];
const SOLID_WORDS: &[&str] = &["solid", "collision", "collider", "ground", "terrain", "wall", "block"];
/// A layer with such a name is ground, but may hold other things too.
const MAIN_LAYER_WORDS: &[&str] = &["world", "main", "level", "floor"];
const PLATFORM_WORDS: &[&str] = &["platform", "oneway", "semisolid"];
const HAZARD_WORDS: &[&str] = &["hazard", "kill", "spike", "lava", "deadly"];
const GOAL_WORDS: &[&str] = &["goal", "win", "exit", "finish", "flag"];
/// A plural is made singular by dropping its "s", so "Enemies" becomes "enemie".
const ENEMY_WORDS: &[&str] = &["enemy", "enemie"];
/// Words that add nothing to a name.
const FILLER_WORDS: &[&str] = &["layer", "tile", "point", "position", "pos", "location"];

/// What a tile or an object of a [`Level`](crate::Level) is for, as its class or name says.
///
/// The ground and ladders work by themselves. The other roles are only labels, for a game to act on:
/// [`Level::touches`](crate::Level::touches) and [`Level::tiles_at`](crate::Level::tiles_at) find them, and
/// [`Level::populate`](crate::Level::populate) makes entities of them.
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!(Role::of("Spikes"), Some(Role::Hazard));
/// assert_eq!(Role::of("one_way"), Some(Role::Platform));
/// assert_eq!(Role::of("Ground 2"), Some(Role::Solid));
/// assert_eq!(Role::of("Ground Decoration"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Ground that stops bodies from every side.
    Solid,
    /// A one-way platform, which can be jumped through and stood on.
    Platform,
    /// Ground that slopes.
    Slope,
    /// Something that hurts.
    Hazard,
    /// Something that ends the level.
    Goal,
    /// Something to pick up.
    Coin,
    /// Something to climb.
    Ladder,
    /// A solid block that can be broken.
    Brick,
    /// A solid block that holds something.
    Prize,
    /// Something that walks about, and hurts.
    Enemy,
    /// A place from which the player starts again.
    Checkpoint,
}

impl Role {
    /// The role that a class or name gives, in any case and spelling: `OneWayTop`, `one_way` and `one-way` agree.
    pub fn of(name: &str) -> Option<Self> {
        let words = Words::of(name);
        if words.include(HAZARD_WORDS) {
            Some(Self::Hazard)
        } else if words.include(PLATFORM_WORDS) || words.include_split(PLATFORM_WORDS) {
            Some(Self::Platform)
        } else if words.include(&["slope"]) {
            Some(Self::Slope)
        } else if words.are_all(SOLID_WORDS) {
            Some(Self::Solid)
        } else if words.are_all(GOAL_WORDS) {
            Some(Self::Goal)
        } else if words.include(&["coin"]) {
            Some(Self::Coin)
        } else if words.include(&["ladder"]) {
            Some(Self::Ladder)
        } else if words.include(&["brick", "breakable"]) {
            Some(Self::Brick)
        } else if words.include(&["prize", "question"]) {
            Some(Self::Prize)
        } else if words.include(ENEMY_WORDS) {
            Some(Self::Enemy)
        } else if words.include(&["checkpoint"]) {
            Some(Self::Checkpoint)
        } else {
            None
        }
    }

    /// The role's own name, in lower case, such as `"hazard"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Platform => "platform",
            Self::Slope => "slope",
            Self::Hazard => "hazard",
            Self::Goal => "goal",
            Self::Coin => "coin",
            Self::Ladder => "ladder",
            Self::Brick => "brick",
            Self::Prize => "prize",
            Self::Enemy => "enemy",
            Self::Checkpoint => "checkpoint",
        }
    }

    /// Whether the role is a kind of ground that stops a body.
    pub(super) fn is_ground(self) -> bool {
        matches!(self, Self::Solid | Self::Slope | Self::Platform | Self::Brick | Self::Prize)
    }
}

/// The role that an object's class gives, or else its name.
pub(super) fn own_role(object: &Object) -> Option<Role> {
    Role::of(&object.class).or_else(|| Role::of(&object.name))
}

/// An object's own role, or else the role that the class of its tile gives.
pub(super) fn object_role(map: &Map, object: &Object) -> Option<Role> {
    if let Some(role) = own_role(object) {
        return Some(role);
    }
    let ObjectShape::Tile(tile) = object.shape else { return None };
    Role::of(&map.tile_data(tile)?.class)
}

/// The value of a `solid` property, or of a synonym such as `collides`.
pub(super) fn solid_property(properties: &Properties) -> Option<bool> {
    let means_solid = |name: &&str| SOLID_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name));
    properties.names().filter(means_solid).find_map(|name| properties.flag(name))
}

/// Whether a layer is an IntGrid of LDtk, whose tiles say what each place is and are not art.
pub(super) fn is_int_grid(layer: &MapLayer) -> bool {
    layer.class == MapLayer::INT_GRID
}

/// Whether a layer is scenery, or it or one of its groups says that it is not solid.
pub(super) fn is_ruled_out(map: &Map, layer: &MapLayer) -> bool {
    layer.has_parallax()
        || map.with_groups(layer).any(|layer| solid_property(&layer.properties) == Some(false))
}

/// `Solid` or `Platform`, if a layer's class, or else its name, consists entirely of words for that role.
pub(super) fn layer_role(layer: &MapLayer) -> Option<Role> {
    let ground_words = [SOLID_WORDS, MAIN_LAYER_WORDS].concat();
    let platform_words = [PLATFORM_WORDS, &["one", "way"]].concat();
    for name in [&layer.class, &layer.name] {
        let words = Words::of(name);
        if words.are_all(&ground_words) {
            return Some(Role::Solid);
        }
        if words.are_all(&platform_words) {
            return Some(Role::Platform);
        }
    }
    None
}

/// Whether a layer's class or name says outright that it is solid. "Ground" does, but "Main" does not.
pub(super) fn is_named_solid(layer: &MapLayer) -> bool {
    Words::of(&layer.class).are_all(SOLID_WORDS) || Words::of(&layer.name).are_all(SOLID_WORDS)
}

/// The words of a name, in lower case and singular, without numbers and fillers.
struct Words(Vec<String>);

impl Words {
    fn of(name: &str) -> Self {
        let mut words = split_into_words(name);
        for word in &mut words {
            let is_plural = word.len() > 3 && word.ends_with('s');
            if is_plural {
                word.pop();
            }
        }
        words.retain(|word| !FILLER_WORDS.contains(&word.as_str()));
        Self(words)
    }

    fn include(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| wanted.contains(&word.as_str()))
    }

    /// Whether one of `wanted` is there as two words, as "oneway" is in "One Way".
    fn include_split(&self, wanted: &[&str]) -> bool {
        self.0.windows(2).any(|pair| wanted.contains(&pair.concat().as_str()))
    }

    /// Whether the whole name is made of `wanted`: "Ground", but not "Ground Decoration".
    fn are_all(&self, wanted: &[&str]) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| wanted.contains(&word.as_str()))
    }
}
