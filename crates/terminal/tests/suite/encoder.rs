//! From cells to a terminal's bytes.

use runegrid_core::*;
use runegrid_terminal::Encoder;

use crate::emulator::{Emulator, blank};

const SIZE: Size = Size::new(133, 41);
const WHOLE_SCREEN: Rect = Rect::new(0, 0, SIZE.width, SIZE.height);

/// A part of the screen that shows the terrain.
#[derive(Clone, Copy, Debug)]
struct View {
    area: Rect,
    /// How far the view has scrolled.
    offset: Point,
}

fn view(area: Rect, offset: (i32, i32)) -> View {
    View { area, offset: offset.into() }
}

/// A landscape with no pattern, in runs of four cells.
fn terrain(at: Point) -> Cell {
    let run = (at.x + 3 * at.y).div_euclid(4);
    let mut random = fastrand::Rng::with_seed(((run as u64) << 16) ^ at.y as u64);
    let letter = random.lowercase();
    let foreground = Color::hex(random.u32(..=0xffffff));
    let background = Color::hex(random.u32(..=0xffffff));
    Cell::new(letter, foreground.on(background))
}

/// The screen with `views` on it, and fixed text everywhere else.
fn screen(views: &[View]) -> Surface {
    let mut cells = blank(SIZE);
    for y in 0..SIZE.height {
        cells.print((0, y), format!("Row {y} ").repeat(30), Color::WHITE);
    }
    for view in views {
        for at in view.area.points() {
            cells.set(at, terrain(at + view.offset));
        }
    }
    cells
}

/// How many times fewer bytes it takes to scroll `views` to their offsets than to jump to other terrain.
fn saving(views: &[View]) -> usize {
    let all_at = |offset| views.iter().map(|each| view(each.area, offset)).collect::<Vec<_>>();
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    emulator.send_and_check(&screen(&all_at((5000, 5000))));
    let jump_bytes = emulator.send_and_check(&screen(&all_at((0, 0))));
    let scroll_bytes = emulator.send_and_check(&screen(views));
    jump_bytes / scroll_bytes
}

#[test]
fn scrolling_is_found_in_every_direction_and_in_any_part_of_the_screen() {
    for area in [WHOLE_SCREEN, Rect::new(0, 3, 133, 33), Rect::new(17, 2, 101, 36)] {
        for offset in [(1, 0), (-1, 0), (3, 0), (-3, 0), (0, 1), (0, -1), (0, 2), (1, 1), (-2, -1)] {
            let saving = saving(&[view(area, offset)]);
            assert!(saving >= 6, "{area:?} by {offset:?} saved {saving} times");
        }
    }
}

#[test]
fn long_scrolls_are_found() {
    for offset in [(40, 0), (-40, 0), (0, 13), (0, -13)] {
        let saving = saving(&[view(WHOLE_SCREEN, offset)]);
        assert!(saving >= 3, "{offset:?} saved {saving} times");
    }
}

#[test]
fn several_views_each_move_their_own_way() {
    let top = Rect::new(0, 0, 133, 20);
    let bottom = Rect::new(0, 21, 133, 20);
    let left = Rect::new(0, 0, 65, 41);
    let right = Rect::new(68, 0, 65, 41);
    let cases = [
        [view(top, (1, 0)), view(bottom, (0, 1))],
        [view(top, (0, -1)), view(bottom, (0, 1))],
        [view(left, (1, 0)), view(right, (-2, 0))],
    ];
    for views in cases {
        let saving = saving(&views);
        assert!(saving >= 6, "{views:?} saved {saving} times");
    }
}

#[test]
fn a_screen_drawn_again_the_same_sends_nothing() {
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    emulator.send_and_check(&screen(&[]));
    assert_eq!(emulator.send_and_check(&screen(&[])), 0);
}

#[test]
fn a_small_change_is_one_synchronised_frame_with_no_spare_byte() {
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    let mut cells = blank((9, 3));
    emulator.send_and_check(&cells);

    cells.print((2, 1), "a b", Color::GOLD.on(Color::DEFAULT));
    assert_eq!(emulator.send(&cells, None), b"\x1b[?2026h\x1b[2;3H\x1b[38;2;255;215;0ma b\x1b[?2026l");
}

#[test]
fn frames_after_the_first_do_not_allocate() {
    let offsets = [(0, 0), (1, 0), (1, 1), (900, 0)];
    let frames = offsets.map(|offset| screen(&[view(WHOLE_SCREEN, offset)]));
    for colors in [ColorDepth::TrueColor, ColorDepth::Palette256] {
        let mut encoder = Encoder::new(colors);
        encoder.encode(&blank(SIZE), None);
        let allocations = allocation_counter::measure(|| {
            for cells in &frames {
                encoder.encode(cells, None);
            }
        });
        assert_eq!(allocations.count_total, 0, "{colors:?}");
    }
}

#[test]
fn a_terminal_that_disagrees_on_a_graphemes_width_spoils_nothing_beside_it() {
    // Alacritty makes the first grapheme four columns wide and the second one column wide. Runegrid makes each two.
    let cases = [("\u{1f469}\u{200d}\u{1f52c}", "a\u{1f469} defgh"), ("\u{2764}\u{fe0f}", "a\u{2764} defgh")];
    for (grapheme, expected) in cases {
        let mut emulator = Emulator::new(ColorDepth::TrueColor);
        let mut cells = blank((8, 1));
        cells.print((0, 0), "abcdefgh", Style::new());
        emulator.send_and_check(&cells);

        cells.print((1, 0), grapheme, Style::new());
        emulator.send(&cells, None);
        let shown: String = (0..8).map(|x| emulator.cell((x, 0)).glyph.to_char()).collect();
        assert_eq!(shown, expected);
    }
}

#[test]
fn a_grapheme_that_spills_past_the_screen_leaves_nothing_in_a_wider_terminal() {
    let mut emulator = Emulator::larger_by(Size::new(4, 0));
    let mut cells = blank((4, 1));
    cells.print((0, 0), "ab\u{1f469}\u{200d}\u{1f52c}", Style::new());
    emulator.send(&cells, None);
    let shown: String = (0..8).map(|x| emulator.cell((x, 0)).glyph.to_char()).collect();
    assert_eq!(shown, "ab\u{1f469}     ");
}

/// The foreground and the background of a letter in `style`, on a terminal of `depth`.
fn shown_colors(depth: ColorDepth, style: Style) -> (Color, Color) {
    let mut emulator = Emulator::new(depth);
    let mut cells = blank((2, 1));
    cells.put((0, 0), 'x', style);
    emulator.send(&cells, None);
    let shown = emulator.cell((0, 0));
    (shown.foreground, shown.background)
}

#[test]
fn a_terminal_of_256_colours_gets_the_nearest() {
    let orange_on_grey = Color::rgb(255, 135, 0).on(Color::rgb(50, 50, 50));
    assert_eq!(
        shown_colors(ColorDepth::Palette256, orange_on_grey),
        (Color::indexed(208), Color::indexed(236))
    );
}

#[test]
fn a_terminal_of_16_colours_gets_the_nearest_hue() {
    let gold_on_navy = Color::GOLD.on(Color::NAVY);
    assert_eq!(shown_colors(ColorDepth::Palette16, gold_on_navy), (Color::indexed(11), Color::indexed(4)));
}

#[test]
fn text_whose_colours_are_reduced_to_one_turns_white_on_a_dark_background() {
    let blue_on_navy = Color::rgb(0, 0, 200).on(Color::NAVY);
    assert_eq!(shown_colors(ColorDepth::Palette16, blue_on_navy), (Color::indexed(15), Color::indexed(4)));
}

#[test]
fn a_terminal_with_no_colours_gets_none() {
    let gold_on_navy = Color::GOLD.on(Color::NAVY);
    assert_eq!(shown_colors(ColorDepth::None, gold_on_navy), (Color::DEFAULT, Color::DEFAULT));
}

#[test]
fn cells_of_one_colour_are_drawn_together() {
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    let mut cells = blank((40, 10));
    emulator.send_and_check(&cells);

    let colors = [Color::rgb(200, 100, 100), Color::rgb(100, 200, 100), Color::rgb(100, 100, 200)];
    for at in cells.area().points() {
        cells.put(at, '#', colors[(at.x + at.y) as usize % 3].on(Color::DEFAULT));
    }
    let sent = String::from_utf8(emulator.send(&cells, None)).unwrap();
    assert_eq!(sent.matches("38;2;").count(), 3);
    assert_eq!(emulator.send_and_check(&cells), 0);
}

#[test]
fn cells_whose_colours_never_repeat_are_drawn_in_reading_order() {
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    let mut cells = blank((26, 1));
    emulator.send_and_check(&cells);

    for (x, letter) in (0..).zip('A'..='Z') {
        cells.put((x, 0), letter, Color::rgb(9 * x as u8, 0, 0).on(Color::DEFAULT));
    }
    let sent = String::from_utf8(emulator.send(&cells, None)).unwrap();
    let letters: String = sent.split('m').skip(1).filter_map(|after| after.chars().next()).collect();
    assert_eq!(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

#[test]
fn a_screen_with_more_runs_than_one_batch_holds_is_drawn_whole() {
    let mut random = fastrand::Rng::with_seed(18);
    let palette = [Color::RED, Color::NAVY, Color::GOLD, Color::DEFAULT, Color::indexed(200)];
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    let mut cells = blank((300, 60));
    for _ in 0..3 {
        for at in cells.area().points() {
            let style = random.choice(palette).unwrap().on(random.choice(palette).unwrap());
            cells.put(at, random.choice([' ', '▄', 'x']).unwrap(), style);
        }
        emulator.send_and_check(&cells);
    }
}
