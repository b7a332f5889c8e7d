//! Reading a map's own attributes, such as its size and orientation.

use runegrid_core::{Point, Size, Vec2};

use super::node::Node;
use super::properties;
use crate::error::{Result, quoted};
use crate::limits::{MAX_TILE_SIDE, check_size};
use crate::map::{Map, Orientation, RenderOrder, Stagger};

/// The least share of its area that a skew may leave a tile. A flatter map would have too many tiles in any view.
const MIN_SKEWED_AREA: f32 = 1.0 / 64.0;

/// The map, with no tilesets or layers yet.
pub(super) fn read(root: &Node) -> Result<Map> {
    if root.is_json() && root.text("tilewidth")?.is_none() {
        return Err(root.error("not a Tiled map: it has no `tilewidth`"));
    }

    let infinite = root.flag("infinite")?.unwrap_or(false);
    let width = root.required_integer("width", 0..=i32::MAX)?;
    let height = root.required_integer("height", 0..=i32::MAX)?;
    let size = Size::new(width, height);
    if !infinite {
        check_size(root.place(), "map", size)?;
    }

    let order = root.string("renderorder")?;
    let tile_width = root.required_integer("tilewidth", 1..=MAX_TILE_SIDE)?;
    let tile_height = root.required_integer("tileheight", 1..=MAX_TILE_SIDE)?;
    let tile_size = Size::new(tile_width, tile_height);
    Ok(Map {
        orientation: read_orientation(root, tile_size)?,
        infinite,
        background: root.color("backgroundcolor")?,
        parallax_origin: root.vec2("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
        class: root.string("class")?,
        properties: properties::read(root)?,
        render_order: RenderOrder {
            right_to_left: order.starts_with("left"),
            bottom_to_top: order.ends_with("up"),
        },
        ..Map::new(size, tile_size)
    })
}

fn read_orientation(root: &Node, tile_size: Size) -> Result<Orientation> {
    let stagger =
        Stagger { columns: root.string("staggeraxis")? == "x", even: root.string("staggerindex")? == "even" };
    match root.string("orientation")?.as_str() {
        "orthogonal" | "" => Ok(Orientation::Orthogonal),
        "isometric" => Ok(Orientation::Isometric),
        "oblique" => Ok(Orientation::Oblique { skew: read_skew(root, tile_size)? }),
        "staggered" => Ok(Orientation::Staggered(stagger)),
        "hexagonal" => {
            Ok(Orientation::Hexagonal { stagger, side: root.integer("hexsidelength")?.unwrap_or(0) })
        }
        other => Err(root.error(format!("the orientation {} is unknown", quoted(other)))),
    }
}

fn read_skew(root: &Node, tile_size: Size) -> Result<Point> {
    let x = root.integer_in("skewx", -MAX_TILE_SIDE..=MAX_TILE_SIDE)?.unwrap_or(0);
    let y = root.integer_in("skewy", -MAX_TILE_SIDE..=MAX_TILE_SIDE)?.unwrap_or(0);
    let share_of_area = 1.0 - (x * y) as f32 / tile_size.area() as f32;
    if share_of_area.abs() < MIN_SKEWED_AREA {
        return Err(root.error(format!("a skew of {x},{y} flattens tiles of {tile_size} pixels to a line")));
    }
    Ok(Point::new(x, y))
}
