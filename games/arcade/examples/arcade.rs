//! The arcade as a program of its own, for `runegrid web --example arcade`.

fn main() -> runegrid::Result<()> {
    runegrid::run(runegrid_arcade::arcade())
}
