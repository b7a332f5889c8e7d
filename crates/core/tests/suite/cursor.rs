//! Writing as on a terminal.

use runegrid_core::{Color, Cursor, Erase, Point, Surface, markup};

/// A surface of 3 by 2 cells after `text` is written on it, and the cursor that wrote it.
fn write_on_six_cells(text: &str) -> (Surface, Cursor) {
    let mut surface = Surface::new((3, 2));
    let mut cursor = Cursor::default();
    for character in text.chars() {
        write!(cursor.on(&mut surface), "{character}");
    }
    (surface, cursor)
}

#[test]
fn filling_the_last_cell_does_not_scroll() {
    let (surface, cursor) = write_on_six_cells("abcdef");
    assert_eq!(surface.text_rows(), ["abc", "def"]);
    assert_eq!(cursor.scrolled(), 0);
}

#[test]
fn the_character_after_the_last_cell_scrolls() {
    let (surface, cursor) = write_on_six_cells("abcdefg");
    assert_eq!(surface.text_rows(), ["def", "g"]);
    assert_eq!(cursor.scrolled(), 1);
}

/// Writes "the dra" on the last row, with "dra" red and blinking, and then "gon" in a separate write.
fn dragon_in_two_writes() -> Surface {
    let mut surface = Surface::new((7, 2));
    let mut cursor = Cursor::default();
    cursor.style = Color::GRAY.into();
    write!(cursor.on(&mut surface), "\nthe ");
    cursor.on(&mut surface).write_text(&markup!("[c:r f:red][c:b]dra")).write("gon");
    surface
}

#[test]
fn a_word_wraps_whole_however_it_is_split_between_writes() {
    assert_eq!(dragon_in_two_writes().text_rows(), ["the", "dragon"]);
}

#[test]
fn a_wrapped_word_keeps_its_styles() {
    let surface = dragon_in_two_writes();
    let colors: Vec<Color> = surface.row(1)[..6].iter().map(|cell| cell.foreground).collect();
    assert_eq!(colors, [Color::RED, Color::RED, Color::RED, Color::GRAY, Color::GRAY, Color::GRAY]);
}

#[test]
fn a_wrapped_word_takes_its_effect_along() {
    let surface = dragon_in_two_writes();
    let blinking: Vec<Point> = surface.area().points().filter(|&at| surface.effect(at).is_some()).collect();
    assert_eq!(blinking, [Point::new(0, 1), Point::new(1, 1), Point::new(2, 1)]);
}

/// Writes a word whose first letter has a gold background. It starts on a red row, and wraps to a blue one.
fn word_moved_from_red_to_blue() -> Surface {
    let mut surface = Surface::new((8, 2));
    surface.tint((0, 0, 8, 1), Color::RED);
    surface.tint((0, 1, 8, 1), Color::BLUE);
    Cursor::default().on(&mut surface).write_text(&markup!("a to-[c:r b:gold:1]bbbbb"));
    surface
}

#[test]
fn a_cursor_breaks_after_a_hyphen_as_other_text_does() {
    assert_eq!(word_moved_from_red_to_blue().text_rows(), ["a to-", "bbbbb"]);
}

#[test]
fn a_wrapped_word_leaves_the_old_background_behind() {
    assert_eq!(word_moved_from_red_to_blue().row(0)[5].background, Color::RED);
}

#[test]
fn a_wrapped_word_takes_only_its_own_background_along() {
    let surface = word_moved_from_red_to_blue();
    assert_eq!(surface.row(1)[0].background, Color::GOLD);
    assert_eq!(surface.row(1)[1].background, Color::BLUE);
}

fn rows_after_writing(text: &str) -> Vec<String> {
    let mut surface = Surface::new((5, 2));
    Cursor::default().on(&mut surface).write(text);
    surface.text_rows()
}

#[test]
fn a_wide_glyph_that_does_not_fit_goes_to_the_next_row() {
    assert_eq!(rows_after_writing("勇者勇"), ["勇者", "勇"]);
}

#[test]
fn a_carriage_return_and_a_newline_make_one_new_row() {
    assert_eq!(rows_after_writing("a\r\nb"), ["a", "b"]);
}

#[test]
fn a_tab_goes_to_the_next_tab_stop() {
    assert_eq!(rows_after_writing("a\tb"), ["a   b", ""]);
}

#[test]
fn an_escape_sequence_is_written_harmlessly() {
    assert_eq!(rows_after_writing("\x1b[2J"), ["�[2J", ""]);
}

#[test]
fn backspace_erases_the_whole_of_a_wide_glyph() {
    let mut surface = Surface::new((5, 1));
    Cursor::default().on(&mut surface).write("a勇").backspace().write("b");
    assert_eq!(surface.text_rows(), ["ab"]);
}

#[test]
fn erasing_goes_in_each_direction_from_the_cursor() {
    let cases = [
        (Erase::Left, ["abc", "  f", "ghi"]),
        (Erase::Right, ["abc", "d", "ghi"]),
        (Erase::Row, ["abc", "", "ghi"]),
        (Erase::Up, ["a c", "d f", "ghi"]),
        (Erase::Down, ["abc", "d f", "g i"]),
        (Erase::Column, ["a c", "d f", "g i"]),
        (Erase::Rest, ["abc", "d", ""]),
    ];
    for (what, rows) in cases {
        let mut surface = Surface::from_text("abc\ndef\nghi");
        Cursor::default().on(&mut surface).step((1, 1)).erase(what);
        assert_eq!(surface.text_rows(), rows, "{what:?}");
    }
}
