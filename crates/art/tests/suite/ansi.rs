use crate::*;

fn rows(bytes: &[u8]) -> Vec<String> {
    load("a.ans", bytes).unwrap().surface().text_rows()
}

fn colors(bytes: &[u8]) -> Vec<[u32; 2]> {
    let cells = load("a.ans", bytes).unwrap().surface();
    let hex = |color: Color| u32::from_be_bytes(color.to_rgba()) >> 8;
    cells
        .row(0)
        .iter()
        .filter(|cell| !cell.is_blank())
        .map(|cell| [cell.foreground, cell.background].map(hex))
        .collect()
}

pub fn with_sauce(body: &[u8], title: &[u8], columns: u16, flags: u8) -> Vec<u8> {
    let mut record = [0; 128];
    for (at, bytes) in
        [(0, &b"SAUCE00"[..]), (7, title), (94, &[1, 1]), (96, &columns.to_le_bytes()), (105, &[flags])]
    {
        record[at..][..bytes.len()].copy_from_slice(bytes);
    }
    [body, b"\x1a", &record].concat()
}

#[test]
fn the_width_in_a_sauce_record_is_where_it_wraps() {
    let art = load("a.ans", with_sauce(&[b'x'; 221], b"Wide \x1b[2J\x82", 220, 0)).unwrap();
    assert_eq!(art.surface().text_rows(), ["x".repeat(220), "x".into()]);
    assert_eq!(art.sauce.unwrap().title, "Wide ←[2Jé");
}

#[test]
fn dos_art_wraps_as_soon_as_its_last_column_is_written() {
    assert_eq!(rows(b"\x1b[79C#\x1b[73CX"), [format!("{:>80}", '#'), format!("{:>74}", 'X')]);
    let line = "é".repeat(100);
    assert_eq!(rows(format!("{line}\nb").as_bytes()), [&line, "b"]);
}

#[test]
fn the_cursor_moves_is_saved_and_erases() {
    assert_eq!(
        rows(b"gone\x1b[2Jabc\r\ndef\x1b[s\x1b[1;2HX\x1b[uY\x1b[2B\x1b[3DZ\x1b[A!\x1alost"),
        ["aXc", "defY", "  !", " Z"]
    );
    assert_eq!(rows(b"abc\ndef\nghi\x1b[2;2H\x1b[J"), ["abc", "d", ""]);
    assert_eq!(rows(b"abc\ndef\x1b[2D\x1b[1J\x1b[2;5Hx\x1b[2b"), ["", "  f xxx"]);
    assert_eq!(rows(b"\x01\x07\x0e\x7f\xb0\tx"), ["☺•♫⌂░        x"]);
}

#[test]
fn colours_come_in_sixteen_256_and_all() {
    let bytes = b"\x1b[33;44ma\x1b[1mb\x1b[0;7mc\x1b[0;38;5;196;48:2::1:2:3md\x1b[0m\x1b[1;9;8;7t\x1b[0;6;5;4te\x1b[92mf";
    let wanted = [
        [0xaa5500, 0xaa],
        [0xffff55, 0xaa],
        [0, 0xaaaaaa],
        [0xff0000, 0x010203],
        [0x090807, 0x060504],
        [0x55ff55, 0x060504],
    ];
    assert_eq!(colors(bytes), wanted);
}

#[test]
fn blink_blinks_unless_the_colours_are_ice() {
    let mut cells = load("a.ans", b"\x1b[5;41ma\x1b[0mb").unwrap().surface();
    cells.advance_effects(0.3);
    assert_eq!([0, 1].map(|x| cells.shown((x, 0)).unwrap().glyph.to_char()), [' ', 'b']);
    assert_eq!(colors(&with_sauce(b"\x1b[5;41ma", b"", 80, 1)), [[0xaaaaaa, 0xff5555]]);
}

#[test]
fn the_encoding_is_found_or_told() {
    let utf16: Vec<u8> = "\u{feff}█é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&b"\xdb\x82\xdb\r\n"[..], "█é█".as_bytes(), "\u{feff}█é".as_bytes(), &utf16] {
        assert!(rows(bytes)[0].starts_with("█é"));
    }
    let options = ArtOptions { encoding: Some(Encoding::Cp437), ..ArtOptions::default() };
    assert_eq!(
        Artwork::load_with(&Embedded::new().with("a", b"\xc4\xbf"), "a", &options)
            .unwrap()
            .surface()
            .text_rows(),
        ["─┐"]
    );
}

#[test]
fn pieces_may_be_cut_anywhere() {
    let text = "\x1b[38;2;1;2;3m勇e\u{301}👩\u{200d}🔬\x1b]0;title\x07\x1b[2Cx\n\u{202e}y";
    let whole = load("a.ans", text).unwrap().surface();
    assert_eq!(whole.text_rows(), ["勇e\u{301}👩\u{200d}🔬  x", "y"]);
    for length in 1..8 {
        let mut ansi = Ansi::new(Encoding::Utf8, None);
        text.as_bytes().chunks(length).for_each(|piece| ansi.feed(piece).unwrap());
        assert_eq!(ansi.into_surface(), whole);
    }
}

#[test]
fn huge_moves_and_repeats_are_clamped_and_endless_work_is_refused() {
    let size = |bytes: &[u8]| load("a.ans", bytes).unwrap().size();
    assert_eq!(
        [size(b"\x1b[2147483648Bx"), size(b"x\x1b[2147483648b")],
        [Size::new(80, 256), Size::new(80, 2)]
    );
    assert!(matches!(load("a.ans", b"\x1b[999Bx".repeat(999)).unwrap_err().cause, Fault::TooLarge(_)));
    let erasing = [b"\x1b[255Bx".repeat(99), b"\x1b[1J".repeat(99_999)].concat();
    assert!(load("a.ans", erasing).unwrap_err().to_string().contains("erases far more"));
}

#[test]
fn ten_times_the_art_takes_at_most_thirteen_times_the_memory() {
    for rows in [100, 171, 252] {
        let [short, long] = [rows, 10 * rows].map(|rows| {
            let assets = Embedded::new().with("a.ans", b"\x1b[31m\xb0\x1b[32m\xb1".repeat(40 * rows));
            allocation_counter::measure(|| drop(Artwork::load(&assets, "a.ans").unwrap())).bytes_max
        });
        assert!(long <= 13 * short, "{long} {short}");
    }
}

#[test]
fn files_as_people_have_them_lose_nothing() {
    assert_eq!(rows(b"\xdb one\r\n\x1b_two\r\n\x1b[MFT120CDE\x0ethree"), ["█ one", "_two", "three"]);
    assert_eq!(rows(b"one\rtwo\r"), ["one", "two"]);
    assert_eq!(rows(b"a\x01\x10"), ["a☺►"]);
    let mut file = with_sauce(b"x", b"Title", 132, 0);
    file[2 + 104] = 3;
    for padding in [&b""[..], b"\r\n", &[0x1a; 90]] {
        assert_eq!(load("a.ans", [&file, padding].concat()).unwrap().size(), Size::new(132, 1));
    }
}

#[test]
fn erasing_paints_in_the_background_colour() {
    for bytes in [&b"\x1b[44m\x1b[Kone\r\n\x1b[Ktwo"[..], b"\x1b[44m\x1b[2Jone\r\ntwo"] {
        let cells = load("a.ans", bytes).unwrap().surface();
        assert_eq!((cells.height(), cells.row(1)[79].background), (2, Color::hex(0xaa)));
    }
}
