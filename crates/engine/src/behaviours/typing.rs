//! Behaviours that let the player type on a node.

use runegrid_core::text::Editor;
use runegrid_core::{Erase, Event, Key, KeyEvent, KeyState, MouseButton, Point, Text};

use super::motion::arrow;
use crate::context::Context;
use crate::stage::{Behaviour, Gesture, Mouse, Node, NodeId};

/// A prompt remembers this many lines.
const MOST_HISTORY: usize = 1000;

/// Lets the player type anywhere on the node, as on a typewriter. The arrows and a click place the cursor.
#[derive(Clone, Copy, Debug)]
pub struct Typing;

impl Behaviour for Typing {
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
    /// The row that the line starts on and the cursor's place, as they were left.
    shown: Option<(i32, Point)>,
}

impl Prompt {
    /// Shows `prefix`, and gives each line that is entered to `on_line`, which may write a reply on the node.
    pub fn new(prefix: impl Into<Text>, on_line: impl FnMut(NodeId, &str, &mut Context) + 'static) -> Self {
        let (prefix, on_line) = (prefix.into(), Box::new(on_line));
        Self { prefix, history: Vec::new(), on_line, editor: Editor::default(), browsing: None, shown: None }
    }

    fn browse(&mut self, back: bool) {
        let (index, draft) =
            self.browsing.take().unwrap_or((self.history.len(), self.editor.text().to_owned()));
        let index = if back { index.saturating_sub(1) } else { index + 1 };
        self.editor.set_text(self.history.get(index).unwrap_or(&draft));
        self.browsing = (index < self.history.len()).then_some((index, draft));
    }

    /// Writes the prefix and the line anew, and leaves the cursor at the caret.
    fn show(&mut self, node: &mut Node) {
        let place = node.cursor.position();
        let row = match self.shown {
            Some((row, left_at)) if left_at == place => row,
            // The game has written since, and that stays.
            _ if place.x == 0 => place.y,
            _ => {
                writeln!(node);
                node.cursor.position().y
            }
        };
        node.cursor.move_to((0, row.max(0)));
        node.writer().erase(Erase::Rest);

        // Of a line too long for the node, only what can show around the caret is written.
        let (width, room) = (node.surface.width(), node.surface.size().area() as usize);
        let (before, after) = self.editor.text().split_at(self.editor.caret());
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(4 * room))..];
        let (word_wrap, scrolled) =
            (std::mem::replace(&mut node.cursor.word_wrap, false), node.cursor.scrolled());
        // The space makes room for the caret after a full row.
        node.writer().write_text(&self.prefix).write(before).write(" ").backspace();
        let (caret, scrolled_at_caret) = (node.cursor.position(), node.cursor.scrolled());
        for letter in Text::from(&after[..after.floor_char_boundary(4 * room)]).letters() {
            let at_top = node.cursor.scrolled() - scrolled_at_caret >= caret.y as u64;
            let place = node.cursor.position();
            if at_top && place.y == node.surface.height() - 1 && place.x + letter.glyph.width() > width {
                break;
            }
            node.writer().write_letter(letter);
        }
        node.cursor.word_wrap = word_wrap;
        node.cursor.move_to(caret - (0, (node.cursor.scrolled() - scrolled_at_caret) as i32));
        self.shown = Some((row.max(0) - (node.cursor.scrolled() - scrolled) as i32, node.cursor.position()));
    }

    fn enter(&mut self, node: NodeId, cx: &mut Context) {
        let line = self.editor.text().to_owned();
        self.editor.set_text(&line);
        self.show(&mut cx.stage[node]);
        writeln!(cx.stage[node]);
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.drain(..self.history.len().saturating_sub(MOST_HISTORY - 1));
            self.history.push(line.clone());
        }
        (self.editor, self.browsing, self.shown) = (Editor::default(), None, None);
        (self.on_line)(node, &line, cx);
    }
}

impl Behaviour for Prompt {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        if self.shown.is_none() && cx.stage.focused().is_none() {
            cx.stage.focus(node);
        }
        if self.shown.is_none_or(|(_, left_at)| left_at != cx.stage[node].cursor.position()) {
            self.show(&mut cx.stage[node]);
        }
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        match (event, pressed(event)) {
            (Event::Focus(focused), _) => cx.stage[node].cursor.visible = *focused,
            (_, Some(Key::Enter)) => self.enter(node, cx),
            (_, Some(key @ (Key::Up | Key::Down))) => self.browse(key == Key::Up),
            _ if self.editor.handle(event) => {}
            _ => return false,
        }
        if let Some(node) = cx.stage.get_mut(node) {
            self.show(node);
        }
        true
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let pressed = mouse.gesture == Gesture::Press(MouseButton::Left);
        if pressed {
            cx.stage.focus(node);
        }
        pressed
    }
}
