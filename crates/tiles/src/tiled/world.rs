//! Reading a `.world` file, which places maps side by side.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use regex_lite::{Regex, RegexBuilder};
use runegrid_core::{Assets, Bounds, Point, Vec2, loose_name, resolve_reference};

use super::node::Node;
use super::{document, header, read_map};
use crate::error::{Result, Warnings, quoted};
use crate::limits::{MAX_LEVELS, MAX_WORLD_PIXEL};
use crate::source::{self, Source};
use crate::world_level::WorldLevel;

const MAX_PATTERNS: usize = 256;
/// The most bytes that a compiled pattern may take. Matching a name costs up to its length times this size.
const MAX_PATTERN_BYTES: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct World {
    pub(crate) levels: Vec<WorldLevel>,
    /// The file of each level.
    pub(crate) files: Vec<PathBuf>,
    /// Why maps were left out.
    pub(crate) warnings: Warnings,
}

pub(crate) fn read_world(assets: &dyn Assets, source: Source) -> Result<World> {
    document::with_root(source, "world", |root| {
        let mut reader = WorldReader {
            assets,
            file: source.file,
            world: World::default(),
            shapes: HashMap::new(),
            count: 0,
        };
        for entry in root.children(&[], "maps")? {
            let name = entry.string("fileName")?;
            reader.add(&entry, &name, read_pixel(&entry, "x", "y", 0)?.to_vec2())?;
        }
        reader.add_matches(&root.children(&[], "patterns")?)?;

        let world = reader.world;
        if world.levels.is_empty() {
            return Err(world
                .warnings
                .into_vec()
                .into_iter()
                .next()
                .unwrap_or(root.error("the world has no maps")));
        }
        Ok(world)
    })
}

struct WorldReader<'a> {
    assets: &'a dyn Assets,
    file: &'a Path,
    world: World,
    /// The maps that have been looked at, by their loose names, with `None` for one that is unreadable.
    shapes: HashMap<String, Option<MapShape>>,
    /// How many maps the world has named so far, readable or not.
    count: usize,
}

#[derive(Clone, Copy)]
struct MapShape {
    /// The map's own pixels that it covers.
    pixels: Bounds,
    tile_size: Vec2,
}

impl WorldReader<'_> {
    /// Adds the map that `entry` calls `name`, with its own pixel 0,0 at `origin`.
    fn add(&mut self, entry: &Node, name: &str, origin: Vec2) -> Result<()> {
        self.count += 1;
        if self.count > MAX_LEVELS {
            return Err(entry.error(format!("the world has more than the limit of {MAX_LEVELS} levels")));
        }
        let path = entry.resolve(name);
        let Some(shape) = self.shape_of(entry, &path) else { return Ok(()) };

        let name = Path::new(&name.replace('\\', "/")).with_extension("").to_string_lossy().into_owned();
        let area = shape.pixels.moved(origin).covered();
        self.world.levels.push(WorldLevel { origin, ..WorldLevel::new(name, area, shape.tile_size) });
        self.world.files.push(path);
        Ok(())
    }

    /// A world states the sizes of its maps, but old ones do not, and a map that is resized by itself makes them stale.
    fn shape_of(&mut self, entry: &Node, path: &Path) -> Option<MapShape> {
        let key = loose_name(&path.to_string_lossy());
        if let Some(known) = self.shapes.get(&key) {
            return *known;
        }
        let mut shape = None;
        match self.assets.read(path) {
            Ok(bytes) => match read_shape(self.assets, path, &bytes) {
                Ok(found) => shape = Some(found),
                Err(error) => self.world.warnings.push(error),
            },
            Err(error) => {
                let cause = format!("cannot read the map {}: {}", path.display(), error.cause);
                self.world.warnings.add(entry.place(), cause);
            }
        }
        self.shapes.insert(key, shape);
        shape
    }

    /// Adds the maps beside the world's file whose names match a pattern. Two numbers in a name give the map's place.
    fn add_matches(&mut self, patterns: &[Node]) -> Result<()> {
        let Some(first) = patterns.first() else { return Ok(()) };
        if let Some(extra) = patterns.get(MAX_PATTERNS) {
            return Err(extra.error(format!("the world has more than the limit of {MAX_PATTERNS} patterns")));
        }
        let names = self.names_in_folder(first)?;
        let mut placed: HashSet<PathBuf> = self.world.files.iter().cloned().collect();

        for pattern in patterns {
            let regex = read_regex(pattern)?;
            let multiplier = read_pixel(pattern, "multiplierX", "multiplierY", 1)?.to_vec2();
            let offset = read_pixel(pattern, "offsetX", "offsetY", 0)?.to_vec2();
            for name in &names {
                let Some(numbers) = numbers_in(name, &regex) else { continue };
                let origin = numbers.to_vec2() * multiplier + offset;
                if origin.abs().max_element() > MAX_WORLD_PIXEL as f32 {
                    let cause =
                        format!("this puts {} past the limit of {MAX_WORLD_PIXEL} pixels", quoted(name));
                    return Err(pattern.error(cause));
                }
                if placed.insert(pattern.resolve(name)) {
                    self.add(pattern, name, origin)?;
                }
            }
        }
        Ok(())
    }

    /// The names of the files beside the world's own, in order.
    fn names_in_folder(&self, pattern: &Node) -> Result<Vec<String>> {
        let folder = resolve_reference(self.file, "");
        let entries = self.assets.list(&folder).map_err(|error| {
            pattern.error(format!("cannot list the folder to match this pattern: {}", error.cause))
        })?;
        let files = entries.iter().filter(|entry| !entry.is_folder);
        let mut names: Vec<_> = files.map(|entry| entry.name.to_string_lossy().into_owned()).collect();
        names.sort();
        Ok(names)
    }
}

fn read_shape(assets: &dyn Assets, file: &Path, bytes: &[u8]) -> Result<MapShape> {
    let text = source::decode(file, bytes)?;
    let source = Source { file, text: &text };
    let mut map = document::with_root(source, "map", header::read)?;
    if map.infinite {
        // Only its tiles tell how far it reaches.
        map = read_map(assets, source)?;
    }
    Ok(MapShape { pixels: map.pixel_bounds(map.bounds()), tile_size: map.tile_size.to_vec2() })
}

fn read_pixel(node: &Node, x_name: &str, y_name: &str, default: i32) -> Result<Point> {
    let x = node.integer_in(x_name, -MAX_WORLD_PIXEL..=MAX_WORLD_PIXEL)?;
    let y = node.integer_in(y_name, -MAX_WORLD_PIXEL..=MAX_WORLD_PIXEL)?;
    Ok(Point::new(x.unwrap_or(default), y.unwrap_or(default)))
}

fn read_regex(pattern: &Node) -> Result<Regex> {
    let written = pattern.string("regexp")?;
    // Files are found in any case everywhere else.
    let regex = RegexBuilder::new(&written).case_insensitive(true).size_limit(MAX_PATTERN_BYTES).build();
    let regex = regex
        .map_err(|error| pattern.error(format!("cannot use the pattern {}: {error}", quoted(&written))))?;

    // The whole match counts as a group.
    if regex.captures_len() != 3 {
        return Err(pattern.error(format!("the pattern {} needs two groups, for x and y", quoted(&written))));
    }
    Ok(regex)
}

/// The two numbers that `regex` captures in `name`. As in Tiled, a group that is not a number counts as 0.
fn numbers_in(name: &str, regex: &Regex) -> Option<Point> {
    let captures = regex.captures(name)?;
    let number = |group| captures.get(group).map_or(0, |digits| digits.as_str().parse().unwrap_or(0));
    Some(Point::new(number(1), number(2)))
}
