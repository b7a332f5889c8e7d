//! Cutting a face into triangles.

use earcut::Earcut;
use glam::DVec3;

/// The triangles of the polygon through `points`, as indices of them.
pub(super) fn triangulate(points: &[DVec3], triangles: &mut Vec<u32>) {
    triangles.clear();
    let turn = |index: usize| (points[index] - points[0]).cross(points[index + 1] - points[0]);
    let normal: DVec3 = (1..points.len() - 1).map(turn).sum();
    // A fan from the first corner is right unless one of its triangles is turned over.
    if (1..points.len() - 1).any(|index| turn(index).dot(normal) < 0.0) {
        let (across, along) = normal.normalize().any_orthonormal_pair();
        let flat = points.iter().map(|&point| [across, along].map(|axis| axis.dot(point - points[0])));
        Earcut::new().earcut(flat, &[], triangles);
        for triangle in triangles.as_chunks_mut().0 {
            let [a, b, c] = triangle.map(|corner| points[corner as usize]);
            if (b - a).cross(c - a).dot(normal) < 0.0 {
                triangle.reverse();
            }
        }
    }
    if triangles.is_empty() {
        triangles.extend((1..points.len() as u32 - 1).flat_map(|index| [0, index, index + 1]));
    }
}
