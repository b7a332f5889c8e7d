//! The name in large letters, beside a picture.

use runegrid::prelude::*;

const NAME: &str = "Runegrid";
/// On a screen with fewer rows than this, the name is a plain heading.
const MIN_SCREEN_ROWS: i32 = 20;
/// The columns beside the banner that the motto needs.
const MOTTO_WIDTH: i32 = 16;

fn colors() -> Gradient {
    Gradient::new([0xf5c463, 0xf2728c, 0xa48cf2, 0x6aa9f4].map(Color::hex))
}

pub fn load() -> runegrid::Result<Surface> {
    let assets = runegrid::embed!("assets");
    let mut name = Banner::load(&assets, "letters.tdf")?.draw(NAME, Color::WHITE)?;
    let colors = colors();
    let diagonal_length = name.width() + 4;
    name.update(name.area(), |at, cell| {
        // A row is as high as two columns are wide, so this slants the colours by 45 degrees.
        let along_diagonal = at.x + 2 * at.y;
        cell.foreground = colors.at(along_diagonal as f32 / diagonal_length as f32);
    });

    let mut banner = Artwork::load(&assets, "stone.png")?.surface();
    let name_column = banner.width() + 2;
    banner.resize((name_column + name.width(), banner.height()));
    banner.copy_from(&name, name.area(), (name_column, 1));
    Ok(banner)
}

pub fn show(ui: &mut Ui, banner: &Surface, room: Size) {
    if room.width < banner.width() + 4 || room.height < MIN_SCREEN_ROWS {
        ui.heading(Text::from(NAME).with_gradient(colors()));
        return;
    }
    let motto = Text::new("Games on a\ngrid of cells", ui.theme().muted);
    ui.width(Length::Share(1)).drawing(NAME, banner.size(), |canvas, _| {
        canvas.blend_from(banner, banner.area(), (0, 0));
        let spare_columns = canvas.width() - banner.width();
        if spare_columns >= MOTTO_WIDTH {
            canvas.print_wrapped((banner.width(), 2, spare_columns, 2), motto, Align::Right);
        }
    });
}
