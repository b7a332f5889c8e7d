//! Stock [`Behaviour`](crate::Behaviour)s, and behaviours made of closures.
//!
//! ```
//! use runegrid::prelude::*;
//!
//! let pick_up = behaviours::on_click(|coin, cx| {
//!     cx.stage.remove(coin);
//! });
//! let coin = Node::from(Surface::from_text("$")).with(behaviours::Drag).with(pick_up);
//!
//! let mut game = Harness::with_size(Context::wait, (10, 1));
//! game.context().stage.add(coin);
//! assert_eq!(game.drag((0, 0), (4, 0)).rows(), ["    $"]);
//! assert_eq!(game.click((4, 0)).rows(), [""]);
//! ```

mod closures;
mod keys;
mod motion;
mod prompt;
mod typing;

pub use closures::{on_click, on_draw_over, on_draw_under, on_key, on_mouse, on_update};
pub use motion::{ArrowMove, Drag, Follow, Pan, SmoothMove, Target};
pub use prompt::Prompt;
pub use typing::Typing;
