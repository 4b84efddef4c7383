//! `shaper.wasm`: shapes text, and draws the glyphs that come of that.

#![no_main]

mod exports;

use jamjack_assets::Folder;
use jamjack_player::assets::{LoadJob, Outcome, Product};

fn perform(job: LoadJob, folder: &Folder) -> Outcome<Product> {
    job.perform_asset(folder, jamjack_assets::load_shaped)
}
