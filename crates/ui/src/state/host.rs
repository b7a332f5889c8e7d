//! What passes between a GUI and the engine that runs it.

use std::ops::Range;
use std::rc::Rc;

use runegrid_core::{Chord, ColorDepth, Event, MouseEvent, Point, Rect, Size};

use super::Ui;
use crate::theme::Theme;

/// The number by which the engine knows a [`Site`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SiteKey(pub u64);

impl SiteKey {
    /// The key of the site that is the whole screen.
    pub const SCREEN: Self = Self(0);
}

/// Somewhere that a GUI is drawn: the screen, or a node of the stage. `cx.stage.site(node)` returns one for [`Ui::on`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    // This is public only so that the engine can make sites.
    #[doc(hidden)]
    pub key: SiteKey,
    /// The site's corner on the screen, and its size in its own cells.
    pub area: Rect,
}

/// Where the mouse is on a site.
#[derive(Clone, Copy, Debug)]
pub struct SiteHit {
    /// The mouse's position in the site's cells. It may be far outside the site.
    pub cell: Point,
    /// Whether the site shows there, with nothing in front that blocks the mouse.
    pub is_over: bool,
}

/// Some cells of a site.
#[derive(Clone, Copy, Debug)]
pub struct SiteArea {
    /// The site.
    pub site: SiteKey,
    /// The cells, counted from the site's corner.
    pub area: Rect,
}

/// An event that is being offered to each GUI and stage in turn, from front to back.
#[derive(Clone, Debug)]
pub struct OfferedEvent {
    /// What happened.
    pub event: Event,
    /// Whether something has handled the event, in which case the game does not receive it.
    pub is_taken: bool,
}

/// The conditions in which a GUI is laid out and drawn.
#[derive(Clone, Debug)]
pub struct GuiEnvironment {
    /// The size of the screen.
    pub size: Size,
    /// The game's theme.
    pub theme: Theme,
    /// How many colours the host shows.
    pub colors: ColorDepth,
    /// The game's clock.
    pub seconds: f64,
    /// Whether the GUI gets input. If not, it shows no focus.
    pub receives_input: bool,
    /// What the game copied last.
    pub clipboard: Rc<str>,
}

/// What a [`Gui`](super::Gui) needs of whatever runs it.
pub trait GuiHost {
    /// The conditions for the next pass.
    fn environment(&self) -> GuiEnvironment;

    /// Runs the game's GUI code, which adds the controls to `ui`.
    fn build(&mut self, ui: &mut Ui);

    /// Where the mouse is on a site, or `None` if the site no longer exists.
    fn locate(&self, site: SiteKey, mouse: MouseEvent) -> Option<SiteHit>;

    /// Whether the GUI is about to close. It then takes no more input, so that two quick presses do not act twice.
    fn is_leaving(&self) -> bool;

    /// Taps a key as if the player had, so that the GUIs and then the game are offered it. A click on a key hint does this.
    fn press_key(&mut self, chord: Chord);

    /// Whether the key that is being offered, or else the player's last one, stands for a control of a gamepad. Controls then
    /// make do with the arrows, Enter, Escape and Tab: a text box opens a keyboard, for example.
    fn uses_pad(&self) -> bool {
        false
    }

    /// Called before the GUI handles the events at these indices of the slice being [routed](super::Gui::route).
    /// `is_secret` is true if they are typed into a masked box.
    fn note_offer(&mut self, events: Range<usize>, is_secret: bool);
}

/// What a GUI asks of its host.
#[derive(Clone, Debug)]
pub struct GuiRequests {
    /// The cell of the screen at which the player is typing.
    pub caret: Option<Point>,
    /// Whether the focused text box has a selection.
    pub has_selection: bool,
    /// Whether the focused text box is masked.
    pub is_secret: bool,
    /// Text for the clipboard.
    pub copied: Option<Rc<str>>,
    /// The seconds until the GUI changes by itself.
    pub wake_in: f64,
}

impl Default for GuiRequests {
    fn default() -> Self {
        Self { caret: None, has_selection: false, is_secret: false, copied: None, wake_in: f64::INFINITY }
    }
}
