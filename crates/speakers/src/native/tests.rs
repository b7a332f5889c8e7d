//! The sound's thread, against outputs that are only pretended.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use runegrid_audio::{Adjustment, Bus, Command, Play, SAMPLE_RATE, Sound, SoundId, Stereo};

use super::output::{Output, Room};
use super::worker::Worker;
use crate::feed::{Feed, TimedCommand};
use crate::latency::Latency;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(20);
const ROOM: usize = 480;

/// Plays a sound whose samples tell its time: they rise by 0.1 in each second.
fn play_clock(seconds: u32) -> Command {
    let samples =
        (0..seconds * SAMPLE_RATE).map(|index| Stereo::mono(0.1 * index as f32 / SAMPLE_RATE as f32));
    Command::Play(Play {
        id: SoundId(1),
        sound: Sound::from_samples(samples),
        bus: Bus::Effects,
        volume: 1.0,
        adjustment: Adjustment::default(),
        start: 0.0,
        looping: None,
        fade_in: 0.0,
    })
}

/// The second of the clock that `feed` gives at `now`, to one decimal.
fn second_heard(feed: &mut Feed, now: Instant) -> f32 {
    let mut samples = [Stereo::SILENCE; ROOM];
    feed.mix(&mut samples, SAMPLE_RATE, now);
    (samples[ROOM - 1].left * 100.0).round() / 10.0
}

#[test]
fn a_sound_is_heard_from_its_start_though_the_output_took_a_moment_to_open() {
    let start = Instant::now();
    let mut feed = Feed::new(start);
    let time = start + Duration::from_mins(1);
    feed.push(TimedCommand { command: play_clock(5), time });
    assert_eq!(second_heard(&mut feed, time + Duration::from_millis(200)), 0.0);
}

#[test]
fn music_comes_back_at_the_place_that_it_has_reached() {
    let time = Instant::now();
    let mut feed = Feed::new(time);
    feed.push(TimedCommand { command: play_clock(5), time });
    let now = time + Duration::from_millis(3300);
    feed.catch_up(now);
    assert_eq!(second_heard(&mut feed, now), 3.0);
}

#[test]
fn sound_goes_on_from_where_it_was_after_the_game_has_been_suspended() {
    let time = Instant::now();
    let mut feed = Feed::new(time);
    feed.push(TimedCommand { command: play_clock(5), time });
    second_heard(&mut feed, time);
    assert_eq!(second_heard(&mut feed, time + Duration::from_secs(3)), 0.0);
}

#[test]
fn effects_that_were_missed_are_not_heard_late() {
    let start = Instant::now();
    let mut feed = Feed::new(start);
    for second in 0..3 {
        feed.push(TimedCommand { command: play_clock(1), time: start + Duration::from_secs(second) });
    }
    assert_eq!(second_heard(&mut feed, start + Duration::from_secs(4)), 0.0);
}

#[test]
fn the_output_rests_after_ten_seconds_of_silence() {
    let start = Instant::now();
    let mut feed = Feed::new(start);
    feed.push(TimedCommand { command: play_clock(1), time: start });
    second_heard(&mut feed, start);
    feed.catch_up(start + Duration::from_secs(2));
    assert_eq!([9, 11].map(|seconds| feed.may_rest(start + Duration::from_secs(seconds))), [false, true]);
}

#[test]
fn only_underruns_that_come_close_together_raise_the_latency() {
    let start = Instant::now();
    let mut latency = Latency::new(Duration::from_millis(25));
    let after = [0, 10, 20, 21, 22].map(|second| {
        latency.note_underrun(start + Duration::from_secs(second));
        latency.duration.as_millis()
    });
    assert_eq!(after, [25, 25, 25, 25, 50]);
}

#[derive(Debug, PartialEq)]
enum Happening {
    Refused,
    Opened,
    Heard,
    Closed,
}

/// An output that dies once it has played something, if it is `mortal`.
struct Pretended {
    happenings: Sender<Happening>,
    is_mortal: bool,
    has_played: bool,
}

impl Output for Pretended {
    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn wait(&mut self) -> io::Result<Room> {
        if self.is_mortal && self.has_played {
            return Err(io::Error::other("it has died"));
        }
        thread::sleep(Duration::from_millis(10));
        Ok(Room { samples: ROOM, has_run_dry: false })
    }

    fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
        if !self.has_played && samples.iter().any(|sample| sample.peak() > 0.0) {
            self.has_played = true;
            self.happenings.send(Happening::Heard).unwrap();
        }
        Ok(())
    }
}

impl Drop for Pretended {
    fn drop(&mut self) {
        self.happenings.send(Happening::Closed).unwrap();
    }
}

/// Starts a worker whose first output dies, whose second is refused, and whose third lasts.
fn start_worker(commands: Receiver<TimedCommand>) -> Receiver<Happening> {
    let (happenings, receiver) = mpsc::channel();
    let mut attempts = 0;
    let open = move |_| -> io::Result<Box<dyn Output>> {
        attempts += 1;
        if attempts == 2 {
            happenings.send(Happening::Refused).unwrap();
            return Err(io::Error::other("there is none"));
        }
        happenings.send(Happening::Opened).unwrap();
        Ok(Box::new(Pretended {
            happenings: happenings.clone(),
            is_mortal: attempts == 1,
            has_played: false,
        }))
    };
    let start = Instant::now();
    thread::spawn(move || Worker::new(commands, Box::new(open), Latency::new(Duration::ZERO), start).run());
    receiver
}

#[test]
fn sound_is_heard_again_after_the_output_has_died_and_is_closed_with_the_game() {
    use Happening::{Closed, Heard, Opened, Refused};

    let (game, commands) = mpsc::channel();
    let happenings = start_worker(commands);
    game.send(TimedCommand { command: play_clock(30), time: Instant::now() }).unwrap();
    let next = || happenings.recv_timeout(TIMEOUT).unwrap();
    assert_eq!([(); 6].map(|()| next()), [Opened, Heard, Closed, Refused, Opened, Heard]);
    drop(game);
    assert_eq!(next(), Closed);
}

#[test]
fn no_output_is_opened_while_there_is_nothing_to_hear() {
    let (game, commands) = mpsc::channel();
    let happenings = start_worker(commands);
    let muted = Command::SetVolumes(runegrid_audio::Volumes { master: 0.0, effects: 1.0, music: 1.0 });
    for command in [muted, play_clock(1)] {
        game.send(TimedCommand { command, time: Instant::now() }).unwrap();
    }
    drop(game);
    assert_eq!(happenings.iter().collect::<Vec<_>>(), []);
}

#[cfg(target_os = "linux")]
#[test]
fn the_servers_socket_is_found_as_its_own_clients_find_it() {
    let paths = |name: &str, value: &str| {
        let paths = super::pulse::socket_paths(|asked| (asked == name).then(|| value.to_owned()));
        paths.into_iter().map(|path| path.display().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        paths("PULSE_SERVER", "{machine}unix:/a/native tcp:host /b/native"),
        ["/a/native", "/b/native"]
    );
    assert_eq!(paths("XDG_RUNTIME_DIR", "/run/me"), ["/run/me/pulse/native", "/run/pulse/native"]);
}
