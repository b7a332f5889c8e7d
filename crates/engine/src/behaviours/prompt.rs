//! Reading lines on a node, as a shell does.

use runegrid_core::text::{self, Editor};
use runegrid_core::{Attributes, Canvas, Event, Keep, Key, MouseButton, Style, Text};

use super::keys::pressed_key;
use super::typing::accept_text;
use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId};
use crate::context::{Context, DrawContext};

/// A prompt remembers this many lines.
const MAX_HISTORY: usize = 1000;
/// On each side of the caret, drawing looks at no more than this for each column, so that a huge line costs little.
const MAX_BYTES_PER_COLUMN: usize = 32;
/// Keeps a blink that is due exactly in this tick from being rounded into the next.
const BLINK_SLACK: f64 = 1e-4;

type OnLine = Box<dyn FnMut(NodeId, &str, &mut Context)>;

/// A behaviour that reads lines on its node, as a shell does. Up and Down bring back earlier lines, and the other keys are
/// an [`Editor`]'s. It takes the focus if no node has it, and when it is clicked.
///
/// The line lies over the cursor's row until it is entered, so the game may write on the node at any time.
///
/// ```
/// use runegrid::prelude::*;
///
/// let prompt = behaviours::Prompt::new("> ", |node, line, cx| writeln!(cx.stage[node], "You cannot {line}."));
/// let mut game = Harness::with_size(Context::wait, (20, 3));
/// game.context().stage.add(Node::new((20, 3)).with(prompt));
/// game.advance(1).type_text("fly\n");
/// assert_eq!(game.rows(), ["> fly", "You cannot fly.", ">"]);
/// ```
#[doc(alias = "readline", alias = "Console")]
pub struct Prompt {
    /// The text that stands before each line.
    pub prefix: Text,
    /// The lines entered so far, oldest first.
    pub history: Vec<String>,
    on_line: OnLine,
    editor: Editor,
    recalled: Option<Recalled>,
    /// The scene's seconds when the caret last moved, which it blinks from. It is `None` before the first tick.
    caret_moved_at: Option<f64>,
}

/// An earlier line that is being shown.
struct Recalled {
    /// Its index in the history.
    index: usize,
    /// What the player had typed, which comes back after the newest line.
    draft: String,
}

impl Prompt {
    /// A prompt that shows `prefix`, and gives each line that is entered to `on_line`, which may write a reply on the node.
    pub fn new(prefix: impl Into<Text>, on_line: impl FnMut(NodeId, &str, &mut Context) + 'static) -> Self {
        Self {
            prefix: prefix.into(),
            history: Vec::new(),
            on_line: Box::new(on_line),
            editor: Editor::default(),
            recalled: None,
            caret_moved_at: None,
        }
    }

    /// Shows the line that is `step` further on in the history: -1 is the one before.
    fn recall(&mut self, step: isize) {
        let mut recalled = self
            .recalled
            .take()
            .unwrap_or_else(|| Recalled { index: self.history.len(), draft: self.editor.text().to_owned() });
        recalled.index = recalled.index.saturating_add_signed(step);
        match self.history.get(recalled.index) {
            Some(line) => {
                self.editor.set_text(line);
                self.recalled = Some(recalled);
            }
            None => self.editor.set_text(&recalled.draft),
        }
    }

    fn enter(&mut self, node: NodeId, cx: &mut Context) {
        let line = self.editor.text().to_owned();
        cx.stage[node].writer().write_text(&self.prefix).write(&line).write("\n");
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
            let excess = self.history.len().saturating_sub(MAX_HISTORY);
            self.history.drain(..excess);
        }
        self.editor = Editor::default();
        self.recalled = None;
        (self.on_line)(node, &line, cx);
    }

    /// Prints as much of the edited line as fits on `line`, scrolled so that the caret shows. Gives the caret's column.
    fn print_line(&self, line: &mut Canvas, max_bytes: usize, style: Style) -> i32 {
        let (before, after) = self.editor.text().split_at(self.editor.caret());
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(max_bytes))..];
        let after = &after[..after.floor_char_boundary(max_bytes)];

        let before_width = text::width(before);
        let caret = before_width.min(line.width() - 1);
        line.print((caret - before_width, 0), before, style);
        line.print((caret, 0), format!("{after} "), style);
        caret
    }

    fn is_caret_lit(&self, blink: Option<f32>, now: f64) -> bool {
        let Some(interval) = blink else { return true };
        let idle = now - self.caret_moved_at.unwrap_or(0.0);
        (idle / f64::from(interval) + BLINK_SLACK) % 2.0 < 1.0
    }
}

impl Behaviour for Prompt {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        let is_first_tick = self.caret_moved_at.is_none();
        if is_first_tick && cx.stage.focused().is_none() {
            cx.stage.focus(node);
        }
        accept_text(node, cx);

        // The line needs a row of its own, below whatever the game has written.
        if cx.stage[node].cursor.position().x > 0 {
            writeln!(cx.stage[node]);
        }

        let now = cx.time.seconds();
        let moved_at = *self.caret_moved_at.get_or_insert(now);
        if cx.stage.focused() == Some(node)
            && let Some(interval) = cx.stage[node].cursor.blink
        {
            let interval = f64::from(interval);
            cx.wake_in(interval - (now - moved_at) % interval);
        }
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        match pressed_key(event) {
            Some(Key::Enter) => self.enter(node, cx),
            Some(Key::Up) => self.recall(-1),
            Some(Key::Down) => self.recall(1),
            _ => {
                let is_handled = self.editor.handle(event);
                if !is_handled {
                    return false;
                }
            }
        }
        self.caret_moved_at = Some(cx.time.seconds());
        true
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        if mouse.gesture != Gesture::Press(MouseButton::Left) {
            return false;
        }
        cx.stage.focus(node);
        true
    }

    fn draw_over(&self, id: NodeId, cx: &mut DrawContext) {
        let node = &cx.stage[id];
        let cursor = &node.cursor;
        let blank = node.surface.blank();
        let style = cursor.style.or(blank.foreground.on(blank.background));

        let mut row = cursor.position().y - node.surface.view().y;
        if cursor.position().x > 0 {
            // The game has written on the cursor's row since `update`.
            row += 1;
        }
        let width = cx.canvas.width();
        let after_prefix = cx.canvas.print_text((0, row), self.prefix.clone().with_style(style)).x;
        let mut line = cx.canvas.region((after_prefix, row, width - after_prefix, 1));
        let caret = self.print_line(&mut line, MAX_BYTES_PER_COLUMN * width as usize, style);

        if cx.stage.focused() == Some(id) && self.is_caret_lit(cursor.blink, cx.time.seconds()) {
            match cursor.glyph {
                Some(glyph) => line.put((caret, 0), glyph, style),
                None => line.fill((caret, 0, 1, 1), Keep, Style::new().with(Attributes::REVERSE)),
            }
        }
    }
}
