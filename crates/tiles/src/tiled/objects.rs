//! Reading objects and templates. An object's own values win over its template's, and those over its tile's.

use std::path::Path;
use std::rc::Rc;

use runegrid_core::Vec2;

use super::error::quoted;
use super::node::{Node, parse_float};
use super::{Reader, Result, properties};
use crate::grid::Tile;
use crate::object::{Object, Shape};

impl Reader<'_> {
    /// The objects of an object layer, in the order that they are drawn.
    pub(super) fn objects(&mut self, layer: &Node) -> Result<Vec<Object>> {
        let nodes = layer.children(&["object"], "objects")?;
        let mut objects = nodes.iter().map(|node| self.object(node)).collect::<Result<Vec<_>>>()?;
        if layer.string("draworder")? != "index" {
            objects.sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        }
        Ok(objects)
    }

    /// A tile's shapes. Templates are not followed here: one could lead back to the tileset being read.
    pub(super) fn collision_shapes(&mut self, group: &Node) -> Result<Vec<Object>> {
        group.children(&["object"], "objects")?.iter().map(|node| overlay(node, &plain_object())).collect()
    }

    fn object(&mut self, node: &Node) -> Result<Object> {
        let template = node.path("template")?.map(|path| self.template(node, &path)).transpose()?;
        let mut object = overlay(node, template.as_deref().unwrap_or(&plain_object()))?;
        if let Shape::Tile(tile) = object.shape {
            let missing = || node.error(format!("the object shows tile {}, which no tileset has", tile.id()));
            let (tileset, id) = self.map.tileset_of(tile).ok_or_else(missing)?;
            object.anchor = tileset.object_anchor;
            object.size =
                Vec2::select(object.size.cmpeq(Vec2::ZERO), tileset.size_of(id).to_vec2(), object.size);
            if let Some(data) = tileset.tiles.get(&id) {
                object.properties.inherit(&data.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&data.class);
                }
            }
        }
        self.bytes.spend(object.bytes() as u64, node)?;
        Ok(object)
    }

    fn template(&mut self, node: &Node, path: &Path) -> Result<Rc<Object>> {
        if let Some(known) = self.templates.get(path) {
            return Ok(Rc::clone(known));
        }
        let template =
            Rc::new(self.read_file(node, "template", path, |reader, root| reader.read_template(root, path))?);
        self.templates.insert(path.to_owned(), Rc::clone(&template));
        Ok(template)
    }

    fn read_template(&mut self, root: &Node, path: &Path) -> Result<Object> {
        let node = root.child("object")?.ok_or_else(|| root.error("the template has no object"))?;
        match node.path("template")? {
            Some(inner) if inner == path => return Err(node.error("the template refers to itself")),
            Some(inner) => {
                let cause = format!(
                    "the template refers to the template {}, and templates cannot nest",
                    inner.display()
                );
                return Err(node.error(cause));
            }
            None => {}
        }
        let mut object = overlay(&node, &plain_object())?;
        if let Shape::Tile(tile) = &mut object.shape {
            // The template numbers its tile by its own reference to the tileset.
            let no_tileset = || node.error("the template shows a tile, but names no tileset that has it");
            let reference = root.child("tileset")?.ok_or_else(no_tileset)?;
            let id =
                tile.id().checked_sub(reference.whole("firstgid")?.unwrap_or(1)).ok_or_else(no_tileset)?;
            let first_id =
                self.first_id_of(&reference, &reference.path("source")?.ok_or_else(no_tileset)?)?;
            *tile = tile.with_id(first_id + id);
        }
        Ok(object)
    }
}

fn plain_object() -> Object {
    Object { visible: true, ..Object::default() }
}

/// `base`, with whatever `node` says in its place.
fn overlay(node: &Node, base: &Object) -> Result<Object> {
    let or_inherited = |own: String, inherited: &String| if own.is_empty() { inherited.clone() } else { own };
    let mut properties = properties::read(node)?;
    properties.inherit(&base.properties);
    Ok(Object {
        id: node.whole("id")?.unwrap_or(0),
        name: or_inherited(node.string("name")?, &base.name),
        class: or_inherited(node.class_or_type()?, &base.class),
        position: node.pair(["x", "y"], Vec2::ZERO)?,
        size: node.pair(["width", "height"], base.size)?,
        rotation: node.float("rotation")?.unwrap_or(base.rotation),
        visible: node.flag("visible")?.unwrap_or(base.visible),
        shape: shape(node)?.unwrap_or_else(|| base.shape.clone()),
        properties,
        anchor: Vec2::ZERO,
    })
}

fn shape(node: &Node) -> Result<Option<Shape>> {
    Ok(if let Some(tile) = node.whole("gid")?.map(Tile).filter(|tile| tile.id() != 0) {
        Some(Shape::Tile(tile))
    } else if let Some(outline) = node.child("polygon")? {
        Some(Shape::Polygon(points(&outline)?))
    } else if let Some(line) = node.child("polyline")? {
        Some(Shape::Polyline(points(&line)?))
    } else if let Some(text) = node.child("text")? {
        Some(Shape::Text(if text.is_xml() { text.content().to_owned() } else { text.string("text")? }))
    } else if node.child("ellipse")?.is_some() {
        Some(Shape::Ellipse)
    } else {
        node.child("point")?.map(|_| Shape::Point)
    })
}

fn points(node: &Node) -> Result<Vec<Vec2>> {
    if !node.is_xml() {
        return node.items(&[])?.iter().map(|point| point.pair(["x", "y"], Vec2::ZERO)).collect();
    }
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(parse_float(x)?, parse_float(y)?)))
    };
    let bad = |pair| node.error(format!("{} is not a point", quoted(pair)));
    node.string("points")?.split_whitespace().map(|pair| point(pair).ok_or_else(|| bad(pair))).collect()
}
