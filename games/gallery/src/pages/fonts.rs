//! Several fonts on one screen, and motion finer than a cell. A terminal shows the same game in its one font.

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::raster::{SheetGrid, SheetLayout};

use crate::theme::{FAINT, GOLD, GREEN, MUTED, PANEL, ROSE, TEAL, TEXT, add_page, heading};

const ROOM: &str = "\
############
#..........#
#.##..~~~..#
#.#$..~~~..#
#.....~~...#
#........$.#
#...###....#
############";
/// The characters that the tile font has, in the order of its sheet.
const TILES: [char; 5] = ['#', '.', '~', '$', '@'];
const TILE_SIDE: i32 = 16;
/// The width of a cell in the screen's font.
const CELL_PIXELS: f32 = 8.0;

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    let canvas = &mut cx.stage[page].surface;
    heading(canvas, (2, 1), 26, "Square tiles");
    heading(canvas, (31, 1), 31, "Sizes");
    heading(canvas, (2, 12), 60, "By the cell, and by the pixel");
    if cx.abilities.cell_size.is_none() {
        canvas.print((2, 18), "A terminal has one font. Try this page with --host window.", GOLD);
    }

    add_room(cx, page)?;
    add_sizes(cx, page)?;
    add_fish(cx, page, 14, ROSE, |pixels| (pixels / CELL_PIXELS).round() * CELL_PIXELS)?;
    add_fish(cx, page, 16, GREEN, |pixels| pixels)
}

fn label(text: &str, style: impl Into<Style>) -> Node {
    Node::from(Surface::from_text(Text::new(text, style)))
}

/// A room in the tile font, round which a hero walks.
fn add_room(cx: &mut Context, page: NodeId) -> Result<()> {
    // The tiles are square, and as high as a line of the screen's font.
    let side = cx.fonts.screen().cell.height;
    let mut room = label(ROOM, Color::WHITE).at((2, 2));
    room.font = Some(cx.fonts.add("tiles", tile_font()?.with_cell_size((side, side))));
    let room = cx.stage.add_to(page, room)?;
    let hero = cx.stage.add_to(room, label("@", Color::WHITE).at((1, 1)))?;

    let mut walk = Script::new();
    for corner in [Point::new(5, 1), Point::new(5, 5), Point::new(1, 5), Point::new(1, 1)] {
        walk = walk.tween(1.5, Ease::InOut(Curve::Sine), move |cx, amount| {
            // The hero stays on its old cell, with a growing pixel offset, until it arrives.
            let hero = &mut cx.stage[hero];
            if amount == 1.0 {
                hero.position = corner;
            }
            hero.pixel_offset = (corner - hero.position).to_vec2() * amount * side as f32;
        });
    }
    cx.scripts.start(walk.forever());
    Ok(())
}

fn add_sizes(cx: &mut Context, page: NodeId) -> Result<()> {
    let samples = [
        ("6x12", 2, "Fine print, for the contract", MUTED),
        ("8x16", 3, "Narrow text, for the log", TEXT),
        ("12x24", 5, "Привет, κόσμε", TEAL),
        ("16x32", 8, "Level up!", GOLD),
    ];
    for (font, y, text, color) in samples {
        let mut line = label(text, color).at((31, y));
        line.font = cx.fonts.find(font);
        cx.stage.add_to(page, line)?;
    }
    Ok(())
}

/// A fish that swims to and fro on row `y`. `snap` turns its true offset in pixels into the one that shows.
fn add_fish(cx: &mut Context, page: NodeId, y: i32, color: Color, snap: fn(f32) -> f32) -> Result<()> {
    cx.stage[page].surface.line((2, y), (61, y), '·', FAINT);
    let swim = behaviours::on_update(move |fish, cx| {
        let pixels = 212.0 * (1.0 - (cx.time.seconds() as f32 * 0.4).cos());
        cx.stage[fish].pixel_offset.x = snap(pixels);
        cx.wake_in(0);
    });
    cx.stage.add_to(page, label("><(((°>", color.on(PANEL)).at((2, y)).with(swim))?;
    Ok(())
}

/// Tiles in full colour, which stand for the characters of the room.
fn tile_font() -> Result<Font> {
    let mut sheet = Picture::new((TILES.len() as i32 * TILE_SIDE, TILE_SIDE));
    for at in sheet.area().points() {
        let tile = TILES[(at.x / TILE_SIDE) as usize];
        if let Some(color) = tile_pixel(tile, at.x % TILE_SIDE, at.y) {
            sheet.set(at, Color::hex(color));
        }
    }
    let tile = Some(Size::new(TILE_SIDE, TILE_SIDE));
    let font =
        Font::from_sheet(sheet, SheetGrid { layout: SheetLayout::Tiles, tile, ..SheetGrid::default() })?;
    Ok(font.with_tiles(TILES.into_iter().zip(0..)))
}

/// The colour of one pixel of a tile, or `None` where it is clear.
fn tile_pixel(tile: char, x: i32, y: i32) -> Option<u32> {
    let from_middle = vec2(x as f32 - 7.5, y as f32 - 7.5).length();
    // There are two courses of bricks, and the lower is shifted by half a brick.
    let is_mortar = y % 8 == 7 || (x + y / 8 * 8) % 16 == 15;
    let is_brick_top = y % 8 == 0;
    let wobble = [0, 1, 1, 0][x as usize / 2 % 4];
    let is_wave = (y + wobble) % 8 == 3;
    let is_coin_face = from_middle < 3.8 && x != 8;
    let is_eye_or_mouth = matches!((x, y), (5 | 10, 5..=7) | (6..=9, 11));
    let is_floor_joint = x == 0 || y == 0;
    let color = match tile {
        '#' if is_mortar => 0x3a3550,
        '#' if is_brick_top => 0xa596b8,
        '#' => 0x7d7096,
        '~' if is_wave => 0x6aa9f4,
        '~' => 0x2f66b0,
        '$' if is_coin_face => 0xf5c463,
        '$' if from_middle < 5.0 => 0xc98f2e,
        '@' if from_middle > 7.0 => return None,
        '@' if is_eye_or_mouth => 0x14162a,
        '@' => 0x5fd0c5,
        _ if is_floor_joint => 0x20243c,
        _ => 0x2c3150,
    };
    Some(color)
}
