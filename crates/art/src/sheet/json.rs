//! Reading an exported sheet: its JSON, and the image that the frames are packed in.

use std::path::{Path, PathBuf};

use runegrid_core::{Assets, Picture, Pixel, Point, Rect, Size, resolve_reference};

use super::contents::Contents;
use super::schema::{JsonFrame, JsonSheet, JsonSlice, JsonSliceKey, JsonTag, Repeat};
use crate::bytes::decode_text;
use crate::error::ArtErrorKind;
use crate::images::decode_image;
use crate::slice::{Slice, SliceKey};
use crate::tag::{Tag, TagDirection};

/// The time of a frame that has none, which is also that of a new frame in Aseprite.
const DEFAULT_MILLISECONDS: u32 = 100;
/// No number in a frame is further from 0 than this, so that sums of them cannot overflow.
const MAX_COORDINATE: u32 = 1 << 28;

pub(super) fn read(assets: &dyn Assets, path: &Path, bytes: &[u8]) -> Result<Contents, ArtErrorKind> {
    let sheet: JsonSheet = serde_json::from_str(&decode_text(bytes))
        .map_err(|error| ArtErrorKind::Other(format!("not a readable Aseprite sheet: {error}")))?;
    let in_frame = |index: usize, cause: String| ArtErrorKind::Other(format!("frame {}: {cause}", index + 1));

    let mut placements = Vec::new();
    // One sheet may hold several sprites, whose canvases differ.
    let mut size = Size::default();
    for (index, frame) in sheet.frames.iter().enumerate() {
        let placement = Placement::of(frame).map_err(|cause| in_frame(index, cause))?;
        size.width = size.width.max(placement.canvas.width);
        size.height = size.height.max(placement.canvas.height);
        placements.push(placement);
    }

    let mut contents = Contents::new(size, placements.len())?;
    let image = load_image(assets, path, sheet.meta.image.as_deref())?;
    for (index, placement) in placements.iter().enumerate() {
        let canvas = contents.add_frame(sheet.frames[index].duration.unwrap_or(DEFAULT_MILLISECONDS));
        placement.copy(&image, canvas, size).map_err(|cause| in_frame(index, cause))?;
    }
    contents.tags = sheet.meta.frame_tags.into_iter().map(to_tag).collect::<Result<_, _>>()?;
    contents.slices = sheet.meta.slices.into_iter().map(to_slice).collect();
    Ok(contents)
}

/// Where a frame is in the image, and where it belongs on its canvas.
struct Placement {
    in_image: Rect,
    is_rotated: bool,
    on_canvas: Rect,
    canvas: Size,
}

impl Placement {
    fn of(frame: &JsonFrame) -> Result<Self, String> {
        let mut packed = Rect::from(frame.frame);
        let trimmed = frame.sprite_source_size.map_or(packed.size().into(), Rect::from);
        for rect in [packed, trimmed] {
            let is_too_far =
                [rect.x, rect.y, rect.width, rect.height].iter().any(|n| n.unsigned_abs() > MAX_COORDINATE);
            if is_too_far || rect.width < 0 || rect.height < 0 {
                return Err(format!("{} are not a part of any image", describe(rect)));
            }
        }

        // Aseprite's "inner padding" is counted in the frame's rectangle, on every side.
        let padding = (packed.width - trimmed.width) / 2;
        if padding > 0 && packed.height - trimmed.height == 2 * padding {
            packed = packed.inset(padding);
        }
        let in_image =
            if frame.rotated { Rect::at(packed.corner(), (packed.height, packed.width)) } else { packed };
        Ok(Self {
            in_image,
            is_rotated: frame.rotated,
            on_canvas: Rect::at(trimmed.corner(), packed.size()),
            canvas: frame.source_size.map_or(packed.size(), Size::from),
        })
    }

    /// Copies the frame from `image` to `canvas`, which has `size`.
    fn copy(&self, image: &Picture, canvas: &mut [Pixel], size: Size) -> Result<(), String> {
        let source = self.in_image;
        if !source.is_empty() && source.intersection(image.area()) != source {
            return Err(format!("{} are not within the image of {}", describe(source), image.size()));
        }
        let visible = self.on_canvas.intersection(size.into());
        if visible.is_empty() {
            return Ok(());
        }

        let image_width = image.size().width as usize;
        let index_in_image =
            |at: Point| (source.y + at.y) as usize * image_width + (source.x + at.x) as usize;
        for y in visible.rows() {
            let row_start = y as usize * size.width as usize + visible.x as usize;
            let row = &mut canvas[row_start..][..visible.width as usize];
            let first = Point::new(visible.x, y) - self.on_canvas.corner();
            if self.is_rotated {
                // The frame's top row is the rightmost column in the image.
                let top = index_in_image(Point::new(source.width - 1 - first.y, first.x));
                for (pixel, packed) in row.iter_mut().zip(image.pixels()[top..].iter().step_by(image_width)) {
                    *pixel = *packed;
                }
            } else {
                row.copy_from_slice(&image.pixels()[index_in_image(first)..][..row.len()]);
            }
        }
        Ok(())
    }
}

fn describe(rect: Rect) -> String {
    format!("the {} pixels at {}, {}", rect.size(), rect.x, rect.y)
}

/// Loads the image of the sheet at `path`, which the sheet calls `name`.
fn load_image(assets: &dyn Assets, path: &Path, name: Option<&str>) -> Result<Picture, ArtErrorKind> {
    let mut first_failure = None;
    for candidate in image_paths(path, name) {
        let name = candidate.display().to_string();
        match assets.read(&candidate) {
            Ok(bytes) => return decode_image(&bytes).map_err(|error| ArtErrorKind::in_file(&name, error)),
            // The later paths are only guesses, so the error is that of the first.
            Err(error) => {
                first_failure.get_or_insert(format!("cannot read its image {name}: {}", error.cause));
            }
        }
    }
    Err(ArtErrorKind::Other(first_failure.unwrap_or_default()))
}

/// Where the image may be, the likeliest first.
///
/// Older versions of Aseprite write the whole path on the artist's disk. That is never read, since the game would then work
/// only there.
fn image_paths(sheet: &Path, name: Option<&str>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        let is_absolute = matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..]);
        if !is_absolute {
            paths.push(resolve_reference(sheet, name));
        }
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        paths.push(resolve_reference(sheet, file_name));
    }
    paths.push(sheet.with_extension("png"));
    paths.dedup();
    paths
}

fn to_tag(tag: JsonTag) -> Result<Tag, ArtErrorKind> {
    let refuse = |cause: String| ArtErrorKind::Other(format!("the tag \"{}\" {cause}", tag.name));
    let direction = match tag.direction.as_deref() {
        None | Some("forward") => TagDirection::Forward,
        Some("reverse") => TagDirection::Reverse,
        Some("pingpong") => TagDirection::PingPong,
        Some("pingpong_reverse") => TagDirection::PingPongReverse,
        Some(other) => return Err(refuse(format!("has the unknown direction \"{other}\""))),
    };
    let times = match &tag.repeat {
        None => 0,
        Some(Repeat::Number(times)) => *times,
        Some(Repeat::Text(text)) => text
            .parse()
            .map_err(|_| refuse(format!("repeats \"{text}\" times, which is not from 0 to 65535")))?,
    };
    let repeat = if times == 0 { None } else { Some(times) };
    Ok(Tag { name: tag.name, from: tag.from, to: tag.to, direction, repeat })
}

fn to_slice(slice: JsonSlice) -> Slice {
    let to_key = |key: JsonSliceKey| {
        SliceKey::from_relative(
            key.frame,
            key.bounds.into(),
            key.center.map(Rect::from),
            key.pivot.map(Point::from),
        )
    };
    Slice::new(slice.name, slice.keys.into_iter().map(to_key).collect())
}
