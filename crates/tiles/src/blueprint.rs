//! Objects and tiles as blueprints of entities.

use runegrid_core::{Bounds, Image, Point, Reel, Vec2, vec2};
use runegrid_ecs::{Blueprint, Data, data};

use crate::grid::Tile;
use crate::layer::MapLayer;
use crate::map::Map;
use crate::object::{Object, Shape};
use crate::properties::{Properties, Value};

fn to_data(value: &Value) -> Data {
    match value {
        Value::Bool(flag) => data!(flag),
        Value::Int(number) => data!(number),
        Value::Float(number) => data!(number),
        Value::Text(text) => data!(text),
        Value::Color(color) => data!(color.to_string()),
        Value::File(path) => data!(path.to_string_lossy()),
        Value::Object(id) => data!(id),
        Value::Class(_, members) => Data::Object(fields(members).collect()),
        Value::List(items) => items.iter().map(to_data).collect(),
    }
}

fn fields(properties: &Properties) -> impl Iterator<Item = (String, Data)> {
    properties.iter().map(|(name, value)| (name.to_owned(), to_data(value)))
}

impl Map {
    /// What `tile` shows, with its animation.
    pub fn reel(&self, tile: Tile) -> Option<Reel> {
        let (tileset, id) = self.tileset_of(tile)?;
        let (data, mut start) = (tileset.tiles.get(&id), 0.0);
        let frames = data.iter().flat_map(|data| &data.animation).filter_map(|frame| {
            let seconds = frame.milliseconds as f32 / 1000.0;
            start += f64::from(seconds);
            Some((self.tile_art(tile, start - f64::from(seconds) / 2.0)?, seconds))
        });
        let animation = Some(Reel::new(frames)).filter(|reel| reel.length() > 0.0);
        data.and_then(|data| data.reel.clone())
            .or(animation)
            .or_else(|| self.tile_art(tile, 0.0).map(Reel::from))
    }

    /// An object of `layer`, for a [`Registry`](runegrid_ecs::Registry) to spawn. A tile object has its tile as its image.
    pub fn blueprint(&self, layer: &MapLayer, object: &Object) -> Blueprint {
        let (bounds, tile_size) = (self.object_bounds(layer, object), self.tile_size.to_vec2());
        let image = |tile: Tile| {
            let size = object.size / tile_size;
            let anchor = vec2(0.5, 0.5 + bounds.size().y / size.y.max(f32::MIN_POSITIVE) / 2.0);
            let (rotation, visible) = (object.rotation.to_radians(), object.visible && layer.visible);
            Some(Image {
                anchor,
                rotation,
                visible,
                flip: tile.flip(),
                tint: crate::draw::tint_of(layer),
                ..Image::new(self.reel(tile)?, size)
            })
        };
        let (image, points) = match &object.shape {
            Shape::Tile(tile) => (image(*tile), &[][..]),
            Shape::Polygon(points) | Shape::Polyline(points) => (None, &points[..]),
            _ => (None, &[][..]),
        };
        let path = points
            .iter()
            .map(|&point| (self.project(object.place(point)) + layer.offset) / tile_size)
            .collect();
        Blueprint {
            class: object.class.clone(),
            name: object.name.clone(),
            bounds,
            path,
            properties: fields(&object.properties).collect(),
            image,
        }
    }

    /// The same for `tile`, as it stands `at` a place of `layer`.
    pub(crate) fn tile_blueprint(&self, layer: &MapLayer, at: Point, tile: Tile) -> Blueprint {
        let pixels = self.tile_art_bounds(tile).unwrap_or_default().moved(self.corner_of(at) + layer.offset);
        let bounds: Bounds = pixels.scaled(Vec2::ONE / self.tile_size.to_vec2());
        let image = self.reel(tile).map(|reel| Image {
            flip: tile.flip(),
            visible: layer.visible,
            ..Image::new(reel, bounds.size())
        });
        let properties = self.tile_data(tile).into_iter().flat_map(|data| fields(&data.properties)).collect();
        Blueprint { bounds, image, properties, ..Blueprint::default() }
    }
}
