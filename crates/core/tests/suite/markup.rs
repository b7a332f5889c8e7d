use runegrid_core::markup::Command;
use runegrid_core::*;
use serde_json::{Value, json};

fn hex(color: Color) -> String {
    format!("{:08x}", u32::from_be_bytes(color.to_rgba()))
}

fn mirror(flip: Flip) -> u8 {
    u8::from(flip.contains(Flip::VERTICAL)) + 2 * u8::from(flip.contains(Flip::HORIZONTAL))
}

/// The cells that a case gives, in the form of the recorded ones.
fn printed(name: &str, input: &str) -> Value {
    let parser = if name.starts_with("bbcode") { Markup::bbcode() } else { Markup::new() };
    let text = parser.variable("hp", "[c:r f:red:2]42").parse(input);
    let (beneath, blank) = match name.starts_with("surface") {
        true => {
            (Color::hex(0x0a141e).on(Color::hex(0x28323c)), Color::hex(0x010203).on(Color::hex(0x040506)))
        }
        false => (Color::WHITE.on(Color::BLACK), Color::WHITE.on(Color::TRANSPARENT)),
    };
    let mut surface = Surface::filled(text.size(), Cell::new(' ', blank));
    surface.fill(surface.area(), ' ', beneath);
    surface.print_text((0, 0), &text);
    let describe = |at| {
        let cell: Cell = surface.get(at).unwrap();
        let glyph = cell.glyph.tile_index();
        let mut fields = vec![json!(glyph), json!(hex(cell.foreground)), json!(hex(cell.background))];
        let decorators = cell
            .decorators
            .list()
            .iter()
            .map(|on| json!([on.glyph.tile_index(), hex(on.color), mirror(on.flip)]));
        fields.extend([json!(mirror(cell.attributes.flip())), decorators.collect()]);
        match surface.effect(at) {
            Some(effect) => fields.push(json!(format!("blink:{}", effect.next_change(0.0) as f32))),
            None => _ = fields.pop_if(|decorators| *decorators == json!([])),
        }
        Value::from(fields)
    };
    surface.area().points().map(describe).collect()
}

fn plain(text: &str) -> Value {
    text.bytes().map(|byte| json!([byte, "ffffffff", "000000ff", 0])).collect()
}

#[test]
fn sadconsoles_recorded_markup_gives_the_same_cells_or_the_right_ones() {
    let recorded: Value = serde_json::from_str(include_str!("markup-cases.json")).unwrap();
    for case in recorded["cases"].as_array().unwrap() {
        let (name, input) = (case["name"].as_str().unwrap(), case["input"].as_str().unwrap());
        let mut expected = case["cells"].clone();
        match name {
            "newline-is-a-glyph" => expected = plain("ab"),
            "non-ascii" => {
                expected = [json!(130), json!(176), Value::Null, Value::Null]
                    .map(|glyph| json!([glyph, "ffffffff", "000000ff", 0]))
                    .into();
            }
            "variable" => expected = plain("[c:r f:red:2]42!$$x"),
            "bad-hex" => expected = plain(""),
            "undo-typed-then-plain" => expected[2] = json!([99, "ff0000ff", "000000ff", 0]),
            "decorator-undo" => expected[1] = plain("b")[0].clone(),
            "bbcode-underline-strike" => expected = plain("abcd"),
            "bbcode-bold-italic" => expected = plain("bb"),
            _ => assert!(case["bug"].is_null(), "{name} needs its right result"),
        }
        assert_eq!(printed(name, input), expected, "{name}");
    }
}

fn attributes(text: &Text) -> Vec<Attributes> {
    text.letters().iter().map(|letter| letter.style.attributes).collect()
}

#[test]
fn text_styles_are_real_and_add_up() {
    use Attributes as A;
    assert_eq!(
        attributes(&bbcode!("[u]a[s]b[/u]c[/s]d")),
        [A::UNDERLINE, A::UNDERLINE | A::STRIKETHROUGH, A::STRIKETHROUGH, A::empty()]
    );
    assert_eq!(attributes(&bbcode!("[b]b[/b][i]b[/i]")), [A::BOLD, A::ITALIC]);
    assert_eq!(
        attributes(&markup!("[c:bold]a[c:italic 1]bc[c:u]d")),
        [A::BOLD, A::BOLD | A::ITALIC, A::BOLD, A::empty()]
    );
}

#[test]
fn every_form_of_colour_parses_and_prints_back() {
    for (text, color) in
        [("#f00", Color::RED), ("#0000ff80", Color::BLUE.with_alpha(128)), ("palette9", Color::indexed(9))]
    {
        assert_eq!(text.parse(), Ok(color));
        assert_eq!(markup!("[c:r f:{}]a", color).letters()[0].style.foreground, Some(color));
    }
    for text in ["", "#", "#12345", "#+1+1+1", "#ééé", "1,2", "1,2,3,4,5", "x,0,0", "12", "palette256"] {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
}

#[test]
fn all_the_text_appears_with_or_without_tags() {
    assert_eq!(markup!("You hit [c:r f:red]orc[c:u] hard").to_string(), "You hit orc hard");
    assert_eq!(markup!("plain").to_string(), "plain");
}

#[test]
fn each_letter_keeps_the_background_that_it_lands_on() {
    let mut surface = Surface::new((4, 1));
    surface.update(surface.area(), |at, cell| cell.background = Color::indexed(at.x as u8));
    surface.print_text((1, 0), &markup!("[c:r f:red]abc"));
    for (x, glyph) in (1..).zip("abc".chars()) {
        assert_eq!(surface.get((x, 0)), Some(Cell::new(glyph, Color::RED.on(Color::indexed(x as u8)))));
    }
}

#[test]
fn a_value_is_never_a_tag_a_part_of_one_or_an_escape() {
    let parser = Markup::new().variable("x", "!");
    for value in ["Data[0]", "[c:u]", "[", "`", "$$x", "$", "[c:r f:lime", "]"] {
        let text = parser.parse_strict(template!("[c:r f:red]{}[c:u]x{}c:b]", value, value)).unwrap();
        assert_eq!(text.to_string(), format!("{value}x{value}c:b]"));
        assert!(
            text.letters()[..value.len()].iter().all(|letter| letter.style.foreground == Some(Color::RED))
        );
    }
    assert_eq!(markup!("[{}]", "c:u").to_string(), "[c:u]");
    assert_eq!(bbcode!("[{}]a[{}b]", "b", "").to_string(), "[b]a[b]");
    assert_eq!(markup!("[c:r f:{}]a", "red]b[c:r f:blue").to_string(), "[c:r f:red]b[c:r f:blue]a");
    assert_eq!(markup!("[c:r f:{}]a", "red:1").to_string(), "[c:r f:red:1]a");
    assert_eq!(markup!("{:>4}|{value:.1}|{:?}", "[", [1], value = 0.25_f32).to_string(), "   [|0.2|[1]");
}

#[test]
fn a_strict_parse_names_the_first_bad_tag_and_its_place() {
    let fault = |parser: Markup, source| parser.parse_strict(source).unwrap_err().to_string();
    assert_eq!(
        fault(Markup::new(), "[a]\né [c:r f:redd] [c:zz]"),
        "line 2, column 3: [c:r f:redd]: `redd` is not a colour: give a name, #rrggbb or r,g,b"
    );
    assert_eq!(fault(Markup::new(), "[c:b"), "line 1, column 1: [c:b: it has no closing `]`");
    assert_eq!(fault(Markup::bbcode(), "a[0] [/b]"), "line 1, column 6: [/b]: no [b] is open");
}

#[test]
fn a_command_of_ones_own_can_replace_a_built_in_one() {
    let stars = |arguments: &[&str]| {
        let count = arguments.first()?.parse().ok()?;
        Some(Command::new(|letter, index| letter.glyph = ['*', '+'][index % 2].into()).lasting(count))
    };
    assert_eq!(Markup::new().command("b", stars).parse("[c:b 3]hush [c:b]").to_string(), "*+*h [c:b]");
    assert_eq!(Markup::bbcode().command("hide", stars).parse("[hide=9]hu[/hide]sh").to_string(), "*+sh");
}

/// Quadratic work on these would take hours.
#[test]
fn long_malformed_markup_prints_literally() {
    for piece in ["[", "[c:", "[c:r f:", "[c:x ", "$$a", "[c:g f:red:", "[/b]", "[c:zz]"] {
        let source = piece.repeat(100_000) + "]";
        assert!(
            [Markup::new(), Markup::bbcode()]
                .iter()
                .all(|parser| parser.parse(&source).to_string() == source)
        );
    }
    let deep = "[c:m 1][c:r f:red]".repeat(100_000) + "[c:u 4000000000:m]" + &"a[c:u]".repeat(100_000);
    assert_eq!(Markup::new().parse(deep).size().width, 100_000);
}

#[test]
fn no_markup_panics() {
    let pieces = [
        "[c:", "[", "]", "r", "g", "sg", "d", "b", "u", " ", ":", "f", "0", "-1", "99999", "red", "rand",
        "`", "$$", "é", "\n", "=", "/",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50_000 {
        let source: String = (0..random.usize(..14)).map(|_| random.choice(pieces).unwrap()).collect();
        for parser in [Markup::new(), Markup::bbcode()] {
            assert!(Surface::from_text(parser.parse(&source)).width() as usize <= source.len());
        }
    }
}
