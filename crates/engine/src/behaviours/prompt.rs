//! Reading lines on a node, as a shell does.

use runegrid_core::text::{self, Editor};
use runegrid_core::{Attributes, Canvas, Event, Keep, Key, MouseButton, Style, Text};

use super::keys::pressed_key;
use super::typing::accept_text;
use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId};
use crate::context::{Context, DrawContext};

/// A prompt remembers this many lines.
const MAX_HISTORY: usize = 1000;
/// Drawing reads at most this many bytes per column on each side of the caret, so that a huge line is cheap to draw.
const MAX_BYTES_PER_COLUMN: usize = 32;
/// Keeps a blink that is due exactly in this tick from being rounded into the next.
const BLINK_SLACK: f64 = 1e-4;

type OnLine = Box<dyn FnMut(NodeId, &str, &mut Context)>;

/// A behaviour that reads lines on its node, as a shell does. Up and Down bring back earlier lines, and other keys edit the
/// line, as in an [`Editor`]. The prompt takes the focus when it is clicked, and in its first tick if no node has the focus.
///
/// The line is only drawn over the cursor's row, and is not written to the surface until it is entered, so the game may write
/// on the node at any time.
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
    has_updated: bool,
    /// The scene's time in seconds when the caret last moved. Blinking restarts from then.
    caret_moved_at: f64,
}

/// Which way to go through the history.
#[derive(Clone, Copy)]
enum Recall {
    Older,
    Newer,
}

/// An earlier line that is being shown.
struct Recalled {
    /// Its index in the history.
    index: usize,
    /// What the player had typed, which comes back after the newest line.
    draft: String,
}

impl Prompt {
    /// A prompt that shows `prefix`, and passes each line that is entered to `on_line`, which may write a reply on the node.
    pub fn new(prefix: impl Into<Text>, on_line: impl FnMut(NodeId, &str, &mut Context) + 'static) -> Self {
        Self {
            prefix: prefix.into(),
            history: Vec::new(),
            on_line: Box::new(on_line),
            editor: Editor::default(),
            recalled: None,
            has_updated: false,
            caret_moved_at: 0.0,
        }
    }

    /// Shows the next older or newer line of the history. The draft comes after the newest line.
    fn recall(&mut self, direction: Recall) {
        let mut recalled = self
            .recalled
            .take()
            .unwrap_or_else(|| Recalled { index: self.history.len(), draft: self.editor.text().to_owned() });
        recalled.index = match direction {
            Recall::Older => recalled.index.saturating_sub(1),
            Recall::Newer => recalled.index + 1,
        };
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

    /// Prints as much of the edited line as fits on `line`, scrolled so that the caret shows. Returns the caret's column.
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
        let intervals_since_move = (now - self.caret_moved_at) / f64::from(interval) + BLINK_SLACK;
        // The caret is lit for one interval, and dark for the next.
        intervals_since_move % 2.0 < 1.0
    }
}

impl Behaviour for Prompt {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        let now = cx.time.seconds();
        if !self.has_updated {
            self.has_updated = true;
            self.caret_moved_at = now;
            if cx.stage.focused().is_none() {
                cx.stage.focus(node);
            }
        }
        accept_text(node, cx);

        // The line needs a row of its own, below whatever the game has written.
        if cx.stage[node].cursor.position().x > 0 {
            writeln!(cx.stage[node]);
        }

        if cx.stage.focused() == Some(node)
            && let Some(interval) = cx.stage[node].cursor.blink
        {
            let interval = f64::from(interval);
            let since_last_blink = (now - self.caret_moved_at) % interval;
            cx.wake_in(interval - since_last_blink);
        }
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        match pressed_key(event) {
            Some(Key::Enter) => self.enter(node, cx),
            Some(Key::Up) => self.recall(Recall::Older),
            Some(Key::Down) => self.recall(Recall::Newer),
            _ => {
                let is_handled = self.editor.handle(event);
                if !is_handled {
                    return false;
                }
            }
        }
        self.caret_moved_at = cx.time.seconds();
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
