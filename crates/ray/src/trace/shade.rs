//! From a tile of rays to light.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use glam::{Vec2, Vec3A, vec2};
use runegrid_core::{Pixel, Point, Size};

use super::Sample;
use super::lanes::*;
use super::packet::Packet;
use super::single::Ray;
use super::stage::{ENDLESS, Hits, NOTHING, Stacks, Stage};
use crate::eye::Eye;
use crate::linear;
use crate::space::{Light, Source, Space};

/// A shadow ray stays this far off its surface, as a share of the size of the numbers that placed it.
const ROUNDING: f32 = 12.0 * f32::EPSILON;
/// A reflection that gives less than this share of a pixel is not followed.
const FAINTEST: f32 = 0.01;

/// One picture that is being traced.
pub(super) struct Shot<'a> {
    space: &'a Space,
    stage: &'a Stage,
    size: Size,
    eye: Vec3A,
    /// The ray through the top-left corner, and the steps to the next column and row.
    rays: [Vec3A; 3],
}

/// Where the rays of a tile have landed.
#[derive(Default)]
struct Landing {
    /// The rays that hit something.
    rays: u64,
    points: Columns,
    /// Of unit length, as are the normals, which face against them.
    directions: Columns,
    flat_normals: Columns,
    normals: Columns,
    lifts: Columns,
    /// How far rounding may have put the points off their surfaces.
    doubts: Column,
}

#[derive(Default)]
struct Finishes {
    colors: Columns,
    glows: Columns,
    highlights: Column,
    shininess: Column,
    mirrors: Column,
}

#[derive(Default)]
pub(super) struct Workspace {
    stacks: Stacks,
    landing: Landing,
    finishes: Finishes,
}

const PLACES: [Column; 2] = {
    let (mut places, mut ray) = ([Column([0.0; RAYS]); 2], 0);
    while ray < RAYS {
        (places[0].0[ray], places[1].0[ray]) = (place_of(ray).0 as f32 + 0.5, place_of(ray).1 as f32 + 0.5);
        ray += 1;
    }
    places
};

impl<'a> Shot<'a> {
    pub(super) fn new(space: &'a Space, stage: &'a Stage, eye: &Eye, size: Size, aspect: f32) -> Self {
        let [corner, right, bottom] =
            [Vec2::ZERO, Vec2::X, vec2(0.0, 1.0)].map(|place| Vec3A::from(eye.ray(place, aspect)));
        let rays = [corner, (right - corner) / size.width as f32, (bottom - corner) / size.height as f32];
        Self { space, stage, size, eye: eye.position.into(), rays }
    }

    /// Traces the rays from the eye through the tile at `corner`.
    #[inline(always)]
    fn look<S: Simd>(&self, simd: S, corner: Point, work: &mut Workspace) -> (Hits, u64) {
        let (mut packet, mut far, mut rays) =
            (Packet::<false> { shared: self.eye, ..Packet::default() }, Column::default(), 0);
        for group in 0..GROUPS {
            let (x, y) =
                (PLACES[0].get(simd, group) + corner.x as f32, PLACES[1].get(simd, group) + corner.y as f32);
            let across =
                Triple::splat(simd, self.rays[1]).times(x) + Triple::splat(simd, self.rays[2]).times(y);
            packet.varying.set(group, (across + Triple::splat(simd, self.rays[0])).unit());
            let inside = x.simd_lt(self.size.width as f32) & y.simd_lt(self.size.height as f32);
            far.set(group, inside.select(Group::splat(simd, ENDLESS), Group::splat(simd, 0.0)));
            rays |= inside.to_bitmask() << (GROUP * group);
        }
        let mut hits = Hits::new(far);
        self.stage.trace::<S, false, false>(simd, (&packet, rays), &mut hits, &mut work.stacks);
        work.landing.directions = packet.varying;
        for group in 0..GROUPS {
            work.landing.points.set(group, Triple::splat(simd, self.eye));
        }
        work.landing.arrive(simd, &hits);
        (hits, rays)
    }

    /// Which of `rays` no solid keeps from `light`.
    #[inline(always)]
    fn unshadowed<S: Simd>(
        &self,
        simd: S,
        light: &Light,
        rays: u64,
        Workspace { landing, stacks, .. }: &mut Workspace,
    ) -> u64 {
        if rays == 0 || !light.shadows {
            return rays;
        }
        let offset = self.space.shadow_offset.max(0.0);
        let (mut varying, mut hits) = (Columns::default(), Hits::new(Column::default()));
        for group in 0..GROUPS {
            let (point, doubt) = (
                landing.points.get(simd, group) + landing.lifts.get(simd, group),
                landing.doubts.get(simd, group),
            );
            let normal = landing.flat_normals.get(simd, group);
            // Back along the ray too, or in a corner rounding could leave the point behind the other wall.
            let start = point - landing.directions.get(simd, group).times((doubt - offset).max(0.0));
            let (vector, far) = match light.source {
                // From the light, so that they share an origin.
                Source::Point { position, .. } => {
                    let way = start - Triple::splat(simd, position.into());
                    (way + normal.times((way.size() * ROUNDING + doubt).max(offset)), 1.0)
                }
                Source::Sun(_) => (start + normal.times(doubt.max(offset)), ENDLESS),
            };
            varying.set(group, vector);
            let on = mask32x16::from_bitmask(simd, of_group(rays, group));
            hits.reach.far.set(group, on.select(Group::splat(simd, far), Group::splat(simd, 0.0)));
        }
        match light.source {
            Source::Point { position, .. } => {
                self.stage.trace::<S, false, true>(
                    simd,
                    (&Packet { shared: position.into(), varying }, rays),
                    &mut hits,
                    stacks,
                );
            }
            Source::Sun(direction) => {
                let shared = -Vec3A::from(direction).normalize_or_zero();
                self.stage.trace::<S, true, true>(
                    simd,
                    (&Packet { shared, varying }, rays),
                    &mut hits,
                    stacks,
                );
            }
        }
        let mut lit = 0;
        for group in 0..GROUPS {
            lit |= hits.reach.far.get(simd, group).simd_gt(0.0).to_bitmask() << (GROUP * group);
        }
        lit
    }

    #[inline(always)]
    pub(super) fn survey<S: Simd>(
        &self,
        simd: S,
        corner: Point,
        work: &mut Workspace,
        samples: &mut [Sample; RAYS],
    ) {
        let (hits, _) = self.look(simd, corner, work);
        *samples = [Sample::EMPTY; RAYS];
        let landing = &mut work.landing;
        if landing.rays == 0 {
            return;
        }
        for ray in each(landing.rays).map(|ray| ray % RAYS) {
            let instance = &self.stage.instances[hits.instances[ray] as usize];
            landing
                .flat_normals
                .set_one(ray, instance.flat_normal(hits.reach.triangles[ray], landing.points.one(ray)));
            landing.doubts.0[ray] = instance.magnitude;
            (samples[ray].solid, samples[ray].distance) = (instance.solid as u32, hits.reach.far.0[ray]);
        }
        (landing.normals, landing.lifts) = (landing.flat_normals, Columns::default());
        landing.settle(simd, &hits);
        for light in &self.space.lights {
            let mut facing = 0;
            for group in 0..GROUPS {
                let (way, _) = towards(simd, light, work.landing.points.get(simd, group));
                facing |= way.dot(work.landing.normals.get(simd, group)).simd_gt(0.0).to_bitmask()
                    << (GROUP * group);
            }
            facing &= work.landing.rays;
            let lit = self.unshadowed(simd, light, facing, work);
            for (ray, sample) in samples.iter_mut().enumerate() {
                sample.faces_light |= facing >> ray & 1 != 0;
                sample.is_lit |= lit >> ray & 1 != 0;
            }
        }
    }

    #[inline(always)]
    pub(super) fn render<S: Simd>(
        &self,
        simd: S,
        corner: Point,
        work: &mut Workspace,
        pixels: &mut [Pixel; RAYS],
    ) {
        let (mut hits, mut rays) = self.look(simd, corner, work);
        // What has been gathered, how much of that is opaque, what share is yet to come, and how far each ray has gone.
        let (mut total, mut opacity) = (Columns::default(), Column::default());
        let (mut shares, mut travelled) = (Column([1.0; RAYS]), Column::default());
        for bounce in 0..=self.space.reflections {
            self.describe(simd, &hits, &mut travelled, work);
            let (light, mut reflected) = (self.light(simd, work), 0);
            for group in 0..GROUPS {
                let zero = Group::splat(simd, 0.0);
                let hit = mask32x16::from_bitmask(simd, of_group(work.landing.rays, group));
                let share = mask32x16::from_bitmask(simd, of_group(rays, group))
                    .select(shares.get(simd, group), zero);
                let haze = hits.reach.far.get(simd, group) / self.space.haze;
                let clear = hit.select(share / haze.mul_add(haze, 1.0), zero);
                let mirror = if bounce < self.space.reflections {
                    hit.select(work.finishes.mirrors.get(simd, group), zero)
                } else {
                    zero
                };
                let (sky, sky_opacity) = self.sky(simd, work.landing.directions.get(simd, group).0[1]);
                let [red, green, blue] = light.get(simd, group).times(clear).0;
                let own = Triple([hit.select(red, zero), hit.select(green, zero), hit.select(blue, zero)]);
                total.set(group, total.get(simd, group) + own + sky.times((share - clear) * sky_opacity));
                if bounce == 0 {
                    opacity.set(group, clear + (share - clear) * sky_opacity);
                }
                shares.set(group, clear * mirror);
                reflected |= (clear * mirror).simd_gt(FAINTEST).to_bitmask() << (GROUP * group);
            }
            rays = reflected;
            if rays == 0 {
                break;
            }
            hits = self.reflect(simd, rays, work);
        }
        for (group, pixels) in pixels.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let opacity = opacity.get(simd, group);
            let [red, green, blue] = total.get(simd, group).times(opacity.max(1e-6).recip()).0;
            let packed =
                byte(shown(red)) | byte(shown(green)) << 8 | byte(shown(blue)) << 16 | byte(opacity) << 24;
            *pixels = packed.to_array().map(u32::to_le_bytes);
        }
    }

    /// Looks up what each ray has hit.
    #[inline(always)]
    fn describe<S: Simd>(
        &self,
        simd: S,
        hits: &Hits,
        travelled: &mut Column,
        Workspace { landing, finishes, .. }: &mut Workspace,
    ) {
        let spread = self.rays[2].length();
        for ray in each(landing.rays).map(|ray| ray % RAYS) {
            travelled.0[ray] += hits.reach.far.0[ray];
            let (instance, triangle) =
                (&self.stage.instances[hits.instances[ray] as usize], hits.reach.triangles[ray]);
            let spot = self.stage.spot(
                instance,
                triangle,
                landing.points.one(ray),
                landing.directions.one(ray),
                travelled.0[ray] * spread,
            );
            landing.flat_normals.set_one(ray, spot.flat_normal);
            landing.normals.set_one(ray, spot.normal);
            landing.lifts.set_one(ray, spot.lift);
            landing.doubts.0[ray] = instance.magnitude;
            let mirror = if self.space.reflections > 0 { spot.finish.mirror } else { 0.0 };
            finishes.colors.set_one(ray, spot.color * (1.0 - mirror));
            finishes.glows.set_one(ray, spot.finish.glow);
            (finishes.highlights.0[ray], finishes.shininess.0[ray]) =
                (spot.finish.highlight, spot.finish.shininess);
            finishes.mirrors.0[ray] = mirror;
        }
        landing.settle(simd, hits);
    }

    /// The light that leaves each landing towards its ray, reflections aside.
    #[inline(always)]
    fn light<S: Simd>(&self, simd: S, work: &mut Workspace) -> Columns {
        let (mut total, mut gift) = (Columns::default(), Columns::default());
        if work.landing.rays == 0 {
            return total;
        }
        let ambient = Triple::splat(simd, linear::of_color(self.space.ambient));
        for group in 0..GROUPS {
            let openness = work.landing.normals.get(simd, group).0[1].mul_add(0.25, 0.75);
            total.set(
                group,
                work.finishes.glows.get(simd, group)
                    + work.finishes.colors.get(simd, group) * ambient.times(openness),
            );
        }
        for light in &self.space.lights {
            let (Workspace { landing, finishes, .. }, mut facing) = (&*work, 0);
            let color = Triple::splat(simd, linear::of_color(light.color) * light.power);
            for group in 0..GROUPS {
                let ((way, strength), normal) =
                    (towards(simd, light, landing.points.get(simd, group)), landing.normals.get(simd, group));
                let slope = way.dot(normal);
                facing |= (slope * strength * light.power).simd_gt(1e-4).to_bitmask() << (GROUP * group);
                // (1 - n x / 8)^8 is close to (1 - x)^n, and needs no logarithm.
                let off_center = -((way - landing.directions.get(simd, group)).unit().dot(normal) - 1.0);
                let mut highlight =
                    off_center.mul_add(finishes.shininess.get(simd, group) * -0.125, 1.0).max(0.0);
                for _ in 0..3 {
                    highlight *= highlight;
                }
                let reflected = finishes.colors.get(simd, group)
                    + Triple([highlight * finishes.highlights.get(simd, group); 3]);
                gift.set(group, (reflected * color).times(slope * strength));
            }
            let lit = self.unshadowed(simd, light, facing & work.landing.rays, work);
            for group in 0..GROUPS {
                let (on, zero) =
                    (mask32x16::from_bitmask(simd, of_group(lit, group)), Group::splat(simd, 0.0));
                let [red, green, blue] = gift.get(simd, group).0;
                total.set(
                    group,
                    total.get(simd, group)
                        + Triple([on.select(red, zero), on.select(green, zero), on.select(blue, zero)]),
                );
            }
        }
        total
    }

    /// The sky's light and opacity for rays that rise by `rise`.
    #[inline(always)]
    fn sky<S: Simd>(&self, simd: S, rise: Group<S>) -> (Triple<Group<S>>, Group<S>) {
        let ([horizon, zenith], height) =
            ([self.space.horizon, self.space.zenith].map(|color| color.to_rgba()), rise.max(0.0));
        // Most of the change is low down, as in a real sky.
        let height = (height * 7.0) / height.mul_add(6.0, 1.0);
        let (low, high) = (linear::of_pixel(horizon), linear::of_pixel(zenith));
        let opacity = height
            .mul_add((f32::from(zenith[3]) - f32::from(horizon[3])) / 255.0, f32::from(horizon[3]) / 255.0);
        (Triple::splat(simd, low) + Triple::splat(simd, high - low).times(height), opacity)
    }

    /// Sends `rays` on from the mirrors that they have hit. They no longer go together, so each is traced alone.
    #[inline(always)]
    fn reflect<S: Simd>(
        &self,
        simd: S,
        rays: u64,
        Workspace { landing, stacks, .. }: &mut Workspace,
    ) -> Hits {
        let mut hits = Hits::new(Column::default());
        for ray in each(rays).map(|ray| ray % RAYS) {
            let (flat_normal, mut direction) = (landing.flat_normals.one(ray), landing.directions.one(ray));
            let origin = landing.points.one(ray) + (flat_normal - direction) * landing.doubts.0[ray];
            direction = direction.reflect(landing.normals.one(ray));
            // A smooth normal can send the ray into its own triangle.
            direction -= flat_normal * (2.0 * direction.dot(flat_normal)).min(0.0);
            landing.points.set_one(ray, origin);
            landing.directions.set_one(ray, direction);
            (hits.instances[ray], hits.reach.triangles[ray], hits.reach.far.0[ray]) =
                self.stage.cast(simd, Ray { origin, direction }, stacks);
        }
        landing.arrive(simd, &hits);
        hits
    }
}

impl Landing {
    /// Moves the points from the rays' origins to their hits.
    #[inline(always)]
    fn arrive<S: Simd>(&mut self, simd: S, hits: &Hits) {
        self.rays = 0;
        for group in 0..GROUPS {
            let missed = u32x16::from_slice(simd, &hits.instances[group * GROUP..][..GROUP]).simd_eq(NOTHING);
            let distance = missed.select(Group::splat(simd, 0.0), hits.reach.far.get(simd, group));
            self.points
                .set(group, self.points.get(simd, group) + self.directions.get(simd, group).times(distance));
            self.rays |= (!missed).to_bitmask() << (GROUP * group);
        }
    }

    /// Tidies the normals, and turns the instances' magnitudes into doubts.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, hits: &Hits) {
        for group in 0..GROUPS {
            let (flat, normal, one) = (
                self.flat_normals.get(simd, group).unit(),
                self.normals.get(simd, group).unit(),
                Group::splat(simd, 1.0),
            );
            let flat = flat.times(one.copysign(-flat.dot(self.directions.get(simd, group))));
            self.flat_normals.set(group, flat);
            self.normals.set(group, normal.times(one.copysign(normal.dot(flat))));
            let magnitude = self.doubts.get(simd, group)
                + self.points.get(simd, group).size()
                + hits.reach.far.get(simd, group);
            let hit = mask32x16::from_bitmask(simd, of_group(self.rays, group));
            self.doubts.set(group, hit.select(magnitude * ROUNDING, one));
        }
    }
}

/// The way from `points` to `light`, and the share of its power that gets there.
#[inline(always)]
fn towards<S: Simd>(simd: S, light: &Light, points: Triple<Group<S>>) -> (Triple<Group<S>>, Group<S>) {
    match light.source {
        Source::Sun(direction) => {
            (Triple::splat(simd, -Vec3A::from(direction).normalize_or_zero()), Group::splat(simd, 1.0))
        }
        Source::Point { position, radius } => {
            let way = Triple::splat(simd, position.into()) - points;
            (way.unit(), (way.dot(way) + radius * radius).recip())
        }
    }
}

/// An amount of light as sRGB, to within a quarter of a level.
#[inline(always)]
fn shown<S: Simd>(light: Group<S>) -> Group<S> {
    let light = light.max(0.0).min(1.0);
    let (half, quarter) = (light.sqrt(), light.sqrt().sqrt());
    let curve =
        half * 0.662_002_7 + quarter * 0.684_122_1 - quarter.sqrt() * 0.323_583_6 - light * 0.022_541_147;
    light.simd_lt(0.003_130_8).select(light * 12.92, curve)
}

#[inline(always)]
fn byte<S: Simd>(share: Group<S>) -> u32x16<S> {
    share.mul_add(255.0, 0.5).to_int::<u32x16<S>>() & 255
}
