//! What names, classes and properties mean. `docs/maps.md` states the same for map authors.

use crate::layer::MapLayer;
use crate::object::Object;
use crate::properties::Properties;

const SOLID_PROPERTIES: [&str; 6] = ["solid", "collides", "collision", "collidable", "collider", "blocked"];
const SOLID_CLASSES: [&str; 7] = ["solid", "collision", "collider", "ground", "terrain", "wall", "block"];
const SOLID_LAYERS: [&str; 4] = ["world", "main", "level", "floor"];
const PLATFORM_WORDS: [&str; 3] = ["platform", "oneway", "semisolid"];
const PLAYER_WORDS: [&str; 2] = ["player", "hero"];
const SPAWN_WORDS: [&str; 3] = ["spawn", "spawnpoint", "start"];
/// Words that add nothing to a name.
const FILLER_WORDS: [&str; 6] = ["layer", "tile", "point", "position", "pos", "location"];

/// What a class or name says that a tile or object is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It stops bodies from every side.
    Solid,
    /// It can be jumped through, and stood on.
    Platform,
    /// It is sloping ground.
    Slope,
    /// It hurts.
    Hazard,
    /// It ends the level.
    Goal,
    /// It is picked up.
    Coin,
    /// It is climbed.
    Ladder,
    /// It is solid, and can be broken.
    Brick,
    /// It is solid, and holds something.
    Prize,
    /// It walks about, and hurts.
    Enemy,
    /// The player starts again from it.
    Checkpoint,
}

impl Role {
    /// The role that a class or name gives, in any case and spelling: `OneWayTop`, `one_way` and `one-way` agree.
    pub fn of(name: &str) -> Option<Self> {
        let words = words(name);
        if has_any(&words, &["hazard", "kill", "spike", "lava", "deadly"]) {
            Some(Self::Hazard)
        } else if has_any(&words, &PLATFORM_WORDS)
            || words.windows(2).any(|pair| has_any(&[pair.concat()], &PLATFORM_WORDS))
        {
            Some(Self::Platform)
        } else if has_any(&words, &["slope"]) {
            Some(Self::Slope)
        } else if is_one_of(&words, &SOLID_CLASSES) {
            Some(Self::Solid)
        } else if is_one_of(&words, &["goal", "win", "exit", "finish", "flag"]) {
            Some(Self::Goal)
        } else {
            let others: [(Self, &[&str]); 6] = [
                (Self::Coin, &["coin"]),
                (Self::Ladder, &["ladder"]),
                (Self::Brick, &["brick", "breakable"]),
                (Self::Prize, &["prize", "question"]),
                (Self::Enemy, &["enemy", "enemie"]),
                (Self::Checkpoint, &["checkpoint"]),
            ];
            others.into_iter().find(|(_, known)| has_any(&words, known)).map(|(role, _)| role)
        }
    }

    /// Its own name, in lower case.
    pub fn name(self) -> &'static str {
        [
            "solid",
            "platform",
            "slope",
            "hazard",
            "goal",
            "coin",
            "ladder",
            "brick",
            "prize",
            "enemy",
            "checkpoint",
        ][self as usize]
    }

    /// The role that an object's class gives, or else its name.
    pub(crate) fn of_object(object: &Object) -> Option<Self> {
        Self::of(&object.class).or_else(|| Self::of(&object.name))
    }
}

/// The words of a name, in lower case and singular, without numbers and fillers.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for character in name.chars() {
        let begins_word = !previous.is_alphabetic() || (previous.is_lowercase() && character.is_uppercase());
        match words.last_mut() {
            _ if !character.is_alphabetic() => {}
            Some(word) if !begins_word => word.extend(character.to_lowercase()),
            _ => words.push(character.to_lowercase().collect()),
        }
        previous = character;
    }
    words.iter_mut().filter(|word| word.len() > 3 && word.ends_with('s')).for_each(|word| _ = word.pop());
    words.retain(|word| !FILLER_WORDS.contains(&word.as_str()));
    words
}

fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether the whole name is made of these words: "Ground", but not "Ground Decoration".
fn is_one_of(words: &[String], wanted: &[&str]) -> bool {
    !words.is_empty() && words.iter().all(|word| wanted.contains(&word.as_str()))
}

/// What a `solid` property, or one like it, says.
pub(super) fn solid_property(properties: &Properties) -> Option<bool> {
    let is_about_it = |name: &&str| SOLID_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name));
    properties.iter().map(|(name, _)| name).filter(is_about_it).find_map(|name| properties.flag(name))
}

/// Whether a layer's whole name or class makes it ground, or platforms.
pub(super) fn layer_role(layer: &MapLayer) -> Option<Role> {
    [&layer.class, &layer.name].into_iter().find_map(|name| {
        let words = words(name);
        if is_one_of(&words, &[&SOLID_CLASSES[..], &SOLID_LAYERS].concat()) {
            Some(Role::Solid)
        } else {
            is_one_of(&words, &[&PLATFORM_WORDS[..], &["one", "way"]].concat()).then_some(Role::Platform)
        }
    })
}

/// Whether a layer's name says outright that it is solid, as "Main" does not.
pub(super) fn is_named_solid(layer: &MapLayer) -> bool {
    [&layer.class, &layer.name].into_iter().any(|name| is_one_of(&words(name), &SOLID_CLASSES))
}

/// How surely an object marks where the player starts. Higher is surer, and 0 is not at all.
pub(super) fn spawn_rank(layer: &MapLayer, object: &Object) -> u8 {
    let nameless = object.name.is_empty() && object.class.is_empty();
    let words =
        if nameless { words(&layer.name) } else { [words(&object.name), words(&object.class)].concat() };
    if is_one_of(&words, &[&PLAYER_WORDS[..], &SPAWN_WORDS, &["level"]].concat()) {
        3 * u8::from(has_any(&words, &PLAYER_WORDS)) + u8::from(has_any(&words, &SPAWN_WORDS))
    } else if has_any(&words, &PLAYER_WORDS) {
        2
    } else {
        // "Snail Spawn" is not the player's, but a nameless kind of thing called "Start" is.
        u8::from(
            [&object.name, &object.class].into_iter().any(|name| is_one_of(&self::words(name), &SPAWN_WORDS)),
        )
    }
}
