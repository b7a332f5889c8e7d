//! The tracer at every instruction set, compared with a plain loop over everything in double precision.

use std::sync::LazyLock;

use fastrand::Rng;
use glam::{DAffine3, DMat3, DVec3};
use runegrid_core::{Color, Point, Rect, Size};
use runegrid_ray::{
    Eye, Geometry, Light, LightSource, Mesh, Quat, Solid, SolidShape, Space, Tracer, Vec3, vec3,
};

const ASPECT: f32 = 1.5;

/// Brute force is slow, so the tests share one set of scenes.
static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(4);
    (0..40).map(|index| Scene::random(&mut random, index)).collect()
});

struct Scene {
    space: Space,
    eye: Eye,
    size: Size,
    pixels: Vec<Expected>,
}

/// What brute force finds at one pixel.
struct Expected {
    at: Point,
    direction: Vec3,
    hit: Option<Nearest>,
    is_lit: bool,
}

#[derive(Clone, Copy, Debug)]
struct Nearest {
    solid: usize,
    distance: f64,
}

/// A solid, with its triangles if it is a mesh.
struct ReferenceSolid {
    solid: Solid,
    triangles: Vec<[DVec3; 3]>,
}

/// A point with each coordinate from `-max` to `max`.
fn random_point(random: &mut Rng, max: f32) -> Vec3 {
    let mut coordinate = || (2.0 * random.f32() - 1.0) * max;
    vec3(coordinate(), coordinate(), coordinate())
}

/// Loose triangles. Every 17th has no area.
fn random_triangles(random: &mut Rng) -> Geometry {
    let (count, size) = random.choice([(1, 1.0), (9, 1.0), (80, 0.6), (700, 0.15)]).unwrap();
    let mut geometry = Geometry::default();
    for index in 0..count {
        let center = random_point(random, 1.0);
        for _ in 0..3 {
            geometry.positions.push(center + random_point(random, size));
        }
        let first = 3 * index;
        let last = if index % 17 == 16 { first + 1 } else { first + 2 };
        geometry.triangles.push([first, first + 1, last]);
    }
    geometry
}

impl ReferenceSolid {
    fn random(random: &mut Rng) -> Self {
        let geometry = random_triangles(random);
        let shape = match random.u8(..12) {
            0 => SolidShape::Plane,
            1..5 => SolidShape::Sphere,
            _ => SolidShape::Mesh(Mesh::new(&geometry).unwrap()),
        };
        let scale = random_point(random, 0.6) + 0.9;
        let position = random_point(random, 2.5);
        let rotation = Quat::from_scaled_axis(random_point(random, 3.0));
        Self {
            solid: Solid { position, rotation, scale, ..Solid::new(shape) },
            triangles: geometry.corners().map(|corners| corners.map(DVec3::from)).collect(),
        }
    }

    /// How far along a ray this solid is.
    fn distance(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let Solid { position, rotation, scale, .. } = self.solid;
        let to_world =
            DAffine3::from_scale_rotation_translation(scale.into(), rotation.as_dquat(), position.into());
        let origin = to_world.inverse().transform_point3(origin);
        let direction = to_world.inverse().transform_vector3(direction);

        let distances = match self.solid.shape {
            SolidShape::Plane => vec![-origin.y / direction.y],
            SolidShape::Sphere => distances_to_unit_sphere(origin, direction).to_vec(),
            SolidShape::Mesh(_) => self
                .triangles
                .iter()
                .filter_map(|&corners| distance_to_triangle(corners, origin, direction))
                .collect(),
        };
        distances.into_iter().filter(|&distance| distance > 0.0).min_by(f64::total_cmp)
    }
}

/// The distances at which a ray enters and leaves the unit sphere. Both are NaN for a miss.
fn distances_to_unit_sphere(origin: DVec3, direction: DVec3) -> [f64; 2] {
    let a = direction.length_squared();
    let half_b = origin.dot(direction);
    let c = origin.length_squared() - 1.0;
    let root = (half_b * half_b - a * c).sqrt();
    [(-half_b - root) / a, (-half_b + root) / a]
}

fn distance_to_triangle([a, b, c]: [DVec3; 3], origin: DVec3, direction: DVec3) -> Option<f64> {
    let solution = DMat3::from_cols(b - a, c - a, -direction).inverse() * (origin - a);
    let [weight_of_b, weight_of_c, distance] = solution.to_array();
    let is_inside = weight_of_b >= 0.0 && weight_of_c >= 0.0 && weight_of_b + weight_of_c <= 1.0;
    is_inside.then_some(distance)
}

fn cast(solids: &[ReferenceSolid], origin: DVec3, direction: DVec3) -> Option<Nearest> {
    let mut nearest: Option<Nearest> = None;
    for (index, solid) in solids.iter().enumerate() {
        if let Some(distance) = solid.distance(origin, direction)
            && nearest.is_none_or(|nearest| distance < nearest.distance)
        {
            nearest = Some(Nearest { solid: index, distance });
        }
    }
    nearest
}

fn is_lit(solids: &[ReferenceSolid], point: DVec3, light: Light) -> bool {
    match light.source {
        LightSource::Point { position, .. } => {
            let to_bulb = DVec3::from(position) - point;
            cast(solids, point, to_bulb).is_none_or(|hit| hit.distance > 1.0)
        }
        LightSource::Sun(direction) => cast(solids, point, -DVec3::from(direction)).is_none(),
    }
}

impl Scene {
    /// A random scene, lit by a bulb if `index` is even and by a sun if it is odd.
    fn random(random: &mut Rng, index: usize) -> Self {
        let solid_count = random.usize(1..14);
        let solids: Vec<_> = (0..solid_count).map(|_| ReferenceSolid::random(random)).collect();
        let light_position = random_point(random, 5.0);
        let light = if index.is_multiple_of(2) {
            Light::point(light_position, Color::WHITE, 1.0)
        } else {
            Light::sun(-light_position, Color::WHITE, 1.0)
        };
        let roll = random.f32();
        let eye = Eye { roll, ..Eye::looking_at(random_point(random, 5.0), Vec3::ZERO) };
        let size = Size::new(random.i32(1..28), random.i32(1..20));

        let mut pixels = Vec::new();
        for at in Rect::from(size).points() {
            let direction = eye.ray((at.to_vec2() + 0.5) / size.to_vec2(), ASPECT).normalize();
            let hit = cast(&solids, eye.position.into(), direction.into());
            let is_lit = hit.is_some_and(|hit| {
                let just_before_hit =
                    DVec3::from(eye.position) + DVec3::from(direction) * hit.distance * (1.0 - 1e-9);
                is_lit(&solids, just_before_hit, light)
            });
            pixels.push(Expected { at, direction, hit, is_lit });
        }

        let solids = solids.into_iter().map(|reference| reference.solid).collect();
        Self { space: Space { solids, lights: vec![light], ..Space::default() }, eye, size, pixels }
    }
}

#[track_caller]
fn assert_same_hit(found: Option<Nearest>, expected: Option<Nearest>, case: &str) {
    assert_eq!(found.map(|hit| hit.solid), expected.map(|hit| hit.solid), "{case}");
    if let Some(found) = found
        && let Some(expected) = expected
    {
        let relative_error = (found.distance / expected.distance - 1.0).abs();
        assert!(relative_error < 1e-3, "{case}: {found:?} for {expected:?}");
    }
}

#[test]
fn packets_hit_what_brute_force_hits() {
    for (name, mut tracer) in Tracer::for_each_instruction_set() {
        for (index, scene) in SCENES.iter().enumerate() {
            let survey = tracer.survey(&scene.space, &scene.eye, ASPECT, scene.size);
            for expected in &scene.pixels {
                let sample = survey.get(expected.at).unwrap();
                let found = sample.solid().map(|solid| Nearest { solid, distance: sample.distance.into() });
                assert_same_hit(found, expected.hit, &format!("{name}, scene {index}"));
            }
        }
    }
}

#[test]
fn single_rays_hit_what_brute_force_hits() {
    for (name, mut tracer) in Tracer::for_each_instruction_set() {
        for (index, scene) in SCENES.iter().enumerate() {
            for expected in &scene.pixels {
                let hit = tracer.cast(&scene.space, scene.eye.position, expected.direction);
                let found = hit.map(|hit| Nearest { solid: hit.solid, distance: hit.distance.into() });
                assert_same_hit(found, expected.hit, &format!("{name}, scene {index}"));
            }
        }
    }
}

#[test]
fn shadows_fall_where_brute_force_puts_them() {
    let pixel_count: usize = SCENES.iter().map(|scene| scene.pixels.len()).sum();
    for (name, mut tracer) in Tracer::for_each_instruction_set() {
        let mut shadowed = 0;
        let mut different = 0;
        for scene in SCENES.iter() {
            let survey = tracer.survey(&scene.space, &scene.eye, ASPECT, scene.size);
            for expected in &scene.pixels {
                let sample = survey.get(expected.at).unwrap();
                if sample.faces_light && !sample.is_lit {
                    shadowed += 1;
                }
                if sample.is_lit != expected.is_lit {
                    different += 1;
                }
            }
        }
        assert!(
            shadowed > pixel_count / 50,
            "{name}: {shadowed} shadows in {pixel_count} are too few to judge by"
        );
        // A shadow ray starts a hair off its surface, so one that grazes an edge may go the other way.
        assert!(different <= pixel_count / 2000, "{name}: {different} of {pixel_count} differ");
    }
}
