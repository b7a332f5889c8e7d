//! Numbers and 3D vectors for many rays or triangles at once, as structures of arrays.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, mask32x16};
use glam::{Mat3A, Vec3A};

use super::tile::{GROUP_SIZE, RAYS};

/// A SIMD vector of floats, of any width.
pub(super) trait Floats<S: Simd>: SimdFloat<S, Element = f32> {}

impl<S: Simd, F: SimdFloat<S, Element = f32>> Floats<S> for F {}

/// A 3D vector, or a colour, in each lane of the SIMD vector `F`.
#[derive(Clone, Copy)]
pub(super) struct WideVec3<F> {
    pub(super) x: F,
    pub(super) y: F,
    pub(super) z: F,
}

/// A 3D vector for each slot of a node or a leaf.
pub(super) type Vec3x8<S> = WideVec3<f32x8<S>>;
/// A 3D vector for each ray of a group.
pub(super) type Vec3x16<S> = WideVec3<f32x16<S>>;

impl<F: Copy> WideVec3<F> {
    /// `value` in every lane.
    #[inline(always)]
    pub(super) fn splat<S: Simd>(simd: S, value: Vec3A) -> Self
    where
        F: Floats<S>,
    {
        Self { x: F::splat(simd, value.x), y: F::splat(simd, value.y), z: F::splat(simd, value.z) }
    }

    /// `value` along every axis.
    #[inline(always)]
    pub(super) fn uniform(value: F) -> Self {
        Self { x: value, y: value, z: value }
    }

    #[inline(always)]
    pub(super) fn to_array(self) -> [F; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub(super) fn dot<S: Simd>(self, other: Self) -> F
    where
        F: Floats<S>,
    {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub(super) fn cross<S: Simd>(self, other: Self) -> Self
    where
        F: Floats<S>,
    {
        Self {
            x: self.y.mul_sub(other.z, self.z * other.y),
            y: self.z.mul_sub(other.x, self.x * other.z),
            z: self.x.mul_sub(other.y, self.y * other.x),
        }
    }

    /// The sum of the components' absolute values, which is cheaper than the length and never less.
    #[inline(always)]
    pub(super) fn l1_norm<S: Simd>(self) -> F
    where
        F: Floats<S>,
    {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    /// The vector at unit length. A zero vector stays zero.
    #[inline(always)]
    pub(super) fn normalize<S: Simd>(self) -> Self
    where
        F: Floats<S>,
    {
        let length = self.dot(self).max(1e-36).sqrt();
        self.scale(length.recip())
    }

    #[inline(always)]
    pub(super) fn scale(self, factor: F) -> Self
    where
        F: Mul<Output = F>,
    {
        self * Self::uniform(factor)
    }

    #[inline(always)]
    pub(super) fn transform<S: Simd>(self, simd: S, matrix: &Mat3A) -> Self
    where
        F: Floats<S>,
    {
        Self {
            x: self.dot(Self::splat(simd, matrix.row(0))),
            y: self.dot(Self::splat(simd, matrix.row(1))),
            z: self.dot(Self::splat(simd, matrix.row(2))),
        }
    }
}

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, x: &[f32; 8], y: &[f32; 8], z: &[f32; 8]) -> Self {
        Self { x: f32x8::from_slice(simd, x), y: f32x8::from_slice(simd, y), z: f32x8::from_slice(simd, z) }
    }

    /// The vector in one lane, for all the rays of a group.
    #[inline(always)]
    pub(super) fn broadcast(&self, simd: S, lane: usize) -> Vec3x16<S> {
        let vector = Vec3A::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane]);
        Vec3x16::splat(simd, vector)
    }
}

impl<S: Simd> Vec3x16<S> {
    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    /// The vector with every lane outside `lanes` set to zero. Multiplying would not do, since the other lanes may hold NaN.
    #[inline(always)]
    pub(super) fn only_in(self, simd: S, lanes: mask32x16<S>) -> Self {
        let zero = f32x16::splat(simd, 0.0);
        Self { x: lanes.select(self.x, zero), y: lanes.select(self.y, zero), z: lanes.select(self.z, zero) }
    }
}

macro_rules! impl_componentwise {
    ($operator:ident, $method:ident) => {
        impl<F: Copy + $operator<Output = F>> $operator for WideVec3<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }
    };
}

impl_componentwise!(Add, add);
impl_componentwise!(Sub, sub);
impl_componentwise!(Mul, mul);

/// A number for each ray of a tile. Index it by ray, or load and store it by group.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct TileFloats(pub(super) [f32; RAYS]);

impl Default for TileFloats {
    fn default() -> Self {
        Self([0.0; RAYS])
    }
}

impl TileFloats {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, group: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0[group * GROUP_SIZE..][..GROUP_SIZE])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, group: usize, values: f32x16<S>) {
        values.store_slice(&mut self.0[group * GROUP_SIZE..][..GROUP_SIZE]);
    }
}

impl Index<usize> for TileFloats {
    type Output = f32;

    #[inline(always)]
    fn index(&self, ray: usize) -> &f32 {
        &self.0[ray % RAYS]
    }
}

impl IndexMut<usize> for TileFloats {
    #[inline(always)]
    fn index_mut(&mut self, ray: usize) -> &mut f32 {
        &mut self.0[ray % RAYS]
    }
}

/// A point, a direction or a colour for each ray of a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct TileVectors {
    x: TileFloats,
    y: TileFloats,
    z: TileFloats,
}

impl TileVectors {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, group: usize) -> Vec3x16<S> {
        WideVec3 { x: self.x.load(simd, group), y: self.y.load(simd, group), z: self.z.load(simd, group) }
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, group: usize, vectors: Vec3x16<S>) {
        self.x.store(group, vectors.x);
        self.y.store(group, vectors.y);
        self.z.store(group, vectors.z);
    }

    #[inline(always)]
    pub(super) fn get(&self, ray: usize) -> Vec3A {
        Vec3A::new(self.x[ray], self.y[ray], self.z[ray])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, ray: usize, vector: Vec3A) {
        self.x[ray] = vector.x;
        self.y[ray] = vector.y;
        self.z[ray] = vector.z;
    }
}
