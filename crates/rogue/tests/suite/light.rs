use runegrid_core::{Color, Point};
use runegrid_rogue::{Field, Lamp, light_up};

use crate::walls;

const AMBIENT: Color = Color::hex(0x001000);

/// A corridor with a red lamp in its first cell, a blue one in its third, and then a wall.
fn lit_corridor() -> Field<Color> {
    let red = Lamp { at: Point::new(0, 0), radius: 3, color: Color::RED };
    let blue = Lamp { at: Point::new(2, 0), radius: 3, color: Color::BLUE };
    light_up(&walls(&["...#."]), AMBIENT, [red, blue])
}

#[test]
fn lamps_add_to_each_other_and_to_the_ambient_light() {
    assert_eq!(lit_corridor()[(1, 0)], Color::hex(0xef10ef));
}

#[test]
fn a_lamp_fades_with_distance() {
    assert_eq!(lit_corridor()[(0, 0)], Color::hex(0xff10bf));
}

#[test]
fn light_stops_at_a_wall() {
    assert_eq!(lit_corridor()[(4, 0)], AMBIENT);
}
