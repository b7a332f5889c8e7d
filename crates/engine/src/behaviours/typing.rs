//! Behaviours that let the player type on a node.

use runegrid_core::text::{self, Editor};
use runegrid_core::{Attributes, Erase, Event, Key, KeyEvent, KeyState, MouseButton, Style, Text};

use super::motion::arrow;
use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId};
use crate::context::{Context, DrawContext};

/// A prompt remembers this many lines.
const MAX_HISTORY: usize = 1000;
/// No more of a line is looked at on each side of the caret, in bytes a column.
const BYTES_A_COLUMN: usize = 32;

/// Lets the player type anywhere on the node, as on a typewriter. The arrows and a click place the cursor.
/// It needs the focus, which a click gives it.
#[derive(Clone, Copy, Debug)]
pub struct Typing;

/// Lets a window's input method work while the node has the focus.
fn accept_text(node: NodeId, cx: &mut Context) {
    if let Some(area) = cx.stage.screen_area(node).filter(|_| cx.stage.focused() == Some(node)) {
        cx.accept_text(area.corner() + cx.stage[node].cursor.position());
    }
}

impl Behaviour for Typing {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        accept_text(node, cx);
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        let node = &mut cx.stage[node];
        match (event, arrow(event)) {
            (Event::Focus(focused), _) => node.cursor.visible = *focused,
            (Event::Text(character), _) => write!(node, "{character}"),
            (Event::Paste(text), _) => write!(node, "{text}"),
            (_, Some(step)) => _ = node.writer().step(step),
            _ => match pressed(event) {
                Some(Key::Enter) => writeln!(node),
                Some(Key::Backspace) => _ = node.writer().backspace(),
                Some(Key::Delete) => _ = node.writer().erase(Erase::Cells(1)),
                _ => return false,
            },
        }
        true
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let pressed = mouse.gesture == Gesture::Press(MouseButton::Left);
        if pressed {
            cx.stage[node].cursor.move_to(mouse.at);
            cx.stage.focus(node);
        }
        pressed
    }
}

fn pressed(event: &Event) -> Option<Key> {
    match *event {
        Event::Key(KeyEvent { key, state, .. }) if state != KeyState::Release => Some(key),
        _ => None,
    }
}

type OnLine = Box<dyn FnMut(NodeId, &str, &mut Context)>;

/// Reads lines on a node, as a shell does. Up and Down bring back earlier ones, and the other keys are an
/// [`Editor`]'s. It takes the focus if no node has it, and when it is clicked.
///
/// The line lies over the cursor's row until it is entered, so the game may write on the node at any time.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::{*, behaviours::*};
/// let prompt = Prompt::new("> ", |node, line, cx| writeln!(cx.stage[node], "You cannot {line}."));
/// let mut game = Harness::with_size(Context::wait, (20, 3));
/// game.context().stage.add(Node::new((20, 3)).with(prompt));
/// assert_eq!(game.advance(1).type_text("fly\n").rows(), ["> fly", "You cannot fly.", ">"]);
/// ```
pub struct Prompt {
    /// What stands before each line.
    pub prefix: Text,
    /// The lines entered so far, oldest first.
    pub history: Vec<String>,
    on_line: OnLine,
    editor: Editor,
    /// While an earlier line is shown: its index, and what had been typed.
    browsing: Option<(usize, String)>,
    /// When the caret last moved, which it blinks from. There is none before the first tick.
    moved: Option<f64>,
}

impl Prompt {
    /// Shows `prefix`, and gives each line that is entered to `on_line`, which may write a reply on the node.
    pub fn new(prefix: impl Into<Text>, on_line: impl FnMut(NodeId, &str, &mut Context) + 'static) -> Self {
        let (prefix, on_line) = (prefix.into(), Box::new(on_line));
        Self { prefix, history: Vec::new(), on_line, editor: Editor::default(), browsing: None, moved: None }
    }

    fn browse(&mut self, back: bool) {
        let (index, draft) =
            self.browsing.take().unwrap_or((self.history.len(), self.editor.text().to_owned()));
        let index = if back { index.saturating_sub(1) } else { index + 1 };
        self.editor.set_text(self.history.get(index).unwrap_or(&draft));
        self.browsing = (index < self.history.len()).then_some((index, draft));
    }

    fn enter(&mut self, node: NodeId, cx: &mut Context) {
        let line = self.editor.text().to_owned();
        cx.stage[node].writer().write_text(&self.prefix).write(&line).write("\n");
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY - 1));
            self.history.push(line.clone());
        }
        (self.editor, self.browsing) = (Editor::default(), None);
        (self.on_line)(node, &line, cx);
    }
}

impl Behaviour for Prompt {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        if self.moved.is_none() && cx.stage.focused().is_none() {
            cx.stage.focus(node);
        }
        accept_text(node, cx);
        let rested = cx.time.seconds() - *self.moved.get_or_insert(cx.time.seconds());
        if cx.stage[node].cursor.position().x > 0 {
            writeln!(cx.stage[node]);
        }
        if let Some(blink) = cx.stage[node].cursor.blink.filter(|_| cx.stage.focused() == Some(node)) {
            cx.wake_in(f64::from(blink) - rested % f64::from(blink));
        }
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        match pressed(event) {
            Some(Key::Enter) => self.enter(node, cx),
            Some(key @ (Key::Up | Key::Down)) => self.browse(key == Key::Up),
            _ if self.editor.handle(event) => {}
            _ => return false,
        }
        self.moved = Some(cx.time.seconds());
        true
    }

    fn draw_over(&self, id: NodeId, cx: &mut DrawContext) {
        let (node, width) = (&cx.stage[id], cx.canvas.width());
        let (cursor, blank) = (&node.cursor, node.surface.blank());
        let row = cursor.position().y + i32::from(cursor.position().x > 0) - node.surface.view().y;
        let style = cursor.style.or(blank.foreground.on(blank.background));
        let start = cx.canvas.print_text((0, row), &self.prefix.clone().with_style(style)).x;

        let (before, after) = self.editor.text().split_at(self.editor.caret());
        let reach = BYTES_A_COLUMN * width as usize;
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(reach))..];
        let mut line = cx.canvas.region((start, row, width - start, 1));
        let caret = text::width(before).min(line.width() - 1);
        line.print((caret - text::width(before), 0), before, style);
        line.print((caret, 0), format!("{} ", &after[..after.floor_char_boundary(reach)]), style);

        let rested = cx.time.seconds() - self.moved.unwrap_or_default();
        if cx.stage.focused() == Some(id)
            && cursor.blink.is_none_or(|blink| (rested / f64::from(blink) + 1e-4) % 2.0 < 1.0)
        {
            match cursor.glyph {
                Some(glyph) => line.put((caret, 0), glyph, style),
                None => {
                    line.fill((caret, 0, 1, 1), runegrid_core::Keep, Style::new().with(Attributes::REVERSE))
                }
            }
        }
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let pressed = mouse.gesture == Gesture::Press(MouseButton::Left);
        if pressed {
            cx.stage.focus(node);
        }
        pressed
    }
}
