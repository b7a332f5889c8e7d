//! Laying a score out in time.

use super::Fault;
use super::player::{TimedNote, Tune};
use super::score::{Part, Score};
use crate::stream::{MAX_SECONDS, SAMPLE_RATE, too_long};

/// The most notes in a tune, with its repeats written out.
const MAX_NOTES: usize = 200_000;

pub(super) fn arrange(score: &Score) -> Result<Tune, Fault> {
    // Every part is checked, though the order may leave it out.
    let mut step_counts = Vec::new();
    for part in &score.parts {
        step_counts.push(step_count(score, part)?);
    }
    let order = score.order()?;
    let fault = |cause: String| Fault { line: order.line, cause };

    let mut notes = Vec::new();
    let mut seconds = 0.0;
    let mut loop_start = None;
    for (place, &index) in order.parts.iter().enumerate() {
        if order.before_loop == Some(place) {
            loop_start = Some(position_at(seconds));
        }
        let part = &score.parts[index];
        add_notes(score, part, step_counts[index], seconds, &mut notes).map_err(fault)?;
        seconds += step_counts[index] as f64 * part.pace.step_seconds();
        if seconds > MAX_SECONDS as f64 {
            return Err(fault(too_long(MAX_SECONDS)));
        }
    }
    if order.parts.is_empty() {
        return Err(fault("it has no notes. A line of them is like `square: c e g`".to_owned()));
    }
    notes.sort_by_key(|note| note.start);
    Ok(Tune { notes, length: position_at(seconds), loop_start })
}

fn position_at(seconds: f64) -> u64 {
    (seconds * f64::from(SAMPLE_RATE)).round() as u64
}

/// The number of steps in `part`, which is that of its longest voice. Each other voice must repeat to fill that exactly.
fn step_count(score: &Score, part: &Part) -> Result<usize, Fault> {
    let longest = part.phrases.iter().max_by_key(|phrase| phrase.step_count);
    let Some(longest) = longest.filter(|longest| longest.step_count > 0) else {
        return Err(Fault { line: part.line, cause: "this part has no notes".to_owned() });
    };
    for phrase in &part.phrases {
        if !longest.step_count.is_multiple_of(phrase.step_count) {
            let cause = format!(
                "\"{}\" has {} steps, which do not repeat to fill the {} of \"{}\". Add rests, or take some steps out",
                score.voices[phrase.voice].name,
                phrase.step_count,
                longest.step_count,
                score.voices[longest.voice].name,
            );
            return Err(Fault { line: phrase.line, cause });
        }
    }
    Ok(longest.step_count)
}

/// Adds the notes of `part`, which begins `seconds` into the tune.
fn add_notes(
    score: &Score,
    part: &Part,
    step_count: usize,
    seconds: f64,
    notes: &mut Vec<TimedNote>,
) -> Result<(), String> {
    let step_seconds = part.pace.step_seconds();
    for phrase in part.phrases.iter().filter(|phrase| !phrase.notes.is_empty()) {
        let voice = &score.voices[phrase.voice];
        for first_step in (0..step_count).step_by(phrase.step_count) {
            if notes.len() + phrase.notes.len() > MAX_NOTES {
                return Err(format!("it has more than {MAX_NOTES} notes, which is the limit"));
            }
            for note in &phrase.notes {
                notes.push(TimedNote {
                    start: position_at(seconds + (first_step as f64 + note.steps.start) * step_seconds),
                    seconds: ((note.steps.end - note.steps.start) * step_seconds) as f32,
                    key: note.key,
                    instrument: voice.instrument,
                    volume: voice.volume,
                    pan: voice.pan,
                });
            }
        }
    }
    Ok(())
}
