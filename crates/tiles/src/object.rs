//! Things placed freely on a map.

use runegrid_core::{Bounds, Vec2};

use crate::grid::Tile;
use crate::properties::Properties;

/// What kind of [`Object`] something is.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ObjectShape {
    /// The object is a plain rectangle.
    #[default]
    Rectangle,
    /// The object is the ellipse inside its rectangle.
    Ellipse,
    /// The object is its rectangle, with both ends rounded to half circles.
    Capsule,
    /// The object is only a position.
    Point,
    /// The object is a closed outline. The points are relative to its position.
    Polygon(Vec<Vec2>),
    /// The object is an open line. The points are relative to its position.
    Polyline(Vec<Vec2>),
    /// The object is text in its rectangle.
    Text(String),
    /// The object is a tile, stretched over its rectangle.
    Tile(Tile),
}

impl ObjectShape {
    /// The points of a polygon or a polyline.
    pub(crate) fn points(&self) -> Option<&[Vec2]> {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => Some(points),
            _ => None,
        }
    }
}

/// Something that is placed freely on a map, with all that it inherits from its template and its tile filled in.
///
/// Its lengths are in pixels. [`Map::object_bounds`](crate::Map::object_bounds) says where it is in the world, in tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The object's number, which is unique in the map.
    pub id: u32,
    /// The object's name, which may be empty.
    pub name: String,
    /// The object's class, which older files call its type. For an LDtk entity it is the identifier.
    pub class: String,
    /// Where the object is, as Tiled shows it. For a tile object that is usually the bottom-left corner. For an LDtk entity it is
    /// the pivot.
    pub position: Vec2,
    /// The object's width and height, in pixels.
    pub size: Vec2,
    /// How far the object is turned about its position, clockwise, in degrees.
    pub rotation: f32,
    /// Whether the object is drawn.
    pub visible: bool,
    /// How opaque a tile object is, from 0 (invisible) to 1. Its layer's opacity applies as well.
    pub opacity: f32,
    /// What kind of object it is.
    pub shape: ObjectShape,
    /// The object's custom properties.
    pub properties: Properties,
    /// Which point of the object's rectangle lies at `position`, from 0 to 1 on each axis.
    pub(crate) anchor: Vec2,
    /// The size at which a tile is drawn, unless it fills the rectangle. The same point of it lies at `position`.
    pub(crate) art_size: Option<Vec2>,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            visible: false,
            opacity: 1.0,
            shape: ObjectShape::Rectangle,
            properties: Properties::default(),
            anchor: Vec2::ZERO,
            art_size: None,
        }
    }
}

impl Object {
    /// The upright rectangle round the object, in pixels, without its layer's offset.
    pub fn bounds(&self) -> Bounds {
        let corners = self.local_rectangle().corners();
        let outline = self.shape.points().unwrap_or(&corners);
        let on_layer = outline.iter().map(|&point| self.local_to_layer(point));
        Bounds::around(on_layer).unwrap_or(Bounds::at(self.position, Vec2::ZERO))
    }

    /// The object's rectangle before it is turned, relative to its position.
    pub(crate) fn local_rectangle(&self) -> Bounds {
        Bounds::at(-self.anchor * self.size, self.size)
    }

    /// The rectangle of the object's tile before it is turned, relative to its position.
    pub(crate) fn local_art(&self) -> Bounds {
        let size = self.art_size.unwrap_or(self.size);
        Bounds::at(-self.anchor * size, size)
    }

    /// Where a point relative to the object lies on its layer.
    pub(crate) fn local_to_layer(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.rotation.to_radians()).rotate(point)
    }

    /// Whether the object has neither a name nor a class.
    pub(crate) fn is_anonymous(&self) -> bool {
        self.name.is_empty() && self.class.is_empty()
    }

    /// Roughly how many bytes the object takes.
    pub(crate) fn memory_size(&self) -> usize {
        let shape = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(points.as_slice()),
            ObjectShape::Text(text) => text.len(),
            _ => 0,
        };
        size_of::<Self>() + self.name.len() + self.class.len() + shape + self.properties.memory_size()
    }
}
