//! Running in a browser, where there are no flags, files or other hosts.

use std::rc::Rc;

use runegrid_core::Assets;
use runegrid_engine::{Scene, Setup};

use super::RunOptions;
use crate::error::Result;

impl RunOptions {
    /// Starts `scene` on the page, with `assets` as its files, and returns at once.
    pub fn run_with_assets(&self, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
        let usual = Setup::default();
        let setup = Setup {
            size: self.size.unwrap_or(usual.size),
            fixed_size: self.size.is_some(),
            inspector: self.inspector || usual.inspector,
            assets: Rc::new(assets),
            ..usual
        };
        crate::run::on_screen(scene, setup)
    }
}
