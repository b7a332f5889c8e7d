//! The tracer. A picture is cut into tiles of 8x8 rays, which the cores share out.

mod lanes;
mod packet;
mod queue;
mod shade;
mod shapes;
mod single;
mod stage;
mod surface;

use fearless_simd::{Level, dispatch};
use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use runegrid_core::{Picture, Pixel, Point, Rect, Size};

use crate::eye::Eye;
use crate::space::{Solid, Space};
use lanes::{RAYS, TILE_SIDE, ray_at};
use shade::{Shot, Workspace};
use single::Ray;
use stage::{Stacks, Stage};

/// So many tiles are handed to a thread at a time.
const BATCH: usize = 4;

/// Traces spaces into pictures, on all cores and with the widest vectors that the processor has.
///
/// A [`View`](crate::View) has one. Use it by itself for pixels, or to ask what a ray hits.
///
/// ```
/// # use runegrid_ray::*;
/// let mut space = Space::default();
/// let wall = space.add(Solid::cuboid(vec3(9.0, 9.0, 2.0)));
/// let hit = Tracer::default().cast(&space, Vec3::Z * 5.0, Vec3::NEG_Z).unwrap();
/// assert_eq!((hit.solid, hit.distance, hit.normal), (wall, 4.0, Vec3::Z));
/// ```
pub struct Tracer {
    level: Level,
    /// The solids that the stage was made of.
    solids: Vec<Solid>,
    stage: Stage,
    tiles: Vec<[Pixel; RAYS]>,
    survey: Survey,
}

/// Where a ray meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The solid's index in [`Space::solids`].
    pub solid: usize,
    /// How far away it is.
    pub distance: f32,
    /// The spot.
    pub point: Vec3,
    /// The way straight out of the surface there, on the ray's side.
    pub normal: Vec3,
}

/// What one ray of a [`Survey`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    solid: u32,
    /// How far from the eye that is. It is infinite where there is nothing.
    pub distance: f32,
    /// Whether the surface, taken as flat, faces some light.
    pub faces_light: bool,
    /// Whether such a light reaches it.
    pub is_lit: bool,
}

impl Sample {
    const EMPTY: Self = Self { solid: u32::MAX, distance: f32::INFINITY, faces_light: false, is_lit: false };

    /// The index in [`Space::solids`] of what it hit.
    pub fn solid(self) -> Option<usize> {
        (self.solid != u32::MAX).then_some(self.solid as usize)
    }
}

/// What is seen at each pixel, how far away, and whether it is in shadow: a picture without its colours.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    size: Size,
    tiles: Vec<[Sample; RAYS]>,
}

impl Survey {
    /// The sample of a pixel.
    pub fn get(&self, at: impl Into<Point>) -> Option<Sample> {
        let at = Some(at.into()).filter(|&at| Rect::from(self.size).contains(at))?;
        let tile = at.y / TILE_SIDE * tiles_along(self.size.width) + at.x / TILE_SIDE;
        Some(self.tiles[tile as usize][ray_at(at.x as usize, at.y as usize)])
    }

    /// Every sample, row by row.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        Rect::from(self.size).points().filter_map(|at| self.get(at))
    }
}

fn tiles_along(pixels: i32) -> i32 {
    (pixels.max(0) as u32).div_ceil(TILE_SIDE as u32) as i32
}

impl Default for Tracer {
    fn default() -> Self {
        Self::at_level(Level::new())
    }
}

impl Tracer {
    /// The most pixels along a side of a survey.
    const MAX_SIDE: i32 = 1 << 13;

    fn at_level(level: Level) -> Self {
        Self {
            level,
            solids: Vec::new(),
            stage: Stage::new(&[]),
            tiles: Vec::new(),
            survey: Survey::default(),
        }
    }

    /// A tracer for each instruction set that this processor has, with its name; the best first.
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
        levels.into_iter().filter_map(|(name, level)| Some((name, Self::at_level(level?)))).collect()
    }

    fn prepare(&mut self, space: &Space) {
        if self.solids != space.solids {
            self.solids.clone_from(&space.solids);
            self.stage = Stage::new(&space.solids);
        }
    }

    /// Fills `picture` with what `eye` sees. It is shown `aspect` times as wide as high, whatever its pixels.
    pub fn render(&mut self, space: &Space, eye: &Eye, aspect: f32, picture: &mut Picture) {
        self.prepare(space);
        let (size, level) = (picture.size(), self.level);
        let shot = Shot::new(space, &self.stage, eye, size, aspect);
        each_tile(
            size,
            &mut self.tiles,
            [0; 4],
            |corner, work, tile| dispatch!(level, simd => shot.render(simd, corner, work, tile)),
        );
        for (y, row) in picture.pixels_mut().chunks_mut(size.width.max(1) as usize).enumerate() {
            let tiles = &self.tiles[y / TILE_SIDE as usize * tiles_along(size.width) as usize..];
            // Four pixels of a row lie together in a tile.
            for (index, run) in row.chunks_mut(4).enumerate() {
                run.iter_mut()
                    .zip(&tiles[index / 2][ray_at(4 * index, y)..][..4])
                    .for_each(|(pixel, traced)| *pixel = *traced);
            }
        }
    }

    /// As [`render`](Self::render), with the same rays and shadow rays, but it gives what they hit in place of colours.
    pub fn survey(&mut self, space: &Space, eye: &Eye, aspect: f32, size: impl Into<Size>) -> &Survey {
        self.prepare(space);
        let (size, level) = (size.into(), self.level);
        let size = Size::new(size.width.clamp(0, Self::MAX_SIDE), size.height.clamp(0, Self::MAX_SIDE));
        let shot = Shot::new(space, &self.stage, eye, size, aspect);
        self.survey.size = size;
        each_tile(
            size,
            &mut self.survey.tiles,
            Sample::EMPTY,
            |corner, work, tile| dispatch!(level, simd => shot.survey(simd, corner, work, tile)),
        );
        &self.survey
    }

    /// What a ray from `origin` hits first.
    pub fn cast(&mut self, space: &Space, origin: Vec3, direction: Vec3) -> Option<Hit> {
        self.prepare(space);
        let ray = Ray { origin: origin.into(), direction: Vec3A::from(direction).try_normalize()? };
        let (instance, triangle, distance) =
            dispatch!(self.level, simd => self.stage.cast(simd, ray, &mut Stacks::default()));
        let (instance, point) =
            (self.stage.instances.get(instance as usize)?, ray.origin + ray.direction * distance);
        let normal = instance.flat_normal(triangle, point).normalize_or_zero();
        let normal = if normal.dot(ray.direction) > 0.0 { -normal } else { normal };
        Some(Hit { solid: instance.solid, distance, point: point.into(), normal: normal.into() })
    }
}

/// Each thread takes the next batch of tiles as it finishes one, since their costs differ a hundredfold.
fn each_tile<T: Copy + Send>(
    size: Size,
    tiles: &mut Vec<[T; RAYS]>,
    blank: T,
    trace: impl Fn(Point, &mut Workspace, &mut [T; RAYS]) + Sync,
) {
    let columns = tiles_along(size.width) as usize;
    tiles.resize(columns * tiles_along(size.height) as usize, [blank; RAYS]);
    let threads = rayon::current_num_threads().min(tiles.len().div_ceil(BATCH));
    let batches = std::sync::Mutex::new(tiles.chunks_mut(BATCH).enumerate());
    let next = || batches.lock().ok()?.next();
    (0..threads).into_par_iter().with_max_len(1).for_each(|_| {
        let mut work = Workspace::default();
        while let Some((batch, tiles)) = next() {
            for (index, tile) in (batch * BATCH..).zip(tiles) {
                trace(
                    Point::new((index % columns) as i32 * TILE_SIDE, (index / columns) as i32 * TILE_SIDE),
                    &mut work,
                    tile,
                );
            }
        }
    });
}
