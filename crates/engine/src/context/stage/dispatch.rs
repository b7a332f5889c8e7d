//! How ticks and events reach the behaviours of a stage.

use runegrid_core::{Event, KeyState};
use runegrid_ui::OfferedEvent;

use super::behaviour::{notify, offer};
use super::{NodeId, Stage, mouse};
use crate::context::Context;

/// Calls `update` on the behaviours of each enabled node.
pub(crate) fn update(cx: &mut Context) {
    let layout = cx.stage.take_layout(|node| node.enabled);
    for placed in &layout {
        notify(placed.id, cx, |behaviour, cx| behaviour.update(placed.id, cx));
    }
    cx.stage.spare_layout = layout;
    announce_focus(cx);
}

/// Offers the stage each event that is not yet taken, and marks those that it takes.
pub(crate) fn route(events: &mut [OfferedEvent], cx: &mut Context) {
    for index in 0..events.len() {
        announce_focus(cx);
        let OfferedEvent { event, is_taken: was_taken } = &events[index];
        let is_taken = match event {
            Event::Mouse(event) => mouse::route(*event, *was_taken, cx),
            Event::Key(_) | Event::Text(_) | Event::Paste(_) if !was_taken => offer_key(event, cx),
            _ => false,
        };
        if is_taken {
            for offered in keystroke_at(events, index) {
                offered.is_taken = true;
            }
        }
    }
    mouse::track(cx);
}

/// The event at `index`, with its partner if it has one. A key press and the character that it types are partners, and are
/// taken together so that one keystroke does not act twice.
fn keystroke_at(events: &mut [OfferedEvent], index: usize) -> &mut [OfferedEvent] {
    let starts_keystroke = |first: usize| match events.get(first..first + 2) {
        Some([OfferedEvent { event: Event::Key(key), .. }, OfferedEvent { event: Event::Text(_), .. }]) => {
            key.state != KeyState::Release
        }
        _ => false,
    };
    if starts_keystroke(index) {
        &mut events[index..=index + 1]
    } else if index > 0 && starts_keystroke(index - 1) {
        &mut events[index - 1..=index]
    } else {
        &mut events[index..=index]
    }
}

impl Stage {
    fn gets_keys(&self, id: NodeId) -> bool {
        self.ancestry(id).all(|id| self[id].enabled && self[id].visible)
    }
}

/// Offers `event` to the focused node and then to the root, and returns whether either took it.
fn offer_key(event: &Event, cx: &mut Context) -> bool {
    let root = cx.stage.root;
    let root_gets_keys = cx.stage.gets_keys(root);
    let focused = cx.stage.focused().filter(|&id| id != root && cx.stage.gets_keys(id));
    let mut offer_to = |id| offer(id, cx, |behaviour, cx| behaviour.key(id, event, cx));

    if let Some(focused) = focused
        && offer_to(focused)
    {
        return true;
    }
    root_gets_keys && offer_to(root)
}

/// If the focus has moved, notifies the node that lost it and the node that gained it.
fn announce_focus(cx: &mut Context) {
    let gainer = cx.stage.focused();
    let loser = std::mem::replace(&mut cx.stage.announced_focus, gainer);
    if loser == gainer {
        return;
    }
    if let Some(id) = loser {
        notify_key(id, &Event::Focus(false), cx);
    }
    if let Some(id) = gainer {
        notify_key(id, &Event::Focus(true), cx);
    }
}

/// Passes `event` to every behaviour of a node, even if one of them takes it.
fn notify_key(id: NodeId, event: &Event, cx: &mut Context) {
    notify(id, cx, |behaviour, cx| {
        behaviour.key(id, event, cx);
    });
}
