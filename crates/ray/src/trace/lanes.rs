//! Vectors of vectors: one number, or one point, for each of several rays or triangles.
//!
//! All of this must be inlined into the function that was compiled for the processor's instruction set.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use glam::{Mat3A, Vec3A};

/// A tile is 8x8 rays, in four groups of 4x4.
pub(super) const GROUPS: usize = 4;
pub(super) const GROUP: usize = 16;
pub(super) const RAYS: usize = GROUPS * GROUP;
pub(super) const TILE_SIDE: i32 = 8;

/// The column and row in its tile of a ray.
pub(super) const fn place_of(ray: usize) -> (usize, usize) {
    (ray >> 2 & 4 | ray & 3, ray >> 3 & 4 | ray >> 2 & 3)
}

/// The ray at a column and row of a tile.
pub(super) const fn ray_at(x: usize, y: usize) -> usize {
    (y & 4) << 3 | (x & 4) << 2 | (y & 3) << 2 | x & 3
}

/// The index of each bit that is set.
#[inline(always)]
pub(super) fn each(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            index
        },
    )
}

/// The bits of one group, out of those of a tile.
#[inline(always)]
pub(super) fn of_group(rays: u64, group: usize) -> u64 {
    rays >> (GROUP * group) & 0xffff
}

pub(super) type Group<S> = f32x16<S>;
pub(super) type Eight<S> = f32x8<S>;

/// Floats, of any width.
pub(super) trait Floats<S: Simd>: SimdFloat<S, Element = f32> {}

impl<S: Simd, F: SimdFloat<S, Element = f32>> Floats<S> for F {}

/// A number for each ray of a tile.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Column(pub(super) [f32; RAYS]);

impl Default for Column {
    fn default() -> Self {
        Self([0.0; RAYS])
    }
}

impl Column {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, group: usize) -> Group<S> {
        Group::from_slice(simd, &self.0[group * GROUP..][..GROUP])
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, group: usize, values: Group<S>) {
        values.store_slice(&mut self.0[group * GROUP..][..GROUP]);
    }
}

/// A point, a direction or an amount of light for each ray of a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns([Column; 3]);

impl Columns {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, group: usize) -> Triple<Group<S>> {
        Triple([self.0[0].get(simd, group), self.0[1].get(simd, group), self.0[2].get(simd, group)])
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, group: usize, Triple([x, y, z]): Triple<Group<S>>) {
        self.0[0].set(group, x);
        self.0[1].set(group, y);
        self.0[2].set(group, z);
    }

    #[inline(always)]
    pub(super) fn one(&self, ray: usize) -> Vec3A {
        Vec3A::new(self.0[0].0[ray % RAYS], self.0[1].0[ray % RAYS], self.0[2].0[ray % RAYS])
    }

    #[inline(always)]
    pub(super) fn set_one(&mut self, ray: usize, value: Vec3A) {
        [self.0[0].0[ray % RAYS], self.0[1].0[ray % RAYS], self.0[2].0[ray % RAYS]] = value.to_array();
    }
}

/// x, y and z.
#[derive(Clone, Copy)]
pub(super) struct Triple<F>(pub(super) [F; 3]);

impl<F: Copy> Triple<F> {
    #[inline(always)]
    pub(super) fn splat<S: Simd>(simd: S, value: Vec3A) -> Self
    where
        F: Floats<S>,
    {
        Self([F::splat(simd, value.x), F::splat(simd, value.y), F::splat(simd, value.z)])
    }

    #[inline(always)]
    pub(super) fn dot<S: Simd>(self, other: Self) -> F
    where
        F: Floats<S>,
    {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        x.mul_add(u, y.mul_add(v, z * w))
    }

    #[inline(always)]
    pub(super) fn cross<S: Simd>(self, other: Self) -> Self
    where
        F: Floats<S>,
    {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y.mul_sub(w, z * v), z.mul_sub(u, x * w), x.mul_sub(v, y * u)])
    }

    /// The sum of its parts' sizes, which is never less than its length.
    #[inline(always)]
    pub(super) fn size<S: Simd>(self) -> F
    where
        F: Floats<S>,
    {
        self.0[0].abs() + self.0[1].abs() + self.0[2].abs()
    }

    #[inline(always)]
    pub(super) fn unit<S: Simd>(self) -> Self
    where
        F: Floats<S>,
    {
        self.times(self.dot(self).max(1e-36).sqrt().recip())
    }

    #[inline(always)]
    pub(super) fn times(self, factor: F) -> Self
    where
        F: Mul<Output = F>,
    {
        self * Self([factor; 3])
    }

    #[inline(always)]
    pub(super) fn transformed<S: Simd>(self, simd: S, matrix: &Mat3A) -> Self
    where
        F: Floats<S>,
    {
        Self([
            self.dot(Self::splat(simd, matrix.row(0))),
            self.dot(Self::splat(simd, matrix.row(1))),
            self.dot(Self::splat(simd, matrix.row(2))),
        ])
    }
}

macro_rules! part_by_part {
    ($($operation:ident $method:ident),*) => {$(
        impl<F: Copy + $operation<Output = F>> $operation for Triple<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1]), self.0[2].$method(other.0[2])])
            }
        }
    )*};
}

part_by_part!(Add add, Sub sub, Mul mul);
