//! The colours and layout that all pages share.

use runegrid::prelude::*;

pub const NIGHT: Color = Color::hex(0x0d0f1c);
pub const PANEL: Color = Color::hex(0x181b30);
pub const RAISED: Color = Color::hex(0x262b4a);
pub const FAINT: Color = Color::hex(0x3b4270);
pub const MUTED: Color = Color::hex(0x8790bd);
pub const TEXT: Color = Color::hex(0xdde1f5);
pub const GOLD: Color = Color::hex(0xf5c463);
pub const ROSE: Color = Color::hex(0xf2728c);
pub const VIOLET: Color = Color::hex(0xa48cf2);
pub const BLUE: Color = Color::hex(0x6aa9f4);
pub const TEAL: Color = Color::hex(0x5fd0c5);
pub const GREEN: Color = Color::hex(0x8fd673);

/// Where a page lies on the card.
pub const PAGE: Rect = Rect::new(14, 2, 64, 20);

/// The gallery is laid out for 80x24, in the middle of a larger screen.
pub fn card(cx: &Context) -> Rect {
    let card = cx.screen.area().centered((80, 24));
    Rect { x: card.x.max(0), y: card.y.max(0), ..card }
}

/// A surface of one colour.
pub fn sheet(size: impl Into<Size>, color: Color) -> Surface {
    Surface::filled(size, Cell::new(' ', TEXT.on(color)))
}

/// Puts `surface` on the stage at `at` of the page, and keeps it there when the screen is resized.
pub fn pin(cx: &mut Context, surface: Surface, at: impl Into<Point>) -> NodeId {
    let at = PAGE.corner() + at;
    let stay = behaviours::on_update(move |node, cx| cx.stage[node].position = card(cx).corner() + at);
    cx.stage.add(Node::from(surface).at(card(cx).corner() + at).with(stay))
}

/// The node that a page is drawn on.
pub fn page(cx: &mut Context) -> NodeId {
    pin(cx, sheet(PAGE.size(), PANEL), (0, 0))
}

/// A small heading, ruled off to `width`.
pub fn heading(canvas: &mut Canvas, at: impl Into<Point>, width: i32, title: &str) {
    let mut row = canvas.region(Rect::at(at, (width, 1)));
    row.fill((0, 0, width, 1), '─', FAINT);
    row.print((0, 0), format!("{title} "), MUTED);
}

/// A hint of keys, each before its meaning, with two spaces between the pairs.
pub fn keys(pairs: &str) -> Text {
    let pairs = pairs.split("  ").filter_map(|pair| pair.split_once(' '));
    pairs.fold(Text::default(), |all, (key, meaning)| {
        let gap = if all.letters().is_empty() { "" } else { "  " };
        all + gap + Text::new(key, TEXT) + " " + Text::new(meaning, MUTED)
    })
}

/// A surface with a rounded border and a title.
pub fn window(size: impl Into<Size>, title: &str, color: Color) -> Surface {
    let mut surface = sheet(size, RAISED);
    surface.border(surface.area(), LineStyle::Rounded, color);
    surface.print((2, 0), format!(" {title} "), Style::from(color).bold());
    surface
}

/// Lets `body` fill the page with controls, under a row that switches the theme.
pub fn form(ui: &mut Ui, cx: &mut Context, body: impl FnOnce(&mut Ui, &mut Context)) {
    let (themes, page) = (
        [Theme::night(), Theme::paper(), Theme::classic()],
        PAGE.moved(card(cx).corner())
            .intersection(Rect { height: cx.screen.height() - 1, ..cx.screen.area() }),
    );
    ui.at(page.corner())
        .width(page.width)
        .height(page.height)
        .padding(2, 1)
        .plain()
        .panel("", |ui| body(ui, cx));
    let mut chosen = themes.iter().position(|theme| *theme == cx.theme).unwrap_or(0);
    if ui
        .at((page.right() - 12, page.y - 1))
        .plain()
        .combo_box("Theme", &mut chosen, &["Night", "Paper", "Classic"])
        .changed()
    {
        cx.theme = themes[chosen];
    }
}
