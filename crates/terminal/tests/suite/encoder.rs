use runegrid_core::*;
use runegrid_terminal::Encoder;

use crate::emulator::{Emulator, blank};

const SIZE: Size = Size::new(133, 41);

/// A landscape with no pattern, in runs of a few cells.
fn terrain(at: Point) -> Cell {
    let mut random = fastrand::Rng::with_seed(((at.x + 3 * at.y).div_euclid(4) as u64) << 16 ^ at.y as u64);
    Cell::new(random.lowercase(), Color::hex(random.u32(..1 << 24)).on(Color::hex(random.u32(..1 << 24))))
}

/// The screen with each of `views` looking at the terrain from an offset, and fixed text everywhere else.
fn screen(views: &[(Rect, Point)]) -> Surface {
    let mut cells = blank(SIZE);
    (0..SIZE.height).for_each(|y| _ = cells.print((0, y), format!("Row {y} ").repeat(30), Color::WHITE));
    for &(view, offset) in views {
        view.points().for_each(|at| cells.set(at, terrain(at + offset)));
    }
    cells
}

/// How many times fewer bytes the move takes than a jump to other terrain does.
fn saving(views: &[(Rect, Point)]) -> usize {
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    let from = |offset: Point| screen(&views.iter().map(|&(view, _)| (view, offset)).collect::<Vec<_>>());
    emulator.show(&from(Point::new(5000, 5000)));
    emulator.show(&from(Point::ZERO)) / emulator.show(&screen(views))
}

#[test]
fn scrolling_is_found_in_every_direction_and_in_part_of_the_screen() {
    for view in [Rect::from(SIZE), Rect::new(0, 3, 133, 33), Rect::new(17, 2, 101, 36)] {
        for offset in [(1, 0), (-1, 0), (3, 0), (-3, 0), (0, 1), (0, -1), (0, 2), (1, 1), (-2, -1)] {
            let saving = saving(&[(view, offset.into())]);
            assert!(saving >= 6, "{view:?} by {offset:?} saved {saving} times");
        }
    }
}

#[test]
fn long_scrolls_are_found() {
    for offset in [(40, 0), (-40, 0), (0, 13), (0, -13)] {
        assert!(saving(&[(SIZE.into(), offset.into())]) >= 3, "{offset:?}");
    }
}

#[test]
fn several_views_each_move_their_own_way() {
    let (top, bottom) = (Rect::new(0, 0, 133, 20), Rect::new(0, 21, 133, 20));
    let (left, right) = (Rect::new(0, 0, 65, 41), Rect::new(68, 0, 65, 41));
    for views in [
        [(top, (1, 0)), (bottom, (0, 1))],
        [(top, (0, -1)), (bottom, (0, 1))],
        [(left, (1, 0)), (right, (-2, 0))],
    ] {
        assert!(saving(&views.map(|(view, offset)| (view, offset.into()))) >= 6, "{views:?}");
    }
}

#[test]
fn a_screen_drawn_again_the_same_sends_nothing() {
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    emulator.show(&screen(&[]));
    assert_eq!(emulator.show(&screen(&[])), 0);
}

#[test]
fn a_frame_is_synchronised_and_as_short_as_it_can_be() {
    let (mut emulator, mut cells) = (Emulator::new(ColorDepth::TrueColor), blank((9, 3)));
    emulator.show(&cells);
    cells.print((2, 1), "a b", Color::GOLD.on(Color::DEFAULT));
    assert_eq!(emulator.send(&cells, None), b"\x1b[?2026h\x1b[2;3H\x1b[38;2;255;215;0ma b\x1b[?2026l");
}

#[test]
fn steady_frames_do_not_allocate() {
    for colors in [ColorDepth::TrueColor, ColorDepth::Palette256] {
        let frames = [(0, 0), (1, 0), (1, 1), (900, 0)].map(|offset| screen(&[(SIZE.into(), offset.into())]));
        let mut encoder = Encoder::new(colors);
        encoder.encode(&blank(SIZE), None);
        let counted =
            allocation_counter::measure(|| frames.iter().for_each(|cells| _ = encoder.encode(cells, None)));
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn a_terminal_that_disagrees_on_a_graphemes_width_spoils_nothing_beside_it() {
    // Alacritty gives the first four columns and the second one; a cell gives each two.
    for grapheme in ["\u{1f469}\u{200d}\u{1f52c}", "\u{2764}\u{fe0f}"] {
        let (mut emulator, mut cells) = (Emulator::new(ColorDepth::TrueColor), blank((8, 1)));
        cells.print((0, 0), "abcdefgh", Style::new());
        emulator.show(&cells);
        cells.print((1, 0), grapheme, Style::new());
        emulator.send(&cells, None);
        let shown: String = (0..8).map(|x| emulator.cell((x, 0)).glyph.to_char()).collect();
        assert_eq!(shown, format!("a{} defgh", grapheme.chars().next().unwrap()));
    }
}

#[test]
fn fewer_colours_take_the_nearest_and_keep_text_readable() {
    let reduced = |depth, style: Style| {
        let (mut emulator, mut cells) = (Emulator::new(depth), blank((2, 1)));
        cells.put((0, 0), 'x', style);
        emulator.send(&cells, None);
        let shown = emulator.cell((0, 0));
        [shown.foreground.index(), shown.background.index()]
    };
    let orange_on_grey = Color::rgb(255, 135, 0).on(Color::rgb(50, 50, 50));
    assert_eq!(reduced(ColorDepth::Palette256, orange_on_grey), [Some(208), Some(236)]);
    assert_eq!(reduced(ColorDepth::Palette16, Color::GOLD.on(Color::NAVY)), [Some(11), Some(4)]);
    assert_eq!(reduced(ColorDepth::Palette16, Color::rgb(0, 0, 200).on(Color::NAVY)), [Some(15), Some(4)]);
    assert_eq!(reduced(ColorDepth::None, orange_on_grey), [None, None]);
}
