//! Windows to drag, raise and focus, each showing something that a node can do.

use runegrid::Result;
use runegrid::prelude::*;

use crate::actions::NEXT_FOCUS;
use crate::theme::{FAINT, GOLD, NIGHT, PAGE, RAISED, ROSE, TEAL, TEXT, VIOLET, add_page, window};

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    let desk = &mut cx.stage[page].surface;
    for y in (1..desk.height()).step_by(2) {
        for x in (1..desk.width()).step_by(4) {
            desk.put((x, y), '·', FAINT);
        }
    }

    add_map_window(cx, page)?;
    add_mouse_window(cx, page)?;
    let glass = add_glass_window(cx, page)?;
    cx.stage.focus(glass);

    cx.systems.add("next focus", move |cx| {
        if cx.input.pressed(NEXT_FOCUS) {
            let hindmost = cx.stage[page].children()[0];
            cx.stage.raise(hindmost);
            cx.stage.focus(hindmost);
        }
    });
    Ok(())
}

fn add_map_window(cx: &mut Context, page: NodeId) -> Result<()> {
    let window = add_window(cx, page, (2, 1, 32, 12), "Pan the view", TEAL)?;
    let land = cx.stage.add_to(window, Node::from(islands()).at((1, 1)).with(behaviours::Pan))?;
    let labels = cx.stage.add_layer(land)?;
    for (at, name) in [((20, 10), "♦ Port Wick"), ((40, 17), "▲ The Tooth"), ((8, 22), "♣ Elm Isle")] {
        cx.stage[labels].surface.print(at, name, TEXT.on(NIGHT.faded(0.6)));
    }
    Ok(())
}

fn add_mouse_window(cx: &mut Context, page: NodeId) -> Result<()> {
    let window = add_window(cx, page, (37, 2, 25, 9), "Mouse", VIOLET)?;
    let log = cx.stage.add_to(window, Node::new((21, 7)).at((2, 1)))?;
    write!(cx.stage[log], "Point, click and\nturn the wheel here.");
    cx.stage[log].attach(behaviours::on_mouse(|log, mouse, cx| {
        if mouse.gesture != Gesture::Move {
            let with_fields = format!("{:?}", mouse.gesture);
            let name: String = with_fields.chars().take_while(char::is_ascii_alphabetic).collect();
            write!(cx.stage[log], "\n{name:<12} {},{}", mouse.at.x, mouse.at.y);
        }
        // The window beneath gets the gesture too, and so can be dragged by its log.
        false
    }));
    Ok(())
}

fn add_glass_window(cx: &mut Context, page: NodeId) -> Result<NodeId> {
    let window = add_window(cx, page, (26, 11, 28, 7), "See-through", ROSE)?;
    let canvas = &mut cx.stage[window].surface;
    canvas.fill(canvas.area(), Keep, Style::new().background(RAISED.faded(0.8)));
    canvas.print((11, 2), "Children move\nand fade with\ntheir parent.", TEXT);

    let frames = Surface::from_text(Text::new(" \\ /   |   \n  ●  ──●── \n / \\   |   ", GOLD));
    let star = Animation::from_sheet(&frames, (5, 3), 0.6);
    cx.stage.add_to(window, Node::animated(star).at((3, 2)))?;
    Ok(window)
}

fn add_window(
    cx: &mut Context,
    page: NodeId,
    area: impl Into<Rect>,
    title: &str,
    color: Color,
) -> Result<NodeId> {
    let area = area.into();
    let mut node = Node::from(window(area.size(), title, color)).at(area.corner());
    node.focus_on_click = true;
    node.raise_on_click = true;
    node.attach(behaviours::Drag);
    node.attach(behaviours::ArrowMove);
    node.attach(behaviours::on_update(|node, cx| {
        let node = &mut cx.stage[node];
        let area = Rect::at(node.position, node.surface.size());
        node.position = area.kept_within(PAGE.size().into()).corner();
    }));
    node.attach(behaviours::SmoothMove::new(0.08, Ease::Out(Curve::Quad)));
    node.attach(behaviours::on_draw_over(move |node, cx| {
        if cx.stage.focused() == Some(node) {
            cx.canvas.print((area.width - 10, 0), " focus ", NIGHT.on(color));
        }
    }));
    Ok(cx.stage.add_to(page, node)?)
}

/// A map larger than its view, in half blocks.
fn islands() -> Surface {
    let heights = [
        (0.0, 0x10204d),
        (0.5, 0x2a6fb0),
        (0.56, 0xe0cf94),
        (0.62, 0x5da85a),
        (0.85, 0x2c6b46),
        (1.0, 0xdde1f5),
    ];
    let colors = Gradient::with_stops(heights.map(|(height, color)| (height, Color::hex(color))));
    let color = |x: f32, y: f32| {
        let waves = (x / 6.0).sin() * (y / 5.0).cos()
            + 0.5 * ((x + y) / 4.3).sin()
            + 0.25 * (x / 2.1 - y / 1.7).cos();
        colors.at(0.45 + waves / 3.2)
    };
    let mut map = Surface::new((64, 30));
    map.update(map.area(), |at, cell| {
        let x = at.x as f32;
        let y = 2.0 * at.y as f32;
        *cell = Cell::new('▄', color(x, y + 1.0).on(color(x, y)));
    });
    map.set_view((14, 7, 30, 10));
    map
}
