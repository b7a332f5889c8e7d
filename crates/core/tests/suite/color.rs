//! Blending, printing and parsing colours.

use runegrid_core::{Color, ColorError};

#[test]
fn the_terminals_own_colours_are_opaque() {
    assert!(Color::DEFAULT.is_opaque());
    assert!(Color::indexed(0).is_opaque());
}

#[test]
fn an_rgba_colour_is_opaque_only_at_full_alpha() {
    let opaque_alphas: Vec<u8> = (0..=255).filter(|&alpha| Color::rgba(1, 0, 0, alpha).is_opaque()).collect();
    assert_eq!(opaque_alphas, [255]);
}

#[test]
fn a_colour_with_zero_alpha_is_never_mistaken_for_a_palette_entry() {
    assert_eq!(Color::rgba(2, 0, 9, 0), Color::TRANSPARENT);
}

#[test]
fn the_palette_has_xterms_cube() {
    assert_eq!(Color::indexed(208).to_rgba(), [255, 135, 0, 255]);
}

#[test]
fn the_palette_has_xterms_greys() {
    assert_eq!(Color::indexed(255).to_rgba(), [238, 238, 238, 255]);
}

#[test]
fn two_translucent_colours_blend_to_a_higher_alpha() {
    let red = Color::RED.with_alpha(128);
    let blue = Color::BLUE.with_alpha(128);
    assert_eq!(red.over(blue), Color::rgba(170, 0, 85, 192));
}

#[test]
fn fading_out_keeps_the_hue() {
    assert_eq!(Color::GOLD.mix(Color::TRANSPARENT, 0.5), Color::GOLD.with_alpha(127));
}

#[test]
fn every_form_of_colour_parses() {
    let cases = [
        ("Slategray", Color::SLATE_GRAY),
        ("#f00", Color::RED),
        ("#0000ff80", Color::BLUE.with_alpha(128)),
        ("255, 215, 0", Color::GOLD),
        ("909", Color::MAGENTA),
        ("default", Color::DEFAULT),
        ("palette9", Color::indexed(9)),
    ];
    for (text, color) in cases {
        assert_eq!(text.parse(), Ok(color), "{text}");
    }
}

#[test]
fn a_printed_colour_parses_back() {
    for color in
        [Color::RED, Color::BLUE.with_alpha(8), Color::TRANSPARENT, Color::DEFAULT, Color::indexed(9)]
    {
        assert_eq!(color.to_string().parse(), Ok(color));
    }
}

#[test]
fn other_text_is_not_a_colour() {
    for text in ["", "#", "#12345", "#+1+1+1", "#ééé", "1,2", "1,2,3,4,5", "x,0,0", "12", "palette256"] {
        assert_eq!(text.parse::<Color>(), Err(ColorError(text.to_owned())));
    }
}

#[test]
fn a_blend_on_an_opaque_colour_is_rounded_to_the_nearest() {
    for alpha in 1..=255_u8 {
        for above in (0..=255_u8).step_by(3) {
            for below in (0..=255_u8).step_by(5) {
                let share = f64::from(alpha) / 255.0;
                let expected = (f64::from(above) * share + f64::from(below) * (1.0 - share)).round() as u8;
                let blended = Color::rgba(above, above, above, alpha).over(Color::rgb(below, below, below));
                assert_eq!(blended, Color::rgb(expected, expected, expected));
            }
        }
    }
}
