//! The layout of a tile, and sets of its rays.
//!
//! A tile is 8x8 rays, in four groups of 4x4. The rays of a group fill one SIMD vector, and as they are
//! neighbours they tend to hit the same things. Groups are numbered row by row, and so are the rays in each:
//!
//! ```text
//!  0  1  2  3 | 16 17 18 19
//!  4  5  6  7 | 20 21 22 23
//!  8  9 10 11 | 24 25 26 27
//! 12 13 14 15 | 28 29 30 31
//! ------------+------------
//! 32 33 34 35 | 48 49 50 51
//!      …      |      …
//! ```

use fearless_simd::mask32x16;
use fearless_simd::prelude::*;

use crate::bvh::WIDTH;

pub(super) const TILE_SIDE: usize = 8;
pub(super) const GROUP_SIDE: usize = 4;
const GROUPS_PER_SIDE: usize = TILE_SIDE / GROUP_SIDE;
/// The number of rays in a tile.
pub(super) const RAYS: usize = TILE_SIDE * TILE_SIDE;
/// The number of rays in a group.
pub(super) const GROUP_SIZE: usize = GROUP_SIDE * GROUP_SIDE;
/// The number of groups in a tile.
pub(super) const GROUPS: usize = RAYS / GROUP_SIZE;

/// A set of the rays of a tile, with one bit for each.
pub(super) type RayMask = u64;

/// How many tiles it takes to cover a side of `pixels`.
#[inline]
pub(super) fn tiles_along(pixels: i32) -> usize {
    (pixels.max(0) as usize).div_ceil(TILE_SIDE)
}

/// The number that the ray of a pixel has in its tile. `x` and `y` may be relative to the tile or to the whole picture.
#[inline]
pub(super) const fn ray_at(x: usize, y: usize) -> usize {
    let group_column = x % TILE_SIDE / GROUP_SIDE;
    let group_row = y % TILE_SIDE / GROUP_SIDE;
    let group = GROUPS_PER_SIDE * group_row + group_column;
    let lane = y % GROUP_SIDE * GROUP_SIDE + x % GROUP_SIDE;
    group * GROUP_SIZE + lane
}

/// The indices of the bits that are set in a number, lowest first. Each must be less than `LIMIT`, a power of two.
pub(super) struct SetBits<const LIMIT: usize>(u64);

impl<const LIMIT: usize> Iterator for SetBits<LIMIT> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        // This clears the lowest bit that is set.
        self.0 &= self.0 - 1;
        // `lowest` is already below `LIMIT`. The remainder proves that to the compiler, which then drops bounds checks.
        Some(lowest % LIMIT)
    }
}

#[inline(always)]
pub(super) fn rays_in(rays: RayMask) -> SetBits<RAYS> {
    SetBits(rays)
}

/// The slots of a node or a leaf that have a bit in `slots`.
#[inline(always)]
pub(super) fn slots_in(slots: u64) -> SetBits<WIDTH> {
    SetBits(slots)
}

#[inline(always)]
pub(super) fn has_ray(rays: RayMask, ray: usize) -> bool {
    (rays >> ray) & 1 != 0
}

/// The bits of `rays` that belong to `group`, moved down to the lowest 16 bits.
#[inline(always)]
pub(super) fn group_bits(rays: RayMask, group: usize) -> u64 {
    (rays >> (GROUP_SIZE * group)) & 0xffff
}

/// The bits of `rays` that belong to `group`, as lanes of a SIMD mask.
#[inline(always)]
pub(super) fn to_lanes<S: Simd>(simd: S, rays: RayMask, group: usize) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, group_bits(rays, group))
}

/// The rays of `group` whose lanes are set.
#[inline(always)]
pub(super) fn to_rays<S: Simd>(lanes: mask32x16<S>, group: usize) -> RayMask {
    lanes.to_bitmask() << (GROUP_SIZE * group)
}
