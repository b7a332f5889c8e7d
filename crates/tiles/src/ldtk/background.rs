//! Reading a level's background image as an image layer.

use runegrid_core::{Bounds, Picture, Size, Vec2, vec2};

use super::Reader;
use super::json::{BackgroundPlacement, Level};
use crate::error::Result;
use crate::images::ImageKey;
use crate::layer::{ImageLayer, ImagePart, LayerKind, MapLayer};

impl Reader<'_, '_> {
    /// Adds the background image, if the level has one. It is often only a sketch to draw over, so a missing one is a warning.
    pub(super) fn read_background<L>(&mut self, level: &Level<L>) -> Result<()> {
        let Some(reference) = &level.bg_rel_path else { return Ok(()) };
        let place = self.place_of(&level.identifier);
        let picture = match self
            .images
            .load(place, ImageKey { path: self.project.resolve(reference), color_key: None })?
        {
            Ok(picture) => picture,
            Err(cause) => {
                self.warnings.add(place, cause);
                return Ok(());
            }
        };

        let level_size = Size::new(level.px_wid, level.px_hei).to_vec2();
        let repeats = level.bg_pos.as_deref() == Some("Repeat");
        let mut offset = Vec2::ZERO;
        let mut part = None;
        if repeats {
            let pivot = vec2(level.bg_pivot_x, level.bg_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
            offset = ((level_size - picture.size().to_vec2()) * pivot).round();
        } else if let Some(placement) = &level.bg_placement {
            offset = Vec2::from(placement.top_left_px).clamp(Vec2::ZERO, level_size);
            part = Some(part_of(&picture, placement, level_size));
        }

        let image = ImageLayer { picture: Some(picture), repeats_x: repeats, repeats_y: repeats, part };
        let layer = MapLayer::new("Background image", LayerKind::Image(image));
        self.map.layers.push(MapLayer { offset, is_exported: false, ..layer });
        Ok(())
    }
}

/// LDtk crops the image so that it does not reach out of the level.
fn part_of(picture: &Picture, placement: &BackgroundPlacement, level_size: Vec2) -> ImagePart {
    let [x, y, width, height] = placement.crop_rect;
    let whole = picture.size().to_vec2();
    let corner = vec2(x, y).clamp(Vec2::ZERO, whole);
    let size = vec2(width, height).clamp(Vec2::ZERO, whole);
    ImagePart {
        source: Bounds::at(corner.round(), size.round()).covered().intersection(picture.area()),
        // `min` and `max` also get rid of a product that is not a number.
        size: (size * Vec2::from(placement.scale))
            .map(|length| length.max(1.0))
            .min(level_size.max(Vec2::ONE)),
    }
}
