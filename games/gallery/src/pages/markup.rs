//! Samples of markup beside their results, and a line in which to try your own.

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::text::Editor;

use crate::theme::{MUTED, NIGHT, PANEL, ROSE, TEXT, add_page, heading, sheet};

const SAMPLES: [&str; 8] = [
    "A [c:r f:tomato]red[c:u] dragon",
    "[c:r f:#111][c:r b:#f5c463] 250 gold ",
    "[c:g f:cyan:violet:gold:14]Northern light",
    "[c:g b:navy:crimson:14]  heat rises  ",
    "[c:bold]bold[c:u] [c:italic]italic",
    "[c:r f:orange][c:b]Low oil![c:u] 3%",
    "[c:r f:hotpink][c:sg 3:5].....",
    "[c:underline 5]Hello, $$hero",
];
const BBCODE: [&str; 2] = ["[color=lightgreen][u]moss[/u] [s]ivy", "[upper][b]shout[/b][/upper] softly"];
const TRIAL: Rect = Rect::new(2, 16, 60, 3);

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    let canvas = &mut cx.stage[page].surface;
    let tags = Markup::new().variable("hero", "Data[0]");
    paint_samples(canvas, 1, "Tags", &tags, &SAMPLES);
    paint_samples(canvas, 11, "BBCode", &Markup::bbcode(), &BBCODE);
    heading(canvas, (2, 15), 60, "Yours");

    let mut editor = Editor::default();
    editor.set_text("[c:g f:gold:deeppink:12]Try it here![c:r f:");
    let mut trial = Node::from(sheet(TRIAL.size(), PANEL)).at(TRIAL.corner());
    show(&mut trial, &editor, &tags);
    trial.attach(behaviours::on_key(move |node, event, cx| {
        let taken = editor.handle(event);
        show(&mut cx.stage[node], &editor, &tags);
        taken
    }));
    let trial = cx.stage.add_to(page, trial)?;
    cx.stage.focus(trial);
    Ok(())
}

fn paint_samples(canvas: &mut Canvas, top: i32, title: &str, parser: &Markup, samples: &[&str]) {
    heading(canvas, (2, top), 60, title);
    for (index, sample) in samples.iter().enumerate() {
        let y = top + 1 + index as i32;
        canvas.print((2, y), sample, MUTED);
        canvas.print_text((46, y), parser.parse(sample));
    }
}

/// Shows the line that is being edited, its result, and any error in it.
fn show(node: &mut Node, editor: &Editor, parser: &Markup) {
    let caret = runegrid::text::width(&editor.text()[..editor.caret()]);
    // A long line scrolls to the left, so that the caret stays in sight.
    let hidden = (caret + 1 - TRIAL.width).max(0);
    node.surface.clear();
    node.surface.fill((0, 0, TRIAL.width, 1), ' ', TEXT.on(NIGHT));
    node.surface.print((-hidden, 0), editor.text(), TEXT);
    node.surface.print_text((0, 1), parser.parse(editor.text()));
    if let Err(error) = parser.parse_strict(editor.text()) {
        node.surface.print((0, 2), format!("Column {}: {}", error.column, error.cause), ROSE);
    }
    node.cursor.move_to((caret - hidden, 0));
    node.cursor.visible = true;
}
