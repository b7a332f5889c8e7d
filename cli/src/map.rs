//! What the commands do with a Tiled map.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use runegrid::art::Fitting;
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{LayerKind, LevelError, TileGrid};
use runegrid::{Result, RunOptions, Watcher};
use runegrid_platformer::Platformer;
use serde_json::json;

use crate::output::{counted, fault_in, save, save_picture};

/// A level's file, which is read again whenever it or one that it names is saved.
struct LevelFile {
    path: PathBuf,
    solid_layers: Vec<String>,
    /// It knows the files that the last reading asked for.
    folder: Folder,
    watching: Watching,
}

enum Watching {
    NotYet,
    On(Watcher),
    Failed,
}

impl LevelFile {
    fn read(&mut self) -> Result<Level> {
        self.folder = Folder::default();
        let map = Map::load(&self.folder, &self.path)?;
        Level::with_solid_layers(map, &self.solid_layers).map_err(|error| match error {
            LevelError::NothingSolid { .. } => {
                fault_in(&self.path, format!("{error}. Name the ground with --solid LAYER"))
            }
            _ => fault_in(&self.path, error),
        })
    }

    /// The level, or what is wrong with it, if it has been saved.
    fn reload(&mut self, cx: &Context) -> Option<Result<Level, String>> {
        let mut news = None;
        if let Watching::On(watcher) = &self.watching
            && watcher.take_change()
        {
            if self.folder.has_changed() {
                news = Some(self.read().map_err(|error| error.to_string()));
            }
            // The folder of a missing file may have been made, and is then to be watched too.
            self.watching = Watching::NotYet;
        }
        if let Watching::NotYet = self.watching {
            self.watching = match self.folder.watch(cx.waker()) {
                Ok(watcher) => Watching::On(watcher),
                Err(error) => {
                    news = news.or(Some(Err(format!("The level's files cannot be watched: {error}"))));
                    Watching::Failed
                }
            };
        }
        news
    }
}

pub fn play(path: &Path, solid: &[String], run: &RunOptions) -> Result<()> {
    let mut file = LevelFile {
        path: path.to_owned(),
        solid_layers: solid.to_owned(),
        folder: Folder::default(),
        watching: Watching::NotYet,
    };
    let game = Platformer::of_level(file.read()?, &path.file_name().unwrap_or_default().to_string_lossy());
    // A change to the level is not in a replay.
    if run.record.is_some() || run.replay.is_some() {
        return run.run(game);
    }
    run.run(game.watching(move |cx| file.reload(cx)))
}

pub fn picture(folder: &Folder, path: &Path, objects: bool) -> Result<Picture> {
    Map::load(folder, path)?.to_picture(objects).map_err(|error| fault_in(path, error))
}

/// In pixels, unless it is told how to draw `cells`.
pub fn convert(path: &Path, output: &Path, objects: bool, cells: Option<(Fitting, &Font)>) -> Result<()> {
    let picture = picture(&Folder::default(), path, objects)?;
    match cells {
        Some((fitting, font)) => save(fitting.fit(&picture), font, output),
        None => save_picture(&picture, output),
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
