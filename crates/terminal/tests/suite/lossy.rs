//! Leaving small changes out of a moving picture.

use runegrid_core::*;
use runegrid_terminal::LossyFilter;

/// One half block, whose foreground has this much red.
fn block(red: u8) -> Surface {
    Surface::filled((1, 1), Cell::new('▄', Color::rgb(red, 0, 0).on(Color::BLUE)))
}

/// A filter that is showing a red of 100 in place of 104.
fn inexact_filter() -> LossyFilter {
    let mut filter = LossyFilter::default();
    filter.apply(&block(100));
    filter.apply(&block(104));
    filter
}

#[test]
fn small_changes_wait_until_they_add_up() {
    let mut filter = LossyFilter::default();
    for (wanted, shown) in [(100, 100), (104, 100), (110, 100), (140, 140)] {
        assert_eq!(*filter.apply(&block(wanted)), block(shown), "for a red of {wanted}");
    }
}

#[test]
fn a_letter_never_waits_even_if_it_cannot_be_seen() {
    let mut filter = LossyFilter::default();
    for letter in ['a', 'b', 'c'] {
        let cells = Surface::filled((1, 1), Cell::new(letter, Color::WHITE.on(Color::WHITE)));
        assert_eq!(*filter.apply(&cells), cells);
    }
}

#[test]
fn a_filter_that_has_left_a_change_out_is_not_exact() {
    assert!(!inexact_filter().is_exact());
}

#[test]
fn a_filter_that_is_reset_is_exact() {
    let mut filter = inexact_filter();
    filter.reset();
    assert!(filter.is_exact());
}

#[test]
fn a_filter_that_is_reset_starts_from_the_next_frame() {
    let mut filter = inexact_filter();
    filter.reset();
    assert_eq!(*filter.apply(&block(104)), block(104));
}

#[test]
fn a_cell_at_rest_becomes_exact() {
    let mut filter = inexact_filter();
    let at_rest = block(104);
    for _ in 0..14 {
        filter.apply(&at_rest);
    }
    assert_eq!(*filter.apply(&at_rest), at_rest);
    assert!(filter.is_exact());
}

/// What a filter shows for `wanted` once it is showing `shown`.
fn after(shown: Cell, wanted: Cell) -> Cell {
    let mut filter = LossyFilter::default();
    filter.apply(&Surface::filled((40, 1), shown));
    filter.apply(&Surface::filled((40, 1), wanted)).row(0)[39]
}

#[test]
fn a_block_stands_in_for_its_inverse() {
    let lower = Cell::new('▄', Color::RED.on(Color::BLUE));
    assert_eq!(after(lower, Cell::new('▀', Color::BLUE.on(Color::RED))), lower);
}

#[test]
fn a_block_of_two_like_colours_is_sent_as_a_space() {
    let wanted = Cell::new('▚', Color::rgb(100, 0, 0).on(Color::rgb(104, 0, 0)));
    assert_eq!(after(Cell::BLANK, wanted), Cell::new(' ', Color::DEFAULT.on(Color::rgb(102, 0, 0))));
}

#[test]
fn one_palette_colour_never_stands_in_for_another() {
    let [shown, wanted] = [16, 17].map(|index| Cell::new('▄', Color::indexed(index).on(Color::BLACK)));
    assert_eq!(after(shown, wanted), wanted);
}
