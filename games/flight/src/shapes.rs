//! The garden's meshes, which are all made by code.

use std::f32::consts::TAU;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::ray::Geometry;

const TUBE_RADIUS: f32 = 0.24;

/// A tube along a trefoil.
pub fn knot() -> Result<Mesh> {
    let tube = Geometry::grid(160, 20, |along, round| {
        // At 1 both wrap to exactly 0, so that the tube closes with no seam.
        let along = along.fract();
        let round = round.fract();
        let ahead = (trefoil(along + 0.001) - trefoil(along)).normalize();
        let outwards = Quat::from_axis_angle(ahead, round * TAU) * ahead.cross(Vec3::Z).normalize();
        trefoil(along) + outwards * TUBE_RADIUS
    });
    Ok(Mesh::new(&tube.smoothed(1.0))?)
}

/// Returns a point on a trefoil knot. `along` goes from 0 to 1 round the knot.
fn trefoil(along: f32) -> Vec3 {
    let angle = along * TAU;
    let x = angle.sin() + 2.0 * (2.0 * angle).sin();
    let y = angle.cos() - 2.0 * (2.0 * angle).cos();
    let z = -(3.0 * angle).sin();
    vec3(x, y, z) * 0.42
}

pub fn column() -> Result<Mesh> {
    let outline = [(0.6, 0.0), (0.6, 0.25), (0.4, 0.3), (0.34, 2.7), (0.55, 2.8), (0.55, 3.0), (0.0, 3.0)];
    Ok(Mesh::new(&lathe(&outline, 20).smoothed(0.5))?)
}

pub fn gem() -> Result<Mesh> {
    let outline = [(0.0, -0.6), (0.45, 0.1), (0.28, 0.4), (0.0, 0.4)];
    Ok(Mesh::new(&lathe(&outline, 6))?)
}

/// A player's nose, which points up.
pub fn nose() -> Result<Mesh> {
    let outline = [(0.0, -0.5), (0.75, -0.35), (0.0, 1.1)];
    Ok(Mesh::new(&lathe(&outline, 4))?)
}

/// Makes a solid by turning `outline` round the y axis in `sides` steps. Each point of the outline is a radius and a height.
fn lathe(outline: &[(f32, f32)], sides: u32) -> Geometry {
    let segments = outline.len() as u32 - 1;
    Geometry::grid(sides, segments, |round, up| {
        let (radius, height) = outline[(up * segments as f32).round() as usize];
        Quat::from_rotation_y(round.fract() * TAU) * vec3(radius, height, 0.0)
    })
}
