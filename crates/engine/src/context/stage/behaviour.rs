//! Code that belongs to a node.

use std::any::Any;

use runegrid_core::Event;

use super::gesture::Mouse;
use super::{NodeId, Stage, next_serial};
use crate::context::{Context, DrawContext};

/// Code on a [`Node`](crate::Node), which gets that node's ticks, keys and mouse gestures, and can paint on it.
///
/// Every hook is optional, and each is passed the id of its node. Add a behaviour with [`Node::with`](crate::Node::with) or
/// [`Node::attach`](crate::Node::attach). The module [`behaviours`](crate::behaviours) has stock behaviours, and functions that
/// make a behaviour from a closure.
///
/// - A hook may change anything, and may remove its own node.
/// - A `key` or `mouse` hook that returns `true` *takes* (consumes) the event, which then reaches no other node, and not
///   `cx.input`.
/// - In a scene that [waits](Context::wait), a behaviour that animates must call `cx.wake_in(0)` in each `update`.
/// - Behaviours are not in a save. Attach them again after a restore.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Counter {
///     clicks: u32,
/// }
///
/// impl Behaviour for Counter {
///     fn mouse(&mut self, _node: NodeId, mouse: Mouse, _cx: &mut Context) -> bool {
///         let is_click = mouse.gesture == Gesture::Click(MouseButton::Left);
///         if is_click {
///             self.clicks += 1;
///         }
///         is_click
///     }
///
///     fn draw_over(&self, _node: NodeId, cx: &mut DrawContext) {
///         cx.canvas.print((0, 0), format!("Clicks: {}", self.clicks), Color::WHITE);
///     }
/// }
///
/// let mut game = Harness::with_size(Context::wait, (12, 1));
/// game.context().stage.add(Node::new((12, 1)).with(Counter { clicks: 0 }));
/// game.click((3, 0)).click((5, 0));
/// assert_eq!(game.rows(), ["Clicks: 2"]);
/// ```
#[doc(alias = "Behavior", alias = "Component")]
#[expect(unused_variables, reason = "the names are for the docs")]
pub trait Behaviour: Any {
    /// Runs once a tick, after the scene's `update`, parents first.
    fn update(&mut self, node: NodeId, cx: &mut Context) {}

    /// Handles a key, a typed character or a paste while the node has the focus, and returns whether it took that event,
    /// which then goes no further. [`Event::Focus`] comes here too, when the node gains or loses the focus.
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        false
    }

    /// Handles what the mouse does over the node or its children, and returns whether it took that gesture.
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        false
    }

    /// Paints beneath the node's cells, once a shown frame, on a canvas as large as its view.
    fn draw_under(&self, node: NodeId, cx: &mut DrawContext) {}

    /// Paints above the node's cells, entities and cursor, and beneath its tint and children.
    fn draw_over(&self, node: NodeId, cx: &mut DrawContext) {}
}

/// A behaviour's place on a node.
pub(super) struct Slot {
    /// Serials increase along a node's slots. Unlike an index, a serial still finds its slot after a hook has added or removed
    /// others.
    serial: u64,
    /// `None` while one of the behaviour's hooks runs.
    pub(super) behaviour: Option<Box<dyn Behaviour>>,
}

impl Slot {
    pub(super) fn new(behaviour: impl Behaviour) -> Self {
        Self { serial: next_serial(), behaviour: Some(Box::new(behaviour)) }
    }
}

impl Stage {
    fn find_slot(&mut self, id: NodeId, is_wanted: impl Fn(&Slot) -> bool) -> Option<&mut Slot> {
        self.get_mut(id)?.behaviours.iter_mut().find(|slot| is_wanted(slot))
    }
}

/// Runs `hook` on each behaviour of a node until one returns `true`, and returns whether one did.
///
/// Each behaviour is taken out of its slot while it runs, so it may change anything, its own node included.
pub(super) fn offer(
    id: NodeId,
    cx: &mut Context,
    mut hook: impl FnMut(&mut dyn Behaviour, &mut Context) -> bool,
) -> bool {
    let Some(last) = cx.stage.get(id).and_then(|node| node.behaviours.last()) else { return false };
    // Behaviours that a hook attaches wait for the next call.
    let newest = last.serial;

    let mut current = 0;
    while let Some(slot) = cx.stage.find_slot(id, |slot| slot.serial > current && slot.serial <= newest) {
        current = slot.serial;
        let Some(mut behaviour) = slot.behaviour.take() else { continue };
        let is_taken = hook(&mut *behaviour, cx);
        if let Some(slot) = cx.stage.find_slot(id, |slot| slot.serial == current) {
            slot.behaviour = Some(behaviour);
        }
        if is_taken {
            return true;
        }
    }
    false
}

/// Runs `hook` on every behaviour of a node.
pub(super) fn notify(id: NodeId, cx: &mut Context, mut hook: impl FnMut(&mut dyn Behaviour, &mut Context)) {
    offer(id, cx, |behaviour, cx| {
        hook(behaviour, cx);
        false
    });
}
