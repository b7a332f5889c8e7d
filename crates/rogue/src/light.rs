//! Coloured light.

use runegrid_core::{Color, Point};

use crate::{Field, GridMap, Sight};

/// A light that walls block, and that fades to nothing just past its radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamp {
    /// Where it is.
    pub at: Point,
    /// How many cells it reaches.
    pub radius: i32,
    /// Its colour, at full strength.
    pub color: Color,
}

/// The light on each cell: `ambient`, and that of `lamps` added to it. [`multiply`](Color::multiply) a cell's colours by it.
pub fn light_up(map: &impl GridMap, ambient: Color, lamps: impl IntoIterator<Item = Lamp>) -> Field<Color> {
    let mut light = Field::new(map.size(), ambient);
    for Lamp { at: source, radius, color } in lamps {
        for at in Sight::new(map, source, radius).iter() {
            let share = 1.0 - (at - source).to_vec2().length() / (radius as f32 + 1.0);
            let [old, new] = [light[at], Color::BLACK.mix(color, share * (2.0 - share))].map(Color::to_rgba);
            light[at] =
                std::array::from_fn::<_, 4, _>(|channel| old[channel].saturating_add(new[channel])).into();
        }
    }
    light
}
