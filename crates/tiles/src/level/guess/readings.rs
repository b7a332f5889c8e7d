//! The ways in which each layer might be read, and how likely each is before the ground is tried.
//!
//! Weights are on the scale of [`Fit::score`](super::fit::Fit::score), where a start that is buried or has nothing under it
//! costs 6. So a weight of 5 or more is overturned only by such a fault, and one of 1 or 2 by how things stand.

use runegrid_core::Point;

use super::art;
use super::labels::{Label, is_called_wall};
use super::overview::{Facts, Overview};
use super::survey::Survey;
use crate::layer::{LayerKind, MapLayer};
use crate::level::conventions::{Role, is_int_grid};
use crate::level::marker::Marker;
use crate::level::marks::is_narrow;
use crate::level::names::Senses;
use crate::level::rules::LayerRule;
use crate::level::sketch::Sketch;
use crate::object::{Object, ObjectShape};

/// Not even a buried start overturns this.
const CERTAIN: f32 = 12.0;
/// Only a buried start overturns this.
const NAMED: f32 = 5.5;
const SURE: f32 = 3.0;
const LIKELY: f32 = 1.5;
const DOUBTFUL: f32 = -1.0;
const UNLIKELY: f32 = -2.5;
/// Only a start with nothing under it, or near it, makes up for this.
const LAST_RESORT: f32 = -5.5;
/// Only a map with no other ground makes up for this.
const DESPERATE: f32 = -11.0;

/// However a layer looks, it is guessed to be ground only if that makes the level a little better.
const MAX_GUESS_WEIGHT: f32 = -0.3;

/// A layer that covers this share of the places on the surer ground is behind the player, and not in the way.
const BACKDROP_SHARE: f32 = 0.7;
/// Beside a collision layer, a layer is only art if it covers this share of the places there, or repeats this share of its own.
const ART_SHARE: f32 = 0.4;
/// Rectangles that cover this share of a level are its rooms or its camera's bounds.
const ROOMS_SHARE: f32 = 0.75;
/// A layer whose tiles are less opaque than this is mostly ornament.
const MIN_GROUND_OPACITY: f32 = 0.6;
/// Only this many layers are compared with the surer ground.
const MAX_COMPARED_LAYERS: usize = 64;

/// One way to read a layer.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) rule: LayerRule,
    pub(super) weight: f32,
    /// Whether nothing marks or names the layer as ground.
    pub(super) is_guess: bool,
}

impl Reading {
    fn new(rule: LayerRule, weight: f32) -> Self {
        Self { rule, weight, is_guess: false }
    }

    fn guess(rule: LayerRule, weight: f32) -> Self {
        Self { rule, weight, is_guess: true }
    }
}

/// The readings of each of the map's layers. The first of them adds the least ground.
pub(super) fn of_layers(survey: &mut Survey, marker: Option<Marker>) -> Vec<Vec<Reading>> {
    let overview = Overview::of(survey);
    let layer_count = overview.layers.len();
    let mut judge = Judge { survey, overview, marker, layers_compared: 0 };
    (0..layer_count).map(|index| judge.readings(index)).collect()
}

struct Judge<'a, 'map> {
    survey: &'a mut Survey<'map>,
    overview: Overview,
    marker: Option<Marker>,
    /// How much of [`MAX_COMPARED_LAYERS`] has been used.
    layers_compared: usize,
}

impl Judge<'_, '_> {
    fn readings(&mut self, index: usize) -> Vec<Reading> {
        let layer = &self.survey.map.layers[index];
        let Facts { label, settled, .. } = self.overview.layers[index].clone();
        let only = |rule| vec![Reading::new(rule, 0.0)];
        match (settled, label) {
            (Some(rule), _) => return only(rule),
            (None, Label::Ladders) => return only(LayerRule::Everywhere(Role::Ladder)),
            _ if is_int_grid(layer) => return self.readings_of_int_grid(label),
            (None, Label::Things) => {
                return vec![
                    Reading::new(LayerRule::WhereStated, 0.0),
                    Reading::new(LayerRule::WhereMarked, DESPERATE),
                ];
            }
            _ => {}
        }

        let mut readings = self.readings_of_marks(index);
        if layer.is_group() || matches!(layer.kind, LayerKind::Image(_)) {
            return readings;
        }
        if let Some(whole) = self.reading_of_whole_layer(index) {
            let backdrop = art::backdrop_tiles(self.survey, index, self.marker);
            let without_sky =
                backdrop.map(|sky| Reading::guess(LayerRule::ExceptBackdrop(sky), whole.weight + DOUBTFUL));
            readings.push(whole);
            readings.extend(without_sky);
        }
        readings
    }

    fn readings_of_int_grid(&self, label: Label) -> Vec<Reading> {
        let ground = match label {
            Label::Collision | Label::Ground | Label::Blocks => Reading::new(LayerRule::UnlessNamed, SURE),
            Label::Platforms if self.overview.has_named_int_grid => {
                Reading::new(LayerRule::UnlessNamed, SURE)
            }
            Label::Scenery | Label::Things | Label::Fixtures => {
                Reading::guess(LayerRule::UnlessNamed, DESPERATE)
            }
            _ if self.overview.has_named_int_grid => Reading::new(LayerRule::UnlessNamed, DOUBTFUL),
            _ => Reading::new(LayerRule::UnlessNamed, LIKELY),
        };
        vec![Reading::new(LayerRule::Never, 0.0), ground]
    }

    /// The readings in which only marks count. Collision shapes make ground, unless they look like hit boxes.
    fn readings_of_marks(&self, index: usize) -> Vec<Reading> {
        let marks = self.survey.marks;
        let facts = &self.overview.layers[index];
        let tiles = if facts.surface.marked > 0 { self.survey.tiles(index) } else { Vec::new() };
        let mut shaped = tiles.iter().filter(|&&(_, tile)| marks.of(tile).seems_solid).peekable();
        let suggests_ground = matches!(facts.label, Label::Blocks | Label::PartlyGround | Label::Obstacles);
        if shaped.peek().is_none() || facts.label.names_ground() || suggests_ground {
            return vec![Reading::new(LayerRule::WhereMarked, 0.0)];
        }
        let are_hit_boxes = shaped.all(|&(at, tile)| {
            let marks = marks.of(tile);
            // A narrow thing that stands on the ground may be a post.
            let is_in_the_air = !self.overview.named_ground.is_ground(at + (0, 1));
            let is_loose = is_narrow(marks.shape) && (is_in_the_air || facts.label == Label::Fixtures);
            marks.role.is_none() && (marks.has_floating_shape() || is_loose)
        });
        // Both weights are at most 0, so that reading the whole layer is weighed against the likelier of them.
        let (as_hit_boxes, as_ground) = if are_hit_boxes { (0.0, UNLIKELY) } else { (-SURE, 0.0) };
        vec![
            Reading::new(LayerRule::WhereStated, as_hit_boxes),
            Reading::new(LayerRule::WhereMarked, as_ground),
        ]
    }

    /// The reading in which the layer's plain tiles and objects are ground too, if that is conceivable.
    fn reading_of_whole_layer(&mut self, index: usize) -> Option<Reading> {
        let Facts { label, surface, .. } = self.overview.layers[index];
        let is_one_way = label == Label::Platforms && self.overview.has_solid_layer;
        let rule = if is_one_way { LayerRule::Everywhere(Role::Platform) } else { LayerRule::SOLID };
        let layer = &self.survey.map.layers[index];

        if self.overview.has_stated_marks {
            let is_collision_shapes = label == Label::Collision && layer.tiles().is_none();
            return is_collision_shapes.then_some(Reading::new(rule, LAST_RESORT));
        }

        let is_named = label.names_ground() || matches!(label, Label::Blocks | Label::PartlyGround);
        if surface.marked > 0 && surface.marked >= surface.plain {
            // The author has given shapes to the ground, so what has none is ornament.
            let has_much_plain_floor = 4 * surface.plain >= surface.marked;
            let weight = match (is_named, has_much_plain_floor) {
                (true, true) => -LIKELY,
                (true, false) => -SURE,
                (false, _) => LAST_RESORT,
            };
            return Some(Reading { rule, weight, is_guess: !is_named });
        }
        if is_named {
            return Some(Reading::new(rule, self.weight_of_named(index)));
        }
        if surface.marked > 0 && matches!(label, Label::Front | Label::Unknown) {
            // The few shapes are likely to be the slopes and ledges of ground that is otherwise whole tiles.
            return Some(Reading::guess(LayerRule::UnlessNamed, -LIKELY));
        }
        Some(Reading::guess(LayerRule::UnlessNamed, self.weight_of_unnamed(index)?))
    }

    fn weight_of_named(&mut self, index: usize) -> f32 {
        let Facts { label, surface, .. } = self.overview.layers[index];
        let layer = &self.survey.map.layers[index];
        let has_tiles = layer.tiles().is_some();
        let by_name = match label {
            Label::Collision => return CERTAIN,
            Label::PartlyGround if self.overview.has_named_ground && has_tiles => return UNLIKELY,
            Label::Blocks | Label::PartlyGround => LIKELY,
            _ => NAMED,
        };
        if !has_tiles || self.layers_compared == MAX_COMPARED_LAYERS {
            return by_name;
        }
        // Where the other layers have shapes and this one has none, it was left without them on purpose.
        if label != Label::Blocks && surface.marked == 0 && self.overview.marked_surface > surface.plain {
            return UNLIKELY;
        }

        self.layers_compared += 1;
        let own = self.survey.sketch(index, &LayerRule::SOLID);
        let collisions = &self.overview.collisions;
        let is_backdrop = |ground: &Sketch| share_of_places(ground, |at| own.is_solid(at)) >= BACKDROP_SHARE;
        // "Walls" may be the backdrop of "Ground", but not the other way round.
        let is_called_wall = is_called_wall(layer);
        let is_less_sure = is_called_wall || label != Label::Ground;
        if is_backdrop(collisions) || (is_less_sure && is_backdrop(&self.overview.named_ground)) {
            return LAST_RESORT;
        }

        let is_behind = share_of_places(collisions, |at| own.is_solid(at)) >= ART_SHARE;
        let is_repeated = share_of_places(&own, |at| collisions.is_ground(at + (0, 1))) >= ART_SHARE;
        // A wall that is in the way is thin. A broad one over the floor is the wall at the back.
        let is_broad_over_floor = |at: Point| {
            own.is_place(at + (-1, 0)) && own.is_place(at + (1, 0)) && collisions.ground_below(at).is_some()
        };
        let is_back_wall = is_called_wall && share_of_places(&own, is_broad_over_floor) >= ART_SHARE;
        let is_only_art = is_behind || is_repeated || is_back_wall;
        if is_only_art && label != Label::Platforms { UNLIKELY } else { by_name }
    }

    /// Returns `None` if the layer has nothing that could be ground.
    fn weight_of_unnamed(&self, index: usize) -> Option<f32> {
        let layer = &self.survey.map.layers[index];
        let by_name = match (self.overview.layers[index].label, self.overview.has_named_ground) {
            (Label::Front, false) | (Label::Obstacles, _) => DOUBTFUL,
            (Label::Unknown, false) => UNLIKELY,
            (Label::Front | Label::Unknown, true) | (_, false) => LAST_RESORT,
            (_, true) => DESPERATE,
        };

        let mut by_looks = 0.0;
        if layer.tiles().is_some() {
            let tiles = self.survey.tiles(index);
            if art::opacity(self.survey.map, &tiles)? < MIN_GROUND_OPACITY && layer.visible {
                by_looks += UNLIKELY;
            }
            // A layer of tiles that is not drawn has no other use, and a first one that is well filled is usually the background.
            if !layer.visible {
                by_looks += LIKELY;
            } else if self.overview.first_tile_layer == Some(index)
                && 5 * tiles.len() as u64 > self.survey.area.size().area()
            {
                by_looks += DOUBTFUL;
            }
        } else if is_mostly_outlines(layer) && !self.is_tiled_with_rooms(layer) {
            by_looks += SURE;
        } else {
            return None;
        }
        if self.overview.has_named_ground {
            by_looks = by_looks.min(0.0);
        }
        Some((by_name + by_looks).min(MAX_GUESS_WEIGHT))
    }

    fn is_tiled_with_rooms(&self, layer: &MapLayer) -> bool {
        let map = self.survey.map;
        let rectangles = layer.objects().iter().filter(|object| object.shape == ObjectShape::Rectangle);
        let covered: f32 =
            rectangles.map(|object| map.object_bounds(layer, object).size().element_product()).sum();
        !map.bounds().is_empty() && covered >= ROOMS_SHARE * map.bounds().size().area() as f32
    }
}

/// The share of the places on `ground` that pass `test`, or 0 if it has none.
fn share_of_places(ground: &Sketch, test: impl Fn(Point) -> bool) -> f32 {
    let places = ground.places();
    places.iter().filter(|&&at| test(at)).count() as f32 / places.len().max(1) as f32
}

/// Whether most of a layer's objects are rectangles, polygons and lines with no name, or with that of some ground.
fn is_mostly_outlines(layer: &MapLayer) -> bool {
    let is_outline = |object: &&Object| {
        let is_shape = matches!(
            object.shape,
            ObjectShape::Rectangle | ObjectShape::Polygon(_) | ObjectShape::Polyline(_)
        );
        let senses = Senses::of_object(object);
        is_shape && (senses.is_empty() || senses.suggests_ground())
    };
    2 * layer.objects().iter().filter(is_outline).count() > layer.objects().len()
}
