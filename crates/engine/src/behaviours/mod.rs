//! Stock [`Behaviour`]s, and behaviours made of closures.
//!
//! ```
//! # use runegrid_core::*;
//! # use runegrid_engine::{*, behaviours::*};
//! let mut game = Harness::with_size(Context::wait, (10, 1));
//! let coin = Node::from(Surface::from_text("$")).with(Drag).with(on_click(|coin, cx| _ = cx.stage.remove(coin)));
//! game.context().stage.add(coin);
//! assert_eq!(game.drag((0, 0), (4, 0)).rows(), ["    $"]);
//! assert_eq!(game.click((4, 0)).rows(), [""]);
//! ```

mod motion;
mod typing;

use runegrid_core::{Event, MouseButton};

use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId};
use crate::context::{Context, DrawContext};

pub use motion::{ArrowMove, Drag, Follow, Pan, SmoothMove, Target};
pub use typing::{Prompt, Typing};

macro_rules! from_closure {
    ($(#[$doc:meta])* $name:ident($bound:path): fn $hook:ident($($receiver:tt)+)($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {
        $(#[$doc])*
        pub fn $name(hook: impl $bound + 'static) -> impl Behaviour {
            struct Closure<F>(F);

            impl<F: $bound + 'static> Behaviour for Closure<F> {
                fn $hook(self: $($receiver)+, $($argument: $type),*) $(-> $result)? {
                    (self.0)($($argument),*)
                }
            }
            Closure(hook)
        }
    };
}

from_closure! {
    /// A behaviour with just an [`update`](Behaviour::update) hook.
    on_update(FnMut(NodeId, &mut Context)): fn update(&mut Self)(node: NodeId, cx: &mut Context)
}
from_closure! {
    /// A behaviour with just a [`key`](Behaviour::key) hook.
    on_key(FnMut(NodeId, &Event, &mut Context) -> bool):
    fn key(&mut Self)(node: NodeId, event: &Event, cx: &mut Context) -> bool
}
from_closure! {
    /// A behaviour with just a [`mouse`](Behaviour::mouse) hook.
    on_mouse(FnMut(NodeId, Mouse, &mut Context) -> bool):
    fn mouse(&mut Self)(node: NodeId, mouse: Mouse, cx: &mut Context) -> bool
}
from_closure! {
    /// A behaviour with just a [`draw_under`](Behaviour::draw_under) hook.
    on_draw_under(Fn(NodeId, &mut DrawContext)): fn draw_under(&Self)(node: NodeId, cx: &mut DrawContext)
}
from_closure! {
    /// A behaviour with just a [`draw_over`](Behaviour::draw_over) hook.
    on_draw_over(Fn(NodeId, &mut DrawContext)): fn draw_over(&Self)(node: NodeId, cx: &mut DrawContext)
}

/// A behaviour that runs `hook` at each click of the left button, and takes that button's presses.
pub fn on_click(mut hook: impl FnMut(NodeId, &mut Context) + 'static) -> impl Behaviour {
    on_mouse(move |node, mouse, cx| {
        if mouse.gesture == Gesture::Click(MouseButton::Left) {
            hook(node, cx);
        }
        matches!(mouse.gesture, Gesture::Press(MouseButton::Left) | Gesture::Click(MouseButton::Left))
    })
}
