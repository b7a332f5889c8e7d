//! `runegrid view`.

use runegrid::prelude::*;

use crate::support::{RECTANGLE_OBJ, TILES_FONT, TestDir, assert_contains, assert_lacks, screen_after, taps};

/// Art that sets the window's title, switches to the alternate screen, and has an 8-bit control character.
const ART_WITH_COMMANDS: &str = "\x1b]0;title\x07\x1b[?1049h\x1b[31mhi\u{9b}é";

fn row(screen: &str, index: usize) -> &str {
    screen.lines().nth(index).unwrap().trim()
}

/// Returns a folder in which `tower.ans` is followed by `tower.txt`, with 40 numbered lines, and `tower.xp`, which is cut
/// short.
fn folder_of_towers() -> TestDir {
    let dir = TestDir::with_art();
    let lines: Vec<String> = (1..=40).map(|number| format!("line {number}")).collect();
    dir.write("tower.txt", lines.join("\n"));
    dir.write("tower.xp", b"\x1f\x8b\x08");
    dir
}

fn wheel_down(notches: i32) -> Event {
    Event::mouse(MouseAction::Scroll(Point::new(0, notches)), (5, 5))
}

fn drag(button: MouseButton, from: (i32, i32), to: (i32, i32)) -> [Event; 3] {
    [
        Event::mouse(MouseAction::Press(button), from),
        Event::mouse(MouseAction::Move, to),
        Event::mouse(MouseAction::Release(button), to),
    ]
}

#[test]
fn plain_prints_only_the_text_of_a_file_with_any_extension() {
    let dir = TestDir::empty();
    dir.write("LOGO.GRP", ART_WITH_COMMANDS);
    assert_eq!(dir.succeed("view LOGO.GRP --plain"), "hié\n");
}

#[test]
fn a_pipe_gets_no_escape_sequences_but_colours() {
    let dir = TestDir::with_art();
    dir.write("LOGO.GRP", ART_WITH_COMMANDS);
    for name in ["LOGO.GRP", "flame.gif", "meadow.tmx", "ember.tdf", "8x16"] {
        let printed = dir.succeed(&format!("view {name}"));
        assert!(printed.len() > 3, "{name} printed only {printed:?}");
        for sequence in printed.split('\x1b').skip(1) {
            let final_byte = sequence.chars().find(|&character| !"[;0123456789".contains(character));
            assert_eq!(final_byte, Some('m'), "{name}");
        }
    }
}

#[test]
fn i_shows_the_credits() {
    let screen = screen_after(&TestDir::with_art(), "tower.ans", &taps(&['i'.into()]));
    assert_contains(&screen, "Title: Tower at dusk");
}

#[test]
fn n_goes_to_the_next_file() {
    let screen = screen_after(&folder_of_towers(), "tower.ans", &taps(&['n'.into()]));
    assert_contains(&screen, "tower.txt  7x40");
}

#[test]
fn a_bad_file_in_the_folder_shows_its_error() {
    let screen = screen_after(&folder_of_towers(), "tower.ans", &taps(&['n'.into(), 'n'.into()]));
    assert_contains(&screen, "tower.xp: the file is cut short");
}

#[test]
fn end_scrolls_to_the_last_line() {
    let screen = screen_after(&folder_of_towers(), "tower.txt", &taps(&[Key::End]));
    assert_eq!(row(&screen, 10), "line 40");
}

#[test]
fn the_wheel_scrolls_three_lines_a_notch() {
    let screen = screen_after(&folder_of_towers(), "tower.txt", &[wheel_down(2)]);
    assert_eq!(row(&screen, 0), "line 7");
}

#[test]
fn art_follows_a_drag_with_any_button() {
    let dir = folder_of_towers();
    for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
        let screen = screen_after(&dir, "tower.txt", &drag(button, (5, 9), (5, 4)));
        assert_eq!(row(&screen, 0), "line 6", "{button:?}");
    }
}

#[test]
fn at_a_modems_speed_the_bottom_of_the_art_has_not_come_after_a_second() {
    let dir = TestDir::with_art();
    assert_contains(row(&dir.succeed("view tower.ans --host headless"), 14), "█");
    assert_lacks(row(&dir.succeed("view tower.ans --host headless --baud 2400"), 14), "█");
}

#[test]
fn a_model_is_shown_with_its_count_of_triangles() {
    let dir = TestDir::empty();
    dir.write("ROOF.OBJ", RECTANGLE_OBJ);
    assert_contains(&dir.succeed("view ROOF.OBJ --host headless --frames 2"), "2 triangles");
}

#[test]
fn a_bad_model_is_refused_before_any_screenshot() {
    let dir = TestDir::empty();
    dir.write("bad.obj", "v 0 0 0\nf 1 2 3");
    let error = dir.fail("view bad.obj --host headless --screenshot never.txt");
    assert_eq!(error, "runegrid: bad.obj:2: the face uses vertex 2, and the file has 1\n");
    assert!(!dir.has("never.txt"));
}

#[test]
fn a_font_is_shown_with_the_size_of_its_glyphs() {
    let dir = TestDir::with_levels();
    dir.write("tiles.font", TILES_FONT);
    assert_contains(&dir.succeed("view tiles.font --host headless"), "glyphs of 8x8");
}

#[test]
fn the_wheel_scrolls_a_font_as_the_arrows_do() {
    let dir = TestDir::empty();
    let scrolled = screen_after(&dir, "8x16", &[wheel_down(5)]);
    assert_ne!(scrolled, screen_after(&dir, "8x16", &[]));
    assert_eq!(scrolled, screen_after(&dir, "8x16", &taps(&[Key::Down; 5])));
}
