//! `runegrid convert`.

use runegrid::prelude::*;

use crate::support::{RECTANGLE_OBJ, TestDir, assert_starts_with};

#[test]
fn a_map_is_drawn_at_its_own_width() {
    let dir = TestDir::with_levels();
    dir.succeed("convert meadow.tmx -o out.PNG");
    assert_eq!(dir.image_size("out.PNG").width, 132 * 8);
}

#[test]
fn a_missing_image_is_reported_where_it_is_named() {
    let dir = TestDir::with_levels();
    dir.remove("tiles.png");
    let error = dir.fail("convert meadow.tmx -o out.png");
    assert_starts_with(&error, "runegrid: tiles.tsx:3:2: cannot read the image tiles.png");
}

#[test]
fn a_failure_leaves_the_old_output() {
    let dir = TestDir::with_levels();
    dir.write("out.png", "old");
    dir.remove("tiles.png");
    dir.fail("convert meadow.tmx -o out.png");
    assert_eq!(dir.read_text("out.png"), "old");
}

#[test]
fn art_looks_the_same_by_way_of_rexpaint_and_of_ansi() {
    let dir = TestDir::with_art();
    dir.succeed("convert tower.ans -o a.xp");
    dir.succeed("convert a.xp -o a.png");
    dir.succeed("convert tower.ans -o b.ans");
    dir.succeed("convert b.ans -o b.png");
    assert_eq!(dir.read("a.png"), dir.read("b.png"));
}

#[test]
fn ansi_art_keeps_its_credits() {
    let dir = TestDir::with_art();
    dir.succeed("convert tower.ans -o copy.ans");
    assert_eq!(dir.succeed("info copy.ans"), dir.succeed("info tower.ans"));
}

#[test]
fn a_frame_of_an_animation_can_be_chosen() {
    let dir = TestDir::with_art();
    dir.succeed("convert flame.gif --frame 1 --dither -o first.ans");
    dir.succeed("convert flame.gif --frame 8 --dither -o last.ans");
    assert_ne!(dir.read("first.ans"), dir.read("last.ans"));
}

#[test]
fn a_frame_past_the_last_is_refused() {
    let error = TestDir::with_art().fail("convert flame.gif --frame 9 -o out.ans");
    assert_eq!(error, "runegrid: flame.gif: it has 8 frames\n");
}

#[test]
fn a_model_is_drawn_to_a_picture() {
    let dir = TestDir::empty();
    dir.write("ROOF.OBJ", RECTANGLE_OBJ);
    dir.succeed("convert ROOF.OBJ -o roof.png");
    assert_eq!(dir.image_size("roof.png"), Size::new(960, 720));
}

#[test]
fn a_model_in_text_fills_much_of_its_width() {
    let dir = TestDir::empty();
    dir.write("ROOF.OBJ", RECTANGLE_OBJ);
    dir.succeed("convert ROOF.OBJ -o roof.txt --size 20x6");
    let text = dir.read_text("roof.txt");
    let middle_row = text.lines().nth(3).unwrap();
    assert!(middle_row.trim().len() > 8, "{text}");
}
