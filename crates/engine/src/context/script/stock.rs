//! Steps that change a node. Each does nothing once its node is gone.

use runegrid_core::{Color, Ease, LineStyle, Mix, Point, Rect, Style, Text};

use super::Script;
use crate::context::stage::{Node, NodeId};

impl Script {
    /// Takes one of a node's fields from what it is then to `to`.
    fn shift<T: Mix + 'static>(
        self,
        node: NodeId,
        field: fn(&mut Node) -> &mut T,
        to: T,
        seconds: f32,
        ease: Ease,
    ) -> Self {
        let mut from = to;
        self.timed(seconds, move |cx, progress, is_first| {
            let Some(value) = cx.stage.get_mut(node).map(field) else { return };
            from = if is_first { *value } else { from };
            *value = from.mix(to, ease.at(progress));
        })
    }

    fn on_node(self, node: NodeId, change: impl Fn(&mut Node) + 'static) -> Self {
        self.call(move |cx| cx.stage.get_mut(node).into_iter().for_each(&change))
    }

    /// Moves a node to `to`.
    pub fn move_to(self, node: NodeId, to: impl Into<Point>, seconds: f32, ease: Ease) -> Self {
        self.shift(node, |node| &mut node.position, to.into(), seconds, ease)
    }

    /// Changes a node's tint to `to`.
    pub fn tint_to(self, node: NodeId, to: Color, seconds: f32) -> Self {
        self.shift(node, |node| &mut node.tint, to, seconds, Ease::Linear)
    }

    /// Shows a node, and fades it in from nothing.
    pub fn fade_in(self, node: NodeId, seconds: f32) -> Self {
        let unseen = self.on_node(node, |node| (node.visible, node.opacity) = (true, 0.0));
        unseen.shift(node, |node| &mut node.opacity, 1.0, seconds, Ease::Linear)
    }

    /// Fades a node out, and hides it.
    pub fn fade_out(self, node: NodeId, seconds: f32) -> Self {
        let faded = self.shift(node, |node| &mut node.opacity, 0.0, seconds, Ease::Linear);
        faded.on_node(node, |node| (node.visible, node.opacity) = (false, 1.0))
    }

    /// Fades one node out while another fades in.
    pub fn cross_fade(self, from: NodeId, to: NodeId, seconds: f32) -> Self {
        self.together([Self::new().fade_out(from, seconds), Self::new().fade_in(to, seconds)])
    }

    /// Removes a node from the stage.
    pub fn remove(self, node: NodeId) -> Self {
        self.call(move |cx| _ = cx.stage.remove(node))
    }

    /// Writes `text` through a node's cursor, `per_second` letters a second.
    pub fn typewrite(self, node: NodeId, text: impl Into<Text>, per_second: f32) -> Self {
        let (text, mut written) = (text.into(), 0);
        let count = text.letters().len();
        self.timed(count as f32 / per_second, move |cx, progress, is_first| {
            let Some(node) = cx.stage.get_mut(node) else { return };
            let due = if progress < 1.0 { (progress * count as f32 + 0.001) as usize } else { count };
            let letters = &text.letters()[if is_first { 0 } else { written }..due];
            letters.iter().for_each(|letter| node.writer().write_letter(letter));
            written = due;
        })
    }

    /// Clears a node, and grows a box from its middle out to its edges.
    pub fn grow_box(self, node: NodeId, lines: LineStyle, style: impl Into<Style>, seconds: f32) -> Self {
        let style = style.into();
        self.tween(seconds, Ease::Out(runegrid_core::Curve::Quad), move |cx, amount| {
            let Some(Node { surface, .. }) = cx.stage.get_mut(node) else { return };
            let area: Rect = surface.area().centered((2, 2)).mix(surface.area(), amount);
            surface.clear();
            surface.fill(area, ' ', style);
            surface.border(area, lines, style);
        })
    }
}
