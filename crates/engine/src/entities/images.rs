//! Drawing the entities that have an image.

use hecs::Entity;
use runegrid_core::{Bounds, Camera, Image, Sprite, Vec2};
use runegrid_ecs::{Inactive, Position};

use crate::context::DrawContext;
use crate::context::reload::Replacements;

/// Turns the entities' images into sprites. It reuses its buffer from frame to frame.
#[derive(Default)]
pub(crate) struct ImagePainter {
    in_view: Vec<EntitySprite>,
}

struct EntitySprite {
    z: i32,
    id: u32,
    sprite: Sprite,
}

impl ImagePainter {
    /// Adds the images that are in view to the sprites, back to front.
    pub(crate) fn paint(&mut self, cx: &mut DrawContext, replacements: &Replacements) {
        let mut query = cx.world.query::<(Entity, &Position, &Image)>().without::<&Inactive>();
        let images = query.iter();
        if images.len() == 0 {
            return;
        }
        let camera = cx.resources.get::<Camera>();
        let screen = Bounds::from(cx.canvas.area());
        for (entity, position, image) in images {
            let image = replacements.newest(image);
            let mut bounds = image.bounds(position.0);
            if let Some(camera) = camera {
                // Snap to a whole pixel, or the image would change size as it moves.
                bounds = camera.project(Bounds::at(camera.snap(bounds.min), bounds.size()));
            }
            let rotation_margin = if image.rotation == 0.0 { 0.0 } else { bounds.size().max_element() };
            if bounds.grown(Vec2::splat(rotation_margin)).overlaps(screen)
                && let Some(sprite) = image.sprite(bounds)
            {
                self.in_view.push(EntitySprite { z: image.z, id: entity.id(), sprite });
            }
        }
        self.in_view.sort_unstable_by_key(|shown| (shown.z, shown.id));
        cx.sprites.extend(self.in_view.drain(..).map(|shown| shown.sprite));
    }
}
