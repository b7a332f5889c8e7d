//! The colours and layout that all pages share.

use runegrid::prelude::*;
use runegrid::ui::KeyHints;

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

/// The gallery is laid out on a card of this size.
pub const CARD_SIZE: Size = Size::new(80, 24);
/// Where a page lies on the card.
pub const PAGE: Rect = Rect::new(14, 2, 64, 20);

/// Where the card lies: in the middle of a larger screen, and at the top left of a smaller one.
pub fn card(screen: Size) -> Rect {
    let card = Rect::from(screen).centered(CARD_SIZE);
    Rect { x: card.x.max(0), y: card.y.max(0), ..card }
}

/// A surface of one colour.
pub fn sheet(size: impl Into<Size>, color: Color) -> Surface {
    Surface::filled(size, Cell::new(' ', TEXT.on(color)))
}

/// Adds `surface` to the stage at position `at` on the page, and keeps it there when the screen is resized.
pub fn pin(cx: &mut Context, surface: Surface, at: impl Into<Point>) -> NodeId {
    let on_card = PAGE.corner() + at;
    let stay_on_card = behaviours::on_update(move |node, cx| {
        cx.stage[node].position = card(cx.screen.size()).corner() + on_card;
    });
    let node = Node::from(surface).at(card(cx.screen.size()).corner() + on_card).with(stay_on_card);
    cx.stage.add(node)
}

/// Adds the node that a page is drawn on.
pub fn add_page(cx: &mut Context) -> NodeId {
    pin(cx, sheet(PAGE.size(), PANEL), (0, 0))
}

/// Draws a small heading, followed by a rule that fills `width`.
pub fn heading(canvas: &mut Canvas, at: impl Into<Point>, width: i32, title: &str) {
    let mut row = canvas.region(Rect::at(at, (width, 1)));
    row.fill((0, 0, width, 1), '─', FAINT);
    row.print((0, 0), format!("{title} "), MUTED);
}

pub fn key_hints<'a>(keys: &'a [(String, &'a str)]) -> KeyHints<'a, String> {
    KeyHints::new(keys).key_style(TEXT).meaning_style(MUTED)
}

/// A surface with a rounded border and a title.
pub fn window(size: impl Into<Size>, title: &str, color: Color) -> Surface {
    let mut surface = sheet(size, RAISED);
    surface.border(surface.area(), LineStyle::Rounded, color);
    surface.print((2, 0), format!(" {title} "), Style::from(color).bold());
    surface
}

/// Shows the controls of `body` on the page, with a combo box above them that switches the theme.
pub fn form(ui: &mut Ui, cx: &mut Context, body: impl FnOnce(&mut Ui, &mut Context)) {
    short_form(ui, cx, PAGE.height, body);
}

/// Shows a [`form`] that takes only the first `rows` of the page.
pub fn short_form(ui: &mut Ui, cx: &mut Context, rows: i32, body: impl FnOnce(&mut Ui, &mut Context)) {
    let above_keys = Rect::new(0, 0, cx.screen.width(), cx.screen.height() - 1);
    let page = Rect { height: rows, ..PAGE }.moved(card(cx.screen.size()).corner()).intersection(above_keys);
    ui.at(page.corner())
        .width(page.width)
        .height(page.height)
        .padding(2, 1)
        .plain()
        .panel("", |ui| body(ui, cx));

    let themes = [Theme::night(), Theme::paper(), Theme::classic()];
    let names = ["Night", "Paper", "Classic"];
    let mut chosen = themes.iter().position(|theme| *theme == cx.theme).unwrap_or(0);
    let corner = Point::new(page.right() - 12, page.y - 1);
    if ui.at(corner).plain().combo_box("Theme", &mut chosen, &names).changed() {
        cx.theme = themes[chosen];
    }
}
