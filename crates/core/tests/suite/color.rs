use runegrid_core::Color;

#[test]
fn special_colours_are_opaque_and_no_rgba_is_mistaken_for_one() {
    assert!(Color::DEFAULT.is_opaque() && Color::indexed(0).is_opaque() && Color::BLACK.is_opaque());
    assert!(![0, 1, 254].into_iter().any(|alpha| Color::rgba(1, 0, 0, alpha).is_opaque()));
    assert_eq!(Color::rgba(2, 0, 9, 0), Color::TRANSPARENT);
}

#[test]
fn the_palette_has_xterms_cube_and_greys() {
    assert_eq!(Color::indexed(208).to_rgba(), [255, 135, 0, 255]);
    assert_eq!(Color::indexed(255).to_rgba(), [238, 238, 238, 255]);
}

#[test]
fn two_translucent_colours_add_their_cover() {
    assert_eq!(Color::rgba(255, 0, 0, 128).over(Color::rgba(0, 0, 255, 128)), Color::rgba(170, 0, 85, 192));
}

#[test]
fn fading_out_keeps_the_hue() {
    assert_eq!(Color::GOLD.mix(Color::TRANSPARENT, 0.5), Color::GOLD.with_alpha(127));
}
