//! Things placed freely on a map.

use runegrid_core::{Bounds, Vec2};

use crate::grid::Tile;
use crate::properties::Properties;

/// What an object is.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// A rectangle.
    #[default]
    Rectangle,
    /// The ellipse inside its rectangle.
    Ellipse,
    /// A position alone.
    Point,
    /// A closed outline. The points are relative to the object's position.
    Polygon(Vec<Vec2>),
    /// An open line. The points are relative to the object's position.
    Polyline(Vec<Vec2>),
    /// Text in its rectangle.
    Text(String),
    /// A tile, stretched over its rectangle.
    Tile(Tile),
}

/// An object, with all that it inherits from its template and its tile filled in. Lengths are in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its number, unique in the map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, which older files call its type.
    pub class: String,
    /// Where it is, as Tiled shows it. For a tile object that is usually the bottom-left corner.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Its turn about its position, clockwise, in degrees.
    pub rotation: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Properties,
    /// The point of its rectangle, from 0 to 1 across it, that `position` names.
    pub(crate) anchor: Vec2,
}

impl Object {
    /// The upright rectangle around it, in pixels, without its layer's offset.
    pub fn bounds(&self) -> Bounds {
        let corners = self.own_rectangle().corners();
        let outline = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => points.as_slice(),
            _ => &corners,
        };
        Bounds::around(outline.iter().map(|&point| self.place(point)))
            .unwrap_or(Bounds::at(self.position, Vec2::ZERO))
    }

    /// Its rectangle before it is turned, relative to its position.
    pub(crate) fn own_rectangle(&self) -> Bounds {
        Bounds::at(-self.anchor * self.size, self.size)
    }

    /// Where a point relative to the object lies on its layer.
    pub(crate) fn place(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.rotation.to_radians()).rotate(point)
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let shape = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(points.as_slice()),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        size_of::<Self>() + self.name.len() + self.class.len() + shape + self.properties.bytes()
    }
}
