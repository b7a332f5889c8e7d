//! Images, animations and sprite sheets, as frames of cells.

use runegrid_core::{Picture, Rect, Size};
use runegrid_raster::shrink;

use crate::artwork::{ArtFrame, ArtLayer, Artwork};
use crate::budget::CellBudget;
use crate::error::ArtErrorKind;
use crate::images::{count_frames, decode_frames, image_size};
use crate::options::ArtOptions;

const MAX_SHEET_FRAMES: u64 = 16_384;

pub(super) fn read(bytes: &[u8], options: &ArtOptions) -> Result<Artwork, ArtErrorKind> {
    let decoded_frames = decode_frames(bytes).map_err(ArtErrorKind::other)?;
    if options.sheet.is_none() {
        check_animation(bytes, options)?;
    }

    let mut budget = CellBudget::new();
    let mut frames = Vec::new();
    let mut add_frame = |picture: &Picture, seconds: f32| -> Result<(), ArtErrorKind> {
        budget.spend(options.fitting.size_for(picture.size()))?;
        let layer = ArtLayer::from(options.fitting.fit(picture));
        frames.push(ArtFrame { layers: vec![layer], seconds });
        Ok(())
    };

    for decoded in decoded_frames {
        let decoded = decoded.map_err(ArtErrorKind::other)?;
        if let Some((frame_size, seconds)) = options.sheet {
            for area in sheet_frames(&decoded.picture, frame_size)? {
                let cropped = shrink(&decoded.picture, area, frame_size);
                add_frame(&cropped, seconds)?;
            }
        } else {
            add_frame(&decoded.picture, decoded.seconds)?;
        }
    }

    if frames.is_empty() {
        return Err(ArtErrorKind::other("it has no frames"));
    }
    Ok(Artwork { frames, ..Artwork::default() })
}

/// Refuses an animation that would have too many cells, before the time is spent on decoding it.
fn check_animation(bytes: &[u8], options: &ArtOptions) -> Result<(), ArtErrorKind> {
    let count = count_frames(bytes).map_err(ArtErrorKind::other)?;
    // A photo may be turned as it is decoded, so its header does not tell its shape.
    if count == 1 {
        return Ok(());
    }
    let cells = options.fitting.size_for(image_size(bytes).map_err(ArtErrorKind::other)?);
    let mut budget = CellBudget::new();
    for _ in 0..count {
        budget.spend(cells)?;
    }
    Ok(())
}

/// Where the frames of `sheet` are, row by row, less the empty ones at its end.
fn sheet_frames(sheet: &Picture, frame: Size) -> Result<Vec<Rect>, ArtErrorKind> {
    let pixels = sheet.size();
    let grid = if frame.width > 0 && frame.height > 0 {
        Size::new(pixels.width / frame.width, pixels.height / frame.height)
    } else {
        Size::default()
    };
    if !(1..=MAX_SHEET_FRAMES).contains(&grid.area()) {
        let message = format!("its {pixels} pixels do not hold from 1 to 16,384 frames of {frame}");
        return Err(ArtErrorKind::Other(message));
    }

    let mut areas: Vec<Rect> = Rect::from(grid)
        .points()
        .map(|at| Rect::at((at.x * frame.width, at.y * frame.height), frame))
        .collect();
    let last_drawn = areas.iter().rposition(|&area| !is_transparent(sheet, area));
    areas.truncate(last_drawn.unwrap_or(0) + 1);
    Ok(areas)
}

fn is_transparent(picture: &Picture, area: Rect) -> bool {
    area.points().all(|at| matches!(picture.get(at).to_rgba(), [.., 0]))
}
