//! Levels that lie side by side: an LDtk project, or a Tiled world.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runegrid_core::{Assets, Rect, Vec2, loose_name};

use crate::error::{MapError, Result, Warnings, quoted};
use crate::format::Format;
use crate::ldtk::Project;
use crate::map::Map;
use crate::source::{self, Source};
use crate::tiled;
use crate::world_level::WorldLevel;

/// A message names no more levels than this.
const MAX_LISTED_LEVELS: usize = 100;

/// The levels of an LDtk project or of a Tiled `.world` file, and where each lies beside the others.
///
/// A level is loaded only when it is asked for. A map by itself is a world of one level, so a game can open any of them in the
/// same way. `MapWorld` needs the `tiles` feature of `runegrid`.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::tiles::MapWorld;
///
/// let room = br#"<map width="4" height="3" tilewidth="8" tileheight="8"/>"#;
/// let rooms = br#"{"maps": [{"fileName": "hall.tmx", "x": 0, "y": 0}, {"fileName": "cave.tmx", "x": 32, "y": 8}]}"#;
/// let assets = Embedded::new().with("hall.tmx", room).with("cave.tmx", room).with("game.world", rooms);
///
/// let world = MapWorld::load(&assets, "game.world")?;
/// let hall = world.index_of("hall")?;
///
/// // The hero has walked past the right edge of the hall.
/// let arrival = world.arrival(hall, vec2(4.25, 2.5)).unwrap();
/// assert_eq!(world.levels()[arrival.level].name, "cave");
/// assert_eq!(arrival.position, vec2(0.25, 1.5));
/// let cave = world.load_level(&assets, arrival.level)?;
/// assert_eq!(cave.size, Size::new(4, 3));
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "ldtk", alias = "Project", alias = "neighbours", alias = "neighbors")]
#[derive(Clone, Debug)]
pub struct MapWorld {
    file: PathBuf,
    levels: Vec<WorldLevel>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// The world's file is its only level.
    TiledMap,
    TiledWorld {
        /// The file of each level.
        files: Vec<PathBuf>,
        warnings: Warnings,
    },
    LdtkProject(Arc<Project>),
    /// The world's file is its only level, which needs this project's definitions.
    LdtkLevel(Arc<Project>),
}

/// Where something that has left one level of a [`MapWorld`] comes into another. [`MapWorld::arrival`] gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// The index of the level among the world's [`levels`](MapWorld::levels).
    pub level: usize,
    /// The position in that level, in its own tiles.
    pub position: Vec2,
}

impl MapWorld {
    /// Reads the list of levels in an LDtk project or a Tiled world. The file's content tells its format, and any other map is
    /// a world of one level. That includes an LDtk level in a file of its own, whose project must be beside its folder.
    ///
    /// A map of a Tiled world that cannot be read is left out, and the [`warnings`](Map::warnings) of the others say so.
    ///
    /// # Errors
    ///
    /// A [`MapError`] if the file cannot be read, is malformed, has no levels, or goes past one of the limits in the manual.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self> {
        let file = path.as_ref();
        let text = source::read_text(assets, file)?;
        let format = Format::of(&text);
        Self::read(assets, file, text, format)
    }

    pub(crate) fn read(assets: &dyn Assets, path: &Path, text: Cow<str>, format: Format) -> Result<Self> {
        let file = path.to_owned();
        let source = Source { file: path, text: &text };
        match format {
            Format::TiledMap => {
                let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let levels = vec![WorldLevel::new(name, Rect::default(), Vec2::ONE)];
                Ok(Self { file, levels, content: Content::TiledMap })
            }
            Format::TiledWorld => {
                let tiled::World { levels, files, warnings } = tiled::read_world(assets, source)?;
                Ok(Self { file, levels, content: Content::TiledWorld { files, warnings } })
            }
            Format::LdtkProject => {
                let project = Project::read(path, text.into_owned())?;
                Ok(Self {
                    file,
                    levels: project.levels.clone(),
                    content: Content::LdtkProject(Arc::new(project)),
                })
            }
            Format::LdtkLevel => {
                let (project, index) = Project::of_level(assets, source)?;
                let levels = vec![project.levels[index].clone()];
                Ok(Self { file, levels, content: Content::LdtkLevel(Arc::new(project)) })
            }
        }
    }

    /// The name and place of each level, in the order of the file. There is at least one.
    pub fn levels(&self) -> &[WorldLevel] {
        &self.levels
    }

    /// The name of the editor that the world was made in: "Tiled" or "LDtk".
    // For `runegrid info`.
    #[doc(hidden)]
    pub fn editor(&self) -> &'static str {
        match self.content {
            Content::TiledMap | Content::TiledWorld { .. } => "Tiled",
            Content::LdtkProject(_) | Content::LdtkLevel(_) => "LDtk",
        }
    }

    /// Whether the file is a Tiled map by itself.
    // For `runegrid info`.
    #[doc(hidden)]
    pub fn is_lone_map(&self) -> bool {
        matches!(self.content, Content::TiledMap)
    }

    /// The index of the level with this name or iid. Case matters only between levels that differ in nothing else. Where two
    /// worlds of an LDtk project have levels of one name, write `World/Level`. The folder of a Tiled map may be left out.
    ///
    /// # Errors
    ///
    /// A [`MapError`] that lists the levels, if there is none of that name.
    pub fn index_of(&self, name: &str) -> Result<usize> {
        if let Some(index) = self.levels.iter().position(|level| level.name == name) {
            return Ok(index);
        }

        let wanted = loose_name(name);
        for (index, level) in self.levels.iter().enumerate() {
            let full_name = format!("{}/{}", level.world, level.name);
            let is_called = |known: &str| !known.is_empty() && loose_name(known) == wanted;
            if is_called(&level.name) || is_called(&full_name) || is_called(&level.iid) {
                return Ok(index);
            }
        }
        let is_file_name = |level: &WorldLevel| {
            level.name.rsplit_once('/').is_some_and(|(_folder, file)| loose_name(file) == wanted)
        };
        if let Some(index) = self.levels.iter().position(is_file_name) {
            return Ok(index);
        }
        let mut cause =
            format!("it has no level called {}; its levels are {}", quoted(name), self.listed_names());
        if let Content::TiledWorld { warnings, .. } = &self.content
            && let Some(left_out) = warnings.followed_by(Vec::new()).first()
        {
            cause = format!("{cause}. One map is left out: {left_out}");
        }
        Err(MapError::in_file(&self.file, cause))
    }

    fn listed_names(&self) -> String {
        let mut names: Vec<_> =
            self.levels.iter().take(MAX_LISTED_LEVELS).map(|level| quoted(&level.name)).collect();
        if self.levels.len() > MAX_LISTED_LEVELS {
            names.push(format!("and {} more", self.levels.len() - MAX_LISTED_LEVELS));
        }
        names.join(", ")
    }

    /// Loads the level with this index among the [`levels`](Self::levels). `assets` are those that the world was loaded from.
    ///
    /// # Errors
    ///
    /// A [`MapError`] if there is no level with this index, and in the same cases as [`Map::load`].
    pub fn load_level(&self, assets: &dyn Assets, index: usize) -> Result<Map> {
        if index >= self.levels.len() {
            let cause = format!("it has no level {index}; its levels are 0 to {}", self.levels.len() - 1);
            return Err(MapError::in_file(&self.file, cause));
        }
        match &self.content {
            Content::TiledMap => tiled::load_map(assets, &self.file),
            Content::TiledWorld { files, warnings } => {
                let mut map = tiled::load_map(assets, &files[index])?;
                map.warnings = warnings.followed_by(map.warnings);
                Ok(map)
            }
            Content::LdtkProject(project) => project.load_level(assets, index),
            Content::LdtkLevel(project) => {
                let text = source::read_text(assets, &self.file)?;
                project.read_separate_level(assets, Source { file: &self.file, text: &text })
            }
        }
    }

    /// Where something arrives that is at `position`, in the tiles of the level with the index `from`.
    ///
    /// Returns `None` while the position is still in that level, and where no level lies there. Only levels of the same LDtk
    /// world and depth are neighbours. In LDtk's linear layouts, the whole of an edge leads to the next level, so a position
    /// beside that level is moved to its nearest tile.
    #[doc(alias = "neighbour", alias = "neighbor")]
    pub fn arrival(&self, from: usize, position: Vec2) -> Option<Arrival> {
        let current = self.levels.get(from)?;
        let pixel = current.pixel_at(position);
        if current.holds(pixel) {
            return None;
        }

        for (index, level) in self.levels.iter().enumerate() {
            if level.holds(pixel) && level.depth == current.depth && level.world == current.world {
                let position = level.position_of(level.nearest_inside(pixel));
                return Some(Arrival { level: index, position });
            }
        }
        None
    }
}
