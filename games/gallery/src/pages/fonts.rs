//! Several fonts on one screen, and motion finer than a cell. A terminal shows the same game in its one font.

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::raster::{SheetGrid, SheetLayout};

use crate::theme::*;

const ROOM: &str = "############\n#..........#\n#.##..~~~..#\n#.#$..~~~..#\n#.....~~...#\n#........$.#\n#...###....#\n############";

pub fn set(cx: &mut Context) -> Result<()> {
    let page = page(cx);
    heading(&mut cx.stage[page].surface, (2, 1), 26, "Square tiles");
    heading(&mut cx.stage[page].surface, (31, 1), 31, "Sizes");
    heading(&mut cx.stage[page].surface, (2, 12), 60, "By the cell, and by the pixel");
    if cx.abilities.cell_size.is_none() {
        cx.stage[page].surface.print(
            (2, 18),
            "A terminal has one font. Try this page with --host window.",
            GOLD,
        );
    }

    let mut map = Node::from(Surface::from_text(Text::new(ROOM, Color::WHITE))).at((2, 2));
    // Square, and as high as a line of the screen's font.
    let side = cx.fonts.screen().cell.height;
    map.font = Some(cx.fonts.add("tiles", tiles()?.with_cell_size((side, side))));
    let map = cx.stage.add_to(page, map)?;
    let hero =
        cx.stage.add_to(map, Node::from(Surface::from_text(Text::new("@", Color::WHITE))).at((1, 1)))?;
    let walk = |script: Script, to: (i32, i32)| {
        script.tween(1.5, Ease::InOut(Curve::Sine), move |cx, amount| {
            let from = if amount == 1.0 { Point::from(to) } else { cx.stage[hero].position };
            cx.stage[hero].position = from;
            cx.stage[hero].pixel_offset = (Point::from(to) - from).to_vec2() * amount * side as f32;
        })
    };
    cx.scripts.start([(5, 1), (5, 5), (1, 5), (1, 1)].into_iter().fold(Script::new(), walk).forever());

    let samples = [
        ("6x12", 2, "Fine print, for the contract", MUTED),
        ("8x16", 3, "Narrow text, for the log", TEXT),
        ("12x24", 5, "Привет, κόσμε", TEAL),
        ("16x32", 8, "Level up!", GOLD),
    ];
    for (name, y, sample, color) in samples {
        let mut line = Node::from(Surface::from_text(Text::new(sample, color))).at((31, y));
        line.font = cx.fonts.find(name);
        cx.stage.add_to(page, line)?;
    }

    for (y, color, is_smooth) in [(14, ROSE, false), (16, GREEN, true)] {
        cx.stage[page].surface.line((2, y), (61, y), '·', FAINT);
        let fish = Node::from(Surface::from_text(Text::new("><(((°>", color.on(PANEL)))).at((2, y));
        let swim = behaviours::on_update(move |fish, cx| {
            let pixels = 212.0 * (1.0 - (cx.time.seconds() as f32 * 0.4).cos());
            cx.stage[fish].pixel_offset.x = if is_smooth { pixels } else { (pixels / 8.0).round() * 8.0 };
            cx.wake_in(0);
        });
        cx.stage.add_to(page, fish.with(swim))?;
    }
    Ok(())
}

/// Five tiles in full colour, which stand for the characters of the room.
fn tiles() -> Result<Font> {
    let mut sheet = Picture::new((5 * 16, 16));
    for at in sheet.area().points() {
        let (x, y) = (at.x % 16, at.y);
        let from_middle = vec2(x as f32 - 7.5, y as f32 - 7.5).length();
        let floor = if x == 0 || y == 0 { 0x20243c } else { 0x2c3150 };
        let color = match at.x / 16 {
            0 if y % 8 == 7 || (x + y / 8 * 8) % 16 == 15 => 0x3a3550,
            0 => [0xa596b8, 0x7d7096][usize::from(y % 8 > 0)],
            2 => [0x2f66b0, 0x6aa9f4][usize::from((y + [0, 1, 1, 0][x as usize / 2 % 4]) % 8 == 3)],
            3 if from_middle < 5.0 => [0xc98f2e, 0xf5c463][usize::from(from_middle < 3.8 && x != 8)],
            4 if from_middle > 7.0 => continue,
            4 => [0x5fd0c5, 0x14162a][usize::from(matches!((x, y), (5 | 10, 5..=7) | (6..=9, 11)))],
            _ => floor,
        };
        sheet.set(at, Color::hex(color));
    }
    let grid =
        SheetGrid { layout: SheetLayout::Tiles, tile: Some(Size::new(16, 16)), ..SheetGrid::default() };
    Ok(Font::from_sheet(sheet, grid)?.with_tiles("#.~$@".chars().zip(0..)))
}
