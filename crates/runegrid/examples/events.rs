//! Lists what the host reports: keys, text, mouse, paste, focus and resize. Ctrl-C quits.

use runegrid::prelude::*;

fn main() -> runegrid::Result<()> {
    let mut log = Vec::new();
    runegrid::run(move |cx: &mut Context| {
        log.extend(cx.input.events().iter().map(|event| format!("{event:?}")));
        let rows = cx.screen.height() as usize - 1;
        let excess = log.len().saturating_sub(rows);
        log.drain(..excess);

        cx.screen.print((0, 0), format!("{:?}", cx.abilities), Color::GOLD);
        cx.screen.print((0, 1), log.join("\n"), Color::DEFAULT);
        cx.wait();
    })
}
