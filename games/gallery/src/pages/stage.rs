//! Windows to drag, raise and focus, each showing something that a node can do.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::*;

pub fn set(cx: &mut Context) -> Result<()> {
    let page = page(cx);
    let desk = &mut cx.stage[page].surface;
    desk.area().points().filter(|at| at.x % 4 == 1 && at.y % 2 == 1).for_each(|at| desk.put(at, '·', FAINT));

    let map = add_window(cx, page, (2, 1, 32, 12), "Pan the view", TEAL)?;
    let land = cx.stage.add_to(map, Node::from(islands()).at((1, 1)).with(behaviours::Pan))?;
    let labels = cx.stage.add_layer(land)?;
    for (at, name) in [((20, 10), "♦ Port Wick"), ((40, 17), "▲ The Tooth"), ((8, 22), "♣ Elm Isle")] {
        cx.stage[labels].surface.print(at, name, TEXT.on(NIGHT.faded(0.6)));
    }

    let events = add_window(cx, page, (37, 2, 25, 9), "Mouse", VIOLET)?;
    let log = cx.stage.add_to(events, Node::new((21, 7)).at((2, 1)))?;
    write!(cx.stage[log], "Point, click and\nturn the wheel here.");
    cx.stage[log].attach(behaviours::on_mouse(|log, mouse, cx| {
        let name = format!("{:?}", mouse.gesture);
        if mouse.gesture != Gesture::Move {
            write!(
                cx.stage[log],
                "\n{:<12} {},{}",
                name.split(['(', ' ']).next().unwrap_or_default(),
                mouse.at.x,
                mouse.at.y
            );
        }
        false
    }));

    let glass = add_window(cx, page, (26, 11, 28, 7), "See-through", ROSE)?;
    cx.stage[glass].surface.fill((0, 0, 28, 7), Keep, Style::new().background(RAISED.faded(0.8)));
    cx.stage[glass].surface.print((11, 2), "Children move\nand fade with\ntheir parent.", TEXT);
    let sheet = Surface::from_text(Text::new(" \\ /   |   \n  ●  ──●── \n / \\   |   ", GOLD));
    cx.stage.add_to(glass, Node::animated(Animation::from_sheet(&sheet, (5, 3), 0.6)).at((3, 2)))?;

    cx.stage.focus(glass);
    let root = cx.stage.root();
    cx.stage[root].attach(behaviours::on_key(move |_, event, cx| {
        let (is_space, back) = (*event == Event::Text(' '), cx.stage[page].children()[0]);
        if is_space {
            cx.stage.raise(back);
            cx.stage.focus(back);
        }
        is_space
    }));
    Ok(())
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
    (node.focus_on_click, node.raise_on_click) = (true, true);
    node.attach(behaviours::Drag);
    node.attach(behaviours::ArrowMove);
    node.attach(behaviours::on_update(|node, cx| {
        let node = &mut cx.stage[node];
        node.position = Rect::at(node.position, node.surface.size()).kept_within(PAGE.size().into()).corner();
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
        let (x, y) = (at.x as f32, 2.0 * at.y as f32);
        *cell = Cell::new('▄', color(x, y + 1.0).on(color(x, y)));
    });
    map.set_view((14, 7, 30, 10));
    map
}
