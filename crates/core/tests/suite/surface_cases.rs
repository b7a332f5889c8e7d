//! Compares our results for drawing with those recorded from SadConsole. `surface-cases.json` documents its own format.

use runegrid_core::{
    Attributes, Color, Cursor, Decorator, Erase, Glyph, Keep, LineStyle, Point, Size, Style, Surface, cp437,
};
use serde_json::{Value, json};

const PLAIN: Style = Style::new();

/// A recorded case, and the result of running it with our own calls.
struct Outcome {
    name: String,
    recorded: Value,
    surface: Surface,
    cursor: Cursor,
}

fn run_all_cases() -> Vec<Outcome> {
    let file: Value = serde_json::from_str(include_str!("surface-cases.json")).unwrap();
    file["cases"].as_array().unwrap().iter().map(run_case).collect()
}

fn run_case(case: &Value) -> Outcome {
    let name = case["name"].as_str().unwrap();
    let size: (i32, i32) = serde_json::from_value(case["size"].clone()).unwrap();
    let mut surface = if case["start"] == "seq" { numbered(size) } else { Surface::new(size) };
    let mut cursor = Cursor::default();

    let (group, _) = name.split_once('-').unwrap_or((name, ""));
    match group {
        "print" => run_print_case(name, &mut surface),
        "shift" => run_shift_case(name, &mut surface),
        "copy" => run_copy_case(name, &mut surface),
        "connect" => run_connect_case(name, &mut surface),
        "resize" | "view" => run_size_case(name, &mut surface),
        "fill" | "box" | "line" | "circle" | "ellipse" => run_shape_case(name, &mut surface),
        "erase" => {
            cursor.on(&mut surface).step((2, 0)).erase(Erase::Cells(3));
        }
        "cursor" => {
            cursor.word_wrap = name != "cursor-no-word-wrap";
            cursor.newline_returns = name == "cursor-linux-line-feed";
            cursor.on(&mut surface).write(case["text"].as_str().unwrap());
        }
        _ => panic!("{name} is not a known case"),
    }
    Outcome { name: name.to_owned(), recorded: case.clone(), surface, cursor }
}

/// A surface of the tiles 1, 2, 3 and so on, row by row.
fn numbered(size: impl Into<Size>) -> Surface {
    let mut surface = Surface::new(size);
    let width = surface.width();
    surface.update(surface.area(), |at, cell| {
        let number = 1 + at.y * width + at.x;
        cell.glyph = Glyph::tile(number as u16);
    });
    surface
}

fn run_print_case(name: &str, surface: &mut Surface) {
    match name {
        "print-wrap" => print_across_rows(surface, (3, 0)),
        "print-overflow" => print_across_rows(surface, (1, 1)),
        "print-start-outside" => {
            surface.print((-1, 0), "abc", PLAIN);
            surface.print((4, 0), "abc", PLAIN);
        }
        "print-newline" => {
            surface.print((0, 0), "a\nb", PLAIN);
        }
        _ => panic!("{name} is not a known case"),
    }
}

/// Prints as SadConsole's `Print` does, continuing on the next row. In Runegrid that takes a cursor.
fn print_across_rows(surface: &mut Surface, at: (i32, i32)) {
    let mut cursor = Cursor::default();
    cursor.word_wrap = false;
    cursor.scrolls = false;
    cursor.move_to(at);
    cursor.on(surface).write("abcdefg");
}

fn run_shift_case(name: &str, surface: &mut Surface) {
    let all = surface.area();
    match name {
        "shift-up" => surface.shift(all, (0, -1)),
        "shift-up-wrap" => surface.shift_wrapping(all, (0, -1)),
        "shift-down-wrap-large" => surface.shift_wrapping(all, (0, 5)),
        "shift-left" => surface.shift(all, (-2, 0)),
        "shift-right-wrap" => surface.shift_wrapping(all, (1, 0)),
        "shift-negative" => surface.shift(all, (-1, 0)),
        "shift-past-size" => surface.shift(all, (0, -5)),
        "shift-row-part" => surface.shift_wrapping((1, 1, 4, 1), (1, 0)),
        "shift-column" => surface.shift((1, 0, 1, 3), (0, -1)),
        _ => panic!("{name} is not a known case"),
    }
}

fn run_copy_case(name: &str, surface: &mut Surface) {
    match name {
        "copy-clipped" => surface.copy_from(&numbered((3, 3)), (0, 0, 3, 3), (2, 1)),
        "copy-negative" => surface.copy_from(&numbered((3, 3)), (0, 0, 3, 3), (-1, -1)),
        "copy-region" => surface.copy_from(&numbered((3, 3)), (1, 1, 4, 4), (0, 0)),
        "copy-self-overlap" => surface.copy_within((0, 0, 4, 1), (1, 0)),
        "copy-decorators" => {
            let mut source = numbered((2, 1));
            source.fill((0, 0, 1, 1), Keep, PLAIN.decorated(Decorator::new('_', Color::RED)));
            surface.fill((1, 0, 1, 1), Keep, PLAIN.decorated(Decorator::new('─', Color::RED)));
            surface.copy_from(&source, source.area(), (0, 0));
        }
        _ => panic!("{name} is not a known case"),
    }
}

fn run_connect_case(name: &str, surface: &mut Surface) {
    match name {
        "connect-grid" => {
            for at in surface.area().points() {
                if at.x % 2 == 0 || at.y % 2 == 0 {
                    surface.put(at, '─', PLAIN);
                }
            }
        }
        "connect-ends" => {
            surface.print((0, 0), "┼ ┼ ┼\n┼\n  ┼┼", PLAIN);
        }
        "connect-thin-meets-thick" => {
            surface.print((0, 0), "  ║\n──║──\n  ║", PLAIN);
        }
        _ => panic!("{name} is not a known case"),
    }
    surface.connect_lines(surface.area());
}

fn run_size_case(name: &str, surface: &mut Surface) {
    match name {
        "resize-grow" => surface.resize((4, 3)),
        "resize-shrink" => surface.resize((2, 2)),
        "resize-clear" => {
            surface.resize((2, 3));
            surface.clear();
        }
        "view-clamp-high" => surface.set_view((9, 9, 3, 2)),
        "view-clamp-oversize" => surface.set_view((-2, 3, 9, 2)),
        _ => panic!("{name} is not a known case"),
    }
}

fn run_shape_case(name: &str, surface: &mut Surface) {
    let all = surface.area();
    match name {
        "fill-clipped" => surface.fill((2, 1, 5, 5), '#', PLAIN),
        "box-thin" | "box-one-row" => surface.border(all, LineStyle::Thin, PLAIN),
        "box-thick-filled-clipped" => {
            surface.fill((2, 1, 5, 5), '.', PLAIN);
            surface.border((2, 1, 5, 5), LineStyle::Double, PLAIN);
        }
        "box-ignore-mirror" => {
            surface.fill(all, Keep, PLAIN.with(Attributes::FLIP_VERTICAL));
            surface.border(all, LineStyle::Thin, PLAIN.keeping(Attributes::FLIPS));
        }
        "line-shallow" => surface.line((0, 0), (6, 2), '#', PLAIN),
        "line-tie" => surface.line((0, 0), (4, 1), '#', PLAIN),
        "line-tie-reversed" => surface.line((4, 1), (0, 0), '#', PLAIN),
        "line-steep-clipped" => surface.line((3, 6), (0, -2), '#', PLAIN),
        "circle" => surface.ellipse(all, '#', PLAIN),
        "ellipse-filled" => draw_filled_outline(surface, (0, 0, 10, 6)),
        "circle-filled-clipped" => draw_filled_outline(surface, (-2, 0, 7, 7)),
        "circle-filled-centre-outside" => draw_filled_outline(surface, (-4, 0, 7, 7)),
        _ => panic!("{name} is not a known case"),
    }
}

fn draw_filled_outline(surface: &mut Surface, area: (i32, i32, i32, i32)) {
    surface.fill_ellipse(area, '.', PLAIN);
    surface.ellipse(area, '#', PLAIN);
}

/// The expected rows for the cases in which SadConsole has a bug or our design differs.
fn corrected_rows(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "print-start-outside" => Some(&["bc", ""]),
        "print-newline" => Some(&["a", "b"]),
        "box-ignore-mirror" => Some(&["┌──┐", "│  │", "└──┘"]),
        "circle-filled-centre-outside" => Some(&["#", ".#", "..#", "..#", "..#", ".#", "#"]),
        "connect-thin-meets-thick" => Some(&["  ║", "──╫──", "  ║"]),
        "copy-self-overlap" => Some(&["☺☺☻♥♦"]),
        "copy-decorators" => Some(&["☺☻"]),
        "cursor-last-cell" => Some(&["abc", "def"]),
        "cursor-trailing-spaces" => Some(&["ab"]),
        _ => None,
    }
}

fn recorded_rows(recorded: &Value) -> Vec<String> {
    let rows_of_codes: Vec<Vec<u8>> = serde_json::from_value(recorded["rows"].clone()).unwrap();
    let mut rows = Vec::new();
    for codes in rows_of_codes {
        let row: String = codes.into_iter().map(cp437::to_char).collect();
        rows.push(row.trim_end().to_owned());
    }
    rows
}

/// The outcomes of the cases that recorded `field`.
fn outcomes_with(field: &str) -> Vec<Outcome> {
    let mut outcomes = run_all_cases();
    outcomes.retain(|outcome| !outcome.recorded[field].is_null());
    assert!(!outcomes.is_empty(), "no case has `{field}`");
    outcomes
}

#[test]
fn drawing_gives_the_rows_that_sadconsole_does_except_for_its_bugs() {
    for Outcome { name, recorded, surface, .. } in run_all_cases() {
        if let Some(rows) = corrected_rows(&name) {
            assert_eq!(surface.text_rows(), rows, "{name}");
        } else {
            assert!(recorded["bug"].is_null(), "{name} is marked as a bug, and needs a correction");
            assert_eq!(surface.text_rows(), recorded_rows(&recorded), "{name}");
        }
    }
}

#[test]
fn a_view_ends_up_where_sadconsoles_does() {
    for Outcome { name, recorded, surface, .. } in outcomes_with("view") {
        let view = surface.view();
        assert_eq!(json!([view.x, view.y, view.width, view.height]), recorded["view"], "{name}");
    }
}

/// The expected position for the cases in which our cursor waits at the end of a full row. SadConsole's cursor moves on
/// at once, and may scroll.
fn waiting_position(name: &str) -> Option<Point> {
    match name {
        "cursor-long-word" => Some(Point::new(5, 2)),
        "cursor-last-cell" => Some(Point::new(3, 1)),
        "cursor-trailing-spaces" => Some(Point::new(4, 0)),
        _ => None,
    }
}

#[test]
fn a_cursor_ends_up_where_sadconsoles_does_unless_it_waits() {
    for Outcome { name, recorded, cursor, .. } in outcomes_with("cursor") {
        let recorded_position: (i32, i32) = serde_json::from_value(recorded["cursor"].clone()).unwrap();
        let expected = waiting_position(&name).unwrap_or(recorded_position.into());
        assert_eq!(cursor.position(), expected, "{name}");
    }
}

#[test]
fn a_cursor_scrolls_as_far_as_sadconsoles_does_unless_it_waits() {
    for Outcome { name, recorded, cursor, .. } in outcomes_with("cursor") {
        let is_waiting = waiting_position(&name).is_some();
        let expected = if is_waiting { 0 } else { recorded["scrolled"].as_u64().unwrap() };
        assert_eq!(cursor.scrolled(), expected, "{name}");
    }
}
