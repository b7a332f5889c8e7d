//! Weighing the evidence for which layers are ground.
//!
//! Each layer has some readings, each with a weight from its name, marks and art. A choice of one reading for every layer makes
//! some ground, which is scored by how well the start and the things fit it. The choice with the highest sum wins. The weights
//! of what the manual promises are high enough that only ground which cannot be played overturns them.

mod art;
mod fit;
mod labels;
mod overview;
mod readings;
mod survey;

use std::cmp::Reverse;

use runegrid_core::Point;

use super::marker::Marker;
use super::marks::TileMarks;
use super::rules::Plan;
use super::sketch::Sketch;
use crate::grid::TileGrid;
use crate::layer::MapLayer;
use crate::map::Map;
use fit::Fit;
use readings::Reading;
use survey::Survey;

/// At most this many layers are tried both ways, the likeliest first. The rest go by their weights alone.
const MAX_DOUBTFUL_LAYERS: usize = 16;

/// A layer that can be read in several ways.
struct Doubtful {
    /// The index among the map's layers.
    index: usize,
    /// The first adds the least ground.
    readings: Vec<Reading>,
    /// The ground that each reading gives.
    sketches: Vec<Sketch>,
}

/// Finds the likeliest way to read `map` as ground.
pub(super) fn likeliest_plan(map: &Map, marks: &TileMarks, marker: Option<Marker>) -> Plan {
    let focus = marker.map_or_else(|| bottom_left(map), |marker| Point::containing(marker.feet()));
    let mut survey = Survey::new(map, marks, Sketch::area_round(focus, map.bounds()));

    let all_readings = readings::of_layers(&mut survey, marker);
    let mut chosen: Vec<Reading> =
        all_readings.iter().map(|readings| readings[heaviest(readings)].clone()).collect();

    let mut doubtful_indices: Vec<usize> =
        (0..chosen.len()).filter(|&index| all_readings[index].len() > 1).collect();
    let weight_of_ground = |index: usize| all_readings[index][1].weight;
    doubtful_indices.sort_by(|&one, &other| weight_of_ground(other).total_cmp(&weight_of_ground(one)));
    doubtful_indices.truncate(MAX_DOUBTFUL_LAYERS);

    if !doubtful_indices.is_empty() {
        let mut settled = Sketch::empty(survey.area);
        for (index, reading) in chosen.iter().enumerate() {
            if !doubtful_indices.contains(&index) {
                survey.draw(index, &reading.rule, &mut settled);
            }
        }
        let mut layers = Vec::new();
        for index in doubtful_indices {
            let readings = all_readings[index].clone();
            let sketches = readings.iter().map(|reading| survey.sketch(index, &reading.rule)).collect();
            layers.push(Doubtful { index, readings, sketches });
        }

        let search = Search { fit: Fit::new(&survey, marker), settled, layers };
        for (layer, choice) in search.layers.iter().zip(search.best_choices()) {
            chosen[layer.index] = layer.readings[choice].clone();
        }
    }

    let is_guess = chosen.iter().any(|reading| reading.is_guess);
    Plan { rules: chosen.into_iter().map(|reading| reading.rule).collect(), is_guess }
}

/// Roughly where the lowest of the map's leftmost tiles and objects is. An infinite map may have nothing in its own corner.
fn bottom_left(map: &Map) -> Point {
    let grids = map.layers.iter().filter_map(MapLayer::tiles);
    let rows = grids.flat_map(TileGrid::chunk_rows).filter(|(_, row)| row.iter().any(|&id| id != 0));
    let objects =
        map.objects().map(|(layer, object)| Point::containing(map.object_bounds(layer, object).min));
    let places = rows.map(|(start, _)| start).chain(objects);
    places.min_by_key(|at| (at.x, Reverse(at.y))).unwrap_or(Point::ZERO)
}

/// The index of the first reading with the greatest weight.
fn heaviest(readings: &[Reading]) -> usize {
    let mut best = 0;
    for (index, reading) in readings.iter().enumerate() {
        if reading.weight > readings[best].weight {
            best = index;
        }
    }
    best
}

/// A search among choices, each of which is the index of a reading for every doubtful layer.
struct Search {
    fit: Fit,
    /// The ground of the layers that are not in doubt.
    settled: Sketch,
    layers: Vec<Doubtful>,
}

impl Search {
    fn best_choices(&self) -> Vec<usize> {
        let by_weight: Vec<usize> = self.layers.iter().map(|layer| heaviest(&layer.readings)).collect();
        let from_weights = self.improved(by_weight.clone());
        // If a wrong layer has the right name, no single change helps. Building up from nothing finds the right one.
        let nothing = vec![0; self.layers.len()];
        let score = self.score(&from_weights);
        if nothing == by_weight || score - self.weight(&from_weights) >= Fit::MIN_GOOD_SCORE {
            return from_weights;
        }
        let from_nothing = self.improved(nothing);
        if self.score(&from_nothing) > score { from_nothing } else { from_weights }
    }

    /// Makes the best single change to `choices`, again and again until none helps.
    fn improved(&self, mut choices: Vec<usize>) -> Vec<usize> {
        let mut best_score = self.score(&choices);
        for _ in 0..=self.layers.len() {
            let before = choices.clone();
            for (position, layer) in self.layers.iter().enumerate() {
                for choice in (0..layer.readings.len()).filter(|&choice| choice != before[position]) {
                    let mut changed = before.clone();
                    changed[position] = choice;
                    // Scoring the ground is what takes the time.
                    if self.weight(&changed) + Fit::MAX_SCORE <= best_score {
                        continue;
                    }
                    let score = self.score(&changed);
                    if score > best_score {
                        best_score = score;
                        choices = changed;
                    }
                }
            }
            if choices == before {
                break;
            }
        }
        choices
    }

    fn weight(&self, choices: &[usize]) -> f32 {
        self.layers.iter().zip(choices).map(|(layer, &choice)| layer.readings[choice].weight).sum()
    }

    fn score(&self, choices: &[usize]) -> f32 {
        let mut ground = self.settled.clone();
        for (layer, &choice) in self.layers.iter().zip(choices) {
            ground.add(&layer.sketches[choice]);
        }
        self.weight(choices) + self.fit.score(&ground)
    }
}
