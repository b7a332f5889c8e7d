//! Glyphs that must meet their neighbours exactly, drawn for any cell size.

use runegrid_core::lines::{self, Arms, Weight};
use runegrid_core::{Point, Rect, Size, blocks};

use super::Coverage;

pub(super) fn glyph(character: char, size: Size) -> Option<Coverage> {
    match character {
        '╱' | '╲' | '╳' => Some(diagonals(character, size)),
        '\u{2500}'..='\u{257f}' => lines::arms(character).map(|arms| box_drawing(character, arms, size)),
        '\u{2580}'..='\u{259f}' => Some(block(character, size)),
        '\u{2800}'..='\u{28ff}' => Some(braille(character as u8, size)),
        '\u{1cd00}'.. => blocks::parts(character).map(|(rows, mask)| {
            Coverage::from_fn(size, |x, y| {
                mask >> ((2 * y + 1) * i32::from(rows) / (2 * size.height) * 2 + 2 * x / size.width) & 1 == 1
            })
        }),
        _ => None,
    }
}

fn stroke(size: Size) -> i32 {
    (size.width.min(size.height) / 8).max(1)
}

fn diagonals(character: char, size: Size) -> Coverage {
    let on_line = |x: i32, y: i32| {
        ((2 * x + 1) * size.height - (2 * y + 1) * size.width).abs()
            <= size.width.max(size.height) * stroke(size)
    };
    Coverage::from_fn(size, |x, y| {
        (character != '╱' && on_line(x, y)) || (character != '╲' && on_line(size.width - 1 - x, y))
    })
}

fn box_drawing(character: char, arms: Arms, size: Size) -> Coverage {
    let stroke = stroke(size);
    let middle = Rect::from(size).centered((stroke, stroke));
    // The strip from one edge to the middle, `spread` pixels wider on each side and `reach` pixels longer.
    let strip = |side: usize, spread: i32, reach: i32| {
        let (across, down) = (middle.x - spread, middle.y - spread);
        let thickness = stroke + 2 * spread;
        match side {
            0 => Rect::new(across, 0, thickness, middle.bottom() + reach),
            1 => Rect::new(middle.x - reach, down, size.width, thickness),
            2 => Rect::new(across, middle.y - reach, thickness, size.height),
            _ => Rect::new(0, down, middle.right() + reach, thickness),
        }
    };
    let crossing =
        |side: usize, weight| [1, 3].into_iter().filter(|turn| arms[(side + turn) % 4] == weight).count();
    let sides = |weight| (0..4).filter(move |&side| arms[side] == weight);

    let mut coverage = Coverage::new(size);
    // A double line is a wide strip with its middle taken out again, which opens its junctions by itself.
    for side in sides(Weight::Double) {
        coverage.fill(strip(side, stroke, if crossing(side, Weight::Double) > 0 { stroke } else { 0 }), 255);
    }
    sides(Weight::Double).for_each(|side| coverage.fill(strip(side, 0, 0), 0));
    for side in sides(Weight::Heavy) {
        coverage.fill(strip(side, stroke, if crossing(side, Weight::Heavy) > 0 { stroke } else { 0 }), 255);
    }
    for side in sides(Weight::Light) {
        let goes_through = arms[(side + 2) % 4] != Weight::None;
        let reach = match crossing(side, Weight::Double) {
            2 if !goes_through => -stroke,
            1 => stroke,
            _ => 0,
        };
        coverage.fill(strip(side, 0, reach), 255);
    }

    let dashes = match character {
        '╌'..='╏' => 2,
        '┄'..='┇' => 3,
        '┈'..='┋' => 4,
        _ => 0,
    };
    for dash in 1..=dashes {
        let gap = match arms[0] {
            Weight::None => Rect::new(size.width * dash / dashes - stroke, 0, stroke, size.height),
            _ => Rect::new(0, size.height * dash / dashes - 2 * stroke, size.width, 2 * stroke),
        };
        coverage.fill(gap, 0);
    }
    if ('╭'..='╰').contains(&character) {
        let step = |positive: usize| if arms[positive] == Weight::None { -stroke } else { stroke };
        let (x, y) = (step(1), step(2));
        for cut in [(0, 0), (x, 0), (0, y)] {
            coverage.fill(middle.moved(cut), 0);
        }
        coverage.fill(middle.moved((x, y)), 255);
    }
    coverage
}

fn block(character: char, size: Size) -> Coverage {
    let eighths = |left: i32, top: i32, right: i32, bottom: i32| {
        let corner = |x: i32, y: i32| Point::new((size.width * x + 4) / 8, (size.height * y + 4) / 8);
        Rect::from_min_max(corner(left, top), corner(right, bottom))
    };
    let number = character as i32 - 0x2580;
    let area = match character {
        '▀' => eighths(0, 0, 8, 4),
        '▁'..='█' => eighths(0, 8 - number, 8, 8),
        '▉'..='▏' => eighths(0, 0, 16 - number, 8),
        '▐' => eighths(4, 0, 8, 8),
        '▔' => eighths(0, 0, 8, 1),
        '▕' => eighths(7, 0, 8, 8),
        '░' => return Coverage::from_fn(size, |x, y| (x + 2 * y) % 4 == 0),
        '▒' => return Coverage::from_fn(size, |x, y| (x + y) % 2 == 0),
        '▓' => return Coverage::from_fn(size, |x, y| (x + 2 * y) % 4 != 0),
        _ => {
            // From `▖` on; bit 0 is the top left, then the top right, bottom left and bottom right.
            let quadrants = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14][number as usize - 0x16];
            let top_left = eighths(0, 0, 4, 4);
            return Coverage::from_fn(size, |x, y| {
                quadrants >> (i32::from(x >= top_left.width) + 2 * i32::from(y >= top_left.height)) & 1 == 1
            });
        }
    };
    Coverage::from_fn(size, |x, y| area.contains((x, y)))
}

fn braille(dots: u8, size: Size) -> Coverage {
    const PLACES: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let mut coverage = Coverage::new(size);
    for (_, (column, row)) in PLACES.into_iter().enumerate().filter(|(bit, _)| dots >> bit & 1 == 1) {
        let slot = Rect::new(column * size.width / 2, row * size.height / 4, size.width / 2, size.height / 4);
        let side = (slot.width.min(slot.height) / 2).max(1);
        coverage.fill(slot.centered((side, side)), 255);
    }
    coverage
}
