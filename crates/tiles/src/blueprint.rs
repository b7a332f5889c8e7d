//! Objects and tiles as blueprints of entities.

use runegrid_core::{Bounds, Image, Point, Reel, Vec2, vec2};
use runegrid_ecs::{Blueprint, Data, data};

use crate::grid::Tile;
use crate::layer::{MapLayer, faded};
use crate::map::Map;
use crate::object::{Object, ObjectShape};
use crate::properties::{Properties, PropertyValue};
use crate::tileset::{AnimationFrame, Glyphs, Tileset};

impl Map {
    /// What `tile` shows, with its animation, for an entity's `Image`. Returns `None` for a tile that has no art.
    pub fn reel(&self, tile: Tile) -> Option<Reel> {
        let (tileset, id) = self.tileset_of(tile)?;
        if let Some(data) = tileset.tiles.get(&id) {
            if data.reel.is_some() {
                return data.reel.clone();
            }
            let animation = animation_reel(tileset, id, &data.animation);
            if animation.length() > 0.0 {
                return Some(animation);
            }
        }
        tileset.art(id, 0.0, Glyphs::Used).map(Reel::from)
    }

    /// Describes an object of `layer`, for a [`Registry`](runegrid_ecs::Registry) to spawn.
    ///
    /// A tile object has its tile as its image, and a polygon or polyline has its points as its path.
    pub fn blueprint(&self, layer: &MapLayer, object: &Object) -> Blueprint {
        let bounds = self.object_bounds(layer, object);
        let in_world = |&point| {
            let pixel = self.project(object.local_to_layer(point)) + layer.offset;
            pixel / self.tile_size.to_vec2()
        };
        Blueprint {
            class: object.class.clone(),
            name: object.name.clone(),
            bounds,
            path: object.shape.points().unwrap_or_default().iter().map(in_world).collect(),
            properties: fields(&object.properties).collect(),
            image: self.object_image(layer, object, bounds),
        }
    }

    /// The image of a tile object that lies in `bounds`.
    fn object_image(&self, layer: &MapLayer, object: &Object, bounds: Bounds) -> Option<Image> {
        let ObjectShape::Tile(tile) = object.shape else { return None };
        let tile_size = self.tile_size.to_vec2();
        let art = object.local_art();
        let size = art.size() / tile_size;
        // The entity's feet are at the bottom of its bounds, which differ from the image's own bounds if the object is rotated, or
        // if its art does not fill it.
        let middle_to_middle = (object.local_rectangle().center() - art.center()) / tile_size;
        let middle_to_feet = middle_to_middle + vec2(0.0, bounds.size().y / 2.0);
        Some(Image {
            anchor: 0.5 + middle_to_feet / size.max(Vec2::splat(f32::MIN_POSITIVE)),
            rotation: object.rotation.to_radians(),
            visible: object.visible && layer.visible,
            flip: tile.flip(),
            tint: faded(layer.tint_with_opacity(), object.opacity),
            ..Image::new(self.reel(tile)?, size)
        })
    }

    /// Describes `tile` as it stands at a place of `layer`. The blueprint has no class.
    pub(crate) fn tile_blueprint(&self, layer: &MapLayer, at: Point, tile: Tile) -> Blueprint {
        let mut shown = tile;
        let mut art = self.tile_art_bounds(tile).unwrap_or_default().moved(self.corner_of(at));
        // The value of an IntGrid looks like the top tile that its rules have put there.
        if let Some(stacks) = layer.tiles().and_then(|grid| grid.stacks.as_ref())
            && let Some(piece) =
                stacks.at(at).filter(|piece| layer.class == MapLayer::INT_GRID || piece.tile == tile).last()
        {
            shown = piece.tile;
            art = piece.bounds;
        }
        let bounds = self.pixels_to_tiles(art.moved(layer.offset));

        let mut blueprint = Blueprint { bounds, ..Blueprint::default() };
        if let Some(reel) = self.reel(shown) {
            let image = Image::new(reel, bounds.size());
            blueprint.image = Some(Image { flip: shown.flip(), visible: layer.visible, ..image });
        }
        if let Some(data) = self.tile_data(tile) {
            blueprint.properties = fields(&data.properties).collect();
        }
        blueprint
    }
}

/// The frames of the tile with this id as a reel. Frames with no art are left out.
fn animation_reel(tileset: &Tileset, id: u32, animation: &[AnimationFrame]) -> Reel {
    let mut frames = Vec::new();
    let mut end = 0.0;
    for frame in animation {
        let seconds = frame.milliseconds as f32 / 1000.0;
        end += f64::from(seconds);
        let middle = end - f64::from(seconds) / 2.0;
        if let Some(art) = tileset.art(id, middle, Glyphs::Used) {
            frames.push((art, seconds));
        }
    }
    Reel::new(frames)
}

fn fields(properties: &Properties) -> impl Iterator<Item = (String, Data)> {
    properties.iter().map(|(name, value)| (name.to_owned(), to_data(value)))
}

fn to_data(value: &PropertyValue) -> Data {
    match value {
        PropertyValue::Bool(flag) => data!(flag),
        PropertyValue::Int(number) => data!(number),
        PropertyValue::Float(number) => data!(number),
        PropertyValue::Text(text) => data!(text),
        PropertyValue::Color(color) => data!(color.to_string()),
        PropertyValue::File(path) => data!(path.to_string_lossy()),
        PropertyValue::Object(id) => data!(id),
        PropertyValue::Class(_, members) => Data::Object(fields(members).collect()),
        PropertyValue::List(items) => items.iter().map(to_data).collect(),
    }
}
