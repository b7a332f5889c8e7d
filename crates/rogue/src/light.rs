//! Coloured light.

use runegrid_core::{Color, Point};

use crate::field::Field;
use crate::map::GridMap;
use crate::sight::Sight;

/// A light for [`light_up`], which walls block, and which fades to nothing just past its radius.
#[doc(alias = "LightSource")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamp {
    /// The cell that the lamp is in.
    pub at: Point,
    /// How many cells the light reaches.
    pub radius: i32,
    /// The colour of the light, at full strength.
    pub color: Color,
}

impl Lamp {
    /// The light that falls on a cell which the lamp sees.
    #[inline]
    fn light_on(&self, cell: Point) -> Color {
        let distance = (cell - self.at).to_vec2().length();
        let nearness = 1.0 - distance / (self.radius as f32 + 1.0);
        // The falloff is eased, so that the light stays bright near the lamp.
        let strength = nearness * (2.0 - nearness);
        Color::BLACK.mix(self.color, strength)
    }
}

/// Works out the light on each cell of `map`, which is `ambient` plus the light of each lamp.
///
/// To draw a lit cell, [`multiply`](Color::multiply) its colours by its light.
///
/// ```
/// use runegrid::prelude::*;
///
/// let walls = Field::from_fn((5, 1), |at| at.x == 2);
/// let torch = Lamp { at: Point::new(0, 0), radius: 6, color: Color::ORANGE };
/// let light = light_up(&walls, Color::BLACK, [torch]);
///
/// assert_eq!(Color::WHITE.multiply(light[(0, 0)]), Color::ORANGE);
/// assert_eq!(light[(3, 0)], Color::BLACK);
/// ```
#[doc(alias = "lighting")]
pub fn light_up(map: &impl GridMap, ambient: Color, lamps: impl IntoIterator<Item = Lamp>) -> Field<Color> {
    let mut light = Field::new(map.size(), ambient);
    for lamp in lamps {
        for cell in Sight::new(map, lamp.at, lamp.radius).iter() {
            light[cell] = add_light(light[cell], lamp.light_on(cell));
        }
    }
    light
}

#[inline]
fn add_light(one: Color, other: Color) -> Color {
    let mut sum = one.to_rgba();
    for (channel, more) in sum.iter_mut().zip(other.to_rgba()) {
        *channel = channel.saturating_add(more);
    }
    sum.into()
}
