//! Axis-aligned bounding boxes.

use glam::{Vec3A, Vec3Swizzles, Vec4};

/// A bit that is set in each stored id, so that the id is not a denormal float, which would be slow to compute with.
const ID_MARK: u32 = 1 << 30;

/// An axis-aligned bounding box. The box of a triangle or a solid also carries its id, in the spare lane of `min`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub(super) min: Vec4,
    pub(super) max: Vec4,
}

impl Aabb {
    pub(super) const EMPTY: Self = Self { min: Vec4::INFINITY, max: Vec4::NEG_INFINITY };

    pub(crate) fn with_id(id: usize, min: Vec3A, max: Vec3A) -> Self {
        Self { min: min.extend(f32::from_bits(id as u32 | ID_MARK)), max: max.extend(0.0) }
    }

    pub(crate) fn id(self) -> usize {
        (self.min.w.to_bits() & !ID_MARK) as usize
    }

    pub(super) fn around(boxes: &[Self]) -> Self {
        let mut all = Self::EMPTY;
        for &aabb in boxes {
            all = all.union(aabb);
        }
        all
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half the box's surface area. Areas are only compared, so the factor does not matter.
    #[inline]
    pub(super) fn half_area(self) -> f32 {
        let size = Vec3A::from_vec4(self.max - self.min);
        size.dot(size.yzx())
    }

    /// Twice the box's centre. Centres are only compared, so the factor does not matter.
    #[inline]
    pub(super) fn double_center(self) -> Vec3A {
        Vec3A::from_vec4(self.min + self.max)
    }
}
