//! `runegrid print`.

use runegrid::prelude::*;
use serde_json::{Value, json};

use crate::support::TestDir;

#[test]
fn a_pipe_gets_plain_text_with_no_control_characters() {
    assert_eq!(TestDir::empty().succeed("print [c:bold]a[c:u]b\x1b"), "ab\u{fffd}\n");
}

#[test]
fn a_pipe_gets_styles_if_they_are_asked_for() {
    assert_eq!(TestDir::empty().succeed("print --bbcode [b]a[/b]b --color always"), "\x1b[1ma\x1b[0mb\n");
}

#[test]
fn a_file_is_just_as_large_as_the_text() {
    let dir = TestDir::empty();
    dir.succeed("print a勇 -o out.json");
    let cells: Value = serde_json::from_slice(&dir.read("out.json")).unwrap();
    assert_eq!(cells["width"], 3);
    assert_eq!(cells["height"], 1);
}

#[test]
fn a_file_has_the_colours_of_the_markup() {
    let dir = TestDir::empty();
    dir.succeed("print --bbcode [color=red]a -o out.json");
    let cells: Value = serde_json::from_slice(&dir.read("out.json")).unwrap();
    let first_cell = &cells["layers"][0]["rows"][0][0];
    assert_eq!(*first_cell, json!({"text": "a", "tile": 97, "fg": "ff0000ff", "bg": "00000000"}));
}

#[test]
fn a_picture_is_drawn_in_the_font_that_is_named() {
    let dir = TestDir::empty();
    dir.succeed("print ab --font 12x24 -o out.png");
    assert_eq!(dir.image_size("out.png"), Size::new(24, 24));
}

#[test]
fn strict_refuses_a_bad_tag_and_says_where_it_is() {
    let error = TestDir::empty().fail("print --strict ab[c:zz]");
    assert_eq!(error, "runegrid: line 1, column 3: [c:zz]: there is no command `zz`\n");
}

#[test]
fn a_banner_draws_the_text_in_large_letters() {
    assert_eq!(TestDir::with_art().succeed("print i --banner ember.tdf"), "▀▀▀\n ▀\n▄▀▄\n");
}
