//! `maps.wasm`: reads maps, and decodes images, which a map has to measure.

#![no_main]

mod exports;

use jamjack_assets::Folder;
use jamjack_player::assets::{LoadJob, Outcome, Product};

fn perform(job: LoadJob, folder: &Folder) -> Outcome<Product> {
    job.perform_asset(folder, jamjack_assets::load_picture)
}
