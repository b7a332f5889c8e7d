//! Cutting a face into triangles.

use earcut::Earcut;
use glam::DVec3;

/// Fills `indices` with three indices of `points` for each triangle of the polygon, which has at least three points.
///
/// Most faces become a fan from their first corner. That is right unless one of the fan's triangles faces the opposite
/// way, and then the face is cut by ear clipping.
pub(super) fn triangulate(points: &[DVec3], indices: &mut Vec<u32>) {
    indices.clear();
    let fan = 1..points.len() - 1;
    let normal_in_fan = |index: usize| normal_of(points[0], points[index], points[index + 1]);
    let normal: DVec3 = fan.clone().map(normal_in_fan).sum();

    let is_fan_folded = fan.clone().any(|index| normal_in_fan(index).dot(normal) < 0.0);
    if is_fan_folded {
        clip_ears(points, normal, indices);
    }
    // Ear clipping may find no triangle in a degenerate face, and then the fan will do too.
    if indices.is_empty() {
        for index in fan {
            indices.extend([0, index as u32, index as u32 + 1]);
        }
    }
}

/// Triangulates the polygon in its own plane, with every triangle facing along `normal`.
fn clip_ears(points: &[DVec3], normal: DVec3, indices: &mut Vec<u32>) {
    let (x_axis, y_axis) = normal.normalize().any_orthonormal_pair();
    let in_plane = points.iter().map(|&point| {
        let offset = point - points[0];
        [x_axis.dot(offset), y_axis.dot(offset)]
    });
    Earcut::new().earcut(in_plane, &[], indices);

    let (triangles, _) = indices.as_chunks_mut::<3>();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        if normal_of(a, b, c).dot(normal) < 0.0 {
            triangle.reverse();
        }
    }
}

/// The normal of a triangle, twice as long as its area.
pub(super) fn normal_of(a: DVec3, b: DVec3, c: DVec3) -> DVec3 {
    (b - a).cross(c - a)
}
