//! Sound files, tunes and modules.

use runegrid::prelude::*;
use runegrid::sound::{Preset, Sound};
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

/// The first byte of an input chooses one of these, since tunes and old modules are known by their extensions.
const NAMES: [&str; 3] = ["main.wav", "main.tune", "main.mod"];

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let Some((&choice, file)) = input.split_first() else { return Ok(()) };
    let name = NAMES[usize::from(choice) % NAMES.len()];
    let sound = Sound::load(&Embedded::new().with(name, with_right_checksums(file)), name)?;

    // One voice plays the start, and the other goes round the loop.
    let mut game = Harness::with_size(Context::wait, (1, 1));
    game.context().sound.play(&sound);
    game.context().sound.play(&sound).start_at(sound.seconds() - 0.05).looping();
    game.advance(12).mix();
    Ok(())
}

/// Mends the checksum of each Ogg page, since a changed page would otherwise never be decoded.
fn with_right_checksums(file: &[u8]) -> Vec<u8> {
    let mut starts: Vec<usize> = (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS")).collect();
    starts.push(file.len());
    let mut file = file.to_vec();
    for bounds in starts.windows(2) {
        let page = &mut file[bounds[0]..bounds[1]];
        let Some(checksum) = page.get_mut(22..26) else { continue };
        checksum.fill(0);
        let mut sum = Crc32::new(0);
        sum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&sum.crc().to_le_bytes());
    }
    file
}

const TUNE: &str = "tempo 400\nvoice v pad volume 2 pan -1\npart a\nv: c+e,- f#5 | . bb |\ndrums: kick hat\n\
                    part b\nsteps 3\nbell: c\norder a loop b a";
const OGG: &[u8] = include_bytes!("../../../crates/audio/tests/suite/two-tones.ogg");

fn wav() -> Vec<u8> {
    let mut file = Vec::new();
    let sound = Sound::from_samples(Sound::from(Preset::Blip.synth(0)).samples().take(50));
    sound.write_wav(&mut file).expect("a list takes any bytes");
    file
}

/// A MOD with one pattern, one note and one sample.
fn module() -> Vec<u8> {
    let mut file = vec![0; 2140];
    file[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    file[950] = 1;
    file[1080..1088].copy_from_slice(b"M.K.\x01\xac\x10\0");
    file
}

pub fn seeds() -> Vec<Vec<u8>> {
    let input = |choice: u8, file: &[u8]| [&[choice], file].concat();
    vec![input(0, &wav()), input(0, OGG), input(1, TUNE.as_bytes()), input(2, &module())]
}
