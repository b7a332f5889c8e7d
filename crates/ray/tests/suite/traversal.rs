//! The tracer at every instruction set, beside a plain loop over everything in double precision.

use glam::{DAffine3, DVec3, vec2};
use runegrid_core::*;
use runegrid_ray::*;

fn point(random: &mut fastrand::Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (2.0 * random.f32() - 1.0) * reach))
}

fn soup(random: &mut fastrand::Rng) -> Geometry {
    let (count, size) = random.choice([(1, 1.0), (9, 1.0), (80, 0.6), (700, 0.15)]).unwrap();
    let mut geometry = Geometry::default();
    for index in 0..count {
        let center = point(random, 1.0);
        geometry.positions.extend([(); 3].map(|()| center + point(random, size)));
        geometry
            .triangles
            .push([0, 1, if index % 17 == 16 { 1 } else { 2 }].map(|corner| 3 * index + corner));
    }
    geometry
}

struct Reference(Vec<(Solid, Vec<[DVec3; 3]>)>);

impl Reference {
    /// The nearest solid along a ray, and how far it is.
    fn cast(&self, origin: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let distance = |(solid, triangles): &(Solid, Vec<[DVec3; 3]>)| {
            let place = DAffine3::from_scale_rotation_translation(
                solid.scale.into(),
                solid.rotation.as_dquat(),
                solid.position.into(),
            );
            let (origin, direction) =
                (place.inverse().transform_point3(origin), place.inverse().transform_vector3(direction));
            let through = |&[a, b, c]: &[DVec3; 3]| {
                let found = glam::DMat3::from_cols(b - a, c - a, -direction).inverse() * (origin - a);
                (found.x >= 0.0 && found.y >= 0.0 && found.x + found.y <= 1.0).then_some(found.z)
            };
            let (a, b) = (direction.length_squared(), origin.dot(direction));
            let distances = match solid.shape {
                Shape::Plane => vec![-origin.y / direction.y],
                Shape::Sphere => [-1.0, 1.0]
                    .map(|side| (side * (b * b - a * (origin.length_squared() - 1.0)).sqrt() - b) / a)
                    .into(),
                Shape::Mesh(_) => triangles.iter().filter_map(through).collect(),
            };
            distances.into_iter().filter(|&distance| distance > 0.0).min_by(f64::total_cmp)
        };
        let hits = self.0.iter().enumerate().filter_map(|(index, solid)| Some((index, distance(solid)?)));
        hits.min_by(|one, other| one.1.total_cmp(&other.1))
    }
}

#[test]
fn tiles_single_rays_and_shadows_find_what_brute_force_finds() {
    let (mut random, mut tracers) = (fastrand::Rng::with_seed(4), Tracer::for_each_instruction_set());
    let (mut compared, mut shadowed, mut grazing) = (0, 0, 0);
    for round in 0..40 {
        let mut reference = Reference(Vec::new());
        for _ in 0..random.usize(1..14) {
            let geometry = soup(&mut random);
            let shape = match random.u8(..12) {
                0 => Shape::Plane,
                1..5 => Shape::Sphere,
                _ => Shape::Mesh(Mesh::new(&geometry).unwrap()),
            };
            let solid = Solid { scale: point(&mut random, 0.6) + 0.9, ..Solid::new(shape) };
            let solid =
                solid.at(point(&mut random, 2.5)).turned(Quat::from_scaled_axis(point(&mut random, 3.0)));
            reference.0.push((solid, geometry.corners().map(|corners| corners.map(DVec3::from)).collect()));
        }
        let source = point(&mut random, 5.0);
        let light = if round % 2 == 0 {
            Light::point(source, Color::WHITE, 1.0)
        } else {
            Light::sun(-source, Color::WHITE, 1.0)
        };
        let solids = reference.0.iter().map(|(solid, _)| solid.clone()).collect();
        let space = Space { solids, lights: vec![light], ..Space::default() };
        let eye = Eye { roll: random.f32(), ..Eye::looking_at(point(&mut random, 5.0), Vec3::ZERO) };
        let size = Size::new(random.i32(1..28), random.i32(1..20));
        let surveys: Vec<_> =
            tracers.iter_mut().map(|(_, tracer)| tracer.survey(&space, &eye, 1.5, size).clone()).collect();

        for at in Rect::from(size).points() {
            let direction = eye.ray((at.to_vec2() + 0.5) / size.to_vec2(), 1.5).normalize();
            let hit = reference.cast(eye.position.into(), direction.into());
            let lit = hit.is_some_and(|(_, distance)| {
                let spot = DVec3::from(eye.position) + DVec3::from(direction) * distance * (1.0 - 1e-9);
                let (way, far) = if round % 2 == 0 {
                    (DVec3::from(source) - spot, 1.0)
                } else {
                    (source.into(), f64::MAX)
                };
                reference.cast(spot, way).is_none_or(|(_, distance)| distance > far)
            });
            for ((name, tracer), survey) in tracers.iter_mut().zip(&surveys) {
                let (sample, single) =
                    (survey.get(at).unwrap(), tracer.cast(&space, eye.position, direction));
                for found in [
                    sample.solid().map(|solid| (solid, sample.distance)),
                    single.map(|hit| (hit.solid, hit.distance)),
                ] {
                    let close = found
                        .zip(hit)
                        .is_none_or(|(found, hit)| (f64::from(found.1) / hit.1 - 1.0).abs() < 1e-3);
                    assert!(
                        close && found.map(|found| found.0) == hit.map(|hit| hit.0),
                        "{name}, round {round}: {found:?} for {hit:?}"
                    );
                }
                compared += 1;
                shadowed += usize::from(sample.faces_light && !sample.is_lit);
                grazing += usize::from(sample.is_lit != lit);
            }
        }
    }
    // A shadow ray starts a hair off its surface, so one that grazes an edge may go the other way.
    assert!(shadowed > compared / 50 && grazing <= compared / 2000, "{grazing} and {shadowed} of {compared}");
}

/// A closed, lumpy ball whose points are shared exactly.
pub fn ball(steps: u32, scale: f32, lumps: f32) -> Geometry {
    Geometry::grid(2 * steps, steps, |round, down| {
        let (yaw, pitch) = (round.fract() * std::f32::consts::TAU, down * std::f32::consts::PI);
        let ring = if down == 1.0 { 0.0 } else { pitch.sin() };
        vec3(ring * yaw.cos(), pitch.cos(), ring * yaw.sin())
            * (1.0 + lumps * ring * (5.0 * yaw).sin())
            * scale
    })
}

#[test]
fn no_ray_slips_through_an_edge_or_a_corner_of_a_closed_mesh() {
    for scale in [0.0005, 1.0, 5000.0] {
        let geometry = ball(24, scale, 0.1);
        let space = Space { solids: vec![Solid::mesh(&Mesh::new(&geometry).unwrap())], ..Space::default() };
        for (name, mut tracer) in Tracer::for_each_instruction_set() {
            for origin in [Vec3::ZERO, vec3(0.3, -0.2, 0.1) * scale] {
                for target in geometry.corners().flat_map(|[a, b, c]| [a, a.midpoint(b), b.lerp(c, 0.3)]) {
                    assert!(
                        tracer.cast(&space, origin, target - origin).is_some(),
                        "{name} at {scale}: {target}"
                    );
                }
            }
        }
    }
}

#[test]
fn no_light_leaks_in_and_no_surface_shades_itself_at_any_scale() {
    for (scale, offset) in [(0.0005, 0.0), (1.0, 0.0), (1.0, 300.0), (5000.0, 0.0)] {
        let center = Vec3::splat(offset);
        let meshes = [ball(40, scale, 0.0), ball(3, scale, 0.0)]
            .map(|geometry| Solid::mesh(&Mesh::new(&geometry).unwrap()));
        for solid in meshes.into_iter().chain([Solid::cuboid(Vec3::splat(scale)), Solid::sphere(scale)]) {
            let solid = solid.at(center).turned(Quat::from_rotation_z(0.4));
            let way = vec3(-2.0, 3.0, 1.5);
            for light in
                [Light::point(center + way * scale, Color::WHITE, 1.0), Light::sun(-way, Color::WHITE, 1.0)]
            {
                let space = Space { solids: vec![solid.clone()], lights: vec![light], ..Space::default() };
                for (name, mut tracer) in Tracer::for_each_instruction_set() {
                    let inside = Eye { field_of_view: 2.4, ..Eye::looking_at(center, center - way * scale) };
                    let dark = tracer.survey(&space, &inside, 1.0, (96, 96));
                    assert!(
                        dark.samples().all(|sample| sample.solid().is_some() && !sample.is_lit),
                        "{name}, {scale}, {solid:?}"
                    );
                    assert!(dark.samples().any(|sample| sample.faces_light));

                    let outside = Eye::looking_at(center + vec3(0.5, 1.0, 3.0) * scale, center);
                    let bright = tracer.survey(&space, &outside, 1.0, (96, 96));
                    // On the very outline, a ray may meet the inside of the far face first.
                    let is_within = |at: &Point| {
                        Rect::from(*at)
                            .inset(-1)
                            .points()
                            .all(|at| bright.get(at).is_some_and(|sample| sample.solid().is_some()))
                    };
                    let samples =
                        || Rect::new(0, 0, 96, 96).points().filter(is_within).filter_map(|at| bright.get(at));
                    let count =
                        |lit| samples().filter(|sample| sample.faces_light && sample.is_lit == lit).count();
                    assert!(
                        count(true) > 300 && count(false) == 0,
                        "{name}, {scale}, {solid:?}: {} dark",
                        count(false)
                    );
                }
            }
        }
    }
}

#[test]
fn odd_scenes_all_draw() {
    let flat = Geometry {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0],
        triangles: vec![[0, 1, 2], [1, 1, 1]],
        ..Geometry::default()
    };
    let piled = Geometry {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y],
        triangles: vec![[0, 1, 2]; 3000],
        ..Geometry::default()
    };
    let mut spread = Geometry::default();
    for index in 0..240 {
        spread
            .positions
            .extend([Vec3::X, Vec3::X * 1.1, Vec3::ONE].map(|corner| corner * 0.7_f32.powi(index)));
        spread.triangles.push([0, 1, 2].map(|corner| 3 * index as u32 + corner));
    }
    let meshes = [Geometry::default(), flat, piled, spread]
        .map(|geometry| Mesh::new(&geometry.smoothed(1.0)).unwrap());
    assert_eq!([meshes[0].triangle_count(), meshes[1].triangle_count()], [0, 0]);
    let odd = [
        Solid::sphere(0.0),
        Solid::sphere(f32::NAN),
        Solid::sphere(1.0).at(Vec3::INFINITY),
        Solid::sphere(1e-30),
    ];
    let solids = meshes.iter().map(Solid::mesh).chain(odd).collect();
    let lights =
        vec![Light::sun(Vec3::ZERO, Color::RED, 1.0), Light::point(Vec3::NAN, Color::RED, f32::INFINITY)];
    let space = Space { solids, lights, ..Space::default() };
    for (_, mut tracer) in Tracer::for_each_instruction_set() {
        assert_eq!(tracer.cast(&space, vec3(0.1, 0.5, 3.0), Vec3::NEG_Z).map(|hit| hit.solid), Some(2));
        for position in [Vec3::Z * 3.0, Vec3::ZERO, Vec3::NAN, Vec3::MAX] {
            for size in [(0, 0), (1, 1), (13, 9)] {
                tracer.render(&space, &Eye { position, ..Eye::default() }, 1.0, &mut Picture::new(size));
            }
        }
    }
    let bad = Geometry { positions: vec![Vec3::ZERO], triangles: vec![[0, 0, 7]], ..Geometry::default() };
    assert_eq!(Mesh::new(&bad).unwrap_err().to_string(), "triangle 0 uses point 7, which does not exist");
    assert_eq!(Eye::default().project(Vec3::ZERO, 2.0), Some(vec2(0.5, 0.5)));
}

#[test]
fn a_large_mesh_with_everything_takes_under_150_bytes_a_triangle() {
    let mesh = Mesh::new(&ball(150, 1.0, 0.1).smoothed(1.0)).unwrap();
    assert!(mesh.memory() < 150 * mesh.triangle_count(), "{}", mesh.memory() / mesh.triangle_count());
}
