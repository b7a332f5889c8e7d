//! Reading a map's own attributes, such as its size and orientation.

use runegrid_core::{Size, Vec2};

use super::error::{Result, quoted};
use super::limits::{MAX_TILE_SIDE, check_size};
use super::node::Node;
use super::properties;
use crate::map::{Map, Orientation, RenderOrder, Stagger};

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
        check_size(root, "map", size)?;
    }

    let orientation = read_orientation(root)?;
    let order = root.string("renderorder")?;
    let tile_width = root.required_integer("tilewidth", 1..=MAX_TILE_SIDE)?;
    let tile_height = root.required_integer("tileheight", 1..=MAX_TILE_SIDE)?;
    Ok(Map {
        orientation,
        size,
        tile_size: Size::new(tile_width, tile_height),
        infinite,
        background: root.color("backgroundcolor")?,
        parallax_origin: root.vec2("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
        class: root.string("class")?,
        properties: properties::read(root)?,
        tilesets: Vec::new(),
        layers: Vec::new(),
        render_order: RenderOrder {
            right_to_left: order.starts_with("left"),
            bottom_to_top: order.ends_with("up"),
        },
    })
}

fn read_orientation(root: &Node) -> Result<Orientation> {
    let stagger =
        Stagger { columns: root.string("staggeraxis")? == "x", even: root.string("staggerindex")? == "even" };
    match root.string("orientation")?.as_str() {
        "orthogonal" | "" => Ok(Orientation::Orthogonal),
        "isometric" => Ok(Orientation::Isometric),
        "staggered" => Ok(Orientation::Staggered(stagger)),
        "hexagonal" => {
            Ok(Orientation::Hexagonal { stagger, side: root.integer("hexsidelength")?.unwrap_or(0) })
        }
        other => Err(root.error(format!("the orientation {} is unknown", quoted(other)))),
    }
}
