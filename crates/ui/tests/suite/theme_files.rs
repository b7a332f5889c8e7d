use runegrid::prelude::*;

fn load(text: &str) -> Result<Theme, String> {
    let assets = Embedded::new().with("t", text.as_bytes().to_vec());
    Theme::load(&assets, "t").map_err(|error| error.to_string())
}

#[test]
fn a_file_may_have_a_byte_order_mark_and_comments() {
    assert_eq!(load("\u{feff}{ base: 'classic', // as it is\r\n}"), Ok(Theme::classic()));
}

#[test]
fn case_and_spaces_do_not_matter() {
    let untidy =
        "{ base: ' Paper ', palette: { Accent: ' Gold ' }, button: { Focused: 'White ON Gold  Bold' } }";
    let tidy = "{ base: 'paper', palette: { accent: 'gold' }, button: { focused: 'white on gold bold' } }";
    assert_eq!(load(untidy).unwrap(), load(tidy).unwrap());
}

#[test]
fn a_style_may_name_a_colour_of_the_palette() {
    let theme = load("{ palette: { accent: 'gold' }, button: { focused: 'white on Accent' } }").unwrap();
    assert_eq!(theme.button.focused, Color::WHITE.on(Color::GOLD));
}

#[test]
fn a_file_changes_only_what_it_gives() {
    let file =
        "{ lines: 'ascii', shade: '#0008', marks: { caps: '<>' }, styles: { error: 'Gold on #100 bold' } }";
    let mut expected = Theme::night();
    expected.lines = LineStyle::Ascii;
    expected.shade = Color::BLACK.with_alpha(0x88);
    expected.marks.caps = ['<'.into(), '>'.into()];
    expected.error = Color::GOLD.on(Color::hex(0x110000)).bold();
    assert_eq!(load(file), Ok(expected));
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let cases = [
        ("{ base: 'dusk' }", "t: base: `dusk` is none of night, paper, classic"),
        (
            "{ item: { focused: 'on gould' } }",
            "t: item.focused: `gould` is not a colour: give a name, #rrggbb or r,g,b",
        ),
        ("{ marks: { dot: '勇' } }", "t: marks.dot: give 1 narrow characters"),
    ];
    for (file, error) in cases {
        assert_eq!(load(file).unwrap_err(), error);
    }
}

#[test]
fn an_unknown_key_is_an_error() {
    let error = load("{ buton: {} }").unwrap_err();
    assert!(error.contains("unknown field `buton`"), "{error}");
}

#[test]
fn deep_nesting_is_an_error_and_does_not_overflow_the_stack() {
    let error = load(&format!("{{ item: {}", "{ a: ".repeat(200_000))).unwrap_err();
    assert!(error.contains("expected"), "{error}");
}

#[test]
fn deep_nesting_is_refused_at_its_first_level() {
    for key in ["base", "palette", "unknown"] {
        for level in ["[']',", "{'}':"] {
            let error = load(&format!("{{{key}: {}", level.repeat(100_000))).unwrap_err();
            assert!(error.contains("at line 1 column"), "{error}");
        }
    }
}
