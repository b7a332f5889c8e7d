//! Fitting the level to the screen, and following the player.

use runegrid_core::{Camera, Color, Size, Vec2, vec2};
use runegrid_ecs::World;
use runegrid_engine::{CameraRig, Context};
use runegrid_physics::Body;
use runegrid_tiles::Level;

use crate::Player;

/// How far above its target the view reaches, in tiles, even past the top of the level.
const HEADROOM: f32 = 1.0;
/// How far above the player the camera looks, in tiles: the air has more to show than the ground does.
const MAX_LIFT: f32 = 1.0;

/// A resource that says how a platformer's level fits the screen. It may be changed at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Framing {
    /// How many columns a tile takes. With `None`, it is chosen so that at least ten rows of tiles show.
    pub zoom: Option<i32>,
    /// How many rows at the bottom of the screen are left for a status line.
    pub status_rows: i32,
    /// The colour behind a map that has no background colour of its own.
    pub backdrop: Option<Color>,
}

pub(crate) fn follow_player(cx: &mut Context) {
    let Some(mut camera) = refitted_camera(cx) else { return };
    let Some((rig, level)) = cx.resources.both_mut::<CameraRig, Level>() else { return };

    // A view that flips has fixed screens, so it neither looks up nor reaches past the level.
    let lift = if rig.flips { 0.0 } else { MAX_LIFT.min(camera.view().size().y / 10.0) };
    if let Some(target) = point_above_player(&mut cx.world, lift).or(rig.target()) {
        let mut level_bounds = level.bounds();
        if !rig.flips {
            level_bounds.min.y = level_bounds.min.y.min(target.y - HEADROOM);
        }

        // These bounds hold only for this tick, so a rig with no bounds of its own gets them just for this call.
        let own_bounds = rig.bounds;
        rig.bounds = Some(own_bounds.unwrap_or(level_bounds));
        rig.aim(&mut camera, target, cx.time.delta);
        rig.bounds = own_bounds;
    }

    if rig.is_shaking() {
        cx.wake_in(0);
    }
    if let Some(shown) = cx.resources.get_mut::<Camera>() {
        *shown = camera;
    }
}

/// A copy of the camera with the same centre, and with a size and zoom that suit the current screen.
fn refitted_camera(cx: &Context) -> Option<Camera> {
    let map = cx.resources.get::<Level>()?.map();
    let framing = cx.resources.get::<Framing>()?;
    let center = cx.resources.get::<Camera>()?.center;

    let rows = (cx.screen.height() - framing.status_rows).max(1);
    let screen = Size::new(cx.screen.width(), rows);
    let camera = match framing.zoom {
        Some(zoom) => map.camera_at_zoom(screen, zoom),
        None => map.camera(screen),
    };
    Some(Camera { center, side_view: true, ..camera.for_host(cx.abilities) })
}

/// The point `lift` tiles above the middle of the first player.
fn point_above_player(world: &mut World, lift: f32) -> Option<Vec2> {
    let body = world.query_mut::<&Body>().with::<&Player>().into_iter().next()?;
    Some(body.position - vec2(0.0, body.size.y / 2.0 + lift))
}
