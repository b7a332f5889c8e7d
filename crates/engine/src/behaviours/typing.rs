//! Typing anywhere on a node.

use runegrid_core::{Erase, Event, Key, MouseButton};

use super::keys::{arrow_step, pressed_key};
use crate::context::Context;
use crate::context::stage::{Behaviour, Gesture, Mouse, Node, NodeId};

/// A behaviour that lets the player type anywhere on its node, as on a typewriter. The arrows and a click place the cursor.
/// The node needs the focus, which a click gives it.
#[derive(Clone, Copy, Debug)]
pub struct Typing;

/// Lets a window's input method work while the node has the focus.
pub(super) fn accept_text(node: NodeId, cx: &mut Context) {
    if cx.stage.focused() == Some(node)
        && let Some(area) = cx.stage.screen_area(node)
    {
        cx.accept_text(area.corner() + cx.stage[node].cursor.position());
    }
}

/// Handles an arrow key, Enter, Backspace or Delete, and returns whether `event` was one of those.
fn edit(node: &mut Node, event: &Event) -> bool {
    let mut writer = node.writer();
    if let Some(step) = arrow_step(event) {
        writer.step(step);
        return true;
    }
    match pressed_key(event) {
        Some(Key::Enter) => writer.write("\n"),
        Some(Key::Backspace) => writer.backspace(),
        Some(Key::Delete) => writer.erase(Erase::Cells(1)),
        _ => return false,
    };
    true
}

impl Behaviour for Typing {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        accept_text(node, cx);
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        let node = &mut cx.stage[node];
        match event {
            Event::Focus(has_focus) => node.cursor.visible = *has_focus,
            Event::Text(character) => write!(node, "{character}"),
            Event::Paste(text) => write!(node, "{text}"),
            _ => return edit(node, event),
        }
        true
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        if mouse.gesture != Gesture::Press(MouseButton::Left) {
            return false;
        }
        cx.stage[node].cursor.move_to(mouse.at);
        cx.stage.focus(node);
        true
    }
}
