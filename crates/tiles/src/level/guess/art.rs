//! What the art of tiles says about them.

use std::collections::{BTreeMap, BTreeSet};

use runegrid_core::{Pixel, Point};

use super::survey::Survey;
use crate::grid::Tile;
use crate::level::marker::Marker;
use crate::map::Map;

/// A tile is judged by this many pixels across and down.
const SAMPLES_A_SIDE: i32 = 6;
/// A layer that fills this share of the level has its sky among its tiles.
const FULL_SHARE: f32 = 0.8;
/// A tile that shows this much of the sky is a cloud, a bush or the like.
const SKY_SHARE: f32 = 0.4;

/// The share of the pixels of `tiles` that are opaque, or `None` if there are no tiles. A tile with no art counts as opaque.
pub(super) fn opacity(map: &Map, tiles: &[(Point, Tile)]) -> Option<f32> {
    if tiles.is_empty() {
        return None;
    }
    let mut opaque_tiles = 0.0;
    for (id, count) in count_by_id(tiles.iter().map(|&(_, tile)| tile)) {
        let clear_share = share_of_pixels(map, Tile(id), is_clear);
        opaque_tiles += (1.0 - clear_share) * count as f32;
    }
    Some(opaque_tiles / tiles.len() as f32)
}

/// If the layer with this index holds the sky as well as the ground, the ids of the tiles that are not ground.
pub(super) fn backdrop_tiles(survey: &Survey, index: usize, marker: Option<Marker>) -> Option<BTreeSet<u32>> {
    let tiles = survey.tiles(index);
    let level = survey.area.intersection(survey.map.bounds());
    if (tiles.len() as f32) < FULL_SHARE * level.size().area() as f32 {
        return None;
    }

    let upper_half = tiles.iter().filter(|(at, _)| at.y <= level.center().y).map(|&(_, tile)| tile);
    let (commonest, _) = count_by_id(upper_half).into_iter().max_by_key(|&(_, count)| count)?;
    let marker_cell = marker.map(|marker| Point::containing(marker.bounds.center()));
    let behind_marker = tiles.iter().find(|&&(at, _)| Some(at) == marker_cell);
    let sky = behind_marker.map_or(commonest, |(_, tile)| tile.id());

    let sky_color = samples(survey.map, Tile(sky)).first().copied();
    let shows_sky = |pixel: Pixel| is_clear(pixel) || Some(pixel) == sky_color;
    let mut backdrop = BTreeSet::from([sky]);
    for id in count_by_id(tiles.iter().map(|&(_, tile)| tile)).into_keys() {
        if share_of_pixels(survey.map, Tile(id), shows_sky) >= SKY_SHARE {
            backdrop.insert(id);
        }
    }
    Some(backdrop)
}

fn count_by_id(tiles: impl Iterator<Item = Tile>) -> BTreeMap<u32, usize> {
    let mut counts = BTreeMap::new();
    for tile in tiles {
        *counts.entry(tile.id()).or_default() += 1;
    }
    counts
}

fn is_clear(pixel: Pixel) -> bool {
    let [.., alpha] = pixel;
    alpha < 128
}

/// The share of a tile's pixels that pass `test`, or 0 if it has no art.
fn share_of_pixels(map: &Map, tile: Tile, test: impl Fn(Pixel) -> bool) -> f32 {
    let samples = samples(map, tile);
    samples.iter().filter(|&&pixel| test(pixel)).count() as f32 / samples.len().max(1) as f32
}

/// Pixels from all over a tile's art, if it has any.
fn samples(map: &Map, tile: Tile) -> Vec<Pixel> {
    let Some((picture, source)) = map.tileset_of(tile).and_then(|(tileset, id)| tileset.image(id)) else {
        return Vec::new();
    };
    let mut pixels = Vec::new();
    for row in 0..SAMPLES_A_SIDE {
        for column in 0..SAMPLES_A_SIDE {
            let x = source.x + source.width * (2 * column + 1) / (2 * SAMPLES_A_SIDE);
            let y = source.y + source.height * (2 * row + 1) / (2 * SAMPLES_A_SIDE);
            pixels.push(picture.get((x, y)).to_rgba());
        }
    }
    pixels
}
