//! The `ssh` command in a build without that feature. It takes any arguments, and says how to get the real one.

use runegrid::{Error, Result};

#[derive(clap::Args)]
pub struct Ssh {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

impl Ssh {
    #[expect(clippy::unused_self, reason = "it is called as the real command is")]
    pub fn run(self) -> Result<()> {
        Err(Error::new("this build has no SSH server: build it with `--features ssh`"))
    }
}
