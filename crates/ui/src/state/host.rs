//! What passes between a GUI and the engine that runs it.

use std::ops::Range;
use std::rc::Rc;

use runegrid_core::{ColorDepth, MouseEvent, Point, Rect, Size};

use super::Ui;
use crate::theme::Theme;

/// The [key](Site::key) of the screen.
pub(super) const SCREEN: u64 = 0;

/// Somewhere that a GUI is drawn: the screen, or a node of the stage. `cx.stage.site(node)` gives one for [`Ui::on`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    /// The number by which the engine knows the site. The screen's is 0.
    pub key: u64,
    /// The site's corner on the screen, and its size in its own cells.
    pub area: Rect,
}

/// The conditions in which a GUI is laid out and drawn.
#[derive(Clone, Debug)]
pub struct Environment {
    /// The size of the screen.
    pub size: Size,
    /// The game's theme.
    pub theme: Theme,
    /// How many colours the host shows.
    pub colors: ColorDepth,
    /// The game's clock.
    pub seconds: f64,
    /// Whether the GUI gets input. If not, it shows no focus.
    pub hears: bool,
    /// What the game copied last.
    pub clipboard: Rc<str>,
}

/// What a [`Gui`](super::Gui) needs of whatever runs it.
pub trait GuiHost {
    /// The conditions for the next pass.
    fn environment(&self) -> Environment;

    /// Runs the author's code, which adds the controls to `ui`.
    fn build(&mut self, ui: &mut Ui);

    /// The cell of a [site](Site::key) at which the mouse is, even far outside, and whether the site shows there.
    fn locate(&self, site: u64, mouse: MouseEvent) -> Option<(Point, bool)>;

    /// Whether the GUI is about to go. It then takes no more input, so that two quick presses do not act twice.
    fn is_leaving(&self) -> bool;

    /// Tells the host that the events at these indices, among those being [routed](super::Gui::route), come next, and
    /// whether they are typed into a masked box.
    fn note_offer(&mut self, events: Range<usize>, is_secret: bool);
}

/// What a GUI asks of its host.
#[derive(Clone, Debug)]
pub struct GuiRequests {
    /// The cell of the screen at which the player is typing.
    pub typing: Option<Point>,
    /// Whether some of the text that is being typed in is selected.
    pub has_selection: bool,
    /// Whether the text that is being typed in is masked.
    pub(crate) is_secret: bool,
    /// Text for the clipboard.
    pub copied: Option<Rc<str>>,
    /// The seconds until the GUI changes by itself.
    pub wake_in: f64,
}

impl Default for GuiRequests {
    fn default() -> Self {
        Self { typing: None, has_selection: false, is_secret: false, copied: None, wake_in: f64::INFINITY }
    }
}
