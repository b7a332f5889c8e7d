//! Sound files, tunes and modules.

use runegrid::prelude::*;
use runegrid::sound::{Preset, Sound};

/// The first byte of an input chooses one of these, since tunes and old modules are known by their extensions.
const NAMES: [&str; 3] = ["main.wav", "main.tune", "main.mod"];

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let Some((&choice, file)) = input.split_first() else { return Ok(()) };
    let name = NAMES[usize::from(choice) % NAMES.len()];
    let sound = Sound::load(&Embedded::new().with(name, file.to_vec()), name)?;

    // One voice plays the start, and the other goes round the loop.
    let mut game = Harness::with_size(Context::wait, (1, 1));
    game.context().sound.play(&sound);
    game.context().sound.play(&sound).start_at(sound.seconds() - 0.05).looping();
    game.advance(12).mix();
    Ok(())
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
