//! The pitch, the level, the pan and the timing of the mix.

use runegrid::Request;
use runegrid::host::Mixer;
use runegrid::prelude::*;
use runegrid::sound::{Bus, Command, Sound, SoundId, Sounds, Stereo};

use crate::support::*;

#[test]
fn a_sound_begins_on_the_first_sample_of_its_tick_and_lasts_its_length() {
    let mix = mix_of(60, |cx, tick| {
        if tick == 7 {
            cx.sound.play(steady(0.5, 0.25));
        }
    });
    assert_eq!(sounding(&mix), 5600..17_600);
}

#[test]
fn a_mix_has_800_samples_for_each_tick_though_the_game_sleeps() {
    assert_eq!(mix_of(90, |cx, _| cx.wait()).len(), 72_000);
}

#[test]
fn a_sound_at_its_own_volume_comes_out_unchanged() {
    let mix = mix_after(30, |cx| _ = cx.sound.play(tone(440.0, 0.5)));
    assert_eq!(mix, tone(440.0, 0.5).samples().collect::<Vec<_>>());
}

#[test]
fn pitch_multiplies_the_frequency() {
    let heard = [0.5, 1.0, 1.5, 2.0]
        .map(|pitch| hertz(&mix_after(20, move |cx| _ = cx.sound.play(tone(440.0, 1.0)).pitch(pitch))));
    assert_eq!(heard, [220.0, 440.0, 660.0, 880.0]);
}

#[test]
fn a_resampled_tone_is_clean() {
    let mix = mix_after(20, |cx| _ = cx.sound.play(tone(800.0, 1.0)).pitch(1.25));
    let errors =
        mix.iter().zip(tone(1000.0, 1.0).samples()).map(|(heard, true_)| (heard.left - true_.left).abs());
    let worst = errors.skip(4).fold(0.0, f32::max);
    assert!(worst < 1e-4, "{worst}");
}

#[test]
fn volume_multiplies_the_level() {
    assert_eq!(peaks(&mix_after(10, |cx| _ = cx.sound.play(tone(440.0, 1.0)).volume(0.4))), [0.2, 0.2]);
}

#[test]
fn pan_turns_the_far_ear_down() {
    let heard = [-1.0, 0.0, 0.5]
        .map(|pan| peaks(&mix_after(10, move |cx| _ = cx.sound.play(tone(440.0, 1.0)).pan(pan))));
    assert_eq!(heard, [[0.5, 0.0], [0.5, 0.5], [0.25, 0.5]]);
}

#[test]
fn each_bus_has_its_own_volume_under_the_master() {
    let mix = mix_after(10, |cx| {
        cx.sound.volumes.master = 0.5;
        cx.sound.volumes.effects = 0.8;
        cx.sound.volumes.music = 0.4;
        cx.sound.play(steady(0.5, 1.0)).pan(-1.0);
        cx.sound.play(steady(0.5, 1.0)).pan(1.0).bus(Bus::Music);
    });
    assert_eq!(peaks(&mix), [0.2, 0.1]);
}

#[test]
fn a_fade_in_rises_evenly() {
    let mix = mix_after(61, |cx| _ = cx.sound.play(steady(0.8, 2.0)).fade_in(1.0));
    assert_eq!([0, 15, 30, 60].map(|tick| level_at(&mix, tick)), [0.0, 0.2, 0.4, 0.8]);
}

/// Plays `ramp` or a steady sound in a loop, and calls `change` on it in each later tick.
fn mix_with_changes(sound: Sound, change: impl Fn(&mut Sounds, SoundId, u64) + 'static) -> Vec<Stereo> {
    let mut id = SoundId::default();
    mix_of(100, move |cx, tick| {
        if tick == 0 {
            id = cx.sound.play(&sound).looping().id();
        }
        change(&mut cx.sound, id, tick);
    })
}

#[test]
fn a_fade_out_falls_evenly_and_ends_the_sound() {
    let mix = mix_with_changes(steady(0.8, 1.0), |sounds, id, tick| {
        if tick == 10 {
            sounds.voice(id).fade_out(1.0);
        }
    });
    assert_eq!([10, 40, 70, 99].map(|tick| level_at(&mix, tick)), [0.8, 0.4, 0.0, 0.0]);
}

#[test]
fn a_fade_that_is_asked_for_in_every_tick_still_arrives_on_time() {
    let mix = mix_with_changes(steady(0.8, 1.0), |sounds, id, _| _ = sounds.voice(id).fade_to(0.5, 1.0));
    assert_eq!([0, 30, 60, 99].map(|tick| level_at(&mix, tick)), [0.8, 0.6, 0.4, 0.4]);
}

#[test]
fn a_sound_is_stopped_by_its_handle_within_six_milliseconds() {
    let mix = mix_with_changes(steady(0.8, 1.0), |sounds, id, tick| {
        if tick == 10 {
            sounds.stop(id);
        }
    });
    let end = sounding(&mix).end;
    assert!((8100..8288).contains(&end), "{end}");
}

#[test]
fn a_paused_sound_goes_on_from_where_it_was() {
    let mix = mix_with_changes(ramp(), |sounds, id, tick| match tick {
        12 => _ = sounds.voice(id).pause(),
        50 => _ = sounds.voice(id).resume(),
        _ => {}
    });
    assert_eq!([12, 30, 62].map(|tick| level_at(&mix, tick)), [0.1, 0.0, 0.2]);
}

#[test]
fn the_pitch_of_a_playing_sound_can_be_changed() {
    let mix = mix_with_changes(tone(400.0, 1.0), |sounds, id, tick| {
        if tick == 50 {
            sounds.voice(id).pitch(1.5);
        }
    });
    assert_eq!([hertz(during(&mix, 0..50)), hertz(during(&mix, 50..100))], [400.0, 600.0]);
}

#[test]
fn a_loop_has_no_seam() {
    let mix = mix_after(60, |cx| _ = cx.sound.play(tone(500.0, 0.1)).looping());
    let repeated: Vec<Stereo> = (0..10).flat_map(|_| tone(500.0, 0.1).samples()).collect();
    assert_eq!(mix, repeated);
}

#[test]
fn what_comes_before_the_loop_points_is_played_once() {
    let mix = mix_after(100, |cx| _ = cx.sound.play(ramp()).loop_between(0.4, 0.8));
    assert_eq!([12, 36, 48, 60, 72].map(|tick| level_at(&mix, tick)), [0.1, 0.3, 0.2, 0.3, 0.2]);
}

#[test]
fn a_sound_can_start_in_its_middle_with_no_click() {
    let mix = mix_after(13, |cx| _ = cx.sound.play(ramp()).start_at(0.6));
    assert_eq!([0, 12].map(|tick| level_at(&mix, tick)), [0.0, 0.4]);
}

#[test]
fn a_stereo_sound_that_is_panned_keeps_both_its_channels() {
    let only_left = Sound::from_samples(vec![Stereo { left: 0.8, right: 0.0 }; 800]);
    assert_eq!(peaks(&mix_after(1, move |cx| _ = cx.sound.play(&only_left).pan(1.0))), [0.0, 0.4]);
}

#[test]
fn a_slow_fade_can_be_cut_short() {
    let mix = mix_with_changes(steady(0.8, 1.0), |sounds, id, tick| match tick {
        0 => _ = sounds.voice(id).fade_to(0.0, 10.0),
        10 => _ = sounds.voice(id).volume(0.0),
        _ => {}
    });
    assert_eq!(level_at(&mix, 12), 0.0);
}

#[test]
fn a_sound_can_fade_in_and_out_at_once() {
    let mix = mix_after(61, |cx| _ = cx.sound.play(steady(0.8, 2.0)).fade_in(0.5).fade_out(1.0));
    assert_eq!([0, 30, 60].map(|tick| level_at(&mix, tick)), [0.0, 0.4, 0.0]);
}

#[test]
fn a_sound_that_nobody_can_hear_keeps_its_time() {
    let mix = mix_of(60, |cx, tick| match tick {
        0 => _ = cx.sound.play(ramp()),
        5 => cx.sound.volumes.master = 0.0,
        40 => cx.sound.volumes.master = 1.0,
        _ => {}
    });
    assert_eq!([30, 48].map(|tick| level_at(&mix, tick)), [0.0, 0.4]);
}

#[test]
fn a_loud_sum_is_turned_down_and_keeps_its_shape() {
    let mix = mix_after(30, |cx| {
        for _ in 0..20 {
            cx.sound.play(tone(100.0, 1.0));
        }
    });
    let at_ceiling = tone(100.0, 1.0).samples().map(|sample| sample.left * 0.99 / TONE_LEVEL);
    let errors = mix.iter().zip(at_ceiling).map(|(heard, clean)| (heard.left - clean).abs());
    let worst = errors.skip(TICK_SAMPLES).fold(0.0, f32::max);
    assert!(worst < 0.002, "{worst}");
}

#[test]
fn the_level_comes_back_after_a_loud_sum() {
    let mix = mix_after(90, |cx| {
        cx.sound.play(steady(0.5, 2.0));
        cx.sound.play(steady(0.9, 0.1)).volume(4.0);
    });
    assert_eq!(level_at(&mix, 80), 0.5);
}

#[test]
fn no_settings_can_take_the_mix_past_full_scale() {
    const NUMBERS: [f32; 9] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e-30, 0.3, 1.0, 1e30];
    let mut ids = Vec::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mix = mix_of(200, move |cx, _| {
        let mut any = || NUMBERS[random.usize(..NUMBERS.len())];
        let voice = cx.sound.play("explosion").volume(any()).pitch(any()).pan(any()).fade_in(any());
        ids.push(voice.start_at(any().into()).loop_between(any().into(), any().into()).id());
        let earlier = *cx.random.pick(&ids).unwrap();
        cx.sound.voice(earlier).at(vec2(any(), any())).fade_to(any(), any()).pitch(any()).fade_out(any());
        cx.sound.volumes.effects = any();
    });
    let is_in_scale = |sample: &&Stereo| sample.left.abs() < 1.0 && sample.right.abs() < 1.0;
    assert_eq!(mix.iter().find(|sample| !is_in_scale(sample)), None);
}

#[test]
fn the_129th_sound_takes_over_the_oldest_voice() {
    let mix = mix_of(20, |cx, tick| match tick {
        0 => _ = cx.sound.play(steady(0.5, 1.0)).pan(-1.0),
        5 => {
            for _ in 1..Sounds::MAX_VOICES {
                cx.sound.play(steady(0.0, 1.0));
            }
        }
        10 => _ = cx.sound.play(steady(0.3, 1.0)).pan(1.0),
        _ => {}
    });
    assert_eq!([peaks(during(&mix, 6..10)), peaks(during(&mix, 11..20))], [[0.5, 0.0], [0.0, 0.3]]);
}

#[test]
fn a_flood_of_effects_spares_the_music() {
    let silence = steady(0.0, 1.0);
    let music = steady(0.5, 1.0);
    let mix = mix_of(10, move |cx, _| {
        cx.sound.music(&music);
        for _ in 0..1000 {
            cx.sound.play(&silence);
        }
    });
    assert_eq!(mix, vec![Stereo::mono(0.5); 8000]);
}

fn commands_of(mut start: impl FnMut(&mut Context) + 'static) -> Vec<Command> {
    let game = Harness::new(move |cx: &mut Context| start(cx));
    let commands = game.requests().iter().filter_map(|request| match request {
        Request::Sound(request) => Some(request.command.clone()),
        _ => None,
    });
    commands.collect()
}

fn mixed_in_pieces(commands: &[Command], sample_rate: u32, piece_length: usize) -> Vec<Stereo> {
    let mut mixer = Mixer::new(sample_rate);
    for command in commands {
        mixer.apply(command);
    }
    let mut mix = vec![Stereo::SILENCE; 20_000];
    for piece in mix.chunks_mut(piece_length) {
        mixer.mix(piece);
    }
    mix
}

#[test]
fn the_mix_does_not_depend_on_how_much_an_output_takes_at_once() {
    let commands = commands_of(|cx| _ = cx.sound.play("laser").pitch(0.7).volume(4.0).fade_in(0.1));
    assert_eq!(mixed_in_pieces(&commands, 48_000, 37), mixed_in_pieces(&commands, 48_000, 1024));
}

#[test]
fn an_output_at_another_rate_has_the_same_pitch() {
    let commands = commands_of(|cx| _ = cx.sound.play(tone(440.0, 1.0)));
    assert_eq!(hertz_at_rate(&mixed_in_pieces(&commands, 44_100, 512), 44_100), 440.0);
}
