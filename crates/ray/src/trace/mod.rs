//! The ray tracer.
//!
//! A picture is cut into tiles of 8x8 rays, which the cores share out. The rays of a tile go through the
//! scene together, as a packet, and so do their shadow rays. Reflected rays scatter, so each of those is
//! traced alone.
//!
//! | Modules | Their job |
//! |---|---|
//! | `tile`, `wide` | The layout of a tile, and SIMD vectors of points |
//! | `intersect` | Where rays meet triangles, spheres and planes |
//! | `single` | One ray through a BVH |
//! | `packet`, `frustum`, `packet_traversal`, `queue` | A packet through a BVH |
//! | `instance`, `tlas` | The solids of a space, and the BVH over them |
//! | `surface`, `hit_points` | What the surfaces are like where rays hit them |
//! | `pass`, `shade`, `survey` | Primary and shadow rays, and from those to colours or to samples |
//!
//! All of these modules follow two conventions:
//!
//! - `dispatch!` compiles its body once for each instruction set. A function or a closure that is not inlined
//!   into it is compiled for the oldest one, and is then very slow. So all that it calls is
//!   `#[inline(always)]`.
//! - An index that is always in range is often still taken modulo the length of its array. The length is a
//!   power of two, so that costs one instruction and removes the bounds check.

mod frustum;
mod hit_points;
mod instance;
mod intersect;
mod packet;
mod packet_traversal;
mod pass;
mod queue;
mod shade;
mod single;
mod surface;
mod survey;
mod tile;
mod tlas;
mod wide;

use std::sync::Mutex;

use fearless_simd::{Level, dispatch};
use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use runegrid_core::{Picture, Pixel, Point, Size};

use crate::eye::Eye;
use crate::solid::Solid;
use crate::space::Space;
use pass::{Pass, Workspace};
use single::Ray;
pub use survey::{Sample, Survey};
use tile::{GROUP_SIDE, RAYS, TILE_SIDE, ray_at, tiles_along};
use tlas::{Stacks, Tlas};

/// How many tiles a thread takes at a time.
const TILES_PER_BATCH: usize = 4;
/// The maximum number of pixels along a side of a survey.
const MAX_SURVEY_SIDE: i32 = 1 << 13;

/// Traces rays through a [`Space`], on all cores and with the widest SIMD vectors that the processor has.
///
/// A [`View`](crate::View) has its own tracer. Use a tracer directly to [`render`](Self::render) to pixels, or to
/// [`cast`](Self::cast) a ray for a shot or a line of sight. Keep it between calls, since it prepares the solids again
/// only when they have changed.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::Tracer;
///
/// let mut space = Space::default();
/// let wall = space.add(Solid::cuboid(vec3(9.0, 9.0, 2.0)));
///
/// let hit = Tracer::default().cast(&space, Vec3::Z * 5.0, Vec3::NEG_Z).unwrap();
/// assert_eq!(hit.solid, wall);
/// assert_eq!(hit.distance, 4.0);
/// assert_eq!(hit.normal, Vec3::Z);
/// ```
#[doc(alias = "renderer")]
pub struct Tracer {
    simd_level: Level,
    /// The solids that `tlas` was built from.
    solids: Vec<Solid>,
    tlas: Tlas,
    tiles: Vec<[Pixel; RAYS]>,
    survey: Survey,
}

/// Where a ray meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The solid's index in [`Space::solids`].
    pub solid: usize,
    /// How far the hit is from the ray's origin.
    pub distance: f32,
    /// The point that was hit.
    pub point: Vec3,
    /// The unit vector straight out of the surface, on the ray's side. On a mesh it is the normal of the flat triangle.
    pub normal: Vec3,
}

impl Default for Tracer {
    fn default() -> Self {
        Self::with_simd_level(Level::new())
    }
}

impl Tracer {
    fn with_simd_level(simd_level: Level) -> Self {
        Self {
            simd_level,
            solids: Vec::new(),
            tlas: Tlas::new(&[]),
            tiles: Vec::new(),
            survey: Survey::default(),
        }
    }

    /// A tracer for each instruction set that this processor has, with the set's name. The best comes first.
    // The tests call it.
    #[doc(hidden)]
    pub fn for_each_instruction_set() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("SSE2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(best))];

        let mut tracers = Vec::new();
        for (name, level) in levels {
            if let Some(level) = level {
                tracers.push((name, Self::with_simd_level(level)));
            }
        }
        tracers
    }

    /// Fills `picture` with what `eye` sees of `space`, with one ray for each pixel.
    ///
    /// `aspect` is the width over the height at which the picture will be shown, since its pixels need not be square.
    pub fn render(&mut self, space: &Space, eye: &Eye, aspect: f32, picture: &mut Picture) {
        self.update_tlas(space);
        let size = picture.size();
        let level = self.simd_level;
        let pass = Pass::new(space, &self.tlas, eye, size, aspect);
        trace_tiles(size, &mut self.tiles, [0; 4], |corner, workspace, tile| {
            dispatch!(level, simd => pass.render_tile(simd, corner, workspace, tile));
        });
        copy_tiles(&self.tiles, picture);
    }

    /// Finds what `eye` sees of `space` at each pixel of a picture of `size`: the solid, its distance, and
    /// whether it is lit.
    ///
    /// A survey traces the same rays and shadow rays as [`render`](Self::render), but works out no colours and no
    /// reflections. A side is limited to 8,192 pixels.
    #[doc(alias = "depth", alias = "gbuffer")]
    pub fn survey(&mut self, space: &Space, eye: &Eye, aspect: f32, size: impl Into<Size>) -> &Survey {
        self.update_tlas(space);
        let size = size.into();
        let size = Size::new(size.width.clamp(0, MAX_SURVEY_SIDE), size.height.clamp(0, MAX_SURVEY_SIDE));
        let level = self.simd_level;
        let pass = Pass::new(space, &self.tlas, eye, size, aspect);
        self.survey.size = size;
        trace_tiles(size, &mut self.survey.tiles, Sample::EMPTY, |corner, workspace, tile| {
            dispatch!(level, simd => pass.survey_tile(simd, corner, workspace, tile));
        });
        &self.survey
    }

    /// What a ray from `origin` along `direction` hits first in `space`, if anything.
    ///
    /// `direction` may have any length. A direction that is zero or not finite hits nothing.
    #[doc(alias = "raycast")]
    pub fn cast(&mut self, space: &Space, origin: Vec3, direction: Vec3) -> Option<Hit> {
        self.update_tlas(space);
        let ray = Ray { origin: origin.into(), direction: Vec3A::from(direction).try_normalize()? };
        let hit = dispatch!(self.simd_level, simd => self.tlas.trace_ray(simd, ray, &mut Stacks::default()));

        // A miss has the index `NO_INSTANCE`, which is out of range.
        let instance = self.tlas.instances.get(hit.instance as usize)?;
        let point = ray.origin + ray.direction * hit.distance;
        let mut normal = instance.geometric_normal(hit.triangle, point).normalize_or_zero();
        if normal.dot(ray.direction) > 0.0 {
            normal = -normal;
        }
        Some(Hit {
            solid: instance.solid,
            distance: hit.distance,
            point: point.into(),
            normal: normal.into(),
        })
    }

    fn update_tlas(&mut self, space: &Space) {
        if self.solids != space.solids {
            self.solids.clone_from(&space.solids);
            self.tlas = Tlas::new(&space.solids);
        }
    }
}

/// Sizes `tiles` for a picture of `size`, and calls `trace_tile` on all cores with the top-left pixel of each.
///
/// Each thread takes the next batch of tiles as it finishes one, since their costs differ a hundredfold.
fn trace_tiles<T: Copy + Send>(
    size: Size,
    tiles: &mut Vec<[T; RAYS]>,
    blank: T,
    trace_tile: impl Fn(Point, &mut Workspace, &mut [T; RAYS]) + Sync,
) {
    let columns = tiles_along(size.width);
    tiles.resize(columns * tiles_along(size.height), [blank; RAYS]);
    let thread_count = rayon::current_num_threads().min(tiles.len().div_ceil(TILES_PER_BATCH));

    let batches = Mutex::new(tiles.chunks_mut(TILES_PER_BATCH).enumerate());
    // The lock is poisoned only if another thread has panicked, and rayon passes that panic on.
    let next_batch = || batches.lock().ok()?.next();
    let work = |_thread| {
        let mut workspace = Workspace::default();
        while let Some((batch_index, batch)) = next_batch() {
            for (offset, tile) in batch.iter_mut().enumerate() {
                let index = batch_index * TILES_PER_BATCH + offset;
                let x = index % columns * TILE_SIDE;
                let y = index / columns * TILE_SIDE;
                trace_tile(Point::new(x as i32, y as i32), &mut workspace, tile);
            }
        }
    };
    (0..thread_count).into_par_iter().with_max_len(1).for_each(work);
}

/// Copies the pixels of `tiles` into the rows of `picture`.
fn copy_tiles(tiles: &[[Pixel; RAYS]], picture: &mut Picture) {
    let width = picture.size().width;
    for (y, row) in picture.pixels_mut().chunks_mut(width.max(1) as usize).enumerate() {
        let tiles_in_row = &tiles[y / TILE_SIDE * tiles_along(width)..];
        // The pixels in one row of a group lie together in a tile.
        for (index, run) in row.chunks_mut(GROUP_SIDE).enumerate() {
            let x = index * GROUP_SIDE;
            let traced = &tiles_in_row[x / TILE_SIDE][ray_at(x, y)..][..GROUP_SIDE];
            for (pixel, traced) in run.iter_mut().zip(traced) {
                *pixel = *traced;
            }
        }
    }
}
