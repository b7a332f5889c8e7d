//! Compares our results for markup with those recorded from SadConsole. `markup-cases.json` documents its own format.

use runegrid_core::{Cell, Color, Flip, Markup, Point, Surface};
use serde_json::{Value, json};

fn describe_color(color: Color) -> String {
    format!("{:08x}", u32::from_be_bytes(color.to_rgba()))
}

/// SadConsole's number for a flip.
fn describe_flip(flip: Flip) -> u8 {
    match (flip.contains(Flip::VERTICAL), flip.contains(Flip::HORIZONTAL)) {
        (false, false) => 0,
        (true, false) => 1,
        (false, true) => 2,
        (true, true) => 3,
    }
}

/// Describes a cell in the format of the recorded cells.
fn describe_cell(surface: &Surface, at: Point) -> Value {
    let cell = surface.get(at).unwrap();
    let mut fields = vec![
        json!(cell.glyph.tile_index()),
        json!(describe_color(cell.foreground)),
        json!(describe_color(cell.background)),
        json!(describe_flip(cell.attributes.flip())),
    ];

    let mut decorators = Vec::new();
    for decorator in cell.decorators.list() {
        let tile = decorator.glyph.tile_index();
        decorators.push(json!([tile, describe_color(decorator.color), describe_flip(decorator.flip)]));
    }

    // The last two fields are left out when they are not needed.
    let effect = surface.effect(at);
    if !decorators.is_empty() || effect.is_some() {
        fields.push(json!(decorators));
    }
    if let Some(effect) = effect {
        let seconds = effect.next_change(0.0) as f32;
        fields.push(json!(format!("blink:{seconds}")));
    }
    json!(fields)
}

/// The cells that our parser produces for a case.
fn our_cells(name: &str, input: &str) -> Value {
    let parser = if name.starts_with("bbcode") { Markup::bbcode() } else { Markup::new() };
    let text = parser.variable("hp", "[c:r f:red:2]42").parse(input);

    let mut blank = Color::WHITE.on(Color::TRANSPARENT);
    let mut beneath = Color::WHITE.on(Color::BLACK);
    if name.starts_with("surface") {
        blank = Color::hex(0x010203).on(Color::hex(0x040506));
        beneath = Color::hex(0x0a141e).on(Color::hex(0x28323c));
    }
    let mut surface = Surface::filled(text.size(), Cell::new(' ', blank));
    surface.fill(surface.area(), ' ', beneath);
    surface.print_text((0, 0), text);

    surface.area().points().map(|at| describe_cell(&surface, at)).collect()
}

/// A cell in white on black.
fn plain_cell(tile: Option<u8>) -> Value {
    json!([tile, "ffffffff", "000000ff", 0])
}

fn plain_cells(text: &str) -> Value {
    text.bytes().map(|byte| plain_cell(Some(byte))).collect()
}

/// The recorded cells, corrected where SadConsole has a bug or our design differs.
fn expected_cells(name: &str, case: &Value) -> Value {
    let mut cells = case["cells"].clone();
    match name {
        "newline-is-a-glyph" => cells = plain_cells("ab"),
        "non-ascii" => cells = json!([Some(130), Some(176), None, None].map(plain_cell)),
        "variable" => cells = plain_cells("[c:r f:red:2]42!$$x"),
        "bad-hex" => cells = plain_cells(""),
        "undo-typed-then-plain" => cells[2] = json!([b'c', "ff0000ff", "000000ff", 0]),
        "decorator-undo" => cells[1] = plain_cell(Some(b'b')),
        "bbcode-underline-strike" => cells = plain_cells("abcd"),
        "bbcode-bold-italic" => cells = plain_cells("bb"),
        _ => assert!(case["bug"].is_null(), "{name} is marked as a bug, and needs a correction"),
    }
    cells
}

#[test]
fn markup_gives_the_cells_that_sadconsole_does_except_for_its_bugs() {
    let recorded: Value = serde_json::from_str(include_str!("markup-cases.json")).unwrap();
    for case in recorded["cases"].as_array().unwrap() {
        let name = case["name"].as_str().unwrap();
        let input = case["input"].as_str().unwrap();
        assert_eq!(our_cells(name, input), expected_cells(name, case), "{name}");
    }
}
