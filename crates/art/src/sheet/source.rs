//! Reading a sheet from its file, and naming its picture in a save.

use std::path::{Path, PathBuf};

use runegrid_core::{Assets, Picture, PictureSource};

use super::contents::Contents;
use super::json;
use crate::aseprite::{self, Document, Flattener};
use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::format::{Content, Sample};
use crate::images::{count_frames, decode_frames};

/// What follows the name of a file to name the picture of all its frames. Saves hold this.
const FRAMES_SUFFIX: &str = "#frames";

/// All that is needed to load a sheet again.
///
/// A save names a picture by a path alone. For a sheet that is `hero.aseprite#frames`, or with chosen layers
/// `hero.aseprite#frames["Body","Hat"]`.
#[derive(Clone, Debug)]
pub(crate) struct SheetSource {
    pub(super) path: PathBuf,
    /// The layers that were chosen, or `None` for the visible ones.
    pub(super) layers: Option<Vec<String>>,
}

impl SheetSource {
    /// The sheet that the path of a [`PictureSource`] names, if it names one.
    pub(crate) fn parse(path: &Path) -> Option<Self> {
        let text = path.to_str()?;
        for (start, _) in text.match_indices(FRAMES_SUFFIX) {
            let path = PathBuf::from(&text[..start]);
            let rest = &text[start + FRAMES_SUFFIX.len()..];
            if rest.is_empty() {
                return Some(Self { path, layers: None });
            }
            if let Ok(layers) = serde_json::from_str(rest) {
                return Some(Self { path, layers: Some(layers) });
            }
        }
        None
    }

    pub(super) fn picture_source(&self) -> PictureSource {
        let mut path = self.path.clone().into_os_string();
        path.push(FRAMES_SUFFIX);
        if let Some(layers) = &self.layers {
            path.push(serde_json::Value::from(layers.as_slice()).to_string());
        }
        PictureSource { path: path.into(), color_key: None }
    }

    /// Loads the picture of all the sheet's frames.
    pub(crate) fn load_picture(&self, assets: &dyn Assets) -> Result<Picture, ArtError> {
        Ok(self.load(assets)?.picture)
    }

    pub(super) fn load(&self, assets: &dyn Assets) -> Result<Contents, ArtError> {
        parse_file(assets, &self.path, |bytes| {
            if aseprite::has_signature(bytes) {
                return read_aseprite(bytes, self.layers.as_deref());
            }
            if self.layers.is_some() {
                return Err(ArtErrorKind::other("layers can be chosen only from an .aseprite file"));
            }
            // Other text is most likely a damaged export, and the JSON's reader can say where.
            match Sample::of(bytes).identify(Path::new("")).content {
                Content::Json | Content::Text => json::read(assets, &self.path, bytes),
                _ => read_image(bytes),
            }
        })
    }
}

fn read_aseprite(bytes: &[u8], layers: Option<&[String]>) -> Result<Contents, ArtErrorKind> {
    let document = Document::parse(bytes)?;
    let size = document.size();
    let frame_count = document.frame_count();
    let mut flattener = Flattener::new(document, layers, 0..frame_count)?;

    let mut contents = Contents::new(size, frame_count)?;
    for frame in 0..frame_count {
        let canvas = contents.add_frame(flattener.document().milliseconds(frame));
        flattener.draw(frame, canvas)?;
    }
    let document = flattener.into_document();
    Ok(Contents { layers: document.layer_names(), tags: document.tags, slices: document.slices, ..contents })
}

/// Reads an image, which may be animated, as a sheet with no tags.
fn read_image(bytes: &[u8]) -> Result<Contents, ArtErrorKind> {
    let frame_count = count_frames(bytes).map_err(ArtErrorKind::other)?;
    let mut frames = decode_frames(bytes).map_err(ArtErrorKind::other)?.peekable();
    // A photo may be turned as it is decoded, so its header does not tell its size.
    let size = match frames.peek() {
        Some(Ok(first)) => first.picture.size(),
        Some(Err(error)) => return Err(ArtErrorKind::other(error)),
        None => return Err(ArtErrorKind::other("it has no frames")),
    };

    let mut contents = Contents::new(size, frame_count)?;
    for frame in frames {
        let frame = frame.map_err(ArtErrorKind::other)?;
        let milliseconds = (frame.seconds * 1000.0).round() as u32;
        contents.add_frame(milliseconds).copy_from_slice(frame.picture.pixels());
    }
    Ok(contents)
}
