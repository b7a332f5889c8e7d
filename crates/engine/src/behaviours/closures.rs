//! Behaviours made of closures.

use runegrid_core::{Event, MouseButton};

use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId};
use crate::context::{Context, DrawContext};

/// A behaviour that has only an [`update`](Behaviour::update) hook.
pub fn on_update(hook: impl FnMut(NodeId, &mut Context) + 'static) -> impl Behaviour {
    OnUpdate(hook)
}

struct OnUpdate<F>(F);

impl<F: FnMut(NodeId, &mut Context) + 'static> Behaviour for OnUpdate<F> {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        self.0(node, cx);
    }
}

/// A behaviour that has only a [`key`](Behaviour::key) hook.
pub fn on_key(hook: impl FnMut(NodeId, &Event, &mut Context) -> bool + 'static) -> impl Behaviour {
    OnKey(hook)
}

struct OnKey<F>(F);

impl<F: FnMut(NodeId, &Event, &mut Context) -> bool + 'static> Behaviour for OnKey<F> {
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        self.0(node, event, cx)
    }
}

/// A behaviour that has only a [`mouse`](Behaviour::mouse) hook.
pub fn on_mouse(hook: impl FnMut(NodeId, Mouse, &mut Context) -> bool + 'static) -> impl Behaviour {
    OnMouse(hook)
}

struct OnMouse<F>(F);

impl<F: FnMut(NodeId, Mouse, &mut Context) -> bool + 'static> Behaviour for OnMouse<F> {
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        self.0(node, mouse, cx)
    }
}

/// A behaviour that has only a [`draw_under`](Behaviour::draw_under) hook.
pub fn on_draw_under(hook: impl Fn(NodeId, &mut DrawContext) + 'static) -> impl Behaviour {
    OnDrawUnder(hook)
}

struct OnDrawUnder<F>(F);

impl<F: Fn(NodeId, &mut DrawContext) + 'static> Behaviour for OnDrawUnder<F> {
    fn draw_under(&self, node: NodeId, cx: &mut DrawContext) {
        self.0(node, cx);
    }
}

/// A behaviour that has only a [`draw_over`](Behaviour::draw_over) hook.
pub fn on_draw_over(hook: impl Fn(NodeId, &mut DrawContext) + 'static) -> impl Behaviour {
    OnDrawOver(hook)
}

struct OnDrawOver<F>(F);

impl<F: Fn(NodeId, &mut DrawContext) + 'static> Behaviour for OnDrawOver<F> {
    fn draw_over(&self, node: NodeId, cx: &mut DrawContext) {
        self.0(node, cx);
    }
}

/// A behaviour that runs `hook` at each click of the left button, and takes that button's presses.
pub fn on_click(mut hook: impl FnMut(NodeId, &mut Context) + 'static) -> impl Behaviour {
    on_mouse(move |node, mouse, cx| match mouse.gesture {
        Gesture::Click(MouseButton::Left) => {
            hook(node, cx);
            true
        }
        Gesture::Press(MouseButton::Left) => true,
        _ => false,
    })
}
