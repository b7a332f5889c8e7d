//! Saving cells.

use std::{fs, io};

use fastrand::Rng;
use runegrid_art::{Artwork, Replacements, decode_image, write_file};
use runegrid_core::{Attributes, Cell, Color, Effect, Size, Style, Surface};
use runegrid_raster::Font;
use serde_json::{Value, json};

use crate::fixtures::{gzip, load, load_surface, playscii_art, rexpaint_layers};

struct Saved {
    bytes: Vec<u8>,
    replacements: Replacements,
}

fn save(art: impl Into<Artwork>, name: &str) -> Saved {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let replacements = art.into().save(&path, &Font::built_in()).unwrap();
    Saved { bytes: fs::read(path).unwrap(), replacements }
}

/// A cell with styles, and a wide glyph.
fn sample() -> Surface {
    let mut cells = Surface::new((3, 1));
    cells.put((0, 0), '░', Style::from(Color::RED).bold().with(Attributes::FLIP_VERTICAL));
    cells.put((1, 0), '勇', Color::DEFAULT.on(Color::NAVY));
    cells
}

/// Surfaces round the width of 80 at which ANSI art wraps, in DOS's colours and others. Every second one blinks.
fn random_surfaces() -> Vec<Surface> {
    const WIDTHS: [i32; 5] = [1, 2, 7, 80, 81];
    const COLORS: [u32; 6] = [0, 0, 0xaa0000, 0x55ffff, 0x123456, 0xfedcba];
    const GLYPHS: [char; 5] = ['─', '┐', 'x', '☺', '█'];

    let mut random = Rng::with_seed(4);
    let mut surfaces = Vec::new();
    for index in 0..60 {
        let mut cells = Surface::new((WIDTHS[index % WIDTHS.len()], random.i32(1..4)));
        for at in cells.area().points() {
            let foreground = Color::hex(random.choice(COLORS).unwrap());
            let background = Color::hex(random.choice(COLORS).unwrap());
            let glyph = random.choice(GLYPHS).unwrap();
            cells.set(at, Cell::new(glyph, foreground.on(background)));
        }
        if index % 2 == 0 {
            cells.add_effect((0, 0, 1, 1), Effect::blink(0.3));
        }
        surfaces.push(cells);
    }
    surfaces
}

#[test]
fn text_has_the_glyphs_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.TXT");
    runegrid_art::save_cells(&sample(), &path).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "░勇\n");
}

#[test]
fn json_has_every_field_of_every_cell() {
    let written: Value = serde_json::from_slice(&save(sample(), "a.json").bytes).unwrap();
    let row = json!([
        {"text": "░", "tile": 176, "fg": "ff0000ff", "bg": "00000000", "flip": "v", "styles": ["bold"]},
        {"text": "勇", "tile": null, "fg": "default", "bg": "000080ff"},
        {"text": "", "tile": null, "fg": "default", "bg": "000080ff"},
    ]);
    assert_eq!(written, json!({"width": 3, "height": 1, "layers": [{"name": "", "rows": [row]}]}));
}

#[test]
fn a_png_has_the_cells_drawn_in_a_font() {
    let picture = decode_image(&save(sample(), "a.png").bytes).unwrap();
    assert_eq!(picture.size(), Size::new(24, 16));
    assert_eq!(picture.get((23, 0)), Color::NAVY);
}

#[test]
fn cells_survive_ansi_and_rexpaint_unchanged() {
    for cells in random_surfaces() {
        for name in ["a.ans", "a.utf8.ans", "a.xp"] {
            let saved = save(cells.clone(), name);
            assert!(saved.replacements.is_empty(), "{}", saved.replacements);

            let mut read = load_surface(name, saved.bytes);
            // REXPaint's glyphs come back as tiles.
            read.update(read.area(), |_, cell| cell.glyph = cell.glyph.to_char().into());
            assert_eq!(read, cells, "{name}");
        }
    }
}

#[test]
fn blinking_survives_ansi_but_not_rexpaint() {
    let blinks = |cells: &Surface| cells.effect((0, 0)).is_some();
    for cells in random_surfaces() {
        let round_trip = |name: &str| load_surface(name, save(cells.clone(), name).bytes);
        assert_eq!(blinks(&round_trip("a.ans")), blinks(&cells));
        assert_eq!(blinks(&round_trip("a.utf8.ans")), blinks(&cells));
        assert!(!blinks(&round_trip("a.xp")));
    }
}

#[test]
fn layers_survive_rexpaint() {
    let art = load("a.xp", gzip(&rexpaint_layers())).unwrap();
    let read = load("b.xp", save(art.clone(), "b.xp").bytes).unwrap();
    assert_eq!(read.frames, art.frames);
}

#[test]
fn a_glyph_that_ansi_cannot_hold_becomes_the_one_most_like_it() {
    let saved = save(Surface::from_text("━→勇ж"), "a.ans");
    assert_eq!(load_surface("a.ans", saved.bytes).text_rows(), ["═►? ?"]);
}

#[test]
fn ansi_keeps_the_empty_rows_at_its_end() {
    let saved = save(Surface::from_text("ab\n\n "), "a.ans");
    assert_eq!(load_surface("a.ans", saved.bytes).text_rows(), ["ab", "", ""]);
}

#[test]
fn replaced_glyphs_are_listed() {
    assert_eq!(
        save(Surface::from_text("━→勇ж"), "a.ans").replacements.to_string(),
        "the format cannot hold every glyph; replaced 'ж' by '?', '→' by '►', '━' by '═', '勇' by '?'"
    );
}

#[test]
fn a_font_that_is_left_out_is_reported() {
    assert_eq!(
        save(playscii_art(), "a.txt").replacements.to_string(),
        "the format cannot hold the art's own font; replaced tile 2 by '▄'"
    );
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    fs::write(&path, "old").unwrap();

    let result = write_file(&path, |file| {
        file.write_all(b"half")?;
        Err(io::Error::other("the disk is full"))
    });

    let error = result.unwrap_err().to_string();
    assert!(error.ends_with("kept.txt: the disk is full"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
