//! Cutting a polygon into the parts that lie in each tile.

use runegrid_core::{Side, Vec2, vec2};

/// The part of `polygon` between 0 and 1 on both axes, by the Sutherland-Hodgman algorithm.
pub(super) fn clip_to_tile(mut polygon: Vec<Vec2>) -> Vec<Vec2> {
    for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
        polygon = clip_to_side(&polygon, side);
    }
    polygon
}

/// The area of `polygon`, by the shoelace formula.
pub(super) fn area(polygon: &[Vec2]) -> f32 {
    let signed_area: f32 = edges(polygon).map(|(from, to)| from.perp_dot(to) / 2.0).sum();
    signed_area.abs()
}

/// Cuts off what lies beyond one side of the tile.
fn clip_to_side(polygon: &[Vec2], side: Side) -> Vec<Vec2> {
    let mut clipped = Vec::new();
    for (from, to) in edges(polygon) {
        let from_depth = depth_inside(from, side);
        let to_depth = depth_inside(to, side);
        if from_depth >= 0.0 {
            clipped.push(from);
        }
        let crosses_side = from_depth * to_depth < 0.0;
        if crosses_side {
            let crossing = from + (to - from) * (from_depth / (from_depth - to_depth));
            clipped.push(exactly_on(crossing, side));
        }
    }
    clipped
}

/// How far `point` is from `side`, towards the inside of the tile.
fn depth_inside(point: Vec2, side: Side) -> f32 {
    match side {
        Side::Left => point.x,
        Side::Right => 1.0 - point.x,
        Side::Top => point.y,
        Side::Bottom => 1.0 - point.y,
    }
}

/// Takes the rounding error out of a point that is on `side`.
fn exactly_on(point: Vec2, side: Side) -> Vec2 {
    match side {
        Side::Left => vec2(0.0, point.y),
        Side::Right => vec2(1.0, point.y),
        Side::Top => vec2(point.x, 0.0),
        Side::Bottom => vec2(point.x, 1.0),
    }
}

/// Each corner with the next, and the last with the first.
fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..polygon.len()).map(|index| (polygon[index], polygon[(index + 1) % polygon.len()]))
}
