//! The `art` suite: loading art of 2,520 rows, beside a tenth of that.

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::{Report, race};

/// As many as the longest piece in the corpus of real art has.
const ROWS: i32 = 252;

/// A file in which the colours change at every cell.
fn file(name: &str, rows: i32) -> Result<Embedded> {
    let (mut cells, mut random, folder) = (Surface::new((80, rows)), Random::new(1), tempfile::tempdir()?);
    cells.update(cells.area(), |_, cell| {
        let [front, back] = [0; 2].map(|_| Color::BLUE.mix(Color::GOLD, random.fraction()));
        *cell = Cell::new(*random.pick(&['░', '▄', '█', 'x']).unwrap_or(&' '), front.on(back));
    });
    runegrid::art::save_cells(&cells, folder.path().join(name))?;
    let assets = Embedded::new().with(name, std::fs::read(folder.path().join(name))?);
    if Artwork::load(&assets, name)?.size() == cells.size() {
        Ok(assets)
    } else {
        Err(Error::new(format!("{name} does not load whole")))
    }
}

pub fn run(report: &mut Report) -> Result<()> {
    for (case, name) in [("ans", "a.ans"), ("utf8", "a.utf8.ans"), ("xp", "a.xp")] {
        if report.wants(case) {
            let [mut long, mut short] = [file(name, 10 * ROWS)?, file(name, ROWS)?]
                .map(|assets| move || _ = std::hint::black_box(Artwork::load(&assets, name)));
            let [long, short] = race(15, [&mut long, &mut short]);
            report.row(case, "load_ms", long / 1000.0, &[("a tenth of it", short / 1000.0)])?;
        }
    }
    Ok(())
}
