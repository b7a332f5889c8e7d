use runegrid::prelude::*;

use crate::{Files, all_of, show};

/// An input's first byte chooses one.
const NAMES: [&str; 7] =
    ["main.ans", "main.bin", "main.xb", "main.xp", "main.psci", "main.surface", "main.tdf"];

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let Some((&kind, file)) = input.split_first() else { return Ok(()) };
    let name = NAMES[usize::from(kind) % NAMES.len()];
    let whole = |bytes| Embedded::new().with(name, bytes);
    let art = match name {
        "main.tdf" => {
            for banner in Banner::load_all(&whole(file.to_vec()), name)? {
                show(&banner.draw("A a!~", Color::RED)?);
            }
            return Ok(());
        }
        "main.psci" => Artwork::load(&Files(file), name),
        // A fuzzer would not get past the checksum.
        "main.xp" => Artwork::load(
            &whole(all_of(flate2::read::GzEncoder::new(file, flate2::Compression::none()))),
            name,
        ),
        _ => Artwork::load(&whole(file.to_vec()), name),
    }?;
    show(&art.surface());
    show(art.animation().frame());
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let sauce = [
        &b"\x1aSAUCE00"[..],
        &[b' '; 83],
        &[0, 0, 0, 0, 1, 1, 20, 0, 2, 0, 0, 0, 0, 0, 0, 1],
        b"IBM VGA",
        &[0; 15],
    ];
    let starts = [&[0, 0][..]; 94].concat();
    let banner = |kind: u8, letter: &[u8]| {
        [&b"\x55\xaa\0\xff\x04Test"[..], &[0; 12], &[kind, 1, letter.len() as u8, 0], &starts, letter]
            .concat()
    };
    let psci = r#"{"width": 1, "height": 1, "charset": "a", "palette": "b", "frames": [{"delay": 0.5, "layers":
        [{"name": "a", "z": 1, "visible": 1, "tiles": [{"char": 1, "fg": 1, "bg": 2, "xform": 5}]}]}]}"#;
    let surface = r#"{"Position": {"X": 1}, "Children": {"$values": []}, "Surface": {"AreaBounds": {"_area": {"Width": 1, "Height": 1},
        "_boundingBox": {"Width": 1, "Height": 1}}, "Cells": {"$values": [{"Glyph": 1, "Mirror": 1, "Foreground": {"R": 1, "G": 2, "B": 3, "A": 255}}]}}}"#;
    let seeds: [(u8, Vec<u8>); 8] = [
        (0, [b"\x1b[1;5;33;44m\xdb\x1b[s\x1b[2;3H\x1b[K\x1b[u\x1b[2J\x1b[1;1;2;3t\x1b[4b\r\n\x1b[?7l\x1b[9C\t.".to_vec(), sauce.concat()].concat()),
        (0, "\x1b[38;2;1;2;3m勇e\u{301}\x1b[48;5;200m\x1b[A\x1b[2D█\n".into()),
        (1, [b"a\x1e".repeat(40), sauce.concat()].concat()),
        (2, [&b"XBIN\x1a\x03\0\x01\0\x01\x0f"[..], &[63; 48], &[0xf0; 256], b"\x81\x07ab\xc0c\x1f"].concat()),
        (3, [[-1, 1, 1, 1, 97].map(i32::to_le_bytes).as_flattened(), &[9, 9, 9, 255, 0, 255]].concat()),
        (4, format!("{psci}\x0c// a\na.png\n2, 2\n Q\nab\n").into()),
        (5, surface.into()),
        (6, [b"\x13TheDraw FONTS file\x1a".to_vec(), banner(0, b"\x03\x01EAF\rCO@&\0"), banner(2, b"\x02\x01x\x1ey\0\0")].concat()),
    ];
    seeds.map(|(kind, file)| [vec![kind], file].concat()).into()
}
