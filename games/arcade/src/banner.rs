//! The name, in large letters.

use runegrid::prelude::*;

const LETTERS: [&str; 6] = [
    "####. #...# #...# ##### .#### ####. ### ####.",
    "#...# #...# ##..# #.... #.... #...# .#. #...#",
    "#...# #...# #.#.# ####. #..## #...# .#. #...#",
    "####. #...# #..## #.... #...# ####. .#. #...#",
    "#..#. #...# #...# #.... #...# #..#. .#. #...#",
    "#...# .###. #...# ##### .###. #...# ### ####.",
];

pub fn show(ui: &mut Ui, room: Size) {
    let colors = Gradient::new([0xf5c463, 0xf2728c, 0xa48cf2, 0x6aa9f4].map(Color::hex));
    let width = LETTERS[0].len() as i32;
    if room.width < width + 4 || room.height < 20 {
        ui.heading(Text::from("Runegrid").with_gradient(colors));
        return;
    }
    let muted = ui.theme().muted;
    ui.width(Length::Share(1)).drawing("Runegrid", (width, 4), |canvas, _| {
        for at in Rect::new(0, 0, width, 3).points() {
            let [upper, lower] = [0, 1]
                .map(|half| usize::from(LETTERS[2 * at.y as usize + half].as_bytes()[at.x as usize] == b'#'));
            canvas.put(
                at + (0, 1),
                [' ', '▄', '▀', '█'][2 * upper + lower],
                colors.at((at.x + 2 * at.y) as f32 / (width + 4) as f32),
            );
        }
        if canvas.width() >= width + 24 {
            canvas.print_wrapped(
                (width, 2, canvas.width() - width, 2),
                Text::new("An engine for games\non a grid of cells", muted),
                Align::Right,
            );
        }
    });
}
