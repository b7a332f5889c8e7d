//! Reading the lines of a tune.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Fault;
use super::instruments::{INSTRUMENTS, Instrument};
use super::notes::Phrase;

const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_VOICES: usize = 16;
/// The word in an `order` before the parts that repeat.
const LOOP: &str = "loop";

/// A tune as it is written.
#[derive(Default)]
pub(super) struct Score {
    pub(super) voices: Vec<Voice>,
    pub(super) parts: Vec<Part>,
    /// The index of each part that has a name.
    part_indices: BTreeMap<String, usize>,
    order: Option<OrderLine>,
    pace: Pace,
}

pub(super) struct Voice {
    pub(super) name: String,
    pub(super) instrument: Instrument,
    pub(super) volume: f32,
    pub(super) pan: f32,
}

pub(super) struct Part {
    /// The line on which it begins.
    pub(super) line: usize,
    pub(super) pace: Pace,
    pub(super) phrases: Vec<Phrase>,
    /// The number of steps in its first bar, which the others must have too.
    bar_length: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Pace {
    beats_per_minute: f32,
    steps_per_beat: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { beats_per_minute: 120.0, steps_per_beat: 2.0 }
    }
}

impl Pace {
    pub(super) fn step_seconds(self) -> f64 {
        60.0 / f64::from(self.beats_per_minute) / f64::from(self.steps_per_beat)
    }
}

/// An `order` as it is written. It may name parts that come after it.
struct OrderLine {
    line: usize,
    words: Vec<String>,
}

/// The parts of a tune as they are played.
pub(super) struct Order {
    /// The line that says so.
    pub(super) line: usize,
    /// The index of each part.
    pub(super) parts: Vec<usize>,
    /// How many of them come before the loop, if one is marked.
    pub(super) before_loop: Option<usize>,
}

impl Score {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        if text.len() > MAX_TEXT_BYTES {
            let cause = format!("it has {} bytes, and the limit is {MAX_TEXT_BYTES}", text.len());
            return Err(Fault { line: 1, cause });
        }
        let mut score = Self::default();
        let text = text.to_lowercase().replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            score.read_line(line, index + 1).map_err(|cause| Fault { line: index + 1, cause })?;
        }
        Ok(score)
    }

    fn read_line(&mut self, text: &str, line: usize) -> Result<(), String> {
        let spaced = text.replace('|', " | ").replace(':', " : ");
        // A sharp is part of a note, so a comment begins only where a word does.
        let words: Vec<&str> = spaced.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        match words[..] {
            [] => {}
            [word @ ("tempo" | "steps" | "voice" | "part" | "order"), ":", ..] => {
                return Err(format!("`{word}` takes no colon"));
            }
            [voice, ":", ref steps @ ..] => self.read_steps(voice, steps, line)?,
            ["tempo", beats] => {
                self.pace.beats_per_minute = number("the tempo", beats, 20.0..=600.0)?;
                self.pace_part()?;
            }
            ["steps", steps] => {
                self.pace.steps_per_beat = number("the number of steps in a beat", steps, 1.0..=16.0)?;
                self.pace_part()?;
            }
            ["voice", name, instrument, ref options @ ..] => self.declare_voice(name, instrument, options)?,
            ["part", name] => self.begin_part(name, line)?,
            ["order", ref words @ ..] => {
                if let Some(earlier) = &self.order {
                    return Err(format!("there is already an order, on line {}", earlier.line));
                }
                self.order =
                    Some(OrderLine { line, words: words.iter().map(|&word| word.to_owned()).collect() });
            }
            _ => {
                return Err(format!(
                    "\"{}\" is not `tempo N`, `steps N`, `voice NAME INSTRUMENT`, `part NAME`, `order PARTS` or `VOICE: NOTES`",
                    text.trim()
                ));
            }
        }
        Ok(())
    }

    /// Gives the pace to the part that has just begun. The voices of a part share one.
    fn pace_part(&mut self) -> Result<(), String> {
        match self.parts.last_mut() {
            Some(part) if part.phrases.is_empty() => part.pace = self.pace,
            Some(_) => {
                return Err("the tempo and the steps can change only before the notes of a `part`".to_owned());
            }
            None => {}
        }
        Ok(())
    }

    fn declare_voice(&mut self, name: &str, instrument: &str, options: &[&str]) -> Result<(), String> {
        let Some(&(_, instrument)) = INSTRUMENTS.iter().find(|(known, _)| *known == instrument) else {
            return Err(format!("\"{instrument}\" is not an instrument. They are {}", instrument_names()));
        };
        if self.voices.iter().any(|voice| voice.name == name) {
            return Err(format!("there is already a voice \"{name}\""));
        }
        if self.voices.len() == MAX_VOICES {
            return Err(format!("there are more than {MAX_VOICES} voices, which is the limit"));
        }
        let mut voice = Voice { name: name.to_owned(), instrument, volume: 1.0, pan: 0.0 };
        for option in options.chunks(2) {
            match *option {
                ["volume", volume] => voice.volume = number("the volume", volume, 0.0..=4.0)?,
                ["pan", pan] => voice.pan = number("the pan", pan, -1.0..=1.0)?,
                _ => return Err(format!("\"{}\" is not `volume N` or `pan N`", option.join(" "))),
            }
        }
        self.voices.push(voice);
        Ok(())
    }

    /// The index of the voice `name`. An instrument's own name needs no `voice` line.
    fn voice_index(&mut self, name: &str) -> Result<usize, String> {
        if let Some(index) = self.voices.iter().position(|voice| voice.name == name) {
            return Ok(index);
        }
        if !INSTRUMENTS.iter().any(|(known, _)| *known == name) {
            return Err(format!(
                "there is no voice \"{name}\". Put `voice {name} square` before this, or name an instrument: {}",
                instrument_names()
            ));
        }
        self.declare_voice(name, name, &[])?;
        Ok(self.voices.len() - 1)
    }

    fn begin_part(&mut self, name: &str, line: usize) -> Result<(), String> {
        if name == LOOP {
            return Err("a part cannot be called \"loop\", which marks the loop in an `order`".to_owned());
        }
        if self.part_indices.insert(name.to_owned(), self.parts.len()).is_some() {
            return Err(format!("there is already a part \"{name}\""));
        }
        self.add_part(line);
        Ok(())
    }

    fn add_part(&mut self, line: usize) {
        self.parts.push(Part { line, pace: self.pace, phrases: Vec::new(), bar_length: None });
    }

    fn read_steps(&mut self, voice: &str, words: &[&str], line: usize) -> Result<(), String> {
        let voice = self.voice_index(voice)?;
        let instrument = self.voices[voice].instrument;
        if self.parts.is_empty() {
            self.add_part(line);
        }
        let last = self.parts.len() - 1;
        self.parts[last].read_steps(voice, instrument, words, line)
    }

    /// The parts that the `order` names, or with none all the parts as they are written.
    pub(super) fn order(&self) -> Result<Order, Fault> {
        let Some(OrderLine { line, words }) = &self.order else {
            return Ok(Order { line: 1, parts: (0..self.parts.len()).collect(), before_loop: None });
        };
        let fault = |cause: String| Fault { line: *line, cause };
        if self.part_indices.len() < self.parts.len() {
            let unnamed = self.parts[0].line;
            return Err(fault(format!(
                "the notes on line {unnamed} are in no `part`, so the order cannot name them"
            )));
        }
        let mut order = Order { line: *line, parts: Vec::new(), before_loop: None };
        for word in words {
            match self.part_indices.get(word) {
                Some(&index) => order.parts.push(index),
                None if word != LOOP => return Err(fault(format!("there is no part \"{word}\""))),
                None if order.before_loop.is_some() => {
                    return Err(fault("it says \"loop\" twice".to_owned()));
                }
                None => order.before_loop = Some(order.parts.len()),
            }
        }
        if order.before_loop == Some(order.parts.len()) {
            return Err(fault("\"loop\" must come before the parts that repeat".to_owned()));
        }
        Ok(order)
    }
}

impl Part {
    fn read_steps(
        &mut self,
        voice: usize,
        instrument: Instrument,
        words: &[&str],
        line: usize,
    ) -> Result<(), String> {
        let phrase = match self.phrases.iter().position(|phrase| phrase.voice == voice) {
            Some(index) => &mut self.phrases[index],
            None => self.phrases.push_mut(Phrase::new(voice)),
        };
        phrase.line = line;

        // A line with bar lines ends on one, whether or not that is written.
        let has_bars = words.contains(&"|");
        for (index, bar) in words.split(|&word| word == "|").filter(|bar| !bar.is_empty()).enumerate() {
            for word in bar {
                phrase.add_step(word, instrument)?;
            }
            if !has_bars {
                continue;
            }
            let first = *self.bar_length.get_or_insert(bar.len());
            if bar.len() != first {
                return Err(format!(
                    "bar {} has {} steps, and the part's first bar has {first}",
                    index + 1,
                    bar.len()
                ));
            }
        }
        Ok(())
    }
}

fn instrument_names() -> String {
    INSTRUMENTS.map(|(name, _)| name).join(", ")
}

fn number(what: &str, word: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    match word.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "{what} is \"{word}\", and must be a number from {} to {}",
            range.start(),
            range.end()
        )),
    }
}
