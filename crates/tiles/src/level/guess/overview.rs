//! What a map as a whole says of its ground, against which each layer is judged.

use super::labels::{Label, is_called_wall};
use super::survey::{Surface, Survey};
use crate::grid::Tile;
use crate::layer::MapLayer;
use crate::level::conventions::{Role, is_int_grid, is_ruled_out, solid_property};
use crate::level::marks::TileMarks;
use crate::level::rules::LayerRule;
use crate::level::sketch::Sketch;

/// What is known of one layer.
#[derive(Clone)]
pub(super) struct Facts {
    pub(super) label: Label,
    /// The rule, if the map leaves no doubt of it.
    pub(super) settled: Option<LayerRule>,
    pub(super) surface: Surface,
}

pub(super) struct Overview {
    pub(super) layers: Vec<Facts>,
    /// Whether a tile with the class or the property of ground has been placed.
    pub(super) has_stated_marks: bool,
    /// How many marked tiles could be stood on, in all layers.
    pub(super) marked_surface: usize,
    /// Whether a name or a mark says where some ground is.
    pub(super) has_named_ground: bool,
    /// Whether some layer is named as solid ground, beside which "Platforms" are one-way.
    pub(super) has_solid_layer: bool,
    pub(super) has_named_int_grid: bool,
    pub(super) first_tile_layer: Option<usize>,
    /// The ground of the layers that are there for collisions alone.
    pub(super) collisions: Sketch,
    /// The same, with the layers that are named as ground and are no walls.
    pub(super) named_ground: Sketch,
}

impl Overview {
    pub(super) fn of(survey: &mut Survey) -> Self {
        let map = survey.map;
        let mut overview = Self {
            layers: Vec::new(),
            has_stated_marks: false,
            marked_surface: 0,
            has_named_ground: false,
            has_solid_layer: false,
            has_named_int_grid: false,
            first_tile_layer: map.layers.iter().position(|layer| layer.tiles().is_some()),
            collisions: Sketch::empty(survey.area),
            named_ground: Sketch::empty(survey.area),
        };

        for (index, (layer, label)) in map.layers.iter().zip(Label::of_layers(map)).enumerate() {
            let settled = if is_ruled_out(map, layer) {
                Some(LayerRule::Never)
            } else if map.with_groups(layer).any(|layer| solid_property(&layer.properties) == Some(true)) {
                Some(LayerRule::Stated)
            } else {
                None
            };
            let facts = Facts { label, settled, surface: survey.surface(index) };
            if facts.settled != Some(LayerRule::Never) && !layer.is_group() {
                overview.note(survey, index, &facts);
            }
            overview.layers.push(facts);
        }
        overview.named_ground.add(&overview.collisions);
        overview
    }

    /// Takes in the layer with this index, which could be ground.
    fn note(&mut self, survey: &mut Survey, index: usize, facts: &Facts) {
        let map = survey.map;
        let layer = &map.layers[index];
        if is_int_grid(layer) {
            if !matches!(facts.label, Label::Scenery | Label::Things | Label::Fixtures | Label::Ladders) {
                self.has_named_ground = true;
                self.has_solid_layer = true;
                self.has_named_int_grid |= facts.label.names_ground();
                survey.draw(index, &LayerRule::UnlessNamed, &mut self.collisions);
            }
            return;
        }

        let has_stated_marks = has_stated_marks(layer, survey.marks);
        self.has_stated_marks |= has_stated_marks;
        if facts.label != Label::Things {
            self.marked_surface += facts.surface.marked;
        }
        let is_mostly_marked = facts.label != Label::Things && facts.surface.marked > facts.surface.plain;
        let has_solid_objects =
            LayerRule::WhereMarked.solid_objects(map, layer).any(|(_, role)| role.is_ground());
        let is_named = facts.label.names_ground() && has_content(layer);
        self.has_named_ground |= has_stated_marks || is_mostly_marked || has_solid_objects || is_named;
        self.has_named_ground |= facts.settled.is_some();
        self.has_solid_layer |= matches!(facts.label, Label::Collision | Label::Ground);

        if facts.label == Label::Collision {
            survey.draw(index, &LayerRule::SOLID, &mut self.collisions);
        } else if (facts.label == Label::Ground && !is_called_wall(layer)) || facts.settled.is_some() {
            survey.draw(index, &LayerRule::SOLID, &mut self.named_ground);
        }
    }
}

fn has_content(layer: &MapLayer) -> bool {
    !layer.objects().is_empty() || layer.tiles().is_some_and(|grid| grid.iter().next().is_some())
}

fn has_stated_marks(layer: &MapLayer, marks: &TileMarks) -> bool {
    let Some(grid) = layer.tiles() else { return false };
    if marks.is_empty() {
        return false;
    }
    // Neighbours are mostly alike, so each run of one tile is looked up only once.
    let is_marked = |run: &[u32]| marks.of(Tile(run[0])).role == Some(Role::Solid);
    grid.chunk_rows().any(|(_, row)| row.chunk_by(u32::eq).any(is_marked))
}
