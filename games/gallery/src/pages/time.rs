//! A race of easing curves, and a scripted conversation.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::*;

const LANES: [(&str, Ease); 8] = [
    ("Linear", Ease::Linear),
    ("In Quad", Ease::In(Curve::Quad)),
    ("Out Expo", Ease::Out(Curve::Expo)),
    ("InOut Sine", Ease::InOut(Curve::Sine)),
    ("OutIn Circle", Ease::OutIn(Curve::Circle)),
    ("InOut Back", Ease::InOut(Curve::Back)),
    ("Out Cubic", Ease::Out(Curve::Cubic)),
    ("Out Bounce", Ease::Out(Curve::Bounce)),
];
const ENDS: [i32; 2] = [20, 56];

pub fn set(cx: &mut Context) -> Result<()> {
    let page = page(cx);
    heading(&mut cx.stage[page].surface, (2, 1), 60, "Easing");
    heading(&mut cx.stage[page].surface, (2, 11), 60, "A script");
    let colors = Gradient::new([GOLD, ROSE, VIOLET, BLUE, TEAL]);
    for (y, (name, ease)) in (2..).zip(LANES) {
        let canvas = &mut cx.stage[page].surface;
        canvas.print((2, y), name, MUTED);
        canvas.line((ENDS[0], y), (ENDS[1] + 1, y), '·', FAINT);
        let runner = Surface::from_text(Text::new("■■", colors.at((y - 2) as f32 / 7.0)));
        let runner = cx.stage.add_to(page, Node::from(runner).at((ENDS[0], y)))?;
        let leg = |x| Script::new().move_to(runner, (x, y), 1.6, ease).wait(0.5);
        cx.scripts.start(leg(ENDS[1]).then(leg(ENDS[0])).forever());
    }

    let innkeeper = speech(
        cx,
        page,
        (2, 12),
        GOLD,
        markup!("Late to be out on the moor. You will be wanting [c:r f:{}]a room[c:u]?", GOLD),
    )?;
    let guest = speech(
        cx,
        page,
        (26, 16),
        TEAL,
        markup!("Only a lantern. I am [c:italic]expected[c:u] at the [c:r f:{}]lighthouse[c:u].", TEAL),
    )?;
    let leave = [innkeeper.0, guest.0].map(|bubble| Script::new().fade_out(bubble, 0.6));
    cx.scripts.start(innkeeper.1.then(guest.1).wait(1.5).together(leave).wait(0.3).forever());
    Ok(())
}

/// A bubble, and the script that opens it and types `words` in it.
fn speech(
    cx: &mut Context,
    page: NodeId,
    at: (i32, i32),
    color: Color,
    words: Text,
) -> Result<(NodeId, Script)> {
    let bubble = cx.stage.add_to(page, Node::new((36, 4)).at(at))?;
    let inside = cx.stage.add_to(bubble, Node::new((32, 2)).at((2, 1)))?;
    let script = Script::new()
        .call(move |cx| {
            cx.stage[inside].surface.clear();
            cx.stage[inside].cursor.move_to((0, 0));
            cx.stage[bubble].visible = true;
        })
        .grow_box(bubble, LineStyle::Rounded, color.on(RAISED), 0.3)
        .typewrite(inside, words.with_style(TEXT), 35.0)
        .wait(0.5);
    Ok((bubble, script))
}
