//! The order in which the cels of a frame are drawn, and how much work that is.

use runegrid_core::{Rect, Size};

use super::cel::Cel;
use super::document::Document;
use super::layer::Layer;

/// What a cel costs apart from its pixels, so that millions of tiny cels count too.
const MIN_CEL_COST: u64 = 256;

/// One thing to lay over what is below it.
pub(super) enum Step<'a> {
    Cel(&'a Cel<'a>),
    /// A group that is flattened by itself first.
    Group {
        layer: &'a Layer,
        steps: Vec<Step<'a>>,
    },
}

/// Where a step comes among the others. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Order {
    /// The background is at the bottom, whatever any z-index says.
    is_above_background: bool,
    /// The place of the layer, moved by the z-index.
    place: i32,
    z_index: i32,
}

/// The steps that draw the frame with this index, from the bottom up. `shown` says of each layer whether it is drawn.
pub(super) fn plan<'a>(document: &'a Document, frame: usize, shown: &[bool]) -> Vec<Step<'a>> {
    let cels: Vec<&Cel> = document.frames[frame].cels.iter().filter(|cel| shown[cel.layer]).collect();
    plan_group(document, &cels, 0)
}

/// The steps for `cels`, which are in the order of their layers, and are all within the same `depth` groups.
fn plan_group<'a>(document: &'a Document, cels: &[&'a Cel], depth: usize) -> Vec<Step<'a>> {
    let is_composed = document.header.groups_are_composed;
    let inner_group = |cel: &Cel| {
        if is_composed { document.layers[cel.layer].groups.get(depth).copied() } else { None }
    };

    let mut steps = Vec::new();
    for run in cels.chunk_by(|one, next| inner_group(one) == inner_group(next)) {
        if let Some(group) = inner_group(run[0]) {
            let layer = &document.layers[usize::from(group)];
            let order = Order { is_above_background: true, place: layer.place_in_group, z_index: 0 };
            steps.push((order, Step::Group { layer, steps: plan_group(document, run, depth + 1) }));
            continue;
        }
        for &cel in run {
            let layer = &document.layers[cel.layer];
            let place = if is_composed { layer.place_in_group } else { cel.layer as i32 };
            let order = Order {
                is_above_background: !layer.is_background,
                place: place + cel.z_index,
                z_index: cel.z_index,
            };
            steps.push((order, Step::Cel(cel)));
        }
    }
    steps.sort_by(|(one, _), (other, _)| one.cmp(other));
    steps.into_iter().map(|(_, step)| step).collect()
}

/// About how many pixels are unpacked and blended to carry out `steps`.
pub(super) fn cost(document: &Document, steps: &[Step]) -> u64 {
    let mut total = 0;
    for step in steps {
        total += match step {
            Step::Cel(cel) => cost_of_cel(document, cel),
            // A group has a canvas of its own to clear and to hold, and those of nested groups are held together.
            Step::Group { steps, .. } => MIN_CEL_COST + 4 * document.size().area() + cost(document, steps),
        };
    }
    total
}

fn cost_of_cel(document: &Document, cel: &Cel) -> u64 {
    let content = &cel.content;
    let unpacking = content.size.area().max(content.packed.packed_length() as u64 / 4);
    let tileset = document.layers[cel.layer].tileset.and_then(|id| document.tilesets.get(&id));
    let tiling = match tileset {
        Some(tileset) => area_of_tilemap(cel, tileset.tile_size, document.size()).size().area(),
        None => 0,
    };
    MIN_CEL_COST + unpacking + tiling
}

/// The part of the `canvas` that the tiles of `cel` cover.
pub(super) fn area_of_tilemap(cel: &Cel, tile: Size, canvas: Size) -> Rect {
    // Any side longer than this reaches past the canvas, wherever the cel begins.
    const MAX_SIDE: i32 = 1 << 17;

    let width = cel.content.size.width.saturating_mul(tile.width).min(MAX_SIDE);
    let height = cel.content.size.height.saturating_mul(tile.height).min(MAX_SIDE);
    Rect::at(cel.corner, (width, height)).intersection(canvas.into())
}
