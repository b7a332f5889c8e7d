//! WAV and Ogg files.
//!
//! The two Ogg files are tones made by sox and oggenc: half a second of 440 Hz on the left and 880 Hz on the right, and twelve
//! seconds of a sweep from 200 to 1400 Hz with loop points.

use runegrid::sound::{Sound, Stereo};
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::support::*;

const TWO_TONES: &[u8] = include_bytes!("two-tones.ogg");
const LONG_SWEEP: &[u8] = include_bytes!("long-sweep.ogg");
const PCM: u16 = 1;
const FLOAT: u16 = 3;

fn chunk(name: &str, body: &[u8]) -> Vec<u8> {
    let padding = vec![0; body.len() % 2];
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), body, &padding].concat()
}

fn format_chunk(encoding: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let alignment = channels * bits / 8;
    let mut body = [encoding, channels].map(u16::to_le_bytes).concat();
    body.extend([rate, rate * u32::from(alignment)].map(u32::to_le_bytes).concat());
    body.extend([alignment, bits].map(u16::to_le_bytes).concat());
    chunk("fmt ", &body)
}

fn wav(chunks: &[&[u8]]) -> Vec<u8> {
    chunk("RIFF", &[b"WAVE".as_slice(), &chunks.concat()].concat())
}

/// The chunks of a file whose samples are 0.5, -0.25 and 0.
fn three_samples() -> [Vec<u8>; 2] {
    [format_chunk(PCM, 1, 8000, 16), chunk("data", &[16384_i16, -8192, 0].map(i16::to_le_bytes).concat())]
}

fn left_samples(file: Vec<u8>) -> Vec<f32> {
    load("sound.wav", file).unwrap().samples().map(|sample| sample.left).collect()
}

#[test]
fn each_size_of_sample_reads_alike() {
    let encodings: [(u16, u16, Vec<u8>); 5] = [
        (PCM, 8, vec![192, 96]),
        (PCM, 24, vec![0, 0, 0x40, 0, 0, 0xe0]),
        (PCM, 32, [1_i32 << 30, -(1 << 29)].map(i32::to_le_bytes).concat()),
        (FLOAT, 32, [0.5_f32, -0.25].map(f32::to_le_bytes).concat()),
        (FLOAT, 64, [0.5_f64, -0.25].map(f64::to_le_bytes).concat()),
    ];
    for (encoding, bits, samples) in encodings {
        let file = wav(&[&format_chunk(encoding, 1, 8000, bits), &chunk("data", &samples)]);
        assert_eq!(left_samples(file), [0.5, -0.25], "{bits} bits");
    }
}

#[test]
fn a_wav_as_editors_and_pipes_leave_it_reads_like_a_clean_one() {
    let [format, data] = three_samples();
    let with_length = |file: &[u8], offset: usize, length: u32| {
        let mut file = file.to_vec();
        file[offset..offset + 4].copy_from_slice(&length.to_le_bytes());
        file
    };
    let clean = wav(&[&format, &data]);
    let files = [
        wav(&[
            &chunk("JUNK", b"odd"),
            &format,
            &chunk("LIST", b"INFObroken"),
            &data,
            &chunk("id3 ", b"tags"),
        ]),
        wav(&[&format, b"note\x01\0\0\0x", &data]),
        wav(&[&data, &format]),
        [clean.as_slice(), b"trailing rubbish"].concat(),
        with_length(&clean, 4, 0),
        with_length(&clean, 40, 0),
        with_length(&clean, 40, 50),
        with_length(&clean, 40, 0x7fff_f000),
        with_length(&clean, 40, u32::MAX),
    ];
    for (index, file) in files.into_iter().enumerate() {
        assert_eq!(left_samples(file), [0.5, -0.25, 0.0], "file {index}");
    }
}

#[test]
fn a_float_that_is_not_a_number_is_silence() {
    let samples = [f32::NAN, 0.5].map(f32::to_le_bytes).concat();
    assert_eq!(left_samples(wav(&[&format_chunk(FLOAT, 1, 8000, 32), &chunk("data", &samples)])), [0.0, 0.5]);
}

#[test]
fn a_wavs_loop_points_are_read() {
    let mut sampler = [0_u32; 15];
    sampler[7] = 1;
    sampler[11] = 2000;
    sampler[12] = 5999;
    let sampler = chunk("smpl", &sampler.map(u32::to_le_bytes).concat());
    let file = wav(&[&format_chunk(PCM, 1, 8000, 8), &chunk("data", &[128; 8000]), &sampler]);
    assert_eq!(load("sound.wav", file).unwrap().loop_points(), Some(0.25..0.75));
}

#[test]
fn a_written_wav_reads_back_with_its_loop_points() {
    let sound = load("sweep.ogg", LONG_SWEEP).unwrap();
    let mut file = Vec::new();
    sound.write_wav(&mut file).unwrap();
    let facts = |sound: Sound| {
        let samples: Vec<[i16; 2]> = sound.samples().map(Stereo::to_16_bits).collect();
        (sound.sample_rate(), sound.loop_points(), samples)
    };
    assert!(facts(load("out.wav", file).unwrap()) == facts(sound), "the sound has changed");
}

/// `file` with each page's checksum put right.
fn with_checksums(mut file: Vec<u8>) -> Vec<u8> {
    let mut starts = page_starts(&file);
    starts.push(file.len());
    for page in starts.windows(2) {
        let page = &mut file[page[0]..page[1]];
        page[22..26].fill(0);
        let mut sum = Crc32::new(0);
        sum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&sum.crc().to_le_bytes());
    }
    file
}

fn page_starts(file: &[u8]) -> Vec<usize> {
    (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS")).collect()
}

/// The long sweep, with `new` written over the bytes that begin with `old`.
fn sweep_with(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut file = LONG_SWEEP.to_vec();
    let start = file.windows(old.len()).position(|bytes| bytes == old).unwrap();
    file[start..start + new.len()].copy_from_slice(new);
    with_checksums(file)
}

#[test]
fn an_oggs_loop_point_may_be_a_time() {
    let file = sweep_with(b"LOOPSTART=32000", b"LoopStart=0:1.5");
    assert_eq!(load("sweep.ogg", file).unwrap().loop_points(), Some(1.5..6.5));
}

#[test]
fn loop_points_outside_the_sound_are_left_out_and_found_by_a_check() {
    let sound = load("sweep.ogg", sweep_with(b"LOOPSTART=32000", b"LOOPSTART=99999")).unwrap();
    let fault = "sweep.ogg: its loop points are not a part of it, so it loops whole".to_owned();
    assert_eq!((sound.loop_points(), sound.check().unwrap_err().to_string()), (None, fault));
}

#[test]
fn codebooks_that_would_take_gigabytes_are_refused() {
    let error = error_of("a.ogg", sweep_with(b"BCV", b"BCV\xff\0\0\0\x02"));
    assert_eq!(error, "a.ogg: it is damaged: its codebooks are larger than any encoder makes");
}

#[test]
fn a_long_wav_is_streamed_from_any_place() {
    let seconds: Vec<u8> = (0..20).flat_map(|second| [128 + second * 4; 8000]).collect();
    let sound = load("long.wav", wav(&[&format_chunk(PCM, 1, 8000, 8), &chunk("data", &seconds)])).unwrap();
    let mix = mix_after(100, move |cx| _ = cx.sound.play(&sound).start_at(16.5).loop_between(8.0, 17.0));
    assert_eq!([29, 31, 91].map(|tick| level_at(&mix, tick)), [0.5, 0.25, 0.28]);
}

#[test]
fn an_ogg_has_its_length_and_a_pitch_in_each_ear() {
    let sound = load("tones.ogg", TWO_TONES).unwrap();
    assert_eq!((sound.seconds(), sound.sample_rate(), sound.channels()), (0.5, 44_100, 2));
    let mix = mix_after(30, move |cx| _ = cx.sound.play(&sound));
    let right: Vec<Stereo> = mix.iter().map(|sample| Stereo::mono(sample.right)).collect();
    assert_eq!([hertz(during(&mix, 2..28)), hertz(during(&right, 2..28))], [440.0, 880.0]);
}

#[test]
fn a_file_is_known_by_its_content() {
    assert_eq!(load("tones.wav", TWO_TONES).unwrap().seconds(), 0.5);
}

#[test]
fn a_streamed_ogg_loops_between_its_tagged_points_to_the_sample() {
    let sound = load("sweep.ogg", LONG_SWEEP).unwrap();
    assert_eq!(sound.loop_points(), Some(4.0..9.0));
    let whole: Vec<Stereo> = sound.samples().collect();
    let expected = [&whole[68_000..72_000], &whole[32_000..72_000], &whole[32_000..36_000]].concat();

    // At six times its speed, each sample of the file is one of the mix.
    let mix = mix_after(60, move |cx| _ = cx.sound.play(&sound).start_at(8.5).pitch(6.0).looping());
    let mut after_the_fade_in = mix.iter().zip(&expected).skip(TICK_SAMPLES);
    assert_eq!(after_the_fade_in.position(|(heard, expected)| heard != expected), None);
}

#[test]
fn a_streamed_ogg_loops_whole_to_the_sample() {
    let sound = load("sweep.ogg", LONG_SWEEP).unwrap();
    let expected: Vec<Stereo> = sound.samples().chain(sound.samples()).collect();
    let mix = mix_after(240, move |cx| _ = cx.sound.play(&sound).pitch(6.0).loop_between(0.0, 12.0));
    assert_eq!(mix.iter().zip(&expected).position(|(heard, expected)| heard != expected), None);
}

#[test]
fn each_bad_file_is_an_error_that_names_it_and_the_cause() {
    let [format, data] = three_samples();
    let mut scratched = LONG_SWEEP.to_vec();
    scratched[LONG_SWEEP.len() / 2] ^= 0xff;
    let pages = page_starts(LONG_SWEEP);
    let with_a_page_missing = [&LONG_SWEEP[..pages[3]], &LONG_SWEEP[pages[4]..]].concat();
    let opus = [b"OggS".as_slice(), &[0; 24], b"OpusHead"].concat();
    let cases = [
        ("a.wav", Vec::new(), "the file is empty"),
        ("a.wav", b"<html>Not found</html>".to_vec(), "its content is not WAV"),
        ("a.bin", b"\0\0\0".to_vec(), "it is not WAV, Ogg Vorbis, a .tune or a tracker's module"),
        ("a.wav", wav(&[&format]), "it is damaged or cut short: it has no \"data\" chunk"),
        ("a.wav", wav(&[&format, &chunk("data", &[])]), "it holds no samples"),
        (
            "a.wav",
            wav(&[&format, &chunk("data", &[0; 1000])])[..144].to_vec(),
            "it is cut short: it has 100 of its 1000 bytes of samples",
        ),
        (
            "a.wav",
            wav(&[&format_chunk(PCM, 6, 8000, 8), &data]),
            "it has 6 channels; save it as mono or stereo",
        ),
        (
            "a.wav",
            wav(&[&format_chunk(PCM, 1, 1, 16), &data]),
            "it has 1 samples a second, and the limits are 1000 and 384000",
        ),
        (
            "a.wav",
            wav(&[&format_chunk(0x55, 1, 8000, 16), &data]),
            "its encoding is not supported (wav: unsupported wave format); save it as PCM or Vorbis",
        ),
        (
            "a.wav",
            wav(&[&format_chunk(PCM, 1, 1000, 8), &chunk("data", &vec![0; 3_600_001])]),
            "it lasts more than 60 minutes, which is the limit",
        ),
        ("a.ogg", LONG_SWEEP[..LONG_SWEEP.len() - 500].to_vec(), "it is cut short"),
        ("a.ogg", scratched, &format!("it is damaged: the page at byte {} has a wrong checksum", pages[2])),
        ("a.ogg", with_a_page_missing, &format!("it is damaged: a page is missing before byte {}", pages[3])),
        ("a.ogg", [TWO_TONES, LONG_SWEEP].concat(), "it is a chain of several streams; save it as one"),
        ("a.ogg", opus, "it is Opus, which is not supported; save it as Ogg Vorbis or WAV"),
    ];
    let mut wrong = Vec::new();
    for (name, bytes, cause) in cases {
        let error = load(name, bytes).map_err(|error| error.to_string()).err();
        if error != Some(format!("{name}: {cause}")) {
            wrong.push((cause, error));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_file_with_any_bytes_changed_loads_whole_or_is_refused() {
    let [format, _] = three_samples();
    let plain_wav = wav(&[&format, &chunk("data", &[7; 40])]);
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..2000 {
        let mut file = if round % 10 == 0 { TWO_TONES.to_vec() } else { plain_wav.clone() };
        for _ in 0..3 {
            let index = random.usize(..file.len());
            file[index] = [0, 1, 2, 0x11, 0xff, random.u8(..)][random.usize(..6)];
        }
        if let Ok(sound) = load("sound.wav", file) {
            assert_eq!(Sound::check(&sound).map_err(|error| error.to_string()), Ok(()));
        }
    }
}
