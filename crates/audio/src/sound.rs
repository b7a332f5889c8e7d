//! A sound that is ready to play, whatever it was made from.

use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runegrid_core::Assets;

use crate::error::SoundError;
use crate::format::{EXTENSIONS, OTHER_EXTENSIONS, SoundFormat};
use crate::stream::{Decoded, MAX_SECONDS, SAMPLE_RATE, Shape, Source, Stereo, Stream};
use crate::synth::{LazySynth, Preset, Synth};
use crate::wav_writer::write_wav;
use crate::{file, tune};

/// How many samples [`Samples`] decodes at a time.
const CHUNK_LENGTH: u64 = 4096;
/// The shortest loop in a sound that is decoded as it plays. Seeking more often than this could starve the output.
const MIN_STREAMED_LOOP_SECONDS: f64 = 0.05;

/// The part of a sound that repeats, in seconds. What comes before it is played once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop {
    /// Where the sound goes back to.
    pub start: f64,
    /// Where it goes back from.
    pub end: f64,
}

/// An effect or a piece of music, ready to play: a file, a tune or the work of a [`Synth`]. Cloning one is cheap.
///
/// Most games only name their sounds, as in `cx.sound.play("coin")`, and never see this type. Make one to give a name to a
/// tune or a synth with `cx.sound.add`, or to ask how long it is.
///
/// ```
/// use runegrid::sound::Sound;
///
/// let fanfare = Sound::tune("tempo 120 \n square: c4 e g c5")?;
/// assert_eq!(fanfare.seconds(), 1.0);
/// # Ok::<(), runegrid::sound::SoundError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "Audio", alias = "Clip", alias = "Music")]
pub struct Sound {
    name: Arc<str>,
    format: SoundFormat,
    pub(crate) shape: Shape,
    source: Arc<dyn Source>,
}

impl Sound {
    /// The longest that a sound may last: an hour.
    pub const MAX_SECONDS: u64 = MAX_SECONDS;

    fn new(name: &str, format: SoundFormat, source: Arc<dyn Source>) -> Self {
        Self { name: name.into(), format, shape: source.shape(), source }
    }

    /// Loads a WAV or Ogg Vorbis file, a `.tune`, or with the feature `trackers` a MOD, XM, S3M or IT module.
    ///
    /// A WAV or Ogg file of up to ten seconds is decoded now. A longer one is streamed: its bytes stay as they are, and are
    /// decoded as it plays.
    ///
    /// # Errors
    ///
    /// A [`SoundError`] that names the file, if it cannot be read, is damaged, is of another kind, has more than two channels,
    /// or lasts more than an hour.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, SoundError> {
        let path = path.as_ref();
        let bytes = assets.read(path)?;
        let name = path.to_string_lossy();
        let in_file = |cause| SoundError::File { path: path.to_owned(), cause };

        let format = SoundFormat::of(path, &bytes).map_err(in_file)?;
        let source = match format {
            SoundFormat::Wav => file::read_wav(&bytes).map_err(in_file)?,
            SoundFormat::Ogg => file::read_ogg(&bytes).map_err(in_file)?,
            SoundFormat::Tune => {
                let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
                tune::parse(&name, &text)?
            }
            _ => read_module(format, &bytes).map_err(in_file)?,
        };
        Ok(Self::new(&name, format, source))
    }

    /// Finds the sound that `cx.sound.play(name)` means: the file of that name, whose extension may be left out, or else the
    /// [`Preset`] of that name.
    ///
    /// # Errors
    ///
    /// [`SoundError::Unknown`] if there is neither, or an error of [`load`](Self::load).
    pub fn find(assets: &dyn Assets, name: &str) -> Result<Self, SoundError> {
        let mut paths = Vec::new();
        if SoundFormat::is_sound(Path::new(name), &[]) {
            paths.push(PathBuf::from(name));
        }
        for extension in EXTENSIONS.map(|(extension, _)| extension).into_iter().chain(OTHER_EXTENSIONS) {
            paths.push(PathBuf::from(format!("{name}.{extension}")));
        }
        for path in paths {
            match Self::load(assets, path) {
                Err(SoundError::Asset(error)) if error.cause.kind() == ErrorKind::NotFound => {}
                loaded => return loaded,
            }
        }
        match Preset::named(name) {
            Some(preset) => Ok(Self::from(preset.synth(0)).named(name)),
            None => Err(SoundError::Unknown { name: name.to_owned() }),
        }
    }

    /// Reads a tune from its text. The manual's page on tunes has the notation.
    ///
    /// # Errors
    ///
    /// [`SoundError::Tune`], with the line and the cause, if the text has a fault. It names the place of this call too.
    #[track_caller]
    pub fn tune(text: &str) -> Result<Self, SoundError> {
        let caller = Location::caller();
        let place = format!("the tune given at {}:{}", caller.file(), caller.line());
        Ok(Self::new("tune", SoundFormat::Tune, tune::parse(&place, text)?))
    }

    /// Makes a sound of samples that the game has computed, at [`SAMPLE_RATE`] a second.
    pub fn from_samples(samples: impl IntoIterator<Item = Stereo>) -> Self {
        let mut samples: Vec<Stereo> = samples.into_iter().map(file::finite).collect();
        if samples.is_empty() {
            samples.push(Stereo::SILENCE);
        }
        let shape =
            Shape { sample_rate: SAMPLE_RATE, channels: 2, length: samples.len() as u64, loop_points: None };
        Self::new("samples", SoundFormat::Generated, Arc::new(Decoded { shape, samples: samples.into() }))
    }

    /// The same sound under another [`name`](Self::name).
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The name that a `Harness` reports when the sound is played: the one that the game gave it, or the path of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the sound was made from.
    pub fn format(&self) -> SoundFormat {
        self.format
    }

    /// How long the sound lasts, at its own pitch.
    #[doc(alias = "duration")]
    pub fn seconds(&self) -> f64 {
        self.seconds_at(self.shape.length)
    }

    /// The number of samples in a second of the sound.
    pub fn sample_rate(&self) -> u32 {
        self.shape.sample_rate
    }

    /// 1 for mono, or 2 for stereo.
    pub fn channels(&self) -> u32 {
        self.shape.channels
    }

    /// The part that the file says to repeat, in seconds.
    pub fn loop_points(&self) -> Option<Range<f64>> {
        let points = self.shape.loop_points.as_ref().filter(|points| !points.is_empty())?;
        Some(self.seconds_at(points.start)..self.seconds_at(points.end))
    }

    /// The loop that is played when these seconds are asked for. A start that is outside the sound means its start, and an end
    /// that is outside it or is not after the start means its end.
    pub fn playable_loop(&self, asked: Range<f64>) -> Loop {
        let part = self.loop_samples(asked);
        Loop { start: self.seconds_at(part.start), end: self.seconds_at(part.end) }
    }

    pub(crate) fn loop_samples(&self, asked: Range<f64>) -> Range<u64> {
        let length = self.shape.length;
        let start = Some(self.position_at(asked.start)).filter(|&start| start < length).unwrap_or(0);
        let end = Some(self.position_at(asked.end)).filter(|&end| end > start).unwrap_or(length);
        let shortest = if self.source.is_decoded() { 1 } else { self.position_at(MIN_STREAMED_LOOP_SECONDS) };
        let end = end.max(start + shortest).min(length);
        start.min(end.saturating_sub(shortest))..end
    }

    pub(crate) fn position_at(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.shape.sample_rate)).round() as u64
    }

    fn seconds_at(&self, position: u64) -> f64 {
        position as f64 / f64::from(self.shape.sample_rate)
    }

    /// The sound's samples, from first to last, at its own [`sample_rate`](Self::sample_rate).
    pub fn samples(&self) -> Samples {
        Samples { stream: self.open(), chunk: Vec::new().into_iter(), unread: self.shape.length, fault: None }
    }

    /// Decodes the whole sound, to find damage that loading a streamed file does not show.
    ///
    /// # Errors
    ///
    /// [`SoundError::File`], if some part cannot be decoded, or the file has loop points that cannot be used.
    pub fn check(&self) -> Result<(), SoundError> {
        let mut samples = self.samples();
        while samples.unread > 0 {
            samples.read_chunk();
        }
        if self.shape.loop_points.as_ref().is_some_and(Range::is_empty) {
            samples
                .fault
                .get_or_insert_with(|| "its loop points are not a part of it, so it loops whole".to_owned());
        }
        match samples.fault {
            Some(cause) => Err(SoundError::File { path: self.name().into(), cause }),
            None => Ok(()),
        }
    }

    /// Writes the sound as a WAV file, in stereo and 16 bits, with its loop points.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_wav(&self, out: impl Write) -> io::Result<()> {
        let loop_points = self.shape.loop_points.clone().filter(|points| !points.is_empty());
        write_wav(out, self.sample_rate(), loop_points, self.samples())
    }

    pub(crate) fn open(&self) -> Box<dyn Stream> {
        Arc::clone(&self.source).open()
    }
}

#[cfg(feature = "trackers")]
use crate::tracker::read as read_module;

#[cfg(not(feature = "trackers"))]
fn read_module(format: SoundFormat, _: &[u8]) -> Result<Arc<dyn Source>, String> {
    Err(format!("playing {format} modules needs the cargo feature `trackers`"))
}

impl From<Synth> for Sound {
    fn from(synth: Synth) -> Self {
        Self::new("synth", SoundFormat::Generated, Arc::new(LazySynth::new(synth)))
    }
}

/// Two sounds are equal if one is a clone of the other.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Sound({:?}, {}, {:.3} s)", self.name, self.format, self.seconds())
    }
}

/// An iterator over the samples of a [`Sound`], which decodes them as it goes. A part that cannot be decoded is silence.
pub struct Samples {
    stream: Box<dyn Stream>,
    chunk: std::vec::IntoIter<Stereo>,
    /// How many samples come after the chunk.
    unread: u64,
    /// The first reason why some part could not be decoded.
    fault: Option<String>,
}

impl Samples {
    fn read_chunk(&mut self) {
        let length = self.unread.min(CHUNK_LENGTH);
        let mut chunk = vec![Stereo::SILENCE; length as usize];
        if let Err(cause) = self.stream.read(&mut chunk) {
            self.fault.get_or_insert(cause);
        }
        self.unread -= length;
        self.chunk = chunk.into_iter();
    }
}

impl Iterator for Samples {
    type Item = Stereo;

    fn next(&mut self) -> Option<Stereo> {
        if self.chunk.len() == 0 && self.unread > 0 {
            self.read_chunk();
        }
        self.chunk.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.chunk.len() + self.unread as usize;
        (length, Some(length))
    }
}

impl ExactSizeIterator for Samples {}
