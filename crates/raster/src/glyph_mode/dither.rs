//! Ordered dithering, which shows brightness where there are no colours.

use runegrid_core::{Point, Size};

use super::subcell::{Subcell, luma};

/// The order in which the dots of a 4x4 square light up as it gets brighter.
const BAYER_MATRIX: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Dithers the `subcells` of the cell `at`, and returns a mask of the lit ones. `resolution` is the columns and rows of
/// subcells in a cell.
pub(super) fn mask(subcells: &[Subcell], at: Point, resolution: Size) -> u8 {
    let mut mask = 0;
    for (index, &subcell) in subcells.iter().enumerate() {
        let x = at.x * resolution.width + index as i32 % resolution.width;
        let y = at.y * resolution.height + index as i32 / resolution.width;
        let threshold = 16 * BAYER_MATRIX[y as usize % 4][x as usize % 4] + 8;
        if luma(subcell) > f32::from(threshold) {
            mask |= 1 << index;
        }
    }
    mask
}
