//! A sunset of shapes and fills, beside borders and blending.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::{
    BLUE, FAINT, GOLD, GREEN, NIGHT, PANEL, ROSE, TEAL, TEXT, VIOLET, add_page, heading, sheet,
};

const SKY: Rect = Rect::new(0, 0, 34, 12);
const SEA: Rect = Rect::new(0, 12, 34, 6);

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    let view = cx.stage.add_to(page, Node::from(sunset(&mut cx.random)).at((2, 1)))?;
    // The rows of the sea drift in turn to the right and to the left, and the nearer ones faster.
    for (row, y) in SEA.rows().enumerate() {
        let step = if row % 2 == 0 { 1 } else { -1 };
        cx.scripts.every(0.7 - 0.08 * row as f32, move |cx| {
            cx.stage[view].surface.shift_wrapping((0, y, SEA.width, 1), (step, 0));
        });
    }
    let canvas = &mut cx.stage[page].surface;
    borders(&mut canvas.region((38, 1, 24, 4)));
    junctions(&mut canvas.region((38, 6, 24, 6)));
    layers(&mut canvas.region((38, 13, 24, 6)));
    Ok(())
}

fn sunset(random: &mut Random) -> Surface {
    let mut picture = sheet((34, 18), NIGHT);
    let dusk = Gradient::new([0x1b1b4d, 0x5b2a7a, 0xc2477d, 0xf79060].map(Color::hex));
    picture.fill_gradient(SKY, dusk.behind(), 90.0);
    for _ in 0..14 {
        let star = Point::new(random.range(SKY.columns()), random.range(0..4));
        let brightness = 0.4 + 0.6 * random.fraction();
        picture.put(star, '·', TEXT.faded(brightness));
    }
    picture.fill_ellipse((14, 4, 16, 9), Keep, Style::new().background(Color::hex(0xffb866)));
    picture.fill_ellipse((16, 5, 12, 7), Keep, Style::new().background(Color::hex(0xffe0a0)));

    // The hills are outlined and flooded on a surface of their own, whose empty cells then let the sky through.
    let mut hills = Surface::new(SKY.size());
    let rock = Color::DEFAULT.on(Color::hex(0x241a45));
    for ends in [(0, 8), (5, 5), (10, 9), (12, 8), (18, 11)].windows(2) {
        hills.line(ends[0], ends[1], ' ', rock);
    }
    hills.flood_fill((2, 11), ' ', rock);
    picture.blend_from(&hills, SKY, (0, 0));

    let water = Gradient::new([0x3d2f78, 0x141840].map(Color::hex));
    picture.fill_gradient(SEA, water.behind(), 90.0);
    for at in SEA.points() {
        if random.chance(0.3) {
            let nearness = (at.y - SEA.y) as f32 / 4.0;
            picture.put(at, '~', GOLD.mix(BLUE, nearness));
        }
    }
    picture
}

fn borders(canvas: &mut Canvas) {
    heading(canvas, (0, 0), 24, "Borders");
    let samples = [
        (LineStyle::Rounded, TEAL),
        (LineStyle::Heavy, BLUE),
        (LineStyle::Double, VIOLET),
        (LineStyle::Raised, ROSE),
        (LineStyle::Block, GOLD),
    ];
    for (index, (lines, color)) in samples.into_iter().enumerate() {
        canvas.border((5 * index as i32, 1, 4, 3), lines, color);
    }
}

fn junctions(canvas: &mut Canvas) {
    heading(canvas, (0, 0), 24, "Lines that join");
    canvas.line((0, 3), (23, 3), '─', BLUE);
    canvas.line((8, 1), (8, 5), '│', BLUE);
    canvas.line((16, 3), (16, 5), '│', BLUE);
    canvas.border((0, 1, 24, 5), LineStyle::Double, BLUE);
    canvas.connect_lines((0, 1, 24, 5));
    canvas.print((2, 2), "thin", TEXT);
    canvas.print((10, 2), "meets thick", TEXT);
    canvas.print((2, 4), "mirror", Style::from(GOLD).with(Attributes::FLIP_HORIZONTAL));
    canvas.print((10, 4), "marks", Style::from(TEXT).decorated(Decorator::new('_', ROSE)));
    canvas.print((18, 4), "♥♦♣♠", ROSE);
}

fn layers(canvas: &mut Canvas) {
    heading(canvas, (0, 0), 12, "Alpha");
    canvas.print((0, 3), "under glass", TEXT);
    for (area, color) in [((0, 1, 6, 3), ROSE), ((3, 2, 6, 3), GREEN), ((6, 3, 6, 3), BLUE)] {
        canvas.tint(area, color.faded(0.5));
    }
    heading(canvas, (13, 0), 11, "Sliced");
    let scroll = Surface::from_text(Text::new("◆═─◆\n│░░│\n◆─═◆", GOLD.on(PANEL)));
    canvas.nine_slice((13, 1, 11, 5), &scroll, (1, 1, 2, 1));
    canvas.fill((14, 2, 9, 3), Keep, FAINT);
}
