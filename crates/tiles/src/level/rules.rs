//! Deciding which layers and objects are ground, by the rules under "What is solid" in `docs/maps.md`.

use runegrid_core::text::Printable;

use super::conventions::{Role, is_named_solid, layer_role, own_role, solid_property};
use super::error::{LevelError, quoted_list};
use super::marks::TileMarks;
use crate::grid::Tile;
use crate::layer::{LayerKind, MapLayer};
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// Which parts of a layer are ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LayerRule {
    /// Nothing in the layer is ground, even if it is marked. Its hazards, goals and ladders still count.
    Never,
    /// Only what is marked is ground.
    WhereMarked,
    /// Everything that has no role of its own gets this role.
    Everywhere(Role),
}

impl LayerRule {
    pub(super) fn default_role(self) -> Option<Role> {
        match self {
            Self::Everywhere(role) => Some(role),
            Self::Never | Self::WhereMarked => None,
        }
    }
}

/// What the rules need to know of a map as a whole.
pub(super) struct Rules<'a> {
    map: &'a Map,
    /// The layers that the caller has named as solid, which override all else.
    chosen_layers: &'a [&'a str],
    /// The first layer in which a tile that is marked solid has been placed.
    layer_with_marks: Option<&'a MapLayer>,
    /// Whether some layer has a name such as "Ground" or "Main".
    has_ground_layer: bool,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        map: &'a Map,
        chosen_layers: &'a [&'a str],
        marks: &TileMarks,
    ) -> Result<Self, LevelError> {
        for &name in chosen_layers {
            if !map.layers.iter().any(|layer| is_called(layer, name)) {
                return Err(LevelError::NoSuchLayer { name: name.to_owned(), layers: candidate_names(map) });
            }
        }

        let eligible_layers = || map.layers.iter().filter(|layer| !is_ruled_out(map, layer));
        let layer_with_marks = eligible_layers().find(|layer| has_solid_marks(layer, marks));
        let has_ground_layer =
            eligible_layers().any(|layer| !layer.is_group() && layer_role(layer) == Some(Role::Solid));
        Ok(Self { map, chosen_layers, layer_with_marks, has_ground_layer })
    }

    pub(super) fn for_layer(&self, layer: &MapLayer) -> LayerRule {
        const SOLID: LayerRule = LayerRule::Everywhere(Role::Solid);
        let with_groups = || self.map.with_groups(layer);

        if self.has_chosen_layers() {
            return if with_groups().any(|layer| self.is_chosen(layer)) { SOLID } else { LayerRule::Never };
        }
        if is_ruled_out(self.map, layer) {
            return LayerRule::Never;
        }
        if with_groups().any(|layer| solid_property(&layer.properties) == Some(true)) {
            return SOLID;
        }
        if self.layer_with_marks.is_some() {
            return LayerRule::WhereMarked;
        }
        if !self.has_ground_layer && with_groups().any(is_named_solid) {
            return SOLID;
        }
        match layer_role(layer) {
            Some(role) if self.has_ground_layer => LayerRule::Everywhere(role),
            // "Platforms" are one-way beside other ground; alone, they are the ground.
            Some(_) => SOLID,
            None => LayerRule::WhereMarked,
        }
    }

    /// The role of an object as ground or as a ladder, if it has one. The object must have an area. Its own properties, class or
    /// name decide, and failing those it may take the default role of its layer.
    pub(super) fn for_object(&self, object: &Object, layer: &MapLayer, rule: LayerRule) -> Option<Role> {
        if !has_area(object) {
            return None;
        }
        if let Some(is_solid) = solid_property(&object.properties) {
            return is_solid.then_some(Role::Solid);
        }
        match own_role(object) {
            Some(role @ (Role::Solid | Role::Ladder)) => Some(role),
            // A platform that is an object in another layer usually moves, and its rectangle is its path.
            Some(role @ (Role::Platform | Role::Slope)) if rule.default_role().is_some() => Some(role),
            // A layer that is there for collisions alone may name its shapes as it likes.
            None if object.is_anonymous() || self.has_chosen_layers() || is_named_solid(layer) => {
                rule.default_role()
            }
            _ => None,
        }
    }

    /// Describes which rule chose the ground, in words for the map's author.
    pub(super) fn describe(&self) -> String {
        if let Some(layer) = self.layer_with_marks
            && !self.has_chosen_layers()
        {
            return format!("the marked tiles, such as some in \"{}\"", Printable(&layer.name));
        }
        let layers = self.ground_layer_names();
        if layers.is_empty() {
            "the marked objects".to_owned()
        } else {
            format!("the layers {}", quoted_list(&layers))
        }
    }

    /// The error for when the rules have found no ground.
    pub(super) fn no_ground_error(&self) -> LevelError {
        if self.has_chosen_layers() {
            LevelError::EmptyLayers { layers: self.ground_layer_names() }
        } else {
            LevelError::NothingSolid { layers: candidate_names(self.map) }
        }
    }

    fn has_chosen_layers(&self) -> bool {
        !self.chosen_layers.is_empty()
    }

    fn is_chosen(&self, layer: &MapLayer) -> bool {
        self.chosen_layers.iter().any(|name| is_called(layer, name))
    }

    /// The names of the layers that are ground throughout.
    fn ground_layer_names(&self) -> Vec<String> {
        let layers = self.map.layers.iter().filter(|layer| self.for_layer(layer).default_role().is_some());
        layers.map(|layer| layer.name.clone()).collect()
    }
}

fn is_called(layer: &MapLayer, name: &str) -> bool {
    layer.name.to_lowercase() == name.to_lowercase()
}

/// The names of the layers that could be ground.
fn candidate_names(map: &Map) -> Vec<String> {
    let layers = map.layers.iter().filter(|layer| !matches!(layer.kind, LayerKind::Image(_)));
    layers.map(|layer| layer.name.clone()).collect()
}

/// Whether a layer is scenery, or it or one of its groups says that it is not solid.
fn is_ruled_out(map: &Map, layer: &MapLayer) -> bool {
    layer.has_parallax()
        || map.with_groups(layer).any(|layer| solid_property(&layer.properties) == Some(false))
}

fn has_solid_marks(layer: &MapLayer, marks: &TileMarks) -> bool {
    let Some(grid) = layer.tiles() else { return false };
    if marks.is_empty() {
        return false;
    }
    // Neighbours are mostly alike, so each run of one tile is looked up only once.
    let is_marked = |run: &[u32]| marks.of(Tile(run[0])).role == Some(Role::Solid);
    grid.chunk_rows().any(|(_, row)| row.chunk_by(u32::eq).any(is_marked))
}

fn has_area(object: &Object) -> bool {
    match object.shape {
        ObjectShape::Rectangle | ObjectShape::Tile(_) => object.size.min_element() > 0.0,
        ObjectShape::Polygon(_) => true,
        _ => false,
    }
}
