//! `decoders.wasm`: the loaders of images, maps and recordings. A decoder that panics on a damaged file traps,
//! and that ends only this instance.

mod exports;

use jamjack_assets::Folder;
use jamjack_player::assets::{LoadJob, Outcome, Product};

fn perform(job: LoadJob, folder: &Folder) -> Outcome<Product> {
    job.perform(folder, jamjack_assets::load_decoded)
}
