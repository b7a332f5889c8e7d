//! SadConsole's recorded results, beside ours.

use runegrid_core::*;
use serde_json::{Value, json};

const PLAIN: Style = Style::new();

fn numbered(size: impl Into<Size>) -> Surface {
    let mut surface = Surface::new(size);
    let width = surface.width();
    surface.update(surface.area(), |at, cell| cell.glyph = Glyph::tile((1 + at.y * width + at.x) as u16));
    surface
}

fn oval(surface: &mut Surface, area: (i32, i32, i32, i32)) {
    surface.fill_ellipse(area, '.', PLAIN);
    surface.ellipse(area, '#', PLAIN);
}

/// SadConsole's `Print` runs on to the next row, which here is a cursor's job.
fn run_on(surface: &mut Surface, at: (i32, i32)) {
    let mut cursor = Cursor::default();
    (cursor.word_wrap, cursor.scrolls) = (false, false);
    cursor.move_to(at);
    cursor.on(surface).write("abcdefg");
}

fn perform(name: &str, case: &Value, surface: &mut Surface, cursor: &mut Cursor) {
    let all = surface.area();
    match name {
        "print-wrap" => run_on(surface, (3, 0)),
        "print-overflow" => run_on(surface, (1, 1)),
        "print-start-outside" => [-1, 4].into_iter().for_each(|x| _ = surface.print((x, 0), "abc", PLAIN)),
        "print-newline" => _ = surface.print((0, 0), "a\nb", PLAIN),
        "fill-clipped" => surface.fill((2, 1, 5, 5), '#', PLAIN),
        "erase-run" => _ = cursor.on(surface).step((2, 0)).erase(Erase::Cells(3)),
        "shift-up" => surface.shift(all, (0, -1)),
        "shift-up-wrap" => surface.shift_wrapping(all, (0, -1)),
        "shift-down-wrap-large" => surface.shift_wrapping(all, (0, 5)),
        "shift-left" => surface.shift(all, (-2, 0)),
        "shift-right-wrap" => surface.shift_wrapping(all, (1, 0)),
        "shift-negative" => surface.shift(all, (-1, 0)),
        "shift-past-size" => surface.shift(all, (0, -5)),
        "shift-row-part" => surface.shift_wrapping((1, 1, 4, 1), (1, 0)),
        "shift-column" => surface.shift((1, 0, 1, 3), (0, -1)),
        "box-thin" | "box-one-row" => surface.border(all, LineStyle::Thin, PLAIN),
        "box-thick-filled-clipped" => {
            surface.fill((2, 1, 5, 5), '.', PLAIN);
            surface.border((2, 1, 5, 5), LineStyle::Double, PLAIN);
        }
        "box-ignore-mirror" => {
            surface.fill(all, Keep, PLAIN.with(Attributes::FLIP_VERTICAL));
            surface.border(all, LineStyle::Thin, PLAIN.keeping(Attributes::FLIPS));
            assert!(all.points().all(|at| surface.get(at).unwrap().attributes == Attributes::FLIP_VERTICAL));
        }
        "line-shallow" => surface.line((0, 0), (6, 2), '#', PLAIN),
        "line-tie" => surface.line((0, 0), (4, 1), '#', PLAIN),
        "line-tie-reversed" => surface.line((4, 1), (0, 0), '#', PLAIN),
        "line-steep-clipped" => surface.line((3, 6), (0, -2), '#', PLAIN),
        "circle" => surface.ellipse(all, '#', PLAIN),
        "ellipse-filled" => oval(surface, (0, 0, 10, 6)),
        "circle-filled-clipped" => oval(surface, (-2, 0, 7, 7)),
        "circle-filled-centre-outside" => oval(surface, (-4, 0, 7, 7)),
        "connect-grid" => {
            all.points()
                .filter(|at| at.x % 2 == 0 || at.y % 2 == 0)
                .for_each(|at| surface.put(at, '─', PLAIN));
            surface.connect_lines(all);
        }
        "connect-ends" => {
            surface.print((0, 0), "┼ ┼ ┼\n┼\n  ┼┼", PLAIN);
            surface.connect_lines(all);
        }
        "connect-thin-meets-thick" => {
            surface.print((0, 0), "  ║\n──║──\n  ║", PLAIN);
            surface.connect_lines(all);
        }
        "copy-clipped" => surface.copy_from(&numbered((3, 3)), (0, 0, 3, 3), (2, 1)),
        "copy-negative" => surface.copy_from(&numbered((3, 3)), (0, 0, 3, 3), (-1, -1)),
        "copy-region" => surface.copy_from(&numbered((3, 3)), (1, 1, 4, 4), (0, 0)),
        "copy-self-overlap" => surface.copy_within((0, 0, 4, 1), (1, 0)),
        "copy-decorators" => {
            let (mut source, [line, strike]) =
                (numbered((2, 1)), ['_', '─'].map(|glyph| Decorator::new(glyph, Color::RED)));
            source.fill((0, 0, 1, 1), Keep, PLAIN.decorated(line));
            surface.fill((1, 0, 1, 1), Keep, PLAIN.decorated(strike));
            let before = surface.revision();
            surface.copy_from(&source, all, (0, 0));
            assert_eq!([0, 1].map(|x| surface.get((x, 0)).unwrap().decorators.list()), [&[line][..], &[]]);
            assert_eq!(surface.changed_rows(before).count(), 1);
        }
        "resize-grow" => surface.resize((4, 3)),
        "resize-shrink" => surface.resize((2, 2)),
        "resize-clear" => {
            surface.resize((2, 3));
            surface.clear();
        }
        "view-clamp-high" => surface.set_view((9, 9, 3, 2)),
        "view-clamp-oversize" => surface.set_view((-2, 3, 9, 2)),
        _ => {
            cursor.word_wrap = name != "cursor-no-word-wrap";
            cursor.newline_returns = name == "cursor-linux-line-feed";
            write!(cursor.on(surface), "{}", case["text"].as_str().unwrap());
        }
    }
}

/// The rows, where SadConsole has a bug or the design rules otherwise.
fn right_rows(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "print-start-outside" => &["bc", ""],
        "print-newline" => &["a", "b"],
        "box-ignore-mirror" => &["┌──┐", "│  │", "└──┘"],
        "circle-filled-centre-outside" => &["#", ".#", "..#", "..#", "..#", ".#", "#"],
        "connect-thin-meets-thick" => &["  ║", "──╫──", "  ║"],
        "copy-self-overlap" => &["☺☺☻♥♦"],
        "copy-decorators" => &["☺☻"],
        "cursor-last-cell" => &["abc", "def"],
        "cursor-trailing-spaces" => &["ab"],
        _ => return None,
    })
}

#[test]
fn sadconsoles_recorded_operations_give_the_same_cells_or_the_right_ones() {
    let recorded: Value = serde_json::from_str(include_str!("surface-cases.json")).unwrap();
    for case in recorded["cases"].as_array().unwrap() {
        let name = case["name"].as_str().unwrap();
        let size: (i32, i32) = serde_json::from_value(case["size"].clone()).unwrap();
        let mut surface = if case["start"] == "seq" { numbered(size) } else { Surface::new(size) };
        let mut cursor = Cursor::default();
        perform(name, case, &mut surface, &mut cursor);

        if let Some(rows) = right_rows(name) {
            assert_eq!(surface.text_rows(), rows, "{name}");
        } else {
            assert!(case["bug"].is_null(), "{name} needs its right result");
            let rows: Vec<Vec<u8>> = serde_json::from_value(case["rows"].clone()).unwrap();
            let text =
                |row: Vec<u8>| row.into_iter().map(cp437::to_char).collect::<String>().trim_end().to_owned();
            assert_eq!(surface.text_rows(), rows.into_iter().map(text).collect::<Vec<_>>(), "{name}");
        }
        let (view, Point { x, y }) = (surface.view(), cursor.position());
        assert!(
            case["view"].is_null() || case["view"] == json!([view.x, view.y, view.width, view.height]),
            "{name}"
        );
        let expected = match name {
            // After a full row the cursor waits at its end.
            "cursor-long-word" => json!([[5, 2], 0]),
            "cursor-last-cell" => json!([[3, 1], 0]),
            "cursor-trailing-spaces" => json!([[4, 0], 0]),
            _ => json!([case["cursor"], case["scrolled"]]),
        };
        assert!(
            case["cursor"].is_null() || json!([[x, y], cursor.scrolled()]) == expected,
            "{name}: {cursor:?}"
        );
    }
}
