//! What the commands do with a Tiled map.

use std::fmt::Write;
use std::path::Path;

use runegrid::art::{Fitting, check_not_an_input};
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{LayerKind, LevelError, TileGrid};
use runegrid::{Result, RunOptions};
use runegrid_platformer::Platformer;
use serde_json::json;

use crate::output::{counted, fault_in, save};

pub fn play(path: &Path, solid: &[String], run: &RunOptions) -> Result<()> {
    let (path, solid, mut folder) = (path.to_owned(), solid.to_owned(), Folder::default());
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let read = move |folder: &Folder| {
        Level::with_solid_layers(Map::load(folder, &path)?, &solid).map_err(|error| match error {
            LevelError::NothingSolid { .. } => {
                fault_in(&path, format!("{error}. Name the ground with --solid LAYER"))
            }
            _ => fault_in(&path, error),
        })
    };
    let game = Platformer::of_level(read(&folder)?, &name);
    run.outputs().try_for_each(|output| check_not_an_input(output, folder.files_read()))?;
    // A save is not in a replay.
    if run.record.is_some() || run.replay.is_some() {
        return run.run(game);
    }
    run.run(game.watching(move || {
        folder.has_changed().then(|| {
            folder = Folder::default();
            read(&folder).map_err(|error| error.to_string())
        })
    }))
}

pub fn picture(folder: &Folder, path: &Path, objects: bool) -> Result<Picture> {
    Map::load(folder, path)?.to_picture(objects).map_err(|error| fault_in(path, error))
}

/// In pixels, unless it is told how to draw `cells`.
pub fn convert(path: &Path, output: &Path, objects: bool, cells: Option<(Fitting, &Font)>) -> Result<()> {
    let folder = Folder::default();
    let picture = picture(&folder, path, objects)?;
    check_not_an_input(output, folder.files_read())?;
    match cells {
        Some((fitting, font)) => save(fitting.fit(&picture), font, output),
        None => Ok(runegrid::art::save_png(&picture, output)?),
    }
}

pub fn describe(path: &Path, as_json: bool) -> Result<String> {
    let map = Map::load(&Folder::default(), path)?;
    if as_json { Ok(format!("{:#}\n", to_json(&map))) } else { to_text(&map) }
}

/// How many tiles a layer has, and how many of those are flipped.
fn counts(grid: &TileGrid) -> (usize, usize) {
    grid.iter()
        .fold((0, 0), |(all, flipped), (_, tile)| (all + 1, flipped + usize::from(tile.is_transformed())))
}

fn to_json(map: &Map) -> serde_json::Value {
    let tile_layers = map.layers.iter().filter_map(|layer| {
        let (non_empty, flipped) = counts(layer.tiles()?);
        Some(json!({"name": layer.name, "non_empty": non_empty, "flipped": flipped}))
    });
    json!({
        "kind": "map",
        "width": map.size.width,
        "height": map.size.height,
        "tile_width": map.tile_size.width,
        "tile_height": map.tile_size.height,
        "orientation": map.orientation.to_string(),
        "infinite": map.infinite,
        "object_count": map.objects().count(),
        "tile_layers": tile_layers.collect::<Vec<_>>(),
    })
}

fn to_text(map: &Map) -> Result<String> {
    let mut text = String::new();
    let infinite = if map.infinite { "infinite, " } else { "" };
    let (orientation, size) = (map.orientation, map.bounds().size());
    writeln!(text, "Tiled map, {orientation}, {infinite}{size} tiles of {} pixels", map.tile_size)?;
    writeln!(text, "Tilesets:")?;
    for tileset in &map.tilesets {
        writeln!(text, "  {}: from id {}", Printable(&tileset.name), tileset.first_id)?;
    }
    writeln!(text, "Layers, bottom first:")?;
    for layer in &map.layers {
        let content = match &layer.kind {
            LayerKind::Tiles(grid) => counted(counts(grid).0, "tile"),
            LayerKind::Objects(_) => counted(layer.objects().len(), "object"),
            LayerKind::Image(_) => "image".to_owned(),
            LayerKind::Group => "group".to_owned(),
        };
        let indent = "  ".repeat(map.with_groups(layer).count());
        let hidden = if layer.visible { "" } else { ", hidden" };
        writeln!(text, "{indent}{}: {content}{hidden}", Printable(&layer.name))?;
    }
    match Level::new(map.clone()) {
        Ok(level) => {
            let Vec2 { x, y } = level.spawn();
            writeln!(
                text,
                "In play, the ground is {}; the player starts at tile {x:.1}, {y:.1}",
                level.ground_rule()
            )?;
        }
        Err(LevelError::NothingSolid { .. }) => {
            writeln!(text, "In play, nothing is solid without --solid LAYER")?
        }
        Err(error) => writeln!(text, "It cannot be played: {error}")?,
    }
    Ok(text)
}
