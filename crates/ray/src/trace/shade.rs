//! Shading: turning the rays of a tile into its pixels.
//!
//! A surface has ambient light, and from each light that reaches it a diffuse (Lambert) and a specular (Blinn-Phong)
//! part. A mirror reflects its ray, and the light that the reflection finds is added in the next bounce. All of this is
//! in linear light.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use runegrid_core::{Pixel, Point};

use super::hit_points::HitPoints;
use super::pass::{HitMaterials, IncomingLight, Pass, Workspace};
use super::single::Ray;
use super::surface::{Incidence, SurfacePoint};
use super::tile::{GROUP_SIZE, GROUPS, RAYS, RayMask, rays_in, to_lanes, to_rays};
use super::tlas::TileHits;
use super::wide::{TileFloats, TileVectors, Vec3x16, WideVec3};
use crate::linear;

/// A reflection that contributes less than this fraction of its pixel is not followed.
const MIN_THROUGHPUT: f32 = 0.01;
/// A point that gets less than this from a light is not worth a shadow ray.
const MIN_LIGHT: f32 = 1e-4;

/// What the path of each ray has gathered over its bounces so far.
struct Paths {
    /// The light so far, premultiplied by `opacity`.
    light: TileVectors,
    /// The pixel's opacity, which is less than 1 where a transparent sky shows.
    opacity: TileFloats,
    /// The fraction of its pixel that the next bounce contributes.
    throughput: TileFloats,
    /// How far the ray has gone from the eye.
    length: TileFloats,
}

/// What the rays of a group see of the sky.
struct Sky<S: Simd> {
    light: Vec3x16<S>,
    opacity: f32x16<S>,
}

impl Pass<'_> {
    /// Fills `pixels` for the tile whose top-left pixel is `corner`.
    #[inline(always)]
    pub(super) fn render_tile<S: Simd>(
        &self,
        simd: S,
        corner: Point,
        workspace: &mut Workspace,
        pixels: &mut [Pixel; RAYS],
    ) {
        let (mut hits, mut rays) = self.trace_primary_rays(simd, corner, workspace);
        let mut paths = Paths {
            light: TileVectors::default(),
            opacity: TileFloats::default(),
            throughput: TileFloats([1.0; RAYS]),
            length: TileFloats::default(),
        };
        for index in 0..=self.space.reflections {
            self.look_up_surfaces(simd, &hits, &mut paths.length, workspace);
            let direct_light = self.direct_light(simd, workspace);
            let bounce = Bounce { index, rays, hits: &hits, direct_light: &direct_light };
            rays = self.gather(simd, &bounce, workspace, &mut paths);
            if rays == 0 {
                break;
            }
            hits = self.trace_reflections(simd, rays, workspace);
        }
        paths.write_pixels(simd, pixels);
    }

    /// Fills in the normals and the material of each hit point, and adds the distances of `hits` to `path_lengths`.
    #[inline(always)]
    fn look_up_surfaces<S: Simd>(
        &self,
        simd: S,
        hits: &TileHits,
        path_lengths: &mut TileFloats,
        workspace: &mut Workspace,
    ) {
        let Workspace { points, materials, .. } = workspace;
        let pixel_angle = self.row_step.length();
        for ray in rays_in(points.rays) {
            let hit = hits.get(ray);
            path_lengths[ray] += hit.distance;
            let instance = &self.tlas.instances[hit.instance as usize];
            let incidence = Incidence {
                point: points.positions.get(ray),
                direction: points.directions.get(ray),
                footprint: path_lengths[ray] * pixel_angle,
                triangle: hit.triangle,
            };
            let surface = SurfacePoint::new(instance, &self.tlas.materials, incidence);

            points.geometric_normals.set(ray, surface.geometric_normal);
            points.shading_normals.set(ray, surface.shading_normal);
            points.lifts.set(ray, surface.lift);
            points.error_bounds[ray] = instance.magnitude;

            let mirror = if self.space.reflections > 0 { surface.material.mirror } else { 0.0 };
            materials.colors.set(ray, surface.color * (1.0 - mirror));
            materials.glows.set(ray, surface.material.glow);
            materials.highlights[ray] = surface.material.highlight;
            materials.shininess[ray] = surface.material.shininess;
            materials.mirrors[ray] = mirror;
        }
        points.finish(simd, hits);
    }

    /// The light that leaves each hit point back along its ray, reflections aside.
    #[inline(always)]
    fn direct_light<S: Simd>(&self, simd: S, workspace: &mut Workspace) -> TileVectors {
        let mut total = TileVectors::default();
        let mut if_unshadowed = TileVectors::default();
        if workspace.points.rays == 0 {
            return total;
        }

        let ambient = Vec3x16::splat(simd, linear::from_color(self.space.ambient));
        for group in 0..GROUPS {
            let Workspace { points, materials, .. } = &*workspace;
            // From 1 for a surface that faces up, to a half for one that faces down.
            let exposure = points.shading_normals.load(simd, group).y.mul_add(0.25, 0.75);
            let reflected = materials.colors.load(simd, group) * ambient.scale(exposure);
            total.store(group, materials.glows.load(simd, group) + reflected);
        }

        for light in &self.space.lights {
            let Workspace { points, materials, .. } = &*workspace;
            let light_color = Vec3x16::splat(simd, linear::from_color(light.color) * light.power);
            let mut facing = 0;
            for group in 0..GROUPS {
                let incoming = IncomingLight::new(simd, light, points.positions.load(simd, group));
                let cosine = incoming.directions.dot(points.shading_normals.load(simd, group));
                let irradiance = cosine * incoming.attenuation;
                facing |= to_rays((irradiance * light.power).simd_gt(MIN_LIGHT), group);

                let specular = specular(simd, incoming.directions, points, materials, group);
                let reflectance = materials.colors.load(simd, group) + WideVec3::uniform(specular);
                if_unshadowed.store(group, (reflectance * light_color).scale(irradiance));
            }
            facing &= points.rays;

            let lit = self.trace_shadow_rays(simd, light, facing, workspace);
            for group in 0..GROUPS {
                let added = if_unshadowed.load(simd, group).only_in(simd, to_lanes(simd, lit, group));
                total.store(group, total.load(simd, group) + added);
            }
        }
        total
    }

    /// Adds what the rays of `bounce` have found to `paths`, and returns the rays that a mirror reflects.
    ///
    /// A ray's throughput is shared between the surface that it has hit and the sky. The sky gets all of it
    /// for a miss, and otherwise what the haze takes.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, bounce: &Bounce, workspace: &Workspace, paths: &mut Paths) -> RayMask {
        let Workspace { points, materials, .. } = workspace;
        let zero = f32x16::splat(simd, 0.0);
        let mut reflected = 0;
        for group in 0..GROUPS {
            let is_hit = to_lanes(simd, points.rays, group);
            let is_active = to_lanes(simd, bounce.rays, group);
            let throughput = is_active.select(paths.throughput.load(simd, group), zero);
            let haze = bounce.hits.ends.far.load(simd, group) / self.space.haze;
            let surface_weight = is_hit.select(throughput / haze.mul_add(haze, 1.0), zero);

            let sky = self.sky(simd, points.directions.load(simd, group).y);
            let sky_weight = (throughput - surface_weight) * sky.opacity;
            let from_surface =
                bounce.direct_light.load(simd, group).scale(surface_weight).only_in(simd, is_hit);
            paths
                .light
                .store(group, paths.light.load(simd, group) + from_surface + sky.light.scale(sky_weight));
            if bounce.index == 0 {
                paths.opacity.store(group, surface_weight + sky_weight);
            }

            let may_reflect = bounce.index < self.space.reflections;
            let mirror =
                if may_reflect { is_hit.select(materials.mirrors.load(simd, group), zero) } else { zero };
            let next_throughput = surface_weight * mirror;
            paths.throughput.store(group, next_throughput);
            reflected |= to_rays(next_throughput.simd_gt(MIN_THROUGHPUT), group);
        }
        reflected
    }

    /// The sky for rays whose unit directions have a y of `rise`.
    #[inline(always)]
    fn sky<S: Simd>(&self, simd: S, rise: f32x16<S>) -> Sky<S> {
        let horizon = self.space.horizon.to_rgba();
        let zenith = self.space.zenith.to_rgba();
        let rise = rise.max(0.0);
        // The blend runs from 0 at the horizon to 1 at the zenith. Most of the change is low down, as in a real sky.
        let blend = (rise * 7.0) / rise.mul_add(6.0, 1.0);

        let low = linear::from_pixel(horizon);
        let high = linear::from_pixel(zenith);
        let low_alpha = f32::from(horizon[3]);
        let high_alpha = f32::from(zenith[3]);
        Sky {
            light: Vec3x16::splat(simd, low) + Vec3x16::splat(simd, high - low).scale(blend),
            opacity: blend.mul_add((high_alpha - low_alpha) / 255.0, low_alpha / 255.0),
        }
    }

    /// Reflects `rays` off the mirrors that they have hit, and advances the workspace's points to their next hits.
    ///
    /// Reflected rays share neither an origin nor a direction, so each is traced alone.
    #[inline(always)]
    fn trace_reflections<S: Simd>(&self, simd: S, rays: RayMask, workspace: &mut Workspace) -> TileHits {
        let Workspace { points, stacks, .. } = workspace;
        let mut hits = TileHits::new();
        for ray in rays_in(rays) {
            let geometric_normal = points.geometric_normals.get(ray);
            let incoming = points.directions.get(ray);
            // The reflection starts a little off the surface and back along the ray, clear of rounding errors.
            let origin = points.positions.get(ray) + (geometric_normal - incoming) * points.error_bounds[ray];
            let mut direction = incoming.reflect(points.shading_normals.get(ray));
            // A smooth normal can send the ray into its own triangle, and then it is reflected off that too.
            direction -= geometric_normal * (2.0 * direction.dot(geometric_normal)).min(0.0);

            points.positions.set(ray, origin);
            points.directions.set(ray, direction);
            hits.set(ray, self.tlas.trace_ray(simd, Ray { origin, direction }, stacks));
        }
        points.advance(simd, &hits);
        hits
    }
}

/// One leg of the paths of a tile.
struct Bounce<'a> {
    /// The number of reflections so far, which is 0 for the rays from the eye.
    index: u8,
    /// The rays that were traced.
    rays: RayMask,
    hits: &'a TileHits,
    direct_light: &'a TileVectors,
}

impl Paths {
    #[inline(always)]
    fn write_pixels<S: Simd>(&self, simd: S, pixels: &mut [Pixel; RAYS]) {
        let (groups, _) = pixels.as_chunks_mut::<GROUP_SIZE>();
        for (group, pixels) in groups.iter_mut().enumerate() {
            let opacity = self.opacity.load(simd, group);
            let light = self.light.load(simd, group).scale(opacity.max(1e-6).recip());
            let red = to_byte(encode_srgb(light.x));
            let green = to_byte(encode_srgb(light.y));
            let blue = to_byte(encode_srgb(light.z));
            let packed = red | (green << 8) | (blue << 16) | (to_byte(opacity) << 24);
            *pixels = packed.to_array().map(u32::to_le_bytes);
        }
    }
}

/// The Blinn-Phong highlight of a light in the direction `to_light`, at the points of `group`.
#[inline(always)]
fn specular<S: Simd>(
    simd: S,
    to_light: Vec3x16<S>,
    points: &HitPoints,
    materials: &HitMaterials,
    group: usize,
) -> f32x16<S> {
    let halfway = (to_light - points.directions.load(simd, group)).normalize();
    let cosine = halfway.dot(points.shading_normals.load(simd, group));

    // The highlight is cosine^shininess, or (1 - x)^n. That is close to (1 - n x / 8)^8, which needs no logarithm.
    let x = -(cosine - 1.0);
    let mut power = x.mul_add(materials.shininess.load(simd, group) * -0.125, 1.0).max(0.0);
    for _ in 0..3 {
        power *= power;
    }
    power * materials.highlights.load(simd, group)
}

/// Linear light as sRGB, to within a quarter of a level. A sum of roots stands in for the standard's power of
/// 1 / 2.4.
#[inline(always)]
fn encode_srgb<S: Simd>(light: f32x16<S>) -> f32x16<S> {
    let light = light.max(0.0).min(1.0);
    let square_root = light.sqrt();
    let fourth_root = square_root.sqrt();
    let eighth_root = fourth_root.sqrt();
    let curve = square_root * 0.662_002_7 + fourth_root * 0.684_122_1
        - eighth_root * 0.323_583_6
        - light * 0.022_541_147;
    light.simd_lt(0.003_130_8).select(light * 12.92, curve)
}

/// Scales a fraction from 0 to 1 to the nearest whole number from 0 to 255.
#[inline(always)]
fn to_byte<S: Simd>(fraction: f32x16<S>) -> u32x16<S> {
    fraction.mul_add(255.0, 0.5).to_int::<u32x16<S>>() & 255
}
