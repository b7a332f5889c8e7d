//! Steps that change a node. Each does nothing once its node is gone.

use runegrid_core::{Color, Curve, Ease, LineStyle, Mix, Point, Style, Text};

use super::Script;
use crate::context::stage::{Node, NodeId};

/// Keeps a letter that is due exactly in this tick from being rounded into the next.
const LETTER_SLACK: f32 = 0.001;

impl Script {
    /// Adds a step that tweens one of a node's fields to `to`, from the value that the field has when the step begins.
    fn tween_field<T: Mix + 'static>(
        self,
        node: NodeId,
        field: fn(&mut Node) -> &mut T,
        to: T,
        seconds: f32,
        ease: Ease,
    ) -> Self {
        let mut from = to;
        self.timed(seconds, move |cx, tick| {
            let Some(node) = cx.stage.get_mut(node) else { return };
            let value = field(node);
            if tick.is_first {
                from = *value;
            }
            *value = from.mix(to, ease.at(tick.progress));
        })
    }

    fn fade_to(self, node: NodeId, opacity: f32, seconds: f32) -> Self {
        self.tween_field(node, |node| &mut node.opacity, opacity, seconds, Ease::Linear)
    }

    fn change_node(self, node: NodeId, change: impl Fn(&mut Node) + 'static) -> Self {
        self.call(move |cx| {
            if let Some(node) = cx.stage.get_mut(node) {
                change(node);
            }
        })
    }

    /// Adds a step that moves a node to the position `to`.
    pub fn move_to(self, node: NodeId, to: impl Into<Point>, seconds: f32, ease: Ease) -> Self {
        self.tween_field(node, |node| &mut node.position, to.into(), seconds, ease)
    }

    /// Adds a step that changes a node's tint to `to`.
    pub fn tint_to(self, node: NodeId, to: Color, seconds: f32) -> Self {
        self.tween_field(node, |node| &mut node.tint, to, seconds, Ease::Linear)
    }

    /// Adds steps that make a node visible, and fade it in from nothing.
    pub fn fade_in(self, node: NodeId, seconds: f32) -> Self {
        let show_transparent = |node: &mut Node| {
            node.visible = true;
            node.opacity = 0.0;
        };
        self.change_node(node, show_transparent).fade_to(node, 1.0, seconds)
    }

    /// Adds steps that fade a node out, and then hide it. Its opacity is 1 again afterwards.
    pub fn fade_out(self, node: NodeId, seconds: f32) -> Self {
        let hide = |node: &mut Node| {
            node.visible = false;
            node.opacity = 1.0;
        };
        self.fade_to(node, 0.0, seconds).change_node(node, hide)
    }

    /// Adds a step that fades one node out while another fades in.
    pub fn cross_fade(self, from: NodeId, to: NodeId, seconds: f32) -> Self {
        self.together([Self::new().fade_out(from, seconds), Self::new().fade_in(to, seconds)])
    }

    /// Adds a step that removes a node from the stage.
    pub fn remove(self, node: NodeId) -> Self {
        self.call(move |cx| {
            cx.stage.remove(node);
        })
    }

    /// Adds a step that writes `text` through a node's cursor, `per_second` letters a second.
    #[doc(alias = "typewriter")]
    pub fn typewrite(self, node: NodeId, text: impl Into<Text>, per_second: f32) -> Self {
        let text = text.into();
        let count = text.letters().len();
        let mut written = 0;
        self.timed(count as f32 / per_second, move |cx, tick| {
            let Some(node) = cx.stage.get_mut(node) else { return };
            if tick.is_first {
                written = 0;
            }
            let due = if tick.progress < 1.0 {
                (tick.progress * count as f32 + LETTER_SLACK) as usize
            } else {
                count
            };
            for letter in &text.letters()[written..due] {
                node.writer().write_letter(letter);
            }
            written = due;
        })
    }

    /// Adds a step that clears a node, and grows a box from its middle out to its edges.
    pub fn grow_box(self, node: NodeId, lines: LineStyle, style: impl Into<Style>, seconds: f32) -> Self {
        let style = style.into();
        self.tween(seconds, Ease::Out(Curve::Quad), move |cx, amount| {
            let Some(node) = cx.stage.get_mut(node) else { return };
            let whole = node.surface.area();
            let area = whole.centered((2, 2)).mix(whole, amount);
            node.surface.clear();
            node.surface.fill(area, ' ', style);
            node.surface.border(area, lines, style);
        })
    }
}
