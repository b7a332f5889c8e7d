//! A game that misbehaves on request, for the tests beside it to run in a pseudo-terminal.

use runegrid::prelude::*;

fn main() -> runegrid::Result<()> {
    let (mut busy, mut last_text) = (false, String::new());
    runegrid::run_with_args(move |cx: &mut Context| {
        match cx.input.text() {
            "q" => cx.quit(),
            "p" => panic!("the dragon ate the stack"),
            "t" => _ = std::thread::spawn(|| panic!("a helper tripped")).join(),
            "h" => loop {
                std::thread::park();
            },
            "b" => busy = true,
            "" => {}
            text => text.clone_into(&mut last_text),
        }
        if busy {
            for at in cx.screen.area().points() {
                cx.screen.put(at, '#', Color::hex(cx.random.bits() as u32));
            }
        } else {
            cx.wait();
        }
        let status =
            format!("ready {} releases={} text={last_text}", cx.screen.size(), cx.abilities.key_releases);
        cx.screen.print((0, 0), status, Color::GOLD);
    })?;
    println!("goodbye");
    Ok(())
}
