//! Drawing the entities that have an image.

use hecs::Entity;
use runegrid_core::{Bounds, Camera, Image, Sprite, Vec2};
use runegrid_ecs::{Inactive, Position};

use crate::context::DrawContext;

/// Adds those in view, back to front. `sorted` is only a buffer.
pub(crate) fn draw_images(cx: &mut DrawContext, sorted: &mut Vec<((i32, u32), Sprite)>) {
    let (camera, screen) = (cx.resources.get::<Camera>(), Bounds::from(cx.canvas.area()));
    for (entity, position, image) in
        cx.world.query::<(Entity, &Position, &Image)>().without::<&Inactive>().iter()
    {
        let bounds = image.bounds(position.0);
        // On a whole pixel, or it would change size as it moves.
        let cells = camera
            .map_or(bounds, |camera| camera.project(Bounds::at(camera.snap(bounds.min), bounds.size())));
        let reach = if image.rotation == 0.0 { 0.0 } else { cells.size().max_element() };
        if cells.grown(Vec2::splat(reach)).overlaps(screen) {
            sorted.extend(image.sprite(cells).map(|sprite| ((image.z, entity.id()), sprite)));
        }
    }
    sorted.sort_unstable_by_key(|(depth, _)| *depth);
    cx.sprites.extend(sorted.drain(..).map(|(_, sprite)| sprite));
}
