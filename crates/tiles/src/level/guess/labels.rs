//! What a layer's name says that it is.

use crate::layer::MapLayer;
use crate::level::conventions::{Role, is_int_grid, is_named_solid, layer_role};
use crate::level::marks::properties_suggest_ground;
use crate::level::names::{Sense, Senses, split_into_words};
use crate::map::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// As in "Collisions".
    Collision,
    /// As in "Ground" or "Main".
    Ground,
    /// As in "Platforms".
    Platforms,
    /// As in "Bricks" or "Suelo".
    Blocks,
    /// As in "Stone Walls".
    PartlyGround,
    /// As in "Rocks".
    Obstacles,
    /// As in "Foreground".
    Front,
    Unknown,
    /// As in "Background" or "Ground Decoration".
    Scenery,
    /// As in "Doors", "Enemy Walls" or "Crystal Cave".
    Fixtures,
    /// As in "Coins", "Enemies" or "Death Zones".
    Things,
    Ladders,
}

/// What a group passes on to its members.
#[derive(Clone, Copy)]
struct Inheritance {
    /// That of the innermost group whose name says anything.
    label: Label,
    /// Whether it or a group that it is in is named outright as solid.
    is_named_solid: bool,
}

impl Inheritance {
    const NONE: Self = Self { label: Label::Unknown, is_named_solid: false };
}

impl Label {
    /// The label of each of the map's layers.
    pub(super) fn of_layers(map: &Map) -> Vec<Self> {
        let has_ground_layer =
            map.layers.iter().any(|layer| !layer.is_group() && layer_role(layer) == Some(Role::Solid));
        let own_labels: Vec<Self> = map.layers.iter().map(Self::of).collect();
        // A group comes before its members, so what it passes on to them is known by then.
        let mut inherited: Vec<Inheritance> = Vec::new();
        let mut labels = Vec::new();
        for (layer, &own) in map.layers.iter().zip(&own_labels) {
            let from_groups =
                layer.group.and_then(|group| inherited.get(group)).copied().unwrap_or(Inheritance::NONE);
            let is_in_solid_group = from_groups.is_named_solid || is_named_solid(layer);
            labels.push(match (own, from_groups.label) {
                _ if !has_ground_layer && own != Self::Collision && is_in_solid_group => Self::Ground,
                (Self::Unknown, Self::Ground | Self::Platforms | Self::Blocks) => Self::PartlyGround,
                (Self::Unknown, Self::Things) => Self::Fixtures,
                (Self::Unknown, label) | (label, _) => label,
            });
            let label = if own == Self::Unknown { from_groups.label } else { own };
            inherited.push(Inheritance { label, is_named_solid: is_in_solid_group });
        }
        labels
    }

    fn of(layer: &MapLayer) -> Self {
        let class = if is_int_grid(layer) { Senses::NONE } else { Senses::of(&layer.class) };
        let senses = Senses::of(&layer.name).and(class);
        let is_for_collisions = senses.has(Sense::Collision) || properties_suggest_ground(&layer.properties);
        match layer_role(layer) {
            Some(Role::Platform) => Self::Platforms,
            Some(_) if is_for_collisions => Self::Collision,
            Some(_) => Self::Ground,
            None if senses.are_only(&[Sense::Ladder]) => Self::Ladders,
            None if senses.is_only_things() => Self::Things,
            None if senses.has_any(&[Sense::Danger, Sense::Creature]) => Self::Fixtures,
            None if senses.has(Sense::Negation) || (senses.has(Sense::Scenery) && !is_for_collisions) => {
                Self::Scenery
            }
            // Among objects, a "box" is as likely to be a trigger or a text.
            None if senses.has(Sense::Block) && !senses.has(Sense::Ground) && layer.tiles().is_some() => {
                Self::Blocks
            }
            None if senses.has(Sense::Item) && !senses.suggests_ground() => Self::Fixtures,
            None if senses.has_any(&[Sense::Fixture, Sense::Ladder, Sense::Start, Sense::Spawn]) => {
                Self::Fixtures
            }
            None if is_for_collisions && senses.has(Sense::Platform) => Self::Platforms,
            None if is_for_collisions => Self::Collision,
            None if senses.are_only(&[Sense::Ground, Sense::Block, Sense::Platform]) => Self::Blocks,
            None if senses.suggests_ground() => Self::PartlyGround,
            None if senses.has(Sense::Obstacle) => Self::Obstacles,
            None if senses.has_any(&[Sense::Player, Sense::Character, Sense::Area]) => Self::Fixtures,
            None if senses.has(Sense::Front) => Self::Front,
            None => Self::Unknown,
        }
    }

    /// Whether the name is enough to make the layer ground.
    pub(super) fn names_ground(self) -> bool {
        matches!(self, Self::Collision | Self::Ground | Self::Platforms)
    }
}

/// Whether a layer is named for walls, which are in the way in one game and behind the player in the next.
pub(super) fn is_called_wall(layer: &MapLayer) -> bool {
    split_into_words(&layer.name).iter().any(|word| word == "wall" || word == "walls")
}
