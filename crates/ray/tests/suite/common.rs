//! Shapes that several tests use.

use std::f32::consts::{PI, TAU};

use runegrid_ray::{Geometry, Mesh, Solid, vec3};

/// A closed ball of `rings` rings, with five lumps round it whose height is `lumpiness` times the radius.
///
/// The points along its seam and at its poles are shared exactly, so it has no gaps.
pub fn ball(rings: u32, radius: f32, lumpiness: f32) -> Geometry {
    Geometry::grid(2 * rings, rings, |u, v| {
        let longitude = u.fract() * TAU;
        let from_pole = v * PI;
        // In floats, the sine of pi is not quite 0.
        let ring_radius = if v == 1.0 { 0.0 } else { from_pole.sin() };
        let on_sphere = vec3(ring_radius * longitude.cos(), from_pole.cos(), ring_radius * longitude.sin());
        on_sphere * (1.0 + lumpiness * ring_radius * (5.0 * longitude).sin()) * radius
    })
}

pub fn solid_of(geometry: &Geometry) -> Solid {
    Solid::mesh(&Mesh::new(geometry).unwrap())
}
