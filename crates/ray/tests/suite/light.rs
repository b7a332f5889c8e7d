use runegrid_core::*;
use runegrid_ray::*;

/// The colour in the middle of the picture, from five units along +Z.
fn middle(space: &Space) -> [u8; 4] {
    let mut picture = Picture::new((1, 1));
    Tracer::default().render(space, &Eye { field_of_view: 0.001, ..Eye::default() }, 1.0, &mut picture);
    picture.get((0, 0)).to_rgba()
}

/// A white wall that faces the eye, in the dark.
fn wall(material: impl Into<Material>, lights: &[Light]) -> Space {
    let wall =
        Solid::rectangle(4.0, 4.0).turned(Quat::from_rotation_x(90_f32.to_radians())).made_of(material);
    Space { solids: vec![wall], lights: lights.to_vec(), ambient: Color::BLACK, ..Space::default() }
}

fn sun(color: Color, power: f32) -> Light {
    Light::sun(Vec3::NEG_Z, color, power)
}

#[test]
fn lights_add_up_in_linear_light() {
    // Half the light shows as 188, and a quarter as 137.
    assert_eq!(
        middle(&wall(Color::WHITE, &[sun(Color::WHITE, 0.25), sun(Color::RED, 0.25), sun(Color::BLUE, 9.0)])),
        [188, 137, 255, 255]
    );
    assert_eq!(middle(&wall(Color::hex(0x2080c0), &[sun(Color::WHITE, 1.0)])), [0x20, 0x80, 0xc0, 255]);
    assert_eq!(middle(&Space::default()), [0; 4]);
}

#[test]
fn light_falls_off_with_slope_and_distance_and_is_stopped_by_solids() {
    assert_eq!(
        middle(&wall(Color::WHITE, &[Light::sun(vec3(3_f32.sqrt(), 0.0, -1.0), Color::WHITE, 1.0)]))[0],
        188
    );
    assert_eq!(middle(&wall(Color::WHITE, &[Light::point(Vec3::Z * 3.0, Color::WHITE, 2.5)]))[0], 137);

    let mut space = wall(Color::WHITE, &[Light::point(vec3(2.0, 0.0, 2.0), Color::WHITE, 99.0)]);
    let ball = space.add(Solid::sphere(0.3).at(vec3(1.0, 0.0, 1.0)));
    assert_eq!(middle(&space)[0], 0);
    space.ambient = Color::WHITE;
    assert_eq!(middle(&space)[0], 225);
    space.solids[ball].casts_shadow = false;
    assert_eq!(middle(&space)[0], 255);
}

#[test]
fn a_highlight_has_the_lights_colour_and_a_mirror_shows_what_is_behind_the_eye() {
    assert_eq!(middle(&wall(Material::glossy(Color::BLACK), &[sun(Color::LIME, 1.0)])), [0, 188, 0, 255]);
    let mut space = wall(Material::from(Color::WHITE).mirrored(0.5), &[]);
    space.add(Solid::sphere(1.0).at(Vec3::Z * 9.0).made_of(Material::glowing(Color::RED)));
    assert_eq!(middle(&space), [188, 0, 0, 255]);
    space.reflections = 0;
    assert_eq!(middle(&space), [0, 0, 0, 255]);
}

#[test]
fn a_texture_stands_upright_and_is_averaged_when_it_is_far() {
    let mut picture = Picture::new((8, 8));
    picture
        .area()
        .points()
        .for_each(|at| picture.set(at, if at.x < 4 && at.y < 4 { Color::RED } else { Color::BLACK }));
    let mut space = wall(Texture::new(picture), &[sun(Color::WHITE, 1.0)]);
    let mut seen = |x: f32, y: f32| {
        space.solids[0].position = vec3(-x, -y, 0.0);
        middle(&space)[0]
    };
    assert_eq!([seen(-1.0, 1.0), seen(1.0, 1.0), seen(-1.0, -1.0)], [255, 0, 0]);
    space.solids[0] = space.solids[0].clone().at(Vec3::ZERO).scaled(1e-4);
    assert_eq!(middle(&space)[0], 137);
}

#[test]
fn a_coarse_smooth_ball_is_shaded_like_a_true_one() {
    let shot = |solid| {
        let space = Space {
            solids: vec![solid],
            lights: vec![Light::sun(vec3(-1.0, -0.3, -0.1), Color::WHITE, 1.0)],
            ..Space::default()
        };
        let mut picture = Picture::new((48, 48));
        Tracer::default().render(&space, &Eye { field_of_view: 0.22, ..Eye::default() }, 1.0, &mut picture);
        picture
    };
    let worst = |geometry| {
        let (mesh, sphere) = (shot(Solid::mesh(&Mesh::new(&geometry).unwrap())), shot(Solid::sphere(1.0)));
        mesh.pixels().iter().zip(sphere.pixels()).map(|(one, other)| one[0].abs_diff(other[0])).max().unwrap()
    };
    let ball = || crate::traversal::ball(12, 1.0, 0.0);
    let [flat, smooth] = [ball(), ball().smoothed(1.0)].map(worst);
    assert!(smooth < 12 && flat > 20, "{smooth} and {flat}");
}
