//! Reading the images of tilesets, tiles and image layers.

use std::sync::Arc;

use runegrid_core::Picture;

use super::Reader;
use super::encoding::decode_base64;
use super::node::Node;
use crate::error::{MapError, Result};
use crate::images::{ImageKey, Loaded};

/// What has come of the image of a tileset, tile or image layer.
pub(super) enum Image {
    /// The author chose none.
    None,
    Found(Arc<Picture>),
    /// It cannot be read. That has been noted as a warning, and is this error if the map shows the image.
    Missing(Arc<MapError>),
}

impl Reader<'_, '_> {
    /// The image of a tileset, tile or image layer, with its colour key made transparent.
    pub(super) fn read_image(&mut self, owner: &Node) -> Result<Image> {
        // XML has the image in an element of its own, and JSON in the owner's fields.
        if owner.is_xml()
            && let Some(element) = owner.child("image")?
        {
            return self.read_image_element(&element);
        }
        let path = owner.path("image")?;
        let color_key = owner.color("transparentcolor")?;
        let Some(path) = path else { return Ok(Image::None) };
        let loaded = self.images.load(owner.place(), ImageKey { path, color_key })?;
        Ok(self.note_if_missing(owner, loaded))
    }

    fn read_image_element(&mut self, element: &Node) -> Result<Image> {
        let path = element.path("source")?;
        let color_key = element.color("trans")?;
        let loaded = if let Some(path) = path {
            self.images.load(element.place(), ImageKey { path, color_key })?
        } else if let Some(embedded) = element.child("data")? {
            self.images.load_embedded(element.place(), &decode_base64(&embedded)?, color_key)?
        } else {
            return Ok(Image::None);
        };
        Ok(self.note_if_missing(element, loaded))
    }

    fn note_if_missing(&mut self, referrer: &Node, loaded: Loaded) -> Image {
        match loaded {
            Ok(picture) => Image::Found(picture),
            Err(cause) => Image::Missing(self.warnings.add_and_keep(referrer.place(), cause)),
        }
    }
}
