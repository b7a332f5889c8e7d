//! Embree, through the program that `EMBREE_BASELINE` names; or else obvhs.

use std::time::{Duration, Instant};

use glam::{Vec3A, vec2, vec3a};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::ray::{Ray, RayHit};
use obvhs::triangle::Triangle;
use rayon::prelude::*;
use runegrid::{Error, Rect, Result, Size};

use super::workload::{ASPECT, Counts, EYE, LIGHT, SHADOW_OFFSET, Subject, eye};
use super::{SECONDS, median_milliseconds, pool};

/// One round of a peer.
pub struct Round {
    pub name: String,
    pub trace: f64,
    pub build: f64,
    pub counts: Counts,
}

/// A round of each of the peer's modes.
pub fn rounds(subject: &Subject, size: Size, threads: usize) -> Result<Vec<Round>> {
    let Some(program) = std::env::var_os("EMBREE_BASELINE") else {
        return Ok(vec![pool(threads)?.install(|| obvhs(subject, size))]);
    };
    let run = |mode: &str| {
        let numbers = [size.width, size.height, threads as i32].map(|number| number.to_string());
        let mut command = std::process::Command::new(&program);
        let done = command
            .arg(&subject.source)
            .args(numbers)
            .args([mode, "--seconds", &SECONDS.to_string()])
            .output()?;
        let line: serde_json::Value = serde_json::from_slice(&done.stdout).map_err(|_| {
            Error::new(format!("Embree's program failed: {}", String::from_utf8_lossy(&done.stderr)))
        })?;
        let number = |field: &str| line[field].as_f64().unwrap_or(f64::NAN);
        let counts = ["hits", "mesh_hits", "shadow_rays", "shadowed"].map(|field| number(field) as usize);
        Ok(Round {
            name: format!("Embree {mode}"),
            trace: number("ms_per_frame"),
            build: number("build_ms"),
            counts,
        })
    };
    ["single", "hybrid8", "packet8"].into_iter().map(run).collect()
}

fn obvhs(subject: &Subject, size: Size) -> Round {
    let [a, b, c, d] = [(-4.0, -4.0), (-4.0, 4.0), (4.0, 4.0), (4.0, -4.0)].map(|(x, z)| vec3a(x, -1.0, z));
    let corners =
        subject.geometry.corners().map(|corners| corners.map(Vec3A::from)).chain([[a, b, c], [a, c, d]]);
    let triangles: Vec<_> = corners.map(|[v0, v1, v2]| Triangle { v0, v1, v2 }).collect();
    let start = Instant::now();
    let tree =
        build_cwbvh_from_tris(&triangles, obvhs::BvhBuildParams::medium_build(), &mut Duration::default());
    let build = start.elapsed().as_secs_f64() * 1e3;
    let ordered: Vec<_> = tree.primitive_indices.iter().map(|&index| triangles[index as usize]).collect();

    let [corner, right, bottom] =
        [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0)].map(|place| Vec3A::from(eye().ray(place, ASPECT)));
    let row = |y| {
        let places = Rect::new(0, y, size.width, 1).points().map(|at| (at.to_vec2() + 0.5) / size.to_vec2());
        let directions =
            places.map(|place| corner + (right - corner) * place.x + (bottom - corner) * place.y);
        directions.map(|direction| sample(&tree, &ordered, direction)).fold([0; 4], add)
    };
    let mut counts = [0; 4];
    let trace =
        median_milliseconds(|| counts = (0..size.height).into_par_iter().map(row).reduce(|| [0; 4], add));
    Round { name: "obvhs".to_owned(), trace, build, counts }
}

fn add(one: Counts, other: Counts) -> Counts {
    std::array::from_fn(|index| one[index] + other[index])
}

fn sample(tree: &CwBvh, triangles: &[Triangle], direction: Vec3A) -> Counts {
    let (mut hit, meet) = (RayHit::none(), |ray: &Ray, index: usize| triangles[index].intersect(ray));
    if !tree.ray_traverse(Ray::new_inf(EYE.into(), direction), &mut hit, meet) {
        return [0; 4];
    }
    let (point, normal) =
        (Vec3A::from(EYE) + direction * hit.t, triangles[hit.primitive_id as usize].compute_normal());
    let normal = normal * -normal.dot(direction).signum();
    let (faces, start) = (normal.dot(Vec3A::from(LIGHT) - point) > 0.0, point + normal * SHADOW_OFFSET);
    let stopped =
        faces && !tree.ray_traverse_miss(Ray::new(start, Vec3A::from(LIGHT) - start, 0.0, 1.0), meet);
    [true, (tree.primitive_indices[hit.primitive_id as usize] as usize) < triangles.len() - 2, faces, stopped]
        .map(usize::from)
}
