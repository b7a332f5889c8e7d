use std::sync::Arc;

use runegrid_core::*;
use runegrid_raster::*;

const SIZE: Size = Size::new(6, 2);

fn text(text: &str, style: impl Into<Style>) -> Surface {
    let mut surface = Surface::new((text::width(text), 1));
    surface.print((0, 0), text, style);
    surface
}

fn at(x: i32, y: i32) -> Placement {
    Placement { position: Point::new(x, y), ..Placement::default() }
}

#[derive(Default)]
struct Screen(Frame, Flattener);

impl Screen {
    fn show(&mut self, layers: &[(u64, Placement, &Surface)]) -> &Surface {
        self.0.begin(SIZE);
        layers.iter().for_each(|&(id, placement, cells)| {
            self.0.add_cells(LayerId(0, id), placement, cells, cells.area())
        });
        self.1.flatten(&self.0, SIZE, ColorDepth::TrueColor)
    }

    fn show_sprites(&mut self, sprites: &[Sprite], colors: ColorDepth) -> &Surface {
        self.0.begin(SIZE);
        self.0.add_sprites(LayerId(0, 0), Placement::default(), sprites);
        self.1.flatten(&self.0, SIZE, colors)
    }
}

#[test]
fn a_layer_that_moves_or_goes_uncovers_what_was_beneath() {
    let (ground, popup) = (text("勇者勇", Color::RED), text("ab", Color::RED));
    let mut screen = Screen::default();
    assert_eq!(screen.show(&[(0, at(0, 0), &ground), (1, at(1, 0), &popup)]).text_rows(), [" ab 勇", ""]);
    assert_eq!(
        screen.show(&[(0, at(0, 0), &ground), (1, at(5, 1), &popup)]).text_rows(),
        ["勇者勇", "     a"]
    );
    assert_eq!(screen.show(&[(0, at(-1, 0), &ground)]).text_rows(), [" 者勇", ""]);
}

#[test]
fn an_unchanged_frame_redoes_no_row() {
    let ground = text("ground", Color::RED);
    let mut screen = Screen::default();
    let revision = screen.show(&[(0, at(0, 0), &ground)]).revision();
    assert_eq!(screen.show(&[(0, at(0, 0), &ground.clone())]).revision(), revision);
}

#[test]
fn a_translucent_blank_shades_the_glyph_beneath_and_a_glyph_takes_the_background() {
    let ground = text("ab", Color::WHITE.on(Color::rgb(0, 0, 200)));
    let shade = text(" ", Color::DEFAULT.on(Color::BLACK.with_alpha(128)));
    let mut screen = Screen::default();
    let flat =
        screen.show(&[(0, at(0, 0), &ground), (1, at(0, 0), &shade), (2, at(1, 0), &text("@", Color::GOLD))]);
    assert_eq!(flat.row(0)[0], Cell::new('a', Color::rgb(127, 127, 127).on(Color::rgb(0, 0, 100))));
    assert_eq!(flat.row(0)[1], Cell::new('@', Color::GOLD.on(Color::rgb(0, 0, 200))));
}

#[test]
fn sprites_become_half_blocks_or_shades() {
    let block = [Sprite::new(Color::WHITE, Bounds::at(vec2(1.0, 0.5), vec2(2.0, 1.5)))];
    let mut screen = Screen::default();
    let flat = screen.show_sprites(&block, ColorDepth::TrueColor);
    assert_eq!(flat.row(0)[1], Cell::new('▄', Color::WHITE.on(Color::DEFAULT)));
    assert_eq!(flat.row(1)[1].background, Color::WHITE);
    assert_eq!(screen.show_sprites(&block, ColorDepth::None).text_rows(), [" ▄▄", " ██"]);
}

#[test]
fn shrinking_averages_only_what_is_visible() {
    let mut sheet = Picture::new((2, 4));
    sheet.pixels_mut().copy_from_slice(&[[200, 0, 0, 255], [0, 255, 0, 0]].repeat(4));
    let sprite = Sprite::new(&Arc::new(sheet), Rect::new(0, 0, 1, 1));
    let mut screen = Screen::default();
    assert_eq!(
        screen.show_sprites(&[sprite], ColorDepth::TrueColor).row(0)[0].background,
        Color::rgb(100, 0, 0)
    );
}

#[test]
fn glyph_sprites_and_pictures_cover_each_other_in_order() {
    let sprites = [
        Sprite::new(Cell::new('#', Color::RED), Rect::new(0, 0, 4, 1)),
        Sprite::new(Color::BLUE, Rect::new(1, 0, 2, 1)),
        Sprite::new(Cell::new('@', Color::GOLD), Rect::new(2, 0, 1, 1)),
    ];
    let mut screen = Screen::default();
    let flat = screen.show_sprites(&sprites, ColorDepth::TrueColor);
    assert_eq!(flat.text_rows(), ["# @#", ""]);
    assert_eq!(flat.row(0)[2], Cell::new('@', Color::GOLD.on(Color::BLUE)));
}

#[test]
fn no_sprite_position_panics() {
    let sheet = Arc::new(Picture::new((4, 4)));
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, -1e9, -1.0, 0.0, 0.1, 3.0, 1e9, f32::MAX];
    let mut screen = Screen::default();
    for (corner, side) in numbers.into_iter().flat_map(|corner| numbers.map(|side| (corner, side))) {
        let bounds = Bounds::at(Vec2::splat(corner), Vec2::splat(side));
        let sprites = [
            Art::from(&sheet),
            Art::part(&sheet, (i32::MIN, 2, i32::MAX, 9)),
            Cell::new('x', Color::RED).into(),
        ]
        .map(|art| Sprite { rotation: side, ..Sprite::new(art, bounds) });
        assert_eq!(screen.show_sprites(&sprites, ColorDepth::TrueColor).size(), SIZE);
    }
}

#[test]
fn layers_that_changed_under_an_opaque_one_are_right_when_it_goes() {
    let mut cover = Surface::new(SIZE);
    cover.fill(SIZE, '#', Color::WHITE.on(Color::BLACK));
    let (mut ground, mut screen) = (text("old", Color::RED), Screen::default());
    screen.show(&[(0, at(0, 0), &ground)]);
    ground.print((0, 0), "new", Color::RED);
    assert_eq!(screen.show(&[(0, at(0, 0), &ground), (1, at(0, 0), &cover)]).text_rows(), ["######"; 2]);
    cover.set((1, 0), Cell::EMPTY);
    assert_eq!(
        screen.show(&[(0, at(0, 0), &ground), (1, at(0, 0), &cover)]).text_rows(),
        ["#e####", "######"]
    );
}
