//! How the level fits the screen.

use runegrid::platforming::Framing;
use runegrid::prelude::*;

use super::hud;

/// The backdrop of a map that has no background colour.
const SKY: Color = Color::hex(0x8ac9f5);
/// The backdrop of a map of glyphs, whose colours are chosen for a dark terminal.
const NIGHT: Color = Color::hex(0x10121c);
const MAX_ZOOM: i32 = 64;

/// A service: the width of a tile in columns. It exists only once the player has zoomed.
struct Zoom(i32);

pub fn framing(level: &Level) -> Framing {
    let mut tiles = level.map().tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let has_glyphs = tiles.any(|tile| tile.properties.text("glyph").is_some());
    let backdrop = if has_glyphs { NIGHT } else { SKY };
    Framing { backdrop: Some(backdrop), ..Framing::default() }
}

/// A system: zooms in or out when a zoom key is pressed.
pub fn zoom(cx: &mut Context) {
    let step = match (cx.input.pressed("zoom in"), cx.input.pressed("zoom out")) {
        (true, false) => 1,
        (false, true) => -1,
        _ => return,
    };
    if let Some(camera) = cx.resources.get::<Camera>() {
        let columns = camera.scale.x as i32 + step;
        cx.services.insert(Zoom(columns.clamp(1, MAX_ZOOM)));
    }
}

/// A system: passes the zoom and the height of the status line to the camera.
pub fn update_framing(cx: &mut Context) {
    let framing = cx.resources.get_or_default::<Framing>();
    framing.zoom = cx.services.get::<Zoom>().map(|&Zoom(columns)| columns);
    framing.status_rows = hud::rows_below_level(cx.screen.size(), cx.abilities);
}
