//! Tracker modules, on xmrsplayer.

mod limits;

use std::sync::Arc;

use self_cell::self_cell;
use xmrs::prelude::{Amplification, Module};
use xmrsplayer::prelude::XmrsPlayer;

use crate::format::SoundFormat;
use crate::stream::{MAX_SECONDS, SAMPLE_RATE, Shape, Source, Stereo, Stream, too_long};

/// Of the songs in a module, the first is played.
const FIRST_SONG: usize = 0;

/// The player clips at 16 bits. It is run this many times too quietly, so that a loud module reaches the limiter whole.
const HEADROOM: f32 = 2.0;
const FULL_SCALE: f32 = 32768.0 / HEADROOM;

struct Song {
    module: Module,
    length: u64,
    /// The sample from which the song goes on after its end.
    loop_start: u64,
}

pub(crate) fn read(format: SoundFormat, bytes: &[u8]) -> Result<Arc<dyn Source>, String> {
    limits::check(format, bytes)?;
    let loaded = match format {
        SoundFormat::Xm => Module::load_xm(bytes),
        SoundFormat::S3m => Module::load_s3m(bytes),
        SoundFormat::It => Module::load_it(bytes),
        _ => Module::load_mod(bytes),
    };
    let module = loaded.map_err(|error| format!("it is damaged, or is not {format} ({error})"))?;
    let seconds = XmrsPlayer::new(&module, SAMPLE_RATE, FIRST_SONG).duration_seconds();
    if seconds > MAX_SECONDS as f64 {
        return Err(too_long(MAX_SECONDS));
    }
    let length = (seconds * f64::from(SAMPLE_RATE)).round() as u64;
    if length == 0 {
        return Err("it holds no song".to_owned());
    }
    let loop_start = (seconds_before_loop(&module) * f64::from(SAMPLE_RATE)).round() as u64;
    Ok(Arc::new(Song { module, length, loop_start }))
}

fn seconds_before_loop(module: &Module) -> f64 {
    /// A tracker's tick lasts this many seconds, divided by its beats in a minute.
    const TICK_SECONDS_AT_ONE_BEAT: f64 = 2.5;

    let loop_tick = module.song_loop_to.unwrap_or(0);
    let mut seconds = 0.0;
    for row in &module.timeline_map.entries {
        if usize::from(row.song) == FIRST_SONG && row.tick < loop_tick {
            seconds +=
                f64::from(row.speed_at_row) * TICK_SECONDS_AT_ONE_BEAT / f64::from(row.bpm_at_row.max(1));
        }
    }
    seconds
}

impl Source for Song {
    fn shape(&self) -> Shape {
        let loop_points = (self.loop_start > 0).then_some(self.loop_start..self.length);
        Shape { sample_rate: SAMPLE_RATE, channels: 2, length: self.length, loop_points }
    }

    fn open(self: Arc<Self>) -> Box<dyn Stream> {
        Box::new(SongStream::new(self, |song| start(song)))
    }
}

fn start(song: &Song) -> XmrsPlayer<'_> {
    let mut player = XmrsPlayer::new(&song.module, SAMPLE_RATE, FIRST_SONG);
    player.set_amplification(Amplification::from_f32(1.0 / HEADROOM));
    let without_end = 0;
    player.set_max_loop_count(without_end);
    player
}

self_cell! {
    /// The player borrows its module, so the two are kept together.
    struct SongStream {
        owner: Arc<Song>,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
}

impl Stream for SongStream {
    fn read(&mut self, out: &mut [Stereo]) -> Result<(), String> {
        self.with_dependent_mut(|_, player| {
            for sample in out {
                let (left, right) = player.sample(true).unwrap_or_default();
                *sample = Stereo { left: f32::from(left) / FULL_SCALE, right: f32::from(right) / FULL_SCALE };
            }
        });
        Ok(())
    }

    /// A module can only go to the start of a row.
    fn seek(&mut self, position: u64) {
        self.with_dependent_mut(|song, player| {
            *player = start(song);
            if position > 0 {
                player.seek_seconds(position as f64 / f64::from(SAMPLE_RATE));
            }
        });
    }

    /// A module says itself where it goes on after its end, and the player has done that.
    fn repeat_from(&mut self, start: u64) {
        if start != self.borrow_owner().loop_start {
            self.seek(start);
        }
    }
}
