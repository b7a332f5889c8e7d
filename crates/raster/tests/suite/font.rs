use runegrid_core::*;
use runegrid_raster::{Font, rasterize};

fn picture(text: &str, style: Style) -> Picture {
    let mut cells = Surface::new((text::width(text), text.lines().count() as i32));
    cells.print((0, 0), text, style.foreground(Color::WHITE));
    rasterize(&cells, &Font::built_in())
}

fn ink(picture: &Picture, area: impl Into<Rect>) -> Vec<String> {
    let area = area.into();
    let mark = |x, y| if picture.get((x, y)) == Color::WHITE { '#' } else { '.' };
    area.rows().map(|y| area.columns().map(|x| mark(x, y)).collect()).collect()
}

#[test]
fn the_built_in_font_has_code_page_437_and_every_box_block_and_braille_glyph() {
    let wanted = (0..=255).map(cp437::to_char).chain('\u{2500}'..='\u{259f}').chain('\u{2800}'..='\u{28ff}');
    let missing: String = wanted.filter(|&character| !Font::built_in().has(character)).collect();
    assert_eq!(missing, "");
}

#[test]
fn every_arm_meets_the_plain_line_of_its_weight() {
    let lines = [(' ', ' '), ('│', '─'), ('┃', '━'), ('║', '═')];
    let edges = [(0, 0, 8, 1), (7, 0, 1, 16), (0, 15, 8, 1), (0, 0, 1, 16)];
    let edge =
        |character: char, side: usize| ink(&picture(&character.to_string(), Style::new()), edges[side]);
    for character in ('\u{2500}'..='\u{257f}').filter(|dashed| !matches!(dashed, '┄'..='┋' | '╌'..='╏'))
    {
        for (side, weight) in lines::arms(character).into_iter().flatten().enumerate() {
            let (vertical, horizontal) = lines[weight as usize];
            let line = if side % 2 == 0 { vertical } else { horizontal };
            assert_eq!(edge(character, side), edge(line, side), "side {side} of {character}");
        }
    }
}

#[test]
fn double_junctions_are_open() {
    assert_eq!(
        ink(&picture("╔╬╟", Style::new()), (0, 5, 24, 5)),
        [
            "..........#.#.....#.#...",
            "..#########.####..#.#...",
            "..#...............#.####",
            "..#.#######.####..#.#...",
            "..#.#.....#.#.....#.#...",
        ]
    );
}

#[test]
fn a_missing_wide_glyph_is_a_box_over_both_cells() {
    assert_eq!(ink(&picture("勇", Style::new()), (0, 1, 16, 2)), [".##############.", ".#............#."]);
}

#[test]
fn flips_and_underlines_are_drawn() {
    let flipped = picture("▘", Style::new().with(Attributes::FLIP_HORIZONTAL | Attributes::FLIP_VERTICAL));
    assert_eq!(flipped, picture("▗", Style::new()));
    assert_eq!(ink(&picture(" ", Style::new().underline()), (0, 12, 8, 2)), ["........", "########"]);
}
