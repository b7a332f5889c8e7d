//! A mesh of radius 1 on a floor, with one light.

use std::f64::consts::TAU;
use std::ops::Add;
use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::ray::Geometry;

use crate::corpus::find_file;

pub const EYE: Vec3 = vec3(0.6, 0.7, 2.2);
pub const LIGHT: Vec3 = vec3(-3.0, 4.0, 2.0);
pub const ASPECT: f32 = 240.0 / 134.0;
pub const SHADOW_OFFSET: f32 = 0.001;
pub const FLOOR_SIDE: f32 = 8.0;
pub const FLOOR_HEIGHT: f32 = -1.0;

/// The two pictures, in samples.
pub const SMALL: Size = Size::new(240, 67);
pub const LARGE: Size = Size::new(480, 268);

/// The torus has this many squares round each of its circles, which makes a million triangles.
const TORUS_STEPS: u32 = 708;

/// What the rays of one picture met.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub hits: usize,
    /// How many of the hits are not on the floor.
    pub mesh_hits: usize,
    pub shadow_rays: usize,
    /// How many of the shadow rays are blocked.
    pub shadowed: usize,
}

impl Counts {
    /// Whether each count is within a thousandth of the `published` one.
    pub fn agrees_with(self, published: Self) -> bool {
        let is_close = |count: usize, published: usize| 1000 * count.abs_diff(published) <= published;
        is_close(self.hits, published.hits)
            && is_close(self.mesh_hits, published.mesh_hits)
            && is_close(self.shadow_rays, published.shadow_rays)
            && is_close(self.shadowed, published.shadowed)
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hits: self.hits + other.hits,
            mesh_hits: self.mesh_hits + other.mesh_hits,
            shadow_rays: self.shadow_rays + other.shadow_rays,
            shadowed: self.shadowed + other.shadowed,
        }
    }
}

/// The published counts for a mesh, in the two pictures.
#[derive(Clone, Copy)]
pub struct Published {
    pub small: Counts,
    pub large: Counts,
}

const SUZANNE: Published = Published {
    small: Counts { hits: 11327, mesh_hits: 4784, shadow_rays: 9883, shadowed: 2392 },
    large: Counts { hits: 90598, mesh_hits: 38253, shadow_rays: 79053, shadowed: 19126 },
};
const BUNNY: Published = Published {
    small: Counts { hits: 10064, mesh_hits: 5337, shadow_rays: 8717, shadowed: 1148 },
    large: Counts { hits: 80506, mesh_hits: 42706, shadow_rays: 69783, shadowed: 9167 },
};
const TORUS: Published = Published {
    small: Counts { hits: 10655, mesh_hits: 7115, shadow_rays: 9050, shadowed: 2303 },
    large: Counts { hits: 85262, mesh_hits: 56991, shadow_rays: 72360, shadowed: 18367 },
};

/// A mesh to trace.
pub struct Subject {
    pub name: &'static str,
    /// The argument that names this mesh to Embree's program.
    pub source: String,
    pub geometry: Geometry,
    pub published: Published,
}

pub fn eye() -> Eye {
    Eye { field_of_view: 2.0 * (1.0_f32 / 3.0).atan(), ..Eye::looking_at(EYE, Vec3::ZERO) }
}

/// The scene to trace: `mesh` as the first solid, then the floor, and one light.
pub fn space(mesh: &Mesh) -> Space {
    let floor = Solid::rectangle(FLOOR_SIDE, FLOOR_SIDE).at(vec3(0.0, FLOOR_HEIGHT, 0.0));
    Space {
        solids: vec![Solid::mesh(mesh), floor],
        lights: vec![Light::point(LIGHT, Color::WHITE, 30.0)],
        shadow_offset: SHADOW_OFFSET,
        ..Space::default()
    }
}

/// The meshes to trace: whichever of the two models are in `corpus`, and the torus.
pub fn subjects(corpus: Option<&Path>) -> Result<Vec<Subject>> {
    let mut subjects = Vec::new();
    for (name, file, published) in
        [("suzanne", "monkey.obj", SUZANNE), ("bunny", "stanford-bunny.obj", BUNNY)]
    {
        let Some(path) = corpus.and_then(|corpus| find_file(corpus, file)) else {
            eprintln!("{name} is left out: --corpus names no folder with {file}");
            continue;
        };
        let geometry = normalised(Model::load(&Folder::default(), &path)?.geometry);
        subjects.push(Subject { name, source: path.display().to_string(), geometry, published });
    }

    let source = format!("torus:{TORUS_STEPS}");
    subjects.push(Subject { name: "torus", source, geometry: normalised(torus()), published: TORUS });
    Ok(subjects)
}

/// A torus with bumps on it. `i` counts round its ring, and `j` round its tube.
fn torus() -> Geometry {
    let index = |i: u32, j: u32| (i % TORUS_STEPS) * TORUS_STEPS + j % TORUS_STEPS;
    let mut positions = Vec::new();
    let mut triangles = Vec::new();
    for i in 0..TORUS_STEPS {
        for j in 0..TORUS_STEPS {
            positions.push(torus_point(i, j));
            triangles.push([index(i, j), index(i, j + 1), index(i + 1, j + 1)]);
            triangles.push([index(i, j), index(i + 1, j + 1), index(i + 1, j)]);
        }
    }
    Geometry { positions, triangles, ..Geometry::default() }
}

fn torus_point(i: u32, j: u32) -> Vec3 {
    let ring_angle = TAU * f64::from(i) / f64::from(TORUS_STEPS);
    let tube_angle = TAU * f64::from(j) / f64::from(TORUS_STEPS);
    let tube_radius = 0.45 + 0.05 * (24.0 * ring_angle).sin() * (12.0 * tube_angle).sin();
    let from_axis = 1.0 + tube_radius * tube_angle.cos();
    let height = tube_radius * tube_angle.sin();
    glam::dvec3(from_axis * ring_angle.cos(), height, from_axis * ring_angle.sin()).as_vec3()
}

/// `geometry` with the middle of its bounds at the origin, and a radius of 1.
fn normalised(mut geometry: Geometry) -> Geometry {
    let mut min = Vec3::MAX;
    let mut max = Vec3::MIN;
    for &position in &geometry.positions {
        min = min.min(position);
        max = max.max(position);
    }
    let center = (min + max) / 2.0;

    let mut radius = 0.0_f32;
    for position in &geometry.positions {
        radius = radius.max(position.distance(center));
    }
    for position in &mut geometry.positions {
        *position = (*position - center) / radius;
    }
    geometry
}
