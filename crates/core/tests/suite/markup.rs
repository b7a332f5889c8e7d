//! Tags, values and errors in markup.

use runegrid_core::markup::Command;
use runegrid_core::{Attributes, Cell, Color, Markup, Surface, Text, bbcode, markup, template};

const NONE: Attributes = Attributes::empty();
const BOLD: Attributes = Attributes::BOLD;
const ITALIC: Attributes = Attributes::ITALIC;
const UNDERLINE: Attributes = Attributes::UNDERLINE;
const STRIKE: Attributes = Attributes::STRIKETHROUGH;

fn attributes_of(text: &Text) -> Vec<Attributes> {
    text.letters().iter().map(|letter| letter.style.attributes).collect()
}

#[test]
fn text_styles_combine() {
    let text = markup!("[c:bold]a[c:italic 1]bc[c:u]d");
    assert_eq!(attributes_of(&text), [BOLD, BOLD | ITALIC, BOLD, NONE]);
}

#[test]
fn bbcode_has_real_bold_and_italics() {
    assert_eq!(attributes_of(&bbcode!("[b]b[/b][i]b[/i]")), [BOLD, ITALIC]);
}

#[test]
fn bbcode_tags_close_in_any_order() {
    let text = bbcode!("[u]a[s]b[/u]c[/s]d");
    assert_eq!(attributes_of(&text), [UNDERLINE, UNDERLINE | STRIKE, STRIKE, NONE]);
}

#[test]
fn any_colour_can_be_a_value_in_a_tag() {
    for color in [Color::RED, Color::BLUE.with_alpha(128), Color::indexed(9)] {
        let text = markup!("[c:r f:{}]a", color);
        assert_eq!(text.letters()[0].style.foreground, Some(color));
    }
}

#[test]
fn all_the_text_appears_with_or_without_tags() {
    assert_eq!(markup!("You hit [c:r f:red]orc[c:u] hard").to_string(), "You hit orc hard");
    assert_eq!(markup!("plain").to_string(), "plain");
}

#[test]
fn each_letter_keeps_the_background_that_it_lands_on() {
    let mut surface = Surface::new((3, 1));
    surface.update(surface.area(), |at, cell| cell.background = Color::indexed(at.x as u8));
    surface.print_text((1, 0), markup!("[c:r f:red]ab"));

    let expected =
        [Cell::new('a', Color::RED.on(Color::indexed(1))), Cell::new('b', Color::RED.on(Color::indexed(2)))];
    assert_eq!(surface.row(0)[1..], expected);
}

/// Values that look like tags, escapes and variables, or like parts of them.
const VALUES_LIKE_MARKUP: [&str; 8] = ["Data[0]", "[c:u]", "[", "`", "$$x", "$", "[c:r f:lime", "]"];

/// Puts `value` once in red just before a tag, and once before text that would complete a tag.
fn parse_with_value(value: &str) -> Text {
    let parser = Markup::new().variable("x", "!");
    parser.parse_strict(template!("[c:r f:red]{}[c:u]x{}c:b]", value, value)).unwrap()
}

#[test]
fn a_value_is_never_a_tag_an_escape_or_a_variable() {
    for value in VALUES_LIKE_MARKUP {
        assert_eq!(parse_with_value(value).to_string(), format!("{value}x{value}c:b]"));
    }
}

#[test]
fn a_value_takes_the_style_of_the_tags_around_it() {
    for value in VALUES_LIKE_MARKUP {
        for letter in &parse_with_value(value).letters()[..value.len()] {
            assert_eq!(letter.style.foreground, Some(Color::RED), "in {value}");
        }
    }
}

#[test]
fn a_value_cannot_name_a_tag() {
    assert_eq!(markup!("[{}]", "c:u").to_string(), "[c:u]");
    assert_eq!(bbcode!("[{}]a", "b").to_string(), "[b]a");
}

#[test]
fn an_empty_value_separates_a_bracket_from_a_name() {
    assert_eq!(bbcode!("[{}b]", "").to_string(), "[b]");
}

#[test]
fn a_value_cannot_close_the_tag_that_it_is_in() {
    assert_eq!(markup!("[c:r f:{}]a", "red]b[c:r f:blue").to_string(), "[c:r f:red]b[c:r f:blue]a");
}

#[test]
fn a_value_cannot_add_an_argument() {
    assert_eq!(markup!("[c:r f:{}]a", "red:1").to_string(), "[c:r f:red:1]a");
}

#[test]
fn values_are_formatted_as_in_format() {
    let text = markup!("{:>4}|{value:.1}|{:?}", "[", [1], value = 0.25_f32);
    assert_eq!(text.to_string(), "   [|0.2|[1]");
}

fn error_of(parser: &Markup, source: &str) -> String {
    parser.parse_strict(source).unwrap_err().to_string()
}

#[test]
fn a_strict_parse_names_the_first_bad_tag_and_its_place() {
    assert_eq!(
        error_of(&Markup::new(), "[a]\né [c:r f:redd] [c:zz]"),
        "line 2, column 3: [c:r f:redd]: `redd` is not a colour: give a name, #rrggbb or r,g,b"
    );
}

#[test]
fn a_strict_parse_refuses_a_tag_with_no_end() {
    assert_eq!(error_of(&Markup::new(), "[c:b"), "line 1, column 1: [c:b: it has no closing `]`");
}

#[test]
fn a_strict_parse_refuses_to_close_a_tag_that_is_not_open() {
    assert_eq!(error_of(&Markup::bbcode(), "a[0] [/b]"), "line 1, column 6: [/b]: no [b] is open");
}

/// Reads a command whose argument is a count. It replaces that many letters with stars and pluses in turn.
fn read_stars(arguments: &[&str]) -> Option<Command> {
    let count = arguments.first()?.parse().ok()?;
    let stars = Command::new(|letter, index| {
        let glyph = if index % 2 == 0 { '*' } else { '+' };
        letter.glyph = glyph.into();
    });
    Some(stars.lasting(count))
}

#[test]
fn a_custom_command_replaces_a_built_in_one() {
    let parser = Markup::new().command("b", read_stars);
    assert_eq!(parser.parse("[c:b 3]hush").to_string(), "*+*h");
}

#[test]
fn a_custom_command_with_wrong_arguments_prints_literally() {
    let parser = Markup::new().command("b", read_stars);
    assert_eq!(parser.parse("hush [c:b]").to_string(), "hush [c:b]");
}

#[test]
fn a_custom_bbcode_tag_can_be_closed() {
    let parser = Markup::bbcode().command("hide", read_stars);
    assert_eq!(parser.parse("[hide=9]hu[/hide]sh").to_string(), "*+sh");
}

/// A parser that took quadratic time would need hours for these inputs.
#[test]
fn long_malformed_markup_prints_literally() {
    for piece in ["[", "[c:", "[c:r f:", "[c:x ", "$$a", "[c:g f:red:", "[/b]", "[c:zz]"] {
        let source = piece.repeat(100_000) + "]";
        for parser in [Markup::new(), Markup::bbcode()] {
            // `assert_eq!` would print a megabyte.
            let is_literal = parser.parse(&source).to_string() == source;
            assert!(is_literal, "many of {piece}");
        }
    }
}

/// A parser that took quadratic time would need hours for this input.
#[test]
fn very_many_commands_can_be_active_and_undone() {
    let commands = "[c:m 1][c:r f:red]".repeat(100_000);
    let letters = "a[c:u]".repeat(100_000);
    let text = Markup::new().parse(format!("{commands}[c:u 4000000000:m]{letters}"));
    assert_eq!(text.size().width, 100_000);
}

#[test]
fn random_markup_never_gives_more_text_than_it_has() {
    let pieces = [
        "[c:", "[", "]", "r", "g", "sg", "d", "b", "u", " ", ":", "f", "0", "-1", "99999", "red", "rand",
        "`", "$$", "é", "\n", "=", "/",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50_000 {
        let length = random.usize(..14);
        let source: String = (0..length).map(|_| random.choice(pieces).unwrap()).collect();
        for parser in [Markup::new(), Markup::bbcode()] {
            let surface = Surface::from_text(parser.parse(&source));
            assert!(surface.width() as usize <= source.len(), "{source:?} gives {surface:?}");
        }
    }
}
