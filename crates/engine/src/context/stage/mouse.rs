//! Finding the node under the mouse, and making gestures of its events.

use runegrid_core::{Modifiers, MouseAction, MouseButton, MouseEvent, Point, Rect};

use super::behaviour::offer;
use super::{NodeId, Placed, Stage};
use crate::context::Context;

/// A second click on the same cell within this time makes a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;

/// What the mouse did, as a node sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// It came over the node or one of its children.
    Enter,
    /// It is over them no longer.
    Leave,
    /// It moved, with no button down.
    Move,
    /// A button went down.
    Press(MouseButton),
    /// It moved after a press on the node, even if it has left that since.
    Drag {
        /// The button that is down.
        button: MouseButton,
        /// How far it moved since the last drag or the press.
        by: Point,
    },
    /// A button came up.
    Release(MouseButton),
    /// A button went down and came up on the node, and no drag was taken between. It follows the release.
    Click(MouseButton),
    /// A click was the second in quick succession. It follows that click.
    DoubleClick(MouseButton),
    /// The wheel turned by these notches. Down and right are positive.
    Wheel(Point),
}

/// A gesture, and where it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mouse {
    /// What the mouse did.
    pub gesture: Gesture,
    /// The cell of the node's surface, however that is scrolled. In a drag it may be off the surface.
    pub at: Point,
    /// The cell of the screen.
    pub screen: Point,
    /// The pixel of the screen, in a window.
    pub pixel: Option<Point>,
    /// The keys that were held.
    pub modifiers: Modifiers,
}

#[derive(Debug, Default)]
pub(super) struct Pointer {
    /// The nodes that it is over, front first.
    over: Vec<NodeId>,
    spare: Vec<NodeId>,
    captor: Option<NodeId>,
    grab: Option<Grab>,
    last_click: Option<(MouseButton, Point, f64)>,
    position: Point,
    pixel: Option<Point>,
    /// Whether a scene in front has the mouse.
    hidden: bool,
}

#[derive(Debug)]
struct Grab {
    button: MouseButton,
    /// Those that were offered the press.
    nodes: Vec<NodeId>,
    dragged: bool,
}

impl Stage {
    /// The front node under the mouse.
    pub fn hovered(&self) -> Option<NodeId> {
        self.pointer.over.first().copied().filter(|&id| id != self.root && self.get(id).is_some())
    }

    /// The front node that shows at a cell of the screen.
    pub fn node_at(&self, at: impl Into<Point>) -> Option<NodeId> {
        let (at, mut list) = (at.into(), Vec::new());
        self.place(|node| node.visible, &mut list);
        list.iter().rev().find(|placed| self.is_over(placed, at, None)).map(|placed| placed.id)
    }

    /// Gives a node all that the mouse does, wherever it is; or, with `None`, ends that.
    pub fn capture_mouse(&mut self, id: Option<NodeId>) {
        self.pointer.captor = id;
    }

    fn is_over(&self, placed: &Placed, at: Point, pixel: Option<Point>) -> bool {
        Rect::from(placed.area.size()).contains(placed.cell_under(at, pixel, self.screen_cell))
    }

    /// The nodes that are offered what the mouse does at `at`, front first.
    fn under(&mut self, at: Point, found: &mut Vec<NodeId>) {
        if let Some(captor) = self.pointer.captor.filter(|&id| self.get(id).is_some()) {
            return found.push(captor);
        }
        let list = self.list(|node| node.visible);
        let stops = |index: &usize| {
            let (placed, node) = (list[*index], &self[list[*index].id]);
            let hit = self.is_over(&placed, at, self.pointer.pixel);
            found.extend((hit && placed.enabled && !node.blocks_mouse).then_some(placed.id));
            (hit && node.blocks_mouse) || node.shade.is_some()
        };
        let stop = (0..list.len()).rev().find(stops).or((!list.is_empty()).then_some(0));
        let missed = stop.filter(|&index| index > 0 && !self.is_over(&list[index], at, self.pointer.pixel));
        // A shade lies over a node's ancestors too.
        let above = |&index: &usize| list[index].parent.filter(|_| self[list[index].id].shade.is_none());
        for index in std::iter::successors(stop, above) {
            let node = &self[list[index].id];
            let cares = Some(index) == stop
                || !node.behaviours.is_empty()
                || node.focus_on_click
                || node.raise_on_click;
            if cares && list[index].enabled && Some(index) != missed && !found.contains(&list[index].id) {
                found.push(list[index].id);
            }
        }
        self.spare = list;
    }
}

/// Offers `gesture` to each of `nodes` in turn, and gives the one that took it.
fn tell(nodes: &[NodeId], gesture: Gesture, modifiers: Modifiers, cx: &mut Context) -> Option<NodeId> {
    let (screen, pixel) = (cx.stage.pointer.position, cx.stage.pointer.pixel);
    nodes.iter().copied().find(|&id| {
        let listens = cx.stage.get(id).is_some_and(|node| !node.behaviours.is_empty());
        let Some(placed) = listens.then(|| cx.stage.locate(id)).flatten() else { return false };
        let mouse = Mouse {
            gesture,
            at: placed.cell_under(screen, pixel, cx.stage.screen_cell) + placed.view.corner(),
            screen,
            pixel,
            modifiers,
        };
        offer(id, cx, |behaviour, cx| behaviour.mouse(id, mouse, cx))
    })
}

/// Tells nodes that the mouse has entered or left them, which also happens when they move and it does not.
pub(super) fn track(cx: &mut Context) {
    if cx.input.muted {
        cx.stage.pointer.grab = None;
    }
    hover(cx.input.mouse(), cx);
}

fn hover(at: Option<Point>, cx: &mut Context) {
    let pointer = &mut cx.stage.pointer;
    let (old, mut new) = (std::mem::take(&mut pointer.over), std::mem::take(&mut pointer.spare));
    new.clear();
    if let Some(at) = at.filter(|_| !pointer.hidden) {
        pointer.position = at;
        cx.stage.under(at, &mut new);
    }
    for (gesture, nodes, others) in [(Gesture::Leave, &old, &new), (Gesture::Enter, &new, &old)] {
        for &id in nodes.iter().filter(|id| !others.contains(id)) {
            tell(&[id], gesture, Modifiers::empty(), cx);
        }
    }
    (cx.stage.pointer.over, cx.stage.pointer.spare) = (new, old);
}

/// Says whether the stage took `event`. One that is `taken` already only ends what the stage had under way.
pub(super) fn route(event: MouseEvent, taken: bool, cx: &mut Context) -> bool {
    let (by, modifiers) = (event.position - cx.stage.pointer.position, event.modifiers);
    (cx.stage.pointer.position, cx.stage.pointer.hidden) = (event.position, taken);
    cx.stage.pointer.pixel = event.pixel;
    hover(Some(event.position), cx);
    let over = cx.stage.pointer.over.clone();
    let (taker, grab) = match (event.action, cx.stage.pointer.grab.take()) {
        (MouseAction::Scroll(notches), grab) => (tell(&over, Gesture::Wheel(notches), modifiers, cx), grab),
        (MouseAction::Move, None) => (tell(&over, Gesture::Move, modifiers, cx), None),
        (MouseAction::Move, Some(grab)) if by == Point::ZERO => (None, Some(grab)),
        (MouseAction::Move, Some(grab)) => {
            let taker = tell(&grab.nodes, Gesture::Drag { button: grab.button, by }, modifiers, cx);
            (taker, Some(Grab { dragged: grab.dragged || taker.is_some(), ..grab }))
        }
        (MouseAction::Press(button), grab) => {
            focus_and_raise(&over, &mut cx.stage);
            let taker = tell(&over, Gesture::Press(button), modifiers, cx);
            // The children in front of the one that took it may still want the click.
            let nodes = over.split_inclusive(|&id| Some(id) == taker).next().unwrap_or_default().to_vec();
            (
                taker,
                grab.filter(|grab| grab.button != button).or(Some(Grab { button, nodes, dragged: false })),
            )
        }
        (MouseAction::Release(button), Some(mut grab)) if grab.button == button => {
            let taker = tell(&grab.nodes, Gesture::Release(button), modifiers, cx);
            grab.nodes.retain(|id| over.contains(id));
            (if grab.dragged { taker } else { click(&grab.nodes, button, modifiers, cx).or(taker) }, None)
        }
        (MouseAction::Release(button), grab) => (tell(&over, Gesture::Release(button), modifiers, cx), grab),
        (_, grab) => (None, grab),
    };
    cx.stage.pointer.grab = grab;
    taker.is_some()
}

fn click(nodes: &[NodeId], button: MouseButton, modifiers: Modifiers, cx: &mut Context) -> Option<NodeId> {
    let (at, now) = (cx.stage.pointer.position, cx.time.seconds());
    let taker = tell(nodes, Gesture::Click(button), modifiers, cx);
    match cx.stage.pointer.last_click.take() {
        Some((last, place, time)) if (last, place) == (button, at) && now - time <= DOUBLE_CLICK_SECONDS => {
            tell(nodes, Gesture::DoubleClick(button), modifiers, cx).or(taker)
        }
        _ => {
            cx.stage.pointer.last_click = Some((button, at, now));
            taker
        }
    }
}

fn focus_and_raise(nodes: &[NodeId], stage: &mut Stage) {
    if let Some(&id) = nodes.iter().find(|&&id| stage.get(id).is_some_and(|node| node.focus_on_click)) {
        stage.focus(id);
    }
    for &id in nodes {
        if stage.get(id).is_some_and(|node| node.raise_on_click) {
            stage.raise(id);
        }
    }
}
