//! The named animations of a sheet.

/// A named run of frames in a [`Sheet`](crate::Sheet), such as "run" or "jump".
///
/// [`Sheet::reel`](crate::Sheet::reel) plays a tag by its name, so most games never look at one.
///
/// ```
/// use runegrid::art::Sheet;
///
/// fn describe(sheet: &Sheet) {
///     for tag in sheet.tags() {
///         println!("{} is frames {} to {}", tag.name, tag.from, tag.to);
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// What the artist called the tag.
    pub name: String,
    /// The index of the tag's first frame, counted from 0.
    pub from: usize,
    /// The index of the tag's last frame, which is a part of it.
    pub to: usize,
    /// The order in which the frames play.
    pub direction: TagDirection,
    /// How many times the frames play before the last one stays, or `None` for ever. Each way of a ping-pong counts as one.
    pub repeat: Option<u16>,
}

/// The order in which the frames of a [`Tag`] play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TagDirection {
    /// From the first frame to the last.
    #[default]
    Forward,
    /// From the last frame to the first.
    Reverse,
    /// From the first frame to the last, and back. The frame at a turn shows once.
    PingPong,
    /// From the last frame to the first, and back.
    PingPongReverse,
}

impl Tag {
    /// How many of the tag's frames are in a sheet of `frame_count`. An export may leave out frames that a tag names.
    pub(crate) fn length(&self, frame_count: usize) -> usize {
        self.to.saturating_add(1).min(frame_count).saturating_sub(self.from)
    }

    /// The indices of the frames in the order that they play: all the repeats, or one round of a tag that never ends.
    pub(crate) fn play_order(&self, frame_count: usize) -> Vec<usize> {
        let mut pass: Vec<usize> = (self.from..self.from + self.length(frame_count)).collect();
        if matches!(self.direction, TagDirection::Reverse | TagDirection::PingPongReverse) {
            pass.reverse();
        }
        let is_ping_pong = matches!(self.direction, TagDirection::PingPong | TagDirection::PingPongReverse);
        if !is_ping_pong || pass.len() < 2 {
            return pass.repeat(self.repeat.unwrap_or(1).into());
        }

        let mut order = pass.clone();
        for _ in 1..self.repeat.unwrap_or(2) {
            pass.reverse();
            order.extend_from_slice(&pass[1..]);
        }
        // The next round begins with the frame on which this one would end.
        if self.repeat.is_none() {
            order.pop();
        }
        order
    }
}
