//! The peer ray tracer: Embree, through the program that `EMBREE_BASELINE` names, or else obvhs.

use std::ffi::OsStr;
use std::process::Command;
use std::time::{Duration, Instant};

use glam::{Vec3A, vec2, vec3a};
use obvhs::BvhBuildParams;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::{Ray, RayHit};
use obvhs::triangle::Triangle;
use rayon::prelude::*;
use runegrid::{Error, Rect, Result, Size};

use super::workload::{ASPECT, Counts, EYE, FLOOR_HEIGHT, FLOOR_SIDE, LIGHT, SHADOW_OFFSET, Subject, eye};
use super::{ROUND_TIME, thread_pool};
use crate::timing::median_milliseconds;

pub const EMBREE_VARIABLE: &str = "EMBREE_BASELINE";
/// The ways in which Embree's program can trace: a ray at a time, or in packets of eight.
const EMBREE_MODES: [&str; 3] = ["single", "hybrid8", "packet8"];

/// One round of a peer.
pub struct Round {
    pub name: String,
    pub trace_ms: f64,
    pub build_ms: f64,
    pub counts: Counts,
}

/// A round of each of the peer's modes.
pub fn rounds(subject: &Subject, size: Size, threads: usize) -> Result<Vec<Round>> {
    if let Some(program) = std::env::var_os(EMBREE_VARIABLE) {
        EMBREE_MODES.iter().map(|mode| embree_round(&program, mode, subject, size, threads)).collect()
    } else {
        let round = thread_pool(threads)?.install(|| obvhs_round(subject, size));
        Ok(vec![round])
    }
}

fn embree_round(program: &OsStr, mode: &str, subject: &Subject, size: Size, threads: usize) -> Result<Round> {
    let output = Command::new(program)
        .arg(&subject.source)
        .args([size.width.to_string(), size.height.to_string(), threads.to_string()])
        .args([mode, "--seconds", &ROUND_TIME.as_secs_f64().to_string()])
        .output()?;
    let Ok(figures) = serde_json::from_slice::<serde_json::Value>(&output.stdout) else {
        return Err(Error::new(format!(
            "Embree's program failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )));
    };

    let number = |field: &str| figures[field].as_f64().unwrap_or(f64::NAN);
    let counts = Counts {
        hits: number("hits") as usize,
        mesh_hits: number("mesh_hits") as usize,
        shadow_rays: number("shadow_rays") as usize,
        shadowed: number("shadowed") as usize,
    };
    Ok(Round {
        name: format!("Embree {mode}"),
        trace_ms: number("ms_per_frame"),
        build_ms: number("build_ms"),
        counts,
    })
}

fn obvhs_round(subject: &Subject, size: Size) -> Round {
    let mut triangles = Vec::new();
    for [v0, v1, v2] in subject.geometry.corners() {
        triangles.push(Triangle { v0: v0.into(), v1: v1.into(), v2: v2.into() });
    }
    let mesh_triangle_count = triangles.len();
    triangles.extend(floor());

    let start = Instant::now();
    let tree = build_cwbvh_from_tris(&triangles, BvhBuildParams::medium_build(), &mut Duration::default());
    let build_ms = start.elapsed().as_secs_f64() * 1000.0;

    let ordered = tree.primitive_indices.iter().map(|&index| triangles[index as usize]).collect();
    let scene = ObvhsScene { tree, triangles: ordered, mesh_triangle_count };
    let directions = Directions::of_eye();

    let mut counts = Counts::default();
    let trace_ms = median_milliseconds(ROUND_TIME, || {
        let rows = (0..size.height).into_par_iter().map(|y| scene.trace_row(y, size, &directions));
        counts = rows.reduce(Counts::default, |one, other| one + other);
    });
    Round { name: "obvhs".to_owned(), trace_ms, build_ms, counts }
}

fn floor() -> [Triangle; 2] {
    let half = FLOOR_SIDE / 2.0;
    let back_left = vec3a(-half, FLOOR_HEIGHT, -half);
    let front_left = vec3a(-half, FLOOR_HEIGHT, half);
    let front_right = vec3a(half, FLOOR_HEIGHT, half);
    let back_right = vec3a(half, FLOOR_HEIGHT, -half);
    [
        Triangle { v0: back_left, v1: front_left, v2: front_right },
        Triangle { v0: back_left, v1: front_right, v2: back_right },
    ]
}

/// The directions of the eye's rays, over the picture.
struct Directions {
    top_left: Vec3A,
    across: Vec3A,
    down: Vec3A,
}

impl Directions {
    fn of_eye() -> Self {
        let ray = |x, y| Vec3A::from(eye().ray(vec2(x, y), ASPECT));
        let top_left = ray(0.0, 0.0);
        Self { top_left, across: ray(1.0, 0.0) - top_left, down: ray(0.0, 1.0) - top_left }
    }
}

struct ObvhsScene {
    tree: CwBvh,
    /// The triangles, in the order of the tree's leaves.
    triangles: Vec<Triangle>,
    /// How many triangles belong to the mesh. In the original order they come before the floor's.
    mesh_triangle_count: usize,
}

impl ObvhsScene {
    fn trace_row(&self, y: i32, size: Size, directions: &Directions) -> Counts {
        let mut counts = Counts::default();
        for at in Rect::new(0, y, size.width, 1).points() {
            let place = (at.to_vec2() + 0.5) / size.to_vec2();
            let direction = directions.top_left + directions.across * place.x + directions.down * place.y;
            self.trace_sample(direction, &mut counts);
        }
        counts
    }

    fn trace_sample(&self, direction: Vec3A, counts: &mut Counts) {
        let eye = Vec3A::from(EYE);
        let light = Vec3A::from(LIGHT);
        let intersect = |ray: &Ray, index: usize| self.triangles[index].intersect(ray);

        let mut hit = RayHit::none();
        let has_hit = self.tree.ray_traverse(Ray::new_inf(eye, direction), &mut hit, intersect);
        if !has_hit {
            return;
        }
        let index = hit.primitive_id as usize;
        counts.hits += 1;
        if (self.tree.primitive_indices[index] as usize) < self.mesh_triangle_count {
            counts.mesh_hits += 1;
        }

        let point = eye + direction * hit.t;
        let normal = self.triangles[index].compute_normal();
        let normal_towards_eye = normal * -normal.dot(direction).signum();
        let faces_light = normal_towards_eye.dot(light - point) > 0.0;
        if !faces_light {
            return;
        }
        counts.shadow_rays += 1;

        let start = point + normal_towards_eye * SHADOW_OFFSET;
        let is_lit = self.tree.ray_traverse_miss(Ray::new(start, light - start, 0.0, 1.0), intersect);
        if !is_lit {
            counts.shadowed += 1;
        }
    }
}
