//! A project: the list of its levels and their places, and finding the project of a level that has its own file.

use std::fmt;
use std::path::{Path, PathBuf};

use runegrid_core::{Assets, Point, Rect, Vec2, resolve_reference};
use self_cell::self_cell;

use super::json::{self, LayerDefinition, LayerType, ListedLevel, Project as ProjectJson, SeparateLevel};
use super::{Context, pixel_size_of, read_level};
use crate::error::{Result, quoted};
use crate::limits::{MAX_LEVELS, MAX_TILE_SIDE, MAX_WORLD_PIXEL};
use crate::map::Map;
use crate::source::{self, Source};
use crate::world_level::{Layout, WorldLevel};

/// The grid of a new project in LDtk.
const DEFAULT_GRID_SIZE: i32 = 16;
/// How many projects are opened in the search for that of a level.
const MAX_CANDIDATES: usize = 16;

self_cell! {
    /// The parsed project borrows from its text, so the two are kept together.
    struct ParsedText {
        owner: String,
        #[covariant]
        dependent: ProjectJson,
    }
}

pub(crate) struct Project {
    file: PathBuf,
    parsed: ParsedText,
    /// The side of a tile of every level's map, in pixels.
    grid_size: i32,
    pub(crate) levels: Vec<WorldLevel>,
}

impl fmt::Debug for Project {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Project").field("file", &self.file).finish_non_exhaustive()
    }
}

impl Project {
    pub(crate) fn read(file: &Path, text: String) -> Result<Self> {
        let parsed = ParsedText::try_new(text, |text| Source { file, text }.parse_json(text))?;
        let source = Source { file, text: parsed.borrow_owner() };
        let json = parsed.borrow_dependent();

        let grid_size = choose_grid_size(json, source)?;
        let levels = place_levels(json, grid_size, source)?;
        Ok(Self { file: file.to_owned(), parsed, grid_size, levels })
    }

    /// Finds the project of the level in `source`, and the level's index in it. LDtk keeps the levels of `game.ldtk` in the folder
    /// `game` beside it.
    pub(crate) fn of_level(assets: &dyn Assets, source: Source) -> Result<(Self, usize)> {
        let level: ListedLevel = source.parse_json(source.text)?;
        let mut first_error = None;
        for file in candidate_projects(assets, source.file) {
            // The project is only being guessed at, so a file that is not there is no error.
            let Ok(bytes) = assets.read(&file) else { continue };
            match source::decode(&file, &bytes).and_then(|text| Self::read(&file, text.into_owned())) {
                Ok(project) => {
                    let is_this =
                        |known: &WorldLevel| known.iid == level.iid && known.name == level.identifier.text;
                    if let Some(index) = project.levels.iter().position(is_this) {
                        return Ok((project, index));
                    }
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        let cause = format!(
            "this is the level {} of an LDtk project, which is not beside its folder: open the project's .ldtk file instead",
            quoted(&level.identifier.text)
        );
        Err(first_error.unwrap_or_else(|| source.start().error(cause)))
    }

    /// Loads the level with this index, which must be that of one of the [`levels`](Self::levels).
    pub(crate) fn load_level(&self, assets: &dyn Assets, index: usize) -> Result<Map> {
        let context = self.context(assets);
        let json = context.json;
        let mut all_levels =
            json.levels.iter().chain(json.worlds.iter().flat_map(|world| world.levels.iter()));
        let level = all_levels.nth(index).expect("the caller has checked the index");

        if let Some(layers) = level.layer_instances {
            let layers: json::Layers = context.source.parse_json(layers.get())?;
            return read_level(context, context.source, level, &layers);
        }
        let place = context.source.place_of(level.identifier.written);
        let Some(reference) = &level.external_rel_path else {
            return Err(place.error(format!(
                "the level {} has neither layers nor a file",
                quoted(&level.identifier.text)
            )));
        };
        let file = resolve_reference(&self.file, reference);
        let bytes = assets.read(&file).map_err(|error| {
            place.error(format!("cannot read the level {}: {}", file.display(), error.cause))
        })?;
        let text = source::decode(&file, &bytes)?;
        self.read_separate_level(assets, Source { file: &file, text: &text })
    }

    /// Reads a level of this project from its own file.
    pub(crate) fn read_separate_level(&self, assets: &dyn Assets, source: Source) -> Result<Map> {
        let level: SeparateLevel = source.parse_json(source.text)?;
        read_level(self.context(assets), source, &level, &level.layer_instances)
    }

    fn context<'a>(&'a self, assets: &'a dyn Assets) -> Context<'a> {
        Context {
            assets,
            source: Source { file: &self.file, text: self.parsed.borrow_owner() },
            json: self.parsed.borrow_dependent(),
            grid_size: self.grid_size,
            levels: &self.levels,
        }
    }
}

/// The files that may be the project of the level in `file`, the likeliest first. A project may have been renamed.
fn candidate_projects(assets: &dyn Assets, file: &Path) -> Vec<PathBuf> {
    let folder = resolve_reference(file, "");
    let outer_folder = resolve_reference(file, "..");

    let mut candidates = Vec::new();
    if folder.file_name().is_some() {
        candidates.push(folder.with_added_extension("ldtk"));
    }
    for folder in [outer_folder, folder] {
        // Not all assets can be listed, and then the usual name must do.
        let Ok(mut entries) = assets.list(&folder) else { continue };
        entries.sort();
        for entry in entries {
            let path = folder.join(entry.name);
            let is_project = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtk"));
            if is_project && candidates.len() < MAX_CANDIDATES && !candidates.contains(&path) {
                candidates.push(path);
            }
        }
    }
    candidates
}

/// The finest grid of the layers that are likeliest to be the ground, so that none of the ground is lost. It is the same for all
/// levels, so that a hero of one tile keeps its size.
fn choose_grid_size(json: &ProjectJson, source: Source) -> Result<i32> {
    for layer in json.defs.layers.iter() {
        if !(1..=MAX_TILE_SIDE).contains(&layer.grid_size) {
            let cause = format!(
                "the layer's `gridSize` is {}, and the limit is 1 to {MAX_TILE_SIDE}",
                layer.grid_size
            );
            return Err(source.place_of(layer.identifier.written).error(cause));
        }
    }

    let rank = |layer: &LayerDefinition| {
        let is_entities = layer.kind == LayerType::Entities;
        (is_entities, layer.has_parallax(), layer.kind != LayerType::IntGrid, layer.grid_size)
    };
    match json.defs.layers.iter().min_by_key(|layer| rank(layer)) {
        Some(layer) => Ok(layer.grid_size),
        None => Ok(json.default_grid_size.unwrap_or(DEFAULT_GRID_SIZE).clamp(1, MAX_TILE_SIDE)),
    }
}

fn place_levels(json: &ProjectJson, grid_size: i32, source: Source) -> Result<Vec<WorldLevel>> {
    let mut placer = LevelPlacer { source, tile_size: Vec2::splat(grid_size as f32), levels: Vec::new() };
    placer.add_world("", json.world_layout.as_deref(), &json.levels)?;
    for world in json.worlds.iter() {
        let name = if json.worlds.len() > 1 { world.identifier.text.as_str() } else { "" };
        placer.add_world(name, world.layout.as_deref(), &world.levels)?;
    }
    if placer.levels.is_empty() {
        return Err(source.start().error("the project has no levels"));
    }
    Ok(placer.levels)
}

struct LevelPlacer<'a> {
    source: Source<'a>,
    tile_size: Vec2,
    levels: Vec<WorldLevel>,
}

impl LevelPlacer<'_> {
    fn add_world(&mut self, name: &str, layout: Option<&str>, levels: &[ListedLevel]) -> Result<()> {
        let layout = match layout {
            Some("Free" | "GridVania") => Layout::Free,
            Some("LinearVertical") => Layout::Column,
            // Before 0.6 there were no layouts, and levels were only a list.
            _ => Layout::Row,
        };

        let mut previous = Rect::default();
        for level in levels {
            // In a linear layout only the order counts, and a level's own position is -1,-1.
            let corner = match layout {
                Layout::Free => Point::new(level.world_x, level.world_y),
                Layout::Row => Point::new(previous.right(), 0),
                Layout::Column => Point::new(0, previous.bottom()),
            };
            let area = self.area_of(level, corner)?;
            self.levels.push(WorldLevel {
                iid: level.iid.clone(),
                world: name.to_owned(),
                depth: level.world_depth,
                layout,
                ..WorldLevel::new(level.identifier.text.clone(), area, self.tile_size)
            });
            previous = area;
        }
        Ok(())
    }

    /// The area of the next level, if that is within the limits.
    fn area_of(&self, level: &ListedLevel, corner: Point) -> Result<Rect> {
        let place = self.source.place_of(level.identifier.written);
        if self.levels.len() == MAX_LEVELS {
            return Err(place.error(format!("the project has more than the limit of {MAX_LEVELS} levels")));
        }
        let Point { x, y } = corner;
        let reach = -MAX_WORLD_PIXEL..=MAX_WORLD_PIXEL;
        if !reach.contains(&x) || !reach.contains(&y) {
            return Err(place.error(format!(
                "the level lies at {x},{y}, and the limit is {MAX_WORLD_PIXEL} pixels from 0,0"
            )));
        }
        Ok(Rect::at(corner, pixel_size_of(level, place)?))
    }
}
