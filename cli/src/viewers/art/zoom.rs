//! Choosing a zoom: the screen's pixels to each pixel of a picture, or `None` to show cell art as cells.

use runegrid::prelude::*;

use super::document::Document;
use crate::viewers::content_size;

/// A picture can be made this small, or as small as it takes to fit on the screen.
const MIN_ZOOM: f32 = 1.0 / 1024.0;
const MAX_ZOOM: f32 = 32.0;
const MAX_INITIAL_ZOOM: f32 = 8.0;
const MAX_STEPS_PER_TICK: i32 = 8;

/// Returns the zoom at which a file opens. A picture is made as large as fits. Cell art is shown as cells, unless it has its
/// own font and the host can draw pixels.
pub fn initial(document: &Document, cx: &Context) -> Option<f32> {
    let can_show_own_font = document.art.font.is_some() && cx.abilities.cell_size.is_some();
    if document.has_cells() && !can_show_own_font {
        return None;
    }

    let fitting = fitting(document, cx)?;
    if fitting >= 1.0 {
        // A whole number keeps the pixels even.
        Some(fitting.floor().min(MAX_INITIAL_ZOOM))
    } else if document.has_cells() {
        // Cell art is scrolled, and not shrunk.
        Some(1.0)
    } else {
        Some(fitting)
    }
}

/// The zoom at which the whole document just fits on the screen.
fn fitting(document: &Document, cx: &Context) -> Option<f32> {
    let picture_size = document.pixel_size(screen_font(cx))?.to_vec2().max(Vec2::ONE);
    let screen_pixels =
        content_size(cx.screen.size()).to_vec2().max(Vec2::ONE) * cx.abilities.pixels_per_cell();
    Some((screen_pixels / picture_size).min_element())
}

/// Returns `zoom` after `steps`, each of which doubles it, or halves it if they are negative.
pub fn stepped(zoom: Option<f32>, steps: i32, document: &Document, cx: &Context) -> Option<f32> {
    let steps = steps.clamp(-MAX_STEPS_PER_TICK, MAX_STEPS_PER_TICK);
    let min_zoom = fitting(document, cx)?.min(MIN_ZOOM);
    if !document.has_cells() {
        // A picture goes by powers of two, whatever it opened at, so that one of the steps shows its real pixels.
        let power = zoom?.log2();
        let whole_power = if steps > 0 { power.floor() } else { power.ceil() };
        return Some(2_f32.powi(whole_power as i32 + steps).clamp(min_zoom, MAX_ZOOM));
    }

    let own_font = document.art.font.as_ref();
    let font = own_font.unwrap_or(screen_font(cx));
    // At this zoom, each cell of the art covers one of the screen.
    let natural_zoom = cx.abilities.pixels_per_cell().x / font.cell_size().width as f32;
    let zoom = (zoom.unwrap_or(natural_zoom) * 2_f32.powi(steps)).clamp(min_zoom, MAX_ZOOM);
    let can_be_cells = zoom == natural_zoom && own_font.is_none();
    if can_be_cells { None } else { Some(zoom) }
}

/// Writes a zoom as a ratio, such as "4:1" or "1:16".
pub fn label(zoom: f32) -> String {
    let ratio = if zoom >= 1.0 { zoom } else { zoom.recip() };
    let ratio = if ratio < 10.0 { (ratio * 10.0).round() / 10.0 } else { ratio.round() };
    if zoom >= 1.0 { format!("{ratio}:1") } else { format!("1:{ratio}") }
}

pub fn screen_font(cx: &Context) -> &Font {
    cx.fonts.get(cx.fonts.screen())
}
