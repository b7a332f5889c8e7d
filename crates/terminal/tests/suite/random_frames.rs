//! Random sequences of frames, played in an emulator.

use fastrand::Rng;
use runegrid_core::*;

use crate::emulator::{Emulator, blank};

const SEEDS: u64 = 400;
const FRAMES_PER_SEED: usize = 30;

/// The glyphs to choose from, of which the first [`NARROW_CHARACTERS`] are narrow characters.
const GLYPHS: [&str; 12] =
    [" ", " ", "a", "b", "#", "▀", "é", "e\u{301}", "勇", "者", "😀", "\u{1100}\u{1161}"];
const NARROW_CHARACTERS: usize = 7;

/// A screen that changes at random.
struct Scribbler {
    random: Rng,
    cells: Surface,
}

impl Scribbler {
    fn new(seed: u64) -> Self {
        let mut scribbler = Self { random: Rng::with_seed(seed), cells: Surface::default() };
        scribbler.start_afresh();
        scribbler
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn color(&mut self) -> Color {
        match self.random.u8(..5) {
            0 => Color::DEFAULT,
            1 => Color::indexed(self.random.u8(..16)),
            2 => Color::indexed(self.random.u8(..)),
            3 => Color::NAVY,
            _ => Color::hex(self.random.u32(..=0xffffff)),
        }
    }

    fn style(&mut self) -> Style {
        let colors = self.color().on(self.color());
        if self.one_in(4) {
            colors.with(Attributes::from_bits_truncate(self.random.u16(..0x200)))
        } else {
            colors
        }
    }

    fn glyph(&mut self, choices: &[&str]) -> Glyph {
        if self.one_in(40) {
            Glyph::tile(self.random.u16(1..255))
        } else {
            Glyph::from(choices[self.random.usize(..choices.len())])
        }
    }

    /// A part of the screen, which often has its whole width or height.
    fn area(&mut self) -> Rect {
        let screen = self.cells.area();
        let mut area = screen;
        if self.random.bool() {
            area.x = self.random.i32(0..screen.width);
            area.width = self.random.i32(1..=screen.width);
        }
        if self.random.bool() {
            area.y = self.random.i32(0..screen.height);
            area.height = self.random.i32(1..=screen.height);
        }
        area.intersection(screen)
    }

    fn cursor(&mut self) -> Option<Point> {
        if self.random.bool() { Some(self.area().corner()) } else { None }
    }

    /// Picks a new size, and fills most of the screen.
    fn start_afresh(&mut self) {
        let max_width = self.random.choice([4, 70, 140, 300]).unwrap();
        self.cells = blank((self.random.i32(2..max_width), self.random.i32(1..16)));
        self.scribble(self.cells.area(), 0.9);
    }

    /// Puts glyphs in this share of the cells of `area`.
    fn scribble(&mut self, area: Rect, density: f32) {
        let glyphs = if self.random.bool() { &GLYPHS[..NARROW_CHARACTERS] } else { &GLYPHS };
        let mut style = self.style();
        for at in area.points() {
            if self.one_in(5) {
                style = self.style();
            }
            // Half of the wide glyphs are spared, or few would be left whole.
            let is_tail = self.cells.get(at).unwrap().glyph == Glyph::TAIL;
            let is_spared = is_tail && self.random.bool();
            if !is_spared && self.random.f32() < density {
                let glyph = self.glyph(glyphs);
                self.cells.put(at, glyph, style);
            }
        }
    }

    fn scroll(&mut self, area: Rect) {
        let offset = match self.random.u8(..5) {
            0 | 1 => Point::new(self.random.i32(-9..=9), 0),
            2 | 3 => Point::new(0, self.random.i32(-5..=5)),
            _ => Point::new(self.random.i32(-3..=3), self.random.i32(-2..=2)),
        };
        let mut region = self.cells.region(area);
        let before = region.clone();
        for y in before.area().rows() {
            region.set_row((offset.x, y + offset.y), before.row(y));
        }
    }

    fn change(&mut self) {
        if self.one_in(20) {
            self.start_afresh();
        }
        let changes = self.random.u8(..3);
        for _ in 0..changes {
            let area = self.area();
            match self.random.u8(..6) {
                0 => {
                    let style = self.style();
                    self.cells.fill(area, ' ', style);
                }
                1 => {
                    let density = self.random.f32().powi(4);
                    self.scribble(area, density);
                }
                _ => self.scroll(area),
            }
        }
    }
}

/// Calls `show` with each random frame and its cursor, and the emulator that has been shown those before it.
fn play_all(mut show: impl FnMut(&mut Emulator, &Surface, Option<Point>)) {
    for seed in 0..SEEDS {
        // The test runner shows this output if the test fails.
        println!("seed {seed}");
        let mut scribbler = Scribbler::new(seed);
        let mut emulator = Emulator::new(ColorDepth::TrueColor);
        for _ in 0..FRAMES_PER_SEED {
            scribbler.change();
            let cursor = scribbler.cursor();
            show(&mut emulator, &scribbler.cells, cursor);
        }
    }
}

/// The last character of each control sequence in `bytes` that has one parameter at most.
fn commands(bytes: &[u8]) -> Vec<char> {
    let sequences = str::from_utf8(bytes).unwrap().split("\x1b[");
    sequences.filter_map(|sequence| sequence.chars().find(|character| !character.is_ascii_digit())).collect()
}

#[test]
fn one_frame_makes_every_cell_match() {
    let only_hiding_the_cursor = "\x1b[?2026h\x1b[?25l\x1b[?2026l".len();
    play_all(|emulator, cells, cursor| {
        emulator.send(cells, cursor);
        let remaining_bytes = emulator.send_and_check(cells);
        assert_eq!(remaining_bytes, if cursor.is_some() { only_hiding_the_cursor } else { 0 });
    });
}

/// Checks each of the random frames of the first forty seeds, in the terminals that `make_emulator` makes.
fn check_all_in(make_emulator: impl Fn() -> Emulator) {
    for seed in 0..40 {
        println!("seed {seed}");
        let mut scribbler = Scribbler::new(seed);
        let mut emulator = make_emulator();
        for _ in 0..FRAMES_PER_SEED {
            scribbler.change();
            emulator.send_and_check(&scribbler.cells);
        }
    }
}

#[test]
fn the_rest_of_a_wider_terminal_stays_blank() {
    check_all_in(|| Emulator::larger_by(Size::new(5, 0)));
}

#[test]
fn the_rest_of_a_taller_terminal_stays_blank() {
    check_all_in(|| Emulator::larger_by(Size::new(0, 3)));
}

#[test]
fn a_terminal_that_blanks_the_wide_glyph_that_a_delete_pulls_shows_every_cell() {
    check_all_in(Emulator::like_old_kitty);
}

#[test]
fn every_frame_leaves_the_cursor_where_it_is_wanted() {
    play_all(|emulator, cells, cursor| {
        emulator.send(cells, cursor);
        assert_eq!(emulator.cursor(), cursor);
    });
}

#[test]
fn the_random_frames_scroll_often_in_each_direction() {
    let mut sent = Vec::new();
    play_all(|emulator, cells, cursor| {
        let bytes = emulator.send(cells, cursor);
        sent.extend(commands(&bytes));
    });

    for (command, name) in
        [('M', "delete lines"), ('L', "insert lines"), ('P', "delete cells"), ('@', "insert cells")]
    {
        let count = sent.iter().filter(|&&each| each == command).count();
        assert!(count > 100, "the frames {name} only {count} times");
    }
}
