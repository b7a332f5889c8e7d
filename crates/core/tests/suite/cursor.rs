use runegrid_core::*;

#[test]
fn scrolling_waits_for_the_character_that_needs_it() {
    let (mut surface, mut cursor) = (Surface::new((10, 10)), Cursor::default());
    (0..100).for_each(|index| write!(cursor.on(&mut surface), "{}", index / 10));
    assert_eq!((surface.text_rows()[0].as_str(), cursor.scrolled()), ("0000000000", 0));
    write!(cursor.on(&mut surface), "x");
    assert_eq!([surface.read((0, 0, 10, 1)), surface.read((0, 9, 2, 1))], ["1111111111", "x "]);
}

#[test]
fn a_word_wraps_whole_with_its_style_and_effect_however_it_is_split_between_writes() {
    let (mut surface, mut cursor) = (Surface::new((7, 2)), Cursor::default());
    cursor.style = Color::GRAY.into();
    write!(cursor.on(&mut surface), "\nthe ");
    cursor.on(&mut surface).write_text(&markup!("[c:r f:red][c:b]dra")).write("gon");
    assert_eq!(surface.text_rows(), ["the", "dragon"]);
    assert_eq!([0, 3].map(|x| surface.get((x, 1)).unwrap().foreground), [Color::RED, Color::GRAY]);
    assert_eq!([(4, 0), (0, 1), (3, 1)].map(|at| surface.effect(at).is_some()), [false, true, false]);
}

#[test]
fn wide_glyphs_tabs_and_controls_are_written_safely() {
    let (mut surface, mut cursor) = (Surface::new((5, 4)), Cursor::default());
    cursor.on(&mut surface).write("勇者勇\r\na\tb\n\x1b[2J勇").backspace();
    assert_eq!(surface.text_rows(), ["勇", "a   b", "�[2J", ""]);
}

#[test]
fn erasing_goes_in_each_direction_from_the_cursor() {
    let erased = |what| {
        let mut surface = Surface::from_text("abc\ndef\nghi");
        Cursor::default().on(&mut surface).step((1, 1)).erase(what);
        surface.text_rows().join("/")
    };
    assert_eq!(
        [Erase::Left, Erase::Right, Erase::Row, Erase::Up, Erase::Down, Erase::Column, Erase::Rest]
            .map(erased),
        ["abc/  f/ghi", "abc/d/ghi", "abc//ghi", "a c/d f/ghi", "abc/d f/g i", "a c/d f/g i", "abc/d/"]
    );
}

fn wrapped(text: &str, width: i32) -> Vec<&str> {
    text::wrap(text, width).into_iter().map(|row| &text[row]).collect()
}

#[test]
fn wrapping_counts_columns_and_keeps_graphemes_whole() {
    assert_eq!(wrapped("  a well-known   tale\r\n\nends ", 9), ["  a well-", "known", "tale", "", "ends "]);
    assert_eq!(wrapped("勇者は。e\u{301}e\u{301}", 6), ["勇者", "は。e\u{301}e\u{301}"]);
    assert_eq!(wrapped("勇a", 0), ["勇", "a"]);
    assert_eq!(wrapped("", 5), [""]);
}

#[test]
fn wrapped_rows_fit_and_lose_nothing_but_spaces() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..20_000 {
        let pieces = ["a", "bc", " ", "  ", "勇", "e\u{301}", "\n", "-", "。"];
        let source: String = (0..random.usize(..12)).map(|_| random.choice(pieces).unwrap()).collect();
        let width = random.i32(2..8);
        let rows = wrapped(&source, width);
        assert!(rows.iter().all(|row| text::width(row) <= width), "{source:?} at {width}: {rows:?}");
        assert_eq!(rows.concat().replace(' ', ""), source.replace([' ', '\n'], ""));
        assert_eq!(Text::from(&source).wrap(width).len(), rows.len());
    }
}

#[test]
fn a_word_that_moves_down_takes_only_its_own_colours_and_breaks_as_other_text_does() {
    let mut surface = Surface::new((8, 2));
    surface.update(surface.area(), |at, cell| cell.background = [Color::RED, Color::BLUE][at.y as usize]);
    Cursor::default().on(&mut surface).write_text(&markup!("a to-[c:r b:gold:1]bbbbb"));
    assert_eq!(surface.text_rows(), ["a to-", "bbbbb"]);
    assert_eq!(
        [(5, 0), (0, 1), (1, 1)].map(|at| surface.get(at).unwrap().background),
        [Color::RED, Color::GOLD, Color::BLUE]
    );
}
