//! Making meshes.

use runegrid_core::Color;
use runegrid_ray::{Geometry, Mesh, Vec3};

use crate::common::ball;

fn one_triangle() -> Geometry {
    Geometry {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y],
        triangles: vec![[0, 1, 2]],
        ..Geometry::default()
    }
}

fn error_of(geometry: &Geometry) -> String {
    Mesh::new(geometry).unwrap_err().to_string()
}

#[test]
fn empty_geometry_makes_an_empty_mesh() {
    assert_eq!(Mesh::new(&Geometry::default()).unwrap().triangle_count(), 0);
}

#[test]
fn triangles_with_no_area_are_left_out() {
    let mut geometry = one_triangle();
    geometry.positions.push(Vec3::X * 2.0);
    let along_a_line = [0, 1, 3];
    let at_one_point = [1, 1, 1];
    geometry.triangles.extend([along_a_line, at_one_point]);
    assert_eq!(Mesh::new(&geometry).unwrap().triangle_count(), 1);
}

#[test]
fn a_missing_point_is_an_error() {
    let geometry = Geometry { triangles: vec![[0, 0, 7]], ..one_triangle() };
    assert_eq!(error_of(&geometry), "triangle 0 uses point 7, which does not exist");
}

#[test]
fn a_point_that_is_not_finite_is_an_error() {
    let mut geometry = one_triangle();
    geometry.positions[2] = Vec3::NAN;
    assert_eq!(error_of(&geometry), "triangle 0 uses point 2, which is not finite");
}

#[test]
fn a_list_of_the_wrong_length_is_an_error() {
    let geometry = Geometry { colors: vec![Color::RED], ..one_triangle() };
    assert_eq!(error_of(&geometry), "`colors` must be empty, or have 3 entries");
}

#[test]
fn a_large_mesh_with_normals_and_uvs_takes_under_150_bytes_a_triangle() {
    let mesh = Mesh::new(&ball(150, 1.0, 0.1).smoothed(1.0)).unwrap();
    let bytes_per_triangle = mesh.memory() / mesh.triangle_count();
    assert!(bytes_per_triangle < 150, "{bytes_per_triangle}");
}
