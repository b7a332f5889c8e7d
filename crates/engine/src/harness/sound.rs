//! What a test can hear.

use runegrid_audio::{Command, OfflineMix, Play, SoundRequest, Stereo};

use super::Harness;
use crate::request::Request;

/// Sound. These need the feature `sound`. Nothing reaches a speaker.
impl Harness {
    /// The name of each sound that the game has started, oldest first.
    pub fn played(&self) -> Vec<&str> {
        self.plays().map(|play| play.sound.name()).collect()
    }

    /// Each sound that the game has started, oldest first, with its volume, pitch, pan and loop.
    pub fn plays(&self) -> impl Iterator<Item = &Play> {
        self.sound_requests().filter_map(|request| match &request.command {
            Command::Play(play) => Some(play),
            _ => None,
        })
    }

    /// All that the player would have heard so far, at 48,000 samples a second, which is 800 in a tick.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(|cx: &mut Context| {
    ///     if cx.time.tick == 10 {
    ///         cx.sound.play("jump").pan(-1.0);
    ///     }
    /// });
    /// let mix = game.advance(30).mix();
    /// assert_eq!(mix.iter().position(|sample| sample.left != 0.0).map(|index| index / 800), Some(10));
    /// assert!(mix.iter().all(|sample| sample.right == 0.0));
    /// ```
    pub fn mix(&self) -> Vec<Stereo> {
        OfflineMix::new(self.sound_requests(), self.game.ticks()).collect()
    }

    fn sound_requests(&self) -> impl Iterator<Item = &SoundRequest> {
        self.requests.iter().filter_map(|request| match request {
            Request::Sound(request) => Some(request),
            _ => None,
        })
    }
}
