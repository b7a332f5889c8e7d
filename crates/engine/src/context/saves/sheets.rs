//! Pictures in a save. A picture is stored by the name of its asset if loading that asset reproduces it, and otherwise as
//! pixels.

use std::sync::{Arc, Weak};

use runegrid_core::{Assets, Picture, PictureSource, Size};
use serde::{Deserialize, Serialize};

use crate::context::Context;

/// A picture as it is saved. The names here are part of the save format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredSheet {
    Asset(PictureSource),
    Pixels {
        size: Size,
        #[serde(with = "serde_bytes")]
        rgba: Vec<u8>,
    },
}

/// What is known of the pictures that name an asset, so that no save decodes that asset a second time.
#[derive(Default)]
pub(crate) struct SheetCache {
    checked: Vec<Checked>,
}

/// A picture that has been compared with the asset that it names. The picture cannot change while the weak reference lives.
struct Checked {
    sheet: Weak<Picture>,
    matches_asset: bool,
}

impl SheetCache {
    pub(crate) fn store(&mut self, sheet: &Arc<Picture>, cx: &Context) -> StoredSheet {
        // A replacement is not remembered here, since a save that was given it would not be reloaded again.
        if let Some(source) = sheet.source()
            && (cx.replacements.is_replacement(sheet) || self.matches_asset(sheet, source, &*cx.assets))
        {
            return StoredSheet::Asset(source.clone());
        }
        StoredSheet::Pixels { size: sheet.size(), rgba: sheet.pixels().as_flattened().to_vec() }
    }

    /// Whether `sheet` is the same as the asset that it names. It is not if it was loaded from other files than the game's, or
    /// has been drawn on since.
    fn matches_asset(&mut self, sheet: &Arc<Picture>, source: &PictureSource, assets: &dyn Assets) -> bool {
        if let Some(known) = self.checked.iter().find(|checked| checked.sheet.as_ptr() == Arc::as_ptr(sheet))
        {
            return known.matches_asset;
        }
        let matches_asset = is_same_as_asset(sheet, source, assets);
        self.remember(Checked { sheet: Arc::downgrade(sheet), matches_asset });
        matches_asset
    }

    fn remember(&mut self, checked: Checked) {
        self.checked.retain(|old| old.sheet.strong_count() > 0);
        self.checked.push(checked);
    }

    pub(crate) fn load(&mut self, stored: StoredSheet, cx: &Context) -> Result<Arc<Picture>, String> {
        match stored {
            StoredSheet::Asset(source) => self.load_asset(&source, cx),
            StoredSheet::Pixels { size, rgba } => match Picture::from_rgba(size, rgba) {
                Some(picture) => Ok(Arc::new(picture)),
                None => Err("a picture has the wrong number of pixels".to_owned()),
            },
        }
    }

    fn load_asset(&mut self, source: &PictureSource, cx: &Context) -> Result<Arc<Picture>, String> {
        for checked in &self.checked {
            if checked.matches_asset
                && let Some(sheet) = checked.sheet.upgrade()
                && cx.replacements.of(&sheet).is_none()
                && sheet.source() == Some(source)
            {
                return Ok(sheet);
            }
        }
        let sheet = load(cx, source)?;
        self.remember(Checked { sheet: Arc::downgrade(&sheet), matches_asset: true });
        Ok(sheet)
    }
}

/// An asset that cannot be read matches nothing, so the sheet is saved as pixels.
#[cfg(feature = "art")]
fn is_same_as_asset(sheet: &Picture, source: &PictureSource, assets: &dyn Assets) -> bool {
    runegrid_art::reload_picture(assets, source).is_ok_and(|asset| asset == *sheet)
}

#[cfg(not(feature = "art"))]
fn is_same_as_asset(_: &Picture, _: &PictureSource, _: &dyn Assets) -> bool {
    false
}

#[cfg(feature = "art")]
fn load(cx: &Context, source: &PictureSource) -> Result<Arc<Picture>, String> {
    cx.load_live_picture(source.clone()).map_err(|error| error.to_string())
}

#[cfg(not(feature = "art"))]
fn load(_: &Context, source: &PictureSource) -> Result<Arc<Picture>, String> {
    Err(format!("reading {} needs the cargo feature `art`", source.path.display()))
}
