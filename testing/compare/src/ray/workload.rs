//! A mesh of radius 1 on a floor, with one light.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::ray::Geometry;

pub const EYE: Vec3 = vec3(0.6, 0.7, 2.2);
pub const LIGHT: Vec3 = vec3(-3.0, 4.0, 2.0);
pub const ASPECT: f32 = 240.0 / 134.0;
pub const SHADOW_OFFSET: f32 = 0.001;
pub const SIZES: [(&str, Size); 2] = [("s", Size::new(240, 67)), ("l", Size::new(480, 268))];
const TORUS_STEPS: u32 = 708;

/// Hits, hits on the mesh, shadow rays, and those of them that are stopped.
pub type Counts = [usize; 4];

pub struct Subject {
    pub name: &'static str,
    /// What Embree's program calls it.
    pub source: String,
    pub geometry: Geometry,
    /// The published ones, for each size.
    pub counts: [Counts; 2],
}

pub fn eye() -> Eye {
    Eye { field_of_view: 2.0 * (1.0_f32 / 3.0).atan(), ..Eye::looking_at(EYE, Vec3::ZERO) }
}

pub fn space(mesh: &Mesh) -> Space {
    let solids = vec![Solid::mesh(mesh), Solid::rectangle(8.0, 8.0).at(Vec3::NEG_Y)];
    Space {
        solids,
        lights: vec![Light::point(LIGHT, Color::WHITE, 30.0)],
        shadow_offset: SHADOW_OFFSET,
        ..Space::default()
    }
}

pub fn subjects(corpus: Option<&Path>) -> Result<Vec<Subject>> {
    let files = [
        ("suzanne", "monkey.obj", [[11327, 4784, 9883, 2392], [90598, 38253, 79053, 19126]]),
        ("bunny", "stanford-bunny.obj", [[10064, 5337, 8717, 1148], [80506, 42706, 69783, 9167]]),
    ];
    let mut subjects = Vec::new();
    for (name, file, counts) in files {
        match corpus.and_then(|corpus| find(corpus, file)) {
            Some(path) => {
                let geometry = normalised(Model::load(&Folder::default(), &path)?.geometry);
                subjects.push(Subject { name, source: path.display().to_string(), geometry, counts });
            }
            None => eprintln!("{name} is left out: --corpus names no folder with {file}"),
        }
    }
    let counts = [[10655, 7115, 9050, 2303], [85262, 56991, 72360, 18367]];
    subjects.push(Subject {
        name: "torus",
        source: format!("torus:{TORUS_STEPS}"),
        geometry: normalised(torus()),
        counts,
    });
    Ok(subjects)
}

fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    paths.find_map(|path| if path.ends_with(name) { Some(path) } else { find(&path, name) })
}

fn torus() -> Geometry {
    let grid = || (0..TORUS_STEPS).flat_map(|i| (0..TORUS_STEPS).map(move |j| (i, j)));
    let place = |(i, j)| {
        let [u, v] = [i, j].map(|step: u32| TAU * f64::from(step) / f64::from(TORUS_STEPS));
        let tube = 0.45 + 0.05 * (24.0 * u).sin() * (12.0 * v).sin();
        let ring = 1.0 + tube * v.cos();
        glam::dvec3(ring * u.cos(), tube * v.sin(), ring * u.sin()).as_vec3()
    };
    let at = |i, j| i % TORUS_STEPS * TORUS_STEPS + j % TORUS_STEPS;
    let square =
        |(i, j)| [[at(i, j), at(i, j + 1), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i + 1, j)]];
    Geometry {
        positions: grid().map(place).collect(),
        triangles: grid().flat_map(square).collect(),
        ..Geometry::default()
    }
}

fn normalised(mut geometry: Geometry) -> Geometry {
    let (min, max) =
        geometry.positions.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    let center = (min + max) / 2.0;
    let radius = geometry.positions.iter().map(|at| at.distance(center)).fold(0.0, f32::max);
    geometry.positions.iter_mut().for_each(|at| *at = (*at - center) / radius);
    geometry
}
