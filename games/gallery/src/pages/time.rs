//! A race of easing curves, and a scripted conversation.

use runegrid::Result;
use runegrid::prelude::*;

use crate::theme::{BLUE, FAINT, GOLD, MUTED, RAISED, ROSE, TEAL, TEXT, VIOLET, add_page, heading};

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
const START_COLUMN: i32 = 20;
const FINISH_COLUMN: i32 = 56;
const LETTERS_PER_SECOND: f32 = 35.0;

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    heading(&mut cx.stage[page].surface, (2, 1), 60, "Easing");
    heading(&mut cx.stage[page].surface, (2, 11), 60, "A script");
    start_race(cx, page)?;
    start_conversation(cx, page)
}

fn start_race(cx: &mut Context, page: NodeId) -> Result<()> {
    let colors = Gradient::new([GOLD, ROSE, VIOLET, BLUE, TEAL]);
    for (lane, (name, ease)) in LANES.into_iter().enumerate() {
        let y = 2 + lane as i32;
        let canvas = &mut cx.stage[page].surface;
        canvas.print((2, y), name, MUTED);
        canvas.line((START_COLUMN, y), (FINISH_COLUMN + 1, y), '·', FAINT);

        let color = colors.at(lane as f32 / (LANES.len() - 1) as f32);
        let runner = Node::from(Surface::from_text(Text::new("■■", color))).at((START_COLUMN, y));
        let runner = cx.stage.add_to(page, runner)?;
        let run_to = |x| Script::new().move_to(runner, (x, y), 1.6, ease).wait(0.5);
        cx.scripts.start(run_to(FINISH_COLUMN).then(run_to(START_COLUMN)).forever());
    }
    Ok(())
}

fn start_conversation(cx: &mut Context, page: NodeId) -> Result<()> {
    let innkeeper = Bubble::add(cx, page, Point::new(2, 12))?;
    let guest = Bubble::add(cx, page, Point::new(26, 16))?;
    let question = markup!("Late to be out on the moor. You will be wanting [c:r f:{}]a room[c:u]?", GOLD);
    let answer =
        markup!("Only a lantern. I am [c:italic]expected[c:u] at the [c:r f:{}]lighthouse[c:u].", TEAL);

    let conversation = innkeeper
        .say(question, GOLD)
        .then(guest.say(answer, TEAL))
        .wait(1.5)
        .together([innkeeper.fade_out(), guest.fade_out()])
        .wait(0.3);
    cx.scripts.start(conversation.forever());
    Ok(())
}

/// A speech bubble.
#[derive(Clone, Copy)]
struct Bubble {
    frame: NodeId,
    text: NodeId,
}

impl Bubble {
    fn add(cx: &mut Context, page: NodeId, at: Point) -> Result<Self> {
        let frame = cx.stage.add_to(page, Node::new((36, 4)).at(at))?;
        let text = cx.stage.add_to(frame, Node::new((32, 2)).at((2, 1)))?;
        Ok(Self { frame, text })
    }

    /// The script that opens the bubble and types `words` in it.
    fn say(self, words: Text, color: Color) -> Script {
        Script::new()
            .call(move |cx| {
                cx.stage[self.text].surface.clear();
                cx.stage[self.text].cursor.move_to((0, 0));
                cx.stage[self.frame].visible = true;
            })
            .grow_box(self.frame, LineStyle::Rounded, color.on(RAISED), 0.3)
            .typewrite(self.text, words.with_style(TEXT), LETTERS_PER_SECOND)
            .wait(0.5)
    }

    fn fade_out(self) -> Script {
        Script::new().fade_out(self.frame, 0.6)
    }
}
