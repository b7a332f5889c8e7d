//! Finding the nodes under the mouse, and making gestures of its events.

use std::mem::take;

use runegrid_core::{Modifiers, MouseAction, MouseButton, MouseEvent, Point};

use super::behaviour::offer;
use super::gesture::{Gesture, Mouse};
use super::layout::Placed;
use super::{NodeId, Stage};
use crate::context::Context;

/// A second click on the same cell within this time makes a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;

/// What a stage remembers of the mouse.
#[derive(Debug, Default)]
pub(super) struct MouseState {
    /// The nodes that the mouse is over, front first.
    hovered: Vec<NodeId>,
    /// A spare allocation for the next `hovered`, so that a tick allocates nothing.
    spare: Vec<NodeId>,
    captured_by: Option<NodeId>,
    grab: Option<Grab>,
    last_click: Option<Click>,
    position: Point,
    pixel: Option<Point>,
    /// Whether a GUI or a scene in front has the mouse.
    is_covered: bool,
}

/// A button that is down. Its drags and its release go to the nodes that it was pressed on.
#[derive(Debug)]
struct Grab {
    button: MouseButton,
    /// The nodes that were offered the press.
    nodes: Vec<NodeId>,
    /// Whether a node has taken a drag, after which the release does not count as a click.
    has_dragged: bool,
}

#[derive(Clone, Copy, Debug)]
struct Click {
    button: MouseButton,
    position: Point,
    seconds: f64,
}

impl Click {
    fn doubles(self, earlier: Self) -> bool {
        self.button == earlier.button
            && self.position == earlier.position
            && self.seconds - earlier.seconds <= DOUBLE_CLICK_SECONDS
    }
}

impl Stage {
    /// The front node under the mouse, other than the root.
    pub fn hovered(&self) -> Option<NodeId> {
        let front = *self.mouse.hovered.first()?;
        (front != self.root && self.contains(front)).then_some(front)
    }

    /// The front node that shows at a cell of the screen.
    #[doc(alias = "hit_test")]
    pub fn node_at(&self, at: impl Into<Point>) -> Option<NodeId> {
        let at = at.into();
        let mut layout = Vec::new();
        self.place(|node| node.visible, &mut layout);
        let front = layout.iter().rev().find(|placed| self.is_over(placed, at, None))?;
        Some(front.id)
    }

    /// Sends all mouse events to one node, wherever the mouse is. `None` ends the capture.
    pub fn capture_mouse(&mut self, id: Option<NodeId>) {
        self.mouse.captured_by = id;
    }

    fn is_under_mouse(&self, placed: &Placed) -> bool {
        self.is_over(placed, self.mouse.position, self.mouse.pixel)
    }

    /// Adds to `targets` the nodes that get mouse events at the mouse's current position, front first.
    fn find_mouse_targets(&mut self, targets: &mut Vec<NodeId>) {
        if let Some(id) = self.mouse.captured_by
            && self.contains(id)
        {
            targets.push(id);
            return;
        }
        let layout = self.take_layout(|node| node.visible);
        if !layout.is_empty() {
            let blocker = self.pass_to_blocker(&layout, targets);
            self.bubble_up(&layout, blocker, targets);
        }
        self.spare_layout = layout;
    }

    /// Returns the index of the frontmost node that blocks the mouse, or of the root if none does. The nodes that let the mouse
    /// through on the way are added to `targets`.
    fn pass_to_blocker(&self, layout: &[Placed], targets: &mut Vec<NodeId>) -> usize {
        for (index, placed) in layout.iter().enumerate().rev() {
            let node = &self[placed.id];
            let is_hit = self.is_under_mouse(placed);
            if is_hit && placed.enabled && !node.blocks_mouse {
                targets.push(placed.id);
            }
            if (is_hit && node.blocks_mouse) || node.shade.is_some() {
                return index;
            }
        }
        0
    }

    /// Adds to `targets` the node at the index `blocker`, and those of its ancestors that have behaviours or react to a click.
    fn bubble_up(&self, layout: &[Placed], blocker: usize, targets: &mut Vec<NodeId>) {
        let mut current = Some(blocker);
        while let Some(index) = current {
            let placed = &layout[index];
            let node = &self[placed.id];
            let is_target = if index == blocker {
                // A node with a shade is the blocker even if the mouse is not over it, so check that. The root covers the whole
                // screen.
                placed.id == self.root || self.is_under_mouse(placed)
            } else {
                !node.behaviours.is_empty() || node.focus_on_click || node.raise_on_click
            };
            if is_target && placed.enabled && !targets.contains(&placed.id) {
                targets.push(placed.id);
            }
            // A shade lies over a node's ancestors too.
            current = if node.shade.is_some() { None } else { placed.parent_index };
        }
    }

    /// Does what `focus_on_click` and `raise_on_click` ask of the nodes that have been pressed.
    fn focus_and_raise(&mut self, pressed: &[NodeId]) {
        let wants_focus = |id: NodeId| self.get(id).is_some_and(|node| node.focus_on_click);
        if let Some(&id) = pressed.iter().find(|&&id| wants_focus(id)) {
            self.focus(id);
        }
        for &id in pressed {
            if self.get(id).is_some_and(|node| node.raise_on_click) {
                self.raise(id);
            }
        }
    }
}

/// Offers `gesture` to each of `nodes` in turn, and returns the one that took it.
fn offer_gesture(
    nodes: &[NodeId],
    gesture: Gesture,
    modifiers: Modifiers,
    cx: &mut Context,
) -> Option<NodeId> {
    let screen = cx.stage.mouse.position;
    let pixel = cx.stage.mouse.pixel;
    for &id in nodes {
        if cx.stage.get(id).is_none_or(|node| node.behaviours.is_empty()) {
            continue;
        }
        let Some(placed) = cx.stage.locate(id) else { continue };
        let at = cx.stage.cell_in_view(&placed, screen, pixel) + placed.view.corner();
        let mouse = Mouse { gesture, at, screen, pixel, modifiers };
        if offer(id, cx, |behaviour, cx| behaviour.mouse(id, mouse, cx)) {
            return Some(id);
        }
    }
    None
}

/// Sends `Enter` and `Leave` gestures, which are also due when a node moves under a mouse that is still.
pub(super) fn track(cx: &mut Context) {
    if cx.input.is_muted() {
        cx.stage.mouse.grab = None;
    }
    update_hovered(cx.input.mouse(), cx);
}

/// Finds the nodes under the mouse, and sends `Enter` and `Leave` where that has changed. `position` is `None` if the mouse is
/// off the screen.
fn update_hovered(position: Option<Point>, cx: &mut Context) {
    let before = take(&mut cx.stage.mouse.hovered);
    let mut after = take(&mut cx.stage.mouse.spare);
    after.clear();
    if let Some(position) = position
        && !cx.stage.mouse.is_covered
    {
        cx.stage.mouse.position = position;
        cx.stage.find_mouse_targets(&mut after);
    }

    for &id in before.iter().filter(|id| !after.contains(id)) {
        offer_gesture(&[id], Gesture::Leave, Modifiers::empty(), cx);
    }
    for &id in after.iter().filter(|id| !before.contains(id)) {
        offer_gesture(&[id], Gesture::Enter, Modifiers::empty(), cx);
    }
    cx.stage.mouse.hovered = after;
    cx.stage.mouse.spare = before;
}

/// Offers `event` to the stage, and returns whether a node took it. If the event `was_taken` already, it only continues or ends
/// a hover or drag that is in progress.
pub(super) fn route(event: MouseEvent, was_taken: bool, cx: &mut Context) -> bool {
    let moved_by = event.position - cx.stage.mouse.position;
    cx.stage.mouse.position = event.position;
    cx.stage.mouse.pixel = event.pixel;
    cx.stage.mouse.is_covered = was_taken;
    update_hovered(Some(event.position), cx);

    let hovered = cx.stage.mouse.hovered.clone();
    let grab = cx.stage.mouse.grab.take();
    let mut routing = Routing { hovered, grab, modifiers: event.modifiers };
    let is_taken = match event.action {
        MouseAction::Scroll(notches) => routing.offer_to_hovered(Gesture::Wheel(notches), cx),
        MouseAction::Move => routing.move_by(moved_by, cx),
        MouseAction::Press(button) => routing.press(button, cx),
        MouseAction::Release(button) => routing.release(button, cx),
        _ => false,
    };
    cx.stage.mouse.grab = routing.grab;
    is_taken
}

/// One event on its way to the nodes. This is held apart from the stage, which their behaviours may change meanwhile.
///
/// Each method returns whether a node took the event.
struct Routing {
    hovered: Vec<NodeId>,
    grab: Option<Grab>,
    modifiers: Modifiers,
}

impl Routing {
    fn offer_to_hovered(&self, gesture: Gesture, cx: &mut Context) -> bool {
        offer_gesture(&self.hovered, gesture, self.modifiers, cx).is_some()
    }

    fn move_by(&mut self, by: Point, cx: &mut Context) -> bool {
        let Some(grab) = &mut self.grab else { return self.offer_to_hovered(Gesture::Move, cx) };
        if by == Point::ZERO {
            return false;
        }
        let drag = Gesture::Drag { button: grab.button, by };
        let is_taken = offer_gesture(&grab.nodes, drag, self.modifiers, cx).is_some();
        grab.has_dragged |= is_taken;
        is_taken
    }

    fn press(&mut self, button: MouseButton, cx: &mut Context) -> bool {
        cx.stage.focus_and_raise(&self.hovered);
        let taker = offer_gesture(&self.hovered, Gesture::Press(button), self.modifiers, cx);

        let is_other_button_down = self.grab.as_ref().is_some_and(|grab| grab.button != button);
        if !is_other_button_down {
            // The children in front of the one that took the press may still want the click.
            let nodes = match self.hovered.iter().position(|&id| Some(id) == taker) {
                Some(index) => self.hovered[..=index].to_vec(),
                None => self.hovered.clone(),
            };
            self.grab = Some(Grab { button, nodes, has_dragged: false });
        }
        taker.is_some()
    }

    fn release(&mut self, button: MouseButton, cx: &mut Context) -> bool {
        let release = Gesture::Release(button);
        let Some(mut grab) = self.grab.take_if(|grab| grab.button == button) else {
            return self.offer_to_hovered(release, cx);
        };
        let is_release_taken = offer_gesture(&grab.nodes, release, self.modifiers, cx).is_some();
        if grab.has_dragged {
            return is_release_taken;
        }
        grab.nodes.retain(|id| self.hovered.contains(id));
        let is_click_taken = self.click(&grab.nodes, button, cx);
        is_release_taken || is_click_taken
    }

    fn click(&self, nodes: &[NodeId], button: MouseButton, cx: &mut Context) -> bool {
        let click = Click { button, position: cx.stage.mouse.position, seconds: cx.time.seconds() };
        let mut is_taken = offer_gesture(nodes, Gesture::Click(button), self.modifiers, cx).is_some();

        let earlier = cx.stage.mouse.last_click.take();
        if earlier.is_some_and(|earlier| click.doubles(earlier)) {
            is_taken |= offer_gesture(nodes, Gesture::DoubleClick(button), self.modifiers, cx).is_some();
        } else {
            cx.stage.mouse.last_click = Some(click);
        }
        is_taken
    }
}
