//! The name in large letters, beside a picture.

use runegrid::prelude::*;

const NAME: &str = "Runegrid";

fn colors() -> Gradient {
    Gradient::new([0xf5c463, 0xf2728c, 0xa48cf2, 0x6aa9f4].map(Color::hex))
}

pub fn load() -> runegrid::Result<Surface> {
    let assets = Embedded::new()
        .with("letters.tdf", include_bytes!("../assets/letters.tdf"))
        .with("stone.png", include_bytes!("../assets/stone.png"));
    let mut name = Banner::load(&assets, "letters.tdf")?.draw(NAME, Color::WHITE)?;
    let (width, colors) = (name.width(), colors());
    name.update(name.area(), |at, cell| {
        cell.foreground = colors.at((at.x + 2 * at.y) as f32 / (width + 4) as f32)
    });

    let mut whole = Artwork::load(&assets, "stone.png")?.surface();
    let left = whole.width() + 2;
    whole.resize((left + width, whole.height()));
    whole.copy_from(&name, name.area(), (left, 1));
    Ok(whole)
}

pub fn show(ui: &mut Ui, banner: &Surface, room: Size) {
    let (width, muted) = (banner.width(), ui.theme().muted);
    if room.width < width + 4 || room.height < 20 {
        ui.heading(Text::from(NAME).with_gradient(colors()));
        return;
    }
    ui.width(Length::Share(1)).drawing(NAME, banner.size(), |canvas, _| {
        canvas.blend_from(banner, banner.area(), (0, 0));
        if canvas.width() >= width + 16 {
            canvas.print_wrapped(
                (width, 2, canvas.width() - width, 2),
                Text::new("Games on a\ngrid of cells", muted),
                Align::Right,
            );
        }
    });
}
