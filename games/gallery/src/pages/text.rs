//! Text that wraps to a width which the player drags, and a very small adventure.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::{GOLD, NIGHT, ROSE, TEAL, VIOLET, add_page, heading, sheet};

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    wrap(&mut cx.stage[page].surface, 19);
    let drag = behaviours::on_mouse(move |handle, mouse, cx| {
        if let Gesture::Drag { by, .. } = mouse.gesture {
            let x = (cx.stage[handle].position.x + by.x).clamp(10, 30);
            cx.stage[handle].position.x = x;
            wrap(&mut cx.stage[page].surface, x - 2);
        }
        true
    });
    let handle = Surface::from_text(Text::new("│\n│\n│\n◆\n│\n│\n│", GOLD));
    cx.stage.add_to(page, Node::from(handle).at((21, 2)).with(drag))?;

    let prompt = behaviours::Prompt::new(Text::new("› ", GOLD), answer);
    let console = cx.stage.add_to(page, Node::from(sheet((60, 8), NIGHT)).at((2, 11)).with(prompt))?;
    let welcome =
        markup!("You wake in a lighthouse. Try [c:r f:{0}]look[c:u] or [c:r f:{0}]climb[c:u].\n", TEAL);
    cx.stage[console].writer().write_text(&welcome);
    Ok(())
}

/// Paints the page, with the first column of text `width` wide.
fn wrap(canvas: &mut Canvas, width: i32) {
    canvas.clear();
    let story = markup!(
        "The keeper climbed [c:r f:{}]two hundred steps[c:u] each night to wake the [c:bold][c:r f:{}]lamp[c:u 2], and \
         the ships went by.",
        TEAL,
        GOLD
    );
    // The other two columns share the remaining width.
    let rest = (57 - width) / 2 - 1;
    let columns = [
        (2, width, "Left", Align::Left),
        (width + 4, rest, "Centre", Align::Center),
        (62 - rest, rest, "Right", Align::Right),
    ];
    for (x, width, title, align) in columns {
        heading(canvas, (x, 1), width, title);
        canvas.print_wrapped((x, 2, width, 7), &story, align);
    }
    heading(canvas, (2, 10), 60, "Prompt");
}

fn answer(console: NodeId, line: &str, cx: &mut Context) {
    let reply = match line.trim() {
        "" => return,
        "look" => markup!(
            "Salt on the glass, a cold [c:r f:{}]lamp[c:u], and a stair that winds up into the dark.",
            GOLD
        ),
        "climb" => markup!(
            "[c:g f:{}:{}:32]Round and round and round you go[c:u], and there is the sea.",
            VIOLET,
            TEAL
        ),
        // Whatever was typed stays literal here, tags and all.
        other => markup!("You try to [c:r f:{}]{}[c:u]. The gulls are not impressed.", ROSE, other),
    };
    cx.stage[console].writer().write_text(&(reply + "\n"));
}
