//! Fewer colours, for terminals that have fewer. Cells are reduced before they are compared, so a change that the
//! terminal cannot show sends nothing.

use runegrid_core::{Cell, Color, ColorDepth, Revision, Surface};

#[derive(Debug)]
pub(super) struct Reducer {
    depth: ColorDepth,
    reduced: Surface,
    source: Revision,
    row: Vec<Cell>,
}

impl Reducer {
    pub(super) fn new(depth: ColorDepth) -> Self {
        Self { depth, reduced: Surface::default(), source: Revision::default(), row: Vec::new() }
    }

    pub(super) fn reduce<'a>(&'a mut self, cells: &'a Surface) -> &'a Surface {
        if self.depth == ColorDepth::TrueColor {
            return cells;
        }
        self.reduced.resize(cells.size());
        for y in cells.changed_rows(std::mem::replace(&mut self.source, cells.revision())) {
            self.row.clear();
            self.row.extend(cells.row(y).iter().map(|&cell| reduce_cell(cell.undecorated(), self.depth)));
            self.reduced.set_row((0, y), &self.row);
        }
        &self.reduced
    }
}

pub(super) fn reduce_cell(cell: Cell, depth: ColorDepth) -> Cell {
    let mut reduced = cell;
    (reduced.foreground, reduced.background) =
        (nearest(cell.foreground, depth), nearest(cell.background, depth));
    if reduced.foreground == reduced.background && reduced.foreground != Color::DEFAULT {
        if ('\u{2580}'..='\u{259f}').contains(&cell.glyph.to_char()) {
            reduced = Cell::new(' ', Color::DEFAULT.on(reduced.background).with(cell.attributes));
            reduced.foreground = reduced.background;
        } else if cell.foreground != cell.background {
            // Text must not vanish because its two colours fell together.
            reduced.foreground = Color::indexed(if reduced.background.brightness() < 128 { 15 } else { 0 });
        }
    }
    reduced
}

fn nearest(color: Color, depth: ColorDepth) -> Color {
    let [red, green, blue, _] = color.to_rgba();
    match (depth, color.index()) {
        (ColorDepth::None, _) => Color::DEFAULT,
        (_, Some(0..16)) | (ColorDepth::Palette256, Some(_)) => color,
        _ if color == Color::DEFAULT || color == Color::TRANSPARENT => Color::DEFAULT,
        (ColorDepth::Palette16, _) => Color::indexed(nearest_of_16([red, green, blue])),
        _ => Color::indexed(nearest_of_256([red, green, blue])),
    }
}

/// Only the cube and the greys: the first sixteen entries depend on the player's theme.
fn nearest_of_256(channels: [u8; 3]) -> u8 {
    let [red, green, blue] = channels.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let mean = (channels.iter().map(|&value| u16::from(value)).sum::<u16>() / 3) as u8;
    let (cube, grey) = (16 + 36 * red + 6 * green + blue, 232 + (mean.saturating_sub(3) / 10).min(23));
    let distance = |index| {
        let entry = Color::indexed(index).to_rgba();
        (0..3).map(|i| [3, 4, 2][i] * u32::from(entry[i].abs_diff(channels[i])).pow(2)).sum::<u32>()
    };
    if distance(grey) < distance(cube) { grey } else { cube }
}

/// By hue first. Themes vary too much for distances to mean a lot, and by distance most art would come out grey.
fn nearest_of_16([red, green, blue]: [u8; 3]) -> u8 {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = most - least;
    if chroma < 24 || chroma < most / 4 {
        return match most {
            0..48 => 0,
            48..136 => 8,
            136..216 => 7,
            _ => 15,
        };
    }
    let lit = |value: u8| u8::from(value - least >= chroma / 2);
    let bright = if most >= 216 { 8 } else { 0 };
    bright | lit(blue) << 2 | lit(green) << 1 | lit(red)
}
