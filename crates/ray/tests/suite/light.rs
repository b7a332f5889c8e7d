//! Lights, materials and textures, by the colours that they give.

use runegrid_core::{Color, Picture, Rect};
use runegrid_ray::{Eye, Geometry, Light, Material, Quat, Solid, Space, Texture, Tracer, Vec3, vec3};

use crate::common::{ball, solid_of};

/// The sRGB levels of some fractions of full light.
const THREE_QUARTERS: u8 = 225;
const HALF: u8 = 188;
const QUARTER: u8 = 137;

/// The colour in the very middle of the picture, seen from five units along +Z.
fn middle_color(space: &Space) -> Color {
    let mut picture = Picture::new((1, 1));
    Tracer::default().render(space, &Eye { field_of_view: 0.001, ..Eye::default() }, 1.0, &mut picture);
    picture.get((0, 0))
}

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

/// A wall of four units by four that faces the eye, with no light but `lights`.
fn wall(material: impl Into<Material>, lights: &[Light]) -> Space {
    let upright = Quat::from_rotation_x(90_f32.to_radians());
    let wall = Solid::rectangle(4.0, 4.0).turned(upright).made_of(material);
    Space { solids: vec![wall], lights: lights.to_vec(), ambient: Color::BLACK, ..Space::default() }
}

/// A sun that shines straight at the wall.
fn sun(color: Color, power: f32) -> Light {
    Light::sun(Vec3::NEG_Z, color, power)
}

#[test]
fn an_empty_space_is_transparent() {
    assert_eq!(middle_color(&Space::default()), Color::TRANSPARENT);
}

#[test]
fn a_sun_of_power_1_shows_a_surface_in_its_own_colour() {
    let color = Color::hex(0x2080c0);
    assert_eq!(middle_color(&wall(color, &[sun(Color::WHITE, 1.0)])), color);
}

#[test]
fn lights_add_up_in_linear_light() {
    let lights = [sun(Color::WHITE, 0.25), sun(Color::RED, 0.25), sun(Color::BLUE, 9.0)];
    assert_eq!(middle_color(&wall(Color::WHITE, &lights)), Color::rgb(HALF, QUARTER, 255));
}

#[test]
fn light_at_60_degrees_is_half_as_bright() {
    let slanting = Light::sun(vec3(3_f32.sqrt(), 0.0, -1.0), Color::WHITE, 1.0);
    assert_eq!(middle_color(&wall(Color::WHITE, &[slanting])), grey(HALF));
}

#[test]
fn a_bulb_falls_off_with_distance() {
    // The light that arrives is 2.5 / (3² + 1²).
    let bulb = Light::point(Vec3::Z * 3.0, Color::WHITE, 2.5);
    assert_eq!(middle_color(&wall(Color::WHITE, &[bulb])), grey(QUARTER));
}

/// A white wall with a ball between its middle and a bright bulb. The ball is the last solid.
fn wall_in_shadow() -> Space {
    let mut space = wall(Color::WHITE, &[Light::point(vec3(2.0, 0.0, 2.0), Color::WHITE, 99.0)]);
    space.add(Solid::sphere(0.3).at(vec3(1.0, 0.0, 1.0)));
    space
}

#[test]
fn a_solid_stops_light() {
    assert_eq!(middle_color(&wall_in_shadow()), Color::BLACK);
}

#[test]
fn ambient_light_reaches_into_a_shadow() {
    let space = Space { ambient: Color::WHITE, ..wall_in_shadow() };
    assert_eq!(middle_color(&space), grey(THREE_QUARTERS));
}

#[test]
fn a_solid_that_casts_no_shadow_lets_light_through() {
    let mut space = wall_in_shadow();
    space.solids.last_mut().unwrap().casts_shadow = false;
    assert_eq!(middle_color(&space), Color::WHITE);
}

#[test]
fn a_highlight_has_the_colour_of_its_light() {
    let space = wall(Material::glossy(Color::BLACK), &[sun(Color::LIME, 1.0)]);
    assert_eq!(middle_color(&space), Color::rgb(0, HALF, 0));
}

/// A wall that is half a mirror, and a red lamp behind the eye.
fn mirror_and_lamp() -> Space {
    let mut space = wall(Material::from(Color::WHITE).mirrored(0.5), &[]);
    space.add(Solid::sphere(1.0).at(Vec3::Z * 9.0).made_of(Material::glowing(Color::RED)));
    space
}

#[test]
fn a_mirror_shows_what_is_behind_the_eye() {
    assert_eq!(middle_color(&mirror_and_lamp()), Color::rgb(HALF, 0, 0));
}

#[test]
fn with_no_reflections_a_mirror_shows_nothing() {
    assert_eq!(middle_color(&Space { reflections: 0, ..mirror_and_lamp() }), Color::BLACK);
}

/// A lit wall whose top-left quarter is red, and whose rest is black.
fn wall_with_red_corner() -> Space {
    let mut picture = Picture::new((8, 8));
    for at in picture.area().points() {
        picture.set(at, if Rect::new(0, 0, 4, 4).contains(at) { Color::RED } else { Color::BLACK });
    }
    wall(Texture::new(picture), &[sun(Color::WHITE, 1.0)])
}

#[test]
fn a_texture_stands_upright() {
    let color_at = |x: f32, y: f32| {
        let mut space = wall_with_red_corner();
        space.solids[0].position = -vec3(x, y, 0.0);
        middle_color(&space)
    };
    assert_eq!(color_at(-1.0, 1.0), Color::RED, "top left");
    assert_eq!(color_at(1.0, 1.0), Color::BLACK, "top right");
    assert_eq!(color_at(-1.0, -1.0), Color::BLACK, "bottom left");
}

#[test]
fn a_texture_that_is_smaller_than_a_pixel_is_averaged() {
    let mut space = wall_with_red_corner();
    space.solids[0].scale *= 1e-4;
    assert_eq!(middle_color(&space), Color::rgb(QUARTER, 0, 0));
}

/// A close-up of the middle of a ball that is lit from the side.
fn close_up(ball: Solid) -> Picture {
    let sun = Light::sun(vec3(-1.0, -0.3, -0.1), Color::WHITE, 1.0);
    let space = Space { solids: vec![ball], lights: vec![sun], ..Space::default() };
    let mut picture = Picture::new((48, 48));
    Tracer::default().render(&space, &Eye { field_of_view: 0.22, ..Eye::default() }, 1.0, &mut picture);
    picture
}

/// The largest difference in level between a pixel of `geometry` and the same pixel of a true sphere. Both are grey.
fn max_difference_from_sphere(geometry: &Geometry) -> u8 {
    let mesh = close_up(solid_of(geometry));
    let sphere = close_up(Solid::sphere(1.0));
    mesh.pixels().iter().zip(sphere.pixels()).map(|(one, other)| one[0].abs_diff(other[0])).max().unwrap()
}

#[test]
fn a_coarse_ball_with_smooth_normals_is_shaded_like_a_true_one() {
    let difference = max_difference_from_sphere(&ball(12, 1.0, 0.0).smoothed(1.0));
    assert!(difference < 12, "{difference}");
}

#[test]
fn a_coarse_ball_without_normals_shows_its_facets() {
    let difference = max_difference_from_sphere(&ball(12, 1.0, 0.0));
    assert!(difference > 20, "{difference}");
}
