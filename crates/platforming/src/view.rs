//! Showing a level.

use runegrid_core::{Bounds, Camera, Color, ColorDepth, Rect, Size, Sprite, Vec2, vec2};
use runegrid_engine::{CameraRig, Context, DrawContext};
use runegrid_physics::Body;
use runegrid_tiles::{Level, MapLayer};

use crate::Player;

/// How far above the player the view reaches, in tiles, even past the top of the level.
const HEADROOM: f32 = 1.0;
/// How far above the player the camera looks, in tiles: there is more to see there than in the ground.
const LIFT: f32 = 1.0;

/// A resource: how a level fits the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Framing {
    /// The columns that a tile takes. With none, at least ten rows of tiles show.
    pub zoom: Option<i32>,
    /// The rows at the bottom that are left for a status line.
    pub status_rows: i32,
    /// The colour behind a map that has none.
    pub backdrop: Option<Color>,
}

pub(crate) fn follow(cx: &mut Context) {
    let (Some(level), Some(framing), Some(before)) =
        (cx.resources.get::<Level>(), cx.resources.get::<Framing>(), cx.resources.get::<Camera>())
    else {
        return;
    };
    let (map, screen) =
        (level.map(), Size::new(cx.screen.width(), (cx.screen.height() - framing.status_rows).max(1)));
    let fitted = framing.zoom.map_or_else(|| map.camera(screen), |zoom| map.camera_at_zoom(screen, zoom));
    let (mut camera, mut bounds) =
        (Camera { center: before.center, ..fitted.for_host(cx.abilities) }, level.bounds());
    let lift = if cx.resources.get::<CameraRig>().is_some_and(|rig| rig.flips) {
        0.0
    } else {
        LIFT.min(camera.view().size().y / 10.0)
    };
    let target = cx
        .world
        .query_mut::<&Body>()
        .with::<&Player>()
        .into_iter()
        .next()
        .map(|body| body.position - vec2(0.0, body.size.y / 2.0 + lift));
    let Some((rig, shown)) = cx.resources.both_mut::<CameraRig, Camera>() else { return };
    if let Some(target) = target.or(rig.target()) {
        bounds.min.y = bounds.min.y.min(if rig.flips { f32::MAX } else { target.y - HEADROOM });
        let own = rig.bounds.replace(rig.bounds.unwrap_or(bounds));
        rig.aim(&mut camera, target, cx.time.delta);
        rig.bounds = own;
    }
    *shown = camera;
    if rig.is_shaking() {
        cx.wake_in(0);
    }
}

fn is_foreground(layer: &MapLayer) -> bool {
    [&layer.name, &layer.class]
        .into_iter()
        .any(|name| name.get(..10).is_some_and(|start| start.eq_ignore_ascii_case("foreground")))
}

/// Draws the layers that lie `in_front` of the entities, or the rest. The first with "foreground" at the start of its name
/// or class does, and so do all after it.
pub(crate) fn draw(cx: &mut DrawContext, in_front: bool) {
    let (Some(level), Some(camera)) = (cx.resources.get::<Level>(), cx.resources.get::<Camera>()) else {
        return;
    };
    let (map, has_color) = (level.map(), cx.abilities.colors != ColorDepth::None);
    let backdrop = map.background.or(cx.resources.get::<Framing>().and_then(|framing| framing.backdrop));
    cx.sprites.extend(
        backdrop
            .filter(|_| has_color && !in_front)
            .map(|color| Sprite::new(color, Rect::from(camera.screen))),
    );
    let (behind, before) =
        map.layers.split_at(map.layers.iter().position(is_foreground).unwrap_or(map.layers.len()));
    // Without colour, a backdrop would be a wall of shade that hides the ground.
    let shows = |layer: &&MapLayer| has_color || (layer.tiles().is_some() && !layer.has_parallax());
    for layer in if in_front { before } else { behind }.iter().filter(shows) {
        map.draw_layer(layer, camera, cx.time.seconds(), cx.sprites);
    }
}

/// Each body's outline: green if it is solid, and yellow if not.
pub(crate) fn boxes(cx: &mut DrawContext) {
    let Some(camera) = cx.resources.get::<Camera>().filter(|_| cx.is_inspected) else { return };
    let line = Vec2::ONE / cx.abilities.pixels_per_cell();
    for body in cx.world.query::<&Body>().without::<&runegrid_ecs::Inactive>().iter() {
        let Bounds { min, max } = camera.project(body.bounds());
        let color =
            if body.solidity == runegrid_physics::Solidity::Solid { Color::LIME } else { Color::YELLOW };
        let (across, down) = (vec2(max.x - min.x, line.y), vec2(line.x, max.y - min.y));
        let sides = [(min, across), (max - across, across), (min, down), (max - down, down)];
        cx.sprites
            .extend(sides.map(|(corner, size)| Sprite::new(color.with_alpha(200), Bounds::at(corner, size))));
    }
}
