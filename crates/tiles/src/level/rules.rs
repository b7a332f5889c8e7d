//! The ways in which a layer can be read as ground, and what each makes of a tile and of an object.

use std::collections::BTreeSet;

use super::conventions::{Role, is_int_grid, is_named_solid, object_role, own_role, solid_property};
use super::error::LevelError;
use super::marker::stands_for_player;
use super::marks::Marks;
use super::names::{Sense, Senses};
use crate::grid::Tile;
use crate::layer::{LayerKind, MapLayer};
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// Which parts of a layer are ground. Its hazards, goals and ladders count whatever the rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum LayerRule {
    /// Nothing in the layer is ground, even if it is marked.
    Never,
    /// Only what has the class or the property of ground is. Collision shapes are hit boxes.
    WhereStated,
    /// That is ground, and so is what has a collision shape.
    WhereMarked,
    /// Everything that has no role of its own gets this role.
    Everywhere(Role),
    /// The layer's own property says that it is solid.
    Stated,
    /// The caller has named the layer as solid.
    Chosen,
    /// Everything is solid, unless its name says that it is something else. This suits an IntGrid, and a guess.
    UnlessNamed,
    /// Every tile is solid but those with these ids, which are the sky.
    ExceptBackdrop(BTreeSet<u32>),
}

impl LayerRule {
    pub(super) const SOLID: Self = Self::Everywhere(Role::Solid);

    /// The role of what has none of its own.
    pub(super) fn default_role(&self) -> Option<Role> {
        match self {
            Self::Everywhere(role) => Some(*role),
            Self::Stated | Self::Chosen | Self::UnlessNamed | Self::ExceptBackdrop(_) => Some(Role::Solid),
            Self::Never | Self::WhereStated | Self::WhereMarked => None,
        }
    }

    pub(super) fn role_of_tile(&self, tile: Tile, marks: &Marks) -> Option<Role> {
        let is_something_else = || {
            let senses = marks.senses;
            senses.has(Sense::Scenery) || (senses.is_thing() && !senses.suggests_ground())
        };
        let role = match self {
            _ if marks.role.is_some() => marks.role,
            Self::Never | Self::WhereStated => None,
            Self::Everywhere(Role::Ladder) => Some(Role::Ladder),
            Self::Stated | Self::Chosen => Some(Role::Solid),
            _ if marks.seems_thing => None,
            _ if marks.seems_solid => Some(Role::Solid),
            Self::UnlessNamed if is_something_else() => None,
            Self::ExceptBackdrop(sky) if sky.contains(&tile.id()) => None,
            _ => self.default_role(),
        };
        let can_be_ground = *self != Self::Never && !marks.is_passable;
        role.filter(|role| can_be_ground || !role.is_ground())
    }

    /// Visits the objects of `layer` that are ground or ladders, each with its role.
    pub(super) fn solid_objects<'a>(
        &'a self,
        map: &'a Map,
        layer: &'a MapLayer,
    ) -> impl Iterator<Item = (&'a Object, Role)> {
        let senses = Senses::of(&layer.name);
        let is_only_for_ground = *self == Self::Chosen || is_named_solid(layer) || senses.suggests_ground();
        layer.objects().iter().filter_map(move |object| {
            let is_allowed = match object_role(map, object) {
                Some(Role::Hazard | Role::Goal) => false,
                Some(Role::Ladder) => true,
                _ => *self != Self::Never,
            };
            let role = self.role_of_object(object, is_only_for_ground)?;
            (is_allowed && !stands_for_player(object, senses)).then_some((object, role))
        })
    }

    /// An object's own properties, class or name decide its role, and failing those it may take that of its layer.
    fn role_of_object(&self, object: &Object, is_only_for_ground: bool) -> Option<Role> {
        let is_line = matches!(object.shape, ObjectShape::Polyline(_));
        // Elsewhere, a line is the path of something that moves.
        let is_edge =
            is_line && (*self == Self::UnlessNamed || is_only_for_ground) && self.default_role().is_some();
        if !has_area(object) && !is_edge {
            return None;
        }
        if let Some(is_solid) = solid_property(&object.properties) {
            return is_solid.then_some(Role::Solid);
        }
        match own_role(object) {
            Some(role @ (Role::Solid | Role::Ladder)) => Some(role),
            // A platform that is an object in another layer usually moves, and its rectangle is its path.
            Some(role) if role.is_ground() && self.default_role().is_some() => Some(role),
            Some(_) => None,
            None if object.is_anonymous() => self.default_role(),
            // A layer that is there for collisions alone may name its shapes as it likes.
            None if is_only_for_ground && !is_line => self.default_role(),
            None => {
                let senses = Senses::of_object(object);
                self.default_role().filter(|_| senses.suggests_ground() && !senses.is_thing())
            }
        }
    }
}

fn has_area(object: &Object) -> bool {
    match object.shape {
        ObjectShape::Rectangle | ObjectShape::Tile(_) => object.size.min_element() > 0.0,
        ObjectShape::Polygon(_) => true,
        _ => false,
    }
}

/// How a whole map is read as ground.
pub(super) struct Plan {
    /// The rule for each of the map's layers.
    pub(super) rules: Vec<LayerRule>,
    /// Whether some layer is ground only because it looks like it.
    pub(super) is_guess: bool,
}

impl Plan {
    /// The plan in which the layers and groups with these `names` are solid, and nothing else is.
    pub(super) fn of_chosen_layers(map: &Map, names: &[&str]) -> Result<Self, LevelError> {
        for &name in names {
            if !map.layers.iter().any(|layer| is_called(layer, name)) {
                return Err(LevelError::NoSuchLayer { name: name.to_owned(), layers: candidate_names(map) });
            }
        }

        let rule_for = |layer: &MapLayer| {
            let is_chosen =
                map.with_groups(layer).any(|layer| names.iter().any(|name| is_called(layer, name)));
            if is_chosen && is_int_grid(layer) {
                LayerRule::UnlessNamed
            } else if is_chosen {
                LayerRule::Chosen
            } else if Senses::of(&layer.name).are_only(&[Sense::Ladder]) && !layer.has_parallax() {
                LayerRule::Everywhere(Role::Ladder)
            } else {
                LayerRule::Never
            }
        };
        Ok(Self { rules: map.layers.iter().map(rule_for).collect(), is_guess: false })
    }

    /// The error for when the plan has found no ground.
    pub(super) fn no_ground_error(&self, map: &Map) -> LevelError {
        let chosen = map.layers.iter().zip(&self.rules).filter(|(_, rule)| **rule == LayerRule::Chosen);
        let layers: Vec<_> = chosen.map(|(layer, _)| layer.name.clone()).collect();
        if layers.is_empty() {
            LevelError::NothingSolid { layers: candidate_names(map) }
        } else {
            LevelError::EmptyLayers { layers }
        }
    }
}

fn is_called(layer: &MapLayer, name: &str) -> bool {
    layer.name.to_lowercase() == name.to_lowercase()
}

/// The names of the layers that could be ground.
fn candidate_names(map: &Map) -> Vec<String> {
    let layers = map.layers.iter().filter(|layer| !matches!(layer.kind, LayerKind::Image(_)));
    let mut names: Vec<_> = layers.map(|layer| layer.name.clone()).collect();
    names.dedup();
    names
}
