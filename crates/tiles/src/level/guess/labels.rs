//! What a layer's name says that it is.

use crate::layer::MapLayer;
use crate::level::conventions::{Role, is_int_grid, is_named_solid, layer_role};
use crate::level::marks::properties_suggest_ground;
use crate::level::names::{Sense, Senses};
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
    /// As in "Foreground".
    Front,
    Unknown,
    /// As in "Background" or "Ground Decoration".
    Scenery,
    /// As in "Doors".
    Fixtures,
    /// As in "Coins", "Enemies" or "Death Zones".
    Things,
    Ladders,
}

impl Label {
    /// The label of each of the map's layers.
    pub(super) fn of_layers(map: &Map) -> Vec<Self> {
        let has_ground_layer =
            map.layers.iter().any(|layer| !layer.is_group() && layer_role(layer) == Some(Role::Solid));
        let label_of = |layer: &MapLayer| {
            let own = Self::of(layer);
            if !has_ground_layer && own != Self::Collision && map.with_groups(layer).any(is_named_solid) {
                return Self::Ground;
            }
            if own != Self::Unknown {
                return own;
            }
            match map.with_groups(layer).map(Self::of).find(|&label| label != Self::Unknown) {
                Some(Self::Ground | Self::Platforms | Self::Blocks) => Self::PartlyGround,
                Some(label) => label,
                None => Self::Unknown,
            }
        };
        map.layers.iter().map(label_of).collect()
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
            None if senses.has_any(&[Sense::Danger, Sense::Creature]) => Self::Things,
            None if senses.has(Sense::Item) && !senses.suggests_ground() => Self::Things,
            None if senses.has(Sense::Negation) || senses.has(Sense::Scenery) && !is_for_collisions => {
                Self::Scenery
            }
            None if senses.has_any(&[Sense::Fixture, Sense::Ladder, Sense::Start, Sense::Spawn]) => {
                Self::Fixtures
            }
            None if is_for_collisions && senses.has(Sense::Platform) => Self::Platforms,
            None if is_for_collisions => Self::Collision,
            None if senses.are_only(&[Sense::Ground, Sense::Block, Sense::Platform]) => Self::Blocks,
            None if senses.suggests_ground() => Self::PartlyGround,
            None if senses.has_any(&[Sense::Player, Sense::Character]) => Self::Fixtures,
            None if senses.has(Sense::Front) => Self::Front,
            None => Self::Unknown,
        }
    }

    /// Whether the name is enough to make the layer ground.
    pub(super) fn names_ground(self) -> bool {
        matches!(self, Self::Collision | Self::Ground | Self::Platforms)
    }
}
