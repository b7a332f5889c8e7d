//! Random sequences of frames, each checked cell by cell in an emulator.

use fastrand::Rng;
use runegrid_core::*;

use crate::emulator::{Emulator, blank};

const GLYPHS: [&str; 12] =
    [" ", " ", "a", "b", "#", "▀", "é", "e\u{301}", "勇", "者", "😀", "\u{1100}\u{1161}"];

fn style(random: &mut Rng) -> Style {
    let mut color = || match random.u8(..5) {
        0 => Color::DEFAULT,
        1 => Color::indexed(random.u8(..16)),
        2 => Color::indexed(random.u8(..)),
        3 => Color::NAVY,
        _ => Color::hex(random.u32(..1 << 24)),
    };
    let colors = color().on(color());
    if random.u8(..4) == 0 {
        colors.with(Attributes::from_bits_truncate(random.u16(..0x200)))
    } else {
        colors
    }
}

fn area(random: &mut Rng, cells: &Surface) -> Rect {
    let mut span = |length: i32| match random.bool() {
        true => (0, length),
        false => (random.i32(..length).rem_euclid(length), random.i32(1..=length)),
    };
    let ((x, width), (y, height)) = (span(cells.width()), span(cells.height()));
    Rect::new(x, y, width, height).intersection(cells.area())
}

fn scribble(random: &mut Rng, cells: &mut Surface, area: Rect, density: f32) {
    let (mut pen, kinds) = (style(random), if random.bool() { 7 } else { GLYPHS.len() });
    for at in area.points() {
        if random.u8(..5) == 0 {
            pen = style(random);
        }
        if random.f32() < density
            && cells.get(at).is_some_and(|cell| cell.glyph != Glyph::TAIL || random.bool())
        {
            let glyph = if random.u8(..40) == 0 {
                Glyph::tile(random.u16(1..255))
            } else {
                GLYPHS[random.usize(..kinds)].into()
            };
            cells.put(at, glyph, pen);
        }
    }
}

fn scroll(random: &mut Rng, cells: &mut Surface) {
    let area = area(random, cells);
    let (right, down) = match random.u8(..5) {
        0 | 1 => (random.i32(-9..10), 0),
        2 | 3 => (0, random.i32(-5..6)),
        _ => (random.i32(-3..4), random.i32(-2..3)),
    };
    let mut region = cells.region(area);
    let before = region.clone();
    before.area().rows().for_each(|y| region.set_row((right, y + down), before.row(y)));
}

#[test]
fn every_cell_of_every_frame_matches() {
    let mut moves = [0; 4];
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let mut emulator = Emulator::new(ColorDepth::TrueColor);
        let mut cells = Surface::default();
        for frame in 0..30 {
            if frame == 0 || random.u8(..20) == 0 {
                let widest = [4, 70, 140, 300][random.usize(..4)];
                cells = blank((random.i32(2..widest), random.i32(1..16)));
                scribble(random, &mut cells, Rect::new(0, 0, widest, 16), 0.9);
            }
            for _ in 0..random.u8(..3) {
                let (area, density) = (area(random, &cells), random.f32().powi(4));
                match random.u8(..6) {
                    0 => cells.fill(area, ' ', style(random)),
                    1 => scribble(random, &mut cells, area, density),
                    _ => scroll(random, &mut cells),
                }
            }
            let cursor = random.bool().then(|| area(random, &cells).corner());
            let sent = String::from_utf8(emulator.send(&cells, cursor)).unwrap();
            assert_eq!(emulator.cursor(), cursor, "seed {seed}");
            assert!(emulator.show(&cells) <= 22, "seed {seed}: only hiding the cursor may be left to do");
            for sequence in
                sent.split("\x1b[").map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()))
            {
                "MLP@"
                    .chars()
                    .zip(&mut moves)
                    .for_each(|(command, count)| *count += i32::from(sequence.starts_with(command)));
            }
        }
    }
    assert!(moves.iter().all(|&count| count > 100), "scrolling was hardly tested: {moves:?}");
}
