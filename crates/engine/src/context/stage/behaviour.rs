//! Code that belongs to a node, and how ticks and keys reach it.

use std::any::Any;

use runegrid_core::{Event, KeyState};

use super::{Mouse, NodeId, mouse};
use crate::context::{Context, DrawContext};

/// Something that a node does. Every hook is optional, and each is told which node it is on.
///
/// [`behaviours`](crate::behaviours) has stock ones, and makes one of a closure.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// struct Glow;
///
/// impl Behaviour for Glow {
///     fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
///         match mouse.gesture {
///             Gesture::Enter => cx.stage[node].tint = Color::WHITE.with_alpha(40),
///             Gesture::Leave => cx.stage[node].tint = Color::TRANSPARENT,
///             _ => {}
///         }
///         false
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names are for the docs")]
pub trait Behaviour: Any {
    /// Runs once a tick, after the scene's `update`, parents first.
    fn update(&mut self, node: NodeId, cx: &mut Context) {}

    /// Is offered each key, typed character and paste while the node has the focus, and is told by
    /// [`Event::Focus`] when it gains or loses that. It says whether it took the event, which then goes no further.
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        false
    }

    /// Is offered what the mouse does over the node or its children, and says whether it took that.
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        false
    }

    /// Paints beneath the node's cells, once a shown frame, on a canvas as large as its view.
    fn draw_under(&self, node: NodeId, cx: &mut DrawContext) {}

    /// Paints above its cells, entities and cursor, and beneath its tint and children.
    fn draw_over(&self, node: NodeId, cx: &mut DrawContext) {}
}

/// Runs `hook` on each behaviour of a node until one says yes. Each is lifted out meanwhile, so it may change
/// anything, its own node included.
pub(super) fn offer(
    id: NodeId,
    cx: &mut Context,
    mut hook: impl FnMut(&mut dyn Behaviour, &mut Context) -> bool,
) -> bool {
    // Serials rise along the list. Those that are attached on the way wait for the next round.
    let newest = cx.stage.get(id).and_then(|node| node.behaviours.last()).map_or(0, |(serial, _)| *serial);
    let mut done = 0;
    while let Some((serial, slot)) =
        cx.stage.get_mut(id).and_then(|node| node.behaviours.iter_mut().find(|(serial, _)| *serial > done))
        && *serial <= newest
    {
        done = *serial;
        let Some(mut behaviour) = slot.take() else { continue };
        let taken = hook(&mut *behaviour, cx);
        if let Some((_, slot)) = cx
            .stage
            .get_mut(id)
            .and_then(|node| node.behaviours.iter_mut().find(|(serial, _)| *serial == done))
        {
            *slot = Some(behaviour);
        }
        if taken {
            return true;
        }
    }
    false
}

pub(crate) fn update(cx: &mut Context) {
    let list = cx.stage.list(|node| node.enabled);
    for placed in &list {
        offer(placed.id, cx, |behaviour, cx| {
            behaviour.update(placed.id, cx);
            false
        });
    }
    cx.stage.spare = list;
    tell_focus(cx);
}

/// Offers the stage each event that is not yet taken, and marks those that it takes.
pub(crate) fn route(events: &mut [(Event, bool)], cx: &mut Context) {
    for index in 0..events.len() {
        tell_focus(cx);
        let taken = match &events[index] {
            (Event::Mouse(event), taken) => mouse::route(*event, *taken, cx),
            (event @ (Event::Key(_) | Event::Text(_) | Event::Paste(_)), false) => offer_key(event, cx),
            _ => false,
        };
        if taken {
            events[index].1 = true;
            // A key and the character that it types are one stroke, which must not act twice.
            for first in [index.checked_sub(1), Some(index)].into_iter().flatten() {
                if let Some([(Event::Key(key), one), (Event::Text(_), other)]) =
                    events.get_mut(first..first + 2)
                    && key.state != KeyState::Release
                {
                    (*one, *other) = (true, true);
                }
            }
        }
    }
    mouse::track(cx);
}

fn offer_key(event: &Event, cx: &mut Context) -> bool {
    let (stage, root) = (&cx.stage, cx.stage.root);
    let listens = |id: &NodeId| stage.ancestry(*id).all(|id| stage[id].enabled && stage[id].visible);
    let listeners = [stage.focused().filter(|&id| id != root), Some(root)].map(|id| id.filter(listens));
    listeners.into_iter().flatten().any(|id| offer(id, cx, |behaviour, cx| behaviour.key(id, event, cx)))
}

fn tell_focus(cx: &mut Context) {
    let now = cx.stage.focused();
    let before = std::mem::replace(&mut cx.stage.told_focus, now);
    for (id, gained) in [(before, false), (now, true)].into_iter().filter(|_| before != now) {
        let Some(id) = id else { continue };
        offer(id, cx, |behaviour, cx| {
            behaviour.key(id, &Event::Focus(gained), cx);
            false
        });
    }
}
