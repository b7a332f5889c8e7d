//! What rendering and surveying a picture share: the primary rays from the eye, and the shadow rays.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3A};
use runegrid_core::{Point, Size};

use super::hit_points::{HitPoints, RELATIVE_ERROR};
use super::intersect::{ANY_HIT, CLOSEST_HIT, SHARED_DIRECTION, SHARED_ORIGIN};
use super::packet::Packet;
use super::tile::{GROUPS, RAYS, RayMask, TILE_SIDE, ray_at, to_lanes, to_rays};
use super::tlas::{MAX_DISTANCE, Stacks, TileHits, Tlas};
use super::wide::{TileFloats, TileVectors, Vec3x16};
use crate::eye::Eye;
use crate::light::{Light, LightSource};
use crate::space::Space;

/// The tracing of one picture. All threads share it.
pub(super) struct Pass<'a> {
    pub(super) space: &'a Space,
    pub(super) tlas: &'a Tlas,
    size: Size,
    eye_position: Vec3A,
    /// The direction of the ray through the picture's top-left corner.
    top_left: Vec3A,
    /// The change in a ray's direction from one column of pixels to the next.
    column_step: Vec3A,
    /// The change in a ray's direction from one row to the next.
    pub(super) row_step: Vec3A,
}

/// The memory that one thread reuses from tile to tile.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) stacks: Stacks,
    pub(super) points: HitPoints,
    pub(super) materials: HitMaterials,
}

/// The material at each of a tile's hit points, with its texture and vertex colours applied.
#[derive(Default)]
pub(super) struct HitMaterials {
    pub(super) colors: TileVectors,
    pub(super) glows: TileVectors,
    pub(super) highlights: TileFloats,
    pub(super) shininess: TileFloats,
    pub(super) mirrors: TileFloats,
}

/// The middle of each ray's pixel, from the corner of its tile.
struct PixelCenters {
    x: TileFloats,
    y: TileFloats,
}

const PIXEL_CENTERS: PixelCenters = {
    let mut centers = PixelCenters { x: TileFloats([0.0; RAYS]), y: TileFloats([0.0; RAYS]) };
    let mut pixel = 0;
    while pixel < RAYS {
        let x = pixel % TILE_SIDE;
        let y = pixel / TILE_SIDE;
        centers.x.0[ray_at(x, y)] = x as f32 + 0.5;
        centers.y.0[ray_at(x, y)] = y as f32 + 0.5;
        pixel += 1;
    }
    centers
};

impl<'a> Pass<'a> {
    pub(super) fn new(space: &'a Space, tlas: &'a Tlas, eye: &Eye, size: Size, aspect: f32) -> Self {
        let top_left = Vec3A::from(eye.ray(Vec2::ZERO, aspect));
        let top_right = Vec3A::from(eye.ray(Vec2::X, aspect));
        let bottom_left = Vec3A::from(eye.ray(Vec2::Y, aspect));
        Self {
            space,
            tlas,
            size,
            eye_position: eye.position.into(),
            top_left,
            column_step: (top_right - top_left) / size.width as f32,
            row_step: (bottom_left - top_left) / size.height as f32,
        }
    }

    /// Traces the rays from the eye through the tile at `corner`, and advances the workspace's points to their hits.
    ///
    /// Returns those hits, and the rays that are inside the picture.
    #[inline(always)]
    pub(super) fn trace_primary_rays<S: Simd>(
        &self,
        simd: S,
        corner: Point,
        workspace: &mut Workspace,
    ) -> (TileHits, RayMask) {
        let mut packet = Packet::<SHARED_ORIGIN> { shared: self.eye_position, ..Packet::default() };
        let mut hits = TileHits::new();
        let mut rays = 0;
        for group in 0..GROUPS {
            let x = PIXEL_CENTERS.x.load(simd, group) + corner.x as f32;
            let y = PIXEL_CENTERS.y.load(simd, group) + corner.y as f32;
            let across = Vec3x16::splat(simd, self.column_step).scale(x);
            let down = Vec3x16::splat(simd, self.row_step).scale(y);
            let directions = across + down + Vec3x16::splat(simd, self.top_left);
            packet.varying.store(group, directions.normalize());

            let is_inside = x.simd_lt(self.size.width as f32) & y.simd_lt(self.size.height as f32);
            let far = is_inside.select(f32x16::splat(simd, MAX_DISTANCE), f32x16::splat(simd, 0.0));
            hits.ends.far.store(group, far);
            rays |= to_rays(is_inside, group);
        }
        let stacks = &mut workspace.stacks;
        self.tlas.trace_packet::<S, SHARED_ORIGIN, CLOSEST_HIT>(simd, &packet, rays, &mut hits, stacks);

        let points = &mut workspace.points;
        points.directions = packet.varying;
        for group in 0..GROUPS {
            points.positions.store(group, Vec3x16::splat(simd, self.eye_position));
        }
        points.advance(simd, &hits);
        (hits, rays)
    }

    /// Returns the subset of `rays` whose hit points no solid hides from `light`.
    ///
    /// Shadow rays go from a bulb to the points, so that they share their origin. For a sun they go from the
    /// points, and share their direction. Either way they keep just clear of the surface, or it would shadow
    /// itself.
    #[inline(always)]
    pub(super) fn trace_shadow_rays<S: Simd>(
        &self,
        simd: S,
        light: &Light,
        rays: RayMask,
        workspace: &mut Workspace,
    ) -> RayMask {
        if rays == 0 || !light.shadows {
            return rays;
        }
        let Workspace { points, stacks, .. } = workspace;
        let min_offset = self.space.shadow_offset.max(0.0);
        let max_distance = match light.source {
            // Each direction is the whole way from the bulb to the point.
            LightSource::Point { .. } => 1.0,
            LightSource::Sun(_) => MAX_DISTANCE,
        };

        let mut varying = TileVectors::default();
        let mut hits = TileHits::new();
        for group in 0..GROUPS {
            let lifted = points.positions.load(simd, group) + points.lifts.load(simd, group);
            let error = points.error_bounds.load(simd, group);
            let normal = points.geometric_normals.load(simd, group);
            // The point also steps back along the ray. Otherwise, in a corner, rounding could leave it behind the other wall.
            let point = lifted - points.directions.load(simd, group).scale((error - min_offset).max(0.0));
            let vectors = match light.source {
                LightSource::Point { position, .. } => {
                    let from_bulb = point - Vec3x16::splat(simd, position.into());
                    let error = from_bulb.l1_norm() * RELATIVE_ERROR + error;
                    from_bulb + normal.scale(error.max(min_offset))
                }
                LightSource::Sun(_) => point + normal.scale(error.max(min_offset)),
            };
            varying.store(group, vectors);

            let is_active = to_lanes(simd, rays, group);
            let far = is_active.select(f32x16::splat(simd, max_distance), f32x16::splat(simd, 0.0));
            hits.ends.far.store(group, far);
        }

        match light.source {
            LightSource::Point { position, .. } => {
                let packet = Packet { shared: position.into(), varying };
                self.tlas.trace_packet::<S, SHARED_ORIGIN, ANY_HIT>(simd, &packet, rays, &mut hits, stacks);
            }
            LightSource::Sun(direction) => {
                let packet = Packet { shared: -Vec3A::from(direction).normalize_or_zero(), varying };
                self.tlas
                    .trace_packet::<S, SHARED_DIRECTION, ANY_HIT>(simd, &packet, rays, &mut hits, stacks);
            }
        }

        let mut lit = 0;
        for group in 0..GROUPS {
            lit |= to_rays(hits.ends.far.load(simd, group).simd_gt(0.0), group);
        }
        lit
    }
}

/// How a light reaches the points of a group, shadows aside.
pub(super) struct IncomingLight<S: Simd> {
    /// Unit vectors towards the light.
    pub(super) directions: Vec3x16<S>,
    /// The fraction of the light's power that arrives.
    pub(super) attenuation: f32x16<S>,
}

impl<S: Simd> IncomingLight<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, light: &Light, points: Vec3x16<S>) -> Self {
        match light.source {
            LightSource::Sun(direction) => Self {
                directions: Vec3x16::splat(simd, -Vec3A::from(direction).normalize_or_zero()),
                attenuation: f32x16::splat(simd, 1.0),
            },
            LightSource::Point { position, radius } => {
                let to_bulb = Vec3x16::splat(simd, position.into()) - points;
                Self {
                    directions: to_bulb.normalize(),
                    attenuation: (to_bulb.dot(to_bulb) + radius * radius).recip(),
                }
            }
        }
    }
}
