//! Rounding at any scale, and scenes that make no sense, at every instruction set.

use runegrid_core::{Color, Picture, Point, Rect, Size};
use runegrid_ray::{Eye, Geometry, Light, Quat, Solid, Space, Survey, Tracer, Vec3, vec3};

use crate::common::{ball, solid_of};

#[test]
fn no_ray_slips_through_an_edge_or_a_corner_of_a_closed_mesh() {
    for scale in [0.0005, 1.0, 5000.0] {
        let geometry = ball(24, scale, 0.1);
        let space = Space { solids: vec![solid_of(&geometry)], ..Space::default() };
        let targets: Vec<Vec3> =
            geometry.corners().flat_map(|[a, b, c]| [a, a.midpoint(b), b.lerp(c, 0.3)]).collect();

        for (name, mut tracer) in Tracer::for_each_instruction_set() {
            for origin in [Vec3::ZERO, vec3(0.3, -0.2, 0.1) * scale] {
                for &target in &targets {
                    let hit = tracer.cast(&space, origin, target - origin);
                    assert!(hit.is_some(), "{name} at {scale}: {target}");
                }
            }
        }
    }
}

const SURVEY_SIZE: Size = Size::new(96, 96);
const TOWARDS_LIGHT: Vec3 = vec3(-2.0, 3.0, 1.5);

/// One closed, convex solid with a light outside it.
#[derive(Debug)]
struct LitSolid {
    space: Space,
    center: Vec3,
    scale: f32,
}

/// Four shapes in two lights: tiny, of unit size, far from the origin, and huge.
fn lit_solids() -> Vec<LitSolid> {
    let mut cases = Vec::new();
    for (scale, offset) in [(0.0005, 0.0), (1.0, 0.0), (1.0, 300.0), (5000.0, 0.0)] {
        let center = Vec3::splat(offset);
        let fine_ball = solid_of(&ball(40, scale, 0.0));
        let coarse_ball = solid_of(&ball(3, scale, 0.0));
        let bulb = Light::point(center + TOWARDS_LIGHT * scale, Color::WHITE, 1.0);
        let sun = Light::sun(-TOWARDS_LIGHT, Color::WHITE, 1.0);

        for solid in [fine_ball, coarse_ball, Solid::cuboid(Vec3::splat(scale)), Solid::sphere(scale)] {
            let solid = solid.at(center).turned(Quat::from_rotation_z(0.4));
            for light in [bulb, sun] {
                let space = Space { solids: vec![solid.clone()], lights: vec![light], ..Space::default() };
                cases.push(LitSolid { space, center, scale });
            }
        }
    }
    cases
}

#[test]
fn no_light_leaks_into_a_closed_solid_at_any_scale() {
    for case in lit_solids() {
        let away_from_light = case.center - TOWARDS_LIGHT * case.scale;
        let inside = Eye { field_of_view: 2.4, ..Eye::looking_at(case.center, away_from_light) };
        for (name, mut tracer) in Tracer::for_each_instruction_set() {
            let survey = tracer.survey(&case.space, &inside, 1.0, SURVEY_SIZE);
            assert!(survey.samples().any(|sample| sample.faces_light), "{name}: no shadow ray in {case:?}");

            let leaks = survey.samples().filter(|sample| sample.solid().is_none() || sample.is_lit).count();
            assert_eq!(leaks, 0, "{name}, {case:?}");
        }
    }
}

/// Whether a pixel and all its neighbours show a solid.
fn is_inside_outline(survey: &Survey, at: Point) -> bool {
    let shows_solid = |pixel: Point| survey.get(pixel).is_some_and(|sample| sample.solid().is_some());
    Rect::from(at).inset(-1).points().all(shows_solid)
}

#[test]
fn no_convex_solid_shadows_itself_at_any_scale() {
    for case in lit_solids() {
        let outside = Eye::looking_at(case.center + vec3(0.5, 1.0, 3.0) * case.scale, case.center);
        for (name, mut tracer) in Tracer::for_each_instruction_set() {
            let survey = tracer.survey(&case.space, &outside, 1.0, SURVEY_SIZE);
            // On the very outline, a ray may meet the inside of the far face first.
            let facing_light: Vec<_> = Rect::from(SURVEY_SIZE)
                .points()
                .filter(|&at| is_inside_outline(survey, at))
                .filter_map(|at| survey.get(at))
                .filter(|sample| sample.faces_light)
                .collect();
            assert!(facing_light.len() > 300, "{name}: too few shadow rays in {case:?}");

            let shadowed = facing_light.iter().filter(|sample| !sample.is_lit).count();
            assert_eq!(shadowed, 0, "{name}, {case:?}");
        }
    }
}

/// Triangles that are each smaller than the last and nearer to the origin, which makes the deepest of trees.
fn shrinking_triangles() -> Geometry {
    let mut geometry = Geometry::default();
    for index in 0..240 {
        let first = geometry.positions.len() as u32;
        geometry.triangles.push([first, first + 1, first + 2]);
        for corner in [Vec3::X, Vec3::X * 1.1, Vec3::ONE] {
            geometry.positions.push(corner * 0.7_f32.powi(index));
        }
    }
    geometry
}

/// The index in [`odd_space`] of 3,000 copies of one triangle.
const PILE: usize = 2;

fn odd_space() -> Space {
    let without_area = Geometry {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0],
        triangles: vec![[0, 1, 2], [1, 1, 1]],
        ..Geometry::default()
    };
    let pile = Geometry {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y],
        triangles: vec![[0, 1, 2]; 3000],
        ..Geometry::default()
    };

    let mut space = Space::default();
    for geometry in [Geometry::default(), without_area, pile, shrinking_triangles()] {
        space.add(solid_of(&geometry.smoothed(1.0)));
    }
    for radius in [0.0, f32::NAN, 1e-30] {
        space.add(Solid::sphere(radius));
    }
    space.add(Solid::sphere(1.0).at(Vec3::INFINITY));
    space.lights.push(Light::sun(Vec3::ZERO, Color::RED, 1.0));
    space.lights.push(Light::point(Vec3::NAN, Color::RED, f32::INFINITY));
    space
}

#[test]
fn odd_solids_do_not_hide_a_real_one() {
    let space = odd_space();
    for (name, mut tracer) in Tracer::for_each_instruction_set() {
        let hit = tracer.cast(&space, vec3(0.1, 0.5, 3.0), Vec3::NEG_Z);
        assert_eq!(hit.map(|hit| hit.solid), Some(PILE), "{name}");
    }
}

#[test]
fn no_odd_space_eye_or_picture_panics() {
    let space = odd_space();
    for (_, mut tracer) in Tracer::for_each_instruction_set() {
        for position in [Vec3::Z * 3.0, Vec3::ZERO, Vec3::NAN, Vec3::MAX] {
            for size in [(0, 0), (1, 1), (13, 9)] {
                tracer.render(&space, &Eye { position, ..Eye::default() }, 1.0, &mut Picture::new(size));
            }
        }
    }
}
