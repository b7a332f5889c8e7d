//! Reading objects and templates. An object's own values win over its template's, and the template's win over its tile's.

use std::path::Path;
use std::rc::Rc;

use runegrid_core::Vec2;

use super::attributes::parse_finite;
use super::node::Node;
use super::placed::Visibility;
use super::{Reader, properties};
use crate::error::{Result, quoted};
use crate::grid::Tile;
use crate::limits::MAX_TILE_ID;
use crate::object::{Object, ObjectShape};

impl Reader<'_, '_> {
    /// The objects of an object layer, in the order that they are drawn.
    pub(super) fn read_objects(&mut self, layer: &Node, visibility: Visibility) -> Result<Vec<Object>> {
        let mut objects = Vec::new();
        for node in layer.children(&["object"], "objects")? {
            objects.push(self.read_object(&node, visibility)?);
        }
        let is_drawn_top_down = layer.string("draworder")? != "index";
        if is_drawn_top_down {
            objects.sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        }
        Ok(objects)
    }

    fn read_object(&mut self, node: &Node, layer_visibility: Visibility) -> Result<Object> {
        let mut object = match node.path("template")? {
            Some(path) => {
                let template = self.template(node, &path)?;
                read_over(node, &template)?
            }
            None => read_alone(node)?,
        };
        if let ObjectShape::Tile(tile) = object.shape {
            let visibility = if object.visible { layer_visibility } else { Visibility::Hidden };
            self.check_placed(tile, visibility, node, || format!("the object shows tile {}", tile.id()))?;
            self.inherit_from_tile(&mut object, tile);
        }
        self.byte_budget.spend(object.memory_size() as u64, node.place())?;
        Ok(object)
    }

    fn inherit_from_tile(&self, object: &mut Object, tile: Tile) {
        let Some(tileset) = self.owner_of(tile) else { return };
        let id = tile.id() - tileset.first_id;
        object.anchor = tileset.object_anchor;

        let tile_size = tileset.size_of(id).to_vec2();
        if object.size.x == 0.0 {
            object.size.x = tile_size.x;
        }
        if object.size.y == 0.0 {
            object.size.y = tile_size.y;
        }

        if let Some(data) = tileset.tiles.get(&id) {
            object.properties.inherit(&data.properties);
            if object.class.is_empty() {
                object.class.clone_from(&data.class);
            }
        }
    }

    /// The template in the file `path`, which is read only the first time.
    fn template(&mut self, referrer: &Node, path: &Path) -> Result<Rc<Object>> {
        if let Some(known) = self.templates.get(path) {
            return Ok(Rc::clone(known));
        }
        let bytes = self.fetch("template", path).map_err(|cause| referrer.error(cause))?;
        let object = self
            .read_file(referrer, "template", path, &bytes, |reader, root| reader.read_template(root, path))?;
        let template = Rc::new(object);
        self.templates.insert(path.to_owned(), Rc::clone(&template));
        Ok(template)
    }

    fn read_template(&mut self, root: &Node, path: &Path) -> Result<Object> {
        let node = root.child("object")?.ok_or_else(|| root.error("the template has no object"))?;
        if let Some(inner) = node.path("template")? {
            if inner == path {
                return Err(node.error("the template refers to itself"));
            }
            let inner = inner.display();
            return Err(
                node.error(format!("the template refers to the template {inner}, and templates cannot nest"))
            );
        }

        let mut object = read_alone(&node)?;
        if let ObjectShape::Tile(tile) = &mut object.shape {
            *tile = self.renumber_for_map(*tile, root, &node)?;
        }
        Ok(object)
    }

    /// Converts a template's tile id to the map's numbering. The two files may give the same tileset different first ids.
    fn renumber_for_map(&mut self, tile: Tile, template: &Node, object: &Node) -> Result<Tile> {
        let no_tileset = || object.error("the template shows a tile, but names no tileset that has it");
        let reference = template.child("tileset")?.ok_or_else(no_tileset)?;
        let first_id_in_template = reference.integer("firstgid")?.unwrap_or(1);
        let id_in_tileset = tile.id().checked_sub(first_id_in_template).ok_or_else(no_tileset)?;

        let path = reference.path("source")?.ok_or_else(no_tileset)?;
        let first_id_in_map = self.first_id_of(&reference, &path)?;
        Ok(tile.with_id(MAX_TILE_ID.min(first_id_in_map + id_in_tileset)))
    }
}

/// The collision shapes of a tile. Templates are not followed here: one could lead back to the tileset being read.
pub(super) fn read_collision_shapes(tile: &Node) -> Result<Vec<Object>> {
    let Some(group) = tile.child("objectgroup")? else { return Ok(Vec::new()) };
    group.children(&["object"], "objects")?.iter().map(read_alone).collect()
}

/// Reads an object that has no template.
fn read_alone(node: &Node) -> Result<Object> {
    read_over(node, &Object { visible: true, ..Object::default() })
}

/// Reads an object, and takes from `template` whatever `node` leaves out.
fn read_over(node: &Node, template: &Object) -> Result<Object> {
    let or_inherited = |own: String, inherited: &str| if own.is_empty() { inherited.to_owned() } else { own };
    let mut properties = properties::read(node)?;
    properties.inherit(&template.properties);
    Ok(Object {
        id: node.integer("id")?.unwrap_or(0),
        name: or_inherited(node.string("name")?, &template.name),
        class: or_inherited(node.class_or_type()?, &template.class),
        position: node.position()?,
        size: node.vec2("width", "height", template.size)?,
        rotation: node.float("rotation")?.unwrap_or(template.rotation),
        visible: node.flag("visible")?.unwrap_or(template.visible),
        opacity: node.float("opacity")?.unwrap_or(template.opacity).clamp(0.0, 1.0),
        shape: read_shape(node)?.unwrap_or_else(|| template.shape.clone()),
        properties,
        ..Object::default()
    })
}

/// The shape that `node` states. Tiled writes nothing for a rectangle, so a rectangle is `None`.
fn read_shape(node: &Node) -> Result<Option<ObjectShape>> {
    let tile = Tile(node.integer("gid")?.unwrap_or(0));
    let shape = if !tile.is_empty() {
        ObjectShape::Tile(tile)
    } else if let Some(outline) = node.child("polygon")? {
        ObjectShape::Polygon(read_points(&outline)?)
    } else if let Some(line) = node.child("polyline")? {
        ObjectShape::Polyline(read_points(&line)?)
    } else if let Some(text) = node.child("text")? {
        ObjectShape::Text(if text.is_xml() { text.content().to_owned() } else { text.string("text")? })
    } else if node.child("ellipse")?.is_some() {
        ObjectShape::Ellipse
    } else if node.child("capsule")?.is_some() {
        ObjectShape::Capsule
    } else if node.child("point")?.is_some() {
        ObjectShape::Point
    } else {
        return Ok(None);
    };
    Ok(Some(shape))
}

fn read_points(node: &Node) -> Result<Vec<Vec2>> {
    if node.is_json() {
        return node.items(&[])?.iter().map(Node::position).collect();
    }
    let mut points = Vec::new();
    for pair in node.string("points")?.split_whitespace() {
        let point =
            parse_point(pair).ok_or_else(|| node.error(format!("{} is not a point", quoted(pair))))?;
        points.push(point);
    }
    Ok(points)
}

/// Reads `x,y`.
fn parse_point(pair: &str) -> Option<Vec2> {
    let (x, y) = pair.split_once(',')?;
    Some(Vec2::new(parse_finite(x)?, parse_finite(y)?))
}
