//! Drawing a level, and the outlines of its bodies.

use runegrid_core::{Bounds, Camera, Color, ColorDepth, Rect, Sprite, Vec2, vec2};
use runegrid_ecs::Inactive;
use runegrid_engine::DrawContext;
use runegrid_physics::{Body, Solidity};
use runegrid_tiles::{Level, Map, MapLayer};

use crate::camera::Framing;

/// The first layer whose name or class begins with this lies in front of the entities, and so do all after it.
const FOREGROUND: &str = "foreground";
const OUTLINE_ALPHA: u8 = 200;

/// Draws the backdrop, and the layers that lie behind the entities.
pub(crate) fn level(cx: &mut DrawContext) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    let Some(camera) = cx.resources.get::<Camera>() else { return };
    let map = level.map();

    let framing_backdrop = cx.resources.get::<Framing>().and_then(|framing| framing.backdrop);
    if let Some(backdrop) = map.background.or(framing_backdrop)
        && has_color(cx)
    {
        cx.sprites.push(Sprite::new(backdrop, Rect::from(camera.screen)));
    }
    draw_layers(cx, map, &map.layers[..foreground_start(map)], camera);
}

/// Draws the layers that lie in front of the entities.
pub(crate) fn foreground(cx: &mut DrawContext) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    let Some(camera) = cx.resources.get::<Camera>() else { return };
    let map = level.map();
    draw_layers(cx, map, &map.layers[foreground_start(map)..], camera);
}

fn draw_layers(cx: &mut DrawContext, map: &Map, layers: &[MapLayer], camera: &Camera) {
    for layer in layers {
        let is_scenery = layer.tiles().is_none() || layer.has_parallax();
        if has_color(cx) || !is_scenery {
            map.draw_layer(layer, camera, cx.time.seconds(), cx.sprites);
        }
    }
}

/// Whether the host shows colour. Without colour, a backdrop or scenery would be a wall of shade that hides the ground.
fn has_color(cx: &DrawContext) -> bool {
    cx.abilities.colors != ColorDepth::None
}

/// The index of the first layer that lies in front of the entities, or the number of layers if none does.
fn foreground_start(map: &Map) -> usize {
    let says_foreground =
        |name: &str| name.get(..FOREGROUND.len()).is_some_and(|start| start.eq_ignore_ascii_case(FOREGROUND));
    let is_foreground = |layer: &MapLayer| says_foreground(&layer.name) || says_foreground(&layer.class);
    map.layers.iter().position(is_foreground).unwrap_or(map.layers.len())
}

/// While the inspector is open, draws each body's outline: green if it is solid, and yellow if not.
pub(crate) fn body_outlines(cx: &mut DrawContext) {
    if !cx.is_inspected {
        return;
    }
    let Some(camera) = cx.resources.get::<Camera>() else { return };
    let one_pixel = Vec2::ONE / cx.abilities.pixels_per_cell();

    for body in &mut cx.world.query::<&Body>().without::<&Inactive>() {
        let color = if body.solidity == Solidity::Solid { Color::LIME } else { Color::YELLOW };
        for side in sides_of(camera.project(body.bounds()), one_pixel) {
            cx.sprites.push(Sprite::new(color.with_alpha(OUTLINE_ALPHA), side));
        }
    }
}

/// The top, bottom, left and right sides of `bounds`, as strips just inside them.
fn sides_of(bounds: Bounds, thickness: Vec2) -> [Bounds; 4] {
    let horizontal = vec2(bounds.size().x, thickness.y);
    let vertical = vec2(thickness.x, bounds.size().y);
    [
        Bounds::at(bounds.min, horizontal),
        Bounds::at(bounds.max - horizontal, horizontal),
        Bounds::at(bounds.min, vertical),
        Bounds::at(bounds.max - vertical, vertical),
    ]
}
