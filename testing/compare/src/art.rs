//! The `art` suite: loading art of 2,520 rows, beside a tenth of that.

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::{consume, race};

/// The number of rows in the longest piece of the corpus of real art.
const ROWS: i32 = 252;

pub fn run(report: &Report) -> Result<()> {
    for (case, file_name) in [("ans", "a.ans"), ("utf8", "a.utf8.ans"), ("xp", "a.xp")] {
        if !report.wants(case) {
            continue;
        }
        let long_art = assets_with_art(file_name, 10 * ROWS)?;
        let short_art = assets_with_art(file_name, ROWS)?;
        let load = |assets: &Embedded| consume(Artwork::load(assets, file_name));
        let [long, short] = race(15, [&mut || load(&long_art), &mut || load(&short_art)]);
        report.row(case, "load_ms", long / 1000.0, &[("a tenth of it", short / 1000.0)])?;
    }
    Ok(())
}

/// Assets with one file, in the format that its name says.
fn assets_with_art(file_name: &str, rows: i32) -> Result<Embedded> {
    let cells = busy_cells(rows);
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(file_name);
    runegrid::art::save_cells(&cells, &path)?;

    let assets = Embedded::new().with(file_name, std::fs::read(path)?);
    if Artwork::load(&assets, file_name)?.size() != cells.size() {
        return Err(Error::new(format!("{file_name} does not load whole")));
    }
    Ok(assets)
}

/// Art in which the colours change at every cell.
fn busy_cells(rows: i32) -> Surface {
    let mut cells = Surface::new((80, rows));
    let mut random = Random::new(1);
    cells.update(cells.area(), |_, cell| {
        let foreground = Color::BLUE.mix(Color::GOLD, random.fraction());
        let background = Color::BLUE.mix(Color::GOLD, random.fraction());
        let glyph = *random.pick(&['░', '▄', '█', 'x']).expect("there are glyphs to pick from");
        *cell = Cell::new(glyph, foreground.on(background));
    });
    cells
}
